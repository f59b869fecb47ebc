from phantasie_tui.drawing.rows import plain
from phantasie_tui.drawing.secret_rows import with_secrets


def test_a_secret_keeps_its_marks_and_runs_on_over_rows():
    assert with_secrets([plain("A well. %%It", "aloud"), plain("is very"), plain("deep%% Dry.")]) == [
        (("A well. ", "aloud"), ("%%It", "secret")),
        (("is very", "secret"),),
        (("deep%%", "secret"), (" Dry.", "")),
    ]


def test_a_secret_may_begin_above_the_rows_and_the_cursor_may_stand_in_its_mark():
    row = ("deep", ""), ("%", "cursor"), ("% Dry.", "")
    assert with_secrets([row], "%%It is ") == [(("deep", "secret"), ("%", "cursor"), ("%", "secret"), (" Dry.", ""))]
