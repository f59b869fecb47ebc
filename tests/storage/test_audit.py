import pytest

from phantasie_tui.storage.audit import audit
from tests.support.land import area, person, record, way


def findings(game):
    return [str(problem) for problem in audit(game.store.folder)]


def test_what_ships_is_clean(empty, library, starter):
    assert findings(empty) == findings(library) == findings(starter) == []


def test_areas_with_no_exits_at_all_are_clean(empty):
    area(empty, "Hall")
    area(empty, "Moon")
    assert findings(empty) == []


def test_an_exit_that_leads_nowhere_is_found_with_a_guess(empty):
    area(empty, "Hall", way("north", "Yard"), way("down", "Yerd"))
    area(empty, "Yard")
    (found,) = findings(empty)
    assert found.startswith("areas/hall.toml: exits.2.to: the exit leads nowhere")
    assert "did you mean Yard?" in found


def test_keys_that_do_not_exist_are_found_on_doors_and_containers(empty):
    box = {"name": "Sack", "lid": "open", "contents": [{"name": "Box", "lid": "locked", "key": "Tin Key"}]}
    area(empty, "Hall", way("north", "Yard", door="locked", key="Iron Key"), items=[box])
    area(empty, "Yard")
    door, lid = findings(empty)
    assert 'exits.1.key: the key "Iron Key" does not exist' in door
    assert 'items.1.contents.1.key: the key "Tin Key" does not exist' in lid
    person(empty, "Ann", inventory=[{"name": "Bag", "lid": "shut", "contents": [{"name": "iron key"}]}])
    record(empty, "store", "Keys", items=[{"name": "Tin Key"}])
    assert findings(empty) == []


def test_an_area_whose_exits_cannot_be_reached_is_an_error_and_a_loose_one_a_warning(empty):
    area(empty, "Hall", way("north", "Yard"))
    area(empty, "Yard")
    area(empty, "Loft", way("down", "Hall", one_way=True))
    area(empty, "Moon")
    found = audit(empty.store.folder)
    assert [(problem.file, problem.warning) for problem in found] == [
        ("areas/loft.toml", False),
        ("areas/moon.toml", True),
    ]
    assert all("cannot be reached from Hall" in problem.text for problem in found)


def test_an_area_behind_the_party_is_not_lost(empty):
    area(empty, "Cliff", way("down", "Sea", one_way=True))
    area(empty, "Sea")
    empty.do("go down")
    assert findings(empty) == []


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ({"wanderers": [{"weight": 2}]}, "never rolled"),
        ({"weather": [{"name": "Snow", "closes": ["pass"]}]}, 'no exit leads "pass"'),
        ({"exits": [way("south", "Yard")]}, "two of them lead south"),
    ],
)
def test_what_would_never_happen_is_a_warning(empty, fields, warning):
    area(empty, "Hall", way("north", "Moor"), way("east", "Yard"))
    area(empty, "Yard")
    record(empty, "areas", "Moor", **fields)
    (found,) = audit(empty.store.folder)
    assert found.warning
    assert warning in found.text
