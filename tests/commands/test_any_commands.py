"""Seeded runs of every command, with plausible arguments, with those that completion offers, and with junk."""

import random
import re

import pytest

from phantasie_tui.commands.catalogue import COMMANDS
from phantasie_tui.referee import Referee
from phantasie_tui.rules.model.refusal import Refusal
from tests.support.arena import GOODS, MAGIC_ITEMS, SPELLS, arena, hand

pytestmark = pytest.mark.slow

STEPS = 400
JUNK = [
    *("0", "1", "3", "-1", "0.5", "40", "1000000", "1e999", "nan", "x2", "x0", "2d6", "5s", "0.1s", "1h", "²", "٣"),
    *('""', '"', '" "', ",", ":", "#2", "a#0", ".", "-", "[/]", "{who}", "龍", "\x1b[2J", "\0", "\udcff", '"a\\nb"'),
    *("all", "to", "on", "for", "in", "from", "except", "anyway", "rolls", "inventory.1", "items.1.contents.new"),
]
NAMES = ["Ann", "Bob", "Orc", "Gnoll", "goblin1", "goblin2"]
WORDS = {
    "NAME": NAMES,
    "WHO": [*NAMES, "players", "enemies", "everyone", "goblins", "Ann, Orc"],
    "ITEM": [f'"{name}"' for name in [*(good["name"] for good in GOODS), *MAGIC_ITEMS]]
    + ["money", "sack", "wand", "ale"],
    "SPELL": list(SPELLS),
    "N": ["1", "2", "9", "40"],
    "TIME": ["0.1s", "5s", "30s", "10m"],
    "SIDE": ["players", "enemies"],
    "PLACE": ["floor", "sack", "chest", "Ann", "Bob", "sack in Ann"],
    "CELL": ["b2", "e5", "h7"],
    "AREA": ["Yard", "Cellar"],
    "DOOR": ["north", "chest"],
    "WAY": ["north", "south"],
    "PAGE": [
        r'"## Cellar\n- down: Well, locked\n- items: 2 Sack, 5 silver\n- here: 1d3 Goblin\n### Orc\n- level: 9"',
        r'"## Yard\n> Mud.\n- north: Cellar, shut\n- trap: Pit, 1d6\n### Gnoll\n- carries: Wand"',
        r'"## Ann (person)\n- constitution: 20\n## Ditch (table)\n1. 1d4 Goblin\n2. Nothing"',
        r'"## Well\n- up: Cellar\n- container: Chest, locked\n  - Bow\n### Newt\n- species: Goblin"',
    ],
}
PLAUSIBLE = """next; next; next; fight; fight; fight NAME; sneak; sneak NAME anyway
parry; skip; add Goblin x2 to SIDE; add NAME to SIDE
remove NAME; side WHO for TIME; surprise WHO; hide WHO; cast SPELL on WHO anyway; cast SPELL anyway; use ITEM on WHO
damage WHO N; heal WHO N anyway; revive WHO; fall WHO N; thief pick-pocket; wait TIME; rest anyway; event Bell in TIME
modifier Fire on here life -1 every 5s for TIME; condition Held on here; thief set-trap; thief take-trap
modifier Mud on WHO helpless until hurt for TIME; modifier Rot on WHO life -1d4 every 5s for TIME; end SPELL on WHO
buy N ITEM for 0; buy ITEM for 0; sell ITEM; equip ITEM; give ITEM to PLACE; give everything to PLACE; drop ITEM
eat; eat ITEM; drink ITEM; drop all weapons except ITEM; give treasure to PLACE; sell all armour; loot weapons
take everything from PLACE; move ITEM from PLACE to PLACE; pay WHO 123; change; share; loot; finish; train magic free
learn SPELL; learn SPELL free
identify ITEM; identify all; identify all from PLACE; modifier Hex on WHO damage -2 life -1 every 5s for TIME secret
go WAY anyway; go WAY with NAME anyway; switch; seat; reroll; undo; redo; set individual NAME wounds N; play; flee
grapple; trip NAME; disarm; snatch; escape; subdue; surrender NAME; condition held on WHO; rule edition 2; auto
withdraw; condition dumb on WHO; condition deaf on WHO
rename individual NAME to NAME; delete individual NAME anyway; create individual NAME; delete spell SPELL anyway
grid room; grid off; walk to CELL; walk along CELL CELL
place NAME at CELL; void N; amend N rolls 1; amend N to parry; hire NAME for N
dismiss NAME; draw Ditch; draw Ditch +2
bring; go WAY for TIME anyway; go back; trust NAME; handout Rumour; character Kit
thread Rumour due TIME worth N; thread Debt due dawn; resolve Rumour; resolve Debt failed; wait noon
talk NAME; about NAME; note Hm; find NAME; find ITEM; adjourn; previously; handout previously
stranger; stranger Kit; absent NAME; present NAME; carry NAME; put-down NAME; party
stock AREA, AREA from Ditch; adventure Short Weight; join AREA east: Vestry, shut
fight NAME along CELL; thief set-trap at CELL; threads; end Fire on here; unhand Rumour; untrust NAME; face NAME
attacker NAME; defender NAME; reveal WHO; reveal floor; check WHO strength; roll 2d6; retime Bell to TIME; unequip ITEM
gather; award WHO N; paint wall CELL; meet Goblin; wander; enter AREA; travel AREA; dig west Crypt; light ITEM; reset
open DOOR; shut DOOR; lock DOOR anyway; unlock DOOR anyway; forge Goblin level 2; roll-ratios NAME; say Hark
drink Ale; thief set-trap rolls 1; thief take-trap rolls 1; damage NAME 99; carry NAME; put-down NAME; grid room
whisper NAME Psst; alias NAME as a shape; unalias NAME; rolls public
write PAGE; write PAGE; write PAGE; page area Cellar; page individual NAME"""
PATTERNS = re.split(r"; |\n", PLAUSIBLE)
# These read or write files outside the campaign, or take seconds. They have tests of their own.
LEFT_OUT = {"import", "export", "simulate", "balance", "playtest", "invite"}


def plausible(chance, game, words=WORDS):
    pattern = chance.choice(PATTERNS)
    return re.sub(r"[A-Z]+\b", lambda word: chance.choice(words[word[0]]), pattern)


def offered(chance, game):
    line = chance.choice(sorted(set(COMMANDS) - LEFT_OUT))
    for _ in range(chance.randrange(7)):
        offers = game.complete(f"{line} ")[1]
        if not offers and chance.random() < 0.3:
            break
        line += " " + chance.choice(offers if offers and chance.random() < 0.9 else JUNK)
    return line


def spoilt(chance, game):
    words = chance.choice([plausible, offered])(chance, game).split(" ")
    words[chance.randrange(len(words))] = chance.choice(JUNK)
    return " ".join(words)


def play(game, seed, steps=STEPS):
    chance = random.Random(seed)
    for _ in range(steps):
        line = chance.choice([plausible, plausible, offered, offered, spoilt])(chance, game)
        line = f"{chance.choice(NAMES)}: {line}" if chance.random() < 0.2 else line
        before = game.campaign
        try:
            game.complete(line[: chance.randrange(len(line) + 1)])
            assert game.run(line).text
        except Refusal as refusal:
            assert game.campaign == before, line
            assert "\n" not in str(refusal), line
        except Exception as error:
            error.add_note(f"The command was {line!r}")
            raise


def furnished(empty):
    game = arena(empty)
    hand(game, "Ann", "Sack x2", "Wand", "Potion", "+Amulet")
    hand(game, "Bob", "+Bow", "Arrow x5", "Chest")
    game.do("dig north Cellar", "set area Cellar dark yes", "set area Cellar individuals Goblin x2")
    game.do("create journal Rumour", "set journal Rumour text They come at night.")
    for fields in "new 2,Loaf", "loaf.fare food", "new 2,Ale", "ale.fare drink", "new 1,Jaws", "jaws.traps.new Jaws":
        game.do(*(f"set individual {who} inventory.{fields}" for who in ("Ann", "Bob")))
    game.do("set area Yard items.new Flame Sword")
    rows = ['text = "{1d4} goblins"\nwho = "Goblin x1d2"', 'text = "A purse"\nmoney = "2d6"']
    game.write("tables/ditch.toml", 'name = "Ditch"\n' + "".join(f"[[rows]]\n{row}\n" for row in rows))
    return game


@pytest.mark.parametrize("seed", range(4))
def test_any_commands_are_done_or_refused_are_on_disk_and_can_all_be_undone(
    empty, seed, tmp_path, monkeypatch, few_fights
):
    monkeypatch.chdir(tmp_path)  # where `log to FILE` writes
    game = furnished(empty)
    first, files, steps = game.campaign, game.files(), len(game.steps())
    game.do(*["roll d6"] * 40)  # so that no stray undo reaches the furnishing
    play(game, seed)
    with Referee(game.root, use_cache=False) as reopened:
        assert reopened.campaign == game.campaign
    while len(game.steps()) > steps:
        game.do("undo")
    assert game.campaign == first
    assert game.files() == files
