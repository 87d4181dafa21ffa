"""The wrong command lacks something that the right one has. Mostly, that something becomes the guard's `unless`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lessonguard.propose.builtin import flags, naming, patterns
from lessonguard.propose.builtin.candidate import LIKELY, POSSIBLE, STRONG, WEAK, Candidate
from lessonguard.propose.builtin.hints import Hints
from lessonguard.propose.builtin.patterns import END, HELP
from lessonguard.propose.steps import Step
from lessonguard.shell.programs import PROGRAMS
from lessonguard.shell.programs.usage import Trait, is_runner
from lessonguard.text.regexes import any_of, escape, whole

_IN_A_LINE = r"(^|[;&|(\n]\s*)(sudo |\w+=\S* )*"


def in_front(wrong: Step, right: Step, hints: Hints) -> Iterator[Candidate]:
    """A variable, a wrapper, or the program's folder."""
    if added := [name for name in right.variables if name not in wrong.variables]:
        names = any_of(list(filter(hints.names, added)) or added)
        yield patterns.command(POSSIBLE + 10 + hints.bonus(*added), patterns.head(wrong), rf"\b{names}=|{HELP}")
    for name in right.wrappers:
        if name not in wrong.wrappers and not (wrong.launcher and right.launcher):
            yield from _wrapper(wrong, name, LIKELY - 5 + hints.bonus(name.split()[0]))
    yield from _folder(wrong, right, hints)


def _folder(wrong: Step, right: Step, hints: Hints) -> Iterator[Candidate]:
    """A script that was not where it was looked for is a slip. A program from the wrong place is not."""
    if wrong.path != right.path and (hints.recurs or not (wrong.launcher or hints.target_is_missing)):
        unless = "" if "/" in wrong.path else escape("/".join(right.path.split("/")[-2:]))
        yield patterns.command(LIKELY, patterns.script(wrong), unless)


def advised(wrong: Step, hints: Hints) -> Iterator[Candidate]:
    """With no right input, the fix may name the flag, the variable or the wrapper."""
    yield from flags.advised(wrong, hints)
    variables = dict.fromkeys(re.findall(r"\b([A-Z][A-Z\d_]+)=", hints.fix), "")
    runners = [name for name in PROGRAMS if is_runner(name)]
    runners += re.findall(rf"\b(python[\d.]* -m) {re.escape(wrong.program)}\b", hints.fix)
    wrappers = [] if wrong.wraps else list(filter(hints.names, runners))
    for candidate in in_front(wrong, replace(wrong, variables=variables, wrappers=wrappers, launcher=""), hints):
        yield replace(candidate, score=candidate.score + STRONG)


def _wrapper(wrong: Step, name: str, score: int) -> Iterator[Candidate]:
    unless = rf"\b{escape(name)} ".replace("docker compose", "docker[ -]compose")
    if name.endswith(" -m"):  # with any version and any flags, as the matcher peels them all
        unless = r"\bpy(thon|py)?[\d.]* (.* )?-\w*m "
    if is_runner(name) and not wrong.has(Trait.PACKAGE_MANAGER):  # then every subcommand needs it
        unless += f"|bin/{escape(wrong.program)}"
        yield patterns.command(score, patterns.program(wrong, avoid=name), unless)
    yield patterns.command(score, patterns.head(wrong, avoid=name), unless)


def subcommand(wrong: Step, right: Step, hints: Hints) -> Iterator[Candidate]:
    """The right command has one more, as `git stash push` has beside `git stash`."""
    if not (hints.target_is_missing and patterns.operands_only_in(wrong, right)):  # else it was only misnamed
        word = whole(right.subcommands[len(wrong.subcommands)])
        if wrong.operands or not wrong.subcommands:
            yield patterns.command(LIKELY, patterns.head(wrong), f"{word}|{HELP}| --version")
        yield _no_further_operand(wrong, LIKELY - 1)


def argument(wrong: Step, right: Step) -> Iterator[Candidate]:
    """Without an operand, many commands act on everything, or wait."""
    if patterns.operands_only_in(right, wrong) and len(right.operands) > len(wrong.operands):
        is_bare = not wrong.operands and len(right.operands) > 1  # a bare `git push` lacks more than a flag
        yield _no_further_operand(wrong, LIKELY + 5 if is_bare else POSSIBLE - 10)


def _no_further_operand(wrong: Step, score: int) -> Candidate:
    """The command with no more operands than the wrong one has."""
    given = r"( -\S+)* [^ -]\S*" * len(wrong.operands)
    return Candidate(score, patterns.head(wrong), given + patterns.ONLY_FLAGS, unless=HELP)


def in_the_line(wrong: Step, right: Step, wrongs: list[Step], rights: list[Step], hints: Hints) -> Iterator[Candidate]:
    """The step is right, but the right line has more before it or after it."""
    exemptions = _endings(wrong, right, hints)
    known = [step.identity for step in wrongs if wrong.command.runs_only_after(step.command)]
    for step in rights:
        is_earlier = step.command.script is right.command.script and step.command.position < right.command.position
        if is_earlier and step.identity not in [*known, ("cd",), ("pushd",), ("sleep",)]:
            needs, exemption = _preparation(step)
            yield Candidate(WEAK + hints.weight(*step.head), patterns.head(wrong), END, unless=HELP, needs=needs)
            exemptions.append(exemption)
    for exemption in exemptions:  # only the whole line shows these
        start = _IN_A_LINE + patterns.head(wrong).removeprefix("^")
        yield Candidate(WEAK - 1, start, r"(?![\w./:-])", unless=f"{exemption}|{HELP}", scope="raw")


def _endings(wrong: Step, right: Step, hints: Hints) -> list[str]:
    """Patterns for a pipe, a redirection and a final `&`, where only the right step has one."""
    if hints.is_from_history:  # there, an agent that tries again often trims the output too
        return []
    endings = []
    if right.command.may_fail and not wrong.command.may_fail:
        endings.append(r"(?<![&>])&(?![&>])")
    if right.piped_to and not wrong.piped_to:
        endings.append(r"(?<!\|)\|(?!\|)")
    if right.redirects and not wrong.redirects:
        endings.append(r"[<>](?!&)")
    return endings


def _preparation(step: Step) -> tuple[str, str]:
    """Patterns for an earlier step: as a command of its own, and anywhere in a line."""
    if step.program in ("source", ".") and step.arguments:
        script = escape(step.arguments[0].rpartition("/")[2])
        return rf"^(source|\.) (\S*/)?{script}{END}", script
    if step.program == "export" and step.arguments:
        name = escape(step.arguments[-1].partition("=")[0])
        return f"^export (.* )?{name}=", rf"\b{name}="
    if step.program == "set":
        return naming.needed_pattern_of(step), r"\bset [-+]"
    return patterns.head(step) + END, whole(" ".join(step.head))
