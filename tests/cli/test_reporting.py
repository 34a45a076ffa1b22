"""Reports, the operator's rules and a ban, as both screens and the commands meet them."""

from fivehundred_cli.words.language import t
from fivehundred_server.protocol.operating import PolicyChange
from fivehundred_words import m
from tests.cli.tui.conftest import person_at  # noqa: F401
from tests.server.moderation.conftest import club  # noqa: F401

# ruff: noqa: F811


async def test_plain_mode_reports_and_says_the_way_on(club, fivehundred, invoke):
    rex = await club.guest("Rex Roy")
    table = (await rex.do("table.create", private=True, seat=0))["table"]
    await club.console.change_policy(PolicyChange(house_rules="Be kind.\nNo spam.", account_for_chat=True))
    ada = ("--server", club.url, "--name", "Ada")
    terminal = await fivehundred("join", table, *ada)
    terminal.type("report", "report rex roy", "report Rex Roy: he is, well, rude", "say hello", "about")
    assert await terminal.finish() == (0, "")
    refusal = t.about.how_to_register(refusal=str(m.operator_refusal.account_for_chat()))
    for line in (
        t.plain.whom(),
        t.report.how_to_type(typed="rex roy"),
        t.report.sent(),
        refusal,
        "  No spam.",
    ):
        assert line in terminal.lines
    (report,) = (await club.operate("GET /reports"))["reports"]
    assert (report["user"], report["text"]) == (rex.id, "he is, well, rude")

    await club.operate(f"PUT /users/{report['reporter']['id']}/ban")
    banned = await invoke("tables", *ada)
    assert banned.exit_code == 1
    assert banned.output.strip() == t.about.how_to_reach(refusal=str(m.refusal.banned_from_server()))
    assert t.about.no_contact() in (await invoke("about", "--server", club.url)).output


async def test_the_full_screen_reports_a_line_of_chat(club, person_at):
    rex, ada = await club.guest("Rex"), await person_at(club.url, "Ada")
    await ada.join((await rex.do("table.create", seat=0))["table"])
    await rex.do("chat", table=ada.table, text="[b]fool[/b]")
    async with ada.screen() as screen:
        await screen.see("Rex: [b]fool[/b]")
        await screen.press("escape", "t")
        await screen.click("Rex: “[b]fool[/b]”")
        await screen.see(t.report.what_happened(quoted=True))
        await screen.press("enter")
        await screen.see(t.report.sent()[:20])
    (report,) = (await club.operate("GET /reports"))["reports"]
    assert (report["user"], report["text"]) == (rex.id, "“[b]fool[/b]”")
