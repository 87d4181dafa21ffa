"""A command that a person names, as a pattern that takes its equivalent spellings."""

import shlex

from lessonguard.propose.builtin import patterns, vocabulary
from lessonguard.propose.builtin.candidate import DeclinedError
from lessonguard.propose.builtin.patterns import END, LATER
from lessonguard.propose.steps import Step, main_steps, read_steps
from lessonguard.shell.programs import program_named, spellings
from lessonguard.shell.programs.usage import Trait
from lessonguard.text.regexes import any_of

_EVERYTHING = (".", "./", "./...")  # as an operand of a check, it goes without saying


def command_pattern(line: str) -> str:
    """The command with at least these arguments, in any order."""
    step = named_step(line)
    pattern = _pattern(step, ())
    if "sudo" in step.wrappers:
        return "^sudo (.* )?" + pattern.removeprefix("^")
    return pattern


def needed_pattern(line: str) -> str:
    return needed_pattern_of(named_step(line))


def needed_pattern_of(step: Step) -> str:
    """For `needs`: the command counts, whatever wraps it."""
    return _pattern(step, _EVERYTHING)


def named_step(line: str) -> Step:
    """The line's last real command, without what wraps it."""
    steps = main_steps(read_steps(line)) or read_steps(line)
    if not steps:
        raise DeclinedError(f"`{line}` holds no command. Give one as you would type it, such as `git push`.")
    return steps[-1]


def count_commands(line: str) -> int:
    return len({step.command for step in main_steps(read_steps(line))})


def essence(line: str) -> str:
    """A command without its incidental arguments. Its subcommands and its risky flags stay."""
    step = named_step(line)
    risky = [flag.name for flag in step.flags if vocabulary.RISKY_FLAG.fullmatch(flag.key) and flag.key != "--all"]
    launcher = step.launcher.split()
    return shlex.join([*launcher, step.path, *step.subcommands, *risky])


def has_short_flag(line: str) -> bool:
    return patterns.has_short(*named_step(line).flags)


def other_spellings(line: str) -> list[str]:
    """These only serve as examples, so it does not matter if one of them would not work."""
    step = named_step(line)
    lines = [shlex.join([name, *step.arguments]) for name in spellings.of_program(step.program)[:2]]
    if step.script_name:
        lines.append(f"{step.program} {step.script_name}")
    return lines


def _pattern(step: Step, implied: tuple[str, ...]) -> str:
    arguments = _arguments(step, implied)
    own_options = program_named(step.program).valued
    if step.subcommands and any(flag.early or flag.name in own_options for flag in step.flags):
        # Such a flag may stand on either side of the subcommand.
        words = [any_of(spellings.of_subcommand(step.program, word)) for word in step.subcommands]
        return patterns.program(step) + arguments + LATER + " ".join(words) + END
    return _start(step) + arguments + END


def _start(step: Step) -> str:
    if step.has(Trait.SCRIPT_RUNNER) and (step.script_name or len(step.subcommands) == 1):
        names = spellings.of_subcommand(step.program, step.subcommands[-1])
        return f"{patterns.program(step)} (run |run-script )?{any_of(names)}"
    if step.program == "make" and len(step.subcommands) == 1:  # it takes several goals
        return patterns.program(step) + LATER + any_of(step.subcommands)
    return patterns.head(step)


def _arguments(step: Step, implied: tuple[str, ...]) -> str:
    required = []
    for flag in step.flags:
        if flag.key in vocabulary.NOISE_FLAGS:
            continue
        required.append(f" {patterns.flag(step, flag)}")
        if flag.attached and flag.value:
            before = "" if patterns.is_short(flag.name) else "[ =]"
            required.append(before + any_of([flag.value]) + END)
    for operand in step.operands:
        if operand.value not in implied and not operand.is_data:
            required.append(rf"[ =](\./)?{any_of(spellings.of_operand(operand.value.removeprefix('./')))}/?{END}")
    return "".join(f"(?=.*{argument})" for argument in required)
