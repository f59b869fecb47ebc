import random
from decimal import Decimal

import pytest

from phantasie_tui.fields import forms
from phantasie_tui.fields.field import LineForm
from phantasie_tui.fields.grids import CellForm, PictureForm
from phantasie_tui.fields.random_tables import DiceForm, RangeForm
from phantasie_tui.fields.records import FIELDS
from phantasie_tui.fields.threads import When
from phantasie_tui.pages.design import blank, design_of
from phantasie_tui.pages.labels import shown_fields
from phantasie_tui.pages.printing import page_of, people_in, whole_page_of
from phantasie_tui.pages.writing import write_pages
from phantasie_tui.rules.model.campaign import KINDS
from phantasie_tui.rules.model.changes import replace
from phantasie_tui.rules.model.records import Area, Entry, Individual, Species
from phantasie_tui.rules.model.shelf import fold
from phantasie_tui.rules.step import Step
from phantasie_tui.storage import content

NAMES = [
    *("Hall", "locked", "none", "3d6", "2 Rat", "Rat x2", "30 silver", "Smith, John", 'The "One"', "a: b", "north"),
    *("Cell (spell)", "# One #", "**Bold**", "[[Link]]", "%%x%%", "50%%", "a|b", "龍", "\\", "-->", "two  spaces"),
]
LINES = [
    *("Plain words.", "", "", "## Heading", "### Maud", "# Title", "#### Deep", "- dark", "* north: Nave", "- a list"),
    *("  - items: Torch", "> quoted", "```", "```grid", "```toml", "~~~", "| a | b |", "---", "1. one", "\\- dark"),
    *("%%", "a %%secret%% b", "<!-- The whole page of Hall: what you take out is removed -->", "\ttab ", "\\", "<div>"),
    *("- due: soon", "- worth: 5"),
]
SAMPLES = {
    forms.Number: [Decimal(0), Decimal("1000.25")],
    forms.Time: ["", "1h 30m"],
    When: ["", "day 3 23:59", "day 2 00:00:04.5"],
    forms.Amount: [0, 5, "2d6+1"],
    forms.Flag: [True, False],
    forms.Percentages: [{}, {"mind": 100, "a, b": -5}],
    CellForm: ["", "d6"],
    PictureForm: ["###\n#.\\\n", "\n ..\n.%%"],
    DiceForm: ["", "d6"],
    RangeForm: ["", "1", "2-4"],
}


def prose(chance):
    return "\n".join(chance.choices(LINES, k=chance.randint(1, 6)))


def any_value(form, chance, campaign, depth):
    if type(form) in SAMPLES:
        return chance.choice(SAMPLES[type(form)])
    if isinstance(form, LineForm):
        required = form.kind.__struct_fields__[: len(form.kind.__struct_fields__) - len(form.kind.__struct_defaults__)]
        line = form.kind(**{key: any_value(form._field(key).form, chance, campaign, depth) for key in required})
        return filled(line, form.fields, chance, campaign, depth + 1)
    if isinstance(form, forms.Whole):
        return chance.choice([form.low, 1, 100])
    if isinstance(form, forms.Prose):
        return prose(chance)
    name = chance.choice(form.choices(campaign) or NAMES)
    return name + chance.choice(["", " x3", " x1d4"]) if name and getattr(form, "counts", False) else name


def filled(value, fields, chance, campaign, depth=0):
    fields = [f for f in shown_fields(type(value), fields) if f.many or not isinstance(f.form, LineForm)]
    for field in chance.sample(fields, min(len(fields), 2 if depth else 8)):
        values = [any_value(field.form, chance, campaign, depth) for _ in range(chance.randint(1, 3 - min(depth, 2)))]
        value = field.put(value, tuple(values) if field.many else values[0], campaign)
    return value


def hostile(campaign, seed):
    """Return a campaign of generated records, in which each person lives in one place at most."""
    chance = random.Random(seed)
    campaign = campaign.put(*(blank(kind, name) for kind in KINDS.values() for name in chance.sample(NAMES, 4)))
    campaign = campaign.put(*(replace(who, species=campaign.species.names()[0]) for who in campaign.individuals))
    housed = set()
    for kind in KINDS.values():
        for record in campaign.shelf(kind):
            record = filled(record, FIELDS[kind], chance, campaign)
            if kind is Entry:
                record = replace(record, text=prose(chance))
            if kind is Area:
                entries = (*record.individuals, chance.choice(campaign.individuals.names()))
                record = replace(record, individuals=tuple(entry for entry in entries if fold(entry) not in housed))
                housed |= set(map(fold, entries))
            campaign = campaign.put(record)
    return campaign


def records_of(campaign):
    return [record for shelf in campaign.shelves.values() for record in shelf]


def check_writing_back(campaign, records):
    for record in records:
        page = page_of(campaign, record)
        for text, opened in (page, ""), (page, page), (whole_page_of(campaign, record), ""):
            step = Step(campaign)
            write_pages(step, text, opened)
            assert (step.campaign, step.events, step.dice.fallen) == (campaign, [], []), page


def check_the_same_design_comes_of(campaign, bare):
    under = [who for area in campaign.areas for who in people_in(campaign, design_of(campaign, area))]
    records = [record for record in records_of(campaign) if not getattr(record, "copy_of", "")]
    step = Step(bare)
    write_pages(step, "\n".join(page_of(campaign, each, ways_back=False) for each in records if each not in under))
    for record in records:
        copy = step.campaign.shelf(type(record))[record.name]
        assert design_of(step.campaign, copy) == design_of(campaign, record), page_of(campaign, record, False)


def test_a_played_place_and_a_character_are_written_back_unchanged(starter):
    check_writing_back(starter.campaign, [starter.campaign.area, starter.campaign.individuals["Tam"]])


@pytest.mark.slow
def test_all_that_ships_needs_no_toml_is_written_back_unchanged_and_gives_the_same_design(starter, empty):
    assert [each.name for each in records_of(starter.campaign) if "```toml" in page_of(starter.campaign, each)] == []
    check_writing_back(starter.campaign, [*records_of(starter.campaign), *content.roles()])
    check_the_same_design_comes_of(starter.campaign, empty.campaign)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_hostile_records_are_written_back_unchanged_and_give_the_same_design(empty, seed):
    campaign = hostile(empty.campaign, seed)
    check_writing_back(campaign, records_of(campaign))
    check_the_same_design_comes_of(campaign, empty.campaign)


@pytest.mark.parametrize(("kind", "keys"), [(Area, ("notes", "description", "short_description")), (Entry, ("text",))])
def test_text_that_looks_like_markdown_or_a_label_stays_text_without_toml(empty, kind, keys):
    chance = random.Random(1)
    for _ in range(60):
        record = design_of(empty.campaign, kind("Hall", **{key: prose(chance) for key in keys}))
        step, page = Step(empty.campaign), page_of(empty.campaign, record)
        assert write_pages(step, page).records == [record], page
        assert not any(f"\n{key} = " in page for key in keys), page


def test_only_the_lines_that_would_be_misread_are_escaped(empty):
    notes = "*Dark* and [low](x).\n- a list\n- dark\n## Two\n#### Four\n```\n> code\n```"
    shown = "*Dark* and [low](x).\n- a list\n\\- dark\n\\## Two\n#### Four\n```\n> code\n```"
    assert page_of(empty.campaign, Area("Hall", notes=notes)) == f"## Hall\n\n{shown}\n"


def test_a_page_has_only_what_differs_in_the_referees_own_words(chapel):
    lines = page_of(chapel.campaign, chapel.campaign.area).split("\n")
    assert lines[6:18] == [
        *(
            "- dark",
            "- north: Nave",
            "- east: Vestry, locked, key Brass Key, difficulty 20",
            "- down: Crypt, secret, 10m",
        ),
        *("- here: 3 Fenfolk, Crocodile", "- items: 2 Torch, Tin Whistle, 30 silver", "- container: Alms Box, locked"),
        *("  - Brass Key", "  - 120 silver", "- trap: Falling Bell, 3d6, difficulty 20, chance 50"),
        *("- wanderers: Marsh Encounters, 1 in 6, every 30m", "- shop: Provisions"),
    ]
    assert [line for line in lines if line.startswith("#")] == ["## Chapel Porch", "### Maud", "### The Verger"]


def test_what_no_label_can_say_goes_into_toml(empty):
    campaign = empty.campaign.put(Species("Elf"), who := Individual("Al", species="Elf", spells=("Lost",)))
    assert page_of(campaign, who).endswith('```toml\nspells = [\n    "Lost",\n]\n```\n')
