"""A conversation and its subagents each have a file. The first rows say which belong together."""

import re
from pathlib import Path
from typing import NamedTuple

from lessonguard.agents.archives import unpacked

_HEAD_BYTES = 1 << 16
_SESSION = re.compile(rb'"session(?:Id|_id)": ?"([^"]+)"')
_STAMP = re.compile(rb'"timestamp": ?"([\w:.+-]+)"')


class ConversationFile(NamedTuple):
    file: Path
    stamp: str  # when it starts


def by_conversation(files: list[Path]) -> list[list[ConversationFile]]:
    """The files of each conversation, in the order in which the conversations are first met."""
    found: dict[bytes | Path, list[ConversationFile]] = {}
    for file in files:
        head = _head(file)
        session = _SESSION.search(head)
        stamp = _STAMP.search(head)
        conversation_file = ConversationFile(file, stamp[1].decode() if stamp else "")
        found.setdefault(session[1] if session else file, []).append(conversation_file)
    return list(found.values())


def _head(file: Path) -> bytes:
    try:
        if not file.is_file():  # a pipe can be read only once
            return b""
        with file.open("rb") as raw, unpacked(raw) as stream:
            return stream.read(_HEAD_BYTES)
    except OSError:
        return b""  # it is reported when it is read in full
