"""Code that is marked Bad and Good, by comments in a block or by a label above each block."""

import re
from dataclasses import dataclass, field

from lessonguard.importers.base import UnusableError
from lessonguard.importers.prose import leads
from lessonguard.importers.prose.blocks import Block
from lessonguard.importers.prose.code_guards import of_code
from lessonguard.importers.prose.command_guards import of_commands
from lessonguard.importers.prose.found import Guarded
from lessonguard.importers.prose.span_kinds import is_command, language_globs

_BAD = re.compile(r"(?i)\W*?(\u274c|\u2717|(bad|wrong|incorrect|don't|do not|never|avoid)\b)")
_GOOD = re.compile(r"(?i)\W*?(\u2705|\u2713|(good|right|correct|do|instead|use|prefer(red)?|always|ok)\b)")
_COMMENT = re.compile(r"(?:^|\s)(?:#|//)(?: |$)")
_SHELLS = ("", "bash", "sh", "shell", "zsh", "console")
_LONGEST_LABEL = 3  # words


@dataclass
class Samples:
    bad: list[str] = field(default_factory=list)
    good: list[str] = field(default_factory=list)

    def side(self, label: str) -> list[str] | None:
        if _BAD.match(label):
            return self.bad
        if _GOOD.match(label):
            return self.good
        return None


def samples_in(block: Block, following: Block | None) -> Samples:
    samples = Samples()
    _sort(block, samples)
    if samples.bad and not samples.good and following:
        _sort(following, samples)
    return samples


def _sort(block: Block, samples: Samples) -> None:
    side = None
    if leads.heads_bans(block.text):
        side = samples.bad
    elif len(block.text.split()) <= _LONGEST_LABEL and "`" not in block.text:
        side = samples.side(block.text)
    for line in block.code:
        code, *comments = _COMMENT.split(line, maxsplit=1)
        code = code.strip().removeprefix("$ ")
        own_side = samples.side("".join(comments))
        if not code:
            side = own_side
        elif own_side is not None:
            own_side.append(code)
        elif side is not None:
            side.append(code)


def guard_for(samples: Samples, block: Block) -> Guarded:
    bad = [line for line in samples.bad if line not in samples.good and not line.startswith("cd ")]
    are_commands = block.language in _SHELLS and all(map(is_command, bad))
    if not bad or not (samples.good or _is_a_list_of_banned_commands(block, are_commands)):
        raise UnusableError("It shows nothing good to tell its bad example from.")
    if are_commands:
        return _of_commands(bad, samples.good)
    return _of_dropped_call(bad, samples.good, block)


def _is_a_list_of_banned_commands(block: Block, are_commands: bool) -> bool:
    return are_commands and leads.heads_bans(block.text) and bool(re.search(r"(?i)run|commands", block.text))


def _of_commands(bad: list[str], good: list[str]) -> Guarded:
    return of_commands(bad, [line for line in good if is_command(line, is_run=True)])


def _of_dropped_call(bad: list[str], good: list[str], block: Block) -> Guarded:
    """Only in a single line is it plain which part is the bad one."""
    dropped = _calls(bad) - _calls(good)
    if len(bad) > 1 or len(dropped) != 1 or not language_globs(block.language):
        raise UnusableError("Its bad example differs from the good one in more than one call.")
    return of_code([f"{dropped.pop()})"], good, language_globs(block.language))


def _calls(lines: list[str]) -> set[str]:
    return set(re.findall(r"(?<![\w.])[A-Za-z_][\w.]*\(", "\n".join(lines)))
