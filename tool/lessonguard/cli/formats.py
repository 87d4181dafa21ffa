"""The `--format` option of the commands that print a report."""

import click

from lessonguard.cli.output import bundled, json_option
from lessonguard.review.printers import PRINTERS

format_options = bundled(
    "form",
    lambda format, as_json: "json" if as_json else format,
    click.option("--format", type=click.Choice(list(PRINTERS)), default="text", help="Default: text."),
    json_option,
)
