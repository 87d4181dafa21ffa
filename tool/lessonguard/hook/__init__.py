"""`lessonguard-hook`. Whatever happens here, the exit status is 0 and the agent's call goes ahead.

Most calls end in this module, when the prefilter has ruled every guard out. Each import costs them time, so all that
only some calls need is imported where it is used.
"""

import sys

from lessonguard import quickjson
from lessonguard.agents import AFTER, BEFORE, COMPACTION, ENDING, PROMPT, START, SUBAGENT, Adapter, adapter_for
from lessonguard.clone import Clone, clones_around, guarding_clones
from lessonguard.event import MAX_INPUT, STOP, Event, Facts
from lessonguard.index import AFTER_CALL, BEFORE_CALL, PROBE_VARIABLE, Candidates, index_if_unchanged, index_path
from lessonguard.quickos import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class UncheckedError(Exception):
    """A call that was let through unchecked. The message holds none of its text."""


def main() -> None:
    clones: list[Clone] = []
    try:
        _run(clones)
    except BaseException as error:
        _note(clones, error)
    finally:
        os._exit(0)  # also spares the interpreter's shutdown, a tenth of a silent call


def _run(clones: list[Clone]) -> None:
    if sys.stdin.isatty():
        os.write(2, b"An agent runs this with a tool call on standard input. Try `lessonguard check COMMAND`.\n")
        return
    agent = adapter_for(_read_payload())
    try:
        _answer(agent, clones)
    finally:
        if agent.silence:
            os.write(1, agent.silence)


def _answer(agent: Adapter, clones: list[Clone]) -> None:
    events = _events(agent)
    if not events and agent.phase not in (START, SUBAGENT, PROMPT, COMPACTION):
        return
    around = clones_around(agent.directory)
    clones += guarding_clones(around, "--user" in sys.argv)
    if agent.phase in (START, SUBAGENT):
        from lessonguard.hook.startup import greet

        greet(agent, clones)
    elif not events:
        from lessonguard.hook.turns import note_turn

        note_turn(agent, clones)
    elif found := _candidates_in_all(agent, clones, around, events):
        from lessonguard.hook.matching import answer

        answer(agent, found)


def _events(agent: Adapter) -> list[Event]:
    if agent.phase == ENDING:  # an agent that was sent back may always stop, so no guard can loop
        return [] if agent.was_sent_back else [Event(STOP, directory=agent.directory)]
    if agent.phase not in (BEFORE, AFTER):
        return []
    events = agent.calls()
    for event in events:
        event.id = event.id or agent.call_id
        if agent.phase == AFTER:
            event.output = event.output or ""
    return events


def _read_payload() -> "dict[str, Any]":
    data = sys.stdin.buffer.read(MAX_INPUT + 1)
    if len(data) > MAX_INPUT:
        while sys.stdin.buffer.read(1 << 20):  # an agent may take a closed pipe for a failed hook
            pass
        raise UncheckedError("A call of more than 16 MB was not checked.")
    try:
        payload = quickjson.loads(data.removeprefix(b"\xef\xbb\xbf"))  # Windows PowerShell may put this mark first
    except ValueError:
        raise UncheckedError("A call was not checked, as the agent's input was not JSON.") from None
    if not isinstance(payload, dict):
        raise UncheckedError("A call was not checked, as the agent's input was not a JSON object.")
    return payload


def _candidates_in_all(
    agent: Adapter, clones: list[Clone], around: list[Clone], events: list[Event]
) -> list[Candidates]:
    moments = [BEFORE_CALL]
    if agent.phase == AFTER:
        moments = [AFTER_CALL, BEFORE_CALL] if agent.warns == AFTER else [AFTER_CALL]
    found = []
    for clone in clones:
        facts = Facts(_root_for(clone, around), follows_links=True)
        for event in events:
            try:
                candidates = _candidates(clone, event.among(facts), moments)
            except Exception as error:  # the other calls are still checked, and the other repositories' guards fire
                _note([clone], error)
                continue
            if candidates.need_matching or os.getenv(PROBE_VARIABLE):
                found.append(candidates)
    return found


def _root_for(clone: Clone, around: list[Clone]) -> str:
    """Guards that the user shares with all projects see paths from the root of the project at hand."""
    if clone in around or "--user" not in sys.argv:
        return clone.root
    return around[0].root if around else ""


def _candidates(clone: Clone, event: Event, moments: list[str], repair: bool = True) -> Candidates:
    if event.is_too_long:
        raise UncheckedError("A command of more than 1 MB was not checked.")
    index = index_if_unchanged(clone)
    if index is None:
        from lessonguard.hook.rebuild import refreshed_index

        index = refreshed_index(clone)
    if index is None:
        raise UncheckedError("A call was not checked, as there was no index yet.")
    try:
        return index.candidates(clone, event, moments)
    except (ValueError, LookupError):
        if not repair:
            raise
        os.remove(index_path(clone))
        return _candidates(clone, event, moments, repair=False)


def _note(clones: list[Clone], error: BaseException) -> None:
    from lessonguard.state.logs import note_failure

    what = str(error)
    if not isinstance(error, UncheckedError):  # its own message might quote the call
        cause = error.strerror if isinstance(error, OSError) else type(error).__name__
        what = f"The hook failed ({cause}), so a call may have gone unchecked or uncounted."
    for clone in clones or [clone for clone in clones_around(".")[:1] if os.path.isdir(clone.home)]:
        note_failure(clone, what)
