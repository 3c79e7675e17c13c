"""Times searches of real compiler output, as text and as bitcode, and of the MLIR corpus."""

import os
import shutil
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from indexed import SETTLING_SECONDS
from peers import RIPGREP
from timing import Command, Race, check_shortcuts, compare, output, require, row, table, task_table

RG = (RIPGREP, "--no-config", "--no-ignore", "-a")

# Each query has the options and the pattern of the nearest plain search.
NAMES_AND_TOKENS = [("%self", "-cF", "%self"), ("%this", "-cF", "%this"), ("code:freeze", "-cw", "freeze"),
                    ("code:icmp", "-cw", "icmp")]
PATTERNS = [('inst:"icmp eq (and %x, C), 0"', "-cw", "icmp"), ('inst:"load (getelementptr _, C)"', "-cw", "load")]
MLIR_QUERIES = [("inst:arith.muli", "arith.muli"), ("inst:arith.constant", "arith.constant"),
                ('inst:"arith.addi (arith.muli _, _), _"', "arith.muli")]


def size_of(path: Path) -> int:
    return path.stat().st_size


def time_real_output(llgrep: str, folder: Path, rounds: int) -> None:
    files = sorted(folder.iterdir(), key=size_of)
    largest = files[-1]
    print(f"\nCompiler output: {len(files)} files, {sum(map(size_of, files)) / 1e6:.0f} MB; "
          f"the largest has {size_of(largest) / 1e6:.0f} MB.")
    table("Query, with `-c`", "In", "ms", "CPU ms", "Against", "ms", "CPU ms", "Time ratio")
    for query, *plain in NAMES_AND_TOKENS + PATTERNS:
        for place, path in ("the folder", "."), ("the largest file", largest.name):
            ours, ripgrep = (llgrep, "-c", query, path), (*RG, *plain, path)
            if not output(ours, folder) and not output(ripgrep, folder):
                continue  # Only Rust has %self, and only C++ has %this.
            race = Race([ours, ripgrep], folder, rounds)
            row(f"`{query}`", place, *race.cells(ours), f"`rg {' '.join(plain)}`", *race.cells(ripgrep),
                f"{race.ratio(ours, ripgrep):.2f}")
    for query in "%this OR %self", "code:icmp", PATTERNS[1][0]:
        check_shortcuts(llgrep, folder, query)


def rarest_intrinsic(llgrep: str, folder: Path) -> str:
    """The one for which the least text has to be read."""
    sizes: Counter[str] = Counter()
    for file in sorted(folder.iterdir()):
        names = output((llgrep, "--format=names", "defs:@llvm.*", file.name), folder).decode().split()[1::2]
        sizes.update({name: size_of(file) for name in names})
    return min(sizes, key=lambda name: sizes[name])


def time_bitcode(llgrep: str, folder: Path, rounds: int, scratch: Path) -> None:
    require("llvm-as-22", "llvm-dis-22")
    packed = scratch / "bitcode"
    packed.mkdir()
    for file in folder.iterdir():
        subprocess.run(["llvm-as-22", "--disable-verify", file, "-o", packed / f"{file.stem}.bc"], check=True)
    # The llvm-dis on PATH may be too old for this bitcode.
    tools = scratch / "tools"
    tools.mkdir()
    (tools / "llvm-dis").symlink_to(str(shutil.which("llvm-dis-22")))
    os.environ["PATH"] = f"{tools}{os.pathsep}{os.environ['PATH']}"
    os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
    time.sleep(SETTLING_SECONDS)
    name = rarest_intrinsic(llgrep, folder)
    plain: Command = (llgrep, "-z", "-c", name, ".")
    indexed = (*plain, "--index")
    absent = (llgrep, "-z", "--index", "-c", "@llvm.vscale.*", ".")
    disassembler = ("sh", "-c", f"ls | xargs -n1 -P{os.cpu_count()} llvm-dis-22 -o -")
    if not output(indexed, packed) or output(indexed, packed) != output(plain, packed):
        sys.exit(f"{name}: the index changes the answer")
    race = Race([plain, indexed, absent, disassembler], packed, min(rounds, 3), warm_up=False)
    task_table()
    for task, ours in (f"`-z -c {name}`", plain), ("The same with `--index`", indexed), ("An intrinsic in no file", absent):
        row(task, f"{race.milliseconds(ours):.1f}", "`llvm-dis` on every file",
            f"{race.milliseconds(disassembler):.1f}", f"{race.ratio(ours, disassembler):.2f}")


def time_mlir(llgrep: str, archive: Path, rounds: int, scratch: Path) -> None:
    if not archive.exists():
        print(f"\nThere is no {archive}, so MLIR is not timed.")
        return
    subprocess.run(["tar", "-C", scratch, "-xf", archive], check=True)
    corpus = scratch / "mlir"
    task_table()
    for query, text in MLIR_QUERIES:
        check_shortcuts(llgrep, corpus, "-tmlir", query)
        compare(f"`{query}` in the MLIR corpus", (llgrep, "-tmlir", query, "."), f"`rg -nF {text}`",
                (*RG, "--iglob=*.mlir", "-nF", text, "."), corpus, rounds)
