"""Someone's text as it is printed in a terminal or a log."""

import click

from lessonguard.text.printing import visible

_GUTTER = "  | "  # before each further line of the text, so that none starts a line in a CI log


def block(text: str) -> str:
    """For text that goes on from the middle of a line."""
    return visible(text).replace("\n", "\n" + _GUTTER)


def quoted(text: str) -> str:
    return _GUTTER + block(text)


def highlight(text: str) -> str:
    if not text:
        return ""
    return click.style(block(text), fg="yellow", bold=True, underline=True)
