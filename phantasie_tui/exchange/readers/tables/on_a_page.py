"""The random tables of a page: those in columns, and those that are lists."""

import re
from collections import Counter
from itertools import groupby, pairwise

from ....rules.model.records import RandomTable
from ....rules.model.shelf import fold
from ...parsing import cells
from ...parsing.cells import Row
from ...parsing.document import Document
from ...parsing.markdown import Block
from ...parsing.markup import from_html
from .columns import drafts_in
from .draft import Draft, add_tables
from .listed import ASKS, CONTINUED, lines_of, lists_in
from .ranges import ascend, dice_in, follows, span_in, spans_in, title_and_dice

_TITLE_OR_ASKING = rf".{{0,129}}(?<![^.]\.)$|.*(?:oll|\):|(?i:{ASKS.pattern}))"  # a plain sentence heads no list
_NUMBER_OR_DICE = re.compile(rf"^(?:\W|<\w+>){{0,6}}[0-9]|^(?={_TITLE_OR_ASKING}).*[^\W\d][0-9%]", re.MULTILINE)
_INNER_TABLE = re.compile(r"<table(?:(?!<table).)*?</table>(?=\s*+</td)", re.DOTALL)  # only words of its cell
_BLOCK_ID = re.compile(r"(?:^|\s)\^([\w-]+)\Z")  # by which Obsidian links to what stands above it


def take(document: Document, blocks: list[Block]) -> list[Block]:
    tables, parts = _tables(blocks)
    within = (each for each in document.blocks if any(line.depth > 1 for line in each.pieces))  # even of a stat block
    drafts, taken = _in_columns(document, tables)
    taken |= {part for part, first in parts.items() if first in taken}
    free = _may_hold_lists(sorted({*blocks, *within} - {*parts, *taken}, key=lambda block: block.first))
    for is_free, run in groupby(document.blocks, free.__contains__):
        lines = [line for line in lines_of(list(run) if is_free else []) if not _BLOCK_ID.match(line.text)]
        found = list(lists_in(lines, document))
        drafts += ((own[-1].block, draft) for draft, own in found)
        used = {line for _, own in found for line in own}
        taken |= {line.block for line in used} - {line.block for line in lines if line not in used}
    add_tables(sorted((draft for _, draft in drafts), key=lambda draft: draft.line), document)
    _offer_to_links(document, tables, dict(reversed(drafts)))
    return list(taken)


def _may_hold_lists(blocks: list[Block]) -> set[Block]:
    """Return the blocks of each section that shows a sign of one, since working out their words is slow."""
    worded = [block for block in blocks if block.kind in ("heading", "paragraph", "list", "html")]
    sections = [list(own) for _, own in groupby(worded, lambda block: (block,) if block.level else block.headings[-1:])]
    signs = {b for b in worded if _NUMBER_OR_DICE.search(b.source) or any(p.mark[:1].isdigit() for p in b.pieces)}
    after = pairwise([[], *sections])  # `d6 Omens` may stand above a heading
    return {block for before, own in after if signs.intersection(before[-1:] + own) for block in own}


def _tables(blocks: list[Block]) -> tuple[dict[Block, list[Row]], dict[Block, Block]]:
    """Return the rows of each table by its first block, and each part's first block. A page break may part one."""
    tables, parts = dict[Block, list[Row]](), dict[Block, Block]()
    for block, rows in ((each, rows) for each in blocks if (rows := _rows(each))):
        first = next(reversed(tables), block)
        above, body = tables.get(first, []), rows[not span_in(rows[0].cell(0)) :]
        alike = above and body and (rows[0].cells == above[0].cells or body == rows or CONTINUED.search(rows[0].text))
        goes_on = alike and follows(span_in(body[0].cell(0)), [span_in(cell) for cell in above[-1].cells[::2]])
        parts[block] = first if goes_on and body[0].cell(0) != above[len(above) > 1].cell(0) else block
        tables[parts[block]] = rows if parts[block] is block else above + body
    return tables, parts


def _rows(block: Block) -> list[Row]:
    if block.kind == "html" and "<tr" in block.source:
        source = _INNER_TABLE.sub(lambda inner: re.sub(r"</?t\w+", " <span", inner[0]), block.source)
        parts = (re.split(r"(?=<t[dh]\b)", row)[1:] for row in source.split("<tr")[1:])
        return [Row(block.first, "", list(map(from_html, row))) for row in parts if row]
    if block.kind == "paragraph" and all("\t" in line or line[:1] == "|" for line in block.source.split("\n")):
        mark = "|" if block.source[:1] == "|" else "\t"  # a Markdown table may have lost its rule
        return [cells.split(line.text.removeprefix("|"), mark, line.number) for line in block.lines]
    return block.rows


def _in_columns(document: Document, tables: dict[Block, list[Row]]) -> tuple[list[tuple[Block, Draft]], set[Block]]:
    found: list[tuple[str, Block, Draft]] = []
    taken, siblings, aboves = set[Block](), Counter(block.headings for block in tables), [None, *document.blocks]
    for above, block in (pair for pair in zip(aboves, document.blocks, strict=False) if pair[1] in tables):
        lines = above.lines if above and above.kind in ("paragraph", "list") else []
        words, heading = "".join(line.text for line in lines[-1:]), "".join(block.path[-1:])
        stands_out = lines and (lines[-1].source[:2] in ("**", "__") or siblings[block.headings] > 1 or not heading)
        is_short = len(words) <= 60 and not cells.is_a_sentence(words) and not words.endswith(".")
        captioned = stands_out and is_short and not lines[-1].mark and not re.match(r"[{^!`]|\[\[", words)
        title, dice = title_and_dice(words if captioned else heading)
        named = [dice, *(dice_in(above.text) if above and lines else []), *dice_in(heading)]
        drafts = drafts_in(tables[block], named, sure=len(tables) == 1 and document.kind is RandomTable)
        found += ((title, block, draft) for draft in drafts)
        if drafts and not any(draft.problems for draft in drafts):  # or the page keeps the row that was left out
            taken |= {block, above} if above and captioned and len(lines) == 1 else {block}
        elif not drafts and _resembles_one(tables[block]):
            document.findings.resembles("a random table", block.first, "it names no dice that its rows fill")
    uses = Counter(fold(title) for title, _, _ in found)
    for title, _, draft in found:
        shared = uses[fold(title)] > 1 and draft.name and fold(draft.name) != fold(title)
        if title or not shared or "dice:" not in draft.source:  # Dice Roller's tables seldom have more of a title
            draft.name = f"{title or document.name}: {draft.name}" if shared else title or document.name
    return [(block, draft) for _, block, draft in found], taken


def _resembles_one(rows: list[Row]) -> bool:
    thrown = (n for n, title in enumerate(rows[0].cells) if dice_in(title) or title.lower().startswith("roll"))
    counted = ascend(spans_in(rows[1:])) and re.match("(?i)result|#|$", rows[0].cell(0))
    return bool(counted) or any(any(spans_in(rows[1:], n)) for n in thrown)


def _offer_to_links(document: Document, tables: dict[Block, list[Row]], drafts: dict[Block, Draft]) -> None:
    """Note each table or list that has an id. One with no dice is a random table only if a link draws from it."""
    for above, block in zip([None, *document.blocks], document.blocks, strict=False):
        if (found := _BLOCK_ID.search(block.source)) and (owner := block if found.start() else above):
            items = (item._replace(cells=[_BLOCK_ID.sub("", item.cell(0))]) for item in owner.items)
            draft = drafts.get(owner) or Draft(f"{document.name}: {found[1]}", line=owner.first)
            draft.cells = tables.get(owner) or [Row(owner.first, "", []), *items]
            document.linkable[found[1].lower()] = draft
