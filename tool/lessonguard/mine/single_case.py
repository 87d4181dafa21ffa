"""Whether a fix is so plain that one case is enough to believe it."""

import re
from difflib import SequenceMatcher

from lessonguard.mine.differences import Fix, Kind
from lessonguard.mine.likeness import are_related
from lessonguard.propose.symptoms import Symptom
from lessonguard.propose.symptoms.lines import LOCATION
from lessonguard.propose.symptoms.naming import Role
from lessonguard.shell.programs.usage import Trait

_FULL_PATH = re.compile(r"[ =]/|^/")
_MISSPELLED = 0.75  # how similar a slip is to the name that was meant


def is_clear(fix: Fix, symptom: Symptom) -> bool:
    if not symptom.part or symptom.part.only_looks_up or _may_be_chance(fix):
        return False
    if fix.kind is Kind.STEP:  # the agent chained the two, so it took the step to be needed
        return fix.right is not None and fix.right.text.startswith(f"{fix.new} && ")
    if symptom.is_unknown_name:
        return True
    if not _refused_to_start(symptom):
        return False
    if fix.kind is Kind.QUOTE:
        return bool(symptom.shell)
    return _changes_how_it_is_called(fix, symptom)


def _may_be_chance(fix: Fix) -> bool:
    if fix.kind in (Kind.RETRY, Kind.DIRECTORY, Kind.READ):
        return True
    if _FULL_PATH.search(fix.new):  # such a path holds only on one machine
        return True
    return not fix.is_only_change


def _refused_to_start(symptom: Symptom) -> bool:
    """Whether the program rejected the call itself, rather than doing its work and finding fault with a file."""
    if symptom.line and not symptom.regex:  # it said too little to tell
        return False
    return symptom.is_brief and not LOCATION.match(symptom.line)


def _changes_how_it_is_called(fix: Fix, symptom: Symptom) -> bool:
    """Whether the fix is about the program or its options. One about its operands belongs to that one call."""
    assert symptom.part
    if symptom.part.main.has(Trait.SEARCH):  # a search fails whenever it finds nothing
        return False
    if fix.kind is Kind.PREFIX:
        return True
    if fix.kind is Kind.OTHER_COMMAND:
        return False
    if fix.kind is Kind.ADD:  # an option, or what `npm run X` and `sed -i ''` lacked
        return fix.new.startswith("-") or fix.new in ("run", "''", '""')
    if fix.kind is Kind.DROP:
        return all(word.startswith("-") for word in fix.old.split())
    return _corrects_a_name(fix, symptom)


def _corrects_a_name(fix: Fix, symptom: Symptom) -> bool:
    """A related program, or a name that is spelled nearly the same."""
    assert symptom.part
    if fix.old in symptom.part.programs and are_related(fix.old, fix.new.partition(" ")[0]):
        return True
    is_about_option = symptom.named is not None and symptom.named.role is Role.OPTION
    if fix.old not in symptom.part.main.head and not is_about_option:
        return False
    return SequenceMatcher(None, fix.old, fix.new).ratio() > _MISSPELLED
