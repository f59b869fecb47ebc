"""A record as a legacy file. The plain form is read back, and whatever then differs is added as an escape."""

import contextlib
import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

from ...fields.field import Field, LineForm, S, join_cells
from ...fields.forms import Prose
from ...fields.grids import PictureForm
from ...fields.parts import GOOD
from ...rules.model.records import Category, Entry, Item, Record
from ...rules.model.refusal import Refusal
from ...rules.model.shelf import fold
from ..parsing import cells, escapes
from ..parsing.decoding import MAC_ROMAN, decode
from ..parsing.document import Document, MagicNames
from ..parsing.findings import Findings
from ..readers.legacy import labels
from ..readers.legacy.entries import read_line
from ..readers.price_list import goods
from ..readers.registry import recognize

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff]")
_EXTENSION = re.compile(r"\.[a-z][a-z0-9]{1,7}$", re.IGNORECASE)  # by which an import would tell the format
_DEVICES = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?", re.IGNORECASE)  # no file on Windows


def file_name(name: str, folder: str, taken: set[str]) -> str:
    """Return a free file name, which is the name itself wherever a file on any system can bear it."""
    safe = "".join(c if c.isprintable() and c not in '/\\:*?"<>|' else "-" for c in unicodedata.normalize("NFC", name))
    safe = safe.encode()[:120].decode(errors="ignore").strip(" .") or "Untitled"
    if _DEVICES.fullmatch(safe) or _EXTENSION.search(safe):
        safe = safe.replace(".", "-") + "-"
    names = chain([safe], (f"{safe} ({n})" for n in count(2)))
    return next(each for each in names if fold(f"{folder}/{each}") not in taken)


class Writer:
    """`magic` is what an import of the same files will link inventory lines to."""

    def __init__(self, magic: MagicNames, classic: bool = False) -> None:
        self.magic, self.classic = magic, classic

    def file(self, record: Record, called: str) -> bytes:
        """Return bytes that read back as exactly this record from a file so called."""
        kind, plain = type(record), self._plain(record)
        got = self._read_back(plain, kind, called)
        if got == record:
            return self._bytes(plain)
        if got is not None:
            also = escapes.also_line(escapes.differences(record, got), got, self.classic)
            text = f"{plain}\n{also}" if kind is Entry else plain + also
            if self._read_back(text, kind, called) == record:
                return self._bytes(text)
        everything = {"name": record.name} | escapes.differences(record, kind("-"))
        return self._bytes(escapes.also_line(everything, None, True))

    def _bytes(self, text: str) -> bytes:
        return text.replace("\n", "\r").encode(MAC_ROMAN) if self.classic else text.encode()

    def _read_back(self, text: str, kind: type[Record], called: str) -> Record | None:
        findings = Findings()
        with contextlib.suppress(Refusal):
            document = Document(Path(called), findings, decode(self._bytes(text), findings), kind, magic=self.magic)
            recognize(document).read(document)
        sound = not findings.problems and [type(record) for record in findings.records] == [kind]
        return findings.records[0] if sound else None

    def _carried(self, text: str) -> str:
        text = _UNPRINTABLE.sub("?", text.replace("\r\n", "\n"))
        return text.encode(MAC_ROMAN, "replace").decode(MAC_ROMAN) if self.classic else text

    def _one_line(self, text: str) -> str:
        return self._carried(text).replace("\n", " ")

    def _plain(self, record: Record) -> str:
        if isinstance(record, Entry):
            return self._carried(record.text)
        if isinstance(record, Category):
            return "".join(f"{self._good(good)}\n" for good in record.items)
        fields = sorted(labels.stored_fields(type(record)), key=lambda f: (isinstance(f.form, Prose), f.many))
        return "".join(f"{line}\n" for field in fields for line in self._field(record, field))

    def _field(self, record: Record, field: Field) -> Iterator[str]:
        kind, value = type(record), field.get(record, None)
        always = field.key == "name" or labels.is_statistic(field)
        if value == field.get(kind("-"), None) and not always:
            return
        if isinstance(field.form, LineForm):
            lines = [self._line(part, field.form) for part in value]
        elif field.many:
            lines = [self._one_line(part) for part in value]
        elif isinstance(field.form, PictureForm):
            lines = self._carried(value).splitlines()
        elif isinstance(field.form, Prose):
            lines = self._carried(value).split("\n")
        else:
            yield f"{field.label}: {self._one_line(field.form.write(value))}"
            return
        yield f"{field.label}:"
        for n, line in enumerate(lines):
            between_paragraphs = not line.strip() and 0 < n < len(lines) - 1
            yield labels.GUARD + line if labels.wants_guard(line, kind) and not between_paragraphs else line

    def _line(self, value: S, form: LineForm[S]) -> str:
        text = self._one_line(form.as_cells(value))
        try:
            changes = escapes.differences(value, read_line(text, form, self.magic))
        except Refusal:
            return text
        return self._with_cell(text, form, escapes.as_json(changes, self.classic)) if changes else text

    def _good(self, good: Item) -> str:
        text = self._one_line(GOOD.write(good))
        if not good.type and not good.points:
            text = text.removesuffix(",0") if good.weight else text.removesuffix(",0,0")
        row = cells.split(text, ",")
        try:
            changes = escapes.differences(good, goods.read_good(row._replace(extra="{}")))
        except Refusal:
            return text
        if goods.remark_in(row) or not goods.is_good(row):  # any escape says that the name is meant
            changes["name"] = good.name
        # Quoted like any cell, so that it survives a spreadsheet.
        return self._with_cell(text, GOOD, join_cells([escapes.as_json(changes, self.classic)])) if changes else text

    @staticmethod
    def _with_cell(text: str, form: LineForm[S], cell: str) -> str:
        given = len(cells.split(text, ",").cells)
        return text.rstrip(",") + "," * (len(form.cells) - max(given, 1) + 1) + cell
