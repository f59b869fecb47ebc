from tests.support.land import table


def test_enter_attacks_nobody_in_the_village_and_one_key_talks_hires_and_dismisses(peace):
    assert "H deals with Hester Pardoe" in peace.type("E\n\n:enter withy\n")
    peace.press("\n")
    assert table(peace.game)["enemies"] == []
    assert "Pays 600 silver for the bell" in peace.type("Hhes\n\n")
    peace.press("<escape>Hcol\nhire\n\n")
    col = peace.who("Col Tapley")
    assert (col.hired, col.wage, col.share, "Col Tapley" in table(peace.game)["players"]) == (True, 6, 50, True)
    peace.press("Hcol\ndis\n")
    assert not peace.who("Col Tapley").hired
    peace.press("Hgran\nrob\n\n")
    assert peace.last_command == '"Tam": thief pick-pocket "Granny Ould"'
    assert "Potion of Healing" in peace.type("Hhes\ntrade\n")
    peace.press("<escape>Hhes\natt\n")
    assert table(peace.game)["enemies"] == ["Hester Pardoe"]


def test_enter_seats_the_wolves_and_not_their_prisoner(peace):
    peace.press(":enter pony\n\n")
    now = table(peace.game)
    assert (now["enemies"], "Wenna" in now["players"]) == (["Wolf 1", "Wolf 2"], False)


def test_the_shops_goods_come_first_at_its_prices_and_marked_lines_are_sold_together(peace):
    peace.game.do("enter withy", "attacker Aldric")
    peace.reload()
    assert "not stocked" not in peace.type("obuy\n")
    assert "4.8 silver" in peace.type("day")
    lines = len(peace.who("Aldric").inventory)
    peace.press("<escape>osell\n  \n")
    assert len(peace.who("Aldric").inventory) == lines - 2


def test_the_screen_says_that_the_party_is_on_the_road_and_g_goes_on_or_back(peace):
    peace.game.do("enter withy", "set area moor exits.south.time 2d", "set area moor wanderers")
    peace.reload()
    assert "On the road to Gorse Moor" in peace.type("gtravel\n\n\n")
    assert table(peace.game)["clock"] == 20 * 3600
    peace.press("gcamp\ngturn\n")
    assert (table(peace.game)["area"], table(peace.game)["journey"]) == ("Withy Bridge", None)


def test_forging_at_peace_starts_no_fight_until_the_monster_is_seated(peace):
    peace.press("Nhuman\n\n\n")
    assert not peace.game.campaign.table.here.fighting
    peace.press("S")
    assert peace.game.campaign.table.here.fighting and "Human Warrior" in table(peace.game)["enemies"]
