"""Looking up a command or a rule."""

from ..fields import names
from ..rules.house import Rules
from ..rules.refusal import Refusal, cited, nearest
from ..text.rulebook import pages
from ..text.rulebook.topics import Topic, beginning, called, topics
from ..text.searching import entries_with
from .language.call import Call
from .language.registry import COMMANDS, commands_for, help_on_all

command = commands_for("Looking", "look")
_MOST_TOPICS = 4  # to show in full


@command("help [COMMAND|RULE]")
def help_with(call: Call) -> None:
    """Every command, or one in full, or a rule with this campaign's numbers: help falling. help rules lists them."""
    call.line.offer(list(COMMANDS), [topic.title.lower() for topic in topics()])
    word = call.line.rest()
    call.line.end()
    call.data |= {"commands": [], "topics": []}
    if not word:
        call.text += [*help_on_all(), "", *pages.contents()]
        call.data["commands"] = list(COMMANDS)
    elif word.lower() == "rules":
        call.text += pages.contents()
        call.data["topics"] = [topic.title for topic in topics()]
    else:
        _look_up(call, word, call.campaign.rules)


def _look_up(call: Call, word: str, rules: Rules) -> None:
    """A word may be both, as fall is. The command then comes first, and its rule follows."""
    commands = names.exact(word, COMMANDS) or names.by_prefix(word, COMMANDS)
    found: list[Topic] = called(word, rules)
    if len(commands) == 1:
        known = COMMANDS[commands[0]]
        found = found or called(known.name, rules)
        call.text += [known.usage, f"  {known.help}", *([""] if found else [])]
        call.data["commands"] = commands
    elif not found:
        names.find(word, commands)  # which refuses, if it could be several
        found = beginning(word, rules)
    if len(found) > _MOST_TOPICS:
        call.text += ["That could be:", *(f"  {topic.title}" for topic in found)]
    else:
        call.text += pages.one_after_another(found, rules)
    call.data["topics"] = [topic.title for topic in found]
    if not call.text:
        call.text += _mentions(word, rules)


def _mentions(word: str, rules: Rules) -> list[str]:
    if lines := entries_with(word, pages.one_after_another(topics(), rules)):
        return lines
    guess = nearest(word, [*COMMANDS, *(other.lower() for topic in topics() for other in topic.words(rules))])
    cure = f"did you mean {guess}?" if guess else "help lists them all"
    raise Refusal(f"No command or rule is called {cited(word)}: {cure}")
