"""One file of an import as its reader gets it, and the records that the reader may build on."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...rules.model import limits
from ...rules.model.campaign import Campaign
from ...rules.model.records import Record
from ...rules.model.shelf import Key, fold, key_of
from ...storage import content
from . import escapes
from .decoding import readable_name
from .findings import Findings, excerpt

if TYPE_CHECKING:
    from .json_fields import Json
    from .markdown import Block

MagicNames = Mapping[str, str]  # the names of magic items, by their folded names

_EXTENSIONS = re.compile(r"(?<=.)(\.(txt|text|csv|tsv|tab|md|markdown|dat|json|zon))+$", re.IGNORECASE)
_ADVENTURE = re.compile(r"""\s*+--- *\n(?:(?!---).*\n)*?\s*phantasie\s*:\s*["'“‘]?adventure\b""", re.IGNORECASE)
_SAMPLE = 300
VTT_EXTENSIONS = (".dd2vtt", ".df2vtt", ".uvtt")
_JSON_EXTENSIONS = (".json", ".jsonl", ".json.txt", ".canvas", *VTT_EXTENSIONS)
_JSON_OPENING = re.compile(r'(?:\s|(?://|```).*+|/\*(?s:.*?)\*/)*+(?:[\[\s]*+\{\s*+"[^"\n]*+"\s*+:|(?:\[\s*+){4})')


@dataclass
class Known:
    """The campaign's own records, and those of the import's earlier files."""

    _merged: Campaign = field(default_factory=lambda: Campaign(content.book_rules()))
    _waiting: list[Record] = field(default_factory=list)
    _brought: set[Key] = field(default_factory=set)

    def add(self, records: list[Record]) -> None:
        self._waiting += records
        self._brought.update(map(key_of, records))

    def brought(self, kind: type[Record], name: str) -> bool:
        """Return whether an earlier file of this import has such a record."""
        return (kind, fold(name)) in self._brought

    @property
    def campaign(self) -> Campaign:
        """Return both together. Of two records with one name it has the earlier."""
        if new := [r for r in self._waiting[::-1] if fold(r.name) not in self._merged.shelf(type(r)).by_key]:
            self._merged = self._merged.put(*new)
        self._waiting = []
        return self._merged


@dataclass
class Document:
    path: Path
    findings: Findings  # where the reader puts what it finds
    text: str = ""  # decoded, with plain line ends; blank in a campaign's file, which storage decodes
    kind: type[Record] | None = None  # as the user, a folder's name or the contents have settled it
    size: int = 0
    named: bool = False  # by the user, rather than found in a folder
    likely_kinds: list[type[Record]] = field(default_factory=list)  # by the contents alone
    campaign: Path | None = None  # that it is a file of
    magic: MagicNames = field(default_factory=dict)
    kind_is_guessed: bool = False  # from a folder's name
    as_adventure: bool = False  # the user said so
    known: Known = field(default_factory=Known)
    linkable: dict[str, Any] = field(default_factory=dict)  # the drafts of its tables, by the ids that links give
    early_reading: Findings | None = None  # of it as a page, which told its kind and need not be done again

    @cached_property
    def name(self) -> str:
        """Return the name for a record that gives none: the file's, with the accents that macOS splits rejoined."""
        name = unicodedata.normalize("NFC", _EXTENSIONS.sub("", readable_name(self.path.name)))
        return name.strip()[: limits.NAME_LENGTH] or "Untitled"

    @cached_property
    def first_lines(self) -> list[str]:
        """Return enough of the lines that are not blank to tell the format by."""
        return [line for line in escapes.without_also(self.text)[0].split("\n", _SAMPLE)[:_SAMPLE] if line.strip()]

    @property
    def is_markdown(self) -> bool:
        return self.has_extension(".md", ".markdown")

    @cached_property
    def says_adventure(self) -> bool:
        return bool(_ADVENTURE.match(self.text))

    @cached_property
    def blocks(self) -> "list[Block]":
        from .markdown import blocks_of

        return blocks_of(self.text, self.is_markdown)

    @cached_property
    def is_json(self) -> bool:
        return self.has_extension(*_JSON_EXTENSIONS) or (not self.is_markdown and bool(_JSON_OPENING.match(self.text)))

    @cached_property
    def json(self) -> "Json":
        """Return the text as JSON, parsed once. A fault in it is a Refusal."""
        from .json_fields import Json, parse

        repeated: list[str] = []
        value = parse(self.text, repeated)
        if repeated:
            keys = excerpt(", ".join(map(ascii, dict.fromkeys(repeated))))
            self.findings.note(f"some keys have two values in one object, and the later was taken: {keys}")
        return Json(value)

    def has_object(self, *keys: str) -> bool:
        """Return whether the JSON is an object with these keys, or a list or a wrapper with one in it."""
        json = self.json  # which refuses a fault. Searching the text is far cheaper than walking the values
        return all(key in self.text for key in keys) and any(json.objects_with(*keys))

    def has_extension(self, *extensions: str) -> bool:
        return self.path.name.lower().endswith(extensions)
