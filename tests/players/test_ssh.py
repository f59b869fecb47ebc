"""The host, met by the real OpenSSH client on loopback."""

import asyncio
import contextlib
import re
import shutil
import signal
import socket

import pytest

from phantasie_tui.players import limits
from phantasie_tui.players.net.ssh_server import Throttle
from tests.players.harness import codes
from tests.support.terminal import PHANTASIE

pytestmark = pytest.mark.slow


def test_a_player_joins_reads_his_sheet_speaks_rolls_and_leaves(hosted):
    mirelle = hosted.join("mirelle")
    assert hosted.game.do("who") == "Connected: Mirelle."
    mirelle.send("I dux\x7fck [b]龍\r/roll 2d1\r")
    hosted.shows(mirelle, "Mirelle rolls 1 and 1 on 2d1, making 2.")
    assert hosted.heard == ["Mirelle says to you: I duck [b]龍", "Mirelle rolls 1 and 1 on 2d1, making 2."]
    mirelle.send("\t")
    hosted.shows(mirelle, "Spellbook")
    mirelle.send("\x1b[6~" * 3)
    hosted.shows(mirelle, "Sense Magic")
    mirelle.send("\x03")
    assert hosted.ends(mirelle) == 0
    assert b"\x1b[?1049l" in mirelle.received


@pytest.mark.skipif(not shutil.which("dbclient"), reason="needs Dropbear's client")
def test_dropbear_joins(hosted):
    env = {"DROPBEAR_PASSWORD": codes(hosted.game)["tam"], "HOME": str(hosted.folder), "SSH_AUTH_SOCK": ""}
    tam = hosted.terminal(["dbclient", "-y", "-y", "-p", str(hosted.port), "tam@127.0.0.1"], env=env)
    hosted.shows(tam, "Players")
    assert hosted.game.do("who") == "Connected: Tam."


def test_a_guest_gets_the_plain_view_and_no_voice(hosted):
    guest = hosted.join("guest")
    guest.send("hello\r\t")
    hosted.until(lambda: "┌ Players" not in guest.text)
    assert "Sheet" not in guest.text
    assert (hosted.heard, hosted.game.do("who")) == ([], "Connected: a guest.")


def test_the_view_follows_a_resize_down_to_nothing_and_back(hosted):
    mirelle = hosted.join("mirelle")
    mirelle.resize(120, 40)
    hosted.until(lambda: "Spellbook" in mirelle.text and "Tab" in mirelle.text.split("\n")[39])
    mirelle.resize(8, 2)
    hosted.until(lambda: mirelle.text.split("\n")[1].startswith(">"))
    mirelle.resize(80, 24)
    hosted.until(lambda: "Tab" in mirelle.text.split("\n")[23])
    assert mirelle.text.split("\n")[0].endswith("┐")


def test_a_frozen_and_then_dropped_connection_troubles_nobody_and_he_can_come_back(hosted):
    tam, aldric = hosted.join("tam"), hosted.join("aldric")
    tam.process.send_signal(signal.SIGSTOP)
    hosted.game.do("say Anyone there?")
    hosted.shows(aldric, "Anyone there?")
    tam.process.kill()
    hosted.game.do("whisper Tam Welcome back", "say Onward")
    hosted.shows(aldric, "Onward")
    hosted.until(lambda: hosted.game.do("who") == "Connected: Aldric.")
    hosted.shows(hosted.join("tam"), "Welcome back")


def test_a_player_waits_out_a_restart_of_the_console_and_loses_nothing_he_typed(hosted):
    tam = hosted.join("tam")
    hosted.close_console()
    hosted.shows(tam, "Waiting for the referee")
    tam.send("Still here\r")
    hosted.shows(tam, "Not sent")
    hosted.open_console()
    hosted.game.do("say Back")
    hosted.shows(tam, "Referee: Back")
    tam.send("\r")
    hosted.until(lambda: hosted.heard == ["Tam says to you: Still here"])


def test_three_wrong_codes_end_the_connection(hosted):
    issued = codes(hosted.game)
    ssh = hosted.client("ssh", "-oNumberOfPasswordPrompts=9", "aldric@127.0.0.1", code=issued["tam"])
    for n, code in (2, ""), (3, "aaaa-aaaa"):
        hosted.until(lambda n=n: ssh.received.count(b"password:") == n)
        ssh.send(f"{code}\r")
    assert hosted.ends(ssh) == 255
    assert b"Too many wrong codes" in ssh.received
    assert b"Guardroom" not in ssh.received


def test_wrong_codes_are_slowed_even_over_many_connections():
    now, looked_at = 0, []

    async def sleep(seconds):
        nonlocal now
        until = now + seconds
        await asyncio.sleep(0)
        now = max(now, until)

    async def guess():
        throttle = Throttle(lambda: now, sleep)
        await asyncio.gather(*(throttle.admit("here", lambda: looked_at.append(now)) for _ in range(5)))
        assert await throttle.admit("there", lambda: "Tam") == "Tam"

    asyncio.run(guess())
    assert looked_at == [0, 1, 3, 7, 11]  # waits of 1, 2, 4 and 4 seconds


def test_there_is_no_command_and_no_file_transfer(hosted, tmp_path):
    code, made, source = codes(hosted.game)["tam"], tmp_path / "made", hosted.game.root / "campaign.toml"
    for arguments in (
        ["ssh", "tam@127.0.0.1", f"touch {made}"],
        ["sftp", f"tam@127.0.0.1:{source}", made],
        ["scp", f"tam@127.0.0.1:{source}", made],
        ["scp", source, f"tam@127.0.0.1:{made}"],
    ):
        client = hosted.client(*arguments, code=code)
        assert hosted.ends(client) != 0
        assert b"request failed" in client.received
    assert not made.exists()


def test_there_is_no_forwarding(hosted, tmp_path):
    code = codes(hosted.game)["tam"]
    with socket.create_server(("127.0.0.1", 0)) as ours:
        target = f"127.0.0.1:{ours.getsockname()[1]}"
        for flags, refusal in (
            (["-W", target], b"open failed"),
            (["-oExitOnForwardFailure=yes", "-R", f"127.0.0.1:0:{target}"], b"forwarding failed"),
        ):
            ssh = hosted.client("ssh", *flags, "tam@127.0.0.1", code=code)
            assert hosted.ends(ssh) == 255
            assert refusal in ssh.received
        ours.setblocking(False)
        with pytest.raises(BlockingIOError):
            ours.accept()


def test_a_connection_without_a_terminal_is_told_the_cure(hosted):
    ssh = hosted.client("ssh", "-T", "tam@127.0.0.1", code=codes(hosted.game)["tam"])
    assert hosted.ends(ssh) == 1
    assert b"use ssh -t" in ssh.received


def test_lines_are_limited_in_length_and_in_rate(hosted, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    tam = hosted.join("tam")
    tam.send("x" * 300 + "\r" + "".join(f"{n}\r" for n in range(5)))
    hosted.until(lambda: "Not sent" in tam.text and len(hosted.heard) == 5)
    assert hosted.heard == [f"Tam says to you: {text}" for text in ("x" * 200, 0, 1, 2, 3)]


def test_a_flood_of_keys_ends_the_connection(hosted, monkeypatch):
    monkeypatch.setattr(limits, "BYTES_AT_ONCE", 100)
    monkeypatch.setattr(limits, "BYTES_A_SECOND", 0)
    tam = hosted.join("tam")
    tam.send("x" * 101)
    assert hosted.ends(tam) == 1
    assert b"limit of 100 bytes" in tam.received


@pytest.mark.parametrize("limit", ["JOINED", "JOINED_WITH_ONE_CODE"])
def test_players_past_the_limit_are_turned_away(hosted, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    hosted.join("tam")
    late = hosted.client("ssh", "tam@127.0.0.1", code=codes(hosted.game)["tam"])
    assert hosted.ends(late) == 255
    assert b"The table is full" in late.received


def test_connections_that_give_no_code_are_limited(hosted, monkeypatch):
    monkeypatch.setattr(limits, "WAITING_FROM_ONE_ADDRESS", 1)

    async def call_twice():
        first, first_out = await asyncio.open_connection("127.0.0.1", hosted.port)
        with contextlib.closing(first_out):
            assert await first.readline() == b"SSH-2.0-Phantasie\r\n"
            second, second_out = await asyncio.open_connection("127.0.0.1", hosted.port)
            with contextlib.closing(second_out), contextlib.suppress(ConnectionError):
                await second.read()
            return len(hosted.host.clients)

    assert hosted.run(asyncio.wait_for(call_twice(), 30)) == 1


def start_host(evening, port=0):
    host = evening.terminal([*PHANTASIE, "host", evening.game.root, "--port", port], size=(120, 24))
    evening.shows(host, "Ctrl+C")
    evening.port = int(re.search(r"ssh -p (\d+) NAME@127\.0\.0\.1", host.text)[1])
    return host


def test_the_host_keeps_its_key_puts_out_a_renewed_code_and_stops_cleanly(evening):
    host = start_host(evening)
    tam, aldric = evening.join("tam"), evening.join("aldric")
    evening.game.do("renew Tam")
    assert evening.ends(tam) == 1
    assert b"Your join code has been changed" in tam.received
    host.send("\x03")
    assert (evening.ends(host), evening.ends(aldric)) == (0, 1)
    assert b"The referee has stopped hosting" in aldric.received
    start_host(evening, evening.port)
    assert "Tam" in evening.join("tam").text  # ssh would refuse a key that had changed


def test_a_port_in_use_is_one_line(hosted):
    second = hosted.terminal([*PHANTASIE, "host", hosted.game.root, "--port", hosted.port])
    assert hosted.ends(second) == 1
    assert second.received.decode().splitlines() == [
        f"Cannot listen on 127.0.0.1 port {hosted.port}: address already in use. Choose another --listen or --port"
    ]
