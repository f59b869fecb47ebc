import pytest

from phantasie_tui.commands.catalogue import COMMANDS


@pytest.mark.parametrize(
    ("text", "start", "offers"),
    [
        ("par", 0, ["parry", "party"]),
        ("Bob: sne", 5, ["sneak"]),
        ("add Gob", 4, ["Goblin"]),
        ("add Goblin x2 ", 14, ["to"]),
        ("add Goblin to ", 14, ["players", "enemies"]),
        ("damage Ann, gn", 12, ["Gnoll"]),
        ("damage hum", 7, ["Humans"]),
        ("equip ax", 6, ['"Battle Axe"']),
        ('equip "Battle A', 6, ['"Battle Axe"']),
        ("Bob: cast fi", 10, ["Fireball"]),
        ("Bob: cast zap on or", 17, ["Orc"]),
        ("give mon", 5, ["money"]),
        ("give 5 mon", 7, ["money"]),
        ("set individual Ann ratio.st", 19, ["ratio.strength"]),
        ("set spell Zap on_pass ", 22, ["negates", "halves"]),
        ("rule damage", 5, ["damage_roll"]),
        ("nonsense ", 9, []),
    ],
)
def test_completion_offers_what_the_command_wants_next(game, text, start, offers):
    assert game.complete(text) == (start, offers)


def test_completing_any_command_does_nothing(game):
    game.do("skip")
    before = game.files()
    for name in COMMANDS:
        line = f"{name} "
        for _ in range(4):
            line += "".join(game.complete(line)[1][:1]) + " "
    assert (game.files(), len(game.steps())) == (before, 1)
