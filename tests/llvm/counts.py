"""Compares inst: and attr: with a table of LLVM 22's own counts for each file."""

import csv
from pathlib import Path

from tools import search


def check_counts(llgrep: str, corpus: Path, table: Path) -> bool:
    with table.open(encoding="utf-8", newline="") as lines:
        heading, *rows = csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    listed = b"".join(bytes(corpus / row[0]) + b"\0" for row in rows)
    agreed, differing = 0, 0
    for column, query in enumerate(heading[1:], 1):
        counted = search(llgrep, "-c", "--files-from=-", query, feed=listed).decode().splitlines()
        ours = dict(line.rsplit(":", 1) for line in counted)
        for row in rows:
            count = ours.get(str(corpus / row[0]), "0")
            if count == row[column]:
                agreed += int(count)
            else:
                differing += 1
                print(f"{row[0]}: {query}: llgrep has {count}, and LLVM {row[column]}")
    print(f"LLVM's counts for {len(heading) - 1} queries in {len(rows)} files: {agreed} rows agree; "
          f"{differing} counts differ")
    return agreed > 0 and differing == 0
