"""Run git commands, with settings under which their output can be read."""

import os
import sys
from collections.abc import Mapping
from functools import cached_property
from subprocess import TimeoutExpired

from lessonguard.errors import UserError
from lessonguard.repo.git_process import GitProcess
from lessonguard.repo.messages import conventional
from lessonguard.system import env_for_git

_RUN_HOOKS = ("commit", "push")  # the commands that run the user's hooks
_TRUE = ("true", "yes", "on", "1", "")


class GitError(UserError):
    """Git refused. `output` is what it said."""

    def __init__(self, command: str, output: str) -> None:
        self.output = "\n".join(line for line in output.strip().splitlines() if not line.startswith("hint:"))
        super().__init__(f"`git {command}` failed: {self.output}")


class Git:
    def __init__(self, directory: str | os.PathLike[str]) -> None:
        self.directory = os.fspath(directory)
        self.env = env_for_git()
        self.env |= {"LC_ALL": "C", "GIT_OPTIONAL_LOCKS": "0", "GIT_LITERAL_PATHSPECS": "1"}
        if not (sys.stdin and sys.stdin.isatty()):
            self.env["GIT_TERMINAL_PROMPT"] = "0"

    def start(self, *arguments: str, env: Mapping[str, str] | None = None) -> GitProcess:
        return GitProcess(self.directory, arguments, {**self.env, **(env or {})})

    def raw(
        self, *arguments: str, input: bytes = b"", env: Mapping[str, str] | None = None, timeout: float | None = None
    ) -> bytes:
        """The output as bytes. Calling this object gives it as text."""
        command = arguments[0]
        with self.start(*arguments, env=env) as process:
            try:
                out, err = process.communicate(input, timeout)
            except TimeoutExpired:
                raise GitError(command, f"no answer in {timeout} seconds") from None
        if process.wait() == 0:
            return out
        said = err or out
        if command in _RUN_HOOKS:  # a hook may write to either stream
            said = out + err
        raise GitError(command, said.decode(errors="replace"))

    def __call__(self, *arguments: str, input: bytes = b"", env: Mapping[str, str] | None = None) -> str:
        return os.fsdecode(self.raw(*arguments, input=input, env=env)).rstrip("\n")

    def attempt(self, *arguments: str) -> str | None:
        """The output, or None where git says no."""
        try:
            return self(*arguments)
        except GitError:
            return None

    def paths(self, *arguments: str, env: Mapping[str, str] | None = None) -> list[str]:
        """The output of a command that was given -z."""
        return [path for path in self(*arguments, env=env).split("\0") if path]

    def commit_of(self, ref: str) -> str | None:
        return self.attempt("rev-parse", "--quiet", "--verify", "--end-of-options", f"{ref}^{{commit}}")

    def contains(self, commit: str, ancestor: str) -> bool:
        return commit == ancestor or self.attempt("merge-base", "--is-ancestor", ancestor, commit) is not None

    def refs(self, *arguments: str) -> dict[str, str]:
        lines = self("for-each-ref", "--format=%(refname) %(objectname)", *arguments).splitlines()
        return dict(line.split(" ") for line in lines)

    @cached_property
    def config(self) -> dict[str, str]:
        settings = {}
        for item in self.paths("config", "-lz"):
            key, _, value = item.partition("\n")
            settings[key] = value
        return settings

    @cached_property
    def identity(self) -> dict[str, str]:
        """Variables that let a commit be made where no author is configured."""
        missing = [role for role in ("AUTHOR", "COMMITTER") if not self.attempt("var", f"GIT_{role}_IDENT")]
        return _bot_as(*missing)

    def commit(
        self,
        changes: Mapping[str, bytes | None],
        message: str,
        parent: str | None,
        *,
        nameless: bool = False,
        author: tuple[str, str] | None = None,
    ) -> str:
        """Commit changes to the parent's tree, without the checkout, the index or any ref.

        `author` is a name and an address. A `nameless` commit tells nothing of the person, not even by a signature.
        """
        draft = self("fast-import", "--quiet", input=_import_script(changes, parent))
        options = []
        # commit-tree does not read this setting by itself.
        if not nameless and self.config.get("commit.gpgsign", "false").lower() in _TRUE:
            options.append("-S")
        if parent:
            options.append(f"-p{parent}")
        who = _bot_as("AUTHOR", "COMMITTER") if nameless else self.identity
        if author and author[0]:
            who = who | {"GIT_AUTHOR_NAME": author[0], "GIT_AUTHOR_EMAIL": author[1]}
        text = conventional(message).encode(errors="replace") + b"\n"
        return self("commit-tree", *options, f"{draft}^{{tree}}", input=text, env=who)

    def checkout_of(self, ref: str) -> str | None:
        """The worktree that has a branch checked out."""
        return self.attempt("for-each-ref", "--format=%(worktreepath)", ref) or None


def blob_or_empty(id: str) -> str:
    """In a diff, git names a missing file with zeros."""
    if id.strip("0"):
        return id
    return ""


def _import_script(changes: Mapping[str, bytes | None], parent: str | None) -> bytes:
    """The input on which `git fast-import` writes a draft commit and prints its id."""
    script = [b"commit refs/lessonguard/draft\nmark :1\ncommitter draft <> 0 +0000\ndata 0\n"]
    if parent:
        script.append(f"from {parent}\n".encode())
    for path, content in changes.items():
        name = b'"%s"' % os.fsencode(path).replace(b"\\", b"\\\\").replace(b'"', b'\\"').replace(b"\n", b"\\n")
        if content is None:
            script.append(b"D %s\n" % name)
        else:
            script.append(b"M 100644 inline %s\ndata %d\n%s\n" % (name, len(content), content))
    script.append(b"\nget-mark :1\nreset refs/lessonguard/draft\n")  # only its tree is wanted
    return b"".join(script)


def _bot_as(*roles: str) -> dict[str, str]:
    variables = {}
    for role in roles:
        variables[f"GIT_{role}_NAME"] = "lessonguard"
        variables[f"GIT_{role}_EMAIL"] = "lessonguard@localhost"
    return variables
