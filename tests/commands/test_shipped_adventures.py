"""The adventures that come with the program: starting with one, and bringing one into a running campaign."""

import zipfile
from pathlib import Path

import pytest

from phantasie_tui.adventures.shipped import adventure_called, adventures
from phantasie_tui.new_campaign import create_with
from phantasie_tui.rules.model.exits import route, ways_from
from phantasie_tui.rules.model.records import Entry
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.rules.story.threads import deadline
from phantasie_tui.storage.shipped import adventure_files
from tests.support.game import Game

DAY = 864_000  # tenths of a second


def ways(game, place):
    return {way.direction: way.to for way in ways_from(game.campaign.areas, game.campaign.areas[place])}


@pytest.mark.parametrize("adventure", adventures(), ids=lambda each: each.name)
def test_a_new_campaign_has_the_party_at_the_entrance_and_a_way_to_every_place(adventure, tmp_path):
    create_with(tmp_path / "camp", adventure, seed=1)
    with Game(tmp_path / "camp") as game:
        campaign = game.campaign
        assert {seat.name for seat in campaign.table.here.seats} == {"Aldric", "Brother Odo", "Mirelle", "Tam"}
        assert campaign.individuals["Aldric"].levels.one_handed == adventure.party["Aldric"]["one_handed"]
        assert campaign.individuals["Tam"].levels.thieving >= 3
        assert [area.name for area in campaign.areas if area.visited] == [campaign.area.name]
        assert all(route(campaign, area) is not None for area in campaign.areas)
        assert game.check() == []
        game.do("wait 1m")
        assert game.data("previously")["text"] == f"The party began in {campaign.area.name}."


def test_they_are_offered_in_the_order_of_play_and_a_wrong_name_lists_them(starter):
    assert [each.title for each in adventures()][:2] == ["Short Weight", "A Quarter Flat"]
    assert adventure_called("a quarter").name == "a-quarter-flat"
    for line in "adventure", "adventure zork":
        with pytest.raises(Refusal, match="short-weight, a-quarter-flat"):
            starter.run(line)


def test_each_comes_in_cleanly_and_is_joined_to_the_one_before(starter):
    for each in adventures():
        data = starter.run(f"adventure {each.name}").data
        assert (data["problems"], data["clashes"], len(data["notes"])) == ([], [], 1), data["notes"]
        assert data["entrances"][0] in ways(starter, each.road.start).values()
    assert starter.check() == []


def test_the_deadline_counts_from_now_and_one_undo_takes_all_back(starter):
    starter.do("withdraw", "wait 1d")
    before = starter.campaign
    starter.do("adventure a-quarter-flat")
    thread = starter.campaign.shelf(Entry)["The County's Weights"]
    assert deadline(starter.campaign, thread) == before.table.clock + 5 * DAY
    starter.do("undo")
    assert starter.campaign == before


def test_without_its_own_place_the_road_leaves_the_nearest_open_country_by_a_free_side(starter):
    starter.do("adventure a-quarter-flat")
    assert ways(starter, "Gorse Moor")["north"] == "Goblin Guardroom"
    assert ways(starter, "Gorse Moor")["northeast"] == "Halfpenny Bar"


def test_the_road_leaves_the_place_that_is_named_and_is_laid_once(starter):
    starter.do("adventure a-quarter-flat from The Sump", "adventure a-quarter-flat")
    assert ways(starter, "Halfpenny Bar") == {"north": "The Parting", "south": "The Sump"}


@pytest.mark.parametrize("name", adventure_files())
@pytest.mark.parametrize("release", ["d478401", "7f37b6a", "empty"])
def test_what_an_older_library_lacks_comes_along(release, name, tmp_path):
    root = tmp_path / "old"
    if release != "empty":
        with zipfile.ZipFile(Path(__file__).parents[1] / "campaigns" / f"release-{release}" / "start.zip") as packed:
            packed.extractall(root)
    with Game.new(root, "empty") if release == "empty" else Game(root) as game:
        before, had = game.campaign, game.check()
        data = game.run(f"adventure {name}").data
        assert data["problems"] == []
        assert [note for note in data["notes"] if not note.startswith("A road")] == []
        assert game.check() == had
        assert all(game.campaign.species[each.name] == each for each in before.species)
        assert ("Lich" in game.campaign.species) == ("Lich" in before.species)
        assert not [each for each in game.run("update-library").data["left"] if "your own" in each["why"]]


def test_the_way_through_the_crag_asks_for_a_rope_and_the_cobbler_lifts_the_curse(tmp_path):
    create_with(tmp_path / "camp", adventure_called("a-quarter-flat"), seed=1)
    with Game(tmp_path / "camp") as game:
        game.do("enter The Midden", "Tam: take boots", "Tam: equip boots")
        with pytest.raises(Refusal, match="Rope"):
            game.run("go up")
        with pytest.raises(Refusal, match="curse"):
            game.run("Tam: unequip boots")
        game.do("enter Cobbler's Fold", "seat Enoch to players", "Enoch: use bootjack on Tam", "Tam: unequip boots")
        assert not next(item for item in game.campaign.individuals["Tam"].inventory if "Boots" in item.name).equipped
