"""The rules and the glossary, in the server's words, and the keys."""

from collections.abc import Mapping

from .base_screen import BaseScreen
from .dialogs import PagesDialog, paragraphs

_KEYS = (
    ("Bid", "Arrows, or type it: 7 h, 8 n, 10 s. p is pass, m misère, o open misère. Enter makes the bid."),
    ("Discard", "← → move, Space marks a card, and Enter discards those marked."),
    ("Call", "With five players, the discard asks for a suit and then a card. g goes alone."),
    ("Play", "← → or s, c, d, h and j pick a card, and Enter plays it. Grey cards cannot be played now."),
    (
        "Mouse",
        "One click picks a bid or a card, and a second makes the move. Seats and buttons take a click.",
    ),
    ("Hint", "Where hints are on, i picks the expert's move and says why. Nobody else is told."),
    ("Seats", "Before the game, a seat's number opens it: sit there, add a bot, or remove who is there."),
    ("Partners", "Before the game, s lets the host swap two seats or draw for partners."),
    (
        "Menu",
        "Esc: claim, take back, concede, pause, stand-ins, mute, removing someone, the bell, and leaving.",
    ),
    ("Quit", "Ctrl+C, anywhere. Your seat is kept."),
)


async def show_rules(screen: BaseScreen, rules: Mapping[str, object] | None) -> None:
    book = await screen.attempt(screen.session.rulebook(rules))
    if book is None or not screen.is_active:
        return
    sections = [(section["title"], section["text"]) for section in book["sections"]]
    if book["house_rules"]:
        sections.insert(0, ("House rules", f"Unlike classic: {'; '.join(book['house_rules'])}."))
    glossary = [(entry["title"], entry["text"]) for entry in book["glossary"]]
    screen.app.push_screen(
        PagesDialog(
            "How to play",
            {
                "Rules": paragraphs(sections),
                "Glossary": paragraphs(glossary, run_in=True),
                "Keys": paragraphs(_KEYS),
            },
        )
    )
