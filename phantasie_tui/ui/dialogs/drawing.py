"""Drawing from a random table by keys: the picker, and the page with the result."""

from functools import partial

from ...commands.language.builder import CommandText, command
from ...referee import Outcome
from ...rules import events
from ...rules.campaign import Campaign, fold
from ...rules.records import RandomTable
from ...rules.refusal import Refusal
from ...rules.table import Drawn
from ...text import wording
from ...text.events.tables import things_in
from ..campaign_screen import CampaignScreen
from ..page_screen import Offer, Page
from ..widgets.picker import Choice, Option


def _in_order(campaign: Campaign) -> list[RandomTable]:
    """Return the tables: those last drawn from, then this area's own, then the rest."""
    shelf, area = campaign.shelf(RandomTable), campaign.area
    first = (*campaign.table.drawn_from, area.treasure, *(row.table for row in area.wanderers))
    tables = (*(shelf[name] for name in first if name in shelf), *shelf.sorted())
    return list({fold(table.name): table for table in tables}.values())


def pick_table(screen: CampaignScreen) -> None:
    campaign, editor = screen.campaign, screen.key_for("screen_tables")
    choices = [
        (Option(table.name, command("draw {}", table.name), table.dice), table.description.partition("\n")[0])
        for table in _in_order(campaign)
    ]
    if campaign.area.wanderers:
        choices.append((Option("Wanderers here", command("wander")), "Roll this area's wanderers now."))
    if drawn := campaign.table.drawn:
        choices.insert(1, (Option("Bring in the last draw", command("bring")), _what_comes(campaign, drawn)))
    if not choices:
        raise Refusal(f"There are no random tables: {editor} makes one, and update-library brings the library's")
    helps = {option.value: help or f"Enter draws from it. On {editor}, it can be edited." for option, help in choices}
    screen.pick(Choice("Draw from", [option for option, _ in choices], screen.run, helps.__getitem__))


def _what_comes(campaign: Campaign, drawn: Drawn, most: int = 4) -> str:
    return f"It brings {wording.series(things_in(drawn, campaign.rules), most)}."


def show_draw(screen: CampaignScreen, text: CommandText, outcome: Outcome) -> None:
    """Show what was drawn, with keys to bring it in and to draw again."""
    offers: dict[str, Offer] = {}
    drawn, help = screen.campaign.table.drawn, "The players see none of this."

    def bring(ending: str = "") -> None:
        screen.go_to("table").run(command("bring {}", CommandText(ending)))

    if drawn:
        offers["enter"] = ("Bring in" if drawn.who else "Lay on the floor", bring)
        help = "Enter lays it on the floor here. Esc leaves it for later."
    if drawn and drawn.who:
        offers["f"] = ("Fight them", partial(bring, "to enemies"))
        help = "Enter brings them here, and seats the hostile. Esc leaves them for later."
    event = next(event for event in outcome.events if isinstance(event, events.TableDrawn))
    told = outcome.for_console
    if outcome.verb == "draw":  # the page has the table's name at its top, so the results go bare
        told = [result[:1].upper() + result[1:] or "-" for _, result in event.results]
        told += [_what_comes(screen.campaign, drawn, most=30)] if drawn else []
        offers["space"] = ("Again", partial(screen.run, text))
    lines = [line for each in told for line in (*wording.lines_of(each), "")]
    screen.read(Page(event.table, lines, help, offers))
