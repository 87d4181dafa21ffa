"""The tables by which the hook finds the few guards that an event could fire, without reading the others."""

from collections import defaultdict

from lessonguard.event import BASH, FILE_TOOLS, MCP
from lessonguard.index import AFTER_CALL, BEFORE_CALL, LOOKOUT, table_name
from lessonguard.match.batch import anchors
from lessonguard.match.guard import Guard
from lessonguard.prefilter import Words

Placed = tuple[Guard, int]  # with where its entry starts
Table = dict[str, tuple[int, ...]]  # by needle, where the entries start that it leads to


def sieve_tables(guards: list[Placed], lookouts: list[Placed]) -> dict[str, Table]:
    """For each moment and way to reach a guard: needles, and the entries that each one leads to."""
    members: defaultdict[tuple[str, str, str], list[tuple[Words, int]]] = defaultdict(list)
    for guard, offset in guards:
        for called, tool in _routes(guard):
            for moment, words in _words_by_moment(guard).items():
                members[moment, called, tool].append((words, offset))
    for lookout, offset in lookouts:
        for called, tool in _routes(lookout):
            members[LOOKOUT, called, tool].append((lookout.words, offset))
    tables = {table_name(*key): _table(rows, called=key[1]) for key, rows in members.items()}
    return {name: table for name, table in tables.items() if table}


def _words_by_moment(guard: Guard) -> dict[str, Words]:
    """A guard on output is wanted before the call too, if the call can change the facts that it reads."""
    moments = {}
    if guard.follows_output:
        moments[AFTER_CALL] = [guard.other_words["output"]]
    if not guard.follows_output or guard.is_volatile:
        moments[BEFORE_CALL] = guard.words
    return moments


def _routes(guard: Guard) -> set[tuple[str, str]]:
    """The tool that is called, and the guard's tool that it counts as."""
    routes = set()
    for tool in guard.tools:
        if tool.startswith(MCP):
            routes.add((MCP, MCP))
        else:
            routes.add((tool, tool))
        if tool in FILE_TOOLS:
            routes.add((BASH, tool))
    return routes


def _table(rows: list[tuple[Words, int]], called: str) -> Table:
    offsets: defaultdict[str, list[int]] = defaultdict(list)
    for (_, offset), needles in zip(rows, anchors([words for words, _ in rows], called), strict=True):
        for needle in sorted(needles):
            offsets[needle].append(offset)
    return {needle: tuple(places) for needle, places in offsets.items()}
