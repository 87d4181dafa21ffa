"""Which instruction files there are, what they include, and where each one applies."""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from lessonguard.errors import WrongCallError
from lessonguard.importers.base import read_text
from lessonguard.importers.front_matter import FrontMatter, split_front_matter
from lessonguard.importers.scopes import Scope
from lessonguard.importers.wording import without_fences
from lessonguard.repo.repository import Repository
from lessonguard.text.masking import mask

_NAMES = ("CLAUDE.md", "AGENTS.md", "GEMINI.md", ".cursorrules", "copilot-instructions.md")
_RULE_FOLDERS = ("/.cursor/rules/", "/.claude/rules/", "/.github/instructions/")
# A file in one of these is about the folder above.
_AGENT_FOLDERS = (".claude", ".cursor", ".gemini", ".codex", ".github")
_MARKDOWN = (".md", ".mdc", ".markdown")
_INCLUDE = re.compile(r"(?<![^\s(*])@([\w.~/-]+\.(?:md|mdc|markdown))(?![\w/-])", re.IGNORECASE)


@dataclass(frozen=True)
class InstructionFile:
    name: str  # from the repository's root, if it is inside
    text: str  # masked, and without its front matter
    scope: Scope
    is_personal: bool
    is_named: bool = False  # the person pointed at it, or at its folder outside the repository

    @property
    def has_prose(self) -> bool:
        """Many a CLAUDE.md only includes the AGENTS.md."""
        return re.search(r"\w", _INCLUDE.sub("", self.text)) is not None


class Finder:
    def __init__(self, repo: Repository) -> None:
        self.repo = repo
        self.root = repo.root.resolve()
        self.files: list[InstructionFile] = []
        self.notes: list[str] = []  # what was not read, and why
        self._visited: set[tuple[Path, Scope]] = set()

    def add(self, path: Path) -> None:
        """A file or a folder that the person named."""
        path = path.absolute()
        if not path.is_dir():
            self._add_file(path.parent.resolve() / path.name, is_named=True)
            return
        folder = path.resolve()
        if not folder.is_relative_to(self.root):
            self._add_outside(folder)
            return
        for file in usual_files(self.repo):
            if file.is_relative_to(folder):
                self._add_found(file)

    def add_memory(self, folder: Path, is_named: bool = False) -> None:
        """Claude Code's notes of what the person corrected. Its other notes are no rules."""
        for file in sorted(folder.glob("*.md")):
            try:
                front, text = _read(file)
            except (WrongCallError, OSError) as error:
                self.notes.append(f"Did not read {file}: {error}")
                continue
            if front.kind == "feedback":
                self.files.append(InstructionFile(str(file), mask(text), Scope(), True, is_named))

    def _add_outside(self, folder: Path) -> None:
        self.add_memory(folder, is_named=True)
        for file in sorted(folder.iterdir()):
            if file.is_file() and _is_usual(file.as_posix()):
                self._add_file(file, is_named=True)

    def _add_found(self, file: Path, scope: Scope | None = None, is_personal: bool = False) -> None:
        """The repository's text chose this file, so it must not lead to the person's other files."""
        name = self._name(file)
        try:
            real = file.resolve()
            if not real.is_relative_to(self.root) or ".git" in real.relative_to(self.root).parts:
                self.notes.append(f"Did not read {name}, which is outside the repository.")
            elif real.suffix.lower() not in _MARKDOWN and real.name not in _NAMES:
                self.notes.append(f"Did not read {name}, which is a link to something other than Markdown.")
            elif not real.is_file():
                self.notes.append(f"Did not read {name}, as there is no such file.")
            else:
                self._add_file(file, scope, is_personal)
        except (WrongCallError, OSError, RuntimeError) as error:  # the last is a circle of links
            self.notes.append(f"Did not read {name}: {error}")

    def _add_file(
        self, file: Path, scope: Scope | None = None, is_personal: bool = False, is_named: bool = False
    ) -> None:
        front, text = _read(file)
        if scope is None:  # an included file applies where the including one does
            scope = Scope(self._folder_of(file))
        if front.globs:
            scope = replace(scope, globs=front.globs)
        if (file.resolve(), scope) in self._visited:
            return
        self._visited.add((file.resolve(), scope))
        is_personal = is_personal or self._is_personal(file.resolve())
        found = InstructionFile(self._name(file), mask(text), scope, is_personal, is_named)
        if twin := self._twin_of(found):
            self.notes.append(f"{found.name} says the same as {twin.name}, so it is read once.")
        else:
            self.files.append(found)
        for included in _includes(text):
            self._add_found(file.parent / os.path.expanduser(included), scope, is_personal)

    def _twin_of(self, found: InstructionFile) -> InstructionFile | None:
        """An earlier file with the same text, which applies wherever this one does."""
        for file in self.files:
            if found.has_prose and file.text == found.text and file.scope in (found.scope, Scope()):
                return file
        return None

    def _is_personal(self, file: Path) -> bool:
        if not file.is_relative_to(self.root) or file.name.endswith(".local.md"):
            return True
        return bool(self.repo.git.attempt("check-ignore", "--", str(file)))

    def _name(self, file: Path) -> str:
        file = file.parent.resolve() / file.name
        if file.is_relative_to(self.root):
            return file.relative_to(self.root).as_posix()
        return str(file)

    def _folder_of(self, file: Path) -> str:
        if not file.is_relative_to(self.root):
            return ""
        folders = file.relative_to(self.root).parts[:-1]
        for depth, name in enumerate(folders):
            if name in _AGENT_FOLDERS:
                return "/".join(folders[:depth])
        # No agent loads docs/rules.md for the folder docs.
        if file.name.replace(".local", "") not in _NAMES:
            return ""
        return "/".join(folders)


def _read(file: Path) -> tuple[FrontMatter, str]:
    """Pasted text brings non-breaking spaces, after which Markdown would see no list item or heading."""
    return split_front_matter(re.sub("[\u00a0\u202f]", " ", read_text(file)))


def usual_files(repo: Repository) -> list[Path]:
    """Those that agents load by themselves, less what git ignores. The root's come first."""
    listed = repo.git("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
    names = sorted({name for name in listed if _is_usual(name)}, key=lambda name: (name.count("/"), name))
    files = [repo.root.resolve() / name for name in names]
    return [file for file in files if file.is_file()]


def _is_usual(name: str) -> bool:
    path = PurePosixPath(name)
    is_in_rule_folder = any(folder in f"/{name}" for folder in _RULE_FOLDERS)
    return path.name in _NAMES or (is_in_rule_folder and path.suffix in _MARKDOWN)


def _includes(text: str) -> list[str]:
    """As in Claude Code, an `@FILE` in code is only text."""
    return _INCLUDE.findall(re.sub(r"`[^`\n]*`", "", without_fences(text)))
