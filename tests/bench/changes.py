"""Times --since and --rev beside git."""

import subprocess
from pathlib import Path

from timing import compare, task_table


def change_ten(tree: Path, files: list[str]) -> None:
    for file in [file for file in files if file.endswith(".ll")][:: max(len(files) // 11, 1)][:10]:
        with (tree / file).open("a") as out:
            out.write("\n@added = global i8 undef\n")


def time_changes(llgrep: str, tree: Path, files: list[str], rounds: int) -> None:
    """Makes `tree` a repository."""
    git = ("git", "-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "-c", "gc.auto=0")
    for command in ("init", "-q"), ("add", "-A", "-f"), ("commit", "-qm", "all"), ("gc", "-q"):
        subprocess.run((*git, *command), cwd=tree, check=True, stderr=subprocess.DEVNULL)
    change_ten(tree, files)
    task_table()
    compare("`--since=HEAD ir:undef`, ten files changed", (llgrep, "--since=HEAD", "ir:undef"), "`git status`",
            ("git", "status"), tree, rounds)
    compare("`--rev=HEAD %tmp1`", (llgrep, "--rev=HEAD", "%tmp1"), "`git grep -nF`",
            ("git", "grep", "-nF", "%tmp1", "HEAD"), tree, rounds)
