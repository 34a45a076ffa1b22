"""Made-up rows of users, finished games, reviews and a daily deal."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

from sqlalchemy import Table

from fivehundred import Game, Hand, Rules, shuffle, to_record
from fivehundred.bots import Steady
from fivehundred.options import MOST_HANDS
from fivehundred.records import review
from fivehundred.records.record import stored_hand
from fivehundred.records.verification import checksums
from fivehundred_server.archive import filing
from fivehundred_server.clock import DAY
from fivehundred_server.db import schema
from fivehundred_server.db.days import Calendar

from .sizes import Size

Json = dict[str, Any]
Rows = Iterator[tuple[Table, Json]]

PAST = 1_700_000_000_000
PAST_DAY = Calendar().day_at(PAST)
_USUAL_HANDS, _REVIEWED_GAMES, _DAILY_HANDS = 8, 30, 4
_SECRET = "5" * 2 * shuffle.SECRET_BYTES
_DIGITS = str.maketrans("01", "ab")  # An id has neither.


def game_id(number: int) -> str:
    return f"g{number:09}".translate(_DIGITS)


def user_rows(player: str, others: list[str]) -> Rows:
    random = Random(1)
    for user in others:
        named = {"likeness": user, "name": user}
        yield schema.users, {"id": user, "bot": False, "banned": False, "created_at": PAST, **named}
        yield schema.accounts, {"user_id": user, "username": user, "likeness": user, "password_hash": ""}
    for user in (player, *others):
        yield (
            schema.ratings,
            {"user_id": user, "players": 4, "mu": random.gauss(25, 4), "sigma": 3, "games": 20},
        )


def game_rows(size: Size, player: str, others: list[str]) -> Rows:
    """The last is the long one. Only the player's have hands, as nothing but a backup reads the others."""
    random, every, last = Random(1), size.games // size.own_games, size.games - 1
    for number in range(size.games):
        age, seated = last - number, random.sample(others, 4)
        is_own = age % every == 0
        seated[0] = player if is_own else seated[0]
        hands = size.long_game if age == 0 else _USUAL_HANDS * is_own
        played, results = _played(hands)
        own = {"id": game_id(number), "finished_at": PAST + number, "private": age % 3 == 2}
        players = [{"id": user, "name": user, "bot": False, "username": user} for user in seated]
        record = played | own | {"players": players}
        yield schema.games, {**own, "summary": filing.summary_of(record), "record": record if is_own else {}}
        for seat, result in enumerate(results):
            who = {"game_id": own["id"], "user_id": seated[seat], "partner_id": seated[seat ^ 2]}
            yield schema.results, result | own | who | {"rating": 1500 + number % 99, "rating_change": 5}
        for found in _reviews(hands) if age < every * _REVIEWED_GAMES else ():
            key = {"game_id": own["id"], "version": review.VERSION, "hand": found["hand"]}
            yield schema.reviews, key | {"review": found}


def daily_rows(players: list[str]) -> Rows:
    random = Random(1)

    def hands() -> list[Json]:
        made = {"bid": "7H", "seat": 2, "tricks": 7}
        return [made | {"points": random.randrange(-300, 300, 10)} for _ in range(_DAILY_HANDS)]

    yield schema.daily_deals, {"day": PAST_DAY, "secret": _SECRET, "expert": hands()}
    for number, user in enumerate(players):
        times = {"started_at": PAST // DAY * DAY, "ended_at": PAST // DAY * DAY + number}
        own = {"user_id": user, "table_id": game_id(number).replace("g", "d"), "hands": hands()}
        yield schema.daily_tries, {"day": PAST_DAY, **times, **own}


@cache
def _played(hands: int) -> tuple[Json, list[Json]]:
    """A record that bots played, and its rows of results. One that is longer than rules can ask repeats."""
    rules = Rules(hands=min(hands, MOST_HANDS) or 1, target="none")
    game, deals, bot = Game(rules), shuffle.Shuffle(_SECRET, (None,) * 4), Steady()
    while hands and not game.outcome:
        if game.to_act is None:
            game = game.deal(deals.deal(len(game.sheet) + 1, rules, game.next_dealer))
        else:
            game = game.apply(bot.choose(game.knowledge(game.to_act)))
    if hands > MOST_HANDS:
        game = replace(game, sheet=(game.sheet * hands)[:hands])
    record = to_record(game if hands else game.concede(1))
    secret = {"commitment": shuffle.commitment_to(_SECRET), "secret": _SECRET, "entropy": [None] * 4}
    record |= {
        **{"substitutes": [], "leavers": [], "levels": [None] * 4, "set": False, "rated": True},
        **{"started_at": PAST, "finished_at": PAST, "private": False},
        "shuffle": {"version": shuffle.VERSION, "set_hands": 0, **secret},
        "checksums": list(map(checksums, record["hands"])),
    }
    return record, [filing.result_of(record, game, p["id"], seat) for seat, p in enumerate(record["players"])]


@cache
def _reviews(hands: int) -> list[Json]:
    """They have the coach's shape and size, and call every tenth move a mistake."""
    record, found = _played(hands)[0], []
    for hand in range(1, len(record["hands"]) + 1):
        decisions = []
        for step, (seat, move, _) in enumerate(stored_hand(record, hand).hand.moves, 1):
            made = review.move_made(move)
            mistake = {"grade": "mistake", "cost": 40, "better": made} if step % 10 == 0 else {}
            verdict = {"grade": "sound", "cost": 0, "noise": 5, "deals": 200, "reason": "A reason. " * 6}
            decisions.append({"hand": hand, "step": step, "seat": seat, "move": made} | verdict | mistake)
        made_up: Any = {"hand": hand, "coach": review.COACH, "decisions": decisions, "open_cards": None}
        if story := _story(stored_hand(record, hand).hand):
            made_up["story"] = story
        found.append(review.to_stored(made_up))
    return found


def _story(hand: Hand) -> Json | None:
    """Every contract gets one, whose line is the play as it went."""
    if hand.contract is None or not (plays := len(hand.tricks.plays)):
        return None
    line = [review.move_made(move) for _, move, _ in hand.moves[-plays:]]
    chance = {"at": "card", "step": len(hand.moves) - plays + 1, "trick": 1, "shown": "always", "line": line}
    return {"kind": "lost", "step": 1, "made": 128, "deals": 256, "solved": True, "chance": chance}
