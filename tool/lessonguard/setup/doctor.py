"""Find out whether guards are live, and say what to do where they are not."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lessonguard.agents.catalog import AGENTS
from lessonguard.agents.record import LOCAL, PROJECT, SCOPES, USER, Agent
from lessonguard.errors import UserError
from lessonguard.event import relative_to
from lessonguard.match.guard import Guard
from lessonguard.repo import status
from lessonguard.repo.background import Background
from lessonguard.repo.drafts import Drafts
from lessonguard.repo.git_version import too_old
from lessonguard.repo.proposals import find_open
from lessonguard.repo.repository import Repository
from lessonguard.repo.sets import STARTER, has_newer
from lessonguard.rules.pins import read_pin, set_names
from lessonguard.setup.coverage import limits, live_guards, shortfalls
from lessonguard.setup.hook_files import may_hold_entries, open_hook_file
from lessonguard.setup.hook_files.base import HookFile
from lessonguard.setup.probe import problems, remedy_for_gaps
from lessonguard.setup.switches import installation
from lessonguard.state.logs import recent_failures
from lessonguard.text.printing import count, some

OK = "ok"
NOTE = "note"
PROBLEM = "problem"


@dataclass(frozen=True)
class Check:
    level: str
    text: str


def examine(repo: Repository) -> list[Check]:
    if cause := too_old():  # every other check would mislead
        return [Check(PROBLEM, cause)]
    checks = [*_guards(repo), *_sets(repo), *_faults(repo), *_hooks(repo), *_learning(repo), *_failures(repo)]
    return list(dict.fromkeys(checks))


def _guards(repo: Repository) -> Iterator[Check]:
    index = repo.index()
    trunk = repo.trunk
    if index.commit:
        live = count(len(index.guards), "live guard")
        yield Check(OK, f"The trunk is {trunk.name} at {index.commit[:8]}, with {live}.")
    for problem in index.problems:
        state = "is left out" if problem.left_out else "has a fault"
        yield Check(PROBLEM, f"{problem.path} on {trunk.name} {state}: {problem.reason}")
    for finding in repo.working.settings_problems:
        yield Check(PROBLEM, str(finding))
    yield from _not_on_trunk(repo)
    if waiting := [proposal.id for proposal in find_open(repo)]:
        yield Check(NOTE, f"Waiting for review: {some(waiting, 3)}. Run `lessonguard review`.")
    if silenced := repo.clone.muted():
        yield Check(NOTE, f"Muted for you: {', '.join(silenced)}. `lessonguard unmute ID` undoes that.")


def _not_on_trunk(repo: Repository) -> Iterator[Check]:
    unmerged = status.unmerged(repo)
    if unpushed := status.unpushed(repo):
        yield Check(PROBLEM, f"Merged but not pushed: {some(unpushed, 3)}. Run `{status.push_command(repo)}`.")
        # That push takes the settings along too, if they are committed.
        committed = repo.at(repo.git.commit_of(repo.trunk.local_ref)).settings
        if committed.path in unmerged and committed.content == repo.working.settings.content:
            unmerged.remove(committed.path)
    if unmerged:
        yield Check(NOTE, f"Not merged yet, so not live: {some(unmerged, 3)}. Merge that into {repo.trunk.name}.")


def _sets(repo: Repository) -> Iterator[Check]:
    """Only the starter set, as looking at another would take the network."""
    trunk = repo.at(repo.trunk.commit)
    for name in set_names(trunk):
        try:
            is_behind = read_pin(trunk, name).url == STARTER and has_newer(trunk, name)
        except UserError as error:
            yield Check(NOTE, f"The set {name} could not be compared with this version's. {error}")
            continue
        if is_behind:
            yield Check(NOTE, f"This version has a newer starter set. `lessonguard sets update {name}` proposes it.")


def _faults(repo: Repository) -> Iterator[Check]:
    for fault in [*status.faults(repo), *status.shared_faults()]:
        yield Check(PROBLEM, fault.text[:1].upper() + fault.text[1:])


def _hooks(repo: Repository) -> Iterator[Check]:
    installed = False
    guards = live_guards(repo)
    for agent in AGENTS.values():
        files, unreadable = _installed_files(repo, agent)
        yield from unreadable
        for file in files:
            installed = True
            yield from _entry(repo, file, guards)
        if files:
            for limit in limits(agent, guards):
                yield Check(NOTE, f"{limit}.")
            yield from _subdirectory_trap(repo, agent, files)
        elif agent.is_on_machine:
            yield Check(NOTE, f"{agent.title} is here but has no hook. Run `lessonguard install {agent.name}`.")
    if not installed:
        yield Check(PROBLEM, "No agent has the hook, so no guard fires. Run `lessonguard install`.")


def _installed_files(repo: Repository, agent: Agent) -> tuple[list[HookFile], list[Check]]:
    """The files that hold our entries, and a check for each file that cannot be read."""
    files = []
    unreadable = []
    for scope in SCOPES:
        try:
            file = open_hook_file(agent, repo.root, scope)
        except UserError as error:
            level = PROBLEM if may_hold_entries(agent.hook_file(repo.root, scope)) else NOTE
            unreadable.append(Check(level, str(error)))
            continue
        if file.is_installed:
            files.append(file)
    return files, unreadable


def _entry(repo: Repository, file: HookFile, guards: list[Guard]) -> Iterator[Check]:
    agent = file.agent
    name = f"{agent.title} ({relative_to(str(repo.root), str(file.path))})"
    faults = problems(file, repo.root, guards)
    for fault in faults:
        yield Check(PROBLEM, f"{name}: {fault}")
    if not faults:
        yield Check(OK, f"{name}: the hook answers.")
        for remark in _remarks(file, guards):
            yield Check(NOTE, f"{name}: {remark}")
    if file.scope == USER and not repo.clone.trusted:
        yield Check(NOTE, f"{name}: it uses this clone's guards only once you have run `lessonguard init` here.")
    main_checkout = Path(repo.clone.common).parent
    if agent.trust and not agent.trust.is_given(installation(file, repo.root), main_checkout):
        yield Check(PROBLEM if agent.is_on_machine else NOTE, f"{name}: {agent.trust.if_missing}")


def _remarks(file: HookFile, guards: list[Guard]) -> Iterator[str]:
    """About entries that work."""
    if file.is_edited:
        yield "it has edits, which `install` keeps. Only our own call was run."
    if lacks := [shortfall.text for shortfall in shortfalls(file, guards)]:
        yield f"{'; '.join(lacks)}. Every live guard fires as it is. {remedy_for_gaps(file)}"
    elif file.with_entries("") != file.content:
        yield f"the entries are not as this version writes them. Run `{file.agent.install_command(file.scope)}`."


def _subdirectory_trap(repo: Repository, agent: Agent, files: list[HookFile]) -> Iterator[Check]:
    scopes = {file.scope for file in files}
    if not agent.root_only or USER in scopes or (LOCAL in scopes and agent.has_local_file):
        return
    scope = PROJECT if agent.has_local_file else USER
    remedy = f"Start it at the root, or run `{agent.install_command(scope)}`."
    level = NOTE
    if agent.is_on_machine and Path.cwd().resolve() != repo.root:
        level = PROBLEM
    yield Check(level, f"Started in a subdirectory, {agent.title} does not load the project's hooks. {remedy}")


def _learning(repo: Repository) -> Iterator[Check]:
    drafts = Drafts(repo)
    if waiting := drafts.waiting():
        yield Check(NOTE, f"Learned from your history: {count(len(waiting), 'draft')}. Run `lessonguard review`.")
    for file in drafts.damaged():
        yield Check(NOTE, f"The draft {file} is damaged, so it is left out. Delete it.")
    background = Background(repo)
    if not background.is_on:
        yield Check(NOTE, "Learning from history is off. `git config lessonguard.learn true` turns it on.")
    elif failure := background.failure:
        yield Check(PROBLEM, f"The last run of learning from history failed, and is tried again hourly: {failure}")


def _failures(repo: Repository) -> Iterator[Check]:
    times_by_text = defaultdict(list)
    for at, text in recent_failures(repo.clone):
        times_by_text[text].append(at)
    for text, times in times_by_text.items():
        when = f"{count(len(times), 'time')}, last at {times[-1]}"
        yield Check(PROBLEM, f"{text} ({when}.) Once that is dealt with: `lessonguard doctor --clear`.")
