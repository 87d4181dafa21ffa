"""What sets a command that worked apart from one that failed. A lesson states this, and no whole command line."""

import re
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from enum import Enum

from lessonguard.event import Event
from lessonguard.mine.likeness import are_related
from lessonguard.propose.symptoms.naming import Named, Role
from lessonguard.propose.symptoms.parts import Part
from lessonguard.shell.programs.usage import Trait, has_trait

_MAX_WORDS = 4  # a longer change belongs to that one command, and is no advice for the next
# Options and variables that an agent adds to see more of a failure, or to accept it. They fix nothing.
_PROBING = re.compile(
    r"\w*(DEBUG|VERBOSE|TRACE|LOG|COLOR|UPDATE|SEED)\w*=.*|-[vqxshkn]+|-\d+|--?(verbose|quiet|silent|debug|trace|help"
    r"|tb|no-?capture|no-color|update.*|run|count|lf|last-failed|reporter|json|jq|list|collect-only|timeout)(=.*)?"
)
_ID = re.compile(r"\b(?:\d+|(?=[a-f]*\d)[0-9a-f]{7,})\b")  # a number or a hash


class Kind(Enum):
    """The kinds of fix. Each value is the advice that a lesson gives."""

    SWAP = "Use `{new}` in place of `{old}`."
    DROP = "Leave out `{old}`."
    ADD = "Add `{new}`."
    PREFIX = "Put `{new}` in front of it."
    QUOTE = "Put such a word in single quotes."
    OTHER_COMMAND = "Use `{new}` instead."
    STEP = "Run `{new}` first, then try again."
    DIRECTORY = "Check the working directory first, or give a full path."
    READ = "Read the file again first, and copy its exact text."
    RETRY = "It has passed on a later try. Check that it took no effect, then try again."
    EDIT = ""  # the project's files were at fault, and not the call


@dataclass(frozen=True)
class Fix:
    kind: Kind
    old: str = ""
    new: str = ""
    is_only_change: bool = field(default=True, compare=False)
    right: Event | None = field(default=None, compare=False)  # the call that worked, cut down
    whole_line: str = field(default="", compare=False)  # masking needs it to tell what is secret

    @property
    def advice(self) -> str:
        return self.kind.value.format(old=self.old, new=self.new)


@dataclass(frozen=True)
class _Change:
    """A run of words that differs between two commands."""

    at: int
    old: tuple[str, ...]
    new: tuple[str, ...]


def without_ids(text: str) -> str:
    return _ID.sub("N", text)


def differences(wrong: Part, right: Part, named: Named | None) -> list[Fix]:
    """Each thing that changed, and may matter again. Where there are several, other cases must tell which did."""
    for line in right.setup:
        if line not in wrong.setup:
            return [Fix(Kind.STEP, new=line)]
    if _gained_quotes(wrong, right, named):
        return [Fix(Kind.QUOTE)]
    if wrong.words == right.words:
        return []
    changes = _changes(wrong, right)
    if named and named.is_name:
        fix = _fix_for_name(named, changes, wrong, right)
        return [fix] if fix else []
    return _fixes_for_any_word(changes, wrong, right)


def _gained_quotes(wrong: Part, right: Part, named: Named | None) -> bool:
    if wrong.words == right.words:
        return wrong.typed != right.typed
    if not named or named.is_name:
        return False
    return _is_quoted(named.word, right) and not _is_quoted(named.word, wrong)


def _fixes_for_any_word(changes: list[_Change], wrong: Part, right: Part) -> list[Fix]:
    """The error blames no name, so each change may be the fix."""
    fixes = list(filter(None, map(_fix_of, changes)))
    is_only_change = len(fixes) == len(changes) == 1
    if not is_only_change and wrong.main.identity != right.main.identity:
        return [Fix(Kind.OTHER_COMMAND, new=" ".join([*right.main.wrappers, *right.main.head]))]
    fixes = [replace(fix, is_only_change=is_only_change) for fix in fixes]
    # An operand that changed is the likelier fix, and not an option beside it.
    if not set(wrong.operands) <= set(right.words):
        return [fix for fix in fixes if is_only_change or fix.kind is Kind.SWAP]
    return list(dict.fromkeys(fixes + _changed_options(wrong, right)))


def _changed_options(wrong: Part, right: Part) -> list[Fix]:
    fixes = []
    for flag in sorted(right.flags - wrong.flags):
        if not _PROBING.fullmatch(flag):
            fixes.append(Fix(Kind.ADD, new=flag, is_only_change=False))
    for flag in sorted(wrong.flags - right.flags):
        fixes.append(Fix(Kind.DROP, old=flag, is_only_change=False))
    return fixes


def _changes(wrong: Part, right: Part) -> list[_Change]:
    changes = []
    for action, start, end, new_start, new_end in SequenceMatcher(None, wrong.words, right.words).get_opcodes():
        change = _Change(start, wrong.typed[start:end], right.typed[new_start:new_end])
        if action != "equal" and (change.old or not all(map(_PROBING.fullmatch, change.new))):
            changes.append(change)
    return changes


def _fix_for_name(named: Named, changes: list[_Change], wrong: Part, right: Part) -> Fix | None:
    """Of all that changed, only what happened to the word at fault is the fix."""
    if _still_has(right, named.word):  # then it lacked something in front of it
        ahead = [change for change in changes if change.at <= _place(named, wrong)]
        return _fix_of(ahead[0]) if len(ahead) == 1 else None
    if named.role is Role.PROGRAM:
        return _other_program(named, changes, right)
    if wrong.main.program != right.main.program:
        return Fix(Kind.OTHER_COMMAND, new=_outline(right))
    if named.role is Role.SUBCOMMAND:
        return Fix(Kind.SWAP, f"{named.owner} {named.word}", _outline(right, without=wrong.flags))
    if named.role is Role.VALUE:
        return _other_value(named, changes)
    return _other_option(named, wrong, right)


def _still_has(part: Part, word: str) -> bool:
    return word in part.words or word in part.flags or word in re.split("[ =,]", part.text)


def _other_option(named: Named, wrong: Part, right: Part) -> Fix:
    added = [flag.name for flag in right.main.flags if flag.name not in wrong.flags]
    if len(added) == 1 and not _PROBING.fullmatch(added[0]):
        return Fix(Kind.SWAP, named.word, added[0])
    return Fix(Kind.DROP, named.word)


def _other_program(named: Named, changes: list[_Change], right: Part) -> Fix | None:
    for change in changes:
        if named.word not in change.old:
            continue
        if not change.new:
            return Fix(Kind.DROP, named.word)
        if len(changes) == 1 and len(change.old) == 1 and len(change.new) <= 2:
            return _fix_of(change)
        if are_related(named.word, change.new[0]):
            return Fix(Kind.SWAP, named.word, change.new[0])
        return Fix(Kind.OTHER_COMMAND, new=_outline(right))
    return None


def _other_value(named: Named, changes: list[_Change]) -> Fix | None:
    for change in changes:
        old = re.split("[ =,]", " ".join(change.old))
        if named.word not in old:
            continue
        new = [word for word in re.split("[ =,]", " ".join(change.new)) if word and word not in old]
        if len(new) == 1:
            return Fix(Kind.SWAP, named.word, new[0])
        if len(change.old) == 1:  # otherwise its option was dropped too, and this advice would leave that behind
            return Fix(Kind.DROP, named.word)
    return None


def _fix_of(change: _Change) -> Fix | None:
    if len(change.old) > _MAX_WORDS or len(change.new) > _MAX_WORDS:
        return None
    if "..." in "".join(change.old + change.new):  # it stands for data that was left out
        return None
    old = without_ids(" ".join(change.old))
    new = without_ids(" ".join(change.new))
    if old == new:
        return None
    if old and new:
        return Fix(Kind.SWAP, old, new)
    if old:
        return Fix(Kind.DROP, old)
    return _addition(change)


def _addition(change: _Change) -> Fix | None:
    added = " ".join(change.new)
    if change.at == 0:
        if has_trait(change.new[0], Trait.INCIDENTAL):
            return None
        return Fix(Kind.PREFIX, new=added)
    options = [word for word in change.new if word.startswith("-")]
    return Fix(Kind.ADD, new=" ".join(options) or without_ids(added))


def _outline(part: Part, without: set[str] | None = None) -> str:
    """A command without its operands, which belonged to that one call."""
    flags = [flag.name for flag in part.main.flags if flag.name not in (without or ()) and flag.value is None]
    return " ".join([*part.main.head, *flags[:2]])


def _place(named: Named, part: Part) -> int:
    return part.words.index(named.word) if named.word in part.words else len(part.words)


def _is_quoted(word: str, part: Part) -> bool:
    return any(value == word and typed != word for value, typed in zip(part.words, part.typed, strict=True))
