"""A guard that might explain a mistake, with its score, and how to try it out."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from lessonguard.event import BASH, Event
from lessonguard.match.guard import Guard
from lessonguard.rules.staging import try_on
from lessonguard.text.regexes import either

EDIT_TOOLS = ["Edit", "Write"]
# Scores for how well a difference explains a mistake. Only their order counts, so small additions break ties.
STRONG, LIKELY, POSSIBLE, WEAK = 80, 60, 40, 10
NAMED = 25  # is added where the lesson's own words name the difference
# A guard with `paths` and no pattern also fires on deleting or moving the file. With this pattern it does not.
ANY_TEXT = r"\A[\s\S]"


class DeclinedError(Exception):
    """No guard is right for this lesson. The text says why, and what to do next."""


@dataclass(frozen=True)
class Candidate:
    score: int
    head: str  # the pattern is in two parts, so that candidates about one command can share the first
    tail: str = ""
    unless: str = ""
    paths: tuple[str, ...] = ()
    scope: str = ""
    needs: str = ""  # a pattern for the command that has to pass first
    case_sensitive: bool = False
    variants: tuple[tuple[str, str], ...] = ()  # replacements in the wrong input that leave it the same mistake

    @property
    def pattern(self) -> str:
        return self.head + self.tail

    @property
    def fields(self) -> dict[str, Any]:
        options = {
            "pattern": self.pattern,
            "unless": self.unless,
            "paths": list(self.paths),
            "needs": {"command": self.needs} if self.needs else None,
            "scope": self.scope,
            "case_sensitive": self.case_sensitive,
        }
        return {key: value for key, value in options.items() if value}

    @property
    def is_about_the_file(self) -> bool:
        """Whether it fires whatever is written to the file."""
        return self.head in ("", ANY_TEXT) and not self.tail

    @cached_property
    def _guards(self) -> dict[bool, Guard]:
        """For a command, and for an edit."""
        return {True: Guard([BASH], self.fields), False: Guard(EDIT_TOOLS, self.fields)}

    def fires(self, example: Event) -> bool:
        return try_on(self._guards[example.is_command], example) is not None


def best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.score)


def _united_paths(candidates: list[Candidate]) -> tuple[str, ...]:
    globs: list[str] = []
    for candidate in candidates:
        if not candidate.paths:  # it holds in any file
            return ()
        globs += candidate.paths
    return tuple(dict.fromkeys(globs))


def united(candidates: list[Candidate]) -> Candidate:
    """One candidate that fires wherever one of these does."""
    tails: dict[str, list[str]] = {}
    variants: list[tuple[str, str]] = []
    for candidate in candidates:
        tails.setdefault(candidate.head, []).append(candidate.tail)
        variants += candidate.variants
    patterns = [head if "" in rest else head + either(rest) for head, rest in tails.items()]
    return replace(
        candidates[0],
        head="|".join(filter(None, patterns)),
        tail="",
        unless="|".join(dict.fromkeys(filter(None, [candidate.unless for candidate in candidates]))),
        paths=_united_paths(candidates),
        case_sensitive=any(candidate.case_sensitive for candidate in candidates),
        variants=tuple(variants),
    )
