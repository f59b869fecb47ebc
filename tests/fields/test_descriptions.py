import msgspec
import pytest

from phantasie_tui.fields import forms, paths, random_tables
from phantasie_tui.fields.field import LineForm, RealStatistic
from phantasie_tui.fields.grids import CellForm, PictureForm
from phantasie_tui.fields.records import FIELDS
from phantasie_tui.fields.threads import When
from phantasie_tui.referee import Referee
from phantasie_tui.rules.model.campaign import KINDS
from phantasie_tui.rules.model.values import STATISTICS, Value
from tests.support.arena import life, sheet

LINES = {
    "statistics": "50,10,10,10,10,10",
    "levels": "30,10,10,10,10,10,10,10",
    "abilities": "Spit,offensive,Zap,30s",
    "contents": "2,Pebble,1,0.5,3,B,",
    "exits": "north,Cellar,shut,2m",
    "inventory": "2,Pebble,1,0.5,3,B,",
    "items": "2,Pebble,1,0.5,3,B,",
    "modifiers": "Fire,-1d6,5s",
    "rows": "1-4: {2d4} crows, and a hare",
    "stations": "Goblin,b2",
    "traps": "Pit,2d6,5,40",
    "wanderers": "Goblin x1d3,2",
    "weather": "Fog,3",
}
SAMPLES = {forms.Whole: "77", forms.Number: "12.25", forms.Time: "1h30m", forms.Amount: "2d6+1", forms.Flag: "yes"}
SAMPLES[When] = "day 3 23:59"
SAMPLES[forms.Percentages] = "mind 100, cold -50"
SAMPLES |= {CellForm: "b2", PictureForm: "###\n#.\\"}
SAMPLES |= {random_tables.DiceForm: "d66", random_tables.RangeForm: "11-26"}
NOT_EDITED = {"paid", "fell_due", "before_play", "after_play", "namesake", "burden", "seen", "handed", "formerly"}


def every_field(fields, within=()):
    """Each field with the lists that lead to it. Containers are followed one deep."""
    for field in fields:
        yield within, field
        if field.many and isinstance(field.form, LineForm) and "contents" not in [outer.key for outer in within]:
            yield from every_field(field.form.fields, (*within, field))


def sample(field, kind, campaign):
    if isinstance(field.form, LineForm):
        return "Pebble,1,0.5,3,B" if (kind, field.key) == ("store", "items") else LINES[field.key]
    choices = field.form.choices(campaign)
    return choices[-1] if choices else SAMPLES.get(type(field.form), 'Said: "no", [/] 龍')


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_every_field_can_be_set_reads_back_as_typed_and_is_saved(game, kind):
    game.do("create area Cellar", f"create {kind} Thing")
    record = game.campaign.shelf(KINDS[kind])["Thing"]
    for within, field in list(every_field(FIELDS[KINDS[kind]]))[1:]:
        path = "".join(f"{outer.key}.1." for outer in within) + field.key
        text = sample(field, kind, game.campaign)
        if field.many:
            game.do(f"set {kind} Thing {path}")
        game.do(f"set {kind} Thing {path}{'.new' * field.many} {text}")
        record = game.campaign.shelf(KINDS[kind])["Thing"]
        assert paths.text_at(record, paths.read_path(record, path), game.campaign) == text, path
    with Referee(game.root, use_cache=False) as reopened:
        assert reopened.campaign == game.campaign
    game.do(f"rename {kind} Thing to Other Thing", f"create {kind} Twin from otherthing")
    game.do(f"delete {kind} Other Thing anyway")
    assert {"Thing", "Other Thing", "Twin"} & {*game.data(f"list {kind}")["names"]} == {"Twin"}


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "role"])
def test_every_key_of_a_file_has_a_field(kind):
    blank, keys = KINDS[kind]("Blank"), set()
    for key in set(blank.__struct_fields__) - NOT_EDITED:
        part = getattr(blank, key)
        keys |= {f"{key}.{inner}" for inner in part.__struct_fields__} if isinstance(part, Value) else {key}
    assert keys <= {field.key for field in FIELDS[KINDS[kind]]}


def described(kind, fields):
    """Each struct with each of its fields, through every line that a field holds."""
    yield from ((kind, field) for field in fields)
    for _, field in every_field(fields):
        if isinstance(field.form, LineForm):
            yield from ((field.form.kind, inner) for inner in field.form.fields)


def declared_type(struct, key):
    for name in key.split("."):
        struct = {field.name: field.type for field in msgspec.structs.fields(struct)}[name]
    return struct


@pytest.mark.parametrize("kind", KINDS)
def test_every_key_names_a_field_of_its_struct_and_its_form_reads_that_type(game, kind):
    game.do("create area Cellar")
    for struct, field in described(KINDS[kind], FIELDS[KINDS[kind]]):
        if isinstance(field, RealStatistic):
            assert field.statistic in STATISTICS
            continue
        value = field.form.read(sample(field, kind, game.campaign), field.label, game.campaign)
        value = (value,) if field.many else value
        assert msgspec.convert(value, declared_type(struct, field.key)) == value, field.key
        if isinstance(field.form, LineForm):
            assert set(field.form.cells) <= {inner.key for inner in field.form.fields}


def test_the_lists_that_may_repeat_a_name_exist():
    assert set(paths.REPEATABLE) <= {field.key for fields in FIELDS.values() for field in fields if field.many}


def test_every_help_is_a_sentence_that_fits_80_columns():
    helps = {field.help for fields in FIELDS.values() for _, field in every_field(fields)}
    assert [help for help in helps if len(help) > 80 or not help.endswith(".")] == []


@pytest.mark.parametrize(
    ("setting", "cure"),
    [
        ("individual Ann money lots", "like 12 or 0.5"),
        ("individual Ann money -1", "from 0"),
        ("individual Ann ratio.strength 0", "from 1"),
        ("individual Ann player perhaps", "yes or no"),
        ("individual Ann species Humn", "did you mean Human?"),
        ("individual Ann mony 5", "did you mean money?"),
        ("individual Ann money.2 5", "end the path"),
        ("individual Ann inventory.9.count 2", "no line 9"),
        ("individual Ann inventory.1.type 4", "4A 4B 4Q"),
        ("individual Ann inventory.new Catapult, value 1x", "like 12 or 0.5"),
        ("individual Bob spells.new Zap", "already"),
        ("individual Ann name bob", "taken"),
        ("individual Ann name", "from 1"),
        ("spell Zap duration 5", "4.5s"),
        ("spell Zap effect.damage 2x6", "3d6+2"),
        ("store Goods items.new Axe,1,2,3,4A,6", "like Battle Axe, value 100"),
        ("area Yard individuals.new Goblin x900", "200"),
    ],
)
def test_a_wrong_value_is_refused_with_the_cure(game, setting, cure):
    assert cure in game.refused(f"set {setting}")


def test_typing_a_real_statistic_sets_the_ratio_load_and_all(game):
    game.do("set species Human maximum.perception 7000", "set individual Ann real.perception 3500")
    game.do("pay Ann 2000", "set individual Ann real.agility 78")
    ratio = sheet(game, "Ann", "ratio")
    assert (ratio["perception"], ratio["agility"]) == (50, 84)


def test_a_field_is_reached_by_its_label_and_the_answer_gives_what_was_stored(game):
    assert game.do("set individual Ann own dice y") == "Ann: Own Dice is now yes."
    assert game.do("set individual Ann species gob") == "Ann: Species is now Goblin."
    assert game.do("set individual Ann inventory.axe.points 70") == "Ann: Points of Battle Axe is now 70."


def test_a_retyped_line_stays_equipped_and_a_picked_one_replaces_it(game):
    game.do("set individual Ann inventory.1 1,Old Axe,5,0,50,2")
    assert sheet(game, "Ann", "damage") == 50
    game.do("set individual Ann inventory.1 Wand", "use wand rolls 1 1")
    assert (life(game, "Orc"), sheet(game, "Ann", "damage")) == (33, 8)


def test_equipping_in_the_editor_puts_the_other_weapon_away(game):
    game.do("set individual Ann inventory.new Pike", "set individual Ann inventory.2.equipped yes")
    assert [item.equipped for item in game.campaign.individuals["Ann"].inventory] == [False, True]
