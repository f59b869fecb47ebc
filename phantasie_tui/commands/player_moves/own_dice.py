"""Asking a player for his own dice, one by one. The console throws all others, and he never hears of those."""

from typing import NamedTuple

from ...rules.model.campaign import Campaign
from ...rules.model.dice import Die, DieWanted
from ...rules.model.secret_text import public_text
from ...visibility.beliefs import carries_a_find
from ..language.applying import apply
from ..language.builder import CommandText, command
from ..language.parsing import read_sentence
from ..language.services import Services
from .resolving import PlayerMove

_OF_A_BLOW = ("to hit", "damage", "to get past armour", "to follow up")


class Thrown(NamedTuple):
    die: Die
    shown: int


def _as_he_knows_it(die: Die, name: str, move: PlayerMove) -> Die | None:
    """Return a player's own die without what it needs or whom it is against, or None for any other."""
    spell = move.possible.spell
    if die.purpose in _OF_A_BLOW:
        purpose = die.purpose
    elif spell and die.purpose == spell.name:
        purpose = move.possible.option.thing
    elif die.purpose.startswith(f"{name}'s "):
        purpose = die.purpose.removeprefix(f"{name}'s ").partition(" against ")[0]
    else:
        return None
    return Die(die.low, die.high, public_text(purpose))


def _tells_a_secret(campaign: Campaign, name: str, die: Die) -> bool:
    """Return whether the size of a die for damage could tell a player more than his sheet does."""
    is_under_a_secret = any(timer.secret and timer.numbers.damage for timer in campaign.timers_on(name))
    return die.purpose == "damage" and (is_under_a_secret or carries_a_find(campaign, name))


def with_faces(
    referee: Services, campaign: Campaign, name: str, move: PlayerMove, thrown: list[Thrown]
) -> tuple[CommandText, Die | None]:
    """Return the command with the faces that the player gave, and the die that he must throw next, if any.

    Each face goes to a die like the one that it was thrown for, even if the table has changed since.
    """
    rolls: list[int | None] = []
    unused, sentence, wanted = list(thrown), read_sentence(move.command), None
    while wanted is None:
        try:
            apply(referee, sentence._replace(rolls=rolls), campaign, ask=True)
            break
        except DieWanted as missing:
            rolls = missing.rolls
            die = None if _tells_a_secret(campaign, name, missing.die) else _as_he_knows_it(missing.die, name, move)
        if given := next((each for each in unused if each.die == die), None):
            unused.remove(given)
            rolls.append(given.shown)
        elif die:
            wanted = die
        else:
            rolls.append(None)
    faces = CommandText(" ".join(str(face or "?") for face in rolls).rstrip(" ?"))
    return command("{} rolls {}", move.command, faces) if faces else move.command, wanted
