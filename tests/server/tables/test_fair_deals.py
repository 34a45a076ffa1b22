from hashlib import sha256

from fivehundred import verify
from tests.server.club import NAMES, concede
from tests.server.guests import play_until


async def test_the_commitment_comes_before_anyone_sits_and_the_secret_only_with_the_record(either_club):
    club = either_club
    players = [await club.guest(name) for name in NAMES]
    table = (await players[0].do("table.create", pace="instant", rules="hands=2"))["table"]
    watcher = await club.spectator(table)
    assert watcher.view["seats"] == [None] * 4
    for seat, player in enumerate(players):
        await player.do("table.join", table=table, seat=seat)
        await player.do("table.ready", **({"entropy": f"Ab{seat}"} if seat else {}))
    await play_until(players, "over")
    _, record = await club.record(table)
    shuffle = record["shuffle"]
    assert sha256(bytes.fromhex(shuffle["secret"])).hexdigest() == watcher.updates[0]["view"]["commitment"]
    assert shuffle["entropy"] == [None, "Ab1", "Ab2", "Ab3"]
    assert verify(record).outcome
    assert not any(shuffle["secret"] in str(guest.heard) for guest in (*players, watcher))


async def test_a_rematch_has_a_secret_of_its_own(club):
    players = await club.game()
    revealed = players[0].view["commitment"]
    await concede(players, 1)
    players[0].table = (await players[0].do("table.rematch", ready=False))["table"]
    assert players[0].view["commitment"] != revealed and not players[0].view["seats"][0]["ready"]


async def test_entropy_is_hexadecimal(club):
    (north,) = await club.seated(1)
    for entropy in ("", "a,b", "f" * 65, "ab\n"):
        assert await north.refused("table.ready", entropy=entropy) == "bad_request"
