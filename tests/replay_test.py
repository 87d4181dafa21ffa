"""Reading history, `replay`, and what history adds to proposals."""

import gzip
import json

import pytest
from project import DATA, EDIT_GUARD, FORCE, LESSON, Project, guard_for
from transcripts import call, jsonl, reply, save

TYPO = guard_for("x") | {"pattern": "unitest", "should_match": ["unitest", "x unitest"]}
HOMES = {
    "codex": ".codex/sessions/2027/01/02/rollout-1.jsonl",
    "codex-code-mode": ".codex/sessions/2027/01/02/rollout-2.jsonl",
    "claude": ".claude/projects/shop/s/subagents/agent-1.jsonl",
    "gemini": ".gemini/tmp/shop/chats/session-1.jsonl",
    "copilot": ".copilot/session-state/s/events.jsonl",
}


def figures(project, *arguments):
    report = project.json("replay", *arguments)
    return report["calls"], {row["id"]: (row["fires"], row["failed"]) for row in report["guards"]}


@pytest.mark.parametrize("name", HOMES)
def test_each_agents_transcript_is_found_and_read(project, home, tmp_path, name):
    project.merge_guard("typo", TYPO)
    text = (DATA / f"transcripts/{name}.jsonl").read_text().replace("/home/dev/shop", str(project.path))
    Project(home).write(HOMES[name], text)
    Project(home).write(".gemini/tmp/shop/.project_root", str(project.path))
    assert figures(project) == (2, {"typo": (1, 1)})
    assert project.run("replay").err == ""
    neighbour = Project.create(tmp_path / "shop-api")
    assert (figures(neighbour)[0], figures(neighbour, "--all-projects")[0]) == (0, 2)


def test_older_codex_formats(project):
    project.merge_guard()

    def pair(id, name, arguments, output):
        request = {"type": "function_call", "call_id": id, "name": name, "arguments": json.dumps(arguments)}
        return [request, {"type": "function_call_output", "call_id": id, "output": output}]

    oldest = pair("a", "shell", {"command": ["bash", "-lc", FORCE]}, '{"output":"no","metadata":{"exit_code":1}}')
    slow = pair("b", "exec_command", {"cmd": FORCE}, "Process running with session ID 7\nOutput:\n")
    slow += pair("c", "write_stdin", {"session_id": 7}, "Process exited with code 1\nOutput:\nno")
    project.write("old.jsonl", jsonl(oldest + [{"type": "response_item", "payload": row} for row in slow]))
    assert figures(project, "old.jsonl") == (2, {"force": (2, 2)})


def test_rows_archives_and_resumed_conversations(project):
    project.write_guard("utc", EDIT_GUARD, paths=["/*.py"])
    project.merge_guard()
    rows = [
        {"command": FORCE, "failed": True},
        {"command": FORCE},
        {"tool": "Edit", "path": "a.py", "content": "utcnow()"},
    ]
    project.write("old/rows.jsonl.gz", gzip.compress(jsonl(rows).encode()))
    edit = call("/elsewhere", {"file_path": "/elsewhere/a.py", "content": "utcnow()"}, tool="Write")
    for name in ("first", "resumed"):
        project.write(f"old/{name}.jsonl", jsonl(edit))
    assert figures(project, "old") == (4, {"force": (2, 1), "utc": (2, 0)})


def test_bad_lines_are_counted_and_the_rest_is_read(project):
    good = jsonl([{"command": "ls"}]).encode()
    bad = [b'{"type": "new"}\n', b'{"command": "\xff"}\n', b"[]\n", b'{"command": "%s"}\n' % (b"x" * (50 << 20))]
    project.write("rows.jsonl", b"\xef\xbb\xbf" + good + good.join(bad) + b'{"command": "a \\ud83d"}\n{"command": "l')
    report = project.json("replay", "rows.jsonl")
    assert (report["calls"], list(report["skipped_lines"].values())) == (5, [1] * 5)


@pytest.mark.parametrize("content", ["just text\n", '{"hello": 1}\n', "\0\1\2"])
def test_unknown_format_is_named(project, content):
    project.write("odd.jsonl", content)
    assert "odd.jsonl: It is in no known format" in project.run("replay", "odd.jsonl", status=2).err


def test_our_own_model_calls_are_left_out(project):
    asked = reply(project.path, "[lessonguard prompt]\n...")
    save(project.path, [asked[0] | {"type": "user"}], call(project.path, "ls"))
    assert figures(project)[0] == 0


def test_card_has_samples_here_and_only_counts_in_markdown(project):
    save(project.path, call(project.path, "make lint && git push https://u:hunter22@example.com/x topic -f", True))
    project.learn()
    project.run("dream")
    text, pushed = (project.run("show", "force", "--format", form).out for form in ("text", "markdown"))
    assert all("Fires on 1 of 1 past call; 1 of those failed." in card for card in (text, pushed))
    assert "topic -f" in text and "make lint" not in text and "hunter22" not in text and "topic" not in pushed


@pytest.mark.parametrize(("others", "hits", "proposed"), [(195, 5, False), (196, 4, True), (100, 50, True)])
def test_dreamer_skips_a_guard_that_would_nag(project, others, hits, proposed):
    save(project.path, *(call(project.path, command) for command in ["ls"] * others + [FORCE] * hits))
    project.learn()
    assert bool(project.json("dream")["proposed"]) is proposed


@pytest.mark.parametrize("push", [["dream", "--push"], ["accept", "force", "--push"]])
def test_history_is_shown_before_its_first_push(origin, one, push):
    one.write("lessons/force.yaml", LESSON | {"wrong": [FORCE], "right": ["git push"], "source": "history"})
    one.run("dream")
    refs = origin.git("for-each-ref")
    assert FORCE in one.run(*push, status=1).err
    assert origin.git("for-each-ref") == refs
    one.run(*push, "--yes")
    assert origin.git("for-each-ref") != refs


@pytest.mark.parametrize("odd", [["a"], {"a": 1}, 1.5])
def test_values_of_the_wrong_type_spoil_no_other_call(project, odd):
    ended = {"type": "exec_command_end", "call_id": "c", "command": "zap", "exit_code": 1, "aggregated_output": odd}
    rows = [row | {"sessionId": odd} for row in call(project.path, "zap", failed=True)]
    rows += [{"type": "gemini", "id": odd, "content": "Hello."}, {"type": "event_msg", "payload": ended}]
    project.write("odd.jsonl", jsonl([*rows, {"command": FORCE}]))
    project.merge_guard()
    assert project.json("replay", "odd.jsonl")["fired"] == 1
    assert project.json("mine", "odd.jsonl")["lessons"] == []


def test_history_is_shown_before_a_merge_that_any_push_would_send(one):
    one.write("lessons/force.yaml", LESSON | {"wrong": [FORCE], "right": ["git push"], "source": "history"})
    one.run("dream")
    assert FORCE in one.run("accept", "force", status=1).err
    assert one.git("rev-parse", "main") == one.git("rev-parse", "origin/main")
    one.run("accept", "force", "--yes")
    assert one.git("rev-parse", "main") != one.git("rev-parse", "origin/main")
