"""What a pause works out ahead of its key."""

from phantasie_tui.commands.language.builder import command
from phantasie_tui.pages import printing
from phantasie_tui.story import passages, search
from tests.support.pages import CHAPEL
from tests.ui.seat import Seat


def records_with(game, word):
    return [hit.name for hit in search.hits(game, word, 5) if hit.kind != "log"]


def spy_on(monkeypatch, module, name, record_among):
    names, real = [], getattr(module, name)

    def spy(*given, **options):
        names.append(given[record_among].name)
        return real(*given, **options)

    monkeypatch.setattr(module, name, spy)
    return names


def test_a_pause_away_from_the_table_leaves_a_page_only_its_place_to_print(starter, monkeypatch):
    starter.do(command("write {}", CHAPEL), "remove enemies", 'enter "Chapel Porch"')
    seat = Seat(starter)
    seat.press("M")
    seat.pause()
    printed = spy_on(monkeypatch, printing, "_checked", 1)
    seat.press("<ctrl+e>")
    assert "### Maud" in seat.screen.dialog.page.opened
    assert printed == ["Chapel Porch"]


def test_a_pause_away_from_the_table_leaves_a_search_only_what_has_changed_since(starter, monkeypatch):
    seat = Seat(starter)
    seat.press("9")
    seat.pause()
    read = spy_on(monkeypatch, passages, "of_record", 0)
    starter.do("set individual Tam notes He plays the zither.")
    assert records_with(starter, "zither") == ["Tam"]
    assert read == ["Tam"]


def test_a_search_amid_the_pieces_of_the_index_is_not_undone_by_the_rest(starter):
    starter.do("set individual Tam notes He plays the zither.")
    pieces = search.indexing(starter)
    next(pieces)
    starter.do("set individual Tam notes He plays the sackbut.")
    assert records_with(starter, "sackbut") == ["Tam"]
    list(pieces)
    assert [records_with(starter, word) for word in ("zither", "sackbut")] == [[], ["Tam"]]


def test_the_grids_screen_is_made_while_its_kind_is_chosen_and_follows_a_later_resize(starter):
    seat = Seat(starter)
    seat.press("B")
    assert (seat.screen.name, seat.app.get_screen("grid").is_mounted) == ("table", True)
    seat.press("<escape>")
    seat.resize((120, 40))
    seat.press("B<enter>")
    assert (seat.screen.name, len(seat.lines), "Goblin Guardroom" in seat.lines[1]) == ("grid", 40, True)
    assert seat.lines[1][119] == "┐"
