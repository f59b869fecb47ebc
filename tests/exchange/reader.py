"""Reading one file as an import does, with no campaign."""

from phantasie_tui.exchange.formats.legacy.decoding import decode
from phantasie_tui.exchange.formats.legacy.findings import Findings
from phantasie_tui.exchange.formats.legacy.reading import kind_of_contents, read_text


def read(data, kind=None, name="List", magic=None, encoding=""):
    findings = Findings(name)
    text = decode(data if isinstance(data, bytes) else data.encode(), findings, encoding)
    read_text(text, name, kind or kind_of_contents(text, name), magic or {}, findings)
    return findings
