import re

from phantasie_tui import __version__
from tests.tools.manual import PAGES, ROOT, pictures_used
from tests.tools.reference import DOCS, pages


def test_the_key_and_command_references_are_current():
    for file, text in pages():
        assert file.read_text(encoding="utf-8") == text, "Run: make docs"


def test_the_version_is_the_changelogs_newest_and_each_release_has_its_own():
    headings = re.findall(r"^## (.+)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"), re.M)
    versions = [tuple(map(int, heading.split("."))) for heading in headings]
    assert headings[0] == __version__ and versions == sorted(set(versions), reverse=True)


def test_every_link_leads_to_a_file_and_the_readme_lists_every_page():
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in DOCS.rglob("*.md") if f"({page.relative_to(ROOT)})" not in readme] == []


def test_every_link_to_a_section_has_its_heading():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text(encoding="utf-8")):
            headings = re.findall(r"^#+ (.+)", (page.parent / (target or page.name)).read_text(encoding="utf-8"), re.M)
            anchors = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
            assert anchor in anchors, f"{page.name} links to {target}#{anchor}"


def test_every_page_that_the_code_points_to_exists():
    files = [*ROOT.glob("phantasie_tui/**/*.py"), *ROOT.glob("tests/**/*.py"), *ROOT.glob("content/*.toml")]
    named = {page for file in files for page in re.findall(r"\bdocs/[\w/-]+\.md", file.read_text(encoding="utf-8"))}
    assert named and [page for page in named if not (ROOT / page).exists()] == []


def test_every_source_file_and_folder_that_the_developers_pages_name_exists():
    tops = "phantasie_tui", "tests", "content"
    paths = [f"/{path}{'/' if path.is_dir() else ''}" for top in tops for path in (ROOT / top).rglob("*")]
    paths += [f"/{top}/" for top in (*tops, "screenshots")]
    for page in "architecture.md", "console.md":
        named = re.findall(r"`([\w/]+(?:\.py|\.tcss|/))`", (DOCS / "developers" / page).read_text(encoding="utf-8"))
        assert [name for name in named if not any(path.endswith(f"/{name}") for path in paths)] == []


def test_screenshots_holds_only_the_pictures_that_the_manual_uses():
    assert {file.name for file in (ROOT / "screenshots").iterdir()} == pictures_used()
