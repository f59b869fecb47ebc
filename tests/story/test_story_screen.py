"""Threads on the Story screen and on the timekeeper."""

from phantasie_tui.rules.model.records import Entry
from tests.ui.seat import Seat


def test_open_threads_come_first_by_deadline_and_then_the_latest_evening(starter):
    starter.do("thread Ferry due 2h", 'resolve "The Missing Girl" failed')
    starter.do("create journal Evening 9", "create journal Evening 10")
    seat = Seat(starter)
    seat.press("9")
    names = [entry.name for entry in seat.screen.records]
    assert names[:5] == ["Ferry", "The Stolen Bell", "Evening 10", "Evening 9", "A Bell for Withy Bridge"]
    assert "Due Day 1 11:14, in 2h" in seat.text


def test_a_blank_name_makes_a_thread_of_the_entry_at_hand_and_the_past_is_asked_again(starter):
    seat = Seat(starter)
    seat.press("9/rumours\nt\nday 1\n")
    assert "in the past" in seat.text
    seat.press("<ctrl+u>dusk\n30\n")
    rumours = starter.campaign.shelf(Entry)["Rumours at the Inn"]
    assert (rumours.state, rumours.due, rumours.worth) == ("open", "day 1 20:00", 30)


def test_the_timekeeper_lists_a_deadline_and_its_keys_move_and_resolve_it(starter):
    starter.do("thread Ferry due 0.1s")
    seat = Seat(starter)
    seat.press("<tab><home>")
    assert "Ferry" in seat.text
    seat.press("\n<ctrl+u>0.2s\n")
    assert starter.campaign.shelf(Entry)["Ferry"].due == "day 1 09:14:00.2"
    seat.press(f"{seat.screen.key_for('remove')}\n")
    assert starter.campaign.shelf(Entry)["Ferry"].state == "done"


def test_a_scene_lists_a_deadline_once(starter):
    starter.do("thread Ferry due 2h", "remove enemies", *(f"wait {n}s" for n in range(1, 20)))
    assert Seat(starter).text.count("Ferry") == 1
