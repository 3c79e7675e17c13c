"""Writes a seeded tree of LLVM-like tests, shaped like the real one: most files small, a few huge."""

import random
import sys
from pathlib import Path

OPCODES = ["add nsw", "sub", "mul", "and", "or", "xor", "shl", "icmp eq"]
TYPES = ["i32", "i64", "<4 x i32>", "<8 x i16>"]


def function(rng: random.Random, number: int, stem: str, undef: bool) -> str:
    kind = rng.choice(TYPES)
    body = []
    for i in range(rng.randint(2, 12)):
        operand = "undef" if undef and rng.random() < 0.1 else "%b"
        body.append(f"%{stem}{i + 1} = {rng.choice(OPCODES)} {kind} %{stem}{i}, {operand}")
    if rng.random() < 0.05:
        body.append(f"%s = select i1 %c, {kind} %{stem}1, {kind} %b")
    if rng.random() < 0.05:
        body += [f"%z = zext i1 %c to {kind}", f"%w = add nsw {kind} %b, %z"]
    if number % 16 == 1:
        body += ["%q = getelementptr [4 x i64], ptr %p, i64 0, i64 1", f"%l = load {kind}, ptr %q"]
    if rng.random() < 0.005:
        body.append(f"%f = freeze {kind} %b")
    if rng.random() < 0.01:
        body.append("call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %p, i64 8, i1 false)")
    if rng.random() < 0.1:
        body.append(f"%0 = call {kind} @llvm.x86.op{rng.randrange(9000)}({kind} %b)")
    body.append(f"ret {kind} %{stem}1")
    return "".join([
        f"define {kind} @test{number}({kind} %{stem}0, {kind} %b, i1 %c, ptr %p) {{\n",
        f"; CHECK-LABEL: @test{number}(\n",
        *(f"; CHECK-NEXT:    {line}\n" for line in body),
        "; CHEKC-NOT: call\n" if rng.random() < 0.01 else "",
        *(f"  {line}\n" for line in body),
        "}\n\n",
    ])


def generate(root: Path, files: int) -> None:
    rng = random.Random(1)
    for number in range(files):
        directory = root / f"group{number % 7}" / f"pass{int(rng.paretovariate(0.6)) % 90}"
        directory.mkdir(parents=True, exist_ok=True)
        stem = "tmp" if rng.random() < 0.06 else rng.choice(["v", "x", "val"])
        undef = rng.random() < 0.2
        count = min(int(rng.paretovariate(0.85)), 1500)
        (directory / f"test{number}.ll").write_text(
            "; RUN: opt -S -passes=instcombine < %s \\\n; RUN:   | FileCheck %s\n\n"
            'target triple = "x86_64-unknown-linux-gnu"\n\n'
            + "".join(function(rng, i, stem, undef) for i in range(count)))


if __name__ == "__main__":
    generate(Path(sys.argv[1]), int(sys.argv[2]))
