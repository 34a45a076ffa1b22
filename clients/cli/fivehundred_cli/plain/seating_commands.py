"""The commands about seats and people. One that is not allowed is sent, so that the server says why."""

import shlex
import unicodedata
from collections.abc import Mapping

from fivehundred_client.protocol import RecentPartner

from ..errors import Problem
from ..session.addresses import is_tournament
from ..session.session import for_players, player_counts
from ..updates import may_remove_spectators, removable, shuts_friends_out
from ..words.invites import NO_PARTNERS, describe_delivery, describe_partner
from ..words.language import t
from ..words.parsing import read_level
from ..words.seating import FRIENDS_MAY_COME, cost_of_leaving, find_seat, seat_name
from ..words.text import listed, number_word
from . import descriptions
from .arguments import amended_rules, read_seat, read_settings, read_two_seats, without_ending
from .lobby_commands import list_tables, read_table
from .registry import Commands
from .screen import PlainScreen, say

BEFORE = Commands()
PEOPLE = Commands()


@BEFORE.add("ready", "start")
async def ready(screen: PlainScreen, _: str) -> None:
    """The game starts when every seat is filled, and everyone is here and ready."""
    await screen.send("table.ready")


@BEFORE.add("players", arguments="NUMBER")
async def players(screen: PlainScreen, typed: str) -> None:
    """As host, say how many of you there are. Those who are seated stay."""
    catalogue = await screen.session.catalogue()
    counts = player_counts(catalogue)
    count = next((each for each in counts if typed.lower() in (str(each), number_word(each))), None)
    if count is None:
        raise Problem(f"How many of you? Type players and {listed([str(each) for each in counts], 'or')}.")
    await screen.send(
        "table.configure", rules=for_players(count, screen.view["settings"]["rules"], catalogue)
    )


@BEFORE.add("knock")
async def knock(screen: PlainScreen, _: str) -> None:
    """At a full table, ask the host for one more seat."""
    await screen.send("table.knock")


@BEFORE.add("admit")
async def admit(screen: PlainScreen, _: str) -> None:
    """As host, add a seat for the person who knocked. To refuse, type deny."""
    await _answer_knock(screen, accept=True)


@BEFORE.add("sit", "seat", arguments="[SEAT]")
async def sit(screen: PlainScreen, typed: str) -> None:
    """Take a seat or change seats. Type table to hear who would be your partner."""
    if screen.seat is None:
        await screen.send("table.join", **({"seat": read_seat(typed, screen.view)} if typed else {}))
    else:
        await screen.send("table.change_seat", seat=read_seat(typed, screen.view))


@BEFORE.add("swap", arguments="SEAT [SEAT]")
async def swap(screen: PlainScreen, typed: str) -> None:
    """As host, swap two seats, or one with your own: swap Ben Cleo"""
    await screen.send("table.swap", seats=read_two_seats(typed, screen.view, screen.seat))


@BEFORE.add("draw", "draw partners", "shuffle")
async def draw(screen: PlainScreen, _: str) -> None:
    """As host, draw for partners."""
    await screen.send("table.draw")


@BEFORE.add("bots", "bot", "fill", "add bot", arguments="[LEVEL] [SEAT]")
async def bots(screen: PlainScreen, typed: str) -> None:
    """Put a bot in every empty seat, or in one: bot expert north"""
    fields: dict[str, int | str] = {}
    typed, insisted = without_ending(typed, "anyway")
    for word in typed.replace(",", " ").split():
        is_seat = find_seat(word, screen.view["settings"]["seat_names"]) is not None
        name = "seat" if is_seat else "level"
        value = (
            read_seat(word, screen.view) if is_seat else read_level(word, await screen.session.level_names())
        )
        if fields.setdefault(name, value) != value:
            raise Problem(f"Name one {name} at a time.")
    seat = int(fields["seat"]) if "seat" in fields else None
    if (
        screen.may("table.fill")
        and shuts_friends_out(screen.view, screen.session.user["id"], seat)
        and not insisted
    ):
        raise Problem(f"{FRIENDS_MAY_COME} If you are sure, type: {f'bots {typed}'.strip()} anyway")
    await screen.send("table.add_bot" if "seat" in fields else "table.fill", **fields)


@BEFORE.add("levels")
async def levels(screen: PlainScreen, _: str) -> None:
    """The levels of bot."""
    for level in (await screen.session.catalogue())["levels"]:
        say(f"{level['name']}{' (the default)' * level['default']}: {level['description']}")


@BEFORE.add("set", "settings", arguments="SETTINGS")
async def configure(screen: PlainScreen, typed: str) -> None:
    """As host, set name, private, clock, pace, spectators, takebacks, hints or a house rule: set clock=30"""
    catalogue = await screen.session.catalogue()
    settings, phrases = read_settings(typed, catalogue["settings"])
    if phrases:
        presets = [preset["name"] for preset in catalogue["presets"]]
        settings["rules"] = amended_rules(screen.view["settings"]["rules"], phrases, presets)
    if settings:
        await screen.send("table.configure", **settings)
    else:
        say(*descriptions.describe_settings(screen.view))


@BEFORE.add("invite", "link", arguments="[NAME]")
async def invite(screen: PlainScreen, typed: str) -> None:
    """The link to give to others, and your recent partners. With a name or number, invite that partner."""
    session, table = screen.session, screen.shown["table"]
    if not (link := session.invite(table)):
        say("Nobody else can reach this table.")
    elif typed:
        partner = _partner(typed, screen.partners or await session.invites.partners())
        say(describe_delivery(partner, await session.invites.send(table, partner), link))
    else:
        say(f"To invite someone: fivehundred join {shlex.quote(link)}", session.invite_caveat)
        if screen.may("table.invite"):
            screen.partners = await session.invites.partners()
            say("Your recent partners. Type invite and a name or number:" if screen.partners else None)
            say(*(f"{n}. {describe_partner(each)}." for n, each in enumerate(screen.partners, 1)))


def _partner(typed: str, partners: list[RecentPartner]) -> RecentPartner:
    """By number, by name, or by the start of a name."""
    wanted = _bare(typed.rstrip(".!")) or typed
    fitting = (
        [each for number, each in enumerate(partners, 1) if wanted == str(number)]
        or [each for each in partners if _bare(each["name"]) == wanted]
        or [each for each in partners if _bare(each["name"]).startswith(wanted)]
    )
    if not partners:
        raise Problem(NO_PARTNERS)
    if len(fitting) != 1:
        raise Problem(
            f"“{typed[:40]}” fits {'several' if fitting else 'none'} of your recent partners. "
            "Type invite to list them, and then invite and a number."
        )
    return fitting[0]


def _bare(name: str) -> str:
    letters = unicodedata.normalize("NFKD", " ".join(name.casefold().split()))
    return "".join(char for char in letters if not unicodedata.combining(char))


@PEOPLE.add("say", "chat", arguments="TEXT")
async def chat(screen: PlainScreen, text: str) -> None:
    """Talk to the table."""
    await screen.send("chat", text=text)


@PEOPLE.add("mute", arguments="NAME")
async def mute(screen: PlainScreen, typed: str) -> None:
    """Hide someone's chat. They are not told."""
    user, name = _person(screen, typed, screen.speakers)
    screen.session.profile.muted.add(user)
    screen.session.profile.save()
    say(f"{name} is muted.")


@PEOPLE.add("unmute", arguments="NAME")
async def unmute(screen: PlainScreen, typed: str) -> None:
    """Show it again."""
    user, name = _person(screen, typed, screen.speakers)
    screen.session.profile.muted.discard(user)
    screen.session.profile.save()
    say(f"{name} is no longer muted.")


@PEOPLE.add("spectators", "watchers")
async def spectators(screen: PlainScreen, _: str) -> None:
    """As host, list who is watching."""
    names = list((await _watching(screen)).values())
    say(f"Watching: {listed(names)}. To remove one, type remove NAME." if names else "Nobody is watching.")


@PEOPLE.add("remove", "kick", arguments="NAME [for now|for good]")
async def remove(screen: PlainScreen, typed: str) -> None:
    """As host, remove a bot, a player or a spectator. For good, they cannot come back, watch or chat."""
    who, ending = without_ending(typed, "for now", "for good")
    others = screen.speakers | (await _watching(screen) if may_remove_spectators(screen.shown) else {})
    user, name = _person(screen, who, others)
    me, view = screen.session.user["id"], screen.view
    seat = next((seat for seat, player in enumerate(view["seats"]) if player and player["id"] == user), None)
    is_person = not any(player and player["id"] == user and "level" in player for player in view["seats"])
    listed_as = removable(screen.shown, others, me).get(user)
    if listed_as and is_person and view["host"] == me and not ending:
        raise Problem(f"May {name} come back? Type remove {who} for now, or remove {who} for good.")
    # Named, so that a resent command cannot remove whoever has sat down since.
    fields = {"user": user} | ({} if seat is None else {"seat": seat})
    await screen.send("table.remove", **fields, ban=ending == "for good")


@PEOPLE.add("readmit", "unban", arguments="NAME")
async def readmit(screen: PlainScreen, typed: str) -> None:
    """Let someone who was removed for good come back."""
    removed = screen.view.get("removed", [])
    for person in removed:
        if person["name"].casefold() == typed.casefold():
            await screen.send("table.readmit", user=person["id"])
            return
    names = listed([person["name"] for person in removed], "or")
    raise Problem(f"Whom? Add {names}." if names else "Nobody has been removed for good.")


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
    knocking = screen.view.get("knocking")
    if knocking and typed.casefold() in ("", knocking["name"].casefold()):
        await _answer_knock(screen, accept=False)
    else:
        await _answer_for_seat(screen, typed, accept=False)


@PEOPLE.add("lobby")
async def lobby(screen: PlainScreen, _: str) -> None:
    """Go to the lobby, and keep your seat."""
    await _to_the_lobby(screen, screen.shown["table"])


@PEOPLE.add("leave", arguments="[TABLE] [for good]")
async def leave(screen: PlainScreen, typed: str) -> None:
    """Give up your seat, here or at another of your tables."""
    which, sure = without_ending(typed, "for good")
    if which or not screen.update:
        await _leave_another(screen, which, sure=bool(sure))
        return
    if "daily" in screen.view and screen.view["phase"] != "over":
        raise Problem(t.daily.seat_is_kept())
    if screen.seat is not None and screen.view["phase"] not in ("waiting", "over") and not sure:
        cost = cost_of_leaving(rated=screen.view["settings"]["rated"])
        raise Problem(
            f"{cost}A bot would take your seat. Type leave for good if you mean it; quit keeps the seat."
        )
    left = screen.shown["table"]
    screen.leaving = True
    try:
        await screen.send("table.leave")
        await _to_the_lobby(screen, left)
    finally:
        screen.leaving = False


async def _leave_another(screen: PlainScreen, typed: str, *, sure: bool) -> None:
    table = read_table(screen, typed).lower()
    if is_tournament(table):
        raise Problem(f"That is a tournament. To leave it, type watch {typed}, and then withdraw.")
    row = next((row for row in await screen.session.own_tables() if row["table"] == table), None)
    if row is None:
        raise Problem("You have no seat at that table. Type tables to list yours first.")
    if "daily" in row:
        raise Problem(t.daily.seat_is_kept())
    if row["status"] == "playing" and not sure:
        cost = cost_of_leaving(rated=row.get("rated", False))
        raise Problem(
            f"{cost}A bot would take your seat at {row['name']}. Type leave {typed} for good if you mean it."
        )
    await screen.client.send("table.leave", table=table)
    # The list is not renumbered, so that several can be left one after another.
    say(f"You have left {row['name']}.")


async def _to_the_lobby(screen: PlainScreen, table: str) -> None:
    await screen.client.send("table.unwatch", table=table)
    screen.leave_table()
    screen.dismissal = None  # Who leaves a table that bars spectators is dismissed, which is no news.
    await list_tables(screen, "")


async def _answer_knock(screen: PlainScreen, *, accept: bool) -> None:
    if not (knocking := screen.view.get("knocking")):
        raise Problem("Nobody has knocked.")
    await screen.send("table.answer_knock", user=knocking["id"], accept=accept)


async def _answer_for_seat(screen: PlainScreen, typed: str, *, accept: bool) -> None:
    seat = read_seat(typed, screen.view)
    player = screen.view["seats"][seat]
    asker = player and player.get("asked_by")
    if not asker:
        raise Problem(f"Nobody has asked for the {seat_name(screen.view, seat)} seat.")
    await screen.send("table.answer_seat", seat=seat, user=asker["id"], accept=accept)


async def _watching(screen: PlainScreen) -> dict[str, str]:
    """The spectators' names, by id."""
    answer = await screen.client.send("table.spectators", table=screen.shown["table"])
    return {person["id"]: person["name"] for person in answer["spectators"]}


def _person(screen: PlainScreen, typed: str, others: Mapping[str, str]) -> tuple[str, str]:
    """The id and name of someone who holds or wants a seat here, or of one of the others."""
    seats = screen.view["seats"]
    if (seat := find_seat(typed, screen.view["settings"]["seat_names"])) is not None:
        if not (player := seats[seat]):
            raise Problem(f"The {seat_name(screen.view, seat)} seat is empty.")
        return player["id"], player["name"]
    asking = [named for each in seats if each for named in (each.get("asked_by"), each.get("successor"))]
    people = dict(others) | {person["id"]: person["name"] for person in (*asking, *seats) if person}
    people.pop(screen.session.user["id"], None)
    named = [(user, name) for user, name in people.items() if name.casefold() == typed.casefold()]
    seated = {player["id"] for player in seats if player}
    if named:
        # Of two with one name the spectator is meant, since a player can be named by seat.
        return min(reversed(named), key=lambda person: person[0] in seated)
    raise Problem("Whom? Add the name or the seat of someone else here.")
