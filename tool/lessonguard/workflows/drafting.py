"""Make drafts of the mistakes in new transcripts.

The digest knows each kind of error by a *mark*, and remembers from run to run which marks went into which draft.
"""

from functools import cached_property
from pathlib import Path

from lessonguard.history.digest import Digest, Version
from lessonguard.history.past import Past
from lessonguard.history.stream import History
from lessonguard.history.trials import Trials
from lessonguard.mine.increments import Increment
from lessonguard.mine.known import covered
from lessonguard.mine.mistakes import Mistake
from lessonguard.propose.proposer import BuiltIn, NoGuardError
from lessonguard.propose.testing import guard_for
from lessonguard.propose.transaction import Transaction
from lessonguard.repo.drafts import MAX_DRAFTS, Draft, Drafts
from lessonguard.repo.lessons import new_lesson
from lessonguard.repo.repository import Repository
from lessonguard.rules.documents import HISTORY
from lessonguard.rules.findings import BadFileError
from lessonguard.workflows.history_choice import ShowProgress


def draft_from(
    repo: Repository, new: list[Path], versions: dict[Path, Version], digest: Digest, show_progress: ShowProgress
) -> list[Draft]:
    """Returns the drafts that were not there before, and brings `digest` up to date."""
    history = History(new, repo.clone.root)
    with show_progress(history):
        increment = Increment(repo.clone.root, versions, digest)
        increment.read(new, history.progress)
        mistakes = increment.mistakes()
        past = Past(increment.history())
        touched = increment.touched
        del increment  # what it holds of the calls need not be in memory beside the past

        drafter = _Drafter(repo, digest, past)
        drafts = drafter.draft(mistakes)
        drafter.recount(touched)
    return drafts


class _Drafter:
    def __init__(self, repo: Repository, digest: Digest, past: Past) -> None:
        self.repo = repo
        self.digest = digest
        self.trials = Trials(past)
        self.drafts = Drafts(repo)

    @cached_property
    def _transaction(self) -> Transaction:
        return Transaction(self.repo, dry_run=True)

    def recount(self, marks: set[str]) -> None:
        """A mistake that came again moves up, although its draft is not made anew."""
        for id in {self.digest.drafted[mark] for mark in marks & self.digest.drafted.keys()}:
            draft = self.drafts.get(id)
            spread = self.digest.spread(self.digest.marks_of_draft(id))
            if draft and spread.calls > draft.lesson.count:
                lesson = draft.lesson.changed(count=spread.calls, conversations=spread.conversations)
                self.drafts.offer(Draft(draft.id, lesson, draft.guard))

    def draft(self, mistakes: list[Mistake]) -> list[Draft]:
        mistakes = self._unsettled(self._with_earlier_ids(mistakes))
        if not mistakes:
            return []
        waiting = {draft.id: draft for draft in self.drafts.waiting()}
        before = set(waiting)
        for mistake in mistakes:
            self._place(mistake, waiting)
        return [draft for draft in waiting.values() if draft.id not in before]

    def _with_earlier_ids(self, mistakes: list[Mistake]) -> list[Mistake]:
        """A title may change as more is known, and an id must not.

        One failure may print several errors. A mistake is left out if it is mostly about the same calls as a draft.
        """
        drafted = self.digest.drafted
        drafted_calls = [self._calls(self.digest.marks_of_draft(id)) for id in set(drafted.values())]
        kept = []
        for mistake in mistakes:
            calls = self._calls(mistake.marks)
            if shared := mistake.marks & drafted.keys():
                mistake.id = drafted[min(shared)]
            elif any(2 * len(calls & others) > max(len(calls), len(others)) for others in drafted_calls):
                continue
            kept.append(mistake)
        return kept

    def _calls(self, marks: set[str]) -> set[str]:
        return set(self.digest.calls(marks))

    def _unsettled(self, mistakes: list[Mistake]) -> list[Mistake]:
        by_id: dict[str, Mistake] = {}
        for mistake in mistakes:
            if not self.drafts.is_dismissed(mistake.id) and not self.drafts.is_edited(mistake.id):
                by_id.setdefault(mistake.id, mistake)
        unsettled = list(by_id.values())
        known = covered(self.repo, unsettled)
        return [one for one in unsettled if one.id not in known and not self._transaction.objection(one.id)]

    def _place(self, mistake: Mistake, waiting: dict[str, Draft]) -> None:
        """Save a draft of it. Where there is no room, that replaces the draft of a rarer mistake."""
        earlier = waiting.get(mistake.id)
        lightest = None
        if not earlier and len(waiting) >= MAX_DRAFTS:
            lightest = self._lightest(waiting)
            if not lightest or lightest.weight >= (mistake.conversations, mistake.count):
                self._weigh_again(mistake.marks)
                return
        draft = self._draft_of(mistake)
        if not draft or _loses_guard(earlier, draft):
            return
        if lightest:
            self._drop(waiting.pop(lightest.id))
        if self.drafts.offer(draft):
            waiting[draft.id] = draft
            self.digest.drafted.update(dict.fromkeys(mistake.marks, draft.id))

    def _lightest(self, waiting: dict[str, Draft]) -> Draft | None:
        for draft in sorted(waiting.values(), key=lambda draft: draft.weight):
            if not self.drafts.is_edited(draft.id):
                return draft
        return None

    def _drop(self, draft: Draft) -> None:
        self.drafts.remove(draft.id)
        marks = self.digest.marks_of_draft(draft.id)
        for mark in marks:
            del self.digest.drafted[mark]
        self._weigh_again(marks)

    def _weigh_again(self, marks: set[str]) -> None:
        """Let a later run look at these marks again, as there may be room for their draft by then."""
        for mark in marks:
            self.digest.weighed.pop(mark, None)

    def _draft_of(self, mistake: Mistake) -> Draft | None:
        try:
            lesson = new_lesson(self._transaction.trunk, mistake.id, mistake.fields | {"source": HISTORY})
            if not lesson.failure_shaped:
                return Draft(lesson.id, lesson, None)
            evidence = guard_for(self._transaction, lesson, BuiltIn(), self.trials.objection)
        except (NoGuardError, BadFileError):
            return None
        return Draft(lesson.id, lesson, evidence.file)


def _loses_guard(earlier: Draft | None, draft: Draft) -> bool:
    """The fix may have been in a transcript that was not mined this time."""
    return earlier is not None and earlier.guard is not None and draft.guard is None
