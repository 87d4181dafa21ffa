"""Try guards on one call. Nothing is run or counted."""

from collections.abc import Collection
from dataclasses import dataclass, field

from lessonguard.errors import WrongCallError
from lessonguard.event import Event
from lessonguard.match.guard import Guard
from lessonguard.match.matcher import SECONDS_PER_CALL, match_all
from lessonguard.match.subject import Hit, Subject
from lessonguard.repo.repository import Repository
from lessonguard.review.silence import Silence, may_be_close, why_silent
from lessonguard.rules.staging import staged
from lessonguard.system import OutOfTimeError, TimeLimit
from lessonguard.workflows.guard_choice import ChosenGuards


@dataclass
class Checked:
    chosen: ChosenGuards
    subject: Subject
    fired: list[tuple[Guard, Hit]] = field(default_factory=list)
    silent: list[Silence] = field(default_factory=list)  # those that came close, or the one that was asked about
    muted: list[Guard] = field(default_factory=list)  # they would have fired
    unchecked: list[Guard] = field(default_factory=list)  # they ran out of time


def check_call(repo: Repository, event: Event, chosen: ChosenGuards, only: str | None, is_scene: bool) -> Checked:
    """A scene is played as the gate plays it. Any other event brings its facts. `only` is the id of one guard."""
    if event.is_too_long:
        raise WrongCallError("The command is longer than 1 MB, which the hook does not check. Try a part of it.")
    guards = _selected(chosen, only)
    if is_scene:
        checked = Checked(chosen, staged(Guard([], {}), event))
        # What a conversation remembers depends on the guard.
        rounds = [([guard], staged(guard, event)) for guard in guards]
    else:
        checked = Checked(chosen, Subject(event))
        rounds = [(guards, checked.subject)]
    muted = repo.clone.muted()
    for its_guards, subject in rounds:
        _try_guards(checked, its_guards, subject, muted, explains_all=bool(only))
    return checked


def _selected(chosen: ChosenGuards, only: str | None) -> list[Guard]:
    if not only:
        return sorted(chosen.guards, key=lambda guard: guard.id)
    guards = [guard for guard in chosen.guards if guard.id == only]
    if not guards:
        remedy = "See `lessonguard list`, or try --working-tree or --proposal."
        raise WrongCallError(f"{only} is not among the {chosen.description}. {remedy}")
    return guards


def _try_guards(
    checked: Checked, guards: list[Guard], subject: Subject, muted: Collection[str], explains_all: bool
) -> None:
    matches = match_all(guards, subject)
    checked.unchecked += matches.unchecked
    settled = set(matches.unchecked)
    for guard, hit in matches.fired:
        settled.add(guard)
        if guard.id in muted:
            checked.muted.append(guard)
        else:
            checked.fired.append((guard, hit))
    for guard in guards:
        if guard not in settled and (explains_all or may_be_close(guard, subject)):
            _explain(checked, guard, subject, explains_all)


def _explain(checked: Checked, guard: Guard, subject: Subject, explains_all: bool) -> None:
    try:
        with TimeLimit(SECONDS_PER_CALL):
            silence = why_silent(guard, subject)
    except OutOfTimeError:
        checked.unchecked.append(guard)
        return
    if explains_all or silence.is_close:
        checked.silent.append(silence)
