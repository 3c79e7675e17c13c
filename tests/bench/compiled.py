"""Makes real compiler output: optimised IR with debug information, in files of uneven size."""

import hashlib
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
CLANG = "clang++-22"
RUSTC = "rustc"


@dataclass(frozen=True)
class Module:
    name: str
    megabytes: float  # This is roughly what it comes to.
    command: tuple[str, ...]

    def cached(self, cache: Path) -> Path:
        """Compiles the module, unless the cache has it from the same source and command."""
        source = HERE / self.command[-1]
        key = hashlib.sha256(repr(self.command).encode() + source.read_bytes()).hexdigest()[:12]
        path = cache / f"{self.name}-{key}.ll"
        if not path.exists():
            unfinished = path.with_suffix(".part")
            subprocess.run([*self.command, "-o", unfinished], cwd=HERE, check=True)
            unfinished.rename(path)
        return path


def cpp(name: str, megabytes: float, parts: int, types: int) -> Module:
    return Module(f"cpp-{name}", megabytes,
                  (CLANG, "-std=c++20", "-O2", "-g", "-S", "-emit-llvm", "-fno-discard-value-names", "-w",
                   f"-DPARTS={parts}", f"-DTYPES={types}", "library.cpp"))


def rust(name: str, megabytes: float, level: str, *parts: str) -> Module:
    return Module(f"rust-{name}", megabytes,
                  (RUSTC, "--edition=2021", "--crate-type=lib", f"-Copt-level={level}", "-g", "-Ccodegen-units=1",
                   "--emit=llvm-ir", *(f"--cfg={part}" for part in parts), "library.rs"))


# A small run takes the first few.
MODULES = [
    cpp("sorting", 2, 1, 1), rust("sorting", 4, "3", "sorting"), cpp("containers", 4, 2, 2),
    cpp("numbers", 1, 16, 1), cpp("tasks", 2, 8, 1), rust("tasks", 7, "3", "tasks"), cpp("regexes", 11, 4, 1),
    rust("containers", 9, "3", "containers"), cpp("sorting-3", 6, 1, 3), cpp("mixed", 5, 8 + 16, 2),
    rust("small", 9, "s", "sorting", "containers"), cpp("nothing", 0, 0, 1),
]


def make_real_output(folder: Path, cache: Path, megabytes: float) -> None:
    """Fills `folder` with about that much. Where rustc is not installed, the modules of C++ have to do."""
    chosen: list[Module] = []
    for module in MODULES:
        if shutil.which(module.command[0]) and sum(m.megabytes for m in chosen) + module.megabytes <= megabytes:
            chosen.append(module)
    if not chosen:
        sys.exit(f"The benchmark needs {CLANG}, and 2 megabytes or more. On Debian or Ubuntu: make setup bench")
    cache.mkdir(parents=True, exist_ok=True)
    folder.mkdir(exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        paths = [pool.submit(module.cached, cache) for module in chosen]
    for module, path in zip(chosen, paths):
        shutil.copyfile(path.result(), folder / f"{module.name}.ll")


if __name__ == "__main__":
    make_real_output(Path(sys.argv[1]), Path(sys.argv[2]).resolve(), float("inf"))
