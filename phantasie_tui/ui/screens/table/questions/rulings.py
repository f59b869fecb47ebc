"""The menu of the referee's rulings on whoever has the cursor."""

from collections.abc import Callable
from functools import partial

from .....commands.language.builder import CommandText, command
from .....fields.field import label_of
from .....rules.figures.bodies import Body
from .....rules.model.values import STATISTICS
from ....base.campaign_screen import CampaignScreen
from ....dialogs.common import MenuItem, ask, menu
from ....widgets.picker import Choice, Option


def _check(screen: CampaignScreen, body: Body) -> None:
    def ask_modifier(statistic: str) -> None:
        check = command("check {} {}", body.name, CommandText(statistic))
        ask(screen, "Modifier:", "Added to the statistic.", check, "0")

    screen.pick(Choice("Check", [Option(label_of(s), s, str(body.real[s])) for s in STATISTICS], ask_modifier))


def rulings_menu(screen: CampaignScreen, body: Body) -> None:
    who = body.name

    def do(template: str) -> Callable[[], object]:
        return partial(screen.run, command(template, who))

    def side(time: str) -> CommandText:
        return command("side {} for {}", who, CommandText(time)) if time else command("side {}", who)

    hiding = "reveal" if body.individual.hidden else "hide"
    fall = partial(ask, screen, "Feet:", "The height of the fall.", command("fall {}", who))
    change_sides = partial(ask, screen, "For how long:", "Such as 1m. Blank is for good.", side)
    alias = partial(ask, screen, "Known as:", "Such as: a hooded figure", command("alias {} as", who))
    award = partial(ask, screen, "Experience:", "A whole number.", command("award {}", who))
    roll = partial(ask, screen, "Roll:", "Such as 3d6+2.", command("roll"), "d20")
    entries = [
        MenuItem("Check", "d100 against one statistic.", partial(_check, screen, body)),
        MenuItem("Fall", "A point a foot, or none on an agility check.", fall),
        MenuItem("Surprise", "A delay of one attack's length.", do("surprise {}")),
        MenuItem(hiding.capitalize(), "The hidden leave no trace in the players' view.", do(hiding + " {}")),
        MenuItem("Change sides", "For good, or for a time.", change_sides),
        MenuItem("Alias", "Another name, for the players' screens.", alias),
        MenuItem("Flee", "Out of the fight, unless held or blocked.", do("flee {}")),
        MenuItem("Surrender", "Defeated, and out of the list, but still here.", do("surrender {}")),
        MenuItem("Withdraw", "The fight ends for all, at no cost.", partial(screen.run, command("withdraw"))),
        MenuItem("Award experience", "Below 0 takes it away.", award),
        MenuItem("Roll dice", "Any dice, in the log.", roll),
    ]
    menu(screen, f"Rulings: {who}", entries)
