import pytest

from phantasie_tui.ui.widgets.textbox import TextBox
from tests.ui.seat import keys_of


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("ac<left>b<end>d<home><delete>", "bcd"),
        ("one two<ctrl+w>three", "one three"),
        ("one two<ctrl+left><ctrl+left><ctrl+right>!", "one! two"),
        ("one\ntwo<up>!", "one!\ntwo"),
        ("a\nb\nc<ctrl+home><ctrl+k><ctrl+k><ctrl+end>\n<ctrl+y>", "b\nc\na\n"),
        ("one two<ctrl+z>", "one "),
        ("<backspace><up><down><delete>x", "x"),
    ],
)
def test_editing_keys(keys, text):
    box = TextBox(multiline=True)
    for key in keys_of(keys):
        assert box.key(key)
    assert box.text == text


def test_up_moves_by_wrapped_rows_and_the_view_follows():
    box = TextBox("aaaa bbbb cccc dddd", multiline=True)
    assert ["".join(text for text, _ in row).strip() for row in box.rows(7, 2)] == ["cccc", "dddd"]
    for key in "up", "up", "!":
        box.key(key)
    assert box.text == "aaaa bbbb! cccc dddd"
    assert box.rows(7, 2)[0][0][0] == "bbbb!"


def test_a_pasted_line_break_cannot_answer_a_prompt():
    box = TextBox("old", selected=True)
    box.insert("one\r\ntwo\n")
    assert box.text == "one two"
