"""Files as people save them."""

import json

import pytest
from project import FORCE, LEASE

LESSON = f"title: Force\nerror: Gone.\nfix: Lease.\nwrong:\n  - {FORCE}\n"
GUARD = f"""\
tool: Bash
pattern: 'git\\s+push\\b.*\\s(--force|-f)(\\s|$)'
message: Use a lease.
should_match:
  - {FORCE}
  - git push -f
should_not_match:
  - {LEASE}
  - git push
"""
SAVES = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "no final newline": str.rstrip,
    "document marks": lambda text: f"---\n{text}...\n",
    "comments": lambda text: "# \u6ce8\u610f\n" + text.replace("\n", "  # why\n"),
    "lower-case tool": lambda text: text.replace("Bash", "bash"),
    "one string for a list": lambda text: text.replace("wrong:\n  -", "wrong:"),
    "block scalar": lambda text: text.replace("pattern: '", "pattern: |\n  ").replace("$)'", "$)"),
    "empty fields": lambda text: text + "version:\n",
}


@pytest.mark.parametrize("name", SAVES)
def test_same_result_as_a_clean_file(project, name):
    project.write("guards/force.yaml", GUARD)
    project.write("lessons/force.yaml", LESSON)
    project.commit()
    clean = project.hook()
    project.git("rm", "guards/force.yaml", "lessons/force.yaml", ".lessonguard.yaml")
    for path, text in {
        "guards/force.yml": GUARD,
        "lessons/force.yml": LESSON,
        ".lessonguard.yml": "max_open: 1\n",
    }.items():
        project.write(path, SAVES[name](text))
    report = project.json("verify", "--base", "main")
    assert (report["findings"], [change["kind"] for change in report["changes"]]) == ([], ["settings changed"])
    project.commit()
    assert project.hook() == clean
    project.run("disable", "force")
    project.run("accept", "force")
    assert project.hook() == ""


@pytest.mark.parametrize(
    "message",
    [
        "\u5f3a\u5236\u63a8\u9001\u4f1a\u4e22\u5931\u63d0\u4ea4\u3002",
        "\u0644\u0627 \u062a\u0633\u062a\u062e\u062f\u0645",
        "\u0646\u0645\u06cc\u200c\u0634\u0648\u062f",  # Persian needs the non-joiner
        "\u26a0\ufe0f no",
        "Ask a \U0001f469\u200d\U0001f52c",
        "no",
    ],
)
def test_any_script(project, message):
    texts = ["--error", message, "--fix", message, "--wrong", FORCE, "--right", LEASE]
    id = project.json("learn", message, *texts)["id"]
    project.run("propose", id, "-", input=GUARD.replace("Use a lease.", message))
    project.run("accept", id)
    assert message in json.loads(project.hook())["hookSpecificOutput"]["additionalContext"]


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        (GUARD + 'unless: "\\bdry\\b"\n', "single quotes"),
        (GUARD + 'unless: "dry\\s"\n', "single quotes"),
        (GUARD + "message: Again.\n", "appears twice"),
        (GUARD + "a: &a [x, x]\nb: &b [*a, *a]\nc: [*b, *b]\n", "Write the value out"),
        (GUARD + "  - git commit -m fix: thing\n", "single quotes"),
        (GUARD + "  - rm -rf #tmp\n", "comment"),
        (GUARD + "unless: [a-z]\n", "single quotes"),
        (GUARD.replace("  -", "\t-"), "not tabs"),
        (GUARD + "<<<<<<< HEAD\n", "merge conflict"),
        (GUARD.encode() + b"# caf\xe9\n", "UTF-8"),
        (GUARD + "#" * 300_000, "256 KB"),
    ],
    ids=lambda value: value[-14:] if isinstance(value, str) else "bytes",
)
def test_refused_with_the_remedy(project, text, remedy):
    project.write("guards/force.yaml", text)
    project.write("lessons/force.yaml", LESSON)
    assert remedy in project.run("verify", status=1).out


@pytest.mark.parametrize(
    ("text", "cause"),
    [(f"```yaml\n{GUARD}```\n", "Markdown fence"), (GUARD.replace(": ", ":\u00a0", 1), "non-breaking")],
)
def test_text_pasted_from_a_page_is_refused_with_the_cause(project, text, cause):
    project.write_guard()
    project.write("guards/force.yaml", text)
    assert cause in project.run("verify", status=1).out
