"""Run guards over past calls."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from lessonguard.agents.recorded import recorded
from lessonguard.event import STOP, Event
from lessonguard.history.examples import example_of
from lessonguard.history.playing import Player
from lessonguard.match.guard import Guard
from lessonguard.match.subject import Hit
from lessonguard.rules.scenes import describe

SAMPLES = 3


@dataclass
class Tally:
    """What one guard did over past calls."""

    guard: Guard
    fires: int = 0
    failed: int = 0
    stops: int = 0  # the fires at the end of a turn
    undecided: int = 0
    call_ids: list[str] = field(default_factory=list)
    hits: dict[str, tuple[Event, Hit]] = field(default_factory=dict)

    def add(self, event: Event, hit: Hit) -> None:
        if hit.is_undecided:
            self.undecided += 1
            return
        self.fires += 1
        if event.failed:
            self.failed += 1
        if event.tool == STOP:
            self.stops += 1
        elif event.id:
            self.call_ids.append(event.id)
        if len(self.hits) < SAMPLES:
            self.hits.setdefault(hit.seen, (event, hit))

    @property
    def examples(self) -> list[Event]:
        return [example_of(self.guard, event, hit) for event, hit in self.hits.values()]

    @property
    def samples(self) -> list[str]:
        return [" ".join(describe(example).split())[:200] for example in self.examples]


class Replay:
    def __init__(self, guards: list[Guard]) -> None:
        self.guards = {guard.id: Tally(guard) for guard in guards}
        self.calls = 0
        self.fired = 0
        self._player = Player(guards)
        self._fired_here: set[str] = set()  # a guard fires once on a call, however many files that names

    @property
    def unchecked(self) -> int:
        return self._player.stage.unchecked

    def add(self, event: Event) -> None:
        if starts_call(event):
            self.calls += 1
        if not recorded(event).is_further:
            self._fired_here.clear()
        for id, hit in self._player.play(event).items():
            if id not in self._fired_here:
                self._count(id, event, hit)

    def _count(self, id: str, event: Event, hit: Hit) -> None:
        self.guards[id].add(event, hit)
        if hit.is_undecided or event.tool == STOP:
            return
        if not self._fired_here:
            self.fired += 1
        self._fired_here.add(id)


def starts_call(step: Event) -> bool:
    """A call that names several files or URLs has a step for each."""
    return step.tool != STOP and not recorded(step).is_further


def replay(guards: list[Guard], events: Iterable[Event]) -> Replay:
    result = Replay(guards)
    for event in events:
        result.add(event)
    return result
