"""The commands at a table, other than moves. One that is not allowed is sent, so that the server says why."""

from ..errors import Problem
from ..words.levels import read_level
from ..words.narration import describe_hint, describe_scores
from ..words.text import SEAT_NAMES, bid_words, card_words
from . import descriptions
from .arguments import amended_rules, read_seat, read_settings
from .lobby_commands import go_to, list_tables
from .moves import NO, YES
from .registry import Commands
from .screen import PlainScreen, say

LOOKING = Commands()
BEFORE = Commands()
DURING = Commands()
PEOPLE = Commands()


@LOOKING.add("hand", "cards")
async def hand(screen: PlainScreen, _: str) -> None:
    """Your cards."""
    you = screen.shown["you"]
    say(descriptions.describe_my_hand(you) if you else "You are watching, so you have no cards.")


@LOOKING.add("table", "look", "status", "seats", "who")
async def table(screen: PlainScreen, _: str) -> None:
    """Who sits where, and where the game stands."""
    screen.show_table()


@LOOKING.add("bids", "auction")
async def bids(screen: PlainScreen, _: str) -> None:
    """The auction so far, and the bids open to you with their values."""
    say(descriptions.describe_auction(screen.view))
    if "bids" in screen.legal:
        say(descriptions.describe_bids(screen.legal))


@LOOKING.add("trick", "tricks", "contract", "trumps")
async def trick(screen: PlainScreen, _: str) -> None:
    """The contract, the tricks taken and the cards on the table."""
    view = screen.view
    say(descriptions.describe_contract(view), f"Tricks: {describe_scores(view, view['tricks'])}.")
    say(f"On the table: {descriptions.describe_trick(view['trick'], view) or 'nothing'}.")


@LOOKING.add("last", "last trick")
async def last(screen: PlainScreen, _: str) -> None:
    """The last trick."""
    say(descriptions.describe_last_trick(screen.view))


@LOOKING.add("score", "scores", "sheet", "score sheet")
async def score(screen: PlainScreen, _: str) -> None:
    """The score sheet."""
    say(*descriptions.describe_sheet(screen.sheet, screen.view))


@BEFORE.add("ready", "start")
async def ready(screen: PlainScreen, _: str) -> None:
    """The game starts when every seat is filled and everyone is ready."""
    await screen.send("table.ready")


@BEFORE.add("sit", "seat", arguments="[SEAT]")
async def sit(screen: PlainScreen, typed: str) -> None:
    """Take a seat or change seats. Partners sit opposite: north with south, east with west."""
    if screen.seat is None:
        await screen.send("table.join", **({"seat": read_seat(typed, screen.view)} if typed else {}))
    else:
        await screen.send("table.change_seat", seat=read_seat(typed, screen.view))


@BEFORE.add("bots", "bot", "fill", "add bot", arguments="[LEVEL] [SEAT]")
async def bots(screen: PlainScreen, typed: str) -> None:
    """Put a bot in every empty seat, or in one: bot expert north"""
    fields: dict[str, int | str] = {}
    for word in typed.replace(",", " ").split():
        is_seat = any(word.title() in (place, place[0]) for place in SEAT_NAMES)
        name = "seat" if is_seat else "level"
        value = read_seat(word) if is_seat else read_level(word, await screen.session.level_names())
        if fields.setdefault(name, value) != value:
            raise Problem(f"Name one {name} at a time.")
    await screen.send("table.add_bot" if "seat" in fields else "table.fill", **fields)


@BEFORE.add("levels")
async def levels(screen: PlainScreen, _: str) -> None:
    """The levels of bot."""
    for level in (await screen.session.catalogue())["levels"]:
        say(f"{level['name']}{' (the default)' * level['default']}: {level['description']}")


@BEFORE.add("remove", "kick", arguments="SEAT")
async def remove(screen: PlainScreen, typed: str) -> None:
    """As host, remove a player or a bot."""
    seat = read_seat(typed, screen.view)
    player = screen.view["seats"][seat]
    if not player:
        raise Problem(f"The {SEAT_NAMES[seat]} seat is empty.")
    # Named, so that a resent command cannot remove whoever has sat down since.
    await screen.send("table.remove", seat=seat, user=player["id"])


@BEFORE.add("set", "settings", arguments="SETTINGS")
async def configure(screen: PlainScreen, typed: str) -> None:
    """As host, set name, private, clock, pace, spectators, takebacks, hints or a house rule: set clock=30"""
    settings, rules = read_settings(typed, (await screen.session.catalogue())["settings"])
    if rules:
        settings["rules"] = amended_rules(screen.view["settings"]["rules"], rules)
    if settings:
        await screen.send("table.configure", **settings)
    else:
        say(*descriptions.describe_settings(screen.view))


@BEFORE.add("invite", "link")
async def invite(screen: PlainScreen, _: str) -> None:
    """The link to give to others."""
    link = screen.session.invite(screen.shown["table"])
    say(f"To invite someone: fivehundred join {link}" if link else "Nobody else can reach this table.")
    say(screen.session.invite_caveat)


@DURING.add("hint")
async def hint(screen: PlainScreen, _: str) -> None:
    """What the expert would do now, if the table allows hints. Nobody else is told."""
    answer = await screen.session.hint(screen.shown["table"], screen.view["turn"])
    say(describe_hint(answer, bid_words, card_words))


@DURING.add("claim")
async def claim(screen: PlainScreen, _: str) -> None:
    """Show your hand and claim the remaining tricks."""
    await screen.send("offer", turn=screen.view["turn"], kind="claim")


@DURING.add("undo", "takeback", "take-back", "take back")
async def take_back(screen: PlainScreen, _: str) -> None:
    """Ask to take back your last move."""
    await screen.send("offer", turn=screen.view["turn"], kind="take_back")


@DURING.add("concede", "resign")
async def concede(screen: PlainScreen, _: str) -> None:
    """Give up the game, if your partner agrees."""
    await screen.send("offer", turn=screen.view["turn"], kind="concede")


@DURING.add(*YES)
async def accept(screen: PlainScreen, _: str) -> None:
    """Accept a claim, a take-back or a concession."""
    await _answer(screen, accept=True)


@DURING.add(*NO)
async def decline(screen: PlainScreen, _: str) -> None:
    """Decline one."""
    await _answer(screen, accept=False)


@DURING.add("go", "go on", "next", "continue")
async def go_on(screen: PlainScreen, _: str) -> None:
    """At a relaxed pace, go on to the next hand."""
    await screen.send("table.go_on", turn=screen.view["turn"])


@DURING.add("pause")
async def pause(screen: PlainScreen, _: str) -> None:
    """Pause a private table."""
    await screen.send("table.pause")


@DURING.add("resume", "unpause")
async def resume(screen: PlainScreen, _: str) -> None:
    """Go on after a pause."""
    await screen.send("table.resume")


@DURING.add("standin", "stand-in", "stand in", arguments="[SEAT]")
async def stand_in(screen: PlainScreen, typed: str) -> None:
    """Have a bot play for someone who is away, or for you."""
    seat = screen.seat if screen.seat is not None and not typed else read_seat(typed, screen.view)
    await screen.send("table.stand_in", seat=seat)


@DURING.add("back")
async def back(screen: PlainScreen, _: str) -> None:
    """Take over from your stand-in."""
    await screen.send("table.back")


@DURING.add("rematch", "again")
async def rematch(screen: PlainScreen, _: str) -> None:
    """After the game, play again in the same seats. A spectator follows the players."""
    if screen.seat is None and (following := screen.view.get("next_table")):
        await go_to(screen, "table.watch", table=following)
    else:
        await go_to(screen, "table.rematch", table=screen.shown["table"])


@PEOPLE.add("say", "chat", arguments="TEXT")
async def chat(screen: PlainScreen, text: str) -> None:
    """Talk to the table."""
    await screen.send("chat", text=text)


@PEOPLE.add("mute", arguments="NAME")
async def mute(screen: PlainScreen, typed: str) -> None:
    """Hide someone's chat. They are not told."""
    user, name = _person(screen, typed)
    screen.session.profile.muted.add(user)
    screen.session.profile.save()
    say(f"{name} is muted.")


@PEOPLE.add("unmute", arguments="NAME")
async def unmute(screen: PlainScreen, typed: str) -> None:
    """Show it again."""
    user, name = _person(screen, typed)
    screen.session.profile.muted.discard(user)
    screen.session.profile.save()
    say(f"{name} is no longer muted.")


@PEOPLE.add("ask", arguments="SEAT")
async def ask_for_seat(screen: PlainScreen, typed: str) -> None:
    """At a private table, ask for the seat of someone who is away, such as your own from another device."""
    await screen.send("table.ask_seat", seat=read_seat(typed, screen.view))


@PEOPLE.add("give", arguments="SEAT")
async def give_seat(screen: PlainScreen, typed: str) -> None:
    """Give a seat to the person who asked for it."""
    await _answer_for_seat(screen, typed, accept=True)


@PEOPLE.add("deny", arguments="SEAT")
async def deny_seat(screen: PlainScreen, typed: str) -> None:
    """Refuse it."""
    await _answer_for_seat(screen, typed, accept=False)


@PEOPLE.add("lobby")
async def lobby(screen: PlainScreen, _: str) -> None:
    """Go to the lobby, and keep your seat."""
    await _to_the_lobby(screen, screen.shown["table"])


@PEOPLE.add("leave", arguments="[for good]")
async def leave(screen: PlainScreen, typed: str) -> None:
    """Give up your seat, and go to the lobby."""
    if (
        screen.seat is not None
        and screen.view["phase"] not in ("waiting", "over")
        and typed.lower() != "for good"
    ):
        raise Problem("A bot would take your seat. Type leave for good if you mean it; quit keeps the seat.")
    left = screen.shown["table"]
    await screen.send("table.leave")
    await _to_the_lobby(screen, left)


async def _to_the_lobby(screen: PlainScreen, table: str) -> None:
    await screen.client.send("table.unwatch", table=table)
    screen.leave_table()
    screen.dismissal = None  # Who leaves a table that bars spectators is dismissed, which is no news.
    await list_tables(screen, "")


async def _answer(screen: PlainScreen, *, accept: bool) -> None:
    offer = screen.view.get("offer")
    if not offer:
        raise Problem("There is nothing to answer.")
    await screen.send("answer", offer=offer["id"], accept=accept)


async def _answer_for_seat(screen: PlainScreen, typed: str, *, accept: bool) -> None:
    seat = read_seat(typed, screen.view)
    player = screen.view["seats"][seat]
    asker = player and player.get("asked_by")
    if not asker:
        raise Problem(f"Nobody has asked for the {SEAT_NAMES[seat]} seat.")
    await screen.send("table.answer_seat", seat=seat, user=asker["id"], accept=accept)


def _person(screen: PlainScreen, typed: str) -> tuple[str, str]:
    """The id and name of someone who sits here or has spoken."""
    seats = screen.view["seats"]
    if typed.title() in SEAT_NAMES and (player := seats[read_seat(typed)]):
        return player["id"], player["name"]
    people = {player["id"]: player["name"] for player in seats if player} | screen.speakers
    people.pop(screen.session.user["id"], None)
    # Of two with one name, it is the one who came to speak later that is meant.
    for user, name in reversed(people.items()):
        if name.casefold() == typed.casefold():
            return user, name
    raise Problem("Whom? Add the name or the seat of someone else here.")
