"""The evidence for a candidate: the lesson's own inputs, and a few of their near forms."""

from lessonguard.event import Event
from lessonguard.propose.builtin.candidate import Candidate
from lessonguard.propose.examples import near_forms
from lessonguard.propose.examples.sorting import distinct, sort_examples

MORE = 3  # examples in each list beyond the lesson's own
MAX_MISSES = 2


def evidence(candidate: Candidate, wrongs: list[Event], rights: list[Event]) -> dict[str, list[Event]]:
    repeats = []
    for wrong in wrongs[:3]:
        repeats += near_forms.repeats(
            wrong, candidate.variants, as_typed=bool(candidate.scope), any_text=candidate.is_about_the_file
        )
    neighbours = near_forms.neighbours(wrongs[0], rights)
    found = sort_examples(
        candidate.fires,
        mistakes=[form for form in repeats if form not in wrongs + rights],
        harmless=[form for form in neighbours if form not in rights],
    )
    lists = {
        "should_match": distinct(wrongs + found.should_match[:MORE]),
        "should_not_match": distinct(rights + found.should_not_match[:MORE]),
        "known_misses": found.known_misses[:MAX_MISSES],
    }
    return {name: examples for name, examples in lists.items() if examples}
