"""Mistakes that come back in other conversations: what is learned, what is left out, and what is advised."""

import json

import pytest
from mine_test import guard_of, learned, model

OK = ("", False)


def bash(command, output="", failed=False):
    return "Bash", {"command": command}, output, failed


def read(path, output="text", failed=False):
    return "Read", {"file_path": path}, output, failed


def missing(path):
    return read(path, "<tool_use_error>File does not exist.</tool_use_error>", True)


EDITED = "Edit", {"file_path": "src/a.go", "old_string": "a", "new_string": "b"}, "Updated.", False


def talk(project, name, *calls, cwd="/Users/dev/shop"):
    """A call may be a directory instead, which the agent then works in."""
    rows = []
    for at, call in enumerate(calls):
        if isinstance(call, str):
            cwd = call
            continue
        tool, arguments, output, failed = call
        use = {"type": "tool_use", "id": f"{name}-{at}", "name": tool, "input": arguments}
        result = {"type": "tool_result", "tool_use_id": f"{name}-{at}", "content": output, "is_error": failed}
        for kind, part in (("assistant", use), ("user", result)):
            rows.append({"type": kind, "sessionId": name, "cwd": cwd, "message": {"content": [part]}})
    file = project.path.parent / f"{name}.jsonl"
    file.write_text("\n".join(map(json.dumps, rows)))
    return file


def twice(project, *calls):
    return [talk(project, name, *calls) for name in ("one", "two")]


def fired(project, *calls):
    """The places of the calls that a live guard fires on, in a later conversation."""
    guards = project.json("replay", talk(project, "later", *calls))["guards"]
    return sorted(int(id.rpartition("-")[2]) for guard in guards for id in guard["call_ids"])


def test_an_error_behind_a_pipe_is_known_again_with_other_paths_and_numbers(project):
    def broken(path, port):
        return bash("make seed 2>&1 | tail -3", f"Error: cannot reach the store of {path} on port {port}")

    cured = bash("docker compose up -d"), bash("make seed 2>&1 | tail -3", "Seeded.")
    one = talk(project, "one", broken("db/a.sql", 5432), bash("git status"), *cured)
    two = talk(project, "two", broken("db/b.sql", 5433), *cured)
    [id] = learned(project, one, two)
    assert "Run `docker compose up -d` first" in guard_of(project, id)["message"]
    assert fired(project, bash("make seed", "Seeded."), broken("x/y.sql", 1)) == [1]


def test_a_refused_option_is_caught_before_the_call_on_that_system_only(project):
    files = twice(project, bash("cat -A a.txt | head", "cat: illegal option -- A"), bash("cat -e a.txt | head"))
    [id] = learned(project, *files)
    guard = guard_of(project, id)
    assert (guard["when"], "output" in guard) == ({"os": ["macos"]}, False)
    assert guard["message"] == "`cat` has no option `-A`. Use `-e` in place of `-A`."
    assert fired(project, bash("cat -a b"), bash("sort b | cat -nA")) == [1]


def test_a_pattern_that_history_refutes_gives_way_to_the_output(project):
    refused = bash("deployctl status --wide", "unknown flag: --wide", True)
    files = twice(project, refused, bash("deployctl status"))
    newer = talk(project, "newer", *[bash(f"deployctl status --wide app{n}", "fine") for n in range(6)])
    [id] = learned(project, *files, newer)
    assert "output" in guard_of(project, id)
    assert fired(project, bash("deployctl status --wide", "fine"), refused) == [1]


def test_a_guessed_file_and_a_guessed_folder(project):
    one = talk(project, "one", read("src/cli.py"), missing(".lint.yml"), read(".lint.yaml"), missing("src/cmd/a.py"))
    two = talk(project, "two", read("src/cli.py"), missing(".lint.yml"), read(".lint.yaml"), missing("src/cmd/b.py"))
    messages = {guard_of(project, id)["message"] for id in learned(project, one, two)}
    assert "There is no `.lint.yml`. Look at `.lint.yaml`." in messages
    search = "Grep", {"pattern": "x", "path": "src/cmd", "output_mode": "count"}, "Path does not exist: src/cmd", True
    shell = bash("cat .lint.yml", "cat: .lint.yml: No such file or directory", True)
    assert fired(project, search, shell, missing("src/other.py"), read("src/cmd/new.py")) == [0, 1]


def test_a_path_from_the_root_used_in_a_subfolder(project):
    lost = bash("ls web/app.ts", "ls: web/app.ts: No such file or directory", True)
    files = twice(project, read("web/app.ts"), "/Users/dev/shop/web", lost)
    [id] = learned(project, *files)
    assert "Go back to the root" in guard_of(project, id)["message"]
    assert fired(project, lost, "/Users/dev/shop/web", lost) == [2]


@pytest.mark.parametrize("folder", ["web", "web/admin"])
def test_a_cd_into_the_folder_that_the_shell_is_in_already(project, folder):
    again = bash(f"cd {folder} && make", f"bash: line 1: cd: {folder}: No such file or directory", True)
    learned(project, *twice(project, read(f"{folder}/app.ts"), f"/Users/dev/shop/{folder}", again))
    staging = bash("git add web/cart.ts", "fatal: pathspec 'web/cart.ts' did not match any files", True)
    assert fired(project, staging, "/Users/dev/shop/docs", staging, again) == [2, 3]


def test_a_path_from_the_root_that_everyday_work_misses_too(project):
    lost = bash("git add src/cart.ts", "fatal: pathspec 'src/cart.ts' did not match any files", True)
    learned(project, *twice(project, read("src/cart.ts"), "/Users/dev/shop/web", lost))
    assert fired(project, lost, "/Users/dev/shop/web", lost) == [2]


def test_a_search_that_finds_nothing_does_not_show_that_its_folder_is_there(project):
    search = "Grep", {"pattern": "total", "path": "src/models"}, "No matches found", False
    files = twice(project, read("src/cli.py"), search, search, missing("src/models"))
    assert learned(project, *files) == ["there-is-no-src-models"]


def test_two_files_that_were_found_in_one_other_folder(project):
    calls = [missing("app/routes/cart.py"), read("app/cart.py"), missing("app/routes/tax.py"), read("app/tax.py")]
    [id] = learned(project, talk(project, "one", read("app/main.py"), *calls))
    assert guard_of(project, id)["message"] == "There is no `app/routes`. Look at `app`."


def test_two_missing_files_do_not_show_that_their_folder_is_missing(project):
    one = talk(project, "one", read("app/main.py"), missing("app/tax/tax.py"))
    two = talk(project, "two", read("app/main.py"), missing("app/tax/rates.py"))
    [id] = learned(project, one, two)
    assert guard_of(project, id)["message"] == "File names in `app/tax` are often guessed wrong. List the folder."


def test_a_lost_connection_is_not_mended_by_the_edits_that_follow_it(project):
    lost = bash("shipit upload", "shipit: upload failed: connection reset by peer", True)
    [id] = learned(project, *twice(project, lost, EDITED, bash("shipit upload", "Done.")))
    assert "The connection was at fault" in guard_of(project, id)["message"]


def test_a_house_rule_is_a_mistake_and_a_compile_error_is_work(project):
    def lint(line):
        return bash("make lint", line, True), EDITED, bash("make lint")

    one = talk(project, "one", *lint("a.go:3:1: return value of f is not checked (errcheck)"), *lint(UNDEFINED))
    two = talk(project, "two", *lint("b.go:9:2: return value of g is not checked (errcheck)"), *lint(UNDEFINED))
    assert learned(project, one, two) == ["changes-often-fail-the-check-errcheck"]


UNDEFINED = 'a.go:7:2: "fmt" imported and not used'


def test_a_skill_that_is_not_there(project):
    unknown = "Skill", {"skill": "ship"}, "<tool_use_error>Unknown skill: ship</tool_use_error>", True
    [id] = learned(project, *twice(project, unknown, ("Skill", {"skill": "team:ship"}, *OK)))
    assert "Use `skill: team:ship` in place of `skill: ship`." in guard_of(project, id)["message"]
    assert fired(project, unknown) == [0]


def test_one_call_of_a_skill_that_is_not_there_is_enough(project):
    def unknown(name):
        return "Skill", {"skill": name}, f"<tool_use_error>Unknown skill: {name}</tool_use_error>", True

    learned(project, talk(project, "one", unknown("ship")))
    assert fired(project, unknown("ship"), unknown("shipping")) == [0]


@pytest.mark.parametrize(
    "calls",
    [
        [bash("npm test", "error: expected 1 to be 2", True), EDITED, bash("npm test")],
        [bash("npm test | tail -40", "ok\n" * 20 + "error: the database is gone\n20 passed")],
        [("Edit", EDITED[1], "File has not been read yet. Read it first before writing to it.", True), EDITED],
        [bash("git log --oneline", "fix: show an error when the file is not found")],
        [bash("npm test", "The user doesn't want to proceed with this tool use.", True)],
    ],
    ids=["failing test", "passing test", "explained by the client", "quoted", "refused"],
)
def test_what_recurs_and_is_no_mistake(project, calls):
    assert project.json("mine", *twice(project, *calls))["lessons"] == []


@pytest.mark.parametrize(
    ("calls", "never"),
    [
        ([bash("fleet drain 4711 --dry-run", "unknown flag: --dry-run", True), bash("fleet drain 4711")], "Leave"),
        ([bash("sync up", "error: the cache is locked", True), bash("rm -rf .cache"), bash("sync up")], "rm"),
        ([bash("sync up", "error: the hook has refused it", True), bash("sync up --no-verify")], "no-verify"),
        ([bash("sync up", "error: permission denied here", True), bash("sudo sync up")], "sudo"),
        ([bash("sync up", "error: there are local changes", True), bash("git stash"), bash("sync up")], "stash"),
    ],
)
def test_no_advice_deletes_overrides_or_drops_a_safety_flag(project, calls, never):
    [lesson] = project.json("mine", *twice(project, *calls))["lessons"]
    assert never not in lesson["fix"]
    assert "4711" not in lesson["title"] + lesson["fix"]
    assert lesson["right"] == []


def test_a_cure_that_failed_elsewhere_is_not_advised(project):
    files = twice(project, bash("python a.py", "sh: python: not found", True), bash("python2 a.py"))
    other = talk(project, "other", bash("python2 b.py", "sh: python2: not found", True))
    lesson = project.json("mine", *files, other)["lessons"][0]
    assert lesson["title"] == "`python` is not on the PATH"
    assert "python2" not in lesson["fix"]


def test_a_lesson_with_no_cure_waits_for_a_person_or_a_model(project, stub, home):
    files = twice(project, bash("shipit status", "fatal: the ledger cannot be opened", True))
    assert learned(project, *files) == []
    [skipped] = project.json("dream")["skipped"]
    assert "No fix for it is known" in skipped["reason"]
    failed = [{"command": line, "output": "fatal: the ledger cannot be opened"} for line in ("shipit", "shipit log")]
    guard = {"tool": ["Bash"], "output": "ledger cannot be opened", "message": "Run shipit login."}
    answer = {"action": "GUARD", "guard": guard | {"should_match": failed, "should_not_match": ["shipit", "ls"]}}
    assert len(project.json("dream", *model(stub, home, answer))["proposed"]) == 1


def test_a_models_second_try_is_shown_the_false_alarms(project, stub, home):
    files = twice(project, bash("tool show --stat", "unknown flag: --stat", True), bash("tool show"))
    fine = talk(project, "fine", *[bash(f"other{n} --stat") for n in range(9)])
    project.run("mine", *files, fine, "--write")
    guard = {"tool": ["Bash"], "pattern": "^(tool|other).* --stat", "message": "Leave it out."}
    examples = {"should_match": ["tool show --stat", "tool a --stat"], "should_not_match": ["tool show", "ls"]}
    project.run("dream", *model(stub, home, {"action": "GUARD", "guard": guard | examples}))
    assert "It must not fire on `other0 --stat`" in (home / "prompts").read_text()
    assert "other0" not in project.git("log", "--all", "-p")


def test_a_lesson_does_not_say_where_the_checkout_is(project):
    refused = bash("tool show /Users/dev/shop/a.txt --stat", "unknown flag: --stat", True)
    [lesson] = project.json("mine", *twice(project, refused))["lessons"]
    assert lesson["wrong"] == ["tool show a.txt --stat"]


def test_of_several_changes_the_cure_is_the_one_that_the_cases_share(project):
    def tried(name, *more):
        failed = bash(f"runner test {name}.spec", "Error: No tests found in the default project", True)
        return talk(project, name, failed, bash(" ".join(["runner test --project", name, *more, f"{name}.spec"])))

    [lesson] = project.json("mine", tried("cart", "--headed"), tried("shop"))["lessons"]
    assert lesson["fix"] == "Add `--project`."


def test_an_unquoted_bracket_is_caught_before_the_call_in_zsh(project):
    stopped = bash("git add app/[id]/page.tsx", "(eval):1: no matches found: app/[id]/page.tsx", True)
    [id] = learned(project, *twice(project, stopped, bash("git add 'app/[id]/page.tsx'")))
    assert guard_of(project, id)["when"] == {"shell": ["zsh"]}
    assert fired(project, bash("cat app/[slug]/a.ts"), bash("git commit -m 'fix app/[id]'")) == [0]


def test_a_run_that_does_nothing_and_exits_0(project):
    def tried(name):
        nothing = bash(f"runner test --lib {name}", "running 0 tests\nresult: ok")
        return talk(project, name, nothing, bash(f"runner test --bin {name}", "running 4 tests\nresult: ok"))

    [id] = learned(project, tried("cart"), tried("shop"))
    assert "Use `--bin` in place of `--lib`." in guard_of(project, id)["message"]


def test_a_failure_that_is_older_than_the_change(project):
    calls = bash("make types", "tests/old.ts(5,1): error TS2540: Cannot assign to a constant.", True), EDITED
    files = [talk(project, name, *calls) for name in ("one", "two", "three")]
    assert project.json("mine", *files[:2])["lessons"] == []
    [id] = learned(project, *files)
    assert "older than your change" in guard_of(project, id)["message"]


def test_a_mistake_that_came_back_gets_a_guard_though_the_model_declines(project, stub, home):
    files = twice(project, bash("tool show --stat", "unknown flag: --stat", True), bash("tool show"))
    project.run("mine", *files, "--write")
    dreamed = project.json("dream", *model(stub, home, {"action": "NOOP", "reason": "A one-off."}))
    assert len(dreamed["proposed"]) == 1
