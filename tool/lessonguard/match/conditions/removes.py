"""`removes`: the edit leaves fewer matches of a regex than it found."""

from lessonguard.event import BASH, EDIT, WRITE
from lessonguard.match.conditions.regex import RegexCondition
from lessonguard.prefilter import ANYTHING, KIND_NEEDLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from lessonguard.match.subject import Target
    from lessonguard.prefilter import Alternatives


class Removes(RegexCondition):
    def holds(self, target: "Target") -> bool:
        if not target.file or not target.file.is_text_known:
            return False
        before = target.text_before()
        if before is None:
            return True
        return self._count(before) > self._count(target.file.text.replace("\r\n", "\n"))

    def describe(self) -> str:
        return f"the change removes text that matches `{self.regex}`"

    def words(self) -> "Alternatives":
        words = super().words()
        if words == ANYTHING:
            return ANYTHING
        # Only an edit spells out what it replaces.
        return [*words, [KIND_NEEDLES[WRITE]], [KIND_NEEDLES[BASH]]]

    def misfit(self, tools: "Sequence[str]") -> str | None:
        if EDIT not in tools and WRITE not in tools:
            return (
                f"`removes` is about edits, so it can never hold for {' or '.join(tools)}. Use `tool: [Edit, Write]`."
            )
        return None

    def is_volatile(self, tools: "Sequence[str]") -> bool:
        return True

    def _count(self, text: str) -> int:
        return sum(1 for _ in self.for_lines.finditer(text))
