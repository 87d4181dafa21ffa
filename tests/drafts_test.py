"""Learning with no command, and what becomes of its drafts."""

import fcntl
import json
import os
import subprocess
import sys
import time

import pytest
import transcripts

from lessonguard.repo.drafts import MAX_DRAFTS, Draft, Drafts
from lessonguard.repo.repository import Repository
from lessonguard.workflows.background import learn_from_history

TOKEN = "ghp_" + "k3Jx9" * 7 + "Q"


def stumble(project, name, program="shipit", more=""):
    """A conversation in which an option is refused, and another one works."""
    error = f"Exit code 2\n{program}: error: unrecognized option '--fast'"
    wrong = transcripts.call(project.path, f"{program} build --fast{more}", True, output=error, sessionId=name)
    right = transcripts.call(project.path, f"{program} build --quick{more}", output="Built.", sessionId=name)
    return transcripts.save(project.path, wrong, right, name=f"{name}.jsonl")


def mystery(project, name):
    """A conversation with an error that nothing cures."""
    error = "Exit code 1\nerror: the licence server refused the connection"
    call = transcripts.call(project.path, "render scene", True, output=error, sessionId=name)
    return transcripts.save(project.path, call, name=f"{name}.jsonl")


def learn(project):
    return learn_from_history(Repository(str(project.path)))


def drafts(project):
    return Drafts(Repository(str(project.path)))


def state(project):
    return project.path / ".git/lessonguard"


def start(project, session, event="SessionStart", **fields):
    """The line for the person."""
    payload = {"hook_event_name": event, "session_id": session, "cwd": str(project.path), "source": "startup"}
    return json.loads(project.feed(payload | fields) or "{}").get("systemMessage", "")


def wait_for(file):
    deadline = time.monotonic() + 120
    while not file.exists():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def all_of_git(project):
    return project.git("for-each-ref"), project.git("status", "--porcelain", "--ignored"), project.git("count-objects")


@pytest.fixture
def draft(project):
    stumble(project, "a")
    stumble(project, "b")
    [made] = learn(project).drafts
    return made


def test_a_start_learns_and_the_next_one_says_so_once(project):
    stumble(project, "a")
    before = all_of_git(project)
    assert start(project, "1") == ""
    wait_for(state(project) / "learning/digest.json")
    assert "new drafts learned from your history: 1 (`lessonguard review`)" in start(project, "2")
    assert start(project, "3") == ""
    assert all_of_git(project) == before


def test_it_starts_at_most_hourly_and_only_where_there_is_history(project):
    started = state(project) / "learning/started"
    start(project, "1")
    stumble(project, "a")
    start(project, "2", "SubagentStart", agent_id="helper")
    assert not started.exists()

    project.git("config", "lessonguard.learn", "false")
    start(project, "3")
    for age, starts in ((3000, False), (4000, True), (-90_000, True)):
        then = int(time.time()) - age
        os.utime(started, (then, then))
        start(project, str(age))
        assert (started.stat().st_mtime != then) == starts


def test_it_can_be_turned_off(project):
    stumble(project, "a")
    project.git("config", "lessonguard.learn", "false")
    assert learn(project).read == 0
    assert "Learning from history is off" in project.run("doctor", status=None).text


def test_only_what_is_new_is_read_and_counts_are_of_all_history(project):
    for number in range(9):
        stumble(project, f"old{number}")
    assert learn(project).read == 9
    assert learn(project).read == 0
    for total in range(10, 16):
        stumble(project, f"new{total}")
        learned = learn(project)
        [draft] = drafts(project).all()
        assert (learned.read, learned.drafts, draft.weight) == (1, [], (total, total))


def test_an_error_counts_once_it_comes_back_but_not_in_a_resumed_copy(project):
    first = mystery(project, "a")
    assert not learn(project).drafts
    first.with_name("copy.jsonl").write_text(first.read_text().replace('"sessionId": "a"', '"sessionId": "c"'))
    assert not learn(project).drafts
    mystery(project, "b")
    [draft] = learn(project).drafts
    assert (draft.guard, draft.weight) == (None, (2, 2))
    assert "waits for a fix" in project.run("show", draft.id).out
    assert "No fix is known" in project.run("accept", draft.id, "--yes", status=1).err


def test_a_path_that_was_guessed_twice_becomes_a_draft(project):
    for name in "ab":
        read = {"file_path": str(project.path / "NOTES.md")}
        call = transcripts.call(project.path, read, True, tool="Read", output="File does not exist.", sessionId=name)
        transcripts.save(project.path, call, name=f"{name}.jsonl")
        found = learn(project).drafts
    assert [draft.lesson.title for draft in found] == ["There is no `NOTES.md`"]


def test_the_state_is_private_and_holds_no_secret(project):
    stumble(project, "a", more=f" --token {TOKEN}")
    [draft] = learn(project).drafts
    file = state(project) / f"drafts/{draft.id}.json"
    assert TOKEN not in file.read_text()
    assert (file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    [digest] = (state(project) / "learning").glob("*.json")
    assert "--fast" not in digest.read_text()


def test_one_run_at_a_time(project, draft):
    stumble(project, "c")
    with (state(project) / "learning/lock").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert learn(project).is_busy
    assert learn(project).read == 1


@pytest.mark.parametrize("survived", [0, 1, 2])
def test_a_run_that_is_killed_at_a_write_loses_nothing(project, survived):
    stumble(project, "a")
    stumble(project, "b", "packit")
    script = f"""
import itertools, os, sys
from lessonguard.workflows.background import main
writes = itertools.count()
sys.addaudithook(lambda event, _: event == "os.rename" and next(writes) == {survived} and os.kill(os.getpid(), 9))
main()
"""
    assert subprocess.run([sys.executable, "-Bc", script, project.path]).returncode == -9
    learn(project)
    assert [draft.weight for draft in drafts(project).all()] == [(1, 1), (1, 1)]


def test_a_failure_reaches_doctor_and_nobody_else(project):
    stumble(project, "a")
    (state(project) / "drafts").write_text("in the way")
    start(project, "1")
    wait_for(state(project) / "learning/failure")
    assert start(project, "2") == ""
    assert "learning from history failed" in project.run("doctor", status=1).text
    (state(project) / "drafts").unlink()
    while learn(project).is_busy:
        time.sleep(0.05)
    assert "learning from history failed" not in project.run("doctor", status=None).text


@pytest.mark.parametrize("content", ["", "[]", '{"lesson": {"path": "x", "text": "- 1"}, "guard": null}'])
def test_damaged_state_is_skipped(project, draft, content):
    (state(project) / "drafts/broken.json").write_text(content)
    (state(project) / "learning/digest.json").write_text(content)
    assert learn(project).read == 2
    assert project.json("list")["drafts"] == [{"id": draft.id}]
    assert "broken.json is damaged" in project.run("doctor", status=None).text


def test_an_edited_draft_is_left_alone(project, draft):
    edited = Draft(draft.id, draft.lesson, draft.guard.changed(message="Ask Kim, and use --quick."))
    drafts(project).save(edited)
    for name in "cdef":
        stumble(project, name)
    learn(project)
    assert drafts(project).get(draft.id).guard.text == edited.guard.text


def test_the_weightiest_drafts_are_kept(project):
    for number in range(MAX_DRAFTS + 2):
        stumble(project, f"a{number}", f"ship{chr(97 + number // 26)}{chr(97 + number % 26)}")
    assert len(learn(project).drafts) == MAX_DRAFTS
    stumble(project, "b", "packit")
    stumble(project, "c", "packit")
    [new] = learn(project).drafts
    kept = drafts(project).all()
    assert (len(kept), kept[0].id) == (MAX_DRAFTS, new.id)


def test_accept_shows_the_text_before_anything_is_committed(project, draft):
    before = all_of_git(project)
    assert "Must fire" in project.run("show", draft.id).out
    refused = project.run("accept", draft.id, status=1)
    assert "shipit build --fast" in refused.err
    assert "--yes" in refused.err
    assert all_of_git(project) == before

    project.run("accept", draft.id, "--yes")
    assert draft.id in project.hook("shipit build --fast")
    for name in "cde":
        stumble(project, name)
    learn(project)
    assert not drafts(project).all()


def test_accept_runs_the_gate_again(project, draft):
    drafts(project).save(Draft(draft.id, draft.lesson, draft.guard.changed(should_match=["ls"])))
    before = all_of_git(project)
    assert f"Refused {draft.id}" in project.run("accept", draft.id, "--yes", status=1).err
    assert all_of_git(project) == before
    assert drafts(project).get(draft.id)


def test_accept_pushes_a_draft(one, origin):
    stumble(one, "a")
    [draft] = learn(one).drafts
    one.run("accept", draft.id, "--yes", "--push")
    assert f"guards/{draft.id}.yaml" in origin.git("ls-tree", "-r", "--name-only", "main")


def test_a_rejected_draft_leaves_nothing_in_git_and_never_comes_back(project, draft):
    before = all_of_git(project)
    project.run("reject", draft.id, "--reason", "We have dropped that tool.")
    assert all_of_git(project) == before
    for name in "cde":
        stumble(project, name)
    assert not learn(project).drafts
    (state(project) / "learning/digest.json").unlink()
    assert not learn(project).drafts


def test_a_rejected_draft_does_not_come_back_by_another_line_of_its_error(project):
    def fail(name, *lines):
        output = "\n".join(["Exit code 1", *lines])
        call = transcripts.call(project.path, "render scene", True, output=output, sessionId=name)
        transcripts.save(project.path, call, name=f"{name}.jsonl")

    lines = ["error: the licence server refused the connection", "fatal: giving up on this scene for now"]
    for name in "abc":
        fail(name, *lines)
    [draft] = learn(project).drafts
    project.run("reject", draft.id, "--reason", "It is back up.")
    [other] = [line for line in lines if line not in draft.lesson.error]
    for name in "de":
        fail(name, other)
    assert not learn(project).drafts


def test_reject_takes_drafts_and_proposals_and_goes_on_past_a_wrong_id(project, draft):
    project.learn()
    project.run("dream")
    report = project.json("reject", draft.id, "nothing", "force", "--reason", "No.", status=1)
    assert [one["id"] for one in report["all"]] == [draft.id, "force"]
    assert [one["id"] for one in report["refused"]] == ["nothing"]
    assert (project.open_ids(), project.json("list")["drafts"]) == ([], [])
