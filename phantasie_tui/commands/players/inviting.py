"""Inviting the players. It is no step, so no link or code is ever in the log."""

from ...players.net import codes, inviting, links
from ...visibility.appearances import characters_in
from ..language.call import Call
from ..language.registry import commands_for

command = commands_for("Players")


@command("invite [machine|network|newcomer|stop]", "look")
def invite(call: Call) -> None:
    """Start hosting for this machine or this network, and show each player's link. A newcomer makes a character."""
    word, root = call.line.accept("machine", "network", "newcomer", "stop") or "", call.referee.root
    call.line.end()
    if call.referee.has_console:  # which has a page for it, and lets no key wait for the host
        call.data["wanted"] = word
        call.text.append("Inviting.")
        return
    if word == "stop":
        call.text.append("Hosting has stopped." if inviting.stop(root) else "No host is running.")
        return
    host = inviting.start(root, "machine" if word == "machine" else "network" if word == "network" else None)
    newcomer = codes.add_newcomer(root) if word == "newcomer" else None
    issued = codes.issue(root, characters_in(call.campaign))
    issued = {newcomer: issued[newcomer]} if newcomer else issued
    call.text.append(f"Hosting for this {inviting.reach_of(host)}.")
    for name, link in links.links(root, issued).items():
        ssh = inviting.ssh_line(host, codes.login_of(name))
        call.text += [f"{name or 'Guests'}: {link}", f"  or {ssh} with the code {issued[name]}"]
        call.data.setdefault("links", {})[name or "Guests"] = link
    call.data |= {"reach": inviting.reach_of(host), "url": host.url}
