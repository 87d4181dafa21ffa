"""Labelled rows of text, wrapped and cut to fit a screen."""

from dataclasses import dataclass, field

import click
from rich.console import Console
from rich.text import Text

from lessonguard.text.printing import one_line

_LABEL_WIDTH = 13
_CONSOLE = Console()  # only for wrapping text


@dataclass(frozen=True)
class Row:
    label: str
    text: str
    parts: tuple[str, ...] = ()  # the texts that it is made of, if it is not one text

    def lines(self, width: int) -> list[str]:
        """Wrapped, with anyone's text made safe to print."""
        room = max(width - _LABEL_WIDTH - 1, 10)
        wrapped = Text(one_line(self.text)).wrap(_CONSOLE, room, overflow="fold")
        lines = []
        label = self.label
        for line in wrapped:
            lines.append(click.style(label.ljust(_LABEL_WIDTH - 1), dim=True) + " " + line.plain.rstrip())
            label = ""
        return lines


@dataclass
class Screen:
    lines: list[str]
    rest: list[Row] = field(default_factory=list)  # text from history that is not in `lines` in full


def lines_of(rows: list[Row], width: int) -> list[str]:
    lines = []
    for row in rows:
        lines += row.lines(width)
    return lines


def lay_out(rows: list[Row], private: list[Row], width: int, height: int) -> Screen:
    """The longest rows are cut until all fit. What `private` adds to them follows, if there is room for all of it."""
    wrapped = [row.lines(width) for row in rows]
    most = height
    while most > 1 and sum(min(len(lines), most) for lines in wrapped) > height:
        most -= 1
    screen = Screen([])
    whole = []
    for row, lines in zip(rows, wrapped, strict=True):
        if len(lines) <= most:
            whole.append(row)
            screen.lines += lines
        else:
            screen.lines += [*lines[: most - 1], _cut(lines[most - 1])]
    screen.rest = not_in(whole, private)
    more = lines_of(screen.rest, width)
    if more and len(screen.lines) + len(more) < height:
        return Screen([*screen.lines, "", *more])
    return screen


def _cut(line: str) -> str:
    """The line with dots in place of its last characters. Its styled label stays whole."""
    label, end_of_style, text = line.partition("\x1b[0m ")
    return f"{label}{end_of_style}{text[:-3]}..."


def not_in(shown: list[Row], rows: list[Row]) -> list[Row]:
    """The rows whose text has not been shown yet, each once."""
    texts = [one_line(row.text) for row in shown]
    rest = []
    for row in rows:
        if not all(is_among(part, texts) for part in row.parts or [row.text]):
            texts.append(one_line(row.text))
            rest.append(row)
    return rest


def is_among(text: str, texts: list[str]) -> bool:
    return any(one_line(text) in other for other in texts)


def first_few(rows: list[Row], most: int = 3) -> list[Row]:
    if len(rows) <= most:
        return rows
    return [*rows[: most - 1], Row("", f"and {len(rows) - most + 1:,} more")]
