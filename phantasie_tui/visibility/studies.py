"""The spells that a character has heard of, and so may ask to learn."""

from ..rules.model.campaign import Campaign, remembered, remembered_with_the_library
from ..rules.model.records import Role, Spell
from ..rules.model.secret_text import public_text
from ..rules.model.shelf import fold
from ..storage import content


@remembered_with_the_library
def _common_lore(campaign: Campaign) -> frozenset[str]:
    """Return the folded names of the callings' spells, and of those shipped that are no monster's power."""
    roles = [*content.roles(), *campaign.shelf(Role)]
    taught = {fold(spell) for role in roles if not role.monsters_only for spell in role.spells}
    innate = {fold(ability.spell) for species in campaign.species for ability in species.abilities}
    return frozenset(taught | (content.library_spells().by_key.keys() - innate))


@remembered
def spells_heard_of(campaign: Campaign) -> list[Spell]:
    """A spell of the referee's own stays his secret, until a calling or a player's character has it."""
    players = (who for who in map(campaign.individuals.get, campaign.seats) if who and who.player)
    known = _common_lore(campaign) | {fold(spell) for who in players for spell in who.spells}
    spells = (spell for key, spell in campaign.spells.by_key.items() if key in known and public_text(spell.name))
    return sorted(spells, key=lambda spell: (-spell.level, spell.name))
