"""The scene's place: the text to read aloud, and apart from it the referee's notes. An empty campaign's first steps."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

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

if TYPE_CHECKING:
    from ....story.links import Link
    from ...widgets.prose import Prose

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


class _Paragraph(NamedTuple):
    prose: Prose
    look: str
    margin: Row


class _Spot(NamedTuple):
    """Where a link stands."""

    paragraph: int
    link: Link


@remembered
def _paragraphs(campaign: Campaign) -> list[_Paragraph]:
    """A bar marks what is read aloud, and a label the notes, so that neither rests on colour."""
    from ...widgets.prose import Prose, prose_of  # which the first frame of a fight does without

    area, road, weather = campaign.area, roads.road_here(campaign), weather_in(campaign.area)

    def leads_elsewhere(link: Link) -> bool:
        return (link.kind, link.name) != ("area", area.name)

    def set_in(text: str, look: str, margin: Row) -> list[_Paragraph]:
        lines = wording.lines_of(text[:_LONGEST].strip()) if text.strip() else []
        return [_Paragraph(prose_of(campaign, line, leads_elsewhere), look, margin) for line in lines]

    said = f"{reports.on_the_road(road)}." if road else area.description or area.short_description
    said += f"\n{weather.description}" if weather else ""
    things = reports.floor_in_brief(area, campaign.rules.money_name)
    notes = set_in("" if road else area.notes, "dim", plain("┆", "secret"))
    holding = "\n".join(
        wording.timer_at_length(t, campaign.table.clock, False) for t in filling(campaign, campaign.table.here)
    )
    parts = [
        set_in(said, "aloud", plain("▎", "aloud")),
        set_in(holding, "warning", plain(" ")),
        [_Paragraph(Prose("┆Referee's notes", []), "secret", ()), *notes] if notes else [],
        set_in(f"On the floor: {things}" if things else "", "dim", plain(" ")),
    ]
    gap = _Paragraph(Prose("", []), "", ())
    return [paragraph for part in parts if part for paragraph in (gap, *part)][1:]


@remembered
def _laid_out(campaign: Campaign, width: int, chosen: _Spot | None) -> tuple[list[Row], list[tuple[int, _Spot]]]:
    """Return the rows, and each link with its row."""
    rows: list[Row] = []
    spots: list[tuple[int, _Spot]] = []
    room = min(width - 2, _WIDEST)
    for n, (prose, look, margin) in enumerate(_paragraphs(campaign)):
        spots += ((len(rows) + row, _Spot(n, link)) for row, link in prose.rows_of_links(room))
        picked = chosen.link if chosen and chosen.paragraph == n else None
        rows += (margin + row for row in prose.rows(room, look, chosen=picked))
    return rows, spots


class PlacePane(ListPane):
    """The cursor rests here while it is on nobody."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "place")
        self._chosen: _Spot | None = None

    def _links_in_sight(self, width: int, height: int) -> list[_Spot]:
        return [spot for row, spot in _laid_out(self.session.campaign, width, self._chosen)[1] if row < height]

    @property
    def chosen(self) -> Link | None:
        """The link that has been picked, for as long as it stands where it did."""
        return self._chosen.link if self._chosen and self._chosen in self._links_in_sight(*self.size) else None

    def choose_next_link(self) -> None:
        if spots := self._links_in_sight(*self.size):
            self._chosen = spots[(spots.index(self._chosen) + 1) % len(spots) if self._chosen in spots else 0]

    def let_go(self) -> None:
        self._chosen = None

    def entries(self) -> Sequence[ListEntry]:
        return ()

    def rows(self, width: int) -> list[Row]:
        campaign, key_for = self.session.campaign, self.session.keymap.first
        rows = _laid_out(campaign, width, self._chosen)[0]
        if campaign.seats:
            return rows or [plain(f" {key_for('edit_page')} describes this place.", "dim")]
        steps: list[Row] = [((f" {key_for(id):>7}  ", "key"), (words, "")) for id, words in _FIRST_STEPS]
        return [*rows, (), plain(" To begin", "strong"), *steps, ()]

    def draw(self, width: int, height: int) -> Picture:
        campaign, rows = self.session.campaign, self.rows(width)
        title = roads.title_of_here(campaign)
        key_for, has_links = self.session.keymap.first, self.has_cursor and self._links_in_sight(width, height)
        links = f"{key_for('right')} picks a link" if has_links else ""
        foot = ", ".join(filter(None, [links, f"{key_for('look')} shows the rest" if len(rows) > height else ""]))
        return Picture(rows, title, area_tag(campaign), foot, self.has_cursor)
