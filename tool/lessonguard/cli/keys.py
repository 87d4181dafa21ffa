"""Questions that take one key. They are for a terminal only."""

import shutil
import textwrap

import click

from lessonguard.cli.output import say


def choose(*options: str, question: str = "", default: str = "") -> str:
    """Each option has its key in brackets, such as `[q]uit`. Enter takes the default, and Ctrl-D is Ctrl-C."""
    keys = [option[option.index("[") + 1].lower() for option in options]
    prompt = f"{question} {'  '.join(options)}: ".lstrip()
    click.echo(click.style(prompt, bold=True), nl=False)
    key = ""
    try:
        while key not in keys:
            key = click.getchar().lower()
            if key in ("\r", "\n"):
                key = default
    except EOFError:
        raise KeyboardInterrupt from None
    finally:
        click.echo(key if key in keys else "")
    return key


def page(lines: list[str]) -> bool:
    """Print a screenful at a time. The lines must be safe to print, and fit the width. True if all were shown."""
    height = max(shutil.get_terminal_size().lines - 2, 1)
    for start in range(0, len(lines), height):
        if start and choose("[m]ore", "[b]ack", default="m") == "b":
            return False
        click.echo("\n".join(lines[start : start + height]))
    return True


def say_wrapped(text: str) -> None:
    """Wrap at spaces, as the terminal by itself would break a line in the middle of a word."""
    width = shutil.get_terminal_size().columns - 1
    for line in text.split("\n"):
        say(textwrap.fill(line, width, break_long_words=False, break_on_hyphens=False))
