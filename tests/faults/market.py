"""A small campaign in which every command of a run touches several files."""

from collections import Counter

from tests.support.game import Game

ROUND = [
    "ann: give 7 money to bo",
    "bo: give 3 arrow to cy",
    "cy: drop 2 arrow",
    "add rat x3 to enemies",
    "rename individual ann to Anne",
    "anne: take 1 arrow",
    "share",
    "undo 2",
    "redo",
    "remove rats",
    "undo 3",
    "bo: drop 1 arrow",
    "branch 1",
    "branch 2",
    "branch 1",
    "rename individual anne to Ann",
    "cy: drop 5 money",
    "bo: give 4 arrow to ann",
    "ann: drop 3 money",
    "amend 3 to cy: give 9 money to bo",
    "void 3",
    "draw Ditch",
    "bring to enemies",
    "grid room",
    "handout Rumour",
    "remove rats",
    "unhand Rumour",
    "grid off",
]
# The story, the party and the rarer rulings. Unlike the round, it makes goods and uses them up.
ERRAND = """
    thread Debt due 1h worth 30
    stranger Kit
    talk Kit
    note Kit lies.
    absent Cy
    present Cy
    Ann: eat
    Ann: drink Ale
    set area Market items.new Ring
    Ann: take Ring
    identify all
    Ann: learn Glimmer free
    modifier Smoke on here strikeroll -1 life -1 every 5s for 10s
    Ann: thief set-trap rolls 1
    Ann: thief take-trap
    grid room
    place Ann at b2
    Ann: walk along c2 c3
    grid off
    add Kit to enemies
    pay Kit 9
    Ann: snatch Kit rolls 1 1 100
    remove Kit
    damage Bo 999
    Ann: carry Bo
    Ann: put-down Bo
    revive Bo
    rename individual Kit to Kat
    join Market east: Vestry
    write "## Loft\\n- down: Vestry"
    resolve Debt
    adjourn
    void 2
    undo 3
    redo 2
    stock Vestry from Ditch easy
    adventure Short Weight
    undo
""".strip().split("\n    ")


def open_market(root, script=()):
    game = Game.new(root, "empty")
    game.write("species/rat.toml", 'name = "Rat"\n')
    game.write("areas/market.toml", 'name = "Market"\n')
    game.write("tables/ditch.toml", 'name = "Ditch"\n[[rows]]\ntext = "Rats"\nwho = "Rat x1d2"\n')
    game.write("journal/rumour.toml", 'name = "Rumour"\ntext = "They come at night."\n')
    for name in "Ann", "Bo", "Cy":
        lines = [f'name = "{name}"', "player = true", "money = 500", "[[inventory]]", 'name = "Arrow"', "count = 50"]
        game.write(f"individuals/{name.lower()}.toml", "\n".join(lines))
    game.do(*(f"add {name} to players" for name in ("ann", "bo", "cy")))
    if ERRAND[0] in script:
        _furnish_for_the_errand(game)
    return game


def _furnish_for_the_errand(game):
    game.write("spells/glimmer.toml", 'name = "Glimmer"\nlevel = 0\n')
    game.write("magic-items/ring.toml", 'name = "Ring"\nenchantment = { protection = 1 }\n')
    goods = [
        '{ name = "Loaf", fare = "food" }',
        '{ name = "Ale", fare = "drink" }',
        '{ name = "Jaws", traps = [{ name = "Jaws", damage = 6, state = "disarmed" }] }',
    ]
    sheet = ['name = "Ann"', "player = true", "levels = { thieving = 2 }", f"inventory = [{', '.join(goods)}]"]
    game.write("individuals/ann.toml", "\n".join(sheet))


def assert_conserved(campaign):
    goods = Counter()
    for holder in *campaign.individuals, *campaign.areas:
        goods["money"] += holder.money
        for item in getattr(holder, "inventory", None) or getattr(holder, "items", ()):
            goods[item.name] += item.count
    assert goods == {"money": 1500, "Arrow": 150}


def state_of(game):
    return game.campaign, game.files(), game.steps(), game.branches()


def assert_branches_are_whole(game, states):
    """Turning to the oldest each time goes round them all, and each must end as the unharmed run once stood."""
    count = len(game.branches())
    for _ in range(count):
        game.do(f"branch {count}")
        assert state_of(game)[:3] in [state[:3] for state in states]
