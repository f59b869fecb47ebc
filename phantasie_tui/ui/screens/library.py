"""The editors whose fields say all there is to say."""

from ...commands.language.shelves import shelf_of
from ...rules.records import MagicItem, Role, Species, Spell
from ...rules.shelf import Shelf
from .editor import Editor


class SpeciesScreen(Editor[Species]):
    kind = Species


class SpellsScreen(Editor[Spell]):
    kind = Spell


class ItemsScreen(Editor[MagicItem]):
    kind = MagicItem


class RolesScreen(Editor[Role]):
    """Those that ship with the program are listed too. An edit gives the campaign its own."""

    kind = Role

    @property
    def shelf(self) -> Shelf[Role]:
        return shelf_of(self.campaign, Role)
