"""Compares llgrep's evaluator with a plain model of docs/queries.md, on seeded files and queries.

The model shares nothing with llgrep: it knows each line's words and function by construction, and
evaluates a query from its definition, with sets.
"""

import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

WORDS = ["aa", "bb", "cc"]


@dataclass(frozen=True)
class Line:
    number: int
    field: str  # the one that sees its words, besides full:
    words: frozenset[str]
    command: int | None  # the RUN command that it is part of


@dataclass(frozen=True)
class File:
    name: str
    lines: list[Line]
    functions: list[list[Line]]


@dataclass(frozen=True)
class Query:
    kind: str  # an operator, a scope or a field
    operands: tuple["Query", ...] = ()
    word: str = ""

    def __str__(self) -> str:
        if self.word:
            return f"{self.kind}:{self.word}"
        if self.kind in ("AND", "OR"):
            return "(" + f" {self.kind} ".join(map(str, self.operands)) + ")"
        return f"{self.kind}({self.operands[0]})"

    def has_run(self) -> bool:
        return self.kind == "run" or any(operand.has_run() for operand in self.operands)


@dataclass(frozen=True)
class Row:
    line: Line
    by_run: bool = False


def write_file(rng: random.Random, path: Path) -> File:
    file, text = File(path.name, [], []), []

    def add(template: str, field: str, command: int | None = None) -> None:
        words = [word for word in WORDS if "{}" in template and rng.random() < 0.3]
        text.append(template.replace("{}", " ".join(words)) + "\n")
        file.lines.append(Line(len(text), field, frozenset(words), command))

    for command in range(rng.randrange(3)):
        if rng.random() < 0.5:
            add("; RUN: opt {} \\", "run", command)
        add("; RUN: -S {}", "run", command)
    for _ in range(rng.randrange(4)):
        add("@g = global {}", "code")  # code between functions leaves no doubt whose a comment is
        start = len(file.lines)
        add("define void @f() {", "code")
        for _ in range(rng.randrange(3)):
            add(*rng.choice([("  op {}", "code"), ("  ; note {}", "comment")]))
        add("}", "code")
        file.functions.append(file.lines[start:])
    add("@end = global {}", "code")
    path.write_text("".join(text))
    return file


def make_query(rng: random.Random, depth: int) -> Query:
    if depth == 0 or rng.random() < 0.2:
        return Query(rng.choice(["code", "code", "comment", "full", "run", "path"]), word=rng.choice(WORDS))
    kind = rng.choice(["AND", "AND", "OR", "NOT", "func", "line"])
    count = rng.randint(2, 3) if kind in ("AND", "OR") else 1
    return Query(kind, tuple(make_query(rng, depth - 1) for _ in range(count)))


def rows_of_unit(query: Query, file: File, unit: list[Line], is_function: bool) -> set[Row]:
    rows = evaluate(query, file, unit, is_function)
    return set() if rows is None else rows or {Row(unit[0])}


def rows_in_file(query: Query, file: File) -> tuple[set[Row], set[Row]]:
    """The rows of a term or a scope, and those of them that belong to every function."""
    if query.word:
        rows = {Row(line, query.kind == "run") for line in file.lines
                if query.word in line.words and query.kind in ("full", line.field)}
        return rows, {row for row in rows if row.by_run}
    inner = query.operands[0]
    if query.kind == "func":
        return {row for unit in file.functions for row in rows_of_unit(inner, file, unit, True)}, set()
    units: dict[int, list[Line]] = {}
    for line in file.lines:
        joined = line.command is not None and inner.has_run()
        units.setdefault(-1 - (line.command or 0) if joined else line.number, []).append(line)
    found = [rows_of_unit(inner, file, unit, False) for unit in units.values()]
    return ({row for rows in found for row in rows},
            {row for rows in found if any(row.by_run for row in rows) for row in rows})


def evaluate(query: Query, file: File, unit: list[Line], is_function: bool) -> set[Row] | None:
    """The rows that make the query hold in the unit, or None if it does not hold."""
    if query.kind in ("AND", "OR", "NOT"):
        results = [evaluate(operand, file, unit, is_function) for operand in query.operands]
        true = [rows for rows in results if rows is not None]
        if query.kind == "NOT":
            return None if true else set()
        holds = len(true) == len(results) if query.kind == "AND" else bool(true)
        return {row for rows in true for row in rows} if holds else None
    if query.kind == "path":
        return set() if query.word in file.name else None
    if query.kind == "func" and is_function:
        return rows_of_unit(query.operands[0], file, unit, True) or None
    rows, file_wide = rows_in_file(query, file)
    return {row for row in rows if row.line in unit} | (file_wide if is_function else set()) or None


def main() -> int:
    rng = random.Random(1)
    total = 0
    with tempfile.TemporaryDirectory() as scratch:
        files = [write_file(rng, Path(scratch) / f"{i:02}{rng.choice(WORDS)}.ll") for i in range(12)]
        for _ in range(400):
            query = make_query(rng, 4)
            expected = [f"{file.name}:{number}" for file in files for number in
                        sorted({row.line.number for row in rows_of_unit(query, file, file.lines, False)})]
            result = subprocess.run(["llgrep", "--format=grep", str(query)], cwd=scratch, text=True,
                                    stdin=subprocess.DEVNULL, capture_output=True, check=False)
            actual = [":".join(line.split(":")[:2]) for line in result.stdout.splitlines()]
            if actual != expected or result.returncode != (0 if expected else 1):
                print(f"{query}\n  llgrep: {actual}, status {result.returncode}\n  model:  {expected}")
                return 1
            total += len(expected)
    print(f"{total} rows agree")
    return 0 if total > 1000 else 1


if __name__ == "__main__":
    sys.exit(main())
