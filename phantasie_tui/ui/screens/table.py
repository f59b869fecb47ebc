"""The book's main referee screen: both lists, the timekeeper, the area and the log."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from ...fields import wording
from ...referee import surveys
from ...referee.referee import Outcome
from ...referee.tokens import quote
from ...rules import lists
from ...rules.individuals import Body
from ...rules.refusal import Refusal
from ...rules.table import SIDES, Side, Timer, other
from ...rules.turns import who_is_up
from .. import dialogs, shopping
from ..forecasts import Outlook
from ..widgets.cursor import Cursor
from ..widgets.picker import matching
from ..widgets.prompt import Filter
from ..widgets.rows import Row, beside, box, plain, wrap
from . import table_dialogs, table_panes
from .screen import Bar, Screen
from .table_help import help_line
from .table_panes import Entry, Folded

if TYPE_CHECKING:
    from ..console import Console

Pane = Literal["players", "enemies", "timekeeper"]
PANES: tuple[Pane, ...] = (*SIDES, "timekeeper")
# Actions that are a command and nothing more: for the attacker, and for the table.
_ATTACKER_DOES = ("fight", "sneak", "parry", "skip", "play")
_COMMANDS = {"forecast": "simulate", "tallies": "stats"} | {
    c: c for c in ("next", "auto", "switch", "look", "seat", "reroll")
}


class Table(Screen):
    scopes = ("table",)
    shows_log = True

    def __init__(self, console: Console, name: str) -> None:
        super().__init__(console, name)
        self.cursors = {pane: Cursor() for pane in PANES}
        self.pane: Pane = other(self.campaign.table.here.swords) if self.campaign.seats else "players"
        self._unfolded: set[Pane] = set()
        self._filter = ""
        self._opening = console.referee.recent, surveys.recap(self.campaign)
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
        attacker = lists.attacker(self.campaign) or lists.defender(self.campaign)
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
        self._face_the_defender()

    def _face_the_defender(self) -> None:
        self.pane = other(self.campaign.table.here.swords)
        for cursor in self.cursors.values():
            cursor.at = 0

    def stepped(self, outcome: Outcome) -> None:
        if any(event.kind in ("up", "still-up", "switched") for event in outcome.events):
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
            dialogs.act(self.console, self._attacker().name, id)
        elif id in _COMMANDS:
            self.console.do(_COMMANDS[id])
        elif id in ("event", "wait", "finish", "go"):
            getattr(table_dialogs, id)(self.console)
        else:
            super().act(id)

    def do_choose(self) -> None:
        self._choose(self.entry)

    def _choose(self, entry: Entry | None) -> None:
        if isinstance(entry, Timer):
            table_dialogs.retime(self.console, entry)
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
        table_dialogs.add(self.console, self._side)

    def do_remove(self) -> None:
        if isinstance(entry := self.entry, Timer):
            self.console.do(f"end {table_dialogs.timer_token(entry)}")
        else:
            bodies = self._dead() if isinstance(entry, Folded) else [self._pointed_at()]
            self.console.do(f"remove {', '.join(quote(body.name) for body in bodies)}")

    def do_damage(self) -> None:
        name = self._pointed_at().name
        help = "A number or dice. Armour does not help."
        dialogs.ask(self.console, f"Damage to {name}:", help, f"damage {quote(name)} ".__add__)

    def do_heal(self) -> None:
        if isinstance(self.entry, Folded):
            dialogs.pick_several(self.console, "Revive", self._dead(), lambda who: self.console.do(f"revive {who}"))
        elif (body := self._pointed_at()).alive:
            help = f"A number or dice. He has lost {body.individual.wounds}."
            dialogs.ask(self.console, f"Heal {body.name}:", help, f"heal {quote(body.name)} ".__add__)
        else:
            self.console.do(f"revive {quote(body.name)}")

    def do_cast(self) -> None:
        table_dialogs.cast(self.console, self._attacker())

    def do_use(self) -> None:
        table_dialogs.use(self.console, self._attacker())

    def do_thieves(self) -> None:
        table_dialogs.thieves_menu(self.console, self._attacker().name)

    def do_rulings(self) -> None:
        table_dialogs.rulings(self.console, self._pointed_at())

    def do_modifier(self) -> None:
        table_dialogs.modifier(self.console, entry if isinstance(entry := self.entry, Body) else None)

    def do_doors(self) -> None:
        table_dialogs.doors(self.console, self._attacker().name)

    def do_equip(self) -> None:
        dialogs.equip(self.console, self._attacker().name)

    def do_sheet(self) -> None:
        dialogs.show_sheet(self.console, (entry if isinstance(entry := self.entry, Body) else self._attacker()).name)

    def do_goods(self) -> None:
        shopping.goods_menu(self.console, self._attacker().name)

    def do_forge(self) -> None:
        from ..forging import Forge

        Forge(self.console, " to enemies").open()

    def do_note(self) -> None:
        help = "A line for the journal entry Notes, stamped with the game's time."
        dialogs.ask(self.console, "Note:", help, lambda text: f"note {quote(text)}")

    def do_say(self) -> None:
        dialogs.ask(
            self.console, "Say:", "An announcement on every player's screen.", lambda text: f"say {quote(text)}"
        )

    # Drawing

    def idle(self) -> Iterator[None]:
        campaign = self.campaign
        return self._outlook.work(lambda: campaign, campaign)

    def help(self) -> str:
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
        return ["go", "look", "add", "goods", "cast", "use", "thieves", "wait", "doors", "finish", "forge"]

    def draw(self, width: int, height: int) -> list[Row]:
        """A larger terminal gives its room to the lists first, then the log, the area and the sheet."""
        longest = max(len(self._entries(side)) for side in SIDES) + 2
        upper = max(9, min(longest, height - 12)) if height >= 21 else height if height < 8 else max(4, height * 3 // 7)
        rows = beside(self._list("players", width // 2, upper), self._list("enemies", width - width // 2, upper))
        if height - upper >= 22:
            body = entry if isinstance(entry := self.entry, Body) else None
            rows += box(
                table_panes.sheet_rows(self.campaign, body) if body else [], width, 6, body.name if body else "Sheet"
            )
        lower = height - len(rows)
        left = 0 if width < 50 else 27 if width < 110 else 34
        return rows + beside(self._timekeeper(left, lower), self._area_and_log(width - left, lower))

    def _list(self, side: Side, width: int, height: int) -> list[Row]:
        campaign, entries, cursor = self.campaign, self._entries(side), self.cursors[side]
        top, shown = lists.top(campaign, side), cursor.window(len(entries), height - 2)
        rows = [
            table_panes.list_row(
                campaign, entries[n], entries[n] is top, side == self.pane and n == cursor.at, width - 2
            )
            for n in shown
        ]
        if not rows and side == self.pane:
            rows = [((" ", ""), ("Nobody", "cursor"))]
        title = side.capitalize() + f" ({len(entries)})" * (len(shown) < len(entries))
        role = "ATTACKER" if side == campaign.table.here.swords else "DEFENDER"
        return box(rows, width, height, title, role, table_panes.numbers_of_top(campaign, side), side == self.pane)

    def _timekeeper(self, width: int, height: int) -> list[Row]:
        entries, cursor = table_panes.timekeeper_entries(self.campaign), self.cursors["timekeeper"]
        active = self.pane == "timekeeper"
        shown = cursor.window(len(entries), height - 2)
        rows = [table_panes.timekeeper_row(self.campaign, *entries[n], active and n == cursor.at) for n in shown]
        more = f"+{len(entries) - shown.stop}" * (shown.stop < len(entries))
        return box(rows, width, height, "Timekeeper", more, self.corner(), active)

    @property
    def _recap(self) -> list[str]:
        """It stands at the end of the log until the log changes."""
        log, recap = self._opening
        return recap if log is self.console.referee.recent else []

    def _paragraphs(self, most: int) -> tuple[list[tuple[str, str]], int]:
        """The end of the log, and how many of its paragraphs are the latest news."""
        steps, heard = self.console.referee.recent[-2 * most :], self.console.heard
        paragraphs = [(line, "key") for number, line in heard if not steps or number < steps[0].number][-most:]
        news = 0
        for step in steps:
            latest = step is steps[-1] and not self._recap
            stale = not latest and step.label == "next" and step.lines[0].endswith(" is up.")  # the blow says who was
            lines = [(line, "" if latest else "dim") for line in step.lines[stale:][-most:]]
            lines += [(line, "key") for number, line in heard if number == step.number]
            paragraphs, news = paragraphs + lines, len(lines)
        if self._recap:
            return paragraphs + [(line, "") for line in self._recap], len(self._recap)
        return paragraphs, news

    def _area_and_log(self, width: int, height: int) -> list[Row]:
        campaign, inner = self.campaign, max(1, width - 3)
        paragraphs, news = self._paragraphs(max(1, height))
        needed = sum(len(wrap(text[:2000], inner, hanging=2)) for text, _ in paragraphs[len(paragraphs) - news :])
        upper = 0 if height < 9 else min(9, 4 + max(0, height - 12) // 2)
        upper = 0 if needed > height - upper - 2 else upper  # long news borrows the area's room
        area = [plain(" ") + row for row in table_panes.area_rows(campaign, inner, upper - 2)] if upper else []
        upper = min(upper, max(4, len(area) + 2))
        log = [plain(" ") + row for row in table_panes.log_rows(paragraphs, inner, height - upper - 2)]
        forecast = self._outlook.text if lists.fight_is_on(campaign) else ""
        more = f"{self.key_for('log')} shows it all" if needed > len(log) else f"{self.key_for('undo')} Undo"
        return [
            *box(
                area, width, upper, campaign.area.name, table_panes.area_tag(campaign), table_panes.exits_line(campaign)
            ),
            *box(log, width, height - upper, "Recap" if self._recap else "Log", more, forecast),
        ]


SCREEN = Table
