"""Test a candidate on history: it should fire where the lesson's mistake was made, and spare what went well."""

from dataclasses import dataclass

from lessonguard.event import BASH, EDIT, WRITE, Event
from lessonguard.history.examples import example_of
from lessonguard.history.past import Past
from lessonguard.match.guard import Guard
from lessonguard.match.subject import Hit
from lessonguard.propose.rules.failures import on_output, shared_symptom
from lessonguard.propose.symptoms import symptoms_of
from lessonguard.rules.documents import Lesson, tools_in
from lessonguard.rules.findings import Finding
from lessonguard.rules.gate import Evidence
from lessonguard.rules.scenes import quote

NOISY_PERCENT = 2  # a guard nags if it fires on more of the successful calls
ENOUGH_CALLS = 200  # with fewer, that share says little
_MAX_MISSED = 0.1  # of the times that the mistake was made
_MAX_FALSE_ALARMS = 0.2  # of a guard's fires
_MAX_FALSE_ALARMS_ON_OUTPUT = 1 / 3  # these cost less, as the agent has the output to judge by
_SHOWN = 3
_ACTING_TOOLS = (BASH, EDIT, WRITE)


@dataclass(frozen=True)
class _Fire:
    guard: Guard
    call: Event
    hit: Hit


@dataclass(frozen=True)
class _Comparison:
    """How a guard's fires compare with the times that the mistake was made."""

    occurrences: int
    fires: int
    missed: list[_Fire]  # occurrences at which it stayed silent
    others: list[_Fire]  # fires at anything else
    alarms: list[_Fire]  # those of the others that went well


class Trials:
    def __init__(self, past: Past) -> None:
        self.past = past
        self._occurrences: dict[str, dict[int, _Fire]] = {}

    def objection(self, evidence: Evidence) -> Finding | None:
        """Why history speaks against a guard, if it does.

        The finding's message holds only counts. Its remedy has masked samples, for a model's second try.
        """
        assert evidence.guard
        comparison = _compare(self._occurrences_of(evidence.lesson), self._fires(evidence.guard))
        message = self._nagging(evidence, comparison.fires, len(comparison.alarms)) or _misfit(
            evidence.guard, comparison
        )
        if not message:
            return None
        samples = [f"It misses {_sample(fire)}." for fire in comparison.missed[:_SHOWN]]
        unwanted = comparison.alarms or comparison.others
        samples += [f"It must not fire on {_sample(fire)}." for fire in unwanted[:_SHOWN]]
        return Finding(evidence.file.path, 1, "history", message, " ".join(samples))

    def _fires(self, guard: Guard) -> dict[int, _Fire]:
        """By the identity of the call, as two runs of one command compare equal."""
        hits = self.past.hits(guard)
        return {id(call): _Fire(guard, call, hit) for call, hit in hits if not hit.is_undecided and not call.refused}

    def _occurrences_of(self, lesson: Lesson | None) -> dict[int, _Fire]:
        if not lesson:
            return {}
        if lesson.digest not in self._occurrences:
            self._occurrences[lesson.digest] = self._find_occurrences(lesson)
        return self._occurrences[lesson.digest]

    def _find_occurrences(self, lesson: Lesson) -> dict[int, _Fire]:
        """The calls that printed the lesson's error."""
        symptom = shared_symptom(lesson)
        if not symptom:
            return {}
        fields = on_output(lesson, symptom)
        fires = self._fires(Guard(tools_in(fields), fields))
        # A call that went well may print the same words among many others.
        return {key: fire for key, fire in fires.items() if _went_wrong(fire.call)}

    def _nagging(self, evidence: Evidence, fires: int, alarms: int) -> str:
        is_mined = evidence.lesson is not None and evidence.lesson.is_from_history
        if is_mined and evidence.routine_hits and fires > alarms > fires / 2:  # nobody has banned it
            return (
                f"Its guard would nag: it fires on everyday work, which succeeded {alarms:,} of {fires:,} times "
                "in your history. If your team bans it, write a guard for `lessonguard propose`."
            )
        assert evidence.guard
        successful = self._successful(evidence.guard)
        if successful < ENOUGH_CALLS or 100 * alarms <= NOISY_PERCENT * successful:
            return ""
        return (
            f"Its guard would nag: it fires on {alarms:,} of {successful:,} successful calls in your history, more "
            f"than {NOISY_PERCENT}%. Add a `right` input that narrows it, or write one for `lessonguard propose`."
        )

    def _successful(self, guard: Guard) -> int:
        """The calls that went well. For a guard on commands or edits, the many reads would make it look quiet."""
        if set(guard.tools) <= set(_ACTING_TOOLS):
            return sum(self.past.successes[tool] for tool in _ACTING_TOOLS)
        return self.past.successes.total()


def _compare(occurrences: dict[int, _Fire], fires: dict[int, _Fire]) -> _Comparison:
    missed = [fire for key, fire in occurrences.items() if key not in fires]
    others = [fire for key, fire in fires.items() if key not in occurrences]
    alarms = [fire for fire in others if not fire.call.failed]
    if occurrences:
        alarms = [fire for fire in alarms if not _may_have_failed_too(fire.call)]
    return _Comparison(len(occurrences), len(fires), missed, others, alarms)


def _misfit(guard: Guard, comparison: _Comparison) -> str:
    """Why the guard is not one for this mistake. Empty if it is, or if history does not show the mistake."""
    if not comparison.occurrences:
        return ""
    if len(comparison.missed) > _MAX_MISSED * comparison.occurrences:
        return (
            f"Its guard misses {len(comparison.missed):,} of the {comparison.occurrences:,} times that this happened."
        )
    allowed = _MAX_FALSE_ALARMS_ON_OUTPUT if guard.follows_output else _MAX_FALSE_ALARMS
    if len(comparison.alarms) > allowed * comparison.fires or len(comparison.others) > 2 * comparison.occurrences:
        right = comparison.fires - len(comparison.others)
        return f"Its guard would nag: only {right:,} of its {comparison.fires:,} fires were this."
    return ""


def _went_wrong(call: Event) -> bool:
    return bool(call.failed or symptoms_of(call))


def _may_have_failed_too(call: Event) -> bool:
    """Its errors were thrown away, or it was refused in other words."""
    return "2>/dev/null" in call.text or any(symptom.is_unknown_name for symptom in symptoms_of(call))


def _sample(fire: _Fire) -> str:
    return quote(example_of(fire.guard, fire.call, fire.hit), 200)
