"""A sheet is kept from one view to the next, and must never be stale."""

import dataclasses

import pytest

from phantasie_tui.visibility.view import view_for


@pytest.mark.parametrize(
    "commands",
    [
        ["damage Mirelle 3"],
        ["next", "parry"],
        ['set spell Sleep description "Counts sheep."'],
        ["set species Elf maximum.strength 50", "set species Human maximum.strength 50"],
    ],
)
def test_a_sheet_follows_all_that_goes_into_it(starter, commands):
    before = view_for(starter.campaign, [], "Mirelle").sheet
    starter.do(*commands)
    with_nothing_kept = dataclasses.replace(starter.campaign)
    assert before != view_for(starter.campaign, [], "Mirelle").sheet == view_for(with_nothing_kept, [], "Mirelle").sheet


def test_anothers_wound_makes_no_new_sheet(starter):
    before = view_for(starter.campaign, [], "Mirelle").sheet
    starter.do("damage Aldric 3")
    assert view_for(starter.campaign, [], "Mirelle").sheet is before
