"""What a shell would run: each command in the forms that patterns are tested on, and what it does.

All that a pattern does not need is worked out, and imported, only when a condition asks for it.
"""

from lessonguard.event import POWERSHELL
from lessonguard.lazy import cached_property
from lessonguard.shell import programs
from lessonguard.shell.parsed import ParsedCommand
from lessonguard.shell.programs.windows import LAUNCHERS, program_name
from lessonguard.shell.structure import END, GROUP, NEXT, STARTED, Block
from lessonguard.shell.syntax import SimpleCommand, Stage
from lessonguard.shell.walk import steps_of
from lessonguard.shell.words import CLOSED, Text, Word, join, unescape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from lessonguard.shell.files import FileUse
    from lessonguard.shell.outcomes import Outcomes
    from lessonguard.shell.places import Place

    Steps = Iterator[SimpleCommand | Block | str]

_NOT_A_PIPE = "\u00a6"  # stands for a `|` in an argument, which a pattern must not take for a pipe


class Command(ParsedCommand):
    """One command that would run. Its `position` is its place in `Script.commands`."""

    def __init__(self, simple: SimpleCommand, script: "Script", launcher: "Command | None") -> None:
        super().__init__(simple, len(script.commands), launcher)
        self.script = script
        self.context: str = launcher.inner_context if launcher else ""  # such as `CI=1 bash -c`
        self.following: Command | None = None  # reads its output through a pipe
        self.query: list[Word] = []  # what a database client is fed
        self.is_input_taken = False  # it, or a command that it started, has read its standard input

    @cached_property
    def inner_context(self) -> str:
        """What runs the scripts that it starts: its assignments, wrappers and program, after its own context."""
        words = self.simple.words[: len(self.simple.words) - len(self.layers[-1].rest)]
        return self.context[-1000:] + " ".join(word.typed.chars for word in words) + " "

    @property
    def place(self) -> "Place":
        return self.script.places[self.position]

    @property
    def directory(self) -> str | None:
        """Where it runs, or None if that cannot be told. The root is ""."""
        return self.place.program.directory

    @property
    def is_remote(self) -> bool:
        """Whether its program runs on another machine or in a container."""
        return self.place.program.is_remote

    def is_about_launcher(self, matched: str) -> bool:
        """Whether a match takes in the local `docker` of `docker exec db psql`, and not just what that runs."""
        return any(name in matched.lower() for name in self.place.gateways)

    @cached_property
    def files(self) -> "list[FileUse]":
        """Those that it changes or prints."""
        from lessonguard.shell.uses import files_of

        return files_of(self.place)

    @property
    def named(self) -> "list[FileUse]":
        """The files and folders that its operands would name, as far as they can be resolved."""
        from lessonguard.shell.uses import named_by

        return named_by(self.place)

    @cached_property
    def sources(self) -> list[str]:
        """Exactly as typed: the whole command, and then from each wrapped program on."""
        from lessonguard.shell.sources import sources_of

        return sources_of(self)

    @property
    def may_fail(self) -> bool:
        """Whether its failure is caught, as by `|| true`, or goes unseen in the background."""
        return self.script.outcomes.is_caught(self)

    def runs_only_after(self, other: "Command") -> bool:
        """Whether it runs only once the other has passed."""
        return other.position < self.position and self.script.outcomes.depends_on(self, other)

    @cached_property
    def typed(self) -> Text:
        return self._render(self.simple.words, "typed")

    @cached_property
    def normalised(self) -> Text:
        if not self.layers:
            return self.typed
        program = self.layers[-1]
        return self._render(program.head + program.rest, "plain")

    @cached_property
    def forms(self) -> list[Text]:
        forms = [self.typed, self._render(self.simple.words, "plain")]
        for layer in self.layers:
            forms.append(self._render(layer.words, "typed"))
            forms.append(self._render(layer.head[:1] + layer.words[1:], "plain"))
            forms.append(self._render(layer.head + layer.rest, "plain"))
        distinct = {(form.chars, form.starts): form for form in forms}
        return list(distinct.values())

    @cached_property
    def whole_forms(self) -> list[Text]:
        """With substitutions written out, for a pattern that spells one."""
        forms = [self._render(self.simple.words, "whole")]
        for layer in self.layers:
            forms.append(self._render(layer.head + layer.rest, "whole"))
        return forms

    def downstream(self) -> "list[Command]":
        commands = []
        command = self.following
        while command:
            commands.append(command)
            command = command.following
        return commands

    def _render(self, words: list[Word], view: str) -> Text:
        text = join([getattr(word, view) for word in words + self.simple.redirects + self.query])
        return Text(text.chars.replace("|", _NOT_A_PIPE), text.starts)


class Script:
    """A whole command line, with the scripts that it hands to other shells."""

    def __init__(self, source: str, directory: str = "", home: str = "", language: str = "") -> None:
        self.commands: list[Command] = []
        self.steps: list[Command | Block | str] = []  # see `structure`
        self.directory = directory
        self.home = home
        self._read: dict[SimpleCommand, Command] = {}
        self.line: Text | None = None  # PowerShell as a whole, for a pattern that spells what joins its commands
        self._read_commands(self._steps_of(source.replace("\r\n", "\n"), language))
        for command in self.commands:
            after = command.simple.stage.after
            if after and after.commands:
                command.following = self._read.get(after.commands[0])

    @cached_property
    def places(self) -> "list[Place]":
        from lessonguard.shell.names import Shell
        from lessonguard.shell.places import find_places

        return find_places(self.steps, Shell(self.directory, self.home))

    @cached_property
    def outcomes(self) -> "Outcomes":
        from lessonguard.shell.outcomes import Outcomes

        return Outcomes(self.steps)

    def _take_input(self, command: Command) -> str:
        """Its own input, or what its launcher hands on, as in `ssh host psql <<SQL`. Only the first reader gets it."""
        reader: Command | None = command
        while reader and not reader.is_input_taken:
            reader.is_input_taken = True
            text = self._input(reader.simple)
            if text is not None or reader.preceding:
                return text or ""
            reader = self.commands[reader.launcher.position] if reader.launcher else None
        return ""

    def _input(self, simple: SimpleCommand) -> str | None:
        """The text on a command's standard input, where the script itself spells it."""
        while simple.stdin is None:
            source = self._piped_into(simple)
            if source and source.simple.prints is not None:
                return source.simple.prints
            if not source or not source.layers:
                return None
            program = source.layers[-1]
            if program.name in ("echo", "printf"):
                separator = " " if program.name == "echo" else "\n"
                return unescape(separator.join(word.value for word in program.operands))
            if program.name not in ("cat", "tee"):
                return None
            simple = source.simple
        return simple.stdin

    def _piped_into(self, simple: SimpleCommand) -> Command | None:
        before = simple.stage.before
        if before and before.commands:
            return self._read.get(before.commands[-1])
        return None

    def _steps_of(self, source: str, language: str) -> "Steps":
        if language != POWERSHELL:
            return steps_of(source)
        from lessonguard.shell.windows.powershell import PowerShell

        script = PowerShell(source)
        self.line = script.line
        return iter(script.steps)

    def _read_commands(self, steps: "Steps") -> None:
        """With a stack of its own, as scripts can nest thousands deep."""
        pending: list[tuple[Steps, Command | None]] = [(steps, None)]
        while pending:
            remaining, launcher = pending[-1]
            step = next(remaining, None)
            if step is None:
                pending.pop()
            elif isinstance(step, SimpleCommand):
                command = self._add(step, launcher)
                if scripts := self._started_by(command):
                    pending.append((_in_block(command, scripts), command))
            else:
                self.steps.append(step)

    def _add(self, simple: SimpleCommand, launcher: Command | None) -> Command:
        command = Command(simple, self, launcher)
        command.preceding = self._piped_into(simple)
        self._read[simple] = command
        self.commands.append(command)
        self.steps.append(command)
        is_client = command.layers and command.layers[-1].program.operands == programs.QUERY
        if is_client and (query := self._take_input(command)):
            command.query = [Word.of(query.strip(), CLOSED)]
        return command

    def _started_by(self, command: Command) -> "list[Steps]":
        if not command.layers:
            return []
        program = command.layers[-1]
        stage = command.simple.stage
        if program_name(program.executable) in LAUNCHERS:
            from lessonguard.shell.windows.launching import launched_by

            return [launched_by(program, self._take_input(command), _fork(stage))]
        scripts = []
        for layer in command.layers:
            scripts += layer.scripts
        if program.reads_script:
            scripts.append(self._take_input(command))
        started = [steps_of(script, _fork(stage)) for script in scripts]
        for words in program.commands:
            started.append(iter([SimpleCommand(words, _fork(stage) or Stage())]))
        return started


def _in_block(launcher: Command, scripts: "list[Steps]") -> "Steps":
    yield Block(GROUP if launcher.layers[-1].name in ("eval", "iex", "invoke-expression") else STARTED)
    for steps in scripts:
        yield NEXT
        yield from steps
    yield END


def _fork(stage: Stage) -> Stage | None:
    """A place for commands started by one in `stage`: their output goes down the same pipe."""
    if not stage.after:
        return None
    fork = Stage()
    fork.after = stage.after
    return fork
