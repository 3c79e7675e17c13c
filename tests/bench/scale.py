"""Times llgrep on inputs of one and ten times a size, to show that nothing is quadratic.

Usage: scale.py LLGREP [WORD...]. With words, it times only the rows that have one of them."""

import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from timing import Race, output, peak_megabytes, require, row, table

FUNCTION = "define i32 @f{0}(i32 %x) {{\n; CHECK: %x\n  %v = add i32 %x, undef\n  ret i32 %v\n}}\n"
EVERYTHING = "%x OR code:undef OR code:/un.ef/ OR unused:* OR check:x OR comment:x OR dead:* OR run:x"
MLIR_PAIR = "  %m{0} = arith.muli %x, %x : i32\n  %a{0} = arith.addi %m{0}, %x : i32\n"
MLIR_FUNCTION = "func.func @f{0}(%x: i32) {{\n" + MLIR_PAIR + "  return\n}}\n"
MLIR_QUERY = 'inst:"arith.addi (arith.muli _, _), _" OR unused:%*'

# Writes an input of some size into a directory, and returns llgrep's arguments for it.
Shape = Callable[[Path, int], tuple[str, ...]]


def repeat(template: str, count: int) -> str:
    return "".join(template.format(i) for i in range(count))


def tree(directories: Callable[[int], int]) -> Shape:
    def write(root: Path, size: int) -> tuple[str, ...]:
        for i in range(size):
            directory = root / str(directories(i))
            directory.mkdir(exist_ok=True)
            (directory / f"test-{i}.ll").write_text(FUNCTION.format(i))
        return ("%x",)
    return write


def one_file(text: Callable[[int], str], *arguments: str, name: str = "a.ll") -> Shape:
    def write(root: Path, size: int) -> tuple[str, ...]:
        (root / name).write_text(text(size))
        return (*arguments, name)
    return write


def nested_regions(depth: int) -> str:
    """Gives 20 functions of that depth, since one takes too little time to measure."""
    body = repeat(MLIR_PAIR + "  scf.for %i{0} = %x to %x step %x : i32 {{\n", depth) + "}\n" * depth
    return "".join(f"func.func @f{i}(%x: i32) {{\n{body}}}\n" for i in range(20))


def patch_lines(root: Path, size: int) -> tuple[str, ...]:
    (root / "a.ll").write_text(repeat("ret undef\n", size))
    (root / "patch").write_text("--- a/a.ll\n+++ b/a.ll\n" + "".join(
        f"@@ -{i},0 +{i + 1} @@\n+ret undef\n" for i in range(size)))
    return ("--added-in=patch", "code:undef")


def patch_files(root: Path, size: int) -> tuple[str, ...]:
    for i in range(size):
        (root / f"{i}.ll").write_text("ret undef\n")
    (root / "patch").write_text(repeat("--- /dev/null\n+++ b/{0}.ll\n@@ -0,0 +1 @@\n+ret undef\n", size))
    return ("--added-in=patch", "code:undef", ".")


def listed_queries(template: str) -> Shape:
    def write(root: Path, size: int) -> tuple[str, ...]:
        (root / "list").write_text(repeat(template + "\n", size))
        (root / "a.ll").write_text(repeat("call @llvm.n{0}.i8()\n", 100))
        return ("--format=grep", "-f", "list", "a.ll")
    return write


def since(files: Callable[[int], int]) -> Shape:
    """Every file is moved and every function renamed, and each gains an undef."""
    def write(root: Path, size: int) -> tuple[str, ...]:
        text = repeat(FUNCTION, size // files(size))
        for i in range(files(size)):
            (root / f"{i}.ll").write_text(text.replace("@f", f"@f{i}_"))
        for command in "init -q", "add -A", "-c user.name=a -c user.email=a@example.invalid -c gc.auto=0 commit -qm a":
            output(("git", *command.split()), root)
        for i in range(files(size)):
            (root / f"{i}.ll").unlink()
            (root / f"new{i}.ll").write_text(text.replace("@f", f"@g{i}_").replace("ret i32 %v", "ret i32 undef"))
        return ("--since=HEAD", "ir:undef")
    return write


SHAPES: list[tuple[str, int, Shape]] = [
    ("Files in a tree", 5000, tree(lambda i: i // 50)),
    ("Files in one directory", 5000, tree(lambda _: 0)),
    ("Lines in a file", 100000, one_file(lambda n: repeat('%y{0} = call @f("s") ; c\n', n) + "%x", EVERYTHING)),
    ("Tokens on a line", 100000, one_file(lambda n: repeat('%y, "s" /* c */ a: ', n) + "%x", EVERYTHING)),
    ("Matches on a line", 50000, one_file(lambda n: repeat("%x undef /*x*/ ", n), "--json", EVERYTHING)),
    ("The same, cut and coloured", 50000,
     one_file(lambda n: repeat("%x é ", n), "--width=80", "--color=always", "%x")),
    ("Functions in a file", 20000, one_file(lambda n: "; RUN: FileCheck\n" + repeat(FUNCTION, n), "-p",
                                            "func(run:FileCheck check:x line(code:undef %x))")),
    ("Machine functions in a file", 20000, one_file(
        lambda n: repeat("---\nname: f{0}\nbody: |\n  bb.0:\n    %0 = X %ir.x\n", n), "func(unused:*)", name="a.mir")),
    ("Names in a function", 100000, one_file(
        lambda n: "define void @f() {\n" + repeat("%v{0} = add %v{0}\n", n) + "}", "unused:*")),
    ("Instructions in a function", 50000, one_file(
        lambda n: "define void @f() {\n" + repeat("%z{0} = zext i8 %x to i32\n%v{0} = add i32 %z{0}, 1\n", n) + "}",
        "--json", 'inst:"add (zext oneuse _), C"')),
    ("Depth of a constant expression", 20000, one_file(
        lambda n: "%v = add i64 " + "add (i64 " * n + "1" + ", i64 1)" * n + ", 1\n", 'inst:"add _, 1"')),
    ("Attribute groups in a file", 20000, one_file(
        lambda n: repeat("declare void @f{0}() #{0}\nattributes #{0} = {{ cold }}\n", n), "attr:cold")),
    ("Prefixes in a file", 20000, one_file(
        lambda n: "; RUN: FileCheck \\\n" + repeat("; RUN: -check-prefix=P{0} \\\n", n) + "; RUN:\n"
        + repeat("; P{0}: x\n; Q{0}-NOT: x\n", n), "check:x OR dead:* OR line(run:P*)")),
    ("Findings in a file", 20000, one_file(
        lambda n: "; RUN: FileCheck %s\n" + repeat("; CHECK: x\n; CHEKC: {0}\n; P{0}-NOT: x\ndeclare @f() #{0}\n", n),
        "--format=sarif", "lint:*")),
    ("Definitions in RUN lines", 10000, one_file(
        lambda n: repeat("; DEFINE: %{{d{0}}} = P{0}\n; RUN: FileCheck %s -check-prefix %{{d{0}}}\n", n), "lint:*")),
    ("Unclosed comments", 200000, one_file(lambda n: repeat("/* a\n", n) + "%x", "%x")),
    ("Comments that end at a lone CR", 200000, one_file(lambda n: repeat("; a\r", n) + "%x\n", "%x")),
    ("Names in a query", 20000, listed_queries("@llvm.n{0}.i8")),
    ("Terms with wildcards", 2000, listed_queries("@llvm.n{0}.*")),
    ("Dumps in a log", 20000, one_file(
        lambda n: repeat("; *** IR Dump After P on f{0} ***\n" + FUNCTION, n), "--transitions", "code:undef")),
    ("Module dumps, each with a new function", 10000, one_file(
        lambda n: repeat("; *** IR Dump After P on [module] ***\n" + FUNCTION, n), "--transitions", "code:undef")),
    ("Edits on a line", 50000, one_file(lambda n: repeat("a undef ", n), "--replace=", "code:undef")),
    ("Renamed symbols", 5000, one_file(lambda n: "; RUN: FileCheck %s\n" + repeat(FUNCTION, n), "--rename=$0.a", "refs:*")),
    ("Checks above the functions of a renamed local", 10000, one_file(
        lambda n: "; RUN: opt %s | FileCheck %s\n" + "; CHECK: %x\n" * n
        + repeat("define i32 @f{0}(i32 %x) {{\n  ret i32 %x\n}}\n", n), "--rename=y", "%x")),
    ("Renamed functions whose checks have a regex", 10000, one_file(
        lambda n: "; RUN: opt %s | FileCheck %s\n"
        + repeat("define i32 @f{0}(i32 %x) {{\n; CHECK: {{{{%[a-z]+}}}}\n  ret i32 %x\n}}\n", n),
        "--rename=$0a", "defs:*")),
    ("Functions around one renamed global", 20000, one_file(lambda n: repeat(FUNCTION, n), "--rename=@g", "@f77")),
    ("Functions in an MLIR file", 5000, one_file(lambda n: repeat(MLIR_FUNCTION, n), MLIR_QUERY, name="a.mlir")),
    ("Operations in an MLIR function", 10000, one_file(
        lambda n: "func.func @f(%x: i32) {\n" + repeat(MLIR_PAIR, n) + "}\n", MLIR_QUERY, name="a.mlir")),
    ("Depth of MLIR's regions", 190, one_file(nested_regions, f'{MLIR_QUERY} OR inst:"arith.addi IN func.func"',
                                              name="a.mlir")),
    ("Renamed functions, `--since`", 2000, since(lambda _: 1)),
    ("Moved files, `--since`", 500, since(lambda n: n)),
    ("Hunks in a patch", 50000, patch_lines),
    ("Files in a patch", 2000, patch_files),
]


def main() -> int:
    llgrep = os.path.abspath(sys.argv[1])
    require("time")
    table("What grows", "From", "ms", "ms at 10x", "Growth", "Peak MB", "Peak MB at 10x")
    worst = 0.0
    for label, size, shape in SHAPES:
        if sys.argv[2:] and not any(word in label for word in sys.argv[2:]):
            continue
        times, peaks = [], []
        for scale in 1, 10:
            with tempfile.TemporaryDirectory() as directory:
                root = Path(directory)
                command = (llgrep, *shape(root, size * scale))
                if not output(command, root):
                    sys.exit(f"{label}: the search found nothing")
                times.append(Race([command], root, 5).milliseconds(command))
                peaks.append(peak_megabytes(command, root))
        worst = max(worst, times[1] / times[0])
        row(label, str(size), *(f"{time:.0f}" for time in times), f"{times[1] / times[0]:.1f}x",
            *(f"{peak:.0f}" for peak in peaks))
    return int(worst > 30)  # quadratic would be 100


if __name__ == "__main__":
    sys.exit(main())
