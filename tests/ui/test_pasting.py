from tests.exchange.monsters.blocks import PLAIN
from tests.exchange.monsters.test_readers import OLD


def enemies(game):
    return [seat.name for seat in game.campaign.table.here.seats if seat.side == "enemies"]


def test_a_pasted_stat_block_is_previewed_and_then_joins_the_fight(seat):
    shown = seat.paste(OLD["OSE"])
    assert "species Bog Stalker, worth about" in shown
    assert "Bog Stalker" not in seat.game.campaign.species
    assert "How many join the enemies?" in seat.type("\n")
    seat.press("2\n")
    assert enemies(seat.game)[-2:] == ["Bog Stalker 1", "Bog Stalker 2"]


def test_the_import_prompt_takes_a_block_but_other_prompts_only_text(seat):
    seat.press(":note ")
    assert "Import preview" not in seat.paste(OLD["OSE"])
    seat.press("<escape><ctrl+p>import\n")
    assert "species Bog Stalker, worth about" in seat.paste(PLAIN.replace("\n", "\r"))  # as terminals send it
    seat.press("\n<escape>")
    assert "Bog Stalker" in seat.game.campaign.species
    assert "Bog Stalker 1" not in enemies(seat.game)


def test_a_pasted_letter_that_chooses_something_refused_shows_the_refusal(seat):
    seat.press(":modifier Nap on aldric helpless for 1m\nX")
    seat.paste("t")
    assert "helpless" in seat.top
