"""Runs the `console` blocks of Markdown pages, each page in a fresh copy of docs/example.

With --update, writes what the commands print back into the pages.
"""

import argparse
import difflib
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[2] / "docs" / "example"
BLOCK = re.compile(r"(?<=^```console\n).*?(?=^```$)", re.MULTILINE | re.DOTALL)


def replay(block: str, directory: Path) -> str:
    transcript = ""
    for line in block.splitlines():
        if line.startswith("$ "):
            result = subprocess.run(["bash", "-c", line[2:]], cwd=directory, stdin=subprocess.DEVNULL,
                                    stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
            transcript += f"{line}\n{result.stdout.decode()}"
    return transcript


def replay_page(text: str) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        directory = Path(scratch) / "example"
        shutil.copytree(EXAMPLE, directory)
        return BLOCK.sub(lambda block: replay(block[0], directory), text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true")
    parser.add_argument("pages", nargs="+", type=Path)
    arguments = parser.parse_args()
    blocks = stale = 0
    for page in arguments.pages:
        shown = page.read_text(encoding="utf-8")
        actual = replay_page(shown)
        blocks += len(BLOCK.findall(shown))
        if arguments.update:
            page.write_text(actual, encoding="utf-8")
        elif actual != shown:
            stale += 1
            sys.stdout.writelines(difflib.unified_diff(shown.splitlines(True), actual.splitlines(True), str(page)))
    print(f"{blocks} examples, {stale} stale pages")
    return 1 if stale or not blocks else 0


if __name__ == "__main__":
    sys.exit(main())
