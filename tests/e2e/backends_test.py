"""The dreamer's backends: the real clients against a scripted model, and a real llama.cpp server."""

import json
import socket
import subprocess
import time
import urllib.request

import pytest
from clients import E2E, drive, script
from project import GUARD


@pytest.mark.parametrize("client", ["claude", "codex", "gemini"])
def test_client_as_the_model(project, stub, home, client):
    drive(client, project)  # writes the client's settings, which `install` then adds to
    project.run("install", client, "--user")
    stub("lessonguard-hook", f"touch '{home}/hook-ran'")
    project.learn()
    steps = script(project, [{"text": json.dumps({"action": "GUARD", "guard": GUARD})}])
    model = {"gemini": "gemini:gemini-2.5-pro"}.get(client, client)
    report = drive(client, project, *steps, "--every-request", "--argv", f"lessonguard dream --json --model {model}")
    assert json.loads(report["stdout"])["skipped"] == []
    assert project.proposed_guard()["provenance"]["proposer"] == client
    (request,) = report["requests"]
    offered = json.dumps(request.get("tools"))
    assert not [tool for tool in ('"Bash"', "exec_command", "run_shell_command", "write_file") if tool in offered]
    assert "A force push lost commits" in json.dumps(request) and not (home / "hook-ran").exists()


@pytest.fixture
def llama():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["-m", E2E / "model.gguf", "--host", "127.0.0.1", "--port", str(port), "-c", "8192", "-n", "300"]
    with subprocess.Popen([E2E / "tools/bin/llama-server", *options, "-np", "1"], stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                try:
                    urllib.request.urlopen(f"http://127.0.0.1:{port}/health").close()
                    break
                except OSError:
                    time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def test_api_with_llama_cpp(project, llama, monkeypatch):
    """This model is too small to write a guard. What counts is that it answers, and that nothing unsound is staged."""
    project.learn()
    monkeypatch.setenv("LESSONGUARD_MAX_TOKENS", "300")  # it may ramble on for minutes
    report = project.json("dream", "--timeout", "300", "--model", f"openai:smol@{llama}")
    print(report)
    assert report["llm_calls"] in (1, 2) and report["tokens"] > 500
    assert len(report["proposed"]) + len(report["skipped"]) == 1
    assert all(project.json("show", row["id"])["passed"] for row in report["proposed"])
