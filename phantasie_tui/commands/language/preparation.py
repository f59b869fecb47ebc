"""Which steps are the referee's preparation, which the log can leave out."""

from ...storage.log_entry import LogEntry
from .registry import COMMANDS

_ALSO = ("character", "forge", "balance", "dig", "paint", "grid", "reset", "alias")


def is_preparation(step: LogEntry) -> bool:
    if step.verb == "note" or step.verb not in COMMANDS:
        return False
    return step.verb in _ALSO or COMMANDS[step.verb].purpose in ("Editing", "Sharing")
