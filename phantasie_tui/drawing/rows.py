"""Rows of text with looks: fitted, framed and wrapped, or as a bar of life force. Text is only text, never markup."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from rich.cells import cell_len, get_character_cell_size, set_cell_size

from ..rules.model.known_names import numbered
from ..text.wording import sanitize

Span = tuple[str, str]  # text, and a look from the stylesheet or ""
Row = tuple[Span, ...]
BAR_WIDTH = 6
# Neither fills its cell's height, so the bars of neighbouring rows stay apart. They differ without colour too.
_FULL, _EMPTY = "■", "·"


def plain(text: str, look: str = "") -> Row:
    return ((text, look),)


@lru_cache(maxsize=256)
def width_of(row: Row) -> int:
    return sum(cell_len(sanitize(text)) for text, _ in row)


def clip(text: str, width: int) -> str:
    """Return the text at exactly this width, with an ellipsis where it was cut."""
    text = sanitize(text[: width * 4 + 1])
    return (
        set_cell_size(text, width)
        if cell_len(text) <= width
        else set_cell_size(text, width - 1) + ("…" if width > 0 else "")
    )


def clip_name(name: str, width: int) -> str:
    """Clip a name but keep a copy's number, which is all that tells it from its fellows."""
    stem = numbered(name)[0]
    number = name[len(stem) + 1 :]
    if number and cell_len(name) > width > len(number) + 2:
        return clip(stem + " ", width - len(number)) + number
    return clip(name, width)


@lru_cache(maxsize=4096)
def fit(row: Row, width: int) -> Row:
    """Return the row at exactly this width, and sanitized."""
    spans: list[Span] = []
    room = max(0, width)
    for text, look in row:
        text = sanitize(text[: room * 4 + 1])
        if cell_len(text) > room:
            text = clip(text, room)
        room -= cell_len(text)
        if spans and spans[-1][1] == look:
            spans[-1] = spans[-1][0] + text, look
        elif text:
            spans.append((text, look))
    return (*spans, (" " * room, "")) if room else tuple(spans)


def spread(left: Row, right: Row, width: int) -> Row:
    room = width - width_of(right)
    return fit(left, room) + fit(right, width - room) if room > 0 else fit(left, width)


def block(rows: Sequence[Row], width: int, height: int) -> list[Row]:
    return [fit(rows[y] if y < len(rows) else (), width) for y in range(height)]


def beside(*blocks: Sequence[Row]) -> list[Row]:
    return [sum(parts, ()) for parts in zip(*blocks, strict=True)]


@lru_cache(maxsize=256)
def edge(corners: str, left: str, right: str, width: int, look: str) -> Row:
    """Return the top or the bottom of a frame, with a label at either end."""
    room = width - 2
    tail, ending = "", corners[2]
    if right and cell_len(right) + min(cell_len(left), 10) + 6 <= room:
        tail, ending = f" {sanitize(right)} ", corners[1] * 2 + corners[2]
        room -= cell_len(tail) + 2
    head = f" {clip(left, room - 2).rstrip()} " if left and room > 4 else ""
    rule = corners[1] * (room - cell_len(head))
    return fit(((corners[0], "frame"), (head, look), (rule, "frame"), (tail, look), (ending, "frame")), width)


def box(
    rows: Sequence[Row], width: int, height: int, title: str = "", tag: str = "", foot: str = "", active: bool = False
) -> list[Row]:
    """Return a framed pane. `tag` stands at the right of the top edge, and `foot` in the bottom edge."""
    if width < 4 or height < 3:
        return block(rows, width, height)
    side: Span = ("│", "frame")
    return [
        edge("┌─┐", title, tag, width, "active" if active else "strong"),
        *((side, *row, side) for row in block(rows, width - 2, height - 2)),
        edge("└─┘", foot, "", width, ""),
    ]


@lru_cache(maxsize=2048)
def breaks(text: str, width: int, hanging: int = 0) -> tuple[int, ...]:
    """Return where each row of a wrapped line starts, and where the last ends. Every character keeps its place."""
    if len(text) <= width and text.isascii():
        return 0, len(text)
    starts, used, room = [0], 0, max(2, width)
    for word in re.finditer(r"\S+ ?|\s", text):
        size = cell_len(word[0].rstrip(" ") or " ")
        if used and used + size > room:
            starts.append(word.start())
            used, room = 0, max(2, width - hanging)
        if size <= room:
            used += cell_len(word[0])
            continue
        for at in range(*word.span()):
            size = get_character_cell_size(text[at])
            if used + size > room:
                starts.append(at)
                used, room = 0, max(2, width - hanging)
            used += size
    return (*starts, len(text))


def wrap(text: str, width: int, look: str = "", hanging: int = 0) -> list[Row]:
    """Wrap a line of one look. Each row is one span."""
    return [plain("".join(words for words, _ in row), look) for row in wrap_row(plain(text), width, hanging)]


@lru_cache(maxsize=1024)
def wrap_row(row: Row, width: int, hanging: int = 0) -> Sequence[Row]:
    """Wrap a line whose parts have looks of their own."""
    spans = [(sanitize(text), look) for text, look in row]
    whole, hanging = "".join(text for text, _ in spans), min(hanging, width // 2)
    edges = [0, *accumulate(len(text) for text, _ in spans)]
    rows: list[Row] = []
    for start, end in pairwise(breaks(whole, width, hanging)):
        end = start + len(whole[start:end].rstrip())
        within = range(bisect_right(edges, start) - 1, bisect_left(edges, end))
        parts = ((whole[max(start, edges[n]) : min(end, edges[n + 1])], spans[n][1]) for n in within)
        rows.append(tuple(span for span in ((" " * hanging if start else "", ""), *parts) if span[0]))
    return rows


def hints(pairs: Iterable[tuple[str, str]], width: int) -> Row:
    """Return a row of keys and what they do, as many as fit."""
    return _hints(tuple(pairs), width)


@lru_cache(maxsize=64)
def _hints(pairs: tuple[tuple[str, str], ...], width: int) -> Row:
    row: Row = ()
    for key, label in pairs:
        more: Row = ((("  " if row else "") + key, "key"), (f" {label}", ""))
        width -= width_of(more)
        if width < 0:
            break
        row += more
    return row


def health_look(life: int, most: int) -> str:
    """Return the look for a life force: good above a half, a warning above a quarter, and else bad."""
    if life * 2 > most:
        return "good"
    return "warning" if life * 4 > most else "bad"


def life_bar(life: int, most: int) -> Row:
    """Return a bar of BAR_WIDTH cells. It is full only for the unhurt, and empty only for the dead."""
    if life <= 0:
        filled = 0
    elif life >= most:
        filled = BAR_WIDTH
    else:
        filled = min(BAR_WIDTH - 1, -(-life * BAR_WIDTH // most))
    return ((_FULL * filled + _EMPTY * (BAR_WIDTH - filled), health_look(life, most)),)
