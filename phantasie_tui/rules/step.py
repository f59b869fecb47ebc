"""One step in the making: the campaign as it stands, the dice, and what has happened so far."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Unpack

from .events import Event, Overruled
from .model.campaign import Campaign
from .model.changes import AreaChange, Counted, GroupChange, IndividualChange, SeatChange, TableChange, replace
from .model.dice import Dice, Face, expression
from .model.house_rules import Rules
from .model.records import Ability, Area, Individual, Record, Spell
from .model.refusal import RuleRefusal
from .model.shelf import fold
from .model.table import Table


class FirstPlaying(NamedTuple):
    """What a step that is played again takes over from the first time."""

    faces: Sequence[Face] = ()
    fresh_from: int | None = None  # the count of dice, for those that were not needed before
    recalls: str = ""  # whom Batter Up! must call


class Step:
    """The rules swap in new values here. The campaign that the step began with is never touched."""

    def __init__(
        self, campaign: Campaign, rolls: Sequence[int | None] = (), anyway: bool = False, ask: bool = False
    ) -> None:
        self.start = self.campaign = campaign
        self.dice = Dice(campaign.settings.seed, campaign.table.dice, rolls, ask)
        self.anyway = anyway
        self.recalls = ""  # see FirstPlaying
        self.events: list[Event] = []
        self.ticks = 0  # the clock's pauses, one for each target of a tick, counted against a limit
        self.renamed: dict[tuple[type[Record], str], str] = {}  # new folded name to old
        self.unplayed: dict[tuple[type[Record], str], Area | Individual] = {}  # as each was before this step's play
        self.counted: list[tuple[str, Counted]] = []  # for the tallies, which take them all at once
        self.moves_begin: list[tuple[int, int]] = []  # how many events and faces came before each move of tactics
        self.done_once: set[object] = set()  # keys of what may not happen twice in a step, such as a reminder
        self.to_fire: list[tuple[str, Ability, str | None]] = []  # whose, and who set it off: see firing.py
        self.to_move: dict[str, Spell] = {}  # whom a moving spell has taken hold of: see vanishing.py
        self.in_the_place: Sequence[str] = ()  # who is here, if the step's spell is cast on the place
        self.route: list[tuple[int, int]] = []  # the corners by which an attacker must close in, if any were given
        self.ticks_told: dict[tuple[str, str], int] = {}  # where each timer's ticks on each target are in `events`

    @property
    def rules(self) -> Rules:
        return self.campaign.rules

    @property
    def table(self) -> Table:
        return self.campaign.table

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def require(self, allowed: object, rule: str) -> None:
        """Hold to a rule of the game, unless the referee said `anyway`."""
        if allowed:
            return
        if not self.anyway:
            raise RuleRefusal(rule)
        self.tell(Overruled(rule))

    def amount(self, amount: int | str, purpose: str, least: int = 0) -> int:
        """A number, or the total of dice whose faces nobody needs to see."""
        return max(least, expression(amount).roll(self.dice, purpose).total)

    def individual(self, name: str) -> Individual:
        return self.campaign.individuals[name]

    def put(self, *records: Record) -> None:
        """Store records as the referee's own writing. Play uses `change` and `change_area`, which `reset` undoes."""
        self.campaign = self.campaign.put(*records)

    def change(self, name: str, /, **fields: Unpack[IndividualChange]) -> None:
        """Change an individual in play."""
        self.change_to([replace(self.campaign.individuals[name], **fields)])

    def change_to(self, people: Iterable[Individual]) -> None:
        """Change several individuals in play at once, each into the one of his name."""
        everyone, changed = self.campaign.individuals, {}
        for who in people:
            if who != (was := everyone.by_key[key := fold(who.name)]):
                changed[key] = who
                self.unplayed.setdefault((Individual, key), was)
        if changed:
            self.campaign = self.campaign.with_people(everyone.put_by_key(changed))

    def change_area(self, area: Area, /, **fields: Unpack[AreaChange]) -> None:
        """Change an area in play."""
        areas, key = self.campaign.areas, fold(area.name)
        area = areas.get(area.name) or area
        if (changed := replace(area, **fields)) != area:
            if key not in areas.by_key:
                self.change_group(area=area.name)  # the default area stays current once it is a record
            self.unplayed.setdefault((Area, key), area)
            self.campaign = self.campaign.with_areas(areas.put_by_key({key: changed}))

    def change_table(self, **fields: Unpack[TableChange]) -> None:
        table = self.campaign.table
        if (changed := replace(table, **fields)) != table:
            self.campaign = self.campaign.with_table(changed)

    def change_group(self, **fields: Unpack[GroupChange]) -> None:
        table = self.campaign.table
        if (changed := replace(table.here, **fields)) != table.here:
            self.campaign = self.campaign.with_table(replace(table, here=changed))

    def change_seat(self, name: str, /, **fields: Unpack[SeatChange]) -> None:
        seat = self.campaign.seats_by_name.get(fold(name))
        if seat and (changed := replace(seat, **fields)) != seat:
            seats = self.campaign.table.here.seats
            self.change_group(seats=tuple([changed if each is seat else each for each in seats]))
