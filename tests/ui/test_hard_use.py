"""Awkward text, random keys and tiny terminals.

Each run of random keys has a new starter, and its keys come singly and in bursts, among resizes, pauses and commands.
Afterwards `check` may find only the gap of a deleted table row, a deleted door key, or a place with no way in.
"""

import os
import random
import re

import pytest
from rich.cells import cell_len

from phantasie_tui.commands.language.tokens import quote
from phantasie_tui.storage.audit import audit
from phantasie_tui.ui.dialogs.completing import CommandLine, PathQuestion
from phantasie_tui.ui.keys.actions import ACTIONS
from phantasie_tui.ui.session import forecasts
from tests.commands.test_any_commands import WORDS, plausible
from tests.support.game import Game
from tests.ui.seat import Seat

RANDOM_KEYS = int(os.environ.get("PHANTASIE_RANDOM_KEYS", "2000"))
LONGEST_RUN = 2500  # keys, after which a new campaign is begun
BURST = 20 if RANDOM_KEYS < 100_000 else 150  # keys between two checks of the whole screen
AWKWARD = ["[/]", "Sword [cursed]", "\x1b[31mred", "龍", "Long" * 50]
EVERY_SCREEN = [
    "1",
    "i",
    "<escape>2",
    "3",
    "4",
    "5",
    "6",
    "7",
    "8",
    "9",
    "0",
    "M",
    "L",
    "1<ctrl+e>",
    "<escape><ctrl+p>",
]


def assert_whole(seat):
    width, height = seat.size
    lines = seat.lines_afresh
    assert seat.lines == lines, "A change was not painted"
    assert [cell_len(line) for line in lines] == [width] * height
    assert all(character.isprintable() for line in lines for character in line)


@pytest.mark.parametrize("lead", ["", "a"])
def test_a_wide_character_in_a_dialog_is_not_cut_by_the_edge_of_a_pane_behind(starter, lead):
    seat, typed = Seat(starter), lead + "龍" * 25
    seat.type("a")
    seat.paste(typed)
    assert typed in seat.text and typed in "".join(seat.lines_afresh)


@pytest.mark.slow
@pytest.mark.parametrize("name", AWKWARD, ids=["closing-tag", "brackets", "escape", "wide", "long"])
def test_users_text_stays_text_on_every_screen(empty, name):
    token = quote(name)
    empty.do(
        *(f"create {kind} {token}" for kind in ("species", "spell", "magic-item", "area", "store", "journal", "table"))
    )
    empty.do(f"create individual {token} as {token}", f"add {token} to players", f"{token}: buy {token}")
    seat = Seat(empty)
    for keys in EVERY_SCREEN:
        text = seat.type(keys)
        if keys.endswith("<ctrl+p>"):
            text = seat.paste(name)
        assert name.replace("\x1b", "␛")[:11] in text, keys
        assert_whole(seat)


OPENINGS = [
    [],
    ["grid cave", "set individual Aldric spells Fireball"],
    ["damage enemies 999", "finish", 'enter "Withy Bridge"'],
    ["next", "fight", "auto", "play", "damage enemies 999", 'enter "Gorse Moor"'],
    ["adventure Short Weight", "thread Debt due 5s", "absent Tam", "damage Mirelle 999", "Aldric: carry Mirelle"],
]
STARTER_NAMES = ["Aldric", "Mirelle", "Tam", "goblin1", "goblin2", "Kit"]
STARTER_WORDS = WORDS | {
    "NAME": STARTER_NAMES,
    "WHO": [*STARTER_NAMES, "players", "enemies"],
    "AREA": ['"Gorse Moor"', '"The Sump"'],
}
KEYS = [key for action in ACTIONS.values() for key in action.keys]
KEYS += ["enter"] * 30 + ["escape"] * 8 + ["down", "tab", "space"] * 6 + ["backspace", "龍", "[", "-", "0", '"', ","]
KEYS += ["ctrl+s", "ctrl+s", "shift+tab"]  # of a page


def stay_in_the_folder(app, monkeypatch):
    """No slash is typed where a file is named."""
    press = app._press

    async def guarded(key, *when):
        prompt = getattr(app.screen, "prompt", None)
        if not (key == "/" and prompt and prompt.is_open and isinstance(prompt.question, PathQuestion | CommandLine)):
            await press(key, *when)

    monkeypatch.setattr(app, "_press", guarded)
    monkeypatch.setattr(app, "exit", lambda: None)


@pytest.mark.parametrize("seed", range(max(len(OPENINGS), RANDOM_KEYS // LONGEST_RUN)))
@pytest.mark.slow
def test_random_keys_with_resizes_break_nothing(starter, seed, tmp_path, monkeypatch, few_fights):
    (tmp_path / "cwd").mkdir()
    monkeypatch.chdir(tmp_path / "cwd")
    monkeypatch.setattr(forecasts, "MOST_FIGHTS", 2)
    starter.do("note A beginning.", "create table Ditch from Road Encounters", *OPENINGS[seed % len(OPENINGS)])
    chance, seat = random.Random(seed), Seat(starter)
    stay_in_the_folder(seat.app, monkeypatch)
    left = min(LONGEST_RUN, RANDOM_KEYS // len(OPENINGS))
    while left:
        if chance.random() < 0.1:
            seat.resize(chance.choice([(80, 24), (20, 5), (120, 40), (chance.randint(20, 90), chance.randint(5, 30))]))
        if chance.random() < 0.03:
            seat.pause()
        if chance.random() < 0.15:
            seat.send(["escape", "escape", ":"])
            seat.paste(plausible(chance, starter, STARTER_WORDS))
            seat.send(["enter"])
        keys = chance.choices(KEYS, k=min(left, chance.choice([1, 1, 2, 5, BURST])))
        seat.send(keys)
        left -= len(keys)
        assert_whole(seat)
    seat.app.save_typing_at_exit()
    with Game(starter.root) as reopened:
        assert reopened.campaign == starter.campaign
        errors = [problem for problem in audit(reopened.store.folder) if not problem.warning]
        # The referee may delete a table's row or a door's key, or write a place apart, and check is right to say so.
        errors = [e for e in errors if ".key: the key" not in e.text and "cannot be reached" not in e.text]
        # So it is, where he has overruled the refusal to delete a record that is in use.
        told = "\n".join(line for step in reopened.steps(reopened.head) for line in step.lines)
        overruled = re.findall(r"Overruled: (.+?) is used by", told)
        errors = [e for e in errors if not any(f'"{name}";'.lower() in e.text.lower() for name in overruled)]
        assert [e for e in errors if not e.file.startswith("tables/")] == []
