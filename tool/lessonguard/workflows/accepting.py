"""Accept proposals. A draft first becomes one."""

from dataclasses import dataclass

from lessonguard.errors import UserError
from lessonguard.repo import remote
from lessonguard.repo.accepting import accept
from lessonguard.repo.drafts import Draft, Drafts
from lessonguard.repo.proposals import Proposal, as_id, find_all
from lessonguard.repo.repository import Repository
from lessonguard.rules.documents import GuardFile, Lesson
from lessonguard.setup.setup_commit import unpushed_setup_commit
from lessonguard.workflows.callbacks import Consent, never_agree
from lessonguard.workflows.drafts import find_draft, text_of
from lessonguard.workflows.sharing import require_consent


@dataclass(frozen=True)
class Accepted:
    ids: list[str]
    without_guard: list[str]  # those of `ids` that are only lessons
    refused: dict[str, str]  # with the reason
    notes: list[str]
    is_on_trunk: bool  # or else the merge waits for `git push`

    @property
    def has_guards(self) -> bool:
        return self.ids != self.without_guard


def accept_proposals(
    repo: Repository, names: list[str], push: bool = False, action: str | None = None, consent: Consent = never_agree
) -> Accepted:
    notes = []
    if push or repo.trunk.remote:  # once merged, the text would go out with any `git push`
        named = _named(repo, names)
        require_consent(repo, named, consent)
        if push and _push_setup(repo, named):
            notes.append("Also pushed the commit that set up lessonguard.")
    result = accept(repo, names, push, action)
    notes += result.notes
    ids = [proposal.id for proposal in result.accepted]
    merged = repo.at(result.tip)
    without_guard = [id for id in ids if id in merged.lessons and id not in merged.guards]
    return Accepted(ids, without_guard, result.refused, notes, is_on_trunk=push or not repo.trunk.is_remote)


def _push_setup(repo: Repository, named: list[Proposal]) -> bool:
    """Guards that were pushed past the commit of `init` would leave it behind, on a branch that has diverged."""
    commit = unpushed_setup_commit(repo)
    if not commit or not any(proposal.is_pending for proposal in named):
        return False
    try:
        remote.push(repo, [f"{commit}:{repo.trunk.local_ref}"])
    except UserError:  # the push of the guards comes next, and reports what is in the way
        return False
    repo.trunk_moved()
    return True


def accept_named(
    repo: Repository, names: list[str], push: bool, action: str | None, consent: Consent, approval: Consent
) -> Accepted:
    """Drafts and proposals alike. `approval` is shown the text of the drafts, before any of it is committed."""
    ids = list(dict.fromkeys(map(as_id, names)))
    drafts = [draft for id in ids if (draft := find_draft(repo, id))]
    approved = {draft.id: text_of(draft) for draft in drafts if draft.guard}
    if approved and not approval(approved):
        raise UserError("Nothing was accepted. If this text may be committed, run the command again with --yes.")

    def consent_to_others(texts: dict[str, str]) -> bool:
        others = {id: text for id, text in texts.items() if id not in approved}
        return not others or consent(others)

    refused = _propose_each(repo, drafts)
    return _accept_rest(repo, [id for id in ids if id not in refused], refused, push, action, consent_to_others)


def _propose_each(repo: Repository, drafts: list[Draft]) -> dict[str, str]:
    """Returns the reason for each that stays a draft."""
    refused = {}
    for draft in drafts:
        try:
            propose_draft(repo, draft)
        except UserError as error:
            refused[draft.id] = str(error)
    return refused


def _accept_rest(
    repo: Repository, ids: list[str], refused: dict[str, str], push: bool, action: str | None, consent: Consent
) -> Accepted:
    if not ids:
        return Accepted([], [], refused, [], is_on_trunk=False)
    accepted = accept_proposals(repo, ids, push, action, consent)
    accepted.refused.update(refused)
    return accepted


def _named(repo: Repository, names: list[str]) -> list[Proposal]:
    wanted = {as_id(name) for name in names}
    return [proposal for proposal in find_all(repo).values() if proposal.id in wanted]


def propose_draft(repo: Repository, draft: Draft) -> None:
    """Run the gate again, and make a proposal in this clone. Call it only for text that the person has seen."""
    from lessonguard.workflows.proposing import ProposeOptions, open_transaction  # accepting a proposal needs neither

    if not draft.guard:
        raise UserError(f"No fix is known for {draft.id}, so it has no guard yet. Give one in `lessonguard review`.")
    with open_transaction(repo, ProposeOptions(offline=True)) as transaction:
        if objection := transaction.objection(draft.id):
            raise UserError(objection)
        trunk = transaction.trunk  # the settings' `root` may have changed since the draft was made
        lesson = Lesson(draft.id, trunk.lessons.path(draft.id), draft.lesson.content)
        guard = GuardFile(draft.id, trunk.guards.path(draft.id), draft.guard.content)
        transaction.stage(transaction.passed(guard, lesson), private=True)
    Drafts(repo).remove(draft.id)
