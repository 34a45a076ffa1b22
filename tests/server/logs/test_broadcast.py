import asyncio
from random import Random

from fivehundred_server.logs import broadcast
from fivehundred_server.logs.broadcast import Broadcast
from tests.server.guests import play_until


class Viewer:
    def __init__(self):
        self.heard, self.due = [], []

    def send(self, _, json):
        self.heard.append(json)


async def test_each_viewer_hears_just_what_was_posted_while_they_were_there_in_order(monkeypatch):
    monkeypatch.setattr(broadcast, "_GATHER_SECONDS", 0)
    monkeypatch.setattr(broadcast, "_GATHER_FOR_EACH", 0)
    random, watching, viewers, inside = Random(1), Broadcast(), [Viewer() for _ in range(36)], set()
    for number in range(5000):
        viewer, action = random.choice(viewers), random.randrange(5)
        if action == 0:
            watching.add(viewer)
            inside.add(viewer)
        elif action == 1:
            watching.discard(viewer)
            inside.discard(viewer)
            assert viewer.heard == viewer.due
        elif action == 2:
            watching.post(b"update", number)
            for each in inside:
                each.due.append(number)
        else:
            await asyncio.sleep(0)
    async with asyncio.timeout(5):
        while watching.waiting:  # noqa: ASYNC110
            await asyncio.sleep(0)
    assert all(viewer.heard == viewer.due != [] for viewer in viewers)


async def test_in_a_crowd_nothing_overtakes_and_a_spectator_can_sit_down(club, monkeypatch):
    monkeypatch.setattr(broadcast, "_FEW", 0)
    (host,) = await club.seated(1, pace="instant", rules="hands=1")
    watcher, sitter = await club.spectator(host.table), await club.spectator(host.table)
    await watcher.do("chat", text="Heard before its answer")
    assert len(watcher.messages("chat")) == 1
    await host.do("table.add_bot", seat=3)
    await sitter.do("table.join")
    await host.do("table.fill")
    for player in (host, sitter):
        await player.do("table.ready")
    await play_until([host, sitter], "over")
    await watcher.sees(phase="over")
    for guest in (watcher, sitter):
        numbers = [update["seq"] for update in guest.updates]
        assert numbers == sorted(numbers) and len(set(numbers)) == numbers[-1] - numbers[0] + 1
    assert not any(update["you"] for update in watcher.updates)
