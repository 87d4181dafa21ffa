"""List the open proposals."""

from dataclasses import dataclass

from lessonguard.repo.lessons import tidy
from lessonguard.repo.proposals import CLOSED, OPEN, Proposal, find_all, is_in_use
from lessonguard.repo.repository import Repository
from lessonguard.workflows.callbacks import Notify, tell_nobody
from lessonguard.workflows.sharing import fetch_first


@dataclass(frozen=True)
class Waiting:
    proposals: list[Proposal]
    left_behind: list[Proposal]  # closed, but their branches are checked out or have commits made by hand


def waiting_proposals(repo: Repository, offline: bool = False, notify: Notify = tell_nobody) -> Waiting:
    """The local branches of merged proposals are tidied away."""
    if not offline:
        fetch_first(repo, notify)
    everything = find_all(repo)
    tidy(repo, everything)
    waiting = Waiting([], [])
    for proposal in everything.values():
        if proposal.state == OPEN:
            waiting.proposals.append(proposal)
        elif proposal.state == CLOSED and is_in_use(repo, proposal):
            waiting.left_behind.append(proposal)
    return waiting
