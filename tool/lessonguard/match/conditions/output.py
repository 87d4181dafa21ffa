"""`output`: a regex that matches what the call printed, or its error, whatever the exit status."""

from lessonguard.event import STOP
from lessonguard.match.conditions.regex import RegexCondition

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from lessonguard.match.subject import Target


class Output(RegexCondition):
    looks_at = "output"
    is_about_one_command = False

    def holds(self, target: "Target") -> bool:
        if target.event.output is None:  # before the call, only the guard's other conditions are decided
            return True
        output = target.subject.output
        found = self.for_lines.search(output)
        if not found or target.event.refused:
            return False
        start = output.rfind("\n", 0, found.start()) + 1
        target.printed = output[start : found.end()] + output[found.end() :].partition("\n")[0]
        return True

    def describe(self) -> str:
        return f"its output matches `{self.regex}`"

    def misfit(self, tools: "Sequence[str]") -> str | None:
        if STOP in tools:
            return "`output` can never hold at `Stop`, which prints nothing."
        return None
