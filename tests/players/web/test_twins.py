"""Two campaigns that differ only in secrets send a browser the same bytes, whatever it posts."""

import contextlib
import html
import random
import re

import pytest

from phantasie_tui.players import limits
from phantasie_tui.players.net import remarks, view_server
from phantasie_tui.players.web import server
from tests.commands.player_moves.test_twins import WORDS, campaign
from tests.players.harness import Evening
from tests.players.web.client import Site, line

SECRET_STEPS = "note The Gnoll stirs", "damage Gnoll 1", "event Flood in 1h", "whisper Ann Beware"


def fields(tag, form):
    tags = [dict(re.findall(r'([\w-]+)="([^"]*)"', each)) for each in re.findall(rf"<{tag}\b([^>]*)>", form)]
    return [(each["name"], html.unescape(each.get("value", ""))) for each in tags if "name" in each]


def anything(chance, page):
    """A button of his own page, or a slash command at random."""
    if chance.random() < 0.3:
        return line(f"/{chance.choice(['fight', 'cast', 'take', 'walk', 'open', 'say'])} {chance.choice(WORDS)}")
    form = chance.choice([form for form in re.findall(r"(?s)<form.*?</form>", page) if fields("button", form)])
    return dict([*fields("input", form), chance.choice(fields("button", form))])


class Twin:
    def __init__(self, evening):
        self.evening = evening
        self.bob = Site(evening).join("Bob")
        self.stream = self.bob.open()

    def page(self):
        """Let the console and the host finish, and return his page as it then is."""
        for _ in range(2):
            answer = self.bob.get()
            self.evening.until(lambda: not self.evening.game.audience._behind)
        return answer.text


def undated(exchange):
    return re.sub(rb"Date: .*", b"", exchange.received).split(b">")


@pytest.mark.slow
@pytest.mark.parametrize(("grid", "fight"), [(True, True), (False, False)], ids=["fight", "peace"])
def test_secrets_change_no_byte_that_a_browser_is_sent(tmp_path, monkeypatch, grid, fight):
    for name in "MESSAGES_AT_ONCE", "BYTES_A_SECOND":
        monkeypatch.setattr(limits, name, 10**6)
    for pause in "_QUIET", "_READING_PAUSE":
        monkeypatch.setattr(view_server, pause, 0)
    monkeypatch.setattr(server, "_BEAT", 3600)
    monkeypatch.setattr(remarks.secrets, "randbits", lambda bits: 7)  # for his open rolls
    chance, twins = random.Random(5), []
    with contextlib.ExitStack() as stack:
        for secrets in False, True:
            game = stack.enter_context(campaign(tmp_path / str(secrets) / "camp", secrets, grid, fight))
            evening = stack.enter_context(contextlib.closing(Evening(game, tmp_path)))
            evening.open_console()
            twins.append(Twin(evening))
        plain, secret = twins
        for step in [*SECRET_STEPS, *[None] * 40]:
            if step:
                secret.evening.game.do(step)
            else:
                form = anything(chance, plain.page())
                assert undated(plain.bob.post(form)) == undated(secret.bob.post(form)), form
            assert plain.page().split(">") == secret.page().split(">")
            assert undated(plain.stream) == undated(secret.stream)
        assert len(plain.stream.events) > 20
