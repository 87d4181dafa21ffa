import sys
from dataclasses import replace
from functools import partial
from typing import Any

import click

from lessonguard.cli.consent import consent_to_commit
from lessonguard.cli.editor import edit_in_editor
from lessonguard.cli.ids import id_argument
from lessonguard.cli.model_choice import model_options
from lessonguard.cli.output import is_interactive, print_json, say, warn
from lessonguard.cli.proposing import Run, proposing_options
from lessonguard.errors import UserError, WrongCallError
from lessonguard.match.guard import ACTIONS
from lessonguard.propose.edits import Edit
from lessonguard.repo.repository import Repository
from lessonguard.repo.status import push_command
from lessonguard.review.editable import DRAFT, PROPOSAL
from lessonguard.rules.ids import set_of
from lessonguard.workflows.accepting import accept_named
from lessonguard.workflows.editing import Edited, Editing, find_editable
from lessonguard.workflows.inputs import example_of
from lessonguard.workflows.model_choice import ModelChoice
from lessonguard.workflows.proposing import ProposeOptions, ProposeResult, finish, open_transaction
from lessonguard.workflows.shared_sets import override_guard

_LESSON_FIELDS = ("title", "fix")
_GUARD_FIELDS = ("message", "action", "pattern", "unless", "output", "routine_waiver")
_EXAMPLE_FIELDS = ("should_match", "should_not_match", "known_misses")


@click.command()
@id_argument
@click.option("--message", metavar="TEXT", help="What the agent is told.")
@click.option("--action", type=click.Choice(ACTIONS, case_sensitive=False), help="What the guard does when it fires.")
@click.option("--pattern", metavar="REGEX", help="What the call must match.")
@click.option("--unless", metavar="REGEX", help="What excuses a match.")
@click.option("--output", metavar="REGEX", help="What the call must print.")
@click.option("--paths", metavar="GLOB", multiple=True, help="The files, in place of the present ones. Repeatable.")
@click.option("--routine-waiver", metavar="WHY", help="Why the guard may fire on routine work.")
@click.option("--should-match", metavar="INPUT", multiple=True, help="Add an input that must fire. Repeatable.")
@click.option("--should-not-match", metavar="INPUT", multiple=True, help="Add one that must not. Repeatable.")
@click.option("--known-miss", "known_misses", metavar="INPUT", multiple=True, help="Add one that it may miss.")
@click.option("--path", metavar="FILE", help="The added inputs are new text for this file, and not commands.")
@click.option("--title", metavar="TEXT", help="The lesson's title.")
@click.option("--fix", metavar="TEXT", help="What to do instead. A lesson that waited for this gets its guard.")
@click.option("--accept", is_flag=True, help="Merge the result at once.")
@model_options
@proposing_options
def command(id: str, accept: bool, choice: ModelChoice, run: Run, **given: Any) -> None:
    """Change a draft, a proposal, a live guard or a waiting lesson. The result has to pass the gate.

    With no option that names a change, your editor opens. An empty value, as in --unless '', removes that field.
    A draft stays a draft. The change to a live guard is a proposal, until it is accepted. A guard of a shared set
    takes a lower --action, one more --unless or narrower --paths, which go into the settings.
    """
    repo = Repository()
    options = run.options
    edit = _edit_of(repo, given)
    _check_call(edit, accept, run)
    if accept:
        options = replace(options, push=False)  # it is the merge that is pushed
    if set_of(id)[0]:
        _override(repo, id, edit, accept, run, options)
        return
    edited, result = _save(repo, id, edit, choice, options)
    is_live = None
    if accept and edited.item.guard and edited.item.kind in (DRAFT, PROPOSAL):
        is_live = _accept(edited.item.id, run)
    if run.as_json:
        print_json(_as_json(edited, result, is_live))
    else:
        _report(edited, result, is_live, options)
    if result.send_error:
        raise result.send_error
    sys.exit(bool(edited.no_guard))


def _override(repo: Repository, id: str, edit: Edit, accept: bool, run: Run, options: ProposeOptions) -> None:
    result = override_guard(repo, id, edit, options)
    if not accept:
        run.report(result)
        return
    is_live = _accept(id, run)
    if run.as_json:
        print_json({"id": id, "accepted": True, "live": is_live})
    else:
        _say_accepted(id, is_live)


def _check_call(edit: Edit, accept: bool, run: Run) -> None:
    if accept and (run.options.pr or run.options.dry_run):
        raise WrongCallError("--accept does not go with --pr or --dry-run. Leave one out.")
    if not edit and (run.as_json or not is_interactive()):
        raise WrongCallError("The editor needs a terminal, and no --json. Name the change, as with --message TEXT.")


def _save(
    repo: Repository, id: str, edit: Edit, choice: ModelChoice, options: ProposeOptions
) -> tuple[Edited, ProposeResult]:
    with open_transaction(repo, options) as transaction:
        item = find_editable(transaction, id)
        if item.kind == DRAFT and options.sends:
            raise WrongCallError(f"{item.id} is a draft, which stays in this clone. Add --accept, or use `review`.")
        editing = Editing(transaction, choice)
        if edit:
            edited = editing.apply(item, edit)
        else:
            edited = edit_in_editor(repo, item, partial(editing.rewrite, item))
    return edited, finish(transaction, options)


def _only(given: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    return {name: given[name] for name in names if given[name] is not None}


def _edit_of(repo: Repository, given: dict[str, Any]) -> Edit:
    lesson = _only(given, _LESSON_FIELDS)
    guard = _only(given, _GUARD_FIELDS)
    if given["paths"]:
        guard["paths"] = [glob for glob in given["paths"] if glob]
    examples = {}
    for name in _EXAMPLE_FIELDS:
        if given[name]:
            examples[name] = [example_of(repo, text, given["path"]) for text in given[name]]
    if given["path"] and not examples:
        raise WrongCallError("--path belongs to an added input. For the guard's own files, use --paths.")
    return Edit(lesson, guard, examples)


def _accept(id: str, run: Run) -> bool:
    """Whether it is live now."""
    accepted = accept_named(Repository(), [id], run.options.push, None, run.options.consent, consent_to_commit(run.yes))
    warn(*accepted.notes)
    if accepted.refused:
        raise UserError(f"The change is saved, but was not accepted. {accepted.refused[id]}")
    return accepted.is_on_trunk


def _as_json(edited: Edited, result: ProposeResult, is_live: bool | None) -> dict[str, Any]:
    item = edited.item
    return {
        "id": item.id,
        "kind": item.kind,
        "changed": edited.is_changed,
        "guard": item.guard and item.guard.data,
        "no_guard": edited.no_guard or None,
        "accepted": is_live is not None,
        "live": bool(is_live),
        "pushed": result.pushed,
        "requests": result.requests,
    }


def _report(edited: Edited, result: ProposeResult, is_live: bool | None, options: ProposeOptions) -> None:
    item = edited.item
    if not edited.is_changed:
        say(f"Nothing changed in {item.id}.")
    elif options.dry_run:
        say(f"Would change {item.id}.")
    elif is_live is None:
        say(f"Saved the {item.kind} {item.id}.")
    _say_sent(result)
    if edited.no_guard:
        say(f"It has no guard yet. {edited.no_guard}")
    elif is_live is not None:
        _say_accepted(item.id, is_live)
    elif edited.is_changed and not (options.dry_run or options.pr):
        say(f"Not live yet. Next: `lessonguard accept {item.id}`")


def _say_accepted(id: str, is_live: bool) -> None:
    repo = Repository()  # the trunk has moved
    if is_live:
        say(f"Accepted {id}. Live on {repo.trunk.name}.")
    else:
        say(f"Accepted {id}. Not live yet: it waits for `{push_command(repo)}`.")


def _say_sent(result: ProposeResult) -> None:
    for id in result.pushed:
        say(f"Pushed {id}")
    for id, text in (result.outcome.skipped | result.requests).items():
        say(f"{id}: {text}")
