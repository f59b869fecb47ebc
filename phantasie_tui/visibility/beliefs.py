"""The campaign and its events as the players take them to be: with no secret modifier, and each find by its look."""

from collections.abc import Sequence

from ..rules import events
from ..rules.bookkeeping.looks import as_seen, look_of
from ..rules.bookkeeping.places import wounds_carrying
from ..rules.figures.bodies import body_of
from ..rules.figures.numbers import fighter_of, is_blind
from ..rules.model.campaign import Campaign, remembered
from ..rules.model.changes import replace
from ..rules.model.records import Item
from ..rules.model.shelf import fold
from ..rules.model.unidentified import in_party, is_unidentified, unidentified_among, usual_identity


@remembered
def as_believed(campaign: Campaign) -> Campaign:
    """Return a campaign from which all the party's figures can be worked out. Who lives and who is dead stays true."""
    believed, mistaken = campaign, []
    for key, who in campaign.individuals.by_key.items():
        if not (who.player or key in campaign.seated_anywhere):
            continue
        if any(unidentified_among(who.inventory)) and in_party(campaign, key) and campaign.is_in_play(key):
            inventory = as_seen(campaign, who.inventory)
            mistaken.append(replace(who, inventory=inventory, wounds=wounds_carrying(campaign, who, inventory)))
    if mistaken:
        believed = believed.put(*mistaken)
    if any(timer.secret for timer in campaign.table.timers):
        felt = tuple(timer for timer in campaign.table.timers if not timer.secret)
        believed = believed.with_table(replace(campaign.table, timers=felt))
    return believed


@remembered
def with_the_invisible(campaign: Campaign, name: str) -> Campaign:
    """Return the campaign as a character's eyes show it. The trait shows him whom a spell hides, and no ambush."""
    veiled = {fold(each) for timer in campaign.table.timers if timer.special == "hide" for each in timer.targets}
    if not (veiled and name and campaign.is_in_play(name) and body_of(campaign, name).has_trait("sees invisible")):
        return campaign
    if not body_of(campaign, name).alive or is_blind(fighter_of(campaign, name)):
        return campaign
    others = filter(None, map(campaign.individuals.get, sorted(veiled - {fold(name)})))
    return campaign.put(*(replace(who, hidden=False) for who in others if not in_party(campaign, who.name)))


def carries_a_find(campaign: Campaign, name: str) -> bool:
    who = campaign.individuals.get(name)
    return bool(who and any(unidentified_among(who.inventory)))


def event_as_seen(event: events.Event, before: Campaign, after: Campaign) -> events.Event | None:
    """Return what the players make of an event, or None if they notice nothing."""
    match event:
        case events.TimerStarted() if event.timer.secret:
            return None
        case events.TimerEnded() if _is_secret(before, event.name, event.targets):
            return None
        case events.Ticked() if _is_secret(before, event.name, [event.who]):
            return event_as_seen(events.LifeLeft(event.who, event.life, event.maximum), before, after)
        case events.LifeLeft() | events.Ticked() | events.Recovered() if carries_a_find(after, event.who):
            maximum = body_of(as_believed(after), event.who).max_life_force
            life = max(1, maximum - event.maximum + event.life) if event.life > 0 else 0
            return replace(event, life=life, maximum=maximum)
        case events.Moved():
            source, to = (keeper._replace(name=_container(after, keeper.name)) for keeper in (event.source, event.to))
            return replace(event, source=source, to=to, items=as_seen(after, event.items, "unidentified"))
        case events.Sold() | events.Gathered() | events.ContentsSeen():
            return replace(event, items=as_seen(after, event.items, "unidentified"))
        case events.ItemFound():
            return replace(event, item=as_seen(after, [event.item], "unidentified")[0])
        case events.ThingsShown():
            return replace(event, things=_things_as_seen(after, event))
        case events.Equipped():
            return replace(event, item=_in_hand(after, event.who, event.item))
        case events.Unequipped():
            return replace(event, item=_in_hand(before, event.who, event.item))
        case events.LetFall():
            return replace(event, items=[_in_hand(before, event.who, name) for name in event.items])
        case events.LastMissile() | events.Lit() | events.Consumed():
            return replace(event, item=_in_hand(before, event.who, event.item))
        case events.ClosureChanged() | events.TrapFound():
            return replace(event, thing=_container(after, event.thing))
        case _:
            return event


def _is_secret(campaign: Campaign, name: str, targets: Sequence[str]) -> bool:
    secrets = (timer for timer in campaign.table.timers if timer.secret and timer.name == name)
    return any(timer.fills or not set(timer.targets).isdisjoint(targets) for timer in secrets)


def _things_as_seen(campaign: Campaign, event: events.ThingsShown) -> list[events.FloorThing]:
    items = [replace(what, at=at) for what, at in event.things if isinstance(what, Item)]
    sums = [thing for thing in event.things if not isinstance(thing.what, Item)]
    return [*(events.FloorThing(item, item.at) for item in as_seen(campaign, items, "unidentified")), *sums]


def _in_hand(campaign: Campaign, name: str, item_name: str) -> str:
    """Return what the players call the thing of this name that someone has equipped, or else carries."""
    who = campaign.individuals.get(name)
    lines = [item for item in (who.inventory if who else ()) if item.name == item_name and item.magic_item]
    lines = [item for item in lines if item.equipped] or lines
    unknown = next((item for item in lines if is_unidentified(item, usual_identity(campaign, name))), None)
    return look_of(campaign, unknown) if unknown else item_name


def _container(campaign: Campaign, words: str) -> str:
    """Return words that name a container here, with the look in place of any that is unidentified."""
    for item in _unidentified_containers(campaign):
        words = words.replace(item.name, look_of(campaign, item))
    return words


@remembered
def _unidentified_containers(campaign: Campaign) -> list[Item]:
    packs = (campaign.individuals[name] for name in campaign.seats)
    places = [(campaign.area.items, ""), *((who.inventory, who.name) for who in packs)]
    finds = (unidentified_among(items, usual_identity(campaign, owner)) for items, owner in places)
    return [item for each in finds for item in each if item.lid]
