"""Awkward text, random keys and tiny terminals."""

import os
import random

import pytest
from rich.cells import cell_len

from phantasie_tui.commands.language.tokens import quote
from phantasie_tui.storage.audit import audit
from phantasie_tui.ui.actions import ACTIONS
from tests.support.game import Game
from tests.ui.seat import Seat

RANDOM_KEYS = int(os.environ.get("PHANTASIE_RANDOM_KEYS", "1600"))
AWKWARD = ["[/]", "Sword [cursed]", "\x1b[31mred", "龍", "Long" * 50]
EVERY_SCREEN = ["1", "i", "<escape>2", "3", "4", "5", "6", "7", "8", "9", "M", "L", "1<ctrl+p>"]


def assert_whole(seat):
    width, height = seat.size
    lines = seat.lines_afresh
    assert seat.lines == lines, "A change was not painted"
    assert [cell_len(line) for line in lines] == [width] * height
    assert all(character.isprintable() for line in lines for character in line)


@pytest.mark.parametrize("name", AWKWARD, ids=["closing-tag", "brackets", "escape", "wide", "long"])
def test_users_text_stays_text_on_every_screen(empty, name):
    token = quote(name)
    empty.do(*(f"create {kind} {token}" for kind in ("species", "spell", "magic-item", "area", "store", "journal")))
    empty.do(f"create individual {token} as {token}", f"add {token} to players", f"{token}: buy {token}")
    seat = Seat(empty)
    for keys in EVERY_SCREEN:
        text = seat.type(keys)
        if keys.endswith("<ctrl+p>"):
            text = seat.paste(name)
        assert name.replace("\x1b", "␛")[:11] in text, keys
        assert_whole(seat)


@pytest.mark.parametrize("seed", range(4))
def test_random_keys_with_resizes_break_nothing(starter, seed, tmp_path, monkeypatch):
    (tmp_path / "cwd").mkdir()
    monkeypatch.chdir(tmp_path / "cwd")
    if seed % 2:
        starter.do("grid cave", "set individual Aldric spells Fireball")
    chance, seat = random.Random(seed), Seat(starter)
    monkeypatch.setattr(seat.app, "exit", lambda: None)
    keys = [key for action in ACTIONS.values() for key in action.keys]
    keys += (
        ["enter"] * 30 + ["escape"] * 8 + ["down", "tab", "space"] * 6 + ["backspace", "龍", "[", "-", "0", '"', ","]
    )
    for _ in range(RANDOM_KEYS // 4):
        if chance.random() < 0.02:
            seat.resize(chance.choice([(80, 24), (20, 5), (120, 40), (chance.randint(20, 90), chance.randint(5, 30))]))
        if chance.random() < 0.005:
            seat.pause()
        key, prompt = chance.choice(keys), getattr(seat.screen, "prompt", None)
        names_a_file = prompt and prompt.question.label.startswith(("Import", "Write the log", ":"))
        if not (names_a_file and key == "/"):  # stay inside the test's folder
            seat.send([key])
        assert_whole(seat)
    seat.app.put_away()
    with Game(starter.root) as reopened:
        assert reopened.campaign == starter.campaign
        assert [problem for problem in audit(reopened.store.folder) if not problem.warning] == []
