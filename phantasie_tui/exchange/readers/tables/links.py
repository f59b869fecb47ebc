"""Lets a row draw from the table that it links to, in whichever file of the import that stands.

Obsidian's Dice Roller writes `dice: 2[[Note^id]]|Column`, and Foundry's reader leaves `@RollTable[id]{{Name}}`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from ....rules.model import limits
from ....rules.model.random_table_rows import can_be_called
from ....rules.model.records import RandomTable
from ....rules.model.shelf import fold
from ...parsing.document import Document
from ...parsing.findings import excerpt
from .draft import Draft, Result, add_tables, row_text
from .ranges import from_formula

_ROLLER = r"`dice[-+a-z]{0,4}: *([^`\n]{1,300})`"
_LINK = re.compile(r"(?P<count>[^][]*?)d?\[\[(?:[^][]*/)?(?P<note>[^][#^]*)#?\^(?P<id>[\w-]+)[^][]*\]\](?P<flags>.*)")
_CALL = re.compile(_ROLLER + r"|@(?P<shelf>RollTable|Compendium)\[(?P<id>\w*)\]\{\{(?P<name>.*?)\}\}")


def link(documents: Sequence[Document]) -> None:
    links = _Links(documents)
    for document in documents:  # every call is followed before any row is written, since it may rename a table
        rows = (row.text for table in _tables(document) for row in table.rows)
        for found in _CALL.finditer("\n".join([document.text.replace("\\|", "|"), *rows])):  # those in prose count too
            links.called(found, document)
    for document in documents:
        findings, written, linked = document.findings, partial(links.written, document), {}
        names = {id(draft.table): draft.name for draft in document.linkable.values()}
        for table in _tables(document):
            rewritten = tuple(replace(row, text=_CALL.sub(written, row.text)) for row in table.rows)
            linked[id(table)] = replace(table, name=names.get(id(table), table.name), rows=rewritten)
        findings.records = [linked.get(id(record), record) for record in findings.records]
        findings.origins = [o._replace(found=linked.get(id(o.found), o.found)) for o in findings.origins]


class _Links:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.by_id = defaultdict[str, list[Document]](list)
        self.names = Counter(fold(table.name) for document in documents for table in _tables(document))
        for document in documents:
            for address in filter(None, document.linkable):
                self.by_id[address].append(document)

    def written(self, caller: Document, call: re.Match[str]) -> str:
        words, called = call[1] or call["name"], self.called(call, caller)
        if not called and call["shelf"] != "Compendium":  # which may as well be an item or an actor
            why = "which was not found, is empty or was not understood"
            caller.findings.note(f"a row draws on {excerpt(words)}, {why}: it stays text")
        return f"{{{called}}}" if called else words

    def called(self, call: re.Match[str], caller: Document) -> str:
        """Return what belongs in braces for a call, or nothing if it cannot be followed."""
        if call["shelf"]:
            address, name = call["id"].lower(), call["name"]
            if homes := self.by_id[address]:
                return self._name(caller if caller in homes else homes[0], address, [])
            return name * (call["shelf"] == "RollTable" and self.names[fold(name)] == 1 and can_be_called(name))
        if not (found := _LINK.fullmatch(call[1])):
            return from_formula(call[1].partition("|")[0])
        address, note, count = found["id"].lower(), fold(found["note"].removesuffix(".md")), found["count"].strip()
        named = [home for home in self.by_id[address] if fold(home.name) == note]
        home = caller if address in caller.linkable and (not named or caller in named) else next(iter(named), None)
        count = count if count.isdecimal() or not count else from_formula(count) or "?"
        if not home or count == "?" or not (name := self._name(home, address, found["flags"].split("|"))):
            return ""
        return f"{name} x{count}" if count else name

    def _name(self, home: Document, address: str, flags: list[str]) -> str:
        draft = home.linkable[address]
        header, rows = [title for row in draft.cells[:1] for title in row.cells], draft.cells[1:]
        if column := next((flag for flag in map(str.strip, flags) if flag and flag in (*header, "xy")), ""):
            chosen = [header.index(column)] if column in header else range(len(header))
            results = [Result(None, row_text(row.cell(n)), row.line) for row in rows for n in chosen if row.cell(n)]
            draft = home.linkable.setdefault(f"{address}|{column}", Draft(f"{draft.name}: {column}", "", results))
        first = len(header) > 1 and header[0].strip("`").startswith("dice:")  # that column only numbers the rows
        whole = (Result(None, row_text("; ".join(row.cells[first:])), row.line) for row in rows if row.cells[first:])
        draft.results = draft.results or list(whole)
        if draft.results and not draft.table and not draft.is_exact:
            add_tables([draft], home)
            self.names[fold(draft.name)] += 1
        # A namesake in another file would be drawn from instead, so the table takes its file's name too.
        if draft.table and (self.names[fold(draft.name)] > 1 or not can_be_called(draft.name)):
            self.names[fold(draft.name)] -= 1
            draft.name = re.sub("[{}]", "", f"{home.name[:60]}: {draft.name}")[: limits.NAME_LENGTH].strip()
        return draft.name if draft.table else ""


def _tables(document: Document) -> list[RandomTable]:
    return [record for record in document.findings.records if isinstance(record, RandomTable)]
