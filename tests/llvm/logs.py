"""Searches the logs that clang really prints, of every version that is installed."""

import re
import shutil
import tempfile

from tools import run, search, search_json

PROGRAM = b"""static int larger(int a, int b) { return a > b ? a : b; }
int top(int *p, int n) { int s = 0; for (int i = 0; i < n; i++) s = larger(s, p[i]); return s; }
int pick(int c, int a, int b) { for (; a < 99; a += c ? b : 3) b = b & 4 ? b * 3 : a; return b; }
"""
OPTIONS = [["-mllvm", "-print-after-all"], ["-mllvm", "-print-before-all"], ["-mllvm", "-print-changed"],
           ["-flegacy-pass-manager", "-mllvm", "-print-after-all"], ["--target=aarch64", "-mllvm", "-print-after-all"],
           ["--target=riscv64", "-mllvm", "-print-after-all"]]
TARGETS = ["x86_64-linux", "aarch64-linux", "riscv64-linux"]
MLIR = b"""func.func @f(%a: i32, %m: memref<8xi32>) {
  affine.for %i = 0 to 7 { affine.store %a, %m[%i] : memref<8xi32> }
  return
}
"""
BANNER = re.compile(r"[;# ]*\*\*\* IR (Dump|Pass|Deleted) ")


def select_transitions(lines: list[str]) -> list[tuple[int, str, str]]:
    """A second, plain way to follow `select` through a log."""
    banners = [number for number, line in enumerate(lines) if BANNER.match(line)]
    holding: set[str] = set()
    changes, last = [], ""
    for start, end in zip(banners, [*banners[1:], len(lines)]):
        dump = "\n".join(lines[start:end])
        named = re.search(r"(?:in function| on) \(?([\w.]+)\)? (?:omitted .*|ignored )?\*\*\*", lines[start])
        bodies = dict(re.findall(r"(?:^|\*\*\*)define [^@]*@([\w.]+)\((.*?)^}", dump, re.MULTILINE | re.DOTALL))
        bodies |= {name: "" for name in re.findall(r"^# Machine code for function ([\w.]+)", dump, re.MULTILINE)}
        last = named[1] if named else next(iter(bodies), last)
        if "Machine Outliner" in lines[start]:
            continue
        if "\n; Loop:" in dump and " = select " in dump:
            bodies = {last: dump}
        elif "\n; ModuleID" in dump:
            bodies = dict.fromkeys(holding, "") | bodies
        for name, body in bodies.items():
            if (" = select " in body) != (name in holding):
                holding ^= {name}
                changes.append((start + 1, "+" if name in holding else "-", name))
    return sorted(changes)


def check_log(llgrep: str, title: str, log: bytes) -> bool:
    lines = log.decode().split("\n")
    expected = select_transitions(lines)
    found = sorted((row["line"], row["change"], row["function"])
                   for row in search_json(llgrep, "--transitions", "inst:select", "-", feed=log))
    counts = {"pass:* OR line(full:/IR Dump At Start/)": sum(bool(BANNER.match(line)) for line in lines),
              "inst:COPY": sum(" = COPY " in line for line in lines),
              "line(defs:* mir:COPY)": sum(" = COPY " in line for line in lines)}
    wrong = [query for query, count in counts.items() if int(search(llgrep, "-c", query, "-", feed=log)) != count]
    print(f"{title}, {len(lines)} lines: {len(found)} transitions, {len(set(found) ^ set(expected))} differ", *wrong)
    return found == expected and len(found) > 0 and not wrong


def check_pass_names(llgrep: str) -> bool:
    """Every pass of LLVM's own pipelines is found by the name that the pipeline has for it."""
    module = run("clang-22", "-O1", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", "-o-", "-xc", "-",
                 feed=PROGRAM).stdout
    opt = ("opt-22", "-passes=default<O3>,lto<O3>,mem2reg", "-disable-output")
    pipeline = re.sub(r"<[^<>]*>", "", run(*opt, "-print-pipeline-passes", feed=module).stdout.decode())
    # Left out are the passes that only hold others, those that run on demand, and those without a banner.
    names = set(re.findall(r"([\w-]+)(?=[,)])", re.sub(r"extra-[\w-]+(\([^()]*\))?|coro-cond\(.*?globaldce\)", "", pipeline)))
    names -= {"require", "invalidate", "verify"}
    log = b"".join(re.findall(rb"(?m)^; \*\*\* IR .*\n", run(*opt, "-print-before-all", feed=module).stderr))
    missed = [name for name in sorted(names) if int(search(llgrep, "-c", f"pass:{name}", "-", feed=log)) == 0]
    print(f"pass: finds {len(names) - len(missed)} of the {len(names)} names in LLVM's pipelines", *missed)
    return len(names) > 0 and not missed


def changes(llgrep: str, query: str, path: str = "-", log: bytes = b"") -> list[tuple[str, str, str]]:
    return [(row["change"], row["pass"], row["function"])
            for row in search_json(llgrep, "--transitions", query, path, feed=log)
            if row["function"] != "larger"]  # Only a diff shows the inliner delete it.


def check_other_forms(llgrep: str, target: str) -> bool:
    """Diffs and folders of dumps give the transitions that the plain log of one compilation does."""
    def compile_with(*options: str) -> bytes:
        words = [word for option in options for word in ("-mllvm", option)]
        return run("clang-22", f"--target={target}", "-O2", "-S", "-o", "/dev/null", *words, "-xc", "-", feed=PROGRAM).stderr

    queries = ["inst:select", 'inst:"call @llvm.smax.*"', "inst:COPY"]
    # With the whole function in each dump of a loop, a plain log tells as much as a diff.
    logs = {form: compile_with(f"-print-changed={form}") for form in ("diff", "diff-quiet", "cdiff")}
    plain = compile_with("-print-changed", "-print-loop-func-scope")
    wrong = [f"{form} {query}" for query in queries for form, log in logs.items()
             if not (expected := changes(llgrep, query, log=plain)) or changes(llgrep, query, log=log) != expected]
    with tempfile.TemporaryDirectory() as folder:
        # The passes of the code generator write no files.
        options = ("-print-after-all", f"-ir-dump-directory={folder}")
        compile_with(*options)
        expected = [change for change in changes(llgrep, "inst:select", log=compile_with(options[0])) if " " not in change[1]]
        if not expected or changes(llgrep, "inst:select", folder) != expected:
            wrong.append("folder")
    print(f"clang for {target}, as diffs and as a folder: {len(wrong)} differ from the plain log", *wrong, sep="; ")
    return not wrong


def check_mlir_logs(llgrep: str) -> bool:
    """A loop is lowered twice, and each form of log blames those two passes."""
    opt = ("mlir-opt-22", "-o", "/dev/null", "--mlir-disable-threading", "--mlir-print-ir-after-all",
           "--pass-pipeline=builtin.module(func.func(cse,lower-affine),symbol-dce,convert-scf-to-cf,cse)")
    expected = [("+", "LowerAffinePass", "f"), ("-", "SCFToControlFlowPass", "f")]
    found = [changes(llgrep, "inst:scf.for", log=run(*opt, *options, feed=MLIR).stderr)
             for options in ((), ("--mlir-print-ir-after-change",), ("--mlir-print-ir-module-scope",),
                             ("--mlir-print-ir-before-all",), ("--mlir-print-op-generic",))]
    with tempfile.TemporaryDirectory() as folder:
        run(*opt, f"--mlir-print-ir-tree-dir={folder}", feed=MLIR)
        found.append(changes(llgrep, "inst:scf.for", folder))
    print(f"mlir-opt: {found.count(expected)} of {len(found)} forms of log blame the right passes")
    return found.count(expected) == len(found)


def check_logs(llgrep: str) -> bool:
    results = [check_pass_names(llgrep), check_mlir_logs(llgrep), *(check_other_forms(llgrep, target) for target in TARGETS)]
    for clang in filter(shutil.which, ["clang++-22", "clang++-14"]):
        for options in OPTIONS:
            if options[0].startswith("-mllvm") or clang.endswith("14" if "legacy" in options[0] else "22"):
                log = run(clang, "-O2", "-S", "-o", "/dev/null", *options, "-x", "c", "-", feed=PROGRAM).stderr
                results.append(check_log(llgrep, f"{clang} {' '.join(options)}", log))
    return all(results)
