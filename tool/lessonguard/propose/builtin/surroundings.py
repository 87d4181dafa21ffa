"""What should not be around a command: a variable, a wrapper, a pipe or a redirection."""

import re
from collections.abc import Iterator

from lessonguard.propose.builtin import patterns
from lessonguard.propose.builtin.candidate import LIKELY, NAMED, STRONG, WEAK, Candidate
from lessonguard.propose.builtin.hints import Hints
from lessonguard.propose.builtin.patterns import END, LATER
from lessonguard.propose.steps import Step
from lessonguard.shell.programs.usage import Trait, has_trait, programs_with
from lessonguard.text.regexes import any_of, escape


def differences(wrong: Step, right: Step | None, hints: Hints) -> Iterator[Candidate]:
    """`right` runs the same program, if there is one."""
    for finder in (_variables, _wrappers, _pipes, _redirections):
        yield from finder(wrong, right, hints)


def _variables(wrong: Step, right: Step | None, hints: Hints) -> Iterator[Candidate]:
    for name, value in wrong.variables.items():
        if not right or right.variables.get(name) == value:
            continue
        command = escape(wrong.program)
        if name in right.variables and wrong.subcommands:  # this value may suit another subcommand
            command += LATER + escape(" ".join(wrong.subcommands))
        setting = r"\S+" if re.search("PASS|TOKEN|SECRET|KEY|PWD", name) else escape(value)
        yield Candidate(LIKELY + hints.bonus(name, value), rf"\b{name}={setting}", rf" .*\b{command}" + END)


def _wrappers(wrong: Step, right: Step | None, hints: Hints) -> Iterator[Candidate]:
    for name in wrong.wrappers:
        is_dropped = name not in right.wrappers if right else hints.blames(name)
        if is_dropped and name != wrong.launcher and not hints.program_is_missing:
            score = WEAK + 10 if has_trait(name, Trait.INCIDENTAL) else LIKELY + 8
            inner = patterns.head(wrong, avoid=name).removeprefix("^")
            yield Candidate(score + hints.weight(name), f"^{escape(name)}{LATER}", inner + END)


def _pipes(wrong: Step, right: Step | None, hints: Hints) -> Iterator[Candidate]:
    for target in wrong.piped_to:
        if right and target in right.piped_to:
            continue
        if has_trait(target, Trait.SHELL):  # whatever feeds it, and whichever shell
            source = "^(curl|wget)" if wrong.program in ("curl", "wget") else patterns.head(wrong)
            yield Candidate(STRONG + 2 * NAMED, source, rf"{LATER}\| {any_of(list(programs_with(Trait.SHELL)))}{END}")
        score = WEAK + 5 if has_trait(target, Trait.FILLER) else LIKELY + 9
        targets = ["head", "tail"] if target in ("head", "tail") else [target]
        yield Candidate(
            score + hints.weight(target, "pipe"), patterns.head(wrong), rf"{LATER}\| {any_of(targets)}{END}"
        )


def _redirections(wrong: Step, right: Step | None, hints: Hints) -> Iterator[Candidate]:
    kept = right.command.simple.outputs if right else []
    for operator, path in wrong.command.simple.outputs:
        if (operator, path) in kept or path.startswith("/dev/"):
            continue
        if path in wrong.arguments:  # the shell empties the file before the command reads it
            yield Candidate(STRONG + NAMED, patterns.head(wrong), r" (?:.* )?(?P<file>\S+) (.* )?> ?(?P=file)" + END)
        elif (">>", path) in kept or hints.blames(path, path.rpartition("/")[2]):
            yield Candidate(STRONG, "", rf" {operator} ?([^ >]*/)?{escape(path.removeprefix('./'))}" + END)
