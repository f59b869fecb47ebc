"""The goods menu: buying, selling, and things and money changing hands."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import starmap
from typing import Literal

from ...commands.language.builder import CommandText, command, item_token
from ...rules.bookkeeping import lists
from ...rules.bookkeeping.equipment import names_on_offer, on_offer
from ...rules.bookkeeping.places import Place, floor
from ...rules.bookkeeping.purse import purse_in, wealth
from ...rules.figures.bodies import TRACK_OF_TYPE, body_of
from ...rules.goods import trade
from ...rules.model.campaign import Campaign
from ...rules.model.quantities import plain_number
from ...rules.model.records import Item
from ...rules.model.refusal import Refusal
from ...rules.step import Step
from ...text import wording
from ...text.sheets import pounds
from ..base.campaign_screen import CampaignScreen
from ..widgets.picker import Choice, MultiChoice, Option
from ..widgets.prompt import Question
from .common import MenuItem, ask, ask_how_many, menu, pick_individual, pick_several
from .identifying import finds, pick_a_find
from .learning import learn_a_spell

_NOTHING = CommandText()
_Moving = Literal["give", "take", "drop"]


def purse(campaign: Campaign, name: str) -> str:
    money = plain_number(wealth(campaign.individuals[name], campaign.rules))
    return f"purse worth {money}, {burden(campaign, name)}"


def burden(campaign: Campaign, name: str) -> str:
    body = body_of(campaign, name)
    return f"load {pounds(body)}, agility {body.real['agility']}"


def what_buying_does(campaign: Campaign, name: str, good: Item) -> str:
    who = campaign.individuals[name]
    asked = trade.asking_price(trade.shop_here(campaign), good, campaign.rules)
    trial = Step(campaign, anyway=True)
    trade.buy(trial, name, good, 1, None)
    was, then = (body_of(campaign, state).real["agility"] for state in (who, trial.individual(name)))
    agility = f"agility {was} to {then}" if was != then else f"agility stays {was}"
    price = wording.money(asked, campaign.rules)
    return f"{price} (has {plain_number(wealth(who, campaign.rules))}), {plain_number(good.weight)} lb: {agility}."


def _deal(
    screen: CampaignScreen,
    name: str,
    verb: Literal["buy", "sell"],
    token: CommandText,
    label: str,
    equipped: bool = False,
) -> None:
    def deal(text: str) -> None:
        count, _, price = (part.strip() for part in text.partition("for"))
        text = command("buy {} {}" if verb == "buy" else "sell {} {}", CommandText(count or "1"), token, by=name)
        if price:
            text = command("{} for {}", text, CommandText(price))
        screen.run(command("{} equipped", text) if equipped else text)

    help = 'How many. To haggle, add a price for the lot, as in "2 for 150".'
    screen.ask(Question(f"{verb.capitalize()} {label}:", deal, help, "1"))


def buy_this(screen: CampaignScreen, name: str, good: Item) -> None:
    """A first weapon or a first armour is equipped as it is bought."""
    body = body_of(screen.campaign, name)
    worn = [item.type for item in body.worn]
    first = (good.type in TRACK_OF_TYPE and not body.weapon and "S" not in worn) or (
        good.type == "M" and "M" not in worn
    )
    _deal(screen, name, "buy", command("{}", good.name), good.name, first)


def buy(screen: CampaignScreen, name: str, first: Collection[str] = ()) -> None:
    """The goods named in `first` head the list, or else those of the shop here."""
    shop, rules = trade.shop_here(screen.campaign), screen.campaign.rules
    wares = trade.wares(screen.campaign, screen.campaign.area) if shop.sells else []
    stocked = {ware.good.name: place for place, ware in enumerate(wares)}
    goods = [good for each in names_on_offer(screen.campaign) if (good := on_offer(screen.campaign, each))]
    goods.sort(key=lambda good: (good.name not in first, stocked.get(good.name, len(stocked))))

    def note(good: Item) -> str:
        price = wording.money(trade.asking_price(shop, good, rules), rules)
        if stocked and good.name not in stocked:
            return f"not stocked, {price}"
        return f"{good.points} points, {price}" if good.points else price

    options = [Option(good.name, good, note(good)) for good in goods]
    if not options:
        raise Refusal(f"The store is empty: {screen.key_for('screen_store')} stocks it")

    def explain(good: Item) -> str:
        return what_buying_does(screen.campaign, name, good) if name in screen.campaign.individuals else ""

    screen.pick(Choice(f"{name} buys", options, lambda g: buy_this(screen, name, g), explain, stays=True))


def sell(screen: CampaignScreen, name: str) -> None:
    """One line asks how many. Several that are marked are sold whole."""
    campaign = screen.campaign
    items = campaign.individuals[name].inventory
    if not items:
        raise Refusal(f"{name} has nothing")

    def picked(lines: list[int]) -> None:
        if len(lines) == 1:
            _deal(screen, name, "sell", item_token(items, lines[0]), items[lines[0]].name)
        else:
            screen.run(command("sell {}", [command("all {}", item_token(items, n)) for n in lines], by=name))

    def fetches(item: Item) -> str:
        if trade.is_a_service(campaign, item):
            return "a service"
        return f"fetches {plain_number(trade.offered_price(campaign, item))}" + " each" * (item.count > 1)

    lines = sorted(range(len(items)), key=lambda n: items[n].equipped)
    options = [Option(wording.item_at_length(items[n]), n, fetches(items[n])) for n in lines]
    screen.pick(MultiChoice(f"{name} sells", options, picked))


def _things_to_move(
    screen: CampaignScreen, name: str, verb: _Moving, place: Place, ending: CommandText
) -> list[MenuItem]:
    """Return each thing that is in a place, in its order, and then the money."""
    campaign = screen.campaign
    items, cash = [place.in_hand(campaign, item) for item in place.items(campaign)], purse_in(campaign, place)

    def move(what: CommandText) -> None:
        screen.run(command("{} {} {}", CommandText(verb), what, ending, by=name))

    def move_some(token: CommandText, item: Item | None) -> None:
        if item and item.count == 1:
            move(token)
        else:
            ask_how_many(screen, place, item, lambda amount: move(command("{} {}", amount, token)))

    def option(line: int, item: Item) -> MenuItem:
        worth = f"worth {plain_number(trade.worth(campaign, item))}"
        return MenuItem(wording.item_at_length(item), "", partial(move_some, item_token(items, line), item), worth)

    money = MenuItem("Money", "", partial(move_some, CommandText("money"), None), plain_number(cash))
    return [*starmap(option, enumerate(items)), *([money] if cash else [])]


def _hand_over(screen: CampaignScreen, name: str, verb: _Moving, owner: str, ending: CommandText = _NOTHING) -> None:
    """What the owner has equipped comes after his other things."""
    options = _things_to_move(screen, name, verb, Place(owner), ending)
    if not options:
        raise Refusal(f"{owner} has nothing")
    items = screen.campaign.individuals[owner].inventory
    lines = sorted(range(len(items)), key=lambda line: items[line].equipped)
    menu(screen, f"{name} {verb}s", [*(options[line] for line in lines), *options[len(items) :]])


def _take(screen: CampaignScreen, name: str) -> None:
    """Offer the containers here, what else lies here, and the people who have anything."""
    campaign, ground = screen.campaign, floor(screen.campaign)
    items, lying = ground.items(campaign), _things_to_move(screen, name, "take", ground, command("from floor"))

    def look_inside(line: int) -> None:
        ending = command("from {} in floor", item_token(items, line))
        options = _things_to_move(screen, name, "take", ground.inside(line), ending)
        if len(options) > 1:
            options.insert(
                0, MenuItem("Everything", "", partial(screen.run, command("take everything {}", ending, by=name)))
            )
        menu(screen, f"{name} takes", [*options, MenuItem(f"The {items[line].name} itself", "", lying[line].action)])

    containers = {line: item for line, item in enumerate(items) if item.lid}
    options = [MenuItem(item.name, "", partial(look_inside, n), item.lid) for n, item in containers.items()]
    options += (option for line, option in enumerate(lying) if line not in containers)
    for who in (body.individual for body in lists.seated(campaign) if body.name != name):
        if who.inventory or who.money:
            ending = command("from {}", who.name)
            options.append(MenuItem(who.name, "", partial(_hand_over, screen, name, "take", who.name, ending)))
    if not options:
        raise Refusal("There is nothing here to take")
    menu(screen, "Take, or take from", options)


def _loot(screen: CampaignScreen, name: str) -> None:
    """Loot is heavy, so ask who carries it. The one with the most strength to spare comes first."""
    campaign, seat = screen.campaign, screen.campaign.seat(name)
    company = lists.living(campaign, seat.side) if seat else [body_of(campaign, name)]
    company.sort(key=lambda body: body.load - body.real["strength"] * campaign.rules.load_per_strength)

    def explain(carrier: str) -> str:
        try:
            after = body_of(screen.session.referee.try_out(command("loot", by=carrier)).campaign, carrier)
        except Refusal as refusal:
            return str(refusal)
        was = body_of(campaign, carrier).real["agility"]
        return f"The load would be {pounds(after)}, and agility go from {was} to {after.real['agility']}."

    options = [Option(body.name, body.name, f"load {pounds(body)}") for body in company]
    screen.pick(
        Choice("Who carries the loot", options, lambda carrier: screen.run(command("loot", by=carrier)), explain)
    )


def goods_menu(screen: CampaignScreen, name: str) -> None:
    def do(template: str) -> Callable[[], object]:
        return partial(screen.run, command(template, by=name))

    def give() -> None:
        def to(taker: str) -> None:
            _hand_over(screen, name, "give", name, command("to {}", taker))

        pick_individual(screen, "Give to", to, but=name)

    def pay(who: CommandText) -> None:
        ask(screen, "Pay each:", "Money from the world at large. Below 0, they pay.", command("pay {}", who))

    seated = lists.seated(screen.campaign)
    entries = [
        MenuItem(
            "Loot", "Take all that the dead foes carry, and gather the spent missiles.", partial(_loot, screen, name)
        ),
        MenuItem("Take", "From the floor, a container or somebody.", partial(_take, screen, name)),
        MenuItem("Buy", purse(screen.campaign, name).capitalize(), partial(buy, screen, name)),
        MenuItem("Sell", "One line or several, at the going price or a haggled one.", partial(sell, screen, name)),
        MenuItem("Give", "Things or money, to anyone.", give),
        MenuItem("Drop", "Leave it on the floor here.", partial(_hand_over, screen, name, "drop", name)),
        MenuItem("Gather missiles", "Each sort goes to a companion who uses it.", do("gather")),
        MenuItem("Share money", "Pool the players' purses, and deal them out equally.", do("share")),
        MenuItem("Pay", "A reward or a toll.", partial(pick_several, screen, "Pay whom", seated, pay, ["players"])),
        MenuItem("Change money up", "Into the fewest coins, to lighten the load.", do("change up")),
        MenuItem("Change coins down", "Into loose money.", do("change down")),
        MenuItem(
            "Someone else",
            "Choose who does these things.",
            partial(pick_individual, screen, "Who", partial(goods_menu, screen)),
        ),
    ]
    if screen.campaign.individuals[name].levels.magic:
        entries.insert(-1, MenuItem("Learn a spell", "Paid for in money.", partial(learn_a_spell, screen, name)))
    if finds(screen.campaign):
        entries.insert(-1, MenuItem("Identify", "Let the players know a magic item.", partial(pick_a_find, screen)))
    menu(screen, f"Goods: {name}", entries)
