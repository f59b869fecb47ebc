"""The questions behind the key for those who are here: talking, trading, robbing, attacking and hiring."""

from collections.abc import Callable
from functools import partial

from .....commands.language.builder import CommandText, command
from .....rules.bookkeeping import lists
from .....rules.bookkeeping.places import Place
from .....rules.figures.bodies import Body
from .....rules.goods import trade
from .....rules.model.quantities import plain_number
from .....rules.model.records import Individual
from .....rules.model.refusal import Refusal
from .....rules.people import attitudes
from .....text import reports
from ....base.campaign_screen import CampaignScreen
from ....dialogs import shopping
from ....dialogs.common import MenuItem, act, ask, menu
from ....widgets.picker import Choice, Option
from ...trade import TradeScreen


def people_here(screen: CampaignScreen) -> None:
    campaign = screen.campaign
    hired = [body.name for body in lists.seated(campaign) if body.individual.hired]
    entries = list(dict.fromkeys([*attitudes.at_hand(campaign), *hired]))
    if not entries:
        raise Refusal(f"Nobody is here but those at the table: {screen.key_for('add')} adds someone")
    if len(entries) == 1:
        _deal_with(screen, entries[0])
        return
    options = [Option(entry, entry, reports.standing(campaign, entry)) for entry in entries]
    screen.pick(Choice("Who is here", options, partial(_deal_with, screen), lambda e: reports.portrait(campaign, e)[1]))


def _deal_with(screen: CampaignScreen, entry: str) -> None:
    campaign = screen.campaign

    def run(template: str) -> None:
        screen.run(command(template, entry))

    entries = [MenuItem("Talk", "The description, and your notes.", partial(run, "talk {}"))]
    if (first := lists.top(campaign, "players")) and trade.shop_here(campaign) != trade.NO_SHOP:
        terms = reports.shop_terms(campaign)
        entries += [
            MenuItem("Buy", terms, partial(_who, screen, "Who buys", partial(shopping.buy, screen))),
            MenuItem("Sell", terms, partial(_who, screen, "Who sells", partial(shopping.sell, screen))),
        ]
    if first:
        entries.append(MenuItem("Trade", "Things and money, either way.", partial(_trade, screen, first.name, entry)))
    if campaign.seat(entry):
        entries += [
            MenuItem("Hire on new terms", "Another wage, or another share.", partial(_hire, screen, entry)),
            MenuItem("Dismiss", "The wages stop, and the hireling stays here.", partial(run, "dismiss {}")),
        ]
    else:
        entries += [
            MenuItem("Rob", "Pick a pocket, unless noticed.", partial(_rob, screen, entry)),
            MenuItem("Attack", "Into the enemies' list, which starts a fight.", partial(run, "seat {} to enemies")),
            MenuItem("Hire", "For a daily wage, and perhaps a share of experience.", partial(_hire, screen, entry)),
            MenuItem("Join the party", "Into the players' list, for no wage.", partial(run, "seat {} to players")),
        ]
    menu(screen, f"{entry}: {reports.standing(campaign, entry)}", entries)


def _company(screen: CampaignScreen) -> list[Body]:
    company = lists.living(screen.campaign, "players")
    if not company:
        raise Refusal(f"No player is at the table: {screen.key_for('add')} adds one")
    return company


def _who(screen: CampaignScreen, title: str, picked: Callable[[str], object]) -> None:
    campaign = screen.campaign
    options = [Option(body.name, body.name, shopping.purse(campaign, body.name)) for body in _company(screen)]
    screen.pick(Choice(title, options, picked))


def _one_of(screen: CampaignScreen, entry: str) -> str:
    """A crowd has no pockets until it is made into individuals."""
    name: str = (
        entry if entry in screen.campaign.individuals else screen.run(command("meet {}", entry)).data["names"][0]
    )
    return name


def _trade(screen: CampaignScreen, ours: str, entry: str) -> None:
    theirs = _one_of(screen, entry)
    trade = screen.go_to("trade")
    assert isinstance(trade, TradeScreen)
    trade.between(Place(ours), Place(theirs))


def _rob(screen: CampaignScreen, entry: str) -> None:
    def by(thief: str) -> None:
        act(screen, thief, command("thief pick-pocket {}", _one_of(screen, entry)))

    thieves = sorted(_company(screen), key=lambda body: -body.individual.levels.thieving)
    options = [Option(body.name, body.name, f"thieving {body.individual.levels.thieving}") for body in thieves]
    screen.pick(Choice(f"Who robs {entry}", options, by))


def _hire(screen: CampaignScreen, entry: str) -> None:
    who = attitudes.meant_by(screen.campaign, entry)
    asked = who if isinstance(who, Individual) else Individual(entry)

    def terms(text: str) -> CommandText:
        return command("hire {} {}", entry, CommandText(f"for {text}" if text[:1].isdigit() else text))

    help = 'The wage for a day. For a part in the experience too, type such as "5 share 50%".'
    ask(
        screen,
        f"Hire {entry} for:",
        help,
        terms,
        plain_number(asked.wage) + (f" share {asked.share}%" if asked.share else ""),
    )
