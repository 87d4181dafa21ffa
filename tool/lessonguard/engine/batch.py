"""Run guards over many inputs, finding the few worth testing through an index of their words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from lessonguard.engine.matcher import Matcher, Subject

Key = TypeVar("Key")


class Batch(Generic[Key]):
    def __init__(self, subjects: Iterable[tuple[Key, Subject]]) -> None:
        self.subjects = list(subjects)
        self._by_word: defaultdict[str, list[int]] = defaultdict(list)
        self._by_glued: defaultdict[str, list[int]] = defaultdict(list)
        self._by_needle: dict[str, set[int]] = {}
        for at, (_, subject) in enumerate(self.subjects):
            for word in subject.haystack.words:
                self._by_word[word].append(at)
            for word in subject.haystack.glued.split():
                self._by_glued[word].append(at)
        self._words, self._glued = (f"  {'  '.join(table)}  " for table in (self._by_word, self._by_glued))

    def candidates(self, matcher: Matcher) -> list[tuple[Key, Subject]]:
        found: set[int] = set()
        for needles in matcher.entry["needs"]:
            holders = sorted(map(self._holders, needles), key=len)
            found |= set.intersection(*holders) if holders else set(range(len(self.subjects)))
        return [self.subjects[at] for at in sorted(found)]

    def hits(self, matcher: Matcher) -> Iterator[Key]:
        return (key for key, subject in self.candidates(matcher) if matcher.match(subject))

    def _holders(self, needle: str) -> set[int]:
        if needle not in self._by_needle:
            lists = [self._by_word[word] for word in _containing(self._words, needle)]
            lists += [self._by_glued[word] for word in _containing(self._glued, needle.strip())]
            self._by_needle[needle] = set().union(*lists)
        return self._by_needle[needle]


def _containing(words: str, needle: str) -> Iterator[str]:
    end = 0
    while (at := words.find(needle, end)) >= 0:
        end = words.index(" ", at + 1)
        yield words[words.rindex(" ", 0, at + 1) + 1 : end]
