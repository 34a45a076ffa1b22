"""`fivehundred replay`: a finished game, told hand by hand with all cards up."""

import re
import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated

import typer

from fivehundred import Card, Hand, Phase, Ranking
from fivehundred.records.practice import practice_of
from fivehundred.records.record import stored_hand
from fivehundred.records.review import move_made
from fivehundred.rulebook import explain

from ..console.keyboard import read_one_line
from ..console.streams import at_a_terminal
from ..errors import Problem
from ..options import FinishedGame, HandNumber, Name, Plain, Server, run
from ..session.addresses import find_table, server_url
from ..session.choices import Choices
from ..words.text import counted, harmless
from .find_game import find_game, is_file
from .record_file import RecordedGame
from .solo_archive import solo_record

_POSITION = re.compile(r"#hand-([1-9][0-9]{0,5})(?:-move-([0-9]{1,5}))?")


def replay(
    context: typer.Context,
    file: FinishedGame,
    hand: HandNumber = None,
    again: Annotated[
        bool, typer.Option("--again", help="Play --hand again as practice, from the same score and seat.")
    ] = False,
    move: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Start after this many of the hand's moves.")
    ] = None,
    server: Server = None,
    name: Name = None,
    plain: Plain = False,
) -> None:
    """Go through a game, with all cards up."""
    run(_replay(context.obj.updated(server, name, plain), file, hand, move, again))


async def _replay(choices: Choices, game: str, hand: int | None, move: int | None, again: bool) -> None:
    recorded = await find_game(choices, game)
    if hand is None and not is_file(game) and (linked := _POSITION.search(game)):
        hand, move = int(linked[1]), int(linked[2] or 0) if move is None else move
    if hand is None and (again or move):
        raise Problem("Which hand? Add --hand and its number.")
    numbers = recorded.numbers(hand)
    if hand and (move or 0) > (moves := len(recorded.movers(hand))):
        raise Problem(f"Hand {hand} has only {counted(moves, 'move')}.")
    if (
        place := (numbers[0], move or 0)
        if again
        else await _show(choices, game, recorded, numbers, move or 0)
    ):
        await _play_again(choices, game, recorded, *place)


async def _show(
    choices: Choices, game: str, recorded: RecordedGame, numbers: list[int], start: int
) -> tuple[int, int] | None:
    """Gives the hand and the move from which the player asks to play, if they do."""
    stepping = at_a_terminal() and game != "-"
    link = await _link_to(choices, game, recorded) if stepping else None
    keys = "Enter goes on, n skips to the next hand, a plays from here, "
    keys += "l gives a link, " * bool(link) + "q quits: "
    print(" against ".join(recorded.teams))
    for number in numbers:
        for step, lines in _stages(recorded, number, stepping, start):
            print("", *lines, sep="\n")
            if not stepping:
                continue
            while (key := await _ask(keys)) == "l" and link:
                print(f"{link}#hand-{number}" + f"-move-{step}" * bool(step))
            if key == "a":
                return number, step if step < len(recorded.movers(number)) else 0
            if key == "q":
                return None
            if key == "n":
                break
    return None


async def _ask(question: str) -> str:
    print(question, end="", flush=True, file=sys.stderr)
    return (await read_one_line()).strip().lower()


async def _link_to(choices: Choices, game: str, recorded: RecordedGame) -> str | None:
    """A file or a solo game has no page."""
    if is_file(game):
        return None
    server, table = find_table(game)[0], harmless(str(recorded.record.get("id")))
    return (
        None
        if not server and await solo_record(table)
        else f"{server or server_url(choices.server)}/g/{table}"
    )


async def _play_again(choices: Choices, game: str, recorded: RecordedGame, number: int, step: int) -> None:
    from ..screens import show
    from .game_session import session_of

    record = recorded.record
    fields = practice_of(record, number)
    fields["practice"]["step"] = step
    async with await session_of(choices, game, str(record.get("id"))) as session:
        seat = recorded.seat_of(session.user["id"], session.user["name"])
        await show(session, await session.create(fields, seat), plain=choices.plain)


def _stages(
    recorded: RecordedGame, number: int, cards_each_time: bool, start: int
) -> Iterator[tuple[int, list[str]]]:
    """Each part of a hand, with the moves made by its end. The first `start` moves make one part."""
    told: list[str] = []
    for step, lines, cards in _parts(recorded, number, cards_each_time, start):
        told += lines
        if step >= start:
            yield step, told + cards
            told = []


def _parts(
    recorded: RecordedGame, number: int, cards_each_time: bool, start: int
) -> Iterator[tuple[int, list[str], list[str]]]:
    line, names = stored_hand(recorded.record, number), recorded.holders(number)
    hand = Hand.dealt(line.hand.deal, line.hand.rules)
    kitty = f"  Kitty: {_held(hand.deal.kitty, Ranking.of())}"
    yield 0, [f"Hand {number}, dealt by {names[hand.deal.dealer]}"], [*_hands(hand, names), kitty]
    said: list[str] = []
    for step, ((_, move, _), mover) in enumerate(
        zip(line.hand.moves, recorded.movers(number), strict=True), 1
    ):
        before, hand = hand, hand.apply(move)
        notes = " from a pile" * (before.tricks.source == "piles")
        notes += " (the partner)" * (hand.tricks.partner != before.tricks.partner)
        said.append(f"{mover} {move_made(move)['label']}{notes}")
        if before.phase is Phase.PLAY and not hand.tricks.current:
            tricks = hand.tricks.completed
            told = f"Trick {len(tricks)}: {', '.join(said)}. {names[tricks[-1].winner]} wins."
            shows_cards = (cards_each_time or step == start) and not hand.ended_by
            yield step, [told], list(_hands(hand, names)) if shows_cards else []
        elif before.phase is Phase.EXCHANGE:
            alone = hand.rules.variant.calls_partner and not hand.tricks.called
            told = (
                f"{mover} takes the kitty, and discards {move_made(move)['label']}{', going alone' * alone}."
            )
            yield step, [told], list(_hands(hand, names))
        elif before.phase is not hand.phase:
            yield step, [f"Auction: {', '.join(said)}."], list(_hands(hand, names)) if step == start else []
        elif step == start:
            yield step, [f"So far: {', '.join(said)}."], list(_hands(hand, names))
            continue
        else:
            continue
        said = []
    ending = [f"Then: {', '.join(said)}."] if said else []
    if line.hand.claimer is not None:
        ending.append(f"{names[line.hand.claimer]} claims the rest.")
    if line.hand.ended_by not in ("concession", "abandonment"):
        scored = zip(
            recorded.teams_of(names), explain(line), line.result.points, line.result.scores, strict=True
        )
        ending += [f"{team}: {reason}. {points:+}, making {total}." for team, reason, points, total in scored]
    if number == len(recorded.record["hands"]) and recorded.ending:
        ending.append(recorded.ending)
    yield len(line.hand.moves), ending or ["The record stops here."], []


def _hands(hand: Hand, names: Sequence[str]) -> Iterator[str]:
    width = max(map(len, names)) + 1
    for seat, (name, cards) in enumerate(zip(names, hand.held, strict=True)):
        yield f"  {name + ':':<{width}} {_held(cards, hand.tricks.ranking)}"
        if hand.deal.piles and (piles := _piles(hand, seat)):
            yield f"    Piles: {piles}"


def _piles(hand: Hand, seat: int) -> str:
    played = {each.card for each in hand.tricks.plays}
    left = ([card.label for card in reversed(pile) if card not in played] for pile in hand.deal.piles[seat])
    return ", ".join(" on ".join(pile) for pile in left if pile)


def _held(cards: Sequence[Card], ranking: Ranking) -> str:
    suits = groupby(ranking.sorted(cards), ranking.suit_of)
    return "   ".join(" ".join(card.label for card in suit) for _, suit in suits)
