"""Whether a later command has the same aim as one that failed."""

import re
from difflib import SequenceMatcher

from lessonguard.propose.symptoms.naming import Named, Role
from lessonguard.propose.symptoms.parts import Part
from lessonguard.shell.programs.usage import Trait, usage_of

ALIKE = 0.5  # the likeness from which two commands count as one aim
_MISSPELLED = 0.8  # how similar a slip is to the word that was meant


def are_related(one: str, other: str) -> bool:
    """Two programs for one job. Also `sed` and `gsed`, or `python3` and `python3.12`."""
    stems = {name.rpartition("/")[2].rstrip("0123456789.") for name in (one, other)}
    return len(stems) == 1 or f"g{one}" == other or f"g{other}" == one or other in usage_of(one).relatives


def likeness(wrong: Part, right: Part, named: Named | None) -> float:
    """From 0 to 1: how surely a later command has the same aim. The word at fault does not count."""
    if right.only_looks_up and not wrong.only_looks_up:
        return 0
    blamed = _blamed(named)
    words = _other_words(wrong, blamed)
    if not words:
        return float(are_related(wrong.programs[0], right.programs[0]) or blamed in right.words)
    shared = sum(word in right.words for word in words)
    share = shared / len(words)
    if wrong.main.identity == right.main.identity or _share_a_target(wrong, right):
        return max(share, ALIKE)
    if _may_replace(wrong, right, named, differs_in_one_word=shared >= len(words) - 1 > 0):
        return share
    return 0


def _blamed(named: Named | None) -> str:
    if named and named.is_name:
        return named.word
    return ""


def _other_words(part: Part, blamed: str) -> list[str]:
    return [word for word in part.words if word.partition("=")[0] != blamed]


def _may_replace(wrong: Part, right: Part, named: Named | None, differs_in_one_word: bool) -> bool:
    """Two different commands share words by chance too, so it takes more than that."""
    if wrong.main.program == right.main.program and _has_other_aim(wrong, right, named):
        return False
    if right.is_filler and not wrong.is_filler:
        return False
    return bool(_blamed(named)) or differs_in_one_word or are_related(wrong.programs[0], right.programs[0])


def _share_a_target(wrong: Part, right: Part) -> bool:
    """Both run something on one file, as two ways to start the same tests do."""
    if wrong.main.has(Trait.FILE_TOOL) or right.main.has(Trait.FILE_TOOL) or right.main.program in ("git", "gh"):
        return False
    return any(re.search(r"\w[./]\w", operand) and operand in right.operands for operand in wrong.operands)


def _has_other_aim(wrong: Part, right: Part, named: Named | None) -> bool:
    """Another subcommand means another aim, unless the first was refused, misspelled or only lacked a word."""
    if named and named.role in (Role.SUBCOMMAND, Role.VALUE, Role.PROGRAM):
        return False
    old, new = " ".join(wrong.main.subcommands), " ".join(right.main.subcommands)
    return old not in new and SequenceMatcher(None, old, new).ratio() < _MISSPELLED
