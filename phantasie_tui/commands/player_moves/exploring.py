"""The commands for exploring and for study. Each names only what lies behind one of the player's own options."""

from ...rules.areas.doors_and_traps import Spot, key_holder
from ...rules.figures.bodies import body_of
from ...rules.model.campaign import Campaign
from ...rules.model.exits import ways_here
from ...rules.model.roads import road_here
from ...visibility.choices import PossibleMove, those_to_talk_to
from ...visibility.viewpoint import Viewpoint
from ..language.builder import CommandText, command, item_token, place_token

_WORDS = {"pick-lock": "pick the lock of", "talk": "talk to", "set-trap": "set", "take-trap": "take up"}


def words_for(possible: PossibleMove) -> tuple[str, str]:
    """Return a move in the player's words, and in the referee's."""
    verb, thing = possible.option.verb, possible.option.thing
    if verb in ("open", "pick-lock") and not possible.place:
        thing = f"the door {thing}"
    start = _WORDS.get(verb, verb)
    return f"{start} {thing}".strip(), f"{start} {possible.name if verb == 'talk' else thing}".strip()


def command_for(me: Viewpoint, possible: PossibleMove) -> CommandText:
    verb, name, place = possible.option.verb, possible.name, possible.place
    match verb:
        case "go" if road_here(me.campaign):
            return command("go {}", CommandText(name))
        case "search":
            return command("thief find-trap")
        case "hide":
            watcher = _keenest_watcher(me)
            return command("thief hide {}", watcher) if watcher else command("hide {}", me.body.name)
        case "open" | "pick-lock":
            thing = place_token(me.campaign, place) if place else command("{}", name)
            if verb == "open":
                return command("open {}", thing)
            text = command("thief pick-lock {}", thing)
            # With no lock he tries and fails all the same, since a refusal would tell him that there is none.
            return text if _lock_on(me.campaign, possible) else command("{} anyway", text)
        case "set-trap":
            return command("thief set-trap {}", item_token(me.body.individual.inventory, possible.line))
        case "take-trap":
            return command("thief take-trap {}", name)
        case _:
            return command("{} {}", CommandText(verb), name)


def _lock_on(campaign: Campaign, possible: PossibleMove) -> Spot | None:
    """Return the door or the container that a move is about, if it is locked."""
    at = possible.place or next((way for way in ways_here(campaign) if way.direction == possible.name), None)
    return Spot(at) if at and Spot(at).closure(campaign) == "locked" else None


def meets_a_lock(campaign: Campaign, name: str, possible: PossibleMove) -> bool:
    """Return whether a try to open something, or to go through it, fails for want of a key."""
    spot = _lock_on(campaign, possible) if possible.option.verb in ("go", "open") else None
    return bool(spot and not key_holder(campaign, name, spot.lock(campaign)[0]))


def _keenest_watcher(me: Viewpoint) -> str:
    """Return whoever is likeliest to notice him hide, of the individuals that he sees outside the party."""
    bodies = [
        body_of(me.campaign, each.entry) for each in those_to_talk_to(me) if each.entry in me.campaign.individuals
    ]
    return max(bodies, key=lambda body: body.real["perception"]).name if bodies else ""
