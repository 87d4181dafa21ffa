"""Everyday work, on which a guard must stay silent."""

from collections import Counter
from functools import cache, cached_property
from pathlib import Path

from lessonguard.event import EDIT, MCP, WRITE, Event
from lessonguard.match.batch import Batch
from lessonguard.match.guard import Guard
from lessonguard.match.subject import Subject
from lessonguard.rules.scene_facts import RoutineFacts
from lessonguard.rules.scenes import read_scene
from lessonguard.rules.staging import staged_events

_NO_GUARD = Guard([], {})


@cache
def built_in() -> list[Event]:
    import yaml  # slow to import

    examples = []
    for name in ("commands.yaml", "edits.yaml", "calls.yaml"):
        content = (Path(__file__).with_name("routine") / name).read_bytes()
        examples += [read_scene(scene) for scene in yaml.load(content, Loader=yaml.CSafeLoader)]
    return examples


class Routine:
    """The built-in list and a team's additions."""

    def __init__(self, additions: list[Event]) -> None:
        self.examples = built_in() + additions

    @cached_property
    def _originals(self) -> dict[Subject, Event]:
        """The example that each subject was staged from. An edit is tried as each of the tools that could make it."""
        originals = {}
        for example in self.examples:
            tools = [EDIT, WRITE] if example.tool == EDIT else [""]
            for tool in tools:
                for subject in staged_events(_NO_GUARD, example, tool, RoutineFacts):
                    originals[subject] = example
        return originals

    @cached_property
    def _batch(self) -> Batch:
        return Batch(self._originals)

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(_kind(example.tool) for example in self.examples)

    def size(self, tools: list[str]) -> int:
        """How many examples of its own tools a guard is run on."""
        return sum(self._counts[kind] for kind in set(map(_kind, tools)))

    def hits(self, guard: Guard) -> list[Event]:
        fired = [self._originals[subject] for subject in self._batch.candidates(guard) if guard.match(subject)]
        return list(dict.fromkeys(fired))


def _kind(tool: str) -> str:
    if tool.startswith(MCP):
        return MCP
    return EDIT if tool == WRITE else tool
