"""Reading house rules as people type them: `australian, no misere, 8 hands`, or `québec, chelem=non`.

Every phrase that sets something is listed, in every language, and a text is a run of them. So a text that
can be cut into phrases in two ways is noticed, and is not guessed at.
"""

import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from itertools import product, takewhile
from urllib.parse import parse_qs

from fivehundred_words import Message, Text, either, m
from fivehundred_words.typed import fold_text, languages, spellings

from .errors import InvalidRules
from .notation import quoted
from .options import OPTIONS, PRESETS, Choice, Option, Value

Words = tuple[str, ...]
Settings = tuple[tuple[str, Value], ...]

_MOST_WORDS = 400
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_WORD = re.compile(r"(?<!\w)-\d+|\d+\.\d+|[^\W\d_]{4,}(?=\d)|[=:,;]|[^\s=:,;._'\"“”‘’«»()!•–—\ufeff-]+")
_THOUSAND = re.compile(r"\b1[, ]000\b")
# A link in a message picks up the punctuation that follows it.
_AFTER_LINK = ".,;:!?)]>*'\"”»"
_EQUALS = ("=",)
# The entries of `typed_rules.json` that set more than one option.
_COMPOUND: dict[str, Settings] = {
    "any_raise": (("last_raise", True), ("raise_to", "any")),
    "both_by_points": (("misere_rank", "by_points"), ("open_misere", "by_points")),
    "no_miseres": (("misere", "off"), ("open_misere", "off")),
}
# The option that "by points" sets when it follows a value.
_RANKED_BY = {"misere_value": "misere_rank", "open_misere_value": "open_misere"}


def read_rules(text: str) -> dict[str, Value]:
    """The preset and options that a text names. Of two values for one option, the later stands."""
    text = " ".join(map(_unlinked, unicodedata.normalize("NFKC", text).split()))
    tokens = [token for token in _WORD.finditer(_THOUSAND.sub("1000", text)) if fold_text(token[0])]
    if len(tokens) > _MOST_WORDS:
        raise InvalidRules(m.error.too_many_words(most=_MOST_WORDS))
    words = tuple(_plain(token[0]) for token in tokens)
    # By how many words have been read: up to two ways to read them.
    readings: dict[int, list[Settings]] = {0: [()]}
    for start in range(len(words)):
        for end, said in _phrases_at(words, start) if start in readings else ():
            longer = [*readings.get(end, ()), *(reading + said for reading in readings[start])]
            readings[end] = list(dict.fromkeys(longer))[:2]
    if len(words) not in readings:
        raise InvalidRules(_why_unreadable(tokens[max(readings) :]))
    first, last = readings[len(words)][0], readings[len(words)][-1]
    if dict(first) != dict(last):
        raise InvalidRules(m.error.two_meanings(first=_spelt(first, last), second=_spelt(last, first)))
    if len(presets := [preset.label for preset in PRESETS if ("preset", preset.name) in first]) > 1:
        raise InvalidRules(m.error.two_presets(presets=either(presets)))
    return dict(first)


def _unlinked(word: str) -> str:
    """The rules that a link holds, or else the word itself."""
    if "://" not in word and "/rules?" not in word:
        return word
    query = parse_qs(word.partition("?")[2].partition("#")[0].rstrip(_AFTER_LINK))
    if "rules" not in query:
        raise InvalidRules(m.error.link_without_rules())
    return f"{query['rules'][0]},"


def _plain(word: str) -> str:
    word = re.sub(r"^0+(?=\d)", "", fold_text(word))
    return _same_as().get(word, word)


@cache
def _same_as() -> dict[str, str]:
    ids = ("typed_rules.one", *(f"typed.{name}" for name in _NUMBERS))
    numbers = {word: str(number) for number, id in enumerate(ids, 1) for word in spellings(id)}
    return numbers | {":": "=", ";": ","}


def _words(text: str) -> Words:
    return tuple(map(_plain, _WORD.findall(text)))


@cache
def _typed(name: str) -> list[Words]:
    """What may be typed for an entry of `typed_rules.json`."""
    return [_words(spelling) for spelling in spellings(f"typed_rules.{name}")]


def _shown(label: Message) -> list[Words]:
    """What the screens show may be typed too."""
    return [_words(label.text(language)) for language in languages()]


@cache
def _names() -> dict[Words, Option]:
    return {
        name: option
        for option in OPTIONS
        for name in (_words(option.name), *_shown(option.title), *_typed(option.name))
    }


def _phrases_at(words: Words, start: int) -> Iterator[tuple[int, Settings]]:
    for end in range(start + 1, min(len(words), start + _longest_phrase()) + 1):
        phrase, following = words[start:end], words[end : end + 1]
        if phrase in _phrases() and following != _EQUALS:
            said = _phrases()[phrase]
            yield end, said
            if said and (rank := _RANKED_BY.get(said[0][0])):
                tails = (tail for tail in _typed("by_points") if words[end : end + len(tail)] == tail)
                yield from ((end + len(tail), (*said, (rank, "by_points"))) for tail in tails)
        # In "misere no slam" the no may be the slam's, although misère alone is not a whole phrase.
        option = _names().get(phrase)
        if option and option.choice("off") and following in _typed("no") and following in _typed("without"):
            yield end, ((option.name, "on"),)


@cache
def _longest_phrase() -> int:
    return max(map(len, _phrases()))


@cache
def _phrases() -> dict[Words, Settings]:
    """What each phrase sets."""
    listed: dict[Words, Settings] = dict.fromkeys([(",",), *_typed("filler")], ())
    listed |= {phrase: said for name, said in _COMPOUND.items() for phrase in _typed(name)}
    leads = [(), *_typed("preset"), *(word + _EQUALS for word in _typed("preset"))]
    for preset in PRESETS:
        for lead, name in product(leads, (_words(preset.name), *_shown(preset.label), *_typed(preset.name))):
            listed[lead + name] = (("preset", preset.name),)
    for option in OPTIONS:
        names = [name for name, named in _names().items() if named is option]
        for choice in filter(None, (*option.choices, *map(option.choice, option.numbers))):
            listed |= dict.fromkeys(_ways_to_set(option, names, choice), ((option.name, choice.value),))
    return listed


def _ways_to_set(option: Option, names: list[Words], choice: Choice) -> Iterator[Words]:
    value, labels = choice.value, _shown(choice.label)
    is_off = value is None or value is False or value == "off"
    values = _typed("no") if is_off else _typed("yes") if value is True else [_words(str(value))]
    yield from labels
    yield from _typed(f"{option.name}_{value}".lower())
    # "Misère 130" sets its value, though the name alone is another option's.
    for lead in _typed(f"{option.name}_before_number"):
        yield from (lead + sign + values[0] for sign in ((), _EQUALS))
    for name in names:
        yield from (name + sign + word for sign in ((), _EQUALS) for word in values)
        if not isinstance(value, bool):
            yield from (name + _EQUALS + label for label in labels)
        # "No trumps" alone could as well mean the opposite.
        if value is True and option.name != "no_trumps":
            yield name
        elif value is None:
            yield from _typed("no_limit")
        elif is_off:
            yield from (without + name for without in _typed("without"))
        elif type(value) is int and option.name in ("hands", "players", "teams"):
            yield values[0] + name


def _why_unreadable(rest: list[re.Match[str]]) -> Message:
    """Name what is wrong with the first of these words, which begin no phrase."""
    tokens = list(takewhile(lambda token: _plain(token[0]) != ",", rest)) or rest[1:]
    words = tuple(_plain(token[0]) for token in tokens)

    def typed(start: int, end: int) -> Text:
        part = tokens[start:end]
        return quoted(part[0].string[part[0].start() : part[-1].end()])

    if words[0] == "=":
        return m.error.no_option_named()
    presets = [preset.label for preset in PRESETS]
    if words[:1] in _typed("preset"):
        at = 1 + (words[1:2] == _EQUALS)
        if at == len(words):
            return m.error.needs_value(option=typed(0, 1), choices=either(presets))
        return m.error.no_such_preset(typed=typed(at, at + 1), presets=either(presets))
    if words[0].isdigit() and (length := _name_length(words[1:])):
        choices = _choices_of(_names()[words[1 : 1 + length]])
        return m.error.wrong_value(option=typed(1, 1 + length), typed=typed(0, 1), choices=choices)
    for option in OPTIONS:
        for lead in _typed(f"{option.name}_before_number"):
            at = len(lead) + (words[len(lead) : len(lead) + 1] == _EQUALS)
            if words[: len(lead)] == lead and at < len(words) and words[at].lstrip("-")[:1].isdigit():
                name = m.form.quoted(value=option.title)
                return m.error.wrong_value(option=name, typed=typed(at, at + 1), choices=_choices_of(option))
    # The name runs from after any "no" up to any "=", and may begin with that of an option.
    end = words.index("=") if "=" in words else len(words)
    negations = (len(word) for word in _typed("without") if words[: len(word)] == word and len(word) < end)
    start = 0 if _name_length(words) else max(negations, default=0)
    known = start + _name_length(words[start:])
    like = _like(words[start:end])
    if known > start and (known == end or like in (None, _names()[words[start:known]])):
        option = _names()[words[start:known]]
        at = known + (words[known : known + 1] == _EQUALS)
        if start and at > known:
            return m.error.off_and_value(typed=typed(0, at + 1))
        if start:
            return m.error.cannot_be_off(option=typed(start, known), choices=_choices_of(option))
        if at == len(words) or words[at : at + 1] in _typed("yes"):
            return m.error.needs_value(option=typed(0, known), choices=_choices_of(option))
        # The value may have several words, but not the name of the next option.
        last = at + 1 if "=" in words[at:] else len(words)
        return m.error.wrong_value(option=typed(0, known), typed=typed(at, last), choices=_choices_of(option))
    if like:
        return m.error.misspelt_option(typed=typed(start, end), like=m.form.quoted(value=like.title))
    if start or end < len(words):
        example = m.form.quoted(value=m.option.slam_label(value=False))
        return m.error.unknown_option(typed=typed(start, end), example=example)
    if get_close_matches(words[0][:40], [preset.name for preset in PRESETS], 1, 0.7):
        return m.error.no_such_preset(typed=typed(0, 1), presets=either(presets))
    return m.error.no_such_rule(typed=typed(0, end), presets=presets)


def _name_length(words: Words) -> int:
    """How many of the first words name an option. The longest name counts."""
    return max((len(name) for name in _names() if words[: len(name)] == name), default=0)


def _like(words: Words) -> Option | None:
    names = {" ".join(name): option for name, option in _names().items()}
    return next((names[name] for name in get_close_matches(" ".join(words)[:40], names, 1, 0.8)), None)


def _choices_of(option: Option) -> Message:
    """What an option takes, in words that can be typed."""
    if option.numbers:
        return option.numbers_in_words(m.form.quoted(value=option.choices[0].label))
    if option.choice(True):
        return m.error.yes_or_no()
    if all(type(choice.value) is int for choice in option.choices):
        return either(sorted(str(choice.value) for choice in option.choices))
    return either(m.form.quoted(value=choice.label) for choice in option.choices)


def _spelt(reading: Settings, other: Settings) -> list[Message]:
    """What one reading sets and the other does not, or all of it if there is no such thing."""
    own = dict(dict(reading).items() - dict(other).items() or reading)
    chosen = ((option, option.choice(own[option.name])) for option in OPTIONS if option.name in own)
    return [m.form.quoted(value=choice.label if choice else option.title) for option, choice in chosen]
