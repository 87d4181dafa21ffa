"""What must hold for generated inputs. The seeds are fixed in conftest.py."""

import shlex
import shutil
import subprocess

from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from project import guard_for

from lessonguard.clone import clone_at
from lessonguard.event import Event
from lessonguard.index import saved_index
from lessonguard.match.guard import Guard
from lessonguard.match.subject import Subject
from lessonguard.rules.yaml_reader import YamlReader, decode
from lessonguard.rules.yaml_writer import dump, set_field

AWKWARD = ["no", "null", "~", "1.10", " #", ": ", "- ", "'", '"', "\\b", "\n", "\n\n", "\r\n", "\t", " ", "...", "---"]
texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=4), max_size=5).map("".join)
edits = st.fixed_dictionaries({"path": texts, "content": texts})
values = texts | st.lists(texts | edits, max_size=3) | edits
keys = st.sampled_from(["error", "fix", "notes", "tags"])
documents = st.dictionaries(keys, values, min_size=1)


def read(text):
    return YamlReader("a.yaml", decode("a.yaml", text.encode())).data


@settings(max_examples=300)
@given(documents)
def test_what_is_written_is_read_back(data):
    assert read(dump(data)) == data


@settings(max_examples=300)
@given(documents, keys, values)
def test_setting_a_field_keeps_the_others(data, key, value):
    changed = set_field("# Mine.\n" + dump(data), key, value)
    assert read(changed) == data | {key: value}
    assert changed.startswith("# Mine.\n")


def without_surroundings(example):
    if isinstance(example, str):
        return example
    return example.get("command") or {"path": example["path"], "content": example["content"]}


def test_index_and_direct_matching_agree(project):
    project.run("init", "--starter", "--commit")
    project.run("compile")
    guards = saved_index(clone_at(str(project.path)))
    # The index reads a file's header from the disk, which direct matching here does not have.
    entries = [entry for entry in guards.everything()["guards"] if "when.header" not in entry]
    unfiltered = [Guard.from_entry(entry | {"words": []}) for entry in entries]
    files = [read(file.read_text()) for file in sorted(project.path.glob("guards/**/*.yaml"))]
    examples = [example for file in files for example in file["should_match"] + file["should_not_match"]]
    examples = [without_surroundings(example) for example in examples]
    noise = st.sampled_from(["", "", "", "''", '""', "\\\n", "\\", " ", "; ", " | ", "\n", "x", "\u017f"])
    fired = set()

    @settings(max_examples=600)
    @given(st.sampled_from(examples), noise, st.integers(0, 40), st.sampled_from([str, str.upper]))
    def agree(example, inserted, at, spell):
        tool, path, text = ("Bash", "", example) if isinstance(example, str) else ("Write", *example.values())
        subject = Subject(Event(tool, spell(text[:at] + inserted + text[at:]), path))
        direct = {matcher.id for matcher in unfiltered if matcher.match(subject)}
        indexed = guards.candidates(None, subject.event, ["before"]).entries
        assert {entry["id"] for entry in indexed if Guard.from_entry(entry).match(subject)} == direct
        fired.update(direct)

    agree()
    assert len(fired) > len(entries) / 2


def double_quoted(text):
    return '"' + "".join("\\" + char if char in '"\\$`' else char for char in text) + '"'


def heredoc(program, text, quote="'"):
    end = f"END{len(text)}"
    return f"{{ {program} <<{quote}{end}{quote}\n{text}\n{end}\n}}"


programs = st.sampled_from(["zap", "'zap'", 'z"a"p', "\\zap", "./zap", "other", "other zap", "unzap"])
arguments = st.sampled_from(["--wipe", "x --wipe", '--"wipe"', "\\\n --wipe", "--wipe >out", "2>&1 --wipe", "x", ""])
wrappers = st.sampled_from(["env", "env A=1", "timeout 5", "nice -n 1", "nohup", "xargs -a /dev/null"])
prefixes = st.sampled_from(["", "", "A=1", "A='zap --wipe'", "command", "time", "command -v"])
simple = st.tuples(prefixes, st.lists(wrappers, max_size=2).map(" ".join), programs, arguments).map(" ".join)
# Every branch of these is taken, as a guard rightly fires on what only might run.
AROUND = [
    "( {} )",
    "{{ {}; }}",
    "true && {}",
    "false || {}",
    "true | {{ {}; }}",
    "{{ {}; }} | cat",
    "if true; then {}; fi",
    "for i in 1; do {}; done",
    "while true; do {}; break; done",
    "case a in a) {} ;; esac",
    "f() {{ {}; }}; f",
    "echo $( {} )",
    'echo "a $( {} ) b"',
    "A=$( {} )",
    "cat <( {} )",
    "true # zap --wipe\n{}",
]
GIVEN_TO = ["bash -c {}", "eval {}", "echo {}", "grep -c {} /dev/null", "A={}", "printf '%s' {}", "env bash -c {}"]


def nested(inner):
    quoted = st.builds(lambda quote, text: quote(text), st.sampled_from([shlex.quote, double_quoted]), inner)
    return st.one_of(
        st.builds(str.format, st.sampled_from(AROUND), inner),
        st.builds(str.format, st.sampled_from(GIVEN_TO), quoted),
        st.builds(str.join, st.sampled_from(["; ", "\n"]), st.tuples(inner, inner)),
        st.builds(heredoc, st.sampled_from(["cat", "bash", "cat >out"]), inner),
    )


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(script=st.recursive(simple, nested, max_leaves=4))
def test_guard_fires_exactly_when_bash_runs_the_command(stub, home, script):
    folder, log = home / "bin", home / "runs"
    for name in ("bash", "cat", "env", "grep", "nice", "nohup", "timeout", "xargs"):
        if not (folder / name).exists():
            (folder / name).symlink_to(shutil.which(name))
    stub("zap", f"echo \"$*\" >> '{log}'")
    stub("other", "")
    stub("unzap", "")
    log.write_text("")
    quiet = {"stdin": subprocess.DEVNULL, "capture_output": True}
    done = subprocess.run([folder / "bash", "-c", script], cwd=folder, env={"PATH": str(folder)}, **quiet)
    assume(b"syntax error" not in done.stderr)  # bash 5.2 fails on some heredocs inside a substitution
    pattern = guard_for("zap")["pattern"]
    matcher = Guard(["Bash"], {"pattern": pattern})
    assert bool(matcher.match(Subject(Event("Bash", script)))) == ("--wipe" in log.read_text())
