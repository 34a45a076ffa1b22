"""The rules and the glossary, in the server's words, and the keys."""

from collections.abc import Iterable, Mapping

from rich.text import Text

from fivehundred_words import joined, m

from ..words.language import t
from ..words.table import describe_house_rules
from ..words.text import harmless
from .base_screen import BaseScreen
from .dialogs import PagesDialog
from .palette import GOLD


async def show_rules(screen: BaseScreen, rules: Mapping[str, object] | None) -> None:
    book = await screen.session.rulebook(rules)
    bids = joined((m.lobby.bid_value(**rung) for rung in book["bids"]), "list.comma")
    sections = _titled((each["title"], each["text"]) for each in book["sections"])
    after = "\n\n".join(map(harmless, ["", t.lobby.ladder(bids=bids), *screen.session.about_sets(book)]))
    house_rules = Text(f"{harmless(describe_house_rules(book['house_rules']))}\n\n")
    pages = {
        t.common.rules(): house_rules + sections + after,
        t.lobby.glossary(): _titled(((each["title"], each["text"]) for each in book["glossary"]), "  ", "\n"),
        t.lobby.keys(): _titled(each.partition("\n")[::2] for each in t.lobby.keys_page().split("\n\n")),
    }
    if screen.is_active:
        screen.app.push_screen(PagesDialog(t.lobby.how_to_play(), dict(pages)))


def _titled(parts: Iterable[tuple[str, str]], after_title: str = "\n", between: str = "\n\n") -> Text:
    titled = (
        Text.assemble((harmless(title), f"bold {GOLD}"), after_title, harmless(text)) for title, text in parts
    )
    return Text(between).join(titled)
