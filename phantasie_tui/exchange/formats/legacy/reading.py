"""One file's text to records: settling its kind and its name, and keeping whole what has no layout of ours."""

import re
import unicodedata
from collections.abc import Iterable

from ....rules import limits
from ....rules.campaign import KIND_OF, KINDS
from ....rules.records import Area, Category, Entry, Individual, MagicItem, Record, Species, Spell
from ....rules.refusal import Refusal
from . import extras, labels
from .entries import Magic
from .findings import Findings, Progress
from .labels import LABELLED
from .stores import PriceList

FOLDERS: dict[type[Record], str] = {
    Species: "Species",
    Spell: "Spells",
    Individual: "Individuals",
    MagicItem: "Magic Items",
    Entry: "Journal Entries",
    Area: "Areas",
    Category: "Store Files",
}
_KIND_WORDS: dict[str, type[Record]] = (
    {word: kind for name, kind in KINDS.items() for word in (name.replace("-", ""), name.replace("-", "") + "s")}
    | {folder.replace(" ", "").lower(): kind for kind, folder in FOLDERS.items()}
    | {"journalentry": Entry, "storefile": Category, "thestorefiles": Category}
)
_EXTENSIONS = re.compile(r"(?<=.)(\.(txt|text|csv|tsv|tab|md|dat))+$", re.IGNORECASE)
_SAMPLE = 300  # lines by which the kind is judged


def kind_called(word: str) -> type[Record] | None:
    return _KIND_WORDS.get(re.sub(r"[\s_-]", "", word).lower())


def kind_of_folder(nearest_first: Iterable[str]) -> type[Record] | None:
    for folder in nearest_first:
        if kind := kind_called(folder):
            return kind
    return None


def name_of_file(file_name: str) -> str:
    """macOS hands back accents apart from their letters."""
    name = unicodedata.normalize("NFC", _EXTENSIONS.sub("", file_name))
    return name.strip()[: limits.NAME_LENGTH] or "Untitled"


def likely_kinds(text: str) -> list[type[Record]]:
    """The kinds that the contents fit best. Only one means that they leave no doubt."""
    lines = [line for line in extras.without_also(text)[0].split("\n", _SAMPLE)[:_SAMPLE] if line.strip()]
    known = {kind: {found[0].key for line in lines if (found := labels.label_in(line, kind))} for kind in LABELLED}
    most = max(map(len, known.values()))
    best = [kind for kind, keys in known.items() if len(keys) == most]
    if most > 3 or (most > 1 and any(labels.label_in(line, best[0]) for line in lines[:2])):
        return best
    trial = PriceList("trial", Findings()).read("\n".join(lines))
    failed, categories = len(trial.findings.problems), len(trial.findings.records)
    if trial.goods and (trial.headed or (trial.goods >= failed and 2 * trial.goods + categories > trial.rows)):
        return [Category]
    return []


def kind_of_contents(text: str, file_name: str) -> type[Record] | None:
    kinds = likely_kinds(text)
    if not kinds and file_name.lower().endswith((".csv", ".tsv")):
        return Category
    return kinds[0] if len(kinds) == 1 else None


def read_text(
    text: str,
    file_name: str,
    kind: type[Record] | None,
    magic: Magic,
    findings: Findings,
    progress: Progress = lambda share: None,
) -> None:
    """Add what the text holds to `findings`. With no `kind`, it is kept whole."""
    name, (body, also, also_at) = name_of_file(file_name), extras.without_also(text, only_last=kind is Entry)
    found = Findings(findings.file)
    if kind is Entry:
        found.records.append(Entry(name, body))
    elif not text.strip():
        findings.note("it is empty, so it was skipped")
        return
    elif kind is Category:
        listed = PriceList(name, found).read(body, progress)
        if listed.headed and not listed.goods and not found.problems:
            findings.note("it has a header but no goods, so it was skipped")
            return
        if _is_no_list(listed, body):
            found = Findings(findings.file)
    elif kind in LABELLED:
        labels.read_records(body, kind, name, magic, found)
    if also and kind and (kind in FOLDERS) and (found.records or not body.strip()):
        found.records = found.records or [kind(name)]
        try:
            found.records[-1] = extras.with_also(found.records[-1], also, found)
        except Refusal as refusal:
            found.problem(refusal, also_at, f"Also: {also}")
            found.records[-1] = Entry(name, text) if kind is Entry else found.records[-1]
    if not found.records and not found.problems:
        found.records.append(Entry(name, text))
        found.note(f"{_doubt(text, kind)}, so it is kept whole as the journal entry {name}")
    findings.take(found)


def _is_no_list(listed: PriceList, text: str) -> bool:
    """Prose, as against a list of which every line is wrong."""
    problems = len(listed.findings.problems)
    if listed.goods or (listed.headed and problems):
        return False
    has_sentences = re.search(r"[a-z][.!?][\"”]?$", text, re.MULTILINE)
    return 2 * problems <= listed.rows or bool(has_sentences)


def _doubt(text: str, kind: type[Record] | None) -> str:
    if kind:
        return f"it is not laid out as a {KIND_OF[kind]} file"
    kinds = " or ".join(KIND_OF[kind] for kind in likely_kinds(text))
    return f"its kind could be {kinds}, and none was given" if kinds else "its layout is not one that we know"
