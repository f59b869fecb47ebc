"""docs/reference/files.md and fields.md keep up with the records and the limits."""

import re

from msgspec import inspect

from phantasie_tui.rules.model import limits
from phantasie_tui.rules.model.table import Settings, Table
from phantasie_tui.storage.files import layout
from tests.tools.reference import REFERENCE

FILES, FIELDS = ((REFERENCE / page).read_text(encoding="utf-8") for page in ("files.md", "fields.md"))


def test_every_key_of_every_file_is_in_the_manual():
    shapes = repr(inspect.multi_type_info([Settings, Table, *layout.FOLDERS.values()]))
    keys = set(re.findall(r"Field\(name='(\w+)'", shapes))
    assert "friends_killed" in keys
    named = {key for path in re.findall(r"`([\w.]+)`", FILES + FIELDS) for key in path.split(".")}
    assert keys - named == set()


def test_every_limit_is_in_the_manual():
    stated = re.findall(r"\d[\d,]*\d|\d", FILES.partition("## Limits")[2])
    assert [name for name, limit in vars(limits).items() if name.isupper() and f"{limit:,}" not in stated] == []
