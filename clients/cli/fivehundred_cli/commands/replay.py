"""`fivehundred replay`: a finished game, told hand by hand with all cards up."""

import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated

import typer

from fivehundred import Card, Hand, Phase, Ranking
from fivehundred.records.record import stored_hand
from fivehundred.records.review import move_made
from fivehundred.rulebook import explain

from ..console.keyboard import read_one_line
from ..console.streams import at_a_terminal
from ..errors import Problem
from ..options import FinishedGame, HandNumber, Name, Server, run
from ..session.choices import Choices
from .find_game import find_game
from .record_file import Recorded


def replay(
    context: typer.Context,
    file: FinishedGame,
    hand: HandNumber = None,
    again: Annotated[bool, typer.Option("--again", help="Open a table with the deal of --hand.")] = False,
    server: Server = None,
    name: Name = None,
) -> None:
    """Go through a game, with all cards up."""
    choices = context.obj.updated(server, name)
    run(_play_again(choices, file, hand) if again else _show(choices, file, hand))


async def _show(choices: Choices, game: str, only: int | None) -> None:
    recorded = await find_game(choices, game)
    stepping = at_a_terminal() and game != "-"
    print(" against ".join(recorded.teams))
    for number in recorded.numbers(only):
        for lines in _stages(recorded, number, stepping):
            print("", *lines, sep="\n")
            if stepping:
                print(
                    "Enter goes on, n skips to the next hand, q quits: ", end="", flush=True, file=sys.stderr
                )
                if (key := (await read_one_line()).strip().lower()) == "q":
                    return
                if key == "n":
                    break


async def _play_again(choices: Choices, game: str, number: int | None) -> None:
    from .create import create_and_sit

    recorded = await find_game(choices, game)
    if number is None:
        raise Problem("Which hand? Add --hand and its number.")
    deal = stored_hand(recorded.record, recorded.numbers(number)[0]).hand.deal
    deals = [{"dealer": deal.dealer, "hands": deal.hands, "kitty": deal.kitty}]
    if deal.piles:
        deals[0]["piles"] = deal.piles
    rules = recorded.game.rules.to_dict() | {"hands": 1}
    await create_and_sit(
        choices, {"name": f"Hand {number} again", "private": True, "deals": deals, "rules": rules}
    )


def _stages(recorded: Recorded, number: int, cards_each_time: bool) -> Iterator[list[str]]:
    line, names = stored_hand(recorded.record, number), recorded.holders(number)
    hand = Hand.dealt(line.hand.deal, line.hand.rules)
    kitty = f"  Kitty: {_held(hand.deal.kitty, Ranking.of())}"
    yield [f"Hand {number}, dealt by {names[hand.deal.dealer]}", *_hands(hand, names), kitty]
    said: list[str] = []
    for (_, move, _), mover in zip(line.hand.moves, recorded.movers(number), strict=True):
        before, hand = hand, hand.apply(move)
        notes = " from a pile" * (before.tricks.source == "piles")
        notes += " (the partner)" * (hand.tricks.partner != before.tricks.partner)
        said.append(f"{mover} {move_made(move)['label']}{notes}")
        if before.phase is Phase.PLAY and not hand.tricks.current:
            tricks = hand.tricks.completed
            told = f"Trick {len(tricks)}: {', '.join(said)}. {names[tricks[-1].winner]} wins."
            yield [told, *(_hands(hand, names) if cards_each_time and not hand.ended_by else ())]
        elif before.phase is Phase.EXCHANGE:
            alone = hand.rules.variant.calls_partner and not hand.tricks.called
            yield [
                f"{mover} takes the kitty, and discards {move_made(move)['label']}{', going alone' * alone}.",
                *_hands(hand, names),
            ]
        elif before.phase is not hand.phase:
            yield [f"Auction: {', '.join(said)}."]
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
    yield ending or ["The record stops here."]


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
