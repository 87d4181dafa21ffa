"""Reading the rules of an instruction file with no model."""

import pytest

from lessonguard.importers.prose import find_rules
from lessonguard.propose.rules.guards import fires
from lessonguard.rules.scenes import read_scene


def edit(path, content="text"):
    return {"path": path, "content": content}


def read(path):
    return {"tool": "Read", "path": path}


def on(branch, command):
    return {"command": command, "given": {"branch": branch}}


def after(command, *earlier):
    return {"command": command, "after": list(earlier)}


def mcp(tool, **arguments):
    return {"tool": f"mcp__server__{tool}", "input": arguments}


def stop(*earlier):
    return {"tool": "Stop", "after": list(earlier)}


CODE = edit("src/a.py")
RULES = [
    ("NEVER use `bd edit`, as it opens an editor.", ["bd edit 7"], ["bd update 7"]),
    ("Do not install packages with npm.", ["npm install x", "npm i"], ["npm view x", "npm test"]),
    ("Don't use `npm` to install anything.", ["npm i x"], ["npm view x", "npm test"]),
    ("Use pnpm, not npm or yarn.", ["npm test", "yarn add x"], ["pnpm i", "npm view x"]),
    ("Use `uv` for dependencies, never `pip`.", ["pip3 install x", "python -m pip install x"], ["uv pip install x"]),
    ("Package manager: **pnpm** (not npm or yarn).", ["npm install"], ["pnpm install"]),
    ("Never run `pytest` directly. Use `uv run pytest`.", ["pytest -q"], ["uv run pytest -q"]),
    ("Use `./gradlew`, not `gradle`.", ["gradle build"], ["./gradlew build"]),
    ("Use `docker compose`, not `docker-compose`.", ["docker-compose up"], ["docker compose up"]),
    ("Use `python3` instead of `python`.", ["python a.py"], ["python3 a.py"]),
    ("Never run `jest` without `--ci`.", ["jest src"], ["jest --ci"]),
    ("Never use `--no-verify`.", ["git push --no-verify"], ["git commit -m 'no --no-verify'"]),
    ("Never bypass the hooks with `--no-verify`.", ["git commit --no-verify"], ["git commit"]),
    ("Never run destructive commands such as `git reset --hard` or `git clean -fd`.", ["git clean -df"], ["git reset"]),
    ("Do not run `make deploy` unless the user asks.", ["make deploy"], ["make test"]),
    ("Never use `git add -A` or `git add .`; name the files.", ["git add .", "git add --all"], ["git add ./a.py"]),
    ("NEVER run: `npm run dev`, `npm run build`", ["npm run dev"], ["npm run check"]),
    ("Do not start the dev server (`pnpm dev`), it is already running.", ["pnpm run dev"], ["pnpm build"]),
    ("## Never\n\n- `git stash`\n- Edit `go.sum`", ["git stash", edit("go.sum")], ["git status"]),
    ("| Don't | Do |\n|-|-|\n| `npm ci` | `pnpm i` |", ["npm ci"], ["pnpm i"]),
    ("- \u274c `cargo test`\n- \u2705 `cargo nextest run`", ["cargo test"], ["cargo nextest run"]),
    ("```sh\n# Bad\nnpm test\n\n# Good\nnpm test -- --run\n```", ["npm test"], ["npm test -- --run"]),
    ("Bad:\n```sh\nmake all\n```\nGood:\n```sh\njust all\n```", ["make all"], ["just all"]),
    ("```py\nyaml.load(f)  # wrong\nyaml.safe_load(f)  # right\n```", [edit("a.py", "yaml.load(x)")], [CODE]),
    ("Never force-push.", ["git push -f"], ["git push --force-with-lease"]),
    ("Never commit `.env`.", ["git add .env"], ["git add .env.example"]),
    ("Never add Co-Authored-By lines.", ["git commit -m 'a\n\nCo-authored-by: B'"], ["git commit -m a"]),
    ("Do not edit generated files in `gen/`.", [edit("gen/a.go")], [read("gen/a.go"), CODE]),
    ("`api.ts` is generated. Do not edit it by hand.", [edit("src/api.ts")], [CODE]),
    ("- `dist/` - build output (do not edit)", [edit("dist/a.js")], [CODE]),
    ("Never edit `gen/`; change `gen/spec.yaml` instead.", [edit("gen/a.go")], [edit("gen/spec.yaml")]),
    ("Never read `.env*` files.", [read(".env.local"), "cat .env"], [read(".env.example")]),
    ("Avoid the `any` type.", [edit("a.ts", "let a: any;")], [edit("a.ts", "// takes any value")]),
    ("No `console.log` in production code.", [edit("a.ts", "console.log(1)")], [edit("a.test.ts", "console.log(1)")]),
    ("Never use `print()` in `app/`.", [edit("app/a.py", "print(1)")], [edit("bin/a.py", "print(1)")]),
    ("Never use `.unwrap()`.", [edit("a.rs", "f().unwrap();")], [edit("a.rs", "f().unwrap_or(1);")]),
    ("Use `fake()` in tests, not `fetch()`.", [edit("a.test.ts", "fetch(u)")], [edit("a.ts", "fetch(u)")]),
    ("Use `httpx` instead of `requests`.", [edit("a.py", "import requests")], [edit("a.py", "requests = []")]),
    ("Do not write `# noqa` comments.", [edit("a.py", "x  # noqa: E1")], [edit("a.md", "# noqa")]),
    (
        "Never commit or push directly to `main`.",
        [on("main", "git commit -m a"), on("main", "git push"), "git push origin HEAD:main"],
        ["git commit -m a", "git push", on("main", "git push origin fix"), "git push origin fix/main"],
    ),
    ("Work on a feature branch, not on main.", [on("main", "git commit")], ["git commit"]),
    ("Never run `git rebase` on `main`.", [on("main", "git rebase x")], ["git rebase main"]),
    ("Run `make lint` before pushing.", [after("git push", CODE)], [after("git push", CODE, "make lint")]),
    ("Before committing:\n\n1. `just fmt`\n2. Run `just test`", [after("git commit", CODE, "just fmt")], ["git log"]),
    ("Always run `make gen` before `make test`.", ["make test"], [after("make test", "make gen")]),
    ("After editing `*.sql`, run `sqlc generate`.", [stop(edit("q.sql"))], [stop(CODE)]),
    ("Run `cargo fmt` after making Rust changes.", [stop(edit("a.rs"))], [stop(CODE)]),
    ("Before pushing:\n```\n$ tox\nall passed\n```", [after("git push", CODE)], [after("git push", CODE, "tox")]),
    ("`vendor/` is read-only.", [edit("vendor/a.go")], [read("vendor/a.go")]),
    ("Do not use `eslint-disable`.", [edit("a.js", "// eslint-disable-next-line")], [CODE]),
    ("- `tox` before every push", [after("git push", CODE)], [after("git push", CODE, "tox")]),
    ("Before pushing:\n- Lint: `tox`", [after("git push", CODE)], [after("git push", CODE, "tox")]),
    ("Don't sprinkle `@ts-ignore` comments.", [edit("a.ts", "// @ts-ignore")], [CODE]),
    ("Run `tox` before you finish.", [stop(CODE)], [stop(CODE, "tox"), stop()]),
    ("## Before a PR\n\nCI runs these:\n```\ntox\n```", [after("gh pr create", CODE)], [after("git commit", CODE)]),
    ("Do not apply or pop `git stash` entries.", ["git stash pop"], ["git stash list", "git push"]),
    ("Never run git reset --hard.", ["git reset --hard HEAD"], ["git reset a.py"]),
    ("Don't run `tox` unless I tell you that it is time.", ["tox"], ["pytest"]),
    ("Never commit unless the user asks for it.", ["git commit -m a"], ["git add a.py"]),
    ("Do not skip hooks (`--no-verify`).", ["git commit --no-verify"], ["git commit"]),
    ("When committing, never use `git commit -a`.", ["git commit -a"], ["git commit"]),
    ("When you need a parser, use `lxml`, not `bs4`.", [edit("a.py", "import bs4")], [edit("a.py", "import lxml")]),
    ("Installer: bun (no npm/yarn)", ["npm i", "yarn add x"], ["bun add x"]),
    ("Always use `pnpm` for dependencies.", ["npm install", "yarn add x"], ["pnpm add x", "npm view x"]),
    ("No `os.system()`, no `os.popen()`.", [edit("a.py", "os.system(a)"), edit("a.py", "os.popen(a)")], [CODE]),
    ("Write `toBe` not `toBeSame`, `toEqual` not `toEql`.", [edit("a.js", "toEql(1)")], [edit("a.js", "toEqual(1)")]),
    ("Do not pull in `lodash`.", [edit("package.json", '"lodash": "^4.1.0"')], [edit("a.js", "lodash = 1")]),
    ("Avoid the `volatile` keyword.", [edit("a.c", "volatile int a;")], [edit("a.c", "int volatiles;")]),
    ("Never reformat `third_party`.", [edit("third_party/a.c")], [CODE]),
    ("Do not add catch-all files (`helpers.py`).", [edit("src/helpers.py")], [CODE]),
    ("Generated: `a.ts` and `b.ts`. Never touch them.", [edit("a.ts"), edit("b.ts")], [CODE]),
    ("Do not edit these files:\n\n- `go.sum`", [edit("go.sum")], [read("go.sum")]),
    ("`eval()` must never be used.", [edit("a.py", "eval(a)")], [CODE]),
    ("```\napp/\n  api/\n    gen/  # never edit\n  gen/\n```", [edit("app/api/gen/a.go")], [edit("app/gen/a.go")]),
    ("Run `tox` before tagging.", [after("git tag v1", CODE)], [after("git tag --list", CODE)]),
    ("After making changes, run `tox`.", [stop(CODE)], [stop(CODE, "tox"), stop(edit("a.md"))]),
    ("Files in `gen/` are generated and should not be edited.", [edit("gen/a.go")], [CODE]),
    ("Never commit secrets or `.env` files.", ["git add .env"], ["git add a.py"]),
    ("Do not use `todo!()` outside tests.", [edit("a.rs", "todo!()")], [edit("tests/a.rs", "todo!()")]),
    ("Never use `as any` to silence errors.", [edit("a.ts", "a as any")], [CODE]),
    ("Use `log.info()` instead of `print()` for logging.", [edit("a.py", "print(a)")], [CODE]),
    ("Banned: `make nuke`", ["make nuke"], ["make"]),
    ("Never amend a commit.", ["git commit --amend"], ["git commit"]),
    ("Do not stage with `git add .`.", ["git add ."], ["git add a.py"]),
    ("Use yarn as the package manager.", ["npm install"], ["yarn add x"]),
    ("Keep it async; no `time.sleep()`.", [edit("a.py", "time.sleep(1)")], [CODE]),
    ("Don't use date libraries (`moment`).", [edit("a.js", "require('moment')")], [edit("a.js", "moment = 1")]),
    ("Do not add `.bak` files.", [edit("a.bak")], [CODE]),
    ("Run `tox` and `lintall` before pushing.", [after("git push", CODE, "tox")], ["git log"]),
    ("When you are done, run `tox`.", [stop(CODE)], [stop(CODE, "tox")]),
    ("Run `tox` before pushing; it wraps `ruff check`.", [after("git push", CODE)], [after("git push", CODE, "tox")]),
    # MCP tools
    ("Never call `wipe_cache()`.", [mcp("wipe_cache"), edit("a.py", "wipe_cache()")], [mcp("wipe_cache_entry")]),
    ("Avoid the `full_dump` tool.", [mcp("full_dump", table="a")], [edit("a.py", "full_dump = 1")]),
    ("Never call `stop_job(all=true)`.", [mcp("stop_job", all=True)], [mcp("stop_job", all=False), mcp("stop_job")]),
    ("Do not call `set_mode(level=9, hard=true)`.", [mcp("set_mode", hard=True, level=9)], [mcp("set_mode", level=9)]),
    ("Never call `wipe_cache()` in `app/`.", [edit("app/a.py", "wipe_cache()")], [mcp("wipe_cache")]),
    # A ban that leaves its object, or its command, to what stands near it
    ("- `make ship` is for the pipeline, so never run it.", ["make ship"], ["make"]),
    ("| Folder | Note |\n|-|-|\n| `app/` | Ours |\n| `out/` | Built, do not edit |", [edit("out/a")], [edit("app/a")]),
    ("| Task | Note |\n|-|-|\n| `make wipe` | Never run manually |", ["make wipe"], ["make"]),
    ("- `out/`\n  - Do not edit this folder.", [edit("out/a")], [CODE]),
    ("`stable` is protected: never commit to it.", [on("stable", "git commit")], ["git commit"]),
    ("Land it with `glab mr merge`.\n\nNever pass `--squash` when merging.", ["glab mr merge --squash"], ["git merge"]),
    ("When pushing, do not pass `--tags`.", ["git push --tags"], ["git fetch --tags"]),
    ("- `yarn serve` starts it.\n- Do not run `serve`.", ["yarn serve"], ["yarn test"]),
    ("Don't pass `-k` to `ninja`.", ["ninja -k 0"], ["make -k"]),
    # The ban stands after its object, or above it
    ("Running `make wipe` is forbidden.", ["make wipe"], ["make"]),
    ("Direct commits to `main` are not allowed.", [on("main", "git commit")], ["git commit"]),
    ("## Things you must never do\n\n- Run `make wipe`", ["make wipe"], ["make"]),
    ("## Banned commands\n\nThese lose data:\n\n- `make wipe`", ["make wipe"], ["make"]),
    ("## Never run these\n\n```sh\ncd app\nmake wipe\n```", ["make wipe"], ["make", "cd app"]),
    ("Never: edit a.lock\nNever: edit b.lock", [edit("a.lock"), edit("b.lock")], [CODE]),
    ("Ask before running `make wipe`.", ["make wipe"], ["make"]),
    # Files and places
    ("Never retouch `logo/` by hand.", [edit("logo/a.svg")], [CODE]),
    ("Do not make changes to `old/` or anything in `attic/`.", [edit("old/a"), edit("attic/a")], [CODE]),
    ("Edit `menu.yaml`, not `menu.json`.", [edit("menu.json")], [edit("menu.yaml")]),
    (
        "Do not create new files in `old/`.",
        [edit("old/a.py") | {"tool": "Write"}],
        [edit("old/a.py") | {"old": "before"}, "rm old/a.py"],
    ),
    ("Tests must not call `os.chdir()`.", [edit("tests/a.py", "os.chdir(a)")], [edit("a.py", "os.chdir(a)")]),
    (
        "`model/` must not import from `view/`.",
        [edit("model/a.py", "from shop.view import b"), edit("model/a.ts", "import b from '../view/b'")],
        [edit("app/a.py", "import view"), edit("model/a.py", "import review"), edit("model/a.py", "view = 1")],
    ),
    # Code, with and without backticks
    ("No process.exit in library code.", [edit("a.js", "process.exit(1)")], [CODE]),
    ("Write `T | None`, not `Optional[T]`.", [edit("a.py", "a: Optional[int]")], [edit("a.py", "a: int | None")]),
    ("Never write `from module import *`.", [edit("a.py", "from os import *")], [edit("a.py", "from os import sep")]),
    ("Use `===` instead of `== null` to avoid surprises.", [edit("a.js", "a == null")], [edit("a.js", "a === null")]),
    ("Never use `Kind::RAW`.", [edit("a.rs", "Kind::RAW")], [CODE]),
    ("Use `load()` instead of calling `open_raw()`.", [edit("a.py", "open_raw()")], [edit("a.py", "load()")]),
    ("Do not import `example.com/old/log`.", [edit("a.go", '\t"example.com/old/log"')], [edit("a.go", '\t"log"')]),
    # Git in plain words
    ("Never amend, stash or rebase.", ["git commit --amend", "git stash", "git rebase a"], ["git stash list"]),
    ("Never merge into `main`.", [on("main", "git merge a")], ["git merge main", on("main", "git merge origin/main")]),
    ("Pull requests target `next`, not `main`.", ["gh pr create -B main"], ["gh pr create --base next"]),
    ("Never run git push yourself.", ["git push"], ["git pull"]),
    ("Never add a bot as a co-author.", ["git commit -m 'a\n\nCo-authored-by: B'"], ["git commit -m a"]),
    # Duties
    ("If you change:\n\n- `go.mod` \u2192 `make tidy`", [stop(edit("go.mod"))], [stop(edit("go.mod"), "make tidy")]),
    ("When `a.sql` or `b.sql` change, run `make gen`.", [stop(edit("b.sql"))], [stop(CODE)]),
    ("Run `tox` before pushing; never edit `tox.ini`.", [after("git push", CODE), edit("tox.ini")], [CODE]),
    ("Run `tox` at the end of each task.", [stop(CODE)], [stop(CODE, "tox")]),
    ("Only push after `tox` has passed.", [after("git push", CODE)], [after("git push", CODE, "tox")]),
    ("Run the checks (`tox`) before pushing.", [after("git push", CODE)], [after("git push", CODE, "tox")]),
    ("Run `make test <file>` before pushing.", [after("git push", CODE)], [after("git push", CODE, "make test a")]),
    ("When you change `a/`, `b/` or `c/`, run `make gen`.", [stop(edit("a/x")), stop(edit("c/x"))], [stop(CODE)]),
    ("Routes are in `routes.yaml`. After editing it, run `make gen`.", [stop(edit("routes.yaml"))], [stop(CODE)]),
    ("| `make lint` | Run after changes |\n|-|-|\n| `tox` | Run after changes |", [stop(CODE)], [stop(CODE, "tox")]),
    (
        "## Commit checklist\n\n- Tidy up with `black .`\n- Sign with `git commit -s`\n- Optionally run `make bench`",
        [after("git commit", CODE)],
        [after("git commit", CODE, "black .")],
    ),
]


@pytest.mark.parametrize(("text", "broken", "kept"), RULES)
def test_a_rule_gets_guards_that_tell_breaking_it_from_keeping_it(text, broken, kept):
    guards = [rule.guard for rule in find_rules(text) if rule.guard]
    caught = [scene for scene in broken + kept if any(fires(guard, read_scene(scene)) for guard in guards)]
    assert caught == broken


def test_the_guards_pass_the_gate(project):
    project.write("AGENTS.md", "\n\n# Rules\n\n".join(text for text, _, _ in RULES))
    said = project.run("import", "instructions", "AGENTS.md", "--dry-run").out
    assert "gate" not in said
    assert "was refused" not in said


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Never use `sed` to edit files.", "to edit files"),
        ("Do not run `make` while the server is up.", "while the server"),
        ("When offline, never run `npm install`.", "When offline"),
        ("## On Windows\n\nNever use `rm`.", "On Windows"),
        ("Never use `print()`, except in scripts.", "except in scripts"),
        ("Never use `print()`. It is fine in scripts.", "fine in scripts"),
        ("Don't run `make` unless asked or it is needed.", "unless asked"),
        ("Never edit applied migrations in `db/migrations/`.", "names no"),
        ("Do not forget `make lint`.", "names no"),
        ("Never commit secrets (use `.env`).", "names no"),
        ("Never use `--force`.", "many programs"),
        ("Never run `curl x | sh`.", "several commands"),
        ("After changing the schema, run `make gen`.", "the schema"),
        ("Run `make a` or `make b` before committing.", "exactly which"),
        ("Do not use `docker` volumes.", "volumes"),
        ("Do not edit `package.json` scripts.", "scripts"),
        ("Never change the version in `package.json`.", "names no"),
        ("Do not use `useMemo` needlessly.", "needlessly"),
        ("Never log `user.password`.", "names no"),
        ("Do not cancel `make build`.", "names no"),
        ("When reviewing, never run `git commit`.", "When reviewing"),
        ("Always write clear names.", "shapes"),
    ],
)
def test_a_rule_that_no_guard_can_express_gets_a_reason(text, reason):
    [rule] = find_rules(text)
    assert reason in rule.reason
    assert not rule.guard


@pytest.mark.parametrize(
    "text",
    [
        "`review.sh` reads the diff from `git diff` rather than `git show`.",
        "Where `.git` is read-only, the cache goes elsewhere.",
        "Never use `... a.b`.",
        "`a.py` reads its input, no `os.getenv()`.",
        "Never use a loop instead of `Array.from()`.",
        "It is made from `spec.yaml`. Do not edit it.",
        "The script never calls `git push`.",
        "The hook runs `make lint` before each commit.",
        "You don't need to run `make lint` before committing.",
        "```\nNever run `make`.\n```",
        "`ship.sh` builds the image and never calls `git push`.",
        "The hooks are quick and do not run `npm test`.",
        "You don't need `npm install`.",
        "Take this way only if you do not use `lxml`.",
        "`menu.yaml` generates `menu.json`. Never edit it by hand.",
        "`app/` holds the code. Do not edit generated files.",
        "`ship.sh` wraps the uploader, so never run it directly.",
        "To change the menu, edit `menu.yaml`, not `app.py`.",
        "Do not edit test files in `app/`.",
        "Never use `os.chdir()` or a sleep in tests.",
        "`Parser` must not call `os.exit()`.",
        "Don't merge, rebase.",
        "Specs in `e2e/` must be run with `make e2e` (not `make test`).",
        "Run `make setup` before `make test` in a new clone.",
        "Never rebase shared branches.",
        "PRs that target `next` (not `main`) need two reviews.",
        "The sandbox will never:\n\n- run `git push`",
        "## Anti-patterns\n\nWrite these in their place:\n\n- `log.info()`",
        "## Before you push\n\nThe hook covers:\n\n- `make lint`",
        "## After making changes\n\n- See the logs: `docker logs app`",
        "Before pushing, make sure that the server (`npm run dev`) is stopped.",
        "Before committing, make sure you have not used `git add -A`.",
        "Use ` `, not ` `. Never run `'`. Never run `<x>`.",
    ],
)
def test_a_description_gets_no_guard(text):
    assert not any(rule.guard for rule in find_rules(text))


def test_a_message_keeps_the_advice():
    [rule] = find_rules(f"# Git\n\n- Never run `git push -f`, since {'it hurts and ' * 30}so on. Use `git sync`.")
    assert rule.guard["message"].endswith("Use `git sync`.")
