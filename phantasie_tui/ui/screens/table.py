"""The book's main referee screen: both lists, the timekeeper, the area and the log."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from ...commands.language.tokens import quote
from ...drawing.rows import Row, beside, box
from ...referee import Outcome
from ...rules import events, lists
from ...rules.individuals import Body
from ...rules.refusal import Refusal
from ...rules.table import SIDES, Side, Timer, other
from ...rules.turns import who_is_up
from ...text import wording
from ..dialogs import common, shopping
from ..forecasts import Outlook
from ..widgets.cursor import Cursor
from ..widgets.picker import matching
from ..widgets.prompt import Filter
from . import table_panes, table_rulings, table_time, table_turns, table_world
from .screen import Bar, Screen
from .table_help import help_line
from .table_log import AreaAndLog
from .table_panes import Entry, Folded

if TYPE_CHECKING:
    from ..console import Console

Pane = Literal["players", "enemies", "timekeeper"]
PANES: tuple[Pane, ...] = (*SIDES, "timekeeper")
# Actions that are a command and nothing more: for the attacker, and for the table.
_ATTACKER_DOES = ("fight", "sneak", "parry", "skip", "play")
_COMMANDS = {
    "auto": "auto",
    "forecast": "simulate",
    "look": "look",
    "next": "next",
    "reroll": "reroll",
    "seat": "seat",
    "switch": "switch",
    "tallies": "stats",
}
_DIALOGS = {
    "event": table_time.event,
    "finish": table_rulings.finish,
    "go": table_world.go,
    "wait": table_time.wait,
}


class Table(Screen):
    scopes = ("table",)
    shows_log = True

    def __init__(self, console: Console, name: str) -> None:
        super().__init__(console, name)
        self.cursors = {pane: Cursor() for pane in PANES}
        self.pane: Pane = other(self.campaign.table.here.swords) if self.campaign.seats else "players"
        self._unfolded: set[Pane] = {"players"}
        self._filter = ""
        self._area_and_log = AreaAndLog(console)
        self._outlook = Outlook()

    # The cursor

    def _entries(self, pane: Pane) -> Sequence[Entry]:
        if pane == "timekeeper":
            return [entry for _, entry in table_panes.timekeeper_entries(self.campaign)]
        if self._filter and pane == self.pane:
            bodies = lists.listed(self.campaign, pane)
            return [bodies[n] for n in matching(self._filter, [body.name for body in bodies])]
        return table_panes.list_entries(self.campaign, pane, pane in self._unfolded)

    @property
    def entry(self) -> Entry | None:
        entries = self._entries(self.pane)
        return entries[self.cursors[self.pane].within(len(entries))] if entries else None

    @property
    def _side(self) -> Side:
        return "enemies" if self.pane == "timekeeper" else self.pane

    def _pointed_at(self) -> Body:
        if not isinstance(entry := self.entry, Body):
            raise Refusal("Put the cursor on someone first")
        return entry

    def _attacker(self) -> Body:
        attacker = lists.acting(self.campaign)
        if attacker is None:
            raise Refusal(f"Nobody living is at the table: {self.key_for('add')} adds someone")
        return attacker

    def _dead(self) -> list[Body]:
        return [body for body in lists.listed(self.campaign, self._side) if not body.alive]

    def move(self, how: str) -> None:
        self.cursors[self.pane].move(how, len(self._entries(self.pane)))

    def do_left(self) -> None:
        self.pane = "players"

    def do_right(self) -> None:
        self.pane = "enemies"

    def do_next_pane(self) -> None:
        self.pane = PANES[(PANES.index(self.pane) + 1) % len(PANES)]

    def do_back(self) -> None:
        """This is where Esc leads, so one too many does nothing."""

    def _face_the_defender(self) -> None:
        self.pane = other(self.campaign.table.here.swords)
        for cursor in self.cursors.values():
            cursor.at = 0

    def stepped(self, outcome: Outcome) -> None:
        if any(isinstance(event, events.Up | events.StillUp | events.Switched) for event in outcome.events):
            self._face_the_defender()

    def do_filter(self) -> None:
        def changed(text: str) -> None:
            self._filter, self.cursors[self.pane].at = text, 0

        def done() -> None:
            entry = self.entry
            changed("")
            if isinstance(entry, Body) and not entry.alive:
                self._unfolded.add(self.pane)
                self.cursors[self.pane].at = self._entries(self.pane).index(entry)
            else:
                self._choose(entry)

        self.pane = self._side
        Filter(self.console, changed, self.move, done).open()

    # Actions

    def act(self, id: str) -> None:
        if id in _ATTACKER_DOES:
            common.act(self.console, self._attacker().name, id)
        elif id in _COMMANDS:
            self.console.do(_COMMANDS[id])
        elif id in _DIALOGS:
            _DIALOGS[id](self.console)
        else:
            super().act(id)

    def do_choose(self) -> None:
        self._choose(self.entry)

    def _choose(self, entry: Entry | None) -> None:
        if isinstance(entry, Timer):
            table_time.retime(self.console, entry)
        elif isinstance(entry, Folded):
            self._unfolded ^= {self.pane}
        elif entry is None:
            raise Refusal(f"Nobody is there to raise: {self.key_for('add')} adds someone")
        else:
            attacks = self.pane in ("timekeeper", self.campaign.table.here.swords)
            self.console.do(f"{'attacker' if attacks else 'defender'} {quote(entry.name)}")
            self.cursors[self.pane].at = 0

    def do_swap(self) -> None:
        defender = lists.defender(self.campaign)
        if defender is None:
            raise Refusal("Nobody living is in the other list to take the swords")
        self.console.do(f"attacker {quote(defender.name)}")
        self._face_the_defender()

    def do_add(self) -> None:
        table_rulings.add(self.console, self._side)

    def do_remove(self) -> None:
        if isinstance(entry := self.entry, Timer):
            self.console.do(f"end {table_time.timer_token(entry)}")
        else:
            bodies = self._dead() if isinstance(entry, Folded) else [self._pointed_at()]
            self.console.do(f"remove {', '.join(quote(body.name) for body in bodies)}")

    def do_damage(self) -> None:
        name = self._pointed_at().name
        help = "A number or dice. Armour does not help."
        common.ask(self.console, f"Damage to {name}:", help, f"damage {quote(name)}")

    def do_heal(self) -> None:
        if isinstance(self.entry, Folded):
            common.pick_several(self.console, "Revive", self._dead(), lambda who: self.console.do(f"revive {who}"))
        elif (body := self._pointed_at()).alive:
            help, lost = "A number or dice. At first it is all that was lost.", str(body.individual.wounds)
            common.ask(self.console, f"Heal {body.name}:", help, f"heal {quote(body.name)}", lost)
        else:
            self.console.do(f"revive {quote(body.name)}")

    def do_cast(self) -> None:
        table_turns.cast(self.console, self._attacker())

    def do_use(self) -> None:
        table_turns.use(self.console, self._attacker())

    def do_thieves(self) -> None:
        table_turns.thieves_menu(self.console, self._attacker().name)

    def do_rulings(self) -> None:
        table_rulings.rulings(self.console, self._pointed_at())

    def do_modifier(self) -> None:
        table_time.modifier(self.console, entry if isinstance(entry := self.entry, Body) else None)

    def do_doors(self) -> None:
        table_world.doors(self.console, self._attacker().name)

    def do_equip(self) -> None:
        common.equip(self.console, self._attacker().name)

    def do_sheet(self) -> None:
        common.show_sheet(self.console, (entry if isinstance(entry := self.entry, Body) else self._attacker()).name)

    def do_goods(self) -> None:
        shopping.goods_menu(self.console, self._attacker().name)

    def do_forge(self) -> None:
        from ..dialogs.forging import Forge

        Forge(self.console, " to enemies").open()

    def do_note(self) -> None:
        help = "A line for the journal entry Notes, stamped with the game's time."
        common.ask(self.console, "Note:", help, lambda text: f"note {quote(text)}")

    def do_say(self) -> None:
        common.ask(self.console, "Say:", "An announcement on every player's screen.", lambda text: f"say {quote(text)}")

    # Drawing

    def idle(self) -> Iterator[None]:
        campaign = self.campaign
        return self._outlook.work(lambda: campaign, campaign)

    def help(self) -> str:
        if self.pane == "timekeeper" and isinstance(entry := self.entry, Body):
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
        if lists.fight_is_on(self.campaign):
            often: Bar = ["fight", "sneak", "cast", "use", "parry", "skip", "thieves"]
            up = who_is_up(self.campaign)
            monster: Bar = ["play", "auto"] if up and not up.individual.player else []
            return [*monster, *often, "add", "damage", "heal", "equip", "sheet", "modifier", "event"]
        others: Bar = ["switch"] if self.campaign.table.elsewhere else []
        return [*others, "go", "look", "add", "goods", "cast", "use", "thieves", "wait", "doors", "finish", "forge"]

    def draw(self, width: int, height: int) -> list[Row]:
        """A larger terminal gives its room to the lists first, then the log, the area and the sheet."""
        longest = max(len(self._entries(side)) for side in SIDES) + 2
        cramped = height if height < 8 else max(4, height * 3 // 7)
        upper = max(9, min(longest, height - 12)) if height >= 21 else cramped
        rows = beside(self._list("players", width // 2, upper), self._list("enemies", width - width // 2, upper))
        if height - upper >= 22:
            body = entry if isinstance(entry := self.entry, Body) else None
            rows += box(
                table_panes.sheet_rows(self.campaign, body) if body else [], width, 6, body.name if body else "Sheet"
            )
        lower = height - len(rows)
        left = 0 if width < 50 else 27 if width < 110 else 34
        forecast = self._outlook.text if lists.fight_is_on(self.campaign) else ""
        return rows + beside(self._timekeeper(left, lower), self._area_and_log.draw(width - left, lower, forecast))

    def _list(self, side: Side, width: int, height: int) -> list[Row]:
        campaign, entries, cursor = self.campaign, self._entries(side), self.cursors[side]
        shown = cursor.window(len(entries), height - 2)
        rows = [
            table_panes.list_row(
                campaign, entries[n], n == 0 and not self._filter, side == self.pane and n == cursor.at, width - 2
            )
            for n in shown
        ]
        if not rows and side == self.pane:
            rows = [((" ", ""), ("Nobody", "cursor"))]
        title = side.capitalize() + (f" ({len(entries)})" if len(shown) < len(entries) else "")
        role = "ATTACKER" if side == campaign.table.here.swords else "DEFENDER"
        return box(rows, width, height, title, role, table_panes.numbers_of_top(campaign, side), side == self.pane)

    def _timekeeper(self, width: int, height: int) -> list[Row]:
        entries, cursor = table_panes.timekeeper_entries(self.campaign), self.cursors["timekeeper"]
        active = self.pane == "timekeeper"
        shown = cursor.window(len(entries), height - 2)
        rows = [table_panes.timekeeper_row(self.campaign, *entries[n], active and n == cursor.at) for n in shown]
        more = f"+{len(entries) - shown.stop}" if shown.stop < len(entries) else ""
        return box(rows, width, height, "Timekeeper", more, self.corner(), active)


SCREEN = Table
