"""Codex. A call may stand as the model's request, as an event of the client, or as both under one id."""

import re
import shlex
from typing import Any
from urllib.parse import unquote

from jiter import from_json

from lessonguard.history.readers.base import Reader, Row, text_of

_SHELLS = ("exec_command", "shell", "shell_command", "container.exec")
_EXIT = re.compile(r'^(?:Process exited with code|Exit code:) (-?\d+)$|"exit_code": ?(-?\d+)', re.MULTILINE)
_RUNNING = re.compile(r"^Process running with session ID (\d+)$", re.MULTILINE)
_REFUSED = re.compile(r".{0,80}(rejected|aborted|blocked|denied)", re.IGNORECASE)


class Codex(Reader):
    # The second line is of the oldest format, which has no envelope.
    kinds = """session_meta response_item event_msg turn_context compacted world_state token_usage_record
        message reasoning function_call function_call_output local_shell_call"""

    def __init__(self, name: str, project: str) -> None:
        super().__init__(name, project)
        self._started: set[str] = set()
        self._running: dict[str, str] = {}  # the call that started a process, by the process and by calls that poll it

    def read(self, row: Row) -> None:
        item = row["payload"] if isinstance(row.get("payload"), dict) else row
        item = item["item"] if item.get("type") == "item_completed" else item
        kind, id = item.get("type", row["type"]), item.get("call_id") or item.get("id") or ""
        if kind == "function_call":
            self._request(id, item["name"], item["arguments"])
        elif kind in ("function_call_output", "custom_tool_call_output"):
            self._result(self._running.pop(id, id), item["output"])
        elif kind == "custom_tool_call" and item["name"] == "apply_patch":
            self._start(id, "apply_patch", item["input"])
        elif kind == "local_shell_call":
            self._start(id, "Bash", _script(item["action"]["command"]))
        elif kind in ("exec_command_end", "CommandExecution"):
            self._start(id, "Bash", _script(item["command"]), unquote(item.get("cwd", "").removeprefix("file://")))
            code, refused = item.get("exit_code"), item.get("status") == "declined"
            self.finish(id, item.get("aggregated_output") or "", None if code is None else code != 0, refused)
        elif kind == "FileChange":
            self._start(id, "apply_patch", _patch(item["changes"]))
            self.finish(id, item.get("stderr") or "", item.get("status") == "failed", item.get("status") == "declined")
        elif kind == "message" and item["role"] in ("user", "assistant"):
            text = text_of(item["content"])
            if item["role"] == "assistant" or not text.startswith(("<", "# AGENTS.md")):
                self.say(text, item["role"] == "user")
        elif kind in ("session_meta", "turn_context"):
            self.conversation = id if kind == "session_meta" and id else self.conversation
            self.move_to(item.get("cwd"))

    def _start(self, id: str, name: str, text: str, directory: str = "") -> None:
        if id not in self._started:
            self._started.add(id)
            self.start(id, name, text, directory)

    def _request(self, id: str, name: str, encoded: str) -> None:
        if name not in (*_SHELLS, "write_stdin", "apply_patch"):
            return
        arguments = from_json(encoded.encode())
        if name == "write_stdin":
            self._running[id] = self._running.get(str(arguments.get("session_id")), id)
        elif name == "apply_patch":
            self._start(id, name, arguments["input"])
        else:
            self._start(id, "Bash", _script(arguments.get("cmd") or arguments["command"]), arguments.get("workdir", ""))

    def _result(self, id: str, content: Any) -> None:
        if id not in self.waiting:
            return
        text = content.get("content", "") if isinstance(content, dict) else text_of(content)
        if text.startswith('{"output":'):
            result = from_json(text.encode(), partial_mode="trailing-strings")
            code = result.get("metadata", {}).get("exit_code")
            return self.finish(id, result["output"], None if code is None else code != 0)
        head, _, output = text.partition("\nOutput:\n")
        output = self.waiting[id].output[-4000:].partition("\n")[2] + output
        if ended := _EXIT.search(head):
            self.finish(id, output, (ended[1] or ended[2]) != "0")
        elif running := _RUNNING.search(head):
            self._running[running[1]], self.waiting[id].output = id, "\n" + output
        else:
            self.finish(id, text, True if "failed" in head[:80] else None, _REFUSED.match(text) is not None)


def _script(command: str | list[str]) -> str:
    if isinstance(command, str):
        return command
    return command[2] if len(command) == 3 and command[1] in ("-c", "-lc") else shlex.join(command)


def _patch(changes: Row) -> str:
    lines = []
    for path, change in changes.items():
        lines.append(f"*** {change['type'].title()} File: {path}")
        added = change.get("content", "") if change["type"] == "add" else ""
        lines += [f"+{line}" for line in added.splitlines()] + change.get("unified_diff", "").splitlines()
    return "\n".join(lines)
