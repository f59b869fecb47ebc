"""A zone and its headers as one text, with a number in place of each string, and its macros expanded by pcpp.

The headers are put in here, so that the preprocessor never opens a file.
"""

import os
import re
import time
from pathlib import Path
from typing import Any

from pcpp import Preprocessor

from ....rules.model.refusal import Refusal, cited
from ...parsing.decoding import decode
from ...parsing.findings import Findings

HEADER_BYTES = 5_000_000
INCLUDES = 200
GROWTH = 200_000  # characters that the macros of one monster may go through
SECONDS = 20
DEPTH = 50

_STRINGS_AND_COMMENTS = re.compile(
    r'(?P<include>^[ \t]*+#[ \t]*+include\b[ \t]*+(?:["<](?P<header>[^">\n]*+)[">])?)'
    r'|"(?P<string>(?:[^"\\]++|\\.)*+)"?|/\*.*?(?:\*/|\Z)|//[^\n]*+|\'',
    re.DOTALL | re.MULTILINE,
)
_CONTINUATION = re.compile(r"\\[ \t]*+\n")

# Macros that are left unexpanded, since we read their names and not their numbers. They need no header.
KEPT_NAMES = re.compile(r"(RACE|SEX|ABIL|SPL|WPN|ARM|SFUN)_\w+|\w+_PIECE")
KEPT_CALLS = "MSET_ABILITY", "MSET_WEAPON", "MSET_SPELL", "NATURAL_DEF"

# The one further macro of the guide to making monsters, whose examples must be read without a header.
_GUIDES_DRAGON = (
    "#define M_DRAGON_BLACK(LEVEL, SEX) race RACE_DRAGON_BLACK sex SEX level LEVEL height 625 weight 1250"
    " NATURAL_DEF(WPN_CLAW, ARM_PLATE) guides_bonus 50 alignment -900 MSET_ABILITY(20,12,12,12,12,12,20,0)"
    " MSET_WEAPON(10,10,10,5,30,5) MSET_SPELL(0,0,0,0,0,0,0,0,0,0,30) special SFUN_BREATH_WEAPON SPL_ACIDBALL_3"
)
_DEFINE = re.compile(r"#\s*define\s+(\w+)(\(?)")
_CONDITION = re.compile(r"#\s*(if|ifdef|ifndef|elif|else|endif|undef)\b")
_SECTION = re.compile(r"%(zone|rooms|mobiles|objects|reset|dil|end)\b")
_LONG_SHIFT = re.compile(r"<<(?![0-9]{1,2}(?![\w*+-]))")
_WORD = re.compile(r"[A-Za-z_]\w*")
_NEXT_MONSTER = "#undef __next_monster"  # pcpp expands what it has gathered at each directive


class Zone:
    """`lines` are those of the monsters, and `expanded` is their text."""

    def __init__(self, path: Path, text: str) -> None:
        self.path, self.strings, self.expander = path, list[str](), Expander()
        self.headers: list[tuple[str, int | None]] = []  # each with its size, or None if it is missing
        self.lines, self.sections = _mobiles_of(self._masked(text, ()))
        self.expanded = self.expander.expand(self.lines) if "mobiles" in self.sections else ""

    def require_expanded(self, words: list[str]) -> None:
        for word in words:
            if word in self.expander.macros and word not in KEPT_CALLS:
                raise Refusal(f"the macro {word[:60]} has the wrong arguments, or calls itself past the limit of once")
            if word.isupper() and word[0].isalpha() and word not in KEPT_CALLS and not KEPT_NAMES.fullmatch(word):
                raise Refusal(f"the macro {word[:60]} is unknown; put its header beside the zone or in ../include")

    def _masked(self, text: str, within: tuple[Path, ...]) -> str:
        def mask(found: re.Match[str]) -> str:
            if found["string"] is None:
                return self._header(found["header"], within) + "\n" if found["include"] else " "
            self.strings.append(found["string"])
            return f' " {len(self.strings) - 1}" '  # a macro's # never gives a string that opens with a space

        return _CONTINUATION.sub(" ", _STRINGS_AND_COMMENTS.sub(mask, text))

    def _header(self, name: str | None, within: tuple[Path, ...]) -> str:
        if not name or "\0" in name:
            raise Refusal("an #include must name its header outright, in quotes or angle brackets")
        path = self._find(name.replace("\\", "/"))
        self.headers.append((name, path.stat().st_size if path else None))
        if len(self.headers) > INCLUDES or sum(size or 0 for _, size in self.headers) > HEADER_BYTES:
            raise Refusal(f"its headers are past the limit of {INCLUDES}, or of {HEADER_BYTES // 10**6} MB together")
        if path is None or path in within:
            return ""
        try:
            text = decode(path.read_bytes(), Findings())
        except Refusal:
            raise Refusal(f"its header {cited(name)} is not text") from None
        return self._masked(text, (*within, path))

    def _find(self, name: str) -> Path | None:
        """Return the header, which must really lie in an allowed folder, wherever any link leads."""
        beside = Path(os.path.realpath(self.path.parent))
        folders = beside, beside.parent / "include"
        paths = [Path(os.path.realpath(folder / name)) for folder in folders]
        allowed = [path for path in paths if any(path.is_relative_to(folder) for folder in folders)]
        found = next((path for path in allowed if path.is_file()), None)
        if found is None and len(allowed) < len(paths):
            raise Refusal(f"#include {cited(name)} leaves the limit, which is the zone's own folder and ../include")
        return found


def _mobiles_of(text: str) -> tuple[list[str], list[str]]:
    """Return the lines of the monsters with the directives that bear on them, and the zone's other sections."""
    kept, sections, in_script = [_GUIDES_DRAGON], list[str](), False
    text = re.sub(r"\n[^\S\n]*+%\w+", r"\g<0>\n", f"\n{text}")  # a section's word gets a line to itself
    for line in filter(None, map(str.strip, text.split("\n"))):
        if line.startswith("#"):
            defined = _DEFINE.match(line)
            own = defined and (defined[1] in KEPT_CALLS if defined[2] else KEPT_NAMES.fullmatch(defined[1]))
            kept += [line] if (defined and not own) or _CONDITION.match(line) else []
        elif found := _SECTION.match(line):
            sections.append(found[1])
            in_script = False
        elif sections[-1:] == ["mobiles"]:
            words = _WORD.findall(line)
            marks = [word for word in words if word in ("dilbegin", "dilend")]
            kept += [line] if marks or not in_script else []
            in_script = marks[-1] == "dilbegin" if marks else in_script
            kept += [_NEXT_MONSTER] * (words[-1:] == ["end"] and not in_script)
    return _without_unused(kept), sections


def _without_unused(lines: list[str]) -> list[str]:
    """Leave out the macros that nothing names. The usual headers have thousands, which would take seconds."""
    definitions, waiting, used = dict[str, list[str]](), list[str](), set[str]()
    named = [(found[1] if (found := _DEFINE.match(line)) else "", line) for line in lines]
    for name, line in named:
        (definitions.setdefault(name, []) if name else waiting).append(line)
    for line in waiting:
        if "##" in line:  # it makes names that are written nowhere
            return lines
        for word in set(_WORD.findall(line)) - used:
            used.add(word)
            waiting += definitions.get(word, ())
    return [line for name, line in named if not name or name in used]


class Expander(Preprocessor):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.faults, self._deadline = list[str](), time.thread_time() + SECONDS
        self._growth = self._depth = 0
        self._evaluate, self.evaluator = self.evaluator, self._evaluate_safely  # type: ignore[has-type]

    def expand(self, lines: list[str]) -> str:
        try:
            return "".join(str(token.value) for token in self.parsegen("\n".join(lines) + "\n", "zone"))
        except (LookupError, AttributeError, TypeError, AssertionError, RecursionError):  # as pcpp meets nonsense
            raise Refusal("one of its lines that begin with # cannot be read") from None

    def expand_macros(self, tokens: list[Any], expanding_from: list[str] = []) -> Any:  # noqa: B006
        if not self._depth:
            self._growth = 0
        self._grow(sum(len(token.value) for token in tokens) + 10 if self._depth else 0, *expanding_from[:1])
        self._depth += 1
        expanded = super().expand_macros(tokens, expanding_from)
        self._depth -= 1
        return expanded

    def macro_expand_args(self, macro: Any, args: list[list[Any]]) -> Any:
        """Count what the arguments will come to, before they are copied."""
        expanded = [self.expand_macros(list(arg)) if len(macro.patch) > DEPTH else arg for arg in args]
        sizes = [sum(len(token.value) for token in arg) for arg in expanded]
        self._grow(sum(sizes[n] for _, n, _ in macro.patch if n < len(sizes)), macro.name)
        return super().macro_expand_args(macro, args)

    def collect_args(self, tokenlist: list[Any], ignore_errors: bool = False) -> Any:
        self._grow(0)
        return super().collect_args(tokenlist, ignore_errors)

    def on_error(self, _file: str, _line: int, message: str) -> None:
        self.faults.append(message.partition(" due to ")[0])

    def _grow(self, characters: int, macro: str = "in an argument") -> None:
        self._growth += characters
        if self._growth > GROWTH:
            raise Refusal(f"the macro {macro} expands past the limit of {GROWTH:,} characters")
        if self._depth > DEPTH:
            raise Refusal(f"the macro {macro} is nested deeper than the limit of {DEPTH} macros")
        if time.thread_time() > self._deadline:
            raise Refusal(f"its macros take longer than the limit of {SECONDS} seconds")

    def _evaluate_safely(self, tokens: list[Any], **names: object) -> Any:
        """Refuse the one operator whose result could fill the memory."""
        if _LONG_SHIFT.search("".join(str(token.value).strip() for token in tokens)):
            raise Refusal("a shift past the limit of 99 places")
        return self._evaluate(tokens, **names)
