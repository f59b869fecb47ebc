"""What each midnight costs a group: its hirelings' wages, and by house rule a ration a head.

Wages come from the fullest purses first. A hireling who cannot be paid for a day leaves, though never in mid-fight.
"""

from decimal import Decimal

from .. import events
from ..bookkeeping.places import Place, add_money
from ..bookkeeping.purse import wealth
from ..goods.food import feed
from ..goods.trade import charge
from ..model.campaign import Campaign
from ..people import hirelings
from ..step import Step
from .supplies import company_of


def days_unfed(campaign: Campaign, days: int) -> dict[str, int]:
    """Return how many of these days each will go hungry, once the step ends and they are paid for."""
    trial = Step(campaign)
    unfed: dict[str, int] = {}
    for group in campaign.groups if campaign.rules.rations and campaign.rules.hunger else ():
        unfed |= feed(trial, company_of(campaign, group), days)
    return unfed


def pay_upkeep(step: Step, days: int) -> None:
    for group in step.campaign.groups:
        company = company_of(step.campaign, group)
        if step.rules.rations and company:
            feed(step, company, days)
        employers = [name for name in company if not step.individual(name).hired]
        for name in company:
            if step.individual(name).hired and step.individual(name).wage:
                _pay(step, name, employers or _employers_elsewhere(step.campaign), days, group.fighting)


def _employers_elsewhere(campaign: Campaign) -> list[str]:
    """A hireling who is left to mind the horses is still paid."""
    everyone = (name for group in campaign.groups for name in company_of(campaign, group))
    return [name for name in everyone if not campaign.individuals[name].hired]


def _pay(step: Step, name: str, employers: list[str], days: int, fighting: bool) -> None:
    wage = step.individual(name).wage
    purses = {payer: wealth(step.individual(payer), step.rules) for payer in employers}
    paid_days = min(days, int(sum(purses.values(), Decimal(0)) / wage))
    owed, payers = wage * paid_days, []
    for payer in sorted(purses, key=lambda payer: -purses[payer]):
        if part := min(owed, purses[payer]):
            owed -= charge(step, payer, part)
            payers.append(payer)
    if paid_days:
        add_money(step, Place(name), wage * paid_days)
        step.tell(events.WagePaid(name, wage * paid_days, paid_days, payers))
    if paid_days < days:
        step.tell(events.WageUnpaid(name, wage, leaves=not fighting))
        if not fighting:
            hirelings.let_go(step, name)
