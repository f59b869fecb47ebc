"""Who gets in by a browser, and what the web server refuses."""

import re
import socket

import pytest

from phantasie_tui.players import limits
from phantasie_tui.players.web import server
from tests.players.harness import Evening
from tests.players.web.client import Exchange, Site, line
from tests.support.game import Game


@pytest.fixture
def site(evening, monkeypatch):
    monkeypatch.setattr(limits, "PENALTIES", (0.001,))
    return Site(evening)


def refusal(answer):
    assert answer.headers.get_content_type() == "text/html"
    assert len(answer.text) < 2000
    assert "Set-Cookie" not in answer.headers
    return answer.status


def says(site, browser, text, **headers):
    """Post a line, and return what the referee hears."""
    heard = site.evening.heard
    heard.clear()
    assert browser.post(line(text), **headers).status == 204
    site.evening.until(lambda: heard)
    return heard[0]


# Links and cookies


def test_a_link_becomes_a_cookie_and_leaves_the_address_bar(site):
    secret = site.link("Tam").removeprefix("/join/")
    assert re.fullmatch("[a-z2-7]{26}", secret)  # 26 letters of 5 bits make 130
    answer = site.request(site.link("Tam"))
    assert answer.status == 303
    assert secret.encode() not in answer.received
    attributes = answer.headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "SameSite=Lax", f"Path={answer.headers['Location']}"} <= set(attributes)
    assert "Secure" not in attributes
    assert "Goblin" in site.join("Tam").get().text  # and the link was not used up


def test_behind_a_proxy_the_cookie_is_secure_and_the_public_origin_is_ours(evening):
    site = Site(evening, "https://game.example.org/friday")
    answer = site.request(site.link("Tam"), Host="game.example.org")
    assert answer.headers["Location"].startswith("/friday/play/")
    assert "Secure" in answer.headers["Set-Cookie"].split("; ")
    tam = site.join("Tam")
    tam.path = tam.path.removeprefix("/friday")
    assert "Hello" in says(site, tam, "Hello", Host="game.example.org", Origin="https://game.example.org")


def test_a_link_works_when_it_is_tapped_on_another_site(site):
    tapped = {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Mode": "navigate", "Sec_Fetch_Dest": "document"}
    assert site.request(f"{site.link('Tam')}?from=chat", **tapped).status == 303
    assert site.join("Tam").get(**tapped).status == 200


@pytest.mark.parametrize("spoil", [lambda link: link[:-1], lambda link: f"{link}a", lambda link: "/join/%ff%00%c3%a9"])
def test_a_wrong_link_is_refused(site, spoil):
    assert refusal(site.request(spoil(site.link("Tam")))) == 403
    assert site.evening.reported == ["A wrong link came from 127.0.0.1."]


def test_a_cookie_opens_its_own_seat_alone(site):
    tam, aldric = site.join("Tam"), site.join("Aldric")
    assert tam.path != aldric.path
    for cookie in None, tam.cookie, f"{aldric.cookie}a", aldric.cookie.replace("=", "=0"), "phantasie=é":
        for what, body in ("", None), ("events", None), ("act", b"a=b"):
            assert refusal(site.request(aldric.path + what, body, Cookie=cookie)) == 403
    assert site.evening.game.data("who")["names"] == []


def test_the_host_says_who_he_is(site):
    site.join("Tam").post(line("Hello") | {"character": "Aldric", "who": "Aldric"})
    site.evening.until(lambda: site.evening.heard)
    assert "Tam" in site.evening.heard[0]
    assert "Aldric" not in site.evening.heard[0]


def test_a_guest_watches_and_cannot_speak(site):
    guest = site.join("Guests")
    page = guest.open()
    assert "Goblin" in page.shown
    guest.post(line("Hello"))
    site.evening.game.do("say Welcome")
    site.evening.until(lambda: "Welcome" in page.shown)
    assert (site.evening.heard, site.evening.game.data("who")["names"]) == ([], ["a guest"])


def test_renew_ends_the_link_the_cookie_and_the_open_page(site):
    link, tam, aldric = site.link("Tam"), site.join("Tam"), site.join("Aldric")
    his, others = tam.open(), aldric.open()
    site.evening.game.do("renew Tam")
    assert (refusal(site.request(link)), refusal(tam.get()), refusal(tam.post(line("Hello")))) == (403, 403, 403)
    site.evening.game.do("say Afterwards")
    site.evening.until(lambda: his.closed and "Afterwards" in others.shown)
    assert "event: ended" in his.text
    assert "Afterwards" not in his.text
    assert site.join("Tam").get().status == 200


def test_a_rename_keeps_the_link_and_the_open_page(site):
    link, tam = site.link("Tam"), site.join("Tam")
    page = tam.open()
    site.evening.game.do("set individual Tam name Tamsin")
    assert site.link("Tamsin") == link
    assert "Tamsin" in says(site, tam, "Hello")
    site.evening.until(lambda: "Hello" in page.shown)
    assert not page.closed


def test_a_cookie_outlasts_a_restart_of_the_host(site):
    tam = site.join("Tam")
    page = tam.open()
    site.close()
    site.evening.until(lambda: page.closed)
    assert "ended" not in page.text.rpartition("data: {")[2].partition("\n")[2]
    tam.site = Site(site.evening, port=site.port)
    assert "Tam" in says(site, tam, "Hello")


def test_two_campaigns_on_one_host_name_do_not_clash(site, tmp_path):
    with Game.new(tmp_path / "other", "starter") as game:
        evening = Evening(game, tmp_path)
        other = Site(evening)
        here, there = site.join("Tam"), other.join("Tam")
        assert here.path != there.path  # and each cookie is for its path alone
        assert refusal(other.request(site.link("Tam"))) == 403
        assert refusal(other.request(there.path, Cookie=here.cookie)) == 403
        evening.close()


# Other sites


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": None, "Sec_Fetch_Site": "cross-site"},
        {"Origin": None, "Sec_Fetch_Site": "same-site", "Sec_Fetch_Dest": "iframe"},
    ],
    ids=str,
)
def test_a_request_from_another_origin_is_refused(site, headers):
    tam = site.join("Tam")
    answers = tam.post(line("Hello"), **headers), tam.get("events", **headers), tam.get(**headers)
    assert [refusal(answer) for answer in answers] == [403] * 3
    assert site.evening.reported == []


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:9", 303), ("[::1]:9", 303), ("other.example", 421), ("127.0.0.1.other.example", 421), ("[", 421)],
)
def test_only_the_hosts_own_names_are_answered(site, host, status):
    assert site.request(site.link("Tam"), Host=host).status == status


def test_every_answer_has_a_strict_policy_and_none_with_his_data_is_cached(site):
    tam = site.join("Tam")
    page, style = tam.get(), tam.get("static/page.css")
    private = [site.request(site.link("Tam")), site.request("/"), site.request("/none"), tam.open(), page]
    for answer in *private, style:
        policy = answer.headers["Content-Security-Policy"]
        assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
        assert "unsafe" not in policy
        assert answer.headers["Referrer-Policy"] == ("same-origin" if answer is page else "no-referrer")
    assert {answer.headers["Cache-Control"] for answer in private} == {"no-store"}
    assert style.headers.get_content_type() == "text/css"
    assert not re.search(r"<style|\sstyle=|<script(?![^>]*src=)|\son[a-z]+=", page.text)


@pytest.mark.parametrize("path", ["/static/..", "/static/../page.py", "/static/..%2fpage.py", "/static/none.css"])
def test_no_file_but_the_pages_own_is_served(site, path):
    assert refusal(site.request(path)) == 404


# Limits


def test_a_body_past_the_limit_is_refused(site):
    tam, size = site.join("Tam"), limits.BYTES_AT_ONCE + 1
    declared = site.begin(f"{tam.path}act", b"", Cookie=tam.cookie, Content_Length=size)
    chunks = b"%x\r\n%b\r\n0\r\n\r\n" % (size, b"a" * size)
    chunked = site.begin(f"{tam.path}act", chunks, Cookie=tam.cookie, Content_Length=None, Transfer_Encoding="chunked")
    site.evening.until(lambda: "65,536 bytes" in declared.text and "65,536 bytes" in chunked.text)
    assert (refusal(declared), refusal(chunked)) == (413, 413)


@pytest.mark.parametrize(("body", "kind"), [(b"\xff=", None), (b"a=1&" * 200, None), (b"{}", "application/json")])
def test_what_is_no_form_is_refused(site, body, kind):
    assert refusal(site.join("Tam").post(body, **{"Content_Type": kind} if kind else {})) == 400


def test_a_long_line_and_a_sixth_at_once_are_refused_on_his_page(site):
    tam = site.join("Tam")
    page = tam.open()
    tam.post(line("a" * 201))
    site.evening.until(lambda: "the limit is 200 characters" in page.shown)
    for number in range(6):
        tam.post(line(f"Line {number}"))
    site.evening.until(lambda: "5 lines at once" in page.shown and len(site.evening.heard) == 5)


def test_too_many_bytes_slow_one_player_and_no_other(site, monkeypatch):
    monkeypatch.setattr(limits, "BYTES_A_SECOND", 0)
    tam = site.join("Tam")
    assert [tam.post(line("a" * 40_000)).status for _ in range(2)] == [204, 429]
    assert site.join("Aldric").get().status == 200


def test_wrong_links_wait_and_hold_up_no_right_one(site, monkeypatch):
    monkeypatch.setattr(limits, "PENALTIES", (3600,))
    guesses = [site.begin("/join/wrong") for _ in range(limits.TRIES)]
    site.evening.until(lambda: len(site.evening.reported) == limits.TRIES)
    guesses.pop().socket.close()
    assert site.join("Tam").get().status == 200
    assert refusal(site.request("/join/wrong")) == 429
    assert [guess.received for guess in guesses] == [b"", b""]


def test_open_pages_are_limited_for_one_link_and_for_all(site, monkeypatch):
    monkeypatch.setattr(limits, "JOINED_WITH_ONE_CODE", 2)
    monkeypatch.setattr(limits, "JOINED", 3)
    tam, aldric = site.join("Tam"), site.join("Aldric")
    pages = [browser.open() for browser in (tam, tam, tam, aldric, aldric)]
    assert [page.status for page in pages] == [200, 200, 503, 200, 503]
    assert "The table is full" in pages[2].text


def test_browsers_with_no_open_page_make_room(site, monkeypatch):
    monkeypatch.setattr(limits, "JOINED_WITH_ONE_CODE", 2)
    assert [site.join("Tam").get().status for _ in range(4)] == [200] * 4
    site.evening.until(lambda: site.evening.game.data("who")["names"] == ["Tam", "Tam"])


def test_idle_connections_are_closed_oldest_first_and_keep_nobody_out(site):
    page = site.join("Aldric").open()
    idle = [Exchange(site.evening, site.port) for _ in range(limits.WAITING_FROM_ONE_ADDRESS + 2)]
    site.evening.until(lambda: idle[1].closed)
    assert [each.closed for each in idle] == [True] * 2 + [False] * limits.WAITING_FROM_ONE_ADDRESS
    assert (site.join("Tam").get().status, page.closed) == (200, False)


def test_a_request_that_is_never_finished_is_dropped(site, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_JOIN", 0.01)
    unfinished = Exchange(site.evening, site.port, b"GET / HT")
    site.evening.until(lambda: unfinished.closed)
    assert unfinished.received == b""


def test_what_is_no_http_gets_400_and_no_traceback(site, capsys):
    nonsense = Exchange(site.evening, site.port, b"SSH-2.0-OpenSSH\r\n\r\n")
    site.evening.until(lambda: nonsense.closed)
    assert (nonsense.status, capsys.readouterr().err) == (400, "")


def stall(site):
    """Return Tam's page, which has not read the last of 40 long announcements, though Aldric's has."""
    site.server._listener.sockets[0].setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1024)
    stalled, reading = site.join("Tam").open(), site.join("Aldric").open()
    for number in range(40):
        site.evening.game.do(f"say Speech {number}. {'word ' * 390}")
        site.evening.until(lambda number=number: f"Speech {number}.".encode() in reading.received)
    return stalled


def test_a_page_that_stops_reading_is_skipped_and_then_gets_the_newest(site):
    stalled = stall(site)
    site.evening.until(lambda: "Speech 39." in stalled.shown)
    assert len(stalled.events) < 30


def test_a_page_that_never_reads_again_is_dropped(site, monkeypatch):
    monkeypatch.setattr(server, "_STALLED", 0.3)
    stall(site)
    site.evening.until(lambda: sum(session.pages for session in site.server.sessions.by_cookie.values()) == 1)


# The page


def test_a_plain_form_works_with_no_script(site):
    tam = site.join("Tam")
    answer = tam.post(line("/say Well met"), Accept="text/html,*/*")
    assert (answer.status, answer.headers["Location"]) == (303, "./")
    site.evening.until(lambda: "Well met" in tam.get().text)


def test_only_the_parts_that_changed_are_sent(site):
    page = site.join("Tam").open()
    site.evening.game.do("say Hark")
    site.evening.until(lambda: "Hark" in page.shown)
    assert set(page.events[-1]) < set(page.events[0])


def test_heartbeats_say_nothing(site, monkeypatch):
    monkeypatch.setattr(server, "_BEAT", 0.01)
    page = site.join("Tam").open()
    site.evening.until(lambda: page.text.count("event: beat\ndata: beat\n\n") >= 3)
    assert len(page.events) == 1


def test_he_has_left_once_his_page_stays_closed(site, monkeypatch):
    monkeypatch.setattr(server, "_GRACE", 0)
    site.join("Tam").open().socket.close()
    site.evening.until(lambda: site.server.sessions.refresh() or not site.evening.game.data("who")["names"])
    assert site.evening.reported == ["Tam has joined from 127.0.0.1, in a browser.", "Tam has left."]


def test_with_the_console_closed_his_first_page_has_his_sheet(site):
    site.join("Tam").open()
    site.evening.close_console()
    assert "Agility" in site.join("Tam").get().text
