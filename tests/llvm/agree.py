"""Compares llgrep with LLVM's own tools."""

import argparse
import sys
from pathlib import Path

from directives import check_directives
from names import check_names
from tools import is_absent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=1000, help="how many files to compare")
    parser.add_argument("llgrep")
    parser.add_argument("corpus", type=Path)
    arguments = parser.parse_args()
    agreed = [check_directives(arguments.llgrep)]
    if not is_absent(arguments.corpus, "the comparisons on LLVM's tests"):
        agreed.append(check_names(arguments.llgrep, arguments.corpus, arguments.sample))
    return int(not all(agreed))


if __name__ == "__main__":
    sys.exit(main())
