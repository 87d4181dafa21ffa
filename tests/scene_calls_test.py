"""A scene's call may name several files or URLs, and the hook would see each of them."""

import json

import pytest

READ_GUARD = {
    "tool": "Read",
    "paths": ["vault/**"],
    "message": "Leave the vault unread.",
    "should_match": [{"tool": "Read", "path": "vault/a"}, {"tool": "Read", "path": "vault/b"}],
    "should_not_match": [{"tool": "Read", "path": "a"}, {"tool": "Read", "path": "b"}],
}
SEARCH = {"tool": "Grep", "input": {"paths": ["notes.txt", "vault/a"]}}


def test_the_gate_and_check_see_what_the_hook_sees(project):
    project.merge_guard("vault", READ_GUARD, should_match=[*READ_GUARD["should_match"], SEARCH])
    assert "Leave the vault unread." in project.hook(SEARCH["input"], tool="Grep")
    project.run("verify")
    assert "Leave the vault unread." in project.run("check", "--scene", json.dumps(SEARCH), status=None).out


def test_a_second_file_counts_against_a_guard(project):
    project.write_guard("vault", READ_GUARD, should_not_match=[*READ_GUARD["should_not_match"], SEARCH])
    assert "fires on `Read notes.txt (also Read vault/a)`" in project.run("verify", status=1).out


def test_a_second_file_of_routine_work_counts(project):
    project.write(".lessonguard.yaml", {"routine": [SEARCH]})
    project.write_guard("vault", READ_GUARD)
    assert "fires on routine work" in project.run("verify", status=1).out


@pytest.mark.parametrize("arguments", [{"file_path": "a", "edits": "x"}, {"replacements": ["x"]}])
def test_an_input_of_the_wrong_shape_is_a_finding(project, arguments):
    scene = {"tool": "Edit", "input": arguments}
    project.write_guard("vault", READ_GUARD, should_not_match=[*READ_GUARD["should_not_match"], scene])
    assert "guards/vault.yaml" in project.run("verify", status=1).out
