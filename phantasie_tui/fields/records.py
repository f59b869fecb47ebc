"""The fields of each kind of record. These descriptions are the editors, their help and the legacy labels."""

from ..rules.model.records import (
    Area,
    Category,
    Entry,
    Individual,
    MagicItem,
    RandomTable,
    Record,
    Role,
    Species,
    Spell,
)
from .areas import AREA
from .creatures import INDIVIDUAL, PLACE, ROLE, SPECIES
from .field import Field
from .forms import Name, Prose
from .magic import MAGIC_ITEM, SPELL_FIELDS
from .parts import (
    GOOD,
    NAME,
)
from .random_tables import RANDOM_TABLE
from .threads import THREAD

FIELDS: dict[type[Record], tuple[Field, ...]] = {
    Individual: INDIVIDUAL,
    Species: SPECIES,
    Spell: SPELL_FIELDS,
    MagicItem: MAGIC_ITEM,
    Area: AREA,
    Category: (
        Field("name", "Name", "Goods weigh nothing in a category whose name ends in an exclamation mark.", Name()),
        Field("items", "Goods", f"Such as {GOOD.example}.", GOOD, many=True),
    ),
    Entry: (NAME, Field("text", "Text", "The entry itself, of any length.", Prose()), *THREAD),
    Role: ROLE,
    RandomTable: RANDOM_TABLE,
}


def edited_fields(kind: type[Record]) -> tuple[Field, ...]:
    """Return the fields that an editor and `set` reach: a record's own, and an individual's place."""
    fields = FIELDS[kind]
    if kind is not Individual:
        return fields
    at = [field.key for field in fields].index("trade")
    return (*fields[:at], PLACE, *fields[at:])
