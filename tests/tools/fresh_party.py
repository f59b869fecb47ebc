"""The party that the game is balanced for: four beginners, made as a referee makes them."""

CALLINGS = {"Bryn": "Warrior", "Isolde": "Mage", "Perkin": "Thief", "Osric": "Priest"}


def fresh_party(game, ratio=None):
    """Put four new humans in place of the campaign's players, seated where the table is, and return their names.

    Each has his calling's kit and first spells. The campaign's seed rolls their ratios, unless one is given for all.
    """
    for who in [who for who in game.campaign.individuals if who.player]:
        game.do(f'delete individual "{who.name}" anyway')
    ratios = f" ratios {' '.join([str(ratio)] * 6)}" if ratio else ""
    game.do(*(f"character {name} as {calling} species Human{ratios}" for name, calling in CALLINGS.items()))
    return list(CALLINGS)
