"""Treasure pays one experience for each silver when it is brought home, and never again."""

import pytest

WORLD = {
    "areas/town.toml": 'name = "Town"\nshop = { asks = 100 }\nexits = [{ direction = "north", to = "Cave" }]\n',
    "areas/cave.toml": """name = "Cave"
money = 100
individuals = ["Miser"]
items = [{ name = "Idol", value = 300 }, { name = "Gold Piece", count = 6 }, { name = "Axe", value = 90, type = "2" }]
""",
    "individuals/miser.toml": 'name = "Miser"\nmoney = 40\nattitude = "friendly"\n',
    "individuals/ann.toml": 'name = "Ann"\nplayer = true\nmoney = 1000\n',
    "individuals/bob.toml": 'name = "Bob"\nplayer = true\nmoney = 1000\n',
}
RAID = ("go north", "Ann: take everything from floor", "go south")
SHARE = (100 + 300 + 6 * 10) // 2  # the axe is no treasure


@pytest.fixture
def town(empty):
    empty.write_all(WORLD)
    empty.do("add Ann to players", "add Bob to players", "go Town")
    return empty


def earned(game):
    return [game.campaign.individuals[name].experience for name in ("Ann", "Bob")]


def test_treasure_pays_when_it_is_home_and_not_before(town):
    town.do(*RAID[:2])
    assert earned(town) == [0, 0]
    assert "460 experience for treasure brought home" in town.do(RAID[2])
    assert earned(town) == [SHARE, SHARE]
    town.do("undo")
    assert earned(town) == [0, 0]


@pytest.mark.parametrize(
    "loop",
    [
        ["Ann: drop everything", "Bob: take everything from floor"],
        ["go north", "Ann: drop everything", "Bob: take everything from floor", "go south"],
        ["go north", "Ann: give Idol to Miser", "Bob: take Idol from Miser"],
        ["go north", "Ann: give 500 money to Miser", "Bob: take 500 money from Miser"],
        ["Ann: sell Idol", "share", "Ann: change up", "Ann: drop money", "Bob: take money from floor"],
        ["Bob: take everything from Ann", "pay Ann 500"],
        ["reset Cave", *RAID, "reset Cave", *RAID],
        ["rename area Cave to Den", "reset Den", *RAID],
        ["go north", "Ann: drop everything", "go south", "reset Cave", *RAID],
    ],
)
def test_no_loop_makes_treasure_pay_twice(town, loop):
    town.do(*RAID, *loop)
    if town.campaign.area.name != "Town":
        town.do("go south")
    assert earned(town) == [SHARE, SHARE]


def test_starting_money_never_pays(town):
    town.do("character Cy", "Cy: drop money", "Ann: take money from floor", "share")
    assert earned(town) == [0, 0]


def test_what_a_first_raid_missed_pays_after_a_reset(town):
    town.do("go north", "Ann: take Idol from floor", "go south", "reset Cave", *RAID)
    assert earned(town) == [SHARE, SHARE]


def test_a_piece_that_is_left_on_the_way_pays_only_when_it_is_fetched(town):
    town.do(*RAID[:2], "Ann: drop Idol", "go south")
    assert earned(town) == [80, 80]
    town.do(*RAID)
    assert earned(town) == [SHARE, SHARE]


def test_a_piece_that_is_sold_on_the_way_pays_what_it_fetched(town):
    town.do(*RAID[:2], "Ann: sell Idol for 200", "go south")
    assert earned(town) == [180, 180]


def test_a_strangers_money_pays(town):
    town.do("go north", "Ann: take money from Miser", "go south")
    assert earned(town) == [20, 20]


def test_a_world_with_no_shop_has_its_home_at_the_entrance(town):
    town.write("areas/town.toml", WORLD["areas/town.toml"].replace("shop = { asks = 100 }", "entrance = true"))
    town.do(*RAID)
    assert earned(town) == [SHARE, SHARE]


@pytest.mark.parametrize("edition", [1, 2])
def test_older_editions_pay_nothing_for_treasure(town, edition):
    town.do(f"rule edition {edition}", *RAID)
    assert (earned(town), town.campaign.table.haul) == ([0, 0], ())


def test_one_of_two_like_lines_pays_when_it_is_taken(town):
    gem = '{ name = "Gem", value = 50 }'
    town.write_all({"areas/cave.toml": f'name = "Cave"\nitems = [{gem}, {gem}]\n'})
    town.do("go north", "Ann: take 1 Gem from floor", "go south")
    assert earned(town) == [25, 25]
