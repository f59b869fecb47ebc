"""Every spell, ability and magic item of the library, played once, and the promises that their texts make."""

import re
import tomllib

import pytest

from phantasie_tui.rules import events
from phantasie_tui.rules.figures.bodies import body_of
from phantasie_tui.rules.figures.numbers import fighter_of, resistance
from phantasie_tui.rules.model.quantities import tenths
from phantasie_tui.rules.step import Step
from phantasie_tui.rules.world.timekeeper import advance
from phantasie_tui.storage.content import CONTENT
from tests.support.game import Game
from tests.support.land import area, life, person, way

ELEMENTS = {"heat", "cold", "electricity", "poison", "acid"}
SPHERES = ELEMENTS | {"mind", "divine", "protection", "detection", "summoning", "creation", "fall"}
NUMBERS = "strikeroll", "maneuverability", "damage", "protection"
LIFE = 2000  # Bob's, which is enough to outlive any spell


def written(folder):
    """Return the records as their files have them, so that nothing expected comes from the program."""
    files = sorted((CONTENT / "library" / folder).glob("*.toml"))
    return {record["name"]: record for record in (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)}


SPELLS, SPECIES, ITEMS = written("spells"), written("species"), written("magic-items")
ABILITIES = {f"{name}'s {a['name']}": (name, a) for name, kind in SPECIES.items() for a in kind.get("abilities", [])}


def highest(amount):
    """Return the faces of an amount's dice at their highest, and its total then."""
    if not isinstance(amount, str):
        return [], amount
    sign, count, sides, bonus = re.fullmatch(r"(-?)(\d+)d(\d+)(\+\d+)?", amount).groups()
    return [int(sides)] * int(count), int(f"{sign}{int(count) * int(sides)}") + int(bonus or 0)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Game.in_memory(tmp_path_factory.mktemp("library") / "library", "library") as game:
        person(game, "Ann", "players")
        person(game, "Bob", "enemies", adjustments={"life_force": 2 * LIFE - 35}, wounds=LIFE)
        yield game


@pytest.fixture
def stage(shared):
    """Ann faces Bob, who has half his life force. What a test does is undone after it."""
    steps = len(shared.steps())
    yield shared
    if done := len(shared.steps()) - steps:
        shared.undo(done)


def assert_takes_effect(game, command, spell):
    """Aim a spell at Bob with the highest dice, so that he fails any check, and hold it to its record."""
    effect, special = spell.get("effect", {}), spell.get("special", "")
    faces, change = highest(effect.get("life_force", 0))
    faces += [100] * ("check" in spell)
    for name in spell.get("ends", []):
        game.do(f'modifier "{name}" on Bob damage 1')
    if special == "revive":
        game.do(f"damage Bob {LIFE}")
    if special == "reveal":
        game.do("Bob: cast Invisibility anyway")
    told = game.do(f"{command} on Bob anyway" + (f" rolls {' '.join(map(str, faces))}" if faces else ""))

    assert spell["description"] in told
    assert spell.get("referee_description", "") in told
    assert life(game, "Bob") == (1 if special == "revive" else LIFE) + change
    assert game.campaign.individuals["Bob"].hidden == (special == "hide")
    running = [
        timer
        for timer in game.campaign.timers_on("Bob")
        if timer.kind in ("spell", "modifier") and timer.name != "Dark"
    ]
    assert [timer.name for timer in running] == [spell["name"]] * ("duration" in spell)
    if running:
        assert_lasts(game.campaign, running[0], spell)


def assert_lasts(campaign, timer, spell):
    bob = fighter_of(campaign, "Bob")
    assert [getattr(timer.numbers, n) for n in NUMBERS] == [spell.get("effect", {}).get(n, 0) for n in NUMBERS]
    assert (bob.helpless, bob.held, timer.unharmed) == tuple(key in spell for key in ("helpless", "held", "unharmed"))
    assert bob.hastened(300) == 300 * 100 / spell.get("speed", 100)
    assert (timer.deaf, timer.dumb) == ("deaf" in spell, "dumb" in spell)
    assert timer.special == spell.get("special", "")
    assert all(resistance(campaign, "Bob", sphere) == n for sphere, n in spell.get("resists", {}).items())

    faces, tick = highest(spell.get("life", 0))
    length = tenths(spell["duration"])
    ticks = length // tenths(spell["every"]) if tick else 0
    step = Step(campaign, faces * ticks)
    advance(step, campaign.table.clock + length)
    assert body_of(step.campaign, "Bob").life_force == bob.body.life_force + tick * ticks
    assert step.campaign.timers_on("Bob") == ()
    reminders = [event.text for event in step.events if isinstance(event, events.Reminded)]
    assert reminders == ([spell["parting"]] if "parting" in spell else [])


@pytest.mark.parametrize("name", [name for name, spell in SPELLS.items() if not spell.keys() & {"opens", "moves"}])
def test_a_spell_does_what_its_record_says(stage, name):
    spell = SPELLS[name]
    assert spell["sphere"] in SPHERES
    assert spell.keys() & {
        "effect",
        "life",
        "helpless",
        "special",
        "flies",
        "identifies",
        "ends",
        "dumb",
        "referee_description",
    }
    assert_takes_effect(stage, f'Ann: cast "{name}"', spell)


@pytest.mark.parametrize("title", ABILITIES)
def test_an_ability_casts_its_spell_or_is_a_resistance_or_is_told_at_its_moment(stage, title):
    name, ability = ABILITIES[title]
    told = stage.do(f'add "{name}" x1 to players')
    who = f'"{name} 1"'
    if "fires" in ability:
        assert SPELLS[ability["spell"]]["description"] in stage.do(f"damage {who} 999")
        assert life(stage, "Bob") < LIFE
    elif "moves" in SPELLS.get(ability.get("spell"), {}):
        stage.do(f"side {who}", f'{who}: cast "{ability["name"]}" anyway')
        assert not stage.campaign.seat(f"{name} 1")
    elif "spell" in ability:
        assert_takes_effect(stage, f'{who}: cast "{ability["name"]}"', SPELLS[ability["spell"]])
        assert "recharging" in stage.refused(f'{who}: cast "{ability["name"]}" on Bob')
    if "remind" in ability:
        if ability["remind"] != "seated":
            told = stage.do(f"damage {who} {999 if ability['remind'] == 'dies' else 1}")
        assert ability["description"] in told
    elif "spell" not in ability:
        spheres = {"Undead": ["mind", "poison"], "Mindless": ["mind", "poison"], "Soft Landing": ["fall"]}
        assert {resistance(stage.campaign, f"{name} 1", sphere) for sphere in spheres[ability["name"]]} == {100}


@pytest.mark.parametrize("name", [name for name, item in ITEMS.items() if "enchantment" in item])
def test_an_enchantment_adds_its_numbers(stage, name):
    item = ITEMS[name]
    plain = {"name": name, "equipped": True} | {key: item[key] for key in ("weight", "points", "type") if key in item}
    stage.do(f'Ann: buy "{name}" for 0', f'Ann: equip "{name}"')
    enchanted = stage.data("sheet Ann")
    person(stage, "Twin", inventory=[plain], sex="female")
    stage.do("add Twin to players")
    twin = stage.data("sheet Twin")
    for number in *NUMBERS, "life_force":
        assert enchanted[number] - twin[number] == item["enchantment"].get(number, 0), number


@pytest.mark.parametrize(("name", "spell"), [(name, s) for name, item in ITEMS.items() for s in item.get("spells", [])])
def test_an_item_releases_its_spell(stage, name, spell):
    stage.do(f'Ann: buy "{name}" for 0')
    assert_takes_effect(stage, f'Ann: use "{name}" "{spell}"', SPELLS[spell])


def stand_apart(game, cells):
    """Lay an open field, with Bob so many cells south of Ann."""
    game.do("grid open 12x70", "paint floor a1 to l70 filled", "place Ann at a1", "place Bob at l70")
    game.do("place Ann at f2", f"place Bob at f{2 + cells}")


@pytest.mark.parametrize("name", [name for name, spell in SPELLS.items() if "shape" in spell])
def test_a_shaped_spell_catches_whoever_it_is_aimed_at_and_spares_a_distant_caster(stage, name):
    spell = SPELLS[name]
    stand_apart(stage, spell["size"] // 5 + (spell["shape"] == "burst") if spell["shape"] != "ooze" else 4)
    assert "catching Bob." in stage.do(f'Ann: cast "{name}" at Bob anyway')


@pytest.mark.parametrize(
    ("species", "ability", "feet"),
    [
        ("Ghoul", "Numbing Touch", 5),
        ("Basilisk", "Gaze", 30),
        ("Vampire", "Beguiling Eyes", 30),
        ("Manticore", "Tail Spines", 75),
    ],
)
def test_a_touch_a_gaze_and_a_spine_carry_so_far_and_no_further(stage, species, ability, feet):
    stand_apart(stage, 60)
    command = f'{species} 1: cast "{ability}" on Ann'
    stage.do(f"add {species} x1 to enemies", f"place {species} 1 at f{3 + feet // 5}")
    assert "reach" in stage.refused(command)
    stage.do(f"place {species} 1 at f{2 + feet // 5}", command)


IMMUNE = [name for name, a in ABILITIES.values() if a["name"] in ("Undead", "Mindless")]


@pytest.mark.parametrize("name", IMMUNE)
def test_skeletons_and_their_like_do_not_sleep_and_take_no_charm_fear_or_poison(stage, name):
    stage.do(f'add "{name}" x1 to enemies')
    for spell in "Sleep", "Deep Slumber", "Charm", "Terror", "Poison":
        assert "does nothing" in stage.do(f'Ann: cast "{spell}" on "{name} 1" anyway')
    assert stage.campaign.timers_on(f"{name} 1") == ()


@pytest.mark.parametrize("name", ["Troll", "Hydra"])
def test_a_troll_or_a_hydra_regenerates_unless_it_is_burnt(stage, name):
    who = f"{name} 1"
    stage.do(f"add {name} x1 to enemies", f"damage {who} 30", f"{who}: play", "wait 6s rolls 4 5")
    assert stage.campaign.individuals[who].wounds == 30 - 4 - 5
    stage.do(f'Ann: cast "Cinder Dart" on {who} anyway rolls 1 1 1', "wait 30s")
    assert stage.campaign.individuals[who].wounds == 21 + 3


@pytest.mark.parametrize("spell", ["Stony Gaze", "Turn to Stone"])
def test_a_petrified_man_is_unharmed(stage, spell):
    stage.do(f'Bob: cast "{spell}" on Ann anyway rolls 100', 'add "Red Dragon" x1 to enemies')
    stage.do("Red Dragon 1: fight Ann rolls 1", 'Red Dragon 1: cast "Fire Breath" on Ann')
    assert life(stage, "Ann") == 35


def test_thistledown_flight_and_a_soft_landing_break_a_fall(stage):
    stage.do("Ann: cast Thistledown anyway", "Bob: cast Fly anyway", "add Cat x1 to players", "add Eagle x1 to players")
    for who in "Ann", "Bob", "Cat 1", "Eagle 1":
        before = life(stage, who)
        stage.do(f"fall {who} 100")
        assert life(stage, who) == before


@pytest.mark.parametrize("spell", ["Brambles", "Web"])
def test_brambles_and_a_web_hold(stage, spell):
    stage.do(f"Bob: cast {spell} on Ann anyway rolls 100")
    assert "held" in stage.refused("Ann: flee")


def test_fire_frees_from_a_web(stage):
    stage.do("Ann: cast Web on Bob anyway rolls 100", 'Ann: cast "Cinder Dart" on Bob anyway')
    assert stage.campaign.timers_on("Bob") == ()


def test_a_dead_leech_lets_go(stage):
    stage.do('add "Giant Leech" x1 to enemies', 'Giant Leech 1: cast "Blood Drain" on Ann rolls 100')
    stage.do("damage Giant Leech 1 99", "wait 30s")
    assert life(stage, "Ann") == 35


def test_quicken_quickens(stage):
    stage.do("Ann: cast Quicken anyway")
    before = stage.campaign.seat("Ann").ready
    stage.do("Ann: parry")
    assert stage.campaign.seat("Ann").ready - before == 30 * 100 / 150


@pytest.mark.parametrize(("difficulty", "door"), [(20, "shut"), (21, "locked")])
def test_coax_lock_opens_a_door_of_difficulty_20_or_less(library, difficulty, door):
    area(library, "Yard")
    area(library, "Hall", way("east", "Yard", door="locked", difficulty=difficulty))
    person(library, "Ann", "players")
    library.do('Ann: cast "Coax Lock" on east anyway')
    assert library.campaign.areas["Hall"].exits[0].door == door
