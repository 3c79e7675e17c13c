"""Times thousands of names, and huge modules, beside ripgrep."""

import random
import re
import time
from pathlib import Path

from generate import function
from peers import RG, RIPGREP
from timing import Command, Race, compare, output, peak_megabytes, row, table

# The first is timed beside ripgrep. From `unused:` on, each needs the whole module.
LARGE_SEARCHES = [("code:freeze",), ("--format=json", "code:undef"), ("func(code:freeze code:select)",), ("-m1", "refs:*"),
                  ("unused:@*",), ("unused:%*",), ("unused:*",), ("attr:cold",), ("--lint",)]


def time_many_names(llgrep: str, tree: Path, rounds: int, scratch: Path) -> None:
    """Adds rows to a table of tasks."""
    names = output((llgrep, "--format=names", "refs:@llvm.*", "."), tree).decode().split()[1::2]
    random.Random(1).shuffle(names)
    listed = scratch / "names"
    for count in 10, 100, 1000, 5000:
        listed.write_text("".join(f"{name}\n" for name in names[:count]))
        words = scratch / "words"
        words.write_text(listed.read_text().replace("@", ""))
        compare(f"`-c -f`, {min(count, len(names))} intrinsics", (llgrep, "-c", "-f", str(listed), "."), "`rg -cFwf`",
                (*RG, "-cFwf", str(words), "."), tree, rounds)


def write_generated_module(path: Path, megabytes: int) -> None:
    rng = random.Random(1)
    functions = "".join(function(rng, number, "v", rng.random() < 0.2) for number in range(5000))
    block = "".join(line for line in functions.splitlines(keepends=True) if not line.startswith(";"))
    with path.open("w") as out:
        for copy in range(megabytes * 10**6 // len(block) + 1):
            out.write(block.replace("@test", f"@t{copy}_"))


def write_real_module(path: Path, megabytes: int, source: Path) -> None:
    """Repeats a compiler's module, with other globals and other numbers of metadata in each copy."""
    # The number of the copy takes the place of each NUL.
    template = re.sub(r"![1-9]\d*|@_", "\\g<0>\0", source.read_text())
    copies = megabytes * 10**6 // len(template) + 1
    with path.open("w") as out:
        for copy in range(copies):
            out.write(template.replace("\0", str(copy).zfill(len(str(copies)))))


def time_large_module(llgrep: str, kind: str, module: Path, rounds: int) -> None:
    """Deletes the module afterwards."""
    megabytes = module.stat().st_size / 1e6
    table(f"On one {kind} module of {megabytes:.0f} MB", "ms", "Peak MB", "Peak / size", "Against", "Time ratio")
    first_function = output((llgrep, "-m1", "--format=names", "func(defs:@*)", module.name), module.parent)
    name = first_function.split()[1].decode()
    rivals: dict[tuple[str, ...], tuple[str, Command]] = {
        LARGE_SEARCHES[0]: ("`rg -nw freeze`", (RIPGREP, "--no-config", "-nw", "freeze", module.name)),
        ("--rename=@renamed", name): ("its search", (llgrep, name, module.name)),
    }
    for arguments in [*LARGE_SEARCHES, ("--rename=@renamed", name)]:
        ours = (llgrep, *arguments, module.name)
        start = time.perf_counter()
        peak = peak_megabytes(ours, module.parent)
        milliseconds = (time.perf_counter() - start) * 1000
        against = ratio = "-"
        if arguments in rivals:
            against, rival = rivals[arguments]
            race = Race([ours, rival], module.parent, rounds, warm_up=False)
            milliseconds, ratio = race.milliseconds(ours), f"{race.ratio(ours, rival):.2f}"
        shown = "`--rename` of one function" if name in arguments else f"`{' '.join(arguments)}`"
        row(shown, f"{milliseconds:.0f}", f"{peak:.0f}", f"{peak / megabytes:.2f}", against, ratio)
    module.unlink()
