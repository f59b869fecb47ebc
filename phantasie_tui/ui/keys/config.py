"""The user's config.toml: the theme, the order of the lists, and keys rebound by action id. Faults are reported."""

import re
import unicodedata
from typing import Any

from textual.theme import BUILTIN_THEMES

from ...rules.model.refusal import nearest
from .actions import ACTIONS, SCOPES_TOGETHER, ActionId

_SETTINGS = ("theme", "steady_lists", "keys")
_THEMES = {"dark": "textual-dark", "light": "textual-light"} | {name: name for name in BUILTIN_THEMES}
_NAMED_KEY = re.compile(
    r"space|enter|tab|shift\+tab|escape|backspace|insert|delete|home|end|page(up|down)|up|down|left|right"
    r"|f([1-9]|1[0-2])|ctrl\+[a-gk-ln-z]"
)
_SPELLINGS = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}


class Keymap:
    def __init__(self, rebound: dict[ActionId, tuple[str, ...]]) -> None:
        """Where keys clash, the user's own binding wins over a usual one."""
        self.faults: list[str] = []
        self._actions: dict[tuple[str, str], ActionId] = {}
        self.keys: dict[ActionId, list[str]] = {id: [] for id in ACTIONS}
        for id in *rebound, *(id for id in ACTIONS if id not in rebound):
            for key in rebound.get(id, ACTIONS[id].keys):
                self._bind(key, id)

    def _bind(self, key: str, id: ActionId) -> None:
        scope = ACTIONS[id].scope
        rival = self.find(key, *{other for scopes in SCOPES_TOGETHER if scope in scopes for other in scopes})
        if rival and rival != id:
            self.faults.append(f'"{key}" is the key of both {rival} and {id}; {rival} has it, so give {id} another')
        elif not rival:
            self._actions[scope, key] = id
            self.keys[id].append(key)

    def find(self, key: str, *scopes: str) -> ActionId | None:
        return next((self._actions[scope, key] for scope in scopes if (scope, key) in self._actions), None)

    @staticmethod
    def spelling(key: str) -> str:
        return key if len(key) == 1 else _SPELLINGS.get(key, key.title())

    def first(self, id: ActionId) -> str:
        return self.spelling(self.keys[id][0]) if self.keys[id] else "Palette"

    def every(self, id: ActionId) -> str:
        return " ".join(map(self.spelling, self.keys[id]))


class Config:
    def __init__(self, raw: dict[str, Any] | None = None, faults: list[str] | None = None) -> None:
        raw = raw or {}
        found = [f'"{key}" is unknown; there are theme, steady_lists and [keys]' for key in raw if key not in _SETTINGS]
        self.steady_lists = raw.get("steady_lists") is True
        if not isinstance(raw.get("steady_lists", False), bool):
            found.append("steady_lists must be true or false, without quotes")
        theme = str(raw.get("theme", "dark")).lower()
        self.theme = _THEMES.get(theme, _THEMES["dark"])
        if theme not in _THEMES:
            guess = nearest(theme, _THEMES, cutoff=0)
            found.append(f'theme "{theme}" is unknown; the nearest is "{guess}", and Switch theme lists them all')
        keys = raw.get("keys", {})
        if not isinstance(keys, dict):
            found.append('keys must be a table: write [keys], and under it lines like fight = "b"')
            keys = {}
        rebound: dict[ActionId, tuple[str, ...]] = {}
        for id, given in keys.items():
            names = tuple(_key_name(key) for key in (given if isinstance(given, list) else [given]))
            if id not in ACTIONS:
                found.append(f'[keys] "{id}" is no action; the nearest is {nearest(id, ACTIONS, cutoff=0)}')
            elif not all(names):
                found.append(
                    f'[keys] {id}: {given!r} is no key that survives SSH; write one like "b", "f2" or "ctrl+o"'
                )
            else:
                rebound[id] = names
        self.keymap = Keymap(rebound)
        self.faults = (faults or []) + [f"config.toml: {fault}" for fault in found + self.keymap.faults]


def _key_name(given: object) -> str:
    if not isinstance(given, str):
        return ""
    name = {" ": "space", "esc": "escape"}.get(given.lower(), unicodedata.normalize("NFC", given))
    return name if len(name) == 1 else name.lower() if _NAMED_KEY.fullmatch(name.lower()) else ""
