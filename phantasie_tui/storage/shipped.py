"""Where the data that ships with the program is."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel has the content inside the package, and a checkout has it beside.
CONTENT = _PACKAGE / "content" if (_PACKAGE / "content").is_dir() else _PACKAGE.parent / "content"


def adventure_files() -> dict[str, Path]:
    return {file.stem: file for file in sorted((CONTENT / "adventures").glob("*.md"))}
