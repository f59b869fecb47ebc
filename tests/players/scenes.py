"""The scenes of a player's terminal that the manual shows, on the starter."""

from typing import NamedTuple

from msgspec.structs import replace

from tests.players.harness import view
from tests.players.keyboard import Keyboard

_FIGHT = *["next", "fight"] * 5, "say The brazier tips over, and the straw catches."


class Scene(NamedTuple):
    commands: tuple[str, ...]
    page: str
    shows: str  # so that a picture of the wrong state cannot pass
    keys: str = ""
    character: str = "Mirelle"
    size: tuple[int, int] = (80, 24)


SCENES = {
    "players": Scene(_FIGHT, "Table", "the straw catches"),
    "players-watch": Scene(_FIGHT, "Table", "the straw catches", character=""),
    "players-menu": Scene(("next",), "Table", "Sleep", keys="\r"),
    "players-grid": Scene(("grid room", "next"), "Grid", "M→"),
}


def play(game, scene):
    """Return the state of his terminal."""
    for command in scene.commands:
        game.do(command)
    shown = view(game, scene.character)
    keyboard = Keyboard(replace(shown, play=game.waiting_moves.play_for(scene.character)), scene.size)
    keyboard.state.only_watches = not scene.character
    keyboard.state.show(scene.page)
    assert scene.page in keyboard.state.pages
    assert scene.shows in keyboard.press(scene.keys)
    return keyboard.state
