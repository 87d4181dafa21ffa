"""Change a JSON file by splicing its text, so that its comments and layout stay byte for byte."""

import json
import re
from dataclasses import dataclass
from typing import Any

Route = tuple[str | int, ...]  # the keys and positions that lead to a value

_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|(//[^\r\n]*|/\*.*?\*/)', re.DOTALL)
_BETWEEN_VALUES = re.compile(r"[\s,:]*")
_BOM = "\ufeff"


@dataclass(frozen=True)
class _Member:
    """Where one element of a list, or one key with its value, stands in the text."""

    start: int
    value: int
    end: int


class JsonText:
    """Raises ValueError if the text is not JSON, comments aside."""

    def __init__(self, text: str) -> None:
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._load(text)
        indent = re.search(r"\n([ \t]+)\S", self._bare)
        self._indent = indent[1] if indent else "  "

    def _load(self, text: str) -> None:
        self.text = text
        # Comments become spaces, so that a position in one text holds for the other.
        self._bare = _STRING_OR_COMMENT.sub(_blank_comment, text)
        if text.startswith(_BOM):
            self._bare = " " + self._bare[1:]
        self.data = json.loads(self._bare, object_pairs_hook=_without_repeats)

    @property
    def has_comments(self) -> bool:
        return bool(_comments(self.text))

    def replace(self, route: Route, value: str | int) -> None:
        member = self._find(route)
        self._load(self.text[: member.value] + json.dumps(value, ensure_ascii=False) + self.text[member.end :])

    def add(self, route: Route, value: Any, key: str | None = None) -> None:
        """Put a value at the end of the list at `route` or, with a key, of the object."""
        parent = self._find(route)
        members = list(self._members(parent).values())
        new = json.dumps(value, indent=self._indent, ensure_ascii=False)
        if key is not None:
            new = f"{json.dumps(key)}: {new}"
        margin = self._newline + self._indent * len(route)
        new = ("\n" + new).replace("\n", margin + self._indent)

        # It goes after any comment that follows the last member, as that comment is about that member.
        head = self.text[: parent.end - 1].rstrip()
        if _ends_in_line_comment(head):
            head += re.split(r"[\r\n]", self.text[len(head) :])[0]
        tail = self.text[len(head) :]
        if members:
            head = head[: members[-1].end] + "," + head[members[-1].end :]
        elif len(head) == parent.end - 1:
            new += margin
        self._load(head + new + tail)

    def remove(self, route: Route) -> None:
        """Comments inside the value stay behind."""
        siblings = list(self._members(self._find(route[:-1])).values())
        member = self._find(route)
        head, tail = self.text[: member.start], self.text[member.end :]
        if member != siblings[-1]:
            comma = self._bare.index(",", member.end) - member.end
            tail = tail[:comma] + tail[comma + 1 :]
        elif len(siblings) > 1:
            comma = self._bare.rindex(",", 0, member.start)
            head = head[:comma] + head[comma + 1 :]

        if comments := _comments(self.text[member.start : member.end]):
            head += "".join(comment + self._newline for comment in comments)
        elif not _ends_in_line_comment(head.rstrip()):
            head = head.rstrip()
        elif tail.startswith(self._newline):
            head = head.rstrip(" \t").removesuffix(self._newline)
        if head.endswith(("[", "{")) and tail.lstrip().startswith(("]", "}")):
            tail = tail.lstrip()
        self._load(head + tail)

    def _find(self, route: Route) -> _Member:
        start = len(self._bare) - len(self._bare.lstrip())
        member = _Member(start, start, len(self._bare.rstrip()))
        for step in route:
            member = self._members(member)[step]
        return member

    def _members(self, parent: _Member) -> dict[str | int, _Member]:
        decoder = json.JSONDecoder()
        members: dict[str | int, _Member] = {}
        start = self._next_token(parent.value + 1)
        while start < parent.end - 1:
            key, value = len(members), start
            if self._bare[parent.value] == "{":
                key, key_end = decoder.raw_decode(self._bare, start)
                value = self._next_token(key_end)
            _, end = decoder.raw_decode(self._bare, value)
            members[key] = _Member(start, value, end)
            start = self._next_token(end)
        return members

    def _next_token(self, position: int) -> int:
        gap = _BETWEEN_VALUES.match(self._bare, position)
        return gap.end() if gap else position


def _blank_comment(found: re.Match[str]) -> str:
    return re.sub(r"[^\r\n]", " ", found[0]) if found[1] else found[0]


def _comments(text: str) -> list[str]:
    return [comment for comment in _STRING_OR_COMMENT.findall(text) if comment]


def _ends_in_line_comment(text: str) -> bool:
    return any(found.end() == len(text) and found[0].startswith("//") for found in _STRING_OR_COMMENT.finditer(text))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keys = [key for key, _ in pairs]
    if len(set(keys)) < len(keys):
        raise ValueError(f"the key {max(keys, key=keys.count)!r} appears twice")
    return dict(pairs)
