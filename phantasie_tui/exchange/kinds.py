"""The words by which a user or a folder's name says what kind of record a file holds."""

from ..rules.model.campaign import KINDS
from ..rules.model.records import Area, Category, Entry, Individual, MagicItem, RandomTable, Record, Species, Spell
from ..rules.model.shelf import letters_of

FOLDERS: dict[type[Record], str] = {
    Species: "Species",
    Spell: "Spells",
    Individual: "Individuals",
    MagicItem: "Magic Items",
    Entry: "Journal Entries",
    Area: "Areas",
    Category: "Store Files",
    RandomTable: "Tables",
}
_KIND_WORDS: dict[str, type[Record]] = (
    {word: kind for name, kind in KINDS.items() for word in (letters_of(name), letters_of(name) + "s")}
    | {letters_of(folder): kind for kind, folder in FOLDERS.items()}
    | {"randomtable": RandomTable, "randomtables": RandomTable}
    | {"journalentry": Entry, "storefile": Category, "thestorefiles": Category}
)


def kind_called(word: str) -> type[Record] | None:
    return _KIND_WORDS.get(letters_of(word))
