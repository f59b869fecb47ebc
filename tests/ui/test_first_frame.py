"""What the first frame waits for, and what is done before the first key."""

import json
import sys

from phantasie_tui import cli
from tests.support.terminal import Terminal

NOT_BY_THE_FIRST_FRAME = (
    *("asyncssh", "chardet", "psutil", "ssl", "_hashlib", "tomlkit", "markdown_it", "pygments.lexers"),
    *("argparse", "phantasie_tui.fields.forms"),
    *(f"phantasie_tui.{name}" for name in ("cli.campaigns", "cli.exchange", "exchange", "forecast", "visibility")),
    *(f"phantasie_tui.{name}" for name in ("pages", "ui.dialogs.pages", "ui.widgets.page_writer")),
    *(f"phantasie_tui.commands.{name}" for name in ("interpreter", "catalogue", "sharing", "language.call")),
    *(f"phantasie_tui.ui.screens.{name}" for name in ("editor", "journal", "map", "trade")),
    "phantasie_tui.ui.screens.table.questions",
    *(f"phantasie_tui.ui.dialogs.{name}" for name in ("finding", "forging", "importing", "shopping")),
    *(f"phantasie_tui.ui.screens.table.{name}" for name in ("grid_picture", "grid_screen", "previews")),
    *(f"phantasie_tui.{name}" for name in ("drawing.grid", "drawing.marks", "text.cells")),
    "phantasie_tui.players.net.view_server",
    "phantasie_tui.storage.audit",
    "phantasie_tui.rules.goods.belongings",
    *(f"phantasie_tui.{name}" for name in ("fields.records", "rules.grid", "rules.magic", "rules.world.travel")),
)
NOT_AT_REST = ("psutil", "html", "yaml", "markdown_it", "textual.command", "textual.widgets._option_list")

PROGRAM = """
import gc, json, sys
from phantasie_tui.cli import import_without_openssl, main
from phantasie_tui.ui.terminal.unused import import_textual_without_its_palette
import_without_openssl()  # these two as `main` would, before the imports below
import_textual_without_its_palette()
from phantasie_tui.ui.app.console import PhantasieApp
from phantasie_tui.ui.terminal.keyboard import Keyboard

seen = {}

def write(driver, data, write=Keyboard.write):
    if "People" in data:
        seen.setdefault("at_the_frame", list(sys.modules))
    write(driver, data)

async def use_pause(app):
    with open(sys.argv[2], "w") as file:
        json.dump({**seen, "at_rest": list(sys.modules), "collects": gc.isenabled()}, file)
    app.exit()

Keyboard.write, PhantasieApp.use_pause = write, use_pause
main(sys.argv[1:2])
print("Ended")
"""


def test_the_first_frame_loads_only_what_it_draws_with_and_the_commands_follow_unasked(starter, tmp_path):
    with Terminal([sys.executable, "-c", PROGRAM, starter.root, tmp_path / "seen.json"]) as terminal:
        terminal.wait_for("Ended")
    seen = json.loads((tmp_path / "seen.json").read_text())
    assert [name for name in NOT_BY_THE_FIRST_FRAME if name in seen["at_the_frame"]] == []
    assert "phantasie_tui.commands.catalogue" in seen["at_rest"]
    assert [name for name in NOT_AT_REST if name in seen["at_rest"]] == []
    assert seen["collects"]


def test_no_subcommand_is_taken_for_a_campaigns_folder():
    assert set(cli.SUBCOMMANDS) == set(cli._parsers()[1])
