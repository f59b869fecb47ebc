"""The referee's seat at a console, with no terminal: keys go in, and the screen is read as text."""

import re

from phantasie_tui.rules.individuals import body_of
from phantasie_tui.ui.config import Config
from phantasie_tui.ui.console import Console


def keys_of(typing):
    """Each character is a key. A named one is written <enter>, and a newline is Enter too."""
    names = {" ": "space", "\n": "enter", "\t": "tab"}
    return [named or names.get(key, key) for named, key in re.findall(r"<([a-z][a-z0-9+]+)>|(.)", typing, re.DOTALL)]


class Seat:
    def __init__(self, game, config=None, size=(80, 24)):
        self.game, self.size = game, size
        self.has_left = False
        game.watched = True
        self.console = Console(game, Config(config), self)

    def leave(self):
        self.has_left = True

    def switch_theme(self):
        pass

    def _edit_outside(self, edit):
        edit.file.write_text(edit.file.read_text() + " (edited outside)")
        self.console.back_from_editor(0)

    def type(self, typing):
        for key in keys_of(typing):
            self.console.key(key)
            if self.console.outside:
                self._edit_outside(self.console.outside)
            self.console.draw(*self.size)
        return self.text

    def pause(self):
        list(self.console.idle())
        return self.text

    @property
    def lines(self):
        return ["".join(text for text, _ in row) for row in self.console.draw(*self.size)]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def top(self):
        return self.lines[0]

    def who(self, name):
        return self.game.campaign.individuals[name]

    def body(self, name):
        return body_of(self.game.campaign, name)

    def carried(self, name):
        return {item.name: item.count for item in self.who(name).inventory}

    @property
    def last_command(self):
        return self.game.recent[-1].label
