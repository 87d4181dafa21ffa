"""A view of a parsed command line, made for comparing: one step for each program in it, in its usual spellings."""

from dataclasses import dataclass, field, replace

from lessonguard.shell.arguments import Invocation
from lessonguard.shell.flags import Flag
from lessonguard.shell.programs import spellings
from lessonguard.shell.programs.usage import Trait, has_trait
from lessonguard.shell.script import Command, Script
from lessonguard.shell.words import HIDDEN, Word


@dataclass(frozen=True)
class SpelledFlag:
    name: str
    spellings: tuple[str, ...]  # the usual one first
    value: str | None  # the next word may just as well be an operand, unless it is `attached`
    attached: bool
    early: bool  # before the subcommand

    @property
    def key(self) -> str:
        return self.spellings[0]


@dataclass(frozen=True)
class Operand:
    value: str
    typed: str
    follows: str  # the flag whose value it may be

    @property
    def is_data(self) -> bool:
        return HIDDEN in self.typed


@dataclass
class Step:
    """One program of a command. `sudo make install` has two steps, and the first wraps the second."""

    command: Command
    path: str  # the program as typed
    variables: dict[str, str]
    wrappers: list[str]
    launcher: str = ""  # `python -m` or the interpreter that runs it
    subcommands: list[str] = field(default_factory=list)
    flags: list[SpelledFlag] = field(default_factory=list)
    operands: list[Operand] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    wraps: bool = False

    @property
    def program(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def head(self) -> list[str]:
        return [self.program, *self.subcommands]

    @property
    def identity(self) -> tuple[str, ...]:
        """The program and its subcommands, each in its usual spelling."""
        words = [spellings.of_subcommand(self.program, word.lower())[0] for word in self.subcommands]
        return (*spellings.of_program(self.program)[0].replace("docker-compose", "docker compose").split(" "), *words)

    @property
    def script_name(self) -> str:
        """The `build` of `npm run build`."""
        runs = self.has(Trait.SCRIPT_RUNNER) and self.identity[1:2] in (("run",), ("task",))
        return self.subcommands[-1] if runs and len(self.subcommands) == 2 else ""

    @property
    def piped_to(self) -> list[str]:
        return [after.layers[-1].name.partition(" ")[0] for after in self.command.downstream() if after.layers]

    @property
    def redirects(self) -> list[str]:
        return [word.value for word in self.command.simple.redirects]

    @property
    def text(self) -> str:
        """What sets this step apart from another, but for the commands around it."""
        typed = [operand.typed for operand in self.operands]
        query = [word.value for word in self.command.query]
        return repr((self.variables, self.wrappers, self.path, self.arguments, typed, query))

    def has(self, trait: Trait) -> bool:
        return has_trait(self.program, trait)

    def flag(self, key: str) -> SpelledFlag | None:
        return next((flag for flag in self.flags if key in flag.spellings), None)


def read_steps(line: str) -> list[Step]:
    steps = []
    for command in Script(line).commands:
        steps += _steps_of(command)
    return steps


def main_steps(steps: list[Step]) -> list[Step]:
    """Those that do the line's work, without the likes of `cd`, `echo` and `tail`."""
    real = [step for step in steps if not step.has(Trait.FILLER)]
    return real or [step for step in steps if not step.has(Trait.CHANGES_DIRECTORY)]


def aligned(step: Step, model: Step) -> Step:
    """In `tool --dry-run widgets` the last word reads as a value. Beside `tool widgets` it is the subcommand."""
    lacks = model.subcommands[len(step.subcommands) :]
    if step.head != model.head[: len(step.head)] or not lacks or not set(lacks) <= set(step.arguments):
        return step
    operands = [operand for operand in step.operands if operand.value not in lacks]
    return replace(step, subcommands=model.subcommands, operands=operands)


def _steps_of(command: Command) -> list[Step]:
    steps = []
    launcher = ""
    for layer in command.layers:
        steps.append(_step(command, layer, launcher))
        if layer.script_file:
            steps.append(_step(command, layer.script_file, layer.executable))
        launcher = layer.wrapper_name if layer.runs_module else ""
    return steps


def _step(command: Command, layer: Invocation, launcher: str) -> Step:
    words = layer.words[: _own_length(layer)]
    step = Step(command, words[0].value, layer.variables, layer.wrappers, launcher)
    step.wraps = bool(layer.wrapped or layer.script_file)
    step.arguments = [word.value for word in words[1:]]
    step.subcommands = list(layer.subcommands.values())
    flags = [flag for flag in layer.apparent_flags if flag.at < len(words)]
    step.operands, values = _operands(words, flags, layer)
    step.flags = _spelled(step, flags, values, max(layer.subcommands, default=0))
    return step


def _operands(words: list[Word], flags: list[Flag], layer: Invocation) -> tuple[list[Operand], dict[Flag, str]]:
    """The words that are neither flags nor subcommands, and for each flag the one that may be its value."""
    last_flags = {flag.at: flag for flag in flags}  # of a cluster, only the last can take a value
    operands = []
    values = {}
    for at, word in enumerate(words[1:], 1):
        if at in last_flags or at in layer.subcommands:
            continue
        follows = ""
        if (flag := last_flags.get(at - 1)) and not flag.attached:
            follows = flag.name
            values[flag] = word.value
        operands.append(Operand(word.value, word.typed.chars, follows))
    return operands, values


def _own_length(layer: Invocation) -> int:
    """How many words are a program's own. An interpreter keeps the name of what it runs."""
    if layer.script_file:
        return 2
    length = len(layer.words) - len(layer.wrapped)
    if layer.runs_module:
        return length + 1
    return length


def _spelled(step: Step, flags: list[Flag], next_words: dict[Flag, str], last_subcommand: int) -> list[SpelledFlag]:
    names = [flag.name for flag in flags]
    identity = step.identity
    spelled = []
    for flag in flags:
        group = tuple(spellings.of_flag(identity, flag.name, names))
        value = next_words.get(flag, flag.value)
        spelled.append(SpelledFlag(flag.name, group, value, flag.attached, flag.at < last_subcommand))
    return spelled
