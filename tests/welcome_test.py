"""The guided `init`, through a real terminal, and `--help`."""

import json
import re
import time

import pytest
from project import FORCE, Project
from terminal import CTRL_C, Terminal
from transcripts import call, save

from lessonguard.cli.main import COMMANDS
from lessonguard.repo.drafts import Drafts
from lessonguard.repo.repository import Repository
from lessonguard.system import try_lock

STARTER, AGENTS, COMMIT, IMPORT, LEARN = "Add them", "Install it for", "Commit these", "Import them?", "Learn from them"
SETTINGS = ".claude/settings.json"
RULES = "- Never use `npm install`, use `pnpm install` instead.\n"


@pytest.fixture
def empty(tmp_path, home):
    """A repository with no commit, on a machine with Claude Code."""
    (home / ".claude").mkdir()
    return Project.create(tmp_path / "shop")


@pytest.fixture
def fresh(empty):
    empty.write("README.md", "shop\n")
    empty.commit()
    return empty


def guided(project, *replies, status=0):
    with Terminal(project, "init") as terminal:
        for question, line in replies:
            terminal.reply(question, line)
        return terminal.finish(status)


def repeat_a_mistake(project):
    error = "Exit code 2\nshopctl: error: unrecognized arguments: --everything"
    for name in "abc":
        failure = call(project.path, f"shopctl sync {name} --everything", failed=True, output=error, sessionId=name)
        cure = call(project.path, f"shopctl sync {name} --all", output="Synced.", sessionId=name)
        save(project.path, failure, cure, name=f"{name}.jsonl")


def enter(*questions):
    return [(question, "") for question in questions]


def committed(project):
    return project.git("ls-tree", "-r", "--name-only", "HEAD").split()


def test_defaults_lead_to_live_guards_and_a_repeat_asks_nothing(fresh):
    text = guided(fresh, *enter(STARTER, AGENTS, COMMIT))
    assert re.search(r"Live: \d+ guards, in Claude Code\.", text)
    assert SETTINGS in committed(fresh) and not fresh.git("status", "--porcelain")
    assert "paused" in fresh.hook(FORCE)
    head = fresh.git("rev-parse", "HEAD")
    assert "Live: " in guided(fresh)
    assert fresh.git("rev-parse", "HEAD") == head


def test_one_command_leads_from_history_and_instructions_to_live_guards(empty):
    empty.write("AGENTS.md", RULES)
    repeat_a_mistake(empty)
    with Terminal(empty, "init", rows=60) as terminal:
        for question in (STARTER, AGENTS, COMMIT, IMPORT, LEARN):
            terminal.reply(question, "")
        assert "shopctl" in terminal.answer("[a]ccept", "a")
        assert "pnpm" in terminal.answer("[a]ccept", "a")
        assert "Now live: " in terminal.finish()
    assert "--all" in empty.hook("shopctl sync d --everything")
    assert "pnpm" in empty.hook("npm install")


def test_no_to_the_history_also_stops_learning_in_the_background(fresh):
    repeat_a_mistake(fresh)
    guided(fresh, *enter(STARTER, AGENTS, COMMIT), (LEARN, "n"))
    fresh.run("init", "--yes")
    assert fresh.git("config", "lessonguard.learn") == "false"
    assert fresh.json("review")["drafts"] == []
    with Terminal(fresh, "init", rows=60) as terminal:
        terminal.reply(LEARN, "y")
        terminal.answer("[q]uit", "q")
        terminal.finish()
    assert len(fresh.json("review")["drafts"]) == 1


def test_no_to_everything_commits_and_installs_nothing(fresh):
    fresh.write("AGENTS.md", RULES)
    text = guided(fresh, *[(question, "n") for question in (STARTER, AGENTS, COMMIT, IMPORT)])
    assert "No guard is live yet." in text and "lessonguard install" in text
    assert committed(fresh) == ["README.md"] and fresh.open_ids() == []
    assert not (fresh.path / ".claude").exists() and not (fresh.path / "guards/sets").exists()


def test_the_persons_own_changes_stay_out_of_the_commit(fresh):
    fresh.write(SETTINGS, json.dumps({"model": "mine"}))
    fresh.write("staged.txt", "staged\n")
    fresh.git("add", "staged.txt")
    fresh.write("README.md", "edited\n")
    text = guided(fresh, *enter(STARTER, AGENTS, COMMIT))
    assert f"{SETTINGS} also has changes of yours" in text
    assert fresh.git("status", "--porcelain").splitlines() == ["M README.md", "A  staged.txt", f"?? {SETTINGS}"]


def test_committed_settings_get_the_hook_and_ignored_ones_stay_ignored(fresh, home):
    (home / ".codex").mkdir()
    fresh.write(SETTINGS, json.dumps({"model": "ours"}, indent=2) + "\n")
    fresh.write(".gitignore", ".codex/\n")
    fresh.commit()
    fresh.run("init", "--yes")
    assert "lessonguard-hook" in fresh.git("show", f"HEAD:{SETTINGS}")
    assert (fresh.path / ".codex/hooks.json").exists() and ".codex/hooks.json" not in committed(fresh)


def test_interrupted_run_is_finished_by_the_next(empty):
    with Terminal(empty, "init") as terminal:
        terminal.reply(STARTER, "")
        terminal.reply(AGENTS, "")
        terminal.reply(COMMIT, CTRL_C)
        assert "What was done is kept" in terminal.finish(130)
    assert "Live: " in guided(empty, *enter(COMMIT))
    assert SETTINGS in committed(empty) and not empty.git("status", "--porcelain")


def test_with_no_commit_there_is_nothing_to_propose_on(empty):
    empty.write("AGENTS.md", RULES)
    text = guided(empty, *enter(STARTER, AGENTS), (COMMIT, "n"))
    assert IMPORT not in text and "to commit its files" in text


def test_starter_set_is_not_pressed_on_a_team_that_went_without(project):
    assert "[y/N]" in guided(project, *enter(STARTER))
    assert not project.git("status", "--porcelain")


def test_yes_takes_every_step_and_accepts_nothing(empty):
    empty.write("AGENTS.md", RULES)
    repeat_a_mistake(empty)
    out = empty.run("init", "--yes").out
    assert len(empty.json("review")["drafts"]) == 1
    assert "Live: " in out and "lessonguard review" in out
    assert len(empty.open_ids()) == 1 and not empty.hook("npm install")
    assert "AGENTS.md" not in committed(empty)
    assert "no new rule" in empty.run("init", "--yes").out
    assert "only with --trunk" in empty.run("init", "--yes", "--json", status=2).err


def test_it_says_what_keeps_guards_from_the_trunk(fresh):
    one = fresh.clone("origin.git", "--bare").clone("one")
    out = one.run("init", "--yes").out
    assert "No guard is live yet." in out and "git push" in out
    assert one.git("rev-list", "--count", "origin/main") == "1"
    fresh.git("switch", "--quiet", "-c", "topic")
    assert "merge this branch into main" in fresh.run("init", "--yes").out


def test_refused_commit_does_not_stop_the_other_steps(fresh):
    fresh.write("AGENTS.md", RULES)
    fresh.write(".git/hooks/pre-commit", "#!/bin/sh\nexit 1\n").chmod(0o755)
    result = fresh.run("init", "--yes", status=1)
    assert "The commit was refused" in result.err and "No guard is live yet." in result.out
    assert len(fresh.open_ids()) == 1


def test_with_an_option_or_no_terminal_it_only_does_as_told(fresh):
    assert "Wrote .lessonguard.yaml" in fresh.run("init").out
    with Terminal(fresh, "init", "--commit") as terminal:
        assert "?" not in terminal.finish()
    assert committed(fresh) == [".lessonguard.yaml", "README.md", "guards/.gitkeep", "lessons/.gitkeep"]


def test_help_leads_with_every_day_and_names_every_command(empty):
    every_day, more = empty.run("--help").out.split("Every day:")[1].split("More commands:")
    first = [line.split()[0] for line in every_day.strip().splitlines()]
    assert first[0] == "init" and len(first) <= 7
    assert set(COMMANDS) <= {*first, *re.findall(r"\w+", more)}


def accept_a_rule_and_push(project):
    with Terminal(project, "init", rows=60, columns=120) as terminal:
        for question in (STARTER, AGENTS, COMMIT, IMPORT):
            terminal.reply(question, "")
        terminal.answer("[a]ccept", "a")
        terminal.answer("[p]ush", "p")
        return terminal.finish()


def test_a_push_at_the_end_takes_the_setup_along(fresh):
    fresh.write("AGENTS.md", RULES)
    fresh.commit()
    one = fresh.clone("origin.git", "--bare").clone("one")
    assert "git push" not in accept_a_rule_and_push(one)
    assert one.git("rev-parse", "main") == one.git("rev-parse", "origin/main")
    assert "paused" in one.hook(FORCE) and "pnpm" in one.hook("npm install")


def test_own_commits_are_not_pushed_and_the_next_step_allows_for_that(fresh):
    one = fresh.clone("origin.git", "--bare").clone("one")
    one.write("AGENTS.md", RULES)
    one.commit()
    step = "git pull --rebase && git push origin main"
    assert step in accept_a_rule_and_push(one)
    assert step in one.run("doctor", status=1).out
    assert "AGENTS.md" not in one.git("ls-tree", "--name-only", "origin/main")


def saved_commit(project):
    return json.loads((project.path / ".git/lessonguard/index.json").read_text())["commit"]


@pytest.mark.parametrize("option", ["--yes", "--commit"])
def test_init_and_accept_leave_the_index_compiled(fresh, option):
    fresh.run("init", option)
    assert saved_commit(fresh) == fresh.git("rev-parse", "HEAD")
    fresh.run("learn", "No destroy", "--command", "shopctl destroy")
    fresh.run("dream")
    fresh.run("accept", "no-destroy")
    assert saved_commit(fresh) == fresh.git("rev-parse", "HEAD")


def test_a_later_accept_with_push_takes_the_setup_along_but_no_commit_of_the_persons(fresh):
    one = fresh.clone("origin.git", "--bare").clone("one")
    one.run("init", "--yes")
    assert "Not merged yet" not in one.run("doctor", status=1).out
    one.write("mine.txt", "mine\n")
    one.commit()
    one.run("learn", "No destroy", "--command", "shopctl destroy")
    one.run("dream")
    one.run("accept", "no-such-id", "--push", status=1)
    assert one.git("rev-list", "--count", "origin/main") == "1"
    assert "Also pushed" in one.run("accept", "no-destroy", "--push").err
    assert "paused" in one.hook(FORCE) and "paused" in one.hook("shopctl destroy")
    assert "mine.txt" not in one.git("ls-tree", "--name-only", "origin/main")


def test_an_amended_setup_commit_is_the_persons(fresh):
    one = fresh.clone("origin.git", "--bare").clone("one")
    one.run("init", "--commit")
    one.write("mine.txt", "mine\n")
    one.git("add", "mine.txt")
    one.git("commit", "--amend", "--no-edit")
    one.run("learn", "No destroy", "--command", "shopctl destroy")
    one.run("dream")
    one.run("accept", "no-destroy", "--push")
    assert "mine.txt" not in one.git("ls-tree", "--name-only", "origin/main")


def test_the_person_need_not_wait_for_learning(fresh):
    fresh.write("AGENTS.md", RULES)
    repeat_a_mistake(fresh)
    drafts = Drafts(Repository(str(fresh.path)))
    drafts.folder.mkdir(parents=True)
    with (drafts.folder / "lock").open("a") as lock, Terminal(fresh, "init", rows=60) as terminal:
        assert try_lock(lock.fileno())  # so learning cannot end
        for question in (STARTER, AGENTS, COMMIT, IMPORT, LEARN):
            terminal.reply(question, "")
        terminal.reply("Weighing the calls", CTRL_C)
        assert "in the background" in terminal.answer("[a]ccept", "a")
        assert "Now live: " in terminal.finish()
    deadline = time.monotonic() + 60
    while not drafts.all() and time.monotonic() < deadline:
        time.sleep(0.1)
    assert "shopctl" in drafts.all()[0].id
