"""The guided `init`: a few questions that lead from a plain repository to its first guards."""

import sys

import click

from lessonguard.agents.record import PROJECT, Agent
from lessonguard.cli.agent_choice import shown_path
from lessonguard.cli.keys import say_wrapped
from lessonguard.cli.learning import learn_with_progress
from lessonguard.cli.output import say, say_steps, warn
from lessonguard.cli.review_walk import walk
from lessonguard.errors import UserError
from lessonguard.history import finding
from lessonguard.repo.background import Background
from lessonguard.repo.repository import Repository
from lessonguard.setup import project
from lessonguard.text.printing import count, some
from lessonguard.workflows import welcoming
from lessonguard.workflows.agenda import agenda
from lessonguard.workflows.importing import import_instructions
from lessonguard.workflows.initialising import initialise, starter_guards
from lessonguard.workflows.installing import Installed, install_hooks
from lessonguard.workflows.model_choice import NO_MODEL
from lessonguard.workflows.proposing import ProposeOptions


class Welcome:
    """Each step asks only if it has something to do, and what it has done stays if a later one is interrupted."""

    def __init__(self, repo: Repository, yes: bool) -> None:
        self.repo = repo
        self.yes = yes
        self.has_failed = False
        self.has_reviewed = False

    def run(self, trunk: str | None) -> None:
        if written := project.initialise(self.repo, trunk):
            say_wrapped(f"Wrote {_listed([path.removesuffix('.gitkeep') for path in written])}.")
        else:
            say_wrapped("This repository is set up already.")
        try:
            self._take_steps()
        except (click.Abort, KeyboardInterrupt):
            warn("", "Stopped. What was done is kept, and `lessonguard init` goes on from here.")
            raise
        self._say_standing()
        if self.has_failed:
            sys.exit(1)

    def _take_steps(self) -> None:
        # Proposals start from a commit, and there may be none before ours.
        for step in (self._starter, self._agents, self._commit, self._instructions, self._history, self._review):
            try:
                step()
            except UserError as error:  # the other steps are of use without it
                warn(f"Error: {error}")
                self.has_failed = True

    def _agrees(self, question: str, effect: str, default: bool = True) -> bool:
        say("")
        if self.yes:
            return True
        say_wrapped(effect)
        return click.confirm(click.style(question, bold=True), default=default, err=True)

    def _starter(self) -> None:
        if project.has_starter(self.repo):
            return
        effect = "Starter guards warn of common mistakes, and pause irreversible commands once."
        question = f"Add them, in {self.repo.working.guards.folder}/ and {self.repo.working.lessons.folder}/?"
        if not self._agrees(question, effect, default=not welcoming.was_set_up_before(self.repo)):
            return
        initialise(self.repo, trunk=None, starter=True, pause=None, commit=False, ask_pause=lambda: True)
        say_wrapped(f"Added {count(len(starter_guards(self.repo)), 'starter guard')}. `lessonguard list` shows them.")

    def _agents(self) -> None:
        agents = welcoming.agents_to_offer(self.repo)
        if not agents:
            return
        files = [shown_path(self.repo, agent.hook_file(self.repo.root, PROJECT)) for agent in agents]
        effect = f"The hook goes into {_listed(files)}, with a skill for recording lessons. Other settings stay."
        if not self._agrees(f"Install it for {_listed([agent.title for agent in agents])}?", effect):
            return
        installed = install_hooks(self.repo, [agent.name for agent in agents], PROJECT)
        for agent in agents:
            _say_installed(agent, installed)
        if installed.outcome.failures:
            self.has_failed = True

    def _commit(self) -> None:
        files = welcoming.uncommitted(self.repo)
        if not files.ours:
            return
        place = welcoming.current_branch(self.repo) or "a detached HEAD"
        effect = f"Guards fire once they are on {self.repo.trunk.name}. To commit: {', '.join(files.ours)}."
        if not self._agrees(f"Commit these, and nothing else, on {place}?", effect):
            return
        project.commit(self.repo, files.ours)
        say_wrapped(f"Committed lessonguard's files on {place}.")
        for path in files.mixed:
            say_wrapped(f"{path} also has changes of yours, so commit that one yourself.")

    def _instructions(self) -> None:
        files = welcoming.instruction_files(self.repo)
        if not files or not welcoming.can_propose(self.repo):
            return
        effect = f"The rules in {_listed(files)} become proposals for you to review, on local branches."
        if not self._agrees("Import them?", effect):
            return
        options = ProposeOptions(offline=True, notify=warn)
        result = import_instructions(self.repo, self.repo.root, NO_MODEL, options)
        outcome = result.proposing.outcome
        warn(*outcome.notes)
        if outcome.proposed:
            say_wrapped(f"Proposed from {_listed(files)}: {some([proposal.id for proposal in outcome.proposed], 3)}.")
        else:
            say_wrapped(f"Found no new rule to guard in {_listed(files)}.")
        if unguarded := sum(len(file.unguarded) for file in result.files):
            say_wrapped(
                f"{count(unguarded, 'rule')} got no guard. `lessonguard import instructions` says why, "
                "and can guard more with --model."
            )

    def _history(self) -> None:
        transcripts = finding.of_agents(self.repo)
        is_off = not Background(self.repo).is_on
        if not transcripts or (is_off and self.yes):
            return
        effect = (
            f"Mistakes that recur in your {count(len(transcripts), 'conversation')} here can become drafts. "
            "It uses no model, and they stay in this clone until you accept them."
        )
        agrees = self._agrees("Learn from them, now and whenever an agent starts?", effect, default=not is_off)
        welcoming.set_learning(self.repo, agrees)
        if not agrees:
            say_wrapped("Learning is off. `git config lessonguard.learn true` turns it on.")
            return
        self._learn()

    def _learn(self) -> None:
        learned = learn_with_progress(self.repo, may_go_on=not self.yes)
        self.repo = Repository(str(self.repo.root))  # a Ctrl-C would have ended the git processes of the old one
        if learned.drafts:
            say_wrapped(f"Drafted {count(len(learned.drafts), 'lesson')}.")
        elif not learned.is_busy:
            say_wrapped("Found no new mistake that recurs.")

    def _review(self) -> None:
        if self.yes or not self._waiting():
            return
        walk(self.repo)
        self.has_reviewed = True

    def _waiting(self) -> int:
        if not welcoming.can_propose(self.repo):
            return 0
        return len(agenda(self.repo).ids)

    def _say_standing(self) -> None:
        standing = welcoming.standing(Repository(str(self.repo.root)))  # ours remembers the trunk before `review`
        steps = dict(standing.steps)
        if not self.has_reviewed:  # that has said what is live, and what waits
            say("")
            _say_what_is_live(standing)
            if waiting := self._waiting():
                steps["lessonguard review"] = f"{waiting:,} still to decide on"
        if not steps:
            steps["lessonguard learn --help"] = "to record a mistake yourself"
        say_steps(steps)


def _say_installed(agent: Agent, installed: Installed) -> None:
    if fault := installed.faults[agent.name]:
        warn(fault)
    else:
        say_wrapped(f"{agent.title}: the hook answers. Restart it if it is running.")
    if agent.trust and agent.name not in installed.outcome.failures:
        say_wrapped(agent.trust.after_install)


def _say_what_is_live(standing: welcoming.Standing) -> None:
    if standing.live and standing.agents:
        say_wrapped(f"Live: {count(standing.live, 'guard')}, in {_listed(standing.agents)}.")
    else:
        say_wrapped("No guard is live yet.")


def _listed(names: list[str]) -> str:
    *others, last = names
    if len(others) > 3:
        return f"{', '.join(others[:3])} and {len(names) - 3} more"
    if not others:
        return last
    return f"{', '.join(others)} and {last}"
