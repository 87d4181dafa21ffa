"""Differences in flags: one that should not be there, one that is missing, or one with another value."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lessonguard.propose.builtin import operands, patterns, vocabulary
from lessonguard.propose.builtin.candidate import LIKELY, NAMED, POSSIBLE, STRONG, WEAK, Candidate
from lessonguard.propose.builtin.hints import Hints
from lessonguard.propose.builtin.patterns import END, LATER
from lessonguard.propose.steps import SpelledFlag, Step, read_steps
from lessonguard.shell.programs import program_named, spellings
from lessonguard.shell.programs.usage import Trait
from lessonguard.text.regexes import any_of, escape


def differences(wrong: Step, right: Step, hints: Hints) -> Iterator[Candidate]:
    added = [flag for flag in _only_in(right, wrong) if flag.key != "--"]
    gone = _only_in(wrong, right)
    if any(_is_mistyped(flag, added, hints) for flag in gone):
        return
    for flag in gone:
        yield _present(wrong, flag, _score(flag, hints))
    if added:
        yield _missing(wrong, added, hints)
    yield from _other_values(wrong, right, hints)
    yield from _misplaced(wrong, right)


def _score(flag: SpelledFlag, hints: Hints) -> int:
    """How likely a flag that the right command lacks is the mistake."""
    if hints.blames(*flag.spellings):
        return STRONG + 2 * NAMED
    if _is_risky(flag):
        return STRONG + hints.weight(flag.key.lstrip("-"))
    return WEAK + 10 if flag.key in vocabulary.NOISE_FLAGS else LIKELY + 8


def suspects(wrong: Step, right: Step | None, destroys: bool, hints: Hints) -> Iterator[Candidate]:
    """For a command with no right form to compare it with: the flags that the lesson blames, or that are risky."""
    for flag in _only_in(wrong, right):
        if hints.blames(*flag.spellings):
            yield _present(wrong, flag, STRONG + NAMED)
        elif _is_risky(flag) and not destroys:
            yield _present(wrong, flag, LIKELY + 6)


def advised(wrong: Step, hints: Hints) -> Iterator[Candidate]:
    """With no right input, the fix may name the flag that was missing."""
    if any(_is_risky(flag) and not vocabulary.DEFINING_FLAG.fullmatch(flag.key) for flag in wrong.flags):
        return  # the advice replaces that one
    names = re.findall(r"(?<![\w-])--?[A-Za-z][\w-]*", hints.fix)
    steps = read_steps(" ".join([*wrong.head, *names]))
    if not steps:
        return
    needed = [flag for flag in _only_in(steps[-1], wrong) if not hints.blames(flag.name)]
    if needed:
        yield _without(wrong, needed, STRONG + 9 if hints.asks_for_more else LIKELY + 4)


def _only_in(step: Step, other: Step | None) -> list[SpelledFlag]:
    if other is None:
        return step.flags
    return [flag for flag in step.flags if not other.flag(flag.key) and not other.flag(flag.name)]


def _is_risky(flag: SpelledFlag) -> bool:
    return vocabulary.RISKY_FLAG.fullmatch(flag.key) is not None


def _is_mistyped(flag: SpelledFlag, added: list[SpelledFlag], hints: Hints) -> bool:
    return len(flag.name) > 4 and any(hints.is_slip(flag.name, other.name) for other in added)


def _with_flag(step: Step, found: SpelledFlag, tail: str, score: int) -> Candidate:
    """A candidate about a flag, which may stand on either side of the subcommand if it is the program's own."""
    start = patterns.head(step)
    if step.has(Trait.BUILD_TOOL):  # a flag holds for whichever goals are named
        start = patterns.program(step)
    elif step.subcommands and (found.early or found.name in program_named(step.program).valued):
        last = any_of(spellings.of_subcommand(step.program, step.subcommands[-1]))
        start = f"{patterns.program(step)}(?=.* {last}{END})"
    variants = tuple((found.name, name) for name in found.spellings if name != found.name)
    return Candidate(score, start, LATER + tail, case_sensitive=patterns.has_short(found), variants=variants)


def _present(wrong: Step, flag: SpelledFlag, score: int) -> Candidate:
    """The command with this flag."""
    tail = patterns.flag(wrong, flag)
    if flag.attached and flag.value in ("true", "false"):
        tail = escape(flag.name) + ("=false" if flag.value == "false" else "(=true)?") + END
    elif setting := re.match(r"[\w.]+=((no|yes|true|false|off|0)$)?", flag.value or ""):
        # `-o Name=no` is about Name, not about -o.
        tail = patterns.flag_names(wrong, list(flag.spellings), cluster=False) + "[ =]?" + escape(setting[0])
    if wrong.subcommands and re.fullmatch("-[a-z][a-z-]{3,}", flag.name) and tail.startswith("-"):
        tail = "-?" + tail  # Go's flag parser takes one dash or two
    return _with_flag(wrong, flag, tail, score)


def _missing(wrong: Step, added: list[SpelledFlag], hints: Hints) -> Candidate:
    if named := [flag for flag in added if hints.names(*flag.spellings)]:
        return _without(wrong, named, LIKELY + 9 if hints.asks_for_more else LIKELY + 4)
    return _without(wrong, added, POSSIBLE + 10)


def _spellings(step: Step, flags: list[SpelledFlag]) -> list[str]:
    """Every name that does the job of one of these flags, and that the step lacks."""
    names: list[str] = []
    for flag in flags:
        names += flag.spellings
        for key in spellings.with_same_purpose(step.identity, flag.key):
            names += spellings.of_flag(step.identity, key, [])
        if flag.value:
            names += spellings.likely_short(step.identity, flag.key)
    return [name for name in dict.fromkeys(names) if not step.flag(name)]


def _without(wrong: Step, needed: list[SpelledFlag], score: int) -> Candidate:
    """The command without any of these flags."""
    names = _spellings(wrong, needed)
    unless = " " + patterns.flag_names(wrong, [*names, "--help"]) + patterns.FLAG_END
    if len(needed) == 1 and needed[0].attached and needed[0].value == "false":  # the bare flag means the opposite
        unless = f" {escape(needed[0].name)}[= ]false| --no-{escape(needed[0].name.lstrip('-'))}|{patterns.HELP}"
    defining = [flag for flag in wrong.flags if vocabulary.DEFINING_FLAG.fullmatch(flag.key)]
    candidate = _present(wrong, defining[0], score) if defining else patterns.command(score, patterns.head(wrong))
    return replace(
        candidate, unless=unless, case_sensitive=candidate.case_sensitive or any(map(patterns.is_short, names))
    )


def _other_values(wrong: Step, right: Step, hints: Hints) -> Iterator[Candidate]:
    for flag in wrong.flags:
        other = right.flag(flag.key)
        if not (other and other.value and flag.value) or other.value in (flag.value, *wrong.arguments):
            continue
        shape = operands.shape(flag.value, other.value, hints)
        if shape and (flag.attached or _takes_next_word(wrong, right, flag)):
            name = patterns.flag_names(wrong, list(flag.spellings), cluster=False)
            score = LIKELY + 10 + hints.weight(*flag.value.split(","))
            yield _with_flag(wrong, flag, f"{name}[ =]?{shape}", score)


def _takes_next_word(step: Step, right: Step, flag: SpelledFlag) -> bool:
    """Whether the word after the flag is its value, and no operand."""
    if flag.value in right.arguments or flag.key in vocabulary.SWITCHES or _is_risky(flag):
        return False
    if flag.name not in step.arguments or (step.has(Trait.FILE_TOOL) and step.program != "find"):
        return (flag.value or "").isdigit()
    return not any(operand.is_data and operand.value == flag.value for operand in step.operands)


def _misplaced(wrong: Step, right: Step) -> Iterator[Candidate]:
    """The same words in another order."""
    moved = [pair for pair in zip(wrong.arguments, right.arguments, strict=False) if pair[0] != pair[1]]
    if moved and sorted(wrong.arguments) == sorted(right.arguments):
        start = patterns.head(wrong) if set(moved[0]).isdisjoint(wrong.subcommands) else patterns.program(wrong)
        words = [escape(word) if word[:1] == "-" or word in wrong.head else r"[^ -]\S*" for word in moved[0]]
        if words[0] != words[1]:
            yield Candidate(WEAK + 5, start, LATER + LATER.join(words) + END, case_sensitive=True)
