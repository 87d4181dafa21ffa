"""An agent's hook file: find our entries in it, and put them in or take them out while all else stays."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lessonguard.errors import UserError
from lessonguard.setup.agents import PROGRAM, Agent, arguments, off_notice
from lessonguard.setup.templates import template

_OURS = re.compile(rf"\s*(\S*/)?{PROGRAM}(\s|;|$)")
_SOURCE = re.compile(r"pipx install (git\+\w+://[\w.:/@~+-]+)")


class HookFile:
    """A file of JSON settings or, for opencode, a plugin that is all ours."""

    def __init__(self, agent: Agent, root: Path, scope: str) -> None:
        self.agent, self.scope, self.path = agent, scope, agent.hook_file(root, scope)
        self.content = self.path.read_bytes() if self.path.exists() else None
        self.is_plugin = not agent.tool_events
        self.data: dict[str, Any] = {} if self.is_plugin else self._parse()

    def _parse(self) -> dict[str, Any]:
        try:
            data = json.loads((self.content or b"").strip() or b"{}", object_pairs_hook=_without_repeats)
            if not isinstance(data, dict) or not isinstance(data.get("hooks", {}), dict):
                raise ValueError("it is not an object with an object under `hooks`")
            for event in (self.agent.start_event, *self.agent.tool_events):
                if not isinstance(data.get("hooks", {}).get(event, []), list):
                    raise ValueError(f"`{event}` is not a list")
        except ValueError as error:
            remedy = "Correct it (comments count as errors, as they would be lost), then run this again."
            raise UserError(f"{self.path} cannot be read, so nothing was changed: {error}. {remedy}") from None
        return data

    def handlers(self) -> Iterator[tuple[str, tuple[int, int], dict[str, Any], dict[str, Any]]]:
        """Ours: the event, the position, the group and the handler."""
        for event, groups in self.data.get("hooks", {}).items():
            for at, group in enumerate(groups if isinstance(groups, list) else []):
                for place, handler in enumerate(_members(group)):
                    if self._is_ours(handler):
                        yield event, (at, place), group, handler

    @property
    def commands(self) -> dict[str, str]:
        return {event: handler[self.agent.command_key] for event, _, _, handler in self.handlers()}

    @property
    def is_installed(self) -> bool:
        """Some agents have one file for `install` and `install --local`. The flag in the entry tells which it was."""
        if self.is_plugin:
            return PROGRAM.encode() in (self.content or b"")
        return any(("--local" in command) == (self.scope == "local") for command in self.commands.values())

    @property
    def source(self) -> str:
        """Where the start-up entry says to install from. It stays, so that teammates do not rewrite each other's."""
        found = _SOURCE.search((self.content or b"").decode(errors="replace"))
        return found[1] if found else ""

    def with_entries(self, source: str) -> bytes | None:
        source = self.source or source
        if not self.is_plugin:
            return self._rewritten(self.agent.entries(self.scope, source))
        if self.content and not self.is_installed:
            raise UserError(f"{self.path} is not lessonguard's plugin. Rename it, then run this again.")
        plugin = template("plugin.js", arguments=json.dumps(arguments(self.scope)), off=json.dumps(off_notice(source)))
        return plugin.encode()

    def without_entries(self) -> bytes | None:
        """None where nothing is left of the file."""
        if not self.is_installed:
            return self.content
        return None if self.is_plugin else self._rewritten({})

    def _is_ours(self, handler: Any) -> bool:
        return isinstance(handler, dict) and _OURS.match(str(handler.get(self.agent.command_key))) is not None

    def _rewritten(self, entries: dict[str, dict[str, Any]]) -> bytes | None:
        hooks = dict(self.data.get("hooks", {}))
        for event in dict.fromkeys([*self.commands, *entries]):
            groups, wanted = [], entries.get(event)
            for group in hooks.get(event, []):
                others = [handler for handler in _members(group) if not self._is_ours(handler)]
                if len(others) == len(_members(group)):
                    groups.append(group)
                elif others:
                    groups.append({**group, "hooks": others})
                elif wanted:  # in the same place, as Codex's trust goes by position
                    groups.append(wanted)
                    wanted = None
            hooks[event] = groups + ([wanted] if wanted else [])
            if not hooks[event]:
                del hooks[event]
        blank = {} if self.agent.grouped else {"version": 1}
        data = {**(blank if "version" not in self.data else {}), **self.data, "hooks": hooks}
        if not hooks:
            del data["hooks"]
        return self.content if data == self.data else None if data == blank else self._formatted(data)

    def _formatted(self, data: dict[str, Any]) -> bytes:
        indent = re.search(rb"\n([ \t]+)\S", self.content or b"")
        text = json.dumps(data, indent=indent[1].decode() if indent else 2, ensure_ascii=False) + "\n"
        return text.replace("\n", "\r\n" if b"\r\n" in (self.content or b"") else "\n").encode(
            errors="backslashreplace"
        )


def _members(group: Any) -> list[Any]:
    return list(group["hooks"]) if isinstance(group, dict) and isinstance(group.get("hooks"), list) else [group]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    keys = [key for key, _ in pairs]
    if len(set(keys)) < len(keys):
        raise ValueError(f"the key {max(keys, key=keys.count)!r} appears twice")
    return dict(pairs)
