from itertools import islice

import pytest

from phantasie_tui.forecast.appraising import Appraiser
from phantasie_tui.rules.model.campaign import Campaign
from phantasie_tui.rules.model.changes import replace
from phantasie_tui.rules.model.records import Ability, Species, Spell
from phantasie_tui.rules.model.values import Effect, Statistics, Tactics
from phantasie_tui.storage.content import book_rules

APPRAISER = Appraiser(Campaign(book_rules()))
# In 2 seconds he does what a short sword's 27 does in 3, and his hide is a leather jerkin.
MANS_EQUAL = Species("Twin", natural_damage=18, natural_protection=6, tactics=Tactics(flees_at=0))


def test_a_mans_equal_is_worth_one():
    assert APPRAISER.reckoned(MANS_EQUAL, ()) == pytest.approx(1, rel=0.2)
    assert APPRAISER.played(MANS_EQUAL, ()) == pytest.approx(1, rel=0.25)


@pytest.mark.slow
@pytest.mark.parametrize(("constitution", "damage"), [(20, 9), (600, 40)])
def test_the_reckoning_agrees_with_whole_fights(constitution, damage):
    species = replace(MANS_EQUAL, natural_damage=damage, maximum=Statistics(constitution=constitution))
    *_, (played, _) = islice(APPRAISER.closing_in(species, (), seed=3), 80)
    assert APPRAISER.reckoned(species, ()) == pytest.approx(played, rel=0.35)


def test_a_breath_counts():
    breath = Spell("Blaze", casting_time="1s", targets=5, effect=Effect(life_force=-35))
    breather = replace(MANS_EQUAL, abilities=(Ability("Blaze", "offensive", "Blaze", "1m"),))
    assert APPRAISER.reckoned(breather, (breath,)) > 4  # it kills five before most can strike
