"""What the history keeps of a step, beside its changes to the files."""

from msgspec import Struct


class Mention(Struct, frozen=True, array_like=True):
    """An individual in a line for the players: his real name, and what they called him at the time."""

    name: str
    shown: str


class PublicLine(Struct, frozen=True, omit_defaults=True):
    parts: list[str | Mention]
    only_for: str = ""  # a whisper


class Replay(Struct, frozen=True, omit_defaults=True):
    """A command as it was resolved, and the faces of its dice: enough to play it again."""

    command: str
    faces: list[int] = []
    drawn_from: int = 0  # the campaign's count of dice before it


class LogEntry(Struct, frozen=True, omit_defaults=True):
    """All that is kept of a step but its changes."""

    number: int
    label: str
    clock: int = 0
    lines: list[str] = []
    public: list[PublicLine] = []
    command: str = ""  # kept only if it threw dice, for `reroll`
    rerolls: int = 0  # how many steps before this one were throws of the same command
    sitting: str = ""  # steps of one sitting in an editor merge into one
    verb: str = ""
    kinds: list[str] = []  # of its events
    hints: list[str] = []  # the parts of its lines that tell a script what to type next
    replay: Replay | None = None
