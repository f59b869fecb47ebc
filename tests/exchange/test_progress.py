"""An import reports often, whatever it is doing, and can be stopped at any report."""

import sys

import pytest

from phantasie_tui.exchange.meter import Meter
from phantasie_tui.exchange.rendering import require_storable
from phantasie_tui.rules import limits
from phantasie_tui.rules.progress import Stopped
from phantasie_tui.rules.records import Area, Category, Entry, Item
from phantasie_tui.rules.refusal import Refusal
from phantasie_tui.storage import writing

LINES = 2000
MOST_CALLS_BETWEEN_REPORTS = 15_000  # some five milliseconds' worth


def repeated(line, count):
    return "".join(line.format(n=n) for n in range(count))


def files_of(count):
    goods = 'name = "Goods"\n' + repeated('[[items]]\nname = "Good {n}"\nvalue = {n}\n', count)
    return {
        "price list": {"gear.csv": "Name,Price,Weight\n" + repeated("Good {n},{n} gp,1/2\n", count)},
        "spaced list": {"gear": repeated("Good {n} ..... {n}\n", count)},
        "wrong list": {"gear.csv": repeated("Good {n},much\n", count)},
        "mac roman": {"gear.csv": repeated("Épée {n},{n}\r", count).encode("mac-roman")},
        "inventory": {"Individuals/Ann": "Strength: 50\nInventory:\n" + repeated("1,Good {n},1,1\n", count)},
        "many records": {"Spells/All": repeated("Name: Spell {n}\nLevel: 2\n", count)},
        "prose": {"Areas/Yard": "Description:\n" + repeated("Line {n}: of words.\n", count)},
        "toml": {"goods.toml": goods},
        "broken toml": {"goods.toml": goods + "value = \n"},
        "campaign": {"campaign.toml": "", "store/goods.toml": goods},
        "many files": {f"Journal Entries/Day {n}": "Rain." for n in range(count // 4)},
        "renamed": {
            "Magic Items/Wand": "Charges: 77\n",
            "Individuals/Zed": "Strength: 50\nInventory:\n" + repeated("{n}1,Wand,1,1\n", count),
        },
    }


def command_for(files, tmp_path):
    for path, text in files.items():
        file = tmp_path / "in" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
    return f'import "{tmp_path / "in"}" clash rename'


@pytest.mark.parametrize("case", files_of(0))
@pytest.mark.slow
def test_little_work_is_done_between_two_reports(game, tmp_path, case):
    game.rehearse(command_for(files_of(4)[case], tmp_path))  # so that the readers are loaded
    command, gaps = command_for(files_of(LINES)[case], tmp_path), [0]

    def count(frame, event, argument):
        gaps[-1] += event in ("call", "c_call")

    sys.setprofile(count)
    try:
        game.rehearse(command, lambda *_: gaps.append(0))
    finally:
        sys.setprofile(None)
    assert max(gaps) < MOST_CALLS_BETWEEN_REPORTS
    assert len(gaps) > LINES / 100


@pytest.mark.parametrize("case", files_of(0))
def test_a_stop_at_any_report_ends_the_import_and_changes_nothing(game, tmp_path, case):
    command, reports, before = command_for(files_of(12)[case], tmp_path), [], game.campaign
    game.rehearse(command, lambda *report: reports.append(report))
    assert all(0 <= done <= total for _, done, total in reports)
    for stop_at in range(len(reports)):
        seen = []

        def stop_once(*report, seen=seen, stop_at=stop_at):
            seen.append(report)
            if len(seen) == stop_at + 1:
                raise Stopped

        game.progress = stop_once
        with pytest.raises(Stopped):
            game.run(command)
        assert len(seen) == stop_at + 1
    assert game.campaign == before


def test_most_goods_are_rendered_before_the_import_is_adopted(empty, tmp_path):
    command = command_for({"gear.csv": repeated("Rendered {n},{n}\n", 5000)}, tmp_path)
    rehearsal = empty.rehearse(command)
    rendered = writing._element.cache_info().misses
    empty.adopt(command, rehearsal)
    assert writing._element.cache_info().misses - rendered == 1000
    assert len(empty.campaign.shelf(Category)["gear"].items) == 5000


@pytest.mark.parametrize(
    "record",
    [Entry("Day", 'Rain, "é".\n' * 9000), Area("Yard", notes="Mud", items=tuple(Item(f"Pin {n}") for n in range(500)))],
    ids=["text", "lines"],
)
def test_a_long_record_is_measured_in_steps_against_the_limit(monkeypatch, record):
    size, reports = len(writing.dump(record)), []
    monkeypatch.setattr(limits, "RECORD_BYTES", size + 1)
    require_storable(record, Meter(lambda *report: reports.append(report)))
    assert len(reports) >= 10
    monkeypatch.setattr(limits, "RECORD_BYTES", size - 1)
    with pytest.raises(Refusal, match="larger than the limit"):
        require_storable(record, Meter())
