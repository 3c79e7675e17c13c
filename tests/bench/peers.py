"""Finds the programs that the benchmark compares llgrep with."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RELEASE = "4f6d254"  # 2.0.0


def version(program: str) -> str:
    first_line = subprocess.check_output([program, "--version"], text=True).splitlines()[0]
    number = re.search(r"\d+(\.\d+)+", first_line)
    return number[0] if number else "0"


def newest(name: str) -> str:
    """The newest such program on PATH, or among those that `make setup bench` fetched."""
    directories = [str(ROOT / "build" / "peers" / "bin"), *os.get_exec_path()]
    found = [path for directory in directories if (path := shutil.which(name, path=directory))]
    if not found:
        sys.exit(f"The benchmark needs {name}. On Debian or Ubuntu: make setup bench")
    return max(found, key=lambda path: [int(part) for part in version(path).split(".")])


def build_release(directory: Path) -> str | None:
    """Builds the last release from the history, if this is a clone that has it. A build is kept."""
    program = directory / "build" / "llgrep"
    if program.exists():
        return str(program)
    archive = subprocess.run(["git", "-C", ROOT, "archive", RELEASE], capture_output=True, check=False)
    if archive.returncode != 0:
        return None
    directory.mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "-x", "-C", directory], input=archive.stdout, check=True)
    subprocess.run(["make", f"-j{os.cpu_count()}", "-C", directory, "BUILD=build"], check=True,
                   stdout=subprocess.DEVNULL, env={**os.environ, "MAKEFLAGS": ""})
    return str(program)


RIPGREP, UGREP = newest("rg"), newest("ugrep")
# With these, each tool reads the files that llgrep reads.
RG = (RIPGREP, "--no-config", "--no-ignore", "--iglob=*.ll", "--iglob=*.mir", "-a")
INCLUDE = ("-r", "-a", "--include=*.ll", "--include=*.mir")
