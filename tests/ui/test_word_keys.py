"""Alt and the keys that edit by words, from the bytes that terminals send for them."""

import pytest

from phantasie_tui.ui.terminal.decoder import Decoder

LEFT = ["\x1bb", "\x1b[1;3D", "\x1b[1;5D", "\x1b\x1b[D", "\x1bOd", "\x1b[5D", "\x1b[98;3u", "\x1b[27;3;98~"]
RIGHT = ["\x1bf", "\x1b[1;3C", "\x1b[1;5C", "\x1b\x1b[C", "\x1b[102;3u", "\x1b[102;3;102u", "\x1b[27;3;102~"]
CUT_BEFORE = ["\x1b\x7f", "\x1b\x08", "\x1b[127;3u", "\x1b[127;5u", "\x1b[27;3;127~"]
CUT_AFTER = ["\x1bd", "\x1b[3;5~", "\x1b[3;3~", "\x1b[100;3u"]
OTHERS = ["\x1bp", "\x1bq", "\x1b2", "\x1b ", "\x1b\r", "\x1b[112;3u", "\x1b[27;3;112~", "\x1b[1;3B"]


def send(seat, *reads):
    for read in reads:
        for event in Decoder().feed(read):
            seat.app.post_message(event)
    seat.wait()


def one_of_each(sequences):
    """The app cannot tell apart the sequences that are decoded alike."""
    return {repr([(event.key, event.character) for event in Decoder().feed(each)]): each for each in sequences}.values()


@pytest.mark.parametrize("opening", [":", "n", "a", "2/", "?/", "N", "9nNew\n"])
def test_every_field_is_edited_by_words_and_other_alt_keys_leave_it_alone(seat, opening):
    seat.press(opening)
    field = seat.app.focused
    cases = [(LEFT, "{}!", "a !b"), (RIGHT, "\x01{}!", "a! b"), (CUT_BEFORE, "{}", "a "), (CUT_AFTER, "\x01{}", " b")]
    for sequences, keys, text in [*cases, (OTHERS, "{}", "a b")]:
        for sequence in one_of_each(sequences):
            send(seat, "\x05\x15a b", keys.format(sequence))
            assert seat.app.focused is field, sequence
            assert (field.value if hasattr(field, "value") else field.text.box.text) == text, sequence


@pytest.mark.parametrize("opening", [" ", " i", "2j", " Bd", "8"])
def test_outside_a_field_they_do_nothing(seat, opening):
    seat.press(opening)
    screen, steps, body = seat.screen, len(seat.game.recent), seat.lines[1:]
    send(seat, *LEFT, *RIGHT, *CUT_BEFORE, *CUT_AFTER, *OTHERS)
    assert (seat.screen, len(seat.game.recent), seat.app.focused) == (screen, steps, None)
    assert seat.lines[1:-3] == body[:-3]


def test_a_real_esc_and_then_a_key_both_count(seat):
    send(seat, " :say hello\x1bp")
    assert seat.game.recent[-1].verb == "parry"
