"""The one reader of a program's arguments. By the table in `programs`, it hides data and finds what is run."""

from lessonguard.lazy import cached_property
from lessonguard.quickregex import compiled, own_regex
from lessonguard.shell import programs
from lessonguard.shell.flags import Flag, looks_like_flag, split_flags
from lessonguard.shell.programs import PREFIXES, PROGRAMS, UNKNOWN, program_named
from lessonguard.shell.programs.launchers import launched_at, program_name
from lessonguard.shell.words import CLOSED, Word

ASSIGNMENT = own_regex(r"\w+\+?=")
_SCRIPT_FILE = r"[\w./-]+\.(py|[cm]?[jt]s|rb|sh|php|pl)|(\S*/)?(artisan|console)"
_PATTERN_FLAGS = ("-e", "-f", "--regexp", "--expression", "--file")


def read_layers(words: list[Word]) -> "list[Invocation]":
    """The wrappers of a simple command, outermost first, and then its program."""
    layers: list[Invocation] = []
    wrappers: list[str] = []
    rest = words
    while rest:
        at = 0
        while at < len(rest) and ASSIGNMENT.match(rest[at].value):
            _close_value(rest[at])
            at += 1
        if at == len(rest):
            break
        layer = Invocation(rest[at:], words[: len(words) - len(rest) + at], wrappers)
        layers.append(layer)
        wrappers = [*wrappers, layer.wrapper_name]
        rest = layer.wrapped
    return layers


def _close_value(assignment: Word) -> None:
    """`TOOL=pytest` runs no pytest: a match may start only in the name."""
    for text in (assignment.typed, assignment.plain, assignment.whole):
        text.starts = text.starts[: text.chars.find("=") + 1].ljust(len(text.chars), CLOSED)


class Invocation:
    """A program with its arguments. Reading them hides and closes the words in place.

    The attributes hold what the table makes certain. The properties add guesses, which the matcher never asks for.
    """

    def __init__(self, words: list[Word], before: list[Word], wrappers: list[str]) -> None:
        self.words = words
        self.before = before  # assignments, and the wrappers with their arguments
        self.wrappers = wrappers
        self.executable = program_name(words[0].value, is_launched=bool(wrappers))
        self.name = self.executable  # with its subcommands, where the table knows them
        self.program = program_named(self.name)
        self.head = [Word.of(self.name)]
        self.flags: list[Flag] = []
        self.operands: list[Word] = []
        self.scripts: list[str] = []  # shell text that it runs
        self.commands: list[list[Word]] = []  # commands that it starts, as `find -exec` does
        self.wrapped: list[Word] = []  # the command that it only wraps
        self.reads_script = False  # from standard input
        start = self._read_listed_subcommands()
        self.rest = words[start:]  # without the flags before a subcommand
        # After a subcommand that the table lacks, the program's own flags may mean something else.
        self._valued = UNKNOWN.valued if self.program.operands == programs.SUBCOMMAND else self.program.valued
        launched = launched_at(self.name, [word.value for word in self.rest])
        if launched is not None:
            self.wrapped = self.rest[launched:]
            return
        self._read_arguments(start)
        self._read_operands()

    def has_flag(self, *names: str) -> bool:
        return any(flag.name in names for flag in self.flags)

    @property
    def runs_module(self) -> bool:
        return bool(self.wrapped and self.program.module)

    @property
    def wrapper_name(self) -> str:
        """Such as `sudo`, `uv run` or `python3 -m`."""
        if self.runs_module:
            return f"{self.name} {self.program.module}"
        return self.name

    @property
    def variables(self) -> dict[str, str]:
        """Those that the command sets for this program, also through a wrapper."""
        variables = {}
        for word in self.before:
            if compiled(r"\w+=").match(word.value):
                name, _, value = word.value.partition("=")
                variables[name] = value
        return variables

    @cached_property
    def subcommands(self) -> dict[int, str]:
        """By their place in `words`."""
        from lessonguard.shell.subcommands import find_subcommands

        arguments = [word.value for word in self.words[1 : len(self.words) - len(self.wrapped)]]
        return {at + 1: arguments[at] for at in find_subcommands(self.executable, arguments)}

    @cached_property
    def script_file(self) -> "Invocation | None":
        """The `manage.py migrate` of `python manage.py migrate`."""
        from lessonguard.shell.programs.usage import Trait, has_trait

        if len(self.words) < 2 or not has_trait(self.executable, Trait.INTERPRETER):
            return None
        if not compiled(_SCRIPT_FILE).fullmatch(self.words[1].value):
            return None
        return Invocation(self.words[1:], self.before, [*self.wrappers, self.executable])

    @cached_property
    def apparent_flags(self) -> list[Flag]:
        """As a person sees them: with those that it hands on, as in `npm test -- --watch`, and without counts."""
        own: dict[int, list[Flag]] = {}
        values = set()
        for flag in self.flags:
            own.setdefault(flag.at, []).append(flag)
            if flag.value is not None and not flag.attached:
                values.add(flag.at + 1)
        flags = []
        for at in range(1, len(self.words) - len(self.wrapped)):
            text = self.words[at].value
            if at not in values and looks_like_flag(text) and not self._is_count(text):
                flags += own.get(at) or split_flags(text, at, self.program, UNKNOWN.valued)
        return flags

    def _is_count(self, text: str) -> bool:
        """The `-1` of `alembic downgrade -1`, but not the `-9` of `kill -9`."""
        from lessonguard.shell.programs.usage import Trait, has_trait

        return text[1:].isdigit() and self.executable != "git" and not has_trait(self.executable, Trait.NO_SUBCOMMANDS)

    def _read_listed_subcommands(self) -> int:
        """Returns where the other arguments start."""
        start = 1
        while self.name in PREFIXES or self.program.operands == programs.SUBCOMMAND:
            flags, at = self._flags_before_subcommand(start)
            if at >= len(self.words):
                break
            self.flags += flags
            name = f"{self.name} {self.words[at].value}"
            if name not in PROGRAMS and name not in PREFIXES:
                return at
            self.head.append(self.words[at])
            self.name = name
            self.program = program_named(name)
            start = at + 1
        return start

    def _flags_before_subcommand(self, at: int) -> tuple[list[Flag], int]:
        flags: list[Flag] = []
        while self.program.operands == programs.SUBCOMMAND and at < len(self.words):
            text = self.words[at].value
            if len(text) < 2 or text[0] not in "-+":
                break
            if text[0] == "-":  # the other is a toolchain, as in `cargo +nightly`
                flags += split_flags(text, at, self.program, self.program.valued)
                if self._take_next_word(flags[-1], self.program.valued):
                    at += 1
            at += 1
        return flags, at

    def _read_arguments(self, at: int) -> None:
        skip = self.program.skip
        flags_ended = False
        while at < len(self.words):
            word = self.words[at]
            if word.value in self.program.starts:
                at = self._read_started_command(at)
            elif not flags_ended and self._is_flag(word.value):
                flags_ended = word.value == "--"
                at = self._read_flags(at)
            elif skip:
                skip -= 1
                at += 1
            elif self.program.operands in (programs.COMMAND, programs.SCRIPT):
                self.operands = self.words[at:]
                return
            else:
                self.operands.append(word)
                at += 1

    def _is_flag(self, text: str) -> bool:
        if len(text) < 2 or text[0] != "-":
            return False
        if self.program.operands == programs.DATA and text != "--":  # `echo` prints all but a short one at its start
            return not self.operands and len(text) <= 3
        return True

    def _read_started_command(self, at: int) -> int:
        """Returns where the next argument is."""
        self.flags.append(Flag(self.words[at].value, at))
        end = at + 1
        while end < len(self.words) and self.words[end].value not in (";", "+"):
            end += 1
        if command := self.words[at + 1 : end]:
            self.commands.append(command)
        return end + 1

    def _read_flags(self, at: int) -> int:
        """Read one word of flags, with its value. Returns where the next argument is."""
        word = self.words[at]
        self.flags += split_flags(word.value, at, self.program, self._valued)
        flag = self.flags[-1]
        if flag.value is not None and flag.name in self._valued:
            self._read_value(flag, word, len(word.value) - len(flag.value))
        # After a script or `-c`, the flags are no longer the interpreter's.
        names_module = flag.name == self.program.module and not self.operands and not self.has_flag("-c")
        if names_module and flag.value:
            self.wrapped = [Word.of(flag.value), *self.words[at + 1 :]]
            return len(self.words)
        if not self._take_next_word(flag, self._valued):
            return at + 1
        if names_module:
            self.wrapped = self.words[at + 1 :]
            return len(self.words)
        self._read_value(flag, self.words[at + 1], 0)
        return at + 2

    def _take_next_word(self, flag: Flag, valued: set[str]) -> bool:
        if flag.attached or flag.name not in valued or flag.at + 1 >= len(self.words):
            return False
        flag.value = self.words[flag.at + 1].value
        return True

    def _read_value(self, flag: Flag, word: Word, start: int) -> None:
        if flag.name in self.program.data:
            word.hide(start)
        elif flag.name in self.program.script:
            self.scripts.append(word.value[start:])
        elif self.program.operands in (programs.NAMES, programs.SEARCH) and not start:
            word.close()

    def _read_operands(self) -> None:
        kind = self.program.operands
        if self.program.inert and self.has_flag(*self.program.inert):
            kind = programs.NAMES
        if kind == programs.COMMAND:
            self.wrapped = self.operands
            self.reads_script = self.name == "sudo" and not self.operands
        elif kind == programs.SHELL:
            self._read_shell_operands()
        elif kind == programs.DATA:
            for word in self.operands:
                word.hide()
        elif kind in (programs.NAMES, programs.SEARCH, programs.SCRIPT):
            self._read_closed_operands(kind)

    def _read_shell_operands(self) -> None:
        if not self.operands:
            self.reads_script = not self.has_flag("-c")
        elif self.has_flag("-c"):
            self.scripts.append(self.operands[0].value)
        else:
            self.reads_script = self.has_flag("-s") or self.operands[0].value in ("-", "/dev/stdin")

    def _read_closed_operands(self, kind: str) -> None:
        """No match starts in these: they are names, or a script whose commands are matched on their own."""
        if kind == programs.SCRIPT and self.operands:
            self.scripts.append(" ".join(word.value for word in self.operands))
        elif kind == programs.SCRIPT:
            self.reads_script = True
        elif kind == programs.SEARCH and not self.has_flag(*_PATTERN_FLAGS):
            self._hide_pattern()
        for word in self.operands:
            word.close()

    def _hide_pattern(self) -> None:
        for word in self.operands:
            if word.value:  # BSD sed takes an empty backup suffix before its script
                word.hide()
                return
