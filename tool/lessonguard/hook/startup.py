"""When an agent starts: a briefing for the model, and one line for the person if something needs them."""

from collections import Counter
from contextlib import suppress
from typing import Any

from lessonguard.engine.system import run_detached
from lessonguard.hook.agents import Claude
from lessonguard.hook.clone import Clone
from lessonguard.hook.index import current_index
from lessonguard.hook.memory import DUPLICATE, fingerprint, forget_old_calls, remember
from lessonguard.hook.wording import MAX_BRIEFING, fenced, handle_line

NOTICE_SECONDS = 3.0


def greet(agent: Claude, clones: list[Clone]) -> None:
    lines, notices = [], []
    for clone in clones:
        with suppress(OSError):  # without a memory, two of our entries both speak
            forget_old_calls(clone)
            if remember(clone, agent, fingerprint(agent.conversation, "start")) == DUPLICATE:
                continue
        index, silenced = current_index(clone), clone.muted()
        grave = [entry for entry in index.everything()["guards"] if entry.get("irreversible")] if index else []
        lines += _by_urgency([entry for entry in grave if entry["id"] not in silenced])
        if not index:
            notices.append("the guards could not be read (`lessonguard doctor`)")
        elif notice := run_detached(["-I", "-m", "lessonguard.repo.status", clone.root], NOTICE_SECONDS):
            notices.append(notice.decode().strip())
    briefing = fenced("brief", list(dict.fromkeys(lines)), MAX_BRIEFING)
    if briefing or notices:
        for output in agent.greet(briefing, f"lessonguard: {'; '.join(notices)}." if notices else ""):
            agent.say(output)


def _by_urgency(entries: list[dict[str, Any]]) -> list[str]:
    """Those that only warn come first, as nothing else about them arrives in time. Then the team's own.

    Only a few fit, so the folders take turns.
    """
    turns, ranked = Counter[str](), []
    for entry in entries:
        id, folder = entry["id"], entry["id"].rpartition("/")[0]
        turns[folder] += 1
        ranked.append((entry["action"] != "warn", id.startswith("sets/"), turns[folder], id, entry["message"]))
    return [handle_line(id, message) for *_, id, message in sorted(ranked)]
