"""Send proposals and the ledger to the remote. Where two clones propose one lesson, the first push wins."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from lessonguard.errors import UserError
from lessonguard.repo import remote
from lessonguard.repo.git import GitError
from lessonguard.repo.ledger import DECLINED, PROPOSED, REJECTED, REOPENED, Ledger
from lessonguard.repo.lessons import bring_back
from lessonguard.repo.proposals import MERGED, OPEN, OVERTAKEN, Proposal, delete_local, find_all
from lessonguard.repo.rebuilding import own_work, was_accepted
from lessonguard.repo.repository import Repository
from lessonguard.repo.withdrawn import newest_withdrawn, withdrawn_commits

ATTEMPTS = 5


@dataclass
class Publication:
    pushed: list[Proposal] = field(default_factory=list)
    lost: dict[str, str] = field(default_factory=dict)  # by id, why a proposal was not pushed


def unpublished(repo: Repository) -> list[Proposal]:
    """The open proposals that need a push.

    Among them are those that were pushed on top of a commit that the trunk has since lost, as a merge would restore it.
    """
    was_rewritten = bool(withdrawn_commits(repo.git, repo.trunk.ref))
    waiting = []
    for proposal in find_all(repo).values():
        if proposal.state != OPEN or proposal.local != proposal.commit:
            continue
        is_stranded = was_rewritten and newest_withdrawn(repo.git, proposal.commit, repo.trunk.ref)
        if proposal.commit != proposal.remote or is_stranded:
            waiting.append(proposal)
    return waiting


def publish(repo: Repository, ids: list[str], options: Callable[[Proposal], list[str]] | None = None) -> Publication:
    """Push the given proposals, and the ledger with them. With `options`, each needs a push of its own first."""
    result = Publication()
    try:
        remote.until_pushed(repo, lambda: _push(repo, ids, options, result), "lessonguard/", ATTEMPTS)
    except GitError as error:
        refusal = f"{repo.trunk.remote} refused the push. Everything is kept in this clone."
        raise UserError(f"{refusal}\n{error.output}") from None
    remote.delete_branches(repo, [proposal for proposal in find_all(repo).values() if _is_settled(repo, proposal)])
    return result


def _is_settled(repo: Repository, proposal: Proposal) -> bool:
    if proposal.state == OVERTAKEN:  # as it looks once it was accepted with another action
        return was_accepted(repo, proposal.commit)
    return proposal.state in (MERGED, REJECTED)


def _push(
    repo: Repository, ids: list[str], options: Callable[[Proposal], list[str]] | None, result: Publication
) -> None:
    ledger = Ledger(repo)
    proposals = find_all(repo, ledger)
    outgoing = _outgoing(repo, [proposals[id] for id in ids if id in proposals], ledger, result)
    _record_anew(ledger, outgoing)
    going = {proposal.id for proposal in outgoing}
    trunk = repo.at(repo.base)

    def is_public(id: str) -> bool:
        """The ledger tells nothing of a lesson or a proposal that has not left this clone."""
        proposal = proposals.get(id)
        if proposal and proposal.is_pending:
            return id in going or proposal.commit == proposal.remote
        return id in trunk.lessons or bool(ledger.shared(id) or (proposal and proposal.remote))

    while options and outgoing:  # GitLab would open a merge request for the ledger too
        remote.push(repo, [_spec(outgoing[0])], [remote.lease(outgoing[0]), *options(outgoing[0])])
        result.pushed.append(outgoing.pop(0))
    commit = ledger.commit_for_remote(is_public)
    if outgoing or commit:
        remote.push(repo, [*map(_spec, outgoing), *remote.ledger_spec(commit)], list(map(remote.lease, outgoing)))
    result.pushed += outgoing
    Ledger(repo).follow_remote()


def _record_anew(ledger: Ledger, outgoing: list[Proposal]) -> None:
    """Make the ledger name the commits that go out. A person may have added one, or another clone found no guard."""
    entries = {}
    for proposal in outgoing:
        if ledger.get(proposal.id).commit != proposal.commit:
            own = ledger.own(proposal.id)
            entries[proposal.id] = replace(own, state=PROPOSED, commit=proposal.commit, dreamed=False)
    ledger.record(entries)


def _outgoing(repo: Repository, proposals: list[Proposal], ledger: Ledger, result: Publication) -> list[Proposal]:
    outgoing = []
    for proposal in proposals:
        if proposal.state != OPEN:
            continue
        if _is_beaten(repo, proposal, ledger):
            result.lost[proposal.id] = _give_way(repo, proposal, ledger)
            continue
        trunk = remote.require_trunk(repo)
        try:
            outgoing.append(_on_the_trunk(repo, proposal, trunk, ledger))
        except UserError as error:
            result.lost[proposal.id] = f"It was not pushed. {error}"
    return [proposal for proposal in outgoing if proposal.commit != proposal.remote]


def _on_the_trunk(repo: Repository, proposal: Proposal, trunk: str, ledger: Ledger) -> Proposal:
    """The proposal, rebuilt if its history holds anything but the remote's trunk and its own change."""
    work = own_work(repo, proposal, trunk)
    if repo.git.contains(trunk, work.fork) and work.has_only_our_files(repo):
        return proposal
    changes = work.changes(repo, trunk)
    if repo.git.checkout_of(proposal.ref):
        raise UserError(f"{proposal.branch} has to be rebuilt on the trunk. Switch to another branch first.")
    commit = work.squashed(repo, changes, trunk)
    if proposal.remote:
        ledger.record({proposal.id: replace(ledger.own(proposal.id), state=PROPOSED, replaces=proposal.remote)})
    repo.git("update-ref", "-m", "lessonguard", proposal.ref, commit, proposal.local or "")
    return replace(proposal, commit=commit, local=commit)


def _spec(proposal: Proposal) -> str:
    return f"{proposal.commit}:{proposal.ref}"


def _is_beaten(repo: Repository, proposal: Proposal, ledger: Ledger) -> bool:
    """Whether another clone has pushed a proposal for this id first."""
    own = ledger.own(proposal.id)
    shared = ledger.shared(proposal.id)
    if proposal.remote:
        return proposal.remote != own.replaces and not repo.git.contains(proposal.commit, proposal.remote)
    is_news = shared.revision > own.seen  # proposed and settled elsewhere since we staged ours
    return is_news and shared.state not in (DECLINED, REOPENED) and bool(own)


def _give_way(repo: Repository, proposal: Proposal, ledger: Ledger) -> str:
    """Drop our proposal in favour of the other clone's, unless it holds a person's work. Returns what to say."""
    own = ledger.own(proposal.id)
    if own.commit != proposal.commit or not own.dreamed or repo.git.checkout_of(proposal.ref):
        theirs = f"{repo.trunk.remote}/{proposal.branch}"
        return f"Another clone pushed first. Your branch is kept: rebase it on {theirs}, or delete it."
    our_lesson = repo.at(proposal.commit).lessons.readable(proposal.id)
    their_lesson = repo.at(proposal.remote).lessons.readable(proposal.id)
    if not (our_lesson and their_lesson and our_lesson.data == their_lesson.data):
        bring_back(repo, proposal)
    delete_local(repo, proposal)
    ledger.forget(proposal.id)
    return "Another clone pushed its proposal first, so this one was dropped."
