"""Run a real client, from the folder that `make e2e` installs them in, against a scripted model."""

import json
import os
import subprocess
import sys
from pathlib import Path

E2E = Path(os.environ.get("E2E", ".e2e")).resolve()
SYSTEM = "/usr/sbin:/usr/bin:/sbin:/bin"


def drive(client, project, *arguments, path=None):
    """The driver's report, with the requests that the model received."""
    work = project.path.parent
    environment = {"PATH": f"{E2E}/node_modules/.bin:{path or os.environ['PATH']}:{SYSTEM}"}
    command = [sys.executable, Path(__file__).with_name("drive.py"), client, project.path, *arguments]
    done = subprocess.run([*command, "--json", "--work", work], env=environment, capture_output=True, text=True)
    assert done.stdout, done.stderr
    report = json.loads(done.stdout)
    report["requests"] = [r["body"] for r in json.loads((work / "requests.json").read_text()) if r["agent"]]
    return report


def script(project, steps):
    file = project.path.parent / "steps.json"
    file.write_text(json.dumps(steps))
    return ["--steps", file]
