"""Reading history, `replay`, and what history adds to proposals."""

import gzip
import json
import re
from copy import deepcopy

import pytest
from project import DATA, EDIT_GUARD, FORCE, LESSON, Project, guard_for
from transcripts import call, jsonl, prompt, reply, save

from lessonguard.history.past import Past
from lessonguard.history.stream import History
from lessonguard.match.guard import Guard

TYPO = guard_for("x") | {"pattern": "unitest", "should_match": ["unitest", "x unitest"]}
CREATED = "File created successfully at: a.py"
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
    edit = call("/elsewhere", {"file_path": "/elsewhere/a.py", "content": "utcnow()"}, tool="Write", output=CREATED)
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


def commands(*texts):
    return {"should_match": list(texts), "should_not_match": ["ls", "pwd"]}


def scenes(command, **scene):
    return commands({"command": command, **scene}, {"command": f"{command} x", **deepcopy(scene)})


def edits(path, **more):
    return [{"path": f"{path}/{name}.py", "content": "x", **more} for name in "ab"]


EDITED = {"path": "src/a.py", "content": "x"}
LINT = {"command": r"^zap lint", "since_edit": ["src/**"]}
ON_EDITS = {"tool": ["Edit", "Write"], "should_not_match": edits("other")}
SITUATIONS = {
    "main": {"pattern": "^zap save", "when": {"branch": ["main"]}} | scenes("zap save", given={"branch": "main"}),
    "web": {"pattern": "^zap build", "when": {"directory": ["web"]}} | scenes("zap build", given={"directory": "web"}),
    "mac": {"pattern": "^zap sed", "when": {"os": ["macos"]}} | scenes("zap sed", given={"os": "macos"}),
    "bash": {"pattern": "^zap glob", "when": {"shell": ["bash"]}} | scenes("zap glob"),
    "dirty": {"pattern": "^zap reset", "when": {"dirty": ["modified"]}}
    | scenes("zap reset", given={"modified": ["a"]}),
    "lint": {"pattern": "^zap ship", "needs": LINT} | scenes("zap ship", after=[EDITED]),
    "empty": {"pattern": "^zap test", "output": "^No tests found"} | scenes("zap test", output="No tests found"),
    "vendor": ON_EDITS | {"paths": ["/vendor/**"], "should_match": edits("vendor")},
    "stop": {
        "tool": "Stop",
        "needs": LINT,
        "should_match": [{"tool": "Stop", "after": [edit]} for edit in edits("src")],
        "should_not_match": [{"tool": "Stop"}, {"tool": "Stop", "after": [EDITED, "zap lint"]}],
    },
}


def merge_situations(project, *ids):
    for id in ids:
        project.write_guard(id, {"tool": "Bash", "message": f"Mind the rule called {id}."} | SITUATIONS[id])
    project.run("verify")
    project.commit()


def report_on(project, *parts):
    if parts:
        project.write("past/talk.jsonl", jsonl(row for part in parts for row in part))
    report = project.json("replay", "past")
    assert not report["skipped_lines"]
    return {row["id"]: row for row in report["guards"]}


def edit_of(path):
    return {"file_path": str(path), "old_string": "a", "new_string": "b"}


def test_replay_fires_where_the_hook_does(project):
    merge_situations(project, "main", "web", "lint", "empty", "vendor", "stop")
    project.write("web/a", "")
    long_output = "ok\n" * 5000 + "No tests found\n" + "ok\n" * 5000
    steps = [
        ("zap save", ""),
        ("git switch -c fix && zap save", ""),
        ("zap build", ""),
        ("cd web && zap build", ""),
        ("zap ship", ""),
        (edit_of(project.path / "src/a.py"), ""),
        ("zap ship", ""),
        ("zap lint && zap ship", ""),
        ("zap ship", ""),
        ("zap test", "3 passed"),
        ("zap test", long_output),
        (edit_of(project.path / "vendor/a.py"), ""),
        ("echo x > vendor/b.py", ""),
        (edit_of(project.path / "src/b.py"), ""),
    ]
    rows, live = [], set()
    for number, (step, output) in enumerate(steps):
        id, tool = f"call-{number}", "Bash" if isinstance(step, str) else "Edit"
        said = project.hook(step, tool, tool_use_id=id)
        said += project.hook(
            step, tool, tool_use_id=id, hook_event_name="PostToolUse", tool_response={"stdout": output}
        )
        live |= {(guard, id) for guard in re.findall(r"rule called (\w+)", said)}
        rows.append(call(project.path, step, id=id, tool=tool, output=output, gitBranch="main"))
    stop = {"hook_event_name": "Stop", "session_id": "s", "cwd": str(project.path)}
    sent_back = sum("rule called stop" in project.feed(stop) for _ in range(2))
    report = report_on(project, *rows, prompt(project.path), reply(project.path, "Done."))
    assert {(id, call_id) for id, row in report.items() for call_id in row["call_ids"]} == live
    assert {guard for guard, _ in live} == {"main", "web", "lint", "empty", "vendor"}
    assert (report["stop"]["fires"], sent_back) == (1, 1)


def test_a_fact_that_is_not_recorded_is_undecided(project):
    merge_situations(project, "main", "dirty", "empty")
    report = report_on(project, call("/a", "zap save"), call("/a", "zap reset"), [{"command": "zap test"}])
    assert [(row["fires"], row["undecided"]) for row in report.values()] == [(0, 1)] * 3
    assert "dirty: 0 fires, 1 undecided" in project.run("replay", "past").out


def test_a_write_is_compared_with_what_the_client_says_was_there(project):
    project.merge_guard("utc", EDIT_GUARD)
    write = {"file_path": "/a/a.py", "content": "utcnow()\n"}
    results = {"new": {"type": "create"}, "adds": {"originalFile": "x\n"}, "keeps": {"originalFile": "utcnow()\n"}}
    parts = [call("/a", write, id=id, tool="Write", toolUseResult=result) for id, result in results.items()]
    row = report_on(project, *parts, call("/a", write, tool="Write"))["utc"]
    assert (row["call_ids"], row["undecided"]) == (["new", "adds"], 1)


@pytest.mark.parametrize(
    ("directory", "path"),
    [
        ("/Users/ann/other-name", "/Users/ann/other-name/vendor/a.py"),
        ("/Users/ann/other-name/web", "/Users/ann/other-name/vendor/a.py"),
        ("/Users/ann/code", "/Users/ann/code/.worktrees/fix/vendor/a.py"),
        ("/Users/ann/code/.claude/worktrees/fix/x", "/Users/ann/code/.claude/worktrees/fix/vendor/a.py"),
        ("C:\\Users\\ann\\code", "C:\\Users\\ann\\code\\vendor\\a.py"),
    ],
)
def test_the_root_is_found_on_other_machines(project, directory, path):
    project.write("web/a", "")
    merge_situations(project, "vendor")
    assert report_on(project, call(directory, edit_of(path), tool="Edit"))["vendor"]["fires"] == 1


def test_system_and_shell_hold_unless_the_transcript_tells(project):
    merge_situations(project, "mac", "bash")
    for name, directory in {"mac": "/Users/ann/a", "linux": "/home/ann/a", "unknown": "/srv/a"}.items():
        project.write(f"past/{name}.jsonl", jsonl(call(directory, "zap sed", id=name, sessionId=name)))
    error = call("/a", "ls *.x", output="(eval):1: no matches found: *.x")
    report = report_on(project, call("/a", "zap glob", id="early"), error, call("/a", "zap glob"))
    assert (report["mac"]["call_ids"], report["bash"]["call_ids"]) == (["mac", "unknown"], ["early"])


def test_codex_branch_follows_the_switches_that_passed(project):
    merge_situations(project, "main")
    rows = [{"type": "session_meta", "payload": {"id": "s", "cwd": "/a", "git": {"branch": "main"}}}]
    lines = [
        "zap save",
        "git switch nowhere",
        "zap save",
        "git checkout -b fix",
        "zap save",
        "git switch -",
        "zap save",
    ]
    for number, line in enumerate(lines):
        ended = {"type": "exec_command_end", "call_id": f"c{number}", "exit_code": int("nowhere" in line)}
        rows.append({"type": "event_msg", "payload": ended | {"command": ["bash", "-lc", line]}})
    row = report_on(project, rows)["main"]
    assert (row["call_ids"], row["undecided"]) == (["c0", "c2"], 1)


def test_a_subagent_shares_its_parents_memory_in_the_order_of_time(project):
    merge_situations(project, "lint", "stop")

    def at(second):
        return {"timestamp": f"2027-01-01T00:00:0{second}Z"}

    child = call("/a", edit_of("/a/src/a.py"), tool="Edit", isSidechain=True, **at(2))
    project.write("past/talk/subagents/agent-1.jsonl", jsonl(child))
    parent = [
        call("/a", "zap ship", **at(1)),
        call("/a", "zap ship", id="due", **at(3)),
        call("/a", "zap lint", **at(4)),
    ]
    report = report_on(project, *parent)
    assert (report["lint"]["call_ids"], report["stop"]["fires"]) == (["due"], 0)


def test_calls_that_the_hook_never_sees_do_not_fire(project):
    merge_situations(project, "vendor", "empty", "stop")
    invalid = call("/a", edit_of("/a/vendor/a.py"), True, tool="Edit", output="<tool_use_error>No.</tool_use_error>")
    refused = call("/a", "zap test", True, output="The user doesn't want this.\nNo tests found")
    edit = call("/a", edit_of("/a/src/a.py"), tool="Edit")
    bookkeeping = [{"type": "next-release", "sessionId": "s"}]
    report = report_on(project, invalid, refused, edit, bookkeeping, prompt("/a", "[Request interrupted by user]"))
    assert [row["fires"] for row in report.values()] == [0, 0, 0]


def test_the_past_tries_one_guard_after_another(project):
    parts = [call("/a", edit_of("/a/src/a.py"), tool="Edit"), call("/a", "zap ship", id="due", timestamp="2027-01-02")]
    past = Past(History([save("/a", *parts, call("/a", "zap lint"), call("/a", "zap ship"))]))
    for _ in range(2):
        [(event, _)] = past.hits(Guard(["Bash"], SITUATIONS["lint"], "lint"))
        assert (event.id, event.facts.time.day) == ("due", 2)


@pytest.mark.parametrize(
    ("id", "command", "scene"), [("main", "zap save", "branch main"), ("dirty", "zap reset", "modified a")]
)
def test_feedback_finds_the_scene_of_a_fire(project, id, command, scene):
    project.write("a", "one")
    merge_situations(project, id)
    project.write("a", "two")
    assert project.hook(command)
    save(project.path, call(project.path, command, gitBranch="main"))
    assert f"`{command} ({scene})`" in project.run("feedback", id, "right").text


def test_a_call_that_reads_several_files_counts_once(project):
    reads = [{"tool": "Read", "path": path} for path in ("keys/a", "keys/b", "src/a", "src/b")]
    guard = {"tool": "Read", "paths": ["keys/**"], "should_match": reads[:2], "should_not_match": reads[2:]}
    project.merge_guard("keys", guard | {"message": "Do not read the keys."})
    many = {"id": "r", "name": "read_many_files", "args": {"paths": ["src/a", "keys/a", "keys/b"]}, "status": "success"}
    project.write("talk.jsonl", jsonl([{"type": "gemini", "toolCalls": [many]}]))
    report = project.json("replay", "talk.jsonl")
    assert (report["calls"], report["fired"], report["guards"][0]["call_ids"]) == (1, 1, ["r"])
