"""Help: first the few keys that matter here, and one key further, every key, command and rule."""

from functools import partial
from itertools import zip_longest

from ...drawing.grid import SIGNS
from ...drawing.rows import Row, Span, fit, plain
from ...rules.bookkeeping import lists
from ...text.rulebook import pages
from ..base.campaign_screen import CampaignScreen
from ..base.help_text import keys_and_commands
from ..base.page_screen import Offer, Page
from ..keys.first_keys import Group, first_keys

_COLUMN = 37  # two fit in a page of 80 columns


def _legend(title: str, *signs: tuple[Span, str]) -> list[Row]:
    rows = (((" " * (8 - len(sign)), ""), (sign, look), (f"  {words}", "dim")) for (sign, look), words in signs)
    return [plain(" " * 10 + title, "active"), *rows]


_LEGENDS = {
    "table": [
        _legend(
            "Who is who",
            (("▸", "key"), "Attacker, or defender"),
            (("Players", "friend"), "The party's side"),
            (("Enemies", "foe"), "Their foes"),
        ),
        _legend(
            "In a text",
            (("Aloud", "aloud"), "To read to the players"),
            (("%%Mine%%", "secret"), "For your eyes only"),
            (("Name", "link"), "A link. On a page, Tab"),
        ),
    ],
    "grid": [
        _legend(
            "Figures",
            (("A→", "friend-strong"), "A player, facing east"),
            (("←3", "foe-strong"), "A foe, facing west"),
            (("A→", "friend-hurt"), "At half life force or less"),
            (SIGNS["dead"], "A body"),
        ),
        _legend(
            "Things",
            (SIGNS["item"], "An item"),
            (SIGNS["trap"], "A trap"),
            (SIGNS["exit"], "An exit"),
            (SIGNS["secret"], "A secret door"),
        ),
    ],
}


def help_page(screen: CampaignScreen) -> None:
    where, groups = first_keys(screen.name or "", lists.fight_is_on(screen.campaign))
    further: Offer = "Every key, command and rule", partial(_all_help, screen)
    offers = dict.fromkeys(screen.session.keymap.keys["help"][:1], further)
    blocks = [_group(screen, title, group) for title, group in groups.items()]
    blocks += _LEGENDS.get(screen.name or "", [])
    help = "These keys matter most here. Esc goes back."
    screen.show_page(Page(f"Help {where}", (), help, offers, screen.all_help, drawn=partial(_in_columns, blocks)))


def _group(screen: CampaignScreen, title: str, group: Group) -> list[Row]:
    keys = (((f"{screen.key_for(id):>8}  ", "key"), (words, "")) for id, words in group.items())
    return [plain(" " * 10 + title, "active"), *keys]


def _in_columns(blocks: list[list[Row]], width: int) -> list[Row]:
    rows: list[Row] = []
    across = 2 if width >= 2 * _COLUMN else 1
    for start in range(0, len(blocks), across):
        lines = zip_longest(*blocks[start : start + across], fillvalue=())
        rows += [(), *(tuple(span for row in line for span in fit(row, _COLUMN)) for line in lines)]
    return rows


def _all_help(screen: CampaignScreen) -> None:
    search, find = screen.key_for("filter"), screen.key_for("palette")
    help = f"{search} searches the keys, commands and rules. {find} finds anything by its name."
    lines = [*keys_and_commands(screen.session, screen.scopes_in_use), "", *pages.contents()]
    screen.show_page(Page("Help", lines, help, searched=screen.all_help))
