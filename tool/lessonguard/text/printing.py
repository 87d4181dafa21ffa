"""Make anyone's text safe to print: it can neither move the cursor nor hide, nor pass for a line of ours."""

import json
from typing import Any

from lessonguard.text.hidden import flagged


def visible(text: str) -> str:
    """Control and invisible characters written as escapes. Line breaks and tabs stay."""
    text = text.replace("##[", "##\\[")  # GitHub's runner takes this for a command anywhere in a line
    if text.isascii() and text.replace("\n", "").isprintable():
        return text
    pieces = []
    for char, is_hidden in flagged(text):
        if is_hidden and char not in "\n\t":
            pieces.append(ascii(char)[1:-1])
        else:
            pieces.append(char)
    return "".join(pieces)


def one_line(text: str) -> str:
    return visible(" ".join(text.split()))


def json_text(data: Any) -> str:
    """As in `visible`, GitHub's runner must not find a command in it."""
    return json.dumps(data, indent=2).replace("##[", "#\\u0023[")


def count(number: int, noun: str) -> str:
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"


def some(names: list[str], limit: int = 5) -> str:
    listed = ", ".join(names[:limit])
    if len(names) > limit:
        return f"{listed} and {len(names) - limit:,} more"
    return listed


def shorten(text: str, limit: int) -> str:
    """At most `limit` characters, cut at the end of a word."""
    if len(text) <= limit:
        return text
    return text[: limit - 3].rsplit(" ", 1)[0] + "..."
