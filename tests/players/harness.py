"""The referee's side without his screen, on a loop that turns only while a test waits for something."""

import asyncio
import contextlib
import time
import warnings

from phantasie_tui.cli.serving import serving
from phantasie_tui.players.net import rendezvous, wire
from phantasie_tui.visibility.view import view_for
from phantasie_tui.visibility.view_types import View
from tests.support.idle import fall_idle
from tests.support.terminal import PATIENCE, Terminal


def view(game, character=""):
    return view_for(game.campaign, game.recent, character)


def log(game, character=""):
    return [line.text for line in view(game, character).log]


def codes(game):
    return {row["login"]: row["code"] for row in game.data("codes")["codes"]}


class Peer:
    """A viewer that speaks to the console's socket itself."""

    def __init__(self, root, character=""):
        self.socket = rendezvous.connect(root)
        self.socket.setblocking(False)
        self.received, self.closed = b"", False
        self.send(wire.Hello(character))

    def send(self, *messages):
        self.socket.sendall(b"".join(map(wire.encode, messages)))

    def messages(self, kind):
        with contextlib.suppress(BlockingIOError):
            while not self.closed:
                try:
                    data = self.socket.recv(65536)
                except ConnectionResetError:
                    data = b""
                self.received, self.closed = self.received + data, not data
        decoded = map(wire.FROM_CONSOLE.decode, self.received.split(b"\n")[:-1])
        return [message for message in decoded if isinstance(message, kind)]

    def log(self):
        return [line.text for shown in self.messages(View)[-1:] for line in shown.log]


class Evening:
    def __init__(self, game, folder):
        self.game, self.folder = game, folder
        self.heard, self.reported, self.terminals, self.errors = [], [], [], []
        self.loop = asyncio.new_event_loop()
        self.loop.set_exception_handler(lambda _, context: self.errors.append(context))
        self.cleanup = contextlib.ExitStack()
        self.port = self.host = self._serving = self._server = None

    def run(self, coroutine):
        return self.loop.run_until_complete(coroutine)

    def open_console(self):
        self._serving = serving(self.game, self.heard.append)
        self.run(self._serving.__aenter__())

    def close_console(self):
        if self._serving:
            self.run(self._serving.__aexit__(None, None, None))
            self._serving = None

    def start_host(self):
        with warnings.catch_warnings(action="ignore"):  # asyncssh's own, on import
            from phantasie_tui.players.net.ssh_server import SshServer
            from phantasie_tui.players.terminal.ssh_session import ViewerSession

        self.host = SshServer(self.game.root, self.reported.append, ViewerSession)
        self._server = self.run(self.host.listen("127.0.0.1", 0))
        self.port = self._server.get_port()

    def close(self):
        self.cleanup.close()
        if self._server:
            self._server.close()
            for client in list(self.host.clients):
                client.connection.abort()
        self.close_console()
        self.run(fall_idle())
        for task in asyncio.all_tasks(self.loop):
            task.cancel()
        self.run(asyncio.sleep(0))
        self.loop.close()
        assert not self.errors

    def until(self, condition):
        deadline, pause = time.monotonic() + PATIENCE, 0
        while not condition():
            assert time.monotonic() < deadline, "\n".join(["Gave up waiting.", *(t.text for t in self.terminals)])
            self.run(asyncio.sleep(pause))
            self.run(fall_idle())
            pause = min(0.02, 2 * pause + 0.001)  # most things come at once, and a new process takes its time
            for terminal in self.terminals:
                while terminal.master is not None and (data := terminal.read(0)):
                    terminal.feed(data)
                    pause = 0

    def shows(self, terminal, text):
        self.until(lambda: text in terminal.text)

    def ends(self, terminal):
        self.until(lambda: terminal.process.poll() is not None)
        return terminal.wait_for_exit()

    def peer(self, character=""):
        peer = Peer(self.game.root, character)
        self.cleanup.callback(peer.socket.close)
        self.until(lambda: peer.messages(View))
        return peer

    def terminal(self, command, **options):
        self.terminals.append(self.cleanup.enter_context(Terminal(command, **options)))
        return self.terminals[-1]

    def client(self, program, *arguments, code, **options):
        """OpenSSH with none of the user's own settings, keys or agent, given a code at its prompt."""
        settings = {
            "Port": self.port,
            "StrictHostKeyChecking": "accept-new",
            "UserKnownHostsFile": self.folder / "known_hosts",
            "GlobalKnownHostsFile": "/dev/null",
            "IdentityAgent": "none",
            "PubkeyAuthentication": "no",
        }
        flags = [f"-o{key}={value}" for key, value in settings.items()]
        terminal = self.terminal(
            [program, "-F/dev/null", *flags, *arguments], env={"SSH_ASKPASS_REQUIRE": "never"}, **options
        )
        self.shows(terminal, "password:")
        terminal.send(f"{code}\r")
        return terminal

    def join(self, login, *flags, **options):
        terminal = self.client("ssh", *flags, f"{login}@127.0.0.1", code=codes(self.game)[login], **options)
        self.shows(terminal, "Players")
        return terminal
