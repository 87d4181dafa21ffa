"""Files that we write into a project."""

import re
from pathlib import Path


def template(name: str, **values: str) -> str:
    """Fills in each `@@name@@`. Braces and dollar signs mean something in most of these files."""
    text = Path(__file__).with_name(name).read_text(encoding="utf-8")
    return re.sub(r"@@(\w+)@@", lambda found: values[found[1]], text)
