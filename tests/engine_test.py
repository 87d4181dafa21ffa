"""When a guard fires. The shell cases are model-labelled, and were confirmed by running bash with stub programs."""

import json
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from project import DATA, EDIT_GUARD

from lessonguard.event import Event
from lessonguard.match.guard import Guard
from lessonguard.match.literals import required_words
from lessonguard.match.subject import Subject
from lessonguard.prefilter import Haystack, haystack_of
from lessonguard.shell.script import Script

PATTERNS = json.loads((DATA / "shell-guards.json").read_text())
CASES = [json.loads(line) for line in (DATA / "shell.jsonl").read_text().splitlines()]


def matcher(pattern, **options):
    return Guard(["Bash"], {"pattern": pattern} | options)


def test_shell_cases():
    def fires(case):
        return bool(matcher(PATTERNS[case["guard"]]).match(Subject(Event("Bash", case["command"]))))

    assert [case["id"] for case in CASES if fires(case) != case["fires"]] == []


@pytest.mark.parametrize(
    ("pattern", "options", "command", "expected"),
    [
        (r"cat\s.*\.env", {}, "cat .env", True),
        (r"pytest", {}, "cat pytest.ini", False),
        (r"^pytest", {"unless": r"\bCI=1\b"}, "CI=1 timeout 5 pytest", False),
        (r"^pytest", {"unless": r"\bCI=1\b"}, "CI=1 ls && pytest", True),
        (r"commit.*WIP", {"scope": "raw"}, "git commit -m 'wip'", True),
        (r"commit.*WIP", {}, "git commit -m 'wip'", False),
        (r"branch -D", {"case_sensitive": True}, "git branch -d x", False),
        (r"branch -D", {}, "git branch -d x", True),
        (r"^pytest", {}, "python -m pytest -q", True),
        (r"^pytest", {}, "uv run python3.12 -X dev -W error -um pytest", True),
        (r"^pytest", {}, "python run.py -m pytest", False),
        (r"^pytest", {}, "python -c pass -m pytest", False),
        (r"pytest", {}, "python -m pip install pytest", False),
        (r"^python -m pip", {}, "python -m pip install pytest", True),
        (r"^pytest", {"unless": "-m pytest"}, "python -m pytest", False),
    ],
)
def test_matching_options(pattern, options, command, expected):
    assert bool(matcher(pattern, **options).match(Subject(Event("Bash", command)))) is expected


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("src/a.py", "x\nutcnow()", True),
        ("src/deep/a.py", "utcnow()", True),
        ("tests/a.py", "utcnow()", False),
        ("src/a.py", "utcnow()\n# naive on purpose", False),
        ("src/a.py", "now()", False),
    ],
)
def test_edits_with_paths_and_unless(project, path, text, expected):
    examples = [{"path": f"src/{name}.py", "content": "utcnow()"} for name in "ab"]
    project.merge_guard("utc", EDIT_GUARD, paths=["src/**"], unless="on purpose", should_match=examples)
    assert bool(project.json("check", text, "--path", path, status=int(expected))["fired"]) is expected


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("go test -race -count=1 ./...", {"-race": None, "-count": "1"}),
        ("rm -rf build", {"-r": None, "-f": None}),
        ("git -C app commit -am fix", {"-C": "app", "-a": None, "-m": "fix"}),
        ("docker compose rm -fs", {"-f": None, "-s": None}),
        ("make -j4 --file=x", {"-j": "4", "--file": "x"}),
        ("mysql -uroot -p shop", {"-u": "root", "-p": None}),
        ("kill -KILL 1", {"-KILL": None}),
        ("unlisted -verbose", {"-verbose": None}),
    ],
)
def test_flags_and_their_values(command, flags):
    program = Script(command).commands[0].layers[-1]
    assert {flag.name: flag.value for flag in program.flags} == flags


def test_parts_of_a_wrapped_program():
    program = Script("CI=1 sudo env A=b python3 -m pip install -r dev.txt ruff").commands[0].layers[-1]
    assert program.variables == {"CI": "1", "A": "b"}
    assert program.wrappers == ["sudo", "env", "python3 -m"]
    assert list(program.subcommands.values()) == ["install"]
    assert [word.value for word in program.operands] == ["ruff"]


ATOMS = ["git", "re", "set", "K", "s", "1", "-", r"\s", r"\b", r"\B", ".", r"\w", r"\W", "[ab]", "[^a]", "^", "$", " "]
ATOMS += [r"\$", ">", r"\?"]
SHAPES = ["{}{}", "{}{}", "{}{}", "(?:{}|{})", "(?:{})?{}", "(?:{})+{}", "(?:{}){{2}}{}", "(?={}){}", "(?!{}){}"]
patterns = st.recursive(
    st.sampled_from(ATOMS), lambda inner: st.builds(str.format, st.sampled_from(SHAPES), inner, inner), max_leaves=7
)
PIECES = [
    "git",
    "GIT",
    "re",
    "set",
    "k",
    "\u212a",
    "\u017f",
    "s",
    "1",
    "-",
    " ",
    "\n",
    "_",
    "a",
    "b",
    "\u00e9",
    "'",
    '"',
]
texts = st.lists(st.sampled_from([*PIECES, "$", ">", "?", "\\\n", "\\"]), max_size=7).map("".join)


@settings(max_examples=500)
@given(patterns, st.lists(texts, min_size=15, max_size=15))
def test_prefilter_never_drops_a_match(pattern, inputs):
    needs, unfiltered = required_words(pattern), matcher(pattern)
    unfiltered.words = []
    for text in inputs:
        call = Event("Bash", text)
        if re.search(pattern, text, re.IGNORECASE | re.MULTILINE) or unfiltered.match(Subject(call)):
            assert haystack_of(call).meets([needs]), text


flag_atoms = st.sampled_from(
    [r"\s", " ", "-", " -", "f", "r", "[rv]*", "[a-z]*", r"\b", r"\S", "(?:.*\\s)?", "(?:-|f)"]
)
flag_pieces = st.sampled_from([" -", " -", " --", "-", " ", "\t", "f", "f", "R", "v", "'", '""', "\\", "\\\n", "\\t"])
flag_texts = st.lists(flag_pieces, max_size=6).map("".join)


@settings(max_examples=500)
@given(st.lists(flag_atoms, min_size=2, max_size=5).map("".join), st.lists(flag_texts, min_size=10, max_size=10))
def test_prefilter_never_drops_a_flag(pattern, inputs):
    needs, unfiltered = required_words(pattern), matcher(pattern)
    unfiltered.words = []
    for text in inputs:
        for command in (f"zap{text}", f"printf 'zap{text}' | sh"):
            if unfiltered.match(Subject(Event("Bash", command))):
                assert haystack_of(Event("Bash", command)).meets([needs]), command


@pytest.mark.parametrize(
    ("command", "is_candidate"),
    [("zap -uf", True), ("zap '-f'", True), ("zap -u my-fix", False), ("zap --diff", False), ("zap f", False)],
)
def test_prefilter_knows_the_letters_of_a_flag(command, is_candidate):
    needs = required_words(r"^zap\s(.*\s)?-[uv]*f[uv]*\b")
    assert haystack_of(Event("Bash", command)).meets([needs]) == is_candidate


def test_large_text_keeps_every_word_whole():
    words = {f"w{number}" for number in range(30_000)} | {"x" * 40_000}
    assert Haystack("\n".join(sorted(words))).words == words


def test_prefilter_keeps_the_word_that_many_choices_share():
    choices = [rf"{letter}(.*\s)?(x|y\d)?(\s+|_)?generated(\s.*)?(a|b)?" for letter in "abcdefghijklmnopqrstuvwxyz"]
    needs = required_words(rf"^(#|//|\*)\W*({'|'.join(choices)})")
    assert not Haystack("# a file").meets([needs])
    assert Haystack("# a file, generated").meets([needs])


def test_prefilter_rules_most_calls_out():
    needs = required_words(PATTERNS["force-push"])
    assert not haystack_of(Event("Bash", "git push origin main")).meets([needs])
    assert haystack_of(Event("Bash", 'git pu"sh" -f')).meets([needs])


def test_matcher_is_imported_and_runs_in_a_thread():
    code = """if True:
        from concurrent.futures import ThreadPoolExecutor

        def work():
            from lessonguard.event import Event
            from lessonguard.match.guard import Guard
            from lessonguard.match.matcher import match_all
            from lessonguard.match.subject import Subject

            return match_all([Guard(["Bash"], {"pattern": "^zap"})], Subject(Event("Bash", "ls; zap"))).fired

        print(len(ThreadPoolExecutor().submit(work).result()))
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "1\n"
