"""Runs the `console` blocks of Markdown pages, each page in a fresh copy of docs/example.

A command that is to end with a status other than 0 says so: `$ llgrep %nothing  # exits 1`.
With --update, writes what the commands print, and their statuses, back into the pages.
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
STATUS = re.compile(r"  # exits \d+$")


def replay(block: str, directory: Path, errors: int) -> str:
    transcript = ""
    for line in block.splitlines():
        if line.startswith("$ "):
            command = STATUS.sub("", line[2:])
            result = subprocess.run(["bash", "-c", command], cwd=directory, stdin=subprocess.DEVNULL,
                                    stdout=subprocess.PIPE, stderr=errors, check=False)
            status = f"  # exits {result.returncode}" if result.returncode else ""
            transcript += f"$ {command}{status}\n{result.stdout.decode()}"
    return transcript


def replay_page(text: str, example: Path, errors: int) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        directory = Path(scratch) / "example"
        shutil.copytree(example, directory)
        return BLOCK.sub(lambda block: replay(block[0], directory, errors), text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true")
    parser.add_argument("--example", type=Path, default=EXAMPLE, help="the directory to run in")
    parser.add_argument("--no-stderr", action="store_true", help="compare standard output only")
    parser.add_argument("pages", nargs="+", type=Path)
    arguments = parser.parse_args()
    errors = subprocess.DEVNULL if arguments.no_stderr else subprocess.STDOUT
    blocks = stale = 0
    for page in arguments.pages:
        if arguments.update and "compat" in page.resolve().parts[-3:]:
            sys.exit(f"{page} records a release, and is never regenerated")
        shown = page.read_text(encoding="utf-8")
        actual = replay_page(shown, arguments.example, errors)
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
