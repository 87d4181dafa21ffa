"""Where each command of a line runs: follow `cd` and assignments, as far as the shell lets them reach."""

from lessonguard.shell.arguments import ASSIGNMENT
from lessonguard.shell.names import Shell
from lessonguard.shell.options import directories_of
from lessonguard.shell.programs.operands import REMOTE
from lessonguard.shell.programs.windows import CMD, MOVING
from lessonguard.shell.structure import END, FUNCTION, GROUP, NEXT, PIPES, STARTED, SUBSHELL, Block

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from lessonguard.shell.arguments import Invocation
    from lessonguard.shell.parsed import ParsedCommand
    from lessonguard.shell.syntax import SimpleCommand

_DECLARING = ("export", "local", "declare", "readonly", "typeset")
_DEEPEST_STACK = 100


class RedirectedBlock:
    """A group or a loop with redirections, as in `{ a; b; } > file`."""

    def __init__(self, redirected: "SimpleCommand", shell: Shell, inside: "list[Place]") -> None:
        self.redirected = redirected
        self.shell = shell
        self.commands = [place.command for place in inside]


class Place:
    def __init__(self, command: "ParsedCommand", shell: Shell, launcher: "Place | None") -> None:
        self.command = command
        self.launcher = launcher
        self.shell = shell  # which opens the command's redirections
        self.program = shell  # as its innermost program finds things, after `git -C` or `docker exec`
        self.inner = shell  # as a script that it starts does
        self.gateways: list[str] = []  # its wrappers that lead from this machine to another
        self.blocks: list[RedirectedBlock] = []  # those that it is the last command of
        for layer in command.layers:
            self._enter(layer)

    def _enter(self, layer: "Invocation") -> None:
        self.program = self.inner
        for spelled in directories_of(layer):
            self.program = self.program.moved_to(self.program.folder(spelled))
        self.inner = self.program
        if layer.name in REMOTE and not self.program.is_remote:
            self.inner = Shell("", "", is_remote=True)
            self.gateways.append(layer.executable)


class _Frame:
    """A block that is being read, with the states to go back to when a part of it turns out to be a subshell."""

    def __init__(self, block: Block, outer: Shell, shell: Shell, start: int) -> None:
        self.block = block
        self.outer = outer
        self.start = start
        self.shell = shell
        self.before_chain = shell
        self.before_pipeline = shell
        self.before_branch = shell
        self.is_undone = False  # the current pipeline leaves nothing behind

    def read_operator(self, operator: str) -> None:
        if operator in PIPES:
            self.shell = self.before_pipeline
            self.is_undone = True
            return
        if self.is_undone:
            self.shell = self.before_pipeline
        if operator == "&":
            self.shell = self.before_chain
        elif operator == "then":
            self.before_branch = self.shell
        elif operator in ("elif", "else"):
            self.shell = self.before_branch
        if operator not in ("&&", "||", "!"):
            self.before_chain = self.shell
        self.before_pipeline = self.shell
        self.is_undone = operator == "||"  # as a rule, what comes before it succeeds


def find_places(steps: "Sequence[ParsedCommand | Block | str]", shell: Shell) -> list[Place]:
    """One for each command."""
    places: list[Place] = []
    frames = [_Frame(Block(GROUP), shell, shell, 0)]
    for step in steps:
        frame = frames[-1]
        if isinstance(step, Block):
            shell = places[-1].inner if step.kind == STARTED else frame.shell
            frames.append(_Frame(step, frame.shell, shell, len(places)))
        elif step == END:
            frames.pop()
            frames[-1].shell = _close(frame, places)
        elif isinstance(step, str):
            frame.read_operator(step)
        else:
            launcher = places[step.launcher.position] if step.launcher else None
            places.append(Place(step, frame.shell, launcher))
            frame.shell = _after(step, places[-1])
    return places


def _close(frame: _Frame, places: list[Place]) -> Shell:
    """Returns the state after the block."""
    frame.read_operator(NEXT)
    if frame.block.redirected and len(places) > frame.start:
        places[-1].blocks.append(RedirectedBlock(frame.block.redirected, frame.outer, places[frame.start :]))
    if frame.block.kind in (SUBSHELL, STARTED, FUNCTION):
        return frame.outer
    return frame.shell


def _after(command: "ParsedCommand", place: Place) -> Shell:
    shell = place.shell
    if not command.layers or command.layers[0].name in _DECLARING:
        return _assign(command, shell)
    program = command.layers[-1]
    if place.program is not shell:
        return shell
    name = MOVING.get(program.name, program.name)
    if name in ("cd", "pushd", "popd"):
        return _change_directory(name, _destination(command), shell)
    if program.name in ("unset", "read"):
        return _forget([word.value for word in program.operands], shell)
    return shell


def _destination(command: "ParsedCommand") -> str:
    """Of a `cd`, as spelled."""
    operands = [word.spelled for word in command.layers[-1].operands]
    if command.simple.language == CMD and operands[:1] in (["/d"], ["/D"]):
        del operands[0]
    return operands[0] if operands else ""


def _forget(names: list[str], shell: Shell) -> Shell:
    shell = shell.copy()
    shell.variables = {name: value for name, value in shell.variables.items() if name not in names}
    return shell


def _assign(command: "ParsedCommand", shell: Shell) -> Shell:
    shell = shell.copy()
    shell.variables = dict(shell.variables)
    for word in command.simple.words:
        if not ASSIGNMENT.match(word.spelled):
            continue
        name, _, spelled = word.spelled.partition("=")
        value = shell.expand(spelled)
        shell.variables.pop(name.removesuffix("+"), None)
        if value and not spelled.startswith("("):
            shell.variables[name] = value.path
    return shell


def _change_directory(name: str, spelled: str, shell: Shell) -> Shell:
    pushed = shell.pushed
    if name == "popd" or (name == "pushd" and not spelled):
        directory = pushed[-1] if pushed else None
        pushed = pushed[:-1]
    elif spelled == "-":
        directory = shell.previous
    else:
        directory = shell.folder(spelled or "~")
    if name == "pushd":
        pushed = (*pushed[-_DEEPEST_STACK:], shell.directory)
    moved = shell.moved_to(directory)
    moved.pushed = pushed
    return moved
