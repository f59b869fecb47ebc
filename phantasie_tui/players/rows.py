"""The parts of a view as rows of styled text. Every piece is made harmless here, and none is ever markup."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from ..text.wording import lines_of, sanitize
from ..visibility.shown import Figure, Line, Scene, View

Row = tuple[tuple[str, str], ...]  # pieces of text, each with its style

CONSOLE = Console(width=1000, height=1000, color_system="standard", force_terminal=True, legacy_windows=False)
_TONES = {"": "", "heading": "bold cyan", "said": "bold yellow", "private": "italic magenta", "roll": "cyan"}
_WOUNDS = {
    "unhurt": "green",
    "scratched": "green",
    "wounded": "yellow",
    "badly wounded": "red",
    "close to death": "bold red",
    "dead": "dim",
}
_BAR = 6


def row(text: str, style: str = "") -> Row:
    return ((text, style),)


def as_text(pieces: Row) -> Text:
    return Text.assemble(
        *((sanitize(text), style) for text, style in pieces), no_wrap=True, overflow="ellipsis", end=""
    )


def fitted(text: str, width: int) -> str:
    fitting = as_text(row(text))
    fitting.truncate(max(1, width), overflow="ellipsis", pad=True)
    return fitting.plain


@lru_cache(maxsize=4096)
def wrapped(text: str, style: str, width: int, hanging: str = "") -> tuple[Row, ...]:
    """With `hanging` before all but the first row, so that nobody's text can pass for a line of its own."""
    rows: list[Row] = []
    for paragraph in lines_of(text):
        for line in Text(sanitize(paragraph)).wrap(CONSOLE, max(2, width - len(hanging)), overflow="fold"):
            rows.append(row((hanging if rows else "") + line.plain.rstrip(), style))
    return tuple(rows)


def of_lines(lines: Iterable[Line], width: int) -> list[Row]:
    return [each for line in lines for each in wrapped(line.text, _TONES[line.tone], width, "  ")]


def of_scene(scene: Scene, width: int) -> list[Row]:
    parts = (scene.description.strip(), ""), (scene.air, "italic")
    return [each for text, style in parts if text for each in wrapped(text, style, width)]


def exits(scene: Scene) -> str:
    return f"Exits: {', '.join(scene.exits)}" if scene.exits else ""


def of_figures(figures: Sequence[Figure], width: int) -> list[Row]:
    lives = ["{}/{}".format(*figure.life) if figure.life else "" for figure in figures]
    digits = max(map(len, lives), default=0)
    longest = max((cell_len(sanitize(figure.name)) for figure in figures), default=0)
    column = min(longest, max(6, width - (_BAR + digits + 10 if digits else 16)))
    rows: list[Row] = []
    for figure, life in zip(figures, lives, strict=True):
        dead, colour = figure.wounds == "dead", _WOUNDS[figure.wounds]
        style = "dim" if dead else "bold" if figure.you or figure.up else ""
        name = ("▸" if figure.up else " ", "bold yellow"), (fitted(sentence(figure.name), column) + " ", style)
        if figure.life and not dead:
            filled = max(1, _BAR * figure.life[0] // figure.life[1])
            bar = ("█" * filled, colour), ("░" * (_BAR - filled), "dim")
            rows.append((*name, *bar, (f" {life:>{digits}} {figure.state}", "")))
        else:
            rows.append((*name, (figure.wounds, colour), (f", {figure.state}" if figure.state else "", "")))
    return rows


def sentence(name: str) -> str:
    return name[:1].upper() + name[1:]


def of_turns(view: View) -> Row:
    yours = any(figure.up and figure.you for figure in view.players + view.enemies)
    banner = (" You are up ", "bold reverse yellow") if yours else (f" {sentence(view.up)} is up ", "bold reverse")
    up = ((" ", ""), banner)
    coming = ((" Next: ", "bold"), (", ".join(view.next), ""))
    return (up if view.up else ()) + (coming if view.next else ())
