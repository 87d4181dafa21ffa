"""A hook file that holds JSON settings, of which only our entries are ours."""

import re
from pathlib import Path
from typing import Any

from lessonguard.agents import HookEvent
from lessonguard.agents.record import COMMAND_KEYS, LOCAL, PROGRAM, USER, Agent, Entry
from lessonguard.errors import UserError
from lessonguard.setup import matchers, written
from lessonguard.setup.entries import FALLBACK, entry_for
from lessonguard.setup.hook_files.base import Gap, HookFile
from lessonguard.setup.json_text import JsonText, Route

# Our program where a shell would run it, alone or among a person's own commands.
CALL = re.compile(rf"""(?:^|[;&|(\n])\s*(?:\w+=\S*\s+)*(?P<call>["']?(?:\S*/)?{PROGRAM}["']?(?: --\w+)*)(?![\w./-])""")
# The same, where it can be cut out and the rest still means what it did.
_SEPARATE_CALL = re.compile(rf"(^|;|&&)\s*(\S*/)?{PROGRAM}( --\w+)*({FALLBACK})?\s*(?=;|&&|$)")
_NOTHING = {"", "exit 0"}


class SettingsFile(HookFile):
    """A file of JSON settings. Our entries are changed field by field, and an edited field stays."""

    def __init__(self, agent: Agent, root: Path, scope: str) -> None:
        super().__init__(agent, root, scope)
        try:
            self._document = self._parse()
        except ValueError as error:
            remedy = "Correct it, then run this again."
            raise UserError(f"{self.path} cannot be read, so it was not changed: {error}. {remedy}") from None

    def _parse(self) -> JsonText:
        text = (self.content or b"").decode(errors="surrogateescape")
        document = JsonText(text if text.strip() else "{}\n")
        if document.has_comments and not self.agent.allows_comments:
            raise ValueError(f"{self.agent.title} takes no comments there")
        if not isinstance(document.data, dict) or not isinstance(document.data.get("hooks", {}), dict):
            raise ValueError("it is not an object with an object under `hooks`")
        for event in self.agent.events:
            if not isinstance(document.data.get("hooks", {}).get(event.name, []), list):
                raise ValueError(f"`{event.name}` is not a list")
        return document

    @property
    def is_installed(self) -> bool:
        """Some agents have one file for `install` and `install --local`. The flag in the entry tells which it was."""
        if self.scope == USER or self.agent.has_local_file:
            return bool(self.entries())
        return any((f"{PROGRAM} --local" in entry.command) == (self.scope == LOCAL) for entry in self.entries())

    @property
    def is_edited(self) -> bool:
        for entry in self.entries():
            if "matcher" in entry.group and not matchers.is_within_ours(entry.group["matcher"], *self.agent.events):
                return True
            for key, value in entry.handler.items():
                if key != "matcher" and not written.is_unedited_field(self.agent, key, value):
                    return True
        return False

    def entries(self) -> list[Entry]:
        return find_entries(self.agent, self._document)

    def gaps(self) -> list[Gap]:
        found = []
        for event in self.agent.events:
            entries = [entry for entry in self.entries() if entry.event == event.name]
            missing = tuple(_unmatched(self.agent, event, entries))
            if not entries:
                found.append(Gap(f"the entry for {event.name} is missing", event.phase, missing))
            elif missing:
                found.append(Gap(f"the matcher for {event.name} lacks {', '.join(missing)}", event.phase, missing))
        return found

    def with_entries(self, source: str) -> bytes | None:
        document = self._parse()
        if not self.agent.grouped and "version" not in document.data:
            document.add((), 1, "version")
        if "hooks" not in document.data:
            document.add((), {}, "hooks")
        for event in self.agent.events:
            self._put_in(document, event, entry_for(self.agent, event, self.scope, self.source or source))
        return document.text.encode(errors="surrogateescape")

    def _put_in(self, document: JsonText, event: HookEvent, group: dict[str, Any]) -> None:
        if event.name not in document.data["hooks"]:
            document.add(("hooks",), [], event.name)
        entries = [entry for entry in find_entries(self.agent, document) if entry.event == event.name]
        if not entries:
            document.add(("hooks", event.name), group)
            return
        handler = group["hooks"][0] if self.agent.grouped else group
        # They stay where they are, as an agent's trust may go by position.
        for entry in entries:
            self._upgrade(document, entry, handler)
            self._add_command_keys(document, entry, handler)
        if missing := _unmatched(self.agent, event, entries):
            self._widen(document, event, entries[0], missing, group)

    def _upgrade(self, document: JsonText, entry: Entry, wanted: dict[str, Any]) -> None:
        for key, value in entry.handler.items():
            new = value
            if key in wanted and written.is_unedited_field(self.agent, key, value):
                new = wanted[key]
            elif key in COMMAND_KEYS and not self.is_installed:  # it moves to the file's other scope
                call = " ".join([PROGRAM, *self.agent.arguments(self.scope)])
                new = re.sub(rf"{PROGRAM}( --local)?(?![\w./-])", call, str(value))
            if new != value:
                document.replace((*entry.route, key), new)

    def _add_command_keys(self, document: JsonText, entry: Entry, wanted: dict[str, Any]) -> None:
        if written.is_unedited_field(self.agent, self.agent.command_key, entry.command):
            for key in COMMAND_KEYS:
                if key in wanted and key not in entry.handler:
                    document.add(entry.route, wanted[key], key)

    def _widen(
        self, document: JsonText, event: HookEvent, entry: Entry, missing: list[str], group: dict[str, Any]
    ) -> None:
        old = entry.group["matcher"]
        addition = matchers.matcher_for(event, missing)
        new = f"{old}|{addition}"
        if event.matcher and matchers.is_within_ours(old, event):
            new = event.matcher
        if entry.is_alone and all(matchers.matches(self.agent, new, name) for name in missing):
            document.replace((*entry.route[:3], "matcher"), new)
        else:  # the matcher is broken, or serves someone else's hook too
            document.add(("hooks", entry.event), {**group, "matcher": addition})

    def without_entries(self) -> bytes | None:
        document = self._parse()
        for entry in reversed(self.entries()):  # from the end, so that the other routes stay right
            self._take_out(document, entry)
        for event in {entry.event for entry in self.entries()}:
            if not document.data["hooks"][event]:
                document.remove(("hooks", event))
        if document.data.get("hooks") == {}:
            document.remove(("hooks",))
        blank = {} if self.agent.grouped else {"version": 1}
        if document.data == blank and not document.has_comments:
            return None
        return document.text.encode(errors="surrogateescape")

    def _take_out(self, document: JsonText, entry: Entry) -> None:
        """Commands that a person added to the entry go on running."""
        rest = {}
        for key in COMMAND_KEYS:
            if key in entry.handler:
                rest[key] = _SEPARATE_CALL.sub("", str(entry.handler[key])).lstrip(";& ")
        if set(rest.values()) - _NOTHING:
            for key, command in rest.items():
                if command in _NOTHING and key != self.agent.command_key:
                    document.remove((*entry.route, key))
                elif command != entry.handler[key]:
                    document.replace((*entry.route, key), command)
            return
        document.remove(entry.route)
        if entry.group is not entry.handler and not document.data["hooks"][entry.event][entry.route[2]]["hooks"]:
            document.remove(entry.route[:3])


def find_entries(agent: Agent, document: JsonText) -> list[Entry]:
    found = []
    for event, groups in document.data.get("hooks", {}).items():
        for at, group in enumerate(groups if isinstance(groups, list) else []):
            for route, handler in _handlers(("hooks", event, at), group):
                command = handler.get(agent.command_key) if isinstance(handler, dict) else None
                if isinstance(command, str) and CALL.search(command):
                    found.append(Entry(event, route, group, handler, command))
    return found


def _handlers(route: Route, group: Any) -> list[tuple[Route, Any]]:
    if isinstance(group, dict) and isinstance(group.get("hooks"), list):
        return [((*route, "hooks", place), handler) for place, handler in enumerate(group["hooks"])]
    return [(route, group)]


def _unmatched(agent: Agent, event: HookEvent, entries: list[Entry]) -> list[str]:
    missing = []
    for name in matchers.needed(agent, event):
        if not any(matchers.matches(agent, entry.group.get("matcher"), name) for entry in entries):
            missing.append(name)
    return missing
