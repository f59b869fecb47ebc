import pytest

from phantasie_tui.exchange.formats.decoding import Binary, decode
from phantasie_tui.exchange.formats.findings import Findings

TEXTS = ["Épée,180", "Maëlle", "Thief’s tools", "“Halt,” she said", "Candle;—;1", "Jalapeño", "Größe", "Café crème"]


@pytest.mark.parametrize("end", ["\r", "\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
@pytest.mark.parametrize("text", TEXTS)
def test_mac_roman_and_windows_are_told_apart_by_their_letters(text, encoding, end):
    assert decode(f"{text}{end}".encode(encoding), Findings()) == f"{text}\n"


def test_a_named_encoding_is_no_guess():
    findings = Findings()
    assert decode("Меч".encode("koi8-r"), findings, "koi8-r") == "Меч"
    assert not findings.notes


def test_a_stray_byte_in_utf8_is_reported_with_its_line():
    findings = Findings("f")
    assert decode("Épée\nCaf".encode() + b"\xe9", findings) == "Épée\nCaf\ufffd"
    assert findings.problems[0].startswith("f: line 2: ")


@pytest.mark.parametrize("data", [b"PK\x03\x04abc", b"%PDF-1.4", bytes(range(256)), bytes(64), b"\x01\x02\x03" * 9])
def test_binary_is_not_text(data):
    with pytest.raises(Binary):
        decode(data, Findings())
