"""Where this copy was installed from. The package is on no registry, so teammates and workflows need that URL."""

import json
import os
import re
from urllib.parse import unquote, urlsplit

from lessonguard.repo.git import Git
from lessonguard.repo.remote import without_credentials


def installed_from() -> tuple[str, str]:
    """A git URL and a commit: of the install itself, or of the clone that it was made from. Else both are empty."""
    from importlib import metadata  # slow to load, and the line at an agent's start does not need it

    try:
        record = json.loads(metadata.distribution("lessonguard").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return "", ""
    if record.get("vcs_info", {}).get("vcs") == "git":
        return as_pip_url(record["url"]), record["vcs_info"]["commit_id"]
    folder = unquote(urlsplit(record.get("url", "")).path)
    if "dir_info" in record and os.path.exists(f"{folder}/.git"):
        git = Git(folder)
        url = git.config.get("remote.origin.url")
        commit = git.attempt("merge-base", "HEAD", "origin/HEAD")
        if url and commit:
            return as_pip_url(url), commit
    return "", ""


def as_pip_url(url: str) -> str:
    """Git's own short forms, which pip does not read, spelled as a URL."""
    url = without_credentials(url.removeprefix("git+"))
    if url.startswith("/"):
        return f"file://{url}"
    return re.sub(r"^([\w.-]+@[\w.-]+):/?", r"ssh://\1/", url)


def shareable_source() -> str:
    """What a teammate can give to pip, or nothing."""
    url, _ = installed_from()
    if re.fullmatch(r"(https|ssh)://[\w.:/@~+-]+", url):
        return f"git+{url}"
    return ""
