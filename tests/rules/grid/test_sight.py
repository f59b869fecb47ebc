import random

import pytest

from phantasie_tui.rules.grid.sight import in_sight, visible_from
from phantasie_tui.rules.grid.terrain import terrain_from
from phantasie_tui.rules.model.grid_picture import cell_name, cell_named


def sees(picture, a, b):
    return in_sight(terrain_from(picture), cell_named(a), cell_named(b))


def view(picture, cell, limit=None):
    return {cell_name(seen) for seen in visible_from(terrain_from(picture), cell_named(cell), limit)}


@pytest.mark.parametrize("symbol", "# +%/\\*")
def test_walls_shut_doors_mirrors_and_screens_stop_sight(symbol):
    assert not sees(f".{symbol}.", "a1", "c1")
    assert view(f".{symbol}.", "a1") == {"a1", "b1"}


@pytest.mark.parametrize("symbol", ".~='")
def test_sight_passes_rough_ground_tables_and_open_doors(symbol):
    assert sees(f".{symbol}.", "a1", "c1")


def test_sight_passes_one_corner_but_never_slips_between_two():
    assert sees(".#\n..", "a1", "b2")
    assert not sees(".#\n#.", "a1", "b2")
    assert view(".#.\n#..\n...", "a1") == {"a1", "b1", "a2"}


def test_a_room_is_seen_whole_with_its_corners():
    assert len(view("#####\n#...#\n#...#\n#####", "b2")) == 5 * 4


def test_a_limit_counts_diagonals_as_seven_and_a_half_feet():
    assert view("...\n...\n...", "a1", 10) == {"a1", "b1", "c1", "a2", "b2", "a3"}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_sight_is_symmetric_and_the_quick_test_of_a_pair_agrees(seed):
    chance, rock = random.Random(seed), 0.05 + seed * 0.03
    terrain = terrain_from("\n".join("".join(".#"[chance.random() < rock] for _ in range(17)) for _ in range(11)))
    views = {cell: visible_from(terrain, cell) for cell in terrain.clear}
    for a, seen in views.items():
        assert seen & terrain.clear == {b for b in views if in_sight(terrain, a, b)}
        assert all(a in views[b] for b in seen & terrain.clear)
