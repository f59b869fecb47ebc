"""An import says which file it has come to."""


def test_progress_goes_by_the_bytes_of_the_files_that_are_done(game, tmp_path):
    folder, reports = tmp_path / "in", []
    folder.mkdir()
    (folder / "a.csv").write_text("Rope,10\n")
    (folder / "b.csv").write_text("Lantern,120\n")
    game.try_out(f'import "{folder}"', lambda *report: reports.append(report))
    assert [each for each in reports if "csv" in each[0]] == [
        ("Opening in/a.csv", 0, 40),
        ("Opening in/b.csv", 8, 40),
        ("Reading in/a.csv", 20, 40),
        ("Reading in/b.csv", 28, 40),
    ]
