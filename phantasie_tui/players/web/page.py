"""A player's page: what he is shown, in parts that are sent as they change, and what his forms do.

The steps of a menu are the flow's, and stay with the host, so a page that is loaded again shows the same question.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from ...rules.model.grid_picture import Cell, cell_name, cell_named
from ...rules.model.refusal import Refusal, capitalized
from ...visibility.view_types import CARRIES, Figure, Handout, Sheet, View, ViewLine
from .. import limits
from ..flow import menu, newcomer, pages, slash
from ..flow.player import Player, connected, die_of
from ..flow.questions import Aim, Amount, Listing, Stage, id_of
from .pictures import Pictures
from .visitor import Visitor

STATIC = Path(__file__).with_name("static")

_KEYS = 20  # faces on a keypad. A larger die is typed
_LATELY = 2  # lines of the log that stand above his moves
_UNASKED = 10_000  # bytes of handouts that are sent before he asks for one
_ELSEWHERE = "cancel", "say", "roll", "help", "note", "strike"  # rows of the first list that have their own place
_PLACES = {  # the id of the element that holds each of the flow's pages
    pages.GRID: "picture-grid",
    pages.SHEET: "sheet",
    pages.ITEMS: "items",
    pages.MAP: "map",
    pages.SHOP: "shop",
    pages.HANDOUTS: "handouts",
    pages.NOTES: "notes",
    pages.PREVIOUSLY: "previously",
    pages.LOG: "talk",
    pages.HELP: "help",
}
_FIRST_LIST = menu.first_list(View()).id

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters |= {"id": id_of, "capitalized": capitalized}


@dataclass
class _Kept:
    """What the page keeps of one browser, beside the flow's `Player`."""

    pictures: Pictures = field(default_factory=Pictures)
    place: str = ""  # the last part of the page that he asked to be turned to
    turns: int = 0  # how often he has asked
    taken: str = ""  # the ticket of the last typed line that was not refused, which the browser may then rub out
    unfolded: set[str] = field(default_factory=set)  # the ids of the handouts that he has asked for

    def turn_to(self, place: str) -> None:
        self.place, self.turns = place, self.turns + 1


class _Standing(NamedTuple):
    words: str = ""
    more: str = ""
    look: str = ""


def _kept(visitor: Visitor) -> _Kept:
    kept: _Kept = visitor.state or _Kept()
    visitor.state = kept
    return kept


# What he is shown


def document(visitor: Visitor) -> str:
    return _templates.get_template("page.html").render(
        title=_title(visitor),
        parts=render(visitor),
        to_all=visitor.player.to_all,
        plays=not visitor.player.only_watches,
        commands=[command for name, command in slash.COMMANDS.items() if name != "quit"],
        longest_line=limits.LINE,
        longest_note=limits.LINE - len("/note "),
    )


def refusal(title: str, text: str) -> str:
    return _templates.get_template("refusal.html").render(title=title, text=text)


def render(visitor: Visitor) -> dict[str, str]:
    player, kept = visitor.player, _kept(visitor)
    view, stage = player.view or View(), player.question
    money, is_up = view.sheet.money if view.sheet else "", player.live and player.play.up
    option, cursor = menu.pointed_at(stage, view)[0], stage.cell if isinstance(stage, Aim) else None
    return {
        "who": _table("who", _name(visitor), view.clock, tuple(each for each in view.figures if each.you)),
        "status": _table("status", _standing(player)),
        "signals": _table("signals", _title(visitor), _tabs(player), is_up, kept.place, kept.turns, kept.taken),
        "whispers": _table("whispers", tuple(player.unread)),
        "scene": _table("scene", view.scene, bool(view.grid or view.next), not view.grid, *_chips(player, view)),
        "grid": _table("picture", "grid", kept.pictures.grid(view, option, cursor)),
        "map": _table("picture", "map", kept.pictures.map(view)),
        "people": _table("people", _figures(view.players), _figures(view.enemies)),
        "order": _table("order", view.up, view.next),
        "connected": _table("connected", connected(view)),
        "log": _log(view.log),
        "lately": _table("lately", view.log[-_LATELY:]),
        "sheet": _sheet(view.sheet),
        "shop": _papers("shop", view.stall, money, _things(view, "buy")),
        "handouts": _papers("handouts", view.previously, view.handouts, _in_full(view.handouts, kept.unfolded)),
        "notes": _papers("notes", view.notes, _things(view, "strike")),
        "notice": _macro("moves.html", "notice", player.notice),
        "moves": _moves(player, view, stage),
    }


def _macro(template: str, name: str, *values: object) -> Markup:
    return Markup(getattr(_templates.get_template(template).module, name)(*values))


@lru_cache(maxsize=1024)
def _table(name: str, *values: object) -> Markup:
    """One step changes few parts, and the host draws most of them alike for every player."""
    return _macro("table.html", name, *values)


@lru_cache(maxsize=256)
def _papers(name: str, *values: object) -> Markup:
    return _macro("papers.html", name, *values)


@lru_cache(maxsize=64)
def _first_moves(*values: object) -> Markup:
    return _macro("moves.html", "first", *values)


def _figures(figures: Iterable[Figure]) -> Markup:
    return Markup("".join(_table("figure", figure) for figure in figures))


def _tabs(player: Player) -> tuple[str, ...]:
    """Return the panels that have something in them, or that he can write in."""
    view = player.view or View()
    contents = {
        "play": True,
        "sheet": view.sheet,
        "map": view.chart,
        "handouts": view.handouts or view.previously,
        "talk": not player.is_newcomer,
    }
    return tuple(panel for panel, something in contents.items() if something)


def _in_full(handouts: Sequence[Handout], unfolded: set[str]) -> frozenset[str]:
    """Return the ids of those whose text is sent: the newest that fit, and any that he has asked for."""
    fitting, room = set(), _UNASKED
    for handout in reversed(handouts):
        if (size := len(handout.text.encode(errors="replace"))) <= room:
            fitting.add(handout.id)
            room -= size
    return frozenset(fitting | unfolded)


def _name(visitor: Visitor) -> str:
    view = visitor.player.view
    return view.sheet.name if view and view.sheet else visitor.character or "Guest"


def _title(visitor: Visitor) -> str:
    standing = _standing(visitor.player)
    lead = {"up": f"▶ {standing.words} · ", "away": "Waiting · "}.get(standing.look, "")
    return f"{lead}{_name(visitor)} · Phantasie"


def _standing(player: Player) -> _Standing:
    view, play = player.view or View(), player.play
    following = f"Next: {', '.join(view.next)}" if view.next else ""
    if not player.live:
        return _Standing("The referee's console is closed.", "The game goes on when he opens it.", "away")
    if play.asked:
        return _Standing(f"Throw {die_of(play.asked)}", play.asked.purpose, "up")
    if play.up:
        return _Standing("Your move waits for the referee") if play.choice else _Standing("Your turn", following, "up")
    return _Standing(f"{capitalized(view.up)} is up" if view.up else "", following)


@lru_cache(maxsize=64)
def _log(lines: tuple[ViewLine, ...]) -> Markup:
    return _macro("table.html", "log", list(zip(_ids(lines), lines, strict=True)))


def _ids(lines: Iterable[ViewLine]) -> Iterator[str]:
    """Name each line by its words, so that it stays the same element while the log moves on."""
    seen: Counter[str] = Counter()
    for line in lines:
        seen[line.text] += 1
        yield id_of((line.text, seen[line.text]))[:8]


@lru_cache(maxsize=64)
def _sheet(sheet: Sheet | None) -> Markup:
    sections: list[tuple[str, list[str]]] = []
    for line in sheet.lines if sheet else ():
        if line.tone == "heading":
            sections.append((line.text, []))
        else:
            sections[-1][1].append(line.text)
    return _macro("papers.html", "sheet", sheet, [section for section in sections if section[0] != CARRIES])


def _things(view: View, verb: str) -> frozenset[str]:
    return frozenset(option.thing for option in (view.play.options if view.play else ()) if option.verb == verb)


def _chips(player: Player, view: View) -> Iterator[tuple[tuple[str, str], ...]]:
    """Yield the scene's exits and then its people, each with the thing of the move that a tap makes, if he has one."""
    for verb, labels in ("go", view.scene.exits), ("talk", view.scene.people):
        offered = _things(view, verb) if player.live else frozenset()
        things = [label if label in offered else label.rpartition(" (")[0] for label in labels]
        is_clear = {thing for thing, count in Counter(things).items() if count == 1} & offered
        yield tuple((label, thing if thing in is_clear else "") for label, thing in zip(labels, things, strict=True))


def _moves(player: Player, view: View, stage: Stage) -> Markup:
    asked = player.play.asked
    if asked and player.live:
        faces = range(asked.low, asked.high + 1)
        return _macro("moves.html", "die", asked, die_of(asked), faces if len(faces) <= _KEYS else ())
    if isinstance(stage, Aim):
        words = menu.aim_in_words(stage, view)
        return _macro("moves.html", "aim", stage, cell_name(stage.cell), capitalized(words))
    if isinstance(stage, Amount):
        return _macro("moves.html", "amount", stage)
    if player.is_newcomer and player.live and not (player.menu or player.play.choice):
        return _macro("moves.html", "naming", newcomer.LONGEST_NAME)
    if stage.id != _FIRST_LIST:
        return _macro("moves.html", "listing", stage)
    entries = tuple(entry for entry in stage.shown if _verb_of(entry.key) not in _ELSEWHERE)
    return _first_moves(stage.id, stage.title, entries, player.play.choice, player.play.up, player.live)


def _verb_of(key: object) -> object:
    return key[0] if isinstance(key, tuple) else key


# What his forms do


def act(visitor: Visitor, form: Mapping[str, str]) -> None:
    """Do what a form asks, or raise a Refusal. What he typed or chose then stays."""
    player, kept = visitor.player, _kept(visitor)
    player.notice, asked_before = "", player.question.id
    _do(player, kept, form)
    if player.has_left:
        player.has_left, player.notice = False, "To leave, close this page. Your link brings you back."
    kept.taken = form.get("ticket", kept.taken)
    if player.menu and player.question.id == _FIRST_LIST:
        player.menu = []  # the first list is always in sight here, so it is made afresh for each view
    if player.page != pages.TABLE:
        kept.turn_to(_PLACES.get(player.page, "play"))
        player.show(pages.TABLE)
    elif isinstance(player.question, Aim) and player.question.id != asked_before and "cell" not in form:
        kept.turn_to(_PLACES[pages.GRID])


def _do(player: Player, kept: _Kept, form: Mapping[str, str]) -> None:
    question, entry, text = form.get("question", ""), form.get("entry", ""), form.get("text", "")
    match form.get("do"):
        case "choose":
            player.choose(question, entry)
        case "mark":
            player.mark(question, entry or form.get("unmark", ""), on=bool(entry))
        case "marked":
            player.choose_marked(question)
        case "amount":
            player.choose_amount(question, text)
        case "point":
            player.point_at(question, _cell(form.get("cell", "")))
        case "aim":
            player.choose_cell(question, _cell(form.get("cell", "")))
        case "back":
            player.back(question)
        case "cancel":
            player.cancel()
        case "face":
            player.give_face(_number(question), _number(text))
        case "throw":
            player.give_face(_number(question), None)
        case "say":
            player.send_line(text, to_all=form.get("to") == "all")
        case "roll" | "note" as command:
            player.send_line(f"/{command} {text}", to_all=False)
        case "read":
            player.put_away(form.get("whisper", ""))
        case "unfold":
            kept.unfolded |= {each.id for each in (player.view or View()).handouts if each.id == form.get("handout")}
        case "dismiss":
            pass
        case "pick":
            _pick(player, kept.pictures, form)
        case _:
            raise Refusal("That was no form of this page. Load the page again.")


def _pick(player: Player, pictures: Pictures, form: Mapping[str, str]) -> None:
    """Act on a tap outside the menu: on the scene, the grid, the map, a ware or a note."""
    view = player.view or View()
    if "look" in form:
        pictures.look_at(view, _cell(form["look"]))
    elif "cell" in form:
        player.tap(_cell(form["cell"]))
    for verb in form.keys() & {"go", "talk", "buy", "strike"}:
        listing: Listing = menu.list_under(verb, view)
        keys = [key for key in listing.entries if isinstance(key, tuple) and key[1] == form[verb]]
        if not keys:
            raise Refusal("That is no longer on offer: choose again.")
        player.menu = []
        player.answer(listing, keys[:1])


def _cell(name: str) -> Cell:
    if (cell := cell_named(name.strip())) is None:
        raise Refusal("That is no cell: give its column and its row, such as c7.")
    return cell


def _number(digits: str) -> int:
    if not (digits.strip().isdecimal() and len(digits) < 20):
        raise Refusal("Give the number that the die shows.")
    return int(digits)
