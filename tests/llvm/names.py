"""Compares the names that llgrep finds defined with those that llvm-as and llc read."""

import re
from pathlib import Path

from tools import BINDIR, DIFFERENT, EQUAL, REJECTED, compare_files, run, sample, search, search_json

# LLVM prints one entity a line, so its output needs no lexer.
BODY = rb'(?:"[^"]*"|[-$.\w]+)'
GLOBAL = re.compile(rb"^(?:(@" + BODY + rb") = |(?:define|declare) [^@\n]*(@" + BODY + rb")\()", re.MULTILINE)
FUNCTION = re.compile(rb"^define [^@\n]*@(" + BODY + rb")\((.*)\n((?s:.*?))^\}", re.MULTILINE)
PARAMETER = re.compile(rb" (%" + BODY + rb")(?=, |\)(?: |$))")
RESULT_OR_LABEL = re.compile(rb"^(?:  %(" + BODY + rb") = |(" + BODY + rb"):)", re.MULTILINE)
UPGRADED = "equal but for what LLVM upgrades"


def canonical(name: bytes) -> bytes:
    """LLVM quotes a name that has a $, and doubles a backslash; llgrep does neither."""
    name = re.sub(rb"\\\\|\\[0-9A-F]{2}", lambda escape: escape[0].replace(b"\\\\", b"\\5C"), name)
    return re.sub(rb'^([@%])"([-$._a-zA-Z][-$.\w]*)"$', rb"\1\2", name)


def reprint(path: Path) -> bytes | None:
    result = run(BINDIR / "opt", "-S", "-disable-verify", "-non-global-value-max-name-size=-1", path)
    return result.stdout if result.returncode == 0 else None


def names(llgrep: str, query: str, path: Path) -> set[bytes]:
    return {line.split(b" ", 1)[1] for line in search(llgrep, "--format=names", query, path).splitlines()}


def report(path: Path, only_ours: object, only_theirs: object) -> tuple[str, int]:
    print(f"{path}: only llgrep has {only_ours}; only LLVM has {only_theirs}")
    return DIFFERENT, 0


def compare_globals(llgrep: str, path: Path) -> tuple[str, int]:
    if (text := reprint(path)) is None:
        return REJECTED, 0
    theirs = {canonical(match[1] or match[2]) for match in GLOBAL.finditer(text)}
    ours = names(llgrep, "defs:@*", path)
    if b'@""' in ours:  # LLVM takes an empty name for none, and gives the global a number
        ours, theirs = ({name for name in each if not re.fullmatch(rb'@""|@\d+', name)} for each in (ours, theirs))
    # LLVM renames, replaces or drops old intrinsics as it reads them.
    differing = {name for name in ours ^ theirs if not re.match(rb'@"?(llvm\.|clang\.arc\.use)', name)}
    if differing:
        return report(path, sorted(differing & ours), sorted(differing & theirs))
    return EQUAL if ours == theirs else UPGRADED, len(ours & theirs)


def is_named(name: bytes) -> bool:
    return not re.fullmatch(rb'%(\d+|"")', name)


def compare_locals(llgrep: str, path: Path) -> tuple[str, int]:
    """Compares the named parameters, results and labels of each function."""
    if (text := reprint(path)) is None:
        return REJECTED, 0
    theirs = {(function[1].decode(), name) for function in FUNCTION.finditer(text)
              for name in PARAMETER.findall(function[2])
              + [b"%" + (result or label) for result, label in RESULT_OR_LABEL.findall(function[3])]
              if re.fullmatch(rb"[a-zA-Z_][.\w]*", function[1]) and is_named(name) and b'"' not in name}
    ours = {(row["function"], b"%" + match["text"].encode().lstrip(b"%"))
            for row in search_json(llgrep, "defs:%*", path) for match in row["matches"]
            if re.fullmatch(r"[a-zA-Z_][.\w]*", row["function"] or "", re.ASCII)}
    quoted = {(function, name.replace(b'"', b"")) for function, name in ours if b'"' in name}
    # LLVM prints a name that has a $, or starts with a digit, between quotes.
    ours = {(function, name) for function, name in ours if re.fullmatch(rb"%[-._a-zA-Z][-.\w]*", name)}
    theirs -= quoted
    if ours == theirs:
        return EQUAL, len(ours)
    if names(llgrep, "defs:@llvm.*", path) - {match[1] or match[2] for match in GLOBAL.finditer(text)}:
        return UPGRADED, len(ours & theirs)
    return report(path, sorted(ours - theirs), sorted(theirs - ours))


def compare_machine_functions(llgrep: str, path: Path) -> tuple[str, int]:
    """Compares, for each machine function, how many blocks, slots and virtual registers it defines.

    llc numbers all of those afresh.
    """
    triple = re.search(rb"-mtriple[= ]\"?([-.\w]+)|-march[= ](amdgcn|hexagon)", path.read_bytes())
    options = [f"-mtriple={(triple[1] or triple[2]).decode()}"] if triple else []
    result = run(BINDIR / "llc", *options, "-run-pass=none", "-x=mir", "-o", "-", path)
    if result.returncode != 0:
        return REJECTED, 0
    theirs: dict[str, list[int]] = {}
    for document in re.findall(rb"^---\nname: +([\w.]+)\n((?s:.*?))^\.\.\.", result.stdout, re.MULTILINE):
        head, _, body = document[1].partition(b"\nbody:")
        results = b" ".join(re.findall(rb"^    (.*?) = ", body, re.MULTILINE))
        flagged = re.findall(rb"\b(?:implicit-def|def) (?:[-a-z]+ )*%(\w+)", body)
        stack = re.search(rb"^stack:.*\n(?: .*\n)*", head + b"\n", re.MULTILINE)
        theirs[document[0].decode()] = [len(re.findall(rb"^  bb\.\d+", body, re.MULTILINE)),
                                        stack[0].count(b"- { id:") if stack else 0,
                                        len({*re.findall(rb"%(\w+)", results), *flagged})]
    embedded = {row["line"] for row in search_json(llgrep, "ir:/./", path)}
    ours: dict[str, list[set[str]]] = {name: [set(), set(), set()] for name in theirs}
    for kind, query in enumerate([r"defs:/%bb\.\d+/", r"defs:/%stack\.\d+/", r"defs:/%\w+/"]):
        for row in search_json(llgrep, query, path):
            if row["function"] in ours and row["line"] not in embedded:
                ours[row["function"]][kind] |= {match["text"] for match in row["matches"]}
    # For an IR function that has no machine function, llc prints an empty one.
    counts = {name: [len(each) for each in sets] for name, sets in ours.items()}
    if counts != theirs:
        return report(path, *({name: each[name] for name in theirs if counts[name] != theirs[name]}
                              for each in (counts, theirs)))
    return EQUAL, sum(count for each in counts.values() for count in each)


def check_names(llgrep: str, corpus: Path, count: int) -> bool:
    files = sample(corpus, "*.ll", count)
    return all([
        compare_files("Globals", lambda path: compare_globals(llgrep, path), files),
        compare_files("Local names", lambda path: compare_locals(llgrep, path), files),
        compare_files("MIR's blocks, slots and registers", lambda path: compare_machine_functions(llgrep, path),
                      sample(corpus, "*.mir", count // 3)),
    ])
