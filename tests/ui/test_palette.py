"""Ctrl+P as a search of the story."""

import threading

from phantasie_tui.story import search
from tests.ui.seat import Seat


def test_a_person_comes_before_other_names_and_hits_and_opens_her_page(starter):
    starter.do('create individual "Widow Hild"', 'thread "Hild\'s Debt"', "note Hild promised a zither")
    seat = Seat(starter)
    seat.press("<ctrl+p>hild")
    labels = [seat.screen.picker.choice.options[n].label for n in seat.screen.picker._fitting]
    assert labels[:3] == ["Widow Hild", "Hild's Debt", "“Hild promised a zither”"]
    seat.press("<enter>")
    assert seat.screen.page.subject == ("individual", "Widow Hild")
    assert "promised a zither" in seat.text


def test_a_hit_in_a_long_entry_opens_at_its_sentence(starter):
    starter.write("journal/tale.toml", 'name = "Tale"\ntext = "' + "It rained.\\n\\n" * 60 + 'A zither played."')
    seat = Seat(starter)
    seat.press("<ctrl+p>zither<enter>")
    assert seat.screen.page.subject == ("journal", "Tale")
    assert "A zither played." in seat.text


def test_a_hit_in_the_log_opens_at_its_step(starter):
    starter.do("say A zither plays", *["say It rains"] * 30)
    seat = Seat(starter)
    seat.press("<ctrl+p>zither<enter>")
    assert seat.screen.step.lines == ["To everyone: A zither plays"]


def test_no_key_waits_for_a_large_index_and_its_hits_come_by_themselves(starter, monkeypatch):
    starter.do("create individual Hild", "say Hild has a zither")
    starter.move_to_disk()
    may_end, build = threading.Event(), search.built_index
    monkeypatch.setattr(search, "MUCH", 5)
    monkeypatch.setattr(search, "built_index", lambda *given: may_end.wait(20) and build(*given))
    seat = Seat(starter)
    seat.send(["ctrl+p", *"hild"])
    assert "on their way" in seat.text
    seat.send(["enter"])
    assert "on their way" in seat.text
    may_end.set()
    seat.wait()
    assert "Hild has a zither" in seat.text


def test_a_long_hit_has_the_width_of_the_list_and_shows_the_word(starter):
    starter.do(f"note {'It rained and ' * 9}a zither played in the loft all night")
    seat = Seat(starter)
    seat.press("<ctrl+p>zither")
    assert any("“…" in line and "a zither played in the" in line for line in seat.lines)
