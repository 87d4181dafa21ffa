"""The printer for a terminal."""

from collections.abc import Iterable

import click

from lessonguard.review.card import Card, Example
from lessonguard.review.styling import block, highlight, quoted
from lessonguard.rules.findings import Finding
from lessonguard.text.printing import one_line

_UNDER_THE_CALL = " " * 10


def card_text(card: Card) -> str:
    sections = [
        _section(f"{card.id}: {one_line(card.title)}", _fields(card.lesson)),
        "\n".join(_fields(card.matching)),
    ]
    for heading, message in card.messages.items():
        sections.append(_section(heading, [quoted(message)]))
    for heading, examples in card.examples.items():
        sections.append(_section(heading, map(_example, examples)))
    if card.routine_hits:
        sections.append(_section("Routine inputs that fire", map(quoted, card.routine_hits)))
    if card.samples:
        sections.append(_section("Past calls that fire", map(quoted, card.samples)))
    sections.append("\n".join(_fields(card.remarks)))
    return "\n\n".join(sections)


def _section(heading: str, lines: Iterable[str]) -> str:
    return "\n".join([click.style(heading, bold=True), *lines])


def finding_text(finding: Finding) -> str:
    level = click.style(finding.level, fg="red" if finding.level == "error" else "yellow")
    return f"{one_line(finding.path)}:{finding.line}: {level}: {one_line(finding.text)}"


def _fields(fields: dict[str, str]) -> list[str]:
    return [f"  {label + ':':<12} {block(text)}" for label, text in fields.items()]


def _example(example: Example) -> str:
    if example.holds:
        label = click.style(f"{example.outcome:<8}", fg="green")
    else:
        label = click.style(f"{example.outcome + '!':<8}", fg="red")
    line = f"  {label}{block(example.before)}{highlight(example.matched)}{block(example.after)}"
    # A log has no colours, so a match that is not the whole example is named too.
    matched = example.seen
    if not matched and (example.before or example.after):
        matched = example.matched
    if matched:
        line += click.style(f"   [matched: {one_line(matched)}]", dim=True)
    for detail in example.surroundings:
        line += f"\n{_UNDER_THE_CALL}- {block(detail)}"
    if example.printed:
        line += click.style(f"\n{_UNDER_THE_CALL}[matched in the output: {one_line(example.printed)}]", dim=True)
    return line
