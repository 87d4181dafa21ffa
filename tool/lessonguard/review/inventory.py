"""Every lesson and guard that this clone knows, with how far each has come."""

from dataclasses import dataclass

from lessonguard.repo.ledger import DECLINED, PROPOSED, REJECTED, Ledger
from lessonguard.repo.proposals import OPEN, UNPUSHED, find_all
from lessonguard.repo.repository import Repository
from lessonguard.review.headline import headline
from lessonguard.rules.collection import Collection
from lessonguard.rules.documents import Lesson

# The status of a lesson whose last proposal is no longer open, by its state in the ledger.
_OUTCOMES = {REJECTED: "rejected", DECLINED: "declined", PROPOSED: "closed"}


@dataclass(frozen=True)
class Standing:
    """How far one lesson or guard has come."""

    id: str
    status: str
    text: str  # the guard's message, or else the lesson's title
    has_guard: bool  # on the trunk
    action: str = ""
    irreversible: bool = False


def inventory(repo: Repository) -> list[Standing]:
    index = repo.index()
    ledger = Ledger(repo)
    trunk = repo.at(index.commit)
    muted = repo.clone.muted()
    found = {}
    for guard in index.guards:
        status = "muted" if guard.id in muted else "live"
        found[guard.id] = Standing(
            guard.id, status, guard.message, has_guard=True, action=guard.action, irreversible=guard.irreversible
        )
    for problem in index.problems:
        if problem.id and problem.left_out:
            found[problem.id] = Standing(problem.id, "broken", problem.reason, has_guard=True)
    found.update(_proposed(repo, ledger, trunk))
    working = repo.working
    for id in {*trunk.lessons, *working.lessons, *working.guards} - set(found):
        found[id] = _of_idle(id, trunk, working, ledger)
    return [found[id] for id in sorted(found)]


def _proposed(repo: Repository, ledger: Ledger, trunk: Collection) -> dict[str, Standing]:
    """The new guards that wait for review."""
    found = {}
    for id, proposal in find_all(repo, ledger).items():
        if id in trunk.guards or id.startswith("sets/"):
            continue
        if proposal.state == OPEN:
            found[id] = Standing(id, "proposed", headline(proposal), has_guard=False)
        elif proposal.state == UNPUSHED:
            found[id] = Standing(id, "not pushed", headline(proposal), has_guard=False)
    return found


def _of_idle(id: str, trunk: Collection, working: Collection, ledger: Ledger) -> Standing:
    """For an id that has neither a live guard nor an open proposal."""
    source = working if id in working.lessons else trunk
    lesson = source.lessons.readable(id)
    text = lesson.title if lesson else "Run `lessonguard verify`."
    if id in trunk.guards:
        return Standing(id, trunk.silenced(id), text, has_guard=True)
    return Standing(id, _lesson_status(lesson, working, ledger), text, has_guard=False)


def _lesson_status(lesson: Lesson | None, working: Collection, ledger: Ledger) -> str:
    if not lesson:
        return "broken"
    if lesson.archived:
        return "archived"
    if lesson.id in working.guards:
        return "not merged"
    state = ledger.state(lesson.id)
    if state in _OUTCOMES:
        return _OUTCOMES[state]
    if lesson.failure_shaped:
        return "lesson"
    return "note"
