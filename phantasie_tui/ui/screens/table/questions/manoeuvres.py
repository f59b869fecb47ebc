"""The menu of manoeuvres. Each has a letter of its own, and its odds."""

from functools import partial

from .....commands.language.builder import CommandText, command
from .....fields.field import label_of
from .....rules.bookkeeping import checks, lists, timers
from .....rules.fight import fleeing, manoeuvres
from .....rules.fight.snatching import has_loose_goods
from .....rules.figures.bodies import Body
from .....rules.figures.numbers import fighter_of
from .....rules.figures.odds import swing_of
from .....rules.model.refusal import Refusal
from .....rules.model.values import STATISTICS, Manoeuvre, Statistic
from .....text.wording import percent
from ....base.campaign_screen import CampaignScreen
from ....dialogs.common import MenuItem, act, menu
from ....widgets.picker import Choice, Option

_RESULTS: dict[Manoeuvre, str] = {"grapple": "holds", "trip": "floors", "disarm": "disarms"}


def manoeuvres_menu(screen: CampaignScreen, body: Body) -> None:
    campaign, name = screen.campaign, body.name
    entries: list[MenuItem] = []

    def offer(label: str, help: str, chance: float | None, action: CommandText) -> None:
        odds = "" if chance is None else percent(chance)
        help = f"{help} {odds} of the time." if odds else help
        entries.append(MenuItem(label, help, partial(act, screen, name, action), odds))

    if hindrance := timers.hindrance(campaign, name):
        offer(
            "Escape", f"{name} is rid of {hindrance.name}", manoeuvres.escape_chance(campaign, name), command("escape")
        )
    if foe := lists.opponent_of(campaign, name):
        for kind, result in _RESULTS.items():
            if kind != "disarm" or foe.weapon:
                chance = manoeuvres.chances(campaign, name, foe.name, kind)
                offer(kind.capitalize(), f"{name} {result} {foe.name}", chance, command("{}", CommandText(kind)))
        if has_loose_goods(campaign, foe.name):  # under R, since S is for Subdue
            chance = manoeuvres.chances(campaign, name, foe.name, "snatch")
            offer("Rob (snatch)", f"{name} snatches from {foe.name}", chance, command("snatch"))
        fighters = fighter_of(campaign, name), fighter_of(campaign, foe.name)
        swing = swing_of(*fighters, campaign.rules, penalty=campaign.rules.subdue_penalty)
        offer("Subdue", f"Hits {percent(swing.hit)}, and knocks out", swing.kill(foe.life_force), command("subdue"))
        offer("Flee", f"{name} gets away", fleeing.chance_to_flee(campaign, name), command("flee"))
        yielding = lists.top(campaign, "enemies") or foe
        offer(
            "Yield",
            f"{yielding.name} surrenders, and counts as defeated.",
            None,
            command("surrender {}", yielding.name),
        )
        help = f"One statistic of {name}'s against the same of {foe.name}'s."
        entries.append(MenuItem("Oppose", help, partial(_oppose, screen, name, foe.name)))
    if not entries:
        raise Refusal(f"Nobody faces {name}, and there is nothing to escape")
    menu(screen, f"Manoeuvres: {name}", entries, by_letter=True)


def _oppose(screen: CampaignScreen, name: str, rival: str) -> None:
    def odds(statistic: Statistic) -> str:
        return f"{checks.opposed_need(screen.campaign, name, statistic, rival, statistic)}%"

    def throw(statistic: Statistic) -> None:
        act(screen, name, command("check {} {} against {}", name, statistic, rival))

    options = [Option(label_of(statistic), statistic, odds(statistic)) for statistic in STATISTICS]
    screen.pick(
        Choice(f"{name} against {rival}", options, throw, lambda each: f"{name} wins {odds(each)} of the time.")
    )
