"""The manual's pages, and the pictures that they show or link to."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/**/*.md")


def pictures_used():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    return set(re.findall(r"screenshots/([\w-]+\.\w+)", manual))
