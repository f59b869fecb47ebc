"""Drawing from random tables, and bringing what they give into play."""

from ..rules import events
from ..rules.areas import surroundings
from ..rules.model import limits, roads
from ..rules.model.records import RandomTable
from ..rules.model.refusal import Refusal
from ..rules.model.table import Timer
from ..rules.people import attitudes, encounters
from ..rules.random_tables import drawing
from ..rules.world import travel
from .language.call import Call
from .language.registry import commands_for

command = commands_for("World")


@command("draw TABLE [+N] [xN]")
def draw(call: Call) -> None:
    """Draw from a random table, in secret. +2 or -2 changes the throw. bring puts what comes in play."""
    table = call.record(RandomTable)
    count = call.line.times("the number of results", limits.TABLE_RESULTS)
    modifier = call.line.signed("the modifier") if _sign_follows(call) else 0
    count = count or call.line.times("the number of results", limits.TABLE_RESULTS) or 1
    call.line.end()
    drawn = drawing.draw(call.step, table, count, modifier)
    encounters.keep_draw(call.step, drawn)
    brought = drawn.brought
    call.data["results"] = [text for _, text in drawn.results]
    call.data |= {"who": list(brought.who), "items": list(brought.items), "money": brought.money}


def _sign_follows(call: Call) -> bool:
    """A bare number is no modifier, since it may as well be meant as a count."""
    token = call.line.peek()
    return bool(token and token.text.startswith(("+", "-", "−")))


@command("bring [to players|enemies]")
def bring(call: Call) -> None:
    """Lay the last draw's goods on the floor, and seat its hostile creatures. Name a list to seat them all."""
    to = call.side() if call.line.accept("to") else None
    call.line.end()
    step, drawn = call.step, call.campaign.table.drawn
    if drawn is None:
        raise Refusal("No creatures or goods are waiting from the last draw: draw from a table that has some")
    step.change_table(drawn=None)
    encounters.lay_goods(step, call.campaign.area, drawn)
    entries = encounters.list_creatures(step, call.campaign.area, drawn)
    hostile = attitudes.hostile(call.campaign)
    travel.seat_those_here(step, [entry for entry in entries if to or entry in hostile], to or "enemies")
    if others := [entry for entry in entries if not to and entry not in hostile]:
        step.tell(events.Met(others))


@command("wander")
def wander(call: Call) -> None:
    """Roll the wanderers of this area, or of this road, now. No time passes."""
    call.line.end()
    area = call.campaign.area
    if not roads.wandered_area(call.campaign, call.campaign.table.here).wanderers:
        raise Refusal(f"{area.name} has no wanderers: add some in its editor, or draw from a table")
    if not surroundings.roll(call.step, Timer(area.name, "wander", area=area.name)):
        call.step.tell(events.NobodyWandered(area.name))
    told = call.step.events
    call.data["results"] = [text for each in told if isinstance(each, events.TableDrawn) for _, text in each.results]
    call.data["who"] = [each.entry for each in told if isinstance(each, events.WanderersCame)]
