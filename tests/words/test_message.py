import json
import pickle

import pytest

from fivehundred_words import Message, either, m, sentences
from fivehundred_words.languages import nearest


@pytest.mark.parametrize(
    ("message", "english", "french"),
    [
        (m.form.the(value="AS"), "the ace of spades", "l’as de pique"),
        (m.form.the(value="QH"), "the queen of hearts", "la dame de cœur"),
        (m.form.index(value="TD"), "10♦", "10♦"),
        (m.form.short(value="10NT"), "10NT", "10SA"),
        (m.form.points(value=-40), "−40", "−40"),
        (m.form.ordinal(value=22), "22nd", "22e"),
        (m.form.tricks(value=0), "0 tricks", "0 levée"),
        (either("abc"), "a, b or c", "a, b ou c"),
        (sentences("A.", None, "B."), "A. B.", "A. B."),
        (m.event.dealt(dealer=1).naming(["Ada", "{o'x}#"]), "{o'x}# deals.", "{o'x}# brasse."),
        (m.news.host(name="a\ud800"), "a? is now the host.", "a? est maintenant l’hôte."),
        (Message("later.version"), "", ""),
    ],
)
def test_words(message, english, french):
    assert (str(message), message.text("fr")) == (english, french)


def test_a_message_is_stored_whole_but_for_its_names():
    message = sentences(m.event.dealt(dealer=1), m.prompt.reading(names=["Ada", m.prompt.you()]))
    stored = json.dumps(message.naming(["Cleo", "Dev"]).to_json())
    assert "Dev" not in stored
    assert Message.from_json(json.loads(stored)) == message == pickle.loads(pickle.dumps(message))


@pytest.mark.parametrize(
    ("wishes", "language"),
    [
        ("fr-CA", "fr"),
        ("FR", "fr"),
        ("fr_CA.UTF-8", "fr"),
        ("de-CH, fr;q=0.8, en;q=0.7", "fr"),
        ("fr;q=0.5,en-GB;q=0.9", "en"),
        ("fr;q=0", "en"),
        ("fry", "en"),
        ("*", "en"),
        ("C.UTF-8", "en"),
        ("../fr", "fr"),
        ("", "en"),
    ],
)
def test_the_nearest_language(wishes, language):
    assert nearest(wishes) == language
