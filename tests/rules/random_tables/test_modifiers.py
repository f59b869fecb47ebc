import pytest

from tests.support.arena import write


@pytest.mark.parametrize(
    ("line", "results"),
    [
        ("+2 rolls 1", ["c"]),
        ("-1 rolls 3", ["b"]),
        ("+9 rolls 2", ["d"]),
        ("-9 rolls 2", ["a"]),
        ("+1 x2 rolls 1 2", ["b", "c"]),
        ("x2 +1 rolls 1 2", ["b", "c"]),
    ],
)
@pytest.mark.parametrize("dice", ["1d4", ""])
def test_a_modifier_moves_the_throw_as_far_as_the_last_or_first_row(game, dice, line, results):
    write(game, "tables", "Omens", dice=dice, rows=[{"text": text} for text in "abcd"])
    assert game.data(f"draw Omens {line}")["results"] == results


def test_a_modifier_steps_over_what_a_d66_cannot_throw(game):
    write(game, "tables", "Omens", dice="d66", rows=[{"range": "11-26", "text": "a"}, {"range": "31-66", "text": "b"}])
    assert game.do("draw Omens +2 rolls 2 5") == "Omens at +2 rolls 31: B"


def test_a_modifier_leaves_the_tables_that_a_row_calls_alone(game):
    write(game, "tables", "Birds", dice="1d2", rows=[{"text": "crow"}, {"text": "owl"}])
    write(game, "tables", "Omens", dice="1d2", rows=[{"text": "rain"}, {"text": "{Birds}"}])
    assert game.do("draw Omens +1 rolls 1 1") == "Omens at +1 rolls 2: Crow"
