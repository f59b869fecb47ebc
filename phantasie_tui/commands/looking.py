"""Commands that change nothing, `help` among them. They work beside a running console."""

from collections.abc import Sequence
from pathlib import Path

from ..fields import names
from ..rules.fight.matchup import sneak_odds, swing_between
from ..rules.figures.getting_about import beyond_weapon
from ..rules.figures.numbers import fighter_of
from ..rules.model.campaign import KIND_OF
from ..rules.model.house_rules import Rules
from ..rules.model.records import Individual
from ..rules.model.refusal import Refusal, cited, nearest
from ..rules.model.shelf import BrokenFile
from ..storage.files.layout import SETTINGS
from ..storage.files.problems import cause
from ..text import reports, sheets, talk
from ..text.markdown import log_as_markdown
from ..text.rulebook import pages
from ..text.rulebook.topics import Topic, beginning, called, topics
from ..text.searching import entries_with
from .language.call import Call
from .language.file_paths import read_path
from .language.preparation import is_preparation
from .language.registry import COMMANDS, commands_for, help_on_all
from .language.services import Services
from .language.shelves import library_names
from .language.slowness import Slow, first_number
from .sharing import files

command = commands_for("Looking", "look")
_MANY_STEPS = 1000
USUAL_LOG = 200  # steps
WHOLE_LOG = -1
_MOST_TOPICS = 4  # to show in full


@command("table")
def table(call: Call) -> None:
    """The clock, both lists and the timekeeper."""
    call.line.end()
    call.text += reports.table_survey(call.campaign)
    call.data |= reports.table_data(call.campaign)


@command("sheet [NAME] [against NAME|to FILE]")
def sheet(call: Call) -> None:
    """An individual, with each combat number as its sum. "against" adds the size bonus.

    With "to", write his player's copy, which has none of your secrets, as .txt, .md or .html.
    """
    files.require_no_name_is_cut(call)
    is_named = call.line.more(call.seated_names(), before=["against"]) and not files.file_follows(call)
    name = call.one() if is_named else call.actor
    part = call.line.accept("against", "to")
    against = call.one() if part == "against" else None
    file = files.read_file(call) if part == "to" else None
    call.line.end()
    if file:
        files.write_sheet(call, name, file)
        return
    call.text += sheets.sheet(call.campaign, name, against)
    call.data |= sheets.sheet_data(call.campaign, name, against)


@command("show KIND NAME")
def show(call: Call) -> None:
    """A record, field by field."""
    record = call.record(call.kind())
    call.line.end()
    if isinstance(record, Individual):  # its real statistics follow the house rules
        call.referee.store.folder.require_whole(SETTINGS)
    call.text += sheets.record_sheet(call.campaign, record)
    call.data |= call.referee.as_in_its_file(record)


@command("list KIND")
def list_records(call: Call) -> None:
    """The names of every species, spell, individual, magic-item, area, store category, journal entry or role."""
    kind = call.kind()
    call.line.end()
    if nameless := next((file for file in call.campaign.shelf(kind).broken if not file.names), None):
        raise BrokenFile(nameless.problem)
    found = library_names(call.campaign.individuals) if kind is Individual else call.shelf(kind).names()
    call.text += found or [f"There is no {KIND_OF[kind]} yet: create makes one."]
    call.data["names"] = found


@command("odds [NAME]")
def odds(call: Call) -> None:
    """The exact chance that one swing hits the defender, or anyone named, and that it kills. Likewise a sneak."""
    name = call.opponent()
    call.line.end()
    if name == call.actor:  # nobody strikes himself, so the actor's own odds are wanted
        name = call.facing()
    target = fighter_of(call.campaign, name)
    swing = swing_between(call.campaign, call.actor, name)
    if name in beyond_weapon(call.campaign, fighter_of(call.campaign, call.actor).body):
        call.text.append(f"{name} is aloft, out of {call.actor}'s reach.")
        call.data |= {"hit": 0.0, "kill": 0.0, "need": swing.need}
        return
    kill = swing.kill(target.body.life_force)
    call.text.append(f"{call.actor} at {name}: needs {swing.need}. Hits {swing.hit:.0%}, kills {_fine(kill)}.")
    call.data |= {"hit": swing.hit, "kill": kill, "need": swing.need}
    if call.campaign.seat(name) and (sneak := sneak_odds(call.campaign, call.actor, name)):
        call.text[-1] += f" Sneaking: {sneak[0]:.0%}, {_fine(sneak[1])}."
        call.data["sneak"] = {"hit": sneak[0], "kill": sneak[1]}


def _fine(chance: float) -> str:
    return "<0.01%" if 0 < chance < 0.00005 else f"{chance:.2%}"


@command("recap")
def recap(call: Call) -> None:
    """Where things stand: the place, wounds, running timers, the last notes and unpaid experience."""
    call.line.end()
    call.text += reports.recap(call.campaign)


def _reads_many_steps(referee: Services, words: Sequence[str]) -> bool:
    is_whole = words and not first_number(words)
    return bool(is_whole or first_number(words) > _MANY_STEPS) and referee.store.history.head() > _MANY_STEPS


@command("log [N|all] [play] [markdown] [to FILE]", slow=Slow(_reads_many_steps))
def log(call: Call) -> None:
    """The last 200 steps, or N, or all. "play" leaves out preparation. "to" writes it all to a new Markdown file."""
    line = call.line
    most = None
    if line.number_follows():
        most = line.whole("the number of steps", 1)
    elif line.accept("all"):
        most = WHOLE_LOG
    only_play = bool(line.accept("play"))
    markdown = bool(line.accept("markdown"))
    file = Path(read_path(line, "the file")) if line.accept("to") else None
    line.end()
    steps = call.referee.steps(most or (WHOLE_LOG if markdown or file else USUAL_LOG))
    first, last = (steps[0].number, steps[-1].number) if steps else (1, 0)
    steps = [step for step in steps if not (only_play and is_preparation(step))]
    call.data["steps"] = [
        {"number": s.number, "command": s.label, "clock": s.clock / 10, "text": s.lines} for s in steps
    ]
    remarks = call.referee.talk.since(first if first > 1 else 0, last)
    if remarks:
        call.data["talk"] = [
            {"after": r.after, "clock": r.clock / 10, "kind": r.kind, "name": r.who, "text": talk.for_referee(r)}
            for r in remarks
        ]
    told = talk.among(steps, remarks)
    if file:
        _write_log(file, log_as_markdown(call.campaign.settings.name, told))
        call.text.append(f"The log of {len(steps)} steps is in {file.expanduser().absolute()}")
    elif markdown:
        call.text += log_as_markdown(call.campaign.settings.name, told)
    else:
        call.text += [text for step in told for text in step.lines] or ["Nothing has happened yet."]


def _write_log(file: Path, lines: list[str]) -> None:
    try:
        files.write_new(file.expanduser(), "".join(f"{line}\n" for line in lines).encode())
    except (OSError, ValueError, RuntimeError) as error:
        why = cause(error) if isinstance(error, OSError) else "that is no path"
        raise Refusal(f"The log cannot be written to {file}: {why}. Name another file") from None


# Help on a command or a rule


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
        names.find(word, commands)  # it refuses a word that could be several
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
