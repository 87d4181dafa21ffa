"""One reader for each agent's transcripts."""

from lessonguard.history.readers.base import Reader, Row
from lessonguard.history.readers.claude import Claude
from lessonguard.history.readers.codex import Codex
from lessonguard.history.readers.others import Copilot, Gemini, Rows

_BY_KIND = {kind: reader for reader in (Claude, Codex, Gemini, Copilot) for kind in reader.kinds.split()}


def reader_for(row: Row) -> type[Reader] | None:
    kind = row.get("type")
    if kind == "user" and "message" not in row:
        return Gemini
    if kind in _BY_KIND:
        return _BY_KIND[kind]
    if "$set" in row or "projectHash" in row:
        return Gemini
    return Rows if "command" in row or ("path" in row and ("content" in row or "tool" in row)) else None
