"""A page's blocks as the run of plain lines in which stat blocks are looked for."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ...parsing.creature import SIZES, Creature
from ...parsing.markdown import Block, blocks_of
from ...parsing.markup import without_marks
from .numbers import without_typography

_LINKS = re.compile(r"!\[\[[^][]*\]\]|(?<=\)) ?`dice:[^`]*`|\[\[(?:[^][|]*\|)?([^][]+)\]\]|`dice: ?([^`|]*)[^`]*`")
_FURNITURE = re.compile(r"[-=:\s`]*|\{\{[\w,:%# -]*|\}\}|\{[^{}]*\}|(?:page|column)(?:break)?")  # much is Homebrewery's
_BOLD_START = re.compile(r"[*_]{2,3}([^*_]{1,100}?)(?:[.:][*_]{1,3}|[*_]{1,3}[.:])")
_SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "from", "in", "into", "of", "on", "or", "the", "to", "with"}
_NO_NAME = re.compile(r"(?i)(?:(?:main|core|basic|game|combat|monster) )?(?:info\w*|stat(?:istic)?s|stat ?block):?")
_RUN_TOGETHER = re.compile(
    r"(?:Armor Class|AC) [0-9].{1,80}(?:Hit Points|HP) [0-9].{1,40}Speed [0-9]"
    r"|^(?:Armor Class|AC) [0-9][^,]{1,80}(?:Hit Points|HP) [0-9]"
)
# Where a block that was pasted as a single line had its breaks.
_LOST_BREAKS = re.compile(
    rf" (?=(?:{'|'.join(SIZES).title()}) [^.]{{3,80}} (?:Armor Class|AC) [0-9])"
    r"| (?=(?:Armor Class|AC|Hit Points|HP|Speed) [0-9])"
    r"|(?<=XP\)) |(?<=[.)]) (?=(?:[A-Z][a-z]+ ){0,3}[A-Z][a-z]+(?: \([^()]{1,40}\))?\. [A-Z])"
)
_LOST_SECTIONS = re.compile(r"(?<=[.)]) ((?:Bonus |Legendary )?Actions|ACTIONS|Reactions|Traits) (?=[A-Z])")


class Line(NamedTuple):
    number: int
    text: str
    block: Block
    heading: bool = False
    bold_start: str = ""  # the name in `***Bite.*** Melee`
    after_a_gap: bool = False


class StatBlock(NamedTuple):
    """Where a creature stands among the page's lines. It runs at most to the start of the next."""

    start: int
    name: str  # or nothing, which leaves it the file's name
    numbers: range  # its armour class, hit points and the like
    # Given the name to use and where its part of the page ends. Returns too which of the lines are no mere prose.
    read: "Callable[[Sequence[Line], StatBlock, str, int], tuple[Creature, Iterable[int]]]"
    lacks: str = ""  # a part without which it is no stat block


def without_links(text: str) -> str:
    """Return Obsidian's links and dice as the words that it shows."""
    return _LINKS.sub(lambda link: link[1] or link[2] or "", text)


def lines_of(whole: str, blocks: Iterable[Block] | None = None) -> list[Line]:
    """Return the lines that say something."""
    lines, last, page = list[Line](), -1, whole.split("\n")
    for block in blocks_of(whole) if blocks is None else blocks:
        for line in block.lines if block.kind not in ("fence", "front matter") else ():
            gap = line.number > last + 1 or (block.kind == "html" and line.source.startswith("**"))
            last = line.number
            written = page[line.number - 1].lstrip("> \t") if line.mark and block.kind == "list" else ""
            is_wrapped = re.match(r"[-+] +[0-9]|[0-9]", written)  # the `+ 3)` of `(2d6 + 3)` looks like a list
            for source, text in _parts(line.source, without_marks(written) if is_wrapped else line.text):
                text = re.sub(r"[*_\\]+|::|^[•▶▸]|^#+ |(?<=[a-z])#+$", "", without_typography(without_links(text)))
                text = text.replace("|", "\t").strip()
                if not (is_furniture := bool(_FURNITURE.fullmatch(text))):
                    bold = _BOLD_START.match(source)
                    name = without_typography(without_links(without_marks(bold[1]))).strip() if bold else ""
                    lines.append(Line(line.number, text, block, line.mark == "#", name, gap))
                gap, last = is_furniture, -1 if is_furniture else last
    return lines


def _parts(source: str, text: str) -> Iterator[tuple[str, str]]:
    """Yield a line with and without its marks, cut where it has breaks or has lost them."""
    if len(text) < 20_000 and _RUN_TOGETHER.search(text):
        yield from (("", part) for part in _LOST_BREAKS.sub("\n", _LOST_SECTIONS.sub(r"\n\1\n", text)).split("\n"))
    elif "<br" in source:
        yield from ((part.strip("| "), without_marks(part)) for part in re.split("<br ?/?>", source))
    else:
        yield source, text


def is_a_title(text: str) -> bool:
    """Return whether each word that matters has a capital, leaving aside whatever is in brackets."""
    words = re.sub(r"\([^()]*\)", "", text).split()
    return 0 < len(words) <= 7 and words[0][0].isupper() and all(w in _SMALL_WORDS or not w[0].islower() for w in words)


def may_be_a_name(line: Line) -> bool:
    short = len(line.text.split()) <= 8 and not re.search(r"[.,;!?\"]$|: |^[^A-Za-zÀ-\uffff]*$", line.text)
    return (line.heading or short) and not _NO_NAME.fullmatch(line.text) and "\t" not in line.text


def heading_over(block: Block) -> str:
    names = (tidy_name(without_links(heading)) for heading in reversed(block.path))
    return next((name for name in names if name and not _NO_NAME.fullmatch(name) and name[0] != "="), "")


def tidy_name(text: str) -> str:
    """Return `Giant Rat` for `GIANT RAT:`."""
    name = re.sub(r"^[0-9]+[.)] ", "", " ".join(text.split())).strip(" :,-—(")
    return re.sub(r"(?<![\w'])\w", lambda letter: letter[0].upper(), name.lower()) if name.isupper() else name


def prose(lines: Sequence[Line]) -> str:
    """Return the lines as paragraphs. One that breaks off in mid-sentence was only wrapped."""
    parts: list[str] = []
    for line in lines:
        if parts and not (line.after_a_gap and not line.text[0].islower()):
            hyphenated = re.search(r"[a-z]-$", parts[-1]) and line.text[0].islower()
            parts[-1:] = [parts[-1][:-1]] if hyphenated else [parts[-1], " "]
        elif parts:
            parts.append("\n\n")
        parts.append(line.text.replace("\t", " "))
    return "".join(parts)
