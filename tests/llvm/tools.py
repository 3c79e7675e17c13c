"""Runs llgrep and LLVM 22's tools, for the comparisons between them."""

import json
import os
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

BINDIR = Path(subprocess.check_output([os.environ.get("LLVM_CONFIG", "llvm-config-22"), "--bindir"], text=True).strip())

EQUAL, DIFFERENT, REJECTED = "equal", "DIFFERENT", "rejected by LLVM"


def run(*command: str | Path, feed: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(command, input=feed, capture_output=True, check=False)


def search(llgrep: str, *arguments: str | Path, feed: bytes = b"") -> bytes:
    result = run(llgrep, *arguments, feed=feed)
    if result.returncode not in (0, 1):
        sys.exit(result.stderr.decode())
    return result.stdout


def search_json(llgrep: str, *arguments: str | Path, feed: bytes = b"") -> list[Any]:
    return [json.loads(line) for line in search(llgrep, "--json", *arguments, feed=feed).splitlines()]


@cache
def files_in(corpus: Path, pattern: str) -> list[Path]:
    return sorted(corpus.rglob(pattern))


def sample(corpus: Path, pattern: str, count: int) -> list[Path]:
    files = files_in(corpus, pattern)
    return random.Random(1).sample(files, min(count, len(files)))


def is_absent(path: Path, what: str) -> bool:
    """Without LLVM's own files a comparison is skipped, which in CI is a failure."""
    if not path.exists():
        print(f"Skipped {what}: {path} is absent.")
        if os.environ.get("CI"):
            sys.exit(1)
    return not path.exists()


def compare_files(title: str, compare: Callable[[Path], tuple[str, int]], files: Sequence[Path]) -> bool:
    """`compare` gives the outcome for a file, and how many things in it agreed."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(compare, files))
    outcomes = Counter(outcome for outcome, _ in results)
    agreed = sum(count for _, count in results)
    print(f"{title}, {agreed} in {len(files)} files: "
          + ", ".join(f"{count} {outcome}" for outcome, count in sorted(outcomes.items())))
    return agreed > 0 and DIFFERENT not in outcomes
