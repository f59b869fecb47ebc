"""Reads the kinds that are written as `Label: value` lines, with the labels of their editors."""

import re
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from ....fields.field import Field, LineForm, RealStatistic
from ....fields.forms import Prose
from ....fields.grids import PictureForm
from ....fields.records import FIELDS
from ....rules.model.records import Area, Individual, MagicItem, RandomTable, Record, Species, Spell
from ....rules.model.refusal import Refusal, nearest
from ....rules.model.values import STATISTICS
from ...parsing import cells
from ...parsing.amounts import NOTHING, Notation
from ...parsing.document import Document, MagicNames
from ...parsing.findings import Findings
from ..text_file import read_text_file
from .entries import read_line, tidied

LABELLED: tuple[type[Record], ...] = (Species, Spell, Individual, MagicItem, Area, RandomTable)
GUARD = "\\"  # in front of a line of a block that would otherwise be taken for a label, or dropped as blank

_LABEL = re.compile(r"([^:：]{1,60})[:：](.*)")
_USUAL = {"race": "species", "gender": "sex", "xp": "experience"} | {name[:3]: name for name in STATISTICS}
_PADDING = " \t,;"  # what a spreadsheet adds to the short lines


class Block(NamedTuple):
    field: Field
    line: int
    text: str
    value: str  # what follows the label on its own line
    below: list[tuple[int, str]]


def likely_kinds(document: Document) -> list[type[Record]]:
    lines = document.first_lines
    if document.is_markdown and not any(label_in(line, kind) for line in lines[:1] for kind in LABELLED):
        return []  # a note's properties and fences have labels too
    known = {kind: {found[0].key for line in lines if (found := label_in(line, kind))} for kind in LABELLED}
    most = max(map(len, known.values()))
    best = [kind for kind, keys in known.items() if len(keys) == most]
    return best if most > 3 or (most > 1 and any(label_in(line, best[0]) for line in lines[:2])) else []


def read(document: Document) -> None:
    read_text_file(document, partial(_records_in, document))


def _key(label: str) -> str:
    return re.sub(r"[\s_.\u2010-\u2015\u200b\ufeff-]+", "", label).casefold()


@cache
def stored_fields(kind: type[Record]) -> tuple[Field, ...]:
    return tuple(field for field in FIELDS[kind] if not isinstance(field, RealStatistic))


@cache
def _labels(kind: type[Record]) -> dict[str, Field]:
    """Return the fields by their labels, by their keys in a TOML file, and by what players usually call them."""
    fields = stored_fields(kind)
    # "Range: far" in a description is prose, so the fields of the grid go by their longer labels alone.
    labels = {_key(f.key): f for f in fields if not f.on_grid} | {_key(f.label): f for f in fields}
    return {word: labels[label] for word, label in _USUAL.items() if label in labels} | labels


def is_statistic(field: Field) -> bool:
    return field.key.rpartition(".")[2] in STATISTICS


def label_in(line: str, kind: type[Record]) -> tuple[Field, str] | None:
    match = _LABEL.match(line.strip())
    field = _labels(kind).get(_key(match[1])) if match else None
    return (field, match[2].strip()) if match and field else None


def wants_guard(line: str, kind: type[Record]) -> bool:
    bare = line.lstrip(GUARD)
    return not bare.strip() or bare.startswith("Also:") or label_in(bare, kind) is not None


def _unguarded(line: str, kind: type[Record]) -> str:
    return line[1:] if line.startswith(GUARD) and wants_guard(line, kind) else line


@lru_cache(maxsize=256)
def _label_meant(word: str, kind: type[Record], cutoff: float) -> str | None:
    return nearest(word, [field.label for field in stored_fields(kind)], cutoff)


def _why_not_a_label(line: str, kind: type[Record]) -> str:
    if ":" not in line:
        return "it has no label: write Label: value"
    guess = _label_meant(line.partition(":")[0][:60].strip(), kind, 0.6)
    return "there is no such label: " + (f"did you mean {guess}?" if guess else "use those that the editor shows")


def _records_in(document: Document, text: str) -> Findings:
    """Return the text's records: none, if it has no label of the document's kind."""
    kind, findings = document.kind, Findings(document.findings.file)
    assert kind is not None
    blocks: list[Block] = []
    above = []
    for number, line in enumerate(text.split("\n"), 1):
        if found := label_in(line, kind):
            blocks.append(Block(found[0], number, line, found[1], []))
        elif blocks:
            blocks[-1].below.append((number, line))
        elif line.strip(_PADDING):
            above.append((number, line))
    if not blocks:
        return findings
    for number, line in above:
        if re.search(r"[:=]|^\W*\w+\s+[0-9]+\W*$", line) and not line.startswith("#"):
            findings.problem(_why_not_a_label(line, kind), number, line)
        else:
            findings.note("taken as a title", number, line)
    groups = _groups(blocks)
    if len(groups) > 1:
        findings.note(f"it holds {len(groups)} records, one from each Name line on")
    findings.records += [_Reader(kind, document.magic, findings).record(document.name, group) for group in groups]
    return findings


def _groups(blocks: list[Block]) -> list[list[Block]]:
    """Return each record's blocks. Several records may share a file if each opens with its name."""
    starts = [n for n, block in enumerate(blocks) if block.field.key == "name"]
    groups = [blocks[start:end] for start, end in zip(starts, [*starts[1:], len(blocks)], strict=False)]
    several = starts[:1] == [0] and all(_is_another(earlier, later) for earlier, later in pairwise(groups))
    return groups if several else [blocks]


def _is_another(earlier: list[Block], later: list[Block]) -> bool:
    """Return whether a Name line opens a record, and is no slip and no line of a description."""
    last = earlier[-1]
    if last.below and not last.below[-1][1].strip():
        return len(earlier) > 1
    repeats = {block.field.key for block in earlier[1:]} & {block.field.key for block in later[1:]}
    return bool(repeats) or (len(earlier) > 1 and len(later) > 1 and not isinstance(last.field.form, Prose))


class _Reader:
    def __init__(self, kind: type[Record], magic: MagicNames, findings: Findings) -> None:
        self.kind, self.magic, self.findings = kind, magic, findings

    def record(self, name: str, blocks: list[Block]) -> Record:
        record = self.kind(name)
        first: dict[str, Block] = {}
        for block in blocks:
            field = block.field
            if field.many:
                record = field.put(record, (*field.get(record, None), *self._list(block)), None)
                continue
            try:
                value = self._prose(block) if isinstance(field.form, Prose) else self._single(block)
                if isinstance(field.form, PictureForm):
                    value = field.form.read(f"{value}\n", field.label, None)
                if value is None:
                    continue
                if field.key in first and value != field.get(record, None):
                    raise Refusal(f"line {first[field.key].line} gives {field.label} too, and was taken: remove one")
                record = field.put(record, value, None)
                first.setdefault(field.key, block)
            except Refusal as refusal:
                self.findings.problem(refusal, block.line, block.text)
        statistics = [f for f in stored_fields(self.kind) if is_statistic(f)]
        if unsaid := [f"{f.label} {f.get(record, None)}" for f in statistics if f.key not in first]:
            self.findings.note(f"statistics that {record.name} lacks are as usual: {', '.join(unsaid)}")
        return record

    def _prose(self, block: Block) -> str:
        lines = [block.value, *(line.rstrip() for _, line in block.below)]
        for number, line in block.below[:200]:
            is_like_a_label = re.fullmatch(r"[^:]+:[\s0-9]*", line) and line[0] != GUARD
            if is_like_a_label and (meant := _label_meant(line.partition(":")[0][:60].strip(), self.kind, 0.8)):
                self.findings.note(f"kept in the {block.field.label}; did you mean {meant}?", number, line)
        filled = [n for n, line in enumerate(lines) if line.strip(_PADDING)]
        kept = lines[filled[0] : filled[-1] + 1] if filled else []
        return "\n".join(_unguarded(line, self.kind) for line in kept)

    def _content(self, block: Block) -> list[tuple[int, str]]:
        lines = [(number, line.strip()) for number, line in block.below if line.strip(_PADDING + "-=_*")]
        for number, line in lines:
            if line.startswith("#"):
                self.findings.note("taken as a comment", number, line)
        return [(number, line) for number, line in lines if not line.startswith("#")]

    def _single(self, block: Block) -> object:
        value, below = block.value.strip(_PADDING), self._content(block)
        if not value and below and ":" not in below[0][1]:
            value = below.pop(0)[1]
        for number, line in below:
            self.findings.problem(_why_not_a_label(line, self.kind), number, line)
        if re.fullmatch(r'"[^"]+"', value):
            value = value[1:-1]
        field = block.field
        return field.form.read(tidied(field, value, Notation()), field.label, None) if value else None

    def _list(self, block: Block) -> list[object]:
        field, found = block.field, []
        lines = self._content(block)
        if block.value.strip(_PADDING).lower() not in NOTHING:
            beside = [block.value] if isinstance(field.form, LineForm) else cells.split(block.value, ",").cells
            lines[:0] = [(block.line, entry) for entry in beside]
        astray = False
        for number, line in lines:
            try:
                if re.fullmatch(r"[^,;:\t\\]+:[\s0-9.,]*", line):
                    astray = line.rstrip(_PADDING).endswith(":")
                    raise Refusal(_why_not_a_label(line, self.kind))
                if astray:
                    raise Refusal("it stands under a label that is not known: mend the label")
                entry = cells.undecorated(_unguarded(line, self.kind))
                if isinstance(field.form, LineForm):
                    found.append(read_line(entry, field.form, self.magic))
                else:
                    found.append(field.form.read(entry.rstrip(_PADDING), field.label, None))
            except Refusal as refusal:
                self.findings.problem(refusal, number, line)
        return found
