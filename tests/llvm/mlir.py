"""Compares llgrep's reading of MLIR with mlir-opt's, by way of mlir_tree.c."""

import bisect
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tools import BINDIR, run

SPLIT = "// -----\n"
MLIR_OPT = (BINDIR / "mlir-opt", "--split-input-file", "--allow-unregistered-dialect", "--mlir-print-op-generic",
            "--mlir-print-debuginfo", "--mlir-print-local-scope", "--mlir-disable-threading")
HEAD = re.compile(r' *(?:(%[^=]*) = )?"([^"]+)"\(([^)]*)\)')
PLACE = re.compile(r'loc\("<stdin>":(\d+:\d+)\)$')
ARGUMENT = re.compile(r'(%\w+): .*? loc\((?:"<stdin>":(\d+:\d+)\))?')


@dataclass
class Operation:
    name: str
    operands: list[str]
    scopes: list[dict[str, "Operation"]]  # The regions around it, with what they define.
    parent: "Operation | None" = None
    place: str = ""  # It stays empty if the text gives a location of its own.


@dataclass
class Part:
    path: Path
    line: int
    text: str


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)

    def add(self, kind: str, is_right: bool, fault: str) -> None:
        self.counts[kind] += 1
        self.counts["right " + kind] += is_right
        if not is_right:
            self.faults.append(fault)

    def share(self, kind: str) -> float:
        return 100 * self.counts["right " + kind] / max(self.counts[kind], 1)


def read_parts(corpus: Path) -> Iterator[Part]:
    for path in sorted(corpus.rglob("*.mlir")):
        line = 1
        for text in re.split(r"(?m)^.*// -----.*\n?", path.read_text(encoding="latin-1")):
            yield Part(path, line, text if text.endswith("\n") else text + "\n")
            line += text.count("\n") + 1


def read_generic_form(printed: str) -> list[Operation]:
    """mlir-opt prints an operation on a line, but for its regions. Its location is on its last."""
    operations: list[Operation] = []
    unclosed: list[Operation] = []
    scopes: list[dict[str, Operation]] = [{}]
    for line in printed.split("\n"):
        finished = None
        if head := HEAD.match(line):
            finished = Operation(head[2], re.findall(r"%\w+", head[3]), scopes, unclosed[-1] if unclosed else None)
            operations.append(finished)
            scopes[-1].update(dict.fromkeys(re.findall(r"%\w+", head[1] or ""), finished))
            if line.endswith("({"):
                unclosed.append(finished)
                finished, scopes = None, [*scopes, {}]
        elif line.lstrip().startswith("^"):
            scopes[-1].update({name: Operation("", [], [], unclosed[-1], place) for name, place in ARGUMENT.findall(line)})
        elif line.strip() == "}, {":
            scopes = [*scopes[:-1], {}]
        elif line.lstrip().startswith("})"):
            finished, scopes = unclosed.pop(), scopes[:-1]
        if finished and (place := PLACE.search(line)):
            finished.place = place[1]
    return operations


def definition_of(operation: Operation, name: str) -> str:
    definition = next(scope[name] for scope in reversed(operation.scopes) if name in scope)
    return definition.place or (definition.parent.place if definition.parent and not definition.name else "")


def compare(program: Path, parts: list[Part], tally: Tally) -> None:
    """Feeds many parts to one mlir-opt. Where that crashes, each half is tried on its own."""
    text = SPLIT.join(part.text for part in parts).encode("latin-1")
    printed = run(*MLIR_OPT, feed=text)
    modules = printed.stdout.decode("latin-1").split(SPLIT)
    if printed.returncode not in (0, 1) or len(modules) != len(parts):
        for half in (parts[:len(parts) // 2], parts[len(parts) // 2:]) if len(parts) > 1 else ():
            compare(program, half, tally)
        return
    starts = [1]
    for part in parts:
        starts.append(starts[-1] + part.text.count("\n") + 1)
    found: list[dict[str, list[str]]] = [{} for _ in parts]
    for row in run(program, feed=text).stdout.decode("latin-1").splitlines()[:-1]:
        place, *rest = row.split(" ")
        found[bisect.bisect(starts, int(place.split(":")[0])) - 1][place] = rest
    for part, start, module, ours in zip(parts, starts, modules, found):
        if module.strip():
            tally.counts["parts"] += 1
            compare_part(part, start, read_generic_form(module), ours, tally)


def compare_part(part: Part, start: int, operations: list[Operation], ours: dict[str, list[str]], tally: Tally) -> None:
    def where(place: str) -> str:
        return f"{part.path}:{part.line + int(place.split(':')[0]) - start}"

    # What a parser adds by itself has the place of the operation around it, or of the part.
    written: dict[str, Operation] = {}
    for operation in operations:
        is_implied_module = not operation.parent and operation.place not in ours
        if operation.place and not is_implied_module and not operation.place.startswith("0:"):
            written.setdefault(operation.place, operation)
    unplaced = Counter(operation.name for operation in operations if not operation.place)
    for place, (name, *_) in ours.items():
        if place not in written:
            unplaced[name] -= 1
            tally.add("operations", unplaced[name] >= 0, f"{where(place)}: {name} is no operation")
    for place, operation in written.items():
        name, *uses = ours.get(place, ["nothing"])
        tally.add("operations", name == operation.name, f"{where(place)}: {operation.name} is read as {name}")
        # The generic form has its own order of operands, and an affine map has each only once.
        wanted = {definition_of(operation, operand) for operand in operation.operands}
        for definition in wanted - {""}:
            tally.add("operands", any(definition in use.split("/") for use in uses), f"{where(place)}: an operand is missed")
        for use in uses if "" not in wanted else []:
            if not wanted & set(use.split("/")):
                tally.add("operands", False, f"{where(place)}: {use} is no operand")


def check_mlir(program: Path, corpus: Path) -> bool:
    parts = list(read_parts(corpus))
    tally = Tally()
    for first in range(0, len(parts), 200):
        compare(program, parts[first:first + 200], tally)
    print(*tally.faults[:20], sep="\n", end="\n" if tally.faults else "")
    print(f"MLIR, in the {tally.counts['parts']} of {len(parts)} parts that mlir-opt accepts: " + ", ".join(
        f"{tally.counts['right ' + kind]} of {tally.counts[kind]} {kind} right ({tally.share(kind):.2f}%)"
        for kind in ("operations", "operands")))
    whole = SPLIT.join(part.text for part in parts).encode("latin-1")
    uses, resolved = map(int, run(program, feed=whole).stdout.splitlines()[-1].split())
    print(f"MLIR, in all parts that expect no error: {resolved} of {uses} uses resolve ({100 * resolved / uses:.2f}%)")
    return tally.share("operations") >= 99.9 and tally.share("operands") >= 99.5 and resolved >= 0.995 * uses
