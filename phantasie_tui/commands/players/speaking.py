"""Speaking to the players' terminals, and choosing what they are shown: names, rolls and handouts."""

from collections import Counter

from ...players.net import codes, links, rendezvous
from ...rules import events
from ...rules.bookkeeping import lists
from ...rules.model.changes import replace
from ...rules.model.known_names import other_name
from ...rules.model.records import Entry
from ...rules.model.refusal import Refusal
from ...rules.model.secret_text import public_text, secrets_in
from ...rules.world import handouts
from ...story import chronicle
from ...text import wording
from ...visibility.appearances import characters_in
from ..language.call import Call
from ..language.registry import commands_for

command = commands_for("Players")

LONGEST_SPEECH = 2000  # characters
LONGEST_ALIAS = 60


def _text(call: Call, what: str, most: int) -> str:
    text = call.line.rest(what)
    if len(text) > most:
        raise Refusal(f"{what.capitalize()} has {len(text):,} characters: keep to the limit of {most:,}")
    if not public_text(text):
        raise Refusal(f"All of {what} is between %% marks, so the players would get nothing: move a mark")
    return text


def _character(call: Call) -> str:
    characters = characters_in(call.campaign)
    call.line.offer(characters)
    name = call.one()
    if name not in characters:
        raise Refusal(f"{name} is no player's character: name one of the party, or set Player on the People screen")
    return name


@command("say TEXT")
def say(call: Call) -> None:
    """Announce something on every player's screen."""
    text = _text(call, "the text", LONGEST_SPEECH)
    call.line.end()
    call.step.tell(events.Said(text))


@command("whisper NAME TEXT")
def whisper(call: Call) -> None:
    """Tell one character's player something that nobody else sees. It waits for him if he is not connected."""
    name, text = _character(call), _text(call, "the text", LONGEST_SPEECH)
    call.line.end()
    call.step.tell(events.Whispered(name, text))


@command("alias WHO as TEXT")
def alias(call: Call) -> None:
    """Say what the players' view calls a foe whom they do not yet know."""
    who = call.who(dead=None)
    call.line.expect("as")
    text = " ".join(_text(call, "the alias", LONGEST_ALIAS).split())
    call.line.end()
    for name in who:
        call.step.put(replace(call.step.individual(name), alias=text))
    call.text.append(f"The players know {wording.series(who)} as {public_text(text)}.")


@command("unalias WHO")
def unalias(call: Call) -> None:
    """Let the players' view use his real name."""
    who = call.who(dead=None)
    call.line.end()
    disguised = [name for name in who if call.step.individual(name).alias]
    if not disguised:
        raise Refusal(f"There is no alias on {wording.series(who)}: alias NAME as TEXT gives one")
    for name in disguised:
        call.step.change(name, alias="")
    call.text.append(f"The players now know {wording.series(disguised)} by name.")


@command("rolls public|private")
def rolls(call: Call) -> None:
    """Show the players your dice from now on, or keep them to yourself. They never see a foe's numbers."""
    public = call.line.expect("public", "private") == "public"
    call.line.end()
    call.step.change_table(public_rolls=public)
    call.text.append("The players see your rolls." if public else "Your rolls are private.")


@command("who", "look")
def who(call: Call) -> None:
    """List the players who are connected, and anyone at the table whom they know by another name."""
    call.line.end()
    audience, campaign = call.referee.audience, call.campaign
    connected = audience.connected() if audience else rendezvous.roll_call(call.referee.root)
    counted = [f"{name} (x{count})" if count > 1 else name for name, count in Counter(connected).items()]
    if connected is None:
        call.text.append("Nobody is connected, since the console is not running.")
    elif connected:
        call.text.append(f"Connected: {wording.series(counted, 100)}.")
    else:
        call.text.append("Nobody is connected. invite lets the players in.")
    seen = [body.individual for body in lists.seated(campaign) if not body.individual.hidden]
    shown_as = {one.name: shown for one in seen if (shown := other_name(campaign, one))}
    call.text += [f"{name} is shown as {shown}." for name, shown in shown_as.items()]
    call.data |= {"names": connected or [], "shown_as": shown_as}


def _show_codes(call: Call, issued: dict[str, str]) -> None:
    rows = [{"name": name or "Guests", "login": codes.login_of(name), "code": code} for name, code in issued.items()]
    width = max(len(row["login"]) for row in rows)
    call.text += [f"{row['login']:<{width}}  {row['code']}  {row['name']}" for row in rows]
    by_name = links.links(call.referee.root, issued)
    call.text += [f"{codes.login_of(name):<{width}}  {link}" for name, link in by_name.items()]
    call.data |= {"codes": rows, "links": {name or "Guests": link for name, link in by_name.items()}}


@command("codes", "look")
def show_codes(call: Call) -> None:
    """Show each character's link, login and join code for phantasie host, and the guests'."""
    call.line.end()
    _show_codes(call, codes.issue(call.referee.root, characters_in(call.campaign)))


@command("renew NAME|guest|all", "look")
def renew(call: Call) -> None:
    """Make a new link and join code. Whoever came in with the old ones is put out."""
    everyone = [*characters_in(call.campaign), codes.GUEST, *codes.newcomers(codes.read(call.referee.root))]
    word = call.line.accept("guest", "guests", "all")
    chosen = everyone if word == "all" else [codes.GUEST] if word else [_character(call)]
    call.line.end()
    issued = codes.issue(call.referee.root, characters_in(call.campaign), renew=chosen)
    _show_codes(call, {name: issued[name] for name in chosen})


# Handouts


def _holders(call: Call, word: str) -> list[str]:
    """Return the characters who are named. An empty list means everyone, guests and later comers too."""
    if not call.line.accept(word) or call.line.accept("all", "everyone"):
        return []
    party = characters_in(call.campaign)
    call.line.offer(party)
    names = list(dict.fromkeys(call.who(dead=None)))
    if stranger := next((name for name in names if name not in party), None):
        raise Refusal(f"{stranger} is no player's character: name some of the party, or nobody for everyone")
    return names


def _last_evening(call: Call) -> Entry:
    told = chronicle.previously(call.campaign)
    return replace(call.campaign.shelf(Entry).get(told.name) or told, text=told.text)


@command("handout ENTRY [to WHO]")
def handout(call: Call) -> None:
    """Give the players a journal entry as it now stands, or only some of them. Text between %% marks stays yours."""
    is_last_evening = "Previously" not in call.campaign.shelf(Entry) and call.line.accept("previously")
    entry, to = _last_evening(call) if is_last_evening else call.record(Entry), _holders(call, "to")
    call.line.end()
    handouts.hand_out(call.step, entry, to)
    call.data |= {"text": public_text(entry.text), "held_back": secrets_in(entry.text)}


@command("unhand ENTRY [from WHO]")
def unhand(call: Call) -> None:
    """Take a handout back from everyone, or from some."""
    entry, names = call.record(Entry), _holders(call, "from")
    call.line.end()
    handouts.take_back(call.step, entry, names, characters_in(call.campaign))
