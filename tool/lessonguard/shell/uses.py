"""The files that one command names, changes and prints, by the table in `programs.operands`."""

import posixpath

from lessonguard.event import is_outside
from lessonguard.shell import programs
from lessonguard.shell.files import (
    DELETES,
    EDITS,
    MOVES,
    NAMES,
    OVERWRITES,
    READS,
    RECEIVES,
    REWORKS,
    SEARCHES,
    FileUse,
    read_patch,
)
from lessonguard.shell.finding import found_by, start_folders
from lessonguard.shell.names import Name, has_wildcard
from lessonguard.shell.options import Options
from lessonguard.shell.programs import operands as table
from lessonguard.shell.redirections import Printed, fed_to, redirected_files
from lessonguard.shell.words import HIDDEN, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lessonguard.shell.parsed import ParsedCommand
    from lessonguard.shell.places import Place


def files_of(place: "Place") -> list[FileUse]:
    files = _Call(place).files() if place.command.layers else []
    for file in files:
        file.is_remote = place.program.is_remote
    return [file for file in files + redirected_files(place) if not _is_device(file.path)]


def _is_device(path: str) -> bool:
    return path.startswith("/dev/") and not path.startswith("/dev/shm/")


def named_by(place: "Place") -> list[FileUse]:
    layers = place.command.layers
    if not layers or layers[-1].program.operands in (programs.DATA, programs.SCRIPT):
        return []
    call = _Call(place)
    if call.program.effect == table.FINDS:
        return _uses(NAMES, start_folders(place))
    if call.options.name == "git clean" and not call.options.operands:
        return _uses(NAMES, call.shell.names("."))
    return _uses(NAMES, call.names(call.options.operands))


def _uses(effect: str, names: list[Name]) -> list[FileUse]:
    return [FileUse(effect, name.path, is_glob=name.is_glob) for name in names]


def _options_of(command: "ParsedCommand") -> Options:
    if command.simple.language:
        from lessonguard.shell.programs.windows_operands import CMDLETS
        from lessonguard.shell.windows.parameters import Parameters

        if command.layers[-1].executable in CMDLETS:
            return Parameters(command)
    return Options(command.layers[-1])


class _Call:
    """Of a command's innermost program."""

    def __init__(self, place: "Place") -> None:
        self.place = place
        self.command = place.command
        self.options = _options_of(self.command)
        self.program = self.options.program
        self.shell = place.program

    def names(self, words: list[Word]) -> list[Name]:
        names = []
        launcher = self.place.launcher
        for word in words:
            if word.value == "{}" and launcher and launcher.command.layers[-1].name == "find":
                names += found_by(launcher, takes_folders=self.program.effect in (DELETES, table.RENAMES))
            elif word.value != "-" and "{}" not in word.value:
                names += self.shell.names(word.spelled)
        if self.options.name.startswith("git "):  # it expands wildcards itself
            return [Name(name.path, has_wildcard(name.path)) for name in names]
        return names

    def files(self) -> list[FileUse]:
        if self.options.has(*self.program.idle):
            return []
        if self.options.has(*self.program.in_place):
            return self._edited()
        if outputs := self.names(self.options.values(*self.program.output)):
            return _uses(OVERWRITES, outputs)
        effect = self.program.effect
        if effect in _READERS:
            return _READERS[effect](self)
        if not effect:
            return []
        words = self.options.operands
        if effect in (READS, SEARCHES):
            words = words + [word for operator, word in self.command.simple.opened if operator in ("<", "0<")]
        return _uses(effect, self.names(words))

    def _edited(self) -> list[FileUse]:
        names = self.names(self.options.operands)
        if self.program.language not in (table.SED, table.PERL) or self.options.has("-f", "--file"):
            return _uses(REWORKS, names)
        from lessonguard.shell.edit_scripts import Changes

        is_extended = self.program.language == table.PERL or self.options.has("-E", "-r", "--regexp-extended")
        changes = Changes("\n".join(word.value for word in self.options.scripts), is_extended)
        files = _uses(EDITS if any(changes.old) else REWORKS, names)  # an edit without `old` could create the file
        for file in files:
            file.old = "\n".join(changes.old)
            file.text = "\n".join(changes.new)
        return files

    def teed(self) -> list[FileUse]:
        fed = fed_to(self.command)
        if values := self.options.values("-value", "-inputobject"):
            is_spelled = not any(word.typed.chars.startswith(("$", "(")) for word in values)
            fed = Printed("\n".join(word.value for word in values), is_spelled)
        return [fed.into(name, self.options.has("-a", "--append")) for name in self.names(self.options.operands)]

    def patched(self) -> list[FileUse]:
        patch = fed_to(self.command).text or "".join(word.value for word in self.options.operands)
        files = read_patch(patch, self.shell.directory or "")
        return [file for file in files if self.shell.directory is not None or posixpath.isabs(file.path)]

    def found(self) -> list[FileUse]:
        if all(word.value != "-delete" for word in self.options.words):
            return []
        return _uses(DELETES, found_by(self.place, takes_folders=True))

    def converted(self) -> list[FileUse]:
        for key, effect in (("of=", OVERWRITES), ("if=", READS)):
            for word in self.options.operands:
                if word.value.startswith(key):
                    return _uses(effect, self.shell.names(word.spelled.replace(key, "", 1)))
        return []

    def shown(self) -> list[FileUse]:
        names = self.names(self.options.after_dashes)
        for word in self.options.operands:
            path = word.spelled.partition(":")[2].strip("'\"")
            if path.startswith(("./", "../")) or is_outside(self.shell.directory or ""):
                names += self.shell.names(path)
            else:  # git counts it from the root
                names += self.shell.moved_to("").names(path)
        return _uses(READS, names)

    def copied(self) -> list[FileUse]:
        sources = self.options.operands
        folders = self.options.values("-t", "--target-directory") if self.program.effect != table.SYNCS else []
        if not folders and len(sources) < 2:
            return []
        destination = folders[0] if folders else sources[-1]
        if not folders:
            sources = sources[:-1]
        if self.program.effect == table.SYNCS and ":" in destination.value.partition("/")[0]:
            return []
        arrivals = self._arrivals(sources, destination, is_folder=bool(folders))
        if self.program.effect != table.RENAMES:
            return _uses(OVERWRITES, arrivals)
        return _uses(MOVES, self.names(sources)) + _uses(RECEIVES, arrivals)

    def _arrivals(self, sources: list[Word], destination: Word, is_folder: bool) -> list[Name]:
        """Where the line does not tell whether the destination is a folder, it counts both ways."""
        last = posixpath.basename(destination.value)
        is_folder = is_folder or _must_be_folder(last, sources)
        may_be_folder = "." not in last or (last.rfind(".") == 0 and not sources[0].value.count(last))
        arrivals = []
        for name in self.names([destination]):
            if not is_folder:
                arrivals.append(name)
            if is_folder or may_be_folder:
                for source in sources:
                    arrivals += self._inside(name, source)
        return arrivals

    def _inside(self, folder: Name, source: Word) -> list[Name]:
        is_content = source.value.endswith("/.") or (self.program.effect == table.SYNCS and source.value.endswith("/"))
        names = self.names([source])
        if is_content or not names:
            return [folder.below(HIDDEN)]  # files whose names are not told
        return [folder.below(posixpath.basename(name.path) or HIDDEN, name.is_glob) for name in names]


def _must_be_folder(last_name: str, sources: list[Word]) -> bool:
    """Of the destination of a copy or a move."""
    return last_name in ("", ".", "..", "~") or len(sources) > 1 or "*" in sources[0].value


_READERS = {
    table.COPIES: _Call.copied,
    table.RENAMES: _Call.copied,
    table.SYNCS: _Call.copied,
    table.TEES: _Call.teed,
    table.PATCHES: _Call.patched,
    table.FINDS: _Call.found,
    table.CONVERTS: _Call.converted,
    table.SHOWS: _Call.shown,
}
