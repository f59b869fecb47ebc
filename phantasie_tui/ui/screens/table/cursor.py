"""The table's cursor: which list it is in, how it moves, and whom it points at."""

from ....referee import Outcome
from ....rules import events
from ....rules.bookkeeping import lists
from ....rules.figures.bodies import Body, body_of
from ....rules.model.records import Individual, Record
from ....rules.model.refusal import Refusal
from ....rules.model.table import SIDES, Side, other
from ....rules.people import attitudes
from ...base.campaign_screen import CampaignScreen
from ...base.outcome_pages import is_a_new_scene
from ...keys.actions import CursorMove, ScreenName
from ...session.session import Session
from .panes import ListEntry, ListPane, Local, SideList
from .place import PlacePane
from .scene_list import SceneList
from .timekeeper import Timekeeper


def starts_a_turn(outcome: Outcome) -> bool:
    return any(isinstance(event, events.Up | events.StillUp | events.Switched) for event in outcome.events)


class TableCursor(CampaignScreen):
    def __init__(self, session: Session, name: ScreenName) -> None:
        super().__init__(session, name)
        self._sides = {side: SideList(session, side) for side in SIDES}
        self._timekeeper = Timekeeper(session, "timekeeper")
        self._panes: list[ListPane] = [*self._sides.values(), self._timekeeper]
        self._scene, self._place = SceneList(session, self._sides), PlacePane(session)
        self._area: str | None = None  # that the cursor was last in
        self.pane: ListPane = self._place
        self._settle_the_cursor()

    @property
    def is_a_scene(self) -> bool:
        """Whether there is nobody to fight, so that the scene stands in place of the two lists."""
        return lists.top(self.campaign, "enemies") is None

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
                TableCursor.face_the_defender(self)
        elif (
            has_moved
            or self.pane in self._panes
            or (self.pane is self._scene and not (self._scene.filter or self._scene.entry))
        ):
            self._rest_in_the_scene()
        if has_moved or self.pane is not self._place:
            self._place.let_go()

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

    def action_move(self, how: CursorMove) -> None:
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
        if self.pane is self._place:
            self._place.choose_next_link()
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
        """This is where Esc leads, so one too many only lets go of a link."""
        self._place.let_go()

    def face_the_defender(self) -> None:
        self.pane = self._sides[other(self.campaign.table.here.swords)]
        for pane in self._panes:
            pane.to_top()
        self._settle_the_cursor()

    def stepped(self, outcome: Outcome) -> None:
        if starts_a_turn(outcome) or (self.is_a_scene and is_a_new_scene(outcome)):
            self.face_the_defender()
        self._settle_the_cursor()
