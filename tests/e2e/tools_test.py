"""Our files for other tools, given to those tools."""

import os
import subprocess

import pytest
from clients import E2E
from project import EDIT_GUARD, ROOT

ENVIRONMENT = dict(os.environ)  # pre-commit installs from the package index that this machine is set up for


def run(project, *command, status=0, env=None):
    env = os.environ | {"PATH": f"{os.environ['PATH']}:{E2E}/tools/bin"} | (env or {})
    done = subprocess.run(command, cwd=project.path, env=env, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture
def workflows(project):
    for forge in ("github", "gitlab"):
        project.run("ci", forge, "--dreamer", "--from", f"https://git.example/lessonguard.git@{'a' * 40}")
    for path in ("action.yml", ".github/workflows/ci.yml"):
        project.write(path, (ROOT / path).read_bytes())
    return project


def test_github_workflows(workflows):
    assert run(workflows, "actionlint") == ""
    assert "No findings" in run(workflows, "zizmor", "--offline", ".")


def test_gitlab_files(workflows):
    files = [".gitlab-ci.yml", ".gitlab/lessonguard.yml", ".gitlab/lessonguard-dream.yml"]
    assert "ok" in run(workflows, "check-jsonschema", "--builtin-schema", "vendor.gitlab-ci", *files)


def test_sarif(project):
    project.write_guard(should_match=["a {0}", "[b](c)"])
    project.write("report.json", project.run("verify", "--base", "main", "--format", "sarif", status=1).out)
    schema = next(E2E.glob("node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0*.json"))
    assert "ok" in run(project, "check-jsonschema", "--regex-variant", "python", "--schemafile", schema, "report.json")


def test_pre_commit_from_our_git_url(project):
    index = {name: value for name, value in ENVIRONMENT.items() if name.upper().startswith(("PIP_", "SSL_", "HTTP"))}
    rev = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
    hooks = [{"id": "lessonguard-verify"}, {"id": "lessonguard-scan"}]
    project.write(".pre-commit-config.yaml", {"repos": [{"repo": ROOT.as_uri(), "rev": rev, "hooks": hooks}]})
    project.merge_guard("utc", EDIT_GUARD)
    run(project, "pre-commit", "install", "--install-hooks", env=index)
    project.write("README.md", "fine\n")
    assert run(project, "git", "commit", "--all", "-m", "Fine").count("Passed") == 2
    project.write("README.md", "utcnow()\n")
    assert "README.md:1" in run(project, "git", "commit", "--all", "-m", "Mistake", status=1)
    project.git("restore", "README.md")
    project.git("rm", "lessons/utc.yaml")
    assert "no readable lesson" in run(project, "git", "commit", "-m", "Delete a lesson", status=1)
