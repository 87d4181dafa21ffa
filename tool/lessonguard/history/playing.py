"""Play past steps to guards as the hook would have: in order, and with each conversation's memory."""

from typing import NamedTuple

from lessonguard.agents.recorded import recorded
from lessonguard.event import MCP, STOP, Event
from lessonguard.history.step_index import may_watch
from lessonguard.match.batch import Sieve
from lessonguard.match.conversation import lookouts_of, note_created, note_outcome, note_sent_back
from lessonguard.match.guard import Guard
from lessonguard.match.matcher import match_all
from lessonguard.match.subject import Hit, Subject
from lessonguard.memory import Memory

_MAX_CONVERSATIONS = 1000  # whose memories are kept at a time
# Agents repeat their commands, so what follows from a command's text alone is remembered.
_MAX_REMEMBERED = 20_000
_LONGEST_REMEMBERED = 1000
_TEXT_FIELDS = {"pattern", "unless", "scope", "case_sensitive"}


class Stage:
    """Holds the memories for one run through the steps."""

    def __init__(self, guards: list[Guard]) -> None:
        self.unchecked = 0  # steps on which a guard failed or ran out of time
        self.asks_who_created = any("when.touches" in guard.fields or guard.watches_files for guard in guards)
        self._memories: dict[tuple[str, str], Memory] = {}

    def notes_creation(self, event: Event) -> bool:
        return self.asks_who_created and bool(recorded(event).new_files)

    def play(self, subject: Subject, guards: list[Guard], lookouts: list[Guard]) -> dict[str, Hit]:
        """The hits, by guard id. The guards and the lookouts need only be those that may match this step."""
        event = subject.event
        facts = recorded(event)
        facts.memory = self._memory_of(facts.session, facts.root)
        hits = {}
        for guard, hit in self.match(subject, [guard for guard in guards if _reaches_hook(event, guard)]):
            hits[guard.id] = hit
            if guard.follows_output and event.output is None:
                hit.is_undecided = True
            if event.tool == STOP and not hit.is_undecided:
                note_sent_back(guard, subject)
        self._remember(subject, lookouts)
        return hits

    def _remember(self, subject: Subject, lookouts: list[Guard]) -> None:
        event = subject.event
        if self.notes_creation(event) and not event.failed and not event.refused:
            note_created(subject)
        if lookouts and recorded(event).has_ended:
            note_outcome(lookouts, subject)

    def match(self, subject: Subject, guards: list[Guard]) -> list[tuple[Guard, Hit]]:
        if not guards:
            return []
        matches = match_all(guards, subject)
        if matches.unchecked:
            self.unchecked += 1
        return matches.fired

    def _memory_of(self, session: str, root: str) -> Memory:
        """Each checkout has its own, as in the hook."""
        if (session, root) not in self._memories:
            if len(self._memories) >= _MAX_CONVERSATIONS:
                del self._memories[next(iter(self._memories))]
            self._memories[session, root] = Memory()
        return self._memories[session, root]


def _reaches_hook(event: Event, guard: Guard) -> bool:
    """A call that the client found invalid reaches the hook only afterwards, with its error. A command never does."""
    if recorded(event).was_invalid:
        return guard.follows_output and not event.is_command
    return True


class _Sifted(NamedTuple):
    """What follows from a call's text alone."""

    hits: dict[str, Hit]  # of the guards that look at nothing else
    guards: list[Guard]  # these may match, depending on the situation
    lookouts: list[Guard]


class Player:
    """Fixed guards, for a stream of steps."""

    def __init__(self, guards: list[Guard]) -> None:
        self.stage = Stage(guards)
        self._guards = guards
        self._sieves: dict[str, Sieve] = {}
        self._lookouts = Sieve(lookouts_of(guards))
        self._known: dict[tuple[str, str, str], _Sifted] = {}

    def play(self, event: Event) -> dict[str, Hit]:
        if event.is_too_long:
            self.stage.unchecked += 1
            return {}
        key = (event.text, event.directory, event.language)
        subject = None
        if event.is_command and key in self._known:
            sifted = self._known[key]
        else:
            subject = Subject(event)
            sifted = self._sift(subject)
            self._keep(key, event, sifted)
        hits = {} if recorded(event).was_invalid else sifted.hits
        if sifted.guards or sifted.lookouts or self.stage.notes_creation(event):
            return hits | self.stage.play(subject or Subject(event), sifted.guards, sifted.lookouts)
        return hits

    def _keep(self, key: tuple[str, str, str], event: Event, sifted: _Sifted) -> None:
        if len(self._known) > _MAX_REMEMBERED:
            self._known.clear()
        if event.is_command and len(event.text) <= _LONGEST_REMEMBERED:
            self._known[key] = sifted

    def _sieve_for(self, tool: str) -> Sieve:
        """Most calls are reads and edits, and most guards are about commands."""
        if tool.startswith(MCP):  # one for all, as there may be hundreds of such tools
            tool = MCP
        if tool not in self._sieves:
            self._sieves[tool] = Sieve([guard for guard in self._guards if may_watch(guard, tool)])
        return self._sieves[tool]

    def _sift(self, subject: Subject) -> _Sifted:
        event = subject.event
        output, event.output = event.output, None  # the same command prints something else next time
        candidates = self._sieve_for(event.tool).candidates(subject)
        event.output = output
        settled = [guard for guard in candidates if event.is_command and _reads_only_text(guard)]
        hits = {guard.id: hit for guard, hit in self.stage.match(subject, settled)}
        others = [guard for guard in candidates if guard not in settled]
        lookouts = self._lookouts.candidates(subject) if self._lookouts.guards else []
        return _Sifted(hits, others, lookouts)


def _reads_only_text(guard: Guard) -> bool:
    return not guard.watches_files and _TEXT_FIELDS.issuperset(guard.fields)
