"""Compares the directives that llgrep finds live or dead with those that FileCheck obeys."""

import tempfile

from tools import BINDIR, run, search

OPTION_SETS = ["", "--check-prefix=A", "-check-prefixes=A,A-B,c_1 --allow-unused-prefixes",
               "--check-prefix CHECK --comment-prefixes=OFF,RUN"]
HEADS = ["CHECK", "A", "A-B", "c_1", "XA", "X-A", "X.A", "check", "COM: CHECK", "COM: A", "COM-NOT: A",
         "XCOM: CHECK", "OFF: CHECK", "NOTE: A", "CHECK-A"]
TAILS = [":", " :", "-NOT:", "-DAG:", "-LABEL:", "-NEXT:", "-SAME:", "-EMPTY:", "-COUNT-2:", "-FOO:",
         "-NOT{LITERAL}:", "{ LITERAL }:", "{OTHER}:", "_NOT:"]


def filecheck_obeys(options: str, line: str) -> bool:
    with tempfile.NamedTemporaryFile("w") as checks:
        print(line, file=checks, flush=True)
        result = run(BINDIR / "FileCheck", *options.split(), checks.name, feed=b"input\n")
    return b"no check strings found" not in result.stderr and b"misspelled directive" not in result.stderr


def check_directives(llgrep: str) -> bool:
    lines = [f"; {head}{tail} text" for head in HEADS for tail in TAILS]
    wrong = live = dead = 0
    for options in OPTION_SETS:
        test = "\n".join([*lines, f"; RUN: FileCheck %s {options}\n"]).encode()
        checks, dead_lines = ({row.split(":", 1)[1] for row in search(
            llgrep, "--format=grep", "--no-filename", query, "-", feed=test).decode().splitlines()}
            for query in ("check:text", "dead:*"))
        for line in lines:
            obeyed = filecheck_obeys(options, line)
            # A line such as `COM-NOT: A:` has a dead directive, and then a live one.
            if (line in checks) != obeyed or (obeyed and line in dead_lines and line.count(":") == 1):
                print(f"FileCheck {options} {'obeys' if obeyed else 'ignores'} '{line}'; llgrep disagrees")
                wrong += 1
        live += len(checks)
        dead += len(dead_lines)
    print(f"FileCheck, {len(lines) * len(OPTION_SETS)} lines: {live} live, {dead} dead, {wrong} disagreements")
    return wrong == 0 and live > 0 and dead > 0
