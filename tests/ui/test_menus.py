"""Each item of the rulings' and the thieves' menus ends in its command."""

import pytest


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "command"),
    [
        ("bcheck\nagi\n-5\n", 'check "Goblin 1" agility -5'),
        ("bfall\n2\n", 'fall "Goblin 1" 2'),
        ("bsurprise\n", 'surprise "Goblin 1"'),
        ("bhide\n", 'hide "Goblin 1"'),
        ("bchange\n1m\n", 'side "Goblin 1" for 1m'),
        ("balias\na sneak\n", 'alias "Goblin 1" as a sneak'),
        ("bflee\n", 'flee "Goblin 1"'),
        ("bsurrender\n", 'surrender "Goblin 1"'),
        ("bwithdraw\n", "withdraw"),
        ("baward\n5\n", 'award "Goblin 1" 5'),
        ("broll\n\n", "roll d20"),
        ("tpick pocket\npurse\n", '"Aldric": thief pick-pocket'),
        ("thide\n", '"Aldric": thief hide'),
        ("tclimb\n10\n", '"Aldric": thief climb 10'),
        ("tfind\nsomething\n\n", '"Aldric": thief find-trap 0'),
    ],
)
def test_a_menus_item_runs_its_command(seat, keys, command):
    seat.press(keys)
    assert seat.last_command == command
