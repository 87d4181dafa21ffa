"""`unless`: a second regex, which excuses a match."""

from lessonguard.match.conditions.regex import CallRegexCondition
from lessonguard.prefilter import ANYTHING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lessonguard.match.subject import Target
    from lessonguard.prefilter import Alternatives


class Unless(CallRegexCondition):
    def holds(self, target: "Target") -> bool:
        if target.file or not target.event.is_command:
            return not self.for_lines.search(target.text)
        texts = [target.text]
        if target.command and self.is_typed:
            texts += target.command.sources
        if target.command and target.command.context:
            texts.append(target.command.context + target.text)
        return not any(map(self.for_commands.search, texts))

    def describe(self) -> str:
        return f"it does not match `{self.regex}`"

    def words(self) -> "Alternatives":
        return ANYTHING  # it holds where its words are absent
