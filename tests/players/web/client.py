"""A browser's requests without the browser, byte for byte, to the evening's own web server."""

import contextlib
import http.client
import io
import json
import socket
from urllib.parse import urlencode, urlsplit

from phantasie_tui.players.web.server import WebServer


class Exchange:
    """One connection, and all that has come back on it."""

    def __init__(self, evening, port, request=b""):
        self.socket = evening.cleanup.enter_context(socket.create_connection(("127.0.0.1", port)))
        self.socket.sendall(request)
        self.socket.setblocking(False)
        self._received, self._closed = b"", False

    @property
    def received(self):
        with contextlib.suppress(BlockingIOError):
            while not self._closed:
                data = b""
                with contextlib.suppress(ConnectionResetError):
                    data = self.socket.recv(1 << 20)
                self._received, self._closed = self._received + data, not data
        return self._received

    @property
    def closed(self):
        return self.received is not None and self._closed

    @property
    def status(self):
        return int(self.received.split()[1])

    @property
    def headers(self):
        return http.client.parse_headers(io.BytesIO(self.received.partition(b"\r\n")[2]))

    @property
    def text(self):
        return self.received.partition(b"\r\n\r\n")[2].decode(errors="replace")

    @property
    def events(self):
        """The parts in each message of a stream."""
        return [json.loads(line[6:]) for line in self.text.split("\n")[:-1] if line.startswith("data: {")]

    @property
    def shown(self):
        return "".join({name: html for parts in self.events for name, html in parts.items()}.values())


class Site:
    def __init__(self, evening, url="", port=0):
        self.evening, self.server = evening, WebServer(evening.game.root, evening.reported.append, url)
        self.port = evening.run(self.server.listen("127.0.0.1", port))
        self.origin = f"http://127.0.0.1:{self.port}"
        evening.cleanup.callback(self.close)

    def close(self):
        self.evening.run(self.server.close())

    def begin(self, path, body=None, **headers):
        """Send a GET, or with a body a POST. Header names are written with _ for -."""
        usual = {"Host": f"127.0.0.1:{self.port}", "Connection": "close"}
        if body is not None:
            usual |= {"Content_Type": "application/x-www-form-urlencoded", "Content_Length": len(body)}
        lines = [f"{name.replace('_', '-')}: {value}" for name, value in (usual | headers).items() if value is not None]
        head = "\r\n".join([f"{'GET' if body is None else 'POST'} {path} HTTP/1.1", *lines, "", ""])
        return Exchange(self.evening, self.port, head.encode() + (body or b""))

    def request(self, path, body=None, **headers):
        exchange = self.begin(path, body, **headers)
        self.evening.until(lambda: exchange.closed)
        return exchange

    def link(self, name):
        return urlsplit(self.evening.game.data("codes")["links"][name]).path

    def join(self, name):
        answer = self.request(self.link(name))
        return Browser(self, answer.headers["Location"], answer.headers["Set-Cookie"].partition(";")[0])


class Browser:
    def __init__(self, site, path, cookie):
        self.site, self.path, self.cookie = site, path, cookie

    def get(self, what="", **headers):
        return self.site.request(self.path + what, Cookie=self.cookie, **headers)

    def post(self, form, **headers):
        body = form if isinstance(form, bytes) else urlencode(form).encode()
        return self.site.request(
            f"{self.path}act", body, **{"Cookie": self.cookie, "Origin": self.site.origin} | headers
        )

    def open(self):
        stream = self.site.begin(f"{self.path}events", Cookie=self.cookie)
        self.site.evening.until(lambda: stream.events or stream.closed)
        return stream


def line(text):
    """The form that the page's line posts."""
    return {"do": "say", "text": text}
