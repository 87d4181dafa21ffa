"""Candidates for a wrong command line: pair each of its steps with the right one, and collect how they differ."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lessonguard.propose.builtin import code, flags, missing, operands, patterns, sql, surroundings
from lessonguard.propose.builtin.candidate import LIKELY, NAMED, POSSIBLE, STRONG, Candidate
from lessonguard.propose.builtin.hints import Hints
from lessonguard.propose.steps import Step, aligned, main_steps, read_steps
from lessonguard.shell.programs import QUERY, program_named
from lessonguard.shell.programs.usage import Trait
from lessonguard.shell.verbs import VERBS, is_destructive

MAX_STEPS = 40


def candidates(line: str, right_lines: list[str], hints: Hints) -> Iterator[Candidate]:
    wrongs = read_steps(line)[:MAX_STEPS]
    rights = []
    for right_line in right_lines:
        rights += read_steps(right_line)[:MAX_STEPS]
    for step in wrongs:
        # Of a step that only stands around the real one, nothing but a strong difference counts.
        least = 0 if step in main_steps(wrongs) else LIKELY
        yield from (candidate for candidate in _compare(step, wrongs, rights, hints) if candidate.score >= least)
        if "`" in "".join(right_lines):  # between double quotes, backticks run a command
            yield operands.quoted(step, '"', "`", STRONG + 3 * NAMED)


def _compare(step: Step, wrongs: list[Step], rights: list[Step], hints: Hints) -> Iterator[Candidate]:
    partner = max(rights, key=lambda other: _likeness(step, other), default=None)
    if not partner:
        yield from missing.advised(step, hints)
    elif partner.text == step.text and not step.wraps:
        yield from missing.in_the_line(step, partner, wrongs, rights, hints)
    yield from _differences(step, partner and aligned(partner, step), hints)


def _likeness(step: Step, other: Step) -> tuple[bool, bool, int, bool]:
    shared = {step.program, *step.arguments} & {other.program, *other.arguments}
    is_real = not other.has(Trait.FILLER)
    return step.identity == other.identity, step.identity[0] == other.identity[0], len(shared), is_real


def _differences(wrong: Step, right: Step | None, hints: Hints) -> Iterator[Candidate]:
    same = right if right and right.program == wrong.program else None
    yield from surroundings.differences(wrong, same, hints)
    yield from operands.not_found(wrong, hints)
    if wrong.has(Trait.CHANGES_DIRECTORY):
        return
    yield from _inline_code(wrong, same, hints)
    if same:
        yield from missing.in_front(wrong, same, hints)
    if same and same.identity[: len(wrong.identity)] == wrong.identity:
        yield from _same_command(wrong, same, hints)
    elif not _is_mistyped(wrong, right, hints):
        yield from _other_command(wrong, right, hints)


def _same_command(wrong: Step, right: Step, hints: Hints) -> Iterator[Candidate]:
    if wrong.identity != right.identity:
        yield from missing.subcommand(wrong, right, hints)
        return
    yield from operands.differences(wrong, right, hints)
    yield from missing.argument(wrong, right)
    yield from flags.differences(wrong, right, hints)


def _is_mistyped(wrong: Step, right: Step | None, hints: Hints) -> bool:
    if not right or wrong.identity == right.identity:
        return False
    for typed, meant in zip(wrong.head, right.head, strict=False):
        if typed != meant:
            return typed not in VERBS and hints.is_slip(typed, meant)
    return False


def _other_command(wrong: Step, right: Step | None, hints: Hints) -> Iterator[Candidate]:
    """The right input is another command, so the mistake is this one: as a whole, or by a flag or an operand."""
    other_program = right if right and right.program != wrong.program else None
    if _is_wrong_program(wrong, right, hints):
        start = patterns.program(wrong, avoid=(other_program or wrong).program)
        yield patterns.command(STRONG + hints.weight(wrong.program), start)
    if _only_wraps(wrong, right):
        return
    yield from flags.suspects(wrong, other_program, _destroys(wrong), hints)
    if not _destroys(wrong):
        yield from operands.hazards(wrong, right)
    if not _is_blameless(wrong, right, hints):
        yield _as_a_whole(wrong, other_program)


def _destroys(step: Step) -> bool:
    """A command such as `terraform destroy` is the mistake, whatever its arguments."""
    return step.program != "git" and any(map(is_destructive, step.subcommands))


def _is_wrong_program(wrong: Step, right: Step | None, hints: Hints) -> bool:
    """Whether it is not installed, or the right one is the same tool under another name."""
    if right and right.program == wrong.program:
        return False
    if hints.program_is_missing:
        return hints.blames(wrong.program) or not wrong.has(Trait.FILLER)
    if not right or wrong.has(Trait.PACKAGE_MANAGER):
        return False
    return wrong.identity[0] == right.identity[0] or right.arguments == [wrong.program, *wrong.arguments]


def _only_wraps(wrong: Step, right: Step | None) -> bool:
    """`sudo` or `python` is the mistake only where another program runs the same thing."""
    if right and right.wraps and wrong.arguments == right.arguments:
        return False
    return wrong.wraps and not wrong.subcommands


def _is_blameless(wrong: Step, right: Step | None, hints: Hints) -> bool:
    """Whether the command was fine, and at most what it was given was not there."""
    if wrong.has(Trait.FILE_TOOL) and not hints.names(wrong.program, (right or wrong).program):
        return True
    if not hints.target_is_missing or hints.recurs:
        return False
    if right:
        return not wrong.subcommands and bool(wrong.launcher)
    return any(hints.error_names(operand.value) for operand in wrong.operands)


def _as_a_whole(wrong: Step, other: Step | None) -> Candidate:
    """`other` is the right command, where that runs another program."""
    score = POSSIBLE + 10 if wrong.subcommands else POSSIBLE
    if _destroys(wrong):
        score += NAMED
    if not wrong.subcommands and re.search(r"\w/[^/]+\.\w+$", wrong.path):
        return patterns.command(score, patterns.script(wrong), patterns.HELP)
    depth = 1 if other and wrong.script_name in other.arguments else None  # any other script needs the same fix
    return patterns.command(score, patterns.head(wrong, depth, other.program if other else ""), patterns.HELP)


def _inline_code(wrong: Step, right: Step | None, hints: Hints) -> Iterator[Candidate]:
    """A query or a program that is given as an argument."""
    text = _code_of(wrong)
    right_texts = [_code_of(right)] if right else []
    found = list(sql.candidates(text, right_texts, hints))
    runs_code = program_named(wrong.program).operands == QUERY or wrong.has(Trait.INTERPRETER)
    if not found and runs_code and "(" in text:
        found = list(code.candidates(text, right_texts, hints))
    for candidate in found:
        yield replace(
            candidate, score=candidate.score + NAMED, head=patterns.program(wrong) + " .*", tail=candidate.pattern
        )


def _code_of(step: Step) -> str:
    quoted = [word for word in step.arguments if re.search(r"[\s(]", word)]
    return "\n".join(quoted + [word.value for word in step.command.query])
