"""Tying a player's walk to the path that he was shown, which crosses only ground that he knows."""

from ...rules.grid.walker import corners_of
from ...rules.model.grid_picture import cell_name
from ...rules.model.refusal import Refusal
from ...visibility.footing import carry_of, footing_of
from ...visibility.previews import MANOEUVRES, route_to, route_up_to
from ...visibility.viewpoint import Viewpoint
from ..language.builder import CommandText, cell_token, command
from .resolving import PlayerMove


def is_a_walk_to_a_cell(move: PlayerMove) -> bool:
    return move.intent.verb == "walk" and move.cell is not None


def with_its_route(me: Viewpoint, move: PlayerMove) -> PlayerMove:
    """Return the move with its path written into its command, if it has one."""
    verb, carry, footing = move.intent.verb, carry_of(me, move.possible), footing_of(me)
    goal = move.cell or next((each.at for each in move.targets), None)
    if not (me.grid and footing and goal and (verb == "walk" or (carry and carry.closes_in))):
        return move
    if move.cell:
        name, route = cell_name(goal), route_to(me.grid, footing, goal)
    elif found := route_up_to(me.grid, footing, goal, carry.arm if carry else 1):
        name, route = move.targets[0].shown, found
    else:
        return move
    if not route.path:
        raise Refusal(f"Others block the way to {name}" if route.beyond else f"You know no way to {name}")
    if route.beyond and verb in MANOEUVRES:
        raise Refusal(f"{name} is more than a stride away: walk first")
    corners = CommandText(" ".join(map(cell_token, corners_of(footing.at, route.path))))
    start = command("walk", by=me.body.name) if verb == "walk" else move.command
    return move._replace(command=command("{} along {}", start, corners))
