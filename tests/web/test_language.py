import re

from fivehundred_words import m


async def test_the_browsers_language_holds_until_another_is_chosen_and_only_its_words_are_fetched(visit):
    ada = await visit("/", locale="fr-CA")

    async def is_in(language):
        await ada.sees(m.lobby.with_friends().text(language))
        assert await ada.page.title() == m.common.title().text(language)
        fetched = await ada.page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
        assert re.findall(r"/([a-z]+)-first-", " ".join(fetched)) == [language]

    await is_in("fr")
    await ada.page.get_by_label(m.lobby.language().text("fr")).select_option(label=str(m.language.name()))
    await is_in("en")

    await ada.page.route("**/*-first-*", lambda route: route.abort())
    await ada.go("/rules")
    await ada.sees(str(m.lobby.not_loaded()))
