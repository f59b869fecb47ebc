"""Random tables that are lists: `d12 Title` over bare lines, or lines such as `1-10 A tomb`."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ....rules.model.dice import expression
from ....rules.model.records import RandomTable
from ...parsing import cells
from ...parsing.document import Document
from ...parsing.markdown import Block
from .. import text_file
from . import ranges
from .draft import Draft, Result, add_tables, row_text
from .ranges import DASH, NO_THROWS, OPEN, RANGE, Span, ascend, dice_in, fill, span_in, title_and_dice

_NUMBERED = re.compile(rf"[\[(]?(?!\+)({RANGE})(?:[.:)\]]+(?![0-9]) *|\s+|$)(?:(?:{DASH}|[:=]) +)?(.*)", re.IGNORECASE)
ASKS = re.compile(r"\b(?:roll|throw|random|table|determine|rumou?r|würf|wirf|lance|tira)|[0-9]\):$", re.IGNORECASE)
_COLUMN_TITLE = re.compile(r"|results?|(?:on|and|for|to) .*", re.IGNORECASE)
_CELLS = re.compile(r"[;|]|^\W*\w+\W?,|, [0-9]")  # or the figures of a creature
_BRACKETED = re.compile(r"\(1?[dD][0-9]+\)$")
_LONGEST_TITLE = 120
_PAGE_BREAK = re.compile(r"\\(?:page|column)\w*|\{\{(?:pageNumber|footnote).*|Page [0-9]+(?: of [0-9]+)?")
CONTINUED = re.compile(r"[ ,(–—-]{0,3}\bcont(?:inued|'d|d?\.)\)?", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    text: str  # with the number of an item, but no bullet
    block: Block
    depth: int = 0  # of the item that it begins
    span: Span | None = None
    words: str = ""  # that follow its range
    dice: tuple[str, ...] = ()
    is_heading: bool = False


def lines_of(blocks: Sequence[Block]) -> list[Line]:
    """Return the lines, without a page break or the title that is repeated after it, between two rows."""
    lines, titles, reached = list[Line](), set[str](), OPEN
    for block, line in ((each, line) for each in blocks for line in each.lines):
        text = " ".join(f"{line.mark * line.mark[:1].isdigit()} {line.text.lstrip('•')}".split())
        found = None if block.level or line.text.count("\t") > 1 else _NUMBERED.fullmatch(text)
        span, words = (span_in(found[1]), found[2]) if found else (None, "")
        depth = line.depth * bool(line.mark) or int(line.text[:1] == "•" or line.mark == "-")
        while span and span[0] == reached + 1 and not lines[-1].span and CONTINUED.sub("", lines[-1].text) in titles:
            lines.pop()
        if span:
            heads = [each for each in lines[-2:] if not each.span and (each.is_heading or _title(each)[1])]
            titles.update(title for each in heads for title in (each.text, _title(each)[0]))
            reached = span[1]
        if text.strip(",; ") and (line.mark or not _PAGE_BREAK.fullmatch(text)):
            lines.append(Line(line.number, text, block, depth, span, words, tuple(dice_in(text)), bool(block.level)))
    return lines


def read(document: Document) -> None:
    """Read lines that have no dice, and are a table only by the user's word or their folder's name."""
    lines = lines_of([block for block in document.blocks if block.kind not in ("front matter", "fence", "heading")])
    if document.has_extension(".csv"):  # of one column
        lines = [line._replace(text=", ".join(filter(None, cells.split(line.text, ",").cells))) for line in lines]
    drafts, plain = [], len({line.block for line in lines}) == 1 and not document.is_markdown
    for own in (list(section) for _, section in groupby(lines, lambda line: line.block.headings)):
        first = next((n for n, line in enumerate(own) if line.depth), 0)
        results, end = _bare(own, first, len(own)) if own[first].depth else ([_result(line) for line in own], len(own))
        name, dice = title_and_dice("".join(own[0].block.path[-1:]))
        description = "\n".join(line.text for line in own[:first] + own[end:])
        drafts.append(Draft(name, dice, results, description, own[0].number, own[0].text))
        plain = plain and len(results) > 1 and all(len(line.text) <= 200 for line in own)
    if not drafts or (document.kind_is_guessed and not plain):
        text_file.read_entry(document)
    else:
        add_tables(drafts, document)


def lists_in(lines: Sequence[Line], document: Document) -> Iterator[tuple[Draft, list[Line]]]:
    """Yield each list that proves to be a table, with the lines that it leaves nothing of."""
    at = free = 0  # the lines before `free` are spoken for
    sure = document.kind is RandomTable and not document.kind_is_guessed
    while at < len(lines):
        first, caption = lines[at], _caption(lines[max(free, at - 3) : at])
        results, end = _numbered(lines, at)
        spans = [result.span for result in results]
        ranged = ascend(spans) and any(span and span[0] < span[1] < OPEN for span in spans)
        headings = [line.text for line in caption.above if line.is_heading]
        named = caption.dice if caption.asks or ranged else []
        if spans and headings and not caption.dice:  # under `## Omens (d6)`
            named = dice_in(", ".join(each for title in first.block.path[::-1] for each in _BRACKETED.findall(title)))
        dice = next((each for each in named if fill(spans, each)), "")
        if not dice and not ranged and (bare := _bare_under(caption, lines, at, document)):
            dice, (results, end) = caption.dice[0], bare
        elif not ascend(spans):
            at = end - 3 if len(spans) > 3 else at + 1
            continue
        elif not dice and caption.is_title and 4 * ranges.closed_ends(spans)[1] >= 3 * expression(caption.dice[0]).most:
            dice = caption.dice[0]  # it is nearly whole, and its faults are named by row
        measured = any(NO_THROWS.search(line.text) for line in caption.above[-1:]) or NO_THROWS.match(first.words)
        is_usual = ranges.usual_dice(spans) or (at < 3 and end == len(lines) and ranges.closed_ends(spans)[0] <= 1)
        if dice or sure or (ranged and is_usual and ranges.mostly_adjoin(spans) and not measured):
            draft = Draft("", dice, results, line=first.number, source=first.text)
            yield draft, [*_name(draft, caption, first), *lines[at:end]]
            at = free = end
            continue
        headings += [document.name, *first.block.path] if headings else []
        if ranged or caption.asks or any(h.startswith(f"{len(spans)} ") or ASKS.search(h) for h in headings):
            document.findings.resembles("a random table", first.number, "it names no dice that its rows fill")
        at = next((n for n in range(at + 1, end) if lines[n].depth > max(1, first.depth)), end)  # a list within it


class _Caption(NamedTuple):
    """What the lines above a list say of it."""

    above: Sequence[Line]
    dice: Sequence[str] = ()
    name: str = ""
    is_title: bool = False  # such as `d6 Omens`, and no sentence
    asks: bool = False  # for a throw
    at: int = 0  # which of the lines has the dice


def _caption(above: Sequence[Line]) -> _Caption:
    for at, line in reversed(list(enumerate(above))):
        name, dice = _title(line)
        if dice:
            return _Caption(above, [dice], name, True, True, at)
        asks = bool(line.dice and ASKS.search(line.text[-150:]) and dice_in(line.text[-150:]))
        if line.dice and (line is above[-1] or (asks and not above[-1].text.endswith(":"))):
            return _Caption(above, line.dice, asks=asks, at=at)
        if line.is_heading and not (at and above[at - 1].number == line.number - 1):  # or it describes `d6 Omens`
            return _Caption(above[at:])
    return _Caption(above)


def _name(draft: Draft, caption: _Caption, first: Line) -> list[Line]:
    """Give the draft its name and description, and return the lines that were only titles."""
    titles, below = ([caption.above[caption.at]], caption.above[caption.at + 1 :]) if caption.is_title else ([], [])
    draft.name = caption.name or title_and_dice("".join(first.block.path[-1:]))[0]
    draft.description = re.sub(r" ?\\n ?", "\n", "\n".join(line.text for line in below))
    for line in caption.above[:1]:  # the file may open with a fuller title
        is_fuller = caption.name.lower() in line.text.lower() and not cells.is_a_sentence(line.text)
        if line.number == 1 and is_fuller and not line.is_heading and not line.dice:
            draft.name, titles = line.text.rstrip(":"), [line, *titles]
    return titles


def _title(caption: Line) -> tuple[str, str]:
    """Return the name and the dice in a line, if it is a title. A sentence may open or end with dice too."""
    name, dice = title_and_dice(caption.text) if caption.dice else ("", "")
    name = "" if _COLUMN_TITLE.fullmatch(name) else name
    if not dice or len(re.findall("[0-9]+", name)) > 3:  # the figures of a creature, ending in its `bite (d4)`
        return "", ""
    stopped = caption.text.endswith(".") and not caption.text.endswith("...")
    counted = caption.text[0].isdigit() and name[:1].islower()  # 1d4 rounds
    longest = 6 if caption.text.rstrip(":").endswith((")", "]")) else 0
    spoken = caption.text.startswith(name) and len(name.split()) > longest and re.search(" [a-z]", name)
    is_prose = stopped or counted or spoken or len(caption.text) > _LONGEST_TITLE or _CELLS.search(caption.text)
    return ("", "") if is_prose and not caption.is_heading else (name, dice)


def _bare_under(caption: _Caption, lines: Sequence[Line], at: int, page: Document) -> tuple[list[Result], int] | None:
    """Return rows with no ranges, if there are as many as the dice have throws and they are not prose."""
    first, between = lines[at], caption.above[caption.at + 1 :]
    if not caption.asks or first.is_heading or any(line.depth or not caption.is_title for line in between):
        return None
    head, faces = caption.above[caption.at], len(ranges.outcomes_of(caption.dice[0]))
    only_dice = sum(line.text.removeprefix("1") in line.dice for line in lines[max(0, at - 2) : at + 2])
    if not faces or head.depth >= max(1, first.depth) or (only_dice > 1 and not first.depth):  # a column of damage
        return None
    results, end = _bare(lines, at, faces)
    texts = [line.text for line in lines[at:end]]
    if not first.depth:  # only their count sets such lines apart from prose
        wrapped = any(text[0].islower() for text in texts) and any(text.endswith(".") for text in texts)
        figures = not head.is_heading and (re.search("[0-9]", caption.name) or all(": " in text for text in texts))
        counts = head.is_heading and head.text[0].isdigit() and texts[0].endswith(".")  # a heading of `1d4 Goblins`
        apart = not caption.is_title or not all(line.is_heading for line in between)
        if (wrapped and head.text[0] not in "dD") or figures or counts or apart:
            return None
    opens, most = bool(re.match("1?[dDW][0-9%]", head.text)), 2 * len(results) > faces and not first.span
    is_plain = opens or head.is_heading or faces > 4 or ASKS.search(head.text)  # `Ash Staff (d4)` gives its damage
    is_whole = len(results) == faces or (opens and most and head.number == 1 and not head.is_heading)
    if is_plain and most and first.depth and not is_whole:
        page.findings.resembles("a random table", first.number, f"its items do not fill {caption.dice[0]}")
    return (results, end) if is_plain and is_whole and len(results) > 1 else None


def _result(line: Line) -> Result:
    return Result(None, row_text(line.text.removeprefix("1. ")), line.number)  # Markdown lets every item be 1


def _joined(result: Result, line: Line) -> Result:
    joint = "; " if line.depth and not result.text.endswith((".", ":")) else " "
    return result._replace(text=f"{result.text}{joint}{row_text(line.text)}".strip("; "))


def _numbered(lines: Sequence[Line], first: int) -> tuple[list[Result], int]:
    """Return the numbered rows from here on, and where they end. Other lines go on from the row above."""
    results, top, reached = list[Result](), lines[first], 0
    for at in range(first, len(lines)):
        line, within = lines[at], bool(results) and lines[at].block is lines[at - 1].block
        if not top.span or line.is_heading or 0 < line.depth < top.depth:
            return results, at
        awaited = reached + 1 in [each.span[0] for each in lines[at + 1 : at + 12] if each.span][:2]
        nested = line.depth > top.depth and (top.depth or not re.match(r"[0-9]+[.)]", line.text))
        unfinished = not line.text[0].isupper() or lines[at - 1].text.endswith(",") or (top.depth and not line.depth)
        if line.span and not nested and not (within and _is_wrapped(line, top, line.span[0] == reached + 1, awaited)):
            if results[1:] and line.span[0] <= top.span[0] < 100 and (line.span[0] or len(results) != 9):
                return results, at
            results.append(Result(line.span, row_text(line.words), line.number))
            reached = line.span[1]
        elif nested or (awaited and (within or top.depth)) or (within and unfinished and not _title(line)[1]):
            results[-1] = _joined(results[-1], line)
        else:
            return results, at
    return results, len(lines)


def _is_wrapped(line: Line, top: Line, follows: bool, awaited: bool) -> bool:
    """Return whether a line opens with a number only because the row above was too long, as in `3 seconds`."""
    small = line.words[:1].islower()
    return not line.depth and (small or not follows if awaited else small and not (follows or top.words[:1].islower()))


def _bare(lines: Sequence[Line], first: int, faces: int) -> tuple[list[Result], int]:
    """Return a row with no range for each line or item from here on, and where they end."""
    results, top, last = list[Result](), lines[first], min(len(lines), first + 20 * faces)
    spaced = len(top.block.lines) == 1 and not top.depth
    for at, line in enumerate(lines[first:last], first):
        apart = line.block is not top.block and not (spaced and line.block.kind == top.block.kind)
        is_next_title = len(results) >= min(faces, 100) and not line.depth and _title(line)[1]
        if apart or is_next_title or 0 < line.depth < top.depth:
            return results, at
        if line.depth == top.depth:
            results.append(_result(line))
        else:
            results[-1] = _joined(results[-1], line)
    return results, last
