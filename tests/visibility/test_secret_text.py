"""Text between %% marks stays with the referee."""

import pytest

from phantasie_tui.commands.player_moves.resolving import resolve
from phantasie_tui.players.net.codes import login_of
from phantasie_tui.players.net.wire import Intent
from phantasie_tui.rules.model.secret_text import public_text
from phantasie_tui.visibility.choices import possible_moves
from phantasie_tui.visibility.own_sheet import own_sheet
from phantasie_tui.visibility.viewpoint import viewpoint_of
from tests.players.harness import log, view
from tests.support.game import Game


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Half, or 50%. ", "Half, or 50%. "),
        ("A %%false%% door %%a mimic%%.", "A door."),
        ("%%Read aloud.%%\n\nOnce.\n", "Once."),
        ("One\n%%two\n\nthree%%\nFour", "One\nFour"),
        ("One %%a%% %%b%%\n\nTwo", "One\n\nTwo"),
        ("A door. %%It is never\nclosed", "A door."),
        ("%%All%%", ""),
    ],
)
def test_a_secret_leaves_no_gap(written, read):
    assert public_text(written) == read


@pytest.mark.parametrize("ending", ["txt", "md", "html"])
def test_a_players_sheet_has_none(starter, tmp_path, ending):
    starter.do(
        "set individual Mirelle description Tall. %%XQ a changeling%%",
        "set individual Mirelle inventory.1.description Ash. %%XQ cursed",
        "set individual Mirelle abilities.new Knack",
        "set individual Mirelle abilities.1.description Handy. %%XQ%%",
        "set spell Sleep description Sand. %%XQ%%",
        f"sheet Mirelle to {tmp_path}/sheet.{ending}",
    )
    sheet = (tmp_path / f"sheet.{ending}").read_text()
    assert all(word in sheet for word in ("Tall.", "Ash.", "Handy.", "Sand."))
    assert "XQ" not in sheet + repr(view(starter, "Mirelle"))


def test_an_alias_is_numbered_without_its_secret_and_never_gives_way_to_the_name(starter):
    starter.do("alias goblin1 as a shape %%the spy%%", "alias goblin2 as a shape %%his aunt")
    starter.do("set individual goblin3 alias %%later%%")
    assert [each.name for each in view(starter).enemies][:3] == ["a shape", "a shape 2", "someone"]


def test_speech_and_a_sprung_trap_are_told_without_theirs(starter):
    starter.do("say Hark! %%a bluff", "set area guardroom items.1.traps.new Pin")
    starter.do("set area guardroom items.1.traps.1.description Ouch. %%Poison.%%", "shut sack", "Tam: open sack")
    assert (log(starter)[0], log(starter)[-1]) == ("Referee: Hark!", "Tam springs Pin! Ouch.")
    assert "would get nothing" in starter.refused("whisper Tam %%psst%%")


@pytest.mark.parametrize("form", ["", "--toml"])
def test_the_marks_survive_export_and_import(starter, tmp_path, form):
    from phantasie_tui.cli import main

    text = "%%First%% smoke.\n%% 50% sure"
    starter.write("areas/den.toml", f'name = "Den"\ndescription = """{text}"""')
    starter.close()
    main(["export", str(starter.root), str(tmp_path / "out"), "--only", "area", "Den", *form.split()])
    with Game.in_memory(tmp_path / "other", "empty") as other:
        other.do(f"import {tmp_path / 'out'}")
        assert other.campaign.areas["Den"].description == text


def all_that_is_sent(game, character):
    moves = possible_moves(viewpoint_of(game.campaign, character))
    sheet = own_sheet(game.campaign, character)
    return repr([view(game, character), sheet, [(move.option, move.lack) for move in moves], login_of(character)])


@pytest.mark.parametrize("secret", ["%%XQ%%", "%%XQ"])
def test_a_secret_in_a_name_is_never_sent(starter, secret):
    me = f"Mirelle {secret}"
    for kind, name in [("individual", "Mirelle"), ("area", "Goblin Guardroom"), ("area", "Gorse Moor")]:
        starter.do(f'rename {kind} "{name}" to "{name} {secret}"')
    starter.do(f'rename species Human to "Human {secret}"', f'rename spell Sleep to "Sleep {secret}"')
    starter.do(f'create species "Rat {secret}"', "add Rat x2 to enemies", f'dig "up {secret}" Loft')
    starter.do(f"set individual Mirelle abilities.new Knack {secret}")
    for n, name in enumerate(["Staff", "Cap"], 1):
        starter.do(f"set individual Mirelle inventory.{n}.name {name} {secret}")
    starter.do("set individual Mirelle inventory.2.charges 0", "Mirelle: cast Sleep on Goblin1")
    sent = all_that_is_sent(starter, me)
    assert "Mirelle casts Sleep on Goblin 1." in "".join(log(starter))
    assert [each.name for each in view(starter).enemies][-2:] == ["Rat 1", "Rat 2"]
    starter.do("damage enemies 999", "Mirelle: give everything to Tam", "go south anyway", "create store Wares")
    starter.do(f"set store Wares items.new Pie {secret}", "set area Gorse shop.sells.new Wares")
    sent += all_that_is_sent(starter, me)
    assert "Pie" in sent and "xq" not in sent.lower()


def test_a_player_casts_and_buys_by_the_names_that_he_is_shown(starter):
    starter.do('rename spell Sleep to "%%Cursed%% Sleep"', "damage enemies 999", "create store Wares")
    starter.do("set store Wares items.new %%Rat%% Pie", "set area Guardroom shop.sells.new Wares")
    me = viewpoint_of(starter.campaign, "Mirelle")
    cast, buy = resolve(me, Intent("cast", "Sleep", ("Tam",))), resolve(me, Intent("buy", "Pie"))
    assert (cast.words, buy.words.split()[:2]) == ("cast Sleep on Tam", ["buy", "Pie"])
    assert '"%%Cursed%% Sleep"' in cast.command and '"%%Rat%% Pie"' in buy.command


def test_a_hidden_item_is_no_part_of_the_load_that_a_player_reads(starter):
    starter.do("set individual Tam inventory.new Poke", "set individual Tam inventory.poke.lid open")
    before = view(starter, "Tam").sheet.lines[5], own_sheet(starter.campaign, "Tam").vitals
    starter.do("set individual Tam inventory.poke.contents.new Idol")
    starter.do(*(f"set individual Tam inventory.poke.contents.1.{field}" for field in ("weight 1", "hidden yes")))
    assert "load" in before[0].text
    assert (view(starter, "Tam").sheet.lines[5], own_sheet(starter.campaign, "Tam").vitals) == before
