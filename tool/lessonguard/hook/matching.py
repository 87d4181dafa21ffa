"""Match the guards that got past the prefilter. Most stay silent, so what only a fire needs is not imported here."""

import time

from lessonguard import prepared
from lessonguard.agents import AFTER, Adapter
from lessonguard.clone import Clone
from lessonguard.event import BASH, Facts
from lessonguard.hook.fired import Match
from lessonguard.index import PROBE, PROBE_VARIABLE, Candidates
from lessonguard.match.disk_facts import DiskFacts
from lessonguard.match.guard import Guard
from lessonguard.match.matcher import SECONDS_PER_CALL, match_all
from lessonguard.match.subject import Subject
from lessonguard.memory import SavedMemory
from lessonguard.quickos import os
from lessonguard.state.logs import note_failure


class LiveCall:
    """One call as one clone's guards see it."""

    def __init__(self, agent: Adapter, candidates: Candidates) -> None:
        self.agent = agent
        self.candidates = candidates
        self.clone: Clone = candidates.clone
        event = candidates.event
        self.memory = SavedMemory(self.clone.state, agent.conversation, event.facts.root)
        self.facts = event.facts = DiskFacts(event.facts.root, agent.shell)
        self.facts.memory = self.memory
        self.subject = Subject(event, candidates.haystack)
        self.subject.tools = candidates.tools  # working them out again would load the table of programs
        self.seconds = SECONDS_PER_CALL

    def match(self) -> list[Match]:
        muted = self.clone.muted()
        guards = [Guard.from_entry(entry) for entry in self.candidates.entries if entry["id"] not in muted]
        if os.getenv(PROBE_VARIABLE):
            guards.append(Guard([BASH], {"pattern": PROBE}, PROBE, "Probe."))
        matches = self._after(guards) if self.agent.phase == AFTER else self._before(guards)
        if self.facts.gave_up:
            note_failure(self.clone, "Git took more than a second, so a guard may have fired without its condition.")
        return matches

    def remember(self, is_refused: bool) -> None:
        """Keep the conversation's memory. This comes after the answer, which must not depend on a writable disk."""
        if self.agent.phase == AFTER and self.candidates.lookouts:
            from lessonguard.match.conversation import note_outcome

            note_outcome([Guard.from_entry(entry) for entry in self.candidates.lookouts], self.subject)
        elif self.candidates.may_create and not is_refused:
            from lessonguard.match.conversation import note_created

            note_created(self.subject)

    def _before(self, guards: list[Guard]) -> list[Match]:
        matches = self._fired(guards, self.subject)
        late = [guard for guard in guards if guard.follows_output or self.agent.warns == AFTER]
        if late or self.candidates.lookouts:
            self._save_decisions(late, matches)
        return [match for match in matches if not match.guard.follows_output]

    def _save_decisions(self, late: list[Guard], matches: list[Match]) -> None:
        """`late` are the guards that speak only after the call."""
        from lessonguard.hook.decisions import Decisions

        decisions = Decisions(self.memory, self.agent.subagent, self.subject.event)
        decisions.directory = self.subject.event.directory
        for guard in late:
            decisions.holds[guard.id] = False
        for match in matches:
            decisions.holds[match.guard.id] = True
        try:
            decisions.save()
        except OSError as error:
            note_failure(self.clone, f"What was decided before a call could not be saved: {error.strerror}.")

    def _after(self, guards: list[Guard]) -> list[Match]:
        from lessonguard.hook.decisions import Decisions

        event = self.subject.event
        decisions = Decisions(self.memory, self.agent.subagent, event)
        decisions.load()
        if decisions.directory is not None:
            event.directory = decisions.directory
        # Facts that tell nothing let every condition on them hold, and those have held already.
        settled = event.copy()
        settled.facts = Facts(self.facts.root, follows_links=True)
        held = [guard for guard in guards if decisions.holds.get(guard.id)]
        undecided = [guard for guard in guards if guard.id not in decisions.holds]
        return self._fired(held, Subject(settled, self.subject.haystack)) + self._fired(undecided, self.subject)

    def _fired(self, guards: list[Guard], subject: Subject) -> list[Match]:
        if not guards:
            return []
        result = match_all(guards, subject, self.seconds)
        if result.unchecked:
            ids = ", ".join(guard.id for guard in result.unchecked[:5])
            note_failure(self.clone, f"Matching failed or ran out of time, so a call was not checked against: {ids}.")
        return [Match(self.clone, self.memory, guard, subject.event, hit) for guard, hit in result.fired]


def answer(agent: Adapter, found: list[Candidates]) -> None:
    deadline = time.process_time() + SECONDS_PER_CALL
    prepared.preload(found[0].prepared)
    calls = [LiveCall(agent, candidates) for candidates in found]
    matches: dict[tuple[str, ...], Match] = {}
    for done, call in enumerate(calls):
        left = deadline - time.process_time()
        call.seconds = max(left / (len(calls) - done), left / 4)
        for match in call.match():
            # A set that two repositories hold speaks once.
            matches.setdefault((match.guard.id, match.guard.message, match.event.id), match)
    is_refused = False
    if matches:
        from lessonguard.hook.verdict import respond

        is_refused = respond(agent, list(matches.values()))
    for call in calls:
        call.remember(is_refused)
