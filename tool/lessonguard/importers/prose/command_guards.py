"""Guards on shell commands: those that a rule bans, and those that have to wait for a duty."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import replace

from lessonguard.event import BASH, Event
from lessonguard.importers.base import Fields, UnusableError
from lessonguard.importers.prose.found import Guarded
from lessonguard.importers.prose.span_kinds import without_placeholders
from lessonguard.propose.builtin.naming import count_commands, named_step
from lessonguard.propose.rules.calls import Calls, calls_of, commands
from lessonguard.propose.rules.guards import fires, with_examples
from lessonguard.rules.team_rule import Rule
from lessonguard.shell.programs.usage import Trait, has_trait
from lessonguard.text.regexes import any_of, escape

NOT_TOLD_APART = "A guard could not tell what it bans from what it advises."
WORD_END = r"(?![\w-])"
# A ban on a package manager, or on one of these git commands, does not mean the forms that only look.
_WITH_A_LISTING = ("git stash", "git submodule", "git worktree", "git tag", "git branch", "git remote")
_QUERIES = r"^\S+ (view|info|show|search|help|--version|-[vV])( |$)"
_LOOKS = r"^\S+ \S+ (list|show|status|--list|-l)( |$)"


def of_commands(banned: Sequence[str], advised: Sequence[str] = (), branch: tuple[str, ...] = ()) -> Guarded:
    """What the rule advises never sets its guard off."""
    advised = [without_placeholders(line) for line in advised]
    lines = [_without_sample_operand(without_placeholders(line), advised) for line in banned]
    if any(count_commands(line) > 1 or "|" in line for line in lines):
        raise UnusableError("It is about several commands together.")
    calls = commands(lines)
    fields = calls.fields | {"unless": _excuses(calls.fields, lines, advised)}
    if any(fires(fields, Event(BASH, line)) for line in advised):
        raise UnusableError(NOT_TOLD_APART)
    rule = Rule(command=tuple(lines), branch=branch)
    return Guarded.of(rule, Calls(fields, calls.meant, as_events(advised) + calls.others))


def of_duty(rule: Rule) -> Guarded:
    """A command that only lists is not the step that has to wait."""
    calls = calls_of(rule)
    if any(line in _WITH_A_LISTING for line in rule.command):
        calls = replace(calls, fields=calls.fields | {"unless": f"{calls.fields['unless']}|{_LOOKS}"})
    return Guarded.of(rule, calls, rule.needs)


def _excuses(fields: Fields, banned: Sequence[str], advised: Sequence[str]) -> str:
    excuses = [fields["unless"]]
    if any(has_trait(line, Trait.PACKAGE_MANAGER) for line in banned):
        excuses.append(_QUERIES)
    if any(line in _WITH_A_LISTING for line in banned):
        excuses.append(_LOOKS)
    for line in advised:
        if fires(fields, Event(BASH, line)):
            excuses.append(_what_it_adds(line, banned))
    return "|".join(dict.fromkeys(excuses))


def _without_sample_operand(line: str, advised: Sequence[str]) -> str:
    """In "not `pip install requests` but `uv add requests`" the package is only an example."""
    step = named_step(line)
    start, _, last = line.rpartition(" ")
    if not step.operands or step.operands[-1].value != last or step.operands[-1].follows:
        return line
    if any(other.endswith(f" {last}") for other in advised):
        return start
    return line


def _what_it_adds(advised: str, banned: Sequence[str]) -> str:
    """A regex for what makes a banned command the advised one: a wrapper, a folder, a flag or a subcommand."""
    known = set(" ".join(banned).split())
    words = advised.split()
    added = [word for word in words if word not in known]
    if not added:
        raise UnusableError(NOT_TOLD_APART)
    if added[0] == words[0]:
        wrapper = words[0]
        if len(added) > 1 and "/" not in wrapper:  # with its subcommand, as in `uv run`
            wrapper = " ".join(words[:2])
        return escape(wrapper) + WORD_END
    flags = [word.partition("=")[0] for word in added if re.match(r"--?\w", word)]
    return " " + escape((flags or added)[0]) + WORD_END


def of_flags(flags: Sequence[str]) -> Guarded:
    """For flags that mean the same to whichever program has them, such as `--no-verify`."""
    fields = {"tool": BASH, "pattern": rf"^\S+ (.* )?{any_of(list(flags))}{WORD_END}"}
    wrong = [f"git commit {flags[0]}", f"./run.sh {flags[-1]} now"]
    right = ["git commit", f"git commit -m {shlex.quote('Avoid ' + flags[0])}"]
    return Guarded(with_examples(fields, as_events(wrong), as_events(right)), {"wrong": wrong[:1]})


def as_events(lines: Sequence[str]) -> list[Event]:
    return [Event(BASH, line) for line in lines]
