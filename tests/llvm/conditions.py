"""Holds conditions and negation to LLVM's own matchers and APInt, by way of matchers.cpp."""

import random
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

from tools import BINDIR, sample, search

WIDTHS = (1, 2, 7, 8, 31, 32, 33, 63, 64, 65, 128, 129, 257, 1000, 4096)
SAMPLE = 1000  # With fewer files, some patterns have no match.


def build(program: Path) -> None:
    flags = subprocess.check_output([BINDIR / "llvm-config", "--cxxflags", "--ldflags", "--libs"], text=True)
    subprocess.run([BINDIR / "clang++", "-w", Path(__file__).with_name("matchers.cpp"), "-o", program,
                    *flags.split()], check=True)


def constant(chance: random.Random, width: int) -> int:
    """Numbers near a power of two, or near the width, are where arithmetic goes wrong."""
    power = 1 << chance.randrange(width)
    base = chance.choice((0, width, power, -power, 1 << (width - 1), chance.randrange(width),
                          chance.getrandbits(width), chance.getrandbits(width) // power))
    return (base + chance.choice((-1, 0, 0, 1))) % (1 << width)


def write_generated(path: Path, chance: random.Random, width: int) -> None:
    lines = [f"define void @f(i1 %c, i{width} %x, <2 x i{width}> %v) {{"]
    for i in range(12):
        a, b = constant(chance, width), constant(chance, width)
        opcode = chance.choice("and mul xor or add ashr shl".split())
        lines += [f"%s{i} = select i1 %c, i{width} {a}, i{width} {b}", f"%a{i} = {opcode} i{width} %x, {a}",
                  f"%b{i} = {opcode} <2 x i{width}> splat (i{width} {b}), %v",
                  f"%l{i} = lshr i{width} %a{i}, {b}"]
    path.write_text("\n".join([*lines, "ret void", "}", ""]))


def check_conditions(llgrep: str, corpus: Path) -> bool:
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        printed = scratch / "printed"
        printed.mkdir()
        build(scratch / "matchers")
        files = sample(corpus / "Transforms", "*.ll", SAMPLE)
        for i, width in enumerate(WIDTHS * 10):
            files.append(scratch / f"{i}.ll")
            write_generated(files[-1], chance, width)
        table = subprocess.check_output([scratch / "matchers", printed, *files], text=True, stderr=subprocess.DEVNULL)
        expected: dict[str, dict[str, int]] = defaultdict(dict)
        for pattern, file, number in (line.split("\t") for line in table.splitlines()):
            expected[pattern].update({file: int(number)} if int(number) else {})
        differences = 0
        for pattern, counts in expected.items():
            rows = search(llgrep, "-c", f'inst:"{pattern}"', printed).decode().splitlines()
            found = {Path(path).name: int(number) for path, number in (row.rsplit(":", 1) for row in rows)
                     if int(number)}
            if found != counts or not counts:
                differences += 1
                places = sorted({file for file, _ in found.items() ^ counts.items()})
                print(f"{pattern}: llgrep finds {sum(found.values())} and LLVM {sum(counts.values())}; see "
                      + " ".join(str(files[int(Path(place).stem) - 2]) for place in places[:3]))
        total = sum(sum(counts.values()) for counts in expected.values())
        print(f"Conditions and negation, {total} matches of {len(expected)} patterns in "
              f"{len(list(printed.iterdir()))} files: {differences} patterns differ")
        return total > 0 and differences == 0
