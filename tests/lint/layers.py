"""Checks the shape of the source: the order of its folders, cycles, and where functions are declared."""

import graphlib
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# A folder includes only from itself and from those after it.
FOLDERS = ["cli", "gate", "edit", "output", "search", "index", "input", "match", "query", "lint", "lang", "os", "base"]

INCLUDE = re.compile(r'^#include "llgrep/(.*)\.h"', re.MULTILINE)
DEFINITION = re.compile(r"^(?!.*\bstatic\b)[a-z_][^;{}()\n]*?(\w+)\([^;{}]*\) \{$", re.MULTILINE)


def read_modules(directory: Path, suffix: str) -> dict[str, str]:
    return {path.relative_to(directory).with_suffix("").as_posix(): path.read_text(encoding="utf-8")
            for path in sorted(directory.rglob(f"*{suffix}"))}


def rank(module: str) -> int:
    folder = module.split("/")[0]
    if folder not in FOLDERS:
        sys.exit(f"{module}: {folder}/ has no place among the folders in {__file__}")
    return FOLDERS.index(folder)


def find_faults(sources: dict[str, str], headers: dict[str, str]) -> list[str]:
    uses = {module: set(INCLUDE.findall(sources.get(module, "") + headers.get(module, ""))) - {module}
            for module in sources | headers}
    faults = [f"{module} includes {used}.h, from a folder above it"
              for module in uses for used in sorted(uses[module]) if rank(used) < rank(module)]
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        faults.append("these include each other: " + ", ".join(error.args[1]))

    def declarations(module: str) -> str:
        """A source without a header of its own shares one with its family."""
        family = [used for used in uses[module] if Path(used).parent == Path(module).parent]
        return headers.get(module) or "".join(headers.get(used, "") for used in family)

    faults += [f"{module}.c defines {function}, which its header does not declare"
               for module, text in sources.items() for function in DEFINITION.findall(text)
               if function != "main" and not re.search(rf"\b{function}\b", declarations(module))]
    return faults


def main() -> int:
    # The check must be able to fail.
    broken = {"base/a": '#include "llgrep/cli/b.h"\nvoid stray(void) {\n', "cli/b": '#include "llgrep/base/a.h"\n'}
    assert len(find_faults(broken, {})) == 3

    sources = read_modules(ROOT / "src", ".c")
    faults = find_faults(sources, read_modules(ROOT / "include" / "llgrep", ".h"))
    print("\n".join(faults) or f"{len(sources)} source files keep to their layers")
    return 1 if faults or not sources else 0


if __name__ == "__main__":
    sys.exit(main())
