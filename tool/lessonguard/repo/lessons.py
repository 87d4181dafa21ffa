"""Where a lesson is: on the trunk, changed in the checkout, or travelling with its proposal.

Git refuses to merge over an untracked file, even an identical one. So a lesson that was never committed leaves the
checkout when it is proposed. A copy waits in git's directory, and comes back unless the lesson reaches the trunk.
"""

from typing import Any

from lessonguard.errors import UserError, WrongCallError
from lessonguard.repo.proposals import CLOSED, MERGED, OPEN, UNPUSHED, Proposal, delete_local
from lessonguard.repo.repository import Repository
from lessonguard.rules.collection import Collection
from lessonguard.rules.documents import Lesson
from lessonguard.rules.ids import slug
from lessonguard.rules.masking import mask_all
from lessonguard.rules.trees import Changes, Folder, Overlay, same_text


def current_view(repo: Repository) -> Collection:
    """The trunk, with the lessons that the checkout has added or changed. The checkout's settings apply."""
    working, trunk = repo.working.checked(), repo.at(repo.base)
    if trunk.root != working.root:
        if not working.tree.versions(working.settings.path):  # a branch from before the project had settings
            return trunk
        raise UserError(f"`root` in {working.settings.path} is not what {repo.trunk.name} has. Merge that file first.")
    paths = repo.unmerged_paths(working.lessons.folder)
    changes: Changes = {path: content for path in paths if (content := repo.folder.read(path)) is not None}
    if settings := repo.folder.read(working.settings.path):
        changes[working.settings.path] = settings
    return Collection(Overlay(trunk.tree, changes), trunk.root)


def new_lesson(place: Collection, id: str | None, fields: dict[str, Any]) -> Lesson:
    """A lesson with its secrets masked, not saved yet."""
    fields = mask_all(fields)
    id = id or slug(fields["title"])
    if id.startswith("sets/"):
        raise WrongCallError("Ids under sets/ belong to shared sets. Choose another.")
    return Lesson.create(id, place.lessons.path(id), fields)


def save_lesson(repo: Repository, id: str | None, fields: dict[str, Any]) -> Lesson:
    """Write a new lesson to the checkout. One that is recorded already can gain fields, and never loses one."""
    lesson = new_lesson(repo.working.checked(), id, fields)
    places = [repo.working, Collection(_kept(repo), repo.working.root), repo.at(repo.trunk.commit)]
    old = next((place.lessons[lesson.id] for place in places if lesson.id in place.lessons), None)
    if old and lesson.id in repo.working.lessons and old.data != lesson.data == lesson.data | old.data:
        lesson = old.changed(**lesson.data)
        repo.folder.write(lesson.path, lesson.content)
    elif old and old.data != lesson.data:
        raise UserError(f"A different lesson has the id {lesson.id}. Edit {old.path}, or choose another with --id.")
    if not old:
        repo.folder.write(lesson.path, lesson.content)
    return lesson


def carried(lesson: Lesson, onto: Collection) -> Changes:
    """The change that takes a lesson along, if it is not there already."""
    there = onto.lessons.readable(lesson.id)
    return {} if there and there.data == lesson.data else {lesson.path: lesson.content.replace(b"\r\n", b"\n")}


def find_lesson(repo: Repository, id: str, proposal: Proposal | None) -> Lesson | None:
    places = [repo.working, *([repo.at(proposal.commit)] if proposal else []), repo.at(repo.trunk.commit)]
    return next((place.lessons[id] for place in places if id in place.lessons), None)


def put_away(repo: Repository, proposals: list[Proposal]) -> None:
    """Take out of the checkout each untracked lesson that a proposal holds word for word."""
    untracked = set(repo.untracked(repo.working.lessons.folder)) if proposals else set()
    for proposal in proposals if untracked else []:
        for path in untracked & {f"{repo.working.lessons.folder}/{proposal.id}.{end}" for end in ("yaml", "yml")}:
            content = repo.folder.read(path)
            if content and same_text(
                content.removeprefix(b"\xef\xbb\xbf"), repo.objects.read(f"{proposal.commit}:{path}")
            ):
                _kept(repo).write(path, content)
                repo.folder.remove(path)


def bring_back(repo: Repository, proposal: Proposal) -> str | None:
    """Put a proposal's lesson in the checkout if it would otherwise be lost. Returns its path."""
    lessons = repo.at(proposal.commit).lessons
    if proposal.id not in lessons or proposal.id in repo.at(repo.base).lessons or proposal.id in repo.working.lessons:
        return None
    path = lessons.path(proposal.id)
    repo.folder.write(path, lessons.tree.read(path) or b"")
    return path


def tidy(repo: Repository, proposals: dict[str, Proposal]) -> None:
    """Delete the branches of settled proposals, and finish whatever an interrupted command left undone."""
    for proposal in proposals.values():
        if proposal.state in (MERGED, CLOSED) and proposal.local == proposal.commit:
            if proposal.state == CLOSED:
                bring_back(repo, proposal)
            delete_local(repo, proposal)
    travelling = {id: proposal for id, proposal in proposals.items() if proposal.state in (OPEN, UNPUSHED)}
    put_away(repo, list(travelling.values()))
    kept = _kept(repo)
    for id, path in Collection(kept, repo.working.root).lessons.paths.items():
        if id in travelling:
            continue
        arrived = any(id in repo.at(commit).lessons for commit in (repo.base, repo.git.commit_of(repo.trunk.local_ref)))
        if not arrived and not (repo.root / path).exists():
            repo.folder.write(path, kept.read(path) or b"")
        kept.remove(path)


def _kept(repo: Repository) -> Folder:
    return Folder(repo.state / "kept")
