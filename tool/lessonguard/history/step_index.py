"""Find the few past steps that a guard may fire on, by the words that it requires of a call and of its output.

The matcher's `Batch` keeps a set of words for each event. Over thousands of calls and their outputs that would fill
the memory, so here each text keeps its distinct words in one string.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

from lessonguard.event import BASH, FILE_TOOLS, MCP, Event, without_colours
from lessonguard.match.guard import Guard
from lessonguard.prefilter import Alternatives, Haystack, haystack_of


class StepIndex:
    """Steps are known by their positions. The words of one are worked out when a guard first needs them."""

    def __init__(self, steps: list[Event]) -> None:
        self._words_of_call = cache(lambda position: _words_of(haystack_of(steps[position])))
        self._words_of_output = cache(lambda position: _words_of(_output_haystack(steps[position])))
        self._without_output = {position for position, step in enumerate(steps) if step.output is None}
        self._by_tool: defaultdict[str, set[int]] = defaultdict(set)
        for position, step in enumerate(steps):
            if not step.is_too_long:
                self._by_tool[step.tool].add(position)

    def candidates(self, guard: Guard) -> set[int]:
        """All the steps that the guard fires on, and some more. The matcher decides."""
        found: set[int] = set()
        for tool, positions in self._by_tool.items():
            if may_watch(guard, tool):
                found |= positions
        for alternatives in guard.words:
            found = _holding(alternatives, self._words_of_call, found)
        if not guard.follows_output:
            return found
        undecided = found & self._without_output
        return undecided | _holding(guard.other_words["output"], self._words_of_output, found - undecided)


def may_watch(guard: Guard, tool: str) -> bool:
    """False where the guard can fire on no call of this tool."""
    if tool.startswith(MCP):  # a guard may name these with wildcards
        return any(watched.startswith(MCP) for watched in guard.tools)
    if tool == BASH or tool in FILE_TOOLS:  # a command or a patch can do the work of any tool for files
        return tool in guard.tools or guard.watches_files
    return tool in guard.tools


def _output_haystack(step: Event) -> Haystack:
    return Haystack(without_colours(step.output or ""))


def _words_of(haystack: Haystack) -> str:
    return haystack.text + haystack.glued


def _holding(alternatives: Alternatives, words_at: Callable[[int], str], among: set[int]) -> set[int]:
    """Those that hold all the needles of one alternative, even if only within longer words."""
    found: set[int] = set()
    for needles in alternatives:
        left = among
        for word in sorted(map(str.strip, needles), key=len, reverse=True):  # the longest rules out the most
            left = {position for position in left if word in words_at(position)}
        found |= left
    return found
