"""Knowing how deadly a fight is, and making one to measure."""

from ...forecast import balancing, running, staging, stocking
from ...rules.bookkeeping.lists import fight_is_on, living
from ...rules.model import limits
from ...rules.model.house_rules import Rules
from ...rules.model.quantities import read_whole
from ...rules.model.records import Area, RandomTable
from ...rules.model.refusal import Refusal
from ...rules.model.table import Drawn
from ...text import forecasts, wording
from ...text.events.random_tables import things_in
from ..language.call import Call
from ..language.registry import commands_for
from ..language.slowness import OPEN_ENDED
from .lists import someone

command = commands_for("Monsters")
_FIGHTS_A_FIGURE = 10


@command("simulate [N]", "look", slow=OPEN_ENDED)
def simulate(call: Call) -> None:
    """Play the fight on the table, or else the one just drawn, N times or until sure, and say how it may go."""
    fights = call.line.whole("the number of fights", 1, limits.SIMULATED_FIGHTS) if call.line.more() else None
    call.line.end()
    fight = call.campaign
    if fight.table.drawn and fight.table.drawn.who and not fight_is_on(fight):
        fight = staging.against_draw(fight)
    for forecast in running.playing(fight, fights) if fights else running.until_sure(fight):
        so_far = f"Players win about {wording.percent(forecast.players_win)}"
        doing = so_far if forecast.fights >= _FIGHTS_A_FIGURE else "Playing fights"
        call.progress(doing, forecast.fights, fights or running.MOST_FIGHTS)
    call.text += forecasts.in_detail(forecast)
    call.data |= forecasts.as_data(forecast)


@command("balance SPECIES [to N%]", "look", slow=OPEN_ENDED)
def balance(call: Call) -> None:
    """Find how many of a species would leave the players that chance to win. If you give none, it is 80%."""
    original, wanted = someone(call), 80
    if call.line.accept("to"):
        wanted = read_whole(call.line.take("the chance").text.removesuffix("%"), "The chance in percent", 1, 99)
    call.line.end()
    chances, margins = balancing.balance(call.campaign, original, wanted / 100, call.progress)
    best = min(chances, key=lambda count: (abs(chances[count] - wanted / 100), -count))
    call.text += forecasts.balance_in_words(original.name, wanted, best, chances, margins[best])
    call.data |= {"count": best, "players_win": chances[best], "margin": margins[best]}


@command("stock AREA[, AREA…] [from TABLE] [easy|fair|hard|deadly]", slow=OPEN_ENDED)
def stock(call: Call) -> None:
    """Fill places with creatures and treasure for this party. Several share the word, and some stay empty."""
    areas = [call.record(Area)]
    while call.line.accept(",", "and"):
        areas.append(call.record(Area))
    word = call.line.accept(*stocking.CHANCES)
    source = call.record(RandomTable) if call.line.accept("from") else None
    word = word or call.line.accept(*stocking.CHANCES) or "fair"
    call.line.end()
    if not living(call.campaign, "players"):
        raise Refusal("Places are stocked to suit a party: add players to the table first")
    stocked = stocking.stock(call.step, list({area.name: area for area in areas}.values()), source, word, call.progress)
    if call.campaign is call.step.start and (why := next((each.why_none for each in stocked if each.why_none), "")):
        raise Refusal(f"Nothing suits this party, since {why}: name another table, or a harder word")
    call.text += (_in_words(each, call.campaign.rules) for each in stocked)
    if call.campaign is call.step.start:
        call.text.append(
            "Nothing was added: " + ("none of them is empty." if stocked[1:] else f"it is {word} or worse.")
        )
    call.data["areas"] = [
        {"name": each.name, "who": list(each.who), "players_win": each.forecast.players_win if each.forecast else 1.0}
        for each in stocked
    ]


def _in_words(place: stocking.Stocked, rules: Rules) -> str:
    goods = tuple(f"{item.name} x{item.count}" for item in place.hoard.items)
    who, treasure = things_in(Drawn(place.who), rules), things_in(Drawn((), goods, place.hoard.money), rules)
    words = f"{place.name}: {wording.series(who, 6) if who else 'left empty'}"
    words += f", with {wording.series(treasure, 6)}" if treasure else ""
    words += f", since {place.why_none}" if place.why_none else ""
    return f"{words}. {forecasts.in_brief(place.forecast, rough=True)}." if place.forecast else f"{words}."
