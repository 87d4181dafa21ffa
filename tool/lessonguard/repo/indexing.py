"""Bring the index up to date with the trunk. The hook runs this module as a process of its own.

Most moves of the trunk change no guard. That case only renews the first line, and imports nothing heavy.
"""

import gc
import io
import json
import os
import sys
import time
from contextlib import suppress

from lessonguard.clone import Clone, clone_at
from lessonguard.errors import UserError
from lessonguard.index import FORMAT, LAYOUT, REPORTED, Index, index_path, lock_path, saved_index
from lessonguard.prepared import results_used_by
from lessonguard.repo.git import Git
from lessonguard.repo.trunk import Trunk
from lessonguard.state.logs import note_failure
from lessonguard.system import replace, try_lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from lessonguard.match.guard import Guard
    from lessonguard.repo.sieve import Table


def fresh_index(clone: Clone, git: Git, keep: bool) -> "dict[str, Any]":
    """The whole index of the trunk as it is now."""
    index = saved_index(clone)
    try:
        whole = index.everything() if index else None
    except ValueError:
        whole = None
    if index and whole and index.is_current(clone):
        return whole
    content = build(clone, git, restamp=bool(whole))
    if keep:
        with suppress(OSError):
            save(clone, content)
    return Index(io.BytesIO(content)).everything()


def build(clone: Clone, git: Git, restamp: bool = True) -> bytes:
    before = clone.stamp(["config"])
    trunk = Trunk(git)
    stamp = clone.stamp(trunk.watched) if before == clone.stamp(["config"]) else ""
    commit = git.commit_of(trunk.ref)  # after the stamp, so that a move in between is seen next time
    old = saved_index(clone)
    if old and restamp and old.cache["inputs"] == _inputs(git, commit, old.head["root"]):
        old.file.seek(old.start)
        head = old.head
        body = old.file.read()
    else:
        head, body = _compile(git, commit, old)
    head["cache"] |= {"layout": LAYOUT, "size": len(body), "watched": trunk.watched, "stamp": stamp}
    head |= {"version": FORMAT, "trunk": trunk.ref, "commit": commit}
    return _json(head)[:-1] + b",\n" + body


def save(clone: Clone, content: bytes) -> None:
    os.makedirs(clone.state, exist_ok=True)
    draft = f"{index_path(clone)}.{os.getpid()}"
    try:
        with open(draft, "wb") as file:
            file.write(content)
        replace(draft, index_path(clone))
    finally:
        with suppress(OSError):
            os.remove(draft)


def _inputs(git: Git, commit: str | None, root: str) -> str:
    """The ids of the trees and files that the index is made from."""
    folders = [f"{root}/{name}".lstrip("/") for name in ("guards", "lessons")]
    paths = [".lessonguard.yaml", ".lessonguard.yml", ".lessonguard/guards", *folders]
    return git("ls-tree", "--full-tree", commit, *paths) if commit else ""


def _compile(git: Git, commit: str | None, old: Index | None) -> "tuple[dict[str, Any], bytes]":
    from lessonguard.match.conversation import lookouts_of
    from lessonguard.repo.commit_tree import CommitTree, Objects
    from lessonguard.repo.sieve import sieve_tables
    from lessonguard.rules.collection import Collection
    from lessonguard.rules.compiler import Compiled, compile_guards
    from lessonguard.shell.effects import file_words

    earlier: list[Guard] = []
    with suppress(ValueError):
        earlier = Compiled.from_json(old.everything()).guards if old else []
    tree = CommitTree(Objects(git), commit)
    collection = Collection(tree)
    if old and collection.settings_problems:  # the guards are most likely still where they were
        collection = Collection(tree, old.head["root"])
    compiled = compile_guards(collection, earlier)
    lookouts = lookouts_of(compiled.guards)
    body = bytearray(b'"problems":%s' % _json([vars(problem) for problem in compiled.problems]))
    placed = _add_guards(body, "guards", compiled.guards)
    placed_lookouts = _add_guards(body, "lookouts", lookouts)
    cache = {
        "inputs": _inputs(git, commit, compiled.root),
        "tables": _add_tables(body, sieve_tables(placed, placed_lookouts)),
        "prepared": _add_list(body, "prepared", [_json(_own_results())])[0],
        "file_words": file_words(),
        "remembers_created": any("when.touches" in guard.fields for guard in compiled.guards),
    }
    return {"cache": cache, "root": compiled.root}, bytes(body + b"}\n")


def _add_guards(body: bytearray, name: str, guards: "list[Guard]") -> "list[tuple[Guard, int]]":
    """Returns each with where its entry starts."""
    entries = []
    for guard in guards:
        rest = {**guard.entry(), "prepared": results_used_by(guard.prepare)}
        first_line = {key: rest.pop(key) for key in ("id", "words", "other_words") if key in rest}
        entries.append(_json(first_line)[:-1] + b",\n" + _json(rest)[1:])
    return list(zip(guards, _add_list(body, name, entries), strict=True))


def _own_results() -> "dict[str, Any]":
    """The programs of the regexes in our own code. A module makes its own known when it is imported."""
    import pkgutil
    from importlib import import_module

    from lessonguard import match, quickregex, shell

    for package in (match, shell):
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            if not module.ispkg:
                import_module(module.name)
    return results_used_by(lambda: list(map(quickregex.program_of, quickregex.OWN_PATTERNS)))


def _add_tables(body: bytearray, tables: "dict[str, Table]") -> dict[str, int]:
    """Returns where each starts. A table is two strings, which are read much faster than lists."""
    distinct: set[tuple[int, ...]] = set()
    for table in tables.values():
        distinct.update(table.values())
    lists = sorted(distinct)
    start_of = dict(zip(lists, _add_list(body, "places", list(map(_json, lists))), strict=True))
    rows = []
    for table in tables.values():
        starts = [str(start_of[places]) for places in table.values()]
        rows.append(_json(["|".join(table), " ".join(starts)]))
    return dict(zip(tables, _add_list(body, "tables", rows), strict=True))


def _add_list(body: bytearray, name: str, entries: list[bytes]) -> list[int]:
    """Each entry ends its line. Returns where they start."""
    body += b',"%s":[\n' % name.encode()
    offsets: list[int] = []
    for entry in entries:
        if offsets:
            body += b","
        offsets.append(len(body))
        body += entry + b"\n"
    body += b"]"
    return offsets


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _is_only_builder(clone: Clone) -> bool:
    """Windows does not hand the hook's lock on to its builder, which may outlast it. This one lasts until we end."""
    try:
        return try_lock(os.open(f"{clone.state}/builder.lock", os.O_RDWR | os.O_CREAT))
    except OSError:
        return True


def _serve_hook(root: str) -> bytes:
    """Returns what the hook is told: the index itself, if it cannot be saved."""
    clone = clone_at(root)
    started = time.monotonic()
    assert clone
    if sys.platform == "win32" and not _is_only_builder(clone):
        return REPORTED
    try:
        content = build(clone, Git(root))
    except Exception as error:
        cause = error if isinstance(error, UserError) else f"{type(error).__name__}."
        note_failure(clone, f"The index could not be rebuilt: {cause}")
        rest = min(10 * (time.monotonic() - started), 300)  # a costly failure is not repeated at once
        with suppress(OSError), open(lock_path(clone), "w") as lock:
            lock.write(f"{time.time()} {time.time() + rest}")
        return REPORTED
    try:
        save(clone, content)
    except OSError as error:
        note_failure(clone, f"The index could not be saved: {error.strerror}.")
        return content
    return REPORTED


if __name__ == "__main__":
    gc.set_threshold(100_000, 50, 100)  # a compile keeps most of what it makes
    sys.stdout.buffer.write(_serve_hook(sys.argv[1]))
    sys.stdout.flush()
    os._exit(0)  # the hook is waiting
