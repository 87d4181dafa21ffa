"""A *symptom* is what a call's output says went wrong, in a form that is the same each time that it happens.

Mining counts symptoms, and the proposer makes guards of them.
"""

import posixpath
import re
from dataclasses import dataclass

from lessonguard.event import READ, Event
from lessonguard.propose.symptoms.lines import NOTHING_DONE, error_lines, is_brief, output_of, place_of
from lessonguard.propose.symptoms.naming import Named, named_in_arguments, named_in_command, names_in, suspect
from lessonguard.propose.symptoms.parts import MAX_LINE, Part, parts_of
from lessonguard.propose.symptoms.templates import SHELL_SPEAKS, rule_in, template

NO_SUCH_PATH = r"no such file|does not exist|(file|directory) not found|did not match any file|not in the working tree"
_NO_SUCH_PATH = re.compile(NO_SUCH_PATH, re.IGNORECASE)
_STRAY_WILDCARD = re.compile("no matches found: |bad pattern: ")
_CONNECTION_LOST = re.compile(
    r"://.*: (unexpected )?EOF$|connection reset|handshake timeout|i/o timeout|HTTP 50[234]", re.IGNORECASE
)
# The ways to say that there is no such name.
_UNKNOWN_NAME = re.compile(
    r"unknown|unrecogni|unexpected|unsupported|invalid|illegal|missing|no (such|rule|module)|not (be )?found"
    r"|not (an? |defined|recogni|installed|supported)|failed to spawn|does ?n[o']t (exist|have)|did not match",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Symptom:
    tool: str
    line: str  # as it was printed
    regex: str  # for every line that says the same. Empty where the call printed nothing to go by.
    is_brief: bool  # the program printed so little that it has probably refused to start
    part: Part | None = None  # the command at fault
    named: Named | None = None  # the word of the call that the error blames
    rule: str = ""  # the lint rule that the line names
    missing: str = ""  # a path that is not there
    place: str = ""  # the file or the test that it is about

    @property
    def key(self) -> tuple[str, ...]:
        """Equal for two symptoms of one mistake."""
        if self.named and self.named.is_name:
            return (self.tool, self.regex, self.named.owner)
        if not self.regex and self.part:
            return (self.tool, "", self.part.text)
        return (self.tool, self.regex)

    @property
    def is_unknown_name(self) -> bool:
        """The error says that there is no such program, command, option or name."""
        return bool(self.named and self.named.is_name and _UNKNOWN_NAME.search(self.line))

    @property
    def is_stray_wildcard(self) -> bool:
        """zsh refuses a whole line for one word that it takes for a pattern."""
        return self.shell == "zsh" and _STRAY_WILDCARD.search(self.line) is not None

    @property
    def is_lost_connection(self) -> bool:
        """Trouble with the network, which passes by itself."""
        return _CONNECTION_LOST.search(self.line) is not None

    @property
    def shell(self) -> str:
        """The shell, if it is the one that complains."""
        speaker = SHELL_SPEAKS.match(self.line)
        if not speaker:
            return ""
        return "zsh" if speaker[1] == "(eval)" else speaker[1]


def symptoms_of(call: Event) -> list[Symptom]:
    if call.refused or (call.is_command and len(call.text) > MAX_LINE):
        return []
    output = output_of(call)
    lines = error_lines(call, output)
    if not call.is_command:
        return [_of_tool(call, line) for line in lines]
    return _distinct_of_command(call, lines, output)


def _distinct_of_command(call: Event, lines: list[str], output: str) -> list[Symptom]:
    if call.failed and not call.output:  # some histories keep none
        lines = [""]
    distinct: dict[tuple[str, ...], Symptom] = {}
    for line in lines:
        symptom = _of_command(call, line, output)
        # A line that says too little counts only where there is no other.
        if symptom.part and (symptom.regex or len(lines) == 1):
            distinct.setdefault(symptom.key, symptom)
    return list(distinct.values())


def _of_tool(call: Event, line: str) -> Symptom:
    if call.tool == READ and _NO_SUCH_PATH.search(line):
        return Symptom(call.tool, line, NO_SUCH_PATH, True, missing=call.path)
    named = None if call.path else named_in_arguments(line, call.text)
    return Symptom(call.tool, line, _template(line, named), True, named=named)


def _of_command(call: Event, line: str, output: str) -> Symptom:
    parts = parts_of(call.text)
    is_short = is_brief(output) or NOTHING_DONE.search(line) is not None
    if found := rule_in(line):
        rule, regex = found
        return Symptom(call.tool, line, regex, is_short, suspect(line, output, parts), rule=rule)
    named, part = named_in_command(line, parts) or (None, suspect(line, output, parts))
    if _STRAY_WILDCARD.search(line):  # the shell names the word as it has expanded it, and no program saw it
        return Symptom(call.tool, line, template(line, operand=line.rpartition(": ")[2]), is_short, part)
    regex = _template(line, named)
    missing = _missing_path(call, line)
    return Symptom(call.tool, line, regex, is_short, part, named, missing=missing, place=place_of(line, output))


def _missing_path(call: Event, line: str) -> str:
    if not _NO_SUCH_PATH.search(line):
        return ""
    for name in names_in(line):
        is_path = re.search(r"\w[./]\w", name) or f"cd {name}" in call.text
        if is_path and name in call.text:
            return call.facts.locate(posixpath.join(call.directory, name))
    return ""


def _template(line: str, named: Named | None) -> str:
    if not named:
        return template(line)
    if named.is_name:
        return template(line, keep=named.said)
    return template(line, operand=named.said)
