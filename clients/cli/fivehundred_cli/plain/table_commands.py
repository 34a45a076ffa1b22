"""The commands at a table, other than moves."""

from ..errors import Problem
from ..levels import published_levels, read_level
from ..narration import describe_hint, describe_scores
from ..text import SEAT_NAMES, bid_words, card_words
from . import wording
from .arguments import amended_rules, read_seat, read_settings
from .commands import Commands
from .lobby_commands import go_to, list_tables
from .moves import NO, YES
from .room import Room, say

LOOKING = Commands()
BEFORE = Commands()
DURING = Commands()
COMPANY = Commands()


@LOOKING.add("hand", "cards")
async def hand(room: Room, _: str) -> None:
    """Your cards."""
    you = room.shown["you"]
    say(wording.describe_my_hand(you) if you else "You are watching, so you have no cards.")


@LOOKING.add("table", "look", "status", "seats", "who")
async def table(room: Room, _: str) -> None:
    """Who sits where, and where the game stands."""
    room.show_table()


@LOOKING.add("bids", "auction")
async def bids(room: Room, _: str) -> None:
    """The auction so far, and the bids open to you with their values."""
    say(wording.describe_auction(room.view))
    if room.my_turn and "bids" in (legal := room.shown["you"]["legal"]):
        say(wording.describe_bids(legal))


@LOOKING.add("trick", "tricks", "contract", "trumps")
async def trick(room: Room, _: str) -> None:
    """The contract, the tricks taken and the cards on the table."""
    view = room.view
    say(wording.describe_contract(view), f"Tricks: {describe_scores(view, view['tricks'])}.")
    say(f"On the table: {wording.describe_trick(view['trick'], view) or 'nothing'}.")


@LOOKING.add("last", "last trick")
async def last(room: Room, _: str) -> None:
    """The last trick."""
    say(wording.describe_last_trick(room.view))


@LOOKING.add("score", "scores", "sheet", "score sheet")
async def score(room: Room, _: str) -> None:
    """The score sheet."""
    say(*wording.describe_sheet(room.sheet, room.view))


@BEFORE.add("ready", "start")
async def ready(room: Room, _: str) -> None:
    """The game starts when every seat is filled and everyone is ready."""
    await room.ask("table.ready")


@BEFORE.add("sit", "seat", arguments="[SEAT]")
async def sit(room: Room, typed: str) -> None:
    """Take a seat or change seats. Partners sit opposite: north with south, east with west."""
    if room.seat is None:
        await room.ask("table.join", **({"seat": read_seat(typed, room.view)} if typed else {}))
    else:
        await room.ask("table.change_seat", seat=read_seat(typed, room.view))


@BEFORE.add("bots", "bot", "fill", "add bot", arguments="[LEVEL] [SEAT]")
async def bots(room: Room, typed: str) -> None:
    """Put a bot in every empty seat, or in one: bot expert north"""
    fields: dict[str, int | str] = {}
    for word in typed.replace(",", " ").split():
        is_seat = any(word.title() in (place, place[0]) for place in SEAT_NAMES)
        name = "seat" if is_seat else "level"
        value = read_seat(word) if is_seat else read_level(word, await published_levels(room.client))
        if fields.setdefault(name, value) != value:
            raise Problem(f"Name one {name} at a time.")
    await room.ask("table.add_bot" if "seat" in fields else "table.fill", **fields)


@BEFORE.add("levels")
async def levels(room: Room, _: str) -> None:
    """The levels of bot."""
    for level in await published_levels(room.client):
        say(f"{level['name']}{' (the default)' * level['default']}: {level['description']}")


@BEFORE.add("remove", "kick", arguments="SEAT")
async def remove(room: Room, typed: str) -> None:
    """As host, remove a player or a bot."""
    await room.ask("table.remove", seat=read_seat(typed, room.view))


@BEFORE.add("set", "settings", arguments="SETTINGS")
async def configure(room: Room, typed: str) -> None:
    """As host, set name, private, clock, pace, spectators, takebacks, hints or a house rule: set clock=30"""
    settings, rules = read_settings(typed)
    if rules:
        settings["rules"] = amended_rules(room.view["settings"]["rules"], rules)
    if settings:
        await room.ask("table.configure", **settings)
    else:
        say(*wording.describe_settings(room.view))


@BEFORE.add("invite", "link")
async def invite(room: Room, _: str) -> None:
    """The link to give to others."""
    link = room.sitting.invite(room.shown["table"])
    say(f"To invite someone: fivehundred join {link}" if link else "Nobody else can reach this table.")
    say(room.sitting.invite_caveat)


@DURING.add("hint")
async def hint(room: Room, _: str) -> None:
    """What the expert would do now, if the table allows hints. Nobody else is told."""
    say(describe_hint(await room.ask("hint", turn=room.view["turn"]), bid_words, card_words))


@DURING.add("claim")
async def claim(room: Room, _: str) -> None:
    """Show your hand and claim the remaining tricks."""
    await room.ask("offer", turn=room.view["turn"], kind="claim")


@DURING.add("undo", "takeback", "take-back", "take back")
async def take_back(room: Room, _: str) -> None:
    """Ask to take back your last move."""
    await room.ask("offer", turn=room.view["turn"], kind="take_back")


@DURING.add("concede", "resign")
async def concede(room: Room, _: str) -> None:
    """Give up the game, if your partner agrees."""
    await room.ask("offer", turn=room.view["turn"], kind="concede")


@DURING.add(*YES)
async def accept(room: Room, _: str) -> None:
    """Accept a claim, a take-back or a concession."""
    await _answer(room, accept=True)


@DURING.add(*NO)
async def decline(room: Room, _: str) -> None:
    """Decline one."""
    await _answer(room, accept=False)


@DURING.add("go", "go on", "next", "continue")
async def go_on(room: Room, _: str) -> None:
    """At a relaxed pace, go on to the next hand."""
    await room.ask("table.go_on", turn=room.view["turn"])


@DURING.add("pause")
async def pause(room: Room, _: str) -> None:
    """Pause a private table."""
    await room.ask("table.pause")


@DURING.add("resume", "unpause")
async def resume(room: Room, _: str) -> None:
    """Go on after a pause."""
    await room.ask("table.resume")


@DURING.add("standin", "stand-in", "stand in", arguments="[SEAT]")
async def stand_in(room: Room, typed: str) -> None:
    """Have a bot play for someone who is away, or for you."""
    seat = room.seat if room.seat is not None and not typed else read_seat(typed, room.view)
    await room.ask("table.stand_in", seat=seat)


@DURING.add("back")
async def back(room: Room, _: str) -> None:
    """Take over from your stand-in."""
    await room.ask("table.back")


@DURING.add("rematch", "again")
async def rematch(room: Room, _: str) -> None:
    """After the game, play again in the same seats. A spectator follows the players."""
    if room.seat is None and (following := room.view.get("next_table")):
        await go_to(room, "table.watch", table=following)
    else:
        await go_to(room, "table.rematch", table=room.shown["table"])


@COMPANY.add("say", "chat", arguments="TEXT")
async def chat(room: Room, text: str) -> None:
    """Talk to the table."""
    await room.ask("chat", text=text)


@COMPANY.add("mute", arguments="NAME")
async def mute(room: Room, typed: str) -> None:
    """Hide someone's chat. They are not told."""
    user, name = _person(room, typed)
    room.sitting.profile.muted.add(user)
    room.sitting.profile.save()
    say(f"{name} is muted.")


@COMPANY.add("unmute", arguments="NAME")
async def unmute(room: Room, typed: str) -> None:
    """Show it again."""
    user, name = _person(room, typed)
    room.sitting.profile.muted.discard(user)
    room.sitting.profile.save()
    say(f"{name} is no longer muted.")


@COMPANY.add("ask", arguments="SEAT")
async def ask_for_seat(room: Room, typed: str) -> None:
    """At a private table, ask for the seat of someone who is away, such as your own from another device."""
    await room.ask("table.ask_seat", seat=read_seat(typed, room.view))


@COMPANY.add("give", arguments="SEAT")
async def give_seat(room: Room, typed: str) -> None:
    """Give a seat to the person who asked for it."""
    await _answer_for_seat(room, typed, accept=True)


@COMPANY.add("deny", arguments="SEAT")
async def deny_seat(room: Room, typed: str) -> None:
    """Refuse it."""
    await _answer_for_seat(room, typed, accept=False)


@COMPANY.add("lobby")
async def lobby(room: Room, _: str) -> None:
    """Go to the lobby, and keep your seat."""
    await _to_the_lobby(room, room.shown["table"])


@COMPANY.add("leave", arguments="[for good]")
async def leave(room: Room, typed: str) -> None:
    """Give up your seat, and go to the lobby."""
    if (
        room.seat is not None
        and room.view["phase"] not in ("waiting", "over")
        and typed.lower() != "for good"
    ):
        raise Problem("A bot would take your seat. Type leave for good if you mean it; quit keeps the seat.")
    left = room.shown["table"]
    await room.ask("table.leave")
    await _to_the_lobby(room, left)


async def _to_the_lobby(room: Room, table: str) -> None:
    await room.client.send("table.unwatch", table=table)
    room.step_out()
    room.dismissal = None  # Who leaves a table that bars spectators is dismissed, which is no news.
    await list_tables(room, "")


async def _answer(room: Room, *, accept: bool) -> None:
    offer = room.view.get("offer")
    if not offer:
        raise Problem("There is nothing to answer.")
    await room.ask("answer", offer=offer["id"], accept=accept)


async def _answer_for_seat(room: Room, typed: str, *, accept: bool) -> None:
    seat = read_seat(typed, room.view)
    asker = (room.view["seats"][seat] or {}).get("asked_by")
    if not asker:
        raise Problem(f"Nobody has asked for the {SEAT_NAMES[seat]} seat.")
    await room.ask("table.answer_seat", seat=seat, user=asker["id"], accept=accept)


def _person(room: Room, typed: str) -> tuple[str, str]:
    """The id and name of someone who sits here or has spoken."""
    seats = room.view["seats"]
    if typed.title() in SEAT_NAMES and (player := seats[read_seat(typed)]):
        return player["id"], player["name"]
    people = {player["id"]: player["name"] for player in seats if player} | room.speakers
    people.pop(room.sitting.user["id"], None)
    # Of two with one name, it is the one who came to speak later that is meant.
    for user, name in reversed(people.items()):
        if name.casefold() == typed.casefold():
            return user, name
    raise Problem("Whom? Add the name or the seat of someone else here.")
