"""The page in a real browser, against the evening's own host on loopback."""

import pytest

from tests.players.harness import log
from tests.players.test_fight_over_ssh import call
from tests.players.web.client import Site
from tests.players.web.marked_up import MARKUP, marked_up
from tests.players.web.phone import LAPTOP, Chromium

pytestmark = pytest.mark.slow


@pytest.fixture
def site(evening):
    return Site(evening)


@pytest.fixture
def join(evening, site):
    chromium, phones = Chromium(evening), []

    def join(name, **options):
        phones.append(chromium.join(site, name, **options))
        return phones[-1]

    yield join
    assert [fault for phone in phones for fault in phone.faults] == []


def last_step(game):
    return game.recent[-1].by, game.recent[-1].verb


def test_a_browser_and_an_ssh_player_fight_together(hosted, join):
    game = hosted.game
    game.do("trust Aldric")
    mirelle, aldric = join("Mirelle"), hosted.join("aldric")
    mirelle.read("() => { navigator.vibrate = () => (window.buzzes = (window.buzzes ?? 0) + 1); }")
    mirelle.tap("Fight", "Goblin 2")
    mirelle.shows("On your turn: fight Goblin 2")
    mirelle.tap("Take back")
    mirelle.until("!document.getElementById('waiting')")

    call(game, "Mirelle")
    mirelle.shows("Your turn")
    assert "Your turn" in mirelle.read("document.title")
    mirelle.tap("Parry")
    mirelle.shows("With the referee: parry")
    game.waiting_moves.allow(*game.waiting_moves.waiting())
    hosted.shows(aldric, "Mirelle parries")
    assert last_step(game) == ("Mirelle's player", "parry")

    call(game, "Aldric")
    mirelle.shows("Aldric is up")
    hosted.shows(aldric, "Your turn")
    aldric.send("/fight goblin2\r")
    hosted.until(lambda: last_step(game) == ("Aldric's player", "fight"))
    mirelle.turn_to("Talk")
    mirelle.shows(next(line for line in reversed(log(game)) if line.startswith("Aldric ")))

    mirelle.type("What you say", "I pocket the key\n")
    mirelle.shows("I pocket the key")
    mirelle.tap("To everyone", within=".readers", role="radio")
    mirelle.type("What you say", "Well struck\n")
    hosted.shows(aldric, "Well struck")
    assert b"pocket" not in aldric.received
    assert mirelle.read("window.buzzes") == 1


def test_a_reload_in_a_menu_or_a_throw_loses_nothing(evening, join):
    game = evening.game
    game.do("trust Aldric", "set individual Aldric own_dice yes")
    call(game, "Aldric")
    aldric = join("Aldric")
    aldric.tap("Fight")
    aldric.shows("Goblin 2", within="#moves")
    aldric.reload()
    aldric.tap("Goblin 2")
    aldric.shows("Throw d20", within="#moves")
    aldric.turn_to("Talk")
    aldric.type("What you say", "Wish me")
    aldric.reload()
    aldric.shows("Throw d20", within="#moves")
    assert aldric.read("document.getElementById('line').value") == "Wish me"
    aldric.tap("20")  # too high to hit
    aldric.shows("Aldric misses Goblin 2", within="#talk")
    assert last_step(game) == ("Aldric's player", "fight")


def test_the_page_outlasts_a_restart_of_the_console_and_of_the_host(evening, site, join):
    tam = join("Tam")
    tam.turn_to("Talk")
    evening.close_console()
    tam.shows("The referee's console is closed")
    tam.type("What you say", "Still there?\n")
    tam.shows("Not sent")
    tam.turn_to("Sheet")
    tam.shows("Statistics")
    evening.open_console()
    tam.until("!document.querySelector('#status.away')")
    tam.turn_to("Talk")
    tam.tap("Send", within="#talk")
    tam.shows("Still there?", within=".log")
    tam.until("document.getElementById('line').value === ''")

    site.close()
    tam.shows("No connection")
    evening.game.do("say You missed this.")
    Site(evening, port=site.port)
    tam.shows("You missed this.", within=".log")
    assert "No connection" not in tam.read("document.title")


def test_the_page_catches_up_when_the_phone_wakes(evening, join):
    tam = join("Tam")
    tam.until("events.readyState === EventSource.OPEN")
    tam.read("events.close(), clearTimeout(watchdog)")  # as in sleep: the stream dies unheard, and no timer runs
    evening.game.do("say You missed this.")
    tam.read("document.dispatchEvent(new Event('visibilitychange'))")
    tam.shows("You missed this.")


def test_a_renewed_link_ends_the_open_page(evening, site, join):
    tam = join("Tam")
    tam.shows("Goblin Guardroom")
    evening.game.do("renew Tam")
    evening.loop.call_soon(site.server.sessions.refresh)
    tam.shows("Ask the referee for the new one")


def test_an_update_keeps_his_focus_his_scroll_and_his_typing(evening, join):
    game = evening.game
    game.do(*(f"say Line {n}." for n in range(70)))
    tam = join("Tam", size=LAPTOP)
    tam.type("What you say", "half a thought")
    tam.press("ArrowLeft", "ArrowLeft")
    tam.read("document.getElementById('sheet').scrollTop = 120")
    tam.read("document.querySelector('.log').scrollTop = -500")
    line = "[...document.querySelectorAll('.log li')].find((li) => li.textContent.includes('Line 40.'))"
    place = f"{line}.getBoundingClientRect().y"
    before = tam.read(place)
    game.do("damage Tam 1", "say The roof creaks.")
    tam.until("document.getElementById('announcer').textContent.includes('The roof creaks.')")
    tam.press("!")
    assert tam.read("document.activeElement.value") == "half a thoug!ht"
    assert tam.read("document.getElementById('sheet').scrollTop") == 120
    assert tam.read(place) == pytest.approx(before, abs=1)


def test_one_tap_on_the_grid_shows_the_walk_and_a_second_chooses_it(evening, join):
    evening.game.do("grid room", "next")
    mirelle = join("Mirelle")
    mirelle.tap("d10", within="#picture-grid")
    mirelle.shows("Walk to d10", within="#moves")
    mirelle.tap("d10", within="#picture-grid")
    mirelle.shows("With the referee: walk to d10")


def test_the_keyboard_alone_makes_a_move(evening, join):
    evening.game.do("next")
    mirelle = join("Mirelle", size=LAPTOP)
    mirelle.press("Tab", "Enter", "Tab")  # by the link that skips to his moves
    for leave in True, False:
        mirelle.press("Enter")
        mirelle.until("document.activeElement.matches('.asking h2')")
        if leave:
            mirelle.press("Escape")
            mirelle.until("document.activeElement.textContent === 'Your moves'")
            mirelle.press("Tab")
    mirelle.press("Tab", "Tab", "Enter")
    mirelle.shows("With the referee: fight Goblin")


def test_markup_in_every_name_and_line_is_shown_as_text_and_fits_a_phone(evening, site, join):
    evening.game.do('set area "Gorse Moor" visited yes')
    evening.game.do("grid room", "next", "say Hello.", "whisper Mirelle Psst.", 'handout "Rumours at the Inn"')
    mirelle = join("Mirelle")
    mirelle.turn_to("Talk")
    mirelle.type("What you say", f"{MARKUP}\n")
    mirelle.shows(MARKUP, within=".log")

    [session] = site.server.sessions.by_cookie.values()
    player = session.visitor.player
    player.take(marked_up(player.view))
    evening.loop.call_soon(session.visitor.tell, MARKUP)
    for _ in "as it is swapped in", "as it is loaded":
        mirelle.shows(MARKUP, within="header")
        for tab in "Play", "Sheet", "Map", "Handouts", "Talk":
            mirelle.turn_to(tab)
            assert mirelle.read("[...document.querySelectorAll('body, .panel')].every((e) => e.scrollWidth <= 360)")
        assert mirelle.read("document.querySelectorAll('img, body script, [onerror]').length") == 0
        mirelle.reload()
