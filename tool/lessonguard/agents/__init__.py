"""The coding agents. Each has one module here, with all that is particular to it.

Such a module has two functions. `adapter(payload)` serves the hook, and `describe()` serves all else: it returns the
record in record.py. Every hook run imports this file and the module of the agent that called, so both keep to plain
classes, and import what only `describe()` leads to inside the functions that need it.
"""

import sys

from lessonguard import quickjson
from lessonguard.event import (
    AGENT,
    BASH,
    EDIT,
    MCP,
    NAMES_ONLY,
    PATCH,
    POWERSHELL,
    READ,
    SKILL,
    WEB_FETCH,
    WRITE,
    Event,
    from_drive,
    joined,
)
from lessonguard.quickos import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Json = dict[str, Any]

NAMES = ("claude", "codex", "gemini", "copilot", "opencode", "cursor")
# The phases: an agent or a subagent starts, a call, the person's message, a compaction, and the end of a turn.
START, SUBAGENT, BEFORE, AFTER = "start", "subagent", "before", "after"
PROMPT, COMPACTION, ENDING = "prompt", "compaction", "ending"

# The agents' tool names, in lower case. No two of them use one name for different things.
_SHELLS = ("bash", "shell", "run_shell_command", "run_in_terminal", "powershell", "monitor")
_WRITES = ("write", "write_file", "create", "create_file")
_EDITS = (
    *("edit", "replace", "notebookedit", "multiedit", "apply_patch", "patch", "str_replace", "insert"),
    *("replace_string_in_file", "multi_replace_string_in_file", "insert_edit_into_file", "edit_notebook_file"),
)
_READS = ("read", "view", "read_file", "read_many_files", "grep", "rg", "grep_search", "search_file_content")
_FETCHES = ("webfetch", "web_fetch", "fetch_webpage")
_DELEGATING = {"skill": SKILL, "agent": AGENT, "task": AGENT}
_OLD_KEYS = ("old_string", "oldString", "old_str")
_PATH_KEYS = ("file_path", "filePath", "notebook_path", "path")
_GLOB_KEYS = ("glob", "include", "include_pattern", "includePattern")
_TEXT_KEYS = ("content", "contents", "file_text", "new_string", "newString", "new_str", "new_source", "code", "newCode")
_DIRECTORY_KEYS = ("dir_path", "workdir", "working_directory", "cwd")
_PATCH_KEYS = ("command", "patchText", "patch", "input")
_RESULT_KEYS = ("stdout", "stderr", "output", "text", "content", "result", "file")
_GEMINI_EVENTS = ("BeforeTool", "AfterTool", "BeforeAgent", "AfterAgent")


def read_call(name: str, arguments: "Any", directory: str) -> Event | None:
    """The first event of a call, for where there is room for only one."""
    events = read_calls(name, arguments, directory)
    return events[0] if events else None


def read_calls(name: str, arguments: "Any", directory: str) -> list[Event]:
    """A tool's input as an event for each file or URL in it. Empty for a tool that guards cannot watch."""
    name = name.lower()
    if isinstance(arguments, str):
        arguments = {"command": arguments}
    if name == "str_replace_editor":  # several tools in one
        name = first_text(arguments, "command")
    if name in _SHELLS:
        return [_read_command(name, arguments, directory)]
    if name in _WRITES or name in _EDITS:
        return _read_changes(WRITE if name in _WRITES else EDIT, arguments, directory)
    if name in _READS:
        return _read_reads(arguments, directory)
    if name in _FETCHES:
        return _read_fetches(arguments, directory)
    return _read_by_arguments(name, arguments, directory)


def _read_by_arguments(name: str, arguments: "Json", directory: str) -> list[Event]:
    """Of an MCP tool, a skill or a subagent, patterns see all the arguments."""
    if name.startswith("mcp_"):
        tool = MCP + name.removeprefix("mcp_").removeprefix("_")
    elif name in _DELEGATING:
        tool = _DELEGATING[name]
    else:
        return []
    return [Event(tool, "\n".join(_argument_lines("", arguments)), directory=directory)]


def _read_command(name: str, arguments: "Json", directory: str) -> Event:
    directory = joined(directory, first_text(arguments, *_DIRECTORY_KEYS))
    language = POWERSHELL if name == "powershell" else ""
    return Event(BASH, first_text(arguments, "command"), directory=directory, language=language)


def _read_reads(arguments: "Json", directory: str) -> list[Event]:
    language = ""
    if arguments.get("output_mode") not in (None, "content") or arguments.get("names_only"):
        language = NAMES_ONLY
    return [
        Event(READ, "", path, directory=directory, language=language) for path in _searched_paths(arguments) if path
    ]


def _searched_paths(arguments: "Json") -> list[str]:
    places = _all_texts(arguments, *_PATH_KEYS, "paths", "dir_path")
    globs = [glob for glob in _all_texts(arguments, *_GLOB_KEYS) if not glob.startswith("!")]
    paths = []
    for place in places or [""]:
        paths += [os.path.join(place, glob) for glob in globs] or [place]
    return paths


def _read_fetches(arguments: "Json", directory: str) -> list[Event]:
    urls = _all_texts(arguments, "url", "urls")
    if not urls:  # Gemini names them in the request itself
        words = first_text(arguments, "prompt").split()
        urls = [word.strip("\"'<>(),.") for word in words if "://" in word]
    return [Event(WEB_FETCH, url, directory=directory) for url in urls]


def _all_texts(fields: "Json", *keys: str) -> list[str]:
    """Each of these keys may hold a string, or a list of them."""
    values: list[object] = []
    for key in keys:
        value = fields.get(key)
        values += value if isinstance(value, list) else [value]
    return [value for value in values if value and isinstance(value, str)]


def _argument_lines(name: str, value: "Any") -> list[str]:
    """An MCP call's arguments as patterns see them: `name: value`, nested ones too, with strings as they are."""
    if isinstance(value, dict):
        return [line for key, inner in value.items() for line in _argument_lines(key, inner)]
    if isinstance(value, list):
        return [line for inner in value for line in _argument_lines(name, inner)]
    return [f"{name}: {value if isinstance(value, str) else quickjson.dumps(value)}"]


def _read_changes(tool: str, arguments: "Json", directory: str) -> list[Event]:
    if path := first_text(arguments, *_PATH_KEYS):
        edits = arguments.get("edits") or [arguments]
        texts = [first_text(edit, *_TEXT_KEYS) for edit in edits]
        old = "\n".join([first_text(edit, *_OLD_KEYS) for edit in edits])
        return [Event(tool, "\n".join(texts), path, old=old, directory=directory)]
    if patch := first_text(arguments, *_PATCH_KEYS):
        return [Event(EDIT, patch, directory=directory, language=PATCH)]
    events = []
    for replacement in arguments.get("replacements") or []:
        events += _read_changes(tool, replacement, directory)
    return events


def result_text(result: "Any") -> str:
    """What a tool printed, from a string, MCP's list of parts, or a record that holds these."""
    if isinstance(result, dict):
        result = [result.get(key) for key in _RESULT_KEYS]
    if isinstance(result, list):
        return "\n".join(filter(None, map(result_text, result)))
    return result if isinstance(result, str) else ""


def first_text(fields: "Json", *keys: str) -> str:
    """The value of the first of these keys that holds a string."""
    for key in keys:
        if isinstance(fields.get(key), str):
            return str(fields[key])
    return ""


class HookEvent:
    """A moment at which an agent runs the hook: its name there, our phase, and the tools that we ask to see."""

    def __init__(self, name: str, phase: str, matcher: str = "") -> None:
        self.name = name
        self.phase = phase
        self.matcher = matcher


class Adapter:
    """From one payload to a tool call, and from a verdict to the reply. Subclasses say where their agent differs.

    None of them ever prints `allow`, which would skip the user's permission prompt.
    """

    name: str
    events: tuple[HookEvent, ...] = ()  # `install` writes one entry for each
    warns = BEFORE  # the phase whose context reaches the model
    shell = ""  # where it does not use the user's
    silence = b""  # what to print when there is nothing to say

    def __init__(self, payload: "Json") -> None:
        self.payload = payload
        self.event = first_text(payload, "hook_event_name", "hookEventName") or "PreToolUse"
        self.phase = self.read_phase()
        self.conversation = first_text(payload, "session_id", "sessionId", "conversation_id")
        self.subagent = first_text(payload, "agent_id", "agentId")
        self.follows_compaction = payload.get("source") == "compact"
        self.was_sent_back = payload.get("stop_hook_active") is True
        self.call_id = first_text(payload, "parent_tool_use_id", "tool_use_id")
        self.directory = first_text(payload, "cwd") or os.getcwd()

    def read_phase(self) -> str:
        """Empty for an event that is none of our business."""
        for event in self.events:
            if event.name == self.event:
                return event.phase
        return ""

    def calls(self) -> list[Event]:
        """Before a call, that call. After calls, each with its `output`, `failed` and `refused`."""
        events = read_calls(self.tool_name(), self.tool_input(), self.directory)
        if self.phase == AFTER:
            for event in events:
                self.read_outcome(event)
        return events

    def tool_name(self) -> str:
        return first_text(self.payload, "tool_name")

    def tool_input(self) -> "Any":
        return self.payload.get("tool_input") or {}

    def read_outcome(self, event: Event) -> None:
        event.output = result_text(self.payload.get("tool_response"))

    def is_from_person(self) -> bool:
        """Of a prompt. Agents also report as one their own tagged notices, and the text by which we sent them back."""
        # Gemini puts our briefing in front of the first message.
        prompt = first_text(self.payload, "prompt").rpartition("</hook_context>")[2]
        return not (self.subagent or prompt.lstrip().startswith("<") or "```lessonguard" in prompt)

    def can_ask(self) -> bool:
        """Whether its own prompt is proven to hold a call until a person decides."""
        return False

    def ask(self, text: str) -> "Json":
        decision = {"permissionDecision": "ask", "permissionDecisionReason": text}
        return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **decision}}

    def send_back(self, text: str) -> "Json":
        return {"decision": "block", "reason": text}

    def say(self, output: "Json") -> None:
        self.silence = b""
        sys.stdout.write(quickjson.dumps(output) + "\n")
        sys.stdout.flush()

    def warn(self, text: str) -> "Json":
        return {"hookSpecificOutput": {"hookEventName": self.event, "additionalContext": text}}

    def deny(self, text: str) -> "Json":
        decision = {"permissionDecision": "deny", "permissionDecisionReason": text}
        return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **decision}}

    @staticmethod
    def notify(text: str) -> "Json":
        """A line for the person."""
        return {"systemMessage": text}

    def greet(self, briefing: str, notice: str) -> "list[Json]":
        """The briefing is for the model, the notice for the person."""
        output: Json = {}
        if briefing:
            output |= self.warn(briefing)
        if notice:
            output |= self.notify(notice)
        return [output]

    @staticmethod
    def sample_payload(event: str, command: str, conversation: str) -> "Json":
        """What the agent sends about a shell command. `doctor` probes an entry with it."""
        call = {"tool_name": "Bash", "tool_input": {"command": command}}
        return {"hook_event_name": event, "session_id": conversation, **call}


def module_of(name: str) -> "Any":
    # `importlib` would be one more import for each call.
    return __import__(f"{__name__}.{name}", fromlist=["adapter"])


def adapter_for(payload: "Json") -> Adapter:
    adapter: Adapter = module_of(_sender(payload)).adapter(payload)
    if sys.platform == "win32":
        adapter.directory = from_drive(adapter.directory)
    return adapter


def _sender(payload: "Json") -> str:
    """By the payload, as some agents also run the entry that was written for Claude Code."""
    event = payload.get("hook_event_name")
    is_stamped = "timestamp" in payload
    is_gemini_start = event == "SessionStart" and is_stamped and "transcript_path" in payload
    signs = (
        ("cursor", "cursor_version" in payload),
        ("copilot", "toolName" in payload or "sessionId" in payload),
        ("opencode", "input" in payload and "tool_name" not in payload),
        ("gemini", event in _GEMINI_EVENTS or is_gemini_start),
        ("codex", "turn_id" in payload or "rollout-" in os.path.basename(first_text(payload, "transcript_path"))),
        ("copilot", is_stamped),
    )
    for name, is_shown in signs:
        if is_shown:
            return name
    return "claude"
