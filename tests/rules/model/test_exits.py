"""The ways between areas."""

from phantasie_tui.rules.model.exits import all_ways, ways_from
from phantasie_tui.rules.model.records import Area, Exit
from phantasie_tui.rules.model.shelf import Shelf, fold


def test_all_ways_are_each_areas_own_and_then_the_ways_back_that_it_does_not_write():
    yard = Area("Yard", exits=(Exit("n", "tower"), Exit("down", "Well", one_way=True), Exit("east", "Nowhere")))
    tower = Area("Tower", exits=(Exit("South", "Yard"), Exit("stair", "Well", back="ladder")))
    areas = Shelf([yard, tower, Area("Well"), Area("Attic", exits=(Exit("d", "Tower"),))])
    assert all_ways(areas) == {
        "attic": [("down", "tower")],
        "tower": [("south", "yard"), ("stair", "well"), ("up", "attic")],
        "well": [("ladder", "tower")],
        "yard": [("north", "tower"), ("down", "well"), ("east", "nowhere")],
    }
    one_by_one = {fold(area.name): [(way.direction, fold(way.to)) for way in ways_from(areas, area)] for area in areas}
    assert all_ways(areas) == one_by_one
