"""Usage: runner.py ACTION-DIRECTORY CACHE-DIRECTORY [INPUT=VALUE...]

Runs the steps of a composite action as a GitHub runner would, with a directory for its cache.
It knows only what llgrep's action uses, and fails on anything else. The caller sets RUNNER_OS,
RUNNER_TEMP and GITHUB_PATH.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Step = dict[str, Any]
Values = dict[str, str]


def expand(text: str, context: Values) -> str:
    return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: context[match[1]], text)


def holds(condition: str, context: Values) -> bool:
    match = re.fullmatch(r"(\S+) != '(.*)'", condition)
    assert match, f"unknown condition: {condition}"
    return context[match[1]] != match[2]


def use_cache(step: Step, context: Values, cache: Path) -> Values:
    entry = cache / expand(step["with"]["key"], context)
    path = expand(step["with"]["path"], context)
    if step["uses"].startswith("actions/cache/save@"):
        shutil.copytree(path, entry)
        return {}
    assert step["uses"].startswith("actions/cache/restore@"), f"unknown action: {step['uses']}"
    if not entry.exists():
        return {"cache-hit": ""}
    shutil.copytree(entry, path, dirs_exist_ok=True)
    return {"cache-hit": "true"}


def run_script(step: Step, context: Values, action: Path) -> Values:
    assert step["shell"] == "bash"
    assert "${{" not in step["run"], "an expression in a script turns text into code"
    own = {name: expand(value, context) for name, value in step.get("env", {}).items()}
    with tempfile.NamedTemporaryFile("r") as outputs:
        status = subprocess.call(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            cwd=expand(step.get("working-directory", "."), context),
            env={**os.environ, **own, "GITHUB_ACTION_PATH": str(action), "GITHUB_OUTPUT": outputs.name},
        )
        if status != 0:
            sys.exit(status)
        return dict(line.rstrip("\n").split("=", 1) for line in outputs)


def main() -> None:
    action, cache = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
    metadata = json.loads(subprocess.check_output(["yq", ".", action / "action.yml"]))
    given = dict(argument.split("=", 1) for argument in sys.argv[3:])
    context = {
        f"inputs.{name}": given.get(name, declared.get("default", ""))
        for name, declared in metadata["inputs"].items()
    }
    for step in metadata["runs"]["steps"]:
        if "if" in step and not holds(step["if"], context):
            continue
        outputs = use_cache(step, context, cache) if "uses" in step else run_script(step, context, action)
        context.update({f"steps.{step['id']}.outputs.{name}": value for name, value in outputs.items()})


if __name__ == "__main__":
    main()
