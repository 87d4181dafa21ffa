"""List the commands of a line for cmd.exe."""

import re

from lessonguard.shell.programs.windows import CMD
from lessonguard.shell.structure import NEXT
from lessonguard.shell.syntax import SimpleCommand, Stage
from lessonguard.shell.windows.spelling import Spelling, name_program, redirect, variable
from lessonguard.shell.words import CLOSED, OPEN, Word

_TOKEN = re.compile(
    r"""(?sx) (?P<operator>&&|\|\||[&|\n()]) | (?P<merge>\d?>&\d) | (?P<redirection>\d?>>?[ \t]*|<[ \t]*)
    | (?P<word>(?:"[^"\n]*"?|\^.|\([^\s()&|]*\)|[^\s"&|<>()])+)"""
)
_PIECE = re.compile(r'(?s)%(?P<variable>\w+)%|"|\^.|[^"%^]+|.')
_SWITCHES = re.compile(r"(?i)(rd|rmdir|del|erase)?((?:/[a-z](?::[\w-]+)?)+)")
_CONDITION = re.compile(
    r"""(?ix) [\s@]* (?: if \s+ (?:/i\s+)? (?:not\s+)?
        (?: (?:exist|defined|errorlevel) \s+ (?:"[^"]*"|\S+) | [^\s=]+ \s* == \s* \S+ ) \s
    | for \s [^()\n]{0,200} \( [^()]{0,999} \) \s* do \b | (?:else|call) \b | (?:rem\b|::) [^\n]* | @ )"""
)


def cmd_steps(text: str) -> list[SimpleCommand | str]:
    steps: list[SimpleCommand | str] = []
    command = SimpleCommand([], Stage(), CMD)
    redirection = ""
    at = 0
    while True:
        if not command.words:
            at = _after_conditions(text, at)
        token = _TOKEN.search(text, at)
        if not token:
            return steps + _finished(command)
        at = token.end()
        if operator := token["operator"]:
            steps += _finished(command)
            steps.append(operator if operator in ("&&", "||", "|") else NEXT)
            command = _command_after(command, operator)
        elif token["word"] and redirection:
            redirect(command, redirection, _word(token[0]))
        elif token["word"]:
            command.words += _words(token[0])
        redirection = token["redirection"] or ""


def _after_conditions(text: str, at: int) -> int:
    """Skip what may stand before a command, such as `if exist x`."""
    while condition := _CONDITION.match(text, at):
        at = condition.end()
    return at


def _command_after(command: SimpleCommand, operator: str) -> SimpleCommand:
    if operator == "|":
        return SimpleCommand([], Stage(command.stage), CMD)
    return SimpleCommand([], Stage(), CMD)


def _finished(command: SimpleCommand) -> list[SimpleCommand | str]:
    if not command.words:
        return []
    name_program(command)
    if command.words[0].value == "echo":
        command.prints = " ".join(word.value for word in command.words[1:])
    return [command]


def _words(text: str) -> list[Word]:
    """Switches need no space between them, as in `rd/s/q`."""
    glued = _SWITCHES.fullmatch(text)
    if not glued:
        return [_word(text)]
    return [_word(part) for part in re.findall(r"/?[^/]+", text)]


def _word(text: str) -> Word:
    spelling = Spelling()
    starts = OPEN
    for piece in _PIECE.finditer(text):
        if piece[0] == '"':
            spelling.add('"', "")
            starts = CLOSED if starts == OPEN else OPEN
        elif piece["variable"]:
            spelling.add(piece[0], piece[0], variable(f"env:{piece['variable']}"), starts)
        else:
            spelling.add(piece[0], piece[0].removeprefix("^") if starts == OPEN else piece[0], starts=starts)
    return spelling.word()
