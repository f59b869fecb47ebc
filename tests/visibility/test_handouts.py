"""Journal entries in the players' hands."""

import pytest

from tests.players.harness import log, view
from tests.support.game import Game
from tests.ui.seat import Seat


@pytest.fixture
def game(starter):
    starter.do("create journal Letter", "set journal Letter text Come at dusk.")
    return starter


def held(game, character=""):
    return [(handout.title, handout.text) for handout in view(game, character).handouts]


LETTER = [("Letter", "Come at dusk.")]


def test_only_those_named_get_it_or_hear_of_it_and_undo_takes_it_back(game):
    assert game.do("handout letter to Tam, Aldric") == "Letter is handed to Tam and Aldric."
    assert [held(game, who) for who in ("Tam", "Aldric", "Mirelle", "")] == [LETTER, LETTER, [], []]
    assert (log(game, "Tam"), log(game, "Mirelle")) == (["You are given a handout: Letter"], [])
    game.do("undo")
    assert held(game, "Tam") == []


def test_it_outlasts_a_restart_and_renames_and_later_writing_stays_secret(game):
    game.do("handout letter to Tam", "set journal Letter text A trap.", "rename journal Letter to Forgery")
    game.do("rename individual Tam to Tom", "create journal Copy from Forgery")
    game.close()
    with Game(game.root) as game:
        assert held(game, "Tom") == LETTER
        assert "would lose it" in game.refused("delete journal Forgery")
        game.do("handout Forgery")
        assert held(game, "Tom") == held(game) == [("Forgery", "A trap.")]


def test_it_is_taken_back_from_some_or_all(game):
    game.do("handout letter", "set journal Letter text Or dawn.")
    game.do("handout letter to Tam, Aldric", "unhand letter from Tam")
    assert [held(game, who) for who in ("Tam", "Aldric", "Mirelle")] == [[], [("Letter", "Or dawn.")], LETTER]
    assert "was not handed to Tam" in game.refused("unhand letter from Tam")
    game.do("unhand letter")
    assert held(game, "Aldric") == held(game, "Mirelle") == []


def test_a_foe_an_empty_entry_and_a_book_are_refused(game):
    assert "Goblin 1 is no player's character" in game.refused("handout letter to goblin1")
    game.do("create journal Blank")
    assert "is empty" in game.refused("handout blank")
    game.write("journal/book.toml", f'name = "Book"\ntext = "{"x" * 20_001}"\n')
    assert "limit of 20,000" in game.refused("handout book")


def test_the_starters_rumours_go_out_without_their_truth(game):
    outcome = game.run('handout "Rumours at the Inn" to Tam')
    [(_, text)] = held(game, "Tam")
    assert text.startswith("1. The mine shut because the tin ran out.\n2. The stream")
    assert not [word for word in ("True", "False", "Sump", "secret", "Store", "%") if word in text]
    assert "Held back: (False: they left a good seam.)" in outcome.text
    assert (outcome.data["text"], len(outcome.data["held_back"])) == (text, 7)
    assert "would get nothing" in game.refused('handout "Behind the Screen"')


def test_a_copy_that_was_stored_with_its_secrets_is_shown_without_them(game):
    copy = 'title = "Old"\ntext = "Come %%alone%% at dusk."'
    game.write("journal/old.toml", f'name = "Old"\n[[handed]]\n{copy}\n')
    assert held(game) == [("Old", "Come at dusk.")]


def test_the_dialog_shows_what_the_players_will_get(game):
    game.do("set journal Letter text Come %%and die%% at dusk.")
    shown = Seat(game).type("9/Letter\nH")
    assert "They get this, with 1 passage between %% marks held back" in shown
    assert "Come at dusk." in shown


def test_a_key_in_the_journal_hands_it_out_and_takes_it_back(game):
    seat = Seat(game)
    assert "handed to Tam" in seat.type("9/Letter\nHto some\nTam\n")
    assert (held(game, "Tam"), held(game, "Aldric")) == (LETTER, [])
    seat.type("Hback from every\n")
    assert held(game, "Tam") == []


@pytest.mark.parametrize(
    "secret",
    [
        "thread Letter due 2d worth 900",
        "thread Letter due never",
        "resolve Letter failed",
        "thread Plot due 1d",
    ],
)
def test_a_thread_tells_nothing_but_what_was_handed_out(game, secret):
    before = view(game, "Tam")
    game.do("thread Letter due 1d worth 40")
    assert view(game, "Tam") == before
    game.do("handout Letter")
    before = view(game, "Tam")
    game.do(secret)
    assert view(game, "Tam") == before
    assert held(game, "Tam") == LETTER


def test_a_thread_with_no_text_is_handed_out_by_its_name(game):
    game.do("thread Find the ferry due 1d worth 40", 'handout "Find the ferry"')
    assert held(game) == [("Find the ferry", "Find the ferry")]


def test_what_is_held_back_is_told_without_link_marks(game):
    game.do("create journal Scrap", "set journal Scrap text Come soon. %%It is from [[Tam]].%%")
    assert "Held back: It is from Tam." in game.run("handout Scrap").text
