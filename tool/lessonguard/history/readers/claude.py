"""Claude Code."""

import re

from lessonguard.history.readers.base import Reader, Row, text_of

# `is_error` also marks calls that never ran.
_REFUSED = re.compile(
    r"The user (doesn't|does not) want|\[Request interrupted|Permission (to|for) |Claude requested permissions"
    r"|.{0,80}(requires? (explicit |manual )?approval|was blocked|hook error|hook denied|denied by)"
    r"|Hook PreToolUse|<tool_use_error>(Sibling|Cancelled|Blocked|InputValidation)|Interrupted by user"
)


class Claude(Reader):
    kinds = """user assistant system summary attachment progress queue-operation file-history-snapshot last-prompt mode
        permission-mode ai-title custom-title agent-name pr-link call-started tools-used cost-state atis-latch
        api-request api-request-route api-request-shape api-request-blob"""

    def read(self, row: Row) -> None:
        by_user = row["type"] == "user"
        if not by_user and row["type"] != "assistant":
            return
        self.conversation = row.get("sessionId", self.conversation)
        self.move_to(row.get("cwd"))
        content = row["message"]["content"]
        for part in [{"type": "text", "text": content}] if isinstance(content, str) else content:
            kind = part["type"]
            if kind == "tool_use":
                self.start(part["id"], part["name"], part["input"])
            elif kind == "tool_result" and part["tool_use_id"] in self.waiting:
                output, failed = text_of(part.get("content")), bool(part.get("is_error"))
                refused = failed and not output.startswith("Exit code") and _REFUSED.match(output) is not None
                self.finish(part["tool_use_id"], output, failed, refused)
            elif kind == "text" and not (by_user and any(map(row.get, ("isMeta", "isSidechain", "isCompactSummary")))):
                self.say(part["text"], by_user, row.get("uuid", ""))
