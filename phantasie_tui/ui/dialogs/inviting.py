"""The page that invites the players, one at a time, and the question of who may come."""

from functools import partial
from typing import ClassVar, NamedTuple
from urllib.parse import urlsplit

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen

from ...drawing.qr_code import LIGHT, MIXED, qr_code
from ...drawing.rows import Row, block, clip, plain, wrap
from ...players.net import addresses, codes, inviting, links
from ...players.net.hosting import Hosting, hosting, is_loopback
from ...rules.model.refusal import Refusal
from ...visibility.appearances import characters_in
from ..base.campaign_screen import CampaignScreen
from ..base.screen import BaseScreen
from ..keys.bindings import CANCEL
from ..widgets.pane import Pane, Picture
from ..widgets.picker import Choice, Option

_NARROWEST = 24  # columns for the words beside the code


def invite(screen: CampaignScreen, wanted: str = "") -> None:
    """Do what `invite` does with this word after it."""
    root, watch = screen.session.referee.root, screen.session.hosting
    moves = screen.session.moves
    if not wanted and moves and moves.ask_about_newcomer(otherwise=partial(_open, screen, None)):
        return
    if wanted == "stop":
        watch.change("Stopping the host", partial(inviting.stop, root))
        screen.session.say("Hosting stops. The links work again when you next invite.")
    elif wanted in ("machine", "network"):
        _open(screen, "machine" if wanted == "machine" else "network")
    elif hosting(root) or inviting.remembered_reach(root):
        _open(screen, None, for_newcomer=wanted == "newcomer")
    else:
        _ask_who_may_come(screen, for_newcomer=wanted == "newcomer")


def _open(screen: CampaignScreen, reach: inviting.Reach | None, for_newcomer: bool = False) -> None:
    page = InviteScreen(screen)
    if for_newcomer:
        page.action_newcomer()
    screen.session.hosting.change("Starting the host", partial(inviting.start, screen.session.referee.root, reach))
    screen.app.push_screen(page)


def _ask_who_may_come(screen: CampaignScreen, for_newcomer: bool = False) -> None:
    address = next(iter(addresses.on_networks()), "")
    is_public = address and addresses.is_on_the_internet(address)
    network = f"{address}, open to the internet" if is_public else f"phones and laptops, at {address}"
    options: list[Option[inviting.Reach]] = [
        Option("This machine", "machine", "and ssh tunnels to it"),
        Option("This network", "network", network if address else "but this machine is on none"),
    ]

    def picked(reach: inviting.Reach) -> None:
        inviting.address_for(reach)
        _open(screen, reach, for_newcomer)

    def help(reach: inviting.Reach) -> str:
        if reach == "machine":
            return "Nothing outside this machine can connect. Your answer is remembered."
        return "Each needs his own link or code. Links are not encrypted on the way, as ssh is."

    screen.pick(Choice("Who may come?", options, picked, help))


class _Invitation(NamedTuple):
    name: str
    link: str
    ssh: str
    code: str


class InviteScreen(BaseScreen, ModalScreen[None]):
    """It has no frame, since a code and its quiet zone take all 21 rows of the body."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {LIGHT, MIXED}
    DEFAULT_CSS = f"""
    InviteScreen > .{MIXED} {{ color: #ffffff; background: #000000; }}
    InviteScreen > .{LIGHT} {{ color: #ffffff; background: #ffffff; }}
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(f"{CANCEL},enter,q", "back"),
        Binding("right,down,tab,space,l,j", "turn(1)"),
        Binding("left,up,shift+tab,h,k", "turn(-1)"),
        Binding("n", "newcomer"),
        Binding("d", "withdraw"),
        Binding("r", "renew"),
        Binding("w", "who_may_come"),
        Binding("s", "stop"),
    ]

    def __init__(self, under: CampaignScreen) -> None:
        super().__init__(under.session, under.name)
        self._under, self._root, self._watch = under, under.session.referee.root, under.session.hosting
        self._issue()
        self._name_shown = next(iter(self._codes))

    def compose(self) -> ComposeResult:
        yield Pane(self._draw, id="body")
        yield from super().compose()

    def _issue(self, *renew: str) -> None:
        self._codes = codes.issue(self._root, characters_in(self.campaign), renew)
        self._key = links.key_of(self._root)

    @property
    def invitation(self) -> _Invitation | None:
        """What is shown, once a host is there to be joined."""
        host, name = self._watch.host, self._name_shown
        if host is None or self._watch.under_way:
            return None
        link = links.link_to(host.url, self._key, self._codes[name])
        return _Invitation(name, link, inviting.ssh_line(host, codes.login_of(name)), self._codes[name])

    # Keys

    def action_back(self) -> None:
        self.dismiss()

    def action_turn(self, by: int) -> None:
        names = [*self._codes]
        self._name_shown = names[(names.index(self._name_shown) + by) % len(names)]

    def action_newcomer(self) -> None:
        name = codes.add_newcomer(self._root)
        self._issue()
        self._name_shown = name

    def action_withdraw(self) -> None:
        if not codes.is_newcomer(name := self._name_shown):
            raise Refusal("Only a newcomer's invitation is withdrawn: r ends this link and makes another")
        self.action_turn(-1)
        codes.withdraw(self._root, name)
        self._issue()

    def action_renew(self) -> None:
        self._issue(self._name_shown)
        self.session.say("This link and code are new. Whoever came in with the old ones is put out.")

    def action_who_may_come(self) -> None:
        self.dismiss()
        _ask_who_may_come(self._under)

    def action_stop(self) -> None:
        self.dismiss()
        invite(self._under, "stop")

    # Drawing

    def help(self) -> str:
        if self.invitation is None:
            return ""
        if is_loopback(urlsplit(self.invitation.link).hostname or ""):
            return "The link opens only here or through a tunnel. w lets in phones on this network."
        return "Let him point his phone at the code, or send him the link under it."

    def hints(self) -> list[tuple[str, str]]:
        newcomer = ("d", "Withdraw") if codes.is_newcomer(self._name_shown) else ("n", "Newcomer")
        return [("↑↓", "Next"), newcomer, ("r", "Renew"), ("w", "Who may come"), ("s", "Stop hosting"), ("Esc", "Back")]

    def _foot_rows(self, width: int, height: int) -> list[Row]:
        """The link has a row to itself, so that it can be copied whole."""
        link = self.invitation.link if self.invitation else ""
        return [plain(link if len(link) <= width else "", "strong"), self.bar_row(width)][-height:]

    def _draw(self, width: int, height: int) -> Picture:
        shown, watch = self.invitation, self._watch
        if shown is None or watch.host is None:
            why = f"{watch.under_way}…" if watch.under_way else f"{watch.failure or 'No host is running'}."
            again = [] if watch.under_way else [(), plain("w asks who may come, and starts it.", "dim")]
            return Picture([plain(" ") + row for row in [(), *wrap(why, max(1, width - 2)), *again]])
        code = qr_code(shown.link)
        side = len(code[0])
        if len(code) > height or side + _NARROWEST > width:
            wanted = f"The QR code needs a terminal of {side + _NARROWEST}x{len(code) + 3}."
            room = max(1, width)
            return Picture([*wrap(wanted, room, "warning"), *self._words(shown, watch.host, room, height - 1)])
        room = width - side - 2
        words = block(self._words(shown, watch.host, room, height), room, height)
        return Picture(
            [(*left, ("  ", ""), *right) for left, right in zip(block(code, side, height), words, strict=True)]
        )

    def _words(self, shown: _Invitation, host: Hosting, width: int, height: int) -> list[Row]:
        if codes.is_newcomer(shown.name):
            purpose = f"He makes a character, which waits at the table for your {self.key_for('play')}."
        else:
            purpose = "Whoever has this link or code plays as this character." if shown.name else "Guests only watch."
        who = "Only this machine may come." if host.only_this_machine else "This network may come."
        rows = [*wrap(purpose, width), ()]
        if len(shown.link) > self.app.size.width:
            rows += [*wrap(shown.link, width, "strong"), ()]
        rows += [
            plain("Or from a terminal:", "dim"),
            *wrap(shown.ssh, width, "strong"),
            (("Password ", "dim"), (shown.code, "strong")),
            (),
            *wrap(f"{who} The host outlives the console: s stops it.", width, "dim"),
        ]
        return [*self._names(width, max(1, height - len(rows) - 1)), (), *rows]

    def _names(self, width: int, most: int) -> list[Row]:
        names = [*self._codes]
        first = max(0, min(names.index(self._name_shown) - most // 2, len(names) - most))
        return [
            (
                (clip(f" {name or 'Guests'}", max(1, width - 11)), "cursor" if name == self._name_shown else ""),
                (" connected" if (name or "a guest") in self._watch.connected else "", "good"),
            )
            for name in names[first : first + most]
        ]
