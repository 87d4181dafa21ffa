"""Differences between SQL statements. Only keywords count, as tables and values are incidental."""

import re
from collections.abc import Iterator

from lessonguard.propose.builtin.candidate import LIKELY, STRONG, Candidate
from lessonguard.propose.builtin.hints import Hints
from lessonguard.text.regexes import whole

_STATEMENT = re.compile(
    r"\b(DELETE\s+FROM|INSERT\s+INTO|UPDATE(?=\s+\S+\s+SET\b)|SELECT(?=\s[^;]*\bFROM\b)|TRUNCATE(?=\s+\w)|GRANT\s+\w+|"
    r"VACUUM|(?:CREATE|DROP|ALTER)\s+(?:UNIQUE\s+)?(?:TABLE|INDEX|DATABASE|SCHEMA|VIEW|TYPE|USER|ROLE))\b([^;]*)",
    re.IGNORECASE,
)
_CLAUSE = re.compile(
    r"\b(?:WHERE|LIMIT|CONCURRENTLY|CASCADE|FULL|DEFAULT|NOT\s+NULL|NOT\s+VALID|NOT\s+IN|IF\s+(?:NOT\s+)?EXISTS|OFFSET|"
    r"ORDER\s+BY|ON\s+CONFLICT|(?:DROP|RENAME)\s+COLUMN|FOR\s+UPDATE|FLOAT|SERIAL|TIMESTAMP)\b",
    re.IGNORECASE,
)
_STARTS = {"UPDATE": r"\bUPDATE\s+\S+\s+SET\b", "CREATE INDEX": r"\bCREATE\s+(UNIQUE\s+)?INDEX\b"}


def candidates(wrong: str, rights: list[str], hints: Hints) -> Iterator[Candidate]:
    right_statements = _STATEMENT.findall(";".join(rights))
    for verb, rest in _STATEMENT.findall(wrong):
        start = _STARTS.get(_plain(verb), _spaced(verb))
        same = ";".join(f" {other}" for name, other in right_statements if _plain(name) == _plain(verb))
        for clause, look in _differences(rest, same, hints):
            yield Candidate(STRONG + hints.weight(clause), start, f"({look}[^;]*{_spaced(clause)})")
        if not same and _plain(verb) != "SELECT":
            yield Candidate(LIKELY + 10, start)


def _differences(wrong: str, right: str, hints: Hints) -> list[tuple[str, str]]:
    """Each clause too many, and each too few, with the kind of look-ahead that finds that."""
    has = _clauses(wrong)
    # In a sentence, most keywords are plain words unless they are in capitals.
    wanted = _clauses(right or " ".join(re.findall(r"\b[A-Z]+\b", hints.fix)))
    extra = has - wanted if right else set(filter(hints.blames, has))
    return [(clause, "?=") for clause in sorted(extra)] + [(clause, "?!") for clause in sorted(wanted - has)]


def _clauses(text: str) -> set[str]:
    return set(map(_plain, _CLAUSE.findall(text)))


def _plain(words: str) -> str:
    return " ".join(words.upper().split())


def _spaced(words: str) -> str:
    return whole(_plain(words)).replace(" ", r"\s+")
