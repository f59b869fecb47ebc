import socket
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest

from phantasie_tui.players.net import addresses, inviting
from phantasie_tui.players.net.addresses import free_ports, on_networks
from phantasie_tui.players.net.hosting import hosting
from phantasie_tui.players.net.inviting import _end, launch
from phantasie_tui.rules.model.refusal import Refusal
from tests.support.terminal import PHANTASIE, Terminal

INTERFACES = {
    "lo": ["127.0.0.1", "::1"],
    "docker0": ["172.17.0.1"],
    "tailscale0": ["100.64.0.7"],
    "eth0": ["10.0.0.9"],  # unplugged
    "wlan0": ["fe80::1%wlan0", "fd00::20", "169.254.3.3", "192.168.1.20"],
}


@pytest.mark.parametrize(
    ("came_in_by", "first"), [("", "192.168.1.20"), ("100.64.0.7", "100.64.0.7"), ("127.0.0.1", "192.168.1.20")]
)
def test_the_address_is_one_that_others_can_use(monkeypatch, came_in_by, first):
    def entry(address):
        return SimpleNamespace(family=socket.AF_INET6 if ":" in address else socket.AF_INET, address=address)

    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {name: map(entry, its) for name, its in INTERFACES.items()})
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "eth0") for n in INTERFACES})
    monkeypatch.setenv("SSH_CONNECTION", came_in_by and f"100.64.0.2 50000 {came_in_by} 22")
    assert on_networks()[0] == first
    assert set(on_networks()) == {"192.168.1.20", "fd00::20", "100.64.0.7", "172.17.0.1"}


def test_a_port_that_is_taken_gives_way_to_a_free_one():
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        assert len({taken, *free_ports("127.0.0.1", [taken, taken])}) == 3
    assert free_ports("127.0.0.1", [taken]) == [taken]


def test_invite_must_be_told_once_who_may_come(starter, pretended_hosts):
    with pytest.raises(Refusal, match="Say who may come"):
        starter.do("invite")
    link = starter.data("invite network")["links"]["Tam"]
    assert starter.do("invite stop") == "Hosting has stopped."
    assert starter.data("invite")["links"]["Tam"] == starter.data("invite")["links"]["Tam"] == link
    assert len(pretended_hosts) == 2


def test_a_laptop_in_another_house_hosts_at_its_new_address(starter, monkeypatch):
    starter.do("invite network")
    monkeypatch.setattr(addresses, "on_networks", lambda: ["10.1.1.5"])
    assert starter.data("invite")["url"] == "http://10.1.1.5:8222"


def test_an_answer_about_one_network_does_not_open_the_internet(starter, monkeypatch, pretended_hosts):
    starter.do("invite network", "invite stop")
    monkeypatch.setattr(addresses, "on_networks", lambda: ["10.1.1.5"])
    monkeypatch.setattr(addresses, "is_on_the_internet", lambda address: True)
    with pytest.raises(Refusal, match="open to the internet"):
        starter.do("invite")
    assert len(pretended_hosts) == 1


@pytest.mark.slow
def test_a_real_host_outlives_the_console_that_started_it_until_it_is_stopped(starter, monkeypatch):
    monkeypatch.setattr(inviting, "_end", _end)
    try:
        with Terminal([*PHANTASIE, starter.root]) as console:
            console.wait_for("Batter Up!")
            console.send("J\r")
            console.wait_for("/join/")
            console.send("qq")
            console.wait_for_exit()
        address = "127.0.0.1", urlsplit(starter.data("invite")["links"]["Tam"]).port
        socket.create_connection(address).close()
        assert psutil.Process(hosting(starter.root).pid).cmdline()[-1] == "--linger=120"
    finally:
        starter.do("invite stop")
    assert hosting(starter.root) is None


@pytest.mark.slow
def test_a_real_host_that_cannot_listen_gives_its_reason(starter):
    starter.do("codes")
    with socket.create_server(("127.0.0.1", 0)) as other, pytest.raises(Refusal, match="already in use"):
        launch(starter.root, "127.0.0.1", other.getsockname()[1], 0)


@pytest.mark.slow
def test_a_host_ends_by_itself_once_the_console_has_been_closed_so_long(starter):
    with Terminal([*PHANTASIE, "host", starter.root, "--port=0", "--web-port=0", "--linger=0"]) as host:
        assert host.wait_for_exit() == 0
