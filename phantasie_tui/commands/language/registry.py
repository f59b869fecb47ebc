"""The registry of commands. It feeds the reading of a line, completion, help and the reference in the docs."""

from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from typing import Literal, NamedTuple

from ...text.sheets import Heading
from .call import Call
from .slowness import Slow

Handler = Callable[[Call], None]
# A step changes the campaign. An import is a step that reads other files, and a correction is one that is worked out
# from other steps. A look leaves the campaign as it is, so it needs no lock. History is undo and its kin.
Nature = Literal["step", "import", "look", "history", "correction"]
# In the order that help gives them.
PURPOSES = (
    "Lists",
    "Turns",
    "The grid",
    "Manoeuvres",
    "Rulings",
    "Time",
    "Goods",
    "Growth",
    "World",
    "Story",
    "Monsters",
    "Editing",
    "Sharing",
    "Players",
    "Looking",
    "History",
)


class Command(NamedTuple):
    name: str
    usage: str
    help: str
    purpose: str
    nature: Nature
    handler: Handler
    slow: Slow | None = None

    @property
    def is_step(self) -> bool:
        return self.nature in ("step", "import", "correction")

    @property
    def needs_the_table(self) -> bool:
        """Whether the command must wait while table.toml or campaign.toml is broken."""
        return self.name not in ("help", "list", "log", "show", "undo", "redo", "branches", "branch")

    @property
    def takes_text(self) -> bool:
        """The rest of its line is the user's own text, so `anyway` and `rolls` mean nothing there."""
        return any(part in self.usage for part in ("TEXT", "VALUE", "WORDS")) or self.nature == "correction"


REGISTERED: dict[str, Command] = {}  # by the modules that have been imported so far


def _all_registered() -> dict[str, Command]:
    import_module("..catalogue", __package__)
    return REGISTERED


class _Commands(Mapping[str, Command]):
    """Every command. The catalogue is slow to import, so a command that is registered already does without it."""

    def __getitem__(self, name: str) -> Command:
        return REGISTERED.get(name) or _all_registered()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_all_registered())

    def __len__(self) -> int:
        return len(_all_registered())


COMMANDS = _Commands()


def commands_for(purpose: str, usual: Nature = "step") -> Callable[..., Callable[[Handler], Handler]]:
    """A decorator for the commands of one purpose. A handler's docstring is its help."""
    assert purpose in PURPOSES

    def command(usage: str, nature: Nature = usual, slow: Slow | None = None) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            name, help = usage.split()[0], " ".join((handler.__doc__ or "").split())
            REGISTERED[name] = Command(name, usage, help, purpose, nature, handler, slow)
            return handler

        return register

    return command


def commands_of(purpose: str) -> list[Command]:
    return [command for command in COMMANDS.values() if command.purpose == purpose]


def help_on_all() -> list[str]:
    lines = ["A command is [NAME:] COMMAND [anyway] [rolls 4 51 17]. The attacker acts, unless named."]
    for purpose in PURPOSES:
        lines += ["", Heading(purpose)]
        for command in commands_of(purpose):
            lines += [command.usage, f"    {command.help}"]
    return lines
