"""Split any text into commands and words.

The parser in `lessonguard.shell` is of no use here: commands come inside sentences, logs and code, and are often
cut short.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lessonguard.text.masking.spans import Span

_APOSTROPHE = r"(?<=[A-Za-z])'(?=(?:s|t|re|ll|ve|d|m)\s)"
_PIECE = re.compile(
    r"(?P<continuation>\\\r?\n)|(?P<end>\|\||[|;&\n`()]|\\n)"
    r"|(?P<word><[\w-]{1,40}>|\d?[<>]++&?"
    rf"""|(?:{_APOSTROPHE}|'[^']*+'|"(?:[^"\\]|\\.)*+"|\\[^\r\nn]|[^\s|;&`()<>\\"'])++)""",
    re.DOTALL,
)
_MAX_DEPTH = 3


class CommandWords(NamedTuple):
    words: list[Span]
    piped_from: list[Span]


def split(text: Span, depth: int = 0) -> Iterator[CommandWords]:
    """Every command, including those inside quotes, as in `ssh host "..."`."""
    words: list[Span] = []
    piped_from: list[Span] = []
    for piece in _PIECE.finditer(text.text):
        if piece["word"]:
            word = Span(piece[0], text.start + piece.start())
            words.append(word)
            yield from _inside(word, depth)
        elif piece["end"] and words:
            yield CommandWords(words, piped_from)
            piped_from = words if piece[0] == "|" else []
            words = []
    if words:
        yield CommandWords(words, piped_from)


def _inside(word: Span, depth: int) -> Iterator[CommandWords]:
    quote = re.search("['\"]", word.text)
    if quote and depth < _MAX_DEPTH and " " in word.text:
        closing = word.text.rfind(quote[0])
        yield from split(Span(word.text[quote.end() : closing], word.start + quote.end()), depth + 1)
