"""The grid and the map on a player's page, and what a tap on them does."""

import contextlib
import random
import re
import shutil
from urllib.parse import urlsplit

import pytest
from msgspec.structs import replace

from phantasie_tui.players.flow.menu import aim_in_words
from phantasie_tui.players.flow.player import Player
from phantasie_tui.players.net.wire import Intent
from phantasie_tui.players.terminal.ansi import STYLES
from phantasie_tui.players.terminal.layout import screen
from phantasie_tui.players.web.pictures import Pictures
from phantasie_tui.players.web.server import WebServer
from phantasie_tui.rules.model.grid_picture import packed
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.visibility.offers import Carry, Footing, Option, Play
from phantasie_tui.visibility.view_types import Chart, Figure, Grid, Passage, Place, View
from tests.players.keyboard import RIGHT, Keyboard
from tests.support.arena import write
from tests.support.grids import at
from tests.support.playing import allow

MARKUP = '<img src="x">'
RAT = Figure("Rat", "badly wounded", at=(3, 0))
VIEW = View(
    players=(Figure("Ann", "unhurt", (9, 9), you=True, at=(0, 0)),),
    enemies=(RAT,),
    grid=Grid(("......", ".. ...")),
    play=Play(
        up=True,
        fighting=True,
        options=(
            Option("fight", targets=1, among=("Rat",), carry=Carry(closes_in=True)),
            Option("cast", "Blast", targets=1, among=("Rat",), cell=True, carry=Carry(30, shape="burst", size=5)),
            Option("walk", targets=1, among=("Rat",), cell=True),
        ),
        footing=Footing((0, 0), 30, 2, foes=((3, 0),), holders=((3, 0),)),
    ),
)


@pytest.fixture
def sent():
    return []


@pytest.fixture
def ann(sent):
    return Player(VIEW, live=True, only_watches=False, send=sent.append)


def test_a_tap_shows_the_walk_and_a_second_plays_it(ann, sent):
    ann.tap((1, 1))
    assert (ann.question.title, aim_in_words(ann.question, VIEW), sent) == ("Walk to", "7.5 ft to b2", [])
    ann.tap((1, 1))
    assert sent == [Intent("walk", cell=(1, 1))]


def test_a_tap_on_a_foe_turns_a_walk_into_a_blow(ann, sent):
    for cell in (1, 1), (3, 0), (3, 0):
        ann.tap(cell)
    assert sent == [Intent("fight", targets=("Rat",))]


def test_a_tap_aims_the_spell_in_hand(ann, sent):
    ann.send_line("/cast Blast", to_all=False)
    for cell in (4, 1), (3, 0), (3, 0):
        ann.tap(cell)
    assert sent == [Intent("cast", "Blast", cell=(3, 0))]


def test_a_tap_in_the_dark_is_refused(ann):
    with pytest.raises(Refusal, match="not seen c2"):
        ann.tap((2, 1))


def test_both_faces_tell_the_same_path_and_not_by_colour():
    text = Keyboard(VIEW).press(f"/walk\r\r{RIGHT * 2}")
    assert "10 ft to c1" in text and "::><" in text
    html = Pictures().grid(VIEW, VIEW.play.options[2], (2, 0))
    for label in (
        "b1, in stride, on the way",
        "c1, in stride, you would stop here, chosen",
        "d1, Rat, foe, badly wounded",
    ):
        assert f'aria-label="{label}"' in html


@pytest.mark.parametrize("keys", [f"/walk\r\r{RIGHT * 2}", "/cast Blast\r"])
def test_a_terminal_has_a_style_for_all_that_a_preview_draws(keys):
    ann = Keyboard(VIEW)
    ann.press(keys)
    looks = {look for row in screen(ann.state, 80, 24)[0] for _, look in row}
    assert "lit" in looks and looks <= STYLES.keys()


def test_the_largest_grid_is_sent_a_part_at_a_time_and_all_of_it_can_be_reached():
    dice = random.Random(1)
    view = replace(VIEW, grid=Grid(tuple("".join(dice.choices("..#~=+", k=200)) for _ in range(200))))
    pictures = Pictures()
    assert len(pictures.grid(view).encode()) < 50_000
    pictures.look_at(view, (199, 199))
    html = pictures.grid(view)
    assert 'data-cell="gr200"' in html and "More to the west" in html and "More to the east" not in html
    assert 'data-cell="cw101"' in pictures.grid(view, view.play.options[2], (100, 100))


def test_names_stay_text_and_only_a_neighbour_is_a_button():
    places = Place("Hall", (Passage("east", MARKUP),)), Place(MARKUP, (Passage("east", "Far"),)), Place("Far")
    play = replace(VIEW.play, options=(Option("go", "east"),))
    view = replace(VIEW, chart=Chart("Hall", places), enemies=(replace(RAT, name=MARKUP),), play=play)
    assert "<img" not in Pictures().map(view) + Pictures().grid(view)
    assert set(re.findall('<button name="go" value="(.*?)"', Pictures().map(view))) == {"east"}


async def phone(stack, evening, name, **options):
    from playwright.async_api import async_playwright

    server = WebServer(evening.game.root, evening.reported.append)
    port = await server.listen("127.0.0.1", 0)
    stack.push_async_callback(server.close)
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    playwright = await stack.enter_async_context(async_playwright())
    browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
    stack.push_async_callback(browser.close)
    page = await browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True, **options)
    await page.goto(f"http://127.0.0.1:{port}{urlsplit(evening.game.data('codes')['links'][name]).path}")
    return page


@pytest.mark.slow
def test_on_a_phone_the_board_finds_him_keeps_its_place_and_takes_taps_and_keys(evening):
    from playwright.async_api import expect

    game, rows = evening.game, ["." * 60] * 60
    write(game, "areas", "Field", grid="\n".join(rows), seen=packed(rows))
    game.do("remove goblins", "enter Field", "place Tam at t30", "trust Tam")

    async def play():
        async with contextlib.AsyncExitStack() as stack:
            page = await phone(stack, evening, "Tam")
            own, pane = page.locator("[data-cell=t30]"), page.locator("#grid-pane")
            await expect(own).to_be_in_viewport()
            assert (await own.bounding_box())["width"] >= 40
            await pane.evaluate("pane => pane.scrollLeft = 200")
            game.do("place Odo at r29")
            await expect(page.locator("[data-cell=r29]")).to_have_attribute("aria-label", re.compile("Odo"))
            assert await pane.evaluate("pane => pane.scrollLeft") == 200
            await own.focus()
            for key in "ArrowLeft", "ArrowDown", "Enter":
                await page.keyboard.press(key)
            await expect(page.get_by_text("7.5 ft to s31").first).to_be_visible()
            await page.locator("[data-cell=s31]").tap()
            await expect(page.get_by_text("walk to s31").first).to_be_visible()

    evening.run(play())
    allow(game)
    assert at(game, "Tam") == "s31"
