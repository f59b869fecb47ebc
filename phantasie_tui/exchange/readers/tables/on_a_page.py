"""The random tables of a page: those in columns, and those that are lists."""

import re
from collections import Counter
from itertools import groupby, pairwise

from ....rules.model.records import RandomTable
from ....rules.model.shelf import fold
from ...parsing.cells import Row
from ...parsing.document import Document
from ...parsing.markdown import Block, captions
from ...parsing.markup import from_markdown
from .columns import drafts_in
from .draft import Draft, add_tables
from .listed import ASKS, CONTINUED, lines_of, lists_in
from .ranges import ascend, dice_in, follows, span_in, spans_in, title_and_dice

_TITLE_OR_ASKING = rf".{{0,129}}(?<![^.]\.)$|.*(?:oll|\):|(?i:{ASKS.pattern}))"  # a plain sentence heads no list
_NUMBER_OR_DICE = re.compile(rf"^(?:\W|<\w+>){{0,6}}[0-9]|^(?={_TITLE_OR_ASKING}).*[^\W\d][0-9%]", re.MULTILINE)
_BLOCK_ID = re.compile(r"(?:^|\s)\^([\w-]+)\Z")  # by which Obsidian links to what stands above it
_FOR_OBSIDIAN = re.compile(r"\^[\w-]+|`dice: *\[[^`]*`")  # such an id, or the button that draws from it


def take(document: Document, blocks: list[Block]) -> list[Block]:
    tables, parts = _tables(blocks)
    within = (each for each in document.blocks if any(line.depth > 1 for line in each.pieces))  # even of a stat block
    drafts, taken = _in_columns(document, tables)
    taken |= {part for part, first in parts.items() if first in taken}
    free = _may_hold_lists(sorted({*blocks, *within} - {*parts, *taken}, key=lambda block: block.first))
    for is_free, run in groupby(document.blocks, free.__contains__):
        lines = [line for line in lines_of(list(run) if is_free else []) if not _FOR_OBSIDIAN.fullmatch(line.text)]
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
    for block, rows in ((each, each.rows) for each in blocks if each.rows):
        first = next(reversed(tables), block)
        above, body = tables.get(first, []), rows[not span_in(rows[0].cell(0)) :]
        alike = above and body and (rows[0].cells == above[0].cells or body == rows or CONTINUED.search(rows[0].text))
        goes_on = alike and follows(span_in(body[0].cell(0)), [span_in(cell) for cell in above[-1].cells[::2]])
        parts[block] = first if goes_on and body[0].cell(0) != above[len(above) > 1].cell(0) else block
        tables[parts[block]] = rows if parts[block] is block else above + body
    return tables, parts


def _in_columns(document: Document, tables: dict[Block, list[Row]]) -> tuple[list[tuple[Block, Draft]], set[Block]]:
    found: list[tuple[str, Block, Draft]] = []
    taken, titles, aboves = set[Block](), dict(captions(document.blocks, tables)), [None, *document.blocks]
    for above, block in (pair for pair in zip(aboves, document.blocks, strict=False) if pair[1] in tables):
        (caption, words), heading = titles.get(block, (block, "")), "".join(block.path[-1:])
        title, dice = title_and_dice(words or heading)
        named = [dice, *dice_in(above.text if above and above.kind in ("paragraph", "list") else ""), *dice_in(heading)]
        drafts = drafts_in(tables[block], named, sure=len(tables) == 1 and document.kind is RandomTable)
        found += ((title, block, draft) for draft in drafts)
        if drafts and not any(draft.problems for draft in drafts):  # or the page keeps the row that was left out
            taken |= {block, caption} if caption.first == caption.last else {block}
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
    counted = ascend(spans_in(rows[1:])) and span_in(rows[1].cell(0)) and re.match("(?i)result|#|$", rows[0].cell(0))
    return bool(counted) or any(any(spans_in(rows[1:], n)) for n in thrown)


def _offer_to_links(document: Document, tables: dict[Block, list[Row]], drafts: dict[Block, Draft]) -> None:
    """Note each table or list that has an id. One with no dice is a random table only if a link draws from it."""
    for above, block in zip([None, *document.blocks], document.blocks, strict=False):
        if (found := _BLOCK_ID.search(block.source)) and (owner := block if found.start() else above):
            outermost = (piece for piece in owner.pieces if piece.depth == 1 and piece.mark)
            items = (Row(item.number, "", [_BLOCK_ID.sub("", from_markdown(item.source))]) for item in outermost)
            draft = drafts.get(owner) or Draft(f"{document.name}: {found[1]}", line=owner.first)
            draft.cells = tables.get(owner) or [Row(owner.first, "", []), *items]
            document.linkable[found[1].lower()] = draft
