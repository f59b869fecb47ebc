"""The questions behind the keys for travel and doors."""

from collections.abc import Callable
from functools import partial

from .....commands.language.builder import CommandText, command, place_token
from .....rules.areas.doors_and_traps import Spot, spots_here
from .....rules.bookkeeping import lists
from .....rules.bookkeeping.places import Place
from .....rules.figures.bodies import body_of
from .....rules.model import roads
from .....rules.model.exits import Way, ways_here
from .....rules.model.quantities import HOUR
from .....rules.model.refusal import Refusal
from .....rules.world import travel
from .....text import reports, wording
from ....base.campaign_screen import CampaignScreen
from ....dialogs.common import MenuItem, act, ask, menu, pick_several
from ....widgets.picker import Choice, Option


def _note(way: Way) -> str:
    states = [*(["secret"] if way.exit.secret else []), *([way.exit.door] if way.exit.closed else [])]
    return f"{way.to} ({', '.join(states)})" if states else way.to


def _go_for(screen: CampaignScreen, going: CommandText) -> None:
    until_dusk = wording.time(roads.until(screen.campaign, screen.campaign.rules.dusk)).replace(" ", "")
    ask(screen, "Travel for:", "Such as 4h. At first it is the time until dusk.", command("{} for", going), until_dusk)


def _on_the_road(screen: CampaignScreen, road: roads.Road) -> None:
    campaign, journey = screen.campaign, road.journey
    speed = roads.speed_of(campaign, (body.name for body in lists.living(campaign, "players")), road.way)
    on, back = (roads.left_to_go(campaign, road, "careful", speed, way) for way in (journey.back, not journey.back))
    other_end = road.way.to if journey.back else road.way.start

    def do(template: str) -> Callable[[], object]:
        return partial(screen.run, command(template))

    ahead, behind = f"{road.to}, {wording.time(on)}", f"{other_end}, {wording.time(back)}"
    entries = [
        MenuItem("Go on", "To the end of the road, unless something stops the party.", do("go on"), ahead),
        MenuItem("Some of the way", "Go on for a time, and halt.", partial(_go_for, screen, command("go on"))),
        MenuItem("Camp", "Rest for the night by the road. Wanderers may come.", do("rest")),
        MenuItem("Turn back", "It takes as long as the way that has been covered.", do("go back"), behind),
        MenuItem("Hurry", "Go on, in half the time.", do("go on hurried")),
        MenuItem("Flee onwards", "Out of a fight, together.", do("go on fleeing")),
        MenuItem("Flee back", "Out of a fight, the way that they came.", do("go back fleeing")),
        MenuItem(
            "Other ways", f"The exits of {road.way.start}, parting ways, or anywhere.", partial(_from_the_area, screen)
        ),
    ]
    menu(screen, "On the road", entries)


def go(screen: CampaignScreen) -> None:
    if road := roads.road_here(screen.campaign):
        _on_the_road(screen, road)
    else:
        _from_the_area(screen)


def _from_the_area(screen: CampaignScreen) -> None:
    campaign = screen.campaign
    ways = sorted(ways_here(campaign), key=lambda way: way.exit.secret)

    def pick_way(ending: CommandText) -> None:
        options = [Option(way.direction, way, _note(way)) for way in ways]
        screen.pick(Choice("Go", options, lambda way: screen.run(command("go {} {}", way.direction, ending)), explain))

    def explain(way: Way) -> str:
        return reports.way_at_length(campaign, way)

    def anywhere() -> None:
        options = [Option(area.name, area) for area in campaign.areas.sorted()]
        screen.pick(Choice("Put the party in", options, lambda area: screen.run(command("enter {}", area.name))))

    party = [body_of(campaign, name) for name in travel.party(campaign)]
    entries = [
        MenuItem(w.direction, explain(w), partial(screen.run, command("go {}", w.direction)), _note(w)) for w in ways
    ]
    more = [
        MenuItem(
            "Hurry", "Half the time, and a hidden trap springs half the time.", partial(pick_way, command("hurried"))
        ),
        MenuItem(
            "Flee", "Out of a fight, together. Traps nearly always spring.", partial(pick_way, command("fleeing"))
        ),
        MenuItem(
            "Part ways",
            "Only some go.",
            partial(pick_several, screen, "Who goes", party, lambda who: pick_way(command("with {}", who))),
        ),
    ]
    if long := [way for way in ways if reports.time_of_way(campaign, way) > HOUR]:
        options = [Option(way.direction, command("go {}", way.direction), _note(way)) for way in long]
        choice = Choice("Go", options, partial(_go_for, screen))
        more.append(
            MenuItem("Travel for a time", "Go some of a long way, and halt to camp.", partial(screen.pick, choice))
        )
    more = [*(more if ways else ()), MenuItem("Anywhere", "Put the party in any area, in no time.", anywhere)]
    menu(screen, "Go", entries + more)


def doors(screen: CampaignScreen, name: str) -> None:
    campaign = screen.campaign
    verbs = {"open": ("shut", "lock"), "shut": ("open", "lock"), "locked": ("open", "unlock"), "": ()}
    entries: list[MenuItem] = []
    for spot in sorted(spots_here(campaign, name), key=lambda spot: spot.secret(campaign)):
        closure, key = spot.closure(campaign), spot.lock(campaign)[0]
        carried = isinstance(spot.at, Place) and not spot.at.is_area
        remark = " (carried)" if carried else " (secret, not found)" if spot.secret(campaign) else ""
        for verb in verbs[closure][: 2 if key else 1]:
            run = partial(act, screen, name, command("{} {}", CommandText(verb), spot_token(screen, spot)))
            help = f"It is {closure}." + (f" Its key is {key}." if key else "")
            entries.append(MenuItem(f"{verb.capitalize()} {spot.label(campaign)}{remark}", help, run))
    if not entries:
        raise Refusal("There is no door or container here")
    menu(screen, f"Doors and containers: {name}", entries)


def spot_token(screen: CampaignScreen, spot: Spot) -> CommandText:
    return command("{}", spot.at.direction) if isinstance(spot.at, Way) else place_token(screen.campaign, spot.at)
