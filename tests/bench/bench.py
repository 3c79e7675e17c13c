"""Checks llgrep's answers on a tree, then times it beside ripgrep, ugrep and GNU grep."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from changes import time_changes
from generate import generate
from indexed import time_index
from peers import INCLUDE, RG, RIPGREP, UGREP, build_release, version
from sizes import time_large_module, time_many_names
from timing import Command, Race, compare, output, peak_megabytes, require, row, table, task_table


@dataclass(frozen=True)
class Case:
    query: str
    flags: str  # of the nearest plain search
    pattern: str

    def peers(self) -> list[Command]:
        syntax = () if "F" in self.flags else ("-E",)
        search = (self.flags, self.pattern, ".")
        return [(*RG, *search), (*RG, "--sort=path", *search), (UGREP, *INCLUDE, *syntax, *search),
                ("env", "LC_ALL=C", "grep", *INCLUDE, *syntax, *search)]


CASES = [
    Case("refs:%tmp1", "-nF", "%tmp1"),
    Case("full:tmp1", "-nwi", "tmp1"),
    Case("code:undef", "-nw", "undef"),
    Case("func(code:freeze code:select)", "-nw", "freeze"),
    Case(r"refs:/@llvm\.mem(cpy|set)\..*/", "-n", r"@llvm\.mem(cpy|set)\."),
    Case('inst:"add nsw (zext _), _"', "-nw", "zext"),
]


def places(command: Command, tree: Path) -> set[tuple[bytes, ...]]:
    return {tuple(line.split(b":", 2)[:2]) for line in output(command, tree).split(b"\n") if line}


def check_answers(llgrep: str, tree: Path) -> None:
    for case in CASES:
        fast = output((llgrep, case.query), tree)
        if not fast or fast != output((llgrep, "-j1", "--no-prefilter", case.query), tree):
            sys.exit(f"{case.query}: the fast path and a plain lex disagree")
    for query, pattern in ("full:tmp1", "tmp1"), ("full:undef", "undef"):
        ours = places((llgrep, "--format=grep", query, "."), tree)
        if not ours or ours != places((*RG, "--no-unicode", "-nwi", pattern, "."), tree):
            sys.exit(f"{query}: llgrep and ripgrep disagree")
    print("Answers: each query equals a plain lex of every file, and full: equals ripgrep.")


def time_queries(llgrep: str, tree: Path, rounds: int, floor: Command | None) -> None:
    table("Query", "Rows", "ms", "Peak MB", "Against", f"rg {version(RIPGREP)}", "rg --sort path",
          f"ugrep {version(UGREP)}", f"GNU grep {version('grep')}", "rg's peak MB", "Time / floor")
    for case in CASES:
        ours = (llgrep, case.query, ".")
        peers = case.peers()
        race = Race([ours, *([floor] if floor else []), *peers], tree, rounds)
        row(f"`{case.query}`", str(len(places((*ours, "--format=grep"), tree))),
            f"{race.milliseconds(ours):.0f}", f"{peak_megabytes(ours, tree):.0f}",
            f"`{case.flags} {case.pattern}`", *(f"{race.ratio(peer, ours):.2f}x" for peer in peers),
            f"{peak_megabytes(peers[0], tree):.0f}", f"{race.ratio(ours, floor):.2f}" if floor else "-")


def time_release(llgrep: str, release: str, tree: Path, rounds: int) -> None:
    table("Query", "ms", f"ms in {version(release)}", "Time ratio")
    for query in [case.query for case in CASES] + ["dead:*", "unused:@*", "unused:%*", "lint:*", "inst:_",
                                               'inst:"load (getelementptr _, _, C)"']:
        ours, theirs = (llgrep, query, "."), (release, query, ".")
        race = Race([ours, theirs], tree, rounds)
        row(f"`{query}`", f"{race.milliseconds(ours):.0f}", f"{race.milliseconds(theirs):.0f}",
            f"{race.ratio(ours, theirs):.2f}")


def time_lexing(llgrep: str, tree: Path, rounds: int, megabytes: float) -> None:
    table("Query, on one thread", "ms", "MB/s")
    commands = [(llgrep, "-j1", query) for query in ("full:nothing_has_this", "dead:*", "unused:@*")]
    race = Race(commands, tree, rounds)
    for command in commands:
        time = race.milliseconds(command)
        row(f"`{command[-1]}`", f"{time:.0f}", f"{megabytes / time * 1000:.0f}")


def time_tasks(llgrep: str, llvm_parse: str, tree: Path, rounds: int, files: list[str], scratch: Path) -> None:
    task_table()
    small = sorted(files, key=lambda file: (tree / file).stat().st_size)[len(files) // 2]
    compare("`-c refs:%tmp1` in the median file", (llgrep, "-c", "refs:%tmp1", small), "`rg -cF`",
            (RIPGREP, "--no-config", "-cF", "%tmp1", small), tree, rounds * 10)
    compare("`-c %0`, a dense search", (llgrep, "-c", "%0", "."), "`rg -cF %0`", (*RG, "-cF", "%0", "."), tree, rounds)

    listed = scratch / "ir-files"
    listed.write_bytes(output((llgrep, "--files", "-0", "-g", "*.ll"), tree))
    compare("`-c inst:_` in the `.ll` files", (llgrep, "-c", "inst:_", f"--files-from={listed}"),
            "LLVM 22's parser", (llvm_parse, str(listed)), tree, min(rounds, 3))
    compare("`--lint`", (llgrep, "--lint", "."), "`rg -n CHECK-NOT`", (*RG, "-n", "CHECK-NOT", "."), tree, rounds)

    search = (llgrep, "ir:undef", ".")
    compare("The diff for `--replace=poison ir:undef`", (*search, "--replace=poison"), "the search", search, tree, rounds)
    golden = scratch / "golden"
    golden.write_bytes(output(search, tree))
    check = (*search, f"--check={golden}")
    subprocess.run(check, cwd=tree, check=True)
    compare("A passing `--check` of `ir:undef`", check, "the search", search, tree, rounds)
    patch = scratch / "patch"
    chosen = files[:: max(len(files) // 100, 1)][:100]
    patch.write_bytes(b"".join(output(("diff", "-au", os.devnull, file), tree) for file in chosen))
    compare(f"`--added-in`, {len(chosen)} new files", (llgrep, f"--added-in={patch}", "ir:undef"), "the search", search,
            tree, rounds)
    time_many_names(llgrep, tree, rounds, scratch)

    flood = (llgrep, "full:/./")
    print(f"\nListing every line for a reader that stalls: {peak_megabytes(flood, tree, 1):.0f} MB at the peak.")


def absolute(path: str) -> str:
    return os.path.abspath(os.path.expanduser(path))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("llgrep", type=absolute)
    parser.add_argument("literal", type=absolute, help="the program that literal.c makes")
    parser.add_argument("llvm_parse", type=absolute, help="the program that llvm_parse.c makes")
    parser.add_argument("--corpus", type=absolute, help="a tree to search (default: a generated one)")
    parser.add_argument("--files", type=int, default=15000, help="how many files to generate")
    parser.add_argument("--megabytes", type=int, default=500, help="the size of the one large module")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--floor", type=Path, help="the C source of a program that only reads a tree")
    arguments = parser.parse_args()
    require("grep", "time", "diff", "git")

    with tempfile.TemporaryDirectory() as directory:
        scratch = Path(directory)
        tree = Path(arguments.corpus or scratch / "tree")
        if not arguments.corpus:
            generate(tree, arguments.files)
        floor = None
        if arguments.floor:
            subprocess.run(["cc", "-O2", "-pthread", "-o", scratch / "floor", arguments.floor], check=True)
            floor = (str(scratch / "floor"), "read", ".")
        listed = output((arguments.llgrep, "--files", "-0"), tree)
        files = os.fsdecode(listed).split("\0")[:-1]
        if not files:
            sys.exit(f"{tree} has no .ll or .mir files")
        megabytes = sum((tree / file).stat().st_size for file in files) / 1e6
        print(f"{len(files)} files, {megabytes:.0f} MB; {os.cpu_count()} processors; "
              f"medians of {arguments.rounds} rounds.")
        check_answers(arguments.llgrep, tree)
        time_queries(arguments.llgrep, tree, arguments.rounds, floor)
        if release := build_release(scratch / "release"):
            time_release(arguments.llgrep, release, tree, arguments.rounds)
        time_lexing(arguments.llgrep, tree, arguments.rounds, megabytes)
        time_tasks(arguments.llgrep, arguments.llvm_parse, tree, arguments.rounds, files, scratch)
        copy = Path(shutil.copytree(tree, scratch / "copy", symlinks=True, ignore=shutil.ignore_patterns(".git")))
        time_index(arguments.llgrep, copy, files, arguments.rounds, scratch)
        time_changes(arguments.llgrep, copy, files, arguments.rounds)
        time_large_module(arguments.llgrep, arguments.megabytes, min(arguments.rounds, 5), scratch)
        print(flush=True)
        subprocess.run(arguments.literal, input=listed, cwd=tree, check=True)


if __name__ == "__main__":
    main()
