"""A person's verdicts on a guard's fires, and the inputs behind those fires."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from lessonguard.clone import Clone
from lessonguard.event import Event
from lessonguard.history.examples import example_of, firing, whole_example_of
from lessonguard.history.playing import Player
from lessonguard.match.guard import Guard
from lessonguard.match.subject import Hit
from lessonguard.rules.documents import Accuracy
from lessonguard.rules.staging import try_on
from lessonguard.state import fires
from lessonguard.state.fires import Fire
from lessonguard.state.logs import append, fingerprint, line, now


class Verdict(NamedTuple):
    shape: str  # of the guard when it was judged
    word: str  # right or wrong


class Verdicts:
    """Verdicts count only for the guard as it matches now: a changed pattern has to earn its accuracy again."""

    def __init__(self, clone: Clone, guard: Guard) -> None:
        self.clone = clone
        self.guard = guard
        self.path = Path(clone.state, "verdicts.log")
        self.shape = _shape(guard)

    def _judged(self) -> dict[str, Verdict]:
        """The last verdict on each fire."""
        if not self.path.exists():
            return {}
        found = {}
        for row in self.path.read_text(errors="replace").split("\n"):
            columns = row.split("\t")
            if len(columns) != 5:  # cut short by a crash
                continue
            _, id, key, shape, word = columns
            if id == self.guard.id:
                found[key] = Verdict(shape, word)
        return found

    def _fires(self) -> dict[str, Fire]:
        """By a key that is unique, oldest first."""
        found = {}
        seen: Counter[str] = Counter()
        for fire in fires.recent(self.clone, self.guard.id):
            if fire.outcome == "repeat":
                continue
            stem = fingerprint(*fire.columns())
            seen[stem] += 1
            found[f"{stem}-{seen[stem]}"] = fire
        return found

    def unjudged(self) -> dict[str, Fire]:
        judged = self._judged()
        return {key: fire for key, fire in self._fires().items() if key not in judged}

    def key_of(self, example: Event) -> str | None:
        """The fire that an input stands for, or None if the guard is silent on it. One input counts once."""
        hit = try_on(self.guard, example)
        if not hit:
            return None
        digest = fingerprint(hit.input_of(example))
        for candidates in (self.unjudged(), self._fires()):
            for key, fire in reversed(candidates.items()):
                if fire.hash == digest:
                    return key
        return digest  # it has never fired here

    def record(self, keys: Iterable[str], verdict: str) -> None:
        rows = [line(now(), self.guard.id, key, self.shape, verdict) for key in keys]
        append(str(self.path), b"".join(rows))

    @property
    def accuracy(self) -> Accuracy | None:
        words = [verdict.word for verdict in self._judged().values() if verdict.shape == self.shape]
        if not words:
            return None
        return Accuracy(judged=len(words), right=words.count("right"))

    def inputs(self, wanted: dict[str, Fire], steps: Iterable[Event], known: list[Event]) -> dict[str, Event]:
        """What fired, from the transcripts: masked, and cut down as far as it still fires.

        `known` are examples that the guard fires on. They lend the facts that a transcript does not hold.
        """
        found: dict[str, Event] = {}
        if not wanted:
            return found
        player = Player([self.guard])
        for step in steps:
            hit = player.play(step).get(self.guard.id)  # if it is undecided, the recorded fire decides it
            if not hit:
                continue
            digest = fingerprint(hit.input_of(step))
            for key, fire in wanted.items():
                if fire.hash == digest:
                    found[key] = self._example(step, hit, known)
            if len(found) == len(wanted):
                break
        return found

    def _example(self, event: Event, hit: Hit, known: list[Event]) -> Event:
        whole = whole_example_of(self.guard, event, hit)
        short = example_of(self.guard, event, hit)
        return firing(self.guard, short, known) or firing(self.guard, whole, known) or whole


def _shape(guard: Guard) -> str:
    """A hash of what a guard matches. Verdicts of release 0.1.0 hold it too, so its fields keep their places."""
    first = ("pattern", "unless", "paths", "scope", "case_sensitive")
    later = [[name, value] for name, value in sorted(guard.fields.items()) if name not in first]
    return fingerprint(json.dumps([guard.tools, *map(guard.fields.get, first), *later]))
