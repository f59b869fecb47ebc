"""docs/reference/files.md keeps up with the records and the limits."""

import re
from pathlib import Path

from msgspec import inspect

from phantasie_tui.rules.model import limits
from phantasie_tui.rules.model.table import Settings, Table
from phantasie_tui.storage.files import layout

PAGE = (Path(__file__).parents[3] / "docs/reference/files.md").read_text(encoding="utf-8")


def test_every_key_of_every_file_is_in_the_manual():
    shapes = repr(inspect.multi_type_info([Settings, Table, *layout.FOLDERS.values()]))
    keys = set(re.findall(r"Field\(name='(\w+)'", shapes))
    assert "friends_killed" in keys
    assert {key for key in keys if f"`{key}`" not in PAGE} == set()


def test_every_limit_is_in_the_manual():
    stated = re.findall(r"\d[\d,]*\d|\d", PAGE.partition("## Limits")[2])
    assert [name for name, limit in vars(limits).items() if name.isupper() and f"{limit:,}" not in stated] == []
