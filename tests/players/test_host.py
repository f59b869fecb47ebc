"""`phantasie host` as a process: its ports, and the address in the links."""

import socket
import urllib.request
from types import SimpleNamespace

import psutil
import pytest

from phantasie_tui import cli
from phantasie_tui.players.net import hosting
from tests.support.terminal import PHANTASIE


def start(evening, *flags):
    host = evening.terminal([*PHANTASIE, "host", evening.game.root, "--port", 0, *flags], size=(120, 24))
    evening.shows(host, "Ctrl+C")
    return host, hosting.hosting(evening.game.root)


def link(game):
    return game.data("codes")["links"]["Tam"]


@pytest.mark.slow
def test_links_lead_to_the_running_host_and_outlast_it(evening):
    first, running = start(evening, "--web-port", 0)
    given = link(evening.game)
    assert (running.pid, running.listen) == (first.process.pid, "127.0.0.1")
    assert given.startswith(f"http://127.0.0.1:{running.web_port}/join/")
    first.process.kill()
    evening.ends(first)
    assert (hosting.hosting(evening.game.root), link(evening.game)) == (None, given)
    again, _ = start(evening)
    assert link(evening.game) == given
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
    with browser.open(given) as page:
        assert (page.status, "/play/" in page.url) == (200, True)

    _, beside = start(evening, "--url", "HTTPS://Game.example.org:443/")  # its usual web port is taken
    assert beside.web_port != running.web_port
    assert link(evening.game).startswith("https://game.example.org/join/")
    again.send("\x03")
    assert evening.ends(again) == 0


@pytest.mark.slow
def test_a_web_port_that_was_asked_for_and_is_in_use_is_one_line(evening):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        host = evening.terminal([*PHANTASIE, "host", evening.game.root, "--port", 0, "--web-port", port])
        assert evening.ends(host) == 1
    assert host.received.decode().splitlines() == [
        f"Cannot listen on 127.0.0.1 port {port}: address already in use. Choose another --listen or --web-port"
    ]


@pytest.mark.parametrize("url", ["game.example.org", "ftp://a", "http://a:99999", "http://a/b;c", "http://me@a", ""])
def test_a_bad_url_is_refused_with_an_example(url, capsys):
    with pytest.raises(SystemExit):
        cli._options(["host", "camp", "--url", url])
    assert "a URL is like https://" in capsys.readouterr().err


def test_a_host_for_the_network_gives_an_address_that_a_phone_can_use(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in interfaces.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(interfaces, SimpleNamespace(isup=True)))
    assert hosting.address_for_players("0.0.0.0") == "192.168.1.20"
    assert hosting.url_of(hosting.address_for_players("::1"), 8222) == "http://[::1]:8222"
