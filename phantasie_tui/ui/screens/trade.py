"""Property transfer: two panes, each an individual, an area or a container in one."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal

from ...commands.language.builder import CommandText, command, item_token, place_token
from ...drawing.rows import clip, plain, spread
from ...rules.bookkeeping import lists
from ...rules.bookkeeping.looks import look_of
from ...rules.bookkeeping.places import Place, floor
from ...rules.model.changes import replace
from ...rules.model.quantities import plain_number
from ...rules.model.records import Item
from ...rules.model.refusal import Refusal
from ...rules.model.unidentified import is_unidentified
from ...text import wording
from ..base.campaign_screen import Bar, CampaignScreen
from ..dialogs import common, shopping
from ..dialogs.identifying import identifying
from ..keys.actions import CursorMove, ScreenName
from ..keys.bindings import bindings_in
from ..session.session import Session
from ..widgets.cursor import Cursor
from ..widgets.pane import FramedPane, Picture
from ..widgets.picker import Choice, Option


def _line_now(line: int, before: Sequence[Item], after: Sequence[Item]) -> int:
    """Return where a line stands once others have gone. Those that stay change only in their count."""
    stayed = 0
    for item in before[:line]:
        is_there = stayed < len(after) - 1 and replace(after[stayed], count=item.count) == item
        stayed += is_there
    return stayed


class TradeScreen(CampaignScreen):
    BINDINGS: ClassVar[list[BindingType]] = bindings_in("trade")
    scopes = ("trade",)

    def __init__(self, session: Session, name: ScreenName) -> None:
        super().__init__(session, name)
        self._chosen: list[Place | None] = [None, None]
        self._cursors = Cursor(), Cursor()
        self._pane = 0

    def compose(self) -> ComposeResult:
        with Horizontal(id="body"):
            yield FramedPane(partial(self._draw_pane, 0), id="left")
            yield FramedPane(partial(self._draw_pane, 1), id="right")
        yield from super().compose()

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

    def between(self, left: Place, right: Place) -> None:
        self._chosen, self._pane = [left, right], 0

    def _line(self) -> int:
        """The line under the cursor. The money stands above them all, at -1."""
        return self._cursors[self._pane].within(len(self.place(self._pane).items(self.campaign)) + 1) - 1

    def _item(self) -> Item | None:
        return self.place(self._pane).items(self.campaign)[self._line()] if self._line() >= 0 else None

    def action_move(self, how: CursorMove) -> None:
        self._cursors[self._pane].move(how, len(self.place(self._pane).items(self.campaign)) + 1)

    def action_left(self) -> None:
        self._pane = 0

    def action_right(self) -> None:
        self._pane = 1

    def action_next_pane(self) -> None:
        self._pane = 1 - self._pane

    def _show(self, place: Place, line: int = -1) -> None:
        self._chosen[self._pane], self._cursors[self._pane].at = place, line + 1

    def action_back(self) -> None:
        place = self.place(self._pane)
        if place.path:
            self._show(place.outside, place.path[-1])
        else:
            super().action_back()

    def action_place(self) -> None:
        campaign = self.campaign
        options = [Option(body.name, Place(body.name), "at the table") for body in lists.seated(campaign)]
        options.append(Option(campaign.area.name, floor(campaign), "this area"))
        options += [
            Option(w.name, Place(w.name), w.species) for w in campaign.individuals.sorted() if not campaign.seat(w.name)
        ]
        options += [
            Option(a.name, Place(a.name, True), "area") for a in campaign.areas.sorted() if a is not campaign.area
        ]
        self.pick(Choice("This pane shows", options, self._show))

    def action_filter(self) -> None:
        place = self.place(self._pane)
        options = [Option(wording.item_at_length(item), n) for n, item in enumerate(place.items(self.campaign))]
        self.pick(Choice("Find", options, lambda line: self._show(place, line)))

    def _is_a_find(self) -> bool:
        """A container is opened, whatever else it is."""
        item, usual = self._item(), self.place(self._pane).usual_identity(self.campaign)
        return bool(item and not item.lid and is_unidentified(item, usual))

    def action_open(self) -> None:
        item, inside = self._item(), self.place(self._pane).inside(self._line())
        if self._is_a_find():
            self.run(identifying(self.campaign, inside.outside, self._line()))
            return
        if not item or not item.lid:
            raise Refusal("Put the cursor on a container first")
        if item.lid != "open":
            opener = None if inside.is_area else inside.owner
            self.run(command("open {}", place_token(self.campaign, inside), by=opener))
        self._show(inside)

    def _command(self, what: CommandText) -> CommandText:
        source, to = (place_token(self.campaign, self.place(pane)) for pane in (self._pane, 1 - self._pane))
        return command("move {} from {} to {}", what, source, to)

    def _thing(self) -> CommandText:
        items = self.place(self._pane).items(self.campaign)
        return item_token(items, self._line()) if self._item() else command("money")

    def _move(self, text: CommandText) -> None:
        """An open container stays open in the other pane, though the lines above it go."""
        other = self.place(1 - self._pane)
        source, before = self.place(self._pane), self.campaign
        self.run(text)
        depth = len(source.path)
        if other.path[depth:] and other.at_depth(depth) == source:
            line = _line_now(other.path[depth], source.items(before), source.items(self.campaign))
            self._chosen[1 - self._pane] = Place(
                other.owner, other.is_area, (*source.path, line, *other.path[depth + 1 :])
            )

    def action_choose(self) -> None:
        if self._item():
            self._move(self._command(command("1 {}", self._thing())))
        else:
            self.action_move_some()

    def action_move_some(self) -> None:
        thing = self._thing()

        def answered(amount: CommandText) -> None:
            self._move(self._command(command("{} {}", amount, thing)))

        common.ask_how_many(self, self.place(self._pane), self._item(), answered)

    def action_move_all(self) -> None:
        self._move(self._command(command("all {}", self._thing())))

    def action_move_everything(self) -> None:
        self._move(self._command(command("everything")))

    def help(self) -> str:
        item, to = self._item(), self.place(1 - self._pane).holder(self.campaign).name
        if item is None:
            per_pound = self.campaign.rules.money_per_pound
            return f"{self.key_for('choose')} moves money to {to}. {per_pound} pieces weigh a pound."
        about = f"To the players it is: {look_of(self.campaign, item)}." if self._is_a_find() else item.description
        return f"{self.key_for('choose')} moves one to {to}. {about}"

    def bar(self) -> Bar:
        item = self._item()
        opening: Bar = ["open"] if item and item.lid else [("open", "Identify")] if self._is_a_find() else []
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

    def _draw_pane(self, pane: int, width: int, height: int) -> Picture:
        campaign, place, cursor = self.campaign, self.place(pane), self._cursors[pane]
        items, rows = place.items(campaign), []
        for n in cursor.window(len(items) + 1, height):
            item = place.in_hand(campaign, items[n - 1]) if n else None
            text = wording.item_at_length(item) if item else wording.purse(place.money(campaign), items, campaign.rules)
            note = f" {plain_number(item.weight * item.count)} lb " if item else ""
            look = "cursor" if pane == self._pane and n == cursor.at else ""
            left = plain(" ") + plain(clip(text, max(1, width - 1 - len(note))).rstrip(), look)
            rows.append(spread(left, plain(note, "dim"), width))
        places = (place.at_depth(depth) for depth in range(len(place.path) + 1))
        title = " > ".join(each.holder(campaign).name for each in places)
        foot = "" if place.is_area else shopping.burden(campaign, place.owner)
        return Picture(rows, title, cursor.tag(len(items) + 1, height), foot, pane == self._pane)
