"""The tables and games that a release leaves in its stores. Only `record.py` runs this.

Each unfinished game is short and waits for a person, so that it can be played out on a clock that is still.
"""

import asyncio
from random import Random

from fivehundred import Rules
from tests.server.club import PASSWORD, concede, win_the_auction
from tests.server.guests import Guest, play_until

SHORT = {"pace": "instant", "rules": {"hands": 1}}
# Enough for a log to be given a snapshot.
PAUSES = 500
# North speaks first, and cannot lose a trick in hearts.
LAYDOWN = "JK JH JD AH KH QH TH 9H 8H 7H"


def set_deal(seed, dealer=3, north="", preset="classic"):
    named = north.split()
    rest = sorted(card.value for card in Rules.from_dict({"preset": preset}).pack if card.value not in named)
    Random(seed).shuffle(rest)
    pack = named + rest
    return {"dealer": dealer, "hands": [pack[n : n + 10] for n in range(0, 40, 10)], "kitty": pack[40:]}


async def fill(club):
    """Gives each table's id and users, by name. Those that need time to pass come first."""
    tables = {}

    async def keep(name, guests):
        tables[name] = {"id": guests[0].table, "users": [guest.id for guest in guests]}
        await club.record(guests[0].table)  # Asking for a finished game files it.

    for make in (
        _timed_out, _expired, _stalled, _mid_hand, _paused, _offer_standing, _rematched, _quick,
        _bots_only, _moderated, _signed_in, _deleted, _reviewed, _practice,
    ):  # fmt: skip
        await keep(make.__name__[1:], await make(club))
    members = [await club.member(name) for name in ("Ivy", "Jo", "Kit", "Lee", "Mo", "Noor")]
    for number in range(2, 7):
        await keep(f"rated_for_{number}", await _rated(club, members[:number]))
        await keep(f"snapshot_for_{number}", await _snapshot(club, number))
    await club.begun(members[:4], rated=True, **SHORT)
    await _moves(members[:4], 3)
    await keep("rated_and_unfinished", members[:4])
    return tables


async def _moves(players, count):
    for _ in range(count):
        await players[0].hear_all()
        await players[0].until(lambda: players[0].view["to_act"] is not None)
        await players[players[0].view["to_act"]].move()
    await asyncio.gather(*(player.hear_all() for player in players))


async def _offer(players, seat, kind, accept=True):
    await players[seat].do("offer", kind=kind)
    offer = players[seat].view["offer"]
    for answerer in offer["waiting_for"] if accept else offer["waiting_for"][:1]:
        await players[answerer].do("answer", offer=offer["id"], accept=accept)


async def _timed_out(club):
    """A restart, a clock that ran out, a host who left, and a stranger who awaits that seat."""
    players = await club.game(turn_seconds=20, pace="instant", rules={"hands": 2})
    await club.restart(down_for=60_000)
    north, *others = [await club.window(player) for player in players]
    await club.wait(seconds=25)
    await north.do("table.leave")
    await others[0].do("table.configure", spectators=True)
    stranger = await club.guest("Stranger")
    await stranger.do("table.join", table=north.table)
    for guest in (north, *others, stranger):
        await guest.close()
    await club.until_empty()
    return [*others, stranger]


async def _expired(club):
    (host,) = await club.seated(1)
    await host.do("table.leave")
    await club.wait(seconds=61)
    return [host]


async def _stalled(club):
    players = await club.game(private=True, **SHORT)
    await club.wait(seconds=121)
    return players


async def _mid_hand(club):
    """In the second hand of three, after an evening of interruptions. The third is yet to be shuffled."""
    deals = [set_deal(1, 3, LAYDOWN)]
    players = await club.seated(3, private=True, pace="relaxed", rules={"hands": 3}, deals=deals)
    north, east, south = players
    await north.do("table.add_bot", seat=3, level="novice")
    await south.do("table.change_seat", seat=3)
    await north.do("table.remove", seat=2)
    await south.do("table.change_seat", seat=2)
    await north.do("table.configure", name="Friday night", hints=True)
    players.append(await club.guest("West"))
    await players[3].do("table.join", table=north.table)
    for seat, player in enumerate(players):
        await player.do("table.ready", entropy=f"{seat}abc")
    await north.sees(phase="auction")
    await east.do("chat", text="Good luck, Zoë")
    await win_the_auction(players, discards=deals[0]["kitty"])
    await _moves(players, 5)
    await _offer(players, 0, "take_back")
    await _offer(players, 1, "concede", accept=False)
    await north.do("offer", kind="claim")
    await club.wait(seconds=31)
    await _moves(players, 4)
    await _offer(players, 0, "claim")
    for player in players:
        await player.do("table.go_on")
    await north.sees(phase="auction")
    await _moves(players, 11)
    await south.do("table.pause")
    await south.do("table.stand_in", seat=2)
    await south.do("table.back")
    await south.do("table.resume")

    await club.api("POST /api/me/name", east, name="Zoë")
    await east.close()
    await north.sees_seat(1, present=False)
    players[1] = await club.window(east)
    await players[3].close()
    await north.sees_seat(3, present=False)
    players[3] = await club.guest("West's phone")
    for accept in (False, True):
        await players[3].do("table.ask_seat", table=north.table, seat=3)
        await north.do("table.answer_seat", seat=3, user=players[3].id, accept=accept)
    await _moves(players, 4)
    return players


async def _paused(club):
    deals, rules = [set_deal(2, 3, "JK", "australian")], {"preset": "australian", "hands": 1}
    players = await club.game(private=True, pace="instant", rules=rules, deals=deals)
    await win_the_auction(players, "7NT", discards=None)
    await players[0].do("discard", cards=deals[0]["kitty"], joker_suit="H")
    await _moves(players, 2)
    await players[1].do("table.pause")
    return players


async def _offer_standing(club):
    rules = {"preset": "american", "hands": 1}
    players = await club.game(pace="instant", rules=rules, deals=[set_deal(3, preset="american")])
    await players[0].do("bid", bid="7S")
    await players[1].do("offer", kind="concede")
    return players


async def _rematched(club):
    players = await club.game(**SHORT)
    await play_until(players, "over")
    await players[0].do("table.rematch", partners="rotate")
    return players


async def _quick(club):
    guest = await club.guest("Hasty")
    guest.table = (await guest.do("table.quick", rules="classic, misere=off, hands=1"))["table"]
    await guest.do("table.add_bot", seat=2, level="expert")
    await guest.do("table.configure", pace="instant")
    return [guest]


async def _bots_only(club):
    host = await club.guest("Onlooker")
    await host.do("table.watch", table=(await host.do("table.create", **SHORT))["table"])
    await host.do("table.fill")
    await host.sees(phase="over")
    return [host]


async def _moderated(club):
    """A waiting room with a draw, a swap, a ban that stands and one that does not, and a fifth seat."""
    players = await club.seated(deals=[], **SHORT)
    host = players[0]
    await host.do("table.draw")
    await host.do("table.swap", seats=[1, 2])
    for _ in range(2):
        pest = await club.spectator(host.table)
        await host.do("table.remove", user=pest.id)
    await host.do("table.readmit", user=pest.id)
    fifth = await club.guest("Fifth")
    for accept in (False, True):
        await fifth.do("table.knock", table=host.table)
        await host.do("table.answer_knock", user=fifth.id, accept=accept)
    return [*players, fifth]


async def _signed_in(club):
    """A guest's seat has gone to their account."""
    await club.member("Adelaide")
    players = await club.game(**SHORT)
    await _moves(players, 6)
    _, answer = await club.api("POST /api/sessions", players[1], username="Adelaide", password=PASSWORD)
    players[1] = await club.window(Guest(**answer), watch=False)
    await players[1].do("table.watch", table=players[0].table)
    return players


async def _deleted(club):
    players = await club.game(**SHORT)
    await play_until(players, "over")
    await club.record(players[0].table)
    await club.api("DELETE /api/me", players.pop())
    return players


async def _reviewed(club):
    """North, who cannot lose a trick, passes, and the coach has had its say."""
    players = await club.game(private=True)
    await players[0].do("bid", bid="PASS")
    await _moves(players, 2)
    await concede(players, 1)
    path = f"/api/games/{players[0].table}/review"
    await club.api(f"POST {path}")
    while (review := (await club.api(f"GET {path}"))[1])["done"] < review["total"]:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    return players


async def _practice(club):
    players = await club.game(**SHORT)
    await play_until(players, "over")
    north = players[0]
    again = (await club.api(f"GET /api/games/{north.table}/hands/1"))[1]["again"]
    again["practice"] |= {"step": 9, "levels": ["steady"] * 4}
    north.table = (await north.do("table.create", **again | {"seat": 0, "pace": "instant"}))["table"]
    await north.until(lambda: north.updates and north.you["legal"])
    return [north]


async def _rated(club, members):
    await club.begun(members, rated=True, pace="instant", rules={"players": len(members), "hands": 1})
    await play_until(members, "over")
    return members


async def _snapshot(club, number):
    """In the second hand's play, with moves both before the snapshot and after it."""
    players = [await club.guest(f"Player {seat + 1}") for seat in range(number)]
    await club.begun(players, private=True, pace="instant", rules={"players": number, "hands": 2})
    first = players[0]
    while not first.events("hand_scored"):
        await _moves(players, 1)
    await _moves(players, number)
    contractor = players[first.view["to_act"]]
    legal, hand = contractor.you["legal"], contractor.you["hand"]
    call = {"call": legal["calls"][0]} if "calls" in legal else {}
    await contractor.do("discard", cards=[card for card in hand if card != "JK"][: legal["discard"]], **call)
    await _moves(players, number + 1)
    for _ in range(PAUSES):
        await first.do("table.pause")
        await first.do("table.resume")
    await _moves(players, 2)
    return players
