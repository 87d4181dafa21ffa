"""Gemini CLI, Copilot CLI, and plain rows."""

import re

from lessonguard.history.readers.base import Reader, Row, text_of


class Gemini(Reader):
    """A message is written again whenever it changes, so a call is taken once it has ended."""

    kinds = "gemini info error warning"

    def read(self, row: Row) -> None:
        self.conversation = row.get("sessionId", self.conversation)
        for message in row.get("messages") or row.get("$set", {}).get("messages") or [row]:
            if message.get("type") in ("user", "gemini"):
                self.say(message.get("content"), message["type"] == "user", message.get("id", ""))
            for call in message.get("toolCalls", []):
                self.start(call["id"], call["name"], call["args"])
                if call.get("status") in ("success", "error", "cancelled"):
                    self._finish(call)

    def _finish(self, call: Row) -> None:
        responses = [part.get("functionResponse", {}).get("response", {}) for part in call.get("result") or []]
        text = "\n".join(str(response.get("output") or response.get("error") or "") for response in responses)
        refused = call["status"] == "cancelled" or text.startswith(("Tool execution blocked", "Tool execution denied"))
        # `status` is "success" whatever the exit status was.
        code = "".join(re.findall(r"^Exit Code: (\d+)$", text, re.MULTILINE)[-1:])
        output = re.sub(r"\A(.*\n)*?Output: |\n(Exit Code|Process Group PGID): (?s:.*)", "", text)
        self.finish(call["id"], output, call["status"] == "error" or code not in ("", "0"), refused)


class Copilot(Reader):
    kinds = """session.start session.resume session.shutdown session.info session.error session.model_change
        session.usage_record system.message user.message assistant.message assistant.reasoning assistant.turn_start
        assistant.turn_end tool.execution_start tool.execution_complete hook.start hook.end abort"""

    def read(self, row: Row) -> None:
        kind, data = row["type"], row.get("data", {})
        if kind == "tool.execution_start":
            self.start(data["toolCallId"], data["toolName"], data.get("arguments"))
        elif kind == "tool.execution_complete":
            error = data.get("error") or {}
            output = text_of((data.get("result") or {}).get("content")) or error.get("message", "")
            stated = re.search(r"\n?<[^<>]*with exit code (\d+)>\s*\Z", output)
            # `success` is true whatever the exit status was.
            code = data.get("shellExecution", {}).get("exitCode", int(stated[1]) if stated else 0)
            refused = error.get("code") in ("denied", "rejected") or output.startswith("Denied by")
            output = output[: stated.start()] if stated else output
            self.finish(data["toolCallId"], output, bool(code) or not data.get("success", True), refused)
        elif kind in ("user.message", "assistant.message"):
            self.say(data.get("content"), kind == "user.message")
        elif kind == "session.start":
            self.conversation = data["sessionId"]
            self.move_to(data.get("context", {}).get("cwd"))


class Rows(Reader):
    """`{command}` or `{tool, path, content}`. `failed` and `output` are optional."""

    kinds = ""

    def read(self, row: Row) -> None:
        if not isinstance(row.get("command", row.get("path")), str):
            raise ValueError
        self.start("", "Bash" if "command" in row else row.get("tool", "Edit"), row)
        failed = row.get("failed")
        self.finish("", str(row.get("output") or ""), None if failed is None else str(failed).lower() in ("true", "1"))
