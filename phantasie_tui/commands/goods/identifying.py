"""Telling the players what they have found."""

from ...fields import names
from ...rules.bookkeeping import identifying
from ...rules.bookkeeping.looks import look_of
from ...rules.bookkeeping.places import Place, floor
from ...rules.model.refusal import Refusal, cited, some_of
from ...rules.model.unidentified import in_party, is_unidentified
from ..language.call import Call
from ..language.meanings import LineAt
from ..language.registry import commands_for

command = commands_for("Goods")


@command("identify ITEM|all [from PLACE]")
def identify(call: Call) -> None:
    """Let the players know a magic item for what it is. Name it, or its look. "all" is all that the party carries."""
    campaign, seated = call.campaign, call.seated_names()
    holders = dict.fromkeys([call.actor, *seated]) if seated else ()
    places = [*map(Place, holders), floor(campaign), *call.containers()]
    token = None if call.line.accept("all", "everything") else call.item_token(*places)
    if call.line.accept("from"):
        places = [call.place()]
    elif token is None:
        places = [Place(name) for name in holders if in_party(campaign, name)]
    call.line.end()
    if token is None:
        if not sum(identifying.identify_all(call.step, place) for place in places):
            raise Refusal("There is nothing there to identify")
        return
    finds = [
        (place, line, item)
        for place in places
        for line, item in enumerate(place.items(campaign))
        if is_unidentified(item, place.usual_identity(campaign))
    ]
    true_names = list(dict.fromkeys(item.name for _, _, item in finds))
    name = names.find(token.text, true_names, list({look_of(campaign, item): None for _, _, item in finds}))
    meant = [find for find in finds if name in (find[2].name, look_of(campaign, find[2]))]
    if not meant:
        choice = f": choose from {some_of(true_names, 8)}" if finds else ""
        raise Refusal(f"No {cited(token.text)} here is unidentified{choice}")
    if len(alike := dict.fromkeys(item.name for _, _, item in meant)) > 1:
        raise Refusal(f"{name} is the look of {some_of(alike)}: say which")
    place, line, item = meant[0]
    if token.nth:
        line = call.line_in(place, token._replace(text=item.name))
        if not is_unidentified(place.items(campaign)[line], place.usual_identity(campaign)):
            raise Refusal(f"That {item.name} is identified already")
    else:
        call.line.resolve(token, LineAt(place, line))
    identifying.identify(call.step, place, line)
