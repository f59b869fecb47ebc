import pytest

from phantasie_tui.rules.figures import inhabitants
from phantasie_tui.rules.figures.bodies import body_of
from phantasie_tui.rules.model.refusal import Refusal
from tests.support.land import area, person, record, table, way


@pytest.fixture
def band(empty):
    area(empty, "Town", way("north", "Wood"))
    area(empty, "Wood", way("north", "Hill"))
    area(empty, "Hill")
    torches = {"name": "Torch", "count": 3, "burns": "1h"}
    person(empty, "Ann", "players", player=True, money=8, experience=150, levels={"thrown": 1}, inventory=[torches])
    person(empty, "Bob", "players", player=True, inventory=[{"name": "Rations", "count": 7}])
    person(empty, "Cy", "players", player=True, weight=100, inventory=[{"name": "Anvil", "weight": 20}])
    empty.do("enter Town")
    return empty


def players(game):
    return sorted(table(game)["players"])


def someone(game, name):
    return game.campaign.individuals[name]


def test_the_party_page_adds_up_purses_light_rations_and_the_way_to_a_level(band):
    band.do("Ann: light Torch")
    data = band.data("party")
    assert [(each["name"], each["purse"]) for each in data["members"]] == [("Ann", 8), ("Bob", 0), ("Cy", 0)]
    assert data["members"][0]["to_next_level"] == 100 * 2 * 2 - 150
    text = band.do("party")
    assert "burning for 1h, and 2h unlit" in text
    assert "7, enough for 2 days" in text


def test_the_absent_are_safe_and_unpaid_and_come_back_wherever_the_party_is(band):
    band.do("modifier Rot on Bob life -1 every 5s for 1m", "absent Bob", "damage players 1", "award players 10")
    band.do("wait 2d", "share", "go north", "go north with Ann", "rename individual Bob to Rob")
    with pytest.raises(Refusal, match="absent"):
        band.do("damage Rob 1")
    band.do("present Rob")
    rob = someone(band, "Rob")
    assert (rob.wounds, rob.experience, rob.money, rob.inventory[0].count) == (0, 0, 0, 7)
    assert (players(band), band.campaign.area.name, band.campaign.table.absent) == (["Ann", "Rob"], "Hill", ())


def test_an_absent_hireling_draws_no_wage_and_waits_in_no_area(band):
    person(band, "Porter")
    band.do("hire Porter for 2", "absent Porter", "wait 2d")
    assert (someone(band, "Ann").money, someone(band, "Porter").hired) == (8, True)
    assert inhabitants.waiting(band.campaign) == []


def test_the_absent_leave_their_light_with_a_friend(band):
    band.do("Ann: light Torch", "absent Ann")
    assert band.data("party")["light"] == 3600


def test_the_table_turns_to_the_rest_when_a_lone_scout_is_absent(band):
    band.do("go north with Ann", "absent Ann")
    assert (players(band), band.campaign.area.name) == (["Bob", "Cy"], "Town")


@pytest.mark.parametrize("leaving", ["go north", "enter Wood", "travel Wood"])
def test_the_dead_stay_where_they_fell_with_their_goods(band, leaving):
    band.do("damage Cy 999")
    assert "Left lying dead in Town, with all goods: Cy." in band.do(leaving)
    assert players(band) == ["Ann", "Bob"]
    assert "Cy" in band.do("go south")
    band.do("Ann: loot")
    assert (inhabitants.fallen(band.campaign), someone(band, "Cy").inventory[0].name) == (["Cy"], "Anvil")
    band.do("revive Cy")
    assert players(band) == ["Ann", "Bob", "Cy"]


def test_a_body_goes_with_its_bearer_and_weighs_on_him_until_it_is_put_down(band):
    band.do("damage Cy 999", "go north", "go south", "Bob: carry Cy", "go north with Bob")
    assert (players(band), body_of(band.campaign, "Bob").load) == (["Bob", "Cy"], 100 + 20)
    band.do("Cy: drop Anvil anyway")
    assert body_of(band.campaign, "Bob").load == 100
    band.do("put-down Cy", "go north")
    assert (players(band), body_of(band.campaign, "Bob").load) == (["Bob"], 0)
    assert band.campaign.areas["Wood"].individuals == ("Cy",)


@pytest.mark.parametrize(
    "ending", ["damage Bob 999", "absent Bob", "remove Bob", "revive Cy", "delete individual Cy anyway"]
)
def test_a_burden_ends_with_its_bearer_or_its_body(band, ending):
    band.do("damage Cy 999", "Bob: carry Cy", ending)
    assert (band.campaign.table.carried, someone(band, "Bob").burden) == ((), 0)


def test_strangers_have_free_names_and_parts_even_with_no_tables_in_the_campaign(band):
    record(band, "species", "Goblin", alignment=-5)
    names = [band.data("stranger as Goblin")["name"] for _ in range(20)]  # the table has twelve
    assert inhabitants.waiting(band.campaign) == names
    assert len(set(names)) == 20
    made = [someone(band, name) for name in names]
    assert all(who.trade and who.quirk and who.want and who.attitude == "neutral" for who in made)
    with pytest.raises(Refusal, match="taken"):
        band.do("stranger Ann")


def test_a_stranger_comes_from_the_referees_own_tables_and_talk_shows_his_part(band):
    record(band, "tables", "Wants", rows=[{"text": "a quiet life"}])
    assert band.data("stranger Maud Reed")["name"] == "Maud Reed"
    assert "Wants: a quiet life" in band.do("talk Maud")


@pytest.mark.parametrize("keeping", ["stranger", "stranger Ketla Orm"])
def test_a_drawn_stranger_is_kept_as_he_was_drawn(band, keeping):
    record(band, "species", "Dwarf")
    record(band, "tables", "Dwarf Names", rows=[{"text": "Ketla Orm, bell-founder"}])
    record(band, "tables", "Wants", rows=[{"text": "{d1000} nails"}])
    record(band, "tables", "Passing", rows=[{"text": "{Dwarf Names}. Wants {Wants}"}])
    drawn = band.data("draw Passing")["results"][0]
    who = someone(band, band.data(keeping)["name"])
    assert (who.name, who.species, who.want) == ("Ketla Orm", "Dwarf", drawn.partition("Wants ")[2])
    assert band.data("stranger")["name"] != "Ketla Orm"


def test_a_burden_follows_new_names_and_voiding_the_lift_leaves_the_body_behind(band):
    band.do("damage Cy 999", "Bob: carry Cy")
    band.do("rename individual Cy to Sy", "rename individual Bob to Rob", "go north")
    assert (players(band), someone(band, "Rob").burden) == (["Ann", "Rob", "Sy"], 120)
    band.do("void 4")
    assert (players(band), someone(band, "Rob").burden) == (["Ann", "Rob"], 0)


def test_a_correction_keeps_a_stranger_and_an_absence(band):
    band.do("pay Ann 5")
    who = someone(band, band.data("stranger")["name"])
    band.do("absent Bob", "void 3")
    assert (someone(band, who.name), band.campaign.table.absent) == (who, ("Bob",))
    assert someone(band, "Ann").money == 8
