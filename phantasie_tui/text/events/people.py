"""Making, meeting, hiring and training people, and keeping the party paid and fed, in words."""

from typing import assert_never

from ...fields.field import label_of
from ...rules import events
from ...rules.model.house_rules import Rules
from ..wording import money, number_of, series, with_article


def sentence(event: events.PeopleEvent, rules: Rules) -> str:
    match event:
        case events.CrowdMet(targets):
            return f"The party meets {series(targets)}."
        case events.LeftWaiting(targets, area):
            return f"Waiting in {area}: {series(targets)}."
        case events.StrangerMade(who, species, trade, quirk, want):
            called = f"{who} ({species})" if species else who
            return f"{called}: {'; '.join(filter(None, [trade, quirk]))}." + (f" Wants {want}." if want else "")
        case events.SetAside(targets):
            return f"Absent, and so safe and unpaid: {series(targets)}."
        case events.BodyLifted(who, target, pounds):
            return f"{who} carries {target}, {pounds} lb with all goods."
        case events.BodyPutDown(who, target):
            return f"{who} puts {target} down."
        case events.BodiesLeft(targets, area):
            return f"Left lying dead in {area}, with all goods: {series(targets)}. The dead go only if you carry them."
        case events.BodiesFound(targets):
            return f"Lying dead here: {series(targets)}."
        case events.Hired(who, wage, share):
            pay = f"{money(wage, rules)} a day" if wage else "no wage"
            return f"{who} is hired for {pay}" + (f", and {share}% of a share of experience." if share else ".")
        case events.Dismissed(who):
            return f"{who} is dismissed, and stays behind."
        case events.WagePaid(who, price, days, payers):
            worked = "a day" if days == 1 else f"{days} days"
            return f"{who} is paid {money(price, rules)} for {worked}, by {series(payers)}."
        case events.WageUnpaid(who, wage, leaves):
            then = "leaves the party" if leaves else "stays only to see the fight through"
            return f"Nobody can pay the day's {money(wage, rules)}, so {who} {then}."
        case events.RationsEaten():
            return meals(event)
        case events.RatiosRolled(name, ratios):
            return f"{name} rolls ratios of {', '.join(ratios)}."
        case events.CharacterMade(name, species, calling, ratios, spells):
            what = with_article(f"{species} {calling}".strip() or "character")
            knows = f", and knows {series(spells)}" if spells else ""
            return f"{name} is {what} with ratios of {' '.join(ratios)}{knows}."
        case events.ExperienceSplit(bounties, total, share):
            defeated = series(f"{bounty.name} ({bounty.value})" for bounty in bounties)
            return f"{total} experience for {defeated}: a share of {share}."
        case events.Awarded(who, amount, total):
            return f"{who} {'loses' if amount < 0 else 'gains'} {abs(amount)} experience and has {total}."
        case events.SpellLearned(who, spell, price):
            return f"{who} learns {spell}" + (f", for {money(price, rules)}." if price else ".")
        case events.Trained(who, track, level, price):
            return f"{who} reaches {label_of(track).lower()} level {level}" + (
                f", for {price} experience." if price else "."
            )
        case _:
            assert_never(event)


def meals(event: events.RationsEaten) -> str:
    eaten = f"The party eats {number_of(event.eaten, 'ration')}"
    if event.short:
        hunger = f"The rations have run out: the party is {event.short} short, and goes hungry."
        if event.hungry:
            hunger += f" Rest will not heal {series(event.hungry)} before a meal."
        return f"{eaten}. {hunger}" if event.eaten else hunger
    if not event.left:
        return f"{eaten}, and now the rations have run out."
    return f"{eaten}, and has {event.left} left" + (
        ": too few for tomorrow." if event.left < len(event.targets) else "."
    )
