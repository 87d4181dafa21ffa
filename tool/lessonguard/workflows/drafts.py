"""Find a draft by its id, and say what it holds."""

from lessonguard.repo.drafts import Draft, Drafts
from lessonguard.repo.repository import Repository


def find_draft(repo: Repository, id: str) -> Draft | None:
    """None too if a lesson, a guard or a proposal has taken its id since."""
    drafts = Drafts(repo)
    draft = drafts.get(id)
    if draft and id not in drafts.taken_ids():
        return draft
    return None


def text_of(draft: Draft) -> str:
    """All that accepting it would commit."""
    if not draft.guard:
        return draft.lesson.text.strip()
    return f"{draft.lesson.text}\n{draft.guard.text}".strip()
