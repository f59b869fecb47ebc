"""What sort a spell is, told from its fields."""

from functools import lru_cache

from .dice import expression
from .records import Spell
from .values import Effect


@lru_cache(maxsize=512)
def is_hostile(spell: Spell) -> bool:
    """Whether a spell is usually cast on the other side."""
    amounts = [getattr(spell.effect, number) for number in Effect.__struct_fields__] + [spell.life]
    harms = sum(expression(amount).mean for amount in amounts) < 0
    return (
        harms
        or spell.helpless
        or spell.held
        or spell.deaf
        or spell.dumb
        or spell.speed < 100
        or bool(spell.check)
        or spell.special in ("charm", "reveal")
    )


def heals(spell: Spell) -> bool:
    return not spell.special and (expression(spell.effect.life_force).mean > 0 or expression(spell.life).mean > 0)


def takes_life(spell: Spell) -> bool:
    return expression(spell.effect.life_force).mean < 0 or expression(spell.life).mean < 0
