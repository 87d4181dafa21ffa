import click

from lessonguard.cli.output import has_terminal, json_option, print_json, say, table
from lessonguard.repo.repository import Repository
from lessonguard.review.headline import headline
from lessonguard.rules.documents import Lesson
from lessonguard.text.masking import mask
from lessonguard.workflows.agenda import Agenda, agenda


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Go through drafts, open proposals and lessons that wait for a guard: one card and one key for each.

    It first reads what is new in your history, and Ctrl-C leaves that to the background. It ends by saying what is
    live, and pushes only if you say so. With no terminal, or with --json, it only lists.
    """
    repo = Repository()
    if as_json:
        print_json(_as_json(agenda(repo)))
    elif has_terminal():
        from lessonguard.cli.review_walk import learn_and_walk  # slow to load, and a list needs none of it

        learn_and_walk(repo)
    else:
        _list(agenda(repo))


def _as_json(waiting: Agenda) -> dict[str, list[dict[str, object]]]:
    drafts = []
    for draft in waiting.drafts:
        drafts.append(_lesson_json(draft.lesson) | {"has_guard": draft.guard is not None})
    return {
        "drafts": drafts,
        "proposals": [{"id": one.id, "branch": one.branch, "subject": one.subject} for one in waiting.proposals],
        "lessons": [_lesson_json(lesson) for lesson in waiting.lessons],
    }


def _lesson_json(lesson: Lesson) -> dict[str, object]:
    return {
        "id": lesson.id,
        "title": mask(lesson.title),
        "count": lesson.count,
        "conversations": lesson.data.get("conversations"),
        "needs_fix": not lesson.failure_shaped,
    }


def _list(waiting: Agenda) -> None:
    rows = []
    for draft in waiting.drafts:
        rows.append((draft.id, "draft" if draft.guard else "draft, needs a fix", draft.lesson.title))
    for proposal in waiting.proposals:
        rows.append((proposal.id, "proposal", headline(proposal)))
    for lesson in waiting.lessons:
        rows.append((lesson.id, "lesson" if lesson.failure_shaped else "lesson, needs a fix", mask(lesson.title)))
    if not rows:
        return say("Nothing waits for review.")
    table(["Id", "Waiting", "About"], rows)
    say("", "Run `lessonguard review` in a terminal, or `lessonguard show`, `edit`, `accept` or `reject` with an id.")
    if waiting.lessons or not all(draft.guard for draft in waiting.drafts):
        say("`lessonguard edit ID --fix TEXT` gives a lesson its fix, and `lessonguard dream` proposes guards.")
