"""A player's own notes."""

from phantasie_tui.commands.player_moves.notebooks import FILE, Notebooks
from tests.support.playing import Player, proposed


def kept(game, who):
    """What the running console has, which must be what one that starts now would find."""
    assert game.waiting_moves.notes_of(who) == Notebooks(game).of(who)
    return game.waiting_moves.notes_of(who)


def test_notes_last_are_his_alone_and_leave_his_move_standing(game):
    game.do("next")
    ann, head = Player(game, "Ann"), game.head
    ann.send("parry")
    for text in "The orc lies", 'Owe Bob 5"; damage Bob 9', "The orc limps":
        ann.send("note", text)
    assert ann.refused("strike", "the orc") == "Say which note"
    ann.send("strike", "the orc lie")
    assert (game.head, proposed(game)) == (head, ['"Ann": parry'])
    game.do("undo")
    assert (kept(game, "Ann"), kept(game, "Bob")) == (('Owe Bob 5"; damage Bob 9', "The orc limps"), ())
    assert Player(game, "Bob").refused("strike", "The orc limps") == "You have no such note"


def test_notes_follow_a_rename_and_its_undo(game):
    game.do("rename individual Ann to Anna")
    Player(game, "Anna").send("note", "Mine")
    game.do("undo")
    assert kept(game, "Ann") == ("Mine",)
    game.do("rename individual Ann to Zoe", "rename individual Bob to Ann")
    assert (kept(game, "Zoe"), kept(game, "Ann")) == (("Mine",), ())


def test_a_namesake_does_not_read_the_notes_of_the_deleted(game):
    Player(game, "Ann").send("note", "Mine")
    game.do("remove Ann", "delete individual Ann anyway", "rename individual Bob to Ann")
    assert kept(game, "Ann") == ()
    game.do("undo 3")
    assert kept(game, "Ann") == ("Mine",)


def test_a_full_notebook_says_so(game, monkeypatch):
    monkeypatch.setattr(f"{Notebooks.__module__}.MOST_NOTES", 1)
    ann = Player(game, "Ann")
    ann.send("note", "One")
    assert ann.refused("note", "Two").startswith("The limit is 1 ")


def test_a_damaged_file_is_not_written_over(game):
    game.do("next")
    file = game.root / ".phantasie" / FILE
    file.write_text('{"notes": {"ann": ["Mi')
    assert "cannot be read" in Player(game, "Ann").refused("note", "More")
    assert file.read_text() == '{"notes": {"ann": ["Mi'
