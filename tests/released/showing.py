"""What a server shows of its stored data, through its public routes and commands alone."""

import json
from contextlib import AsyncExitStack, asynccontextmanager

from fivehundred_client import Client, Refused
from fivehundred_client.web import request
from tests.server.club import Club


@asynccontextmanager
async def serving(backend, now):
    """The URL of a server whose clock stands still."""
    club = Club(backend)
    club.now = now
    await club.open()
    try:
        yield club.url
    finally:
        await club.close()


@asynccontextmanager
async def connected(url, data, users):
    async with AsyncExitStack() as stack:
        yield [await stack.enter_async_context(Client(url, data["tokens"][id], protocol=2)) for id in users]


async def answers(url, data):
    """The answer to each of the data's `questions`: a path, and after it the id of any user who asks."""
    found = {}
    for question in data["questions"]:
        path, _, user = question.partition(" ")
        try:
            found[question] = await request(url, path, token=data["tokens"].get(user))
        except Refused as refusal:
            found[question] = {"refused": refusal.code}
        # Each store has an order of its own for equal ratings.
        found[question].get("leaders", []).sort(key=lambda row: (-row["rating"], row["player"]["id"]))
    return found


async def first_updates(clients, table):
    """What each is shown of a table, as they come to it in turn."""
    shown = []
    for client in clients:
        await client.send("table.watch", table=table)
        while not ((update := (await client.next()).update) and "history" in update):
            pass
        shown.append(json.loads(json.dumps({part: update[part] for part in ("view", "you", "history")})))
    return shown
