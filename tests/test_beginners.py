"""The library is fair to a fresh party: in what it meets, what it can buy, and what it may be born as."""

import pytest

from phantasie_tui.rules.model.records import RandomTable
from tests.tools import beginners
from tests.tools.beginners import EASY_COUNTRY, OWN_CALLINGS, party

NOISE = 0.15  # of a share of 30 to 100 fights


@pytest.mark.slow
@pytest.mark.parametrize("table", EASY_COUNTRY)
def test_easy_country_wipes_out_a_fresh_party_in_at_most_one_hostile_draw_in_fifty(table):
    assert beginners.wiped_out(table, 300) <= 0.02


def test_all_other_country_says_that_it_is_hard():
    tables = [table for table in party().shelf(RandomTable) if table.name.endswith("Encounters")]
    unmarked = [table.name for table in tables if not table.description.startswith("Hard country")]
    assert sorted(unmarked) == sorted(EASY_COUNTRY)


@pytest.mark.slow
def test_no_spells_that_the_starting_money_buys_are_worth_much_more_than_two_levels():
    campaign = party(ratio=70)
    limit = beginners.wins(beginners.with_levels(campaign, 2), 60) + NOISE
    for name, count in beginners.magic_within_reach(campaign):
        # Spells of the first level, and those that only mend, are no suspects.
        spells = [campaign.spells[spell] for spell in campaign.magic_items[name].spells]
        if any(spell.level > 1 and spell.sphere != "divine" for spell in spells):
            assert beginners.wins(beginners.with_purchase(campaign, name, count), 30) <= limit, name


@pytest.mark.slow
@pytest.mark.parametrize("species", sorted(OWN_CALLINGS.keys() - {"Human"}))
def test_a_first_choice_does_about_as_well_as_a_human_in_its_own_calling(species):
    his, humans = (beginners.beats_an_orc(name, OWN_CALLINGS[species], 150) for name in (species, "Human"))
    assert abs(his - humans) <= NOISE
