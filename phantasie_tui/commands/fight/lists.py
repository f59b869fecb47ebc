"""Who is at the table and on which side, and who or what is hidden."""

from ...fields import names
from ...rules import events
from ...rules.bookkeeping import lists, shown_floor, timers, turns
from ...rules.bookkeeping.places import Place, floor
from ...rules.model import limits
from ...rules.model.records import Individual, Item, Species
from ...rules.model.refusal import Refusal
from ...rules.model.table import SIDES
from ...rules.people import seating
from ..language.arguments import LONGEST_NAME
from ..language.call import Call
from ..language.registry import commands_for
from ..language.shelves import library_names

command = commands_for("Lists")


def someone(call: Call) -> Individual | Species:
    """Read an individual or a species. If both fit, it is the individual. A numbered copy must be named in full."""
    campaign = call.campaign
    everyone, species = campaign.individuals.names(), campaign.species.names()
    pools = campaign.individuals.derived(library_names), species
    token = call.line.name_token("individual or species", *pools)
    word = names.singular(token.text, everyone, species)
    name = next(iter(names.exact(word, everyone)), None) or names.choose(word, "individual or species", *pools)
    found = campaign.individuals.get(name) or campaign.species[name]
    call.line.resolve(token, found)
    return found


def copies(call: Call) -> int | None:
    return call.line.times("the number of copies", limits.COPIES_AT_ONCE)


@command("add NAME [xN] to players|enemies [hidden]")
def add(call: Call) -> None:
    """Seat an individual. With a count, or of a species, make numbered copies. "hidden" seats an ambush."""
    original, count = someone(call), copies(call)
    call.line.expect("to")
    to, hidden = call.side(), call.line.accept("hidden")
    call.line.end()
    himself = isinstance(original, Individual) and count is None
    call.data["names"] = [original.name] if himself else seating.make_copies(call.step, original, count or 1)
    for name in call.data["names"] if hidden else ():
        call.step.change(name, hidden=True)
    seating.seat(call.step, call.data["names"], to)


@command("remove WHO")
def remove(call: Call) -> None:
    """Take off the table, and out of the split of experience. A plain numbered copy is gone for good."""
    missing = lists.missing(call.campaign, *SIDES)
    who = call.who(dead=None, besides=missing)
    call.line.end()
    for name in who:
        if name in missing:
            lists.unseat(call.step, name)
            call.step.tell(events.Removed(name, 0))
        else:
            seating.remove(call.step, name)


@command("attacker NAME")
def attacker(call: Call) -> None:
    """Make him the attacker. He goes to the top of his list."""
    name = call.one()
    call.line.end()
    lists.make_attacker(call.step, name)
    call.step.tell(events.MadeAttacker(name, unopposed=lists.defender(call.campaign) is None))


@command("defender NAME")
def defender(call: Call) -> None:
    """Make him the defender. He goes to the top of his list."""
    name = call.one()
    call.line.end()
    before = lists.attacker(call.campaign)
    lists.make_defender(call.step, name)
    call.step.tell(events.MadeDefender(name))
    after = lists.attacker(call.campaign)
    if before and after and before.name not in (name, after.name):  # the attacker was in the defender's list
        call.step.tell(events.MadeAttacker(after.name))


@command("side WHO [for TIME]")
def change_side(call: Call) -> None:
    """Move to the other list, for good or for a while."""
    who = call.who()
    length = call.line.time() if call.line.accept("for") else None
    call.line.end()
    for name in who:
        timers.change_side(call.step, name, length)


@command("surprise WHO [TIME]")
def surprise(call: Call) -> None:
    """Delay by one attack's length, or by the time given."""
    who = call.who()
    length = call.line.time() if call.line.more() else None
    call.line.end()
    for name in who:
        turns.surprise(call.step, name, length)


@command("hide WHO")
def hide(call: Call) -> None:
    """Keep from the players' view until he attacks."""
    who = call.who()
    call.line.end()
    for name in who:
        call.step.change(name, hidden=True)
        call.step.tell(events.Hidden(name))


@command("reveal WHO|floor|ITEM")
def reveal(call: Call) -> None:
    """Bring someone or a hidden item out of hiding, or show the players all that lies open on the floor."""
    if call.line.accept("floor"):
        _reveal_floor(call)
    elif _item_follows(call):
        _reveal_item(call)
    else:
        who = call.who(dead=None)
        call.line.end()
        for name in who:
            timers.reveal(call.step, name)


def _reveal_floor(call: Call) -> None:
    call.line.end()
    if not shown_floor.has_more_to_show(call.campaign):
        raise Refusal("The players have been shown all that lies open here: reveal ITEM shows a hidden one")
    shown_floor.show_floor(call.step)


def _things_here(call: Call) -> list[tuple[Place, Item]]:
    """Return all that lies here, and what is hidden on anyone at the table."""
    campaign = call.campaign
    carried = (each for name in call.seated_names() for each in shown_floor.every_line(campaign, Place(name)))
    return [*shown_floor.every_line(campaign, floor(campaign)), *(each for each in carried if each[1].hidden)]


def _item_follows(call: Call) -> bool:
    """Return whether the line names an item. A person of that name wins, unless only the item is exact."""
    things = [item.name for _, item in _things_here(call)]
    call.line.offer(things)
    text = " ".join(token.text for token in map(call.line.peek, range(LONGEST_NAME)) if token)
    groups = ["players", "enemies", "all", "everyone"]
    groups += [plural for name in call.seated_names() for plural in names.plurals(call.step.individual(name).species)]
    people = [*call.campaign.individuals.names(), *groups]
    if not text or names.exact(text, people):
        return False
    return bool(names.exact(text, things) or (names.by_prefix(text, things) and not names.by_prefix(text, people)))


def _reveal_item(call: Call) -> None:
    things = _things_here(call)
    known = list(dict.fromkeys(item.name for _, item in things))
    token = call.line.name_token("item", known)
    name = names.choose(token.text, "item", known)
    call.line.resolve(token, name)
    call.line.end()
    unseen = [place for place, item in things if item.name == name and (item.hidden or not item.shown)]
    if not unseen:
        raise Refusal(f"The players have been shown {name} already")
    thing = unseen[0]
    *containers, item = way = shown_floor.way_in(call.campaign, thing)
    shown_floor.show(call.step, thing)
    if thing.is_area and all(each.lid == "open" for each in containers):
        call.step.tell(events.ThingsShown([events.FloorThing(item, way[0].at)]))
    else:
        call.text.append(f"{name} is out of hiding, in {thing.outside.label(call.campaign)}.")
