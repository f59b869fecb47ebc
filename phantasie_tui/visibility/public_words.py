"""Events put into words for the players. An event or a fact that is given no words here is never told."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..fields.field import label_of
from ..rules import events
from ..rules.model.exits import spelled_out
from ..rules.model.house_rules import Rules
from ..rules.model.results import Blow
from ..rules.model.values import Closure, VictimSkill
from ..text import dice_words
from ..text.events.goods import all_of
from ..text.events.people import meals
from ..text.wording import goods, hyphenated, money, series, things, with_article, wound_word

SAID = "Referee: "
WHISPERED = "Referee, to you alone: "
_TRIES: dict[VictimSkill, tuple[str, str]] = {
    "pick-pocket": (" tries to pick ", "'s pocket."),
    "hide": (" tries to hide from ", "."),
    "move-silently": (" tries to steal past ", "."),
}


class Person(NamedTuple):
    """Someone whom a line is about. If he is not seen, the line is not told."""

    name: str
    unnamed: bool = False  # it is about him, but does not say his name


class Somewhere(NamedTuple):
    """A person, a container or an area."""

    name: str


class Several(NamedTuple):
    """Names from which the unseen drop out. With none left the line is not told, unless they have a `lead`."""

    names: Sequence[str]
    lead: str = ""


Words = list[str | Person | Somewhere | Several]


class Onlookers(NamedTuple):
    """What the players are entitled to."""

    is_ours: Callable[[str], bool]
    is_someone: Callable[[str], bool]
    doer: str  # of the last deed
    see_dice: bool
    rules: Rules
    is_in_view: Callable[[str], bool]  # of what lies in a cell, or in none

    def ours_of(self, names: Sequence[str]) -> Several:
        return Several([name for name in names if self.is_ours(name)])


def words_for(event: events.Event, players: Onlookers) -> Words:
    """Return the first words that are found. The party's come first, since more is told of them than of others."""
    tellers = _of_the_party, _of_their_goods, _of_fighting, _of_magic, _of_adventuring, _of_walking, _of_dice
    return next(filter(None, (teller(event, players) for teller in tellers)), [])


def blow_from_nowhere(struck: events.Struck) -> Words:
    return [f"Something unseen {'hits' if struck.blow.hit else 'misses'} ", Person(struck.target), "."]


def failure_of(tried: events.TriedOnObject, happened: Sequence[events.Event]) -> str:
    """Return what is told of a try that came to nothing, alike for a bad throw and for nothing there to find."""
    kinds = set(map(type, happened))
    if tried.skill == "find-trap":
        was_described = tried.check.passed and not kinds & {events.NothingToFind, events.Overlooked}
        is_found = was_described or kinds & {events.DoorFound, events.TrapFound, events.ItemFound}
        return "" if is_found else "Nothing is found."
    had_no_lock = tried.skill == "pick-lock" and tried.thing and events.LockPicked not in kinds
    return "It fails." if had_no_lock or not tried.check.passed else ""


def _of_walking(event: events.Event, players: Onlookers) -> Words:
    """Return what is told of moving on a grid. A foe's cells, anyone's goal and every distance are left out."""
    match event:
        case events.Walked(who, start, end) if start != end:
            return [Person(who), f" walks to {end}." if players.is_ours(who) else " moves."]
        case events.Placed(who, cell) if players.is_ours(who):
            return [Person(who), f" is at {cell}."]
        case events.Faced(who, facing) if players.is_ours(who):
            return [Person(who), f" faces {spelled_out(facing)}."]
        case events.Swooped(who):
            return [Person(who), " swoops."]
        case events.Bumped(who, other):
            return [Person(who), " walks into ", Person(other), "."]
        case events.DoorOpened(who):
            return [Person(who), " opens a door."]
        case _:
            return []


def _of_fighting(event: events.Event, players: Onlookers) -> Words:
    """Return what anybody is seen to do or to suffer in a fight, without his figures."""
    match event:
        case events.Joined(targets, side):
            return [f"Joining the {side}: ", Several(targets), "."]
        case events.ChangedSide(who, side):
            return [Person(who), f" goes over to the {side}."]
        case events.CameBack(who, side):
            return [Person(who), f" is back among the {side}."]
        case events.Surprised(who):
            return [Person(who), " is surprised."]
        case events.Revealed(who):
            return [Person(who), " appears!"]
        case events.Struck(who, target, _, blow):
            return [Person(who), " hits " if blow.hit else " misses ", Person(target), _end_of_blow(blow, players)]
        case events.Parried(who):
            return [Person(who), " parries."]
        case events.Fled(who):
            return [Person(who), " flees."]
        case events.ManoeuvreTried(who, kind, target):
            return [Person(who), f" tries to {kind}{' from' * (kind == 'snatch')} ", Person(target), "."]
        case events.LetFall(who, items):
            return [Person(who), f" drops {series(items)}."]
        case events.EscapeTried(who, _, held):
            return [Person(who), " struggles to get free." if held else " stands up."]
        case events.Surrendered(who):
            return [Person(who), " surrenders."]
        case events.Pursued():
            return ["The enemy gives chase."]
        case events.OnGuard(who, attacker):
            return [Person(who), " notices ", Person(attacker), "."]
        case events.FlightBlocked(who, blocker):
            return [Person(blocker), " blocks ", Person(who), "'s way."]
        case events.Withdrew():
            return ["The sides draw apart."]
        case events.Damaged(who):
            return [Person(who), " is hurt."]
        case events.Healed(who):
            return [Person(who), " is healed."]
        case events.LifeLeft(who, life, maximum):
            return [Person(who), f" is {wound_word(life, maximum)}."]
        case events.Died(who):
            return [Person(who), " dies."]
        case events.Revived(who):
            return [Person(who), " lives again."]
        case events.Fell(who, _, _, amount):
            return [Person(who), " falls." if amount else " falls and lands unhurt."]
        case _:
            return []


def _of_magic(event: events.Event, players: Onlookers) -> Words:
    match event:
        case events.Cast(who, _, targets):
            return [Person(who), " casts a spell", Several(targets, " on "), "."]
        case events.AbilityUsed(who, _, targets):
            return [Person(who), " uses a power", Several(targets, " on "), "."]
        case events.ItemUsed(who, _, _, targets):
            return [Person(who), " uses something", Several(targets, " on "), "."]
        case events.AbilityFired(who, _, targets):
            return [Person(who), "'s power goes off", Several(targets, " on "), "."]
        case events.Teleported(targets):
            return ["Whisked away: ", Several(targets), "."]
        case events.SpellDescribed(text) if text:
            return [text]
        case events.SpellChecked(target, _, _, outcome) if outcome != "fails":
            return [Person(target), " resists it." if outcome == "negates" else " escapes the worst."]
        case events.Immune(target):
            return [Person(target), " is untouched."]
        case events.ResistanceRolled(target, _, check) if check.passed:
            return [Person(target), " resists it."]
        case events.ThrownByWall(who):
            return ["A wall grows back and throws ", Person(who), "."]
        case events.SteppedIn(who, spell):
            return [Person(who), f" steps into {spell if players.is_ours(who) else 'ooze'}."]
        case _:
            return []


def _of_adventuring(event: events.Event, players: Onlookers) -> Words:
    """Return what is told of stealth, travel, hirelings, doors, traps and lights."""
    match event:
        case events.Watched(who, target, check) if check.passed:
            return [Person(target), " notices ", Person(who), "."]
        case events.EmptyPockets(target):
            return [Person(target), "'s pockets are empty."]
        case events.Rested():
            return ["The party rests."]
        case events.Went(targets, direction):
            return [f"Going {direction}: ", Several(targets), "."]
        case events.Halted():
            return ["The party halts on the road."]
        case events.TurnedBack():
            return ["The party turns back."]
        case events.SetAside(targets):
            return ["Absent: ", Several(targets), "."]
        case events.BodyLifted(who, target):
            return [Person(who), " carries ", Person(target), "."]
        case events.BodyPutDown(who, target):
            return [Person(who), " puts ", Person(target), " down."]
        case events.BodiesLeft(targets):
            return ["Left lying dead: ", Several(targets), "."]
        case events.BodiesFound(targets):
            return ["Lying dead here: ", Several(targets), "."]
        case events.Hired(who):
            return [Person(who), " is hired."]
        case events.Dismissed(who):
            return [Person(who), " is dismissed."]
        case events.WagePaid(who, price):
            return [Person(who), f" is paid a wage of {money(price, players.rules)}."]
        case events.WageUnpaid(who, _, leaves):
            return [Person(who), " cannot be paid, and leaves." if leaves else " cannot be paid."]
        case events.RationsEaten():
            return [meals(event)]
        case events.ClosureChanged(who, thing, was, now, secret) if not secret:
            return [Person(who), f" {_closure_verb(was, now)} {thing}."]
        case events.TrapSprung(who, name, text):
            return [Person(who), f" springs {name}! {text}".rstrip()]
        case events.Lit(who, item):
            return [Person(who), f" lights {with_article(item)}."]
        case _:
            return []


def _of_the_party(event: events.Event, players: Onlookers) -> Words:
    """Return what is told only of their own, or told of them in full."""
    ours = players.is_ours
    match event:
        case events.LastMissile(who, item) if ours(who):
            return ["That was ", Person(who), f"'s last {item}."]
        case events.Damaged(who, amount) if ours(who):
            return [Person(who), f" takes {amount} damage."]
        case events.Healed(who, amount) if ours(who):
            return [Person(who), f" is healed by {amount}."]
        case events.LifeLeft(who, life, maximum) if ours(who):
            return [Person(who), f" has {max(0, life)} of {maximum}."]
        case events.Fell(who, feet, _, amount) if ours(who):
            return [Person(who), f" falls {feet} ft" + (f", for {amount} damage." if amount else " and lands unhurt.")]
        case events.Watched(who, target, check) if ours(who) and not check.passed:
            return [Person(target), " does not notice ", Person(who), "."]
        case events.TriedOnVictim(who, skill, target) if ours(who):
            return [Person(who), _TRIES[skill][0], Person(target), _TRIES[skill][1]]
        case events.TriedOnObject(who, deed, _, _, check) if ours(who):
            return [
                Person(who),
                f" tries to {deed.replace('-', ' ')}"
                + (f", with {dice_words.a_die(check.die)}." if players.see_dice else "."),
            ]
        case events.LockPicked() if ours(players.doer):
            return ["The lock gives."]
        case events.DoorFound(who, direction) if ours(who):
            return [Person(who), f" finds a secret door {direction}."]
        case events.TrapFound(who, name, thing) if ours(who):
            return [Person(who), f" finds {name} ({thing})."]
        case events.TrapSet(who, name) if ours(who):
            return [Person(who), f" sets {name}."]
        case events.TrapTaken(who, name) if ours(who):
            return [Person(who), f" takes up {name}."]
        case events.TrapDisarmed(who, name) if ours(who):
            return [Person(who, unnamed=True), f"{name} is disarmed."]
        case events.Cast(who, spell, targets) if ours(who):
            return [Person(who), f" casts {spell}", Several(targets, " on "), "."]
        case events.AbilityUsed(who, name, targets) | events.ItemUsed(who, name, _, targets) if ours(who):
            return [Person(who), f" uses {name}", Several(targets, " on "), "."]
        case events.TimerStarted(name, targets):
            return [f"{name} is on ", Several(targets) if ours(players.doer) else players.ours_of(targets), "."]
        case events.TimerEnded(name, targets, "light"):
            return [players.ours_of(targets), f"'s {name} goes out."]
        case events.TimerEnded(name, targets, "spell" | "modifier"):
            return [f"{name} ends on ", players.ours_of(targets), "."]
        case events.Ticked(name, who, _, _, life, maximum) if ours(who):
            return [f"{name}: ", Person(who), f" has {max(0, life)} of {maximum}."]
        case events.Recovered(who, amount, life, maximum) if ours(who):
            return [Person(who), f" recovers {amount} and has {life} of {maximum}."]
        case _:
            return []


def _of_their_goods(event: events.Event, players: Onlookers) -> Words:
    ours, rules = players.is_ours, players.rules
    match event:
        case events.Equipped(who, item) if ours(who):
            return [Person(who), f" equips {item}."]
        case events.Consumed(who, item, is_food) if ours(who):
            return [Person(who), f" {'eats' if is_food else 'drinks'} {item}."]
        case events.TooHungryToHeal(who) if ours(who):
            return [Person(who), " is hungry, and does not heal."]
        case events.ArmourTookTime(who) if ours(who):
            return [Person(who), " is busy with armour."]
        case events.Unequipped(who, item) if ours(who):
            return [Person(who), f" puts away {item}."]
        case events.Bought(who, items, price) if ours(who):
            return [Person(who), f" buys {things(items)} for {money(price, rules)}."]
        case events.Sold(who, items, price) if ours(who):
            return [Person(who), f" sells {things(items)} for {money(price, rules)}."]
        case events.Paid(who, price) if ours(who):
            return [Person(who), f" is paid {money(price, rules)}."]
        case events.Charged(who, price) if ours(who):
            return [Person(who), f" pays {money(price, rules)}."]
        case events.Moved(how, source, to, items, cash) if how != "left behind":
            is_snatched = players.doer == to.name and ours(source.name)
            if not (is_snatched or ours(to.name if players.is_someone(to.name) else source.name)):
                return []  # goods that go to a foe may have been stolen unnoticed
            if how == "looted":
                return [Somewhere(to.name), " loots ", Somewhere(source.name), f": {goods(items, cash, rules)}."]
            return ["From ", Somewhere(source.name), " to ", Somewhere(to.name), f": {goods(items, cash, rules)}."]
        case events.ContentsSeen(items, cash) if ours(players.doer):
            plain = [item for item in items if not item.hidden]
            return [f"Inside: {goods(plain, cash, rules)}." if plain or cash else "It is empty."]
        case events.ThingsShown(shown) if in_view := [each for each in shown if players.is_in_view(each.at)]:
            return [f"You see {all_of(in_view, rules)}."]
        case events.ItemFound(who, item) if ours(who):
            return [Person(who), f" finds {things([item])}."]
        case events.Identified(_, look, item, cursed, True):
            return [f"{look} is identified: {item}" + (", which is cursed." if cursed else ".")]
        case events.Gathered(who, items) if ours(who):
            return [Person(who), f" gathers {things(items)}."]
        case events.Shared(targets, total):
            return [f"{money(total, rules)} shared among ", players.ours_of(targets), "."]
        case events.Awarded(who, amount) if ours(who):
            return [Person(who), f" {'loses' if amount < 0 else 'gains'} {abs(amount)} experience."]
        case events.SpellLearned(who, spell) if ours(who):
            return [Person(who), f" learns {spell}."]
        case events.Trained(who, track, level) if ours(who):
            return [Person(who), f" reaches {label_of(track).lower()} level {level}."]
        case _:
            return []


def _of_dice(event: events.Event, players: Onlookers) -> Words:
    """Return what is told only while the referee's rolls are public."""
    match event if players.see_dice else None:
        case events.Rolled(roll):
            return [f"The referee rolls {dice_words.roll(roll)}."]
        case events.SpellRolled(number, roll):
            return [dice_words.rolled_for(number, roll)]
        case events.Checked(who, statistic, check) if players.is_ours(who):
            return [Person(who), f"'s {hyphenated(statistic)} check {dice_words.check(check)}."]
        case events.Checked(who, _, check):
            return [
                Person(who),
                f" {'passes' if check.passed else 'fails'} a check with {dice_words.a_die(check.die)}.",
            ]
        case _:
            return []


def _end_of_blow(blow: Blow, players: Onlookers) -> str:
    """Return what follows the names in a blow.

    What a die needed is never told, since it gives away the foe's numbers.
    """
    damage = f", and rolls {blow.roll} for damage" if blow.hit else ""
    dice = f" with {dice_words.a_die(blow.to_hit)}{damage}" if players.see_dice else ""
    return dice + (f", {'but' if dice else 'and'} does no harm." if blow.hit and not blow.amount else ".")


def _closure_verb(was: Closure, now: Closure) -> str:
    if now == "shut":
        return "unlocks" if was == "locked" else "shuts"
    return "opens" if now == "open" else "locks"
