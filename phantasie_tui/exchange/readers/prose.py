"""No word is lost: a file comes in whole as a journal entry if its records leave any of its prose out."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ...rules.model import limits
from ...rules.model.records import Entry, Record
from ...rules.model.shelf import Key, fold, key_of
from ..parsing import escapes
from ..parsing.cells import is_a_sentence
from ..parsing.decoding import readable_name
from ..parsing.document import Document

_WORD = re.compile(r"[^\W\d_]{3,}")
_LABEL = re.compile(r"^[\w -]{1,30}:")
_STOP = re.compile(r"[.!?][\"”’')*_]*$")
_MEASURE = re.compile(r"[0-9] ?\w{1,3}\.$")
_ROW = re.compile(r"\t|^\||[,;] ?[0-9][0-9.,; ]*$")


def keep_whole(document: Document) -> None:
    findings = document.findings
    if findings.is_adventure:  # whose other entries are only parts of it
        findings.add(whole := Entry(f"{document.name[:60]} (whole text)", document.text))
        findings.note(f"so that no word is lost, it is also the journal entry {whole.name}")
    elif not any(isinstance(record, Entry) for record in findings.records):
        findings.add(Entry(document.name, document.text))


def _sentences(document: Document) -> list[str]:
    if document.has_extension(".csv", ".tsv"):
        return []
    lines = (line.strip(" <>-%") for line in escapes.without_also(document.text)[0].split("\n") if line.count(" ") > 1)
    return [line for line in lines if not _ROW.search(line) and (is_a_sentence(line) or line.endswith("!"))]


def keep_if_left_out(document: Document) -> None:
    """Compare the file's sentences with what was made of it, whichever reader that was."""
    made = [*document.findings.records, *document.findings.creatures]
    sentences = _sentences(document) if made and not any(isinstance(each, Entry) for each in made) else []
    kept = set(_WORD.findall(repr(made).replace("\\n", " ").casefold())) if sentences else set()
    for sentence in sentences:
        lost = set(_WORD.findall(_LABEL.sub("", sentence).casefold())) - kept
        is_stopped = _STOP.search(sentence) and not _MEASURE.search(sentence)
        if len(lost) >= (1 if is_stopped else 3):  # a long row loses a unit or two
            keep_whole(document)
            return


def keep_despite_clashes(documents: Sequence[Document]) -> None:
    """Of two records of one name only one may come in, so keep both pages, each under a name of its own."""
    first: dict[Key, tuple[Record, Document]] = {}
    clashing: dict[int, Document] = {}
    for document in documents:
        for record in document.findings.records:
            earlier, its_page = first.setdefault(key_of(record), (record, document))
            if earlier != record and not (isinstance(record, Entry) and document.findings.is_adventure):
                clashing |= {id(its_page): its_page, id(document): document}
    for document in filter(_sentences, clashing.values()):
        keep_whole(document)
    texts: dict[str, str] = {}
    for document in documents:
        for at, entry in enumerate(records := document.findings.records):
            if isinstance(entry, Entry) and (name := _free_name(entry, document, texts)) != entry.name:
                records[at] = replace(entry, name=name)
                document.findings.note(f"an earlier file has its name, so it is the journal entry {name}")


def _free_name(entry: Entry, document: Document, texts: dict[str, str]) -> str:
    name, n = entry.name, 0
    while texts.setdefault(fold(name), entry.text) != entry.text:
        folder, n = readable_name(document.path.absolute().parent.name)[:40], n + 1
        ending = f" ({folder})" if n == 1 else f" ({folder} {n})"
        name = entry.name[: limits.NAME_LENGTH - len(ending)] + ending
    return name
