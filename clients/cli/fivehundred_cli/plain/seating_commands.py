"""The commands about seats and people. One that is not allowed is sent, so that the server says why."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from fivehundred_client.protocol import ActionName, RecentPartner
from fivehundred_words import either, m

from ..errors import Problem
from ..session.addresses import is_tournament
from ..session.session import player_counts
from ..updates import newcomers
from ..words.language import t
from ..words.lobby import describe_partner
from ..words.parsing import read_level
from ..words.table import find_seat, seat_name
from . import descriptions
from .arguments import read_seat, read_settings, read_two_seats
from .lobby_commands import list_tables, read_table
from .registry import Commands, fold, is_word, split_ending
from .screen import PlainScreen, say

BEFORE = Commands()
PEOPLE = Commands()

_typed = m.typed_command
_MOST_WORDS_IN_A_NAME = 21

BEFORE.sends("table.ready", _typed.ready(), m.help.ready())
BEFORE.sends("table.knock", _typed.knock(), m.help.knock())
BEFORE.sends("table.draw", _typed.draw(), m.help.draw())


@BEFORE.command(_typed.players(), m.help.players(), m.help.number())
async def players(screen: PlainScreen, typed: str) -> None:
    counts = player_counts(await screen.session.catalogue())
    count = next(
        (each for each in counts if typed == str(each) or is_word(typed, m.form.word(value=each))), None
    )
    if count is None:
        raise Problem(t.plain.how_many(counts=either(map(str, counts))))
    rules = await screen.session.for_players(screen.view["settings"]["rules"], count)
    await screen.send("table.configure", rules=rules)


@BEFORE.command(_typed.admit(), m.help.admit())
async def answer_knock(screen: PlainScreen, _: str, *, accept: bool = True) -> None:
    if not (knocking := screen.view.get("knocking")):
        raise Problem(t.plain.nobody_knocked())
    await screen.send("table.answer_knock", user=knocking["id"], accept=accept)


@BEFORE.command(_typed.sit(), m.help.sit(), m.help.optional_seat())
async def sit(screen: PlainScreen, typed: str) -> None:
    if screen.seat is None:
        await screen.send("table.join", **({"seat": read_seat(typed, screen.view)} if typed else {}))
    else:
        await screen.send("table.change_seat", seat=read_seat(typed, screen.view))


@BEFORE.command(_typed.swap(), m.help.swap(), m.help.two_seats())
async def swap(screen: PlainScreen, typed: str) -> None:
    await screen.send("table.swap", seats=read_two_seats(typed, screen.view, screen.seat))


@BEFORE.command(_typed.bots(), m.help.bots(), m.help.level_and_seat())
async def bots(screen: PlainScreen, typed: str) -> None:
    fields: dict[str, int | str] = {}
    typed, insisted = split_ending(typed, _typed.anyway())
    for word in typed.replace(",", " ").split():
        seat = find_seat(word, screen.view["settings"]["seat_names"])
        name = "level" if seat is None else "seat"
        value = read_level(word, await screen.session.level_names()) if seat is None else seat
        if fields.setdefault(name, value) != value:
            raise Problem(t.plain.one_at_a_time(what=name))
    command: ActionName = "table.add_bot" if "seat" in fields else "table.fill"
    action = screen.state.action(command, seat=fields.get("seat"))
    if action and "caution" in action and not insisted:
        raise Problem(t.plain.bots_anyway(caution=action["caution"], typed=typed))
    await screen.send(command, **fields)


@BEFORE.command(_typed.levels(), m.help.levels())
async def levels(screen: PlainScreen, _: str) -> None:
    for level in (await screen.session.catalogue())["levels"]:
        say(t.plain.level(level=level["name"], usual=level["default"], description=level["description"]))


@BEFORE.command(_typed.set(), m.help.set(), m.help.settings())
async def configure(screen: PlainScreen, typed: str) -> None:
    settings, change = read_settings(typed, (await screen.session.catalogue())["settings"])
    if change:
        settings["rules"] = (await screen.session.rulebook(screen.view["settings"]["rules"], change))["rules"]
    if settings:
        await screen.send("table.configure", **settings)
    else:
        say(*descriptions.describe_settings(screen.view))


@BEFORE.command(_typed.invite(), m.help.invite(), m.help.optional_name())
async def invite(screen: PlainScreen, typed: str) -> None:
    session, table = screen.session, screen.table
    if not session.invite(table):
        say(t.plain.unreachable())
    elif typed:
        partner = _partner(typed, screen.partners or await session.recent_partners())
        _, outcome = await session.send_invite(table, partner)
        say(outcome)
    else:
        screen.show_link()
        if screen.may("table.invite"):
            screen.partners = await session.recent_partners()
            say(t.plain.recent_partners() if screen.partners else None)
            say(*(f"{number}. {describe_partner(each)}." for number, each in enumerate(screen.partners, 1)))


def _partner(typed: str, partners: list[RecentPartner]) -> RecentPartner:
    """By number, by name, or by the start of a name."""
    wanted = fold(typed) or typed
    fitting = (
        [each for number, each in enumerate(partners, 1) if wanted == str(number)]
        or [each for each in partners if fold(each["name"]) == wanted]
        or [each for each in partners if fold(each["name"]).startswith(wanted)]
    )
    if not partners:
        raise Problem(t.invite.no_partners())
    if len(fitting) != 1:
        raise Problem(t.plain.which_partner(typed=typed[:40], several=bool(fitting)))
    return fitting[0]


@PEOPLE.command(_typed.say(), m.help.say(), m.help.text())
async def chat(screen: PlainScreen, text: str) -> None:
    await screen.send("chat", text=text)


async def _mute(screen: PlainScreen, typed: str, *, muted: bool) -> None:
    (user, name), profile = _person(screen, typed, screen.chat.speakers), screen.session.profile
    (profile.muted.add if muted else profile.muted.discard)(user)
    profile.save()
    say(t.plain.muted(name=name, muted=muted))


PEOPLE.command(_typed.mute(), m.help.mute(), m.help.name())(partial(_mute, muted=True))
PEOPLE.command(_typed.unmute(), m.help.unmute(), m.help.name())(partial(_mute, muted=False))


@PEOPLE.command(_typed.report(), m.help.report(), m.help.name_and_text())
async def report(screen: PlainScreen, typed: str) -> None:
    who, (user, name), text = _person_and_text(screen, typed)
    what_is_sent = await screen.session.what_a_report_sends(name)
    if text:
        await screen.send("report", user=user, text=text)
        say(t.report.sent(), what_is_sent)
    else:
        say(what_is_sent, t.report.how_to_type(typed=who))


def _person_and_text(screen: PlainScreen, typed: str) -> tuple[str, tuple[str, str], str]:
    """The most words at the start that name someone, who that is, and the rest."""
    words, others = typed.split(), screen.chat.speakers
    for length in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1):
        start, rest = " ".join(words[:length]), " ".join(words[length:]).lstrip(":, ")
        for who in (start, start.rstrip(":,. ")):
            with suppress(Problem):
                return who, _person(screen, who, others), rest
    return typed, _person(screen, typed, others), ""


@PEOPLE.command(_typed.spectators(), m.help.spectators())
async def spectators(screen: PlainScreen, _: str) -> None:
    names = list((await screen.session.spectators(screen.table)).values())
    say(t.plain.spectators(names=names) if names else t.plain.no_spectators())


@PEOPLE.command(_typed.remove(), m.help.remove(), m.help.name_for_now())
async def remove(screen: PlainScreen, typed: str) -> None:
    who, ending = split_ending(typed, _typed.for_now(), _typed.for_good())
    sees_spectators = screen.state.action("table.remove", seat=None)
    watching = await screen.session.spectators(screen.table) if sees_spectators else {}
    user, name = _person(screen, who, others := screen.chat.speakers | watching)
    me, view = screen.session.user["id"], screen.view
    seat = next((seat for seat, player in enumerate(view["seats"]) if player and player["id"] == user), None)
    is_person = not any(player and player["id"] == user and "level" in player for player in view["seats"])
    if user in screen.state.removable(others, me) and is_person and view["host"] == me and not ending:
        raise Problem(t.plain.may_come_back(name=name, typed=who))
    # Named, so that a resent command cannot remove whoever has sat down since.
    fields = {"user": user} | ({} if seat is None else {"seat": seat})
    await screen.send("table.remove", **fields, ban=ending == _typed.for_good())


@PEOPLE.command(_typed.readmit(), m.help.readmit(), m.help.name())
async def readmit(screen: PlainScreen, typed: str) -> None:
    removed = screen.view.get("removed", [])
    if not (named := [person for person in removed if fold(person["name"]) == fold(typed)]):
        names = either(each["name"] for each in removed) if removed else None
        raise Problem(t.plain.readmit_whom(names=names))
    await screen.send("table.readmit", user=named[0]["id"])


@PEOPLE.command(_typed.ask(), m.help.ask(), m.help.seat())
async def ask_for_seat(screen: PlainScreen, typed: str) -> None:
    await screen.send("table.ask_seat", seat=read_seat(typed, screen.view))


@PEOPLE.command(_typed.give(), m.help.give(), m.help.seat())
async def answer_for_seat(screen: PlainScreen, typed: str, *, accept: bool = True) -> None:
    player = screen.view["seats"][seat := read_seat(typed, screen.view)]
    if not (player and "asked_by" in player):
        raise Problem(t.plain.nobody_asked(seat=seat_name(screen.view, seat)))
    await screen.send("table.answer_seat", seat=seat, user=player["asked_by"]["id"], accept=accept)


@PEOPLE.command(_typed.deny(), m.help.deny(), m.help.optional_seat())
async def deny(screen: PlainScreen, typed: str) -> None:
    knocking = screen.view.get("knocking")
    is_knock = knocking and fold(typed) in ("", fold(knocking["name"]))
    await (answer_knock if is_knock else answer_for_seat)(screen, typed, accept=False)


@PEOPLE.command(_typed.lobby(), m.help.lobby())
async def lobby(screen: PlainScreen, _: str) -> None:
    await _to_the_lobby(screen, screen.table)


@PEOPLE.command(_typed.leave(), m.help.leave(), m.help.table_for_good())
async def leave(screen: PlainScreen, typed: str) -> None:
    which, sure = split_ending(typed, _typed.for_good())
    if which or not screen.update:
        await _leave_another(screen, which, sure=bool(sure))
        return
    if "daily" in screen.view and screen.view["phase"] != "over":
        raise Problem(t.daily.seat_is_kept())
    action, table = screen.state.action("table.leave"), screen.table
    if action and "caution" in action and not sure:
        raise Problem(t.plain.leave_for_good(caution=action["caution"]))
    screen.leaving = True
    try:
        await screen.send("table.leave")
        await _to_the_lobby(screen, table)
    finally:
        screen.leaving = False


async def _leave_another(screen: PlainScreen, typed: str, *, sure: bool) -> None:
    table = read_table(screen, typed).lower()
    if is_tournament(table):
        raise Problem(t.plain.leave_tournament(typed=typed))
    row = next((row for row in await screen.session.own_tables() if row["table"] == table), None)
    if row is None or "daily" in row:
        raise Problem(t.daily.seat_is_kept() if row else t.plain.no_seat_there())
    if row["status"] == "playing" and not sure:
        caution = t.lobby.leaving_caution(started=True, rated=row.get("rated", False))
        caution = t.list.labelled(first=row["name"], last=caution)
        raise Problem(t.plain.leave_for_good(caution=caution, typed=typed))
    await screen.client.send("table.leave", table=table)
    # The list is not renumbered, so that several can be left one after another.
    say(t.plain.you_left(name=row["name"]))


async def _to_the_lobby(screen: PlainScreen, table: str) -> None:
    await screen.client.send("table.unwatch", table=table)
    screen.leave_table()
    screen.dismissal = None  # Who leaves a table that bars spectators is dismissed, which is no news.
    await list_tables(screen, "")


def _person(screen: PlainScreen, typed: str, others: Mapping[str, str]) -> tuple[str, str]:
    """The id and name of someone who holds or wants a seat here, or of one of the others."""
    view = screen.view
    if (seat := find_seat(typed, view["settings"]["seat_names"])) is not None:
        if not (player := view["seats"][seat]):
            raise Problem(t.plain.seat_is_empty(seat=seat_name(view, seat)))
        return player["id"], player["name"]
    seated = {player["id"]: player["name"] for player in view["seats"] if player}
    people = {**others, **newcomers(view), **seated}
    people.pop(screen.session.user["id"], None)
    if named := [(user, name) for user, name in people.items() if name.casefold() == typed.casefold()]:
        # Of two with one name the spectator is meant, since a player can be named by seat.
        return min(named, key=lambda person: person[0] in seated)
    raise Problem(t.plain.whom())
