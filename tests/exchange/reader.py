"""Reading one file as an import does, with no campaign."""

from pathlib import Path

from phantasie_tui.exchange.formats.decoding import decode
from phantasie_tui.exchange.formats.document import Document
from phantasie_tui.exchange.formats.findings import Findings
from phantasie_tui.exchange.formats.registry import recognize


def read(data, kind=None, name="List", magic=None, encoding=""):
    findings = Findings(name)
    text = decode(data if isinstance(data, bytes) else data.encode(), findings, encoding)
    document = Document(Path(name), findings, text, kind, magic=magic or {})
    recognize(document).reader.read(document)
    return findings
