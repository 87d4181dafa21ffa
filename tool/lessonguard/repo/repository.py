"""The repository that a command works in."""

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from lessonguard.clone import clones_around
from lessonguard.errors import UserError, WrongCallError
from lessonguard.index import saved_index
from lessonguard.repo.checkout import Checkout
from lessonguard.repo.commit_tree import CommitTree, Objects
from lessonguard.repo.git import Git
from lessonguard.repo.indexing import build, fresh_index, save
from lessonguard.repo.trunk import Trunk
from lessonguard.rules.collection import SPARE_ROOT, Collection
from lessonguard.rules.trees import write_file

if TYPE_CHECKING:
    from lessonguard.rules.compiler import Compiled


class Repository:
    def __init__(self, directory: str = ".") -> None:
        clones = clones_around(directory)
        if not clones:
            where = os.path.abspath(directory)
            raise WrongCallError(f"{where} is not in a git repository. Change to your project, or run `git init`.")
        self.clone = clones[0]
        self.root = Path(self.clone.root)
        self.state = Path(self.clone.home)
        self.git = Git(self.root)
        self.objects = Objects(self.git)
        self.folder = Checkout(self.root, self.objects)
        self._collections: dict[str | None, Collection] = {}

    @cached_property
    def trunk(self) -> Trunk:
        return Trunk(self.git)

    def trunk_moved(self) -> None:
        self.__dict__.pop("trunk", None)

    @cached_property
    def working(self) -> Collection:
        return Collection(self.folder)

    @property
    def base(self) -> str:
        """The commit that proposals start from: the trunk or, before the first push, the local branch."""
        commit = self.trunk.commit or self.git.commit_of(self.trunk.local_ref)
        if commit:
            return commit
        if self.git.commit_of("HEAD"):
            raise UserError(f"The trunk, {self.trunk.name}, does not exist. Run `lessonguard init --trunk BRANCH`.")
        raise UserError("This repository has no commits yet. Run `lessonguard init --commit` first.")

    def at(self, commit: str | None) -> Collection:
        """The lessons, guards and settings of a commit."""
        if commit not in self._collections:
            spare = SPARE_ROOT if self.working.root == SPARE_ROOT else ""
            self._collections[commit] = Collection(CommitTree(self.objects, commit), spare)
        return self._collections[commit]

    def index(self, save: bool = True) -> "Compiled":
        from lessonguard.rules.compiler import Compiled  # it imports the whole gate

        return Compiled.from_json(fresh_index(self.clone, self.git, save))

    def save_index(self) -> None:
        """Unlike `index`, which carries on if the index cannot be saved, this raises OSError."""
        saved = saved_index(self.clone)
        if not saved or not saved.is_current(self.clone):
            save(self.clone, build(self.clone, self.git))

    def trust(self) -> None:
        """Note that the person has set lessonguard up in this clone."""
        write_file(self.state / "trusted", b"`lessonguard init` or `install` was run in this clone.\n")

    def mute(self, ids: set[str]) -> None:
        write_file(self.state / "muted", "".join(f"{id}\n" for id in sorted(ids)).encode())

    def no_guard(self, id: str) -> UserError:
        """The error for an unknown id. It suggests a shared set's guard, whose sets/NAME/ is easily left out."""
        near = [other for other in self.at(self.trunk.commit).guards if other.endswith(f"/{id}")]
        remedy = f"Did you mean {near[0]}?" if near else "`lessonguard list` shows them."
        return UserError(f"{self.trunk.name} has no guard {id}. {remedy}")

    def unmerged_paths(self, folder: str) -> list[str]:
        """Files in which the checkout has changes of its own, as opposed to just being behind the trunk."""
        fork = self.trunk.commit and self.git.attempt("merge-base", "HEAD", self.trunk.commit)
        if not fork:
            return list(self.folder.versions(folder))
        changed = self.git.paths("diff", "--name-only", "--no-renames", "--diff-filter=d", "-z", fork, "--", folder)
        return changed + self.untracked(folder)

    def untracked(self, folder: str) -> list[str]:
        return self.git.paths("ls-files", "--others", "-z", "--", folder)
