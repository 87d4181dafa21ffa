"""Pieces of a text that remember their place in it."""

import re
from typing import NamedTuple

REDACTED = "REDACTED"  # A bare word, so that a masked shell command parses as before.
_QUOTES = (('\\"', '\\"'), ('"', '"'), ("'", "'"), ("$'", "'"))


class Secret(NamedTuple):
    """Where a text holds something private. `kind` says what it is in plain words, without the value."""

    kind: str
    start: int
    end: int


class Finding(NamedTuple):
    secret: Secret
    sure: bool  # enough to refuse a push; any other finding is only masked
    replacement: str = REDACTED


class Span(NamedTuple):
    text: str
    start: int

    @classmethod
    def of(cls, match: re.Match[str], group: str | int = "value") -> "Span":
        return cls(match[group], match.start(group))

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def after(self, length: int) -> "Span":
        """The rest of a word, such as the password in `alice:password`."""
        rest = self.text[length:]
        if rest.startswith(("'", '"')) and rest.count(rest[0]) % 2:
            length += 1  # This quote closes the front of the word.
        return Span(self.text[length:], self.start + length)

    def unquoted(self) -> "Span":
        for opening, closing in _QUOTES:
            if not self.text.startswith(opening):
                continue
            inside = self.text[len(opening) :]
            # A text that was cut short has no closing quote.
            if inside.endswith(closing) or closing not in inside:
                return Span(inside.removesuffix(closing), self.start + len(opening))
        return self

    def bare(self) -> "Span":
        """Without its quotes or, if it has none, without the punctuation of the text around it."""
        inside = self.unquoted()
        if inside != self:
            return inside
        return Span(self.text.rstrip(",;.)]}"), self.start).unquoted()
