"""Whatever a stat block says and its creature lacks is a doubt, in any layout."""

import json

import pytest

from tests.exchange.monsters.test_readers import the_creature
from tests.exchange.reader import read

HEAD = """## Marsh Drake
*Large beast, unaligned*

**Armor Class** 13
**Hit Points** 45 (6d10 + 12)
**Speed** 30 ft.

|STR|DEX|CON|INT|WIS|CHA|
|-|-|-|-|-|-|
|16|12|14|3|12|6|

**Senses** passive Perception 11
**Challenge** 2

### Actions

"""
BITE = "***Bite.*** Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 7 (2d6) piercing damage."
TAIL = "***Tail.*** Melee Weapon Attack: +5 to hit, reach 10 ft. Hit: 5 (2d4) bludgeoning damage."
BOTH = "It makes two attacks: one with its bite and one with its tail."


def drake(*actions, head=HEAD):
    return the_creature(head + "\n\n".join(actions), name="Drake.md")


@pytest.mark.parametrize("name", ["Multiattack", "Multi-attack", "Multi Attack", "Extra Attack"])
def test_a_block_that_is_read_whole_has_no_doubt(name):
    it = drake(f"***{name}.*** {BOTH}", BITE, TAIL)
    assert (it.damage, it.doubts) == (7 + 5, [])


@pytest.mark.parametrize(
    "routine",
    [
        f"***Multiattack.*** {BOTH.replace('tail', 'tai l')}",
        "***Multiattack.*** It makes one Bite attack and one Horn attack.",
        "***Multiattack.*** It makes a number of attacks equal to half its master's level.",
        f"***Flurry.*** {BOTH}",
    ],
)
def test_a_blow_of_a_round_that_is_not_found_is_a_doubt(routine):
    assert drake(routine, BITE, TAIL).doubts == ["its Multiattack was not fully understood, so a round does 7 damage"]


def test_what_may_replace_a_blow_is_no_doubt():
    it = drake("***Multiattack.*** It makes two Bite attacks. It can replace one attack with a use of Roar.", BITE)
    assert (it.damage, it.doubts) == (2 * 7, [])


def test_a_round_may_name_an_action_that_does_no_damage():
    it = drake(f"***Multiattack.*** {BOTH}", BITE, "***Tail.*** It trips whoever stands behind it.")
    assert (it.damage, it.doubts) == (7, [])


@pytest.mark.parametrize(
    "lost",
    ["its tail swings too, at +5 to hit for 2d4 damage.", f"#### When Cornered\n\n{TAIL}"],
    ids=["run in", "apart"],
)
def test_an_attack_that_came_to_nothing_is_a_doubt(lost):
    assert drake(BITE, lost).doubts == ["of the attacks in its text, 1 could not be read"]


def test_figures_that_do_not_fit_each_other_are_doubts():
    assert drake(BITE.replace("2d6", "20d6")).doubts == ["CR 2 does not fit 45 hit points and 70 damage"]
    assert drake(BITE, head=HEAD.replace("45", "450")).doubts == ["its 450 hit points do not fit its hit dice"]


def test_labels_may_end_in_a_full_stop():
    head = HEAD
    for label in "Class", "Points", "Speed", "Senses", "Challenge":
        head = head.replace(f"{label}**", f"{label}.**")
    it = drake(BITE, head=head.replace("passive", "Darkvision 60 ft., passive"))
    assert (it.hit_points, it.challenge, it.damage, it.doubts, "Darkvision" in it.senses) == (45, 2, 7, [], True)


@pytest.mark.parametrize("attack", ["bite d6 per head", "1d3 tendrils (1d6)", "1 x spit (2d6)"])
def test_old_school_dice_that_may_be_miscounted_are_a_doubt(attack):
    it = the_creature(f"Fen Worm: AC 7 [12], HD 3, Att {attack}, ML 8")
    assert it.doubts == [f'of "{attack}", some dice may be miscounted']


def test_an_old_school_count_may_be_a_word():
    it = the_creature("Fen Worm: AC 7 [12], HD 3, Att two claws (1d4), two-handed axe (1d8), ML 8")
    assert (it.damage, it.doubts) == (2 * 2.5 + 4.5, [])


def test_a_sentence_is_no_creature_and_no_name():
    assert not read("The eel has AC 5, HD 3 (20hp), and swims well.", name="Staff.md").creatures
    it = the_creature("## All of that leaves us with this\n\nAC 7 [12], HD 3, Att bite (1d6)", name="Eel.md")
    assert it.doubts == ["no name stands just above it"]


def test_labelled_figures_of_another_game_are_named():
    found = read("# Eel\n\n**HD:** 3 **Armor:** as leather\n**Morale:** timid\n", name="Eel.md")
    assert (found.creatures, "it resembles a stat block" in found.notes[0]) == ([], True)


def test_the_header_of_a_table_of_levels_is_no_faulty_creature():
    assert not read(
        "| Level | XP | Hit Dice | AC0 |\n|-|-|-|-|\n| 1 | 0 | 1d6 | 19 |\n\nHD 1, AC 9", name="A.md"
    ).problems


def test_figures_under_stats_belong_to_the_name_beside_them():
    eel = {"name": "Eel", "level": "2", "attacks": "2 bite +2 (1d6)", "stats": {"ac": "12", "hp": "9", "mv": "near"}}
    it = the_creature(json.dumps([eel | {"specials": [{"name": "Slimy", "text": "It cannot be held."}]}]))
    assert (it.name, it.hit_points, it.damage, it.features[0].name) == ("Eel", 9, 7, "Slimy")


def test_hit_dice_in_a_list_are_several_sizes():
    it = the_creature("Gust: AC 2 [17], HD 8, 12, 16, Att blow (2d8)")
    assert (it.hit_points, it.doubts) == (8 * 4.5, ["it comes in several sizes, and the first was taken"])
