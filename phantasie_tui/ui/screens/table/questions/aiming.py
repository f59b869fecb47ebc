"""The keys of the grid: laying one, and whatever is then aimed at a cell.

A key that needs a cell leaves an `Aim` in the session: its preview and its command. Esc, any step or another screen
cancels it. If the key was pressed at the table, the console goes back there afterwards.
"""

from functools import partial

from .....commands.language.builder import CommandText, cell_token, command
from .....rules.grid.board import cell_of, required_board
from .....rules.grid.cells import towards
from .....rules.model.campaign import Campaign
from .....rules.model.grid_picture import Cell, cell_name
from .....rules.model.records import Spell
from .....rules.model.refusal import Refusal
from .....rules.model.spell_kinds import is_hostile
from .....rules.world.teleporting import problem_with_landing
from ....base.campaign_screen import CampaignScreen
from ....session.session import Aim, Preview
from ....terminal.private import mount_ahead
from ....widgets.picker import LetterChoice, Option
from .. import previews

_KINDS = {
    "open": "Open ground, where bows get their shots.",
    "room": "One room, with something to stand behind.",
    "corridor": "A narrow way, where few can fight at once.",
    "doorway": "Two rooms, and a gap that one can hold.",
    "cave": "Winding rock and rough ground.",
    "maze": "Passages, where nobody sees far.",
}


def lay(screen: CampaignScreen) -> None:
    def picked(kind: str) -> None:
        screen.run(command("grid {}", CommandText(kind)))
        screen.go_to("grid")

    options = [Option(kind.capitalize(), kind) for kind in _KINDS]
    screen.pick(LetterChoice("Lay a grid", options, picked, lambda kind: f"{_KINDS[kind]} Both lists are stood on it."))
    screen.app.call_after_refresh(mount_ahead, screen.app, "grid")  # while he chooses


def _begin(screen: CampaignScreen, aim: Aim) -> None:
    cell_of(required_board(screen.campaign), aim.name)
    earlier = screen.session.aim if screen.name == "grid" else None
    screen.session.aim = aim._replace(from_table=earlier.from_table if earlier else screen.name == "table")
    screen.go_to("grid")


def walk(screen: CampaignScreen, name: str, keeps_facing: bool) -> None:
    facing = required_board(screen.campaign).facing.get(name, "") if keeps_facing else ""
    if keeps_facing and not facing:
        raise Refusal(f"{name} faces no way yet: {screen.key_for('face')} turns someone")

    def written(campaign: Campaign, cell: Cell) -> CommandText:
        goal = previews.someone_else_at(required_board(campaign), cell, name) or cell_token(cell)
        return command("walk to {} facing {}" if facing else "walk to {}", goal, CommandText(facing))

    title = f"Walk, facing {facing}" if facing else "Walk"
    _begin(screen, Aim(title, name, lambda campaign, cell: previews.walk(campaign, name, cell), written))


def face(screen: CampaignScreen, name: str) -> None:
    def direction(campaign: Campaign, cell: Cell) -> str:
        start = cell_of(required_board(campaign), name)
        if cell == start:
            raise Refusal(f"Move the cursor the way that {name} is to face")
        return towards(start, cell)

    def preview(campaign: Campaign, cell: Cell) -> Preview:
        return Preview(f"{name} turns to face {direction(campaign, cell)}, in no time.")

    def written(campaign: Campaign, cell: Cell) -> CommandText:
        return command("face {}", CommandText(direction(campaign, cell)))

    # From the fighter's own cell, one arrow or two give any of the eight ways.
    _begin(screen, Aim("Face", name, preview, written, start=cell_of(required_board(screen.campaign), name)))


def put(screen: CampaignScreen, name: str) -> None:
    def written(_: Campaign, cell: Cell) -> CommandText:
        return command("place {} at {}", name, cell_token(cell))

    start = cell_of(required_board(screen.campaign), name)
    _begin(screen, Aim("Place", name, partial(previews.placing, name), written, start=start))


def spell(screen: CampaignScreen, name: str, action: CommandText, spell: Spell, ability: bool) -> None:
    def written(_: Campaign, cell: Cell) -> CommandText:
        return command("{} at {}", action, cell_token(cell))

    preview = partial(previews.spell, name, spell, ability)
    _begin(screen, Aim(spell.name, name, preview, written, at_friends=not is_hostile(spell)))


def landing(screen: CampaignScreen, name: str, action: CommandText, spell: Spell) -> None:
    def preview(campaign: Campaign, cell: Cell) -> Preview:
        problem = problem_with_landing(campaign, name, spell, cell)
        return Preview(f"{problem}." if problem else f"{spell.name} lands at {cell_name(cell)}.")

    def written(_: Campaign, cell: Cell) -> CommandText:
        return command("{} to {}", action, cell_token(cell))

    _begin(screen, Aim(spell.name, name, preview, written, start=cell_of(required_board(screen.campaign), name)))
