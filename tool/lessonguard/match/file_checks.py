"""A line may check that a file is missing before it writes it, as in `[ -f .env ] || cp .env.example .env`."""

from lessonguard.quickregex import own_regex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lessonguard.match.subject import Target
    from lessonguard.shell.script import Command

_CHECK = own_regex(r"(?:test|\[\[?)\s+(?P<negated>!\s+)?-[efs]\s+(?P<name>\S+)(?:\s+\]\]?)?")


def is_written_only_if_missing(target: "Target") -> bool:
    if not target.file or not target.command or not target.file.may_create:
        return False
    for command in target.earlier():
        check = _CHECK.fullmatch(command.typed.chars)
        if not check:
            continue
        paths = [target.facts.locate(name.path) for name in command.place.program.names(check["name"])]
        if paths != [target.file.path]:
            continue
        if check["negated"]:
            return target.command.runs_only_after(command)
        return _runs_on_failure_of(target.command, command)
    return False


def _runs_on_failure_of(command: "Command", check: "Command") -> bool:
    return command.position == check.position + 1 and check.may_fail and not command.runs_only_after(check)
