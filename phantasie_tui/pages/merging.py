"""Making in a record the edits that lead from one version of its page to another."""

from collections.abc import Hashable, Sequence
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from ..rules.bookkeeping.before_play import written_origins
from ..rules.bookkeeping.equipment import counted
from ..rules.model import pairing
from ..rules.model.exits import spelled_out
from ..rules.model.records import Area, Exit, Individual, Item, Wanderer
from ..rules.model.shelf import fold
from ..rules.model.values import title_of


def stem(line: Any) -> Hashable:
    """Return what a line is known by, whatever its count or its other parts."""
    if isinstance(line, Exit):
        return fold(spelled_out(line.direction))
    if isinstance(line, Wanderer):
        return stem(line.who), fold(line.table)
    return fold(counted(line)[0] if isinstance(line, str) else str(title_of(line)))


def origins(old: Sequence[Any], new: Sequence[Any]) -> dict[int, int]:
    """Return the old line that each new one was. `Wolf x3` is the line that `Wolf x2` was."""
    if any(isinstance(line, str) for line in (*old[:1], *new[:1])):
        return pairing.origins(old, new, (pairing.itself, stem))
    return pairing.origins_after_an_edit(old, new)


class Merge:
    """Makes in `now` the change from `old` to `new`. Where `now` has changed the same thing otherwise, `new` wins."""

    def __init__(self, is_play: bool = False) -> None:
        self.is_play = is_play  # whether it is play that has led from `old` to `now`, rather than other writing
        self.collisions: list[str] = []  # the record's keys

    def of(self, now: Any, old: Any, new: Any, key: str = "") -> Any:
        if old == new or now == new:
            return now
        if now == old:
            return new
        if isinstance(new, Struct) and type(now) is type(old) is type(new):
            keys = (each for each in new.__struct_fields__ if getattr(old, each) != getattr(new, each))
            parts = {k: self.of(getattr(now, k), getattr(old, k), getattr(new, k), key or k) for k in keys}
            if self.is_play and "money" in parts and isinstance(new, Area | Individual | Item):
                # What the party has left there is on no page, so no edit can have meant to remove it.
                has, had = (cast(Any, each).money for each in (now, old))
                parts["money"] = new.money + max(0, has - had)
            return replace(now, **parts)
        if isinstance(new, tuple) and None not in (now, old):
            return self._lines(now, old, new, key)
        if key == "text" and old and now.startswith(old + "\n"):
            return new + now[len(old) :]  # a journal, to which `note` adds lines
        self.collisions.append(key)
        return new

    def _lines(self, now: tuple[Any, ...], old: tuple[Any, ...], new: tuple[Any, ...], key: str) -> tuple[Any, ...]:
        """Return the lines that the edit leaves. One that play has taken stays away, even if it was edited."""
        edited, standing = origins(old, new), (written_origins if self.is_play else origins)(old, now)
        present = {origin: now[n] for n, origin in standing.items()}
        becomes = {origin: n for n, origin in edited.items()}
        extra = [line for n, line in enumerate(now) if n not in standing]
        missed = [n for n, origin in edited.items() if origin not in present and new[n] != old[origin]]
        if missed or any(origin not in becomes and line != old[origin] for origin, line in present.items()):
            self.collisions.append(key)
        kept = {n: self.of(present[o], old[o], new[n], key) for n, o in edited.items() if o in present}
        added = {n: line for n, line in enumerate(new) if n not in edited and (self.is_play or line not in extra)}
        added |= {n: new[n] for n in missed if not self.is_play or stem(new[n]) != stem(old[edited[n]])}
        is_reordered = [edited[n] for n in sorted(edited)] != sorted(edited.values())
        if is_reordered or min(added, default=len(new)) < max(kept, default=-1):
            return (*(line for _, line in sorted((kept | added).items())), *extra)
        staying = (n for n in range(len(now)) if n not in standing or standing[n] in becomes)
        return (*(kept[becomes[standing[n]]] if n in standing else now[n] for n in staying), *added.values())
