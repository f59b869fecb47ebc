"""What the legacy kinds of text file share: a last `Also:` line, and being kept whole if nothing can be read."""

from collections.abc import Callable

from ...rules.model.campaign import KIND_OF
from ...rules.model.records import Entry
from ...rules.model.refusal import Refusal
from ..kinds import FOLDERS
from ..parsing import escapes
from ..parsing.document import Document
from ..parsing.findings import Findings


def read_text_file(document: Document, read_body: Callable[[str], Findings | None]) -> None:
    """Add what the text holds to its findings. `read_body` returns None for a file that is to be skipped."""
    text, kind, name = document.text, document.kind, document.name
    body, also, also_at = escapes.without_also(text, only_last=kind is Entry)
    if (found := read_body(body)) is None:
        return
    if also and kind and (kind in FOLDERS) and (found.records or not body.strip()):
        found.records = found.records or [kind(name)]
        try:
            found.records[-1] = escapes.with_also(found.records[-1], also, found)
        except Refusal as refusal:
            found.problem(refusal, also_at, f"Also: {also}")
            found.records[-1] = Entry(name, text) if kind is Entry else found.records[-1]
    if not found.records and not found.problems and kind and not document.kind_is_guessed:
        found.problem(f"{_why_unread(document)}, so nothing was read: the kind journal would keep it as text")
    elif not found.records and not found.problems:
        found.records.append(Entry(name, text))
        if not document.is_markdown:  # which is prose as a rule
            is_a_list = not kind and len(document.first_lines) > 3 and max(map(len, document.first_lines)) < 60
            hint = ". If each line is a result, give the kind table" if is_a_list else ""
            found.note(f"{_why_unread(document)}, so it is kept whole as the journal entry {name}{hint}")
    document.findings.take(found)


def read_entry(document: Document) -> None:
    """Read a journal entry, or keep as one a text that is in no other format."""
    file, name, is_entry = document.findings.file, document.name, document.kind is Entry
    read_text_file(document, lambda body: Findings(file, [Entry(name, body)] if is_entry else []))


def _why_unread(document: Document) -> str:
    if document.kind:
        return f"it is not laid out as a {KIND_OF[document.kind]} file"
    kinds = " or ".join(KIND_OF[kind] for kind in document.likely_kinds)
    return f"its kind could be {kinds}, and none was given" if kinds else "its layout is not one that we know"
