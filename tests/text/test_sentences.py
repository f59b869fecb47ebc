import ast
from pathlib import Path
from string import Formatter

import pytest

import phantasie_tui
from phantasie_tui.text.sentences import RUN_ON, TEMPLATES, WORTH_A_STEP
from tests.support.arena import arena, hand


def entries():
    """The kind and the facts of every `step.tell` in the source that spells out its kind."""
    for file in Path(phantasie_tui.__file__).parent.rglob("*.py"):
        source = file.read_text()
        for node in ast.walk(ast.parse(source)) if "step.tell(" in source else ():
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("step.tell"):
                kind = node.args[0]
                for choice in (kind.body, kind.orelse) if isinstance(kind, ast.IfExp) else (kind,):
                    if isinstance(choice, ast.Constant):
                        yield choice.value, {keyword.arg for keyword in node.keywords}


def test_every_event_has_a_template_that_asks_only_for_its_facts():
    told = list(entries())
    assert len(told) > 90
    assert {kind for kind, _ in told} - {"area"} | RUN_ON | WORTH_A_STEP <= set(TEMPLATES)
    for kind, facts in told:
        if isinstance(TEMPLATES.get(kind), str) and None not in facts:
            assert {key for _, key, _, _ in Formatter().parse(TEMPLATES[kind]) if key} <= facts | {"goods"}, kind


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("parry", "Ann parries: maneuverability 14 to 21."),
        ("roll 2d6 + 1 rolls 3 4", "Rolled 2d6+1 (3, 4) = 8."),
        ("check Ann strength +5 rolls 80", "Ann's strength check fails by 5 (80, needed 75)."),
        ("damage Orc 40", "Orc takes 40 damage. Orc dies."),
        ("modifier Fog on players strikeroll -2 for 90s", "Fog is on Ann and Bob for 1m30s: strikeroll -2."),
        (
            "Bob: cast fly on here",
            "Bob casts Fly. Spell points: 1 spent, 9 left.\nReferee: He goes where a crow could.\n"
            "Fly lies on this place for 1h.",
        ),
        (
            "use wand rolls 1 2",
            "Ann uses Wand: Zap on Orc. Charges left: 1. Life force: -2d6 (1, 2) = -3.\n"
            "Orc takes 3 damage. Orc has 32 of 35.",
        ),
        ("Bob: fight rolls 2 8 11", "Bob hits Orc: 2, needed 6. Damage 8. Armour holds (11): 30 stops it all."),
        ("thief pick-lock 5 rolls 9", "Ann tries to pick a lock, difficulty 5, and passes by 16 (9, needed 25)."),
        ("equip pike", "Ann equips Pike, and puts away Battle Axe."),
        ('modifier "{who}|" on Ann', "{who}| is on Ann."),
    ],
)
def test_the_log_reads_as_english_with_its_dice(empty, command, said):
    game = arena(empty)
    hand(game, "Ann", "Wand", "Pike")
    assert game.do(command) == said
