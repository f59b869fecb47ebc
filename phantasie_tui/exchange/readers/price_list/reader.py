"""Reads store categories from the book's store files, and from price lists as people keep them."""

import re

from ....rules.model.records import Category, Entry, Record
from ...parsing.cells import Row
from ...parsing.document import Document
from ...parsing.findings import Findings
from ..table_signs import has_ruled_table
from ..text_file import read_text_file
from .columns import why_unpriced
from .rows import PriceList


def likely_kinds(document: Document) -> list[type[Record]]:
    if document.has_extension(".csv", ".tsv"):
        return [Category]
    if has_ruled_table(document.text):  # the reader of pages has found no prices in it
        return []
    trial = PriceList("trial", Findings()).read("\n".join(document.first_lines), document.is_markdown)
    if trial.unread_goods > 0 and 2 * trial.unread_goods >= trial.rows:
        return [Category]
    failed, categories = len(trial.findings.problems), len(trial.findings.records)
    introductions = categories if categories > 1 else 0  # a sentence under each heading
    mostly_goods = trial.goods >= failed and 2 * trial.goods + categories + introductions > trial.rows
    return [Category] if trial.goods and (trial.headed or mostly_goods) else []


def read(document: Document) -> None:
    def read_body(body: str) -> Findings | None:
        listed = PriceList(document.name, Findings(document.findings.file))
        listed.read(_without_asides(document, body) if document.is_markdown else body, document.is_markdown)
        problems = listed.findings.problems
        if document.likely_kinds and not listed.priced and listed.goods < max(len(problems), 1):  # and not asked for
            found = Findings(document.findings.file, [Entry(document.name, document.text)])
            _say_why_unread(listed, found)
            return found if body.strip() else None
        if listed.headed and not listed.goods and not problems:
            document.findings.note("it has a header but no goods, so it was skipped")
            return None
        if not listed.goods and not document.kind_is_guessed and not listed.unread_goods and not listed.headed:
            for number, line in enumerate([] if problems else body.split("\n"), 1):
                if line.strip():
                    listed.findings.problem("it is no good: write a name, a comma and a price", number, line)
            return Findings(document.findings.file, problems=problems)
        if listed.goods and listed.has_prose and not document.has_extension(".csv", ".tsv"):
            listed.findings.records.insert(0, Entry(document.name, document.text))
        ends = (re.search(r"[a-z][.!?][\"”]?$", line[-3:]) for line in body.split("\n"))
        is_a_list = listed.goods or listed.unread_goods or (listed.headed and problems)
        is_all_wrong = not is_a_list and 2 * len(problems) > listed.rows and not any(ends)  # as against prose
        return listed.findings if is_a_list or is_all_wrong else Findings(document.findings.file)

    read_text_file(document, read_body)


def _say_why_unread(listed: PriceList, found: Findings) -> None:
    top = listed.top or Row(0, "", [])
    cause = [*listed.findings.problems, "it has no goods"][0].removeprefix(f"{found.file}: ")
    headless = f"its columns are not the book's ({cause}) and need a header, such as Name,Price"
    if len(re.findall(r"[,;\t][0-9]{1,3}[-–][0-9]", top.text)) > 1:
        found.resembles("a random table", 0, "it has several columns of ranges (keep one, and put it first)")
    elif why := headless if re.fullmatch("[0-9.]+", top.cell(1)) else why_unpriced(top):
        found.resembles("a price list", 0, why)
    else:
        found.note("no column is called Price or holds the throws of dice, so it is kept whole in the journal")


def _without_asides(document: Document, text: str) -> str:
    """Return Markdown with blank lines for its comments, fences and front matter."""
    blocks = (block for block in document.blocks if block.kind not in ("fence", "front matter"))
    kept = {number for block in blocks for number in range(block.first, block.last + 1)}
    return "\n".join(line if number in kept else "" for number, line in enumerate(text.split("\n"), 1))
