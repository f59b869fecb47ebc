import pytest

from phantasie_tui.drawing.log_rows import rows_of
from phantasie_tui.drawing.rows import wrap_row
from tests.support.arena import arena


def shown(game, command, **how):
    game.do(command)
    return rows_of(game.recent[-1], "", **how)[0]


# Ann needs 20 - 14 = 6, and 3 to follow up. Orc has 35 life force, and his armour stops 30.
@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("fight rolls 7", "Ann misses Orc (7 vs 6)"),
        ("fight rolls 2 40 11 20", "Orc −10, 25/35  Ann hits (2 vs 6) for 40, armour stops 30 (11), once (20 vs 3)"),
        ("fight rolls 2 40 11 3 9", "Orc −20, 15/35  Ann hits (2 vs 6) for 40, armour stops 30 (11), ×2 (3 9 vs 3)"),
        ("fight rolls 2 40 5", "Orc −40, dead  Ann hits (2 vs 6) for 40, past armour (5)"),
        ("Bob: fight rolls 2 8 11", "Orc is unharmed  Bob hits (2 vs 6) for 8, armour stops 8 (11)"),
        ("damage Bob 4", "Bob −4, 31/35"),
        ("check Ann strength rolls 60", "Ann passes by 10  strength (60 vs 70)"),
        ("parry", "Ann parries: maneuverability 14 to 21."),
    ],
)
def test_a_line_leads_with_its_result(empty, command, words):
    assert "".join(text for text, _ in shown(arena(empty), command)) == words


def test_a_death_stands_out_and_an_old_line_leaves_its_dice_out(empty):
    row = shown(arena(empty), "fight rolls 2 40 5", with_dice=False)
    assert row == (("Orc −40, dead", "danger"), ("  Ann hits", "dice"))


def test_wrapping_keeps_each_parts_look():
    rows = wrap_row((("Orc −40,", "strong"), (" Ann hits him hard", "dice")), 12, hanging=2)
    assert rows == [
        (("Orc −40,", "strong"), (" Ann", "dice")),
        (("  ", ""), ("hits him", "dice")),
        (("  ", ""), ("hard", "dice")),
    ]
