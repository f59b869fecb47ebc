"""Reads the monsters of a DikuMUD zone as individuals."""

import re
from itertools import count

from ....rules.model.records import Individual
from ....rules.model.refusal import Refusal, some_of
from ....rules.model.shelf import fold
from ...parsing.document import Document
from ...parsing.findings import Findings, excerpt
from .forging import Forging
from .mobiles import Mobile, mobiles_in
from .source import Zone

_TITLE = re.compile(r'\btitle\s*" ([0-9]+)"')
_DIKUMUD3_HEADER = re.compile(r'#[ \t]*include[ \t]*["<](?:macros|vme)\.h')
_LONGEST_TITLE = 200


def read(document: Document) -> None:
    findings, zone = document.findings, Zone(document.path, document.text)
    if not zone.sections and document.text.strip():
        raise Refusal("it has no section such as %mobiles, so it is no zone that we can read")
    if "mobiles" not in zone.sections:
        findings.note("it has no monsters, and only those are read")
        return
    for fault in dict.fromkeys(zone.expander.faults):
        findings.problem(f"its macros have a fault: {fault}")
    mobiles = []
    for mobile in mobiles_in(zone):
        with findings.attempt(mobile.label):
            mobile.read()
            mobiles.append(mobile)
    _note_what_is_not_read(zone, mobiles, findings)
    campaign, taken, usual_exp = document.known.campaign, set[str](), _usual_exp(mobiles, document)
    for mobile in mobiles:
        with findings.attempt(mobile.label):
            name = _free_name(mobile, document, taken)
            forging = Forging(campaign, mobile, name, findings)
            who = forging.individual(f"From {mobile.symbol} of the Diku zone {document.name}.", usual_exp)
            campaign = campaign.put(*forging.made)
            taken.add(fold(name))
            findings.records += [*forging.made, who]


def _note_what_is_not_read(zone: Zone, mobiles: list[Mobile], findings: Findings) -> None:
    findings.note("its monsters are estimates, and any rooms, objects, resets and scripts are not read")
    if missing := dict.fromkeys(name for name, size in zone.headers if size is None):
        findings.note(f"these headers are neither beside it nor in ../include: {some_of(missing)}")
    if unread := sorted({excerpt(keyword, 20) for mobile in mobiles for keyword in mobile.unread}):
        findings.note(f"these fields of its monsters are not read: {some_of(unread, 24)}")
    written = set(_TITLE.findall("\n".join(line for line in zone.lines if not line.startswith("#"))))
    if off := sorted(written - set(_TITLE.findall(zone.expanded))):
        findings.note(f"an #if of its own switches these off: {some_of((zone.strings[int(n)][:40] for n in off), 12)}")


def _usual_exp(mobiles: list[Mobile], document: Document) -> int:
    """In DikuMUD3 `exp` is a percentage, and in the older guide to making monsters it is a bonus."""
    given = [mobile.numbers["exp"] for mobile in mobiles if "exp" in mobile.numbers]
    is_percentage = max(given, default=0) >= 100 or bool(_DIKUMUD3_HEADER.search(document.text))
    if given:
        taken = "a percentage, as in DikuMUD3" if is_percentage else "a bonus, as in the older guide"
        document.findings.note(f"exp was taken as {taken}: exp {100 * is_percentage} is the usual value")
    return 100 * is_percentage


def _free_name(mobile: Mobile, document: Document, taken: set[str]) -> str:
    """Return the title, with its symbol if another monster of this import has that title too."""
    title = excerpt(mobile.texts.get("title") or mobile.texts.get("names") or mobile.symbol, _LONGEST_TITLE)
    names = (f"{title} ({excerpt(mobile.symbol)}{f' {n}' if n > 1 else ''})" if n else title for n in count())
    return next(name for name in names if fold(name) not in taken and not document.known.brought(Individual, name))
