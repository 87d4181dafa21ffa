"""Printing, and the options that many commands share."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

import click

from lessonguard.text.printing import json_text, one_line, some, visible

F = TypeVar("F", bound=Callable[..., Any])
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def say(*lines: str) -> None:
    click.echo(visible("\n".join(lines)))


def warn(*lines: str | None) -> None:
    for line in filter(None, lines):
        click.echo(visible(line), err=True)


def print_json(data: Any) -> None:
    click.echo(json_text(data))


def say_steps(steps: dict[str, str]) -> None:
    """The commands to run next, each with its reason."""
    say("Next:")
    width = max(map(len, steps))
    for step, why in steps.items():
        say(f"  {step:<{width}}  # {why}")


def say_skipped(skipped: dict[str, str]) -> None:
    """Reasons that differ only by the id in a command that they suggest share one line."""
    ids_by_reason = defaultdict(list)
    for id, reason in skipped.items():
        ids_by_reason[reason.replace(f" {id}`", " ID`")].append(id)
    for reason, ids in ids_by_reason.items():
        if len(ids) == 1:
            reason = skipped[ids[0]]
        say(one_line(f"Skipped {some(ids)}: {reason}"))


def reasons_as_json(reasons: dict[str, str]) -> list[dict[str, str]]:
    return [{"id": id, "reason": reason} for id, reason in reasons.items()]


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def has_terminal() -> bool:
    """Whether a person can answer questions, and sees all that is printed."""
    return is_interactive() and sys.stdout.isatty()


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Wrapped to fit a terminal. A pipe gets one line a row, and so does a table too long to lay out quickly."""
    cells = []
    for row in rows:
        cells.append([one_line(str(cell)) for cell in row])
    if sys.stdout.isatty() and len(cells) <= 300:
        _wrapped_table(headings, cells)
    else:
        _plain_table([list(headings), *cells])


def _wrapped_table(headings: Sequence[str], rows: list[list[str]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=None, pad_edge=False)
    for heading in headings:
        grid.add_column(heading, no_wrap=heading == headings[0], overflow="fold")
    for row in rows:
        grid.add_row(*map(Text, row))
    Console().print(grid)


def _plain_table(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        padded = map(str.ljust, row, widths)
        lines.append("  ".join(padded).rstrip())
    click.echo("\n".join(lines))


def bundled(name: str, kind: Callable[..., Any], *options: Callable[[Any], Any]) -> Callable[[F], F]:
    """Several options that reach a command as one argument, `name`, made by `kind` from their values."""

    def decorate(function: F) -> F:
        @wraps(function)
        def command(**values: Any) -> Any:
            bundle = kind(**{key: values.pop(key) for key in keys})
            return function(**values, **{name: bundle})

        for option in reversed(options):
            option(command)
        # Click appends each option to this list, so ours are the last.
        keys = [parameter.name for parameter in vars(command)["__click_params__"][-len(options) :]]
        return cast(F, command)

    return decorate
