"""What each game, and each program that keeps its creatures, means by its fields."""

import json

import pytest

from phantasie_tui.rules.model.records import Entry
from tests.exchange.monsters.blocks import FIFTH, FIVE_TOOLS, MARKDOWN, ONE_LINE, PLAIN
from tests.exchange.monsters.test_readers import the_creature
from tests.exchange.reader import read

BEAK = "Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 6 (1d8 + 2) piercing damage."
BURST = "Dexterity Saving Throw: DC 12, each creature in a 20-foot {}. Failure: 14 (4d6) Fire damage."
YAML = f"""name: Heron
size: Medium
ac: 13
hp: 22
stats: [14, 15, 12, 3, 12, 6]
cr: 1/2
condition_immunities: [[Charmed]], [[Rules#Fear|Frightened]]
actions:
  - name: "[[Beak]]"
    desc: "{BEAK}"
"""
SHADOWDARK = {"name": "Hound", "armor_class": 9, "hit_points": 15, "movement": "double near (fly)", "level": 3}
SHADOWDARK |= {"attacks": "2 bite (near) +2 (1d6) or 1 rock (far) +2 (1d4)", "strength": 2, "dexterity": 0}


def fenced(text):
    return f"```statblock\n{text}\n```\n"


def of_five_tools(**fields):
    return the_creature(json.dumps({"monster": [FIVE_TOOLS | fields]}))


@pytest.mark.parametrize(
    "page", [fenced(YAML), fenced(YAML.replace(" ", "\xa0")), f"---\nstatblock: true\n{YAML}---\n"]
)
def test_fantasy_statblocks_are_read_from_a_fence_or_front_matter(page):
    it = the_creature(page)
    assert (it.name, it.hit_points, it.armour, it.challenge, it.damage, it.fearless) == ("Heron", 22, 1, 0.5, 6.5, True)


def test_a_creature_that_is_both_written_out_and_in_yaml_comes_once():
    assert the_creature(PLAIN.replace("Bog Stalker", "Heron") + "\n" + fenced(YAML)).hit_points == 22


@pytest.mark.parametrize(
    ("text", "said"),
    [("monster: Owl", "those of Owl"), ("name: [", "YAML cannot be read"), ("layout: Pathfinder 2e", "pathfinder 2e")],
)
def test_a_fence_that_is_not_read_says_why(text, said):
    found = read(fenced(text))
    assert (found.creatures, said in str(found.problems + found.notes)) == ([], True)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([SHADOWDARK]),
        "HOUND\nA lean dog.\nAC 9, HP 15, ATK 2 bite (near) +2 (1d6) or 1 rock (far) +2 (1d4), MV double near (fly),\n"
        "S +2, D 0, C +1, I -2, W +1, Ch +0, AL N, LV 3\nPack Hunter. Deals +1 damage.",
        fenced(
            "name: Hound\nac: 9\nhp: 15\nlevel: 3\nmv: double near (fly)\nstats: [2,0,1,-2,1,0]\nattack: 2 bite (1d6)"
        ),
    ],
)
def test_shadowdark_counts_armour_upwards_and_has_no_scores(text):
    it = the_creature(text)
    assert (it.name, it.school, it.hit_points, it.armour, it.damage) == ("Hound", "old", 15, 0, 7)
    assert (it.speed, it.flies, it.doubts) == (2, True, [])


@pytest.mark.parametrize(
    "text",
    [
        "## Troll\n\n4 HP, 1 Armor, 20 STR, 9 DEX, claws (d6+d6), club (d4)\n\n* It stinks.",
        "**Troll** STR 20, WIL 8, 4 HP, Armor 1, claws (d6+d6)",
        json.dumps({"name": "Troll", "hp": 4, "armor": 1, "str": 20, "wil": 8, "attacks": ["claws (d6+d6)"]}),
        fenced("layout: Cairn\nname: Troll\nhp: 4\narmor: 1\nstats: [20, 9, 8]\nattacks: claws (d6+d6)"),
    ],
)
def test_cairn_counts_strength_and_keeps_the_higher_die(text):
    it = the_creature(text)  # the higher of two d6 is 161/36 on average
    assert (it.name, it.hit_points, it.armour, it.damage) == ("Troll", 1.5 * 4 * 2**2, 2, pytest.approx(2 * 161 / 36))


@pytest.mark.parametrize(
    ("text", "damage", "speed"),
    [
        ("Ogre: Init -1; Atk club +3 melee (1d4+2); AC 13; HD 2d8; MV 30; AL C.", 4.5, 1),
        ("### Ogre\n\nAC: 13 HD: 2 Move: 40' Attacks: maul d12", 6.5, 1),
        ("Ogre: HD 2, AC 13, sword 1d8", 4.5, 1),
        (fenced("name: Ogre\nac: 6 (13)\nhit_dice: 2D8\nthac0: 18\nspeed: 18m (6m)\nattack: 2 x fist (1d4)"), 5, 0.5),
    ],
)
def test_old_school_dialects(text, damage, speed):
    it = the_creature(text)
    assert (it.name, it.hit_points, it.armour, it.damage, it.speed) == ("Ogre", 9, 2, damage, pytest.approx(speed))


@pytest.mark.parametrize(
    "text",
    [
        "- Old Wyrm (9 HD: 9 pt, wings and hard AC: 2 pt, breath: 2 pt) = 13 points",
        "Whoever falls loses 3 HP, 2 STR and his nerve (d6 days).",
        "The Door\nArmor Class 15\nHit Points 30\nIt opens on a DEX check.",
    ],
)
def test_what_lacks_the_parts_of_a_stat_block_stays_prose(text):
    found = read(text)
    assert (found.creatures, found.problems, found.records) == ([], [], [Entry("List", text)])


@pytest.mark.parametrize(
    "top",
    [
        "**WARDEN**\n\nMedium, Large, or Huge Creature\n\n",
        "# Warden\n![[warden.png]]\n###### Main Info\n| Medium Fey | Neutral |\n|--|--|\n\n",
        "<div><h2>Warden</h2> <em>Medium fey</em></div>\n\n",
    ],
)
@pytest.mark.parametrize("numbers", ["AC 14\nHP 39\n{}\nCR 2", "{}\nAC 14\nHP 39\nCR 2"])
def test_a_block_has_its_true_name_wherever_its_scores_stand(top, numbers):
    it = the_creature(top + numbers.format(ONE_LINE))
    assert (it.name, it.hit_points, it.scores["str"], it.size, it.challenge) == ("Warden", 39, 16, 2, 2)


@pytest.mark.parametrize(
    ("letters", "alignment"),
    [("L NX C NY E", "any non-good"), ("C G NY E", "any chaotic"), ("L NX C E", "any evil"), ("C E", "chaotic evil")],
)
def test_five_tools_lists_the_alignments_that_it_may_have(letters, alignment):
    assert of_five_tools(alignment=letters.split()).alignment == alignment


def test_five_tools_remarks_flight_spells_and_display_text():
    it = of_five_tools(
        resist=[{"resist": ["bludgeoning"], "note": "from anything that is not cold iron"}],
        speed={"walk": 30, "fly": True},
        spellcasting=[{"rest": {"1": ["{@spell sleep}"]}, "constant": ["{@spell fly}"]}],
        trait=[{"name": "Gloom", "entries": ["{@condition frightened||afraid}, {@chance 25}, {@dice 1d4|a die}"]}],
        variant=[{"name": "Horned"}],
    )
    assert ("cold" in it.resistances, it.flies, it.spells) == (False, True, ["sleep", "fly"])
    assert (it.features[1].text, it.unknown) == ("afraid, 25 percent, a die", {"variant": "Horned"})


def test_a_copy_has_what_it_does_not_override():
    change = {"action": {"mode": "removeArr", "names": "Multiattack"}}
    boss = {"name": "Boss", "source": "Mine", "hp": {"average": 99}, "_copy": {"name": "Bog Stalker", "_mod": change}}
    found = read(json.dumps({"monster": [FIVE_TOOLS, boss, boss | {"_copy": {"name": "Owl"}}]}))
    assert [(it.hit_points, it.damage) for it in found.creatures] == [(52, 25.5), (99, 12.5)]
    assert "it is a copy of Owl" in found.problems[0]


@pytest.mark.parametrize(
    ("shape", "usage", "blast"),
    [
        ("Emanation", {"type": "RECHARGE_ON_ROLL", "param": 6}, ("radius", 20, "slow")),
        ("Cube", {"type": "RECHARGE_AFTER_REST"}, ("radius", 10, "daily")),
        ("Cone", None, ("cone", 20, "at will")),
    ],
)
def test_a_blast_has_its_own_shape_and_time_and_a_lair_action_is_none(shape, usage, blast):
    burst = {"name": "Burst", "desc": BURST.format(shape), "usage_limits": usage}
    it = the_creature(json.dumps(FIFTH | {"actions": [burst, burst | {"name": "Vent", "action_type": "LAIR_ACTION"}]}))
    assert [(each.shape, each.size, each.recharge) for each in it.blasts] == [blast]


def test_spells_that_are_only_listed_as_data_are_kept():
    casting = {"name": "Spellcasting", "desc": "It knows these:", "spellcasting": {"spells": [{"name": "Fear"}]}}
    assert the_creature(json.dumps(FIFTH | {"actions": [casting]})).spells == ["fear"]


def test_the_rows_of_open5e_take_their_actions_from_the_file_beside_them(tmp_path):
    scores = "strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"
    fields = {"name": "Heron", "armor_class": 13, "hit_points": 22, "walk": 60, "challenge_rating": "1.000"}
    fields |= {f"ability_score_{score}": 12 for score in scores}
    (path := tmp_path / "Creature.json").write_text(json.dumps([{"model": "v2.creature", "pk": "h", "fields": fields}]))
    assert "CreatureAction.json" in str(the_creature(path.read_text(), name=str(path)).doubts)
    (tmp_path / "CreatureAction.json").write_text(
        json.dumps([{"fields": {"name": "Beak", "desc": BEAK, "parent": "h"}}])
    )
    it = the_creature(path.read_text(), name=str(path))
    assert (it.armour, it.speed, it.damage) == (2, 2, 6.5)


def test_a_players_character_is_left_out():
    found = read(json.dumps([FIFTH, FIFTH | {"name": "Annika", "Player": "player"}]))
    assert found.problems == ["List: Annika was left out: it is a player's character, and no species"]


def test_a_level_in_the_heading_is_no_part_of_the_name():
    it = the_creature("## Hound (LV 3)\nAC 12, HP 15, ATK 1 bite +2 (1d6), MV near, S +1, D +2, AL N")
    assert (it.name, it.rank) == ("Hound", "LV 3")


def test_a_creature_called_only_by_its_grade_takes_its_headings_name():
    page = "## Sylph\n\n- Lesser: AC 7, HD 2, Att 1 x gust (1d4)\n- Greater: AC 5, HD 6, Att 1 x gust (2d4)"
    assert [each.name for each in read(page, name="a.md").creatures] == ["Lesser Sylph", "Greater Sylph"]


@pytest.mark.parametrize(("above", "field"), [("", "class: Bard"), ("## Bard, Level 3\n", "type: Humanoid")])
def test_a_characters_sheet_is_no_species_unless_it_has_a_challenge_rating(above, field):
    found = read(above + fenced(YAML.replace("cr: 1/2", field)), name="a.md")
    assert not found.creatures and "a character's sheet" in found.notes[0]
    assert read(above + fenced(f"{YAML}{field}"), name="a.md").creatures


def test_saving_throws_that_touch_their_label_are_no_blow():
    it = the_creature("Sylph: **AC**2 [17], **HD**8, **Att**1 × gust (1d8), **SV**D8 W9 P10 (8). (Called by a staff.)")
    assert (it.damage, it.wields) == (4.5, False)


@pytest.mark.parametrize(
    ("move", "speed"), [("30ft 9m 6sq", 1), ("20ft 6m 4sq, 60ft 18m 12sq fly", 2), ("40' (12 m)", 1)]
)
def test_a_speed_in_several_units_is_one_speed(move, speed):
    assert the_creature(f"Crow: AC 13, HD 1, Att 1 x beak (1d4), MV {move}").speed == speed


def test_a_power_that_speaks_of_hit_points_is_no_part_of_the_numbers():
    page = "## Wasp\nAC 13, HP 9, ATK 1 sting +3 (1d6), MV near, AL N\n- **Venom.** DC 9 CON or go to 0 HP."
    assert [feature.name for feature in the_creature(page).features] == ["Venom"]


def test_a_feature_may_be_a_pair_of_name_and_text():
    it = the_creature(fenced(YAML + "traits:\n  - [Wader, It stands, and waits.]"))
    assert it.features[0][:2] == ("Wader", "It stands, and waits.")


@pytest.mark.parametrize(
    "block",
    [
        "###### 4 Grit | 9 **Str** | 10 **Dex** | 40ft | bite (d4)\n- Grey.\n- Lean.\n- Shy.\n- Howls.",
        "<table><tr><td><b>Level</b>: 4</td><td><b>Armour</b>: 13</td><td><b>Morale</b>: 5</td></tr></table>",
        "5 HP\n1 armor and a bite, or\n2 armor",
    ],
)
def test_stat_blocks_in_an_unknown_layout_stay_prose_and_are_counted(block):
    found = read(f"## Wolf\n{block}\n\n## Fox\n{block}\n", name="Beasts.md")
    assert [type(record) for record in found.records] == [Entry]
    assert ["line 2: it resembles a stat block" in note and "1 more" in note for note in found.notes] == [True]


def test_the_labels_of_cairn_may_be_in_small_letters():
    assert the_creature("Reeve\n10 HP, 12 Str, 3 armour, sword (d8)\n").armour == 6


def test_a_creature_in_a_row_is_not_named_by_its_price():
    row = "| Beast | Cost | Load | Notes |\n|-|-|-|-|\n| Pony | 20 | 60 | AC 7, MV 12, HD 2 |\n"
    assert [creature.name for creature in read(row, name="Stable.md").creatures] == ["Pony"]


def test_a_printed_minus_is_a_minus():
    block = YAML.replace("[14, 15, 12, 3, 12, 6]", "['+2', '+2', '+1', '−4', '+1', '−2']")
    assert read(fenced(block), name="Heron.md").creatures[0].scores["int"] == 2


def test_shadowdark_may_give_its_attacks_as_text_beside_a_list():
    hound = {"name": "Hound", "armorClass": 12, "maxHitPoints": 15, "level": 3, "movement": "near"}
    hound |= {"attackText": "2 bite +2 (1d6)", "attacks": [{"name": "Bite"}]}
    (creature,) = read(json.dumps([hound]), name="Hounds.json").creatures
    assert (creature.hit_points, creature.damage) == (15, 7)


def test_the_figures_of_cairn_may_go_on_after_a_remark_or_an_attack():
    plain = the_creature("Reeve\n6 HP, 1 Armor, 14 STR, axe (d6)\n")
    for line in "6 HP, 1 Armor (a hide), 14 STR, axe (d6)", "6 HP, 14 STR, axe (d6), 1 Armor":
        creature = the_creature(f"Reeve\n{line}\n")
        assert (creature.hit_points, creature.armour) == (plain.hit_points, 2)


def test_an_admonition_holds_a_stat_block():
    body = MARKDOWN.partition("\n")[2]
    it = the_creature(f"# Fens\n\n```ad-statblock\ntitle: Bog Stalker\n{body}\n```\n\nIt is rare.\n", name="a.md")
    assert (it.name, it.hit_points, it.damage) == ("Bog Stalker", 52, 25.5)


@pytest.mark.parametrize(
    ("clean", "damaged"),
    [
        ("30-foot", "30\u2010foot"),
        ("30-foot", "30-\xad\u2010foot"),
        ("(4d8)", "4d8)"),
        ("(1d4)", "1d4)"),
        ("(1d6 + 3)", "(ld6 + 3)"),
        ("DC 13", "DC l3"),
        ("save.\nClaw.", "save. Claw."),
        ("Large monstrosity", "[Large] monstrosity"),
    ],
)
def test_what_copying_from_print_does_to_a_stat_block_changes_nothing(clean, damaged):
    assert clean in PLAIN
    whole, it = the_creature(PLAIN), the_creature(PLAIN.replace(clean, damaged))
    assert (it.name, it.damage, it.blasts) == ("Bog Stalker", 25.5, whole.blasts)


def test_an_ampersand_joins_two_blows():
    assert the_creature("Yeti: AC 14, HD 4, Attacks: fists d8 & d8").damage == 9


def test_a_remark_after_hit_points_does_not_make_them_dice():
    assert the_creature("Mote: AC 10, HD 1 hp (CR 1), Attacks: sting d4").hit_points == 1


def test_a_breath_has_neither_the_dice_of_the_blow_before_it_nor_venom():
    breath = {"name": "Poison Breath", "desc": "DC 12 CON or 3d6 damage."}
    it = the_creature(json.dumps(SHADOWDARK | {"attacks": "2 bite (1d8) and 1 poison breath", "traits": [breath]}))
    assert (it.damage, it.blasts[0].dice, it.gifts) == (9, "3d6", [])


def test_a_drain_of_levels_is_a_drain_of_life():
    assert [gift.kind for gift in the_creature("Shade: AC 14, HD 3, Attacks: level drain").gifts] == ["life drain"]


def test_a_pace_tells_shadowdark_without_a_level():
    it = the_creature(json.dumps(SHADOWDARK | {"level": None}))
    assert (it.school, it.damage, it.speed) == ("old", 7, 2)


@pytest.mark.parametrize(
    ("moves", "speeds"),
    [(["120'", "90'", "180'", "60' (240' flying)"], [1, 0.75, 1.5, 2]), (["40'", "30'", "100'"], [1, 0.75, 2.5])],
)
def test_a_page_of_creatures_shows_how_far_a_man_goes(moves, speeds):
    text = "\n\n".join(f"## Beast {n}\n\nAC 14, HD 2, Move {move}, Attacks: bite d6" for n, move in enumerate(moves))
    assert [each.speed for each in read(text, name="a.md").creatures] == speeds
