"""Whatever goes wrong, the call goes ahead, healthy guards still warn, and `doctor` tells."""

import json
import resource
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from project import BIN, EDIT_GUARD, FORCE, guard_for

WARNED = "[lesson:force]"


@pytest.fixture(autouse=True)
def guard(project):
    project.merge_guard()


def doctor(project):
    return project.run("doctor", status=1).out


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def test_many_calls_at_once_with_no_index(project):
    with ThreadPoolExecutor(64) as pool:
        outputs = list(pool.map(lambda _: project.hook(), range(64)))
    assert sum(WARNED in output for output in outputs) == 64
    assert project.fires() == {"force": 64}


@pytest.mark.parametrize(
    "damage",
    [
        lambda index: b"",
        lambda index: index[:40],
        lambda index: index[:-30],
        lambda index: index.replace(b'"layout":"', b'"layout":"9.'),
        lambda index: index.replace(b'{"id":"force"', b"\0" * 13),
        lambda index: index.replace(b'"prepared":[\n{', b'"prepared":[\n\0'),
        lambda index: b"[]\n",
    ],
)
def test_damaged_index_is_rebuilt(project, damage):
    project.run("compile")
    project.write(".git/lessonguard/index.json", damage((project.state / "index.json").read_bytes()))
    assert WARNED in project.hook()


def test_folder_that_cannot_be_written(project, home):
    project.merge_guard(action="pause")
    shutil.rmtree(project.state)
    project.state.write_text("a file, so that not even root can write below it")
    (home / ".local").write_text("nor in the user's own folder")
    assert all(WARNED in output and "deny" not in output for output in (project.hook(), project.hook()))
    assert "cannot be written" in doctor(project)


def test_full_disk(project):
    project.merge_guard(action="pause")
    output = project.feed(project.payload(), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)))
    assert WARNED in output and "deny" not in output
    assert "deny" in project.hook()


def test_git_missing(project):
    project.run("compile")
    project.commit()
    assert WARNED in project.feed(project.payload(), env={"PATH": str(BIN)})
    assert "git is not on PATH" in doctor(project)


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("guards/bad.yaml", "pattern: ["),
        ("guards/bad.yaml", b"\xff\x00"),
        ("guards/bad.yaml", guard_for("zap") | {"pattern": r"^git (\w+\s?)+x$"}),
        ("guards/bad.yaml", guard_for("zap") | {"should_match": ["a", "b"]}),
        (".lessonguard.yaml", "root: [\n"),
        (".lessonguard.yaml", "root: ../..\n"),
    ],
)
def test_broken_file_on_the_trunk(project, path, content):
    project.write("lessons/bad.yaml", "title: Bad")
    project.write(path, content)
    project.commit()
    assert WARNED in project.hook()
    assert path in doctor(project)


def test_slow_guard_costs_no_other_its_warning(project):
    examples = {"should_match": ["git x x x x y", "git x x x x x y"]}
    project.merge_guard("a-slow", guard_for("git") | examples, pattern=r"git.*x.*x.*y$")
    assert WARNED in project.hook(f"{FORCE} y {'x ' * 20_000}")
    assert "not checked against: a-slow" in doctor(project)


@pytest.mark.parametrize(("opening", "closing"), [("$(", ")"), ("( ", " )"), ("{ ", "; }"), ('"$(echo ', ')"')])
def test_shell_nested_thousands_deep(project, opening, closing):
    command = f"{FORCE}; {opening * 3000}true{closing * 3000}"
    assert WARNED in project.feed(project.payload(command), preexec_fn=capped)


@pytest.mark.parametrize(("megabytes", "limit"), [(1, "1 MB"), (40, "16 MB")])
def test_input_past_a_limit(project, megabytes, limit):
    assert project.feed(project.payload(f"{FORCE} {'x' * (megabytes << 20)}"), preexec_fn=capped) == ""
    assert f"more than {limit} was not checked" in doctor(project)


def test_large_write_is_read_to_its_end(project):
    project.merge_guard("utc", EDIT_GUARD)
    write = {"file_path": "a.py", "content": "total = add(1, 'x')\n" * 500_000 + "utcnow()"}
    assert "[lesson:utc]" in project.feed(project.payload(write, "Write"), preexec_fn=capped)


@pytest.mark.parametrize("odd", [b"\\ud83d", b"\xff", b"\\u0000"])
def test_odd_characters_hide_nothing(project, odd):
    assert WARNED in project.feed(json.dumps(project.payload(f"{FORCE} # ODD")).encode().replace(b"ODD", odd))
    assert project.fires() == {"force": 1}


def test_projects_python_path_does_not_break_the_hook(project):
    project.run("install", "claude")
    project.write("jiter.py", "raise SystemExit(2)")
    project.write("yaml.py", "raise SystemExit(2)")
    project.merge_guard(message="Changed.")
    assert "Changed." in project.feed(project.payload(), env={"PYTHONPATH": str(project.path)})


@pytest.mark.parametrize("heredoc", ["<<'EOF '", "<<' '", "<<'a <<b'"])
def test_unfinished_heredoc_hides_nothing(project, heredoc):
    command = f"{FORCE}\ncat {heredoc}; (\ntext"
    assert WARNED in project.feed(project.payload(command), preexec_fn=capped)


@pytest.mark.parametrize("odd", ["/a\0b", "/\ud83d"])
def test_impossible_path_hides_no_other_file_of_a_patch(project, odd):
    project.merge_guard("utc", EDIT_GUARD)
    assert "[lesson:utc]" in project.hook(f"*** Add File: {odd}\n+x\n*** Add File: a.py\n+utcnow()", "apply_patch")


@pytest.mark.parametrize(
    "payload",
    [
        {"input": None},
        {"input": {"tool": "bash"}, "output": [1]},
        {"input": {"tool": 1.5}, "output": {"args": []}},
        {"toolName": "bash", "toolArgs": "{}/"},
        {"tool_name": "Bash", "tool_input": ["ls"]},
        {"tool_name": "Bash", "tool_input": {"command": "ls"}, "cwd": "\0"},
    ],
)
def test_payload_of_the_wrong_shape(project, payload):
    assert project.feed(payload) == ""
    assert "unchecked" in doctor(project)
