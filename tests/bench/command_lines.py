"""A line that works for every command, found from its usage and from what its handler asks for next."""

import re
from collections import deque
from typing import NamedTuple

from phantasie_tui.commands.catalogue import COMMANDS
from phantasie_tui.rules.model.refusal import Refusal
from phantasie_tui.storage.content import CONTENT

PEACE = "remove enemies"
# Commands that set the starter up. A line, or a key, is tried in each situation until it works.
SITUATIONS = {
    "a fight": [],
    "a grid": ["grid room 20x12"],
    "a wizard's turn": ["attacker Mirelle"],
    "on the moor": [
        PEACE,
        "enter Gorse Moor",
        'set area "Gorse Moor" individuals.new Dwarf x3',
        "draw Deadly Encounters",
    ],
    "parted": [PEACE, "stranger Maud", "hire Maud anyway", "take key from sack", "unlock east", "go north with Tam"],
    "at a door": [PEACE, "take key from sack", "unlock east"],
    "at peace": [PEACE, "stranger Maud", "take key from sack", "damage Aldric 5"],
    "after a fight": [
        "damage enemies 99",
        "damage Tam 99",
        "award Aldric 9000",
        "set individual Aldric levels.magic 2",
    ],
    "under way": [
        *(f"set individual Aldric inventory.new {thing}" for thing in ("Potion of Healing", "Dagger")),
        *("hide Tam", "absent Mirelle", "trust Tam", "alias Tam as Nobody", "handout Finding the Way"),
        *("damage Brother Odo 99", "carry Brother Odo anyway", "Goblin 1: grapple Aldric anyway rolls 1 1 100"),
        *("attacker Aldric", "damage Aldric 1d4"),
    ],
    "gone back": ["roll d6", "undo", "roll d8", "roll d10", "undo"],
}
# For the words of a usage that stand for something which completion cannot offer.
SAMPLES = {
    "N": "1",
    "FEET": "10",
    "DICE": "2d6",
    "TIME": "1m",
    "CELL": "h6",
    "NAME": "Zed",
    "DIRECTION": "down",
    "TEXT": "Rain",
    "WORDS": "goblin",
    "VALUE": "1",
    "PATH": "out",
}
# Lines that cannot be found, or that take seconds to try.
GIVEN = {
    "invite": "invite stop",  # any other would leave a host running
    "amend": "amend 1 to damage Tam 1d6",
    "balance": "balance Rat",
    "stock": "stock Pony Stalls",
    "join": 'join "Gorse Moor" ladder: Well',
    "simulate": "simulate 20",
    "playtest": "playtest 2",
    "import": f'import "{CONTENT}/adventures/short-weight.md"',
    "write": 'write "## Loft"',
}
JOINING = "and", "except", "all", "in"  # which would lengthen a line for ever
MOST_TRIES = 60
MOST_OFFERS = 12


class Line(NamedTuple):
    situation: str
    text: str


def take_back(game, head):
    """Return to a step, from after it or before it."""
    if game.head != head:
        game.run(f"undo {game.head - head}" if game.head > head else f"redo {head - game.head}")


def each_situation(game):
    """Put the game in each situation in turn, and yield its name."""
    start = game.head
    for name, commands in SITUATIONS.items():
        for command in commands:
            game.run(command)
        yield name
        take_back(game, start)


def _line_for(game, command, needs_a_step):
    """The shortest line that is not refused and, if that is needed, makes a step."""
    samples = [SAMPLES[word] for word in dict.fromkeys(re.findall("[A-Z]+", command.usage)) if word in SAMPLES]
    waiting, head = deque([command.name]), game.head
    for _ in range(MOST_TRIES):
        if not waiting:
            break
        line = waiting.popleft()
        try:
            game.run(line)
            is_unfinished = False
            if game.head != head or not needs_a_step:
                return line
        except Refusal as refusal:
            is_unfinished = " missing" in str(refusal)
        finally:
            take_back(game, head)
        offers = [word for word in game.complete(f"{line} ")[1][:MOST_OFFERS] if word not in JOINING]
        words = offers + samples * (is_unfinished or line == command.name)
        longer = [f"{line} {word}" for word in words if word not in line.split()]
        if is_unfinished:  # it is on the right way, so it is followed first
            waiting.extendleft(reversed(longer))
        else:
            waiting.extend(longer)
    return None


def find_lines(game):
    """Return a line for each command that has one, by the command's name. The game is the starter."""
    lines = {name: Line("a fight", text) for name, text in GIVEN.items()}
    for is_last_resort in False, True:  # at which a command may find nothing to change
        for situation in each_situation(game):
            for command in (command for command in COMMANDS.values() if command.name not in lines):
                if command.nature == "history" and situation != "gone back":  # or it would spoil the situation
                    continue
                if text := _line_for(game, command, command.is_step and not is_last_resort):
                    lines[command.name] = Line(situation, text)
    return lines
