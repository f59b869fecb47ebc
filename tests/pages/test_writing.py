import pytest

from phantasie_tui.commands.language.builder import command
from phantasie_tui.pages.printing import page_of
from phantasie_tui.pages.writing import has_changed, problems_in
from phantasie_tui.rules.model.changes import replace
from phantasie_tui.rules.model.records import Entry, Exit, Role
from tests.support.pages import CHAPEL, edit, write


def porch(game):
    return game.campaign.areas["Chapel Porch"]


def maud(game):
    return game.campaign.individuals["Maud"]


def test_writing_the_same_pages_again_is_no_step(chapel):
    before = chapel.campaign
    for text in CHAPEL, chapel.data("page place Chapel Porch")["text"], chapel.data("page role Mage")["text"]:
        assert not chapel.run(command("write {}", text)).logged
    assert chapel.campaign == before


def test_a_heading_can_begin_a_thread_but_does_not_reopen_one(game):
    write(game, "## Find Osk (thread)\nHe ran the ferry.\n## Pay Marta (Thread)\n- worth: 200")
    entries = game.campaign.shelf(Entry)
    assert (entries["Find Osk"].state, entries["Pay Marta"].state, entries["Pay Marta"].worth) == ("open", "open", 200)
    write(game, "## Find Osk (thread)\n- state: done")
    write(game, "## Find Osk (thread)\nHe was in the toll house.")
    assert game.campaign.shelf(Entry)["Find Osk"].state == "done"


def test_money_that_the_party_left_outlasts_an_edit_of_the_money_on_the_page(game):
    write(game, "## Yard\n- items: 9 silver")
    game.do("pay Ann 4000", "Ann: drop 4000 money")
    write(game, "## Yard\n- items: 5 silver")
    assert game.campaign.areas["Yard"].money == 4000 + 5
    assert "5 silver" in game.data("page place Yard")["text"].split("items: ")[1][:8]


def test_a_short_page_changes_only_what_it_mentions(chapel):
    before = porch(chapel)
    write(
        chapel, "## chapel porch\n- east: Vestry, open\n- items: 5 Torch, Comb\n- container: Alms Box, open\n  - Bead"
    )
    now = porch(chapel)
    assert now.exits[1] == replace(before.exits[1], door="open")
    assert [(item.name, item.count) for item in now.items] == [
        *(("Torch", 5), ("Tin Whistle", 1), ("Alms Box", 1), ("Comb", 1))
    ]
    assert ([item.name for item in now.items[2].contents], now.items[2].money) == (["Brass Key", "Bead"], 120)
    assert replace(now, exits=before.exits, items=before.items) == before
    write(chapel, "## Chapel Porch\n- dark: no\n- traps: none\n- wanderers: Wolf, 1 in 3")
    assert (porch(chapel).dark, porch(chapel).traps) == (False, ())
    assert [each.weight for each in porch(chapel).wanderers] == [1, 2, 3]


def test_a_line_taken_out_of_the_printed_page_is_removed_but_only_from_that_page(chapel):
    chapel.do("set area Nave notes Pews.")
    before, text = porch(chapel), chapel.data("page area Chapel Porch")["text"]
    write(chapel, text.replace("- dark\n", "").replace("<!--", "## Nave\n- dark\n<!--"))
    assert porch(chapel) == replace(before, dark=False)
    assert chapel.campaign.areas["Nave"].notes == "Pews."


def test_an_edit_leaves_play_wounds_comments_and_own_keys_and_reset_keeps_it(chapel):
    path = "areas/chapel-porch.toml"
    chapel.write(path, f'# mine\nmood = "wet"\n{chapel.read(path)}')
    chapel.do("create individual Tam player", "add Tam to players", "enter Chapel Porch", "add Maud to enemies")
    opened = page_of(chapel.campaign, porch(chapel))
    chapel.do("Tam: take Tin Whistle anyway", "Tam: drop 7 money anyway", "damage Maud 3")
    assert not has_changed(chapel.campaign, porch(chapel), opened)
    edit(chapel, porch(chapel), "2 Torch", "4 Torch", "friendly", "neutral")
    assert [(item.name, item.count) for item in porch(chapel).items] == [("Torch", 4), ("Alms Box", 1)]
    assert (porch(chapel).money, porch(chapel).visited, maud(chapel).wounds) == (37, True, 3)
    assert chapel.read(path).startswith('# mine\nmood = "wet"\n')
    chapel.do("reset anyway")
    assert [(item.name, item.count) for item in porch(chapel).items][:2] == [("Torch", 4), ("Tin Whistle", 1)]
    assert (maud(chapel).wounds, maud(chapel).attitude) == (0, "neutral")


def test_deleting_what_the_party_took_leaves_what_it_dropped(chapel):
    chapel.do("create individual Tam player", "add Tam to players", "set individual Tam inventory.new Comb Case")
    chapel.do("Tam: take Tin Whistle anyway", "Tam: drop Comb Case")
    edit(chapel, porch(chapel), " Tin Whistle,", "")
    assert [item.name for item in porch(chapel).items] == ["Torch", "Alms Box", "Comb Case"]


def test_a_way_back_is_edited_and_deleted_where_it_is_stored(chapel):
    edit(chapel, chapel.campaign.areas["Vestry"], "west: Chapel Porch, locked", "out: Chapel Porch, shut")
    assert porch(chapel).exits[1] == Exit("in", "Vestry", door="shut", key="Brass Key", difficulty=20)
    edit(chapel, chapel.campaign.areas["Nave"], "south: Chapel Porch", "south: Crypt")
    assert [exit.to for exit in porch(chapel).exits] == ["Vestry", "Crypt"]
    assert chapel.campaign.areas["Nave"].exits == (Exit("south", "Crypt"),)


def test_a_changed_heading_renames_and_the_name_is_carried_along(chapel):
    before = maud(chapel)
    edit(
        chapel, porch(chapel), "## Chapel Porch", "## Porch", "### Maud", "### Old Maud", "  - Brass Key", "  - Big Key"
    )
    now = chapel.campaign.area
    assert (now.name, now.individuals[2], now.exits[1].key) == ("Porch", "Old Maud", "Big Key")
    assert chapel.campaign.individuals["Old Maud"] == replace(before, name="Old Maud", formerly=("Maud",))
    assert "Chapel Porch" not in chapel.campaign.areas and "Maud" not in chapel.campaign.individuals
    opened = page_of(chapel.campaign, now)
    assert "is taken" in chapel.refused(command("write {} over {}", opened.replace("## Porch", "## Nave"), opened))


def test_a_person_who_is_taken_off_a_page_is_kept_and_one_who_is_written_elsewhere_moves(chapel):
    opened = page_of(chapel.campaign, porch(chapel))
    edit(chapel, porch(chapel), opened[opened.index("### The Verger") :], "### Bo\n- species: Orc\n")
    assert "The Verger" in chapel.campaign.individuals
    write(chapel, "## Loft\n### Maud")
    assert porch(chapel).individuals == ("Fenfolk x3", "Crocodile", "Bo")
    assert (chapel.campaign.areas["Loft"].individuals, maud(chapel).money) == (("Maud",), 12)


def test_only_a_new_level_sends_someone_through_the_forge_again(library):
    write(library, "## Al (person)\n- level: 10\n- role: Mage")
    before = library.campaign.individuals["Al"]
    edit(library, before, "level: 10", "level: 50")
    now = library.campaign.individuals["Al"]
    assert (now.ratio.intelligence, now.inventory) == (40 + 32 * (150 + 2 * 50) // 100, before.inventory)
    edit(library, now, "intelligence 120", "intelligence 7")
    assert library.campaign.individuals["Al"] == replace(now, ratio=replace(now.ratio, intelligence=7))


def test_what_was_written_meanwhile_is_merged_and_a_collision_is_a_problem(chapel):
    opened = page_of(chapel.campaign, porch(chapel))
    chapel.do("set area Chapel Porch notes Changed.", "set area Chapel Porch items.new Rope")
    assert has_changed(chapel.campaign, porch(chapel), opened)
    chapel.do(command("write {} over {}", opened.replace("Tin Whistle, ", ""), opened))
    assert (porch(chapel).notes, [item.name for item in porch(chapel).items]) == (
        *("Changed.", ["Torch", "Alms Box", "Rope"]),
    )
    text = opened.replace("a boat", "a raft")
    assert [(each.line, each.is_collision) for each in problems_in(chapel.campaign, text, opened)] == [(5, True)]
    assert "changed while this page was open" in chapel.refused(command("write {} over {}", text, opened))
    chapel.do(command("write {} over {} anyway", text, opened))
    assert porch(chapel).notes.endswith("a raft.")


def test_a_note_that_is_taken_while_the_journal_is_open_stays(empty):
    empty.do("note First")
    opened = page_of(empty.campaign, empty.campaign.shelf(Entry)["Notes"])
    empty.do("note Second", command("write {} over {}", opened.replace("First", "Earliest"), opened))
    assert [line.split()[-1] for line in empty.campaign.shelf(Entry)["Notes"].text.splitlines()] == [
        "Earliest",
        "Second",
    ]


def test_an_edited_shipped_role_becomes_the_campaigns_own(library):
    write(library, "## Mage (role)\n- flees at: 5")
    mage = library.campaign.shelf(Role)["Mage"]
    assert (mage.tactics.flees_at, mage.levels.magic) == (5, 80)


@pytest.mark.parametrize("padding", ["", "Damp. " * 900])
@pytest.mark.parametrize("heading", ["## Nave", "## Aisle"])
def test_a_correction_keeps_a_write_of_any_size(chapel, padding, heading):
    chapel.do("set area Nave dark yes")
    edit(chapel, chapel.campaign.areas["Nave"], "## Nave", f"{heading}\n{padding}", "Porch\n", "Porch\n### Bo\n")
    before = chapel.campaign
    chapel.do("void 2")
    assert chapel.campaign.areas[heading[3:]] == replace(before.areas[heading[3:]], dark=False)
    assert chapel.campaign.individuals == before.individuals


def test_a_write_follows_its_record_when_a_renaming_is_voided(chapel):
    chapel.do("rename area Nave to Aisle")
    write(chapel, "## Aisle\n- dark")
    chapel.do("void 2")
    assert chapel.campaign.areas["Nave"].dark and "Aisle" not in chapel.campaign.areas


def test_only_a_long_write_is_slow(library):
    assert [library.is_slow(command("write {}", CHAPEL * n)) for n in (1, 20)] == [False, True]


def test_a_weapon_that_a_page_equips_puts_the_other_away(chapel):
    write(chapel, "## Maud (person)\n- carries: Mace, equipped")
    assert [(item.name, item.equipped) for item in maud(chapel).inventory] == [("Dagger", False), ("Mace", True)]


@pytest.mark.parametrize(("typed", "cure"), [('"## A', "not closed"), ('"## A "B" C"', '\\"'), ("", "missing")])
def test_a_slip_in_the_quotes_is_named(empty, typed, cure):
    assert cure in empty.refused(f"write {typed}")


def test_a_short_page_unsets_the_part_of_a_line_that_it_denies_and_no_other(chapel):
    before = porch(chapel)
    write(chapel, "## Chapel Porch\n- down: Crypt\n### Maud\n- carries: Dagger")
    assert porch(chapel) == before and before.exits[2].secret and maud(chapel).inventory[0].equipped
    write(chapel, "## Chapel Porch\n- down: Crypt, not secret\n- east: Vestry, no key")
    north, east, down = before.exits
    assert porch(chapel) == replace(before, exits=(north, replace(east, key=""), replace(down, secret=False)))
    write(chapel, "### Maud\n- carries: Dagger, not equipped, Comb")
    assert [(item.name, item.equipped) for item in maud(chapel).inventory] == [("Dagger", False), ("Comb", False)]


def test_a_short_page_unsets_part_of_a_nested_line(chapel):
    write(chapel, "## Chapel Porch\n- container: Alms Box\n  - Brass Key, hidden")
    assert porch(chapel).items[2].contents[0].hidden
    write(chapel, "## Chapel Porch\n- container: Alms Box\n  - Brass Key, not hidden")
    assert not porch(chapel).items[2].contents[0].hidden


def test_a_page_follows_changes_to_its_people_and_to_the_store(chapel):
    write(chapel, "## Oddments (store)\n- item: Comb, value 3\n## Maud (person)\n- carries: Comb")
    assert "Comb, value" not in page_of(chapel.campaign, porch(chapel))
    write(chapel, "## Oddments (store)\n- item: Comb, value 4")
    assert "Comb, value 3" in page_of(chapel.campaign, porch(chapel))
    chapel.do("set individual Maud attitude neutral")
    assert "attitude: neutral" in page_of(chapel.campaign, porch(chapel))


def test_a_heading_or_an_item_within_a_fence_stays_in_the_notes(chapel):
    fence = "```\n## Loft\n- dark\n```"
    write(chapel, f"## Nave\n{fence}\n- outdoors")
    nave = chapel.campaign.areas["Nave"]
    assert (nave.notes, nave.dark, nave.outdoors, "Loft" in chapel.campaign.areas) == (fence, False, True, False)
