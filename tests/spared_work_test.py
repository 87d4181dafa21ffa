"""Slow libraries and checks are skipped where they can tell nothing new, and only there."""

import random
import re
import string
import subprocess
import sys

import pytest
import yaml
from project import GUARD, ROOT

from lessonguard.repo.commit_tree import CommitTree, Objects
from lessonguard.repo.git import Git
from lessonguard.rules import schema
from lessonguard.text.masking import mask, tokens

LIST_MODULES = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from lessonguard.cli.main import main
main()
"""


def imported_by(project, *arguments):
    command = [sys.executable, "-c", LIST_MODULES, *arguments]
    return subprocess.run(command, cwd=project.path, capture_output=True, text=True).stderr.split()


def test_a_command_imports_only_the_slow_libraries_that_it_needs(project):
    project.learn()
    assert "detect_secrets" not in imported_by(project, "dream")
    assert project.open_ids() == ["force"]
    modules = imported_by(project, "proposals")
    assert "lessonguard.repo.proposals" in modules
    assert "jsonschema" not in modules


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_root_is_read_from_settings_that_are_checked_late(project, encoding):
    project.write(".lessonguard.yaml", "root: team\n".encode(encoding))
    project.learn()
    assert (project.path / "team/lessons/force.yaml").exists()


def random_text(generator, alphabet, length):
    return "".join(generator.choices(alphabet, k=length))


def test_each_kind_of_token_of_the_library_is_still_found():
    generator = random.Random(0)
    mixed = string.ascii_letters + string.digits
    lower = string.ascii_lowercase + string.digits
    for _ in range(50):
        samples = [
            "AKIA" + random_text(generator, string.ascii_uppercase + string.digits, 16),
            "gldt-" + random_text(generator, mixed + "_-", 20),
            "gldt-" + random_text(generator, string.ascii_lowercase, 20),
            "pypi-AgEIcHlwaS5vcmc" + random_text(generator, mixed, 70),
            "sk_live_" + random_text(generator, lower, 24),
            "sq0csp-" + random_text(generator, mixed + "\\", 43),
            "xoxb-1-" + random_text(generator, lower, 4),
            "https://hooks.slack.com/services/T1/B2/" + random_text(generator, lower, 4),
            "SK" + random_text(generator, lower, 32),
            "123456789:" + random_text(generator, mixed, 35),
            random_text(generator, "0123456789abcdef", 32) + "-us1",
        ]
        for token in samples:
            assert mask(f"see {token} here") == "see REDACTED here"


def test_no_token_of_the_library_is_too_short_to_be_looked_for():
    for kind, shape in tokens._library_shapes():
        shortest, _ = re._parser.parse(shape).getwidth()
        assert shortest >= 20 or kind == "a Slack token", shape


@pytest.mark.parametrize(
    "fault",
    [
        {"pattern": "short"},
        {"message": "x" * 281},
        {"message": ["Use a lease."]},
        {"tool": "Basher"},
        {"action": "deny"},
        {"when": {"branch": []}},
        {"needs": {"since_edit": ["src"]}},
        {"accuracy": {"judged": -1, "right": 0}},
        {"should_match": ["ls", ""]},
        {"should_match": [{"command": "ls", "after": [{"comand": "ls"}]}]},
        {"should_match": [{"command": "ls", "given": {"files": {"a": ["b"]}}}]},
    ],
)
def test_a_fault_is_found_after_many_valid_files(fault):
    for file in (ROOT / "guards").rglob("*.yaml"):
        data = schema.coerce(yaml.load(file.read_bytes(), yaml.CBaseLoader), schema.load_schema("guard"))
        assert list(schema.problems("guard", data)) == []
    assert list(schema.problems("guard", GUARD)) == []
    for _ in range(2):
        assert list(schema.problems("guard", GUARD | fault))


def test_a_listing_by_difference_is_the_same_as_a_whole_one(project):
    commits = []
    for name in ("kept", "changed", "deleted", "now-a-link", "now-a-folder"):
        project.write(f"guards/{name}.yaml", name)
    project.commit()
    commits.append(project.git("rev-parse", "HEAD"))
    project.write("guards/changed.yaml", "other")
    project.git("rm", "guards/deleted.yaml", "guards/now-a-link.yaml", "guards/now-a-folder.yaml")
    project.write("guards/now-a-folder.yaml/new.yaml", "new")
    (project.path / "guards/now-a-link.yaml").symlink_to("kept.yaml")
    project.commit()
    commits.append(project.git("rev-parse", "HEAD"))
    for order in (commits, reversed(commits)):
        shared = Objects(Git(project.path))
        for commit in order:
            whole = CommitTree(Objects(Git(project.path)), commit).versions("guards")
            assert CommitTree(shared, commit).versions("guards") == whole
            assert "guards/kept.yaml" in whole
