"""`when.header`: a regex that matches near the top of the file, as it stands on disk."""

from lessonguard.event import BASH, FILE_TOOLS
from lessonguard.match.conditions.regex import RegexCondition

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from lessonguard.match.subject import Target


class Header(RegexCondition):
    looks_at = "top"

    def holds(self, target: "Target") -> bool:
        paths = target.named()
        if paths is None:
            return True
        for path in paths:
            top = target.facts.text(path, only_top=True)
            if top is None or self.for_lines.search(top):
                return True
        return False

    def describe(self) -> str:
        return f"the top of the file matches `{self.regex}`"

    def misfit(self, tools: "Sequence[str]") -> str | None:
        if {BASH, *FILE_TOOLS}.isdisjoint(tools):
            return f"`header` can never hold, as a call of {' or '.join(tools)} names no file."
        return None

    def is_volatile(self, tools: "Sequence[str]") -> bool:
        return True
