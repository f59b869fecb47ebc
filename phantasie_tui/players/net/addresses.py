"""An address and ports for the host. They are read from this machine's own interfaces, and nothing is sent."""

import ipaddress
import os
import socket
from collections.abc import Iterable

from ...rules.model.refusal import Refusal
from ...storage.files.problems import cause

# Interfaces that lead only to containers and virtual machines, or that only some players could reach.
_INNER = ("docker", "br-", "veth", "virbr", "vboxnet", "vmnet", "lxc", "lxd", "cni", "podman", "bridge")
_TUNNELS = ("tun", "tap", "utun", "wg", "tailscale", "zt", "ppp")


def on_networks() -> list[str]:
    """Return the addresses by which others could reach this machine, the likeliest first."""
    import psutil  # only here, since a console that hosts nobody does without its memory

    states, came_in_by = psutil.net_if_stats(), os.environ.get("SSH_CONNECTION", "").split()[2:3]
    ranks = {}
    for interface, entries in psutil.net_if_addrs().items():
        if interface not in states or not states[interface].isup:
            continue
        for entry in (entry for entry in entries if entry.family in (socket.AF_INET, socket.AF_INET6)):
            address = ipaddress.ip_address(entry.address)
            if not (address.is_loopback or address.is_link_local):
                ranks[str(address)] = (
                    [str(address)] != came_in_by,
                    interface.startswith(_INNER),
                    interface.startswith(_TUNNELS),
                    address.is_global,
                    address.version,
                )
    return sorted(ranks, key=ranks.__getitem__)


def is_one_machine(listen: str) -> bool:
    """Whether this is a plain address, and neither a name nor the one that stands for all."""
    try:
        return not ipaddress.ip_address(listen).is_unspecified
    except ValueError:
        return False


def is_on_the_internet(address: str) -> bool:
    return ipaddress.ip_address(address).is_global


def free_ports(address: str, wanted: Iterable[int]) -> list[int]:
    """Return each of these ports if it is free, and otherwise one that is."""
    family, held = socket.AF_INET6 if ":" in address else socket.AF_INET, []
    try:
        for port in wanted:
            try:
                held.append(socket.create_server((address, port), family=family))
            except OSError:
                held.append(socket.create_server((address, 0), family=family))
        return [each.getsockname()[1] for each in held]
    except OSError as error:
        raise Refusal(f"No port is to be had on {address}: {cause(error)}") from None
    finally:
        for each in held:
            each.close()
