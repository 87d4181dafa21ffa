"""Where a lesson is: on the trunk, changed in the checkout, or travelling with its proposal.

Git refuses to merge over an untracked file, even an identical one. So a lesson that was never committed leaves the
checkout when it is proposed. A copy waits in git's directory, and comes back unless the lesson reaches the trunk.
"""

from codecs import BOM_UTF8
from typing import Any

from lessonguard.errors import UserError, WrongCallError
from lessonguard.repo import copies, kept_branches
from lessonguard.repo.notices import notify
from lessonguard.repo.proposals import CLOSED, MERGED, OPEN, OVERTAKEN, UNPUSHED, Proposal, delete_local, is_in_use
from lessonguard.repo.repository import Repository
from lessonguard.repo.spares import Spares
from lessonguard.rules.collection import Collection
from lessonguard.rules.documents import Lesson, with_scenes
from lessonguard.rules.ids import slug
from lessonguard.rules.trees import Changes, Overlay, same_text
from lessonguard.text.masking import mask_all


def current_view(repo: Repository) -> Collection:
    """The trunk, with the lessons that the checkout has added or changed. The checkout's settings apply."""
    working = repo.working.checked()
    trunk = repo.at(repo.base)
    if trunk.root != working.root:
        if not working.tree.versions(working.settings.path):  # a branch from before the project had settings
            return trunk
        raise UserError(f"`root` in {working.settings.path} is not what {repo.trunk.name} has. Merge that file first.")
    changes: Changes = {}
    for path in repo.unmerged_paths(working.lessons.folder):
        content = repo.folder.read(path)
        if content is not None:
            changes[path] = content
    if settings := repo.folder.read(working.settings.path):
        changes[working.settings.path] = settings
    return Collection(Overlay(trunk.tree, changes), trunk.root)


def new_lesson(place: Collection, id: str | None, fields: dict[str, Any]) -> Lesson:
    """A lesson with its secrets masked, not saved yet."""
    fields = mask_all(with_scenes(fields))
    id = id or slug(fields["title"])
    if id.startswith("sets/"):
        raise WrongCallError("Ids under sets/ belong to shared sets. Choose another.")
    return Lesson.create(id, place.lessons.path(id), fields)


def carried(lesson: Lesson, onto: Collection) -> Changes:
    """The change that takes a lesson along, if it is not there already."""
    there = onto.lessons.readable(lesson.id)
    if there and there.data == lesson.data:
        return {}
    return {lesson.path: lesson.content.replace(b"\r\n", b"\n")}


def find_lesson(repo: Repository, id: str, proposal: Proposal | None) -> Lesson | None:
    """The latest version: with the checkout's own changes, or as an open proposal changes it, or the trunk's."""
    working = Collection(repo.folder)
    trunk = repo.at(repo.trunk.commit)
    path = working.lessons.path(id)
    if id in working.lessons and path in repo.unmerged_paths(path):
        return working.lessons[id]
    if proposal and proposal.is_pending:
        lessons = repo.at(proposal.commit).lessons
        change = proposal.files.get(lessons.path(id))
        # If both the proposal and the trunk have added this id, they are two lessons.
        if change and change.after and (change.before or id not in trunk.lessons):
            return lessons[id]
    return trunk.lessons.get(id) or working.lessons.get(id)


def put_away(repo: Repository, proposals: list[Proposal]) -> list[str]:
    """Take out of the checkout each untracked lesson that a proposal holds word for word. Says where each went."""
    if not proposals:
        return []
    folder = repo.working.lessons.folder
    spares = Spares(repo)
    moves = []
    untracked = set(repo.untracked(folder))
    for proposal in proposals:
        for path in untracked & {f"{folder}/{proposal.id}.yaml", f"{folder}/{proposal.id}.yml"}:
            content = repo.folder.read(path)
            proposed = repo.objects.read(f"{proposal.commit}:{path}")
            if not content or not same_text(content.removeprefix(BOM_UTF8), proposed):
                continue
            older = spares.read(path)
            if older and not copies.is_in_history(repo, proposal.commit, path, older):
                give_back(repo, proposal.id, path)
            spares.keep(path, content)
            repo.folder.remove(path)
            moves.append(f"Moved {path} to the branch {proposal.branch}, until that is accepted or rejected.")
    return moves


def bring_back(repo: Repository, proposal: Proposal, quietly: bool = False) -> str | None:
    """Put a proposal's lesson in the checkout if it would otherwise be lost. Returns its path."""
    lessons = repo.at(proposal.commit).lessons
    path = lessons.path(proposal.id)
    if proposal.id not in lessons or path not in proposal.files:
        return None
    place = Spares(repo).restore(proposal.id, path, lessons.tree.read(path) or b"")
    if place and not quietly:
        notify(whereabouts(proposal.id, place))
    return place


def tidy(repo: Repository, proposals: dict[str, Proposal]) -> None:
    """Delete the branches of settled proposals, and finish whatever an interrupted command left undone."""
    settled = [proposal for proposal in proposals.values() if _can_go(repo, proposal)]
    for proposal in settled:
        if proposal.state == CLOSED:
            bring_back(repo, proposal)
    for move in put_away(repo, [proposal for proposal in proposals.values() if proposal.is_pending]):
        notify(move)
    for id, path in Spares(repo).paths().items():
        _settle_spare(repo, id, path, proposals.get(id))
    for proposal in settled:
        delete_local(repo, proposal)


def _can_go(repo: Repository, proposal: Proposal) -> bool:
    return proposal.state in (MERGED, CLOSED) and bool(proposal.local) and not is_in_use(repo, proposal)


def _settle_spare(repo: Repository, id: str, path: str, proposal: Proposal | None) -> None:
    """Keep a lesson's spare copy while its proposal is undecided. Then drop it, or give it back if it is the last."""
    spares = Spares(repo)
    content = spares.read(path) or b""
    if proposal and copies.is_in_history(repo, proposal.commit, path, content):
        if proposal.state in (OPEN, UNPUSHED, OVERTAKEN):
            return
        if proposal.state == MERGED:  # as it was, or as its review changed it
            spares.drop(path)
            return
    if id in repo.at(repo.trunk.commit).lessons and kept_branches.is_set_aside(repo, path, content):
        spares.drop(path)
    else:
        give_back(repo, id, path)


def give_back(repo: Repository, id: str, path: str) -> None:
    """Move a lesson's spare copy back into the checkout."""
    spares = Spares(repo)
    if place := spares.restore(id, path, spares.read(path) or b""):
        notify(whereabouts(id, place))
    spares.drop(path)


def whereabouts(id: str, place: str) -> str:
    """Says where a lesson was brought back to."""
    if place.endswith((".yaml", ".yml")):
        return f"The lesson {id} is back in {place}"
    return f"Another lesson has the id {id}, so this one is kept in {place}. To use it, rename it to NEW-ID.yaml."
