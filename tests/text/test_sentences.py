import pytest

from tests.support.arena import arena, hand, write


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("parry", "Ann parries: maneuverability 14 to 21."),
        ("roll 2d6 + 1 rolls 3 4", "Rolled 3 and 4 on 2d6+1, making 8."),
        ("check Ann strength +5 rolls 80", "Ann's strength check fails by 5 with an 80, needing 75."),
        ("roll 5", "Rolled 5."),
        ("damage Orc 40", "Orc takes 40 damage and dies."),
        ("modifier Fog on players strikeroll -2 for 90s", "Fog is on Ann and Bob for 1m30s: strikeroll -2."),
        (
            "Bob: cast fly on here",
            "Bob casts Fly. Spell points: 1 spent, 9 left.\nReferee: He goes where a crow could.\n"
            "Fly lies on this place for 1h.",
        ),
        (
            "use wand rolls 1 2",
            "Ann uses Wand: Zap on Orc. Charges left: 1. Damage 3: 1 and 2 on 2d6.\n"
            "Orc takes 3 damage and has 32 of 35.",
        ),
        ("Bob: fight rolls 2 8 11", "Bob hits Orc for 8 with a 2, needing 6. Armour holds on an 11 and stops it all."),
        (
            "thief pick-lock 5 rolls 9",
            "Ann tries to pick a lock at difficulty 5, and passes by 16 with a 9, needing 25.",
        ),
        (
            "fight rolls 6 40 7 2 14",
            "Ann hits Orc for 40 with a 6, needing 6. Armour holds on a 7, leaving 10. "
            "It follows up with a 2 but not a 14, needing 3, for 20 in all. Orc has 15 of 35.",
        ),
        (
            "fight rolls 6 40 7 2 1 3",
            "Ann hits Orc for 40 with a 6, needing 6. Armour holds on a 7, leaving 10. "
            "It follows up with 2, 1 and 3, needing 3, for 40 in all. Orc dies.",
        ),
        ("fall Ann 15 rolls 40", "Ann falls 15 ft and lands unhurt. The agility check passes with a 40, needing 40."),
        ("equip pike", "Ann equips Pike, and puts away Battle Axe."),
        ('modifier "{who}|" on Ann', "{who}| is on Ann."),
    ],
)
def test_the_log_reads_as_english_with_its_dice(empty, command, said):
    game = arena(empty)
    hand(game, "Ann", "Wand", "Pike")
    assert game.do(command) == said


@pytest.mark.parametrize(
    ("amount", "rolls", "said"),
    [("-1d6", "4", "Damage 4 on 1d6."), ("-2d6+1", "3 4", "Damage 6: 3 and 4 on -2d6+1."),
     ("2d6+1", "3 4", "Healing 8: 3 and 4 on 2d6+1.")],
)  # fmt: skip
def test_a_spells_dice_give_their_total_first(empty, amount, rolls, said):
    write(arena(empty), "spells", "Zap", effect={"life_force": amount})
    assert empty.do(f"Bob: cast zap on Orc rolls {rolls}").splitlines()[0].endswith(said)


def test_a_check_gives_way_to_the_damage_that_follows_it_but_not_if_it_is_the_result(empty):
    arena(empty).do("Bob: cast fireball on Orc, Gnoll rolls 1 99")
    step = empty.recent[-1]
    results = [line for n, line in enumerate(step.for_console) if n not in step.asides]
    assert results[1:] == ["Orc takes 8 damage and has 27 of 35.", "Gnoll takes 15 damage and has 20 of 35."]
    assert len(step.asides) == 2
    empty.do("Bob: cast sleep on Orc rolls 1")
    assert empty.recent[-1].asides == []


def test_all_who_join_together_are_one_line_with_copies_in_runs(empty):
    write(arena(empty), "areas", "Yard", individuals=["Goblin x4", "Human x2"])
    assert empty.do("seat Goblin, Human to enemies") == "Joining the enemies: Goblin 1 to 4, Human 1 and Human 2."
