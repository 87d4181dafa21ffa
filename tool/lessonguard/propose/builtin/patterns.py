"""Pieces of patterns for commands. The matcher puts one space between words, so a plain space is enough."""

import re

from lessonguard.propose.builtin.candidate import Candidate
from lessonguard.propose.steps import Operand, SpelledFlag, Step
from lessonguard.shell.programs import SUBCOMMAND, program_named, spellings
from lessonguard.shell.programs.usage import Trait, has_trait, is_runner
from lessonguard.text.regexes import any_of, either, escape

END = "( |$)"
FLAG_END = r"(?![\w-])"
LATER = " (.* )?"  # then, after any other arguments
HELP = " --help"
ONLY_FLAGS = r"( -\S+)*( \d?>|$)"  # then no operand


def program(step: Step, avoid: str = "") -> str:
    """The start of a command. `avoid` is a spelling that the right command uses, and so is not equivalent here."""
    names = spellings.of_program(step.program)
    name = _names([step.program] if avoid in names else names)
    if step.launcher and not step.launcher.endswith("-m"):
        return rf"^({_names(spellings.of_program(step.launcher))} (\S*/)?)?{name}"
    is_module_right = any([avoid in names, has_trait(avoid, Trait.INTERPRETER), is_runner(avoid)])
    if step.launcher or (has_trait(names[0], Trait.PYTHON_MODULE) and not is_module_right):
        return f"^(python3? -m )?{name}"
    if "npx" in step.wrappers and not avoid:  # these two run a package's program by its bare name
        return f"^(pnpm |yarn )?{name}"
    return f"^{name}"


def _names(names: list[str]) -> str:
    """`pip3?` for pip and pip3."""
    return re.sub(r"^\((\w+)\|\1(\w)\)$", r"\1\2?", any_of(names))


def head(step: Step, depth: int | None = None, avoid: str = "") -> str:
    """The program and its subcommands."""
    words = [any_of(spellings.of_subcommand(step.program, word)) for word in step.subcommands[:depth]]
    if step.identity[:2] == ("docker", "compose") and not avoid:
        after_compose = words[1:] if step.program == "docker" else words
        return " ".join(["^docker[ -]compose", *after_compose])
    if not words:
        return program(step, avoid)
    if step.has(Trait.BUILD_TOOL):
        return program(step, avoid) + LATER + words[-1]
    # The matcher sets options before a subcommand aside only for the programs that it knows.
    known = program_named(step.program).operands == SUBCOMMAND
    return program(step, avoid) + (" " if known else " (-.* )?") + " ".join(words)


def flag_names(step: Step, names: list[str], cluster: bool = True) -> str:
    """Any of these flags. With `cluster`, a short one may stand among others, as in `-rf`."""
    letters = "".join(name[1] for name in names if is_short(name))
    if not letters or not cluster or program_named(step.program).one_dash:
        return any_of(names)
    letter = f"[{letters}]" if letters[1:] else letters
    return either([*(escape(name) for name in names if not is_short(name)), rf"-\w*{letter}\w*"])


def flag(step: Step, found: SpelledFlag) -> str:
    valued = found.attached and is_short(found.name)
    return flag_names(step, list(found.spellings), not valued) + ("" if valued else FLAG_END)


def is_short(name: str) -> bool:
    return re.fullmatch("-[A-Za-z]", name) is not None


def has_short(*flags: SpelledFlag) -> bool:
    return any(is_short(name) for found in flags for name in found.spellings)


def operands_only_in(step: Step, other: Step) -> list[Operand]:
    """The operands that the other step lacks, except the values of flags that it lacks too."""
    found = [operand for operand in step.operands if operand.value not in other.arguments]
    return [operand for operand in found if not operand.follows or other.flag(operand.follows)]


def command(score: int, start: str, unless: str = "") -> Candidate:
    """A candidate about a command, whatever its arguments."""
    return Candidate(score, start, END, unless=unless)


def script(step: Step) -> str:
    """A script by its whole path, whatever runs it."""
    path = escape(step.path.removeprefix("./"))
    if not step.path.startswith("/"):
        path = rf"(\./)?{path}"
    if step.launcher:
        return f"^({_names(spellings.of_program(step.launcher))} )?{path}"
    return f"^{path}"
