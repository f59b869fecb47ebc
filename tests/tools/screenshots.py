"""`make screenshots`: the pictures that the manual uses, each of the real app in the scene of its name."""

import asyncio
import contextlib
import os
import re
import tempfile
from pathlib import Path
from unittest import mock

from phantasie_tui.players.net.wire import Intent
from phantasie_tui.ui.keys.config import Config
from tests.players import scenes as players
from tests.players.harness import Evening
from tests.players.picture import view_svg
from tests.players.web.client import Site
from tests.players.web.phone import Chromium
from tests.support.game import Game
from tests.tools.manual import ROOT, pictures_used
from tests.ui.scenes import PRICES, SCENES, play
from tests.ui.seat import UnhurriedApp, come_to_rest

FOLDER = ROOT / "screenshots"


async def picture(game, scene, size):
    app = UnhurriedApp(game, Config({"theme": scene.theme}))
    async with app.run_test(size=size) as pilot:
        await play(pilot, scene)
        return app.export_screenshot(simplify=True)


async def picture_of_a_proposal(game):
    """No key of the referee's makes this one."""
    game.do("next")
    app = UnhurriedApp(game, Config())
    async with app.run_test(size=(80, 24)) as pilot:
        game.waiting_moves.receive("Mirelle", Intent("cast", "Sleep", ("Goblin 1",)))
        await come_to_rest(pilot)
        assert game.waiting_moves.waiting()
        return app.export_screenshot(simplify=True)


def picture_of_the_phone(scratch):
    """The host's codes and socket go in the scratch folder, and not in the user's own."""
    homes = {"HOME": scratch, "XDG_STATE_HOME": scratch}
    with mock.patch.dict(os.environ, homes), Game.new(Path(scratch, "phone", "starter"), "starter") as game:
        game.do("say Four goblins look up from their dice.", "damage Goblin 2 4", "damage Aldric 12", "next")
        with contextlib.closing(Evening(game, Path(scratch))) as evening:
            evening.open_console()
            phone = Chromium(evening).join(Site(evening), "Mirelle")
            phone.shows("Your turn")
            phone.picture(FOLDER / "players-page.png")


def save(name, svg):
    """Without web fonts or a random id, so that a picture changes only when its screen does."""
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = re.sub(r"terminal-\d+", "terminal", svg).replace("Fira Code,", "Fira Code, DejaVu Sans Mono, Menlo,")
    svg = svg.replace("<text ", '<text xml:space="preserve" ')
    (FOLDER / f"{name}.svg").write_text(svg, encoding="utf-8")


def draw(name, scratch):
    if name == "players-page":
        picture_of_the_phone(scratch)
        return
    with Game.new(Path(scratch, name, "starter"), "starter") as game:
        if name == "proposal":
            svg = asyncio.run(picture_of_a_proposal(game))
        elif scene := players.SCENES.get(name):
            svg = view_svg(players.play(game, scene), scene.character, scene.size)
        else:
            size = (120, 40) if name.endswith("-large") else (80, 24)
            svg = asyncio.run(picture(game, SCENES[name.removesuffix("-large")], size))
    save(name, svg)


def main():
    for variable in "NO_COLOR", "TEXTUAL_THEME":
        os.environ.pop(variable, None)
    used = pictures_used()
    for file in FOLDER.iterdir():
        if file.name not in used:
            file.unlink()
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        Path("prices.csv").write_text(PRICES)
        for file in sorted(used):
            draw(Path(file).stem, scratch)


if __name__ == "__main__":
    main()
