"""A pattern as `re` itself parses it, for the code that reasons about patterns."""

import re
from collections.abc import Iterator
from functools import cache
from re import _constants as op  # type: ignore[attr-defined]
from re import _parser  # type: ignore[attr-defined]
from typing import Any

Item = tuple[Any, Any]

__all__ = [
    "ALPHABET",
    "REPEATS",
    "SINGLES",
    "accepted",
    "is_single",
    "op",
    "parse",
    "spelled_characters",
    "walk",
]

REPEATS = (op.MAX_REPEAT, op.MIN_REPEAT, op.POSSESSIVE_REPEAT)
SINGLES = (op.LITERAL, op.NOT_LITERAL, op.ANY, op.IN)
# ASCII, and one letter and one symbol that stand for the rest of Unicode.
ALPHABET = frozenset(map(chr, range(128))) | {"\u00e9", "\u2192"}
_CATEGORIES = {
    op.CATEGORY_DIGIT: r"\d",
    op.CATEGORY_NOT_DIGIT: r"\D",
    op.CATEGORY_SPACE: r"\s",
    op.CATEGORY_NOT_SPACE: r"\S",
    op.CATEGORY_WORD: r"\w",
    op.CATEGORY_NOT_WORD: r"\W",
}


@cache
def parse(pattern: str) -> list[Item]:
    return list(_parser.parse(pattern))


def walk(items: list[Item]) -> Iterator[Item]:
    """Every item at every depth."""
    for kind, value in items:
        yield kind, value
        if kind is op.BRANCH:
            inner = value[1]
        elif kind is op.GROUPREF_EXISTS:
            inner = [value[1], value[2] or []]
        elif kind is op.ATOMIC_GROUP:
            inner = [value]
        elif kind in (*REPEATS, op.SUBPATTERN, op.ASSERT, op.ASSERT_NOT):
            inner = [value[-1]]
        else:
            continue
        for sequence in inner:
            yield from walk(sequence)


def is_single(items: list[Item]) -> bool:
    """Whether this part of a pattern is one item that takes one character."""
    return len(items) == 1 and items[0][0] in SINGLES


def spelled_characters(pattern: str) -> frozenset[str]:
    """The characters that a pattern asks for by name."""
    items = []
    for kind, value in walk(parse(pattern)):
        if kind is op.IN and value[0][0] is not op.NEGATE:
            items += value
        else:
            items.append((kind, value))
    return frozenset(chr(value) for kind, value in items if kind is op.LITERAL)


def accepted(item: Item) -> frozenset[str]:
    """The characters that a one-character item takes, from the alphabet and those it names. Case is kept."""
    kind, value = item
    if kind is op.IN:
        value = tuple(value)  # the cache needs a key
    return _accepted(kind, value)


@cache
def _accepted(kind: Any, value: Any) -> frozenset[str]:
    if kind is op.LITERAL:
        return frozenset(chr(value))
    if kind is op.NOT_LITERAL:
        return ALPHABET - {chr(value)}
    if kind is op.RANGE:
        low, high = map(chr, value)
        return frozenset(char for char in ALPHABET if low <= char <= high) | {low, high}
    if kind is op.CATEGORY:
        return frozenset(re.findall(_CATEGORIES[value], "".join(ALPHABET)))
    if kind is op.IN:
        return _accepted_by_class(value)
    return ALPHABET


def _accepted_by_class(members: tuple[Item, ...]) -> frozenset[str]:
    characters: frozenset[str] = frozenset()
    for kind, value in members:
        if kind is not op.NEGATE:
            characters |= _accepted(kind, value)
    if members[0][0] is op.NEGATE:
        return ALPHABET - characters
    return characters
