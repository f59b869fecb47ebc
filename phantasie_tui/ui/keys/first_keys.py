"""The dozen keys that matter most on each screen, in groups, each with a few words. Help opens with these."""

from typing import NamedTuple

from .actions import ActionId

Group = dict[ActionId, str]


class FirstKeys(NamedTuple):
    where: str
    groups: dict[str, Group]


_ANYWHERE: Group = {"undo": "Undo the last step", "palette": "Find anything by name", "command": "Type a command"}
_A_TURN: Group = {"next": "Call whoever is next", "fight": "Strike the defender", "play": "Play a monster's move"}
_RECORDS: Group = {"filter": "Find one by a few letters", "choose": "Open it, or edit a field"}
_CHANGES: Group = {"copy": "Copy it", "rename": "Rename it everywhere", "delete": "Delete it, or a line"}
_AS_A_PAGE: Group = {"edit_page": "Write it all as a page"}


def _editor(where: str, thing: str, title: str, own: Group) -> FirstKeys:
    finding: Group = {**_RECORDS, "new": f"Make a new {thing}"}
    return FirstKeys(where, {"Find or make": finding, title: own, "Change": _CHANGES, "Anywhere": _ANYWHERE})


_LINES: Group = {"add_line": "Add a line to a list", "edit_text": "Retype a line as text", **_AS_A_PAGE}
_SCENE = FirstKeys(
    "in a scene",
    {
        "The place": {
            "go": "Go through an exit",
            "look": "Read all about it",
            "wait": "Wait, or rest the night",
            "party": "See how the party stands",
        },
        "People": {
            "people_here": "Talk, trade or hire",
            "goods": "Loot, buy, sell or give",
            "stranger": "Make someone up",
        },
        "What happens": {
            "rulings": "Call for a check",
            "seat": "Start a fight here",
            "add": "Bring in someone, or foes",
            "note": "Note it for the story",
        },
        "Anywhere": _ANYWHERE,
    },
)
_FIGHT = FirstKeys(
    "in a fight",
    {
        "A turn": _A_TURN,
        "Other moves": {"cast": "Cast a spell", "use": "Use an item", "parry": "Parry"},
        "Whoever has the cursor": {"choose": "Make him target or attacker", "damage": "Damage him", "heal": "Heal him"},
        "Anywhere": _ANYWHERE,
    },
)
_WALKING: Group = {"choose": "Walk to the cursor's cell", "walk_away": "Back away from foes", "face": "Turn to face"}
_ON_THE_GRID: Group = {
    "next_pane": "Aim at the next foe",
    "put": "Put someone in any cell",
    "grid": "Back to the lists",
}
_OTHERS: dict[str, FirstKeys] = {
    "grid": FirstKeys(
        "on the grid", {"A turn": _A_TURN, "Moving": _WALKING, "The grid": _ON_THE_GRID, "Anywhere": _ANYWHERE}
    ),
    "people": _editor(
        "for people",
        "person",
        "In play",
        {"seat_him": "Seat him at the table", "wear": "Equip him", "shop": "Go shopping"},
    ),
    "areas": _editor(
        "for places", "place", "The place", {"enter": "Put the party here", "painter": "Paint its grid", **_AS_A_PAGE}
    ),
    "journal": FirstKeys(
        "for the story",
        {
            "Entries": {"filter": "Find one by its words", "choose": "Write in it", "new": "Make a new entry"},
            "Threads": {
                "thread": "Open a promise or a quest",
                "resolve": "Close it, done or failed",
                "hand_out": "Hand it to the players",
            },
            "Evenings": {"adjourn": "End this one", "previously": "Read out the last one"},
            "Anywhere": _ANYWHERE,
        },
    ),
    "species": _editor("for species", "species", "Write", _LINES),
    "spells": _editor("for spells", "spell", "Write", _LINES),
    "items": _editor("for magic items", "item", "Write", _LINES),
    "roles": _editor("for callings and roles", "role", "Write", _LINES),
    "tables": _editor(
        "for random tables", "table", "The table", {"try_table": "Draw from it", "add_line": "Add a row", **_AS_A_PAGE}
    ),
    "store": _editor(
        "in the store", "category", "Shopping", {"buy": "Buy", "sell": "Sell", "shopper": "Choose who is shopping"}
    ),
    "painter": FirstKeys(
        "in the painter",
        {
            "Paint": {"paint": "Paint this cell", "brush": "Choose a brush", "lay_grid": "Start from a ready grid"},
            "Shapes": {"paint_line": "A line", "paint_box": "A hollow box", "paint_filled": "A filled box"},
            "Things": {"put_here": "Place an exit, trap or foe", "lift": "Lift it off", "back": "Back to the area"},
            "Anywhere": _ANYWHERE,
        },
    ),
    "trade": FirstKeys(
        "for trading",
        {
            "Move across": {
                "choose": "One",
                "move_some": "Some",
                "move_all": "The line",
                "move_everything": "All of it",
            },
            "The two sides": {
                "next_pane": "Go to the other",
                "place": "Show someone else's",
                "open": "Open a container",
            },
            "Anywhere": _ANYWHERE,
        },
    ),
    "map": FirstKeys(
        "on the map",
        {
            "The party": {"choose": "Travel here", "jump": "Jump here, in no time", "first": "Show where it is"},
            "Places": {"filter": "Find one", "dig": "Dig a new exit", "edit_area": "Edit this one"},
            "Prepare": {"playtest": "Playtest from here"},
            "Anywhere": _ANYWHERE,
        },
    ),
    "log": FirstKeys(
        "in the log",
        {
            "Look back": {"filter": "Search", "go_back": "Go back to this step", "export": "Export it all"},
            "Correct a step": {"void": "Take it out", "amend_dice": "Give it other dice", "amend": "Retype it"},
            "Anywhere": _ANYWHERE,
        },
    ),
}


def first_keys(screen: str, in_a_fight: bool) -> FirstKeys:
    return _OTHERS.get(screen) or (_FIGHT if in_a_fight else _SCENE)
