"""The audit must be able to fail. `python -m bench.faults --sabotage` shows it on a broken server."""

import copy

import pytest
import redis

from bench.faults import audit
from bench.faults.evidence import Evidence, Witnessed
from tests.server.club import Club
from tests.server.guests import play_until


@pytest.fixture
async def played(networked):
    club = Club(networked)
    await club.open()
    players = await club.game(pace="instant", rules="hands=1")
    await play_until(players, "over")
    table, witnessed = players[0].table, Witnessed()
    for update in players[0].updates:
        witnessed.see(update)
    await club.record(table)
    await club.go_home()
    await club.until_empty()
    await club.close()
    return Evidence({table: witnessed}), (await audit.archived(networked.database_url))[0]


async def test_the_audit_names_each_way_of_going_wrong(played, networked):
    evidence, record = played

    def kinds(*records):
        return {finding.partition(":")[0] for finding in audit.audit_games(evidence, list(records))}

    def doctored(change):
        changed = copy.deepcopy(record)
        change(changed["hands"][0])
        return changed

    assert kinds(record) == set()
    assert kinds() == kinds(record, record) == {"archive"}
    assert kinds(doctored(lambda hand: hand["plays"].insert(0, hand["plays"][0]))) == {"lost or doubled"}
    assert kinds(doctored(lambda hand: hand["plays"][5].update(by="bot"))) == {"timed out"}
    evidence.tables[record["id"]].acknowledged(0, {"turn": 1, "bid": "6S"})
    assert kinds(record) == {"lost or doubled"}
    evidence.tables[record["id"]].final_scores.clear()
    assert "stuck" in kinds(record)

    assert list(audit.audit_redis(networked.redis_url)) == []
    with redis.Redis.from_url(networked.redis_url) as client:
        client.persist(f"fh:log:{record['id']}")
    assert list(audit.audit_redis(networked.redis_url)) == [f"no expiry: fh:log:{record['id']}"]
