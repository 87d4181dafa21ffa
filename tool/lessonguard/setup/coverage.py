"""Compare what the live guards need to see with what an agent, and our entries, pass on to the hook."""

from dataclasses import dataclass

from lessonguard.agents import AFTER, BEFORE, ENDING, PROMPT, START, read_call
from lessonguard.agents.record import Agent
from lessonguard.event import AGENT, BASH, EDIT, MCP, SKILL, STOP, WEB_FETCH, WRITE
from lessonguard.match.guard import ASK, Guard
from lessonguard.repo.repository import Repository
from lessonguard.setup import matchers
from lessonguard.setup.hook_files.base import Gap, HookFile
from lessonguard.text.printing import some

# The agents' usual ways to run a command and to change a file, in lower case. Every entry has to see these.
_MAIN_TOOLS = (
    *("bash", "shell", "run_shell_command", "powershell"),
    *("write", "write_file", "create", "edit", "replace", "notebookedit", "apply_patch"),
)
_SAMPLE_ARGUMENTS = {"command": "x", "path": "x", "url": "https://example.com", "prompt": "https://example.com"}
_PHASE_TITLES = {
    BEFORE: "a call before it runs",
    AFTER: "the result of a call",
    PROMPT: "the person's messages",
    ENDING: "the end of a turn",
}
_TOOL_TITLES = {WEB_FETCH: "web fetches", SKILL: "skills", AGENT: "subagents", MCP: "MCP calls"}


@dataclass(frozen=True)
class Need:
    phase: str
    tool: str = ""  # as `_kind` gives it; empty in a phase that is not about a call


@dataclass(frozen=True)
class Shortfall:
    text: str
    is_serious: bool


def live_guards(repo: Repository) -> list[Guard]:
    muted = repo.clone.muted()
    return [guard for guard in repo.index().guards if guard.id not in muted]


def shortfalls(file: HookFile, guards: list[Guard]) -> list[Shortfall]:
    """What the file's entries lack. A lack is serious if any guard would need it, or if one of `guards` does."""
    agent = file.agent
    gaps = file.gaps()
    if not gaps:
        return []
    needs = _guards_by_need(agent, guards)
    found = []
    for gap in gaps:
        if _is_always_needed(agent, gap):
            found.append(Shortfall(gap.text, is_serious=True))
        elif ids := _guards_in(gap, needs):
            found.append(Shortfall(f"{gap.text}, and these guards need that: {some(ids)}", is_serious=True))
        else:
            found.append(Shortfall(gap.text, is_serious=False))
    return found


def limits(agent: Agent, guards: list[Guard]) -> list[str]:
    """A sentence for each thing that guards need and that the agent shows to no hook."""
    ids_by_lack: dict[str, set[str]] = {}
    for need, ids in _guards_by_need(agent, guards).items():
        if lack := _lack(agent, need):
            ids_by_lack.setdefault(lack, set()).update(ids)
    return [
        f"{agent.title} does not show hooks {lack}, so these guards cannot work there: {some(sorted(ids))}"
        for lack, ids in sorted(ids_by_lack.items())
    ]


def _lack(agent: Agent, need: Need) -> str:
    if agent.plugin:  # it runs inside the agent, where it sees everything
        return ""
    if not agent.events_in(need.phase):
        return _PHASE_TITLES[need.phase]
    # The other kinds are also reached through the shell.
    if need.tool in _TOOL_TITLES and not _shows(agent, need):
        return _TOOL_TITLES[need.tool]
    return ""


def _shows(agent: Agent, need: Need) -> bool:
    for event in agent.events:
        if event.phase == need.phase:
            kinds = [_kind_of_name(tool) for tool in matchers.needed(agent, event)]
            if not kinds or need.tool in kinds:
                return True
    return False


def _guards_by_need(agent: Agent, guards: list[Guard]) -> dict[Need, list[str]]:
    found: dict[Need, list[str]] = {}
    for guard in guards:
        for need in _needs_of(agent, guard):
            found.setdefault(need, []).append(guard.id)
    return found


def _needs_of(agent: Agent, guard: Guard) -> set[Need]:
    phases = [AFTER] if guard.follows_output else [BEFORE, agent.adapter.warns]
    needs = set()
    for tool in guard.tools:
        if tool == STOP:
            needs.add(Need(ENDING))
        else:
            needs.update(Need(phase, _kind(tool)) for phase in phases)
    for lookout in guard.lookouts:
        needs.update(Need(AFTER, _kind(tool)) for tool in lookout.tools)
    if guard.action == ASK and not _always_has_own_prompt(agent):
        needs.add(Need(PROMPT))
    return needs


def _always_has_own_prompt(agent: Agent) -> bool:
    """The sample names no permission mode, and some agents can ask only in some modes."""
    return agent.adapter(agent.adapter.sample_payload("", "", "")).can_ask()


def _is_always_needed(agent: Agent, gap: Gap) -> bool:
    if gap.phase == START:
        return True
    if gap.phase not in (BEFORE, agent.adapter.warns):
        return False
    return not gap.tools or any(tool.lower() in _MAIN_TOOLS for tool in gap.tools)


def _guards_in(gap: Gap, needs: dict[Need, list[str]]) -> list[str]:
    kinds = set()
    for tool in gap.tools:
        kind = _kind_of_name(tool)
        if kind not in (BASH, EDIT) or tool.lower() in _MAIN_TOOLS:  # a guard still fires without the rarer ways
            kinds.add(kind)
    ids = set()
    for need, guards in needs.items():
        if need.phase == gap.phase and (not gap.tools or need.tool in kinds):
            ids.update(guards)
    return sorted(ids)


def _kind(tool: str) -> str:
    """Of a guard's tool. One tool of an agent may both edit and write, and one pattern stands for all of MCP."""
    if tool.startswith(MCP):
        return MCP
    return EDIT if tool == WRITE else tool


def _kind_of_name(name: str) -> str:
    """Of a name or a pattern in an agent's matcher."""
    if matchers.sample_name(name) != name:
        return MCP
    event = read_call(name, _SAMPLE_ARGUMENTS, "")
    return _kind(event.tool) if event else ""
