"""A lesson that is not saved yet."""

import hashlib
from dataclasses import dataclass, field, replace
from typing import Any

from lessonguard.event import BASH, Event
from lessonguard.rules.ids import slug
from lessonguard.rules.scenes import scene_of


@dataclass
class Mistake:
    """All its texts are masked already."""

    title: str
    error: str
    fix: str  # empty where no fix is known
    wrong: list[Event] = field(default_factory=list)
    right: list[Event] = field(default_factory=list)
    count: int = 1
    conversations: int = 1
    weight: float = 1
    id: str = ""
    marks: set[str] = field(default_factory=set)  # of its symptoms

    def counted(self, count: int, conversations: int, weight: float) -> "Mistake":
        return replace(self, count=count, conversations=conversations, weight=weight)

    @property
    def fields(self) -> dict[str, Any]:
        """As a lesson's file has them."""
        fields: dict[str, Any] = {"title": self.title, "error": self.error, "fix": self.fix}
        tools = list(dict.fromkeys(example.tool for example in self.wrong))
        if tools != [BASH]:
            fields["tool"] = tools[0] if len(tools) == 1 else tools
        fields["wrong"] = [scene_of(example) for example in self.wrong]
        fields["right"] = [scene_of(example) for example in self.right]
        fields["count"] = self.count
        fields["conversations"] = self.conversations
        return {key: value for key, value in fields.items() if value}


def ranked(mistakes: list[Mistake]) -> list[Mistake]:
    """The weightiest first, each with an id of its own."""
    by_id: dict[str, Mistake] = {}
    for mistake in sorted(mistakes, key=lambda mistake: (-mistake.weight, -mistake.count, mistake.title)):
        mistake.id = slug(mistake.title, 60)
        if mistake.id in by_id and by_id[mistake.id].title != mistake.title:
            mistake.id += f"-{hashlib.sha256(mistake.title.encode()).hexdigest()[:6]}"
        first = by_id.setdefault(mistake.id, mistake)
        if first is not mistake:
            first.count += mistake.count
            first.marks |= mistake.marks
    return list(by_id.values())
