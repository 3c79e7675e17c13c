"""Runs llgrep in docs/example, and prints its coloured output as the SVG that the README shows.

The picture has only standard output. `make picture` saves it as docs/picture.svg.
"""

import itertools
import re
import shlex
import subprocess
import sys
import textwrap
from dataclasses import dataclass, replace
from pathlib import Path
from xml.sax.saxutils import escape

EXAMPLE = Path(__file__).resolve().parents[2] / "docs" / "example"
# Each command has the exit status that it must end with.
COMMANDS = {
    """llgrep 'inst:"arith.addf (arith.mulf), _ IN scf.for"' mlir""": 0,
    "llgrep --lint=all opt": 1,
    "llgrep --replace=poison ir:undef opt": 0,
}

COLUMNS = 100
# These are in pixels. A character of a monospaced font is about 0.6 of the font's size wide.
FONT_SIZE, CELL_WIDTH, LINE_HEIGHT, MARGIN = 14, 8.5, 19, 16
BACKGROUND, FOREGROUND = "#16181d", "#d7dae0"
COLOURS = {"31": "#ff7b72", "32": "#7ee787", "35": "#d2a8ff", "36": "#79c0ff"}
COLOUR_CODE = re.compile(r"\x1b\[([0-9;]*)m")


@dataclass(frozen=True)
class Style:
    colour: str = FOREGROUND
    bold: bool = False


Line = list[tuple[str, Style]]  # Each character has its own style.


def run(command: str, status: int) -> str:
    result = subprocess.run([*shlex.split(command), "--color=always"], cwd=EXAMPLE, stdin=subprocess.DEVNULL,
                            capture_output=True, encoding="utf-8", check=False)
    if result.returncode != status or not result.stdout:
        sys.exit(f"{command}: no output, or the status {result.returncode} in place of {status}\n{result.stderr}")
    return f"\x1b[36m$\x1b[0m \x1b[1m{command}\x1b[0m\n{result.stdout}"


def restyle(style: Style, codes: str) -> Style:
    for code in codes.split(";"):
        if code == "0":
            style = Style()
        elif code == "1":
            style = replace(style, bold=True)
        else:
            style = replace(style, colour=COLOURS[code])
    return style


def lay_out(transcript: str) -> list[Line]:
    """Divides the text into lines. One that is too long is broken after a word."""
    lines = []
    style = Style()
    for text in transcript.splitlines():
        line: Line = []
        for index, part in enumerate(COLOUR_CODE.split(text)):
            if index % 2:
                style = restyle(style, part)
            else:
                line += [(character, style) for character in part]
        for piece in textwrap.wrap(COLOUR_CODE.sub("", text), COLUMNS, drop_whitespace=False) or [""]:
            lines.append(line[:len(piece)])
            line = line[len(piece):]
    return lines


def draw_line(line: Line, y: int) -> str:
    spans = ""
    for style, characters in itertools.groupby(line, key=lambda cell: cell[1]):
        weight = ' font-weight="bold"' if style.bold else ""
        text = escape("".join(character for character, _ in characters))
        spans += f'<tspan fill="{style.colour}"{weight}>{text}</tspan>'
    return f'<text x="{MARGIN}" y="{y}" xml:space="preserve">{spans}</text>\n' if spans else ""


def draw(lines: list[Line]) -> str:
    width = round(COLUMNS * CELL_WIDTH) + 2 * MARGIN
    height = len(lines) * LINE_HEIGHT + 2 * MARGIN
    text = "".join(draw_line(line, MARGIN + FONT_SIZE + index * LINE_HEIGHT) for index, line in enumerate(lines))
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"\n'
            f'     font-family="Menlo, Consolas, \'DejaVu Sans Mono\', monospace" font-size="{FONT_SIZE}"\n'
            '     style="white-space: pre">\n'
            "<!-- `make picture` draws this from a run of llgrep. -->\n"
            f'<rect width="100%" height="100%" rx="8" fill="{BACKGROUND}"/>\n'
            f"{text}</svg>\n")


if __name__ == "__main__":
    sys.stdout.write(draw(lay_out("\n".join(run(command, status) for command, status in COMMANDS.items()))))
