import asyncio
import json
from collections import Counter
from zlib import crc32

import pytest
from msgspec import to_builtins
from sqlalchemy import func, select

from fivehundred import Bid, Card, Phase, Play
from fivehundred_server.clock import DAY
from fivehundred_server.db.schema import puzzle_tries
from fivehundred_server.practice import puzzles
from fivehundred_server.practice.puzzle_book import THEMES, book, read_theme
from fivehundred_server.practice.puzzles import puzzle_of
from fivehundred_server.protocol.exercises import Attempt
from fivehundred_words import m, sentences
from fivehundred_words.languages import LANGUAGES
from tests.server.archive.test_database import connected
from tests.server.club import PASSWORD


async def attempt(club, user, puzzle, rank=0):
    """Try the best move, a worse one, or with None no move."""
    move = None if rank is None else to_builtins(Attempt.of(puzzle.ranked[rank][0][0]))
    status, answer = await club.api(f"POST /api/puzzles/{puzzle.id}/tries", user, move=move)
    assert status == 200, answer
    return answer


async def next_for(club, user, query=""):
    return book()[(await club.api(f"GET /api/puzzles/next{query}", user))[1]["id"]]


def test_there_are_forty_puzzles_of_every_theme_and_no_two_share_a_deal():
    counts = Counter(puzzle.theme for puzzle in book().values())
    assert min(counts[theme] for theme in THEMES) >= 40
    assert len({tuple(puzzle.cards) for puzzle in book().values()}) == counts.total()


def test_neither_always_passing_nor_always_bidding_solves_the_bids():
    passes = [Bid.PASS in puzzle.ranked[0][0] for puzzle in book().values() if puzzle.theme == "bid"]
    assert 0.4 <= sum(passes) / len(passes) <= 0.6


def test_the_released_puzzles_keep_their_answers_and_their_days():
    released = [(each.id, next(iter(each.chances))) for each in book().values() if each.edition == 1]
    assert (len(released), crc32(json.dumps(released).encode())) == (354, 1546697560)
    assert [puzzle_of(day).id for day in ("2027-01-15", "2027-09-01")] == ["59f3d6", "3776b6"]


def test_every_puzzle_replays_and_has_one_answer():
    for puzzle in book().values():
        game, ((answers, best), *rivals) = puzzle.game, puzzle.ranked
        assert rivals and all(best - chance >= 4 for _, chance in rivals), puzzle.id
        assert (puzzle.theme == "discard") == (game.phase is Phase.EXCHANGE)
        listed = {move for moves, _ in puzzle.ranked for move in moves}
        if game.phase is Phase.PLAY:
            assert listed == set(game.legal_moves()), puzzle.id
        assert listed <= set(game.legal_moves()) or game.phase is Phase.EXCHANGE, puzzle.id
        game.apply(answers[0])


@pytest.mark.parametrize("typed", ["bower", " The Bower's  suit", "bower’s suit", "BOWER", "second valet"])
def test_a_theme_is_read_as_people_type_it(typed):
    assert read_theme(typed) == "bower"


def test_every_label_of_every_language_names_its_own_theme():
    assert all(read_theme(label.text(tag)) == theme for theme, label in THEMES.items() for tag in LANGUAGES)


async def test_a_puzzle_shows_one_hand_and_keeps_its_answer_until_a_try(club):
    ada = await club.guest()
    for theme in THEMES:
        puzzle = await next_for(club, ada, f"?theme={theme}")
        assert puzzle.theme == theme
        _, shown = await club.api(f"GET /api/puzzles/{puzzle.id.upper()}")
        assert set(shown) == {"id", "difficulty", "prompt", "position"}
        game, text = puzzle.game, json.dumps(shown)
        known = game.knowledge(game.to_act)
        hidden = {card for held in game.hand.held for card in held} - {*known.held, *(known.open_hand or ())}
        # A bid is spelt like a card.
        bids = {move.value for _, move, _ in game.hand.moves if isinstance(move, Bid)}
        bids |= {bid.value for bid in known.legal_bids}
        assert not [card for card in hidden if card.value not in bids and f'"{card.value}"' in text]

        wrong = (await attempt(club, ada, puzzle, -1))["verdict"]
        assert (wrong["result"], set(wrong)) == ("wrong", {"result", "reason"})
        right = await attempt(club, ada, puzzle)
        assert (right["verdict"]["result"], right["change"]) == ("right", None)
        names = [seat["name"] for seat in shown["position"]["view"]["seats"]]
        reason = sentences(*puzzle.reasons(puzzle.ranked[0][0][0])).naming(names)
        assert right["verdict"]["reason"].startswith(str(reason))


async def test_only_a_first_legal_try_moves_the_rating_which_picks_the_next(either_club):
    club = either_club
    ada, bob = await club.guest("Ada"), await club.guest("Bob")
    first = await next_for(club, ada, "?theme=duck")
    assert await next_for(club, ada, "?theme=duck") == first
    absent = next(card for card in Card if card not in first.game.hand.held[first.game.to_act])
    _, refused = await club.api(
        f"POST /api/puzzles/{first.id}/tries", ada, move=to_builtins(Attempt.of(Play(absent)))
    )
    assert (refused["verdict"]["result"], refused["change"]) == ("illegal", None)
    at_once = await asyncio.gather(*(attempt(club, ada, first) for _ in range(3)))
    (counted,) = (each for each in at_once if each["change"] is not None)
    told = m.puzzle.new_rating(rating=str(counted["rating"]), change=counted["change"])
    assert counted["change"] > 0 and counted["verdict"]["reason"].endswith(str(told))

    for _ in range(6):
        assert (await attempt(club, ada, await next_for(club, ada)))["change"] > 0
        assert (await attempt(club, bob, await next_for(club, bob), None))["change"] < 0
    assert (await next_for(club, ada)).rating > (await next_for(club, bob)).rating + 200
    themes = (await club.api("GET /api/puzzles", bob))[1]["themes"]
    assert [sum(each[count] for each in themes) for count in ("tried", "solved")] == [6, 0]


async def test_the_puzzle_of_the_day_is_everyones_and_changes_at_midnight(club):
    ada = await club.guest()
    club.now -= club.now % DAY - DAY
    today = (await club.api("GET /api/puzzles/daily"))[1]["id"]
    await attempt(club, ada, book()[today])
    club.now += DAY - 1
    assert (await club.api("GET /api/puzzles/daily"))[1]["id"] == today
    assert (await club.api("GET /api/puzzles", ada))[1]["daily"] == "solved"
    club.now += 1
    assert (await club.api("GET /api/puzzles/daily"))[1]["id"] != today
    assert (await club.api("GET /api/puzzles", ada))[1]["daily"] is None


async def test_what_is_not_there_is_named(club, monkeypatch):
    ada = await club.guest()
    assert (await club.api("GET /api/puzzles/nothing"))[0] == 404
    status, answer = await club.api("GET /api/puzzles/next?theme=squeeze", ada)
    assert status == 400 and "squeeze" in answer["error"]["message"]
    one_of_each = {puzzle.theme: puzzle for puzzle in book().values()}
    monkeypatch.setattr(puzzles, "book", lambda: {puzzle.id: puzzle for puzzle in one_of_each.values()})
    await attempt(club, ada, one_of_each["unblock"], None)
    status, answer = await club.api("GET /api/puzzles/next?theme=unblock", ada)
    assert (status, answer["error"]["id"]) == (404, "puzzle.all_tried")


async def test_tries_follow_a_guest_to_an_account_and_are_exported_and_deleted(either_club):
    club = either_club
    account, guest = await club.member("Ada"), await club.guest()
    both, other = list(book().values())[:2]
    await attempt(club, account, both, None)
    club.now += 1
    await attempt(club, guest, both)
    await attempt(club, guest, other)
    await club.api("POST /api/sessions", guest, username="Ada", password=PASSWORD)
    exported = (await club.api("GET /api/me/export", account))[1]["puzzles"]
    assert [(each["puzzle"], each["solved"]) for each in exported] == [(both.id, False), (other.id, True)]

    await club.api("DELETE /api/me", account, password=PASSWORD)
    async with connected(club.backend.database_url, club.backend.data_dir) as connection:
        assert await connection.scalar(select(func.count()).select_from(puzzle_tries)) == 0
