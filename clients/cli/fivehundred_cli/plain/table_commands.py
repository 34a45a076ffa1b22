"""The commands that look at a game and steer it. One that is not allowed is sent, and the server says why."""

from functools import partial

from fivehundred_words import m

from ..errors import Problem
from ..updates import has_teams
from ..words.language import t
from ..words.table import describe_hint
from ..words.text import spoken
from . import descriptions
from .arguments import read_seat
from .lobby_commands import go_to
from .registry import Commands, is_word
from .screen import PlainScreen, say

LOOKING = Commands()
DURING = Commands()

_typed = m.typed_command


@LOOKING.command(_typed.hand(), m.help.hand())
async def hand(screen: PlainScreen, _: str) -> None:
    you = screen.state.you
    say(descriptions.describe_my_hand(you) if you else t.plain.only_watching())
    say(descriptions.describe_secret(screen.view, you))


@LOOKING.command(_typed.piles(), m.help.piles())
async def piles(screen: PlainScreen, _: str) -> None:
    say(*descriptions.describe_piles(screen.view, screen.seat) or [t.plain.no_piles()])


@LOOKING.command(_typed.table(), m.help.table())
async def table(screen: PlainScreen, _: str) -> None:
    screen.show_table()


@LOOKING.command(_typed.bids(), m.help.bids())
async def bids(screen: PlainScreen, _: str) -> None:
    legal = screen.state.legal
    say(descriptions.describe_auction(screen.view))
    say(descriptions.describe_bids(legal) if "bids" in legal else None)


@LOOKING.command(_typed.trick(), m.help.trick())
async def trick(screen: PlainScreen, _: str) -> None:
    view = screen.view
    say(descriptions.describe_contract(view), descriptions.describe_tricks(view))
    say(t.plain.on_the_table(plays=descriptions.describe_trick(view["trick"], view)))


@LOOKING.command(_typed.last(), m.help.last())
async def last(screen: PlainScreen, _: str) -> None:
    say(descriptions.describe_last_trick(screen.view))


@LOOKING.command(_typed.score(), m.help.score())
async def score(screen: PlainScreen, _: str) -> None:
    say(*descriptions.describe_sheet(screen.sheet, screen.view))


@DURING.command(_typed.hint(), m.help.hint())
async def hint(screen: PlainScreen, _: str) -> None:
    say(spoken(describe_hint(await screen.session.hint(screen.table, screen.view["turn"]))))


async def _offer(kind: str, screen: PlainScreen, typed: str) -> None:
    was_allowed = kind in screen.state.offers
    ends_at_once = kind == "concede" and was_allowed and not has_teams(screen.view)
    if ends_at_once and not is_word(typed, _typed.for_good()):
        raise Problem(t.plain.concede_for_good(caution=t.action.offer_caution(kind=kind, partners=0)))
    await screen.send("offer", turn=screen.view["turn"], kind=kind)
    if not was_allowed:  # Yet it was not refused: the server took it for a repeat, and did nothing.
        say(t.plain.already_asked())


async def _answer(screen: PlainScreen, _: str, *, accept: bool) -> None:
    if not (offer := screen.view.get("offer")):
        raise Problem(t.plain.nothing_to_answer())
    await screen.send("answer", offer=offer["id"], accept=accept)


DURING.command(_typed.claim(), m.help.claim())(partial(_offer, "claim"))
DURING.command(_typed.undo(), m.help.undo())(partial(_offer, "take_back"))
DURING.command(_typed.concede(), m.help.concede(), m.help.optional_for_good())(partial(_offer, "concede"))
DURING.command(_typed.yes(), m.help.yes())(partial(_answer, accept=True))
DURING.command(_typed.no(), m.help.no())(partial(_answer, accept=False))
DURING.sends("table.pause", _typed.pause(), m.help.pause())
DURING.sends("table.resume", _typed.resume(), m.help.resume())


@DURING.command(_typed.go(), m.help.go())
async def go_on(screen: PlainScreen, _: str) -> None:
    row = screen.session.next_game(screen.table if screen.update else None)
    if row and not screen.may("table.go_on") and (not screen.update or screen.view["settings"]["slow"]):
        await go_to(screen, screen.session.watch(row["table"]))
    elif screen.update and screen.state.may_go:
        say(t.slow.no_next_game())
    else:
        await screen.send("table.go_on", turn=screen.view["turn"])


@DURING.command(_typed.stand_in(), m.help.stand_in(), m.help.optional_seat())
async def stand_in(screen: PlainScreen, typed: str) -> None:
    seat = screen.seat if screen.seat is not None and not typed else read_seat(typed, screen.view)
    action = screen.state.action("table.stand_in", seat=seat)
    await screen.send("table.stand_in", seat=seat)
    say(action.get("caution") if action else None)


DURING.sends("table.back", _typed.back(), m.help.back())


@DURING.command(_typed.rematch(), m.help.rematch(), m.help.optional_rotate())
async def rematch(screen: PlainScreen, typed: str) -> None:
    rotates, following = is_word(typed, _typed.rotate()), screen.state.update.get("next_table")
    if typed and not rotates and not is_word(typed, _typed.keep()):
        raise Problem(t.plain.which_rematch())
    if screen.seat is None and following:
        await go_to(screen, screen.session.watch(following))
    elif rotates and following:
        raise Problem(t.plain.rematch_is_made())
    else:
        fields = {"partners": "rotate"} if rotates else {}
        await go_to(screen, screen.client.send("table.rematch", table=screen.table, **fields))
