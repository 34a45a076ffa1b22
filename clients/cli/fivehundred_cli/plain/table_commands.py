"""The commands that look at a game and steer it. One that is not allowed is sent, and the server says why."""

from fivehundred_words import m

from ..errors import Problem
from ..updates import has_teams
from ..words.narration import describe_hint
from ..words.text import bid_words, card_words
from . import descriptions
from .arguments import read_seat, without_ending
from .lobby_commands import go_to
from .moves import NO, YES
from .registry import Commands
from .screen import PlainScreen, say

LOOKING = Commands()
DURING = Commands()

_PARTNERS = {"": None, "keep": "keep", "same": "keep", "rotate": "rotate", "new partners": "rotate"}


@LOOKING.command(m.typed_command.hand(), m.help.hand())
async def hand(screen: PlainScreen, _: str) -> None:
    you = screen.shown["you"]
    say(descriptions.describe_my_hand(you) if you else "You are watching, so you have no cards.")
    say(*descriptions.describe_secret(screen.view, you))


@LOOKING.add("piles")
async def piles(screen: PlainScreen, _: str) -> None:
    """With two players, the cards that show on the piles."""
    say(*descriptions.describe_piles(screen.view, screen.seat) or ["There are no piles on the table."])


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
    say(descriptions.describe_contract(view), descriptions.describe_tricks(view))
    say(f"On the table: {descriptions.describe_trick(view['trick'], view) or 'nothing'}.")


@LOOKING.add("last", "last trick")
async def last(screen: PlainScreen, _: str) -> None:
    """The last trick."""
    say(descriptions.describe_last_trick(screen.view))


@LOOKING.add("score", "scores", "sheet", "score sheet")
async def score(screen: PlainScreen, _: str) -> None:
    """The score sheet."""
    say(*descriptions.describe_sheet(screen.sheet, screen.view))


@DURING.add("hint")
async def hint(screen: PlainScreen, _: str) -> None:
    """What the expert would do now, if the table allows hints. Nobody else is told."""
    answer = await screen.session.hint(screen.shown["table"], screen.view["turn"])
    say(describe_hint(answer, bid_words, card_words))


@DURING.add("claim")
async def claim(screen: PlainScreen, _: str) -> None:
    """Show your hand and claim the remaining tricks."""
    await _offer(screen, "claim")


@DURING.add("undo", "takeback", "take-back", "take back")
async def take_back(screen: PlainScreen, _: str) -> None:
    """Ask to take back your last move."""
    await _offer(screen, "take_back")


@DURING.add("concede", "resign", arguments="[for good]")
async def concede(screen: PlainScreen, typed: str) -> None:
    """Give up the game, if any partner of yours agrees."""
    at_once = screen.you and "concede" in screen.you.get("offers", ()) and not has_teams(screen.view)
    if at_once and not without_ending(typed, "for good")[1]:
        raise Problem("That would end the game at once. Type concede for good if you mean it.")
    await _offer(screen, "concede")


async def _offer(screen: PlainScreen, kind: str) -> None:
    was_allowed = screen.you and kind in screen.you.get("offers", ())
    await screen.send("offer", turn=screen.view["turn"], kind=kind)
    if not was_allowed:  # Yet it was not refused: the server took it for a repeat, and did nothing.
        say("You have already asked that. You can ask again after the next move.")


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


@DURING.command(m.typed_command.stand_in(), m.help.stand_in(), m.help.optional_seat())
async def stand_in(screen: PlainScreen, typed: str) -> None:
    seat = screen.seat if screen.seat is not None and not typed else read_seat(typed, screen.view)
    await screen.send("table.stand_in", seat=seat)


@DURING.add("back")
async def back(screen: PlainScreen, _: str) -> None:
    """Take over from your stand-in."""
    await screen.send("table.back")


@DURING.add("rematch", "again", "follow", arguments="[rotate]")
async def rematch(screen: PlainScreen, typed: str) -> None:
    """After the game, play again: with the same partners, or rotate them. A spectator follows the players."""
    if (word := typed.lower().rstrip(".!")) not in _PARTNERS:
        raise Problem("Type rematch for the same partners, or rematch rotate for new ones.")
    if screen.seat is None and (following := screen.shown.get("next_table")):
        await go_to(screen, screen.session.watch(following))
        return
    if _PARTNERS[word] == "rotate" and screen.shown.get("next_table"):
        raise Problem("The rematch is already set up. Type rematch; there, its host can swap seats.")
    fields = {"partners": _PARTNERS[word]} if word else {}
    await go_to(screen, screen.client.send("table.rematch", table=screen.shown["table"], **fields))


async def _answer(screen: PlainScreen, *, accept: bool) -> None:
    offer = screen.view.get("offer")
    if not offer:
        raise Problem("There is nothing to answer.")
    await screen.send("answer", offer=offer["id"], accept=accept)
