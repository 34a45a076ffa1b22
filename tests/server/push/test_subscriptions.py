from fivehundred_server.protocol import limits
from fivehundred_server.protocol.push import PushNotice
from fivehundred_words import m
from tests.server.club import PASSWORD
from tests.server.guests import Guest
from tests.server.push_service import encoded

NOTICE = PushNotice(title=m.invite.to_play(name="Ada"), body="", path="/t/x", tag="x")


async def is_told(club, user, phone):
    club.now += 1
    await club.server.notices.owe(str(club.now), [user.id], NOTICE)
    return bool(await phone.received())


async def endpoints_of(club, user):
    return [each["endpoint"] for each in (await club.api("GET /api/me/export", user))[1]["subscriptions"]]


async def test_only_the_browsers_own_services_and_real_keys_are_taken(club, push):
    """Nothing is owed here, so nothing is sent."""
    ada, good = await club.guest(), push.phone("").subscription

    async def refusal(**changes):
        _, answer = await club.api("POST /api/me/push", ada, **good | changes)
        return answer.get("error", {}).get("id")

    for endpoint in (
        "",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://example.org\\@fcm.googleapis.com/a",
        "https://example.org/.push.apple.com/a",
        "https://example.org#.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://storage.googleapis.com/a",
        "https://web.pu\u017fh.apple.com/a",
        "https://127.0.0.1/a",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com/" + "a" * limits.ENDPOINT_LENGTH,
    ):
        assert await refusal(endpoint=endpoint) == "push.bad_endpoint", endpoint
    for keys in ({"p256dh": encoded(b"\4" + bytes(64))}, {"p256dh": ""}, {"auth": "é"}, {"auth": "YWJj"}):
        assert await refusal(keys=good["keys"] | keys) == "push.bad_key", keys
    assert await endpoints_of(club, ada) == []

    taken = [
        "https://fcm.googleapis.com/fcm/send/a:b_c-d",
        "https://android.googleapis.com/gcm/send/a",
        "https://jmt17.google.com/fcm/send/a",
        "https://updates.push.services.mozilla.com:443/wpush/v2/a=",
        "https://web.push.apple.com/a",
        "https://wns2-BY3p.notify.windows.com/w/?token=a%2b%2fb%3d",
    ]
    for endpoint in taken:
        club.now += 1
        assert (
            await refusal(endpoint=endpoint, keys={n: key + "=" for n, key in good["keys"].items()}) is None
        )
    assert await endpoints_of(club, ada) == taken


async def test_a_subscription_follows_its_device_and_ends_with_it(either_club, push, monkeypatch):
    club = either_club
    ada, guest, ben = await club.member("Ada"), await club.guest(), await club.guest("Ben")
    laptop, phone = await push.subscribe(ada), await push.subscribe(guest)

    signed_in = Guest(**(await club.api("POST /api/sessions", guest, username="Ada", password=PASSWORD))[1])
    assert await is_told(club, ada, phone)
    await club.api("DELETE /api/sessions/current", signed_in)
    assert not await is_told(club, ada, phone)
    assert len(laptop.take()) == 2

    await push.subscribe(await club.signed_in("Ada"), phone=phone)
    await club.api("POST /api/me/password", ada, password=PASSWORD, new_password=PASSWORD)
    await club.api("DELETE /api/me/push", ben, endpoint=laptop.endpoint)
    assert await endpoints_of(club, ada) == [laptop.endpoint]

    # What Ada is still owed does not go to the next person at her laptop.
    laptop.answers.append(503)
    assert not await is_told(club, ada, laptop)
    await push.subscribe(ben, phone=laptop)
    club.now += 60_000
    assert not await is_told(club, ada, laptop)
    assert await is_told(club, ben, laptop)
    await club.api("DELETE /api/me/push", ben, endpoint=laptop.endpoint)
    assert not await is_told(club, ben, laptop)

    monkeypatch.setattr(limits, "SUBSCRIPTIONS_PER_USER", 1)
    await push.subscribe(ben, phone=laptop)
    await push.subscribe(ben, phone=phone)
    assert await endpoints_of(club, ben) == [phone.endpoint]
    await club.api("DELETE /api/me", ben)
    assert not await is_told(club, ben, phone)
