"""What the table screen shows: its panes, its cursor, its top line and its bar."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from ....drawing.rows import wrap
from ....referee import Outcome
from ....rules import events
from ....rules.areas.surroundings import is_dark
from ....rules.bookkeeping import experience, lists, shown_floor
from ....rules.bookkeeping.turns import who_is_up
from ....rules.figures.bodies import Body, body_of
from ....rules.model.campaign import Campaign, remembered
from ....rules.model.exits import Way, ways_here
from ....rules.model.records import Individual, RandomTable, Record
from ....rules.model.refusal import Refusal
from ....rules.model.roads import Road, grid_here
from ....rules.model.table import SIDES, Side, Timer, other
from ....rules.people import attitudes
from ....rules.story.threads import Deadline
from ....text import reports, wording
from ...base.campaign_screen import Bar, CampaignScreen
from ...base.outcome_pages import is_a_new_scene, on_the_way
from ...keys.actions import Move, ScreenName
from ...session.forecasts import LiveForecast
from ...session.session import Session
from ...widgets.pane import FramedPane, Picture
from .area_and_log import AreaAndLog
from .panes import FoldedDead, ListEntry, ListPane, Local, SideList, sheet_of
from .place import PlacePane
from .scene_list import SceneList
from .timekeeper import Timekeeper, clock_of
from .top_line import help_line

if TYPE_CHECKING:  # a campaign with no grid never imports it
    from .grid_picture import GridPicture

_SHEET_HEIGHT = 6
_LOG_IN_A_SCENE, _LOG_ON_ARRIVAL = 7, 3  # its least height, where the place wants the room
_WIDE, _HIGH_ENOUGH_FOR_A_GRID, _LOG_BESIDE_A_GRID = 110, 16, 38


def _grid(campaign: Campaign) -> Bar:
    return [("grid", "Grid")] if grid_here(campaign) else []


def _bar_in_a_fight(campaign: Campaign) -> Bar:
    often: Bar = ["sneak", "cast", "use", "parry", "skip", "thieves", "manoeuvres"]
    up = who_is_up(campaign)
    monster: Bar = ["play", "auto"] if up and not up.individual.player else []
    return [*monster, "fight", *_grid(campaign), *often, "add", "damage", "heal", "equip", "sheet", "modifier", "event"]


@remembered
def _bar_at_peace(campaign: Campaign, is_watched: bool) -> Bar:
    """Return what the place gives cause for. The most pressing come first, since a narrow bar drops the last."""
    if not lists.acting(campaign):
        return ["add", "forge", "go", "look", *_grid(campaign), "new_page"]
    spoils = bool(experience.unpaid(campaign))
    shut = any(way.exit.closed for way in ways_here(campaign)) or any(item.lid for item in campaign.area.items)
    occasions: list[tuple[object, Bar]] = [
        (spoils, ["finish", ("goods", "Loot")]),
        (attitudes.hostile(campaign), ["seat"]),
        (attitudes.peaceful(campaign), [("people_here", "Talk")]),
        (is_dark(campaign, campaign.table.here), [("use", "Light")]),
        (is_watched and shown_floor.has_more_to_show(campaign), ["reveal_floor"]),
        (campaign.table.elsewhere, ["switch"]),
        (True, ["go", "look", *_grid(campaign)]),
        (shut, ["doors"]),
        (not spoils, ["goods"]),
        (True, ["thieves"]),
        (campaign.shelf(RandomTable), ["draw"]),
        (True, ["add", "cast", "note", "event", "forge", "edit_page"]),
    ]
    return [action for cause, actions in occasions if cause for action in actions]


def starts_a_turn(outcome: Outcome) -> bool:
    return any(isinstance(event, events.Up | events.StillUp | events.Switched) for event in outcome.events)


def _fighters(campaign: Campaign) -> set[tuple[Side, str]]:
    return {(side, body.name) for side in SIDES for body in lists.living(campaign, side)}


class TableLayout(CampaignScreen):
    shows_log = True

    def __init__(self, session: Session, name: ScreenName) -> None:
        super().__init__(session, name)
        self._sides = {side: SideList(session, side) for side in SIDES}
        self._timekeeper = Timekeeper(session, "timekeeper")
        self._panes: list[ListPane] = [*self._sides.values(), self._timekeeper]
        self._scene, self._place = SceneList(session, self._sides), PlacePane(session)
        self._arrival: tuple[object, Sequence[str]] = None, ()  # the log just after one, and what befell on the way
        self._lists = Horizontal(*self._sides.values(), id="lists")
        self._sheet = FramedPane(lambda *_: sheet_of(self.campaign, self.entry), id="sheet")
        self._area_and_log = AreaAndLog(session)
        self._grid = FramedPane(self._draw_grid, id="grid")
        self._grid_picture: GridPicture | None = None
        self._live_forecast = LiveForecast(session.background)
        self._forecast_fighters: set[tuple[Side, str]] = set()
        self._area: str | None = None  # that the cursor was last in
        self.pane: ListPane = self._place
        self._settle_the_cursor()

    def compose(self) -> ComposeResult:
        yield from self.compose_body()
        yield from super().compose()

    def compose_body(self) -> ComposeResult:
        with Vertical(id="body"):
            yield self._lists
            yield self._sheet
            yield Horizontal(self._scene, self._timekeeper, self._grid, Vertical(self._place, self._area_and_log))

    @property
    def is_a_scene(self) -> bool:
        """Whether there is nobody to fight, so that the scene stands in place of the two lists."""
        return lists.top(self.campaign, "enemies") is None

    # The cursor

    def _rest_in_the_scene(self) -> None:
        """Put the cursor on the hostile or the fallen, or else on the place, where a stray Enter moves nobody."""
        here = self._scene.starts().get("Here")
        first = None if here is None else self._scene.entries()[here]
        self.pane = self._scene if first and (not isinstance(first, Local) or first.is_foe) else self._place
        self._scene.cursor.at = here or 0

    def _settle_the_cursor(self) -> None:
        """Take the cursor out of a pane that has gone, as when a fight begins or ends, or the party moves."""
        has_moved, self._area = self._area != self.campaign.table.here.area, self.campaign.table.here.area
        if not self.is_a_scene:
            if self.pane not in self._panes:
                TableLayout.face_the_defender(self)
        elif (
            has_moved
            or self.pane in self._panes
            or (self.pane is self._scene and not (self._scene.filter or self._scene.entry))
        ):
            self._rest_in_the_scene()

    @property
    def entry(self) -> ListEntry | None:
        return self.pane.entry

    @property
    def _side(self) -> Side:
        if isinstance(self.pane, SideList | SceneList) and self.campaign.seats:
            return self.pane.side
        return "enemies" if self.campaign.seats else "players"

    def _individual_at_cursor(self) -> Individual | None:
        who = attitudes.meant_by(self.campaign, entry.name) if isinstance(entry := self.entry, Local) else None
        return who if isinstance(who, Individual) else None

    def _pointed_at(self) -> Body:
        if who := self._individual_at_cursor():
            return body_of(self.campaign, who.name)
        if isinstance(entry := self.entry, Local):
            raise Refusal(f"{entry.name} must be at the table for that: {self.key_for('seat')} seats them")
        if not isinstance(entry, Body):
            raise Refusal("Put the cursor on someone first")
        return entry

    def _attacker(self) -> Body:
        attacker = lists.acting(self.campaign)
        if attacker is None:
            raise Refusal(f"Nobody living is at the table: {self.key_for('add')} adds someone")
        return attacker

    def _pointed_at_or_attacker(self) -> Body:
        return self._pointed_at() if isinstance(self.entry, Body) or self._individual_at_cursor() else self._attacker()

    def record_in_hand(self) -> Record:
        """The living come before the area that they stand in. After a fight, the cursor is left on the dead."""
        if isinstance(entry := self.entry, Body) and entry.alive:
            return entry.individual
        return self._individual_at_cursor() or self.campaign.area

    def likeliest_target(self) -> str:
        """Return whom a spell's list of targets begins with, or nothing for the top of a list."""
        return ""

    def _dead(self) -> list[Body]:
        return [body for body in lists.listed(self.campaign, self._side) if not body.alive]

    def action_move(self, how: Move) -> None:
        if self.pane is self._place:
            self.pane = self._scene
            self._scene.cursor.at = next((at for part, at in self._scene.starts().items() if part != "Party"), 0)
            if how == "down":
                return
        self.pane.cursor.move(how, len(self.pane.entries()))

    def action_left(self) -> None:
        self.pane = self._scene if self.is_a_scene else self._sides["players"]
        self._scene.to_top()

    def action_right(self) -> None:
        self.pane = self._place if self.is_a_scene else self._sides["enemies"]

    def action_next_pane(self) -> None:
        """In a scene, go to the next heading of the list, and after the last to the place."""
        if not self.is_a_scene:
            self.pane = self._panes[(self._panes.index(self.pane) + 1) % len(self._panes)]
            return
        at = self._scene.cursor.at if self.pane is self._scene else -1
        later = [start for start in self._scene.starts().values() if start > at]
        self.pane, self._scene.cursor.at = (self._scene, later[0]) if later else (self._place, 0)

    def action_back(self) -> None:
        """This is where Esc leads, so one too many does nothing."""

    def face_the_defender(self) -> None:
        self.pane = self._sides[other(self.campaign.table.here.swords)]
        for pane in self._panes:
            pane.to_top()
        self._settle_the_cursor()

    def stepped(self, outcome: Outcome) -> None:
        if is_a_new_scene(outcome):
            self._arrival = self.session.referee.recent, on_the_way(outcome, self.campaign)
        if starts_a_turn(outcome) or (self.is_a_scene and is_a_new_scene(outcome)):
            self.face_the_defender()
        self._settle_the_cursor()

    # Drawing

    def _draw_grid(self, width: int, height: int) -> Picture:
        """Return the grid round whoever has the cursor."""
        from .grid_picture import GridPicture

        self._grid_picture = self._grid_picture or GridPicture()
        name = entry.name if isinstance(entry := self.entry, Body) else ""
        return self._grid_picture.centred_on(self.campaign, (width, height), name)

    def _forecast(self) -> tuple[str, ...]:
        """The last figure stands until the next is ready, unless someone has joined the fight or changed sides."""
        if not self._live_forecast.is_for(self.campaign):
            self._live_forecast.cancel()
            if self._live_forecast.wordings and not _fighters(self.campaign) <= self._forecast_fighters:
                self._live_forecast.wordings = ()
        return self._live_forecast.wordings if lists.fight_is_on(self.campaign) else ()

    def use_idle_time(self) -> None:
        campaign = self.campaign
        if lists.fight_is_on(campaign):
            self._forecast_fighters = _fighters(campaign)
            self._live_forecast.start(lambda: campaign, campaign)

    def pinned_line(self) -> str:
        moves = self.session.moves if self.is_active else None
        return moves.waiting_line(is_asking=bool(self.dialog)) if moves else ""

    def top_line(self) -> str:
        moves = None if self.dialog or self.session.aim else self.session.moves
        return (moves and moves.autopilot_line()) or super().top_line()

    def _help_in_a_scene(self) -> str:
        """Return what Enter would do, where the cursor is on something that only a scene has."""
        campaign, enter = self.campaign, self.key_for("choose")
        match entry := self.entry:
            case Local(is_foe=True) if experience.unpaid(campaign):
                return ""  # the spoils come first
            case Local(is_foe=True):
                foes, others = wording.series(attitudes.hostile(campaign), 2), self.key_for("people_here")
                return f"{enter} seats {foes}. {others} talks, and {self.key_for('go')} goes on."
            case Local():
                who = self._individual_at_cursor()
                want = f", who wants {who.want}" if who and who.want else ""
                return f"{enter} talks to {entry.name}{want.rstrip('.')}."
            case Way():
                return f"{enter} goes {reports.way_at_length(campaign, entry)}."
            case Road():
                return f"{enter} goes on to {entry.to}. {self.key_for('go')} camps or turns back."
            case Body(alive=True) if (acting := lists.acting(campaign)) and acting.name != entry.name:
                return f"{enter} makes {entry.name} the one who acts. {self.key_for('sheet')} shows the sheet."
        return ""

    def help(self) -> str:
        if self.pane is self._scene and (line := self._help_in_a_scene()):
            return line
        if self.pane is self._timekeeper and isinstance(entry := self.entry, Body):
            return (
                f"{self.key_for('choose')} lets {entry.name} act now, in or out of turn. Timers stand among the turns."
            )
        entry = self.entry
        return help_line(self.campaign, entry if isinstance(entry, Body | FoldedDead | Timer) else None, self.key_for)

    def corner(self) -> str:
        """The clock stands at the foot of the timekeeper or the scene's list, if either is in sight."""
        return "" if self._timekeeper.display or self._scene.display else clock_of(self.campaign)

    def main_action(self) -> Bar:
        return ["next"] if lists.fight_is_on(self.campaign) else ["wait"]

    def bar(self) -> Bar:
        if isinstance(self.entry, Timer):
            return [
                ("choose", "Change its time"),
                ("remove", "Resolve" if isinstance(self.entry, Deadline) else "End it"),
                "modifier",
                "event",
                "wait",
            ]
        if lists.fight_is_on(self.campaign):
            return _bar_in_a_fight(self.campaign)
        audience = self.session.referee.audience
        return _bar_at_peace(self.campaign, bool(audience and audience.connected()))

    def place_panes(self) -> None:
        for pane in self._sides.values():
            pane.follow_the_mark()
        self._settle_the_cursor()
        self.place_body()
        super().place_panes()

    def place_body(self) -> None:
        is_a_scene = self.is_a_scene
        self._lists.display, self._place.display = not is_a_scene, is_a_scene
        self._area_and_log.is_under_the_place = is_a_scene
        if is_a_scene:
            self._place_the_scene()
        else:
            self._place_the_fight()
        for pane in *self._panes, self._scene, self._place:
            pane.has_cursor = pane is self.pane

    def _grid_width(self, left: int, height: int) -> int:
        width = self.body.width
        if not (grid_here(self.campaign) and width >= _WIDE and height >= _HIGH_ENOUGH_FOR_A_GRID):
            return 0
        from .grid_picture import width_needed

        return min(width_needed(self.campaign), width - left - _LOG_BESIDE_A_GRID)

    def _place_the_fight(self) -> None:
        """The lists have a row for each who is in them, the dead too, so that a death moves no pane."""
        width, height = self.body.size
        rows = (max(len(pane.entries()), len(lists.listed(self.campaign, side))) for side, pane in self._sides.items())
        cramped = height if height < 8 else max(4, height * 3 // 7)
        upper = min(max(rows) + 2, max(9, height - 12)) if height >= 21 else cramped
        self._lists.styles.height = upper
        self._sheet.display = height - max(9, upper) >= 22
        lower = height - upper - (_SHEET_HEIGHT if self._sheet.display else 0)
        grid = self._grid_width(27, lower)
        left = 0 if width < 50 else 27 if width < _WIDE or grid else 34
        self._scene.display = False
        self._timekeeper.display, self._timekeeper.styles.width = left > 0, left
        self._grid.display, self._grid.styles.width = grid > 0, grid
        self._area_and_log.share_out(width - left - grid, lower, self._forecast())

    def _scene_widths(self) -> tuple[int, int, int]:
        """Return the widths of the list, the grid and the place."""
        width, height = self.body.size
        grid = self._grid_width(28, height)
        left = min(28 if width < _WIDE or grid else 40, width // 2) if self._scene.filter or self._scene.entry else 0
        return left, grid, width - left - grid

    def _height_of_the_news(self, width: int) -> int:
        """Return the room that the log needs for an arrival that has just been made, if one has."""
        log, lines = self._arrival
        if log is not self.session.referee.recent:
            return 0
        return max(_LOG_ON_ARRIVAL, 2 + sum(len(wrap(line, width - 3, hanging=2)) for line in lines))

    def shows_the_arrival(self) -> bool:
        left, _, right = self._scene_widths()
        height = self.body.height
        fits = len(self._place.rows(right - 2)) + 2 + self._height_of_the_news(right) <= height
        return self.name == "table" and self.is_a_scene and fits and self._scene.shows_everyone(left - 2, height - 2)

    def _place_the_scene(self) -> None:
        """The place has the room that its text needs, and the log the rest."""
        height, (left, grid, right) = self.body.height, self._scene_widths()
        least_log = min(self._height_of_the_news(right) or _LOG_IN_A_SCENE, height // 2)
        upper = min(len(self._place.rows(right - 2)) + 2, height - least_log)
        self._sheet.display = self._timekeeper.display = False
        self._scene.display, self._scene.styles.width = left > 0, left
        self._grid.display, self._grid.styles.width = grid > 0, grid
        self._place.styles.height = upper
        self._area_and_log.share_out(right, height - upper, self._forecast(), shows_area=False)
