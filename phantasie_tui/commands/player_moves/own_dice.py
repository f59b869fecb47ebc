"""Asking a player for his own dice, one by one. The console throws all others, and he never hears of those."""

from typing import NamedTuple

from ...rules.figures.numbers import damage, fighter_of
from ...rules.model.campaign import Campaign
from ...rules.model.dice import Die, DieWanted
from ...rules.model.secret_text import public_text
from ...visibility.beliefs import as_believed
from ..language.applying import apply
from ..language.builder import CommandText, command
from ..language.parsing import read_sentence
from ..language.services import Services
from .resolving import Move

_OF_A_BLOW = ("to hit", "damage", "to get past armour", "to follow up")


class Thrown(NamedTuple):
    die: Die
    shown: int


def _as_he_knows_it(die: Die, name: str, move: Move) -> Die | None:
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


def _believed_damage(campaign: Campaign, name: str, die: Die) -> Die:
    """Return a die for damage at the size that the player's sheet gives it, since its own would tell a secret."""
    if die.purpose != "damage" or (believed := as_believed(campaign)) is campaign:
        return die
    real, known = (damage(fighter_of(each, name), campaign.rules).value for each in (campaign, believed))
    high = max(1, round(die.high * known / real))
    return Die(min(die.low, high), high, die.purpose)


def _scaled(thrown: Thrown, real: Die) -> int:
    """Return the face of the real die that lies as far along it as the player's does along his."""
    span = thrown.die.high - thrown.die.low
    share = (thrown.shown - thrown.die.low) / span if span else 0.5
    return real.low + round(share * (real.high - real.low))


def with_faces(
    referee: Services, campaign: Campaign, name: str, move: Move, thrown: list[Thrown]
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
            real, rolls = missing.die, missing.rolls
            die = _as_he_knows_it(_believed_damage(campaign, name, real), name, move)
        if given := next((each for each in unused if each.die == die), None):
            unused.remove(given)
            rolls.append(_scaled(given, real))
        elif die:
            wanted = die
        else:
            rolls.append(None)
    faces = CommandText(" ".join(str(face or "?") for face in rolls).rstrip(" ?"))
    return command("{} rolls {}", move.command, faces) if faces else move.command, wanted
