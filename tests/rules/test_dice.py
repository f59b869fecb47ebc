from collections import Counter
from decimal import Decimal

import pytest

from phantasie_tui.rules.dice import Dice, expression
from phantasie_tui.rules.equipment import counted
from phantasie_tui.rules.quantities import plain_number, read_decimal, rounded, tenths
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


@pytest.mark.parametrize(
    ("text", "faces", "total", "least", "most"),
    [
        ("1d8+-2", [5], 3, -1, 6),
        ("1d8 - -2", [5], 7, 3, 10),
        ("1D6", [4], 4, 1, 6),
        ("1d6 + 1", [4], 5, 2, 7),
        ("1d6 – 1", [4], 3, 0, 5),
        ("2d%", [100, 1], 101, 2, 200),
        *((text, [3, 4], 70, 20, 120) for text in ("2d6x10", "2d6*10", "2d6 × 10", "2D6 X 10", "10x2d6", "2d6x2x5")),
        ("(2d6+3)x10", [3, 4], 100, 50, 150),
        ("( 2d6 + 3 ) x 10", [3, 4], 100, 50, 150),
        ("2d6+3x10", [3, 4], 37, 32, 42),
        ("-(d4-d6)x2", [1, 6], 10, -6, 10),
        ("d4x-3", [2], -6, -12, -3),
    ],
)
def test_dice_are_read_as_people_write_them(text, faces, total, least, most):
    dice = expression(text)
    assert dice.roll(Dice(0, 0, faces), "").total == total
    assert (dice.least, dice.most, dice.mean) == (least, most, (least + most) / 2)
    uniform = iter((face - 0.5) / abs(sides) for face, sides in zip(faces, dice.dice, strict=True))
    assert dice.draw(lambda: next(uniform)) == total
    assert expression(dice.amount) == dice


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2d6x100000", "limit of 1,000,000"),
        ("-2d6x1000x1000", "limit of 1,000,000"),
        ("1001x1000", "limit of 1,000,000"),
        ("(600d6)x2+(401d6)", "limit of 1,000 dice"),
        ("(" * 5000 + "1", "limit of 8"),
        ("d6xd6", "dice by dice"),
        *((text, "nor dice") for text in ("2d6x", "x2", "(2d6", "2d6)", "()", "2(d6)", "%", "2x6", "d6+--1")),
    ],
    ids=lambda text: text[:20],
)
def test_products_and_brackets_have_limits(text, cause):
    with pytest.raises(Refusal, match=cause):
        expression(text)


@pytest.mark.parametrize(
    ("entry", "name", "count"),
    [
        ("Wolf x1d3 + 1", "Wolf", "1d3 + 1"),
        ("Wolf xd%", "Wolf", "d%"),
        ("Wolf × 1D3", "Wolf", "1D3"),
        ("Arrow x(1d4+1) x 10", "Arrow", "(1d4+1) x 10"),
        ("Plank 2 x4 x3", "Plank 2 x4", "3"),
        ("Ring x ray", "Ring x ray", ""),
    ],
)
def test_a_count_is_split_from_its_name(entry, name, count):
    assert counted(entry) == (name, count)


@pytest.mark.parametrize("dice", ["1d6 + 4", "1D6 +4", "1d6+ 4", "1d6 × 2", "1d6 x2", "(1d6 – 2) * 4", "1d6 + 6 + -2"])
def test_commands_take_dice_with_spaces(starter, dice):
    assert starter.data(f"roll {dice} rolls 4")["total"] == 8
    starter.do("damage Brother Odo 1", f"damage Brother Odo {dice} rolls 4")
    assert starter.campaign.individuals["Brother Odo"].wounds == 9
    starter.do(f"heal Brother Odo {dice} rolls 4")
    assert starter.campaign.individuals["Brother Odo"].wounds == 1
    starter.do("damage Tam 10", f"modifier Balm on Tam life {dice} every 1s for 1s", "withdraw", "wait 1s rolls 4")
    assert starter.campaign.individuals["Tam"].wounds == 2


def test_a_number_in_a_name_is_not_added_to_the_amount(starter):
    starter.do("remove goblin1, goblin3, goblin4", "damage Goblin 2 +1")
    assert starter.campaign.individuals["Goblin 2"].wounds == 1


def test_fields_files_and_imports_take_the_same_dice(starter, tmp_path):
    starter.do("set species Wolf money 2d1 × 10", "create area Den", "set area Den individuals.new Wolf x1d1 + 1")
    starter.write("areas/pit.toml", 'name = "Pit"\nindividuals = ["Wolf x(1D1 + 1) × 2"]')
    starter.do("withdraw", "enter Den seat", "withdraw", "enter Pit seat")
    wolves = [who for who in starter.campaign.individuals if who.name.startswith("Wolf ")]
    assert [wolf.money for wolf in wolves] == [20] * 6
    assert starter.problems == []
    (tmp_path / "species.txt").write_text("Name: Miser\nHeight: 5\nMoney: (2D6 – 1) × 10\n", encoding="utf-8")
    starter.do(f'import "{tmp_path / "species.txt"}" kind species')
    assert starter.campaign.species["Miser"].money == "(2d6-1)x10"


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
    assert [plain_number(read_decimal(text, "")) for text in ("1000", "0.1000", "-0")] == ["1000", "0.1", "0"]
    with pytest.raises(Refusal, match="4 decimal places"):
        read_decimal("0.00001", "Money")
