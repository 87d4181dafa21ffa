"""Where this copy was installed from. The package is on no registry, so teammates and workflows need that URL."""

import json
import re
from importlib import metadata


def installed_from() -> tuple[str, str]:
    """The git URL without credentials, and the commit. Both are empty for any other kind of install."""
    try:
        record = json.loads(metadata.distribution("lessonguard").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return "", ""
    if record.get("vcs_info", {}).get("vcs") != "git":
        return "", ""
    return re.sub(r"^(https?://)[^/]*@", r"\1", record["url"]), record["vcs_info"]["commit_id"]


def shareable_source() -> str:
    """What a teammate can give to pip, or nothing."""
    url, _ = installed_from()
    return f"git+{url}" if re.fullmatch(r"(https|ssh)://[\w.:/@~+-]+", url) else ""
