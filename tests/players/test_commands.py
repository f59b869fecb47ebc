import re
import stat

import pytest

from phantasie_tui.players.net import codes as join_codes
from phantasie_tui.players.net import rendezvous
from tests.players.harness import codes
from tests.support.game import Game


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("say", "The text is missing"),
        ("say " + "x" * 2001, "limit of 2,000"),
        ("whisper goblin1 boo", "no player's character"),
        ("alias goblin1 as", "The alias is missing"),
        ("unalias goblin1", "There is no alias"),
        ("rolls loud", '"public" or "private"'),
        ("renew goblin1", "no player's character"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_input_is_refused_with_its_cause(starter, command, cause):
    assert cause in starter.refused(command)


def test_each_character_has_a_code_of_his_own_that_lasts_until_it_is_renewed(starter):
    first = codes(starter)
    assert list(first) == ["aldric", "brotherodo", "mirelle", "tam", "guest"]
    assert len(set(first.values())) == 5
    assert all(re.fullmatch("[a-z2-9]{4}-[a-z2-9]{4}", code) for code in first.values())
    with Game(starter.root / ".." / starter.root.name) as by_another_path:
        assert codes(by_another_path) == first
    for command, changed in ("renew Odo", {"brotherodo"}), ("renew guest", {"guest"}), ("renew all", set(first)):
        before = codes(starter)
        starter.do(command)
        assert {login for login, code in codes(starter).items() if code != before[login]} == changed


def test_codes_are_the_users_alone_and_reach_neither_the_campaign_nor_its_log(starter, home):
    starter.do("say Hello", "renew all", "codes", "say Again")
    folder = rendezvous.folder(starter.root)
    assert folder.is_relative_to(home)
    assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in [folder, *folder.iterdir()])
    everything = b"".join(path.read_bytes() for path in starter.root.rglob("*") if path.is_file())
    assert not any(code.encode() in everything for code in codes(starter).values())
    assert [step.label for step in starter.recent] == ["say Hello", "say Again"]


def test_a_damaged_file_of_codes_lets_nobody_in_and_is_made_afresh(starter):
    codes(starter)
    (rendezvous.folder(starter.root) / "codes.json").write_bytes(b"\xff{")
    assert join_codes.read(starter.root) == {}
    assert len(codes(starter)) == 5


@pytest.mark.parametrize(
    ("login", "typed", "holder"),
    [
        ("brotherodo", "aaaa-bbbb", "Brother Odo"),
        ("Odo", "AAAA BBBB", "Brother Odo"),
        ("player", "cccc-dddd", "龍"),
        ("anyone", "eeee-ffff", ""),
        ("player", "aaaa-bbbb", None),
        ("odo", "aaaa", None),
        ("odo", "", None),
    ],
)
def test_a_code_lets_in_its_holder_alone(login, typed, holder):
    issued = {"Brother Odo": "aaaa-bbbb", "龍": "cccc-dddd", "": "eeee-ffff"}
    assert join_codes.holder(issued, login, typed) == holder


def test_who_says_when_no_console_is_running(starter):
    assert starter.do("who") == "Nobody is connected, since the console is not running."
