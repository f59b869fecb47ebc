"""Which actions the table's bar offers."""

from ....rules.areas.surroundings import is_dark
from ....rules.bookkeeping import experience, lists, shown_floor
from ....rules.bookkeeping.turns import who_is_up
from ....rules.model.campaign import Campaign, remembered
from ....rules.model.exits import ways_here
from ....rules.model.records import RandomTable
from ....rules.model.roads import grid_here
from ....rules.people import attitudes
from ...base.campaign_screen import Bar


def _grid(campaign: Campaign) -> Bar:
    return [("grid", "Grid")] if grid_here(campaign) else []


def bar_in_a_fight(campaign: Campaign) -> Bar:
    often: Bar = ["sneak", "cast", "use", "parry", "skip", "thieves", "manoeuvres"]
    up = who_is_up(campaign)
    monster: Bar = ["play", "auto"] if up and not up.individual.player else []
    return [*monster, "fight", *_grid(campaign), *often, "add", "damage", "heal", "equip", "sheet", "modifier", "event"]


@remembered
def bar_at_peace(campaign: Campaign, is_watched: bool) -> Bar:
    """Return what the place gives cause for. The most pressing come first, since a narrow bar drops the last."""
    if not lists.acting(campaign):
        return ["add", "forge", "go", "look", *_grid(campaign), "new_page"]
    spoils = bool(experience.unpaid(campaign))
    shut = any(way.exit.closed for way in ways_here(campaign)) or any(item.lid for item in campaign.area.items)
    occasions: list[tuple[object, Bar]] = [
        (spoils, ["finish", ("goods", "Loot")]),
        (attitudes.hostile(campaign), ["seat"]),
        (attitudes.peaceful(campaign), [("people_here", "Talk")]),
        (is_dark(campaign, campaign.table.here), [("use", "Light")]),
        (is_watched and shown_floor.has_more_to_show(campaign), ["reveal_floor"]),
        (campaign.table.elsewhere, ["switch"]),
        (True, ["go", "look", *_grid(campaign)]),
        (shut, ["doors"]),
        (not spoils, ["goods"]),
        (True, ["thieves"]),
        (campaign.shelf(RandomTable), ["draw"]),
        (True, ["add", "cast", "note", "event", "forge", "edit_page"]),
    ]
    return [action for cause, actions in occasions if cause for action in actions]
