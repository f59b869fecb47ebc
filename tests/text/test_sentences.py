import pytest

from tests.support.arena import arena, hand


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("parry", "Ann parries: maneuverability 14 to 21."),
        ("roll 2d6 + 1 rolls 3 4", "Rolled 2d6+1 (3, 4) = 8."),
        ("check Ann strength +5 rolls 80", "Ann's strength check fails by 5 (80, needed 75)."),
        ("damage Orc 40", "Orc takes 40 damage. Orc dies."),
        ("modifier Fog on players strikeroll -2 for 90s", "Fog is on Ann and Bob for 1m30s: strikeroll -2."),
        (
            "Bob: cast fly on here",
            "Bob casts Fly. Spell points: 1 spent, 9 left.\nReferee: He goes where a crow could.\n"
            "Fly lies on this place for 1h.",
        ),
        (
            "use wand rolls 1 2",
            "Ann uses Wand: Zap on Orc. Charges left: 1. Life force: -2d6 (1, 2) = -3.\n"
            "Orc takes 3 damage. Orc has 32 of 35.",
        ),
        ("Bob: fight rolls 2 8 11", "Bob hits Orc: 2, needed 6. Damage 8. Armour holds (11): 30 stops it all."),
        ("thief pick-lock 5 rolls 9", "Ann tries to pick a lock, difficulty 5, and passes by 16 (9, needed 25)."),
        ("equip pike", "Ann equips Pike, and puts away Battle Axe."),
        ('modifier "{who}|" on Ann', "{who}| is on Ann."),
    ],
)
def test_the_log_reads_as_english_with_its_dice(empty, command, said):
    game = arena(empty)
    hand(game, "Ann", "Wand", "Pike")
    assert game.do(command) == said
