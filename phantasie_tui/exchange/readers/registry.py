"""The formats that can be imported, and how a file's format is told.

A new format is a module and a line in `FORMATS`. Its `read(document)` adds to the document's findings, and a Refusal
becomes the file's problem. Unless the format is `certain` or `json`, `likely_kinds(document)` returns the kinds that
the contents fit best, or none. A reader is loaded only for a file that passes its `may_be`, so keep that test cheap.
"""

import re
from collections.abc import Callable, Collection
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from ...rules.model.campaign import KIND_OF
from ...rules.model.records import Area, Category, Entry, Individual, MagicItem, RandomTable, Record, Species, Spell
from ...rules.model.refusal import Refusal
from ..parsing.document import VTT_EXTENSIONS, Document
from ..parsing.findings import excerpt
from . import monster_signs, prose, table_signs

TOML_EXTENSIONS = (".toml", ".toml.txt")  # Notepad adds the .txt
_EMPTY = re.compile(r"\s*+(\[\s*+\]|\{\s*+\})?\s*+")
_OF_A_TABLE = "formula", "name"
_MOBILES = re.compile(r"^[ \t]*+%mobiles\b", re.MULTILINE)
_PICTURE = re.compile(r"\s*+(```.*+\s*+)?[#.~=+'%/\\* \xa0]{2,}+(\n|$)")


class Format(NamedTuple):
    module: str
    kinds: Collection[type[Record]] = KIND_OF  # that the user may ask of it
    may_be: Callable[[Document], bool] = lambda document: True
    certain: bool = False  # `may_be` leaves no doubt
    needs_magic_names: bool = False  # so it is read after the files that may hold magic items, or species
    json: bool = False  # which its keys tell for certain

    @property
    def reader(self) -> ModuleType:
        return import_module(f".{self.module}", __package__)

    @property
    def keeps_prose(self) -> bool:
        """Return whether its files are text that people write, in which anything may stand."""
        return not (self.certain or self.json) or self in (PAGE, LIST)

    def read(self, document: Document) -> None:
        if not _EMPTY.fullmatch(document.text) or document.campaign or (document.kind is Entry and not self.json):
            self.reader.read(document)
        else:
            document.findings.note_empty_file()
        if self.keeps_prose:
            prose.keep_if_left_out(document)


def _is_zone(document: Document) -> bool:
    marked = not document.is_markdown and "%mobiles" in document.text and bool(_MOBILES.search(document.text))
    return marked or document.has_extension(".zon")


def _holds_creatures(document: Document) -> bool:
    may_hold = monster_signs.IN_JSON.search(document.text)
    return bool(may_hold and import_module(".monsters.listing", __package__).holds_creatures(document))


def _lists_creatures(document: Document) -> bool:
    has_header = monster_signs.header_in("\n".join(document.first_lines[:10]))
    return bool(has_header) and not document.is_markdown and not table_signs.has_ruled_table(document.text)


def _is_an_adventure(document: Document) -> bool:
    return document.as_adventure or (document.says_adventure and (not document.kind or document.kind_is_guessed))


def _may_be_a_page(document: Document) -> bool:
    if document.kind is RandomTable and table_signs.has_our_labels(document.text):
        return False
    is_rows = document.kind is Category or document.has_extension(".csv", ".tsv")
    return not is_rows or table_signs.has_ruled_table(document.text)


def _may_be_a_table(document: Document) -> bool:
    if document.kind is RandomTable:
        return not table_signs.has_our_labels(document.text)
    return table_signs.may_be_numbered(document.text)


LIST = Format("tables.listed", (RandomTable,), lambda file: bool(file.kind) and _may_be_a_table(file), certain=True)
# The first that fits is taken, so a stricter format stands above a looser one.
FORMATS = (
    Format("own_toml", may_be=lambda file: bool(file.campaign) or file.has_extension(*TOML_EXTENSIONS), certain=True),
    Format("adventure", may_be=_is_an_adventure, certain=True, needs_magic_names=True),
    Format("dungeons.watabou", (Area,), lambda file: file.has_object("rects"), needs_magic_names=True, json=True),
    Format("dungeons.donjon", (Area,), lambda f: f.has_object("cells", "cell_bit"), needs_magic_names=True, json=True),
    Format("diku.reader", (Individual,), _is_zone, certain=True, needs_magic_names=True),
    Format("dungeons.picture", (Area,), lambda document: bool(_PICTURE.match(document.text))),
    Format("monsters.listing", (Species,), _holds_creatures, json=True),
    Format("monsters.rows", (Species,), _lists_creatures, certain=True),
    Format("tables.foundry", (RandomTable,), lambda f: any(f.has_object("results", k) for k in _OF_A_TABLE), json=True),
    Format("canvas", (Entry,), lambda document: document.has_extension(".canvas"), json=True),
    Format("page", (Species, Category, RandomTable), _may_be_a_page),
    Format("legacy.labels", (Species, Spell, Individual, MagicItem, Area, RandomTable), needs_magic_names=True),
    Format("tables.delimited", (RandomTable,), _may_be_a_table),
    Format("price_list.reader", (Category,)),
    LIST,
)
PAGE = Format("page", certain=True)  # for text that fits no other, and becomes a journal entry


def recognize(document: Document) -> Format:
    """Return the document's format, and settle its kind if that is open and the contents leave no doubt.

    A kind that was given rules out the formats that cannot hold it, and the last one left is taken without a trial.
    """
    if document.is_json and (found := _json_format(document)):
        return found
    # People keep notes, zones and prices in folders called Spells or Areas, too.
    is_rows = document.has_extension(".csv", ".tsv") and document.kind not in (Category, RandomTable)
    is_a_note = document.is_markdown and document.kind is not Entry
    if document.kind_is_guessed and (is_a_note or is_rows or document.has_extension(".zon")):
        document.kind = None
    is_in_doubt = document.kind_is_guessed and not document.has_extension(".toml")
    if is_in_doubt and document.kind is RandomTable and not table_signs.has_our_rows(document.text):
        document.kind = None  # tables of prices are kept in a folder called "tables" too
        if (found := _text_format(document)) is not PAGE:
            return found
        document.kind = RandomTable
    return _text_format(document)


def _text_format(document: Document) -> Format:
    given = document.kind
    fitting = (each for each in FORMATS if not each.json and (not given or given in each.kinds))
    candidates = [each for each in fitting if each.may_be(document)]
    for candidate in candidates:
        if candidate.certain or (given and candidate is candidates[-1]):
            return candidate
        document.likely_kinds = candidate.reader.likely_kinds(document)
        if len(document.likely_kinds) > 1 and not given:
            break
        if document.likely_kinds:
            document.kind = given or (None if candidate.module == "page" else document.likely_kinds[0])  # it may mix
            return candidate
    return PAGE


def _json_format(document: Document) -> Format | None:
    """Return the format by its keys, which outrank a folder's name. None leaves it to be kept as a journal entry."""
    if document.kind is Entry and not (document.kind_is_guessed and document.has_extension(".json", ".canvas")):
        return None
    given = None if document.kind_is_guessed else document.kind
    for each in FORMATS:
        if each.json and each.may_be(document):
            document.likely_kinds = list(each.kinds)
            if not given or given in each.kinds:
                document.kind = given or document.likely_kinds[0]
                return each
    if document.kind is Entry or _EMPTY.fullmatch(document.text):
        return None
    raise Refusal(_why_unread(document))


def _why_unread(document: Document) -> str:
    """Say why JSON is not read, rather than keep its braces as a journal entry."""
    if document.has_object("resolution", "line_of_sight") or document.has_extension(*VTT_EXTENSIONS):
        return "it is a Universal VTT map, which is not read: it has walls between its cells, and no floor"
    if document.kind and document.likely_kinds:
        holds, asked = KIND_OF[document.likely_kinds[0]], KIND_OF[document.kind]
        return f"it holds the kind {holds}, and cannot be read as the kind {asked}: leave the kind out"
    first = next(document.json.objects_with(), None)
    keys = f" (its keys are {excerpt(', '.join(key for key, _ in first.items()[:8]))})" if first else ""
    return f"it is JSON, but of no shape that we know{keys}. The kind journal would keep it as text"
