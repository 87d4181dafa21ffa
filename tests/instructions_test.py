"""Instruction files: which are read, where their rules hold, and what a model makes of them."""

import re

import pytest

PUBLISH = {
    "quote": "Never publish by hand.",
    "title": "No publishing by hand",
    "guard": {
        "tool": ["Bash"],
        "pattern": "^cargo publish( |$)",
        "message": "The pipeline publishes. Push a tag.",
        "should_match": ["cargo publish", "cargo publish --allow-dirty"],
        "should_not_match": ["cargo package", "cargo search publish"],
    },
}
GENERATED = {
    "quote": "Leave gen/ alone.",
    "title": "Leave gen alone",
    "guard": {
        "tool": ["Edit", "Write"],
        "paths": ["/gen/**"],
        "message": "These files are generated.",
        "should_match": [{"path": "gen/a.ts", "content": "x"}, "rm gen/b.ts"],
        "should_not_match": [{"path": "src/a.ts", "content": "x"}, "cat gen/b.ts"],
    },
}
DEBUGGER = {
    "quote": "No debugger statements.",
    "title": "No debugger",
    "guard": {
        "tool": ["Edit", "Write"],
        "pattern": r"^\s*debugger;",
        "paths": ["*.ts"],
        "message": "Take it out.",
        "should_match": [{"path": "a.ts", "content": "debugger;"}, {"path": "b.ts", "content": " debugger;"}],
        "should_not_match": [{"path": "a.md", "content": "debugger;"}, {"path": "b.ts", "content": "go();"}],
    },
}
TASTE = {"quote": "Keep functions small.", "title": "Small functions", "guard": None, "reason": "It takes judgement."}
BAN = "Never run `terraform destroy`.\n"


def answer(*rules):
    return {"rules": list(rules)}


def with_guard(rule, **fields):
    return rule | {"guard": rule["guard"] | fields}


def ids(report):
    return [proposal["id"] for proposal in report["proposed"]]


def read(report):
    return [file["path"] for file in report["files"]]


def fires(project, command):
    return "[lesson:" in project.hook(command)


def fires_on_write(project, path, content="x"):
    return "[lesson:" in project.hook({"file_path": str(project.path / path), "content": content}, tool="Write")


def test_a_model_reads_a_file_once_and_chooses_no_action(project, model):
    project.write("AGENTS.md", "Never publish by hand. Keep functions small.\nTOKEN=ghp_" + "a1B2" * 9)
    project.write("CLAUDE.md", "@AGENTS.md\n")
    options = model(answer(with_guard(PUBLISH, action="block"), TASTE))
    first = project.run("import", "instructions", *options)
    assert "Sending AGENTS.md to command" in first.err
    assert "No guard: Keep functions small.\n    It takes judgement." in first.out
    assert project.open_ids() == ["no-publishing-by-hand"]
    assert "action: pause" in project.git(
        "show", "lessonguard/proposals/no-publishing-by-hand:guards/no-publishing-by-hand.yaml"
    )
    again = project.json("import", "instructions", *options)
    assert (ids(again), again["llm_calls"]) == ([], 0)
    assert again["files"][0]["unguarded"][0]["rule"] == TASTE["quote"]
    (prompt,) = model.prompts()
    assert "a1B2" not in prompt and "when.branch" in prompt


def test_a_changed_file_gives_only_what_is_new(project, model):
    project.write("AGENTS.md", "Never publish by hand.\n")
    project.run("import", "instructions", *model(answer(PUBLISH)))
    project.run("reject", "no-publishing-by-hand", "--reason", "not now")
    project.write("AGENTS.md", "Leave gen/ alone.\n\n- **Never** publish\n  by hand.\n")
    reworded = PUBLISH | {"title": "Let the pipeline publish"}
    assert ids(project.json("import", "instructions", *model(answer(GENERATED, reworded)))) == ["leave-gen-alone"]


def test_one_repair_serves_all_failures(project, model):
    project.write("AGENTS.md", "Never publish by hand. Leave gen/ alone. No debugger statements.\n")
    broken = [with_guard(PUBLISH, pattern="^cargo upload"), with_guard(GENERATED, paths=["/other/**"])]
    report = project.json("import", "instructions", *model(answer(*broken, DEBUGGER), answer(PUBLISH, broken[1])))
    assert (ids(report), report["llm_calls"]) == (["no-publishing-by-hand", "no-debugger"], 2)
    assert "does not fire on" in report["files"][0]["unguarded"][0]["reason"]
    assert "No debugger" not in model.prompts()[1].partition("did not pass")[2]


def test_a_guard_that_reaches_other_routine_work_is_refused(project, model):
    project.write("AGENTS.md", "Never publish by hand.\n")
    wide = with_guard(PUBLISH, pattern="^(cargo publish|git status)")
    report = project.json("import", "instructions", *model(answer(wide)))
    assert "routine work" in report["files"][0]["unguarded"][0]["reason"]


@pytest.mark.parametrize(("reply", "calls"), [("Sorry.", "2"), ('{"rules": 7}', "2"), ('{"rules": []}', "0")])
def test_without_an_answer_the_file_is_read_with_no_model(project, model, reply, calls):
    project.write("AGENTS.md", BAN)
    result = project.run("import", "instructions", *model(reply), "--max-llm-calls", calls)
    assert "AGENTS.md was read with no model" in result.err
    assert len(project.open_ids()) == 1


def test_a_misshapen_guard_is_listed(project, model):
    project.write("web/AGENTS.md", "Never publish by hand.\n")
    fields = ["tool", "paths", "when", "needs", "should_match", "message"]
    rules = [with_guard(PUBLISH, **{field: [{"a": 1}]}) | {"title": field} for field in fields]
    report = project.json("import", "instructions", *model(answer(*rules)))
    assert not ids(report) and len(report["files"][0]["unguarded"]) == len(fields)


def test_a_nested_file_guards_only_its_folder(project, model):
    project.write("apps/desktop/AGENTS.md", "Never publish by hand. Leave gen/ alone. No debugger statements.\n")
    report = project.json("import", "instructions", *model(answer(PUBLISH, GENERATED, DEBUGGER)))
    project.run("accept", *ids(report))
    assert fires(project, "cd apps/desktop && cargo publish") and fires(project, "cd apps/desktop/x; cargo publish")
    assert not fires(project, "cargo publish")
    assert fires_on_write(project, "apps/desktop/gen/a.ts") and not fires_on_write(project, "gen/a.ts")
    assert fires_on_write(project, "apps/desktop/src/a.ts", "debugger;")
    assert not fires_on_write(project, "apps/web/a.ts", "debugger;")


def test_scope_holds_with_no_model(project):
    project.write("infra/CLAUDE.md", BAN)
    project.run("accept", *ids(project.json("import", "instructions", "infra")))
    assert fires(project, "cd infra && terraform destroy") and not fires(project, "terraform destroy")


@pytest.mark.parametrize(
    ("path", "front"),
    [
        (".cursor/rules/ui.mdc", "description: UI: all of it\nglobs: ui/**/*.{ts,tsx}, *.vue\nalwaysApply: false"),
        (".claude/rules/ui.md", 'paths:\n  - "ui/**"'),
        (".github/instructions/ui.instructions.md", 'applyTo: "ui/**/*.ts"'),
    ],
)
def test_a_rule_file_keeps_its_globs(project, model, path, front):
    project.write(path, f"---\n{front}\n---\nNo debugger statements.\n")
    project.run("accept", *ids(project.json("import", "instructions", *model(answer(DEBUGGER)))))
    assert fires_on_write(project, "ui/menu/a.ts", "debugger;") and not fires_on_write(project, "api/a.ts", "debugger;")


def test_includes_stay_inside_the_repository(project):
    outside = project.write("../private.md", BAN)
    (project.path / "link.md").symlink_to(outside)
    project.write(".env", "Never run `helm uninstall`.")
    (project.path / "env.md").symlink_to(".env")
    project.write("CLAUDE.md", "See @docs/a.md, @../private.md, @link.md, @env.md, @gone.md and `@docs/b.md`.\n")
    project.write("docs/a.md", "Back to @../CLAUDE.md\n")
    project.write("docs/b.md", BAN)
    assert read(project.json("import", "instructions")) == ["CLAUDE.md", "docs/a.md"]
    assert project.run("import", "instructions").err.count("Did not read") == 4
    assert project.open_ids() == []


def test_feedback_notes_are_personal(project, model, home):
    memory = home / ".claude/projects" / re.sub(r"[^A-Za-z0-9]", "-", str(project.path)) / "memory"
    memory.mkdir(parents=True)
    (memory / "feedback_infra.md").write_text(f"---\nname: infra\ntype: feedback\n---\n{BAN}")
    (memory / "user_role.md").write_text("---\nname: role\ntype: user\n---\nNever run `helm uninstall`.\n")
    options = model(answer(TASTE))
    report = project.json("import", "instructions", *options)
    assert (read(report), report["llm_calls"]) == ([str(memory / "feedback_infra.md")], 0)
    project.git("init", "--quiet", "--bare", str(home / "origin"))
    project.git("remote", "add", "origin", str(home / "origin"))
    project.git("push", "--quiet", "origin", "main")
    refused = project.run("import", "instructions", "--push", status=None)
    assert refused.status and "terraform destroy" in refused.text and "--yes" in refused.text
    assert project.json("import", "instructions", memory, *options)["llm_calls"] == 1


@pytest.mark.parametrize(
    "rule",
    ["-\u00a0Never\u00a0run `terraform\u00a0destroy`.", "- Never run `terraform destroy`. \U0001f469\u200d\U0001f4bb"],
    ids=["non-breaking spaces", "a joined emoji"],
)
def test_rule_as_people_paste_it_gets_its_guard(project, rule):
    project.write("CLAUDE.md", f"- Never run `npm install`.\n{rule}\n")
    project.run("import", "instructions")
    project.run("accept", *project.open_ids())
    assert "[lesson:" in project.hook("terraform destroy")
