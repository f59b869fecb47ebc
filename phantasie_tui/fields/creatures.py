"""The fields of an individual, a species and a role."""

from typing import get_args

from ..rules.model import limits
from ..rules.model.records import Area, Shares, Species
from ..rules.model.values import TRACKS, Attitude, Levels, Sex, Value
from .field import Field, LineForm, RealStatistic, Whereabouts, label_of
from .forms import Amount, Choice, Flag, Named, Number, Prose, Text, Trait, Whole
from .parts import (
    ABILITY,
    ITEM,
    NAME,
    RESISTS,
    SPELL,
    cell,
    numbers,
)
from .random_tables import TABLE_OR_NONE

_STATISTIC_USES = {
    "strength": "damage, and what he can carry",
    "agility": "maneuverability, strikeroll and speed",
    "hand_to_eye": "missiles and locks",
    "intelligence": "checks against some spells",
    "perception": "noticing thieves and traps",
    "constitution": "life force, which is half of it",
}

_TRACK_USES = {
    "one_handed": "+1 strikeroll, maneuverability and damage with type 1 weapons",
    "two_handed": "+1 strikeroll, maneuverability and damage with type 2 weapons",
    "thrown": "+1 strikeroll, maneuverability and damage with type 3 weapons",
    "ranged": "+1 strikeroll, maneuverability and damage with bows and slings",
    "pole_arm": "+1 strikeroll, maneuverability and damage with type 5 weapons",
    "unarmed": "+1 strikeroll, maneuverability and damage when unarmed",
    "magic": "5 spell points, and the spells of that level",
    "thieving": "+5 to sneaking and to every thieving skill",
}

_LARGE = Whole(0, limits.EXPERIENCE)
_PERCENT = Whole(0, 100, optional=True)


def _two_columns(table: str, helps: dict[str, str], form: Whole, section: str) -> tuple[Field, ...]:
    """Return fields that stand two to a row."""
    return tuple(
        Field(f"{table}.{key}", label_of(key), help, form, section="" if n else section, beside=n % 2 == 1)
        for n, (key, help) in enumerate(helps.items())
    )


def _levels(section: str) -> tuple[Field, ...]:
    return _two_columns("levels", {track: f"Each level: {_TRACK_USES[track]}." for track in TRACKS}, Whole(), section)


def _statistics() -> tuple[Field, ...]:
    fields: list[Field] = []
    for key, use in _STATISTIC_USES.items():
        label, section = label_of(key), "" if fields else "Statistics: ratio and real"
        fields.append(
            Field(f"ratio.{key}", label, f"Percent of the species' maximum. For {use}.", Whole(1), section=section)
        )
        real = f"Real {label.lower()}, which the rules use. Typing it sets the ratio."
        fields.append(RealStatistic(f"real.{key}", "Real", real, Whole(1), beside=True))
    return tuple(fields)


_SEX = Field("sex", "Sex", "Female, male or none. Blank leaves it open.", Choice(get_args(Sex)))
_ALIGNMENT_HELP = "From -1000 to 1000: good from 350, evil from -350."
_TRAITS = Field(
    "traits",
    "Traits",
    'How he fights, and his value under the house rule experience = "amplifiers".',
    Trait(),
    many=True,
)
_ABILITIES = Field(
    "abilities", "Abilities", f"Innate abilities, such as {ABILITY.example}.", ABILITY, many=True, also=("ability",)
)
_EQUIPMENT = Named((), counts=True)
_TACTICS = (
    Field(
        "tactics.heals_at",
        "Heals At",
        "He heals at this percent of life force. Blank is as usual.",
        _PERCENT,
        section="Tactics",
    ),
    Field(
        "tactics.flees_at", "Flees At", "He flees at this percent of life force. 0 never flees.", _PERCENT, beside=True
    ),
)

PLACE = Whereabouts("place", "Place", "The area where he is met. Blank is nowhere.", Named((Area,), optional=True))
INDIVIDUAL = (
    NAME,
    Field("description", "Description", "What others see of him.", Prose()),
    Field("notes", "Notes", "For you alone. Players never see this.", Prose()),
    Field(
        "attitude",
        "Attitude",
        "Only the hostile are seated on arrival. Blank is the species'.",
        Choice(get_args(Attitude)),
    ),
    Field("trade", "Trade", "What he does all day. For you alone.", Text()),
    Field("quirk", "Quirk", "What the players will remember him by. For you alone.", Text()),
    Field("want", "Want", "What he hopes to get out of the party. For you alone.", Text(), also=("wants",)),
    Field("species", "Species", "Gives the maxima, height, natural weapons and innate abilities.", Named((Species,))),
    Field("player", "Player", "A player's character. He may still stand in either list.", Flag()),
    Field(
        "own_dice", "Own Dice", "His player throws real dice, so the console asks for each one.", Flag(), beside=True
    ),
    Field("money", "Money", "Loose money, which adds to his load. His purse is this and his coins.", Number()),
    Field("experience", "Experience", "Unspent experience, which buys levels.", _LARGE, beside=True),
    Field("wounds", "Wounds", "Life force lost. He is dead when it reaches his maximum.", _LARGE),
    Field("spell_points_spent", "Points Spent", "Spell points spent since he last rested.", _LARGE, beside=True),
    *_statistics(),
    *_levels("Levels: Enter gives, + buys"),
    Field("spells", "Spells", "The spells that he knows. He needs the magic level to cast one.", SPELL, many=True),
    Field(
        "inventory",
        "Inventory",
        "Pick from the store and the magic items, or type such as 20 Arrow.",
        ITEM,
        also=("carries",),
        many=True,
    ),
    *numbers(
        "adjustments", "Standing adjustments", "Always added to {}.", life_force="Always added to maximum life force."
    ),
    Field("alias", "Alias", "What the players' view calls him until they know better.", Text(), section="Particulars"),
    Field("hidden", "Hidden", "Leaves no trace in the players' view until he attacks.", Flag()),
    RESISTS,
    Field("height", "Height", "Inches. Blank is the species' height.", Whole(1, optional=True)),
    Field("weight", "Weight", "Pounds. Blank is the species' weight.", Number(optional=True), beside=True),
    _SEX,
    Field(
        "alignment",
        "Alignment",
        f"{_ALIGNMENT_HELP} Blank is the species'.",
        Whole(-1000, 1000, optional=True),
        beside=True,
    ),
    Field(
        "basic_value",
        "Basic Value",
        "Experience for defeating him. Blank uses the formula.",
        Whole(0, limits.EXPERIENCE, optional=True),
    ),
    Field("paid_for", "Paid For", "Experience has been awarded for his defeat already.", Flag(), bookkeeping=True),
    Field(
        "monster_level",
        "Monster Level",
        "The level, from 0 to 199, that he was forged at. Only a record.",
        Whole(0, limits.MONSTER_LEVEL, optional=True),
        bookkeeping=True,
        also=("level",),
    ),
    Field("hired", "Hired", "He draws his wage each midnight while he is with the party.", Flag()),
    Field("wage", "Daily Wage", "What he asks for a day, if he is hired.", Number()),
    Field("share", "Hired Share", "Percent of a share of experience, if he is hired.", Whole(0, 100), beside=True),
    Field("hungry", "Hungry", "Rest does not heal him until he eats.", Flag(), bookkeeping=True),
    Field("has_eaten", "Has Eaten", "He needs no ration at midnight.", Flag(), bookkeeping=True),
    Field("surrendered", "Surrendered", "He has yielded, and is seated again only by name.", Flag(), bookkeeping=True),
    Field(
        "copy_of",
        "Copy Of",
        "What he is a numbered copy of. Blank moves him into the library.",
        Text(),
        bookkeeping=True,
    ),
    cell("Where he stands on his own area's grid when he is seated, such as c7."),
    *_TACTICS,
    _TRAITS,
    _ABILITIES,
)

SPECIES = (
    NAME,
    Field("description", "Description", "What to read aloud when one is first seen.", Prose()),
    Field("height", "Height", "Inches. Half as tall again as the opponent gives +2 for each time taller.", Whole(1)),
    Field(
        "weight",
        "Weight",
        "Pounds: tiny to 5, small to 40, medium to 160, large to 500, then huge.",
        Number(optional=True),
        beside=True,
    ),
    Field(
        "natural_damage",
        "Natural Damage",
        "Fists, teeth or claws; a human has 8. Blank goes by the size class.",
        Whole(optional=True),
    ),
    Field("natural_protection", "Natural Protection", "Hide or scales. It adds to any armour worn.", Whole()),
    Field("sees_in_dark", "Sees in Dark", "The Dark modifier passes it by.", Flag()),
    Field(
        "speed",
        "Walking Speed",
        "Percent, on a grid: at 200 it walks twice as fast and far.",
        Whole(1, limits.SPEED),
        on_grid=True,
    ),
    Field("flies", "Flies", "It passes over the ground. Outdoors, blows reach it only after its own.", Flag()),
    Field("passes_walls", "Passes Walls", "Walls, doors and locks do not stop it.", Flag(), beside=True),
    RESISTS,
    _SEX,
    Field("alignment", "Alignment", _ALIGNMENT_HELP, Whole(-1000, 1000), beside=True),
    Field(
        "attitude",
        "Attitude",
        "Blank is hostile if unintelligent or below alignment 0, and otherwise neutral.",
        Choice(get_args(Attitude)),
    ),
    *_two_columns(
        "maximum", {k: f"A human has 100. For {use}." for k, use in _STATISTIC_USES.items()}, Whole(1), "Maxima"
    ),
    _ABILITIES,
    *_levels("A new one's levels and money"),
    Field("money", "Money", "What a new one has in his purse: a number, or dice such as 2d8.", Amount()),
    Field(
        "equipment",
        "Equipment",
        "What a new one carries, such as Short Bow or 12 Arrow.",
        _EQUIPMENT,
        many=True,
        also=("carries",),
    ),
    Field("treasure", "Treasure Table", "A random table. A new one carries its goods and money too.", TABLE_OR_NONE),
    Field("spells", "Spells", "The spells that a new one knows.", SPELL, many=True),
    *_TACTICS,
    Field("value_percent", "Value Percent", "Scales the experience that the formula gives for defeating one.", Whole()),
    _TRAITS,
    Field("notes", "Notes", "For you alone. An import keeps its source, licence and own words here.", Prose()),
)


def _percentages(key: str, kind: type[Value], help: str) -> Field:
    """Return one field for a set that must sum to 100, and so can only be changed all at once."""
    parts = tuple(Field(part, label_of(part), help, Whole(0, 100)) for part in kind.__struct_fields__)
    return Field(key, key.capitalize(), help, LineForm(kind, kind.__struct_fields__, parts, least=len(parts)))


_STARTING_LEVELS_HELP = "A new character's level. A role with any is a calling."
ROLE = (
    NAME,
    Field("description", "Description", "What sort of monster this role makes.", Prose()),
    _percentages("statistics", Shares, "Six percentages that sum to 100, from strength to constitution."),
    _percentages("levels", Levels, "Eight percentages that sum to 100, from one-handed to thieving."),
    Field("equipment", "Equipment", "What a monster of this role carries.", _EQUIPMENT, many=True),
    Field("spells", "Spells", "It knows those of these that its magic level allows.", SPELL, many=True),
    *_TACTICS,
    *(
        Field(f"starting_levels.{track}", f"Starting {label_of(track)}", _STARTING_LEVELS_HELP, Whole())
        for track in TRACKS
    ),
    Field("starting_kit", "Starting Kit", "What a new character carries besides the equipment.", _EQUIPMENT, many=True),
    Field("starting_spells", "Starting Spells", "How many spells a new character chooses.", Whole()),
    Field("monsters_only", "Monsters Only", "It is never offered as a calling.", Flag()),
)
