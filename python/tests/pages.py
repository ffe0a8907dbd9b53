"""The code blocks of the manual."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def run_recipe(library):
    """Runs the one `python` block that imports this library, and gives what it defines."""
    [code] = [code for page in PAGES for code in blocks(page, "python") if library in code]
    names = {}
    exec(code, names)
    return names
