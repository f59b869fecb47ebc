"""A broken file is not a missing one: a command is refused with its name, or does what it does with the file whole."""

import random
from functools import cache

import pytest

from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.storage import content
from tests.support.game import Game

PATHS = ["campaign.toml"] + [
    str(file.relative_to(content.CONTENT / folder))
    for folder in ("library", "starter")
    for file in sorted((content.CONTENT / folder).rglob("*.toml"))
]
COMMANDS = """next; fight; play; auto; table; recap; odds; sheet Tam; look; exits; route barrow; stats; finish; loot
withdraw; go south anyway; go north seat anyway; travel withy; enter snagtooth seat; enter barrow seat; enter sump seat
Tam: drop sling; Tam: take everything from sack; damage enemies 99; wait 2h; reset anyway; reset barrow; share
add Goblin x2 to enemies; add tro to enemies; add Nettle to enemies; Aldric: buy lant
Mirelle: cast sleep; Odo: cast bl on players; Mirelle: use potion; forge Orc level 30 as Mage to enemies; dig up Attic
rename individual Aldric to Alaric; rename area moor to Heath; rename spell Sleep to Doze; rename species Human to Man
delete species Wolf; delete spell Heal; create individual Tam; create area Annex from powder; list species; list area
show individual Snagtooth; show species Troll; set individual Tam money 5; set species Goblin height 50
set store light items.flask.name Oil; set area sump individuals.new tro; simulate 5; seat; rest anyway
Tam: light torch; Aldric: buy Dagger"""
# What a command says about the record of the broken file itself.
ABOUT_IT = ["show {kind} {name}", "rename {kind} {name} to Other", "delete {kind} {name}", "create {kind} {name}"]
KINDS = {
    "spells": "spell",
    "magic-items": "magic-item",
    "areas": "area",
    "individuals": "individual",
    "copies": "individual",
}
BREAKS = [
    lambda text: text + "oops\n",
    lambda text: f"<<<<<<< HEAD\n{text}=======\n{text}>>>>>>> theirs\n",
    lambda text: text[: len(text) // 2] + '\n"',
    lambda text: "not toml at all\n",
]


def result(game, command):
    try:
        call = game.try_out(command)
    except Refusal as refusal:
        return str(refusal)
    return call.text, call.data, call.step.events, call.campaign


def mended(campaign, record):
    return campaign.put(record) if hasattr(record, "name") and type(record) in campaign.shelves else campaign


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    with Game.new(tmp_path_factory.mktemp("broken") / "starter", "starter") as game:
        game.do("add Troll to enemies", "damage troll1 50")
        yield game


@cache
def result_when_whole(game, command):
    return result(game, command)


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.slow
def test_each_command_is_refused_by_name_or_does_what_it_would(game, path):
    chance, sound = random.Random(path), (game.root / path).read_text()
    record, folder = game.store.folder.files[path].value, path.partition("/")[0]
    commands = chance.sample(COMMANDS.replace("\n", "; ").split("; "), 4 if folder in ("species", "spells") else 14)
    if "/" in path:
        commands += [each.format(kind=KINDS.get(folder, folder), name=f'"{record.name}"') for each in ABOUT_IT]
    whole = [result_when_whole(game, command) for command in commands]
    game.write(path, chance.choice(BREAKS)(sound))
    try:
        for command, wanted in zip(commands, whole, strict=True):
            got = result(game, command)
            if isinstance(got, str):
                assert path in got or got == wanted, command
            else:
                assert got[:3] == wanted[:3], command
                assert "/" not in path or mended(got[3], record) == wanted[3], command
    finally:
        game.write(path, sound)


@pytest.mark.parametrize(
    ("path", "command"),
    [
        ("individuals/tam.toml", "withdraw"),
        ("individuals/tam.toml", "finish"),
        ("areas/goblin-guardroom.toml", "Tam: drop sling"),
        ("species/goblin.toml", "loot goblin1"),
        ("table.toml", "rename individual Aldric to Alaric"),
        ("campaign.toml", "fight"),
    ],
)
def test_a_step_that_needs_the_file_names_it(starter, path, command):
    starter.write(path, (starter.root / path).read_text() + "oops\n")
    assert f"Mend this file first: {path}" in starter.refused(command)


def test_the_rest_plays_on(starter):
    for path in "species/troll.toml", "areas/the-barrow.toml", "spells/fireball.toml", "individuals/wenna.toml":
        starter.write(path, (starter.root / path).read_text() + "oops\n")
    starter.do("next", "fight", "damage enemies 99", "finish", "loot", "go south", "Aldric: buy dagger", "rest")
    assert starter.data("table")["area"] == "Gorse Moor"


def test_the_journal_can_be_written_while_someone_at_the_table_is_broken(starter):
    starter.write("individuals/tam.toml", "oops")
    assert starter.do("note Mend Tam") == "Noted: Mend Tam"
