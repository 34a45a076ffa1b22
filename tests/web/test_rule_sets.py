"""House rules are chosen in the form, kept, sent as a link and printed."""

import re

from playwright.async_api import expect

from fivehundred import Bid, Rules
from fivehundred_words import m
from tests.web.browsing import PHONE

NAME = "<b>Nan’s</b> & co."
LONGEST = (
    "australian, 2 players, misere 130 by points, open misere 230 by points, open_misere_after=seven, "
    "misere=any, discard the joker, joker_follow=not_renounced, joker_lead=not_renounced, "
    "auction=suit_change, any raise, no ace no face, same dealer, all pass no trumps, failed=to_defenders, "
    "win=contract_capped, 12 hands, thrown_in=counts"
)


async def unfold(visitor, *titles):
    for title in titles:
        await visitor.touch(visitor.page.locator("summary", has_text=str(title)))


async def test_rules_are_chosen_kept_and_sent_to_a_friend(visit):
    ada = await visit("/rules", size=PHONE)

    async def choose(name, value):
        await ada.page.locator(f"select[name={name}]").select_option(value)

    await choose("preset", '"new_zealand"')
    await unfold(ada, m.lobby.house_rules(), m.option.group(group="auction"), m.option.group(group="misere"))
    await choose("last_raise", "false")
    await expect(ada.page.locator("select[name=raise_to]")).to_have_count(0)
    for name, value in (("misere", '"after_seven"'), ("misere_rank", '"by_points"'), ("misere_value", "130")):
        await choose(name, value)
    await ada.sees(m.error.after_seven_and_value())
    await choose("misere", '"any"')
    await ada.sees(m.rulebook.ranks_between(bid=Bid.MISERE, lower=Bid("6NT"), higher=Bid("7S")), ".rule")
    await ada.press(str(m.rule_sets.put_back(usual=m.option.last_raise_label(value=True))))
    await unfold(ada, m.rule_sets.keep_or_send())
    await ada.page.get_by_label(str(m.rule_sets.name())).fill(NAME)
    await ada.press("Keep")
    await expect(ada.page.locator("select[name=preset] :checked")).to_have_text(NAME)
    await ada.check_screen()
    link = await ada.page.get_by_label(str(m.rule_sets.link())).input_value()
    assert Rules.parse(link) == Rules.parse("new zealand, misere any, misere 130 by points")

    ben = await visit(link[link.index("/rules") :] + ".", size=PHONE)
    await expect(ben.page.get_by_role("heading", name=NAME)).to_be_visible()
    await expect(ben.page.locator(".bid-ladder li").nth(5)).to_contain_text("130")
    await ben.check_screen()
    await ben.press("Keep", str(m.rule_sets.play()), str(m.lobby.change()))
    await expect(ben.page.get_by_role("radio", name=NAME)).to_be_checked()


async def test_the_longest_rules_print_on_one_page(visit):
    ada = await visit(f"/rules?rules={Rules.parse(LONGEST).to_text()}", locale="fr-CA")
    await expect(ada.page.locator(".bid-ladder")).to_be_visible()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", await ada.page.pdf(format=paper))) == 1
