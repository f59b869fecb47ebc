"""A newcomer, from his code to his character, by way of the console's socket."""

import re

import pytest

from phantasie_tui.players import limits
from phantasie_tui.players.flow.link import ConsoleLink
from phantasie_tui.players.flow.player import Player
from phantasie_tui.players.net import codes, wire
from phantasie_tui.players.net.wire import NewCharacter
from phantasie_tui.players.web import page
from phantasie_tui.players.web.visitor import Visitor
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.visibility.view_types import View

NEWCOMER = "Newcomer #1"
KIT = NewCharacter("Kit", "Dwarf", "Thief")


@pytest.fixture
def newcomers(starter):
    assert codes.add_newcomer(starter.root) == NEWCOMER
    return starter.waiting_moves.newcomers


def arrives(evening, player):
    link = ConsoleLink(evening.game.root, wire.Hello(NEWCOMER, over_ssh=True), player, lambda: None)
    evening.loop.create_task(link.follow())
    evening.until(lambda: player.view and player.view.beginnings.species)
    return player


def test_his_page_asks_four_questions_and_then_becomes_his_characters(evening, newcomers):
    visitor = Visitor(evening.game.root, NEWCOMER)
    player, code = arrives(evening, visitor.player), codes.read(evening.game.root)[NEWCOMER]

    def tap(do, label):
        entry = next(entry for entry in player.question.shown if entry.label == label)
        assert entry.id in page.render(visitor)["moves"]
        page.act(visitor, {"do": do, "question": player.question.id, "entry": entry.id})

    assert "character's name" in page.render(visitor)["moves"]
    assert 'data-tabs="play"' in page.render(visitor)["signals"]
    page.act(visitor, {"do": "say", "text": "Mab O'Dell"})
    assert player.question.shown[0][1:3] == ("Human", "fights as 1.0 humans")
    tap("choose", "Elf")
    tap("choose", "Mage")
    spells = [entry.label for entry in player.question.shown[-4:]]
    for spell in spells:
        with pytest.raises(Refusal, match="ark"):
            player.choose_marked(player.question.id)
        tap("mark", spell)
    player.choose_marked(player.question.id)
    evening.until(lambda: player.play.choice)
    assert "Mab O'Dell" not in evening.game.campaign.individuals

    async def accept():
        newcomers.accept(*newcomers.waiting())

    evening.run(accept())
    evening.until(lambda: player.view.sheet)
    mab = evening.game.campaign.individuals["Mab O'Dell"]
    assert (player.view.sheet.name, mab.species, sorted(mab.spells)) == (mab.name, "Elf", sorted(spells))
    assert evening.game.recent[-1].verb == "character"
    assert codes.read(evening.game.root) == {mab.name: code}


@pytest.mark.slow
def test_he_does_the_same_over_ssh(hosted, newcomers):
    terminal = hosted.client("ssh", "newcomer1@127.0.0.1", code=codes.read(hosted.game.root)[NEWCOMER])
    for shown, typed in ("character's name", "Kit"), ("fights as", "dwa"), ("Kit's calling", "thi"):
        hosted.shows(terminal, shown)
        terminal.send(f"{typed}\r")
    hosted.shows(terminal, "With the referee: join as Kit, Dwarf Thief")
    hosted.loop.call_soon(newcomers.accept, *newcomers.waiting())
    hosted.shows(terminal, "Enemies")
    assert hosted.game.audience.connected() == ["Kit"]


def test_he_is_sent_nothing_of_the_game_and_can_do_nothing_in_it(evening, newcomers, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_AT_ONCE", 10)
    arrives(evening, Player())
    peer, tam = evening.peer(NEWCOMER), evening.peer("Tam")

    async def announce():
        evening.game.do("say The bell is in the well")

    evening.run(announce())
    peer.send(wire.Say("Hello"), wire.Intent("parry"), wire.Roll("1d6"))
    tam.send(KIT)
    evening.until(lambda: len(peer.messages(wire.Notice)) == 3 and tam.messages(wire.Notice) and tam.log())
    assert [word for word in (b"Aldric", b"Guardroom", b"in the well") if word in peer.received] == []
    assert NEWCOMER not in tam.messages(View)[-1].connected
    assert not (evening.heard or newcomers.waiting())


@pytest.mark.parametrize(
    ("wish", "why"),
    [
        (NewCharacter('Kit" ratios 99', "Dwarf", "Thief"), "A name is"),
        (NewCharacter("<b>Kit", "Dwarf", "Thief"), "A name is"),
        (NewCharacter(NEWCOMER, "Dwarf", "Thief"), "A name is"),
        (NewCharacter("K" * 31, "Dwarf", "Thief"), "A name is"),
        (NewCharacter("Kit", "Wolf", "Thief"), "species is not on offer"),
        (NewCharacter("Kit", "Dwarf", ""), "calling is not on offer"),
        (NewCharacter("Kit", "Dwarf", "Thief", ("Bless",)), "spell is not on offer"),
        (NewCharacter("Kit", "Dwarf", "Mage", ("Fireball",)), "spell is not on offer"),
    ],
)
def test_only_what_is_offered_is_taken(newcomers, wish, why):
    with pytest.raises(Refusal, match=why):
        newcomers.receive(NEWCOMER, wish)
    assert newcomers.waiting() == []


@pytest.mark.parametrize("name", ["as", "Kit as Mage", "anyway", "Zoë"])
def test_his_name_is_only_a_name(starter, newcomers, name):
    newcomers.receive(NEWCOMER, NewCharacter(name, "Dwarf", "Thief"))
    newcomers.accept(*newcomers.waiting())
    assert starter.campaign.individuals[name].spells == ()


def test_a_spell_of_the_referees_own_is_neither_offered_nor_taken(starter, newcomers):
    starter.do('create spell "Aardvark Curse"')
    offers = newcomers.view_for(NEWCOMER).beginnings
    spells = {spell.name for calling in offers.callings for spell in calling.spells}
    assert "Sleep" in spells and "Aardvark Curse" not in spells
    with pytest.raises(Refusal, match="spell is not on offer"):
        newcomers.receive(NEWCOMER, NewCharacter("Kit", "Elf", "Mage", ("Aardvark Curse",)))


def test_a_species_names_callings_only_where_they_matter(evening, newcomers):
    notes = {pick.name: pick.note for pick in arrives(evening, Player()).view.beginnings.species}
    assert re.fullmatch(r"fights as 1\.\d humans, sees in the dark", notes["Dwarf"])
    assert re.match(r"fights as 0\.\d humans \(\w+\) to 1\.\d \(Mage\)", notes["Gnome"])


def test_a_name_that_is_taken_is_refused_to_the_referee_alone(newcomers):
    newcomers.receive(NEWCOMER, NewCharacter("Tam", "Dwarf", "Thief"))
    with pytest.raises(Refusal, match="taken"):
        newcomers.accept(*newcomers.waiting())
    assert len(newcomers.waiting()) == 1


def test_renewing_his_code_drops_the_character_that_came_in_by_the_old_one(starter, newcomers):
    newcomers.receive(NEWCOMER, KIT)
    starter.do("codes")
    assert newcomers.waiting()
    starter.do("renew all")
    assert newcomers.waiting() == []
