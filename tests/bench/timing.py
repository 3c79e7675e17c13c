"""Measures commands: their output, time and peak memory."""

import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

Command = tuple[str, ...]


def require(*tools: str) -> None:
    missing = [tool for tool in tools if not shutil.which(tool)]
    if missing:
        sys.exit(f"The benchmark needs {', '.join(missing)}. On Debian or Ubuntu: make setup bench")


def output(command: Command, cwd: Path) -> bytes:
    result = subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if result.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)}: {result.stderr.decode(errors='replace')}")
    return result.stdout


def check_shortcuts(llgrep: str, cwd: Path, *arguments: str) -> None:
    fast = output((llgrep, *arguments), cwd)
    if not fast:
        sys.exit(f"{' '.join(arguments)}: llgrep found nothing")
    if fast != output((llgrep, "-j1", "--no-prefilter", "--piece-size=999999999", *arguments), cwd):
        sys.exit(f"{' '.join(arguments)}: the fast path and a plain lex disagree")


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds(command: Command, cwd: Path, stall: float = 0) -> float:
    """Times one run. Its output goes to a pipe, since a grep may stop early for /dev/null."""
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=cwd, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, bufsize=0) as process:
        assert process.stdout
        if stall:
            time.sleep(stall)
        while process.stdout.read(1 << 16):
            pass
    if process.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)}: status {process.returncode}")
    return time.perf_counter() - start


def peak_megabytes(command: Command, cwd: Path, stall: float = 0) -> float:
    """Asks GNU time, because a child of this interpreter would start with the interpreter's size."""
    with tempfile.NamedTemporaryFile("r") as report:
        seconds(("time", "-q", "-f", "%M", "-o", report.name, *command), cwd, stall)
        return int(report.read()) * 1024 / 1e6


class Race:
    """Runs commands in turns, so that a change in the machine's load touches them all alike."""

    def __init__(self, commands: Sequence[Command], cwd: Path, rounds: int, warm_up: bool = True) -> None:
        self.times: dict[Command, list[float]] = {command: [] for command in commands}
        self.cpu_times: dict[Command, list[float]] = {command: [] for command in commands}
        for command in self.times if warm_up else ():
            seconds(command, cwd)
        for _ in range(rounds):
            for command, times in self.times.items():
                before = cpu_seconds_of_children()
                times.append(seconds(command, cwd))
                self.cpu_times[command].append(cpu_seconds_of_children() - before)

    def cells(self, command: Command) -> tuple[str, str]:
        """The time that passed, and the processor time of all threads."""
        return f"{self.milliseconds(command):.1f}", f"{statistics.median(self.cpu_times[command]) * 1000:.1f}"

    def milliseconds(self, command: Command) -> float:
        return statistics.median(self.times[command]) * 1000

    def ratio(self, first: Command, second: Command) -> float:
        """The median, over the rounds, of the first one's time divided by the second's."""
        return statistics.median(a / b for a, b in zip(self.times[first], self.times[second]))


def table(*heading: str) -> None:
    print()
    row(*heading)
    print("|---" * len(heading) + "|")


def row(*cells: str) -> None:
    print("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |", flush=True)


def task_table() -> None:
    table("Task", "ms", "Against", "ms", "Time ratio")


def compare(task: str, ours: Command, against: str, theirs: Command, cwd: Path, rounds: int) -> None:
    """Prints a row of that table. Our command must print something, unless it checks a golden."""
    if not any("--check=" in word for word in ours) and not output(ours, cwd):
        sys.exit(f"{task}: llgrep found nothing")
    race = Race([ours, theirs], cwd, rounds)
    row(task, f"{race.milliseconds(ours):.1f}", against, f"{race.milliseconds(theirs):.1f}",
        f"{race.ratio(ours, theirs):.2f}")
