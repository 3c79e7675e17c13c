"""Has FileCheck judge lint:bad-pattern and lint:undefined-variable, in both directions."""

import random
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from lint import lines_of
from tools import BINDIR, run, sample

RUN = "; RUN: cat %t | FileCheck %s"
REGEX_PIECES = ["a", "b", ".", "*", "+", "?", "|", "(", ")", "(a)", "[", "]", "[a-z]", "[^,]", "[z-a]", "-", "^", "$",
                "\\", "\\1", "{", "}", "{2}", "{2,1}", "{1,}", "[[:space:]]", "[[:spice:]]", "[]a]"]
NUMERIC_PIECES = ["N", "M", "A", ":", "+", "-", "1", "@LINE", "%x,", "(", ")", "max(N,1)", "==", " "]
TEXT_PIECES = ["a", " ", "{{", "}}", "[[", "]]", "[", "]", "{", "[[A]]", "[[$A]]", "[[0]]", "[[@LINE+1]]", "[[A:]]"]
SUFFIXES = ["", "", "", "-NEXT", "-SAME", "-EMPTY", "-NOT", "-DAG", "-LABEL", "-COUNT-2", "-COUNT-0", "{LITERAL}",
            "_NEXT", "-DAG-NOT", "-COUNT-x"]


def pieces(rng: random.Random, choices: list[str], most: int) -> str:
    return "".join(rng.choices(choices, k=rng.randint(0, most)))


def odd_pattern(rng: random.Random) -> str:
    return "".join(rng.choice([
        "a", "a", pieces(rng, TEXT_PIECES, 2), "{{" + pieces(rng, REGEX_PIECES, 4) + "}}",
        "[[A:" + pieces(rng, REGEX_PIECES, 3) + "]]", "[[#" + pieces(rng, NUMERIC_PIECES, 3) + "]]",
    ]) for _ in range(rng.randint(1, 2)))


def odd_test(rng: random.Random) -> tuple[list[str], list[str]]:
    """Gives the options and the directives of a test that FileCheck may or may not accept."""
    opening = ["; CHECK: a"] if rng.random() < 0.8 else []
    return [], opening + [f"; CHECK{rng.choice(SUFFIXES if rng.random() < 0.4 else [''])}: {odd_pattern(rng)}"
                          for _ in range(rng.randint(1, 2))]


# Every variable of these tests stands for 7, so a pattern matches unless it lacks a variable.
LABELS = 8
INPUT = "".join("7 7\n" * 16 + f"label{number}\n" for number in range(LABELS)).encode() + b"7 7\n" * 16


def test_with_variables(rng: random.Random) -> tuple[list[str], list[str]]:
    options = [option for option in ("--enable-var-scope", "-DA=7", "-D#N=7") if rng.random() < 0.3]
    parts = ["[[A:7]]", "[[A:7]]", "[[$B:7]]", "[[A]]", "[[$B]]", "7"]
    directives = []
    for number in range(rng.randint(1, LABELS)):
        suffix = rng.choice(["", "", "-DAG", "-NOT", "-LABEL"])
        pattern = rng.choice([f"{rng.choice(parts)} {rng.choice(parts)}"] * 3 + ["[[#N:]] 7", "[[#N]] 7"])
        pattern = {"-LABEL": f"label{number}", "-NOT": f"never {pattern}"}.get(suffix, pattern)
        directives.append(f"; CHECK{suffix}: {pattern}")
    return options, directives


def rejected_lines(test: Path, options: list[str]) -> set[int]:
    """The line at which FileCheck refuses to read the test, if it does."""
    result = run(BINDIR / "FileCheck", "--dump-input=never", *options, test, feed=b"input\n")
    first = re.search(rb":(\d+):\d+: error", result.stderr)
    is_rejected = result.returncode not in (0, 1) or b'missing closing "]"' in result.stderr
    return {int(first[1])} if first and is_rejected else set()


def lines_with_undefined(test: Path, options: list[str]) -> set[int]:
    result = run(BINDIR / "FileCheck", "--dump-input=never", *options, test, feed=INPUT)
    return {int(line) for line in re.findall(rb":(\d+):\d+: error: undefined variable", result.stderr)}


def compare(llgrep: str, rule: str, what: str, tests: dict[Path, list[str]],
            judge: Callable[[Path, list[str]], set[int]]) -> bool:
    """The two must fail the same tests. After its first error, FileCheck stops or skips definitions."""
    found = lines_of(llgrep, f"lint:{rule}", *tests)
    faulty = wrong = 0
    for test, options in tests.items():
        theirs, ours = judge(test, options), found[str(test)]
        faulty += bool(theirs)
        if bool(theirs) != bool(ours) or (theirs and min(theirs) not in ours):
            print(f"{test}: FileCheck finds {rule} on the lines {sorted(theirs)}, and llgrep on {ours}")
            print(test.read_text(errors="replace")[:400])
            wrong += 1
    print(f"lint:{rule}, {len(tests)} {what} tests of which FileCheck fails {faulty}: {wrong} differ")
    return wrong == 0 and 0 < faulty < len(tests)


def compare_generated(llgrep: str, rule: str, count: int, make: Callable[[random.Random], tuple[list[str], list[str]]],
                      judge: Callable[[Path, list[str]], set[int]]) -> bool:
    rng = random.Random(1)
    with tempfile.TemporaryDirectory() as directory:
        tests = {}
        for number in range(count):
            options, directives = make(rng)
            test = Path(directory) / f"{number}.ll"
            test.write_text("\n".join([" ".join([RUN, *options]), *directives, ""]))
            tests[test] = options
        return compare(llgrep, rule, "generated", tests, judge)


def check_generated_patterns(llgrep: str, count: int) -> bool:
    return all([compare_generated(llgrep, "bad-pattern", count, odd_test, rejected_lines),
                compare_generated(llgrep, "undefined-variable", count, test_with_variables, lines_with_undefined)])


def runs_plain_filecheck(test: Path) -> bool:
    commands = re.findall(r"FileCheck.*", test.read_text(errors="replace"))
    return bool(commands) and all(command.strip() == "FileCheck %s" for command in commands)


def check_real_patterns(llgrep: str, corpus: Path, count: int) -> bool:
    """Takes the tests that have a finding, and a sample of the others."""
    tests = {*map(Path, lines_of(llgrep, "lint:bad-pattern", corpus)), *sample(corpus, "*.ll", count)}
    return compare(llgrep, "bad-pattern", "real", {test: [] for test in sorted(tests) if runs_plain_filecheck(test)},
                   rejected_lines)
