"""Whatever comes in gives records or problems, and the records can be saved. PHANTASIE_ROUNDS makes it longer."""

import json
import os
from random import Random

import pytest

from phantasie_tui.exchange.converting.species import Bestiary
from phantasie_tui.exchange.parsing.findings import Findings
from phantasie_tui.forecast.appraising import Appraiser
from phantasie_tui.rules.model.campaign import Campaign
from phantasie_tui.rules.model.progress import unwatched
from phantasie_tui.rules.model.records import Species
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.storage import content
from phantasie_tui.storage.files import reading, writing
from tests.exchange.monsters import blocks
from tests.exchange.monsters.test_readers import FORMS, OLD
from tests.exchange.reader import read

ROUNDS = int(os.environ.get("PHANTASIE_ROUNDS", "30"))
VALUES = [
    None,
    True,
    0,
    -1,
    2.5,
    1e300,
    10**40,
    "",
    "null",
    "[",
    "0d0",
    "9" * 5000,
    "\ud800\0",
    "x" * 600,
    [],
    [[1]],
    {},
]
PIECES = [
    "\n",
    "\n\n",
    "(",
    ")",
    "0",
    "999",
    "0d0",
    "1/0",
    "²",
    "٣",
    "İ",
    "ſ",
    "-",
    "|",
    "**",
    "#",
    ":",
    ", ",
    " or ",
    "\t",
]
PIECES += ["AC ", "HD ", "\nHP 1\n", "\nActions\n", "<br>", "&#0;", "&#x1b;"]


def survives(data, kind=None):
    try:
        found = read(data, kind)
    except Refusal:  # which an import lists as the file's problem
        found = Findings(problems=["refused"])
    campaign = Campaign(content.book_rules())
    Bestiary(campaign, Appraiser(campaign), unwatched, False, True).take([found])
    for record in found.records:
        assert reading.load(writing.dump(record), type(record))[0].name == record.name
    assert found.records or found.problems or found.notes


def spoilt(value, luck):
    """Return the value with one part, at any depth, missing or of another type."""
    if not (isinstance(value, dict | list) and value and luck.random() < 0.9):
        return luck.choice(VALUES)
    copy, key = value.copy(), luck.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if luck.random() < 0.25:
        del copy[key]
    else:
        copy[key] = spoilt(value[key], luck)
    return copy


@pytest.mark.slow
@pytest.mark.parametrize("shape", ["FIFTH", "OPEN5E", "IMPROVED", "FIVE_TOOLS", "LABELLED", "BASIC_FANTASY"])
def test_fields_that_are_missing_or_of_the_wrong_type(shape):
    luck = Random(shape)
    for _ in range(ROUNDS):
        survives(json.dumps([spoilt(spoilt(getattr(blocks, shape), luck), luck)]))


@pytest.mark.slow
@pytest.mark.parametrize("forms", [FORMS, OLD], ids=["fifth", "old school"])
def test_text_that_is_cut_and_spattered(forms):
    luck, texts = Random(1), [text for text in forms.values() if isinstance(text, str)]
    for _ in range(2 * ROUNDS):
        text = luck.choice(texts)
        for _ in range(luck.randint(1, 5)):
            at = luck.randrange(len(text) + 1)
            text = text[:at] + luck.choice(PIECES) + text[at + luck.choice([0, 1, 2, 30]) :]
        survives(text, luck.choice([None, Species]))


def test_arbitrary_bytes_behind_the_signs_of_a_stat_block():
    luck = Random(2)
    for _ in range(ROUNDS):
        opening = luck.choice([b"", b"AC 5, HD 2, ", b"Eel\nAC 15\nHP 9\nSTR DEX ", b'[{"HP": 1, "Abilities": '])
        survives(opening + bytes(luck.randrange(luck.choice([0, 32]), 256) for _ in range(luck.randrange(200))))
