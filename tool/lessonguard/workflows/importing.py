"""Propose the rules and lessons of another tool, or those of a project's instruction files."""

from dataclasses import dataclass, field
from pathlib import Path

from lessonguard.agents.claude import memory_folder
from lessonguard.errors import WrongCallError
from lessonguard.importers import IMPORTERS, instructions
from lessonguard.importers.base import Imported
from lessonguard.importers.instruction_files import Finder, InstructionFile
from lessonguard.importers.model_reader import ModelReader
from lessonguard.importers.rule_staging import RuleImport
from lessonguard.importers.staging import Import
from lessonguard.propose.models.base import ModelError
from lessonguard.repo.repository import Repository
from lessonguard.workflows.callbacks import Notify
from lessonguard.workflows.model_choice import ModelChoice
from lessonguard.workflows.past import past
from lessonguard.workflows.proposing import ProposeOptions, ProposeResult, finish, open_transaction

CALLS_PER_FILE = 2  # a question, and one repair
MOST_CALLS = 20  # in one run, unless the person sets another budget


@dataclass(frozen=True)
class Unguarded:
    key: str  # among the skipped
    text: str
    reason: str


@dataclass
class FileRead:
    name: str
    scope: str  # empty for the whole repository
    model: str | None = None
    unguarded: list[Unguarded] = field(default_factory=list)


@dataclass
class InstructionsResult:
    proposing: ProposeResult
    files: list[FileRead]


def import_rules(repo: Repository, kind: str, path: Path, options: ProposeOptions) -> ProposeResult:
    items = IMPORTERS[kind](path)
    with open_transaction(repo, options) as transaction:
        Import(transaction, kind, past(repo)).run(items)
    return finish(transaction, options)


def import_instructions(
    repo: Repository, path: Path | None, choice: ModelChoice, options: ProposeOptions
) -> InstructionsResult:
    """With no path, it reads the usual files and Claude Code's feedback notes."""
    files = _find(repo, path, options.notify)
    reports = []
    with open_transaction(repo, options) as transaction:
        importing = RuleImport(transaction, past(repo))
        model = choice.open(repo, transaction.view.settings, min(CALLS_PER_FILE * len(files), MOST_CALLS))
        reader = ModelReader(model, importing, options.notify) if model else None
        for file in files:
            report = FileRead(file.name, file.scope.describe() if file.scope else "")
            items = None
            if reader and file.has_prose and _may_send(file, choice, options.notify):
                items = _read_with_model(reader, file, report)
            if items is None:
                items = instructions.read(file)
            report.unguarded = _propose(importing, items)
            reports.append(report)
    return InstructionsResult(finish(transaction, options, model), reports)


def _find(repo: Repository, path: Path | None, notify: Notify) -> list[InstructionFile]:
    finder = Finder(repo)
    finder.add(path or repo.root)
    if not path:
        finder.add_memory(memory_folder(_main_worktree(repo)))
    for note in finder.notes:
        notify(note)
    if not finder.files:
        raise WrongCallError(f"There is no CLAUDE.md or AGENTS.md in {path or repo.root}. Name the file.")
    return finder.files


def _main_worktree(repo: Repository) -> Path:
    common = Path(repo.clone.common)
    return common.parent if common.name == ".git" else repo.root


def _may_send(file: InstructionFile, choice: ModelChoice, notify: Notify) -> bool:
    if not file.is_personal or (file.is_named and choice.model):
        return True
    notify(f"{file.name} is personal, so no model was asked. To send it, name it, with --model.")
    return False


def _read_with_model(reader: ModelReader, file: InstructionFile, report: FileRead) -> list[Imported] | None:
    try:
        items = reader.read(file)
    except ModelError as error:
        reader.notify(f"{file.name} was read with no model. {error}")
        return None
    report.model = reader.model.label
    return items


def _propose(importing: RuleImport, items: list[Imported]) -> list[Unguarded]:
    importing.unguarded.clear()
    importing.run(items)
    skipped = importing.transaction.outcome.skipped
    return [Unguarded(key, item.text, skipped[key]) for key, item in importing.unguarded.items()]
