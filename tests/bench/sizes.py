"""Times thousands of names, and one huge module, beside ripgrep."""

import random
from pathlib import Path

from generate import function
from peers import RG, RIPGREP
from timing import Race, compare, output, peak_megabytes, row, table

LARGE_SEARCHES = [("code:undef",), ("--format=json", "code:undef"), ("func(code:freeze code:select)",),
                  ("-m1", "refs:*"), ("unused:@*",), ("defs:%f code:freeze",)]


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


def write_module(path: Path, megabytes: int) -> None:
    rng = random.Random(1)
    functions = "".join(function(rng, number, "v", rng.random() < 0.2) for number in range(5000))
    block = "".join(line for line in functions.splitlines(keepends=True) if not line.startswith(";"))
    with path.open("w") as out:
        for copy in range(megabytes * 10**6 // len(block) + 1):
            out.write(block.replace("@test", f"@t{copy}_"))


def time_large_module(llgrep: str, megabytes: int, rounds: int, scratch: Path) -> None:
    write_module(scratch / "large.ll", megabytes)
    table(f"On one module of {megabytes} MB", "ms", "Peak MB", "rg -nw undef")
    ripgrep = (RIPGREP, "--no-config", "-nw", "undef", "large.ll")
    for number, arguments in enumerate(LARGE_SEARCHES):
        ours = (llgrep, *arguments, "large.ll")
        race = Race([ours, ripgrep], scratch, rounds) if number == 0 else Race([ours], scratch, 1)
        row(f"`{' '.join(arguments)}`", f"{race.milliseconds(ours):.0f}", f"{peak_megabytes(ours, scratch):.0f}",
            f"{race.ratio(ripgrep, ours):.2f}x" if number == 0 else "-")
