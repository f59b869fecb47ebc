"""What the table screen shows: its panes, its top line and its bar."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from ....drawing.rows import wrap
from ....referee import Outcome
from ....rules.bookkeeping import experience, lists
from ....rules.figures.bodies import Body
from ....rules.model.campaign import Campaign
from ....rules.model.exits import Way
from ....rules.model.roads import Road, grid_here
from ....rules.model.table import SIDES, Side, Timer
from ....rules.people import attitudes
from ....rules.story.threads import Deadline
from ....text import reports, wording
from ...base.campaign_screen import Bar
from ...base.outcome_pages import is_a_new_scene, on_the_way
from ...base.page_screen import link_help
from ...keys.actions import ScreenName
from ...session.forecasts import LiveForecast
from ...session.session import Session
from ...terminal.private import send_only_changes
from ...widgets.pane import FramedPane, Picture
from .area_and_log import AreaAndLog
from .bars import bar_at_peace, bar_in_a_fight
from .cursor import TableCursor
from .panes import FoldedDead, Local, sheet_of
from .timekeeper import clock_of
from .top_line import help_line

if TYPE_CHECKING:  # a campaign with no grid never imports it
    from .grid_picture import GridPicture

_SHEET_HEIGHT = 6
_LOG_IN_A_SCENE, _LOG_ON_ARRIVAL = 7, 3  # its least height, where the place wants the room
_WIDE, _HIGH_ENOUGH_FOR_A_GRID, _LOG_BESIDE_A_GRID = 110, 16, 38


def _fighters(campaign: Campaign) -> set[tuple[Side, str]]:
    return {(side, body.name) for side in SIDES for body in lists.living(campaign, side)}


class TableLayout(TableCursor):
    shows_log = True

    def __init__(self, session: Session, name: ScreenName) -> None:
        super().__init__(session, name)
        send_only_changes(self)
        self._arrival: tuple[object, Sequence[str]] = None, ()  # the log just after one, and what befell on the way
        self._lists = Horizontal(*self._sides.values(), id="lists")
        self._sheet = FramedPane(lambda *_: sheet_of(self.campaign, self.entry), id="sheet")
        self._area_and_log = AreaAndLog(session)
        self._grid = FramedPane(self._draw_grid, id="grid")
        self._grid_picture: GridPicture | None = None
        self._live_forecast = LiveForecast(session.background)
        self._forecast_fighters: set[tuple[Side, str]] = set()

    def compose(self) -> ComposeResult:
        yield from self.compose_body()
        yield from super().compose()

    def compose_body(self) -> ComposeResult:
        with Vertical(id="body"):
            yield self._lists
            yield self._sheet
            yield Horizontal(self._scene, self._timekeeper, self._grid, Vertical(self._place, self._area_and_log))

    def stepped(self, outcome: Outcome) -> None:
        if is_a_new_scene(outcome):
            self._arrival = self.session.referee.recent, on_the_way(outcome, self.campaign)
        super().stepped(outcome)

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
        if campaign.area.grid:
            from ....rules.grid.exploring import looking_ahead  # which the first frame does without

            self.session.background.prepare(looking_ahead(campaign))
        if lists.fight_is_on(campaign):
            self._forecast_fighters = _fighters(campaign)
            self._live_forecast.start(lambda: campaign, campaign)

    def unread(self) -> int:
        unread = super().unread()
        return 0 if not self.dialog and unread == self._area_and_log.unread_in_sight else unread

    def before_key(self) -> None:
        if not self.dialog:
            self._area_and_log.take_as_read()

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
        if link := self._place.chosen:
            return link_help(link, self.key_for("choose"))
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
            return bar_in_a_fight(self.campaign)
        audience = self.session.referee.audience
        return bar_at_peace(self.campaign, bool(audience and audience.connected()))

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
        if not (self.name == "table" and self.is_a_scene and self._scene.shows_everyone(left - 2, height - 2)):
            return False
        return len(self._place.rows(right - 2)) + 2 + self._height_of_the_news(right) <= height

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
