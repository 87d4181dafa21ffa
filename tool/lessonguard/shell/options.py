"""A program's arguments once more, by the finer table in `programs.operands`, which knows a file from a value."""

from lessonguard.shell import programs
from lessonguard.shell.flags import Flag, split_flags
from lessonguard.shell.programs.operands import DIRECTORY_FLAGS, FILE_PROGRAMS, FileProgram
from lessonguard.shell.words import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lessonguard.shell.arguments import Invocation

_NO_EFFECT = FileProgram("")


class Options:
    def __init__(self, layer: "Invocation") -> None:
        self.name = layer.executable  # with its first subcommand
        self.words = layer.words[1:]
        if at := _subcommand_place(layer):
            self.name += f" {layer.words[at].value}"
            self.words = layer.words[at + 1 :]
        self.program = FILE_PROGRAMS.get(self.name, _NO_EFFECT)
        self.flags: list[Flag] = []
        self.operands: list[Word] = []
        self.after_dashes: list[Word] = []  # the operands that follow `--`
        self._read(layer.program if self.program is _NO_EFFECT else self.program)
        self.scripts = self.values(*self.program.script_flags)
        if self.program.language and not self.scripts:
            self._take_script()

    def has(self, *names: str) -> bool:
        return any(flag.name in names for flag in self.flags)

    def values(self, *names: str) -> list[Word]:
        found = [_value_word(flag, self.words) for flag in self.flags if flag.name in names]
        return [word for word in found if word]

    def _read(self, program: programs.Program) -> None:
        at = 0
        while at < len(self.words):
            text = self.words[at].value
            if text == "--":
                self.flags.append(Flag(text, at))
                self.after_dashes = self.words[at + 1 :]
                self.operands += self.after_dashes
                return
            if len(text) > 1 and text[0] == "-":
                self.flags += split_flags(text, at, program, program.valued)
                if not self.flags[-1].attached and self.flags[-1].name in program.valued:
                    at += 1
            elif text:  # BSD sed takes an empty backup suffix
                self.operands.append(self.words[at])
            at += 1

    def _take_script(self) -> None:
        self.scripts = self.operands[:1]
        self.operands = self.operands[1:]


def directories_of(layer: "Invocation") -> list[str]:
    """As spelled: where its own flags send a program, as in `make -C web`."""
    names = DIRECTORY_FLAGS.get(layer.executable)
    if not names:
        return []
    end = len(layer.words)
    if layer.executable == "git":  # its subcommands have a `-C` of their own
        end = _subcommand_place(layer) or end
    directories = []
    for flag in layer.flags:
        if flag.at < end and (directory := _directory_given_by(flag, layer.words, names)) is not None:
            directories.append(directory)
    return directories


def _directory_given_by(flag: Flag, words: list[Word], names: list[str]) -> str | None:
    word = words[flag.at]
    is_cluster = flag.name[:2] in names and not flag.attached  # as in `-Cweb`, where the table lacks the program
    if is_cluster and len(word.value) > 2 and word.value[:2] in names:
        return word.spelled[2:]
    if flag.name in names and (value := _value_word(flag, words)):
        return value.spelled
    return None


def _subcommand_place(layer: "Invocation") -> int:
    """Among its words, or 0 if it has none."""
    if len(layer.head) > 1:
        return layer.words.index(layer.head[1])
    if not layer.rest:
        return 0
    if layer.program.operands == programs.SUBCOMMAND or f"{layer.name} {layer.rest[0].value}" in FILE_PROGRAMS:
        return len(layer.words) - len(layer.rest)
    return 0


def _value_word(flag: Flag, words: list[Word]) -> Word | None:
    if not flag.attached:
        return words[flag.at + 1] if flag.at + 1 < len(words) else None
    whole = words[flag.at]
    word = Word.of(flag.value or "")
    option = whole.value.removesuffix(word.value)
    word.spelled = whole.spelled.replace(option, "", 1)
    return word
