"""The party as a whole: its page, those who are absent, and its dead."""

from ...rules.bookkeeping import lists
from ...rules.people import absence, carrying
from ...rules.world import travel
from ...text import party as party_page
from ..language.call import Call
from ..language.registry import commands_for

command = commands_for("World")


@command("party", "look")
def party(call: Call) -> None:
    """The party on one page: life force, purses, light, rations, and how far each is from a level."""
    call.line.end()
    call.text += party_page.page(call.campaign)
    call.data |= party_page.page_data(call.campaign)


@command("absent WHO")
def absent(call: Call) -> None:
    """Set a character aside while his player is away. He is safe and unpaid until he is present."""
    who = call.who()
    call.line.end()
    absence.set_aside(call.step, who)
    if call.campaign.table.elsewhere and not lists.seated(call.campaign):
        travel.switch(call.step, call.campaign.table.elsewhere[0])


@command("present WHO")
def present(call: Call) -> None:
    """Bring an absent character back, wherever the party is."""
    away = list(call.campaign.table.absent)
    everyone = away and call.line.accept("everyone", "all", "players")
    call.line.offer(away)
    who = away if everyone else call.who(besides=away)
    call.line.end()
    absence.bring_back(call.step, who)


@command("carry NAME")
def carry(call: Call) -> None:
    """Pick up one of the dead, who otherwise stay where they fell. His weight and his goods add to the load."""
    name = call.one()
    call.line.end()
    carrying.carry(call.step, call.actor, name)


@command("put-down NAME")
def put_down(call: Call) -> None:
    """Stop carrying one of the dead."""
    name = call.one()
    call.line.end()
    carrying.put_down(call.step, name)
