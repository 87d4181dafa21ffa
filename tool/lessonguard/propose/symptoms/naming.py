"""Which word of a call an error names, and so which command of the line it is about."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from lessonguard.propose.steps import Step
from lessonguard.propose.symptoms.parts import Part
from lessonguard.propose.symptoms.templates import SHELL_SPEAKS

# A message sets a name apart from its own words: in quotes, as an option, or with a colon.
_SET_APART = (
    re.compile(r"""(?<!\w)[`'"\u2018\u201c]([^\s`'"\u2019\u201d]+)[`'"\u2019\u201d]"""),
    re.compile(r"(?<![\w-])(--?[A-Za-z][\w-]*)(?![\w-])"),
    re.compile(r" -- '?(\w)'?$"),  # getopt leaves out the dash
    re.compile(r"(?:: | named )([^\s:]\S*?)\.?$"),  # not found: NAME
    re.compile(r"(?:^|(?<=: ))([^\s:]+): (?=\D)"),  # NAME: not found
)
_LOOKS_LIKE_DATA = re.compile(r"[/.*?\[\d]")


class Role(Enum):
    PROGRAM = auto()
    SUBCOMMAND = auto()
    OPTION = auto()
    VALUE = auto()  # a plain word, such as the name of a field or a task
    OPERAND = auto()  # a path, an id or other data, which differs each time


@dataclass(frozen=True)
class Named:
    """A word of the call that its error repeats."""

    word: str  # as the call spells it
    said: str  # as the error does
    role: Role
    owner: str = ""  # the program and subcommands in front of it

    @property
    def is_name(self) -> bool:
        return self.role is not Role.OPERAND


def names_in(line: str) -> list[str]:
    line = SHELL_SPEAKS.sub("", line)
    names = []
    for way in _SET_APART:
        names += way.findall(line)
    return list(dict.fromkeys(names))


def named_in_command(line: str, parts: tuple[Part, ...]) -> tuple[Named, Part] | None:
    speaker = _speaker(line)
    # Where the error starts with a program's name, that one is meant.
    in_order = sorted(parts, key=lambda part: speaker not in part.programs)
    for said in names_in(line):
        for part in in_order:
            named = _find(said, part, line)
            if named and not (said == speaker and named.role in (Role.PROGRAM, Role.SUBCOMMAND, Role.VALUE)):
                return named, part
    return None


def named_in_arguments(line: str, arguments: str) -> Named | None:
    """For a tool whose input is lines of `name: value`."""
    for said in names_in(line):
        for argument in arguments.split("\n"):
            name, _, value = argument.partition(": ")
            if value == said:
                return Named(said, said, _kind_of_value(said), name)
    return None


def suspect(line: str, output: str, parts: tuple[Part, ...]) -> Part | None:
    """The command at fault, where the error names none of its words."""
    for part in parts:
        if _speaker(line) in part.programs:
            return part
    real = [part for part in parts if not part.is_filler] or list(parts)
    return max(real, key=lambda part: part.main.head[-1] in output, default=None)


def _speaker(line: str) -> str:
    """The program that signs an error, as `cat` does in `cat: illegal option`."""
    if SHELL_SPEAKS.match(line):
        return ""
    return line.partition(":")[0]


def _find(said: str, part: Part, line: str) -> Named | None:
    """The word in a command, looking at the program itself before those that wrap it."""
    for at, step in reversed(list(enumerate(part.steps))):
        if said == step.path:
            return _as_program(said, part.steps[:at], line)
        if named := _find_in_arguments(said, step):
            return named
    return None


def _as_program(said: str, wrappers: tuple[Step, ...], line: str) -> Named:
    if "/" in said:
        return Named(said, said, Role.OPERAND)
    if wrappers and "command" in line and "not found" not in line:  # its wrapper does not know it
        return Named(said, said, Role.SUBCOMMAND, wrappers[-1].program)
    return Named(said, said, Role.PROGRAM)


def _find_in_arguments(said: str, step: Step) -> Named | None:
    head = " ".join(step.head)
    if said in step.subcommands:
        owner = step.head[: step.subcommands.index(said) + 1]
        return Named(said, said, Role.SUBCOMMAND, " ".join(owner))
    for flag in step.flags:
        # Some parsers leave out one dash or both.
        if flag.name in (said, f"-{said}", f"--{said}"):
            return Named(flag.name, said, Role.OPTION, step.program if flag.early else head)
    for argument in step.arguments:
        if said == argument or said in re.split("[=,]", argument):
            return Named(said, said, _kind_of_value(said), head)
    return None


def _kind_of_value(word: str) -> Role:
    return Role.OPERAND if _LOOKS_LIKE_DATA.search(word) else Role.VALUE
