"""The party's page, and what it offers: setting someone aside, bringing him back, and carrying the dead."""

from collections.abc import Callable, Sequence
from functools import partial

from ...commands.language.builder import command
from ...rules.bookkeeping import lists
from ...rules.figures import inhabitants
from ...rules.figures.bodies import Body
from ...rules.people import carrying
from ...text import party, sheets
from ..base.campaign_screen import CampaignScreen
from ..base.page_screen import Offer, Page
from ..widgets.picker import Choice, Option


def show_party(screen: CampaignScreen) -> None:
    campaign = screen.campaign
    bearers = lists.living(campaign, "players")
    dead = [*(body.name for body in lists.seated(campaign) if not body.alive), *inhabitants.fallen(campaign)]
    lying = [name for name in dead if bearers and not carrying.bearer_of(campaign, name)]
    here = [body.name for body in party.members(campaign) if body.alive and not campaign.is_absent(body.name)]

    def run(template: str, name: str, by: str | None = None) -> None:
        screen.run(command(template, name, by=by))
        show_party(screen)

    def spare_strength(body: Body) -> float:
        return float(body.real["strength"] * campaign.rules.load_per_strength - body.load)

    def who_carries(name: str) -> None:
        ablest = sorted(bearers, key=spare_strength, reverse=True)
        options = [Option(body.name, body.name, f"has {sheets.pounds(body)}") for body in ablest]
        title = f"Who carries {name}, {carrying.dead_weight(campaign, name)} lb"
        screen.pick(Choice(title, options, partial(run, "carry {}", name)))

    def pick(title: str, names: Sequence[str], picked: Callable[[str], None]) -> None:
        screen.pick(Choice(title, [Option(name, name) for name in names], picked))

    choices: list[tuple[str, str, str, Sequence[str], Callable[[str], None]]] = [
        ("a", "Absent", "Who is absent", here, partial(run, "absent {}")),
        ("p", "Present", "Who is back", campaign.table.absent, partial(run, "present {}")),
        ("c", "Carry", "Carry whom", lying, who_carries),
        ("d", "Put down", "Put down", [each.name for each in campaign.table.carried], partial(run, "put-down {}")),
    ]
    offers: dict[str, Offer] = {
        key: (label, partial(pick, title, names, picked)) for key, label, title, names, picked in choices if names
    }
    help = "Next level is that of each one's best track, and the experience that he lacks."
    screen.show_page(Page("The party", party.page(campaign), help, offers))
