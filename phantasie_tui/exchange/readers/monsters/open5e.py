"""Open5e's monsters: the pages of its API, and its database's rows, which lean on the files beside them."""

from collections import defaultdict

from ....rules.model.refusal import Refusal
from ...parsing.creature import Creature
from ...parsing.document import Document
from ...parsing.json_fields import Json, parse
from .fields import Fields, creature_of, words

_PARTS = {"actions": "CreatureAction.json", "traits": "CreatureTrait.json"}
MODELS_BESIDE = ("document", "creatureaction", "creatureactionattack", "creaturetrait")
OWN_KEYS = "pk", "actions_json", "speed_json", "document__slug", "armor_desc", "ability_scores"
_MOST_BYTES = 20_000_000


class Open5e:
    def __init__(self, document: Document) -> None:
        row = next(document.json.objects_with("model")) if document.has_object("model", "fields") else Json(None)
        self.model = words(row["model"]).rpartition(".")[2]
        books = _rows_beside(document, "Document.json") if self.model in ("monster", "creature") else []
        self._books = {words(row["pk"]): Fields(row["fields"]) for row in books}
        self._parts: dict[str, dict[str, list[object]]] = defaultdict(lambda: defaultdict(list))
        for key, file in _PARTS.items() if self.model == "creature" else ():
            parts = (row["fields"] for row in _rows_beside(document, file))
            for part in sorted(parts, key=lambda part: part["order_in_statblock"].number(0)):
                self._parts[words(part["parent"])][key].append(part.value)

    def creature(self, monster: Json) -> Creature:
        own = monster.value if isinstance(monster.value, dict) else {}
        creature = creature_of(Fields(Json({**own, **self._parts.get(words(monster["pk"]), {})})))
        if self.model == "creature" and not self._parts:
            creature.doubts.append(f"its actions are in {_PARTS['actions']}, which is not beside this file")
        stated = words(monster["document"])
        book = self._books.get(stated) or Fields(monster)
        title = words(book["copyright title name" if stated in self._books else "documenttitle"]) or stated
        creature.source = f"Open5e: {'document ' * title.isdecimal()}{title}".strip(": ")
        creature.licence = words(book["license licenses documentlicenseurl"])
        return creature


def _rows_beside(document: Document, name: str) -> list[Json]:
    path = document.path.parent / name
    try:
        if not document.path.is_file() or not path.is_file() or path.stat().st_size > _MOST_BYTES:
            return []
        return [row for row in Json(parse(path.read_text("utf-8-sig"))).each() if row["fields"].has()]
    except (OSError, UnicodeError, Refusal):
        document.findings.problem(f"{name} beside it cannot be read, so what it says of these creatures is missing")
        return []
