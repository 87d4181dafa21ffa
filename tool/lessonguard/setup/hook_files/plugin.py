"""A hook file that is code: the plugin that we write for an agent."""

import json
import re
from pathlib import Path

from lessonguard.agents import AFTER, BEFORE, ENDING, PROMPT
from lessonguard.agents.record import PROGRAM, Agent, Entry, Plugin
from lessonguard.errors import UserError
from lessonguard.setup import written
from lessonguard.setup.entries import off_notice
from lessonguard.setup.hook_files.base import Gap, HookFile
from lessonguard.setup.templates import template

# What the plugin of 0.1.0 lacks.
_FIRST_PLUGIN_GAPS = (
    Gap("the plugin does not pass on reads, fetches or MCP calls", BEFORE, ("read", "webfetch", "mcp__.*")),
    Gap("the plugin does not pass on results", AFTER),
    Gap("the plugin does not pass on the person's messages", PROMPT),
    Gap("the plugin does not pass on the end of a turn", ENDING),
)


class PluginFile(HookFile):
    """A plugin, which is all ours until someone edits it."""

    def __init__(self, agent: Agent, root: Path, scope: str, plugin: Plugin) -> None:
        super().__init__(agent, root, scope)
        self._plugin = plugin

    @property
    def is_installed(self) -> bool:
        return PROGRAM.encode() in (self.content or b"")

    @property
    def is_edited(self) -> bool:
        return bool(self.content) and not written.is_unedited_file(self.content or b"")

    def entries(self) -> list[Entry]:
        return []

    def gaps(self) -> list[Gap]:
        """Code cannot be judged without running it, so this only looks for the names that it cannot do without."""
        text = (self.content or b"").decode(errors="replace")
        found: list[Gap] = []
        if self.is_edited:
            found += self._missing_names(text)
        if written.is_of_first_release(text):
            found += _FIRST_PLUGIN_GAPS
        return found

    def _missing_names(self, text: str) -> list[Gap]:
        found = []
        for hook in self._plugin.hooks:
            if not _is_named(hook, text):
                found.append(Gap(f"the plugin lacks {hook}", BEFORE if hook.startswith("tool.") else ""))
        if "TOOLS" in text:
            for tool in self._plugin.tools:
                if not _is_named(tool, text):
                    found.append(Gap(f"the plugin lacks {tool}", BEFORE, (tool,)))
        return found

    def with_entries(self, source: str) -> bytes | None:
        if self.content and not self.is_installed:
            raise UserError(f"{self.path} is not lessonguard's plugin. Rename it, then run this again.")
        if self.is_edited:
            return self.content
        arguments = json.dumps(self.agent.arguments(self.scope))
        off = json.dumps(off_notice(self.source or source))
        return written.sealed(template(self._plugin.template, arguments=arguments, off=off))

    def without_entries(self) -> bytes | None:
        return self.content if self.is_edited else None


def _is_named(name: str, code: str) -> bool:
    """As a string, or as a bare key or method."""
    name = re.escape(name)
    return re.search(rf"""["'`]{name}["'`]|\b{name}\s*[:(]""", code) is not None
