"""What the referee decides, and the dice that he calls for."""

from ...fields import names
from ...rules import checks, magic, thieves, wounds
from ...rules.dice import expression
from ...rules.individuals import body_of
from ...rules.obstacles import ARMED, Spot, spots_here
from ...rules.places import Place
from ...rules.refusal import Refusal, some_of
from ...rules.values import STATISTICS
from ..call import Call
from .registry import commands_for
from .world import spot

PURPOSE = "Rulings"
command = commands_for(PURPOSE)


def _amount(call: Call) -> int:
    """The last part of the line: a number, or dice thrown once for all."""
    amount = expression(call.line.dice("the amount"))
    if amount.mean < 0:
        raise Refusal(f"The amount must be 0 or more, not {amount.text}: damage takes life force, and heal gives it")
    call.line.end()
    roll = amount.roll(call.step.dice, "the amount")
    if roll.faces:
        call.step.tell("rolled", roll=roll)
    return max(0, roll.total)


@command("damage WHO N")
def damage(call: Call) -> None:
    """Take life force from each, past any armour. N may be dice."""
    who, amount = call.who(), _amount(call)
    for name in who:
        magic.change_life(call.step, name, -amount)


@command("heal WHO N")
def heal(call: Call) -> None:
    """Give life force to each, up to his maximum. N may be dice."""
    who, amount = call.who(), _amount(call)
    for name in who:
        if not body_of(call.campaign, name).alive:
            call.step.require(False, f"{name} is dead, and healing does not raise the dead: revive does")
            wounds.revive(call.step, name)
        magic.change_life(call.step, name, amount)


@command("revive WHO")
def revive(call: Call) -> None:
    """Bring back from the dead, with 1 life force."""
    who = call.who(dead=True)
    call.line.end()
    for name in who:
        if body_of(call.campaign, name).alive:
            raise Refusal(f"{name} is not dead: heal mends the living")
        wounds.revive(call.step, name)


@command("check WHO STATISTIC [+N]")
def check(call: Call) -> None:
    """Throw d100 for each. It passes at or under his real statistic plus the modifier."""
    who, statistic = call.who(), call.line.name("statistic", STATISTICS)
    modifier = call.line.signed("the modifier") if call.line.more() else 0
    call.line.end()
    call.data["checks"] = []
    for name in who:
        result = checks.check(call.step, name, statistic, modifier)
        call.step.tell("checked", who=name, statistic=statistic, check=result)
        call.data["checks"].append({"name": name, **_check_data(result)})


def _check_data(result: checks.Check) -> dict[str, object]:
    return {"die": result.die, "need": result.need, "passed": result.passed, "margin": result.margin}


@command("fall WHO FEET")
def fall(call: Call) -> None:
    """A point of damage a foot, or none on an agility check at minus twice the feet."""
    who, feet = call.who(), call.line.whole("the height in feet", 1)
    call.line.end()
    for name in who:
        checks.fall(call.step, name, feet)


@command("roll DICE")
def roll(call: Call) -> None:
    """Throw dice, such as 3d6+2."""
    parts = [call.line.take("the dice, such as 3d6+2,").text]
    while call.line.more():
        parts.append(call.line.take("the dice").text)
    dice = expression(" ".join(parts))
    call.line.end()
    result = dice.roll(call.step.dice, dice.text)
    call.step.tell("rolled", roll=result)
    call.data |= {"total": result.total, "dice": list(result.faces)}


@command("thief SKILL [NAME|DIFFICULTY] [for ITEM]")
def thief(call: Call) -> None:
    """pick-pocket, hide or move-silently against a victim; pick-lock, disarm-trap, find-trap or climb."""
    skill = call.line.name("thieving skill", thieves.SKILLS)
    if skill not in thieves.AGAINST_A_VICTIM:
        call.data |= _check_data(_against_object(call, skill))
        return
    wants_item = skill == "pick-pocket" and call.line.accept("for")
    victim = call.facing() if wants_item else call.opponent()
    line = None
    if wants_item or (skill == "pick-pocket" and call.line.accept("for")):
        line = None if call.line.accept("money") else call.item(Place(victim))
    call.line.end()
    call.data["passed"] = thieves.against_victim(call.step, call.actor, skill, victim, line)


def _against_object(call: Call, skill: str) -> checks.Check:
    """A number is the difficulty of something that you describe. Otherwise he tries what is really here."""
    step, campaign, name = call.step, call.campaign, call.actor
    if call.line.number_follows() or skill == "climb":
        difficulty = call.line.signed("the difficulty") if call.line.more() else 0
        call.line.end()
        return thieves.against_object(step, name, skill, difficulty)
    spots = list(spots_here(campaign, name))
    traps = [(s, n) for s in spots for n, trap in enumerate(s.thing(campaign).traps) if trap.state in ARMED]
    trap_names = [s.thing(campaign).traps[n].name for s, n in traps]
    word = call.line.peek()
    if skill == "disarm-trap" and word and (found := names.exact(word.text, trap_names)):
        call.line.take("the trap")
        call.line.end()
        return thieves.disarm(step, name, *traps[trap_names.index(found[0])])
    named = spot(call) if call.line.more([s.name(campaign) for s in spots[1:]]) else None
    call.line.end()
    if skill == "find-trap":
        return thieves.search(step, name, [named] if named else spots)
    if skill == "pick-lock":
        locked = named or _the_one(
            call, [s for s in spots if s.closure(campaign) == "locked" and not s.secret(campaign)]
        )
        return thieves.pick_lock(step, name, locked) if locked else thieves.against_object(step, name, skill, 0)
    known = [(s, n) for s, n in traps if s == named or (not named and s.thing(campaign).traps[n].state == "found")]
    if named and not known:
        raise Refusal(f"There is no armed trap on {named.label(campaign)}")
    if _the_one(call, [s for s, _ in known]):
        return thieves.disarm(step, name, *known[0])
    return thieves.against_object(step, name, skill, 0)


def _the_one(call: Call, spots: list[Spot]) -> Spot | None:
    if len(set(spots)) > 1:
        raise Refusal(f"That could be {some_of(s.name(call.campaign) for s in spots)}: say which")
    return spots[0] if spots else None
