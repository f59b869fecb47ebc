"""The scene's place: the text to read aloud, and apart from it the referee's notes. An empty campaign's first steps."""

from collections.abc import Sequence

from ....drawing.rows import Row, plain
from ....rules.areas.surroundings import filling, weather_in
from ....rules.model import roads
from ....rules.model.campaign import Campaign, remembered
from ....text import reports, wording
from ...keys.actions import ActionId
from ...session.session import Session
from ...widgets.pane import Picture
from .area_and_log import area_tag
from .panes import ListEntry, ListPane

_WIDEST = 76  # cells in a line that is easy to read out
_LONGEST = 4000  # letters, which is more than any terminal shows
_FIRST_STEPS: list[tuple[ActionId, str]] = [
    ("screen_people", "Make the party's characters"),
    ("add", "Bring someone, or a monster, to the table"),
    ("edit_page", "Describe this place"),
    ("new_page", "Write an adventure"),
    ("import", "Import one from files"),
    ("campaigns", "Open another campaign, or start with the starter"),
]


def _set_in(campaign: Campaign, text: str, width: int, look: str, margin: Row) -> list[Row]:
    from ...widgets.prose import linked_rows  # which the first frame of a fight does without

    lines = wording.lines_of(text[:_LONGEST].strip()) if text.strip() else []
    return [margin + row for line in lines for row in linked_rows(campaign, line, min(width - 2, _WIDEST), look)]


@remembered
def _place_rows(campaign: Campaign, width: int) -> list[Row]:
    """A bar marks what is read aloud, and a label the notes, so that neither rests on colour."""
    area, road, weather = campaign.area, roads.road_here(campaign), weather_in(campaign.area)
    said = f"{reports.on_the_road(road)}." if road else area.description or area.short_description
    said += f"\n{weather.description}" if weather else ""
    things = reports.floor_in_brief(area, campaign.rules.money_name)
    notes = _set_in(campaign, "" if road else area.notes, width, "dim", plain("┆", "secret"))
    holding = "\n".join(
        wording.timer_at_length(t, campaign.table.clock, False) for t in filling(campaign, campaign.table.here)
    )
    parts = [
        _set_in(campaign, said, width, "aloud", plain("▎", "aloud")),
        _set_in(campaign, holding, width, "warning", plain(" ")),
        [plain("┆Referee's notes", "secret"), *notes] if notes else [],
        _set_in(campaign, f"On the floor: {things}" if things else "", width, "dim", plain(" ")),
    ]
    return [row for part in parts if part for row in ((), *part)][1:]


class PlacePane(ListPane):
    """The cursor rests here while it is on nobody."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "place")

    def entries(self) -> Sequence[ListEntry]:
        return ()

    def rows(self, width: int) -> list[Row]:
        campaign, key_for = self.session.campaign, self.session.keymap.first
        rows = _place_rows(campaign, width)
        if campaign.seats:
            return rows or [plain(f" {key_for('edit_page')} describes this place.", "dim")]
        steps: list[Row] = [((f" {key_for(id):>7}  ", "key"), (words, "")) for id, words in _FIRST_STEPS]
        return [*rows, (), plain(" To begin", "strong"), *steps, ()]

    def draw(self, width: int, height: int) -> Picture:
        campaign, rows = self.session.campaign, self.rows(width)
        title = roads.title_of_here(campaign)
        foot = f"{self.session.keymap.first('look')} shows the rest" if len(rows) > height else ""
        return Picture(rows, title, area_tag(campaign), foot, self.has_cursor)
