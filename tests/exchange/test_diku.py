import random
from decimal import Decimal

import pytest

from phantasie_tui.rules.bookkeeping.experience import basic_value
from phantasie_tui.rules.figures.bodies import body_of
from phantasie_tui.rules.model.records import Levels, Ratios
from phantasie_tui.rules.model.refusal import Refusal
from tests.exchange.reader import read

GUARD = """
guard
title "a gate guard"
descr "He says \\"halt??!\\" /* twice */ at http://the.gate; it's his end."
race RACE_HUMAN sex SEX_MALE
level 25 height 100 + 3*(20 + 7) weight 170 alignment -400
MSET_ABILITY(30,30,10,10,0,20,0,0)
MSET_WEAPON(0,60,0,20,0,0)
MSET_SPELL(0,0,0,0,0,0,20,0,0,0,0)
money 2 GOLD_PIECE, 5 COPPER_PIECE
dilbegin loaf(); code { level := 99; title := "end"; } dilend
end
"""


def zone(mobiles, top=""):
    return f'{top}\n%zone keep\ntitle "Keep"\n%mobiles\n{mobiles}\n%objects\nsword title "a sword" end\n%end\n'


def bring(game, folder, text):
    folder.mkdir(exist_ok=True)
    (folder / "keep.zon").write_text(text)
    return game.data(f'import "{folder / "keep.zon"}"')


def test_the_guides_keywords_need_no_header(library, tmp_path):
    assert bring(library, tmp_path / "areas", zone(GUARD))["problems"] == []
    guard = library.campaign.individuals["a gate guard"]
    assert (guard.species, guard.monster_level, guard.sex, guard.alignment) == ("Human", 25, "male", -400)
    assert (guard.height, guard.weight, guard.money) == (71, 170, Decimal("20.5"))  # 181 cm
    assert guard.description == """He says "halt??!" /* twice */ at http://the.gate; it's his end."""
    assert guard.ratio == Ratios(100, 80, 60, 40, 80, 80)  # 40, and a share of 200 points
    assert guard.levels == Levels(one_handed=4, pole_arm=1)  # five levels, 60 to 20
    assert guard.resists == {"heat": 20}


def test_a_dragon_breathes_and_is_worth_its_exp(library, tmp_path):
    dragons = (
        'old title "Soot" M_DRAGON_BLACK(15, SEX_FEMALE) end twin title "Soot" M_DRAGON_BLACK(15, SEX_MALE) exp 0 end'
    )
    assert bring(library, tmp_path / "zone", zone(dragons))["problems"] == []
    campaign = library.campaign
    soot, twin = campaign.individuals["Soot"], campaign.individuals["Soot (twin)"]
    assert (soot.species, [ability.spell for ability in soot.abilities]) == ("Black Dragon", ["Acid Breath"])
    assert campaign.spells["Acid Breath"].sphere == "acid"
    assert soot.basic_value == pytest.approx(1.5 * basic_value(body_of(campaign, twin), campaign.rules), abs=0.5)


@pytest.mark.parametrize(
    ("top", "exp", "share", "said"),
    [("", 125, 1.25, "percentage"), ("", 25, 1.25, "bonus"), ("#include <macros.h>", 25, 0.25, "percentage")],
)
def test_exp_is_a_percentage_or_a_bonus_and_a_note_says_which(library, tmp_path, top, exp, share, said):
    ogres = f'a title "Ug" race RACE_OGRE level 10 exp {exp} end b title "Og" race RACE_OGRE level 10 end'
    assert f"exp was taken as a {said}" in str(bring(library, tmp_path / "zone", zone(ogres, top))["notes"])
    campaign = library.campaign
    usual = basic_value(body_of(campaign, campaign.individuals["Og"]), campaign.rules)
    assert campaign.individuals["Ug"].basic_value == pytest.approx(share * usual, abs=0.5)


def test_a_plus_joins_strings_and_a_second_money_replaces_the_first(library, tmp_path):
    cook = 'cook title "a " + "f" + "at cook " + 2 race RACE_HUMAN money 1 GOLD_PIECE money 2 GOLD_PIECE end'
    bring(library, tmp_path / "zone", zone(cook))
    assert library.campaign.individuals["a fat cook 2"].money == 20


def test_macros_come_from_the_two_folders_and_an_unknown_one_costs_only_its_monster(library, tmp_path):
    (tmp_path / "include").mkdir()
    (tmp_path / "include" / "beasts.h").write_text(
        '#include "beasts.h"\n#define RACE_DRAGON_RED 7\n#define M_WYRM(L) level L*2 \\\n race RACE_DRAGON_RED\n'
    )
    mobiles = 'a title "Wyrm" M_WYRM(4) end\nb title "Thing" M_THING(4) end\n#ifdef NEVER\nc title "Off" end\n#endif'
    report = bring(library, tmp_path / "zone", zone(mobiles, "#include <beasts.h>"))
    assert report["added"] == ["individual Wyrm"]
    assert (library.campaign.individuals["Wyrm"].species, library.campaign.individuals["Wyrm"].monster_level) == (
        "Red Dragon",
        8,
    )
    assert ["Thing (b) was left out: the macro M_THING is unknown" in line for line in report["problems"]] == [True]
    assert any("switches these off: Off" in note for note in report["notes"])


@pytest.mark.parametrize("way", ["dots", "absolute", "link", "linked folder"])
def test_an_include_may_not_leave_the_allowed_folders(empty, tmp_path, way):
    (tmp_path / "other").mkdir()
    (tmp_path / "zone").mkdir()
    outside = tmp_path / "other" / "mine.h"
    outside.write_text('#define NAME "Leak"\n')
    if way == "link":
        (tmp_path / "zone" / "mine.h").symlink_to(outside)
    elif way == "linked folder":
        (tmp_path / "include").symlink_to(outside.parent)
    name = {"dots": "../other/mine.h", "absolute": outside}.get(way, "mine.h")
    report = bring(empty, tmp_path / "zone", zone("a title NAME end", f'#include "{name}"'))
    assert report["added"] == []
    assert "leaves the limit, which is the zone's own folder and ../include" in report["problems"][0]


@pytest.mark.parametrize(
    ("top", "use", "limit"),
    [
        ("#define M0 x\n" + "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(40)), "M40", "M40 expands past"),
        ("#define TWICE(x) x x\n", "TWICE(" * 40 + "y" + ")" * 40, "expands past the limit"),
        ("#define P(x) x##x\n#define Q(x) P(x)\n", "Q(" * 24 + "y" + ")" * 24, "expands past the limit"),
        ("".join(f"#define M{n + 1} M{n}\n" for n in range(400)), "M400", "limit of 50 macros"),
    ],
    ids=["doubling", "arguments", "pasting", "deep"],
)
def test_a_macro_that_would_expand_for_ever_is_refused(top, use, limit):
    with pytest.raises(Refusal, match=limit):
        read(zone(f"a {use} end", top))


def test_fields_that_are_not_read_are_named_and_their_constants_need_no_header():
    found = read(zone("a level 010 + 2 speed 8 hit 500 special SFUN_RESCUE time 5 * PULSE_SEC end"))
    assert (found.problems, found.records[-1].monster_level) == ([], 12)
    assert "List: these fields of its monsters are not read: hit, speed" in found.notes


@pytest.mark.parametrize("level", ["5 6", "1.5", "4 / 0", "(3", ""])
def test_a_number_that_is_in_doubt_costs_its_monster(level):
    found = read(zone(f'a title "Odd" level {level} end b title "Even" level 2 end'))
    assert found.records[-1].name == "Even"
    assert ["Odd (a) was left out" in problem for problem in found.problems] == [True]


def test_an_include_that_follows_a_section_on_its_line_is_not_opened(tmp_path):
    (tmp_path / "mine.h").write_text('a title "Leak" end\n')
    assert read(f"%mobiles #include <{tmp_path / 'mine.h'}>\n", name="keep.zon").records == []


def test_a_macro_that_calls_itself_is_told():
    assert "calls itself past the limit" in read(zone("a LOOP end", "#define LOOP LOOP LOOP")).problems[0]


def test_a_broken_zone_gives_records_or_problems():
    dice = random.Random(18)
    whole = zone(GUARD + "b M(3) end", "#define M(x) level x\n#if 1\n#endif").replace("\n", " \n ").split(" ")
    odd = [
        '"',
        "(",
        ")",
        "{",
        ",",
        "/0",
        "-",
        "9" * 30,
        "\n#if\n",
        "\n#ifdef\n",
        "\n#define (\n",
        "end",
        "²",
        "/*",
        "\\",
    ]
    for _ in range(200):
        words = list(whole)
        for _ in range(dice.randint(1, 4)):
            words[dice.randrange(len(words))] = dice.choice([*odd, "", dice.choice(whole)])
        try:
            found = read(" ".join(words), name="keep.zon")
        except Refusal:
            continue
        assert found.records or found.problems or found.notes


@pytest.mark.parametrize("opening", [b"", b'{"rects": [', b"%mobiles\n", b"###\n#.#\n"])
def test_arbitrary_bytes_give_records_or_problems(opening):
    dice = random.Random(18)
    for n in range(60):
        noise = dice.randbytes(60) if n % 2 else bytes(dice.choices(b' \n"#(){}[],:\\/*a1X.', k=60))
        try:
            found = read(opening + noise)
        except Refusal:
            continue
        assert found.records or found.problems or found.notes


def test_a_number_that_a_macro_puts_in_quotes_is_not_taken_for_another_string(library, tmp_path):
    text = zone("drone title QUOTED(700) level 1 end\nlarva title QUOTED(0) level 1 end", top="#define QUOTED(x) #x")
    assert bring(library, tmp_path / "zone", text)["added"] == ["individual drone", "individual larva"]
