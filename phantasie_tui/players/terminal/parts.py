"""The parts of a view as rows."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ...drawing.rows import BAR_WIDTH, Row, clip_name, life_bar, plain, width_of, wrap
from ...rules.model.refusal import capitalized
from ...text.wording import lines_of
from ...visibility.view_types import Figure, Scene, View, ViewLine

_WOUND_LOOKS = {
    "unhurt": "good",
    "scratched": "good",
    "wounded": "warning",
    "badly wounded": "bad",
    "close to death": "dire",
    "dead": "dim",
}


@lru_cache(maxsize=4096)
def paragraphs(text: str, look: str, width: int, indent: str = "") -> tuple[Row, ...]:
    """Wrap a text, with `indent` before all but its first row, so that no part can pass for a line of its own."""
    wrapped = [row[0][0] for line in lines_of(text) for row in wrap(line, width - len(indent))]
    return tuple(plain(indent + each if n else each, look) for n, each in enumerate(wrapped))


def line_rows(lines: Iterable[ViewLine], width: int) -> list[Row]:
    return [row for line in lines for row in paragraphs(line.text, line.tone, width, "  ")]


def scene_rows(scene: Scene, width: int) -> list[Row]:
    here = f"Here: {', '.join(scene.people)}" if scene.people else ""
    texts = (here, "strong"), (scene.description.strip(), ""), (scene.air, "air")
    return [row for text, look in texts if text for row in paragraphs(text, look, width)]


def exits(scene: Scene) -> str:
    return f"Exits: {', '.join(scene.exits)}" if scene.exits else ""


def figure_rows(figures: Sequence[Figure], width: int) -> list[Row]:
    """Return a row for each: a bar for one of the party, and a word for anyone else's wounds."""
    digits = max(map(len, map(_life, figures)), default=0)
    longest = max((width_of(plain(figure.name)) for figure in figures), default=0)
    column = min(longest, max(6, width - (BAR_WIDTH + digits + 10 if digits else 16)))
    return [_figure_row(figure, column, digits) for figure in figures]


def _life(figure: Figure) -> str:
    return f"{figure.life[0]}/{figure.life[1]}" if figure.life else ""


@lru_cache(maxsize=1024)
def _figure_row(figure: Figure, column: int, digits: int) -> Row:
    """One host draws the same row for every player."""
    look = "dim" if figure.is_dead else "strong" if figure.you or figure.up else ""
    name = ("▸" if figure.up else " ", "key"), (clip_name(capitalized(figure.name), column) + " ", look)
    if figure.life and not figure.is_dead:
        return (*name, *life_bar(*figure.life), (f" {_life(figure):>{digits}} {figure.state}", ""))
    return (*name, (figure.wounds, _WOUND_LOOKS[figure.wounds]), (f", {figure.state}" if figure.state else "", ""))


def both_lists(view: View, width: int) -> list[Row]:
    rows: list[Row] = []
    for title, figures in ("Players", view.players), ("Enemies", view.enemies):
        if figures:
            rows += [plain(title, "heading"), *figure_rows(figures, width)]
    return rows


def turn_row(view: View) -> Row:
    """Return who is up, and who comes next."""
    row: Row = ()
    if view.up:
        yours = any(figure.up and figure.you for figure in view.figures)
        row += (" ", ""), (" You are up ", "alert") if yours else (f" {capitalized(view.up)} is up ", "banner")
    if view.next:
        row += (" Next: ", "strong"), (", ".join(view.next), "")
    return row


def more_beyond(left: bool, up: bool, down: bool, right: bool) -> str:
    """Return words for the sides where a picture goes on out of sight, or nothing."""
    arrows = "←" * left + "↑" * up + "↓" * down + "→" * right
    return f"{arrows} more" if arrows else ""


def more_rows(above: int, below: int) -> str:
    """Return words for how many rows are scrolled out of sight, or nothing."""
    counts = [f"{arrow} {count}" for arrow, count in (("↑", above), ("↓", below)) if count > 0]
    return " ".join([*counts, "more"]) if counts else ""
