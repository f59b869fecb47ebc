"""The editors whose fields say all there is to say."""

from ...rules.records import MagicItem, Species, Spell
from .editor import Editor


class SpeciesScreen(Editor[Species]):
    kind = Species


class SpellsScreen(Editor[Spell]):
    kind = Spell


class ItemsScreen(Editor[MagicItem]):
    kind = MagicItem
