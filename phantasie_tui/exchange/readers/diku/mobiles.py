"""Reading the fields of each monster, once the macros are expanded. A later field outranks an earlier one."""

import re
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from pcpp import Evaluator

from ....rules.model import limits
from ....rules.model.refusal import Refusal
from .source import KEPT_CALLS, KEPT_NAMES, Zone

SPHERES = {key: key.lower() for key in ("DIVINE", "PROTECTION", "DETECTION", "SUMMONING", "CREATION", "MIND")}
SPHERES |= {"HEAT": "heat", "COLD": "cold", "CELL": "electricity", "INTERNAL": "poison", "EXTERNAL": "acid"}
_ARGUMENTS = {
    "MSET_ABILITY": ("STR", "DEX", "CON", "HP", "BRA", "CHA", "MAG", "DIV"),
    "MSET_WEAPON": ("AXE_HAM", "SWORD", "CLUB_MACE", "POLEARM", "UNARMED", "SPECIAL"),
    "MSET_SPELL": tuple(SPHERES),
}
_METALS = {"IRON": "0.01", "COPPER": "0.1", "SILVER": "1", "GOLD": "10", "PLATINUM": "100"}
_COINS = {coin: worth for metal, worth in _METALS.items() for coin in (f"{metal}_PIECE", f"{metal[0].lower()}p")}
_NUMBERS = "level", "height", "weight", "alignment", "exp", "guides_bonus"
_WORDS = "race", "sex", "armour", "attack"
_TEXTS = "title", "descr", "names"
_READ_WHOLE = {*_NUMBERS, *_WORDS, *_TEXTS, *KEPT_CALLS, "money", "extra", "ability", "weapon", "spell"}
_TAKE_A_CONSTANT = re.compile(
    "position|default|romflags|flags|manipulate|speed|light|minv|bits|time|affect|id|duration|firstf|tickf|lastf|applyf"
    "|offensive|defensive|capacity|key|open|hit|mana|endurance"
)
_SCRIPT = re.compile(r"\bdilbegin\b.*?(?:\bdilend\b|\Z)", re.DOTALL)
_MONSTER = re.compile(r"(?=[^\s;^]).*?(?:\bend\b|\Z)", re.DOTALL)  # some headers put a ^ after each script
_TOKEN = re.compile(rf'" [0-9]+"|(?:{"|".join(_NUMBERS)})(?=[0-9]+\b)|\w+|[^\s;^]')
_SUM = re.compile(r"(?:(?:[0-9]{1,9}|[-+*/()]) ){1,100}")
_EVALUATOR = Evaluator()
_BREAKS = re.compile(r"<br\b[^<>]{0,200}>|&[lfnh]\b|&s[0-9]+")
_MARKS = re.compile(r"</?[a-z]{1,6}\b[^<>]{0,200}>|&c\+?[a-z]|&b[a-z]|&\[\w{1,30}\]")


class Mobile:
    """A monster as its zone gives it. Mobile is DikuMUD's word. `label` is for a report, even if it cannot be read."""

    def __init__(self, zone: Zone, tokens: list[str]) -> None:
        has_symbol = tokens[0] not in (*_NUMBERS, *_WORDS, *_TEXTS) and tokens[1:2] != ["("]
        self.zone, self.symbol, self.money = zone, tokens[0] if has_symbol else "monster", Decimal(0)
        self.fields = _fields(tokens[has_symbol:])
        self.texts, self.numbers = dict[str, str](), dict[str, int]()  # by keyword
        self.shares: dict[str, int] = {}  # percent, by ability, weapon group and sphere
        self.magic: list[str] = []  # what it casts or breathes in a fight
        self.scripts, self.unread = list[str](), set[str]()
        titles = [" ".join(self._texts(value)) for keyword, *value in self.fields if keyword == "title"]
        self.label = f"{titles[-1]} ({self.symbol})" if titles and titles[-1] else self.symbol

    def read(self) -> None:
        *fields, last = self.fields
        if last != ["end"]:
            raise Refusal("one of its brackets is never closed" if last[-1] == "end" else "it has no end")
        for keyword, *value in fields:
            self.zone.require_expanded([keyword, *value] if keyword in _READ_WHOLE else [keyword])
        for keyword, *value in fields:
            self._read_field(keyword, value)

    def _read_field(self, keyword: str, value: list[str]) -> None:
        written = " ".join(value)
        if keyword in _NUMBERS:
            self.numbers[keyword] = _number(keyword, written.rstrip(", "))
        elif keyword in _WORDS:
            self.texts[keyword] = (self._texts(value) or written.strip("( )").split(" "))[0]
        elif keyword in _TEXTS:
            texts = list(filter(None, self._texts(value)))
            self.texts[keyword] = " ".join(texts[:1] if keyword == "names" else texts)
        elif keyword == "extra" and not any(self._texts(value[: value.index("}") if "}" in value else 0])):
            self.texts[keyword] = " ".join(self._texts(value)).strip()  # no name calls it up, so it is the description
        elif keyword in KEPT_CALLS:
            keys, given = _ARGUMENTS.get(keyword, ("attack", "armour")), written[2:].rpartition(" )")[0].split(" , ")
            if len(given) != len(keys):
                raise Refusal(f"its {keyword} has {len(given)} values, and takes {len(keys)}")
            if keyword in _ARGUMENTS:
                self.shares |= {key: _number(keyword, each) for key, each in zip(keys, given, strict=True)}
            else:
                self.texts.update(zip(keys, given, strict=True))
        elif keyword in ("ability", "weapon", "spell") and value[:1] == ["["]:
            key, _, share = written.partition(" ] ")
            self.shares[key.partition("_")[2]] = _number(keyword, share)
        elif keyword == "money":
            self.money = sum(map(_worth, written.rstrip(", ").split(" , ")), Decimal(0))
        elif keyword in ("special", "dilcopy", "dilbegin"):
            self._read_script(keyword, value)
        elif keyword not in ("", "time", "bits"):  # which belong to a script
            self.unread.add(keyword)

    def _read_script(self, keyword: str, value: list[str]) -> None:
        name, said = value[0] if value and keyword != "dilbegin" else "a script of its own", self._texts(value)
        if keyword == "special":
            said = [" ".join(said), *(token.removeprefix("SPL_") for token in value if token.startswith("SPL_"))]
        if "BREATH" in name.upper():
            self.magic.append(" ".join([*said, "breath"]).strip())
        elif name.upper().removeprefix("SFUN_").startswith("COMBAT_MAG"):
            self.magic += [spell for text in said if (spell := text.removeprefix("cast ").strip())]
        else:
            self.scripts.append(name)

    def _texts(self, tokens: list[str]) -> list[str]:
        """Return the strings, each with the strings and numbers that a `+` joins to it."""
        texts: list[str] = []
        for before, token in pairwise(["", *tokens]):
            quoted = token.startswith('" ')
            text = self.zone.strings[int(token[1:-1])] if quoted else token
            if before == "+" and texts and (quoted or token.isdecimal()):
                texts[-1] += text
            elif quoted:
                texts.append(text)
        return list(map(_plain, texts))


def mobiles_in(zone: Zone) -> list[Mobile]:
    return [Mobile(zone, _TOKEN.findall(text)) for text in _MONSTER.findall(_SCRIPT.sub("dilbegin", zone.expanded))]


def _fields(tokens: list[str]) -> list[list[str]]:
    """Return each keyword with the tokens of its value. Outside brackets, a word that no value takes is a keyword."""
    fields, depth = [[""]], 0
    for token, following in pairwise([*tokens, ""]):
        if not depth and token.isidentifier() and not _goes_on(fields[-1], token, following):
            fields.append([])
        fields[-1].append(token)
        depth = max(0, depth + (token in "([{") - (token in ")]}"))
    return fields


def _goes_on(so_far: list[str], word: str, following: str) -> bool:
    keyword, last = so_far[0], so_far[-1]
    is_constant = word.isupper() and following != "("
    if len(so_far) == 1:
        return keyword in (*_WORDS, "special", "dilcopy") or (is_constant and bool(_TAKE_A_CONSTANT.fullmatch(keyword)))
    is_coin = keyword == "money" and (last.isdecimal() or last == ")")
    return is_coin or last == "@" or (is_constant and last in "+-*/|") or bool(KEPT_NAMES.fullmatch(word))


@lru_cache(maxsize=1024)
def _number(what: str, written: str) -> int:
    """Return what a sum comes to. A leading zero makes no octal number, as it would in C."""
    with suppress(SyntaxError, ZeroDivisionError):
        number = _EVALUATOR(re.sub(r"\b0+\B", "", written)).value() if _SUM.fullmatch(f"{written} ") else None
        if number is not None and abs(int(number)) <= limits.WHOLE_NUMBER:
            return int(number)
    raise Refusal(f"its {what} is no whole number within the limit of {limits.WHOLE_NUMBER:,}")


def _worth(coins: str) -> Decimal:
    count, _, coin = coins.rpartition(" ")
    if coin not in _COINS or (number := _number("money", count)) < 0:
        raise Refusal(f"its money, {coins[:40]}, cannot be read")
    return number * Decimal(_COINS[coin])


def _plain(text: str) -> str:
    """Return a string without its escapes, colour codes and tags."""
    text = re.sub(r"\\(.)", lambda found: " " if found[1] in "nrt" else found[1], text, flags=re.DOTALL)
    return " ".join(_MARKS.sub("", _BREAKS.sub(" ", text)).split())
