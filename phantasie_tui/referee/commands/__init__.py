"""Every command, a module for each purpose. Each reads its line, calls `line.end()`, and then applies the rules."""

from . import (  # noqa: F401 (importing a module registers its commands)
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
    thieving,
    time,
    turns,
    world,
)
from .registry import COMMANDS, PURPOSES, Command

__all__ = ["COMMANDS", "PURPOSES", "Command"]
