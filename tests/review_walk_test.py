"""`lessonguard review`, in a real terminal."""

import pytest
import transcripts
from edit_test import add_draft, draft_of, editor
from project import FORCE, GUARD, LEASE, guard_for
from terminal import CTRL_C, CTRL_D, ENTER, Terminal

KEYS = "[q]uit: "


def add_wipe_draft(project, program):
    add_draft(project, program, guard_for(program), wrong=[f"{program} --wipe"], right=[program], conversations=2)


def branches(project):
    return project.git("for-each-ref", "--format=%(refname:short)", "refs/heads/lessonguard/proposals").split()


def test_with_no_terminal_it_lists_and_changes_nothing(project):
    assert "Nothing waits" in project.run("review").out
    project.learn_about("zap")
    project.run("dream")
    project.run("learn", "Vague", "--id", "vague", "--error", "It broke.")
    project.run("learn", "Only a note")
    add_draft(project)
    before = project.git("for-each-ref"), project.git("status", "--porcelain")
    ids = {kind: [one["id"] for one in found] for kind, found in project.json("review").items()}
    assert ids == {"drafts": ["force"], "proposals": ["zap"], "lessons": ["vague"]}
    assert "in a terminal" in project.run("review").out
    assert (project.git("for-each-ref"), project.git("status", "--porcelain")) == before


def test_one_key_for_each_card(project):
    add_draft(project)
    add_wipe_draft(project, "zap")
    add_wipe_draft(project, "zip")
    project.git("config", "lessonguard.learn", "false")
    transcripts.save(project.path, transcripts.call(project.path, FORCE, True), transcripts.call(project.path, LEASE))
    with Terminal(project, "review") as terminal:
        screen = terminal.answer(KEYS, "a")
        for words in ("1 of 3: draft force", "7 times, in 3 conversations", "Use --force-with-lease.", "1 of 2 past"):
            assert words in screen
        terminal.answer(KEYS, "r")
        terminal.answer(KEYS, "s")
        text = terminal.finish()
    assert "Now live: force" in text
    assert "Use --force-with-lease." in project.hook()
    assert [draft["id"] for draft in project.json("review")["drafts"]] == ["zip"]


def test_it_first_learns_from_new_conversations(project):
    for name in "abc":
        wrong = transcripts.call(
            project.path, "zap sync --fast", True, output="zap: unknown option --fast", sessionId=name
        )
        right = transcripts.call(project.path, "zap sync", sessionId=name)
        transcripts.save(project.path, wrong, right, name=f"{name}.jsonl")
    assert project.json("review")["drafts"] == []
    with Terminal(project, "review") as terminal:
        assert "3 times, in 3 conversations" in terminal.answer(KEYS, "q")
        terminal.finish()


def test_editing_and_another_action_bring_the_card_again(project, stub):
    add_draft(project)
    with Terminal(project, "review", env=editor(stub, "s/^message: .*/message: Take the lease./")) as terminal:
        terminal.answer(KEYS, "e")
        assert "Take the lease." in terminal.answer(KEYS, "c")
        terminal.answer("[k]eep: ", "b")
        assert "needs an accuracy" in terminal.answer(KEYS, "c")
        terminal.answer("[k]eep: ", "p")
        assert "pause: the call is refused once" in terminal.answer(KEYS, "r")
        terminal.answer("Your edits go with it", ENTER)
        terminal.answer(KEYS, "a")
        terminal.finish()
    assert "deny" in project.hook()


def test_a_lesson_with_no_cure_asks_for_one_line(project):
    add_draft(project, guard=None, fix=None)
    with Terminal(project, "review") as terminal:
        assert "[a]ccept" not in terminal.answer(KEYS, "f")
        terminal.reply("(Enter goes back)", "Take the lease.")
        terminal.wait_for(KEYS)
        assert branches(project) == []
        terminal.press("v")
        terminal.answer("[b]ack: ", ENTER)
        terminal.answer(KEYS, "q")
        terminal.finish()
    assert "Take the lease." in draft_of(project).guard.message


def test_long_text_from_history_is_shown_in_full_before_it_is_committed(project):
    words = [f"word{number:03}" for number in range(300)]
    add_draft(project, error=" ".join(words), title="Wiped \x1b[2J\x1b]0;title\x07 the screen")
    with Terminal(project, "review") as terminal:
        screen = terminal.answer(KEYS, "a")
        assert "1 of 1" in screen
        assert r"\x1b[2J" in screen
        assert words[-1] not in screen
        terminal.answer("[m]ore", "b")
        terminal.wait_for(KEYS)
        assert branches(project) == []
        terminal.press("a")
        seen = terminal.answer("[m]ore", "m") + terminal.wait_for("[a]ccept with it")
        assert all(word in seen for word in words)
        assert branches(project) == []
        terminal.press("a")
        assert "Now live: force" in terminal.finish()
        assert "\x1b[2J" not in terminal.raw


@pytest.mark.parametrize(("key", "status"), [(CTRL_C, 130), (CTRL_D, 130), ("q", 0)])
def test_stopping_loses_nothing_and_pushes_nothing(origin, one, key, status):
    add_draft(one)
    add_wipe_draft(one, "zap")
    before = origin.git("for-each-ref")
    with Terminal(one, "review") as terminal:
        terminal.answer(KEYS, "a")
        terminal.answer(KEYS, key)
        if key == "q":
            terminal.answer("[N]ot now", ENTER)
        assert "Not live until `git push origin main`: force" in terminal.finish(status)
    assert GUARD["message"] in one.git("show", "main:guards/force.yaml")
    assert draft_of(one, "zap")
    assert origin.git("for-each-ref") == before
    with Terminal(one, "review") as terminal:
        terminal.answer(KEYS, "s")
        terminal.answer("[N]ot now", "p")
        terminal.reply("May this leave your machine?", "y")
        assert "Now live: force" in terminal.finish()


def test_a_refused_push_leaves_the_pull_request(origin, one, stub):
    stub("gh", "cat >/dev/null; echo https://example.com/pull/1")
    origin.write("hooks/update", '#!/bin/sh\ntest "$1" != refs/heads/main\n').chmod(0o755)
    add_draft(one)
    with Terminal(one, "review") as terminal:
        terminal.answer(KEYS, "a")
        terminal.answer("[N]ot now", "p")
        terminal.answer("[N]ot now", "r")
        assert "force: https://example.com/pull/1" in terminal.finish()
    assert branches(origin) == ["lessonguard/proposals/force"]
    assert one.git("rev-parse", "main") == origin.git("rev-parse", "main")


def test_a_shared_set_is_one_card(project):
    project.run("sets", "add", "starter")
    with Terminal(project, "review") as terminal:
        assert "1 of 1: shared set sets/starter" in terminal.answer(KEYS, "c")
        terminal.answer("[k]eep: ", "p")
        assert "pause, for" in terminal.answer(KEYS, "a")
        terminal.finish()
    assert "deny" in project.hook()


@pytest.mark.parametrize(("key", "model"), [("y", "codex"), (ENTER, "")])
def test_a_client_that_is_logged_in_is_offered_once(project, stub, key, model):
    stub("claude", "exit 1")
    stub("codex", 'test "$*" = "login status"')
    add_draft(project)
    with Terminal(project, "review") as terminal:
        assert "would be sent" in terminal.answer("Use codex in this clone?", key)
        terminal.answer(KEYS, "q")
        terminal.finish()
    assert project.git("config", "--default=", "lessonguard.model") == model
    with Terminal(project, "review") as terminal:
        assert "codex" not in terminal.answer(KEYS, "q")


def test_dream_tells_of_a_skip_once(project):
    project.run("learn", "A note", "--id", "note")
    assert "It is a note" in project.run("dream").out
    project.run("learn", "Another", "--id", "another")
    second = project.run("dream").out
    assert "Skipped another:" in second
    assert "Skipped 1 lesson as before" in second
    assert len(project.json("dream")["skipped"]) == 2
    assert "another, note" in project.run("dream", "--dry-run").out
    project.run("archive", "note")
    assert "Skipped note: It is archived" in project.run("dream").out


def test_dream_sums_up_what_holds_for_several_lessons(project):
    project.learn_about("zap")
    project.learn_about("zip")
    assert "Moved 2 lessons to those branches" in project.run("dream").out
    assert "Skipped zap, zip: A proposal is pending: `lessonguard show ID`." in project.run("dream").out
    for command in ("proposals", "list", "review"):
        assert " Guard against: " in project.run(command).out


def test_a_new_lesson_comes_with_its_guard_and_takes_one_key(project):
    assert "lessonguard review" in project.run("learn", "No destroy", "--command", "shopctl destroy").out
    project.run("learn", "Test first", "--needs", "pytest", "--tool", "Stop")
    project.learn_about("zap")
    with Terminal(project, "review") as terminal:
        screen = terminal.answer(KEYS, "a")
        assert "Rule         No destroy" in screen and "Fires when" in screen
        assert "sent back once" in terminal.answer(KEYS, "s")
        assert "Mistake " in terminal.answer(KEYS, "c")
        terminal.answer("[k]eep: ", "p")
        assert "proposal zap" in terminal.answer(KEYS, "a")
        assert "Now live: no-destroy, zap" in terminal.finish()
    assert "deny" in project.hook("shopctl destroy") and "deny" in project.hook("zap sync --wipe")
    assert branches(project) == []
    assert project.git("status", "--porcelain") == "?? lessons/test-first.yaml"


def test_a_lesson_that_gets_no_guard_says_why(project):
    project.run("learn", "Vague", "--error", "It broke.", "--fix", "Take care.")
    with Terminal(project, "review") as terminal:
        screen = terminal.answer(KEYS, "q")
        terminal.finish()
    assert "No guard " in screen and "[a]ccept" not in screen and "[p]ropose" not in screen


def test_showing_a_lesson_asks_no_model(project, stub, tmp_path):
    stub("model", f"touch {tmp_path}/asked")
    project.git("config", "lessonguard.model", "command:model")
    project.learn_about("zap")
    with Terminal(project, "review") as terminal:
        assert "[p]ropose" in terminal.answer(KEYS, "q")
        terminal.finish()
    assert not (tmp_path / "asked").exists()


def test_an_id_may_be_given_as_the_agent_got_it(project):
    project.learn_about("zap")
    project.run("dream")
    project.run("accept", "lesson:zap")
    assert project.json("show", "[lesson:zap]")["id"] == "zap"
    assert project.json("mute", "[lesson:zap]")["muted"] == ["zap"]


def test_show_helps_with_an_id_that_has_no_card(project):
    project.learn_about("shipper")
    assert "It is a lesson" in project.run("show", "shipper", status=1).err
    project.run("dream")
    assert "Did you mean shipper?" in project.run("show", "shiper", status=1).err
    assert "lessonguard list" in project.run("show", "other", status=1).err
