import gzip
import re

import aiohttp
from yarl import URL

from fivehundred_words import m
from tests.server.guests import http

BROWSER = {"Accept": "text/html,*/*"}


async def test_a_link_opens_whatever_the_sentence_stuck_to_it(club):
    (north,) = await club.seated(1)
    table = north.table
    invite, spelt = f"/t/{table}", f"{table[:5]}-{table[5:]}".upper()
    meant = {
        **{
            invite + end: invite
            for end in ("/", ".", ")", ").", "/)", "!", "%3E", "%E2%80%A6", ",%20see%20you")
        },
        f"/T/{spelt}": invite,
        f"/{invite}": invite,
        f"{invite}/?code=a%20b": f"{invite}?code=a%20b",
        f"/g/{table}.": f"/g/{table}",
        "/leaders/": "/leaders",
        "/u/Zo%C3%AB/": "/u/Zo%C3%AB",
        "/).": "/",
    }
    for path, location in meant.items():
        async with aiohttp.request("GET", URL(club.url + path, encoded=True), allow_redirects=False) as reply:
            assert (reply.status, reply.headers.get("Location")) == (302, location), path
    assert (await http("GET", f"{club.url}{invite})"))[0] == 200


async def test_a_browser_gets_a_page_at_any_unknown_address_and_a_program_gets_json(club, tmp_path):
    assert await http("GET", f"{club.url}/nothing", headers=BROWSER) == (404, f"{m.lobby.no_such_page()}\n")
    (tmp_path / "index.html").write_text("<p>The page")
    await club.restart(page_dir=tmp_path)
    for path in ("/nothing", "/t/", "/t/zzzzzzzzzz", "/t/a/b", "/assets/old.js", "/api/no", "//example.org"):
        assert await http("GET", club.url + path, headers=BROWSER) == (404, "<p>The page"), path
        status, answer = await http("GET", club.url + path)
        assert (status, answer["error"]["code"]) == (404, "not_found")


async def test_the_page_comes_in_the_chosen_language_or_the_browsers_and_names_its_words(club, tmp_path):
    (tmp_path / "assets").mkdir()
    for name in ("index.html", "a.webmanifest", "assets/en-first-1.js", "assets/fr-first-2.js"):
        (tmp_path / name).write_text("{{common.title}}</head>")
    await club.restart(page_dir=tmp_path)
    for cookie, language, words in (
        ("", "fr", "fr-first-2"),
        ("xx", "fr", "fr-first-2"),
        ("en", "en", "en-first-1"),
    ):
        headers = {"Accept-Language": "de, fr-CA;q=0.8", "Cookie": f"fivehundred-language={cookie}"}
        title = m.common.title().text(language)
        script = f'<script type="module" crossorigin src="/assets/{words}.js"></script>'
        for path, expected in (("/", f"{title}{script}</head>"), ("/a.webmanifest", f"{title}</head>")):
            async with aiohttp.request("GET", club.url + path, headers=headers) as reply:
                assert await reply.text() == expected


async def test_every_screen_but_the_first_names_the_tables_code_too(club, tmp_path):
    scripts = ["en-first-1.js", "table-2.js", "table-2.css", "en-table-3.js"]
    (tmp_path / "assets").mkdir()
    for name in ("index.html", "assets/fr-table-4.js", *(f"assets/{script}" for script in scripts)):
        (tmp_path / name).write_text("</head>")
    await club.restart(page_dir=tmp_path)
    (host,) = await club.seated(1)
    for path, expected in (("/", scripts[:1]), ("/more", scripts), (f"/t/{host.table}", scripts)):
        async with aiohttp.request("GET", club.url + path) as reply:
            assert re.findall(r'/assets/(.+?)"', await reply.text()) == expected


async def test_a_built_file_is_compressed_cached_and_under_the_policy(club, tmp_path):
    built = tmp_path / "page"
    (built / "assets").mkdir(parents=True)
    for name in ("index.html", "worker.js", "assets/a.js", "../secret.js"):
        (built / name).write_text("plain")
    (built / "assets/a.js.gz").write_bytes(gzip.compress(b"zipped"))
    await club.restart(page_dir=built)

    async def get(path, **headers):
        async with aiohttp.request("GET", URL(club.url + path, encoded=True), headers=headers) as reply:
            return reply, await reply.text()

    reply, text = await get("/assets/a.js")
    assert text == "zipped" and reply.content_type.endswith("/javascript")
    assert "immutable" in reply.headers["Cache-Control"]
    assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
    assert (await get("/assets/a.js", **{"If-None-Match": reply.headers["ETag"]}))[0].status == 304
    assert (await get("/assets/a.js", **{"Accept-Encoding": "identity"}))[1] == "plain"
    assert (await get("/worker.js"))[0].headers["Cache-Control"] == "no-cache"
    assert (await get("/assets/..%2F..%2Fsecret.js"))[0].status == 404
