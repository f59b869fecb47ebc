from collections import Counter
from decimal import Decimal

import pytest

from phantasie_tui.rules.dice import Dice, expression
from phantasie_tui.rules.quantities import plain, read_decimal, rounded, tenths
from phantasie_tui.rules.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [("3d6+2", [1, 2, 6], 11), ("-2d6-1", [6, 6], -13), ("D20 - d4", [9, 4], 5), ("d%", [100], 100), (7, [], 7)],
)
def test_each_sign_belongs_to_its_own_term(text, faces, total):
    assert expression(text).roll(Dice(0, 0, faces), "").total == total


@pytest.mark.parametrize("text", ["", "d", "0d6", "2d0", "3d6+", "3 d6", "1.5", "2**9", "1001d6", "d9999999"])
def test_what_is_no_dice_is_refused(text):
    with pytest.raises(Refusal):
        expression(text)


def test_a_die_depends_only_on_the_seed_and_on_how_many_fell_before():
    def faces(seed, thrown, how_many):
        dice = Dice(seed, thrown)
        return [dice.d(100, "") for _ in range(how_many)]

    assert faces(1, 0, 12)[4:] == faces(1, 4, 8) != faces(2, 4, 8)


def test_a_d20_is_fair():
    dice = Dice(1, 0)
    seen = Counter(dice.d(20, "") for _ in range(20_000))
    assert sorted(seen) == list(range(1, 21))
    assert sum((n - 1000) ** 2 / 1000 for n in seen.values()) < 43.8  # chi-squared, 19 degrees, p = 0.001


def test_rounding_is_half_up():
    assert [rounded(Decimal(text)) for text in ("0.5", "2.5", "2.4999")] == [1, 3, 2]


def test_times_are_whole_tenths():
    assert [tenths(time) for time in ("4.5s", "10m", "2H", "1d", "1h30m")] == [45, 6000, 72_000, 864_000, 54_000]


@pytest.mark.parametrize("text", ["5", "-5s", "0.05s", "1e3s", "10001d", "s"])
def test_what_is_no_time_is_refused(text):
    with pytest.raises(Refusal):
        tenths(text)


def test_decimals_are_written_plainly_and_have_four_places():
    assert [plain(read_decimal(text, "")) for text in ("1000", "0.1000", "-0")] == ["1000", "0.1", "0"]
    with pytest.raises(Refusal, match="4 decimal places"):
        read_decimal("0.00001", "Money")
