"""A command that changes the campaign cannot be left out of the long sweeps unnoticed."""

from phantasie_tui.commands.catalogue import COMMANDS
from tests.commands.test_any_commands import PATTERNS
from tests.faults.market import ERRAND, ROUND
from tests.players import test_secrets

LEFT_OUT = {
    "import": "It needs a file from outside. tests/exchange sweeps the readers, and `adventure` saves as it does.",
    "update-library": "It does nothing in a campaign of today. tests/campaigns plays it on those of the releases.",
}


def verbs(lines):
    return {words[1] if words[0].endswith(":") else words[0] for words in map(str.split, lines) if words}


def test_every_step_is_among_the_random_commands_or_is_left_out_for_a_reason():
    """The same lines are corrected, played again, and typed among the random keys."""
    assert {name for name, command in COMMANDS.items() if command.is_step} - verbs(PATTERNS) == LEFT_OUT.keys()


def test_every_step_of_the_story_is_killed_cut_off_and_watched_for_secrets():
    story = {name for name, command in COMMANDS.items() if command.is_step and command.purpose == "Story"}
    assert story and story <= verbs(ROUND + ERRAND) & verbs(test_secrets.COMMANDS.split("\n"))
