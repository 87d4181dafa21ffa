"""The latest calls, kept in memory to try one guard after another on them."""

from collections import Counter
from functools import cached_property, lru_cache

from lessonguard.agents.recorded import recorded
from lessonguard.event import STOP, Event
from lessonguard.history.playing import Stage
from lessonguard.history.replay import Tally, starts_call
from lessonguard.history.step_index import StepIndex
from lessonguard.history.stream import History
from lessonguard.match.guard import Guard
from lessonguard.match.subject import Hit, Subject
from lessonguard.propose.symptoms import symptoms_of
from lessonguard.review.card import Card
from lessonguard.text.printing import count

# Cards and the dreamer should neither wait for years of history, nor fill the memory with it.
RECENT_CALLS = 20_000
RECENT_CHARACTERS = 100_000_000
_PARSED_STEPS = 2000  # are kept, as the candidates for one lesson look at the same steps


class Past:
    def __init__(self, history: History) -> None:
        self.history = history
        self._subject = lru_cache(_PARSED_STEPS)(lambda position: Subject(self.steps[position]))

    @cached_property
    def steps(self) -> list[Event]:
        """The calls, and the ends of turns."""
        steps = []
        calls = characters = 0
        for step in self.history.steps():
            steps.append(step)
            if starts_call(step):
                calls += 1
            texts = [step.text, step.old, step.output or "", *recorded(step).old_texts.values()]
            characters += sum(map(len, texts))
            if calls >= RECENT_CALLS or characters >= RECENT_CHARACTERS:
                break
        return steps

    @cached_property
    def calls(self) -> list[Event]:
        return [step for step in self.steps if starts_call(step)]

    @cached_property
    def successes(self) -> Counter[str]:
        """How many calls of each tool did not fail."""
        return Counter(call.tool for call in self.calls if not call.failed)

    def hits(self, guard: Guard) -> list[tuple[Event, Hit]]:
        """In order, the undecided ones too."""
        return [(self.steps[position], hit) for position, hit in self._hits_by_position(guard).items()]

    def examples(self, guard: Guard) -> list[Event]:
        """A few of the calls that it would have fired on, masked and cut down."""
        _, tally = self._tally(guard)
        return tally.examples

    def annotate(self, cards: list[Card]) -> None:
        """Add to each card what its guard would have done."""
        for card in cards:
            if card.evidence.guard and self.calls:
                fires, tally = self._tally(card.evidence.guard)
                card.history = self._in_words(tally, fires)
                card.samples = tally.samples

    @cached_property
    def _index(self) -> StepIndex:
        return StepIndex(self.steps)

    @cached_property
    def _creating_files(self) -> set[int]:
        return {position for position, step in enumerate(self.steps) if recorded(step).new_files}

    def _hits_by_position(self, guard: Guard) -> dict[int, Hit]:
        """Only those steps are played that the guard may fire on, or that change what it remembers."""
        stage = Stage([guard])
        wanted = self._index.candidates(guard)
        for lookout in guard.lookouts:
            wanted |= self._index.candidates(lookout)
        if stage.asks_who_created:
            wanted |= self._creating_files
        hits = {}
        for position in sorted(wanted):
            if hit := stage.play(self._subject(position), [guard], guard.lookouts).get(guard.id):
                hits[position] = hit
        return hits

    def _tally(self, guard: Guard) -> tuple[list[Event], Tally]:
        """The steps that a guard fires on, and its counts. It fires once on a call, however many files that names."""
        tally = Tally(guard)
        fires: dict[int, Event] = {}  # by the position at which the call starts
        for position, hit in self._hits_by_position(guard).items():
            start = self._start_of_call(position)
            if start in fires:
                continue
            tally.add(self.steps[position], hit)
            if not hit.is_undecided:
                fires[start] = self.steps[position]
        return list(fires.values()), tally

    def _start_of_call(self, position: int) -> int:
        while position and recorded(self.steps[position]).is_further:
            position -= 1
        return position

    def _in_words(self, tally: Tally, fires: list[Event]) -> str:
        if tally.guard.tools == [STOP]:
            turns = sum(step.tool == STOP for step in self.steps)
            text = f"Fires at the end of {tally.fires:,} of {count(turns, 'past turn')}."
        else:
            calls = count(len(self.calls), "past call")
            failed = sum(_went_wrong(call, tally.guard) for call in fires)
            text = f"Fires on {tally.fires:,} of {calls}; {failed:,} of those failed."
        if tally.undecided:
            text += f" Undecided on {tally.undecided:,}, for lack of a fact that the transcripts do not hold."
        return text


def _went_wrong(call: Event, guard: Guard) -> bool:
    """A call may print an error and still exit 0, as it does in front of a pipe."""
    if call.failed or guard.follows_output:
        return True
    return any(symptom.named for symptom in symptoms_of(call))
