"""The built-in proposer. It needs no model: it finds what sets a lesson's wrong inputs apart from its right ones.

`commands` and `edits` compare one wrong input with the right ones. Each difference that they find is a `Candidate`,
with a score for how likely it is the mistake. The candidates are then tried on all the inputs, the best first.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lessonguard.event import Event
from lessonguard.propose.builtin.candidate import EDIT_TOOLS, Candidate, DeclinedError, best_first, united
from lessonguard.propose.builtin.examples import evidence
from lessonguard.propose.builtin.hints import Hints
from lessonguard.propose.builtin.refine import ranked_candidates, refinements
from lessonguard.propose.builtin.waiver import own_mistake_waiver, same_mistake
from lessonguard.propose.message import message
from lessonguard.rules.documents import Lesson
from lessonguard.rules.scenes import with_keys

__all__ = ["DeclinedError", "candidates", "own_mistake_waiver", "refinements", "same_mistake"]
from lessonguard.rules.schema import MAX_PATTERN, MIN_PATTERN

MAX_CANDIDATES = 6
_MAX_TRIED = 40  # candidates for one input
_BY_HAND = "If it needs one, write a guard for `lessonguard propose`, or run `lessonguard dream --model MODEL`."


def candidates(lesson: Lesson) -> Iterator[dict[str, Any]]:
    """Fields for guards, best first. Each fires on every wrong input of the lesson, and on no right one."""
    wrongs = [_call(example) for example in lesson.examples("wrong")]
    rights = [_call(example) for example in lesson.examples("right") if _is_call(example)]
    _check_inputs(wrongs, rights)
    found = _explanations(wrongs, rights, Hints(lesson))
    if not found:
        verdict = "It recurs, but" if lesson.count > 1 else "This looks like a one-off:"
        raise DeclinedError(f"{verdict} no lasting difference marks the wrong input. {_BY_HAND}")
    tool = "Bash" if wrongs[0].is_command else EDIT_TOOLS
    for candidate in found[:MAX_CANDIDATES]:
        yield {"tool": tool, **candidate.fields, "message": message(lesson), **evidence(candidate, wrongs, rights)}


def _check_inputs(wrongs: list[Event], rights: list[Event]) -> None:
    if not wrongs:
        raise DeclinedError(
            "The lesson has no `wrong` input to learn from. Add one, or run `lessonguard dream --model MODEL`."
        )
    if any(wrong in rights for wrong in wrongs):
        raise DeclinedError(
            "The same input is both wrong and right, so a retry fixed it. Keep the lesson as a note, or correct it."
        )
    if not all(map(_is_call, wrongs)):
        raise DeclinedError(f"A `wrong` input is neither a command nor an edit. {_BY_HAND}")
    if len({wrong.is_command for wrong in wrongs}) > 1:
        raise DeclinedError("The `wrong` inputs mix commands and edits. Split the lesson in two.")


def _is_call(example: Event) -> bool:
    return example.is_command or example.tool in EDIT_TOOLS


def _call(example: Event) -> Event:
    """These guards look at nothing but the call itself."""
    return with_keys(example, output=None, failed=None, given=None, after=None)


def _explanations(wrongs: list[Event], rights: list[Event], hints: Hints) -> list[Candidate]:
    """The candidates that hold for the whole lesson: each input's best, then these united, then the rest."""
    best: list[Candidate] = []
    rest: list[Candidate] = []
    for wrong in wrongs:
        ranked = _that_hold(wrong, rights, hints)
        best += ranked[:1]
        rest += ranked[1:]
    if len(best) > 1:
        best.append(united(best))
    distinct = {repr(candidate.fields): candidate for candidate in best + best_first(rest)}.values()
    return [candidate for candidate in distinct if _catches(candidate, wrongs)]


def _that_hold(wrong: Event, rights: list[Event], hints: Hints) -> list[Candidate]:
    ranked = map(_long_enough, ranked_candidates(wrong, rights, hints)[:_MAX_TRIED])
    return [candidate for candidate in ranked if _catches(candidate, [wrong]) and not any(map(candidate.fires, rights))]


def _catches(candidate: Candidate, wrongs: list[Event]) -> bool:
    if len(candidate.pattern) > MAX_PATTERN or (re.search(candidate.pattern, "") and not candidate.is_about_the_file):
        return False
    return all(map(candidate.fires, wrongs))


def _long_enough(candidate: Candidate) -> Candidate:
    if candidate.is_about_the_file or len(candidate.pattern) >= MIN_PATTERN:
        return candidate
    return replace(candidate, head=f"(?:{candidate.pattern})", tail="")
