"""The statistics page, in headless Chromium."""

import os
import shutil
from datetime import date, timedelta

from playwright.sync_api import sync_playwright
from project import guard_for

HOSTILE = '<img src="http://127.0.0.1:1/x" onerror="document.title=1"></td><script>document.title=1</script>'
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
SCREENSHOT = os.environ.get("SCREENSHOT")


def test_page_sorts_filters_and_loads_nothing(project):
    project.write_guard("zap", guard_for("zap"), action="pause")
    project.merge_guard(message=HOSTILE)
    project.write("lessons/new.yaml", {"title": HOSTILE, "error": HOSTILE, "fix": "Do not.", "wrong": ["nuke --wipe"]})
    project.write("new.yaml", guard_for("nuke") | {"message": f"`{HOSTILE} ![x](http://127.0.0.1:1/y)"})
    project.run("propose", "new", "new.yaml")
    days = [date.today() - timedelta(ago) for ago in range(40) for _ in range(ago % 5)]
    project.write(
        ".git/lessonguard/fires/current.log", "".join(f"\n{day}T10:00:00Z\tforce\twarn\t\t\t\t" for day in days)
    )
    for number in range(9):
        project.hook(f"zap {number} --wipe")
    project.run("stats", "--html", "stats.html")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        requests, complaints = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(address := (project.path / "stats.html").as_uri())
        if SCREENSHOT:
            page.screenshot(path=SCREENSHOT, full_page=True)
        ids = page.locator("tbody tr:visible code")
        assert ids.all_inner_texts() == ["force", "zap"]
        page.get_by_role("button", name="Fires").click()
        assert ids.all_inner_texts() == ["zap", "force"]
        page.get_by_role("searchbox").fill("ONERROR")
        assert ids.all_inner_texts() == ["force"]
        assert HOSTILE in page.locator("tbody").inner_text() and HOSTILE in page.locator(".card").inner_text()
        assert (page.title(), page.locator("img").count()) == ("lessonguard: shop", 0)
        assert (requests, complaints) == ([address], [])
