"""Guests, and waiting for what they hear."""

import asyncio

from fivehundred_client import Client, create_guest


async def guest(url, name, **options):
    client = Client(url, (await create_guest(url, name))["token"], **options)
    await client.connect()
    return client


async def hear(client, kind, matches=lambda data: True):
    async with asyncio.timeout(30):
        async for message in client:
            if message.kind == kind and matches(message.data):
                return message.data
    raise AssertionError(f"The client closed before any {kind}.")


async def start_game(clients, **settings):
    """The clients sit from North on, with bots in the other seats."""
    settings = {"private": True, "pace": "instant"} | settings
    table = (await clients[0].send("table.create", **settings))["table"]
    for seat, client in enumerate(clients):
        await client.send("table.join", table=table, seat=seat)
    if len(clients) < 4:
        await clients[0].send("table.fill", table=table)
    for client in clients:
        await client.send("table.ready", table=table)
    return table
