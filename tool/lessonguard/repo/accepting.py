"""Accept proposals: put them on the trunk off to the side, run the gate on the result, and only then move the trunk."""

from dataclasses import dataclass, field, replace

from lessonguard.errors import UserError
from lessonguard.repo import leaks, remote
from lessonguard.repo.journal import Journal
from lessonguard.repo.landing import catch_up, local_start, move_branch, pushed_start
from lessonguard.repo.lessons import tidy
from lessonguard.repo.proposals import MERGED, OPEN, UNPUSHED, Proposal, as_id, find_all, require
from lessonguard.repo.rebuilding import ACCEPTED, own_work
from lessonguard.repo.repository import Repository
from lessonguard.repo.withdrawn import former_tips
from lessonguard.rules.collection import Collection
from lessonguard.rules.findings import errors_in
from lessonguard.rules.gate import judge_all
from lessonguard.rules.ids import set_of
from lessonguard.rules.pins import set_names
from lessonguard.rules.trees import Changes

PUSH_ATTEMPTS = 3


@dataclass
class Acceptance:
    tip: str
    accepted: list[Proposal] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    landed: dict[str, str] = field(default_factory=dict)  # the commit that each proposal became


def accept(repo: Repository, ids: list[str], push: bool, action: str | None) -> Acceptance:
    ids = list(dict.fromkeys(map(as_id, ids)))
    with Journal(repo) as journal:
        result = _land(repo, ids, push, action, journal)
        repo.trunk_moved()
        _move_proposals(repo, result)
        if push:
            # A rebuilt proposal's old branch is no ancestor of the trunk, so only we know that it is settled.
            settled = {proposal.id: proposal for proposal in find_all(repo).values() if proposal.state == MERGED}
            settled |= {proposal.id: _as_pushed(repo, proposal) for proposal in result.accepted}
            remote.delete_branches(repo, list(settled.values()))
        tidy(repo, find_all(repo))
    if result.accepted:
        repo.index()  # so that the next hook call need not wait for it
    return result


def _as_pushed(repo: Repository, proposal: Proposal) -> Proposal:
    """An earlier `accept` without --push may have rebuilt the local branch from the remote one."""
    if proposal.state == UNPUSHED and proposal.remote and proposal.remote in former_tips(repo.git, proposal.ref):
        return replace(proposal, commit=proposal.remote)
    return proposal


def _land(repo: Repository, ids: list[str], push: bool, action: str | None, journal: Journal) -> Acceptance:
    remote.fetch(repo, required=push)
    if push:
        return _land_on_remote(repo, ids, action, journal)
    result = _prepare(repo, ids, push, action, journal)
    if result.accepted:
        move_branch(repo, result.tip)
    return result


def _land_on_remote(repo: Repository, ids: list[str], action: str | None, journal: Journal) -> Acceptance:
    result = Acceptance("")

    def attempt() -> None:
        """Each time that the trunk has moved under us, the result is judged again."""
        nonlocal result
        result = _prepare(repo, ids, True, action, journal)
        if result.accepted:
            remote.push(repo, [f"{result.tip}:{repo.trunk.local_ref}"])

    try:
        remote.until_pushed(repo, attempt, repo.trunk.branch, PUSH_ATTEMPTS)
    except remote.RefusedPushError as error:
        raise UserError(remote.refusal(repo, result.accepted, error)) from None
    if result.accepted:
        result.notes += catch_up(repo, result.tip)
    return result


def _prepare(repo: Repository, ids: list[str], push: bool, action: str | None, journal: Journal) -> Acceptance:
    """Make the commit that the trunk is to move to."""
    proposals = find_all(repo)
    if push:
        start = pushed_start(repo)
    else:
        start = local_start(repo, _known_forks(repo, proposals, ids))
    result = Acceptance(start)
    for id, commit in journal.landed_in(start).items():
        if id in ids:
            result.accepted.append(proposals.get(id, Proposal(id)))
            result.landed[id] = commit
    _add_all(repo, result, proposals, [id for id in ids if id not in result.landed], action, push)
    if result.accepted:
        journal.write(result.landed)
    return result


def _known_forks(repo: Repository, proposals: dict[str, Proposal], ids: list[str]) -> list[str]:
    """Commits that were the remote's trunk when these proposals were made."""
    forks = []
    for id in ids:
        if repo.trunk.is_remote and repo.trunk.commit and id in proposals and proposals[id].state == OPEN:
            try:
                forks.append(own_work(repo, proposals[id], repo.base).fork)
            except UserError:
                continue  # `_add` fails in the same way, and reports it
    return forks


def _add_all(
    repo: Repository, result: Acceptance, proposals: dict[str, Proposal], ids: list[str], action: str | None, push: bool
) -> None:
    for id in ids:
        try:
            proposal, commit = _add(repo, proposals, id, result.tip, action, push)
            leaks.check_commits(repo, commit, result.tip)
        except UserError as error:
            result.refused[id] = str(error)
            continue
        result.accepted.append(proposal)
        result.landed[id] = commit
        result.tip = commit


def _add(
    repo: Repository, proposals: dict[str, Proposal], id: str, tip: str, action: str | None, push: bool
) -> tuple[Proposal, str]:
    """The proposal, and a descendant of `tip` that holds its change and nothing else."""
    before = repo.at(tip)
    is_pending = id in proposals and proposals[id].is_pending
    if action and not is_pending and _set_name(before, id):
        return Proposal(id), _cap_merged_set(repo, id, tip, action)
    if id not in proposals and id in before.guards:
        raise UserError(f"{id} is merged already. `lessonguard promote {id} ACTION` changes its action.")
    proposal = require(proposals, id)
    if proposal.state == UNPUSHED and not push:
        raise UserError(f"{id} is merged into {repo.trunk.branch} already. Add --push to make it live.")
    return proposal, _put_on(repo, proposal, tip, action)


def _put_on(repo: Repository, proposal: Proposal, tip: str, action: str | None) -> str:
    id = proposal.id
    before = repo.at(tip)
    work = own_work(repo, proposal, tip)
    changes = work.changes(repo, tip)
    chosen: Changes = {}
    if action:
        chosen = _action_changes(before.with_changes(changes), id, action)
    changes |= chosen
    _verify(repo, id, before.with_changes(changes), before, changes)
    if not changes:
        return tip
    if not chosen and work.can_fast_forward(repo, tip):
        return proposal.commit
    trailers = [f"{ACCEPTED} {proposal.commit}"]
    if chosen:
        trailers.append(f"Accepted-with-action: {action}")
    return work.squashed(repo, changes, tip, "\n".join(trailers))


def _set_name(place: Collection, id: str) -> str | None:
    """The name of the shared set that an id stands for as a whole, if it does."""
    if not id.startswith("sets/"):
        return None
    name = id.removeprefix("sets/")
    return name if name in set_names(place) else None


def _cap_merged_set(repo: Repository, id: str, tip: str, action: str) -> str:
    changes = _action_changes(repo.at(tip), id, action)
    if not changes:
        return tip
    return repo.git.commit(changes, f"Set the max_action of {id} to {action}", tip)


def _action_changes(merged: Collection, id: str, action: str) -> Changes:
    if name := _set_name(merged, id):
        settings = merged.checked().settings
        if settings.overrides(name).max_action == action:
            return {}
        return {settings.path: settings.overriding(name, max_action=action).content}
    if id not in merged.guards or set_of(id)[0]:
        raise UserError(f"{id} is neither a guard of yours nor a set, so --action does not apply. Accept it without.")
    guard = merged.guards[id]
    if guard.data.get("action") == action:  # the field itself, as its default depends on the lesson
        return {}
    return {guard.path: guard.changed(action=action).content}


def _move_proposals(repo: Repository, result: Acceptance) -> None:
    """Point each branch at the commit that it became. That is how later commands know it to be accepted."""
    for proposal in result.accepted:
        commit = result.landed[proposal.id]
        if proposal.commit in ("", commit) or repo.git.checkout_of(proposal.ref):
            continue
        if not proposal.local or repo.git.contains(proposal.commit, proposal.local):  # else it has work of its own
            repo.git.attempt("update-ref", "-m", "lessonguard accept", proposal.ref, commit, proposal.local or "")


def _ids_of(collection: Collection, paths: list[str]) -> list[str]:
    ids = []
    for path in paths:
        for folder in (f"{collection.guards.folder}/", f"{collection.lessons.folder}/"):
            if path.startswith(folder):
                ids.append(path.removeprefix(folder).rpartition(".")[0])
    return list(dict.fromkeys(ids))


def _is_archived(repo: Repository, id: str, merged: Collection, before: Collection) -> bool:
    lessons = [merged.lessons.readable(id), before.lessons.readable(id)]
    path = repo.working.lessons.path(id)
    if path in repo.unmerged_paths(path):
        lessons.append(repo.working.lessons.readable(id))
    return any(lesson and lesson.archived for lesson in lessons)


def _verify(repo: Repository, id: str, merged: Collection, before: Collection, changes: Changes) -> None:
    if id in merged.guards and _is_archived(repo, id, merged, before):
        raise UserError(f"The lesson {id} has been archived. Run `lessonguard reject {id} --reason archived`.")
    _, findings = judge_all(merged, before, _ids_of(merged, list(changes)))
    for finding in merged.guards.findings + merged.lessons.findings:
        if finding.path in changes:
            findings.append(finding)
    too_new = [finding for finding in findings if finding.code == "newer"]  # elsewhere only a notice
    if errors := errors_in(findings) + too_new:
        raise UserError("\n".join([f"{id} does not pass the gate:", *map(str, errors)]))
