"""The fields of an area."""

from ..rules.model.records import Category
from .field import Field
from .forms import SOMEONE, Flag, Number, Prose, Text, Time, Wares, Whole
from .grids import PictureForm
from .parts import EXIT, ITEM, MODIFIER, MONEY_SHOWN, NAME, STATION, TRAPS, WANDERER, WEATHER
from .random_tables import TABLE_OR_NONE

AREA = (
    NAME,
    Field("description", "Description", "What to read aloud on the first visit, and on a look.", Prose()),
    Field("short_description", "Short Description", "What to read on later visits.", Prose()),
    Field("notes", "Notes", "For you alone. Players never see this.", Prose()),
    Field("dark", "Dark", "Without a light, the Dark modifier is on all who cannot see in it.", Flag()),
    Field(
        "visited", "Visited", "The party has been here, so arriving gives the short description.", Flag(), beside=True
    ),
    Field("money", "Money", "Loose money on the floor.", Number()),
    Field("outdoors", "Outdoors", "It is dark here at night.", Flag(), beside=True),
    Field(
        "treasure", "Treasure Table", "A random table. Its goods and money lie here on the first visit.", TABLE_OR_NONE
    ),
    Field(
        "individuals",
        "Individuals",
        "Who is here: a named individual, or copies such as 7 Goblin or 1d4 Wolf.",
        SOMEONE,
        many=True,
        also=("here",),
    ),
    Field(
        "items",
        "Objects",
        "What lies here. Pick from the store, or type such as 2 Torch or Tin Whistle.",
        ITEM,
        many=True,
        also=("items", "item", "container"),
    ),
    Field("exits", "Exits", f"Such as {EXIT.example}. The way back follows.", EXIT, many=True, also=("exit",)),
    TRAPS,
    Field(
        "modifiers",
        "Modifiers",
        f"On all who are here, such as {MODIFIER.example}.",
        MODIFIER,
        many=True,
        also=("modifier",),
    ),
    Field(
        "wander_every", "Wander Every", "How often the wanderers are rolled for, such as 20m.", Time(), section="Chance"
    ),
    Field("weather_every", "Weather Every", "How often the weather is rolled, such as 4h.", Time(), beside=True),
    Field(
        "weather_now", "Weather Now", "The name of the weather that holds here at present.", Text(), bookkeeping=True
    ),
    MONEY_SHOWN,
    Field(
        "wanderers",
        "Wanderers",
        f"Who comes, or a table, such as {WANDERER.example}.",
        WANDERER,
        also=("wanderer",),
        many=True,
    ),
    Field(
        "weather",
        "Weather",
        f"Such as {WEATHER.example}. Open the line for what it closes.",
        WEATHER,
        many=True,
    ),
    Field("shop.asks", "Shop Asks", "Percent of value, for what is bought here.", Whole(optional=True), section="Shop"),
    Field("shop.pays", "Shop Pays", "Percent of value, for what is sold here.", Whole(optional=True), beside=True),
    Field(
        "shop.sells",
        "Shop Sells",
        "Store categories or goods, offered first here.",
        Wares((Category,)),
        many=True,
        also=("shop",),
    ),
    Field(
        "grid",
        "Battle Grid",
        "The picture, one character a cell. Open it to paint.",
        PictureForm(),
        section="Grid",
        on_grid=True,
    ),
    Field("entrance", "Entrance", "A party may begin here, so no exit need lead to it.", Flag(), on_grid=True),
    Field(
        "regrows",
        "Walls Regrow",
        "How long a broken thin wall takes to come back. Blank is never.",
        Time(),
        on_grid=True,
    ),
    Field(
        "stations",
        "Grid Stations",
        f"Cells for copies, such as {STATION.example}.",
        STATION,
        many=True,
        on_grid=True,
    ),
)
