"""Which guards a workflow tries: the live ones, the working tree's or a proposal's."""

from dataclasses import dataclass

from lessonguard.errors import WrongCallError
from lessonguard.match.guard import Guard
from lessonguard.repo.proposals import find_all, require
from lessonguard.repo.repository import Repository
from lessonguard.rules.compiler import compile_guards
from lessonguard.text.printing import count, one_line
from lessonguard.workflows.callbacks import Notify


@dataclass(frozen=True)
class ChosenGuards:
    guards: list[Guard]
    description: str  # such as "3 guards from the working tree"


@dataclass(frozen=True)
class GuardChoice:
    working_tree: bool = False
    proposal: str | None = None

    @property
    def is_live(self) -> bool:
        return not self.working_tree and not self.proposal

    def load(self, repo: Repository, notify: Notify) -> ChosenGuards:
        if self.working_tree and self.proposal:
            raise WrongCallError("Give --working-tree or --proposal, not both.")
        if self.working_tree:
            index = compile_guards(repo.working)
            source = "the working tree"
        elif self.proposal:
            proposal = require(find_all(repo), self.proposal)
            index = compile_guards(repo.at(proposal.commit), repo.index().guards)
            source = f"the proposal {self.proposal}"
        else:
            index = repo.index()
            source = _describe_trunk(index.trunk, index.commit)
        for problem in index.problems:
            if problem.left_out:
                notify(one_line(f"Left out {problem.path}: {problem.reason}"))
        return ChosenGuards(index.guards, f"{count(len(index.guards), 'guard')} from {source}")


def _describe_trunk(ref: str, commit: str | None) -> str:
    """From what the index says, as asking git takes longer than the rest of a `check`."""
    name = ref.removeprefix("refs/heads/").removeprefix("refs/remotes/")
    if not commit:
        return f"{name} (no commit yet)"
    return f"{name} at {commit[:8]}"
