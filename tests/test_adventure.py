"""The starter adventure, played from end to end, and the balance of what ships."""

import re

import pytest

from phantasie_tui.forecast import running
from phantasie_tui.rules.fight.combat import strike
from phantasie_tui.rules.figures.forecast import likely_range
from phantasie_tui.rules.figures.numbers import fighter_of
from phantasie_tui.rules.figures.odds import swing_of
from phantasie_tui.rules.grid.board import cell_of_way
from phantasie_tui.rules.model.dice import Dice
from phantasie_tui.rules.model.exits import ways_from
from phantasie_tui.rules.model.grid_picture import cell_named
from phantasie_tui.rules.model.records import Category, Entry
from phantasie_tui.storage.audit import audit
from tests.support.land import carried, life, person, table
from tests.tools import balance

WIN = "damage enemies 99; finish; loot"
WALKTHROUGH = f"""
    {WIN}; Tam: thief pick-lock east rolls 1; undo; thief pick-lock east; undo; take key from sack; unlock east
    go east; light torch; seat; {WIN}; Tam: thief find-trap rolls 1; thief find-trap; Tam: thief disarm-trap rolls 1
    Tam: thief pick-lock rolls 1; open chest; take potion from chest; go west; shut east
    go north hurried rolls 99; seat Nettle; Nettle: sneak rolls 1 20; {WIN}
    go west; seat; modifier Chained on wolves maneuverability -2; Mirelle: cast sleep on wolves; withdraw; go north
    Mirelle: take wand of sparks; seat; place Mirelle at c9; Mirelle: use wand of sparks at c6; {WIN}; go south; go east
    go down with Tam; check Tam agility; seat; {WIN}; open strongbox; take ring from strongbox; equip ring
    switch; go down; go culvert rolls 1; go south hurried; roll d6; rest; go north rolls 1; go north; go east
    go north; seat; surprise enemies; place Aldric at e7; add Pit Guard x2 to enemies
    surrender Snagtooth; take Brass Key from Snagtooth; {WIN}
    go north; seat; event Waking every 20s; add Skeleton to enemies; skip 10s; damage skeletons 99; end Waking
    withdraw; Aldric: take bell; go chute; go culvert rolls 1; go south hurried
    pay Aldric 600; share; Aldric: train ranged; reset guardroom
"""
COMMANDS = [command.strip() for command in re.split("[;\n]", WALKTHROUGH) if command.strip()]


def chance(campaign, bar):
    """The chance to win, from 2,000 fights, or from fewer once it is three standard errors clear of the bar."""
    for forecast in running.playing(campaign, 2000, fresh=True):
        if forecast.fights % 25 == 0 and likely_range(forecast.players_win, forecast.fights, errors=3)[0] > bar:
            break
    return forecast.players_win


def test_the_adventure_can_be_played_to_its_end(starter):
    starter.do(*COMMANDS)
    assert table(starter)["area"] == "Withy Bridge"
    assert sorted(table(starter)["players"]) == ["Aldric", "Brother Odo", "Mirelle", "Tam", "Wenna"]
    assert "Chapel Bell" in carried(starter, "Aldric")
    assert [area.name for area in starter.campaign.areas if not area.visited] == ["Goblin Guardroom"]
    assert audit(starter.store.folder) == []


def test_the_walkthrough_has_every_command_that_the_notes_suggest(starter):
    texts = [area.notes for area in starter.campaign.areas] + [entry.text for entry in starter.campaign.shelf(Entry)]
    suggested = {command for text in texts for command in re.findall('"(.+?)"', text)}
    assert len(suggested) > 20
    assert suggested - {"anyway"} <= {command.partition(" rolls")[0] for command in COMMANDS}
    assert "`" not in "".join(texts)


def test_the_opening_fight_can_be_played_with_the_proposed_moves(starter):
    while starter.campaign.table.here.fighting:
        starter.do("next", "play")
    assert starter.data("finish")["defeated"]


@pytest.mark.slow
def test_the_opening_fight_is_usually_won_but_is_no_walkover(starter):
    forecast = starter.data("simulate 200")
    assert forecast["players_win"] >= 0.9
    assert 0 < max(forecast["deaths"].values()) < 0.25


@pytest.mark.slow
def test_a_run_costs_under_one_life_with_the_climax_hardest_and_the_side_rooms_light(starter):
    played = starter.data("playtest 200")
    deaths = {area["name"]: area["deaths"] for area in played["areas"]}
    assert 0.5 < played["deaths"] < 1
    assert deaths["Goblin Guardroom"] < deaths["Snagtooth's Hall"] < deaths["The Barrow"] == max(deaths.values())
    for name in "Powder Store", "Winch House", "Pony Stalls", "The Sump", "Mirror Gallery":
        assert balance.room(starter.campaign, name, 10)[0] == 1, name


@pytest.mark.slow
def test_holding_the_doorway_of_the_hall_costs_far_fewer_lives_than_standing_in_the_open(starter):
    starter.do("set area hall individuals.2 Pit Guard x5")  # with the two more that the notes suggest
    held, exposed = (
        balance.room(starter.campaign, "Snagtooth's Hall", 20, cells=cells) for cells in balance.POSITIONS.values()
    )
    assert held[0] > exposed[0]
    assert held[1] + 0.5 < exposed[1]


def test_only_the_hall_the_barrow_and_the_gallery_have_grids_and_all_in_them_can_be_walked_to(starter):
    drawn = [area for area in starter.campaign.areas if area.grid]
    assert {area.name for area in drawn} == set(balance.WAYS_IN)
    for area in drawn:
        rows = area.grid.split()
        assert len(rows) <= 16
        assert max(map(len, rows)) == min(map(len, rows)) <= 24
        floor = {(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol in ".~+*%"}
        reached, edge = set(), {min(floor)}
        while edge:
            reached |= edge
            edge = {
                cell for x, y in edge for cell in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
            } & floor - reached
        assert {cell_of_way(way) for way in ways_from(starter.campaign.areas, area)} <= reached
        assert {cell_named(thing.at) for thing in (*area.stations, *area.traps, *area.items) if thing.at} <= reached


def test_the_spark_reaches_flicker_round_four_mirrors_but_only_once(starter):
    starter.do("damage enemies 99", "go north rolls 99", "go west", "go north", "Mirelle: take wand of sparks", "seat")
    unhurt = life(starter, "Flicker")
    starter.do("place Mirelle at c9", "Mirelle: use wand of sparks at c6 rolls 1 2 3 100")
    assert life(starter, "Flicker") == unhurt - 6
    assert "catches nobody" in starter.do("Mirelle: use wand of sparks at c6 rolls 1")


def test_every_trap_of_the_starter_has_a_chance_worth_fearing(starter):
    spots = [spot for area in starter.campaign.areas for spot in (area, *area.exits, *area.items)]
    chances = [trap.chance for spot in spots for trap in spot.traps if trap.chance is not None or not trap.at]
    assert len(chances) == 5  # the rest are mines, which go by how he steps
    assert min(chances) >= 25


@pytest.mark.slow
@pytest.mark.parametrize("species", ["Hydra", "Lich", "Giant", "White Dragon"])
def test_charm_does_not_win_against_a_great_monster_more_than_one_time_in_four(starter, species):
    assert balance.spell_wins(starter.campaign, species, starter.campaign.spells["Charm"], 40) <= 0.25


@pytest.mark.slow
def test_even_fights_pay_within_a_factor_of_two(starter):
    paid = [balance.even_fight(starter.campaign, name, 16)[1] for name in ("Imp", "Ogre", "Dwarf", "Lion", "Giant")]
    assert max(paid) <= 2 * min(paid)


def armed(game, name, side, *goods):
    person(game, name, side, species="Human")
    for good in goods:
        game.do(f'{name}: buy "{good}" for 0', f'{name}: equip "{good}"')


def blows_to_fell(swing, life_force, dice):
    """How many hits it takes, follow-ups and all, by the rules of an attack."""
    hits = 0
    while life_force > 0:
        blow = strike(swing, life_force, dice)
        hits, life_force = hits + blow.hit, life_force - blow.total
    return hits


@pytest.mark.parametrize(
    ("weapon", "armour"),
    [("Short Sword", "Padded Coat"), ("Long Sword", "Leather Jerkin"), ("Battle Axe", "Ring Mail")],
)
def test_an_ordinary_armed_man_falls_to_one_or_two_landed_blows(library, weapon, armour):
    armed(library, "Ann", "players", weapon)
    armed(library, "Bob", "enemies", "Short Sword", armour)
    swing = swing_of(*(fighter_of(library.campaign, name) for name in ("Ann", "Bob")), library.campaign.rules)
    dice = Dice(seed=1, thrown=0)
    hits = [blows_to_fell(swing, life(library, "Bob"), dice) for _ in range(1000)]
    assert sum(n <= 2 for n in hits) > 600


@pytest.mark.slow
def test_every_armour_is_worth_its_weight_to_an_ordinary_man(library):
    armed(library, "Ann", "players", "Short Sword")
    armed(library, "Bob", "enemies", "Short Sword")
    for armour in library.campaign.shelf(Category)["Armour"].items:
        library.do(f'Ann: buy "{armour.name}" for 0', f'Ann: equip "{armour.name}"')
        bar = 0.6 if armour.points >= 10 else 0.52
        assert chance(library.campaign, bar) > bar, armour.name
        library.do("undo", "undo")
