"""The commands of a tournament's director. One that is not allowed is sent, and the server says why."""

import re
from collections.abc import Awaitable, Callable

from ..errors import Problem
from ..words.parsing import (
    find_entrant,
    read_amount,
    read_entrant,
    read_round_table,
    read_whole_number,
)
from ..words.text import listed
from ..words.tournaments import describe_invitation, describe_settings
from .arguments import read_switch, without_ending
from .lobby_commands import go_to_tournament
from .registry import Commands
from .screen import PlainScreen, say

DIRECTING = Commands()

_SCORE = r"[-−+]?[0-9]{1,7}"
_CORRECTION = re.compile(
    r"(?:round (?P<round>[0-9]{1,3}),? )?(?:table )?(?P<table>[0-9]{1,3})[,:]? "
    r"(?:hand (?P<hand>[0-9]{1,3})[,:]? )?"
    rf"(?:to )?(?P<first>{_SCORE}),? (?:to )?(?P<second>{_SCORE})[,:]? (?P<note>.+)",
    re.IGNORECASE,
)
_SETTING = re.compile(r"""([\w-]+)\s*[=:\s]\s*(["“][^"”]*["”]|[^\s,]+)[\s,]*""")
# Each setting's field, and its reader.
_SETTINGS: dict[str, tuple[str, Callable[[str, str], object]]] = {
    "name": ("name", lambda _, text: text),
    "rounds": ("rounds", read_whole_number),
    "minutes": ("minutes", read_amount),
    "break": ("break_seconds", read_amount),
    "byes": ("byes", read_switch),
    "accounts-only": ("accounts_only", read_switch),
    "best": ("best", read_whole_number),
}


@DIRECTING.add("start", "start round", "next round")
async def start(screen: PlainScreen, _: str) -> None:
    """Begin the next round."""
    if screen.may("table.ready"):  # At a table, it is another word for ready.
        await screen.send("table.ready")
    else:
        await screen.followed.send("start_round", round=screen.followed.state["round"] + 1)


@DIRECTING.add("auto", arguments="SECONDS|off")
async def auto(screen: PlainScreen, typed: str) -> None:
    """Let each round after the first start by itself, after a break of this long."""
    await screen.followed.send("configure", break_seconds=read_amount("The break, in seconds,", typed))


@DIRECTING.add("pause")
async def pause(screen: PlainScreen, _: str) -> None:
    """Stop every table and the clock."""
    await screen.followed.send("pause")


@DIRECTING.add("resume", "unpause")
async def resume(screen: PlainScreen, _: str) -> None:
    """Go on after a pause."""
    await screen.followed.send("resume")


@DIRECTING.add("add time", arguments="MINUTES")
async def add_time(screen: PlainScreen, typed: str) -> None:
    """Give this round longer."""
    minutes = read_amount("The minutes to add", re.sub(r"(?i)\s*min(ute)?s?$", "", typed))
    await screen.followed.send("add_time", minutes=minutes)
    say("The time is added." if screen.followed.state["paused"] else None)


@DIRECTING.add("announce", arguments="TEXT")
async def announce(screen: PlainScreen, text: str) -> None:
    """Tell everyone, at every table."""
    await screen.followed.send("announce", text=text)


@DIRECTING.add("add", arguments="NAME")
async def add(screen: PlainScreen, typed: str) -> None:
    """Add or invite someone by their username, or let back someone who left."""
    answer = await screen.followed.bring_in("add", "user", typed)
    say(describe_invitation(typed) if answer.get("invited") else f"{typed} is in." if screen.update else None)


@DIRECTING.add("remove", arguments="NAME")
async def remove(screen: PlainScreen, typed: str) -> None:
    """Take a player out. A bot takes their seat."""
    entrant = read_entrant(screen.followed.state, typed)
    done = f"{entrant['name']} is removed. To let them back, type: add {entrant['name']}"
    await _confirm(screen, screen.followed.send("remove", user=entrant["id"]), done)


@DIRECTING.add("substitute", arguments="NAME with OTHER|a bot")
async def substitute(screen: PlainScreen, typed: str) -> None:
    """Have a latecomer, someone with an account, or a bot take over a player's seat and score."""
    followed = screen.followed
    # A name may have either word in it.
    splits = [(typed[: m.start()], typed[m.end() :]) for m in re.finditer(r"(?i) (with|by) ", typed)]
    if not splits:
        raise Problem("Who for whom? For example: substitute Ada with Ben, or substitute Ada with a bot.")
    who, other = next((each for each in splits if find_entrant(followed.state, each[0])), splits[0])
    entrant = read_entrant(followed.state, who)
    sending = (
        followed.send("substitute", user=entrant["id"])
        if other.lower() in ("a bot", "bot")
        else followed.bring_in("substitute", "by", other, user=entrant["id"])
    )
    await _confirm(screen, sending, f"{entrant['name']}'s place goes to {other}.")


@DIRECTING.add("end table", arguments="NUMBER")
async def end_table(screen: PlainScreen, typed: str) -> None:
    """Stop a game at once. A hand in play is not scored."""
    table = read_round_table(screen.followed.state, read_whole_number("The table's number", typed))
    if table["over"]:
        raise Problem(f"Table {table['number']} has finished already.")
    await _confirm(
        screen, screen.followed.send("end_table", table=table["table"]), f"Table {table['number']} is ended."
    )


@DIRECTING.add("correct", arguments="[round N] table N [hand N] SCORE SCORE NOTE")
async def correct(screen: PlainScreen, typed: str) -> None:
    """Change a result, with the sides in the order that tables gives. A duplicate needs the hand."""
    if not (found := _CORRECTION.fullmatch(" ".join(typed.split()))):
        hand = "hand 1 " * (screen.followed.state["format"] == "duplicate")
        raise Problem(f"Give both scores and a note, such as: correct table 2 {hand}140 30 Ben revoked")
    round_number = int(found["round"]) if found["round"] else None
    await screen.followed.send(
        "correct",
        table=read_round_table(screen.followed.state, int(found["table"]), round_number)["table"],
        scores=[read_whole_number("A score", found[side]) for side in ("first", "second")],
        note=found["note"],
        **({"hand": int(found["hand"])} if found["hand"] else {}),
    )


@DIRECTING.add("set", "settings", arguments="SETTINGS")
async def configure(screen: PlainScreen, typed: str) -> None:
    """Change any of these: set name="Friday" rounds=5 minutes=20 break=60 byes=on accounts-only=on best=6"""
    if not typed:
        say(describe_settings(screen.followed.state))
        return
    given = [(name.lower().replace("_", "-"), text.strip('"“”')) for name, text in _SETTING.findall(typed)]
    if _SETTING.sub("", typed) or any(name not in _SETTINGS for name, _ in given):
        raise Problem(f"You can set {listed(list(_SETTINGS), 'or')}. For example: set minutes=20 byes=on")
    fields = {_SETTINGS[name][0]: _SETTINGS[name][1](name, text) for name, text in given}
    await screen.followed.send("configure", **fields)
    say("That is set." if fields.keys() & {"name", "best"} else None)  # The rest come back as news.


@DIRECTING.add("hand over", "handover", arguments="NAME")
async def hand_over(screen: PlainScreen, typed: str) -> None:
    """Make someone else the director."""
    await screen.followed.bring_in("hand_over", "user", re.sub(r"(?i)^to ", "", typed))


@DIRECTING.add("finish", arguments="[now]")
async def finish(screen: PlainScreen, typed: str) -> None:
    """End every table, and the tournament. It ends by itself after the last round."""
    if screen.followed.state["status"] != "over" and not without_ending(typed, "now", "for good")[1]:
        raise Problem("That would end every table, and the tournament. Type finish now if you mean it.")
    await screen.followed.send("finish")


@DIRECTING.add("again", "same again")
async def again(screen: PlainScreen, _: str) -> None:
    """Once it is over, make the next night, with the same settings and the same ladder."""
    async with screen.entering:
        following = (await screen.followed.send("repeat"))["tournament"]
        screen.followed.refresh()
    await go_to_tournament(screen, following)
    say(f"Players enter at {screen.session.invite(following)}", screen.session.invite_caveat)


async def _confirm(screen: PlainScreen, sending: Awaitable[object], words: str) -> None:
    """Say that a command is done, before the news of what follows from it."""
    async with screen.entering:
        await sending
        say(words)
