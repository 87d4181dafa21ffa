"""The workflows' own shell steps, run against a shallow clone. tests/e2e lints them."""

import os
import subprocess

import pytest
import yaml
from project import FORCE, ROOT

SOURCE = "git+https://git.example/lessonguard.git@v1"


def scripts(project):
    github = yaml.safe_load(project.read(".github/workflows/lessonguard.yml"))["jobs"]["verify"]["steps"][-1]["run"]
    gitlab = yaml.safe_load(project.read(".gitlab/lessonguard.yml"))["lessonguard-verify"]["script"][0]
    action = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][-1]["run"]
    return {"github": github, "gitlab": gitlab, "action": action}


@pytest.mark.parametrize("name", ["github", "gitlab", "action"])
@pytest.mark.parametrize(("event", "status"), [("request", 1), ("push", 1), ("first push", 0)])
def test_shell_step_finds_the_lost_example(project, name, event, status):
    for forge in ("github", "gitlab"):
        project.run("ci", forge, "--from", SOURCE)
    project.merge_guard()
    before = project.git("rev-parse", "main")
    project.git("switch", "-c", "weaken")
    project.merge_guard(pattern=r"git push --force\s", should_match=[FORCE, f"sudo {FORCE}"])
    variables = {
        "request": {"GITHUB_BASE_REF": "main", "CI_MERGE_REQUEST_DIFF_BASE_SHA": before},
        "push": {"BEFORE": before, "CI_COMMIT_BEFORE_SHA": before},
        "first push": {"BEFORE": "0" * 40, "CI_COMMIT_BEFORE_SHA": "0" * 40},
    }[event]
    command, checkout = ["bash", "-eo", "pipefail", "-c", scripts(project)[name]], project.clone("ci", "--depth=1")
    done = subprocess.run(command, cwd=checkout.path, env=os.environ | variables, capture_output=True, text=True)
    assert (done.returncode, "no longer fires" in done.stdout) == (status, bool(status)), done.stderr


def test_source_is_pinned_and_can_move(project):
    head = project.git("rev-parse", "HEAD")
    report = project.json("ci", "github", "--from", project.path)
    assert report["source"] == f"git+{project.path.as_uri()}@{head}" and "/guards/" in report["codeowners"]
    project.run("ci", "github", "--from", "https://user:hunter22@git.example/lessonguard.git@v1")
    assert f'"{SOURCE}"' in project.read(".github/workflows/lessonguard.yml")


@pytest.mark.parametrize("source", ["lessonguard", "-x", "https://git.example/a@${{ secrets.X }}", ""])
def test_source_that_is_no_git_url(project, source):
    assert "--from URL@REV" in project.run("ci", "github", f"--from={source}", status=2).err


def test_files_that_exist_are_kept(project):
    project.write(".gitlab-ci.yml", "stages: [test]\n")
    assert "include:" in project.run("ci", "gitlab", "--from", SOURCE).out
    project.write(".gitlab/lessonguard.yml", "# ours\n")
    project.run("ci", "gitlab", "--from", SOURCE, status=1)
    assert (project.read(".gitlab-ci.yml"), project.read(".gitlab/lessonguard.yml")) == ("stages: [test]\n", "# ours\n")
