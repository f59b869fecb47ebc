"""The last evening, on a page to read aloud."""

from ...commands.language.builder import command
from ...story.chronicle import previously
from ..base.campaign_screen import CampaignScreen
from ..base.page_screen import Offer, Page


def offer(screen: CampaignScreen) -> None:
    told = previously(screen.campaign)
    key = screen.key_for("hand_out")
    offers: dict[str, Offer] = {key: ("Hand out", lambda: screen.run(command("handout previously")))}
    help = "Read this aloud: it holds only what the players know. Esc goes to the table."
    screen.show_page(Page(told.name, told.text.split("\n"), help, offers, is_prose=True))
