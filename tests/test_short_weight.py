"""The second adventure, Short Weight, brought in and played from end to end."""

import re
from pathlib import Path

import pytest

from phantasie_tui.adventures.shipped import adventure_called
from phantasie_tui.new_campaign import create_with
from phantasie_tui.rules.model.records import Entry
from phantasie_tui.storage.audit import audit
from tests.support.game import Game
from tests.support.land import carried, table
from tests.ui.seat import Seat

FILE = Path(__file__).parents[1] / "content/adventures/short-weight.md"
TEXT = FILE.read_text(encoding="utf-8")
PLACES = re.findall(r"^## (.*[^)\n])$", TEXT, re.MULTILINE)
WIN = "damage enemies 99; finish; loot"
WALKTHROUGH = f"""
    thread The Alderman due 3d; thread The Founder's Dog due 2d; event Crier every 1d
    handout The Alderman; draw Tarewell Talk; go east; go west; go in; handout Nan's Hand; go out
    go northwest; go southeast; go north; handout Light Fleeces; go south
    go south; go east; handout The Founder's Dog; handout A Leaf of the Daybook
    go north; seat Farthing; {WIN}; add Wool Packer x2 to enemies; {WIN}
    open dye tub; take all from dye tub
    go north; go east; handout A Page of the Ledger; thief find-trap rolls 1; Tam: thief disarm-trap rolls 1
    Tam: thief pick-lock cash box rolls 1; open cash box; take all from cash box
    go down; seat Wool Packer; surprise enemies
    surrender enemies; finish; take all; resolve The Founder's Dog
    light torch; go down; seat; {WIN}; open nest; take all from nest
    go river; go north; go southwest; identify all; go northeast
    go up; check Tam agility; Aldric: take alderman; go down; go north; reveal Odile Quarrender
    resolve The Alderman failed; undo; resolve The Alderman; resolve Nan's Hand; resolve Light Fleeces
    pay Aldric 800; handout The Assayer's Mules
"""
COMMANDS = [command.strip() for command in re.split("[;\n]", WALKTHROUGH) if command.strip()]


@pytest.fixture
def town(starter):
    starter.do("damage enemies 99", "finish", f'import "{FILE}"', "enter Tarewell Market")
    return starter


@pytest.mark.parametrize("campaign", ["library", "starter"])
def test_it_comes_in_with_nothing_to_remark_on(request, campaign):
    game = request.getfixturevalue(campaign)
    lines = game.do(f'import "{FILE}"').splitlines()
    total, *remarks = (line for line in lines if not line.startswith(("Added ", "To play it")))
    assert remarks == []
    assert "0 clashes and 0 problems" in total
    assert audit(game.store.folder) == []
    assert "```" not in TEXT


def test_it_can_be_played_to_its_end_through_every_place(town):
    town.do(*COMMANDS)
    assert table(town)["area"] == "The Drove Gate"
    assert "Brass Alderman" in carried(town, "Aldric")
    assert [name for name in PLACES if not town.campaign.areas[name].visited] == []
    assert {entry.name for entry in town.campaign.shelf(Entry) if entry.state == "open"} == {
        "The Missing Girl",
        "The Stolen Bell",
    }
    assert audit(town.store.folder) == []


def test_the_walkthrough_has_every_command_that_the_notes_suggest():
    suggested = set(re.findall('"(.+?)"', TEXT))
    assert len(suggested) > 20
    assert suggested <= {command.partition(" rolls")[0] for command in COMMANDS}


def test_every_link_names_a_page():
    assert set(re.findall(r"\[\[(.+?)]]", TEXT)) <= set(re.findall(r"^##+ (.+?)(?: \(.+\))?$", TEXT, re.MULTILINE))


def test_only_the_two_documents_give_anything_away_when_handed_out(town):
    telling = {
        entry.name
        for entry in town.campaign.shelf(Entry)
        if f"# {entry.name}" in TEXT
        and re.search(
            r"\b(lead|heavy|Gathercole|Dorcas|Undercroft|clock|sold)\b", re.sub(r"(?s)%%.*?%%", "", entry.text), re.I
        )
    }
    assert telling == {"A Leaf of the Daybook", "A Page of the Ledger"}


def test_the_ledger_and_the_coins_agree_with_the_aldermans_weight(town):
    (alderman,) = town.campaign.areas["Clock Loft"].items
    assert alderman.weight / town.campaign.rules.coin_weight == 1450
    years = re.findall(r"bought (\d+) stone, sold (\d+)", re.sub(r"(?<=\d),(?=\d)", "", TEXT))
    assert [14 * int(sold) / int(bought) for bought, sold in years] == [14, alderman.weight, alderman.weight]


def test_every_place_is_shown_whole_on_arrival(town):
    town.do("light torch")
    seat = Seat(town)
    cut = []
    for name in PLACES:
        seat.press(f":enter {name}\n<escape>")
        cut += [name] * ("Referee's notes" not in seat.text or "shows the rest" in seat.text)
    assert len(PLACES) == 14
    assert cut == []


def test_everything_done_pays_about_1750_a_head(town):
    def earned():
        return sum(who.experience for who in town.campaign.individuals if who.player) / 4

    before = earned()
    town.do(*COMMANDS)
    assert 1600 < earned() - before < 1900


@pytest.mark.slow
def test_the_party_that_it_is_written_for_reaches_every_place_and_seldom_loses_anyone(tmp_path):
    create_with(tmp_path / "camp", adventure_called("short-weight"), seed=1)
    with Game(tmp_path / "camp") as game:
        figures = game.data("playtest 10")
    assert figures["survive"] == 1
    assert figures["unreached"] == []
    assert sum(place["deaths"] for place in figures["areas"]) < 0.5
