"""One small adapter for each agent: from its payload to tool calls, and from a verdict to its output.

None of them ever prints `allow`, which would skip the user's permission prompt.
"""

import os

from lessonguard.engine.prefilter import Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Json = dict[str, Any]

START, BEFORE, AFTER = "start", "before", "after"
# The agents' tool names, in lower case. No two of them use one name for different things.
_SHELLS = ("bash", "shell", "run_shell_command", "powershell")
_WRITES = ("write", "write_file", "create")
_EDITS = ("edit", "replace", "notebookedit", "multiedit", "apply_patch", "patch")
_PATH_KEYS = ("file_path", "filePath", "notebook_path", "path")
_TEXT_KEYS = ("content", "contents", "file_text", "new_string", "newString", "new_str", "new_source")


def read_calls(name: str, arguments: "Any", directory: str) -> list[Call]:
    """A tool's input as calls, with absolute paths. Transcripts are read with this too."""
    name = name.lower()
    if name not in _SHELLS + _WRITES + _EDITS:
        return []
    if isinstance(arguments, str):
        arguments = {"command": arguments}
    if name in _SHELLS:
        directory = os.path.join(directory, _first(arguments, ("dir_path", "workdir", "working_directory")))
        return [Call("Bash", _first(arguments, ("command",)), directory, raw=name == "powershell")]
    if path := _first(arguments, _PATH_KEYS):
        text = "\n".join([_first(edit, _TEXT_KEYS) for edit in arguments.get("edits") or [arguments]])
        calls = [Call("Write" if name in _WRITES else "Edit", text, path)]
    else:
        from lessonguard.engine.patches import read_patch

        calls = read_patch(_first(arguments, ("command", "patchText", "patch", "input")))
    for call in calls:
        call.path = os.path.join(directory, call.path)
    return calls


def relative_to(root: str, path: str) -> str:
    """A path as guards see it: from the repository root, absolute outside it, with forward slashes."""
    path = os.path.normpath(path)
    if root and os.path.isabs(path):
        inside = root + os.sep
        if not (path + os.sep).startswith(inside) and (os.path.realpath(path) + os.sep).startswith(inside):
            path = os.path.realpath(path)
        if (path + os.sep).startswith(inside):
            path = path[len(inside) :]
    return path.replace("\\", "/")


def _first(arguments: "Json", keys: tuple[str, ...]) -> str:
    for key in keys:
        if isinstance(arguments.get(key), str):
            return str(arguments[key])
    return ""


class Claude:
    """Claude Code. The other adapters say only where they differ."""

    name = "claude"
    warns = BEFORE  # the phase whose context reaches the model
    phases = (("SessionStart", START), ("PreToolUse", BEFORE))

    def __init__(self, payload: "Json") -> None:
        self.payload = payload
        self.event = _first(payload, ("hook_event_name",))
        self.phase = dict(self.phases).get(self.event or "PreToolUse", "")
        self.conversation = _first(payload, ("session_id", "sessionId", "conversation_id"))
        self.call_id = _first(payload, ("parent_tool_use_id", "tool_use_id"))
        self.directory = _first(payload, ("cwd",)) or os.getcwd()

    def calls(self) -> list[Call]:
        return read_calls(_first(self.payload, ("tool_name",)), self.payload.get("tool_input") or {}, self.directory)

    def warn(self, text: str) -> "Json":
        return {"hookSpecificOutput": {"hookEventName": self.event or "PreToolUse", "additionalContext": text}}

    def deny(self, text: str) -> "Json":
        decision = {"permissionDecision": "deny", "permissionDecisionReason": text}
        return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **decision}}

    def greet(self, briefing: str, notice: str) -> "list[Json]":
        """The briefing is for the model, the notice for the person."""
        return [(self.warn(briefing) if briefing else {}) | ({"systemMessage": notice} if notice else {})]


def adapter_for(payload: "Json") -> Claude:
    return Claude(payload)
