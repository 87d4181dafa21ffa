"""Count how often a model has cited each guard's handle."""

import re
from collections import Counter

from lessonguard.history.events import Said
from lessonguard.history.stream import History


def citations(history: History) -> Counter[str]:
    said = (event for event in history.events(holding=b"[lesson:") if isinstance(event, Said) and not event.by_person)
    return Counter(id for event in said for id in set(re.findall(r"\[lesson:([a-z0-9/-]+)\]", event.text)))
