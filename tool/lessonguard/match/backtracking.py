"""Find patterns that can backtrack catastrophically, by their structure and without running them."""

from itertools import product
from typing import Any, NamedTuple

from lessonguard.match.regexes import ALPHABET, REPEATS, SINGLES, accepted, is_single, op, parse, walk

MANY = 4  # a repeat with this many rounds or more explodes like an endless one
MAX_RIVALS = 3  # repeats in a row that may all take the same text
MAX_SPACE_RIVALS = 5  # runs of whitespace are short
MAX_UNROLLED = 64  # a character that is repeated a fixed number of times, up to this, is written out


class Piece(NamedTuple):
    """Part of a pattern as an automaton. A position is listed once for each way to reach it."""

    first: list[int]
    last: list[int]
    empty: int  # the number of ways to match nothing


def backtracks(pattern: str) -> bool:
    items = parse(pattern)
    loops = 0
    for kind, value in walk(items):
        if kind not in (op.MAX_REPEAT, op.MIN_REPEAT):
            continue
        _, high, body = value
        if high < MANY:
            continue
        loops += 1
        if not is_single(body) and Automaton().is_ambiguous(body):  # exponential time
            return True
    # Polynomial time, of a degree that is too high.
    return loops > MAX_RIVALS and any(_too_many_rivals(items, char) for char in _kinds_of_character(items))


def _kinds_of_character(items: Any) -> list[str]:
    """One of each kind that the pattern tells apart, among those that enough repeats take."""
    singles = set()
    repeated = []
    for kind, value in walk(items):
        if kind in SINGLES:
            singles.add(accepted((kind, value)))
        elif kind in REPEATS and is_single(value[2]):
            repeated.append(accepted(value[2][0]))
    kinds = {}
    for char in ALPHABET:
        if sum(char in taken for taken in repeated) > MAX_RIVALS:
            kinds[char.isspace(), frozenset(taken for taken in singles if char in taken)] = char
    return list(kinds.values())


def _folded(item: Any) -> frozenset[str]:
    return frozenset(map(str.lower, accepted(item)))


def _too_many_rivals(items: Any, char: str) -> bool:
    _, most = _rivals(items, char, 0)
    if char.isspace():
        return most > MAX_SPACE_RIVALS
    return most > MAX_RIVALS


def _rivals(items: Any, char: str, run: int) -> tuple[int, int]:
    """How many repeats in a row compete for a run of `char`: at the end of `items`, and at the most."""
    most = run
    for kind, value in items:
        if kind in SINGLES:
            if char not in accepted((kind, value)):
                run = 0
        elif kind in REPEATS and is_single(value[2]):
            run = _rivals_after_repeat(kind, value, char, run)
        elif kind in (*REPEATS, op.SUBPATTERN):
            run, peak = _rivals(value[-1], char, run)
            most = max(most, peak)
        elif kind is op.BRANCH:
            before = run
            run = 0
            for branch in value[1]:
                end, peak = _rivals(branch, char, before)
                run = max(run, end)
                most = max(most, peak)
        most = max(most, run)
    return run, most


def _rivals_after_repeat(kind: Any, value: Any, char: str, run: int) -> int:
    low, high, body = value
    if char in accepted(body[0]):
        if high >= MANY and kind is not op.POSSESSIVE_REPEAT:
            return run + 1
    elif low > 0:  # another character must stand here, which ends the run
        return 0
    return run


class Automaton:
    """The position automaton of a repeated body."""

    def __init__(self) -> None:
        self.characters: list[frozenset[str]] = []
        self.follow: list[list[int]] = []

    def is_ambiguous(self, body: Any) -> bool:
        """Whether two different paths read the same text and meet again: each round then doubles the work."""
        piece = self.sequence(body)
        self.link(piece.last, piece.first)
        if any(len(targets) != len(set(targets)) for targets in self.follow):
            return True
        pending = [(position, position) for position in range(len(self.follow))]
        seen = set(pending)
        while pending:
            left, right = pending.pop()
            for pair in product(self.follow[left], self.follow[right]):
                if pair[0] == pair[1] and left != right:
                    return True
                if pair not in seen and self.characters[pair[0]] & self.characters[pair[1]]:
                    seen.add(pair)
                    pending.append(pair)
        return False

    def link(self, sources: list[int], targets: list[int]) -> None:
        for source in sources:
            self.follow[source] += targets

    def position(self, characters: frozenset[str], empty: int = 0) -> Piece:
        self.characters.append(characters)
        self.follow.append([])
        return Piece([len(self.follow) - 1], [len(self.follow) - 1], empty)

    def sequence(self, items: Any) -> Piece:
        whole = Piece([], [], 1)
        for item in items:
            piece = self.item(*item)
            self.link(whole.last, piece.first)
            # Each way to skip one part is one more way to reach the other. Two ways are as bad as any more.
            first = whole.first + piece.first * whole.empty
            last = piece.last + (whole.last * piece.empty)[: 2 * len(self.follow)]
            whole = Piece(first, last, min(2, whole.empty * piece.empty))
        return whole

    def item(self, kind: Any, value: Any) -> Piece:
        if kind in SINGLES:
            return self.position(_folded((kind, value)))
        if kind is op.SUBPATTERN:
            return self.sequence(value[-1])
        if kind is op.BRANCH:
            return self.choice(value[1])
        if kind is op.ATOMIC_GROUP:
            return self.atom(value, is_optional=False)
        if kind is op.POSSESSIVE_REPEAT:
            low, _, body = value
            return self.atom(body, is_optional=low == 0)
        if kind in REPEATS:
            return self.repeat(*value)
        if kind is op.GROUPREF:
            return self.position(ALPHABET)
        return Piece([], [], 1)  # an anchor or a lookaround takes no text

    def choice(self, branches: Any) -> Piece:
        first = []
        last = []
        empty = 0
        for branch in branches:
            piece = self.sequence(branch)
            first += piece.first
            last += piece.last
            empty += piece.empty
        return Piece(first, last, min(2, empty))

    def atom(self, body: Any, is_optional: bool) -> Piece:
        """What never gives text back is one step."""
        characters: frozenset[str] = frozenset()
        for kind, value in walk(body):
            if kind in SINGLES:
                characters |= _folded((kind, value))
        return self.position(characters, int(is_optional))

    def repeat(self, low: int, high: int, body: Any) -> Piece:
        if low == high <= MAX_UNROLLED and is_single(body):
            return self.sequence([body[0]] * low)
        piece = self.sequence(body)
        if high > 1:
            self.link(piece.last, piece.first)
        if low == 0 and not piece.empty:
            return Piece(piece.first, piece.last, 1)
        return piece
