"""Those whom the party meets: talking to them, and hiring them."""

import contextlib

from ...fields import names
from ...rules import events
from ...rules.figures import inhabitants
from ...rules.model.quantities import read_whole
from ...rules.model.records import Individual, Species
from ...rules.model.refusal import Refusal
from ...rules.people import attitudes, hirelings, strangers
from ...rules.world import travel
from ...storage import content
from ...storage.log_entry import Remark
from ...story.about import about
from ...text import reports
from ..editing.records import check_free
from ..language.call import Call
from ..language.registry import commands_for

command = commands_for("World")


def _someone(call: Call) -> str:
    """Read one of those who are here, by the area's name for him, or else any individual."""
    campaign = call.campaign
    pools = inhabitants.waiting(campaign), call.seated_names(), campaign.individuals.names()
    token = call.line.name_token("name", *pools)
    name = names.choose(token.text, "individual", *(list(dict.fromkeys(pool)) for pool in pools))
    call.line.resolve(token, name)
    return name


def _met(call: Call, entry: str) -> list[str]:
    if entry in call.campaign.individuals:
        return [entry]
    met = travel.as_individuals(call.step, entry)
    if not met:
        raise Refusal(f"{entry} is listed here, but is no individual or species: mend it in the area's editor")
    call.step.tell(events.CrowdMet(met))
    return met


@command("talk NAME", "look")
def talk(call: Call) -> None:
    """Show what you need to play his part: his attitude, his description, your notes and what has passed."""
    entry = _someone(call)
    call.line.end()
    if record := call.campaign.individuals.get(entry):
        page = about(call.referee, record)
        call.text, call.with_links = page.plain_lines, page.lines
        call.data |= page.data(record)
    else:
        call.text += reports.portrait(call.campaign, entry)
    with contextlib.suppress(OSError):  # it is still at hand, until the console closes
        call.referee.talk.add(Remark("talk", call.referee.head, call.campaign.table.clock, text=entry))
    who = attitudes.meant_by(call.campaign, entry)
    call.data |= {
        "name": entry,
        "attitude": attitudes.attitude_of(call.campaign, who) if who else None,
        "description": who.description if who else "",
        "notes": who.notes if isinstance(who, Individual) else "",
    }


@command("stranger [NAME] [as SPECIES]")
def stranger(call: Call) -> None:
    """Make a person here, with a name, a trade, a quirk and a want from the tables. Or keep the one just drawn."""
    line = call.line
    drawn = [strangers.name_in(each.name) for each in call.campaign.table.strangers]
    name = check_free(call, Individual, line.new_name("the name", "as")) if line.more(drawn, before=("as",)) else ""
    species = call.record(Species) if line.accept("as") else None
    line.end()
    call.here()
    who = call.step.individual(strangers.make(call.step, name, species, content.tables_for_strangers()))
    call.data |= {"name": who.name, "trade": who.trade, "quirk": who.quirk, "want": who.want}


@command("meet NAME")
def meet(call: Call) -> None:
    """Make individuals of a crowd that is here, such as Dwarf x3, to trade with or rob. Nobody is seated."""
    entry = _someone(call)
    call.line.end()
    if entry in call.campaign.individuals:
        raise Refusal(f"{entry} is an individual already: talk describes him, and seat brings him to the table")
    call.data["names"] = _met(call, entry)


@command("hire NAME [for N] [share N%]")
def hire(call: Call) -> None:
    """He follows the party for a daily wage. With share 50%, he gets half as much experience as a player."""
    entry, wage, share = _someone(call), None, None
    while part := call.line.accept("for", "share"):
        if part == "for":
            wage = call.line.money("the wage")
        else:
            share = read_whole(call.line.take("the share").text.removesuffix("%"), "The share, in percent,", 0, 100)
    call.line.end()
    name = _met(call, entry)[0]
    hirelings.hire(call.step, name, wage, share)
    call.data["name"] = name


@command("dismiss NAME")
def dismiss(call: Call) -> None:
    """End a hireling's service. He stays in the area, with what he carries."""
    name = call.one()
    call.line.end()
    hirelings.dismiss(call.step, name)
