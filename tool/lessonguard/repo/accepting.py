"""Accept proposals: merge them off to the side, run the gate on the result, and only then move the trunk."""

import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from lessonguard.errors import UserError
from lessonguard.repo import remote
from lessonguard.repo.git import GitError
from lessonguard.repo.journal import Journal
from lessonguard.repo.landing import catch_up, move_branch
from lessonguard.repo.lessons import tidy
from lessonguard.repo.proposals import MERGED, UNPUSHED, Proposal, as_id, find_all, require
from lessonguard.repo.repository import Repository
from lessonguard.rules.collection import Collection
from lessonguard.rules.findings import errors_in
from lessonguard.rules.gate import judge_all
from lessonguard.rules.trees import Changes

PUSH_ATTEMPTS = 3


@dataclass
class Acceptance:
    accepted: list[Proposal] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def accept(repo: Repository, ids: list[str], push: bool, action: str | None) -> Acceptance:
    ids = list(dict.fromkeys(map(as_id, ids)))
    with Journal(repo) as journal:
        result = _land(repo, ids, push, action, journal)
        repo.trunk_moved()
        proposals = find_all(repo)
        tidy(repo, proposals)
        if push:
            remote.delete_branches(repo, [proposal for proposal in proposals.values() if proposal.state == MERGED])
    return result


def _land(repo: Repository, ids: list[str], push: bool, action: str | None, journal: Journal) -> Acceptance:
    attempts = PUSH_ATTEMPTS
    while True:
        remote.fetch(repo, required=push)
        start = repo.base if push and repo.trunk.is_remote else _local_start(repo)
        done = [id for id in journal.landed_in(start) if id in ids]
        result, tip = _merge_all(repo, [id for id in ids if id not in done], start, action, push)
        result.accepted += map(Proposal, done)
        if not result.accepted:
            return result
        journal.write(tip, [proposal.id for proposal in result.accepted])
        if not push:
            move_branch(repo, tip)
            return result
        try:
            remote.push(repo, [f"{tip}:{repo.trunk.local_ref}"])
        except GitError as error:
            remote.fetch(repo)
            attempts -= 1
            if repo.trunk.is_remote and repo.base != start and attempts:
                continue  # the trunk moved under us: judge the merge again
            raise UserError(remote.refusal(repo, result.accepted, error)) from None
        result.notes += catch_up(repo, start, tip)
        return result


def _local_start(repo: Repository) -> str:
    local = repo.git.commit_of(repo.trunk.local_ref)
    if not local or repo.git.contains(repo.base, local):
        return repo.base
    if not repo.git.contains(local, repo.base):
        trunk = repo.trunk
        raise UserError(
            f"{trunk.branch} and {trunk.name} have diverged. Run `git pull` on {trunk.branch}, or add --push."
        )
    return local


def _merge_all(repo: Repository, ids: list[str], tip: str, action: str | None, push: bool) -> tuple[Acceptance, str]:
    result, proposals = Acceptance(), find_all(repo)
    collection = repo.at(tip)
    for id in ids:
        try:
            if id not in proposals and id in collection.guards:
                raise UserError(f"{id} is merged already. `lessonguard promote {id} ACTION` changes its action.")
            proposal = require(proposals, id)
            if proposal.state == UNPUSHED and not push:
                raise UserError(f"{id} is merged into {repo.trunk.branch} already. Add --push to make it live.")
            commit = _with_action(repo, proposal, action)
            changes = merged_changes(repo, commit, tip)
            merged = collection.with_changes(changes)
            _verify(repo, id, merged, collection, changes)
        except UserError as error:
            result.refused[id] = str(error)
            continue
        if commit != proposal.commit and not repo.git.checkout_of(proposal.ref):
            repo.git("update-ref", proposal.ref, commit, proposal.local or "")
        tip, collection = repo.git.commit(changes, f"Accept {id}\n\n{proposal.subject}", tip, commit), merged
        result.accepted.append(proposal)
    return result, tip


def _with_action(repo: Repository, proposal: Proposal, action: str | None) -> str:
    guards = repo.at(proposal.commit).guards
    if action and proposal.id not in guards:
        raise UserError(f"{proposal.id} is not a single guard, so --action does not apply. Accept it without.")
    if not action or guards[proposal.id].action == action:
        return proposal.commit
    guard = guards[proposal.id].changed(action=action)
    return repo.git.commit({guard.path: guard.content}, f"Set {proposal.id} to {action}", proposal.commit)


def merged_changes(repo: Repository, commit: str, onto: str) -> Changes:
    """What merging a proposal would change."""
    fork = repo.git.attempt("merge-base", onto, commit)
    if not fork:
        raise UserError("The proposal shares no history with the trunk here. Run `git fetch --unshallow`.")
    fields = iter(repo.git.paths("diff-tree", "-r", "-z", "--no-renames", fork, commit))
    changes: Changes = {}
    for details, path in zip(fields, fields, strict=True):
        if not repo.at(commit).owns(path) or details.split()[1] not in ("100644", "100755", "000000"):
            raise UserError(f"The proposal changes {path}, which is no lesson or guard. Merge it as a pull request.")
        base, ours, theirs = (repo.objects.read(f"{side}:{path}") for side in (fork, onto, commit))
        if ours != theirs:
            changes[path] = theirs if ours == base else _merge_text(repo, path, [ours, base, theirs])
    return changes


def _merge_text(repo: Repository, path: str, sides: list[bytes | None]) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, name) for name in ("ours", "base", "theirs")]
        for file, content in zip(files, sides, strict=True):
            file.write_bytes(content or b"")
        if None not in sides and repo.git.attempt("merge-file", *map(str, files)) is not None:
            return files[0].read_bytes()
    raise UserError(
        f"Someone got there first: {path} has changed on the trunk since this was proposed. "
        "Rebase the proposal's branch, or run `lessonguard reject` and propose it again."
    )


def _ids_of(collection: Collection, paths: list[str]) -> list[str]:
    folders = [shelf.folder + "/" for shelf in (collection.guards, collection.lessons)]
    ids = [
        path.removeprefix(folder).rpartition(".")[0] for path in paths for folder in folders if path.startswith(folder)
    ]
    return list(dict.fromkeys(ids))


def _verify(repo: Repository, id: str, merged: Collection, before: Collection, changes: Changes) -> None:
    lessons = [place.lessons.readable(id) for place in (merged, before)]
    if repo.working.lessons.path(id) in repo.unmerged_paths(repo.working.lessons.path(id)):
        lessons.append(repo.working.lessons.readable(id))
    if id in merged.guards and any(lesson and lesson.archived for lesson in lessons):
        raise UserError(f"The lesson {id} has been archived. Run `lessonguard reject {id} --reason archived`.")
    _, findings = judge_all(merged, before, _ids_of(merged, list(changes)))
    findings += [f for f in merged.guards.findings + merged.lessons.findings if f.path in changes]
    if errors := errors_in(findings) + [finding for finding in findings if finding.code == "newer"]:
        raise UserError("\n".join([f"{id} does not pass the gate:", *map(str, errors)]))
