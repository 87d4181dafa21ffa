"""Which transcripts a workflow reads."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from lessonguard.errors import WrongCallError
from lessonguard.history import finding
from lessonguard.history.stream import History
from lessonguard.repo.repository import Repository
from lessonguard.text.printing import count
from lessonguard.workflows.callbacks import Notify

# Is entered for as long as the transcripts are read, for example to show a progress bar.
ShowProgress = Callable[[History], AbstractContextManager[object]]


@dataclass(frozen=True)
class HistoryChoice:
    paths: tuple[Path, ...] = ()
    all_projects: bool = False
    show_progress: ShowProgress = nullcontext

    def open(self, repo: Repository) -> History:
        return History(self._files(repo), repo.clone.root)

    def _files(self, repo: Repository) -> list[Path]:
        if self.paths and self.all_projects:
            raise WrongCallError("Give paths or --all-projects, not both.")
        if self.all_projects:
            return finding.of_agents(None)
        if not self.paths:
            return finding.of_agents(repo)
        files = finding.below(list(self.paths))
        if not files:
            raise WrongCallError("There is no .jsonl or .jsonl.gz file there. Name a transcript, or a folder of them.")
        return files

    @contextmanager
    def reading(self, repo: Repository, notify: Notify) -> Iterator[History]:
        """Afterwards it tells what could not be read, and fails if that was everything."""
        history = self.open(repo)
        if not history.files:
            notify("No transcript of this repository was found. Give a path, or try --all-projects.")
        with self.show_progress(history):
            yield history
        problems = [f"{file}: {cause}" for file, cause in history.unreadable.items()]
        if problems and len(problems) == len(history.files):
            raise WrongCallError("\n".join(problems))
        for problem in problems:
            notify(problem)
        for cause, number in history.skipped.items():
            notify(f"Skipped {count(number, 'line')}: {cause}.")
