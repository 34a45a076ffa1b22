import asyncio

from fivehundred.question import Question
from fivehundred_server.workers.messages import Advice
from fivehundred_server.workers.pool import WorkerPool

HAND = "JK JH JD AH KH 7H AS 8S 6C 5D"


async def test_with_no_thinker_the_answer_is_an_estimate_and_says_so(club):
    status, advice = await club.api("POST /api/advice", hand=HAND, bids="6 spades, pass", scores="120, -40")
    chances = {choice["bid"]: choice["makes"] for choice in advice["choices"]}
    assert (status, advice["estimate"], advice["bid"][-1], chances["PASS"]) == (200, True, "H", None)
    assert 0.6 < chances[advice["bid"]] <= 1
    listed = {
        "hand": HAND.split(),
        "bids": ["6S", "PASS"],
        "scores": [120, "-40"],
        "rules": {"preset": "classic"},
    }
    assert await club.api("POST /api/advice", **listed) == (200, advice)
    assert not club.server.workers.started


async def test_a_bad_question_gets_its_cause_and_too_many_are_refused(club):
    await club.restart(rate_limits=True)
    answers = [await club.api("POST /api/advice", hand=HAND[3:]) for _ in range(61)]
    assert {(status, answer["error"]["id"]) for status, answer in answers[:60]} == {(400, "ask.hand_size")}
    assert (answers[60][0], answers[60][1]["error"]["id"]) == (429, "quota.advice")


async def test_a_draft_has_what_can_be_read_and_what_may_follow(club):
    _, draft = await club.api(
        "POST /api/advice/draft", hand="joker ♥AK", bids="9NT p 6S", kitty="?", rules="quebec"
    )
    assert (draft["hand"], draft["kitty"]) == (
        {"cards": ["JK", "AH", "KH"], "wanted": 10},
        {"cards": [], "wanted": 6},
    )
    assert [call["bid"] for call in draft["bids"]] == ["9NT", "PASS"]
    assert (draft["legal"], len(draft["pack"])) == (["PASS", "10S", "10C", "10D", "10H", "10NT"], 46)


class SlowWorker:
    pid = 1

    def __init__(self):
        self.asked, self.may_answer = [], asyncio.Event()
        self.ended = asyncio.get_running_loop().create_future()

    async def think(self, request):
        self.asked.append("table")
        return Advice(None, None)

    async def advise(self, question):
        self.asked.append("question")
        await self.may_answer.wait()
        return question.known.scores


async def test_questions_are_few_and_wait_behind_the_tables():
    pool, worker = WorkerPool(tasks=None, seconds=1, most=0), SlowWorker()
    running = asyncio.create_task(pool._run_jobs(worker))
    questions = [Question.read(HAND, scores=(score, 0)) for score in (0, 10, 20, 30, 40, 30)]
    waiting = [asyncio.create_task(pool.advise(question)) for question in questions]
    assert await waiting[4] is None
    while not worker.asked:  # noqa: ASYNC110
        await asyncio.sleep(0)
    move = pool.ask(questions[0].known, 1, 60)
    worker.may_answer.set()
    assert await asyncio.gather(*waiting) == [(0, 0), (10, 0), (20, 0), (30, 0), None, (30, 0)]
    assert await move
    assert worker.asked == ["question", "table", "question", "question", "question"]
    running.cancel()
