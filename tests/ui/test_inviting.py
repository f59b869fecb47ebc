"""The page of invitations. The host and the network are the pretended ones of conftest.py."""

import pytest
import segno

from phantasie_tui.players.net import addresses, codes, inviting
from phantasie_tui.players.net.hosting import hosting
from phantasie_tui.players.net.wire import NewCharacter
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.ui.app import player_moves
from tests.ui.seat import Seat


def link_of(seat, name):
    return seat.game.data("codes")["links"][name]


def squares(seat, side):
    """Read the code off the screen, as 1 for dark."""
    rows = [line[:side] for line in seat.text.split("\n")[1:]]
    return [[int(cell not in light) for cell in row] for row in rows for light in ("█▀", "█▄")][:side]


def test_nothing_listens_until_he_has_said_who_may_come(seat, pretended_hosts):
    assert "Hosting" not in seat.text
    assert "Who may come?" in seat.type("J")
    assert "Hosting" not in seat.type("<escape>")
    assert pretended_hosts == []
    seat.press("J\n")
    assert [host.listen for host in pretended_hosts] == ["127.0.0.1"]


def test_the_page_has_his_link_its_whole_code_and_his_ssh_line(seat):
    seat.press("Jnet\n")
    link = link_of(seat, "Aldric")
    assert link.startswith("http://192.168.1.20:8222/") and link in seat.text
    assert squares(seat, 41) == [[*row] for row in segno.make_qr(link, error="L").matrix_iter(border=4)]
    assert "ssh -p 2222 aldric@192.168.1.20" in seat.text and codes.read(seat.game.root)["Aldric"] in seat.text
    assert link not in seat.type("<down>") and link_of(seat, [*codes.read(seat.game.root)][1]) in seat.text


@pytest.mark.parametrize(("who", "words"), [("net", "point his phone"), ("machine", "w lets in phones")])
def test_a_phone_is_asked_for_only_where_it_can_come(seat, who, words):
    seat.press(f"J{who}\n")
    assert words in seat.top


def test_a_small_terminal_gets_no_part_of_a_code(starter):
    seat = Seat(starter, size=(80, 20))
    assert "needs a terminal of 65x24" in seat.type("Jnet\n")
    assert "█" not in seat.text and link_of(seat, "Aldric") in seat.text


def test_renewing_changes_only_the_link_that_is_shown(seat):
    seat.press("J\n")
    before = seat.game.data("codes")["links"]
    seat.press("r")
    assert [name for name, link in seat.game.data("codes")["links"].items() if link != before[name]] == ["Aldric"]
    assert link_of(seat, "Aldric") in seat.text


def test_the_answer_is_remembered_and_can_be_changed_and_hosting_stopped(seat, pretended_hosts):
    assert "J Hosting 0" in seat.type("Jnet\n<escape>")
    assert "Hosting 0" not in seat.type("Js") and hosting(seat.game.root) is None
    seat.press("J<escape>Jw\n")
    assert [host.listen for host in pretended_hosts] == ["192.168.1.20", "192.168.1.20", "127.0.0.1"]
    assert "Only this machine may come" in seat.text


def test_the_command_does_what_the_key_does(seat):
    assert "newcomer1@127.0.0.1" in seat.type(":invite newcomer\n\n")
    assert "Newcomer #1" not in seat.type("d")
    seat.press("<escape>:invite stop\n")
    assert hosting(seat.game.root) is None


def test_a_host_that_fails_says_why(seat, monkeypatch):
    def launch(*_):
        raise Refusal("The host did not start: no memory")

    monkeypatch.setattr(inviting, "launch", launch)
    assert "no memory" in seat.type("J\n") and "/join/" not in seat.text


def test_he_is_told_when_the_network_is_the_internet(seat, monkeypatch):
    monkeypatch.setattr(addresses, "is_on_the_internet", lambda address: True)
    assert "open to the internet" in seat.type("J")


@pytest.mark.parametrize(
    ("before", "now", "told"),
    [
        ([], ["Tam", "a watcher"], "Tam has joined."),
        (["Tam", "a guest"], ["Odo"], "Odo has joined. Tam and a guest have dropped out."),
        (["Tam"], ["Tam", "Tam"], None),
        (["Newcomer #1"], ["Tam"], "Tam has joined."),
    ],
)
def test_he_is_told_who_joins_and_drops(seat, before, now, told):
    seat.press("J\n<escape>")
    for names in before, now:
        seat.session.message = None
        seat.game.audience = type("Audience", (), {"connected": lambda _, names=names: names})()
        seat.session.hosting.look()
    assert (seat.session.message or [None])[0] == told


def test_no_link_or_code_is_stored_with_the_campaign(seat):
    seat.press("Jnet\nrn<escape>:invite\n<escape>:note Hm\n:find hm\n")
    secrets = [link.rpartition("/")[2] for link in seat.game.data("codes")["links"].values()]
    secrets += codes.read(seat.game.root).values()
    stored = b"".join(file.read_bytes() for file in seat.game.root.rglob("*") if file.is_file())
    assert [secret for secret in secrets if secret.encode() in stored] == []
    assert [step.verb for step in seat.game.recent] == ["note"]


def a_newcomer_proposes_kit(seat):
    seat.press("J\nn<escape>")

    async def arrive():
        seat.game.waiting_moves.receive_from_newcomer("Newcomer #1", NewCharacter("Kit", "Dwarf", "Thief"))

    seat._await(arrive())
    seat.wait()


@pytest.mark.parametrize(("keys", "is_made"), [("\n", True), ("<down>\nToo short\n", False)])
def test_in_a_fight_a_newcomer_is_ruled_on_by_his_own_key(seat, monkeypatch, keys, is_made):
    monkeypatch.setattr(player_moves, "TO_NOTICE", 0)
    a_newcomer_proposes_kit(seat)
    assert seat.top.startswith("Newcomer #1's character waits: J shows it.")
    seat.press(" s y")
    assert (seat.game.recent[-1].verb, "Kit" in seat.game.campaign.individuals) == ("play", False)
    assert "Newcomer #1 would join as Kit, Dwarf Thief." in seat.type("J")
    seat.press(keys)
    assert ("Kit" in seat.game.campaign.individuals, seat.game.waiting_moves.newcomers.waiting()) == (is_made, [])


@pytest.mark.parametrize(("keys", "is_made"), [("y", True), ("-Too short\n", False)])
def test_a_newcomers_character_waits_like_a_move(seat, monkeypatch, keys, is_made):
    monkeypatch.setattr(player_moves, "TO_NOTICE", 0)
    seat.press(":damage enemies 999\n")
    a_newcomer_proposes_kit(seat)
    assert seat.top.startswith("y for Newcomer #1: join as Kit, Dwarf Thief. - turns it down.")
    assert "join as" not in seat.type(keys)
    assert ("Kit" in seat.game.campaign.individuals) == ("Kit" in codes.read(seat.game.root)) == is_made
