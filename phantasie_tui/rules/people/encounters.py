"""Putting what a random table gave into play: its creatures, its goods and its money."""

from decimal import Decimal

from .. import events
from ..bookkeeping.equipment import counted_people
from ..bookkeeping.places import Place, put_all_in, stacked
from ..figures.bodies import body_of
from ..model.changes import replace
from ..model.records import Area, Individual
from ..model.roads import meeting_place
from ..model.shelf import fold
from ..model.table import Drawn
from ..names.references import someone_called
from ..random_tables import drawing
from ..step import Step

_REMEMBERED = 10  # random tables, for the picker


def keep_draw(step: Step, drawn: events.TableDrawn) -> None:
    """Tell a draw, and keep what it brought for `bring`, in place of the draw before."""
    waits = drawn.brought != Drawn()
    earlier = (name for name in step.table.drawn_from if fold(name) != fold(drawn.table))
    step.change_table(drawn=drawn.brought if waits else None, drawn_from=(drawn.table, *earlier)[:_REMEMBERED])
    step.change_table(strangers=drawn.strangers)
    step.tell(replace(drawn, waits=waits))


def list_creatures(step: Step, area: Area, drawn: Drawn) -> list[str]:
    """List a draw's creatures in an area, and return their entries. One who is dead or at the table cannot come."""
    campaign, entries = step.campaign, []
    for entry in drawn.who:
        name, count = counted_people(campaign, entry)
        if someone_called(campaign, name, several=bool(count)) is None:
            step.tell(events.NobodyCalled(name))
        elif count or name not in campaign.individuals:
            entries.append(entry)
        elif fold(name) in campaign.seated_anywhere or not body_of(campaign, name).alive:
            step.tell(events.CannotCome(name))
        else:
            entries.append(entry)
    living_here = campaign.areas.get(area.name) or area
    here_already = {fold(entry) for entry in living_here.individuals if entry in campaign.individuals}
    newcomers = (entry for entry in entries if fold(entry) not in here_already)
    step.change_area(area, individuals=(*living_here.individuals, *newcomers))
    return entries


def lay_goods(step: Step, area: Area, drawn: Drawn) -> None:
    items = list(drawing.items_of(step, drawn))
    if items or drawn.money:
        put_all_in(step, Place(area.name, is_area=True), items, Decimal(drawn.money))
        step.tell(events.Laid(items, drawn.money))


def wander(step: Step, area: Area, random_table: str) -> bool:
    """Draw an area's wanderers from a random table. Returns whether there is anything for the referee to tell."""
    drawn = drawing.draw_by_itself(step, random_table)
    if drawn is None or (drawn.brought == Drawn() and not drawn.results[0][1]):
        return False
    things = replace(drawn.brought, who=())
    step.tell(replace(drawn, brought=things, waits=things != Drawn()))
    step.change_table(drawn=things if things != Drawn() else None, strangers=drawn.strangers)
    for entry in list_creatures(step, area, drawn.brought):
        step.tell(events.WanderersCame(entry, meeting_place(step.campaign, area), step.table.clock))
    return True


def stock(step: Step, area: Area) -> None:
    """Draw an area's treasure, which then lies there as if the referee had put it there."""
    if drawn := drawing.draw_by_itself(step, area.treasure):
        step.tell(replace(drawn, brought=Drawn()))
        list_creatures(step, area, drawn.brought)
        lay_goods(step, area, drawn.brought)


def with_treasure(step: Step, who: Individual, random_table: str) -> Individual:
    """Return a new member of a species with what its random table gives. The referee is told the words."""
    drawn = drawing.draw_by_itself(step, random_table)
    if drawn is None:
        return who
    if text := drawn.results[0][1]:
        step.tell(events.Reminded(who.name, text))
    inventory = stacked(who.inventory, *drawing.items_of(step, drawn.brought))
    return replace(who, inventory=inventory, money=who.money + drawn.brought.money)
