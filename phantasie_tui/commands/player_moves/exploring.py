"""The commands for exploring and for study. Each names only what lies behind one of the player's own options."""

from ...rules.areas.doors_and_traps import Spot
from ...rules.bookkeeping.places import Place
from ...rules.figures.bodies import body_of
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
            # With no lock he tries and fails all the same, since a refusal would tell him that there is none.
            return command(
                "thief pick-lock {}" if _is_locked(me, place or name) else "thief pick-lock {} anyway", thing
            )
        case "set-trap":
            return command("thief set-trap {}", item_token(me.body.individual.inventory, possible.line))
        case "take-trap":
            return command("thief take-trap {}", name)
        case _:
            return command("{} {}", CommandText(verb), name)


def _is_locked(me: Viewpoint, thing: Place | str) -> bool:
    at = thing if isinstance(thing, Place) else next(way for way in ways_here(me.campaign) if way.direction == thing)
    return Spot(at).closure(me.campaign) == "locked"


def _keenest_watcher(me: Viewpoint) -> str:
    """Return whoever is likeliest to notice him hide, of the individuals that he sees outside the party."""
    bodies = [
        body_of(me.campaign, each.entry) for each in those_to_talk_to(me) if each.entry in me.campaign.individuals
    ]
    return max(bodies, key=lambda body: body.real["perception"]).name if bodies else ""
