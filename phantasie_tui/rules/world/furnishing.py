"""Where `stock` gets its creatures and its treasure, and writing them into an area's design."""

from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from ..bookkeeping import before_play
from ..bookkeeping.equipment import counted_people
from ..bookkeeping.places import Place, put_all_in
from ..model.changes import replace
from ..model.records import Area, Individual, Item, RandomTable, Shop, Species
from ..model.refusal import Refusal
from ..people.attitudes import attitude_of, meant_by
from ..random_tables import drawing
from ..step import Step

_INDOORS, _OUTDOORS = "Underground Encounters", "Forest Encounters"
_TREASURE = " Treasure"  # ends the name of a table of treasure
_DRAWS, _DRAWS_OF_TREASURE = 300, 4
_GOODS_ONE_IN = 5  # of a hoard's worth, at most, since what has a use pays no experience


class Hoard(NamedTuple):
    items: tuple[Item, ...] = ()
    money: int = 0


def is_empty(area: Area) -> bool:
    """Return whether nobody lives in an area or keeps shop there, in play or by design."""
    return not (area.individuals or before_play.listed_as_written(area)) and area.shop == Shop()


class Sources:
    """Draws creatures and treasure, with the dice of a step that is thrown away."""

    def __init__(self, throws: Step, chosen: RandomTable | None) -> None:
        self._throws, self._campaign, self._chosen = throws, throws.campaign, chosen
        self._drawn: dict[str, list[Individual | Species]] = {}

    def creatures_for(self, area: Area) -> list[Individual | Species]:
        """Return the kinds that might live in an area, each about as often as it comes up."""
        if self._chosen:
            kinds = self._given_by(self._chosen.name)
            if not kinds:
                raise Refusal(
                    f"{self._chosen.name} gives no creatures to stock with: name a table whose rows have a species"
                )
            return self._hostile(kinds) or list(kinds)
        wanderers = [kind for row in area.wanderers for kind in (*self._given_by(row.table), *self._kinds(row.who))]
        kinds = self._hostile(wanderers) or self._hostile(self._given_by(_OUTDOORS if area.outdoors else _INDOORS))
        kinds = kinds or self._hostile(list(self._campaign.species.sorted()))
        if not kinds:
            raise Refusal("There are no hostile creatures to stock with: make or import a species, or name a table")
        return kinds

    def _hostile(self, kinds: list[Individual | Species]) -> list[Individual | Species]:
        return [kind for kind in kinds if attitude_of(self._campaign, kind) == "hostile"]

    def _given_by(self, name: str) -> list[Individual | Species]:
        random_table = self._campaign.shelf(RandomTable).get(name) if name else None
        if random_table and name not in self._drawn:
            draws = (drawing.draw(self._throws, random_table).brought for _ in range(_DRAWS))
            self._drawn[name] = [kind for drawn in draws for entry in drawn.who for kind in self._kinds(entry)]
        return self._drawn.get(name, [])

    def _kinds(self, entry: str) -> list[Individual | Species]:
        """Return what an entry's copies are made from. Someone who is named alone is one of a kind, and gives none."""
        kind = meant_by(self._campaign, entry) if entry else None
        return [kind] if kind and (isinstance(kind, Species) or counted_people(self._campaign, entry)[1]) else []

    @cached_property
    def _tables_of_treasure(self) -> list[RandomTable]:
        return [each for each in self._campaign.shelf(RandomTable).sorted() if each.name.endswith(_TREASURE)]

    def hoard_for(self, area: Area, experience: int) -> Hoard:
        """Return the richest of some draws that fits in a part of the hoard's worth, and the rest in coin."""
        if area.treasure:  # its own is drawn on the first visit
            return Hoard()
        worth = experience * self._campaign.rules.stock_treasure_percent // 100
        draws = (
            drawing.draw_by_itself(self._throws, each.name) for each in self._tables_of_treasure * _DRAWS_OF_TREASURE
        )
        lots = (tuple(drawing.items_of(self._throws, drawn.brought)) for drawn in draws if drawn)
        items = max((lot for lot in lots if _price(lot) * _GOODS_ONE_IN <= worth), key=_price, default=())
        return Hoard(items, int(worth - _price(items)))


def _price(items: tuple[Item, ...]) -> Decimal:
    return Decimal(sum(item.value * item.count for item in items))


def furnish(step: Step, area: Area, entry: str, hoard: Hoard) -> None:
    """Add to an area as it is and as it was written, so that `reset` keeps what is added."""

    def furnished(version: Area) -> Area:
        draft = Step(step.campaign.put(version))
        put_all_in(draft, Place(area.name, is_area=True), hoard.items, Decimal(hoard.money))
        return replace(draft.campaign.areas[area.name], individuals=(*version.individuals, entry))

    before_play.keep(step, furnished(before_play.as_written(step.campaign, area)), furnished(area))
