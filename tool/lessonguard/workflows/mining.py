"""Find lessons in transcripts, and save them if asked to."""

from collections.abc import Sequence
from dataclasses import dataclass

from lessonguard.errors import WrongCallError
from lessonguard.history import finding
from lessonguard.history.stream import History
from lessonguard.mine.corrections import Corrections
from lessonguard.mine.known import covered
from lessonguard.mine.miner import mine
from lessonguard.mine.mistakes import Mistake, ranked
from lessonguard.repo.learning import save_lesson
from lessonguard.repo.repository import Repository
from lessonguard.rules.documents import HISTORY
from lessonguard.text.printing import some
from lessonguard.workflows.callbacks import Notify, tell_nobody
from lessonguard.workflows.history_choice import HistoryChoice
from lessonguard.workflows.model_choice import ModelChoice, Usage, usage_of

DEFAULT_CALLS = 3
MAX_LESSONS = 40  # of one run: a person has to read them


@dataclass(frozen=True)
class Mined:
    lessons: list[Mistake]  # the weightiest first
    skipped: dict[str, str]  # with the reason
    written: list[str]
    history: History
    usage: Usage | None


def mine_lessons(
    repo: Repository,
    source: HistoryChoice,
    choice: ModelChoice,
    only: Sequence[str] = (),
    write: bool = False,
    notify: Notify = tell_nobody,
) -> Mined:
    model = choice.open(repo, repo.working.checked().settings, DEFAULT_CALLS)
    corrections = Corrections(model) if model else None
    with source.reading(repo, notify) as history:
        found = mine(history.events(), corrections)
    if corrections:
        found += _not_among(found, corrections.mistakes())
    found = ranked(found)
    if only:
        found = _chosen(found, only)

    skipped = covered(repo, found)
    if corrections:
        skipped.update(corrections.skipped)
    lessons = _weightiest_left(found, skipped, notify)

    written = []
    if write and lessons:
        written = [_save(repo, mistake) for mistake in lessons]
        finding.remember(repo, history.files)
    return Mined(lessons, skipped, written, history, usage_of(model))


def _weightiest_left(found: list[Mistake], skipped: dict[str, str], notify: Notify) -> list[Mistake]:
    rest = [mistake for mistake in found if mistake.id not in skipped]
    if len(rest) > MAX_LESSONS:
        notify(f"These are the weightiest {MAX_LESSONS} of {len(rest)}. Save them, and the next run lists more.")
    return rest[:MAX_LESSONS]


def _save(repo: Repository, mistake: Mistake) -> str:
    """Returns the lesson's path."""
    return save_lesson(repo, mistake.id, mistake.fields | {"source": HISTORY}).lesson.path


def _not_among(known: list[Mistake], others: list[Mistake]) -> list[Mistake]:
    seen: set[str] = set()
    for mistake in known:
        seen.update(wrong.text for wrong in mistake.wrong)
    return [mistake for mistake in others if mistake.wrong[0].text not in seen]


def _chosen(mistakes: list[Mistake], only: Sequence[str]) -> list[Mistake]:
    unknown = set(only) - {mistake.id for mistake in mistakes}
    if unknown:
        ids = some(sorted(unknown))
        raise WrongCallError(f"No lesson that was found has the id {ids}. Leave out --only to list them.")
    return [mistake for mistake in mistakes if mistake.id in only]
