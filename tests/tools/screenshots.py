"""`make screenshots`: a picture of the real app in each scene."""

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
from tests.ui.scenes import PRICES, SCENES, play
from tests.ui.seat import UnhurriedApp, come_to_rest

FOLDER = Path(__file__).resolve().parents[2] / "screenshots"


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


def main():
    for variable in "NO_COLOR", "TEXTUAL_THEME":
        os.environ.pop(variable, None)
    shots = [(name, scene, (80, 24)) for name, scene in SCENES.items()]
    shots += [(f"{name}-large", SCENES[name], (120, 40)) for name in ("table", "village")]
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        Path("prices.csv").write_text(PRICES)
        for name, scene, size in shots:
            with Game.new(Path(scratch, name, "starter"), "starter") as game:
                save(name, asyncio.run(picture(game, scene, size)))
        with Game.new(Path(scratch, "proposal", "starter"), "starter") as game:
            save("proposal", asyncio.run(picture_of_a_proposal(game)))
        for name, scene in players.SCENES.items():
            with Game.new(Path(scratch, name, "starter"), "starter") as game:
                save(name, view_svg(players.play(game, scene), scene.character, scene.size))
        picture_of_the_phone(scratch)


if __name__ == "__main__":
    main()
