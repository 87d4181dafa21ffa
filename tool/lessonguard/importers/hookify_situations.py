"""hookify's rules about more than a command or new text: what an edit removes, other tools, and the end of a turn."""

import re
from dataclasses import dataclass, replace

from lessonguard.event import EDIT, STOP, WEB_FETCH, WRITE, Event
from lessonguard.importers.base import Fields, UnusableError
from lessonguard.importers.clauses import OLD_TEXT, REGEX, TRANSCRIPT, Clause
from lessonguard.importers.translation import long_enough, path_guards
from lessonguard.propose.examples.constraints import PATH, TEXT, all_hold
from lessonguard.propose.examples.edits import edits_for
from lessonguard.propose.examples.samples import samples
from lessonguard.rules.scenes import Scene
from lessonguard.text.regexes import escape, grouped, tokens

_COMMAND_START = re.compile(r"[a-z./][\w./-]*( |$)")


@dataclass(frozen=True)
class Situation:
    tools: list[str]
    fields: Fields  # with its examples, which the gate runs
    note: str


def at_stop(clauses: list[Clause]) -> Situation:
    """A command that the transcript lacks becomes one that has not passed."""
    clause = clauses[0]
    if len(clauses) > 1 or clause.field != TRANSCRIPT or not clause.negated:
        raise UnusableError("Of a stop rule, a guard can take only one `transcript not_contains COMMAND`.")
    if clause.operator == REGEX:
        regex = clause.value
        commands = samples(regex)
    else:  # hookify's own example lists commands with `|`
        commands = [command.strip() for command in clause.value.split("|")]
        regex = "|".join(map(escape, commands))
    if not commands or not all(map(_COMMAND_START.match, commands)):
        raise UnusableError(f"This stop rule looks for `{clause.value}`, and a guard remembers only commands that ran.")
    fields = {
        "needs": {"command": regex},
        "should_match": [{"tool": STOP}, {"tool": STOP, "after": [{"command": commands[0], "failed": True}]}],
        "should_not_match": [{"tool": STOP, "after": [line]} for line in (commands[0], f"cd app && {commands[-1]}")],
    }
    return Situation([STOP], fields, "The command must have run and passed. In hookify any mention of it was enough.")


def on_removal(clauses: list[Clause]) -> Situation:
    """`old_text`, perhaps with the same text barred from the new text, and with clauses on the path."""
    on_paths = [clause for clause in clauses if clause.field == PATH]
    old = next(clause for clause in clauses if clause.field == OLD_TEXT)
    others = set(clauses) - {*on_paths, old, replace(old, field=TEXT, negated=True)}
    found = samples(old.regex)
    if others or old.negated or not found or {"^", "$"} & set(tokens(old.regex)):
        raise UnusableError("A guard can take `old_text` only as one text that the edit removes, wherever it stands.")
    where, path = _where(on_paths)
    fields: Fields = {"removes": old.regex, **_case_of(old), **where}
    text = found[0]
    fields["should_match"] = [Event(EDIT, new, path, old=text) for new in ("", "0")]
    fields["should_not_match"] = [Event(EDIT, f"{text}\n0", path, old=text), Event(EDIT, text, path, old="0")]
    return Situation([EDIT, WRITE], fields, "It fires when the change removes that text, and not when it keeps it.")


def _where(on_paths: list[Clause]) -> tuple[Fields, str]:
    """The `paths` for these clauses, and a file among them."""
    if not on_paths:
        return {}, "src/app.py"
    where = path_guards(on_paths)
    fitting = [edit.path for edit in edits_for(on_paths) if all_hold(on_paths, edit)]
    if not where or not fitting:
        raise UnusableError("Beside `old_text`, its `file_path` must be simple enough to write as globs.")
    return where[0], fitting[0]


def _case_of(clause: Clause) -> Fields:
    return {} if clause.ignores_case else {"case_sensitive": True}


def on_argument(clauses: list[Clause], tools: list[str]) -> Situation:
    """One argument of WebFetch or of MCP tools."""
    clause = clauses[0]
    found = samples(clause.regex)
    is_fetch = WEB_FETCH in tools
    if len(clauses) > 1 or clause.negated or not found:
        raise UnusableError(f"For {tools[0]}, a guard can take only one condition, which an argument must match.")
    if is_fetch and (tools != [WEB_FETCH] or clause.field != "url"):
        raise UnusableError("Of WebFetch a guard sees only `url`, and other tools need a rule of their own.")
    values = list(found)
    for text in found:
        values += [f"{text} 1", f"1 {text}"]
    firing: list[Scene] = []
    silent: list[Scene] = []
    for value in [*values, "0", "https://example.org/"]:
        examples = firing if clause.holds(value) else silent
        examples.append(_call(tools[0], clause.field, value))
    fields = {"pattern": _argument_pattern(clause, is_fetch), **_case_of(clause)}
    return Situation(tools, fields | {"should_match": firing[:3], "should_not_match": silent[:3]}, "")


def _argument_pattern(clause: Clause, is_fetch: bool) -> str:
    """A pattern sees a bare URL, and an MCP call's arguments as lines of `name: value`."""
    pattern = clause.regex
    if not is_fetch:
        gap = "" if pattern.startswith("^") else r"[\s\S]*?"
        pattern = f"^{escape(clause.field)}: {gap}{grouped(pattern.removeprefix('^'))}"
    return long_enough(pattern)


def _call(tool: str, argument: str, value: str) -> Scene:
    return {"tool": tool.replace("*", "any"), "input": {argument: value}}
