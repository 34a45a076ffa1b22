import asyncio
from contextlib import nullcontext

import pytest

from fivehundred.records.review import COACH
from fivehundred_client import Client, Refused
from fivehundred_server.app import running
from fivehundred_server.archive import points, reviews
from fivehundred_server.clock import MINUTE
from fivehundred_server.http import event_streams
from fivehundred_server.workers.messages import Failure, FirstLookRequest
from fivehundred_server.workers.worker import WorkerFailed
from fivehundred_words import m
from tests.deals import as_json, deal
from tests.server.club import LAYDOWN, NAMES, Club, concede, win_the_auction

# As the first release stored it.
PASSED = {"hand": 1, "step": 1, "seat": 0, "move": {"label": "pass", "bid": "PASS"}, "grade": "blunder"}
WEIGHED = {
    "cost": 300,
    "noise": 9,
    "deals": 64,
    "reason": "Ten tricks.",
    "better": {"label": "10♥", "bid": "10H"},
}
OLD_BLUNDER = {"hand": 1, "decisions": [PASSED | WEIGHED], "open_cards": None}
BLUNDER = OLD_BLUNDER | {"coach": COACH}


async def passed_up(club):
    """North, who cannot lose a trick, passes."""
    players = [await club.guest(name) for name in NAMES]
    table = await club.begun(players, deals=[LAYDOWN])
    await players[0].do("bid", bid="PASS")
    await concede(players, 1)
    return f"/api/games/{table}/review"


async def until_done(club, path):
    async with asyncio.timeout(110):
        while (review := (await club.api(f"GET {path}"))[1])["done"] < review["total"]:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    return review


async def test_a_review_is_queued_outlives_its_server_and_is_then_cached(either_club):
    club, path = either_club, await passed_up(either_club)
    assert (await club.api(f"GET {path}"))[0] == 404
    status, review = await club.api(f"POST {path}")
    assert (status, review["done"], review["total"]) == (202, 0, 1)
    await club.restart(down_for=3 * MINUTE)
    review = await until_done(club, path)
    (worst,) = review["costliest"]
    assert (worst["seat"], worst["move"]["bid"], worst["grade"]) == (0, "PASS", "blunder")
    assert await club.api(f"POST {path}") == (202, review)


@pytest.fixture
def coach(monkeypatch):
    """In the thinker's place: it gives each of `answers` in turn, and notes the games `asked` for.

    A first look finds the decisions in `early`, and `judged` is what the last whole review was given.
    """

    class Scripted:
        def __init__(self):
            self.answers, self.asked = asyncio.Queue(), asyncio.Queue()
            self.early, self.judged, self.warmed = [], None, asyncio.Event()

        async def warm(self):
            self.warmed.set()

        async def review(self, request):
            if isinstance(request, FirstLookRequest):
                return BLUNDER | {"hand": request.number, "early": True, "decisions": self.early}
            self.judged = request.judged
            self.asked.put_nowait(f"/api/games/{request.record['id']}/review")
            if isinstance(answer := await self.answers.get(), Exception):
                raise answer
            return answer

        def will(self, *answers):
            for answer in answers:
                self.answers.put_nowait(answer)

    scripted = Scripted()
    monkeypatch.setattr(reviews, "spawned", lambda coach: nullcontext(scripted))
    return scripted


async def test_the_askers_own_mistakes_come_first_and_count_only_once_the_hand_is_done(either_club, coach):
    club = either_club
    north, east, *_ = players = [await club.guest(name) for name in NAMES]
    game = f"/api/games/{await club.begun(players, deals=[LAYDOWN])}"
    await north.do("bid", bid="PASS")
    await concede(players, 1)
    coach.early, points_lost = BLUNDER["decisions"], f"GET /api/players/{north.user['id']}/points"
    assert (await club.api(f"GET {game}/review/progress"))[0] == 404
    await club.api(f"POST {game}/mistakes", north)
    await coach.asked.get()
    assert [each["step"] for each in coach.judged] == [1]

    _, review = await club.api(f"GET {game}/review", north)
    assert (review["done"], review["hands"][0]["early"], len(review["costliest"])) == (0, True, 1)
    _, found = await club.api(f"GET {game}/mistakes", north)
    assert (found["done"], len(found["mistakes"])) == (0, 1)
    assert (await club.api(f"POST {game}/mistakes/1/1", north, move=None))[1]["answer"]["bid"] == "10H"
    assert (await club.api(f"GET {game}/review", east))[1]["hands"] == []
    assert (await club.api(points_lost))[1]["games"] == 0

    events = Client(club.url, north.token).events(f"{game}/review/progress")
    assert await anext(events) == {"done": 0, "total": 1, "early": 1}
    coach.will(BLUNDER)
    assert [each async for each in events][-1] == {"done": 1, "total": 1, "early": 0}
    assert "early" not in (await club.api(f"GET {game}/review", north))[1]["hands"][0]
    assert (await club.api(points_lost))[1]["games"] == 1


async def test_a_first_look_never_says_that_there_is_no_mistake(club, coach):
    players = [await club.guest(name) for name in NAMES]
    path = f"/api/games/{await club.finished(players)}/mistakes"
    await club.api(f"POST {path}", players[0])
    await coach.asked.get()
    summary = (await club.api(f"GET {path}", players[0]))[1]["summary"]
    assert summary == str(m.exercise.reviewing(done=0, total=1))


async def test_progress_is_told_by_another_process_and_to_only_so_many(networked, coach, monkeypatch):
    monkeypatch.setattr(reviews, "_QUIET_SECONDS", 600)
    monkeypatch.setattr(event_streams, "MOST_OPEN", 1)
    club = Club(networked)
    await club.open()
    async with running(club.config) as other:
        await club.api(f"POST {(path := await passed_up(club))}")
        await coach.asked.get()
        events = Client(other.url, "").events(f"{path}/progress")
        assert (await anext(events))["done"] == 0
        with pytest.raises(Refused, match="busy"):
            await anext(Client(other.url, "").events(f"{path}/progress"))
        coach.will(BLUNDER)
        assert [each["done"] async for each in events][-1] == 1
    await club.close()


async def test_a_server_compiles_ahead_only_if_it_is_told_to(club, coach):
    assert not coach.warmed.is_set()
    await club.restart(compile_ahead=True)
    await coach.warmed.wait()


async def test_a_failed_hand_is_tried_three_times_and_again_when_asked(either_club, coach):
    club, path = either_club, await passed_up(either_club)
    coach.will(Failure({}), WorkerFailed("It ended."), Failure({}))
    await club.api(f"POST {path}")
    review = await until_done(club, path)
    assert (review["failed"], review["hands"], coach.asked.qsize()) == ([1], [], 3)
    coach.will(Failure({}), BLUNDER)
    assert (await club.api(f"POST {path}"))[1]["done"] == 0
    review = await until_done(club, path)
    assert (review["failed"], review["lost"]) == ([], [300, 0, 0, 0])


async def test_a_review_that_the_first_release_stored_empty_is_made_again(club, coach):
    path = await passed_up(club)
    coach.will(BLUNDER | {"decisions": []}, BLUNDER)
    await club.api(f"POST {path}")
    assert (await until_done(club, path))["lost"] == [300, 0, 0, 0]


async def test_an_older_coachs_review_counts_until_asking_again_has_replaced_it(either_club, coach):
    club = either_club
    north, *_ = players = [await club.guest(name) for name in NAMES]
    game = f"/api/games/{await club.begun(players, deals=[LAYDOWN])}"
    await north.do("bid", bid="PASS")
    await concede(players, 1)

    async def points_lost():
        return (await club.api(f"GET /api/players/{north.user['id']}/points"))[1]["areas"][0]["points"]

    async def shown():
        review = await until_done(club, f"{game}/review")
        (mistake,) = (await club.api(f"GET {game}/mistakes", north))[1]["mistakes"]
        return review["outdated"], review["failed"], review["lost"][0], await points_lost(), mistake["prompt"]

    coach.will(OLD_BLUNDER)
    await club.api(f"POST {game}/review")
    old = ([1], [], 300, 300, "In hand 1 you passed, which cost about 300 points. Find a better bid.")
    assert await shown() == old
    assert (await club.api(f"POST {game}/review"))[1]["done"] == 0 and await points_lost() == 300
    coach.will(*[Failure({})] * reviews.MOST_ATTEMPTS)
    assert await shown() == old

    chance = {"cost": 0, "win_chance": {"better": 0.9, "made": 0.4, "noise": 0.02}}
    coach.will(BLUNDER | {"decisions": [PASSED | WEIGHED | chance]})
    await club.api(f"POST {game}/review")
    prompt = "In hand 1 you passed, which cut your chance of winning from 90% to 40%. Find a better bid."
    assert await shown() == ([], [], 0, 0, prompt)
    assert (await club.api(f"POST {game}/review"))[1]["done"] == 1


async def test_a_review_that_was_asked_for_before_the_clock_went_back_is_made(club, coach, monkeypatch):
    path = await passed_up(club)
    with monkeypatch.context() as patch:
        patch.setattr(reviews.Reviews, "_start", lambda _: None)
        await club.api(f"POST {path}")
    club.now -= 3_600_000
    coach.will(BLUNDER)
    assert (await until_done(club, path))["lost"] == [300, 0, 0, 0]


async def test_the_newest_review_goes_first_and_a_full_queue_sets_the_oldest_aside(
    either_club, coach, monkeypatch
):
    monkeypatch.setattr(reviews, "MOST_HANDS_WAITING", 3)
    club = either_club
    under_way, oldest, *_, newest = paths = [await passed_up(club) for _ in range(5)]
    for path in paths:
        await club.wait(1)
        assert (await club.api(f"POST {path}"))[0] == 202
        if path == under_way:
            await coach.asked.get()
    coach.will(*[BLUNDER] * 4)
    assert [await coach.asked.get() for _ in range(3)] == [newest, paths[3], paths[2]]
    assert (await until_done(club, oldest))["failed"] == [1]


async def test_a_players_points_come_from_their_own_reviewed_games_and_keep_private_ones(either_club, coach):
    club = either_club
    players = [await club.guest(name) for name in NAMES]
    for private in (False, True):
        table = await club.begun(players, deals=[LAYDOWN], private=private)
        await players[0].do("bid", bid="PASS")
        await concede(players, 1)
        coach.will(BLUNDER)
        await club.api(f"POST /api/games/{table}/review")
        await until_done(club, f"/api/games/{table}/review")
    await club.record(await club.finished(players))
    north, east = (f"GET /api/players/{player.user['id']}/points" for player in players[:2])
    for asker, count in ((players[0], 2), (players[0], 2), (players[1], 1), (None, 1)):
        _, lost = await club.api(north, asker)
        assert (lost["games"], [area["points"] for area in lost["areas"]]) == (count, [300 * count, 0, 0, 0])
    assert (await club.api(east, players[1]))[1]["games"] == 0


async def test_a_mistake_is_tried_again_with_its_answer_hidden_and_equal_moves_accepted(club, coach):
    north, east, *_ = players = [await club.guest(name) for name in NAMES]
    cards_dealt = as_json(deal(north="JK JH JD AH KH QH AS KS 9S 7H", kitty="5S 5C 4D"))
    path = f"/api/games/{await club.begun(players, deals=[cards_dealt])}/mistakes"
    await win_the_auction(players)
    await north.do("play", card="7H")
    await concede(players, 1)
    lead = {"step": 6, "move": {"label": "7♥", "card": "7H"}, "better": {"label": "J♥", "card": "JH"}}
    as_good = {"as_good": [{"label": "A♠", "card": "AS"}]}
    assert (await club.api(f"POST {path}", await club.guest("Nosy")))[0] == 403
    assert (await club.api(f"POST {path}", north))[1]["mistakes"] == []
    coach.will(BLUNDER | {"decisions": [PASSED | WEIGHED | lead | as_good]})
    await until_done(club, path.replace("mistakes", "review"))

    assert "no mistake of yours" in (await club.api(f"GET {path}", east))[1]["summary"]
    (mistake,) = (await club.api(f"GET {path}", north))[1]["mistakes"]
    assert str(m.form.the(value="7H")) in mistake["prompt"] and "Ten tricks" not in str(mistake)
    expected = {"JH": "right", "QH": "right", "KS": "right", "9S": "wrong", "7H": "wrong", "AC": "illegal"}
    for card, result in expected.items():
        _, verdict = await club.api(f"POST {path}/1/6", north, move={"command": "play", "card": card})
        assert verdict["result"] == result, card
    assert (await club.api(f"POST {path}/1/6", north, move=None))[1]["answer"]["card"] == "JH"
    assert (await club.api(f"POST {path}/1/6", east, move=None))[0] == 404
    lost = (await club.api(f"GET /api/players/{north.user['id']}/points"))[1]
    assert [area["area"] for area in lost["areas"] if area["points"]] == ["declaring"]


@pytest.mark.parametrize(
    ("bidding", "trend"),
    [
        ([300, 250, 350, 40, 0, 60], "improving"),
        ([0, 20, 0, 200, 260, 190], "worsening"),
        ([400, 0, 0, 0, 0, 30], "steady"),
        ([300, 250, 0, 0, 0], None),
    ],
)
def test_only_a_clear_change_is_a_trend(bidding, trend):
    lost = points.summarise([dict.fromkeys(points.AREAS, 0) | {"hands": 5, "bidding": n} for n in bidding])
    assert lost.trend == lost.areas[0].trend == trend


async def test_a_long_game_takes_no_more_room_in_the_queue_than_its_first_hands(club, coach, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_HANDS_WAITING", 2)
    monkeypatch.setattr(reviews, "PROMPT_HANDS", 1)
    players = [await club.guest(name) for name in NAMES]
    table = await club.begun(players, pace="instant")
    for _ in range(12):
        await players[0].until(lambda: players[0].view["to_act"] is not None)
        await players[players[0].view["to_act"]].do("bid", bid="PASS")
        await players[0].hear_all()
    await players[1].until(lambda: len(players[1].events("dealt")) == 4)
    await concede(players, 1)
    paths = [f"/api/games/{table}/review", await passed_up(club)]
    for path in paths:
        await club.api(f"POST {path}")
    assert (await club.api(f"GET {paths[0]}"))[1]["failed"] == []
