"""Reject drafts and proposals, or undo a rejection."""

from dataclasses import dataclass

from lessonguard.errors import UserError
from lessonguard.repo.drafts import Drafts
from lessonguard.repo.ledger import Ledger
from lessonguard.repo.proposals import as_id, branch_of
from lessonguard.repo.publishing import publish
from lessonguard.repo.rejecting import reject, reopen
from lessonguard.repo.repository import Repository
from lessonguard.workflows.callbacks import Notify, tell_nobody
from lessonguard.workflows.drafts import find_draft
from lessonguard.workflows.sharing import fetch_first


@dataclass(frozen=True)
class Rejected:
    id: str
    restored_lesson: str | None  # its path, if it came back to the checkout
    keeps_branch: bool
    is_private: bool  # it was never pushed
    was_draft: bool = False


@dataclass(frozen=True)
class Rejections:
    rejected: list[Rejected]
    refused: dict[str, str]  # with the reason


def reject_named(
    repo: Repository, names: list[str], reason: str, push: bool = False, notify: Notify = tell_nobody
) -> Rejections:
    """Drafts and proposals alike. One that is refused does not stop the others, and it fails if all are."""
    ids = list(dict.fromkeys(map(as_id, names)))
    draft_ids = [id for id in ids if find_draft(repo, id)]
    others = [id for id in ids if id not in draft_ids]
    result = _reject_proposals(repo, others, reason, push, notify)
    if not draft_ids and not result.rejected:
        raise UserError("\n".join(result.refused.values()))
    dismissed = [_dismissed(repo, id, reason) for id in draft_ids]
    return Rejections(dismissed + result.rejected, result.refused)


def _reject_proposals(repo: Repository, ids: list[str], reason: str, push: bool, notify: Notify) -> Rejections:
    if ids:
        fetch_first(repo, notify, required=push)
    restored = {}
    refused = {}
    for id in ids:
        try:
            restored[id] = reject(repo, id, reason)
        except UserError as error:
            refused[id] = str(error)
    if push and restored:
        publish(repo, [])
    return Rejections([_rejected(repo, id, path) for id, path in restored.items()], refused)


def _dismissed(repo: Repository, id: str, reason: str) -> Rejected:
    """Nothing of a draft reaches the ledger or a branch, and it is not learned again."""
    Drafts(repo).dismiss(id, reason)
    return Rejected(id, None, keeps_branch=False, is_private=True, was_draft=True)


def _rejected(repo: Repository, id: str, restored: str | None) -> Rejected:
    keeps_branch = bool(repo.git.commit_of(f"refs/heads/{branch_of(id)}"))
    is_private = id not in repo.at(repo.base).lessons and not Ledger(repo).shared(id)
    return Rejected(id, restored, keeps_branch, is_private)


def reopen_lesson(repo: Repository, id: str, push: bool = False, notify: Notify = tell_nobody) -> None:
    fetch_first(repo, notify, required=push)
    reopen(repo, id)
    if push:
        publish(repo, [])
