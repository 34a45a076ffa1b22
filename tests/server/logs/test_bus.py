"""Messages between processes, and what an idle process asks of Redis."""

import asyncio
from contextlib import asynccontextmanager

import pytest
import redis

from fivehundred_server.clock import HOUR, system_clock
from fivehundred_server.logs.bus import Bus, Message, Missed
from fivehundred_server.logs.log import MOST_FOLLOWED
from fivehundred_server.logs.runtime import Runtime
from fivehundred_server.protocol.refusals import BadRequest, Forbidden, Unavailable
from fivehundred_server.store.interface import BUS
from fivehundred_server.store.redis import scripts
from fivehundred_server.store.redis.store import RedisStore, _digest
from tests.server.club import Club


class Count(Message, frozen=True):
    number: int


@asynccontextmanager
async def process(backend, handler=None):
    """A bus, and a queue of what it has handled."""
    runtime, heard = Runtime(RedisStore(backend.redis_url), system_clock, HOUR), asyncio.Queue()
    bus = Bus.of(runtime)
    bus.on(Count, handler or heard.put)
    bus.on(Missed, heard.put)
    await runtime.store.open(runtime)
    await bus.start()
    await runtime.beat()
    await bus.wake()
    while heard.qsize():  # Starting counts as having missed some.
        assert heard.get_nowait() == Missed()
    try:
        yield bus, heard
    finally:
        await runtime.tasks.close()
        runtime.close()
        await runtime.store.close()


async def test_every_process_hears_every_message_in_one_order_and_the_log_stays_short(networked):
    async with process(networked) as (one, first), process(networked) as (other, second):
        for number in range(0, 120, 2):
            await asyncio.gather(one.send(Count(number)), other.send(Count(number + 1)))
        heard = [[(await queue.get()).number for _ in range(120)] for queue in (first, second)]
        assert heard[0] == heard[1] and sorted(heard[0]) == list(range(120))
        assert len(await one.runtime.store.read(BUS, 0)) == MOST_FOLLOWED


async def test_a_lost_notice_is_found_by_the_heartbeat_and_a_lost_log_is_owned_up_to(networked):
    async with process(networked) as (one, _), process(networked) as (deaf, heard):
        deaf.runtime.store.listen(BUS, False)
        await one.send(Count(1))
        await deaf.runtime.beat()
        assert await heard.get() == Count(1)

        with redis.Redis.from_url(networked.redis_url) as client:
            client.flushdb()
        await deaf.runtime.beat()
        assert await heard.get() == Missed()


async def test_a_question_is_answered_by_all_after_any_outage_and_a_refusal_is_passed_on(networked):
    failures = [Unavailable()]

    async def double(count):
        if failures:
            raise failures.pop()
        return 2 * count.number

    async with process(networked, double) as (one, _), process(networked, double):
        assert await one.ask(Count(4), int, 20) == ([8, 8], True)
        failures.append(Forbidden("No."))
        with pytest.raises(BadRequest, match="No"):
            await one.ask(Count(4), int, 20)


async def test_an_idle_server_asks_redis_for_nothing_but_its_heartbeat(networked, monkeypatch):
    club = Club(networked)
    await club.open(heartbeat=20)
    pipeline, sent, only_beats = club.server.store._pipeline, [], asyncio.Event()
    call = pipeline.call

    def noting(command, part=None):
        sent.append(command[:2])
        if sent[-20:] == [("EVALSHA", _digest(scripts.HEARTBEAT))] * 20:
            only_beats.set()
        return call(command, part)

    monkeypatch.setattr(pipeline, "call", noting)
    async with asyncio.timeout(20):
        await only_beats.wait()
    await club.close()
