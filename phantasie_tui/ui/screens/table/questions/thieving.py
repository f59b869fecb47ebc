"""The menu behind the thieves' key: pockets, locks, traps and hiding."""

from functools import partial

from .....commands.language.builder import CommandText, command, item_token
from .....fields.field import label_of
from .....rules.areas.doors_and_traps import spots_here
from .....rules.bookkeeping import lists
from .....rules.figures.bodies import Body
from .....rules.figures.numbers import fighter_of
from .....rules.model.campaign import Campaign
from .....rules.thieving import setting_traps, skills
from ....base.campaign_screen import CampaignScreen
from ....dialogs.common import MenuItem, act, menu
from ....widgets.picker import Choice, Option
from ....widgets.prompt import Question
from .world import spot_token

_NOTHING = CommandText()


def _thieves_beside(campaign: Campaign, name: str) -> list[Body]:
    """Return those of the same list who can act, the best thief first."""
    bodies = lists.living(campaign, lists.seat_of(campaign, name).side)
    return skills.best_first([body for body in bodies if fighter_of(campaign, body.name).able])


def offer_thieving(screen: CampaignScreen, attacker: str) -> None:
    """In a fight it is the attacker's turn. Otherwise the party sends its best."""
    campaign = screen.campaign
    best = [] if lists.fight_is_on(campaign) else _thieves_beside(campaign, attacker)
    _thieves_menu(screen, best[0].name if best else attacker)


def _objects_here(screen: CampaignScreen, name: str) -> dict[str, list[tuple[str, CommandText]]]:
    """Return, by skill, the label and the token of each thing that the thief could try it on."""
    campaign = screen.campaign
    spots = list(spots_here(campaign, name))
    locks = (spot for spot in spots if spot.closure(campaign) == "locked")
    traps = (trap for spot in spots for trap in spot.thing(campaign).traps if trap.state == "found")
    return {
        "pick-lock": [(spot.label(campaign), spot_token(screen, spot)) for spot in locks],
        "disarm-trap": [(trap.name, command("{}", trap.name)) for trap in traps],
        "find-trap": [("Search this area", _NOTHING)],
    }


def _attempt(screen: CampaignScreen, name: str, skill: str, on: CommandText = _NOTHING) -> None:
    act(screen, name, command("thief {} {}", CommandText(skill), on))


def _ask_what_to_steal(screen: CampaignScreen, name: str, victim: Body) -> None:
    items = victim.individual.inventory
    things = [("The purse", _NOTHING)]
    things += [
        (item.name, command("for {}", item_token(items, n))) for n, item in enumerate(items) if not item.equipped
    ]
    steal = partial(_attempt, screen, name, "pick-pocket")
    menu(screen, "Steal", [MenuItem(label, "Steal", partial(steal, token)) for label, token in things])


def _ask_which_object(screen: CampaignScreen, name: str, skill: str, objects: list[tuple[str, CommandText]]) -> None:
    """With no such object here, go straight to the difficulty of one that the referee describes."""
    attempt, title = partial(_attempt, screen, name, skill), _title(skill)

    def ask_difficulty() -> None:
        help = "It comes off the chance. 0 is an ordinary task."
        screen.ask(Question("Difficulty:", lambda n: attempt(CommandText(n.strip() or "0")), help, "0"))

    if objects:
        entries = [MenuItem(label, title, partial(attempt, token)) for label, token in objects]
        menu(screen, title, [*entries, MenuItem("Something you describe", "You give the difficulty.", ask_difficulty)])
    else:
        ask_difficulty()


def _trap_entries(screen: CampaignScreen, name: str) -> list[MenuItem]:
    """Return an entry for each trap that the thief could set or take up."""
    campaign, items = screen.campaign, screen.campaign.individuals[name].inventory
    help = "Hand-to-eye, helped by the thieving level. It then waits for a foe."
    entries = [
        MenuItem(f"Set {item.name}", help, partial(_attempt, screen, name, "set-trap", item_token(items, n)))
        for n, item in enumerate(items)
        if setting_traps.can_be_set(item)
    ]
    traps = (trap for spot in spots_here(campaign, name) for trap in spot.thing(campaign).traps)
    help = "Disarm it, if need be, and keep it to set again."
    return entries + [
        MenuItem(f"Take up {trap}", help, partial(_attempt, screen, name, "take-trap", command("{}", trap)))
        for trap in dict.fromkeys(trap.name for trap in traps if setting_traps.can_be_taken(trap))
    ]


def _thieves_menu(screen: CampaignScreen, name: str) -> None:
    entries: list[MenuItem] = []
    if facing := lists.opponent_of(screen.campaign, name):
        help = f"{facing.name} may notice."
        entries.append(MenuItem("Pick pocket", help, partial(_ask_what_to_steal, screen, name, facing)))
        for skill in "hide", "move-silently":
            entries.append(MenuItem(_title(skill), help, partial(_attempt, screen, name, skill)))
    objects = _objects_here(screen, name)
    for skill, statistic in skills.AGAINST_AN_OBJECT.items():
        if skill == "set-trap":
            entries += _trap_entries(screen, name)
            continue
        help = f"{label_of(statistic)}, helped by the thieving level, against the difficulty."
        ask = partial(_ask_which_object, screen, name, skill, objects.get(skill, []))
        entries.append(MenuItem(_title(skill), help, ask))
    if others := [body for body in _thieves_beside(screen.campaign, name) if body.name != name]:
        help = f"Another tries in place of {name}."
        entries.append(MenuItem("Someone else", help, partial(_pick_thief, screen, others)))
    menu(screen, f"Thieves: {name}", entries)


def _pick_thief(screen: CampaignScreen, bodies: list[Body]) -> None:
    options = [Option(body.name, body.name, f"thieving level {body.individual.levels.thieving}") for body in bodies]
    screen.pick(Choice("Who", options, partial(_thieves_menu, screen), lambda _: "The best come first."))


def _title(skill: str) -> str:
    return skill.replace("-", " ").capitalize()
