import pytest

from tests.support.land import area, person


@pytest.mark.parametrize("commands", [["enter Inn", "seat"], ["enter Inn seat"]])
@pytest.mark.parametrize(
    ("fields", "side"),
    [
        ({"attitude": "friendly"}, "players"),
        ({"attitude": "friendly", "alignment": -400}, "players"),
        ({"attitude": "hostile", "alignment": 400}, "enemies"),
        ({"alignment": 400}, "players"),
        ({}, "enemies"),
    ],
)
def test_attitude_decides_the_side_and_alignment_that_of_the_neutral(empty, commands, fields, side):
    person(empty, "Ann", "players", player=True)
    person(empty, "Wat", **fields)
    area(empty, "Inn", individuals=["Wat"])
    empty.do(*commands)
    assert empty.campaign.seat("Wat").side == side
