"""Writing a page in the console."""

import pytest

from phantasie_tui.ui.session import drafts
from tests.support.arena import write
from tests.support.pages import CHAPEL
from tests.ui.seat import Seat, keys_of

LONG_PROSE = "The wind blows. " * 1000  # enough for a check in a worker, and a save in the background


@pytest.fixture
def yard(game):
    """The Yard's page is open, with the cursor at its end."""
    write(game, "areas", "Yard", description="Cobbles.", notes="Mind the well.")
    seat = Seat(game)
    seat.press("M<ctrl+e><ctrl+end>")
    return seat


def typed(seat):
    return seat.screen.dialog.page.box.text


def row_with(seat, words):
    return next(line for line in seat.lines[2:] if words in line)


def area(seat):
    return seat.game.campaign.areas["Yard"]


def test_the_example_takes_hardly_more_keys_than_its_text_and_is_one_step(peace):
    before, keys = peace.game.campaign, "<ctrl+n>\n" + CHAPEL
    peace.press(keys)
    assert typed(peace) == CHAPEL
    assert "Nave has no page" in peace.type(ending := "<ctrl+s>")
    assert "Reeds grow through the steps" in peace.type(going_in := "\n")
    assert peace.game.campaign.area.name == "Chapel Porch"
    assert len(keys_of(keys + ending + going_in)) <= 1.1 * len(CHAPEL)
    peace.press("<escape>zz")
    assert (peace.game.campaign, drafts.of_pages(peace.game.root)) == (before, [])


def test_a_pasted_adventure_is_the_first_place_of_an_empty_campaign(empty):
    seat = Seat(empty)
    seat.press("<ctrl+n>\n")
    seat.paste("## Porch\r\n> Wet steps.\r\n-\tnorth: Aisle\r\n")
    assert "Wet steps." in seat.type("<ctrl+s>\n")
    assert (empty.campaign.area.name, sorted(empty.campaign.areas.names())) == ("Porch", ["Aisle", "Porch"])


def test_the_key_opens_the_page_of_whatever_is_in_hand(seat):
    for keys, heading in (
        ("h", "## Aldric (person)"),
        (":damage enemies 999\nl", "## Goblin Guardroom"),
        ("Mk", "## Winch House"),
        ("4/fireb\n", "## Fireball (spell)"),
        ("\njj", "## Fireball (spell)"),
    ):
        seat.press(keys + "<ctrl+e>")
        assert typed(seat).startswith(heading + "\n")
        assert "Nothing was changed" in seat.type("<ctrl+s>")


def test_a_new_record_starts_from_a_template_with_its_labels_in_sight(game):
    seat = Seat(game)
    assert "attitude" in seat.type("<ctrl+n>person\nMaud\n")
    seat.press("Thin.<down><down><end>hum\t<ctrl+s>")
    assert (seat.who("Maud").description, seat.who("Maud").species) == ("Thin.", "Human")


@pytest.mark.parametrize("prose", ["", LONG_PROSE], ids=["short", "long"])
def test_a_problem_is_marked_and_saving_goes_to_it(yard, prose):
    yard.paste(f"- here: Humn\n- up: Loft\n\n{prose}\nMore")
    text = typed(yard)
    assert "Not saved. Line 6" in yard.type("<ctrl+s>")
    assert (typed(yard), yard.game.recent) == (text, [])
    yard.pause()
    assert row_with(yard, "here: Humn").startswith("│! ")
    assert "Loft has no page" in row_with(yard, "up: Loft")
    assert "did you mean Human?" in yard.type("<left>").splitlines()[0]
    yard.press("<up><end>\n")
    assert row_with(yard, "here: Humn").startswith("│! "), "A mark follows its line"
    yard.press("<ctrl+n><left>a")
    assert row_with(yard, "here: Human").startswith("│  ")
    yard.press("<ctrl+s>")
    assert (area(yard).individuals, yard.screen.is_asking) == (("Human",), False)
    assert drafts.of_pages(yard.game.root) == []


def test_tab_completes_and_goes_through_what_fits_but_leaves_prose_alone(yard):
    yard.press("- no\t\t<shift+tab>Ya\t\n- da\t\n- rope\tfrayed\nno\t")
    assert typed(yard).endswith("- north: Yard\n- dark\n- rope    frayed\nno    ")


@pytest.mark.parametrize("leaving", ["escape", "pause", "hang-up"])
def test_the_next_console_offers_the_typing_back(yard, leaving):
    yard.press("- dark")
    {"escape": lambda: yard.press("<escape>"), "pause": yard.pause, "hang-up": yard.app.save_typing_at_exit}[leaving]()
    yard.game.do("set area Yard description Mud.")
    seat = Seat(yard.game)
    seat.session.report_kept_typing(drafts.take_untold(seat.game.root))
    assert seat.session.message[0].startswith("Ctrl+N offers back")
    assert "Go on with your typing" in seat.type("M<ctrl+e>")
    assert "had changed meanwhile" in seat.type("\n<ctrl+s>")
    assert (area(seat).dark, area(seat).description, drafts.of_pages(seat.game.root)) == (True, "Mud.", [])


def test_typing_is_thrown_away_only_when_that_is_asked_for(yard):
    yard.press("- dark<escape><ctrl+e>afresh\n<escape>")
    assert "Yard (place)  not saved" in yard.type("<ctrl+n>")
    yard.press("<escape><ctrl+e>throw\n")
    assert ("dark" in typed(yard), drafts.of_pages(yard.game.root)) == (False, [])


def test_a_change_in_the_same_place_is_written_over_only_after_a_warning(yard):
    yard.press("Deep.")
    write(yard.game, "areas", "Yard", description="Cobbles.", notes="By hand.")
    assert "was changed while this page was open" in yard.type("<ctrl+s>")
    assert area(yard).notes == "By hand."
    yard.press("<ctrl+s>")
    assert area(yard).notes == "Mind the well.\nDeep."


def test_a_record_that_has_gone_is_not_made_again_in_silence(game):
    seat = Seat(game)
    seat.press(":create spell Brine\n<ctrl+n>spell\nBrine\n- level: 2")
    game.do("undo")
    assert "Brine was deleted or renamed" in seat.type("<ctrl+s>")
    seat.press("<ctrl+s>")
    assert game.campaign.spells["Brine"].level == 2


def test_the_outside_editor_brings_its_text_back_and_a_kill_meanwhile_loses_none(yard):
    def editor(file):
        file.write_text(file.read_text() + "- dark\n")
        seen.extend(text for _, text in drafts.of_pages(yard.game.root))
        return 0

    seen, yard.app.editor = [], editor
    yard.press("<ctrl+o>")
    assert seen == [typed(yard)]
    yard.press("<ctrl+s>")
    assert (area(yard).dark, drafts.of_pages(yard.game.root)) == (True, [])
