from tests.server.club import PASSWORD


async def test_a_newcomer_needs_the_code_however_it_is_typed_and_members_do_not(club):
    earlier = await club.member("Ada")
    assert not (await club.api("GET /api/server"))[1]["members_only"]
    await club.restart(invitation_code="Café-Friday")
    assert (await club.api("GET /api/server"))[1]["members_only"]
    for given in ({}, {"code": " "}, {"code": "cafe"}, {"code": "café-fridayy"}):
        status, answer = await club.api("POST /api/guests", name="Bo", **given)
        assert (status, answer["error"]["code"]) == (403, "invitation_needed")
    for code in ("Café-Friday", " cafe friday\r\n", "CAFÉFRIDAY)."):
        assert (await club.api("POST /api/guests", name="Bo", code=code))[0] == 201
    await club.window(earlier, watch=False)
    assert (await club.api("POST /api/sessions", username="Ada", password=PASSWORD))[0] == 201
