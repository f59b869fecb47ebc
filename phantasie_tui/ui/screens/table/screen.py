"""The book's main referee screen: both lists, the timekeeper, the area and the log."""

from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical

from ....commands.language.builder import CommandText, command
from ....referee import Outcome
from ....rules import events, lists
from ....rules.individuals import Body
from ....rules.refusal import Refusal
from ....rules.table import SIDES, Side, Timer, other
from ....rules.turns import who_is_up
from ....text import wording
from ...actions import Move, ScreenName
from ...bindings import bindings_in
from ...campaign_screen import Bar, CampaignScreen
from ...dialogs import common
from ...forecasts import Outlook
from ...session import Session
from ...widgets.pane import FramedPane, Picture
from ...widgets.prompt import Filter
from .area_and_log import AreaAndLog
from .panes import Entry, Folded, ListPane, SideList, Timekeeper, sheet_of
from .top_line import help_line

if TYPE_CHECKING:  # a campaign with no grid never imports it
    from .grid_picture import GridPicture

_SHEET_HEIGHT = 6
_WIDE, _HIGH_ENOUGH_FOR_A_GRID, _LOG_BESIDE_A_GRID = 110, 16, 38


class TableScreen(CampaignScreen):
    BINDINGS: ClassVar[list[BindingType]] = [*bindings_in("table"), *bindings_in("grid")]
    scopes = ("table", "grid")
    shows_log = True

    def __init__(self, session: Session, name: ScreenName) -> None:
        super().__init__(session, name)
        self._sides = {side: SideList(session, side) for side in SIDES}
        self._timekeeper = Timekeeper(session, "timekeeper")
        self._panes: list[ListPane] = [*self._sides.values(), self._timekeeper]
        self._lists = Horizontal(*self._sides.values(), id="lists")
        self._sheet = FramedPane(lambda *_: sheet_of(self.campaign, self.entry), id="sheet")
        self._area_and_log = AreaAndLog(session)
        self._grid = FramedPane(self._draw_grid, id="grid")
        self._grid_picture: GridPicture | None = None
        self._outlook = Outlook(session.background)
        self.pane: ListPane = self._sides[other(self.campaign.table.here.swords) if self.campaign.seats else "players"]

    def compose(self) -> ComposeResult:
        yield from self.compose_body()
        yield from super().compose()

    def compose_body(self) -> ComposeResult:
        with Vertical(id="body"):
            yield self._lists
            yield self._sheet
            yield Horizontal(self._timekeeper, self._grid, self._area_and_log)

    # The cursor

    @property
    def entry(self) -> Entry | None:
        return self.pane.entry

    @property
    def _side(self) -> Side:
        return self.pane.side if isinstance(self.pane, SideList) else "enemies"

    def _pointed_at(self) -> Body:
        if not isinstance(entry := self.entry, Body):
            raise Refusal("Put the cursor on someone first")
        return entry

    def _attacker(self) -> Body:
        attacker = lists.acting(self.campaign)
        if attacker is None:
            raise Refusal(f"Nobody living is at the table: {self.key_for('add')} adds someone")
        return attacker

    def likeliest_target(self) -> str:
        """Return whom a spell's list of targets begins with, or nothing for the top of a list."""
        return ""

    def _dead(self) -> list[Body]:
        return [body for body in lists.listed(self.campaign, self._side) if not body.alive]

    def action_move(self, how: Move) -> None:
        self.pane.cursor.move(how, len(self.pane.entries()))

    def action_left(self) -> None:
        self.pane = self._sides["players"]

    def action_right(self) -> None:
        self.pane = self._sides["enemies"]

    def action_next_pane(self) -> None:
        self.pane = self._panes[(self._panes.index(self.pane) + 1) % len(self._panes)]

    def action_back(self) -> None:
        """This is where Esc leads, so one too many does nothing."""

    def face_the_defender(self) -> None:
        self.pane = self._sides[other(self.campaign.table.here.swords)]
        for pane in self._panes:
            pane.cursor.at = 0

    def stepped(self, outcome: Outcome) -> None:
        if any(isinstance(event, events.Up | events.StillUp | events.Switched) for event in outcome.events):
            self.face_the_defender()

    def action_filter(self) -> None:
        self.pane = pane = self._sides[self._side]

        def changed(text: str) -> None:
            pane.filter, pane.cursor.at = text, 0

        def done() -> None:
            entry = self.entry
            changed("")
            if isinstance(entry, Body) and not entry.alive:
                pane.shows_the_dead = True
                pane.cursor.at = pane.entries().index(entry)
            else:
                self._choose(entry)

        self.ask(Filter(changed, self.action_move, done))

    # Actions. Their dialogs are imported when they are first opened, so that the first frame need not wait.

    def _attacker_does(self, action: CommandText) -> None:
        common.act(self, self._attacker().name, action)

    def _blow(self, verb: CommandText, foe: str = "") -> None:
        if self.campaign.area.grid:
            from . import previews

            verb = previews.blow(self.campaign, self._attacker().name, verb, foe)
        self._attacker_does(verb)

    def action_fight(self) -> None:
        self._blow(command("fight"))

    def action_sneak(self) -> None:
        self._blow(command("sneak"))

    def action_parry(self) -> None:
        self._attacker_does(command("parry"))

    def action_skip(self) -> None:
        self._attacker_does(command("skip"))

    def action_play(self) -> None:
        self._attacker_does(command("play"))

    def action_next(self) -> None:
        self.run(command("next"))

    def action_auto(self) -> None:
        self.run(command("auto"))

    def action_look(self) -> None:
        self.run(command("look"))

    def action_reroll(self) -> None:
        self.run(command("reroll"))

    def action_seat(self) -> None:
        self.run(command("seat"))

    def action_switch(self) -> None:
        self.run(command("switch"))

    def action_tallies(self) -> None:
        self.run(command("stats"))

    def action_forecast(self) -> None:
        self.run_any(command("simulate"))

    def action_event(self) -> None:
        from . import time

        time.event(self)

    def action_wait(self) -> None:
        from . import time

        time.wait(self)

    def action_finish(self) -> None:
        from . import rulings

        rulings.finish(self)

    def action_go(self) -> None:
        from . import world

        world.go(self)

    def action_choose(self) -> None:
        self._choose(self.entry)

    def _choose(self, entry: Entry | None) -> None:
        from . import time

        if isinstance(entry, Timer):
            time.retime(self, entry)
        elif isinstance(entry, Folded):
            self._sides[self._side].shows_the_dead ^= True
        elif entry is None:
            raise Refusal(f"Nobody is there to raise: {self.key_for('add')} adds someone")
        else:
            attacks = self.pane is self._timekeeper or self._side == self.campaign.table.here.swords
            self.run(command("attacker {}" if attacks else "defender {}", entry.name))
            self.pane.cursor.at = 0

    def action_swap(self) -> None:
        defender = lists.defender(self.campaign)
        if defender is None:
            raise Refusal("Nobody living is in the other list to take the swords")
        self.run(command("attacker {}", defender.name))
        self.face_the_defender()

    def action_add(self) -> None:
        from . import rulings

        rulings.add(self, self._side)

    def action_remove(self) -> None:
        from . import time

        if isinstance(entry := self.entry, Timer):
            self.run(command("end {}", time.timer_token(entry)))
        else:
            bodies = self._dead() if isinstance(entry, Folded) else [self._pointed_at()]
            self.run(command("remove {}", [body.name for body in bodies]))

    def action_damage(self) -> None:
        name = self._pointed_at().name
        help = "A number or dice. Armour does not help."
        common.ask(self, f"Damage to {name}:", help, command("damage {}", name))

    def action_heal(self) -> None:
        if isinstance(self.entry, Folded):
            common.pick_several(self, "Revive", self._dead(), lambda who: self.run(command("revive {}", who)))
        elif (body := self._pointed_at()).alive:
            help, lost = "A number or dice. At first it is all that was lost.", str(body.individual.wounds)
            common.ask(self, f"Heal {body.name}:", help, command("heal {}", body.name), lost)
        else:
            self.run(command("revive {}", body.name))

    def action_cast(self) -> None:
        from . import turns

        turns.cast(self, self._attacker(), self.likeliest_target())

    def action_use(self) -> None:
        from . import turns

        turns.use(self, self._attacker(), self.likeliest_target())

    def action_thieves(self) -> None:
        from . import turns

        turns.thieves_menu(self, self._attacker().name)

    def action_manoeuvres(self) -> None:
        from .manoeuvres import manoeuvres_menu

        manoeuvres_menu(self, self._attacker())

    def action_rulings(self) -> None:
        from . import rulings

        rulings.rulings(self, self._pointed_at())

    def action_modifier(self) -> None:
        from . import time

        time.modifier(self, entry if isinstance(entry := self.entry, Body) else None)

    def action_doors(self) -> None:
        from . import world

        world.doors(self, self._attacker().name)

    def action_equip(self) -> None:
        common.equip(self, self._attacker().name)

    def action_sheet(self) -> None:
        common.show_sheet(self, (entry if isinstance(entry := self.entry, Body) else self._attacker()).name)

    def action_goods(self) -> None:
        from ...dialogs import shopping

        shopping.goods_menu(self, self._attacker().name)

    def action_forge(self) -> None:
        from ...dialogs.forging import ForgeScreen

        self.app.push_screen(ForgeScreen(self, seats=True))

    def action_note(self) -> None:
        help = "A line for the journal entry Notes, stamped with the game's time."
        common.ask(self, "Note:", help, lambda text: command("note {}", text))

    def action_say(self) -> None:
        common.ask(self, "Say:", "An announcement on every player's screen.", lambda text: command("say {}", text))

    def action_grid(self) -> None:
        from . import aiming

        if self.campaign.area.grid:
            self.go_to("grid")
        else:
            aiming.lay(self)

    def action_walk(self) -> None:
        from . import aiming

        aiming.walk(self, self._attacker().name, keeps_facing=False)

    def action_walk_facing(self) -> None:
        from . import aiming

        aiming.walk(self, self._attacker().name, keeps_facing=True)

    def action_walk_away(self) -> None:
        self._attacker_does(command("walk away"))

    def action_face(self) -> None:
        from . import aiming

        aiming.face(self, self._attacker().name)

    def action_put(self) -> None:
        from . import aiming

        aiming.put(self, (entry if isinstance(entry := self.entry, Body) else self._attacker()).name)

    def action_take_up(self) -> None:
        self.run(command("grid off"))

    # Drawing

    def _draw_grid(self, width: int, height: int) -> Picture:
        """Return the grid round whoever has the cursor."""
        from .grid_picture import GridPicture

        self._grid_picture = self._grid_picture or GridPicture()
        name = entry.name if isinstance(entry := self.entry, Body) else ""
        return self._grid_picture.round_about(self.campaign, (width, height), name)

    def _forecast(self) -> str:
        if not self._outlook.is_for(self.campaign):
            self._outlook.cancel()
        return self._outlook.text if lists.fight_is_on(self.campaign) else ""

    def rest(self) -> None:
        campaign = self.campaign
        if lists.fight_is_on(campaign):
            self._outlook.start(lambda: campaign, campaign)

    def help(self) -> str:
        if self.pane is self._timekeeper and isinstance(entry := self.entry, Body):
            return (
                f"{self.key_for('choose')} lets {entry.name} act now, in or out of turn. Timers stand among the turns."
            )
        return help_line(self.campaign, self.entry, self.key_for)

    def corner(self) -> str:
        return wording.clock(self.campaign.table.clock)

    def main_action(self) -> Bar:
        return ["next"]

    def bar(self) -> Bar:
        if isinstance(self.entry, Timer):
            return [("choose", "Change its time"), ("remove", "End it"), "modifier", "event", "wait"]
        grid: Bar = [("grid", "Grid")] if self.campaign.area.grid else []
        if lists.fight_is_on(self.campaign):
            often: Bar = ["sneak", "cast", "use", "parry", "skip", "thieves", "manoeuvres"]
            up = who_is_up(self.campaign)
            monster: Bar = ["play", "auto"] if up and not up.individual.player else []
            return [*monster, "fight", *grid, *often, "add", "damage", "heal", "equip", "sheet", "modifier", "event"]
        others: Bar = ["switch"] if self.campaign.table.elsewhere else []
        seldom: Bar = ["cast", "use", "thieves", "wait", "doors", "finish", "forge"]
        return [*others, "go", "look", *grid, "add", "goods", *seldom]

    def place_panes(self) -> None:
        self.place_body()
        super().place_panes()

    def place_body(self) -> None:
        """Give a larger terminal's room to the lists first, then the log, the area and the sheet."""
        width, height = self.body.size
        longest = max(len(pane.entries()) for pane in self._sides.values()) + 2
        cramped = height if height < 8 else max(4, height * 3 // 7)
        upper = max(9, min(longest, height - 12)) if height >= 21 else cramped
        self._lists.styles.height = upper
        self._sheet.display = height - upper >= 22
        lower = height - upper - (_SHEET_HEIGHT if self._sheet.display else 0)
        shows_grid = self.campaign.area.grid and width >= _WIDE and lower >= _HIGH_ENOUGH_FOR_A_GRID
        left = 0 if width < 50 else 27 if width < _WIDE or shows_grid else 34
        grid = 0
        if shows_grid:
            from .grid_picture import width_needed

            grid = min(width_needed(self.campaign), width - left - _LOG_BESIDE_A_GRID)
        self._timekeeper.display, self._timekeeper.styles.width = left > 0, left
        self._grid.display, self._grid.styles.width = grid > 0, grid
        self._area_and_log.share_out(width - left - grid, lower, self._forecast())
        for pane in self._panes:
            pane.has_cursor = pane is self.pane
