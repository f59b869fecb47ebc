"""One file of an import, as its reader gets it."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ...rules import limits
from ...rules.records import Record
from ..meter import Meter
from . import escapes
from .decoding import readable_name
from .findings import Findings

MagicNames = Mapping[str, str]  # the names of magic items, by their folded names

_EXTENSIONS = re.compile(r"(?<=.)(\.(txt|text|csv|tsv|tab|md|dat))+$", re.IGNORECASE)
_SAMPLE = 300


@dataclass
class Document:
    path: Path
    findings: Findings  # where the reader puts what it finds
    text: str = ""  # decoded, with plain line ends; blank in a campaign's file, which storage decodes
    kind: type[Record] | None = None  # as the user, a folder's name or the contents have settled it
    likely_kinds: list[type[Record]] = field(default_factory=list)  # by the contents alone
    campaign: Path | None = None  # that it is a file of
    magic: MagicNames = field(default_factory=dict)
    meter: Meter = field(default_factory=Meter)

    @cached_property
    def name(self) -> str:
        """Return the name for a record that gives none: the file's, with the accents that macOS splits rejoined."""
        name = unicodedata.normalize("NFC", _EXTENSIONS.sub("", readable_name(self.path.name)))
        return name.strip()[: limits.NAME_LENGTH] or "Untitled"

    @cached_property
    def first_lines(self) -> list[str]:
        """Return enough of the lines that are not blank to tell the format by."""
        return [line for line in escapes.without_also(self.text)[0].split("\n", _SAMPLE)[:_SAMPLE] if line.strip()]

    def has_extension(self, *extensions: str) -> bool:
        return self.path.name.lower().endswith(extensions)
