"""feedback, promote, disable, enable and mute."""

import json

import pytest
from project import EDIT_GUARD, FORCE, GUARD, LESSON
from transcripts import call, save

DRY = "git push --force --dry-run origin main"


@pytest.fixture(autouse=True)
def guard(project):
    project.write_guard()
    project.write(
        "guards/force.yaml", "# why\n" + project.read("guards/force.yaml").replace("message:", "# note\nmessage:")
    )
    project.commit()


def test_false_alarm_from_a_transcript_becomes_a_regression_test(project):
    line = f"make private-target && {DRY}"
    project.hook(line)
    assert "not found in the transcripts" in project.run("feedback", "force", "wrong", status=1).err
    save(project.path, call(project.path, FORCE), call(project.path, line))
    assert project.json("feedback", "force", "wrong")["accuracy"]["right"] == 0
    assert project.proposed_guard()["should_not_match"] == [*GUARD["should_not_match"], DRY]
    project.run("accept", "force")
    assert project.hook(DRY) == "" and project.hook() and "# note" in project.read("guards/force.yaml")


def test_false_alarm_on_an_edit(project):
    project.merge_guard("utc", EDIT_GUARD)
    project.run("feedback", "utc", "wrong", "Avoid utcnow().", "--path", "docs/time.md")
    project.run("accept", "utc")
    assert [bool(project.hook({"file_path": p, "content": "utcnow()"}, "Write")) for p in ("x.md", "x.py")] == [0, 1]


def test_no_narrower_guard_is_said_and_nothing_staged(project):
    assert "No narrower guard" in project.run("feedback", "force", "wrong", FORCE).out
    assert project.open_ids() == []


def test_miss_widens_the_guard_on_top_of_an_open_proposal(project):
    project.run("feedback", "force", "wrong", DRY)
    project.run("feedback", "force", "missed", "git push origin +main")
    project.run("accept", "force")
    assert project.hook("git push origin +main") and project.hook(DRY) == ""


def test_model_is_asked_for_the_narrower_guard(project, home):
    (home / "answer").write_text(json.dumps({"action": "GUARD", "guard": GUARD | {"unless": "dry.run"}}))
    assert project.json("feedback", "force", "wrong", DRY, "--model", "command:cat ~/answer")["llm_calls"] == 1
    assert project.proposed_guard()["unless"] == "dry.run"


def test_block_has_to_be_earned(project):
    for _ in range(19):
        project.hook()
    project.run("feedback", "force", "right", "--last", 50)
    project.run("feedback", "force", "right", FORCE)
    assert "19 right of 19" in project.run("promote", "force", "block", status=1).err
    project.run("feedback", "force", "right", "git push -f")
    project.run("promote", "force", "block")
    assert project.proposed_guard()["accuracy"].items() >= {("judged", 20), ("right", 20)}
    assert "deny" not in project.hook()
    project.run("accept", "force")
    assert "deny" in project.hook()


def test_changed_pattern_starts_its_accuracy_again(project):
    project.run("feedback", "force", "right", FORCE)
    project.merge_guard(unless="--dry-run")
    assert "0 right of 0" in project.run("promote", "force", "block", status=1).err


def test_disable_and_enable_keep_the_file(project):
    original = project.read("guards/force.yaml")
    for command, fires in (("disable", False), ("enable", True)):
        project.run(command, "force")
        assert bool(project.hook()) is not fires
        project.run("accept", "force")
        assert bool(project.hook()) is fires
    assert project.read("guards/force.yaml") == original and LESSON["title"] in project.read("lessons/force.yaml")


def test_disabling_a_sets_guard_keeps_the_comments_of_the_settings(project):
    settings = (
        "sets:\n  # ours\n  starter:\n    disable:\n    - git/reset-hard  # too loud\n    max_action: pause # agreed\n"
    )
    project.write(".lessonguard.yaml", settings)
    project.run("init", "--starter", "--commit")
    for command in ("disable", "enable"):
        project.run(command, "sets/starter/git/stash-clear")
        project.run("accept", "sets/starter/git/stash-clear")
        assert bool(project.hook("git stash clear")) is (command == "enable")
    assert project.read(".lessonguard.yaml") == settings


def test_mute_is_at_once_and_for_this_clone(one, two):
    one.run("mute", "force")
    assert one.hook() == "" and two.hook() and one.git("status", "--porcelain") == ""
    assert "Muted for you: force" in one.run("doctor", status=None).out
    one.run("unmute", "force")
    assert one.hook()
