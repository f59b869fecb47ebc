from decimal import Decimal

import pytest

from phantasie_tui.rules.goods.trade import wares
from tests.support.land import area, carried, person, record, way


@pytest.fixture
def market(empty):
    record(empty, "store", "Food", items=[{"name": "Loaf", "value": 0.5}, {"name": "Ham", "value": 20}])
    record(empty, "store", "Tools", items=[{"name": "Rope", "value": 10}, {"name": "Saw", "value": 30}])
    shop = {"sells": ["Food", "Rope", "Ham"], "asks": 120, "pays": 50}
    area(empty, "Market", way("north", "Wood", time="2h"), shop=shop)
    area(empty, "Wood")
    pack = [{"name": "Gem", "value": 40, "count": 3}, {"name": "Cup", "value": 6}, {"name": "Gold Piece", "value": 10}]
    person(empty, "Ann", "players", money=100, inventory=pack)
    return empty


def purse(game):
    return game.campaign.individuals["Ann"].money


def stock(game):
    return {good.name: price for good, price in wares(game.campaign, game.campaign.areas["Market"])}


def test_a_shop_lists_its_goods_once_each_at_its_asking_prices(market):
    assert stock(market) == {"Loaf": Decimal("0.6"), "Ham": 24, "Rope": 12}


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["buy 2 ham"], 52),
        (["buy ham for 1"], 99),
        (["sell gem"], 120),
        (["sell gold piece"], 110),
        (["go north", "buy ham", "sell gem"], 120),
        (["go north for 1h", "buy ham"], 80),
    ],
)
def test_a_shops_prices_hold_only_in_the_shop_and_never_for_coins(market, lines, left):
    market.do(*lines)
    assert purse(market) == left


def test_several_lines_are_sold_as_one_step_or_not_at_all(market):
    assert "only 3" in market.refused("sell cup, 2 gem, 2 gem")
    assert "for 63 silver" in market.do("sell all gem, cup")
    assert carried(market, "Ann") == {"Gold Piece": 1}
    market.do("undo", "sell cup and 2 gem for 7")
    assert (purse(market), carried(market, "Ann")) == (107, {"Gem": 1, "Gold Piece": 1})


def test_a_shop_follows_new_names_and_keeps_its_stock_from_deletion(market):
    market.do("rename store Food to Victuals", "set store Tools items.1.name Cord")
    assert list(stock(market)) == ["Loaf", "Ham", "Cord"]
    assert "Market" in market.refused("delete store Victuals")


def test_a_shop_key_of_the_referees_own_is_kept_and_ignored(market):
    area(market, "Market", shop="Hester's")
    market.do("buy ham", "drop cup")
    assert purse(market) == 80 and b"Hester's" in market.files()["areas/market.toml"]


def test_a_category_that_a_shop_sells_is_not_deleted_unawares(starter):
    starter.do("create store Spare from Ammunition")
    assert "Ammunition is used by Withy Bridge" in starter.refused("delete store Ammunition")


@pytest.mark.parametrize(("charges", "price"), [(5, 4500), (2, 1800), (0, 0), (9, 4500)])
def test_the_price_of_a_wand_follows_its_charges(library, charges, price):
    person(library, "Ann", "players", money=4500)
    library.do("buy Wand of Fireballs", f"set individual Ann inventory.1.charges {charges}", "sell Wand of Fireballs")
    assert purse(library) == price


def test_a_spent_sword_keeps_half_its_value_before_the_shop_takes_its_share(market):
    record(market, "magic-items", "Brand", value=80, points=20, type="1", charges=4)
    market.do("buy Brand for 0", "set individual Ann inventory.brand.charges 1", "sell Brand")
    assert purse(market) == 100 + (40 + 10) / 2


def test_a_service_cannot_be_sold_but_a_mule_can(library):
    person(library, "Ann", "players", money=315)
    library.do("buy Night at an Inn", "buy Mule", "sell Mule")
    assert "is a service" in library.refused("sell Night at an Inn")
    assert purse(library) == 300
