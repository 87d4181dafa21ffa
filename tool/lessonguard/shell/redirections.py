"""The files that a command's redirections write, and the text that goes into them."""

from lessonguard.quickregex import own_regex
from lessonguard.shell.files import EDITS, OVERWRITES, REWORKS, WRITES, FileUse
from lessonguard.shell.syntax import OUTPUT_OPERATORS
from lessonguard.shell.words import unescape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Match

    from lessonguard.shell.names import Name, Shell
    from lessonguard.shell.parsed import ParsedCommand
    from lessonguard.shell.places import Place
    from lessonguard.shell.syntax import SimpleCommand

_WRITING = own_regex(r"[\d&]*>[>|]?")
_PLACEHOLDER = own_regex(r"%%|%[-+ #0-9.]*[a-zA-Z]")
# Steps over what is quoted or escaped. Its group is a `$` or a backtick that the shell would expand.
_EXPANDS = own_regex(r"""(?s)'[^']*'|\\.|"(?:\\.|[^"\\$`])*"|([$`])""")


class Printed:
    """What a command prints, as far as the line spells it."""

    def __init__(self, text: str = "", is_whole: bool = False) -> None:
        self.text = text
        self.is_whole = is_whole

    def into(self, name: "Name", appends: bool) -> FileUse:
        if self.is_whole:
            effect = EDITS if appends else WRITES
        else:
            effect = REWORKS if appends else OVERWRITES
        return FileUse(effect, name.path, self.text, is_glob=name.is_glob)


def redirected_files(place: "Place") -> list[FileUse]:
    """Its own, and those of the groups and loops that it ends."""
    command = place.command
    files = []
    if command.simple.opened:
        files += _written(command.simple, place.shell, printed_by(command))
    for block in place.blocks:
        parts = [printed_by(other) for other in block.commands if not _is_diverted(other.simple)]
        printed = Printed("\n".join(part.text for part in parts if part.text), all(part.is_whole for part in parts))
        files += _written(block.redirected, block.shell, printed)
    return files


def _is_diverted(simple: "SimpleCommand") -> bool:
    """Into a file of its own, or down a pipe."""
    return bool(simple.outputs or (simple.stage.after and simple.stage.commands == [simple]))


def printed_by(command: "ParsedCommand") -> Printed:
    if command.simple.prints is not None:
        return Printed(command.simple.prints, is_whole=True)
    if command.simple.is_expression:
        return Printed()
    if not command.layers or command.layers[-1].name in (":", "true"):
        return Printed(is_whole=True)
    if _passes_input_on(command):
        return fed_to(command)
    name = command.layers[-1].name
    if name == "cat":
        return _printed_by_cat(command)
    if name in ("echo", "printf"):
        return _printed_operands(command)
    return Printed()


def _printed_by_cat(command: "ParsedCommand") -> Printed:
    """The line does not spell what its files hold."""
    files = [word.value for word in command.layers[-1].operands]
    if files == ["/dev/null"]:
        return Printed(is_whole=True)
    return Printed(command.simple.stdin or "")


def _printed_operands(command: "ParsedCommand") -> Printed:
    program = command.layers[-1]
    values = [word.value for word in program.operands]
    text = " ".join(values) if program.name == "echo" else _formatted(values)
    is_expanded = any(any(_EXPANDS.findall(word.spelled)) for word in program.operands)
    return Printed(unescape(text), is_whole=not is_expanded)


def fed_to(command: "ParsedCommand") -> Printed:
    while command.simple.stdin is None:
        source = command.preceding
        if not source:
            return Printed()
        if not _passes_input_on(source):
            return printed_by(source)
        command = source
    return Printed(command.simple.stdin, is_whole=True)


def _passes_input_on(command: "ParsedCommand") -> bool:
    if not command.layers:
        return False
    program = command.layers[-1]
    return program.name == "tee" or (program.name == "cat" and all(word.value == "-" for word in program.operands))


def _formatted(arguments: list[str]) -> str:
    """`printf` uses its format again and again, until no value is left."""
    template, *values = arguments or [""]
    values.reverse()

    def fill(placeholder: "Match[str]") -> str:
        if placeholder[0] == "%%":
            return "%"
        return values.pop() if values else ""

    rounds = []
    while True:
        left = len(values)
        rounds.append(_PLACEHOLDER.sub(fill, template))
        if len(values) in (0, left):
            return "".join(rounds)


def _written(simple: "SimpleCommand", shell: "Shell", printed: Printed) -> list[FileUse]:
    files = []
    for operator, word in simple.opened:
        if not _WRITING.fullmatch(operator):
            continue
        content = printed if operator in OUTPUT_OPERATORS else Printed()
        for name in shell.names(word.spelled):
            files.append(content.into(name, appends=operator.endswith(">>")))
            files[-1].is_remote = shell.is_remote
    return files
