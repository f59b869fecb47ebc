"""The players' view as text and as a picture."""

import io

from rich.console import Console
from rich.segment import Segment, Segments
from rich.terminal_theme import MONOKAI

from phantasie_tui.players import drawing
from tests.players.harness import view


def desk_of(game, character="", **state):
    return drawing.Desk(view(game, character), live=True, typed="" if character else None, **state)


def as_lines(desk, size=(80, 24)):
    return ["".join(segment.text for segment in strip) for strip in drawing.frame(desk, *size)]


def view_svg(game, character="Mirelle", size=(80, 24), **state):
    console = Console(file=io.StringIO(), record=True, width=size[0], height=size[1], color_system="standard")
    strips = drawing.frame(desk_of(game, character, **state), *size)
    console.print(Segments(segment for strip in strips for segment in (*strip, Segment.line())), end="")
    title = f"{character}'s view" if character else "phantasie watch"
    svg = console.export_svg(title=title, theme=MONOKAI, unique_id="players")
    return svg.replace("<svg ", '<svg xml:space="preserve" ', 1)  # or some viewers drop the spaces that lead a span
