"""What a terminal sends, as Textual's events, so that a burst means what the same keys mean when typed slowly.

Textual's own parser takes Esc and the next key for one sequence, and over SSH keys do arrive together. It also types
out any sequence that it does not know, and each letter of that is a hotkey here. So the input is first cut into whole
sequences by their grammar. One that means no key is dropped, and an Esc that begins none is the Esc key.
"""

import re
import sys
from collections.abc import Iterator

from textual.events import Key, Paste
from textual.message import Message

from ...drawing.glyphs import is_text
from . import private

_ESCAPE_WAIT = 0.05  # seconds after a lone Esc, for the rest of a sequence to arrive
_SEQUENCE_WAIT = 0.5  # seconds after more than that, which is seldom typed by hand
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"

_PIECE = re.compile(
    r"""\x1b(?:
        \[ (?: \[[A-E] | \d+\$ | M[^\x00-\x1f]{3} )     # the Linux console, rxvt, and an old report of the mouse
      | \[ [0-?]* [ -/]* [@-~] | \[ [0-?]+              # a control sequence, whole or broken off
      | O [0-9;]* [@-~]                                 # the keypad and the function keys
      | \] \d+ ; [^\x07\x1b]* (?: \x07 | \x1b\\ )?      # a terminal's answers in words
      | [\]P^_X] [ -~]* \x1b\\
      | [fb\x7f]                                        # by words: Alt+F, Alt+B and Alt+Backspace
    ) | .""",
    re.VERBOSE | re.DOTALL,
)
_UNFINISHED = re.compile(
    r"""\x1b(?:
        \[ (?: \[ | M[^\x00-\x1f]{0,2} | (?! \d+\$ ) [0-?]* [ -/]* )
      | O [0-9;]*
      | \] \d* | [P_] | (?: \]\d+; | P[0-9>!+$=] | _G ) [^\x00-\x1f]* \x1b?
    )?\Z""",
    re.VERBOSE,
)
_REPORT = re.compile(r"\x1b\[(\?\d{1,5};\d\$y|48(;\d{1,5}(:[\d:]*)?){4}t)")
_NUMBERED = re.compile(r"\x1b\[([\d:]*)(?:;([\d:]*))?(?:;([\d:]*))?([u~A-DFHPQS])")
_XTERM_MODIFIED = re.compile(r"\x1b\[27;(\d+);(\d+)~")

_SHIFT, _CAPS_LOCK = 1, 64
_HELD = {"alt": 2, "ctrl": 4, "hyper": 16, "meta": 32, "shift": _SHIFT, "super": 8}  # in the order of Textual's names
_RELEASED = 3
_KITTY_OWN = range(57344, 63744)  # numbers for keys that are no character
_KITTY_USEFUL = range(57376, 57427)  # of those, F13 and up and the keypad. The rest are modifiers, locks and media keys
_KEYPAD = {
    "decimal": ".",
    "divide": "/",
    "multiply": "*",
    "subtract": "-",
    "add": "+",
    "equal": "=",
    "separator": ",",
}
_OWN_NAMES = {"\x1bf": "alt+f", "\x1bb": "alt+b", "\x1b\x7f": "alt+backspace", "\x1bOX": "=", "\x1bOl": ","}
_SAME_AS = {  # what these keys do on a terminal that cannot tell them apart
    "shift+enter": "enter",
    "ctrl+enter": "enter",
    "ctrl+j": "enter",
    "ctrl+m": "enter",
    "shift+backspace": "backspace",
    "ctrl+backspace": "backspace",
    "ctrl+h": "backspace",
    "ctrl+i": "tab",
    "shift+escape": "escape",
    "ctrl+left_square_bracket": "escape",
}
_CHARACTERS = {"enter": "\r", "tab": "\t", "space": " "}


class Decoder:
    def __init__(self) -> None:
        self._unfinished = ""
        self._pasted: list[str] | None = None

    @property
    def patience(self) -> float | None:
        """Return the seconds of silence after which to call `give_up`, or None if nothing waits for that."""
        if not self._unfinished or self._pasted is not None:
            return None
        return _ESCAPE_WAIT if self._unfinished == "\x1b" else _SEQUENCE_WAIT

    def feed(self, text: str) -> Iterator[Message]:
        """Yield the events that this text completes. It may end anywhere."""
        text, self._unfinished = self._unfinished + text, ""
        while text:
            if self._pasted is None:
                typed, started, text = text.partition(_PASTE_START)
                if started:
                    self._pasted = []
                elif cut := _UNFINISHED.search(typed):
                    typed, self._unfinished = typed[: cut.start()], cut[0]
                yield from _events(typed)
            elif _PASTE_END in text:
                last, _, text = text.partition(_PASTE_END)
                pasted, self._pasted = "".join([*self._pasted, last]), None
                yield Paste(pasted.replace("\x00", ""))
            else:
                self._pasted.append(text[: -len(_PASTE_END)])
                text, self._unfinished = "", text[-len(_PASTE_END) :]

    def give_up(self) -> Iterator[Message]:
        """Yield what an unfinished sequence means by itself, since no more of it is coming."""
        text, self._unfinished = self._unfinished, ""
        return _events(text)


def _events(text: str) -> Iterator[Message]:
    for piece in _PIECE.findall(text):
        if is_text(piece):
            yield _key(piece)
        elif _REPORT.fullmatch(piece):
            yield from private.parse_report(piece)
        elif keys := _numbered_keys(_XTERM_MODIFIED.sub("\x1b[\\2;\\1u", piece)):
            yield from keys
        elif name := _OWN_NAMES.get(piece) or private.name_of_older_key(piece):
            yield _key(name)


def _key(name: str) -> Key:
    """Return the event for a character, or for a key's name."""
    if len(name) == 1:
        return Key(private.name_of_character(name), name)
    name = _SAME_AS.get(name, name)
    return Key(name, _CHARACTERS.get(name))


def _numbers(field: str | None) -> list[int]:
    return [int(part[:9] or 0) for part in (field or "").split(":")]


def _text_of(*numbers: int) -> str:
    return "".join(filter(is_text, (chr(number) for number in numbers if number <= sys.maxunicode)))


def _numbered_keys(sequence: str) -> list[Key]:
    """Return the keys in a sequence of kitty's form: the key's number, what was held, and the text that it typed.

    https://sw.kovidgoyal.net/kitty/keyboard-protocol/
    """
    if not (match := _NUMBERED.fullmatch(sequence)):
        return []
    number, shifted, latin, *_ = *_numbers(match[1]), 0, 0
    modifiers, event, *_ = *_numbers(match[2]), 0
    bits, final = max(0, modifiers - 1), match[4]
    held = [name for name, bit in _HELD.items() if bits & bit]
    if event == _RELEASED:
        return []
    text = _text_of(*_numbers(match[3])) if final == "u" else ""
    if text and set(held) <= {"shift", "alt"}:  # on a Mac, Alt types accents
        return [_key(character) for character in text]
    if number in _KITTY_OWN and number not in _KITTY_USEFUL:
        return []
    name = private.name_of_numbered_key(number or 1, final)
    name = _KEYPAD.get(name, name) or (_text_of(number) if final == "u" else "")
    if len(name) == 1 and held in ([], ["shift"]):
        capital = name.upper() if bool(bits & _SHIFT) != bool(bits & _CAPS_LOCK) else name
        return [_key(character) for character in (held and _text_of(shifted)) or capital]
    if len(name) == 1:  # Ctrl+C is in the same place in a Russian layout
        name = private.name_of_character(name if name.isascii() else _text_of(latin) or name)
    return [_key("+".join([*held, name]))] if name else []
