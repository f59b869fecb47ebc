"""Over seeded runs of every other command, nothing that the referee wrote or the party held is lost."""

import os
import random
import re
from collections import Counter

import msgspec
import pytest

from phantasie_tui.rules import events
from phantasie_tui.rules.bookkeeping.before_play import as_written, is_inhabitant
from phantasie_tui.rules.model.campaign import Campaign
from phantasie_tui.rules.model.refusal import Refusal
from tests.commands.test_any_commands import furnished, offered, plausible
from tests.support.arena import hand

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("PHANTASIE_SEEDS", "3")))
STEPS = 300
# Nobody else has these or so much money, so any that is missing was the party's.
THE_PARTYS = ("Cestus", "Pike", "Dart", "Silver Dagger")
SMALL_CHANGE = 2000
MAY_DESTROY = {"delete", "undo", "redo", "branch", "void", "amend", "set"}
REPLACE_OR_USE_UP = {"rename", "alias", "unalias", "light", "use", "eat", "drink"}
RISKY = """reset; reset AREA; reset AREA anyway; remove WHO; remove ONE; remove ONE; withdraw; finish; flee ONE anyway
dismiss ONE; hire ONE anyway; damage ONE 99; damage enemies 99; revive players; loot; seat; seat; surrender ONE
enter AREA; enter AREA seat; go WAY anyway; go WAY with ONE anyway; switch; side ONE; add Goblin x2 to SIDE
add ONE to SIDE; add Ann to players; add Bob to players; add Orc x1 to SIDE; add Goblin x30 to enemies
OURS: give THING to ONE; OURS: give THING to ONE; OURS: drop THING; OURS: give THING to BOX anyway; ONE: drop everything
ONE: take everything anyway; ONE: give everything to ONE; ONE: take everything from BOX anyway; OURS: drop sack
ONE: change; OURS: change
ONE: take everything from ONE; move everything from floor to area AREA; ONE: give everything to BOX anyway; share WHO
set individual ONE notes MARK; set individual ONE description MARK; set individual ONE inventory.new 1,MARK,1,0
set individual ONE inventory.1.description MARK; set individual ONE abilities.new MARK; set area AREA notes MARK
set area AREA items.new 1,MARK,1,0; set area AREA items.1.description MARK; set area AREA items.2.description MARK
set area AREA individuals.new ONE; rename individual ONE to MARK; note MARK; set individual ONE alias MARK
write "## AREA\\n- items: MARK\\n- here: 2 Goblin\\n### Orc"; write "## AREA\\n- container: Barrel\\n  - MARK"
write "## Gnoll (person)\\n- carries: MARK, Sack\\n- ability: MARK"; write "## MARK\\n- up: AREA\\n### Gnoll\""""


def risky(chance, game, n):
    campaign = game.campaign
    about = [*(seat.name for seat in campaign.table.here.seats), *campaign.area.individuals]
    words = {
        "ONE": [f'"{name}"' for name in [*chance.sample(about, min(4, len(about))), "Orc", "Gnoll"]],
        "OURS": ["Ann", "Bob"],
        "WHO": ["players", "enemies", "goblins", "everyone"],
        "AREA": ["Yard", "Cellar"],
        "WAY": ["north", "south"],
        "SIDE": ["players", "enemies"],
        "THING": [*(f'"{name}"' for name in THE_PARTYS), "10000 money", "sack"],
        "BOX": ["sack", "barrel"],
        "MARK": [f"Mark{n}q"],
    }
    return re.sub(r"[A-Z]{3,}", lambda word: chance.choice(words[word[0]]), chance.choice(re.split(r"; |\n", RISKY)))


def writing(campaign):
    records = [record for shelf in campaign.shelves.values() for record in shelf]
    return set(re.findall(r"Mark\d+q", msgspec.json.encode(records).decode()))


def goods(campaign):
    """What lies about or is carried. A design's memory of a thing does not count."""
    found = Counter()

    def add(items, money, pieces):
        found["money"] += money * pieces
        for item in items:
            found[item.name] += item.count * pieces
            found["money"] += item.count * pieces * item.value * item.name.endswith(" Piece")
            add(item.contents, item.money, item.count * pieces)

    for who in campaign.individuals:
        add(who.inventory, who.money, 1)
    for area in campaign.areas:
        add(area.items, area.money, 1)
    return found


def in_written_versions(campaign, name):
    """A line that the referee has edited is stock from then on, and the next reset of its place brings it back."""
    stock = [as_written(campaign, area) for area in campaign.areas]
    stock += [as_written(campaign, who) for who in campaign.individuals if is_inhabitant(campaign, who)]
    return goods(Campaign(campaign.rules).put(*stock))[name]


def in_two_places(campaign):
    listed = Counter(entry for area in campaign.areas for entry in area.individuals if entry in campaign.individuals)
    return [name for name, count in listed.items() if count > 1]


def is_spending(event):
    return isinstance(event, events.Sold | events.Bought | events.Charged)


@pytest.mark.parametrize("seed", SEEDS)
def test_only_delete_destroys(empty, seed, tmp_path, monkeypatch, few_fights):
    monkeypatch.chdir(tmp_path)  # where `log to FILE` writes
    game, chance = furnished(empty), random.Random(seed)
    for who in "Ann", "Bob":
        hand(game, who, *(f"{name} x9" for name in THE_PARTYS), "Sack x3")
        game.do(f"pay {who} 200000")
    game.do(
        "set area Cellar individuals.new Gnoll", "set area Cellar items.new Sack", "set area Yard items.new 1,Barrel"
    )
    game.do("set area Yard items.barrel.lid open", "set area Yard individuals.new Orc")
    played = []
    for n in range(STEPS):
        line = risky(chance, game, n) if chance.random() < 0.8 else chance.choice([plausible, offered])(chance, game)
        before = game.campaign
        try:
            outcome = game.run(line)
        except Refusal:
            continue
        played.append(line)
        story = "\n".join(played[-12:])
        assert not in_two_places(game.campaign), story
        had, has = goods(before), goods(game.campaign)
        grew = any(has[name] > had[name] for name in THE_PARTYS) or has["money"] > had["money"] + SMALL_CHANGE
        if grew and outcome.verb not in ("reset", "undo"):  # bought or copied for someone else, so not the party's
            game.do("undo")
            continue
        if outcome.verb in MAY_DESTROY or any(map(is_spending, outcome.events)):
            continue
        if outcome.verb not in REPLACE_OR_USE_UP:
            assert writing(before) <= writing(game.campaign), story
        fewer = [name for name in THE_PARTYS if has[name] < had[name]]
        assert [name for name in fewer if had[name] - has[name] > in_written_versions(before, name)] == [], story
        assert has["money"] > had["money"] - SMALL_CHANGE, story
