"""Derive from a pattern the words that any match must contain.

A pattern is boiled down to *shapes*: strings of letters and digits, with " " for a certain word boundary, "-" for the
dash that starts a flag, "!" for any run of letters and digits, and "?" for anything else. A shape's needles are its
runs of letters, and each letter of a flag such as `-rf`.
"""

import re
import string
from functools import cache, lru_cache
from typing import Any

from lessonguard.match.regexes import ALPHABET, REPEATS, SINGLES, accepted, is_single, op, parse
from lessonguard.prefilter import SIGNS, flag_word

MAX_SHAPES = 256  # beyond this, some choices count as unknown text
MAX_CHOICES = 5  # and so does a character class with more than this
_ALNUM = frozenset(string.ascii_letters + string.digits)
_SPACES = frozenset(filter(str.isspace, ALPHABET))
_UNKNOWN = frozenset("?")
_BOUNDARY = frozenset(" ")
_LETTERS = frozenset("!")
_FLAG_START = frozenset([" -"])
_NOTHING = frozenset([""])
_GAP = re.compile(r" [ ?]* |\?[ ?]*\?|(?<= )[ ?]+(?=\?)|(?<=\?)[ ?]+(?= )")
_NEEDLE = re.compile(r"(?=((?: |(?<![a-z0-9 ]))[a-z0-9]+ ?))")
_FLAG = re.compile(r"-([a-z0-9!]+)")


@lru_cache(maxsize=100)  # the gate asks, and then the compiler
def required_words(pattern: str) -> list[list[str]]:
    """Alternatives, each a list of needles that must all be present. `[[]]` means the guard always runs."""
    return _alternatives(set(map(_needles, _sequence(parse(pattern)))))


def _alternatives(found: set[frozenset[str]]) -> list[list[str]]:
    alternatives = []
    for needles in found:
        # Text that has these needles may always meet another alternative too. Then this one adds nothing.
        if not any(_implies(needles, others) for others in found - {needles}):
            alternatives.append(sorted(needles))
    return sorted(alternatives)


def _needles(shape: str) -> frozenset[str]:
    words = shape.replace("-", "").replace("!", "?")
    needles = {needle for needle in _NEEDLE.findall(words) if len(needle) > 2}
    for letter in "".join(_FLAG.findall(shape)).replace("!", ""):
        needles.add(f" {flag_word(letter)} ")
    return frozenset(needles)


def _implies(needles: frozenset[str], others: frozenset[str]) -> bool:
    for other in others:
        for needle in needles:
            if other in needle:
                break
        else:
            return False
    return _strictness(needles) > _strictness(others)  # of two that imply each other, one must stay


def _strictness(needles: frozenset[str]) -> tuple[int, list[str]]:
    return sum(map(len, needles)), sorted(needles)


def _sequence(items: Any, follows_space: bool = False) -> frozenset[str]:
    parts = []
    elsewhere = []  # what a lookahead demands is somewhere in the text too
    for item in items:
        part = _item(item, follows_space)
        follows_space = _ends_in_space([item], follows_space)
        parts.append(part)
        kind, value = item
        if kind is op.ASSERT and part != _BOUNDARY:
            elsewhere += [_UNKNOWN, _sequence(value[1]), _UNKNOWN]
    return _product(parts + elsewhere)


def _ends_in_space(items: Any, follows_space: bool) -> bool:
    """Whether whitespace is sure to be the last thing taken, once these items have matched."""
    for kind, value in items:
        if kind in SINGLES:
            follows_space = _is_space((kind, value))
        elif kind is op.SUBPATTERN:
            follows_space = _ends_in_space(value[-1], follows_space)
        elif kind is op.BRANCH:
            follows_space = all(_ends_in_space(branch, follows_space) for branch in value[1])
        elif kind in REPEATS:
            low, _, body = value
            follows_space = (follows_space or low > 0) and _ends_in_space(body, False)
        else:
            follows_space = False
    return follows_space


def _is_space(item: Any) -> bool:
    return accepted(item) <= _SPACES and not _is_negated(item)


def _is_negated(item: Any) -> bool:
    kind, value = item
    return kind is op.NOT_LITERAL or (kind is op.IN and value[0][0] is op.NEGATE)


def _product(parts: list[frozenset[str]]) -> frozenset[str]:
    """Where there are too many shapes, the part with the most choices is blurred: it rules out the least."""
    shapes = _NOTHING
    at = 0
    while at < len(parts):
        if len(shapes) * len(parts[at]) > MAX_SHAPES:
            widest = max(range(at + 1), key=lambda place: (len(parts[place]), place))
            parts[widest] = _blur(parts[widest])
            shapes = _NOTHING
            at = 0
            continue
        shapes = frozenset(left + right for left in shapes for right in parts[at])
        if len(shapes) > 1:  # only the two ends of a gap matter, so many shapes are the same
            shapes = frozenset(_GAP.sub(_shorten_gap, shape) for shape in shapes)
        at += 1
    return shapes


def _shorten_gap(match: re.Match[str]) -> str:
    gap = match[0]
    if gap[0] == gap[-1]:
        return gap[0]
    return ""


def _blur(shapes: frozenset[str]) -> frozenset[str]:
    """Fewer shapes, which keep the boundaries that all of these share."""
    start = " ?" if all(shape.startswith(" ") for shape in shapes) else "?"
    end = "? " if all(shape.endswith(" ") for shape in shapes) else "?"
    return frozenset(start + "?".join(needles) + end for needles in _fewer_alternatives(shapes))


def _fewer_alternatives(shapes: frozenset[str]) -> list[list[str]]:
    """The needles of the shapes or, if that leaves as many, only the words that they all have."""
    found = set(map(_needles, shapes))
    if len(found) <= MAX_SHAPES:  # comparing more would be slow
        alternatives = _alternatives(found)
        if len(alternatives) < len(shapes):
            return alternatives
    words = {needle.strip() for needles in found for needle in needles}
    return [[word for word in sorted(words) if all(word in shape for shape in shapes)]]


def _item(item: Any, follows_space: bool) -> frozenset[str]:
    kind, value = item
    if kind in SINGLES:
        return _character(item, follows_space)
    if kind in (op.AT, op.ASSERT, op.ASSERT_NOT):
        return _BOUNDARY if _is_boundary(kind, value) else _NOTHING
    if kind is op.SUBPATTERN:
        return _sequence(value[-1], follows_space)
    if kind is op.ATOMIC_GROUP:
        return _sequence(value)
    if kind is op.BRANCH:
        return frozenset().union(*[_sequence(branch, follows_space) for branch in value[1]])
    if kind in REPEATS:
        return _repeat(*value)
    return _UNKNOWN


def _is_boundary(kind: Any, value: Any) -> bool:
    """Whether an item that takes no text holds only at the edge of a word."""
    if kind is op.AT:
        return value is not op.AT_NON_BOUNDARY
    _, body = value
    if kind is op.ASSERT:
        return _sequence(body) == _BOUNDARY
    return is_single(body) and accepted(body[0]) >= _ALNUM  # it bars every letter and digit


def _repeat(low: int, high: int, body: Any) -> frozenset[str]:
    if low == 0 and high > 1 and _is_alphanumeric(body):
        return _LETTERS
    shapes = _sequence(body)
    if high > 1 and shapes != _BOUNDARY:
        tail = "?"  # the rounds after the first
        if all(shape.endswith(" ") for shape in shapes):
            tail += " "
        shapes = frozenset(shape + tail for shape in shapes)
    if low == 0:
        return shapes | _NOTHING
    return shapes


def _is_alphanumeric(items: Any) -> bool:
    return is_single(items) and not _is_negated(items[0]) and accepted(items[0]) <= _ALNUM


def _character(item: Any, follows_space: bool) -> frozenset[str]:
    kind, value = item
    if kind is op.LITERAL and chr(value) == "-" and follows_space:
        return _FLAG_START
    if kind is op.LITERAL and chr(value) in SIGNS:
        return frozenset([f" {SIGNS[chr(value)]} "])
    if _is_negated(item):
        return _UNKNOWN
    return _one_of(accepted(item))


@cache
def _one_of(characters: frozenset[str]) -> frozenset[str]:
    shapes = set()
    for char in characters:
        if char in _ALNUM:
            shapes.add(char.lower())
        elif char.isascii():
            shapes.add(" ")
        else:  # it might fold to an ASCII letter
            return _UNKNOWN
    if 0 < len(shapes) <= MAX_CHOICES:
        return frozenset(shapes)
    return _UNKNOWN
