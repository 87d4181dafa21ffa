"""Answer the agent about the guards that fired, and only then log the fires."""

from lessonguard.agents import AFTER, BEFORE, ENDING, Adapter
from lessonguard.hook.fired import Match
from lessonguard.hook.sightings import DUPLICATE, FIRST, LATER, REPEAT, listener, remember
from lessonguard.index import PROBE
from lessonguard.match.guard import ASK, BLOCK, PAUSE, WARN
from lessonguard.memory import SavedMemory
from lessonguard.state import fires
from lessonguard.state.logs import fingerprint
from lessonguard.text.messages import fenced, handle_line

_REFUSALS = (BLOCK, ASK, PAUSE)  # the strongest first


class Verdict:
    """What one guard does about this call now."""

    def __init__(self, match: Match, outcome: str, is_counted: bool) -> None:
        self.match = match
        self.outcome = outcome  # an action, REPEAT for a refused call that now goes ahead, or nothing
        self.is_counted = is_counted


def respond(agent: Adapter, matches: list[Match]) -> bool:
    """Returns whether the call was refused."""
    verdicts = [_verdict(agent, match) for match in matches]
    if _is_allowed_by_person(verdicts):  # a pause would spend that permission
        verdicts = _without(verdicts, PAUSE)
    refusal = _strongest_refusal(verdicts)
    if not refusal and agent.phase == BEFORE and agent.warns == AFTER:  # after a refusal no later event comes
        verdicts = _without(verdicts, WARN)
    _tell(agent, verdicts, refusal)
    for verdict in verdicts:
        if verdict.outcome and verdict.is_counted:
            _log(agent, verdict)
    return refusal is not None


def _is_allowed_by_person(verdicts: list[Verdict]) -> bool:
    return any(verdict.match.guard.action == ASK and verdict.outcome == REPEAT for verdict in verdicts)


def _without(verdicts: list[Verdict], outcome: str) -> list[Verdict]:
    return [verdict for verdict in verdicts if verdict.outcome != outcome]


def _strongest_refusal(verdicts: list[Verdict]) -> str | None:
    outcomes = {verdict.outcome for verdict in verdicts}
    for action in _REFUSALS:
        if action in outcomes:
            return action
    return None


def _log(agent: Adapter, verdict: Verdict) -> None:
    match = verdict.match
    row = (match.guard.id, verdict.outcome, agent.name, agent.conversation, match.event.id, fingerprint(match.input))
    fires.record(match.clone, [row])


def _tell(agent: Adapter, verdicts: list[Verdict], refusal: str | None) -> None:
    lines = _lines(verdicts)
    if not lines:
        return
    if refusal == ASK and agent.can_ask():
        agent.say(agent.ask(fenced("prompt", lines)))
    elif refusal:
        agent.say(agent.deny(fenced(refusal, lines)))
    elif agent.phase == ENDING:
        agent.say(agent.send_back(fenced("stop", lines)))
    else:
        agent.say(agent.warn(fenced(WARN, lines)))


def _lines(verdicts: list[Verdict]) -> list[str]:
    """Those of the refusals come first."""
    guards = [verdict.match.guard for verdict in verdicts if verdict.outcome in _REFUSALS]
    guards += [verdict.match.guard for verdict in verdicts if verdict.outcome == WARN]
    return list(dict.fromkeys(handle_line(guard.id, guard.message) for guard in guards))


def _verdict(agent: Adapter, match: Match) -> Verdict:
    if match.guard.id == PROBE:
        return Verdict(match, WARN, is_counted=False)
    if agent.phase == ENDING:
        match.memory.add(match.guard.told_mark)  # first: if this fails, it says nothing, and so cannot loop
        return Verdict(match, WARN, is_counted=True)
    event = match.event
    place = event.directory if event.is_command else ""  # the same command elsewhere is another input
    call = fingerprint(match.guard.id, place, match.input)
    try:
        seen = remember(match.clone, agent, fingerprint(listener(match.clone, agent), call), event.id)
    except OSError:
        seen = LATER  # a pause that cannot be remembered would refuse every repeat, so it warns
    if match.guard.action == ASK:
        outcome = _outcome_of_ask(agent, match, call, seen)
    else:
        outcome = _outcome(match.guard.action, agent.phase, seen)
    # Where another of our entries has dealt with this call, that one counts it.
    return Verdict(match, outcome, is_counted=seen != DUPLICATE)


def _outcome_of_ask(agent: Adapter, match: Match, call: str, seen: str) -> str:
    from lessonguard.hook.asking import may_run

    if agent.phase != BEFORE or seen == DUPLICATE:
        return ""
    if not agent.can_ask() and may_run(SavedMemory(match.clone.state, agent.conversation, ""), call):
        return REPEAT
    return ASK


def _outcome(action: str, phase: str, seen: str) -> str:
    if action == BLOCK and phase == BEFORE:
        return BLOCK
    if seen == DUPLICATE:
        return ""
    if action == PAUSE and seen == REPEAT:
        return REPEAT if phase == BEFORE else ""
    if action == PAUSE and seen == FIRST and phase == BEFORE:
        return PAUSE
    return WARN
