"""Compares llgrep with LLVM's own tools."""

import argparse
import os
import sys
from pathlib import Path

from conditions import check_conditions
from counts import check_counts
from directives import check_directives
from instructions import check_corpus, check_fresh_output
from lint import check_seeded_redefinitions, check_seeded_typos, check_unused_prefixes
from lit_commands import check_lit_commands
from logs import check_logs
from migrations import check_deletions, check_migrations
from mlir import check_mlir
from names import check_names
from patterns import check_generated_patterns, check_real_patterns
from renaming_mlir import check_renamed_mlir, check_renamed_mlir_tests
from rewriting import check_diffs, check_renamed_globals, check_renamed_modules, check_renamed_tests
from tools import is_absent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=1000, help="how many files to compare")
    parser.add_argument("llgrep", type=lambda path: os.path.abspath(str(path)))
    parser.add_argument("same_instructions", type=Path, help="the program that same_instructions.c makes")
    parser.add_argument("mlir_tree", type=Path, help="the program that mlir_tree.c makes")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("counts", type=Path, help="LLVM's counts for the files of the corpus")
    parser.add_argument("mlir", type=Path, help="a tree of MLIR tests")
    arguments = parser.parse_args()
    agreed = [check_directives(arguments.llgrep), check_lit_commands(arguments.llgrep), check_logs(arguments.llgrep),
              check_fresh_output(arguments.same_instructions), check_generated_patterns(arguments.llgrep, arguments.sample // 2)]
    if not is_absent(arguments.corpus, "the comparisons on LLVM's tests"):
        agreed.append(check_names(arguments.llgrep, arguments.corpus, arguments.sample))
        agreed.append(check_corpus(arguments.same_instructions, arguments.corpus, arguments.sample))
        agreed.append(check_conditions(arguments.llgrep, arguments.corpus))
        agreed.append(check_real_patterns(arguments.llgrep, arguments.corpus, arguments.sample // 2))
        agreed.append(check_seeded_typos(arguments.llgrep, arguments.corpus, 5 * arguments.sample))
        agreed.append(check_seeded_redefinitions(arguments.llgrep, arguments.corpus, "*.ll", 20 * arguments.sample))
        agreed.append(check_unused_prefixes(arguments.llgrep, arguments.corpus))
        agreed.append(check_renamed_modules(arguments.llgrep, arguments.corpus, arguments.sample))
        agreed.append(check_diffs(arguments.llgrep, arguments.corpus, arguments.sample // 2))
        agreed.append(check_renamed_globals(arguments.llgrep, arguments.corpus, arguments.sample // 4))
        agreed.append(check_deletions(arguments.llgrep, arguments.corpus, arguments.sample // 10))
        if (arguments.corpus / "Transforms" / "InstCombine").is_dir():
            agreed.append(check_renamed_tests(arguments.llgrep, arguments.corpus, arguments.sample * 3 // 5))
        if arguments.corpus.name == "llvm-12" and not is_absent(arguments.counts, "LLVM's counts"):
            agreed.append(check_migrations(arguments.llgrep, arguments.corpus, arguments.sample // 50))
            agreed.append(check_counts(arguments.llgrep, arguments.corpus, arguments.counts))
    if not is_absent(arguments.mlir, "the comparisons on MLIR's tests"):
        agreed.append(check_mlir(arguments.mlir_tree, arguments.mlir))
        agreed.append(check_seeded_redefinitions(arguments.llgrep, arguments.mlir, "*.mlir", 10 * arguments.sample))
        agreed.append(check_renamed_mlir(arguments.llgrep, arguments.mlir, arguments.sample // 10))
        trees = [tree for tree in (arguments.mlir, arguments.mlir.with_name("lit-12")) if tree.is_dir()]
        agreed.append(check_renamed_mlir_tests(arguments.llgrep, trees, 3 * arguments.sample))
    return int(not all(agreed))


if __name__ == "__main__":
    sys.exit(main())
