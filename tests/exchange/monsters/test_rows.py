"""Tables with a creature to each row."""

import json

import pytest

from phantasie_tui.rules.model.records import Entry, RandomTable
from tests.exchange.monsters.test_readers import the_creature
from tests.exchange.reader import read

OLD = [["Monster", "AC", "HD", "Attacks", "Damage", "Lair"], ["Eel", "7 [12]", "2+2", "2 bites", "1d6 bite", "Pools"]]
FIFTH = "Name,Size,Align.,AC,HP,Speed,STR,DEX,CON,INT,WIS,CHA,CR,Actions\n"
HERON = 'Heron,Medium,CE,13,22,"20, 60 fly",14,15,12,3,12,6,2,'


def written(rows, mark):
    return "".join(mark.join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *((name, written(OLD, mark)) for name, mark in (("a.csv", ","), ("a.csv", ";"), ("Pasted", "\t"))),
        ("a.md", written([OLD[0], ["---"] * 6, OLD[1]], " | ")),
    ],
)
def test_each_row_is_a_creature_and_keeps_its_other_columns(name, text):
    found = read(text, name=name)
    (eel,) = found.creatures
    assert (eel.name, eel.hit_points, eel.armour, eel.damage, eel.unknown) == ("Eel", 11, 1, 7, {"Lair": "Pools"})
    assert not found.records


def test_a_column_of_actions_gives_the_blow():
    found = read(f"{FIFTH}{HERON}Beak. Melee Weapon Attack: +4 to hit. Hit: 6 (1d8 + 2) damage.", name="a.csv")
    (it,) = found.creatures
    assert (it.damage, it.speed, it.flies, it.alignment, found.notes) == (6.5, 2, True, "chaotic evil", [])


def test_scores_and_a_blow_that_no_column_gives_are_guessed_and_said():
    found = read("Name,Size,AC,HP,CR\nHeron,Medium,13,22,2\nStork,Medium,12,9,1\n", name="a.csv")
    assert [(it.damage, it.scores["str"]) for it in found.creatures] == [(14, 10), (9, 10)]
    assert ["taken as 10" in note for note in found.notes] == [True, False]
    assert "from the challenge rating" in found.notes[1]


@pytest.mark.parametrize(
    ("row", "said"), [("Newt,thick,1,1 bite,1d4", "armour class"), ("Newt,7,1,1 bite, 1 tail,1d4,Bogs", "7 cells")]
)
def test_a_row_that_cannot_be_read_is_named_and_the_file_is_kept(row, said):
    found = read(written(OLD, ",") + row, name="a.csv")
    (problem,) = found.problems
    assert "line 3: Newt was left out" in problem
    assert said in problem
    assert ([it.name for it in found.creatures], [type(each) for each in found.records]) == (["Eel"], [Entry])


def test_a_roster_stays_prose():
    found = read("| Name | AC | HP |\n|---|---|---|\n| Ann | 15 | 9 |\n| Bo | 12 | 7 |\n", name="a.md")
    assert (found.creatures, found.problems, [type(each) for each in found.records]) == ([], [], [Entry])
    assert "cannot be read (it has no scores" in found.notes[0]


def test_monsters_under_dice_are_a_random_table():
    found = read("d2,Monster,AC,HD\n1,Eel,7,2\n2,Newt,9,1\n", name="a.csv")
    assert (found.creatures, [type(each) for each in found.records]) == ([], [RandomTable])


def test_json_is_known_by_any_spelling_of_its_keys():
    assert the_creature(json.dumps({"Name": "Eel", "Armour Class": 7, "Hit-Dice": 2, "Damage": "1d6"})).hit_points == 9


@pytest.mark.parametrize(("heading", "line"), [("### Eel###", ""), ("### Eel", "DF +1, AR 2, ")])
def test_neither_hashes_nor_unknown_values_are_part_of_a_name(heading, line):
    assert the_creature(f"{heading}\n{line}AC 7 [12], HD 2+2, Att 1 x bite (1d6)\n").name == "Eel"


def test_a_creature_with_no_name_takes_the_key_that_it_stands_under():
    assert the_creature(json.dumps({"Eel": {"ac": 7, "hd": 2, "damage": "1d6"}})).name == "Eel"


def test_a_speed_and_a_challenge_that_cannot_be_meant_are_doubted():
    (it,) = read("Name,Size,AC,HP,CR,Speed\nImp,Small,13,7,25,3\n", name="a.csv").creatures
    assert (it.speed, it.damage) == (1, 7)
    assert it.doubts[0] == "its speed of 3 has no unit, so a man's was taken"
    assert it.doubts[1:] == ["CR 25 does not fit 7 hit points and 0 damage"]


@pytest.mark.parametrize("remark", ["Total,7,2,,,", "```", "# more to come"])
def test_a_sum_a_fence_or_a_comment_is_no_creature(remark):
    assert the_creature(written(OLD, ",") + remark, name="a.csv").name == "Eel"
