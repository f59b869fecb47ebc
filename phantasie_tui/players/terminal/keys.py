"""A player's typing, cut into keys."""

import codecs
import re
import time

_KEY = re.compile(r"\x1b\[\[[A-E]|\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[0-9;]*[@-~]|\r\n|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(\[\[|\[[0-?]{0,64}|O[0-9;]{0,8})?\Z")
_SEQUENCE_WAIT = 0.5  # seconds. What comes later than this after Esc is a key of its own
_NAMES = {
    "\x1b[A": "up",
    "\x1bOA": "up",
    "\x1b[B": "down",
    "\x1bOB": "down",
    **dict.fromkeys(["\x1b[C", "\x1bOC"], "right"),
    **dict.fromkeys(["\x1b[D", "\x1bOD"], "left"),
    "\x1b[5~": "pageup",
    "\x1b[6~": "pagedown",
    **dict.fromkeys(["\x1b[H", "\x1bOH", "\x1b[1~", "\x1b[7~"], "home"),
    **dict.fromkeys(["\x1b[F", "\x1bOF", "\x1b[4~", "\x1b[8~"], "end"),
    "\x1b[3~": "delete",
    "\x1b[200~": "paste",
    "\x1b[201~": "pasted",
    **dict.fromkeys(["\x1b", "\x07"], "escape"),
    "\t": "tab",
    "\x1b[Z": "shift+tab",
    **dict.fromkeys(["\r", "\n", "\r\n", "\x1bOM"], "enter"),
    **dict.fromkeys(["\x7f", "\x08"], "backspace"),
    **{chr(ord(letter) & 0x1F): f"ctrl+{letter}" for letter in "acdelpuw"},
    **{f"\x1bO{final}": key for final, key in zip("jklmnopqrstuvwxyX", "*+,-./0123456789=", strict=True)},  # the keypad
}


class KeyReader:
    def __init__(self, encoding: str) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8" if encoding == "ascii" else encoding)("ignore")
        self._unfinished = ""
        self._last_read = 0.0
        self._escaped = False  # whether the unfinished Esc has been given out as a key

    def feed(self, data: bytes) -> list[str]:
        """Return the keys that these bytes complete: each is a name, a character, or a sequence that has no name."""
        now = time.monotonic()
        begun = self._unfinished if now - self._last_read < _SEQUENCE_WAIT else ""
        text = begun + self._decoder.decode(data)
        cut = _UNFINISHED.search(text)
        text, self._unfinished = (text[: cut.start()], cut[0]) if cut else (text, "")
        self._last_read = now
        keys = [_NAMES.get(key, key) for key in _KEY.findall(text)]
        given = bool(begun) and self._escaped
        self._escaped = given and not keys
        return keys[1:] if given and keys[:1] == ["escape"] else keys

    @property
    def holds_escape(self) -> bool:
        """Whether the last byte was an Esc that may yet turn out to begin another key."""
        return self._unfinished == "\x1b" and not self._escaped

    def give_escape(self) -> list[str]:
        """Take that Esc for a key. If the rest of a sequence does come, it is still not taken for typing."""
        if not self.holds_escape:
            return []
        self._escaped = True
        return ["escape"]
