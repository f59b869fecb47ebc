"""Property transfer: two panes, each an individual, an area or a container in one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...drawing.rows import Row, beside, box, clip, plain, spread
from ...rules import lists
from ...rules.places import Place, floor
from ...rules.quantities import plain as plain_number
from ...rules.records import Item
from ...rules.refusal import Refusal
from ...text import wording
from ..dialogs import common, shopping
from ..widgets.cursor import Cursor
from ..widgets.picker import Option, Picker
from ..widgets.prompt import Prompt
from .screen import Bar, Screen

if TYPE_CHECKING:
    from ..console import Console


class Trade(Screen):
    scopes = ("trade",)

    def __init__(self, console: Console, name: str) -> None:
        super().__init__(console, name)
        self._chosen: list[Place | None] = [None, None]
        self._cursors = Cursor(), Cursor()
        self._pane = 0

    def _exists(self, place: Place) -> bool:
        if place.path:
            items = place.outside.items(self.campaign) if self._exists(place.outside) else ()
            return place.path[-1] < len(items) and items[place.path[-1]].lid == "open"
        return place.owner in (self.campaign.areas if place.is_area else self.campaign.individuals)

    def place(self, pane: int) -> Place:
        """What was chosen, while it is there. At first: the top player, and the floor."""
        while (place := self._chosen[pane]) and not self._exists(place):
            self._chosen[pane] = place.outside if place.path else None
        first = lists.top(self.campaign, "players") or next(iter(self.campaign.individuals.sorted()), None)
        return place or (Place(first.name) if first and pane == 0 else floor(self.campaign))

    def _line(self) -> int:
        """The line under the cursor. The money stands above them all, at -1."""
        return self._cursors[self._pane].within(len(self.place(self._pane).items(self.campaign)) + 1) - 1

    def _item(self) -> Item | None:
        return self.place(self._pane).items(self.campaign)[self._line()] if self._line() >= 0 else None

    def move(self, how: str) -> None:
        self._cursors[self._pane].move(how, len(self.place(self._pane).items(self.campaign)) + 1)

    def do_left(self) -> None:
        self._pane = 0

    def do_right(self) -> None:
        self._pane = 1

    def do_next_pane(self) -> None:
        self._pane = 1 - self._pane

    def _show(self, place: Place, line: int = -1) -> None:
        self._chosen[self._pane], self._cursors[self._pane].at = place, line + 1

    def do_back(self) -> None:
        place = self.place(self._pane)
        self._show(place.outside, place.path[-1]) if place.path else super().do_back()

    def do_place(self) -> None:
        campaign = self.campaign
        options = [Option(body.name, Place(body.name), "at the table") for body in lists.seated(campaign)]
        options.append(Option(campaign.area.name, floor(campaign), "this area"))
        options += [
            Option(w.name, Place(w.name), w.species) for w in campaign.individuals.sorted() if not campaign.seat(w.name)
        ]
        options += [
            Option(a.name, Place(a.name, True), "area") for a in campaign.areas.sorted() if a is not campaign.area
        ]
        Picker(self.console, "This pane shows", options, self._show).open()

    def do_filter(self) -> None:
        place = self.place(self._pane)
        options = [Option(wording.item_at_length(item), n) for n, item in enumerate(place.items(self.campaign))]
        Picker(self.console, "Find", options, lambda line: self._show(place, line)).open()

    def do_open(self) -> None:
        item, inside = self._item(), self.place(self._pane).inside(self._line())
        if not item or not item.lid:
            raise Refusal("Put the cursor on a container first")
        if item.lid != "open":
            opener = None if inside.is_area else inside.owner
            self.console.do(f"open {common.place_token(self.campaign, inside)}", by=opener)
        self._show(inside)

    def _command(self, what: str) -> str:
        source, to = (common.place_token(self.campaign, self.place(pane)) for pane in (self._pane, 1 - self._pane))
        return f"move {what} from {source} to {to}"

    def _thing(self) -> str:
        items = self.place(self._pane).items(self.campaign)
        return common.item_token(items, self._line()) if self._item() else "money"

    def _move(self, command: str) -> None:
        """An open container stays open in the other pane, though the lines above it go."""
        other = self.place(1 - self._pane)
        source, before = self.place(self._pane), self.campaign
        self.console.do(command)
        depth = len(source.path)
        if other.path[depth:] and other.at_depth(depth) == source:
            gone = len(source.items(before)) - len(source.items(self.campaign))
            line = 0 if gone > 1 else other.path[depth] - gone * (self._cursors[self._pane].at - 1 < other.path[depth])
            self._chosen[1 - self._pane] = Place(
                other.owner, other.is_area, (*source.path, line, *other.path[depth + 1 :])
            )

    def do_choose(self) -> None:
        self._move(self._command(f"1 {self._thing()}")) if self._item() else self.do_move_some()

    def do_move_some(self) -> None:
        item, thing = self._item(), self._thing()
        most = str(item.count) if item else plain_number(self.place(self._pane).money(self.campaign))

        def answered(amount: str) -> None:
            self._move(self._command(f"{amount.strip()} {thing}"))

        Prompt(self.console, f"How {'many' if item else 'much'}:", answered, f"There is {most}.", most).open()

    def do_move_all(self) -> None:
        self._move(self._command(f"all {self._thing()}"))

    def do_move_everything(self) -> None:
        self._move(self._command("everything"))

    def help(self) -> str:
        item, to = self._item(), self.place(1 - self._pane).holder(self.campaign).name
        if item is None:
            return f"{self.key_for('choose')} moves money to {to}. 100 pieces weigh a pound."
        return f"{self.key_for('choose')} moves one to {to}. {item.description}"

    def bar(self) -> Bar:
        item = self._item()
        opening: Bar = ["open"] if item and item.lid else []
        opening += [("back", "Out")] if self.place(self._pane).path else []
        return [
            ("choose", "One"),
            "move_some",
            "move_all",
            "move_everything",
            "place",
            *opening,
            ("next_pane", "Other pane"),
        ]

    def _draw_pane(self, pane: int, width: int, height: int) -> list[Row]:
        campaign, place, cursor = self.campaign, self.place(pane), self._cursors[pane]
        items, rows = place.items(campaign), []
        for n in cursor.window(len(items) + 1, height - 2):
            item = items[n - 1] if n else None
            text = (
                wording.item_at_length(item)
                if item
                else f"{plain_number(place.money(campaign))} {campaign.rules.money_name}"
            )
            note = f" {plain_number(item.weight * item.count)} lb " if item else ""
            look = "cursor" if pane == self._pane and n == cursor.at else ""
            left = plain(" ") + plain(clip(text, max(1, width - 3 - len(note))).rstrip(), look)
            rows.append(spread(left, plain(note, "dim"), width - 2))
        places = (place.at_depth(depth) for depth in range(len(place.path) + 1))
        title = " > ".join(each.holder(campaign).name for each in places)
        foot = "" if place.is_area else shopping.purse(campaign, place.owner).partition(", ")[2]
        return box(rows, width, height, title, cursor.tag(len(items) + 1, height - 2), foot, pane == self._pane)

    def draw(self, width: int, height: int) -> list[Row]:
        return beside(self._draw_pane(0, width // 2, height), self._draw_pane(1, width - width // 2, height))


SCREEN = Trade
