import re

from tests.tools.reference import DOCS, pages
from tests.ui.scenes import SCENES

ROOT = DOCS.parent


def test_the_key_and_command_references_are_current():
    for file, text in pages():
        assert file.read_text(encoding="utf-8") == text, "Run: make docs"


def test_every_link_leads_to_a_file_and_the_readme_lists_every_page():
    for page in ROOT / "README.md", *DOCS.glob("*.md"):
        for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in DOCS.glob("*.md") if f"docs/{page.name}" not in readme] == []


def test_every_scene_has_a_screenshot():
    assert set(SCENES) <= {file.stem for file in (ROOT / "screenshots").glob("*.svg")}
