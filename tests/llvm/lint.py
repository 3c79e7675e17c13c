"""Has FileCheck judge the findings of lint:, and seeds typos into real tests to see what it misses."""

import random
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

from tools import BINDIR, run, sample, search_json

DIRECTIVE = re.compile(r"^(\s*;+\s*)([A-Z][\w-]*?)(-(?:NEXT|LABEL|DAG|NOT|SAME))?:(.*\S.*)$")
LEAST_SHARE = 0.95


def slip(rng: random.Random, word: str) -> str:
    """Drops, doubles, swaps or mistypes one letter."""
    at = rng.choice([i for i, letter in enumerate(word) if letter.isalpha()])
    return rng.choice([word[:at] + word[at + 1:], word[:at] + word[at] + word[at:],
                       word[:at] + word[at + 1:at + 2] + word[at] + word[at + 2:],
                       word[:at] + rng.choice("CDEHJKLNRSTW") + word[at + 1:]])


# Each gives a wrong spelling of a prefix, its suffix and its colon.
TYPOS: dict[str, Callable[[random.Random, str, str], str]] = {
    "misspelled prefix": lambda rng, prefix, suffix: f"{slip(rng, prefix)}{suffix}:",
    "misspelled suffix": lambda rng, prefix, suffix: f"{prefix}{suffix and slip(rng, suffix)}:",
    "wrong case": lambda rng, prefix, suffix: rng.choice([
        (prefix + suffix).lower(), prefix[:-1] + prefix[-1].lower() + suffix, prefix + suffix.title()]) + ":",
    "_ for -": lambda _, prefix, suffix: (prefix + suffix).replace("-", "_") + ":",
    "blank before the colon": lambda _, prefix, suffix: f"{prefix}{suffix} :",
    "; for the colon": lambda _, prefix, suffix: f"{prefix}{suffix};",
    "no colon": lambda _, prefix, suffix: prefix + suffix,
}


def seed_typo(rng: random.Random, test: Path, live: list[int], copy: Path) -> tuple[str, int] | None:
    lines = test.read_text(encoding="latin-1").split("\n")
    number, kind = rng.choice(live), rng.choice(list(TYPOS))
    if not (parts := DIRECTIVE.match(lines[number - 1])):
        return None
    lines[number - 1] = f"{parts[1]}{TYPOS[kind](rng, parts[2], parts[3] or '')} {parts[4].lstrip()}"
    copy.write_text("\n".join(lines), encoding="latin-1")
    return kind, number


def lines_of(llgrep: str, query: str, *paths: Path) -> dict[str, list[int]]:
    lines = defaultdict(list)
    for row in search_json(llgrep, query, *paths):
        lines[row["path"]].append(row["line"])
    return lines


def check_seeded_typos(llgrep: str, corpus: Path, count: int) -> bool:
    rng = random.Random(1)
    seeded: Counter[str] = Counter()
    found: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as directory:
        root = Path(directory)
        typos = {}
        for index, (test, live) in enumerate(lines_of(llgrep, "check:/^/", *sample(corpus, "*.ll", count)).items()):
            if typo := seed_typo(rng, Path(test), live, root / f"{index}.ll"):
                typos[f"{root}/{index}.ll"] = typo
        still_live, reported = lines_of(llgrep, "check:/^/", root), lines_of(llgrep, "lint:*", root)
        for path, (kind, number) in typos.items():
            if number not in still_live[path]:
                seeded[kind] += 1
                found[kind] += number in reported[path]
    share = found.total() / max(seeded.total(), 1)
    print(f"Seeded typos, {found.total()} of {seeded.total()} found ({share:.1%}): "
          + ", ".join(f"{kind} {found[kind]}/{seeded[kind]}" for kind in TYPOS))
    return share >= LEAST_SHARE


def check_unused_prefixes(llgrep: str, corpus: Path) -> bool:
    rows = search_json(llgrep, "lint:unused-prefix", corpus)
    wrong = 0
    for row in rows:
        prefix = row["matches"][0]["message"].split("'")[1]
        result = run(BINDIR / "FileCheck", f"--check-prefix={prefix}", row["path"], feed=b"input\n")
        if b"no check strings found" not in result.stderr and b"misspelled directive" not in result.stderr:
            print(f"{row['path']}:{row['line']}: FileCheck finds a directive with the prefix {prefix}")
            wrong += 1
    print(f"lint:unused-prefix, {len(rows)} findings: FileCheck disagrees with {wrong}")
    return wrong == 0 and len(rows) > 0
