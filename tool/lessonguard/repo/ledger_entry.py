"""What the ledger knows about one lesson, and how that is stored."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

PROPOSED = "proposed"
DECLINED = "declined"
REJECTED = "rejected"
REOPENED = "reopened"


@dataclass
class Entry:
    """For a lesson that the ledger knows nothing of, the entry is empty and counts as false."""

    state: str = ""
    lesson: str = ""  # the digest of the lesson, as it was when it was last tried

    # A proposal
    commit: str = ""
    seen: int = 0  # the revision on the remote when the proposal was made
    replaces: str = ""  # the commit of a remote branch that the proposal may overwrite
    guardless: bool = False  # only the lesson was proposed
    dreamed: bool = False  # the proposal holds nobody's handwork

    # A rejection
    reason: str = ""
    rejected_commits: list[str] = field(default_factory=list)

    # A lesson for which no guard was found
    answer: str = ""
    refusals: int = 0
    proposers: list[str] = field(default_factory=list)  # those that have given up

    # Set by the ledger
    version: int = 0
    revision: int = 0
    at: str = ""

    unknown: dict[str, Any] = field(default_factory=dict)  # what another release wrote, to be written back

    def __bool__(self) -> bool:
        return bool(self.state or self.revision)

    def next(self, state: str) -> "Entry":
        """A fresh entry that still remembers what was rejected, and why."""
        return Entry(state, reason=self.reason, rejected_commits=list(self.rejected_commits))

    @classmethod
    def parse(cls, content: bytes) -> "Entry":
        """A damaged file counts as no entry."""
        entry = cls()
        try:
            stored = json.loads(content)
        except ValueError:
            return entry
        if not isinstance(stored, dict) or not isinstance(stored.get("revision"), int):
            return entry
        defaults = entry._fields()
        for key, value in stored.items():
            if key in defaults and isinstance(value, type(defaults[key])):
                setattr(entry, key, value)
            else:
                entry.unknown[key] = value
        return entry

    def content(self) -> bytes:
        """A field that is empty is left out."""
        stored = dict(self.unknown)
        for key, value in self._fields().items():
            if value:
                stored[key] = value
        return (json.dumps(stored, indent=2, ensure_ascii=False) + "\n").encode(errors="replace")

    def _fields(self) -> dict[str, Any]:
        fields = asdict(self)
        del fields["unknown"]
        return fields
