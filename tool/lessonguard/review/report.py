"""What a review shows: findings, the change in behaviour, and cards. Each printer gets this same report."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from lessonguard.errors import UserError
from lessonguard.match.batch import Sieve
from lessonguard.match.guard import Guard
from lessonguard.repo.proposals import Proposal
from lessonguard.repo.repository import Repository
from lessonguard.review.card import Card
from lessonguard.review.changes import Change, behaviour, changed_ids
from lessonguard.review.passes import Passes
from lessonguard.rules.collection import Collection
from lessonguard.rules.documents import GuardFile, Lesson
from lessonguard.rules.entries import effective_action, make_guard, narrowed_paths, widened_unless
from lessonguard.rules.findings import Finding, errors_in
from lessonguard.rules.gate import Evidence, judge_all
from lessonguard.rules.scenes import quote
from lessonguard.rules.staging import staged
from lessonguard.rules.trees import Changes
from lessonguard.text.printing import count


@dataclass
class Report:
    checked: str
    findings: list[Finding]
    changes: list[Change] | None = None  # None where nothing was compared
    cards: list[Card] = field(default_factory=list)

    def card_of(self, id: str) -> Card | None:
        for card in self.cards:
            if card.id == id:
                return card
        return None

    @property
    def passed(self) -> bool:
        return not errors_in(self.findings)

    @property
    def summary(self) -> str:
        errors = len(errors_in(self.findings))
        notices = len(self.findings) - errors
        text = f"{self.checked}: {count(errors, 'error')}"
        if notices:
            text += f", {count(notices, 'notice')}"
        return f"{text}."


def of_working_tree(repo: Repository, base: str | None) -> Report:
    if base is not None:
        return _since(repo, repo.at(_fork_point(repo, base, "HEAD")))
    passes = Passes(repo, changed=[])
    judged, findings = judge_all(repo.working, repo.at(repo.trunk.commit), passed=passes.ids)
    passes.save(judged)
    # The checkout may just be behind the trunk, so only --base holds it to older examples.
    return Report(_checked(len(judged) + len(passes.ids)), [finding for finding in findings if finding.code != "lost"])


def _since(repo: Repository, base: Collection) -> Report:
    """The gate's verdict on every guard, and not only on those that changed."""
    head = repo.working
    ids = changed_ids(head, base)
    passes = Passes(repo, ids)
    judged, findings = judge_all(head, base, passed=passes.ids)
    passes.save(judged)
    changes = _changes(head, base, ids, judged)
    if added := {change.id for change in changes if change.kind == "added"}:
        findings += _duplicates(head, judged, passes.live_guards(), added)
    return Report(_checked(len(judged) + len(passes.ids)), findings, changes, _cards(head, judged, changes))


def of_proposal(repo: Repository, proposal: Proposal) -> Report:
    base = _fork_point(repo, repo.base, proposal.commit)
    return _compare(repo.at(proposal.commit), repo.at(base))


def of_guard(collection: Collection, id: str, is_proposed: bool = False) -> Report:
    judged, findings = judge_all(collection, collection, [id])
    cards = [_card(evidence, collection, is_proposed) for evidence in judged]
    return Report(_checked(len(judged)), findings, cards=cards)


def of_unproposed(repo: Repository, lesson: Lesson, guard: GuardFile | None) -> Report:
    """Of files that are on no branch, as if they were on the trunk. With no guard there is no card."""
    trunk = repo.at(repo.base)
    files: Changes = {trunk.lessons.path(lesson.id): lesson.content}
    if guard:
        files[trunk.guards.path(lesson.id)] = guard.content
    return of_guard(trunk.with_changes(files), lesson.id, is_proposed=True)


def _compare(head: Collection, base: Collection) -> Report:
    """Only the guards that changed are judged."""
    ids = changed_ids(head, base)
    judged, findings = judge_all(head, base, ids)
    changes = _changes(head, base, ids, judged)
    return Report(_checked(len(judged)), findings, changes, _cards(head, judged, changes))


def _changes(head: Collection, base: Collection, ids: list[str], judged: list[Evidence]) -> list[Change]:
    changes = [*behaviour(head, base, ids), *_lost_examples(judged)]
    return sorted(changes, key=lambda change: change.id)


def _cards(head: Collection, judged: list[Evidence], changes: list[Change]) -> list[Card]:
    touched = {change.id for change in changes}
    return [_card(evidence, head) for evidence in judged if evidence.file.id in touched]


def _lost_examples(judged: list[Evidence]) -> Iterator[Change]:
    for evidence in judged:
        for trial in evidence.lost:
            outcome = "fires now" if trial.hit else "no longer fires"
            yield Change(evidence.file.id, "example lost", f"{quote(trial.example)} {outcome}", evidence.file.path)


def _fork_point(repo: Repository, base: str, tip: str) -> str:
    """Where a branch left its base. What the base has gained since is not the branch's change."""
    commit = repo.git.commit_of(base)
    fork = commit and repo.git.attempt("merge-base", commit, tip)
    if fork:
        return fork
    remote = repo.trunk.remote or "origin"
    fetch = "git fetch"
    if repo.git("rev-parse", "--is-shallow-repository") == "true":
        fetch += " --unshallow"
    cause = "shares no history with this commit here" if commit else "is not a commit in this clone"
    remedy = f"{fetch} {remote} '+refs/heads/*:refs/remotes/{remote}/*'"
    raise UserError(f"The base {base!r} {cause}, so nothing was compared. Check its name, or fetch it: {remedy}")


def _card(evidence: Evidence, collection: Collection, is_proposed: bool = True) -> Card:
    action = effective_action(evidence.file, collection.settings, evidence.lesson)
    only_paths = narrowed_paths(evidence.file, collection.settings)
    unless = widened_unless(evidence.file, collection.settings)
    return Card(evidence, action, only_paths, unless, is_proposed)


def _checked(guards: int) -> str:
    return f"{count(guards, 'guard')} checked"


def _duplicates(head: Collection, judged: list[Evidence], passed: list[Guard], added: set[str]) -> Iterator[Finding]:
    live_guards = list(passed)
    new_files = []
    for evidence in judged:
        if not evidence.guard or evidence.errors or head.silenced(evidence.file.id):
            continue
        live_guards.append(evidence.guard)
        if evidence.file.id in added:
            new_files.append(evidence.file)
    sieve = Sieve(sorted(live_guards, key=lambda guard: guard.id))
    for file in new_files:
        if twin := _twin_of(file, sieve):
            message = f"This guard duplicates {twin.id}, which fires on all of its examples too."
            yield file.finding(("pattern",), "duplicate", message, "Keep one of the two.", "notice")


def _twin_of(file: GuardFile, sieve: Sieve) -> Guard | None:
    """Another guard that fires on all of this one's examples."""
    subjects = [staged(make_guard(file), example) for example in file.examples("should_match")]
    for other in sieve.candidates(subjects[0]):
        if other.id != file.id and all(map(other.match, subjects)):
            return other
    return None
