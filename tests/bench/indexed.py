"""Times --index beside ripgrep and ugrep's index."""

import os
import shutil
import statistics
import sys
import time
from pathlib import Path

from changes import change_ten
from peers import INCLUDE, RG, UGREP
from timing import Command, Race, output, row, seconds, table

QUERIES = [("code:freeze", "-nw", "freeze"), ("%tmp1", "-nF", "%tmp1")]
SETTLING_SECONDS = 0.2  # a file that is younger is not indexed


def forget_contents(*trees: Path) -> None:
    """Drops the files from the page cache. That takes no privilege, but leaves directories and inodes."""
    os.sync()
    for path in (path for tree in trees for path in tree.rglob("*") if path.is_file()):
        with path.open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def cold_seconds(command: Command, tree: Path, cache: Path) -> float:
    forget_contents(tree, cache)
    return seconds(command, tree)


def time_index(llgrep: str, tree: Path, files: list[str], rounds: int, scratch: Path) -> None:
    """Changes some files of `tree`."""
    cache = scratch / "cache"
    os.environ["XDG_CACHE_HOME"] = str(cache)
    rare = (llgrep, "--index", "-e", QUERIES[0][0], ".")
    time.sleep(SETTLING_SECONDS)
    first = seconds(rare, tree)
    size = sum(path.stat().st_size for path in cache.rglob("*.index"))
    share = size / sum((tree / file).stat().st_size for file in files)
    indexer = shutil.which("ugrep-indexer", path=str(Path(UGREP).parent))
    if indexer:
        output((indexer, "-q", "."), tree)

    table("Query, with `--index`", "ms", "rg", "ugrep --index", "Cold, ms", "Cold rg, ms")
    for query, *plain in QUERIES:
        ours, ripgrep = (llgrep, "--index", "-e", query, "."), (*RG, *plain, ".")
        ugrep = (UGREP, "--index", *INCLUDE, *plain, ".")
        if not output(ours, tree) or output(ours, tree) != output((llgrep, query, "."), tree):
            sys.exit(f"{query}: the index changes the answer")
        race = Race([ours, ripgrep, *([ugrep] if indexer else [])], tree, rounds)
        row(f"`{query}`", f"{race.milliseconds(ours):.0f}", f"{race.ratio(ripgrep, ours):.2f}x",
            f"{race.ratio(ugrep, ours):.2f}x" if indexer else "-",
            *(f"{cold_seconds(command, tree, cache) * 1000:.0f}" for command in (ours, ripgrep)))

    ratios = []
    for _ in range(rounds):
        unchanged = seconds(rare, tree)
        change_ten(tree, files)
        time.sleep(SETTLING_SECONDS)
        ratios.append(seconds(rare, tree) / unchanged)
    if indexer:
        output((indexer, "-q", "-d", "."), tree)
    print(f"\nThe first search takes {first * 1000:.0f} ms, and the index {share:.1%} of the tree's size. After ten "
          f"files change, a search takes {statistics.median(ratios):.2f} times as long as before.")
