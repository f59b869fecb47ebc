"""Looking a rule up, with the campaign's own numbers."""

import re

import pytest

from phantasie_tui.storage import content
from phantasie_tui.text.rulebook import pages
from phantasie_tui.text.rulebook.filling import house_rules_in
from phantasie_tui.text.rulebook.topics import topics
from tests.tools.reference import DOCS, REFERENCE


@pytest.mark.parametrize(
    ("word", "titles"),
    [
        ("falling", ["Falling"]),
        ("FALL", ["Falling"]),
        ("weight", ["Encumbrance"]),
        ("encumb", ["Encumbrance"]),
        ("prone", ["Conditions"]),
        ("sneak attack", ["Sneak attacks"]),
        ("cover", ["Range and cover"]),
        ("grapple", ["Manoeuvres"]),
    ],
)
def test_a_near_word_finds_the_topic(empty, word, titles):
    assert empty.data(f"help {word}")["topics"] == titles


def test_a_rule_is_told_with_the_campaigns_own_numbers(empty):
    assert "A fall does 1 damage a foot" in empty.do("help falling")
    assert "A fall does 3 damage a foot" in empty.do("rule fall_per_foot 3", "help falling")
    assert "copies of one item count once" in empty.do("help magic items")
    assert "copies of one item add up" in empty.do("rule equal_enchantments_add yes", "help magic items")
    empty.do("rule conditions.Drunk { strikeroll = -1 }", "rule money_name `{dark}` [a](#b)")
    assert re.search(r"Drunk +strikeroll -1", empty.do("help drunk"))
    assert "each 100 `{dark}` [a](#b)." in empty.do("help load")


def test_a_command_comes_before_its_rule_and_other_words_are_searched_for(empty):
    assert empty.do("help fall").startswith("fall ")
    assert empty.data("help rerol")["commands"] == ["reroll"]
    assert "could be" in empty.refused("help re")
    assert empty.do("help doorway").startswith("Walking\n• A walk ends")
    assert "did you mean encumbrance?" in empty.refused("help encumberance")


@pytest.mark.parametrize("edition", [1, 2, 3])
def test_no_mark_of_the_source_is_left_in_any_topic(empty, edition):
    empty.do(f"rule edition {edition}")
    text = "\n".join(pages.one_after_another(topics(), empty.campaign.rules))
    assert re.findall(r"\{\S.*|.*\S\}|.*[`|].*|\]\(", text) == []


def test_the_rule_book_tells_every_house_rule_and_every_difference_of_the_editions():
    told = {name for topic in topics() for name in house_rules_in(topic.markdown)}
    assert [name for name in content.numbers_by_name() if not {name, name.partition(".")[0]} & told] == []
    editions = [dict(content.flattened(content.book_numbers(edition))) for edition in (1, 2, 3)]
    page = (REFERENCE / "rules.md").read_text(encoding="utf-8").lower()
    values = {".".join(path): [str(numbers[path]) for numbers in editions] for path in editions[0]}
    differing = [name for name in values if len(set(values[name])) > 1 and name != "edition"]
    rows = [f"| `{name}` | {' | '.join(values[name])} |".lower() for name in differing]
    assert [row for row in rows if row not in page] == []


def test_every_link_to_a_rule_has_its_heading():
    anchors = {name.lower().replace(" ", "-") for topic in topics() for name in (topic.title, topic.chapter)}
    for page in DOCS.rglob("*.md"):
        start = "" if page.name == "rules.md" else r"[./\w]*rules\.md"
        assert set(re.findall(rf"\]\({start}#([\w-]+)\)", page.read_text(encoding="utf-8"))) <= anchors, page.name


def test_rule_alone_lists_the_house_rules_and_is_no_step(empty):
    assert empty.do("rule").splitlines()[1:3] == ["edition = 3", ""]
    listed = empty.do("rule seconds.4Q 8", "rule")
    assert listed.splitlines()[2] == "seconds.4Q = 8, usually 10"
    assert "rest_heals = 10  (percent of maximum life force)" in listed
    assert (empty.data("rule")["rules"], len(empty.steps())) == ({"edition": "3", "seconds.4Q": "8"}, 1)
    empty.write("campaign.toml", "format = 1")
    assert "There is none." in empty.do("rule")
