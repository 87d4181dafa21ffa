"""hookify's rules as guards."""

import re
import warnings
from functools import partial
from pathlib import Path

from lessonguard.errors import WrongCallError
from lessonguard.event import BASH, EDIT, READ, WRITE, Event
from lessonguard.importers.base import Fields, Imported, UnusableError, read_text
from lessonguard.importers.clauses import OLD_TEXT, TRANSCRIPT, Clause
from lessonguard.importers.hookify_file import RuleFile
from lessonguard.importers.hookify_situations import Situation, at_stop, on_argument, on_removal
from lessonguard.importers.translation import command_guards, file_guards
from lessonguard.importers.wording import title_and_message
from lessonguard.match.backtracking import backtracks
from lessonguard.match.guard import Guard
from lessonguard.propose.examples.constraints import COMMAND, PATH, all_hold
from lessonguard.propose.examples.from_constraints import candidates
from lessonguard.propose.examples.sorting import Examples, sort_examples
from lessonguard.rules.scenes import quote
from lessonguard.rules.staging import try_on
from lessonguard.system import OutOfTimeError, TimeLimit

SHOWN_FIRING = 3  # examples in the guard's file
SHOWN_SILENT = 4
SECONDS_PER_RULE = 5
_BY_HAND = "Write its guard for `lessonguard propose`."


def read(path: Path) -> list[Imported]:
    files = [path]
    if path.is_dir():
        files = sorted((path / ".claude").glob("hookify.*.md")) or sorted(path.rglob("hookify.*.md"))
        files = files or sorted(path.glob("*.local.md"))
    if not files:
        raise WrongCallError(f"There is no hookify.*.local.md file in {path}. Name a rule, or the .claude folder.")
    return [_import_file(file) for file in files]


def _import_file(file: Path) -> Imported:
    name = re.sub(r"^hookify\.|(\.local)?\.md$", "", file.name)
    try:
        rule = RuleFile(read_text(file))
        name = rule.keys.get("name") or name
        with TimeLimit(SECONDS_PER_RULE), warnings.catch_warnings(action="ignore"):
            return _translate(rule, name)
    except (UnusableError, WrongCallError) as error:
        return Imported(name, reason=str(error))
    except OSError as error:
        return Imported(name, reason=f"It cannot be read: {error.strerror}. Check the file and its permissions.")
    except (OutOfTimeError, RecursionError, re.error):
        return Imported(name, reason=f"Its patterns are too involved to translate. {_BY_HAND}")


def _usable_clauses(rule: RuleFile) -> list[Clause]:
    if rule.keys.get("enabled", "").lower().startswith("false"):
        raise UnusableError("It is disabled.")
    if rule.event not in ("bash", "file", "all", "stop"):
        raise UnusableError(f"It is a {rule.event} rule, and guards see only tool calls and the end of a turn.")
    clauses = rule.clauses()
    if any(backtracks(clause.regex) for clause in clauses):
        raise UnusableError("A pattern can backtrack catastrophically. Simplify it: no repeat inside a repeat.")
    return clauses


def _translate(rule: RuleFile, name: str) -> Imported:
    clauses = _usable_clauses(rule)
    notes = _notes(rule, clauses)
    if situation := _situation(rule, clauses):
        tools = situation.tools
        ways = [situation.fields]
        notes += filter(None, [situation.note])
    else:
        tools = _tools(rule, clauses)
        ways = _faithful_guards(clauses, tools)
    # Imported lessons record a digest of this. Read counts only alone, as 0.1.0 dropped it from a list of tools.
    named = [tool for tool in tools if tool != READ] or tools
    identity = f"({named}, [{', '.join(clause.identity for clause in clauses)}])"

    title, message = title_and_message(rule.message, name)
    tool: str | list[str] = tools
    if len(tools) == 1:
        tool = tools[0]
    lesson: Fields = {"title": title, "tool": None, "fix": message, "notes": None}
    if tool != BASH:
        lesson["tool"] = tool
    if rule.message != message:
        lesson["notes"] = rule.message
    guards = [{"tool": tool, "message": message, **fields} for fields in ways]
    return Imported(name, identity, lesson, guards, notes=notes, original=partial(all_hold, clauses))


def _situation(rule: RuleFile, clauses: list[Clause]) -> Situation | None:
    fields = {clause.field for clause in clauses}
    if rule.event == "stop" or (rule.event == "all" and fields == {TRANSCRIPT}):
        return at_stop(clauses)
    if rule.is_about_arguments:
        return on_argument(clauses, rule.tools)
    if TRANSCRIPT in fields:
        raise UnusableError("A guard can take `transcript` only from a stop rule. Write it with `needs`.")
    if OLD_TEXT in fields and EDIT in _tools(rule, clauses):
        return on_removal(clauses)
    if OLD_TEXT in fields:
        raise UnusableError("Only an edit has `old_text`, so it never fired. Correct its `tool_matcher`.")
    return None


def _notes(rule: RuleFile, clauses: list[Clause]) -> list[str]:
    """Where the guard differs from the rule, or the rule from what its author may think."""
    notes = list(dict.fromkeys(rule.notes))
    on_paths = [clause for clause in clauses if clause.field == PATH]
    if rule.keys.get("action") == "block":
        notes.append("The rule used to block. An imported guard only warns.")
    if any(re.match(r"\^[\w.[(]", clause.regex) for clause in on_paths):
        notes.append("`^` in a path is the repository's root here. In hookify it was the root of the disk.")
    if on_paths == clauses and not rule.names_reads:
        notes.append("It fires on edits and writes of these files, not on reading them.")
    return notes


def _tools(rule: RuleFile, clauses: list[Clause]) -> list[str]:
    fields = {clause.field for clause in clauses}
    if fields == {COMMAND} and rule.event != "file":
        tools = [BASH]
    elif COMMAND not in fields and rule.event != "bash":
        tools = [EDIT, WRITE]
    else:
        raise UnusableError("It mixes commands and files, so it never fired. Correct its `event` or its fields.")
    if fields == {PATH} and rule.names_reads:
        tools.append(READ)
    return _narrowed(tools, rule.keys.get("tool_matcher") or "*")


def _narrowed(tools: list[str], named: str) -> list[str]:
    if named == "*":
        return tools
    wanted = [tool for tool in tools if re.search(rf"\b(Multi)?{tool}\b", named)]
    if not wanted:
        raise UnusableError(f"It is for the tool {named}, where a guard cannot see its fields.")
    return wanted


def _faithful_guards(clauses: list[Clause], tools: list[str]) -> list[Fields]:
    """The translations that agree with the rule on every input made up for it, with some of those as evidence."""
    events = candidates(clauses)
    if tools == [READ]:
        events = [Event(READ, "", event.path) for event in events]
    examples = sort_examples(partial(all_hold, clauses), unjudged=events)
    if len(examples.should_match) < 2:
        raise UnusableError(f"No inputs were found on which it fires. {_BY_HAND}")
    if len(examples.should_not_match) < 2:
        raise UnusableError(f"No inputs were found on which it is silent. {_BY_HAND}")
    evidence = {
        "should_match": examples.should_match[:SHOWN_FIRING],
        "should_not_match": examples.should_not_match[:SHOWN_SILENT],
    }
    translate = file_guards
    if tools == [BASH]:
        translate = command_guards
    faithful = []
    differences = []
    for fields in translate(clauses):
        if difference := _first_difference(Guard(tools, fields), examples):
            differences.append(difference)
        else:
            faithful.append(fields | evidence)
    if not faithful:
        raise UnusableError(f"No guard behaves as the rule does on {quote(differences[-1])}. {_BY_HAND}")
    return faithful


def _first_difference(guard: Guard, examples: Examples) -> Event | None:
    for example in examples.should_match:
        if not try_on(guard, example):
            return example
    for example in examples.should_not_match:
        if try_on(guard, example):
            return example
    return None
