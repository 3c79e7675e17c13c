"""Compares the prefixes that llgrep takes to be enabled with those that lit passes to FileCheck."""

import itertools
import random
import tempfile
from pathlib import Path

from tools import BINDIR, run, search

PREFIXES = ["A", "B", "C", "D-E", "F1", "CHECK"]
FEATURES = ["x", "y"]
CONFIG = """import lit.formats
config.name = "prefixes"
config.suffixes = [".ll"]
config.test_format = lit.formats.ShTest()
config.available_features = set(lit_config.params["features"].split())
config.environment["PATH"] = {path!r}
config.recursiveExpansionLimit = 5
"""
# It stands in for FileCheck, and writes its arguments beside the test.
RECORDER = '#!/bin/sh\necho "$@" >>"$1.log"\n'


def options(rng: random.Random, depth: int = 0) -> str:
    kind = rng.randrange(6 if depth < 2 else 4)
    if kind == 0:
        return f"--check-prefix {rng.choice(PREFIXES)}"
    if kind == 1:
        return "-check-prefixes=" + ",".join(rng.sample(PREFIXES, 2))
    if kind == 2:
        return rng.choice(["", "--strict-whitespace", "%{options}" if depth == 0 else ""])
    if kind == 3:
        return f"--check-prefix='{rng.choice(PREFIXES)}'"
    condition = rng.choice(["", "!"]) + rng.choice(FEATURES)
    otherwise = f" %else %{{ {options(rng, depth + 1)} %}}" if kind == 4 else ""
    return f"%if {condition} %{{ {options(rng, depth + 1)} %}}{otherwise}"


def random_test(rng: random.Random) -> str:
    lines = [f"DEFINE: %{{options}} = {options(rng, 1)}", "DEFINE: %{check} = FileCheck %s \\", "DEFINE: %{options}"]
    for _ in range(rng.randint(1, 3)):
        lines += rng.choice([
            [f"REDEFINE: %{{options}} = {options(rng, 1)}", "RUN: %{check}"],
            [f"RUN: true | FileCheck %s {options(rng)}"],
            ["RUN: true && \\", f"RUN: FileCheck %s {options(rng)} {options(rng)}"],
        ])
    return "".join(f"; {line}\n" for line in lines + [f"{prefix}: text" for prefix in PREFIXES])


def recorded_prefixes(log: Path) -> set[str]:
    enabled: set[str] = set()
    for command in log.read_text().splitlines():
        words = command.replace("=", " ").split()
        lists = [value for option, value in zip(words, words[1:]) if "check-prefix" in option]
        enabled.update(",".join(lists).split(",") if lists else ["CHECK"])
    return enabled


def check_lit_commands(llgrep: str) -> bool:
    rng = random.Random(1)
    with tempfile.TemporaryDirectory() as directory:
        root = Path(directory)
        (root / "lit.cfg").write_text(CONFIG.format(path=f"{root}:/usr/bin:/bin"))
        (root / "FileCheck").write_text(RECORDER)
        (root / "FileCheck").chmod(0o755)
        tests = [root / f"{number}.ll" for number in range(150)]
        for test in tests:
            test.write_text(random_test(rng))
        for chosen in itertools.product(*([feature, ""] for feature in FEATURES)):
            result = run(BINDIR / "lit", "-q", f"--param=features={' '.join(chosen)}", root)
            if result.returncode != 0:
                print(result.stdout.decode(), result.stderr.decode())
                return False
        wrong = live = 0
        for test in tests:
            ours = {row.split()[1].rstrip(":") for row in
                    search(llgrep, "--format=grep", "--no-filename", "check:text", test).decode().splitlines()}
            live += len(ours)
            if ours != recorded_prefixes(Path(f"{test}.log")):
                print(f"lit enables other prefixes than {sorted(ours)} in:\n{test.read_text()}")
                wrong += 1
    print(f"lit, {len(tests)} tests with DEFINE and %if: {live} live prefixes, {wrong} disagreements")
    return wrong == 0 and live > 0
