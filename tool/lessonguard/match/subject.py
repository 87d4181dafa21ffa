"""An event under test, and the parts of it that a guard is tested on."""

from lessonguard.event import FILE_TOOLS, PATCH, READ, Event, without_colours
from lessonguard.lazy import cached_property
from lessonguard.prefilter import Haystack, haystack_of, watching_tools

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Callable

    from lessonguard.shell.files import FileUse
    from lessonguard.shell.script import Command, Script


class Subject:
    """An event is read once, and only as far as some guard needs."""

    def __init__(self, event: Event, haystack: Haystack | None = None) -> None:
        self.event = event
        self.haystack = haystack or haystack_of(event)

    @cached_property
    def tools(self) -> list[str]:
        """Those whose guards may apply: a command can change and print files too."""
        if not self.event.is_command:
            return watching_tools(self.event, self.haystack, {})
        from lessonguard.shell.effects import file_words

        return watching_tools(self.event, self.haystack, file_words())

    @cached_property
    def output(self) -> str:
        return without_colours(self.event.output or "")

    @cached_property
    def output_haystack(self) -> Haystack:
        return Haystack(self.output)

    @cached_property
    def script(self) -> "Script":
        from lessonguard.shell.script import Script  # an edit and a raw guard need no parser

        return Script(self.event.text, self.event.directory, self.event.facts.home, self.event.language)

    @cached_property
    def files(self) -> "list[tuple[FileUse, Command | None]]":
        """Each file that the event changes or reads, with its path as guards see it, and the command that does so."""
        from lessonguard.shell.files import read_patch, use_of

        event = self.event
        found: list[tuple[FileUse, Command | None]] = []
        if event.language == PATCH:
            found += [(file, None) for file in read_patch(event.text, event.directory)]
        elif event.tool in FILE_TOOLS:
            return [(use_of(event), None)]
        elif event.is_command:
            for command in self.script.commands:
                found += [(file, command) for file in command.files]
        for file, _ in found:
            file.path = event.facts.locate(file.path)
        return found


class Target:
    """One command of a line, one file, or else the event as a whole. A guard's conditions must all hold on one."""

    def __init__(self, subject: Subject, command: "Command | None" = None, file: "FileUse | None" = None) -> None:
        self.subject = subject
        self.event = subject.event
        self.facts = subject.event.facts
        self.command = command  # for a file, the command that changes or reads it
        self.file = file
        self.sightings: Callable[[], list[tuple[str, Command | None]]] = list  # by the guard's lookouts, in this event
        # Conditions leave these for those that follow, and for the hit.
        self.match: re.Match[str] | None = None
        self.pipe = ""  # the commands after this one that the match runs into
        self.printed = ""  # the line of the output that matched

    @property
    def text(self) -> str:
        if self.file:
            return self.file.path if self.file.tool == READ else self.file.text_with_path
        if self.command:
            return self.command.typed.chars + self.pipe
        return self.event.text

    @property
    def is_remote(self) -> bool:
        """It runs on another machine or in a container, whose facts cannot be told."""
        if self.file:
            return self.file.is_remote
        if self.command and self.match and self.command.is_about_launcher(self.match[0]):
            return False
        return self.command is not None and self.command.is_remote

    @property
    def directory(self) -> str | None:
        """Where it runs, if that can be told."""
        if not self.command:
            return self.event.directory
        if self.command.directory is None or self.is_remote:
            return None
        return self.facts.locate(self.command.directory)

    def earlier(self) -> "list[Command]":
        """The commands of its line that have run by then, on this machine."""
        if not self.command:
            return []
        return [command for command in self.subject.script.commands[: self.command.position] if not command.is_remote]

    def named(self) -> list[str] | None:
        """The files and folders that it names and that exist, or None if that cannot be told."""
        if self.is_remote:
            return None
        uses = [self.file] if self.file else []
        if self.command and not self.file:
            uses = self.command.named
        found: list[str] = []
        for use in uses:
            existing = self.facts.existing(self.facts.locate(use.path), use.is_glob)
            if existing is None:
                return None
            found += existing
        return found

    def text_before(self) -> str | None:
        """What the edit replaces: a part of the file, or all of it as it stands on disk."""
        assert self.file
        if not self.file.replaces_all:
            return self.file.old.replace("\r\n", "\n")
        return None if self.is_remote else self.facts.text(self.file.path)


class Hit:
    """What a guard fired on: the text that it saw, and the span of it that matched."""

    __slots__ = ("command", "end", "is_undecided", "path", "printed", "regex", "seen", "start")

    def __init__(self, target: Target, is_undecided: bool = False) -> None:
        match = target.match
        self.seen = match.string if match else target.text
        self.start, self.end = match.span() if match else (0, len(self.seen.partition("\n")[0]))
        self.regex = match.re if match else None
        self.path = target.file.path if target.file else ""
        self.command = target.command
        self.printed = target.printed
        self.is_undecided = is_undecided  # it hangs on a fact that a transcript does not hold, so it is no fire

    @property
    def text(self) -> str:
        return self.seen[self.start : self.end]

    def input_of(self, event: Event) -> str:
        """What a fire stands for: the whole command line, or one file's path and new text."""
        spells_text = self.seen.rstrip() != self.path
        if self.path and (spells_text or not event.is_command):
            return self.seen.rstrip()
        return event.text

    def with_later_ones(self) -> "list[Hit]":
        """This match, and those after it in the same text."""
        from copy import copy

        if not self.regex:
            return [self]
        hits = []
        for match in self.regex.finditer(self.seen, self.start):
            hits.append(copy(self))
            hits[-1].start, hits[-1].end = match.span()
        return hits
