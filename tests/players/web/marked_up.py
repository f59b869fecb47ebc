"""A view with markup in all its free text, found by its types, so that a new field is covered too."""

from typing import get_type_hints

from msgspec import Struct
from msgspec.structs import replace

MARKUP = "\"'></title><img src=x onerror=alert(1)><script>alert(2)</script>{{7*7}}&amp;"
_NOT_FREE = {"Grid.rows", "Figure.facing", "Figure.wounds", "Passage.direction"}


def marked_up(value):
    if isinstance(value, str):
        return value + MARKUP
    if isinstance(value, tuple):
        return tuple(map(marked_up, value))
    if not isinstance(value, Struct):
        return value
    kind = type(value)
    free = [name for name, hint in get_type_hints(kind).items() if "Literal" not in str(hint)]
    names = [name for name in value.__struct_fields__ if name in free and f"{kind.__name__}.{name}" not in _NOT_FREE]
    return replace(value, **{name: marked_up(getattr(value, name)) for name in names})
