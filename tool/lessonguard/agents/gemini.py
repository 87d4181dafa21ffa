"""Gemini CLI."""

from lessonguard.agents import (
    AFTER,
    BEFORE,
    ENDING,
    PROMPT,
    START,
    Adapter,
    HookEvent,
    result_text,
)
from lessonguard.event import MCP, Event, has_drive
from lessonguard.quickos import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathlib import Path

    from lessonguard.agents import Json
    from lessonguard.agents.record import Agent, Installation, Switch
    from lessonguard.agents.transcript import Project, Row, Transcript

_TOOLS = "^(run_shell_command|write_file|replace|read_file|read_many_files|grep_search|web_fetch|mcp_.*)$"
_MARKS = frozenset(["projectHash", "$set", "$patch", "$rewindTo"])  # of the rows that are no message
_FAILURES = ("Exit Code: ", "Signal: ")
_PROCESSES = ("Background PIDs: ", "Process Group PGID: ")


class Gemini(Adapter):
    name = "gemini"
    # Its PreCompress comes before every request, so it tells nothing of a compaction.
    events = (
        HookEvent("SessionStart", START),
        HookEvent("BeforeAgent", PROMPT),
        HookEvent("BeforeTool", BEFORE, _TOOLS),
        HookEvent("AfterTool", AFTER, _TOOLS),
        HookEvent("AfterAgent", ENDING),
    )
    warns = AFTER

    def tool_name(self) -> str:
        if context := self.payload.get("mcp_context"):
            return f"{MCP}{context['server_name']}__{context['tool_name']}"
        return _tool_name(super().tool_name(), self.directory)

    def read_outcome(self, event: Event) -> None:
        response = self.payload.get("tool_response") or {}
        text = result_text(response.get("llmContent"))
        event.output = text.removeprefix("<untrusted_context>\n").removesuffix("\n</untrusted_context>")
        if response.get("error"):
            event.failed = True
        elif not event.is_command:
            event.failed = False
        elif event.output.startswith("Output: "):  # it has ended
            event.output, event.failed = _split_status(event.output.removeprefix("Output: "))
        elif event.output.startswith("Command was "):  # cancelled, by the person or after a time
            event.failed = True

    def deny(self, text: str) -> "Json":
        return {"decision": "deny", "reason": text}

    @staticmethod
    def sample_payload(event: str, command: str, conversation: str) -> "Json":
        return Adapter.sample_payload(event, command, conversation) | {"tool_name": "run_shell_command"}


def _tool_name(name: str, directory: str) -> str:
    """On Windows, its shell is PowerShell."""
    return "PowerShell" if name == "run_shell_command" and has_drive(directory) else name


def _split_status(text: str) -> tuple[str, bool]:
    """A command's output, and whether the lines that the client put after it tell of a failure."""
    lines = text.split("\n")
    failed = False
    while len(lines) > 1 and lines[-1].startswith(_FAILURES + _PROCESSES):
        failed |= lines.pop().startswith(_FAILURES)
    if lines == ["(empty)"]:
        return "", failed
    return "\n".join(lines), failed


def adapter(payload: "Json") -> Adapter:
    return Gemini(payload)


def describe() -> "Agent":
    from lessonguard.agents.record import Agent, by_platform
    from lessonguard.agents.transcript import Transcripts

    return Agent(
        adapter=Gemini,
        title="Gemini CLI",
        transcripts=Transcripts(
            Reader,
            folders=("tmp/*/chats",),
            more_names=("session-*.json",),  # older releases wrote one document for each conversation
            belongs_to=_belongs_to,
        ),
        home="~/.gemini",
        user_home_variable="GEMINI_CLI_HOME",
        files=(".gemini/settings.json", ".gemini/settings.json", "settings.json"),
        managed=by_platform(
            linux="/etc/gemini-cli",
            macos="/Library/Application Support/GeminiCli",
            windows="C:/ProgramData/gemini-cli",
        ),
        root_only=True,
        allows_comments=True,
        timeout=10_000,
        written_timeouts=(10_000,),
        switches=_switches,
    )


def _switches(installed: "Installation") -> "list[Switch]":
    from pathlib import Path

    from lessonguard.agents.record import PROJECT, USER, Switch

    system = Path(os.environ.get("GEMINI_CLI_SYSTEM_SETTINGS_PATH") or f"{installed.agent.managed}/settings.json")
    defaults = Path(os.environ.get("GEMINI_CLI_SYSTEM_DEFAULTS_PATH") or system.with_name("system-defaults.json"))
    layers = [defaults, installed.file_of(USER), installed.file_of(PROJECT), system]
    found = installed.set_to(False, "hooksConfig.enabled", layers)
    # `/hooks disable` lists a hook by its name, or else by its command. The lists of all files add up.
    names = [entry.handler.get("name") or entry.command for entry in installed.entries]
    for path in layers:
        disabled = installed.value(path, "hooksConfig.disabled")
        if isinstance(disabled, list) and any(name in disabled for name in names):
            found.append(Switch("hooksConfig.disabled", str(path)))
    return found


def _belongs_to(file: "Path", project: "Project") -> bool:
    """A project's folder holds a file that names its root, or else is named by a digest of that."""
    import hashlib

    chats = next(parent for parent in file.parents if parent.name == "chats")
    marker = chats.with_name(".project_root")
    if marker.is_file():
        return project.holds(os.fsdecode(marker.read_bytes()).strip())
    digests = [hashlib.sha256(os.fsencode(root)).hexdigest() for root in project.roots]
    return chats.parent.name in digests


class Reader:
    """A message is written again whenever it changes, so a call is taken once it has ended.

    `$rewindTo` and `$patch` change what the model is shown later. A call that they remove or shorten ran all the same.
    """

    def __init__(self, transcript: "Transcript") -> None:
        self.transcript = transcript

    @staticmethod
    def recognises(row: "Row") -> bool:
        if row.get("type") == "user":  # another agent has this kind too
            return "message" not in row
        return row.get("type") in ("gemini", "info", "error", "warning") or not _MARKS.isdisjoint(row)

    def read(self, row: "Row") -> None:
        transcript = self.transcript
        transcript.conversation = row.get("sessionId", transcript.conversation)
        if row.get("kind") == "subagent":
            transcript.is_subagent = True
        if "$patch" in row:
            self._read_patch(row["$patch"])
        messages = row.get("messages") or row.get("$set", {}).get("messages") or [row]
        for message in messages:
            self._read_message(message)

    def _read_message(self, message: "Row") -> None:
        transcript = self.transcript
        transcript.stamp = str(message.get("timestamp") or transcript.stamp)
        if message.get("type") in ("user", "gemini"):
            transcript.say(message.get("content"), message["type"] == "user", message.get("id", ""))
        for call in message.get("toolCalls", []):
            name = _tool_name(call["name"], transcript.directory or transcript.project)
            transcript.start(call["id"], name, call["args"])
            if call.get("status") in ("success", "error", "cancelled"):
                self._read_result(call)

    def _read_patch(self, patch: "Row") -> None:
        """It may bring the result of a call that has none yet."""
        for update in [patch, *patch.get("updates", [])]:
            for call in update.get("toolCalls", []):
                if call.get("result") and call["id"] in self.transcript.waiting:
                    self._read_result({"status": "success"} | call)

    def _read_result(self, call: "Row") -> None:
        import re

        texts = []
        for part in call.get("result") or []:
            response = part.get("functionResponse", {}).get("response", {})
            texts.append(str(response.get("output") or response.get("error") or ""))
        text = "\n".join(texts)
        refused = call["status"] == "cancelled" or text.startswith(("Tool execution blocked", "Tool execution denied"))
        failed = call["status"] == "error"
        # `status` is "success" whatever the exit status was.
        if codes := re.findall(r"^Exit Code: (\d+)$", text, re.MULTILINE):
            failed = failed or codes[-1] != "0"
        output = re.sub(r"\A(.*\n)*?Output: |\n(Exit Code|Process Group PGID): (?s:.*)", "", text)
        shown = call.get("resultDisplay")
        old_text = shown.get("originalContent") if isinstance(shown, dict) else None
        self.transcript.note_file(call["id"], text.startswith("Successfully created"), old_text)
        self.transcript.finish(call["id"], output, failed, refused)
