"""All the commands, and the order that help gives them. Importing a module of them registers it."""

# ruff: noqa: F401
from . import looking, magic, random_tables, time, world
from .editing import house_rules, pages, records
from .fight import forecasts, lists, manoeuvres, monsters, playtesting, turns
from .goods import handling, identifying
from .grid import laying, walking
from .history import undoing, void_and_amend
from .language.registry import COMMANDS, PURPOSES, REGISTERED, Command
from .people import characters, meeting, party
from .players import inviting, speaking, trusting
from .rulings import rulings, thieving
from .sharing import adventures, exchange
from .story import about, evenings, finding, threads

__all__ = ["COMMANDS", "PURPOSES", "Command"]

# A line or two for each purpose.
ORDER = """
    add remove attacker defender side surprise hide reveal
    next fight sneak parry skip cast use eat drink
    place walk face distance
    grapple trip disarm snatch subdue escape surrender flee withdraw
    damage heal revive check fall roll thief
    modifier condition event end retime wait rest
    equip unequip buy sell give take drop move pay loot gather share change identify
    character finish award train learn
    grid paint talk stranger meet hire dismiss party absent present carry put-down
    draw bring wander enter seat go travel switch dig
    open shut lock unlock light reset look exits route
    about thread resolve threads adjourn previously find
    simulate balance stock playtest forge play auto stats
    rule create roll-ratios set join rename delete note page write
    import adventure export update-library
    invite say whisper alias unalias rolls who codes renew handout unhand trust untrust autopilot
    help table sheet show list odds recap log
    void amend undo redo branches branch reroll
"""

for _name in ORDER.split():  # or the order would be that of the imports
    REGISTERED[_name] = REGISTERED.pop(_name)
