"""Checks llgrep's answers, then times it beside ripgrep, ugrep and GNU grep."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from changes import time_changes
from compiled import make_real_output
from generate import generate
from indexed import time_index
from peers import INCLUDE, RELEASE, RG, RIPGREP, ROOT, UGREP, build_release, version
from real import size_of, time_bitcode, time_mlir, time_real_output
from sizes import time_large_module, time_many_names, write_generated_module, write_real_module
from timing import Command, Race, check_shortcuts, compare, output, peak_megabytes, require, row, table, task_table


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
        check_shortcuts(llgrep, tree, case.query)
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
    chain = 'inst:"load (getelementptr _, _, C)"'
    compare(f"`-c {chain}`", (llgrep, "-c", chain, "."), "`rg -cw load`", (*RG, "-cw", "load", "."), tree, rounds)
    for lint in "--lint", "--lint=all":
        compare(f"`{lint}`", (llgrep, lint, "."), "`rg -n CHECK-NOT`", (*RG, "-n", "CHECK-NOT", "."), tree, rounds)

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


@dataclass
class Bench:
    """The inputs of a run. Each is made when the first table asks for it."""

    llgrep: str
    literal: str
    llvm_parse: str
    corpus: str | None
    file_count: int
    megabytes: int
    rounds: int
    shared: Path
    scratch: Path

    @property
    def cache(self) -> Path:
        return Path(self.llgrep).parent / "bench"

    @cached_property
    def tree(self) -> Path:
        if not self.corpus:
            generate(self.scratch / "tree", self.file_count)
        return Path(self.corpus or self.scratch / "tree")

    @cached_property
    def files(self) -> list[str]:
        files = os.fsdecode(output((self.llgrep, "--files", "-0"), self.tree)).split("\0")[:-1]
        if not files:
            sys.exit(f"{self.tree} has no .ll or .mir files")
        return files

    @cached_property
    def tree_megabytes(self) -> float:
        return sum(size_of(self.tree / file) for file in self.files) / 1e6

    @cached_property
    def copy(self) -> Path:
        """A copy of the tree, which may be changed."""
        ignore = shutil.ignore_patterns(".git")
        return Path(shutil.copytree(self.tree, self.scratch / "copy", symlinks=True, ignore=ignore))

    @cached_property
    def real(self) -> Path:
        make_real_output(self.scratch / "real", self.cache, self.megabytes)
        return self.scratch / "real"

    def searches(self) -> None:
        print(f"\nThe tree: {len(self.files)} files, {self.tree_megabytes:.0f} MB.")
        check_answers(self.llgrep, self.tree)
        source, floor = self.shared / "tools" / "floor.c", self.scratch / "floor"
        if source.exists():
            subprocess.run(["cc", "-O2", "-pthread", "-o", floor, source], check=True)
        time_queries(self.llgrep, self.tree, self.rounds, (str(floor), "read", ".") if source.exists() else None)

    def release(self) -> None:
        if release := build_release(self.cache / RELEASE):
            time_release(self.llgrep, release, self.tree, self.rounds)

    def large(self) -> None:
        module = self.scratch / "large.ll"
        write_real_module(module, self.megabytes, max(self.real.iterdir(), key=size_of))
        time_large_module(self.llgrep, "compiled", module, min(self.rounds, 5))

    def dense(self) -> None:
        module = self.scratch / "dense.ll"
        write_generated_module(module, self.megabytes)
        time_large_module(self.llgrep, "generated", module, min(self.rounds, 5))

    def literals(self) -> None:
        print(flush=True)
        subprocess.run(self.literal, input=os.fsencode("\0".join([*self.files, ""])), cwd=self.tree, check=True)


TABLES: dict[str, Callable[[Bench], None]] = {
    "searches": Bench.searches,
    "release": Bench.release,
    "lexing": lambda bench: time_lexing(bench.llgrep, bench.tree, bench.rounds, bench.tree_megabytes),
    "tasks": lambda bench: time_tasks(bench.llgrep, bench.llvm_parse, bench.tree, bench.rounds, bench.files,
                                      bench.scratch),
    "real": lambda bench: time_real_output(bench.llgrep, bench.real, bench.rounds),
    "bitcode": lambda bench: time_bitcode(bench.llgrep, bench.real, bench.rounds, bench.scratch),
    "mlir": lambda bench: time_mlir(bench.llgrep, bench.shared / "corpus" / "mlir.tar.xz", bench.rounds, bench.scratch),
    "index": lambda bench: time_index(bench.llgrep, bench.copy, bench.files, bench.rounds, bench.scratch),
    "changes": lambda bench: time_changes(bench.llgrep, bench.copy, bench.files, bench.rounds),
    "large": Bench.large,
    "dense": Bench.dense,
    "literals": Bench.literals,
}


def absolute(path: str) -> str:
    return os.path.abspath(os.path.expanduser(path))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("llgrep", type=absolute, help="compiler output is kept in the folder bench, beside this")
    parser.add_argument("literal", type=absolute, help="the program that literal.c makes")
    parser.add_argument("llvm_parse", type=absolute, help="the program that llvm_parse.c makes")
    parser.add_argument("--corpus", type=absolute, help="a tree to search (default: a generated one)")
    parser.add_argument("--files", type=int, default=15000, help="how many files to generate")
    parser.add_argument("--megabytes", type=int, default=500,
                        help="the size of a large module, and the most compiler output to make")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--shared", type=absolute, default=str(ROOT.parent / "shared"),
                        help="a folder that may have tools/floor.c and corpus/mlir.tar.xz")
    parser.add_argument("--tables", default=",".join(TABLES), help="those to print (default: %(default)s)")
    parser.add_argument("--skip", choices=TABLES, help="a table to leave out")
    arguments = parser.parse_args()
    names = arguments.tables.split(",")
    if unknown := [name for name in names if name not in TABLES]:
        parser.error(f"there is no table {unknown[0]}; there are {', '.join(TABLES)}")
    require("grep", "time", "diff", "git")

    print(f"{os.cpu_count()} processors; medians of {arguments.rounds} rounds.")
    with tempfile.TemporaryDirectory() as directory:
        bench = Bench(arguments.llgrep, arguments.literal, arguments.llvm_parse, arguments.corpus, arguments.files,
                      arguments.megabytes, arguments.rounds, Path(arguments.shared), Path(directory))
        for name, print_table in TABLES.items():
            if name in names and name != arguments.skip:
                print_table(bench)


if __name__ == "__main__":
    main()
