"""Choosing a spell to learn."""

from ...commands.language.builder import command
from ...commands.people.characters import spells_on_offer
from ...rules.bookkeeping.purse import wealth
from ...rules.model.refusal import Refusal
from ...rules.people.characters import spell_price
from ...text import wording
from ..base.campaign_screen import CampaignScreen
from ..widgets.picker import Choice, Option


def learn_a_spell(screen: CampaignScreen, name: str) -> None:
    campaign = screen.campaign
    who, rules = campaign.individuals[name], campaign.rules
    options = [
        Option(spell.name, spell, f"level {spell.level}, {wording.money(spell_price(spell, rules), rules)}")
        for spell in spells_on_offer(campaign, who)
    ]
    if not options:
        raise Refusal(f"{name} has no spell left to learn at magic level {who.levels.magic}")
    title = f"{name}, with {wording.money(wealth(who, rules), rules)}, learns"
    screen.pick(
        Choice(title, options, lambda s: screen.run(command("learn {}", s.name, by=name)), lambda s: s.description)
    )
