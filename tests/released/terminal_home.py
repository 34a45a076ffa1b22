"""The terminal's own files, as a release leaves them: a profile, and an unfinished solo game."""

from tests.cli.terminal import Terminal
from tests.released.dumps import dump_sqlite, restore_sqlite

HEARD, MUTED = "Good evening", "Buy my socks"


async def fill(club, home):
    """Una has chosen rules and the bell, sits in a game, and has muted someone there."""
    players = await club.seated(3, private=True)
    flags = ["--server", club.url, "--name", "Una", "--rules", "australian, slam=no"]
    una = await start(home, *flags, "join", players[0].table)
    una.type("bell on", "mute East", "ready")
    for player in players:
        await player.do("table.ready")
    hand = await hand_shown(una)
    await players[0].do("chat", text=HEARD)
    await players[1].do("chat", text=MUTED)
    await players[0].sees_seat(3, present=False)

    solo = await start(home, "solo", "--partner", "steady", "--pace", "instant")
    await solo.expect("^Your turn")
    solo.type("hand")
    return {
        "solo hand": await hand_shown(solo),
        "hand": hand,
        "url": club.url,
        "profile": (home / "profile.json").read_text(),
        "solo": dump_sqlite(home / "solo"),
    }


def restore(home, kept, url):
    """A profile names its servers, and this one has another port."""
    restore_sqlite(home / "solo", kept["solo"])
    (home / "profile.json").write_text(kept["profile"].replace(kept["url"], url))


async def start(home, *arguments):
    return await Terminal.start(["--plain", *arguments], {"FIVEHUNDRED_HOME": str(home)})


async def hand_shown(terminal):
    """Its next line that lists the hand. The terminal is then closed."""
    line = (await terminal.expect("Your hand: .*"))[0]
    assert await terminal.finish() == (0, "")
    return line
