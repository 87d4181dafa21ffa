"""From history to the mistakes in it. A mistake is an error that comes back, or one with a clear fix.

1. `occurrences` reads the calls once, and groups the errors that say the same into families.
2. `recovery` and `differences` find what the agent did to get past each error.
3. `assessment` decides which families are mistakes, and which fix their cases agree on.
4. `wording` writes each of those as a lesson.

Paths that were not there take a way of their own, through `guessed_paths` and `path_wording`.
"""

from collections.abc import Iterable

from lessonguard.agents.transcript import TranscriptItem
from lessonguard.event import Event
from lessonguard.mine.assessment import Assessment, unknown_names_in
from lessonguard.mine.corrections import Corrections
from lessonguard.mine.guessed_paths import from_wrong_directory, guesses
from lessonguard.mine.mistakes import Mistake
from lessonguard.mine.occurrences import Survey
from lessonguard.mine.path_wording import lesson_of_directory, lesson_of_guess
from lessonguard.mine.wording import lesson_of

MAX_WORDED = 200  # only the weightiest mistakes are put into words, as masking is slow


def mine(events: Iterable[TranscriptItem], corrections: Corrections | None = None) -> list[Mistake]:
    """The mistakes that need no model. `corrections` gathers its excerpts on the way."""
    survey = Survey()
    for event in events:
        if corrections:
            corrections.see(event)
        if isinstance(event, Event):
            survey.see(event)
    return mistakes_in(survey)


def mistakes_in(survey: Survey) -> list[Mistake]:
    unknown_names = unknown_names_in(survey)
    found = []
    for family in survey.families.values():
        assessment = Assessment(family, survey, unknown_names)
        if family.kept and assessment.is_mistake():
            found.append(assessment)
    distinct = _one_for_each_failure(found)
    distinct.sort(key=lambda assessment: -assessment.weight)
    mistakes = [lesson_of(assessment) for assessment in distinct[:MAX_WORDED]]
    mistakes += map(lesson_of_guess, guesses(survey))
    misplaced = from_wrong_directory(survey)
    if misplaced.count > 1:
        mistakes.append(lesson_of_directory(misplaced))
    return mistakes


def _one_for_each_failure(found: list[Assessment]) -> list[Assessment]:
    """One failure prints several lines: its cause, and summaries that other failures print too."""
    explained: set[int] = set()
    distinct = []
    for assessment in sorted(found, key=_precedence):
        calls = {id(occurrence.call) for occurrence in assessment.family.kept}
        # It is a mistake of its own unless others explain most of its calls. One run may break many lint rules.
        if assessment.first.rule or 2 * len(calls & explained) <= len(calls):
            distinct.append(assessment)
        explained |= calls
    return distinct


def _precedence(assessment: Assessment) -> tuple[bool, bool, float]:
    """Unknown names and lint rules say most exactly what was wrong. Then come those whose cases agree on a fix."""
    fixed = sum(assessment.fix in found.fixes for found in assessment.recoveries)
    agreement = fixed * fixed / len(assessment.recoveries)
    return not assessment.first.is_unknown_name, not assessment.first.rule, -agreement
