"""The fields of the lines within records: items, traps, abilities, exits, wanderers and weather."""

from typing import get_args

from ..rules.model import limits
from ..rules.model.records import (
    Ability,
    Area,
    Exit,
    Fare,
    Identity,
    Item,
    MagicItem,
    Modifier,
    Spell,
    Station,
    Trap,
    Wanderer,
    Weather,
)
from ..rules.model.values import AbilityKind, Closure, Moment, Trigger, TypeCode
from .field import Field
from .forms import SOMEONE, Amount, Choice, Flag, Name, Named, Number, Percentages, Prose, Text, Time, Whole
from .goods import InventoryLine
from .grids import CellForm
from .random_tables import TABLE_OR_NONE
from .wanderers import WandererLine
from .worded import AbilityLine, ExitLine, Worded

SIGNED = Whole(-limits.WHOLE_NUMBER)
FEET = Whole(optional=True)
SPELL = Named((Spell,))
SPELL_OR_NONE = Named((Spell,), optional=True)
TYPE_CODES = {
    "": "no use in a fight",
    "1": "one-handed weapon",
    "2": "two-handed weapon",
    "3": "thrown weapon",
    "4A": "bow",
    "4B": "sling or blowgun",
    "4Q": "crossbow",
    "5": "pole arm",
    "UC": "aid to unarmed combat",
    "A": "arrows",
    "B": "bullets",
    "Q": "quarrels",
    "S": "shield",
    "M": "body armour",
}
_WHAT_NUMBERS_DO = {
    "strikeroll": "strikeroll, the skill of attacking",
    "maneuverability": "maneuverability, the skill of defending",
    "damage": "the most damage that a blow does",
    "protection": "what armour takes off a blow",
    "life_force": "life force",
}


def numbers(
    table: str, section: str, help: str, form: Whole | Amount = SIGNED, life_force: str = ""
) -> tuple[Field, ...]:
    """Return fields for the four combat numbers, and for life force if it has a help text. {} is what each does."""
    return tuple(
        Field(
            f"{table}.{key}",
            key.replace("_", " ").title(),
            life_force if key == "life_force" else help.format(what),
            form,
            section="" if n else section,
            beside=n % 2 == 1,
        )
        for n, (key, what) in enumerate(_WHAT_NUMBERS_DO.items())
        if key != "life_force" or life_force
    )


def cell(help: str, key: str = "at", label: str = "Grid Cell") -> Field:
    return Field(key, label, help, CellForm(), on_grid=True)


GOODS = (
    Field("value", "Value", "What one piece costs, in money.", Number(), also=("price", "worth")),
    Field("weight", "Weight", "Pounds for one piece. Load lowers agility.", Number()),
    Field("points", "Points", "Damage for a weapon or ammunition; protection for armour or a shield.", Whole()),
    Field(
        "type", "Type", "1 2 3 4A 4B 4Q 5 UC weapons; A B Q ammunition; S shield; M armour.", Choice(get_args(TypeCode))
    ),
)
LOCK = (
    Field("key", "Key", "The name of the item that unlocks it. Anyone in the party may carry it.", Text()),
    Field("difficulty", "Difficulty", "Comes off a thief's chance to pick the lock, or to find it if hidden.", SIGNED),
)

TRAP = Worded(
    Trap,
    ("name", "damage", "difficulty", "chance"),
    (
        Field("name", "Name", "What the trap is. Players learn it when it is found or sprung.", Name()),
        Field(
            "state",
            "State",
            "A hidden or a found trap can still spring.",
            Choice(("hidden", "found", "disarmed", "sprung")),
        ),
        Field("difficulty", "Difficulty", "Comes off a thief's chance to find it and to disarm it.", SIGNED),
        Field("damage", "Damage", "A number or dice, such as 2d6. Armour does not help.", Amount()),
        Field("fall", "Fall", "Feet that the victim falls. An agility check escapes the damage.", Whole()),
        Field("spell", "Spell", "A spell that it releases on the victim.", SPELL_OR_NONE),
        Field("description", "Description", "What to read aloud when it springs.", Prose()),
        Field(
            "chance",
            "Chance",
            "Percent, to spring on the careful. Haste never lowers it. Blank is 2.",
            Whole(0, 100, optional=True),
        ),
        cell("Where it lies, such as c7. There it springs on whoever steps in."),
        Field("ours", "Ours", "The party has set it, so it springs only on their foes.", Flag()),
    ),
    example="Falling Bell, 3d6, difficulty 20",
    bare=("damage",),
)
TRAPS = Field("traps", "Traps", f"Such as {TRAP.example}. Open the line for more.", TRAP, many=True, also=("trap",))

MONEY_SHOWN = Field(
    "money_shown", "Money Shown", "How much of the money here the players know of.", Number(), bookkeeping=True
)

ITEM = InventoryLine(
    Item, ("count", "name", "value", "weight", "points", "type", "charges"), (), least=2, example="2 Torch, value 5"
)
ITEM.fields = (
    Field("name", "Name", "Rename it freely: a magic item stays magic.", Name()),
    Field("count", "Count", "How many pieces this line holds.", Whole(1, limits.COUNT)),
    *GOODS,
    Field(
        "charges",
        "Charges",
        "Spells left in each piece. Blank never runs out. Raise it to recharge.",
        Whole(optional=True),
    ),
    Field(
        "magic_item",
        "Magic Item",
        "The magic item that gives it its enchantment and spells.",
        Named((MagicItem,), optional=True),
    ),
    Field(
        "identity",
        "Identity",
        "Whether the players know its magic. Blank: they do if the party carries it.",
        Choice(get_args(Identity)),
    ),
    Field("curse_lifted", "Curse Lifted", "It comes off, though its magic item is cursed.", Flag()),
    Field("equipped", "Equipped", "Worn or wielded. Only then do its points and enchantment count.", Flag()),
    Field("description", "Description", "What a close look shows.", Prose()),
    Field("hidden", "Hidden", "The players do not see it until a search beats its difficulty.", Flag()),
    Field("range", "Range", "Feet that it shoots or is thrown. Blank goes by its type.", FEET, on_grid=True),
    Field(
        "speed",
        "Travel Speed",
        "Percent, for a mount or a cart: at 200 its owner travels in half the time.",
        Whole(1, limits.SPEED, optional=True),
    ),
    cell("Where it lies on the floor, such as c7."),
    Field(
        "burns",
        "Burns",
        "How long it gives light, such as 1h. Blank is none, save for a Torch or Candle.",
        Time(),
        section="Light",
    ),
    Field("fuel", "Fuel", "The item that lighting it uses up. Blank uses up the thing itself.", Text()),
    Field(
        "fare", "Fare", "Food or drink is used up. Its charges are portions.", Choice(get_args(Fare)), section="Food"
    ),
    Field("spell", "Spell", "The spell that falls on whoever eats or drinks it.", SPELL_OR_NONE),
    Field("lid", "Lid", "Open, shut or locked makes it a container.", Choice(get_args(Closure)), section="Container"),
    *LOCK,
    Field("capacity", "Capacity", "Pounds that it holds, coin included. Blank holds anything.", Number(optional=True)),
    Field("money", "Money", "Loose money inside it. It counts toward the load.", Number()),
    Field(
        "contents",
        "Contents",
        "What is inside it. Pick from the store, or type such as 2 Torch.",
        ITEM,
        many=True,
    ),
    TRAPS,
    Field("shown", "Shown", "The players know that it lies here.", Flag(), bookkeeping=True),
    MONEY_SHOWN,
)
GOOD = Worded(
    Item,
    ("name", "value", "weight", "points", "type"),
    tuple(field for field in ITEM.fields if field.key not in ("count", "equipped", "at")),
    example="Battle Axe, value 100, weight 5, points 65, type 2",
)

ABILITY = AbilityLine(
    Ability,
    ("name", "kind", "spell", "recharge"),
    (
        Field("name", "Name", "What the ability is called, such as Fire Breath.", Name()),
        Field(
            "kind",
            "Kind",
            "Useful adds 5% to the value, defensive 10% and offensive 20%.",
            Choice(get_args(AbilityKind)),
        ),
        Field("spell", "Spell", "The spell that it casts, for no spell points.", SPELL_OR_NONE),
        Field("recharge", "Recharge", "How long before it can be used again, such as 30s.", Time()),
        Field("description", "Description", "What it does, for you to rule on if it casts no spell.", Prose()),
        Field("remind", "Remind", "When you are told the description. Blank is never.", Choice(get_args(Moment))),
        Field("fires", "Fires", "When it goes off by itself. Blank is when he uses it.", Choice(get_args(Trigger))),
    ),
    example="Brine, offensive, recharge 20s",
)

EXIT = ExitLine(
    Exit,
    ("direction", "to", "door", "time"),
    (
        Field("direction", "Direction", "A compass point, up, down, in, out, or any name.", Name()),
        Field("to", "To", "The area that it leads to.", Named((Area,))),
        Field("back", "Way Back", "The name of the way back. Blank is the opposite direction.", Text()),
        Field("one_way", "One Way", "There is no way back.", Flag()),
        Field("time", "Time", "How long the way takes at a careful pace. Blank is the usual minute.", Time()),
        Field("door", "Door", "Open, shut or locked. Blank is no door.", Choice(get_args(Closure))),
        Field("secret", "Secret", "Players do not see it until a thief's search finds it.", Flag()),
        *LOCK,
        Field("max_height", "Max Height", "Inches. Nobody taller gets through. Blank is any.", Whole(1, optional=True)),
        Field("max_load", "Max Load", "Pounds. Nobody with more gets through. Blank is any.", Whole(optional=True)),
        Field("needs", "Needs", "An item that one of those who go must have, such as Rope.", Text()),
        cell("Where it is on this area's grid, such as c7."),
        cell("Where it is on the other area's grid.", "back_at", "Far Cell"),
        TRAPS,
    ),
    least=2,
    example="east: Vestry, locked, key Brass Key, 10m",
    bare=("time",),
    in_title=("direction", "to"),
)

WANDERER = WandererLine(
    Wanderer,
    ("who", "weight", "table"),
    (
        Field(
            "who",
            "Who",
            "Who comes, such as Wolf x1d3. Blank is nobody.",
            Named(SOMEONE.kinds, optional=True, counts=True),
        ),
        Field("weight", "Weight", "How likely this line is, against the weights of the others.", Whole(1)),
        Field("table", "Table", "A random table that says who comes, or what is met.", TABLE_OR_NONE),
    ),
    least=0,
    example="1d3 Wolf, 1 in 6, every 30m",
    in_title=("who",),
)

STATION = Worded(
    Station,
    ("name", "at"),
    (
        Field("name", "Name", "Whose copies stand here, such as Goblin.", Named(SOMEONE.kinds)),
        cell("Where one of them stands when he is seated, such as c7."),
    ),
    least=2,
    example="Goblin, c7",
    bare=("at",),
)

MODIFIER = Worded(
    Modifier,
    ("name", "life", "every"),
    (
        Field("name", "Name", "What it is. With a condition's or a spell's name, it does what that does.", Name()),
        Field("life", "Life", "A change to life force, again and again, such as -1d6.", Amount()),
        Field("every", "Every", "How often life force changes.", Time()),
        Field("sphere", "Sphere", "What resists the loss, such as heat.", Text()),
        Field("speed", "Speed", "Percent of the usual speed.", Whole(1, limits.SPEED)),
        *numbers("numbers", "On everyone here", "Added to {}."),
    ),
    example="Fire, life -1d6, every 5s",
)

WEATHER = Worded(
    Weather,
    ("name", "weight"),
    (
        Field("name", "Name", "What the weather is. Its modifier takes this name.", Name()),
        Field("weight", "Weight", "How likely this weather is, against the weights of the others.", Whole(1)),
        Field("description", "Description", "What to read aloud when it sets in.", Prose()),
        *numbers("modifier", "Modifier on everyone here", "While it lasts, added to {}."),
        Field("closes", "Closes", "The directions that cannot be taken while it lasts.", Name(), many=True),
    ),
    example="Fog, weight 3, strikeroll -10",
)


NAME = Field("name", "Name", "A new name is carried along to everything that refers to it.", Name())
RESISTS = Field("resists", "Resists", "Percent by sphere, such as mind 100, heat 50, cold -50.", Percentages())
