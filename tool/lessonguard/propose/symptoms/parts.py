"""A command line as its single commands, each in the form that a lesson shows."""

import re
from dataclasses import dataclass
from functools import lru_cache

from lessonguard.propose.steps import Step, read_steps
from lessonguard.shell.programs.usage import Trait
from lessonguard.shell.words import HIDDEN

MAX_LINE = 20_000
_MAX_PARTS = 30
# Commands that change the environment of those after them.
_SETUP = re.compile(r"(export|source|\.|unset) |(nvm|fnm|rvm|sdk) use |(conda|mamba|micromamba|pyenv) activate ")
_LOOKS_UP = re.compile(r"^(which|type|command|man|whereis) | (--help|-h|help|--version)( |$)")


@dataclass(frozen=True, slots=True)
class Part:
    """One command of a line, such as `sudo make install` in `make && sudo make install`."""

    text: str  # without redirections, heredocs and what is only data, such as a commit message. Not masked.
    words: tuple[str, ...]  # as the programs receive them
    typed: tuple[str, ...]
    setup: tuple[str, ...]  # the earlier commands of the line that change its environment
    steps: tuple[Step, ...]  # its wrappers, then the program itself

    @property
    def main(self) -> Step:
        return self.steps[-1]

    @property
    def programs(self) -> list[str]:
        return [step.program for step in self.steps]

    @property
    def flags(self) -> set[str]:
        return {flag.name for step in self.steps for flag in step.flags}

    @property
    def operands(self) -> list[str]:
        return [operand.value for operand in self.main.operands if operand.value]

    @property
    def is_filler(self) -> bool:
        return self.main.has(Trait.FILLER)

    @property
    def only_looks_up(self) -> bool:
        return _LOOKS_UP.search(self.text) is not None


@lru_cache(maxsize=32)
def parts_of(line: str) -> tuple[Part, ...]:
    if len(line) > MAX_LINE:
        return ()
    by_command: dict[int, list[Step]] = {}
    for step in read_steps(line):
        by_command.setdefault(id(step.command), []).append(step)
    parts = []
    setup: tuple[str, ...] = ()
    for steps in list(by_command.values())[:_MAX_PARTS]:
        words = steps[0].command.simple.words
        typed = tuple(word.typed.chars.replace(HIDDEN, "...") for word in words)
        text = " ".join(typed)
        if _SETUP.match(text):
            setup += (text,)
        elif not steps[0].has(Trait.CHANGES_DIRECTORY):
            parts.append(Part(text, tuple(word.value for word in words), typed, setup, tuple(steps)))
    return tuple(parts)
