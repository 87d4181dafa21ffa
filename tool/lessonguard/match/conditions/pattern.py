"""`pattern`: a regex over a command, a file's path and added text, a URL, or an MCP call's arguments."""

from lessonguard import prepared
from lessonguard.event import BASH, STOP, WRITE
from lessonguard.match.conditions.regex import CallRegexCondition
from lessonguard.shell.words import CLOSED, OPEN, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Sequence

    from lessonguard.match.subject import Target
    from lessonguard.shell.script import Command


_SEPARATORS = ";&{"  # between PowerShell's commands


class Pattern(CallRegexCondition):
    def holds(self, target: "Target") -> bool:
        if target.file:
            target.match = self._search_file(target)
        elif target.command and self.is_typed:
            target.match = next(filter(None, map(self.for_commands.search, target.command.sources)), None)
        elif target.command:
            target.match, target.pipe = self._search_command(target.command)
        elif target.event.is_command:
            target.match = self.for_commands.search(target.text)
        else:
            target.match = self.for_lines.search(target.text)
        return target.match is not None

    def describe(self) -> str:
        if self.is_typed:
            return f"it matches `{self.regex}`, exactly as typed"
        return f"it matches `{self.regex}`"

    def prepare(self, tools: "Sequence[str]") -> None:
        super().prepare(tools)
        if BASH in tools:
            self._spelled()

    def misfit(self, tools: "Sequence[str]") -> str | None:
        if STOP in tools:
            return "`pattern` can never hold at `Stop`, which has no text. Use `needs` or `when`."
        if self.is_typed and BASH not in tools:
            return "`scope: typed` has no effect, as it is about commands."
        return None

    def is_volatile(self, tools: "Sequence[str]") -> bool:
        return WRITE in tools  # it is compared with the file on disk

    def _search_file(self, target: "Target") -> "re.Match[str] | None":
        """Lines that an edit leaves as they were do not count."""
        assert target.file
        found = self.for_lines.search(target.text)
        if not found or not target.file.text:
            return found
        target.match = found  # for the case that the file's old text is not recorded
        before = target.text_before()
        if not before:
            return found
        from lessonguard.match.added_lines import new_match

        return new_match(self.for_lines, target.file.path, before, target.text)

    def _spells(self, characters: str) -> bool:
        """Whether the pattern asks for one of these by name."""
        spelled = self._spelled()
        return any(character in spelled for character in characters)

    def _spelled(self) -> str:
        spelled: str = prepared.result(f"spelled {self.regex}", self._find_spelled)
        return spelled

    def _find_spelled(self) -> str:
        from lessonguard.match.regexes import spelled_characters

        return "".join(sorted(spelled_characters(self.regex)))

    def _search_command(self, command: "Command") -> "tuple[re.Match[str] | None, str]":
        """The match, and the rest of the pipeline if it took that."""
        forms = command.forms
        if self._spells("(`"):
            forms = forms + command.whole_forms
        for form in forms:
            if found := self._search(form):
                return found, ""
        if command.script.line and not command.position and (found := self._search_line(command.script.line)):
            return found, ""
        if command.following and self._spells("|"):
            return self._search_pipeline(command, forms)
        return None, ""

    def _search_line(self, line: Text) -> "re.Match[str] | None":
        """A match that needs the signs between PowerShell's commands, as one about `&&` does."""
        if not self._spells(_SEPARATORS):
            return None
        without_separators = line.chars.translate(dict.fromkeys(map(ord, _SEPARATORS), "\0"))
        if self.for_commands.search(without_separators):
            return None
        return self._search(line)

    def _search(self, text: Text) -> "re.Match[str] | None":
        """The first match that starts where a match may start."""
        position = 0
        while position >= 0 and (found := self.for_commands.search(text.chars, position)):
            if text.starts[found.start() : found.start() + 1] != CLOSED:
                return found
            position = text.starts.find(OPEN, found.start())
        return None

    def _search_pipeline(self, command: "Command", forms: list[Text]) -> "tuple[re.Match[str] | None, str]":
        """A match that starts in this command, or at its pipe, and would fail if the pipes were not pipes."""
        downstream = command.downstream()
        typed = "".join([f" | {after.typed.chars}" for after in downstream])
        normalised = "".join([f" | {after.normalised.chars}" for after in downstream])
        for form in forms:
            for tail in dict.fromkeys([typed, normalised]):
                found = self._search(form + Text(tail[:2]) + Text(tail[2:], CLOSED))
                if found and not self.for_commands.match(found.string.replace("|", "\0"), found.start()):
                    return found, typed
        return None, ""
