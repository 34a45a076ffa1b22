"""The commands of a tournament's director. One that is not allowed is sent, and the server says why."""

import re

from fivehundred_client.protocol import Tournament
from fivehundred_words import Message, either, m
from fivehundred_words.typed import spellings

from ..errors import Problem
from ..words.language import t
from ..words.parsing import find_entrant, read_entrant, read_field, read_round_table, read_whole_number
from ..words.tournaments import describe_settings, describe_table, names_in
from .lobby_commands import go_to_tournament
from .registry import Commands, Handler, is_word, shown
from .screen import PlainScreen, say
from .tournament_commands import check_it_is_meant

DIRECTING = Commands()
_command, _typed, _usage = DIRECTING.command, m.typed_night, m.night.usage

_CORRECTION = (
    r"(?i)(?:{0} (?P<round>\d+),? )?(?:{1} )?(?P<table>\d+) ?[,:]? (?:{2} (?P<hand>\d+) ?[,:]? )?"
    r"(?:{3} )?(?P<first>[-−+]?\d+),? (?:{3} )?(?P<last>[-−+]?\d+) ?[,:]? (?P<note>.+)"
)
_SETTING = re.compile(r"""([\w-]+)\s*[=:\s]\s*(["“«][^"”»]*["”»]|\d+,\d+|[^\s,]+)[\s,]*""")
_SETTINGS = {
    "name": _typed.name(), "rounds": _typed.rounds(), "minutes": _typed.minutes(), "byes": _typed.byes(),
    "break_seconds": _typed.break_seconds(), "accounts_only": _typed.accounts_only(), "best": _typed.best(),
}  # fmt: skip


@_command(_typed.start(), m.director.help_start())
async def start(screen: PlainScreen, _: str) -> None:
    if screen.may("table.ready"):  # At a table, it is another word for ready.
        await screen.send("table.ready")
    else:
        await screen.followed.send("start_round", round=screen.followed.state["round"] + 1)


def _sending(verb: str, field: str = "") -> Handler:
    """The handler of a command that takes one thing, or nothing."""

    async def send(screen: PlainScreen, typed: str) -> None:
        what, value = _read(screen.followed.state, verb, field, typed) if field else ("", None)
        # It is said to be done before the news of what follows from it.
        async with screen.entering:
            answer = await screen.followed.send(verb, **({field: value} if field else {}))
            done = t.director.done(command=verb, what=what)
            say(t.director.was_invited(name=what) if answer.get("invited") else done or None)

    return send


def _read(state: Tournament, verb: str, field: str, typed: str) -> tuple[str, object]:
    """What to call the thing that is typed, and the value to send."""
    if field == "user":
        entrant = (read_entrant if verb == "remove" else find_entrant)(state, typed)
        return (entrant["name"], entrant["id"]) if entrant else (typed, typed)
    if field == "table":
        if (table := read_round_table(state, read_whole_number(field, typed)))["over"]:
            raise Problem(describe_table(state, table, names_in(state)))
        return typed, table["table"]
    if field == "minutes":
        field, typed = "added", re.sub(f"(?i) *{_any(_typed.minute())}$", "", typed)
    return typed, read_field(field, typed)


_command(_typed.auto(), m.director.help_auto(), _usage(what="auto"))(_sending("configure", "break_seconds"))
_command(m.typed_command.pause(), m.director.help_pause())(_sending("pause"))
_command(m.typed_command.resume(), m.help.resume())(_sending("resume"))
_command(_typed.add_time(), m.director.help_add_time(), m.night.minutes())(_sending("add_time", "minutes"))
_command(_typed.announce(), m.director.help_announce(), m.help.text())(_sending("announce", "text"))
_command(_typed.add(), m.director.help_add(), m.help.name())(_sending("add", "user"))
_command(_typed.remove(), m.director.help_remove(), m.help.name())(_sending("remove", "user"))
_command(_typed.end_table(), m.director.help_end_table(), m.help.number())(_sending("end_table", "table"))
_command(_typed.hand_over(), m.director.help_hand_over(), m.help.name())(_sending("hand_over", "user"))


@_command(_typed.substitute(), m.director.help_substitute(), _usage(what="substitute"))
async def substitute(screen: PlainScreen, typed: str) -> None:
    state, between = screen.followed.state, re.finditer(f"(?i) {_any(_typed.by())} ", typed)
    # A name may have such a word in it.
    if not (splits := [(typed[: at.start()], typed[at.end() :]) for at in between]):
        raise Problem(t.director.how_to_substitute())
    who, other = next((each for each in splits if find_entrant(state, each[0])), splits[0])
    entrant = read_entrant(state, who)
    other, by = (other, None) if is_word(other, _typed.a_bot()) else _read(state, "substitute", "user", other)
    async with screen.entering:
        await screen.followed.send("substitute", user=entrant["id"], by=by)
        say(t.director.substituted(name=entrant["name"], other=other))


@_command(_typed.correct(), m.director.help_correct(), _usage(what="correct"))
async def correct(screen: PlainScreen, typed: str) -> None:
    state, words = screen.followed.state, (_typed.round(), _typed.table(), _typed.hand(), _typed.to())
    pattern = _CORRECTION.format(*map(_any, words))
    if not (found := re.fullmatch(pattern, " ".join(typed.split()))):
        raise Problem(t.director.how_to_correct(format=state["format"]))
    given = {name: read_whole_number(name, found[name]) for name in ("round", "table", "hand") if found[name]}
    table = read_round_table(state, given["table"], given.get("round"))["table"]
    scores = [read_whole_number("score", found[side]) for side in ("first", "last")]
    note, hand = found["note"], given.get("hand")
    await screen.followed.send("correct", table=table, scores=scores, note=note, hand=hand)


@_command(m.typed_command.set(), m.director.help_set(), m.help.settings())
async def configure(screen: PlainScreen, typed: str) -> None:
    given = {
        next((field for field, word in _SETTINGS.items() if is_word(name, word)), ""): text.strip('"“”«»')
        for name, text in _SETTING.findall(typed)
    }
    if _SETTING.sub("", typed) or "" in given:
        raise Problem(t.director.how_to_set(names=either(map(shown, _SETTINGS.values()))))
    if fields := {field: read_field(field, text) for field, text in given.items()}:
        await screen.followed.send("configure", **fields)
        say(t.director.is_set() if fields.keys() & {"name", "best"} else None)  # The rest come back as news.
    else:
        say(describe_settings(screen.followed.state))


@_command(_typed.finish(), m.director.help_finish(), _usage(what="now"))
async def finish(screen: PlainScreen, typed: str) -> None:
    check_it_is_meant(screen, "finish", _typed.finish(), typed)
    await screen.followed.send("finish")


@_command(_typed.again(), m.director.help_again())
async def again(screen: PlainScreen, _: str) -> None:
    async with screen.entering:
        following = (await screen.followed.send("repeat"))["tournament"]
        screen.followed.refresh()
    await go_to_tournament(screen, following)
    say(t.night.enter_at(link=screen.session.invite(following) or following), screen.session.invite_caveat)


def _any(word: Message) -> str:
    """A pattern for its spellings, with their accents or without."""
    return f"(?:{'|'.join(map(re.escape, (*spellings(word.id), shown(word))))})"
