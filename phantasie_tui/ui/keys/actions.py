"""The one table of actions. It feeds the keys, the action bar, help, the palette and the reference in the docs."""

from typing import Literal, NamedTuple, get_args

# The ids are those of config.toml. As types, they let mypy catch a misspelt one.
ActionId = Literal[
    "up", "down", "left", "right", "page_up", "page_down", "first", "last", "next_pane", "choose", "filter", "back",
    "undo", "redo", "anyway", "command", "palette", "help", "log", "map", "import", "problems", "theme",
    "screen_table", "screen_people", "screen_species", "screen_spells", "screen_items", "screen_areas",
    "screen_store", "screen_trade", "screen_journal", "quit", "next", "fight", "sneak", "cast", "use", "parry",
    "skip", "thieves", "play", "auto", "swap", "add", "remove", "damage", "heal", "rulings", "modifier", "event",
    "equip", "sheet", "goods", "finish", "wait", "go", "doors", "switch", "look", "seat", "forge", "forecast",
    "tallies", "reroll", "say", "note", "new", "copy", "rename", "delete", "add_line", "edit_text", "train",
    "roll_ratios", "shop", "wear", "seat_him", "show_sheet", "forge_record", "buy", "sell", "shopper", "enter",
    "reset", "export_log", "move_some", "move_all", "move_everything", "place", "open", "edit_area", "jump",
    "export", "manoeuvres",
    "painter", "paint", "brush", "paint_line", "paint_box", "paint_filled", "put_here", "lift", "lay_grid",
    "grid", "walk", "walk_away", "walk_facing", "face", "put", "take_up",
    "campaigns", "stock",
    "people_here", "stranger", "party",
    "screen_tables", "draw", "try_table",
    "void", "amend_dice", "amend",
    "hand_out", "thread", "resolve", "adjourn", "previously",
    "turn_down", "autopilot", "invite",
    "screen_roles", "roles",
    "go_back", "only_play",
    "reveal_floor",
    "new_person", "dig", "playtest",
    "edit_page", "new_page",
]  # fmt: skip
CursorMove = Literal["up", "down", "page_up", "page_down", "first", "last"]
Scope = Literal[
    "everywhere", "table", "grid", "editor", "people", "store", "areas", "painter", "journal", "trade", "map", "log",
    "tables",
]  # fmt: skip
ScreenName = Literal[
    "table", "people", "species", "spells", "items", "areas", "painter", "store", "trade", "journal", "map", "log",
    "grid", "tables", "roles",
]  # fmt: skip


class Action(NamedTuple):
    id: ActionId
    keys: tuple[str, ...]
    label: str
    help: str
    scope: Scope


SCOPES: dict[Scope, str] = {
    "everywhere": "Everywhere",
    "table": "The table",
    "grid": "With a battle grid",
    "editor": "The editors and the story",
    "people": "People",
    "store": "Store",
    "areas": "Areas",
    "painter": "The painter",
    "journal": "Story",
    "tables": "Random tables",
    "trade": "Trade",
    "map": "The map",
    "log": "The log",
}
# The sets of scopes that are active on one screen, within which a key can have only one action.
SCOPES_TOGETHER = [{"everywhere", "editor", scope} for scope in ("people", "store", "areas", "journal", "tables")] + [
    {"everywhere", scope} for scope in ("trade", "painter", "map", "log")
]
SCOPES_TOGETHER.append({"everywhere", "table", "grid"})
SCREENS: dict[ScreenName, ActionId] = {
    "table": "screen_table",
    "people": "screen_people",
    "species": "screen_species",
    "spells": "screen_spells",
    "items": "screen_items",
    "areas": "screen_areas",
    "store": "screen_store",
    "trade": "screen_trade",
    "journal": "screen_journal",
}
SCREEN_OF_ACTION: dict[ActionId, ScreenName] = {id: name for name, id in SCREENS.items()} | {
    "map": "map",
    "log": "log",
    "screen_tables": "tables",
    "screen_roles": "roles",
}
MOVES: tuple[CursorMove, ...] = get_args(CursorMove)
CURSOR_ACTIONS: tuple[ActionId, ...] = (*MOVES, "left", "right", "next_pane", "choose", "filter", "back")

_TABLE: dict[Scope, list[tuple[ActionId, str, str, str]]] = {
    "everywhere": [
        ("up", "up k", "Up", "Move the cursor up."),
        ("down", "down j", "Down", "Move the cursor down."),
        ("left", "left h", "Left", "Move the cursor left."),
        ("right", "right l", "Right", "Move the cursor right."),
        ("page_up", "pageup", "Page up", "Move up by a page."),
        ("page_down", "pagedown", "Page down", "Move down by a page."),
        ("first", "home", "First", "Move to the top."),
        ("last", "end", "Last", "Move to the bottom."),
        ("next_pane", "tab", "Next pane", "Move to the next pane."),
        ("choose", "enter", "Choose", "Raise, open or edit whatever has the cursor."),
        ("filter", "/", "Find", "Filter the list by a few letters."),
        ("back", "escape ctrl+g", "Back", "Cancel, or go back towards the table."),
        ("undo", "z", "Undo", "Take back the last step, with its dice and its time."),
        ("redo", "Z", "Redo", "Do again what undo took back."),
        ("anyway", "!", "Anyway", "Overrule the rule that just refused something."),
        ("command", ":", "Command", "Type any command, with completion and history."),
        ("palette", "ctrl+p", "Palette", "Find any action, command or record by its name, or any words of the story."),
        ("help", "? f1", "Help", "The keys that matter here. Twice, every key and command."),
        ("log", "L", "Log", "The whole log, to search it or go back to any step or branch."),
        ("map", "M", "Map", "The map of the areas."),
        ("edit_page", "ctrl+e", "Page", "Write this record, or the area here, as a page of Markdown."),
        ("new_page", "ctrl+n", "New page", "Write a whole adventure, or a new record from its template."),
        ("import", "I", "Import", "Import files, with a preview before anything changes."),
        ("invite", "J", "Invite", "Let the players join, each by a link, a QR code or ssh."),
        ("campaigns", "ctrl+o", "New or other campaign", "Turn to another campaign, or start a new one."),
        ("problems", "", "Check files for problems", "What is wrong in the campaign's files, and the cure."),
        ("theme", "", "Switch theme", "Choose a theme, for now. config.toml makes it last."),
        ("screen_table", "1", "Table", "Go to the table."),
        ("screen_people", "2", "People", "Go to the individual editor."),
        ("screen_species", "3", "Species", "Go to the Library, at its species."),
        ("screen_spells", "4", "Spells", "Go to the spell editor."),
        ("screen_items", "5", "Items", "Go to the magic item editor."),
        ("screen_areas", "6", "Places", "Go to the editor of areas."),
        ("screen_store", "7", "Store", "Go to the store."),
        ("screen_trade", "8", "Trade", "Go to the Trade screen, to move goods and money."),
        ("screen_journal", "9", "Story", "Go to the story: threads, evenings and the journal."),
        ("screen_tables", "0", "Random tables", "Go to the editor of random tables."),
        ("screen_roles", "", "Callings and roles", "Edit what new characters and forged monsters start with."),
        ("quit", "q ctrl+q", "Quit", "Leave. Everything is saved already."),
    ],
    "table": [
        ("next", "space", "Batter Up!", "Move the clock to whoever is next, and make him the attacker."),
        ("fight", "f", "Fight", "The attacker strikes one blow at the defender."),
        ("sneak", "F", "Sneak", "The attacker strikes unawares, unless he is noticed."),
        ("cast", "c", "Cast", "The attacker casts a spell or uses an innate ability."),
        ("use", "u", "Use", "The attacker uses a magic item, lights a torch, eats or drinks."),
        ("parry", "p", "Parry", "The attacker parries, and is harder to hit until his next turn."),
        ("skip", "s", "Skip", "The attacker spends 5 seconds on something else."),
        ("thieves", "t", "Thieves", "Pick a pocket or a lock, hide, search, disarm or climb."),
        ("manoeuvres", "X", "Manoeuvres", "Grapple, trip, disarm, subdue, escape, flee or yield."),
        ("play", "y", "Play", "Make the move that the top line proposes."),
        ("auto", "A", "Auto", "Play the enemies' turns until a player is up."),
        ("turn_down", "-", "Turn down", "Turn down the move that a player proposes, with a word to him."),
        ("autopilot", "C", "Autopilot", "Let the console call turns and play foes, until your next key."),
        ("swap", "x", "Swap", "Swap the attacker and the defender."),
        ("add", "a", "Add", "Add an individual, or copies of a species, to the cursor's list."),
        ("remove", "r", "Remove", "Remove whoever has the cursor, or end the timer that has it."),
        ("damage", "d", "Damage", "Take life force from whoever has the cursor."),
        ("heal", "D", "Heal", "Heal whoever has the cursor, or revive him."),
        ("rulings", "b", "Rulings", "A check, a fall, surprise, hiding, changing sides, or flight."),
        ("modifier", "m", "Modifier", "Put a condition or a modifier on one or several."),
        ("event", "e", "Event", "Set a timed event, once or repeating."),
        ("equip", "w", "Equip", "The attacker wields, wears or puts away something."),
        ("sheet", "i", "Sheet", "The sheet of whoever has the cursor, each number as its sum."),
        ("goods", "o", "Goods", "Loot, buy, sell, give, take, drop, pay, share or change coins."),
        ("finish", "E", "Experience", "Split the value of the defeated among the survivors."),
        ("wait", "W", "Wait", "Let time pass, or rest for the night."),
        ("go", "g", "Go", "Take the party, or some of it, through an exit."),
        ("doors", "O", "Doors", "Open, shut, lock or unlock a door or a container."),
        ("switch", "G", "Other group", "Turn to another group of a split party."),
        ("look", "v", "Look", "The area's description, your notes, and all that is here."),
        ("reveal_floor", "$", "Reveal floor", "Show the players what lies here, but for what is hidden."),
        ("seat", "S", "Seat", "Seat the hostile in this area, or the others if none is hostile."),
        ("people_here", "H", "Here", "Talk to, trade with, rob, attack or hire someone who is here."),
        ("stranger", "+", "Stranger", "Make a person here, with a name, a trade, a quirk and a want."),
        ("party", "=", "Party", "Life force, purses and supplies; who is absent, and who carries the dead."),
        ("forge", "N", "Forge", "Make a monster from a species, a level and a role."),
        ("forecast", "P", "Forecast", "How this fight is likely to go."),
        ("tallies", "T", "Tallies", "Swings, hits, damage and kills."),
        ("reroll", "R", "Reroll", "The last step again, with fresh dice."),
        ("draw", "#", "Draw", "Draw from a random table, or roll for wanderers."),
        ("say", '"', "Say", "Announce something on the players' screens."),
        ("note", "n", "Note", "Add a line to the journal, stamped with the game's time."),
        ("grid", "B", "Battle grid", "Go to the battle grid and back, or lay one if there is none here."),
    ],
    "grid": [
        ("walk", ">", "Walk", "The attacker walks to a cell. On the grid, Enter on a free cell does so too."),
        ("walk_away", "<", "Away", "The attacker walks a stride away from his foes."),
        ("walk_facing", "K", "Keep facing", "The attacker walks to a cell, and keeps the way that he faces."),
        ("face", "V", "Face", "The attacker turns, in no time."),
        ("put", "@", "Place", "Put whoever has the cursor in any free cell, in no time."),
        ("take_up", "U", "Take up", "Take the grid up, and play on without one."),
    ],
    "editor": [
        ("new", "n", "New", "Make a new record."),
        ("copy", "c", "Copy", "Make a copy of this record."),
        ("rename", "r", "Rename", "Rename this record, and every reference to it."),
        ("delete", "d", "Delete", "Delete the record, or the line, that has the cursor."),
        ("add_line", "a", "Add line", "Add a line to the list that has the cursor."),
        ("edit_text", "e", "Edit as text", "Retype a line in the words of a page, or open a text in $EDITOR."),
        ("roles", "&", "Roles", "Go to the Library's callings and roles."),
    ],
    "people": [
        ("train", "+", "Buy level", "Buy the next level of the track that has the cursor."),
        ("roll_ratios", "R", "Roll", "Roll the six ratios afresh."),
        ("shop", "b", "Shop", "Go shopping with his money."),
        ("wear", "w", "Equip", "Wield, wear or put away something."),
        ("seat_him", "S", "Seat", "Seat him at the table: among the players if he is one, or else the enemies."),
        ("show_sheet", "i", "Sheet", "His sheet, each number as its sum."),
        ("forge_record", "N", "Forge", "Make a monster for the library."),
    ],
    "store": [
        ("buy", "b", "Buy", "The shopper buys the good that has the cursor, or any other."),
        ("sell", "v", "Sell", "The shopper sells something."),
        ("shopper", "s", "Shopper", "Choose who is shopping."),
    ],
    "areas": [
        ("enter", "g", "Go there", "Put the party in this area."),
        ("reset", "R", "Reset", "Restock this area as it was designed."),
        ("new_person", "N", "Person", "Make someone who is met in this area."),
        ("painter", "p", "Paint", "Paint this area's battle grid, and place its exits, traps and inhabitants."),
    ],
    "painter": [
        ("paint", "space", "Paint", "Paint the cell, or finish the line or the box. A symbol's key paints that."),
        ("brush", "b", "Brush", "Choose what to paint with. Tab takes the next."),
        ("paint_line", "n", "Line", "Begin a line at the cursor."),
        ("paint_box", "r", "Box", "Begin a hollow rectangle at the cursor."),
        ("paint_filled", "f", "Fill", "Begin a filled rectangle at the cursor."),
        ("put_here", "p", "Place", "Give this cell to an exit, a trap, an item or an inhabitant."),
        ("lift", "d", "Lift", "Take what was placed here off the grid. It stays in the area."),
        ("lay_grid", "g", "Lay", "Lay a new grid to start from, or take this one up."),
    ],
    "journal": [
        ("thread", "t", "Thread", "Open a promise, debt, quest or clue, or change one's deadline and worth."),
        ("resolve", "R", "Resolve", "Close this thread, as done or failed."),
        ("adjourn", "A", "Adjourn", "End the evening, and write what happened into the journal."),
        ("previously", "P", "Previously", "The last evening as the players know it, to read aloud."),
        ("hand_out", "H", "Hand out", "Give this entry to the players, or take it back."),
        ("export_log", "x", "Export log", "Write the whole log to a file, as Markdown."),
    ],
    "tables": [("try_table", "#", "Draw", "Draw from this table.")],
    "trade": [
        ("move_some", "n", "Some", "Move a number of these, or an amount of money."),
        ("move_all", "a", "All", "Move the whole line."),
        ("move_everything", "A", "Everything", "Move everything in this pane."),
        ("place", "p", "Place", "Choose the individual or the area that this pane shows."),
        ("open", "o", "Open", "Open the container that has the cursor, or identify the find."),
    ],
    "map": [
        ("edit_area", "e", "Edit", "Open this area in its editor."),
        ("dig", "d", "Dig", "Give this area an exit, and make the area that it leads to."),
        ("stock", "s", "Stock", "Fill this area, or all the empty ones, with creatures and treasure."),
        ("jump", "g", "Jump", "Put the party here, in no time."),
        ("playtest", "P", "Playtest", "Send copies of the party through every place from here, or show the report."),
    ],
    "log": [
        ("go_back", "g", "Go back", "Go back to just after this step, or to the end of this branch."),
        ("void", "v", "Void", "Take this step out, and keep those after it."),
        ("amend_dice", "r", "Other dice", "Play this step with other dice, and keep those after it."),
        ("amend", "a", "Amend", "Put another command in this step's place, and keep those after it."),
        ("only_play", "p", "Play only", "Leave out your preparation, or show it again."),
        ("export", "x", "Export", "Write the whole log to a file, as Markdown."),
    ],
}

ACTIONS = {
    id: Action(id, tuple(keys.split()), label, help, scope)
    for scope, rows in _TABLE.items()
    for id, keys, label, help in rows
}
