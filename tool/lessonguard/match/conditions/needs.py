"""`needs`: a command has not passed in this conversation or, with `since_edit`, not since certain files were edited."""

from lessonguard.event import BASH, EDIT, WRITE
from lessonguard.match.conditions import Condition
from lessonguard.match.marks import EDITED, PASSED, needs_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from lessonguard.match.conditions import Fields
    from lessonguard.match.subject import Target


class Needs(Condition):
    def __init__(self, field: str, value: "Fields", guard: "Fields") -> None:
        super().__init__(field, value, guard)
        self.command: str = value["command"]
        self.since_edit: list[str] = value.get("since_edit", [])
        self.key = needs_key(guard)
        self.case_sensitive = bool(guard.get("case_sensitive"))

    def holds(self, target: "Target") -> bool:
        memory = target.facts.memory
        if target.facts.needs_are_met:
            return False
        if memory is None:
            return True
        if self.since_edit:
            is_due = memory.has(EDITED + self.key)
        else:
            is_due = not memory.has(PASSED + self.key)
        return _is_due_within_line(target, is_due)

    def describe(self) -> str:
        from lessonguard.match.conditions.paths import globs_in_words

        missing = f"no command that matches `{self.command}` has passed"
        if self.since_edit == ["**"]:
            return f"any file was edited and {missing} since"
        if self.since_edit:
            return f"a file {globs_in_words(self.since_edit)} was edited and {missing} since"
        return f"{missing} in this conversation"

    def lookouts(self) -> "dict[str, tuple[list[str], Fields]]":
        lookouts: dict[str, tuple[list[str], Fields]] = {}
        lookouts[PASSED + self.key] = ([BASH], {"pattern": self.command, "case_sensitive": self.case_sensitive})
        if self.since_edit:
            lookouts[EDITED + self.key] = ([EDIT, WRITE], {"paths": self.since_edit})
        return lookouts

    def regexes(self) -> dict[str, str]:
        return {f"{self.field}.command": self.command}

    def globs(self) -> list[str]:
        return self.since_edit

    def is_volatile(self, tools: "Sequence[str]") -> bool:
        return True


def _is_due_within_line(target: "Target", is_due: bool) -> bool:
    """An earlier command of the same line may edit a file, or be the one that is needed."""
    if not target.command or not target.command.position:
        return is_due
    for mark, command in target.sightings():
        if not command or command.position >= target.command.position:
            break
        if mark.startswith(EDITED):
            is_due = True
        elif target.command.runs_only_after(command):
            is_due = False
    return is_due
