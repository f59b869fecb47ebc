"""What each midnight costs a group: its hirelings' wages, and by house rule a ration a head.

Wages come from the fullest purses first. A hireling who cannot be paid for a day leaves, though never in mid-fight.
Everyone eats his own rations first, and then his companions'. What hunger does is for the referee to rule.
"""

from decimal import Decimal

from .. import events
from ..bookkeeping.places import Place, add_money, take_out
from ..bookkeeping.purse import wealth
from ..goods.trade import charge
from ..model.campaign import Campaign
from ..people import hirelings
from ..step import Step
from .supplies import company_of, rations_in


def pay_upkeep(step: Step, days: int) -> None:
    for group in step.campaign.groups:
        company = company_of(step.campaign, group)
        if step.rules.rations and company:
            _eat(step, company, days)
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


def _take_rations(step: Step, carrier: str, wanted: int) -> int:
    """Use up what an individual has of so many rations, and return how many are still wanted."""
    while wanted and (rations := rations_in(step.campaign, Place(carrier))):
        place, line, count = rations[0]
        wanted -= take_out(step, place, line, min(count, wanted)).count
    return wanted


def _eat(step: Step, company: list[str], days: int) -> None:
    short = sum(_take_rations(step, name, days) for name in company)
    for carrier in company:
        short = _take_rations(step, carrier, short)
    left = sum(count for name in company for _, _, count in rations_in(step.campaign, Place(name)))
    step.tell(events.RationsEaten(company, days * len(company) - short, short, left))
