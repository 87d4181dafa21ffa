"""The card of a draft, a proposal or a guard, with what it would have done in the past."""

from dataclasses import dataclass

from lessonguard.errors import UserError
from lessonguard.repo.drafts import Draft, Drafts
from lessonguard.repo.proposals import OPEN, UNPUSHED, as_id, find_all, find_open
from lessonguard.repo.repository import Repository
from lessonguard.review.card import Card
from lessonguard.review.report import Report, of_guard, of_proposal, of_unproposed
from lessonguard.rules.collection import Collection
from lessonguard.rules.ids import set_of
from lessonguard.workflows.callbacks import Notify, tell_nobody
from lessonguard.workflows.drafts import find_draft
from lessonguard.workflows.past import past
from lessonguard.workflows.sharing import fetch_first


@dataclass(frozen=True)
class Shown:
    id: str
    report: Report
    is_open: bool  # it can be accepted or rejected
    draft: Draft | None = None

    @property
    def card(self) -> Card | None:
        """The proposal of a set has a card for each guard, and none of its own."""
        return self.report.card_of(self.id)


def show_card(repo: Repository, name: str, notify: Notify = tell_nobody) -> Shown:
    id = as_id(name)
    if draft := find_draft(repo, id):
        report = of_unproposed(repo, draft.lesson, draft.guard)
        past(repo).annotate(report.cards)
        return Shown(id, report, is_open=True, draft=draft)
    proposal = find_all(repo, only=id).get(id)
    if not proposal and _place_of_guard(repo, id) is None:
        fetch_first(repo, notify)
        proposal = find_all(repo, only=id).get(id)
    if proposal and proposal.state in (OPEN, UNPUSHED):
        report = of_proposal(repo, proposal)
    else:
        place = _place_of_guard(repo, id)
        if place is None:
            raise UserError(f"There is no guard or open proposal {id}. {_remedy(repo, id)}")
        report = of_guard(place, id)
    past(repo).annotate(report.cards)
    return Shown(id, report, is_open=proposal is not None and proposal.state == OPEN)


def _place_of_guard(repo: Repository, id: str) -> Collection | None:
    for place in (repo.at(repo.trunk.commit), repo.working):
        if id in place.guards:
            return place
    return None


def _remedy(repo: Repository, id: str) -> str:
    from difflib import get_close_matches

    if id in repo.working.lessons:
        return "It is a lesson, and `lessonguard review` offers to make its guard."
    known = list(repo.at(repo.trunk.commit).guards)
    known += [proposal.id for proposal in find_open(repo)]
    known += [draft.id for draft in Drafts(repo).waiting()]
    in_sets = [other for other in known if set_of(other)[1] == id]
    if near := in_sets or get_close_matches(id, known, 1, cutoff=0.8):
        return f"Did you mean {near[0]}?"
    return "`lessonguard list` shows what there is."
