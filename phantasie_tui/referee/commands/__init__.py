"""Every command, a module for each purpose. Each reads its line, calls `line.end()`, and then applies the rules."""

from . import (
    editing,
    exchange,
    goods,
    growth,
    history,
    house,
    lists,
    looking,
    monsters,
    players,
    rulings,
    time,
    turns,
    world,
)
from .registry import COMMANDS, Command

PURPOSES = [
    module.PURPOSE
    for module in (
        lists,
        turns,
        rulings,
        time,
        goods,
        growth,
        world,
        monsters,
        editing,
        exchange,
        players,
        looking,
        history,
    )
]

__all__ = ["COMMANDS", "PURPOSES", "Command", "house"]
