"""When an agent starts: a briefing for the model, and one line for the person if something needs them."""

import os
import sys

from lessonguard.agents import SUBAGENT, Adapter
from lessonguard.clone import Clone
from lessonguard.hook.briefing import Topic, briefing_lines, topics_of
from lessonguard.hook.rebuild import current_index
from lessonguard.hook.sightings import DUPLICATE, forget_old_calls, note_compaction, remember
from lessonguard.state.logs import fingerprint
from lessonguard.system import run_detached
from lessonguard.text.messages import MAX_BRIEFING, fenced

NOTICE_SECONDS = 3.0


def greet(agent: Adapter, clones: list[Clone]) -> None:
    topics: list[Topic] = []
    notices = []
    roots = []
    ours = [clone for clone in clones if _is_first_to_greet(agent, clone)]
    for clone in ours:
        if index := current_index(clone):
            topics += topics_of(clone, index.everything()["guards"])
            roots.append(clone.root)
        else:
            notices.append("the guards are still being compiled, or could not be read (`lessonguard doctor`)")

    if agent.phase == SUBAGENT:  # the person has had their line
        _say(agent, topics, [])
        return
    # Where two of our entries run, the one that speaks for the nearest clone also speaks for the agent's setup.
    about_setup = clones[0] in ours if clones else "--user" in sys.argv
    options = _setup_options(agent, clones) if about_setup else []
    if roots or options:
        notices += _health_notices([*options, *roots])
    _say(agent, topics, notices)


def _is_first_to_greet(agent: Adapter, clone: Clone) -> bool:
    try:
        forget_old_calls(clone)
        if agent.follows_compaction:
            note_compaction(clone, agent)
        return remember(clone, agent, fingerprint(agent.conversation, agent.subagent, "start")) != DUPLICATE
    except OSError:  # without a memory, two of our entries both speak
        return True


def _health_notices(arguments: list[str]) -> list[str]:
    notice = run_detached(["-EP", "-m", "lessonguard.setup.notice", *arguments], NOTICE_SECONDS)
    if notice is None:  # silence would say that all is well
        return ["the guards could not be checked in time (`lessonguard doctor`)"]
    if notice:
        return [notice.decode().strip()]
    return []


def _say(agent: Adapter, topics: list[Topic], notices: list[str]) -> None:
    briefing = fenced("brief", briefing_lines(topics), MAX_BRIEFING)
    notice = ""
    if notices:
        notice = f"lessonguard: {'; '.join(notices)}."
    if briefing or notice:
        for output in agent.greet(briefing, notice):
            agent.say(output)


def _setup_options(agent: Adapter, clones: list[Clone]) -> list[str]:
    options = ["--agent", agent.name]
    directory = os.path.join(os.path.realpath(agent.directory), "")
    if clones and directory.startswith(os.path.join(clones[0].root, "")):
        options += ["--project", clones[0].root]
    return options
