"""Keeping Textual's command palette out of the process.

`textual.app` imports it, and with it a dozen stock widgets. The console has a palette of its own and uses none of
them, and they take a twentieth of the first frame's time and a megabyte.
"""

import sys
from types import ModuleType

_PALETTE = "textual.command"
# All that `textual.app` and `textual.theme` take from it. They use them only once the palette is opened.
_NAMES = ("CommandListItem", "CommandPalette", "DiscoveryHit", "Hit", "Hits", "Provider", "SimpleProvider")


def import_textual_without_its_palette() -> None:
    """Import the app against empty names. Whatever imports the palette later gets the real one."""
    if _PALETTE not in sys.modules:
        sys.modules[_PALETTE] = empty = ModuleType(_PALETTE)
        vars(empty).update(dict.fromkeys(_NAMES, object))
        try:
            import textual.app  # noqa: F401
        finally:
            del sys.modules[_PALETTE]
