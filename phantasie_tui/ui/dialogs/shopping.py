"""The goods menu: buying, selling, and things and money changing hands."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ...commands.language.tokens import quote
from ...rules import lists
from ...rules.campaign import Campaign
from ...rules.equipment import names_on_offer, on_offer
from ...rules.individuals import TRACK_OF_TYPE, body_of
from ...rules.places import Place, floor
from ...rules.quantities import plain
from ...rules.records import ZERO, Item
from ...rules.refusal import Refusal
from ...rules.trade import wealth
from ...text import wording
from ...text.sheets import pounds
from ..widgets.picker import Option, Picker
from ..widgets.prompt import Prompt
from .common import Entry, ask, item_token, menu, pick_individual, pick_several

if TYPE_CHECKING:
    from ..console import Console


def purse(campaign: Campaign, name: str) -> str:
    body = body_of(campaign, name)
    money = plain(wealth(body.individual, campaign.rules))
    return f"purse worth {money}, load {pounds(body)}, agility {body.real['agility']}"


def what_buying_does(campaign: Campaign, name: str, good: Item) -> str:
    who = campaign.individuals[name]
    after = replace(who, inventory=(*who.inventory, good), money=max(who.money - good.value, ZERO))
    was, then = (body_of(campaign, state).real["agility"] for state in (who, after))
    agility = f"agility {was} to {then}" if was != then else f"agility stays {was}"
    price = f"{plain(good.value)} {campaign.rules.money_name}"
    return f"{price} (has {plain(wealth(who, campaign.rules))}), {plain(good.weight)} lb: {agility}."


def _deal(console: Console, name: str, verb: str, token: str, label: str, ending: str = "") -> None:
    def deal(text: str) -> None:
        count, _, price = (part.strip() for part in text.partition("for"))
        console.do(f"{verb} {count or 1} {token}" + (f" for {price}" if price else "") + ending, by=name)

    help = 'How many. To haggle, add a price for the lot, as in "2 for 150".'
    Prompt(console, f"{verb.capitalize()} {label}:", deal, help, "1").open()


def buy_this(console: Console, name: str, good: Item) -> None:
    """A first weapon or a first armour is equipped as it is bought."""
    body = body_of(console.campaign, name)
    worn = [item.type for item in body.worn]
    first = (good.type in TRACK_OF_TYPE and not body.weapon and "S" not in worn) or (
        good.type == "M" and "M" not in worn
    )
    _deal(console, name, "buy", quote(good.name), good.name, " equipped" if first else "")


def buy(console: Console, name: str, first: Collection[str] = ()) -> None:
    """The goods named in `first` head the list."""
    goods = [good for each in names_on_offer(console.campaign) if (good := on_offer(console.campaign, each))]
    goods.sort(key=lambda good: good.name not in first)
    money = console.campaign.rules.money_name
    options = [
        Option(g.name, g, (f"{g.points} points, " if g.points else "") + f"{plain(g.value)} {money}") for g in goods
    ]
    if not options:
        raise Refusal(f"The store is empty: {console.keymap.first('screen_store')} stocks it")

    def explain(good: Item) -> str:
        return what_buying_does(console.campaign, name, good) if name in console.campaign.individuals else ""

    Picker(console, f"{name} buys", options, lambda g: buy_this(console, name, g), explain, stays=True).open()


def _pick_thing(
    console: Console, title: str, place: Place, picked: Callable[[str, Item | None], object], money: bool
) -> None:
    """`picked` gets the thing's token, and the item unless it is money."""
    items, cash = place.items(console.campaign), place.money(console.campaign)
    options: list[Option[tuple[str, Item | None]]] = [
        Option(wording.item_at_length(item), (item_token(items, n), item), f"worth {plain(item.value)}")
        for n, item in enumerate(items)
    ]
    options.sort(key=lambda option: bool(option.value[1] and option.value[1].equipped))
    options += [Option("Money", ("money", None), plain(cash))] if money and cash else []
    if not options:
        raise Refusal(f"{place.holder(console.campaign).name} has nothing")
    Picker(console, title, options, lambda choice: picked(*choice)).open()


def sell(console: Console, name: str) -> None:
    def picked(token: str, item: Item | None) -> None:
        _deal(console, name, "sell", token, item.name if item else "")

    _pick_thing(console, f"{name} sells", Place(name), picked, money=False)


def _hand_over(console: Console, name: str, verb: str, place: Place, ending: str = "") -> None:
    def picked(token: str, item: Item | None) -> None:
        if item and item.count == 1:
            console.do(f"{verb} {token}{ending}", by=name)
            return
        most = str(item.count) if item else plain(place.money(console.campaign))
        label = f"How {'many' if item else 'much'}:"
        ask(console, label, f"There is {most}.", lambda n: f"{quote(name)}: {verb} {n} {token}{ending}", most)

    _pick_thing(console, f"{name} {verb}s", place, picked, money=True)


def _take(console: Console, name: str) -> None:
    campaign, ground = console.campaign, floor(console.campaign)
    lying = ground.items(campaign)
    sources = [Option("The floor", (ground, "floor"))]
    sources += [
        Option(item.name, (ground.inside(n), f"{item_token(lying, n)} in floor"), item.lid)
        for n, item in enumerate(lying)
        if item.lid
    ]
    sources += [Option(b.name, (Place(b.name), quote(b.name))) for b in lists.seated(campaign) if b.name != name]
    Picker(console, "Take from", sources, lambda s: _hand_over(console, name, "take", s[0], f" from {s[1]}")).open()


def _loot(console: Console, name: str) -> None:
    """Loot is heavy, so ask who carries it. The one with the most strength to spare comes first."""
    campaign, seat = console.campaign, console.campaign.seat(name)
    company = lists.living(campaign, seat.side) if seat else [body_of(campaign, name)]
    company.sort(key=lambda body: body.load - body.real["strength"] * campaign.rules.load_per_strength)

    def explain(carrier: str) -> str:
        try:
            after = body_of(console.referee.rehearse(f"{quote(carrier)}: loot").campaign, carrier)
        except Refusal as refusal:
            return str(refusal)
        was = body_of(campaign, carrier).real["agility"]
        return f"The load would be {pounds(after)}, and agility go from {was} to {after.real['agility']}."

    options = [Option(body.name, body.name, f"load {pounds(body)}") for body in company]
    Picker(console, "Who carries the loot", options, lambda carrier: console.do("loot", by=carrier), explain).open()


def goods_menu(console: Console, name: str) -> None:
    def do(command: str) -> Callable[[], object]:
        return partial(console.do, command, by=name)

    def give() -> None:
        def to(taker: str) -> None:
            _hand_over(console, name, "give", Place(name), f" to {quote(taker)}")

        pick_individual(console, "Give to", to, but=name)

    def pay(who: str) -> None:
        ask(console, "Pay each:", "Money from the world at large. Below 0, they pay.", lambda n: f"pay {who} {n}")

    seated = lists.seated(console.campaign)
    entries: list[Entry] = [
        ("Loot", "Take all that the dead foes carry, and gather the spent missiles.", partial(_loot, console, name)),
        ("Take", "From the floor, a container or somebody.", partial(_take, console, name)),
        ("Buy", purse(console.campaign, name).capitalize(), partial(buy, console, name)),
        ("Sell", "At the listed value, or at a haggled price.", partial(sell, console, name)),
        ("Give", "Things or money, to anyone.", give),
        ("Drop", "Leave it on the floor here.", partial(_hand_over, console, name, "drop", Place(name))),
        ("Gather missiles", "Each sort goes to a companion who uses it.", do("gather")),
        ("Share money", "Pool the players' loose money, and deal it out equally.", do("share")),
        ("Pay", "A reward or a toll.", partial(pick_several, console, "Pay whom", seated, pay, ["players"])),
        ("Change money up", "Into the fewest coins, to lighten the load.", do("change up")),
        ("Change coins down", "Into loose money.", do("change down")),
        (
            "Someone else",
            "Choose who does these things.",
            partial(pick_individual, console, "Who", partial(goods_menu, console)),
        ),
    ]
    menu(console, f"Goods: {name}", entries)
