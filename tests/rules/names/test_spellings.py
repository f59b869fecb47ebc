"""Gathering the names that prose may use."""

from phantasie_tui.rules.model.records import Area, Individual
from phantasie_tui.rules.names.spellings import gathering, spellings


def test_names_gathered_in_pieces_are_all_known_and_follow_a_change_made_meanwhile(game):
    crowd = [Individual(f"Kin{n} Marsh", "Human") for n in range(450)]
    campaign = game.campaign.put(*crowd, Individual("Kin0 Reed", "Human"))
    pieces = gathering(campaign)
    next(pieces)
    later = campaign.put(Area("The Loft"))
    assert len(list(pieces)) == 2
    known = spellings(later)
    assert [each.name for each in known.candidates("Kin0")] == ["Kin0 Marsh", "Kin0 Reed"]
    assert [each.name for name in ("Kin449", "Loft") for each in known.candidates(name)] == ["Kin449 Marsh", "The Loft"]
