"""A guard as it is matched: the tools that it watches, and the conditions that must all hold."""

from lessonguard import prepared
from lessonguard.event import BASH, FILE_TOOLS, MCP, NAMES_ONLY, STOP, UnrecordedError
from lessonguard.lazy import cached_property
from lessonguard.match.conditions import Condition, matching_fields, read_conditions
from lessonguard.match.marks import TOLD, needs_key
from lessonguard.match.subject import Hit, Subject, Target
from lessonguard.memory import short_name
from lessonguard.prefilter import ANYTHING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from lessonguard.event import Event
    from lessonguard.index import Entry
    from lessonguard.match.conditions import Fields
    from lessonguard.prefilter import Alternatives, Words
    from lessonguard.shell.script import Command

WARN, PAUSE, ASK, BLOCK = ACTIONS = ("warn", "pause", "ask", "block")  # the weakest first


class Guard:
    """`fields` are those of its file that say when it fires, with `when: {os: ...}` as `when.os`."""

    def __init__(
        self, tools: "Sequence[str]", fields: "Fields", id: str = "", message: str = "", action: str = WARN
    ) -> None:
        self.id = id
        self.tools = list(tools)
        self.fields = matching_fields(fields)
        self.message = message
        self.action = action
        self.irreversible = False  # as its lesson says
        self.recurrence = 1  # how often its lesson's mistake came back
        self.is_scanned = True  # `scan` applies it to commits
        self.source = ""  # identifies the files that it was compiled from

    @classmethod
    def from_entry(cls, entry: "Entry") -> "Guard":
        guard = cls(entry["tools"], entry, entry["id"], entry["message"], entry["action"])
        guard.irreversible = entry.get("irreversible", False)
        guard.recurrence = entry.get("recurrence", 1)
        guard.is_scanned = entry.get("scan", True)
        guard.source = entry.get("source", "")
        guard.words = entry["words"]
        guard.other_words = entry.get("other_words", {})
        prepared.preload(entry.get("prepared", {}))
        return guard

    def entry(self) -> "Entry":
        """The guard as JSON, with the words that the prefilter requires."""
        entry: Entry = {
            "id": self.id,
            "tools": self.tools,
            "message": self.message,
            "action": self.action,
            "words": self.words,
        }
        entry.update(self.fields)  # type: ignore[typeddict-item]
        if self.other_words:
            entry["other_words"] = self.other_words
        if self.irreversible:
            entry["irreversible"] = True
        if self.recurrence > 1:
            entry["recurrence"] = self.recurrence
        if not self.is_scanned:
            entry["scan"] = False
        if self.source:
            entry["source"] = self.source
        return entry

    def prepare(self) -> None:
        """Ask for each prepared result that matching needs, so that the index can carry it."""
        from lessonguard.match import globs, mcp

        mcp.prepare(self.tools)
        for condition in self.conditions:
            condition.prepare(self.tools)
            for glob in condition.globs():
                globs.prepare(glob)
        for lookout in self.lookouts:
            lookout.prepare()

    @cached_property
    def conditions(self) -> list[Condition]:
        return read_conditions(self.fields)

    @cached_property
    def words(self) -> "Words":
        """What the prefilter requires of the call."""
        required = [condition.words() for condition in self.conditions if not condition.looks_at]
        if all(tool.startswith(MCP) for tool in self.tools):
            from lessonguard.match.mcp import name_words

            required.append(name_words(self.tools))
        return [alternatives for alternatives in required if alternatives != ANYTHING]

    @cached_property
    def other_words(self) -> "dict[str, Alternatives]":
        """What it requires of other texts: the call's output, and the top of the file."""
        return {condition.looks_at: condition.words() for condition in self.conditions if condition.looks_at}

    @cached_property
    def lookouts(self) -> "list[Guard]":
        """Guards that say nothing, but keep the conversation's memory for this one. Each id is the mark to leave."""
        lookouts = []
        for condition in self.conditions:
            for mark, (tools, fields) in condition.lookouts().items():
                lookouts.append(Guard(tools, fields, mark))
        return lookouts

    @property
    def follows_output(self) -> bool:
        return "output" in self.fields

    @property
    def can_only_warn(self) -> bool:
        """By then there is no call to refuse."""
        return self.follows_output or STOP in self.tools

    @property
    def is_volatile(self) -> bool:
        """Whether it hangs on facts that the call itself may change."""
        return any(condition.is_volatile(self.tools) for condition in self.conditions)

    @property
    def reads_commands(self) -> bool:
        """Whether it is tested on each command of a line, rather than on the line as a whole."""
        if self.fields.get("scope") == "raw":
            return False
        return any(condition.is_about_one_command for condition in self.conditions)

    @property
    def watches_files(self) -> bool:
        return any(tool in FILE_TOOLS for tool in self.tools)

    @property
    def told_mark(self) -> str:
        """In a conversation's memory, this says that it has sent the agent back. A new matching edit clears it."""
        return f"{TOLD}{needs_key(self.fields)}-{short_name(self.id)}"

    def covers(self, path: str) -> bool:
        """Whether its `paths`, if it has any, take in a file."""
        from lessonguard.match.globs import selects

        return all(selects(self.fields.get(field, []), path) for field in ("paths", "only_paths"))

    def watches(self, subject: Subject) -> bool:
        tool = subject.event.tool
        if subject.event.language == NAMES_ONLY and not self.follows_output:
            return False
        if tool.startswith(MCP):
            from lessonguard.match.mcp import is_named

            return is_named(tool, self.tools)
        if tool in self.tools:
            return True
        return self.watches_files and any(tool in self.tools for tool in subject.tools)

    def may_match(self, subject: Subject) -> bool:
        if not subject.haystack.meets(self.words) or not self.watches(subject):
            return False
        if self.follows_output and subject.event.output is not None:
            return subject.output_haystack.meets([self.other_words["output"]])
        return True

    def fires_on(self, event: "Event") -> bool:
        return self.match(Subject(event)) is not None

    def match(self, subject: Subject) -> Hit | None:
        """The first hit that is sure, or else one that is undecided."""
        undecided = None
        for hit in self.hits(subject):
            if not hit.is_undecided:
                return hit
            undecided = undecided or hit
        return undecided

    def hits(self, subject: Subject) -> "Iterator[Hit]":
        """One for each command and each file that it fires on."""
        if not self.may_match(subject) or self._has_sent_back(subject.event):
            return
        for target in self._targets(subject):
            failed, is_undecided = self._test(target)
            if not failed:
                yield Hit(target, is_undecided)

    def failed_condition(self, subject: Subject) -> Condition | None:
        """Why it is silent: what failed on the command or file that came closest. The prefilter is left out."""
        failures = [self._test(target)[0] for target in self._targets(subject)]
        if not failures or None in failures:
            return None
        return max(filter(None, failures), key=self.conditions.index)

    def _test(self, target: Target) -> tuple[Condition | None, bool]:
        """The first condition that fails, and whether one before it could not be decided."""
        is_undecided = False
        target.sightings = lambda: self._sightings(target.subject)
        for condition in self.conditions:
            try:
                if not condition.holds(target):
                    return condition, is_undecided
            except UnrecordedError:
                is_undecided = True
        return None, is_undecided

    def _sightings(self, subject: Subject) -> "list[tuple[str, Command | None]]":
        unfiltered = [Guard(lookout.tools, lookout.fields, lookout.id) for lookout in self.lookouts]
        for lookout in unfiltered:
            lookout.words = []  # deriving them would cost the hook more than they spare it
        return sightings(unfiltered, subject)

    def _has_sent_back(self, event: "Event") -> bool:
        memory = event.facts.memory
        return event.tool == STOP and memory is not None and memory.has(self.told_mark)

    def _targets(self, subject: Subject) -> "Iterator[Target]":
        event = subject.event
        if event.is_command and BASH in self.tools:
            if self.reads_commands:
                for command in subject.script.commands:
                    yield Target(subject, command)
            else:
                yield Target(subject)
        elif not event.is_command and event.tool not in FILE_TOOLS:
            yield Target(subject)
        if self.watches_files:
            for file, origin in subject.files:
                if file.counts_for(self.tools, has_pattern="pattern" in self.fields):
                    yield Target(subject, origin, file)


def sightings(lookouts: list[Guard], subject: Subject) -> "list[tuple[str, Command | None]]":
    """The marks that an event earns, each with the command that earns it, in the order of the line."""
    found = []
    for lookout in lookouts:
        found += [(lookout.id, hit.command) for hit in lookout.hits(subject) if not hit.is_undecided]
    # Where one command both edits and passes, its edit comes first.
    return sorted(found, key=lambda pair: (pair[1].position if pair[1] else 0, pair[0]))
