"""Things and money."""

from collections import Counter
from decimal import Decimal

from ...fields import names
from ...rules.bookkeeping import equipment, lists
from ...rules.bookkeeping.places import Place, floor, take_out
from ...rules.bookkeeping.purse import coin_worth, purse_in
from ...rules.figures.bodies import body_of
from ...rules.figures.numbers import fighter_of
from ...rules.goods import clearing_away, trade, transfer
from ...rules.goods.sorts import SORTS
from ...rules.model.records import Item
from ...rules.model.refusal import Refusal
from ...rules.model.table import SIDES, other
from ..language.call import Call
from ..language.lots import Lot
from ..language.registry import commands_for
from ..language.tokens import Token

command = commands_for("Goods")


@command("equip ITEM")
def equip(call: Call) -> None:
    """Wield or wear it, putting away whatever it cannot go with. Only armour takes time, in a fight."""
    line = call.item(Place(call.actor))
    call.line.end()
    equipment.equip(call.step, call.actor, line)


@command("unequip ITEM")
def unequip(call: Call) -> None:
    """Put it away."""
    line = call.item(Place(call.actor), equipped=True)
    call.line.end()
    equipment.unequip(call.step, call.actor, line)


def _price(call: Call) -> Decimal | None:
    return call.line.money("the price") if call.line.accept("for") else None


@command("buy [N] ITEM [for PRICE] [equipped]")
def buy(call: Call) -> None:
    """Buy goods or a magic item at the listed value, at what a shop here asks, or at a haggled price for the lot."""
    count = call.count()
    if count is None:
        raise call.line.wrong("The store has no end of anything, so say how many")
    goods = equipment.names_on_offer(call.campaign)
    word = names.singular(call.line.name_token("good", goods).text, goods)
    good = equipment.on_offer(call.campaign, names.choose(word, "good", goods))
    price, equipped = _price(call), call.line.accept("equipped")
    call.line.end()
    assert good is not None
    trade.buy(call.step, call.actor, good, count, price)
    items = call.step.individual(call.actor).inventory
    lines = [line for line, item in enumerate(items) if item.name == good.name and not item.equipped]
    if equipped and lines:
        equipment.equip(call.step, call.actor, lines[-1])


def _is_for_sale(call: Call, item: Item) -> bool:
    """A lot leaves out coins, services, and containers that are in use."""
    is_in_use = item.contents or item.money
    return not (is_in_use or coin_worth(item, call.campaign.rules) or trade.is_a_service(call.campaign, item))


@command("sell [N|all] ITEM[, ...] [for PRICE]")
def sell(call: Call) -> None:
    """Sell one line or several: at the listed value, at what a shop here pays, or at a haggled price for the lot."""
    pack = Place(call.actor)
    counts: Counter[int] = Counter()
    while not counts or call.line.accept(",", "and"):
        items, lot = pack.items(call.campaign), Lot.read(call, pack)
        word = lot and lot.one_item_in(pack)
        if lot and not word:
            lines = [line for line in lot.lines_in(pack) if _is_for_sale(call, items[line])]
            if not lines:
                raise Refusal(f"{call.actor} has {lot.words} to sell")
            lines = transfer.without_the_cursed(call.step, pack, lines) or lines  # which the sale then refuses
            counts |= Counter({line: items[line].count for line in lines})
            continue
        count = (None if lot.says_all else 1) if lot else call.count()
        line = call.line_in(pack, word) if word else call.item(pack)
        counts[line] += count or items[line].count
    price = _price(call)
    call.line.end()
    trade.sell(call.step, call.actor, counts, price)


class _ThingsToMove:
    """A lot, some money, or some of an item. The line names it before it names the place that it comes from."""

    def __init__(self, call: Call, *likely: Place) -> None:
        line, money = call.line, ("money", call.campaign.rules.money_name.lower())
        self.call = call
        self.item: Token | None = None
        self.amount: Decimal | None = None
        self.lot = Lot.read(call, *likely)
        if self.lot:
            return
        after = line.peek(1)
        if after and after.keyword in money and self._ends_at(2) and line.number_follows():
            self.amount = line.money("the amount")
        self.count = call.count()
        if line.peek() and self._ends_at(0):
            raise line.wrong("The item, or the word money, is missing")
        if not (self._ends_at(1) and line.accept(*money)):  # otherwise "silver" begins an item, such as Silver Dagger
            self.item = call.item_token(*likely)

    def _ends_at(self, ahead: int) -> bool:
        token = self.call.line.peek(ahead)
        return token is None or token.keyword in ("to", "from")

    def is_in(self, place: Place) -> bool:
        campaign = self.call.campaign
        held = self.call.item_names(place)
        if self.item:
            return bool(names.by_prefix(names.singular(self.item.text, held), held))
        if lot := self.lot:
            return bool(lot.one_item_in(place) or lot.wanted_in(place) or (lot.has_money and place.money(campaign)))
        return bool(purse_in(campaign, place))

    def move(self, source: Place, to: Place) -> None:
        step, campaign = self.call.step, self.call.campaign
        if self.lot:
            self.item, self.count = self.lot.one_item_in(source), None if self.lot.says_all else 1
        if self.lot and not self.item:
            if not transfer.move_everything(step, source, to, "moved", self.lot.lines_in(source), self.lot.has_money):
                raise Refusal(f"{source.holder(campaign).name} has {self.lot.words}")
        elif self.item:
            line = self.call.line_in(source, self.item)
            transfer.move(step, source, line, self.count or source.items(campaign)[line].count, to)
        else:
            transfer.move_money(step, source, self.amount, to)


def _within_reach(call: Call) -> list[Place]:
    return [floor(call.campaign), *call.containers(), *map(Place, call.seated_names())]


@command("give [N|all] ITEM|money to NAME")
def give(call: Call) -> None:
    """Hand things or money to someone, or put them in a container. "everything" gives it all."""
    pack = Place(call.actor)
    what = _ThingsToMove(call, pack)
    call.line.expect("to")
    to = call.place()
    call.line.end()
    what.move(pack, to)


@command("take [N|all] ITEM|money [from NAME]")
def take(call: Call) -> None:
    """Take from the floor, from someone, or out of a container."""
    what = _ThingsToMove(call, *_within_reach(call))
    source = call.place(what.is_in) if call.line.accept("from") else floor(call.campaign)
    call.line.end()
    what.move(source, Place(call.actor))


@command("drop [N|all] ITEM|money")
def drop(call: Call) -> None:
    """Leave on the floor. As in every command for goods, ITEM may be a sort: "all weapons except dagger"."""
    what = _ThingsToMove(call, Place(call.actor))
    call.line.end()
    what.move(Place(call.actor), floor(call.campaign))


@command("move [N|all] ITEM|money from PLACE to PLACE")
def move(call: Call) -> None:
    """Move between any two places: an individual, floor, area NAME, or a container, as in "sack in Tam"."""
    what = _ThingsToMove(call, *_within_reach(call))
    call.line.expect("from")
    source = call.place(what.is_in)
    call.line.expect("to")
    to = call.place()
    call.line.end()
    what.move(source, to)


@command("pay WHO N")
def pay(call: Call) -> None:
    """Give each of them money from outside the game. An amount below 0 takes it away."""
    who, amount = call.who(), call.line.money("the amount", signed=True)
    call.line.end()
    for name in who:
        trade.pay(call.step, name, amount)


def _lot_to_loot(call: Call) -> Lot | None:
    """Read which goods are wanted. `all` means all the dead, and so does `all except` before one of them."""
    words = [token for ahead in range(3) if (token := call.line.peek(ahead))]
    people = call.campaign.individuals.names()
    if words and (words[0].text in call.campaign.individuals or (words[0].keyword == "all" and len(words) == 1)):
        call.line.offer(SORTS)
        return None
    if [word.keyword for word in words[:2]] == ["all", "except"] and len(words) == 3:
        name = words[2]
        is_someone = name.keyword in SIDES or names.by_prefix(names.singular(name.text, people), people)
        if is_someone and name.keyword not in SORTS:
            return None
    call.line.offer(call.seated_names())
    lot = Lot.read(call, *map(Place, call.seated_names()))
    if lot:
        call.line.accept("from")
    return lot


@command("loot [SORT from] [WHO]")
def loot(call: Call) -> None:
    """Take what the dead carry: all of it, or one sort. With no names, loot every dead foe and gather the missiles."""
    campaign, looter = call.campaign, call.actor
    lot = _lot_to_loot(call)
    named = call.who(dead=True) if call.line.more(call.seated_names()) else None
    call.line.end()
    seat = campaign.seat(looter)
    foes = lists.listed(campaign, other(seat.side) if seat else "enemies")
    on_the_floor = [
        body_of(campaign, e) for e in campaign.area.individuals if e in campaign.individuals and not campaign.seat(e)
    ]
    found = named is None and (lot is None or lot.is_everything) and transfer.gather(call.step, looter)
    victims = named or [body.name for body in foes + on_the_floor if not (body.alive or body.individual.player)]
    heap = None if named else clearing_away.heap_in(call.campaign, floor(call.campaign))
    places = [*map(Place, victims), *([heap] if heap else [])]
    lines = {place: lot.lines_in(place, places) if lot else None for place in places}
    for name in victims:
        call.step.require(
            not fighter_of(campaign, name).able or campaign.individuals[name].surrendered,
            f"{name} is neither dead nor helpless",
        )
    found |= transfer.loot(call.step, lines, looter, with_money=lot is None or lot.has_money)
    if heap:
        emptied = not (heap.items(call.campaign) or heap.money(call.campaign))
        if emptied and heap.holder(call.campaign).description == "":  # one that the referee has described stays
            take_out(call.step, heap.outside, heap.path[-1])
    if not found:
        call.text.append("There is nothing to loot.")


@command("gather")
def gather(call: Call) -> None:
    """Pick up the spent missiles. Each sort goes to a companion who uses it."""
    call.line.end()
    if not transfer.gather(call.step, call.actor):
        call.text.append("There are no missiles on the floor.")


@command("share [WHO]")
def share(call: Call) -> None:
    """Pool the purses of the living players, or of those named, and deal them out equally."""
    named = call.who() if call.line.more(call.seated_names()) else None
    call.line.end()
    if not named:
        lists.require_nobody_missing(call.campaign, "players")
    who = named or [body.name for body in lists.living(call.campaign, "players")]
    if not who:
        raise Refusal("No player is at the table to share with: add some, or name them")
    transfer.share(call.step, who)


@command("change [up|down]")
def change(call: Call) -> None:
    """Change his money up into the fewest coins, to lighten his load, or his coins down into money."""
    up = call.line.accept("up", "down") != "down"
    call.line.end()
    trade.change_coins(call.step, call.actor, up)
