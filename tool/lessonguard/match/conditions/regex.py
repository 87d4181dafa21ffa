"""What the conditions share whose value is a regex."""

from lessonguard.event import BASH
from lessonguard.match.conditions import Condition
from lessonguard.quickregex import DOTALL, IGNORECASE, MULTILINE, compiled, program_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from re import Pattern

    from lessonguard.match.conditions import Fields
    from lessonguard.prefilter import Alternatives


class RegexCondition(Condition):
    def __init__(self, field: str, value: str, guard: "Fields") -> None:
        super().__init__(field, value, guard)
        self.regex = value
        self.is_typed = guard.get("scope") == "typed"
        case = 0 if guard.get("case_sensitive") else IGNORECASE
        self.command_flags = case | DOTALL
        self.line_flags = case | MULTILINE

    @property
    def for_commands(self) -> "Pattern[str]":
        """A command is one piece, however many lines it has."""
        return compiled(self.regex, self.command_flags)

    @property
    def for_lines(self) -> "Pattern[str]":
        return compiled(self.regex, self.line_flags)

    def words(self) -> "Alternatives":
        from lessonguard.match.literals import required_words  # the hook reads them from the index

        return required_words(self.regex)

    def regexes(self) -> dict[str, str]:
        return {self.field: self.regex}

    def prepare(self, tools: "Sequence[str]") -> None:
        program_of(self.regex, self.line_flags)


class CallRegexCondition(RegexCondition):
    """Its regex is tested on the call itself: a command, or the lines of any other call."""

    def prepare(self, tools: "Sequence[str]") -> None:
        if BASH in tools:
            program_of(self.regex, self.command_flags)
        if list(tools) != [BASH]:
            super().prepare(tools)
