"""Reading house rules as people type them: `australian, no misere, slam: no, 8 hands`.

Every phrase that sets something is listed, and a text is a run of them. So a text that can be cut into
phrases in two ways is noticed, and is not guessed at.
"""

import json
import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from itertools import takewhile

from fivehundred_words.typed import fold_text

from .errors import InvalidRules
from .notation import quoted
from .options import MOST_HANDS, OPTIONS, PRESETS, Option, Value

Words = tuple[str, ...]
Settings = tuple[tuple[str, Value], ...]

_MOST_WORDS = 400
_YES = ("yes", "true", "on")
_NO = ("no", "false", "off", "none", "null")
_FILLERS = (",", "and", "but", "with", "rules")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SAME_AS = {":": "=", ";": ",", **{word: str(number) for number, word in enumerate(_NUMBERS, 1)}}
_WORD = re.compile(r"(?<!\w)-\d+|\d+\.\d+|[=:,;]|[^\s=:,;._'\"“”‘’-]+")


def read_rules(text: str) -> dict[str, Value]:
    """The preset and options that a text names. Of two values for one option, the later stands."""
    words = _words(text)
    if len(words) > _MOST_WORDS:
        raise InvalidRules(f"Rules can have at most {_MOST_WORDS} words.")
    # By how many words have been read: up to two ways to read them.
    readings: dict[int, list[Settings]] = {0: [()]}
    for start in range(len(words)):
        for end, said in _phrases_at(words, start) if start in readings else ():
            longer = [*readings.get(end, ()), *(reading + said for reading in readings[start])]
            readings[end] = list(dict.fromkeys(longer))[:2]
    if len(words) not in readings:
        raise InvalidRules(_why_unreadable(words[max(readings) :]))
    first, last = readings[len(words)][0], readings[len(words)][-1]
    if dict(first) != dict(last):
        raise InvalidRules(
            f"That could mean {_spelt(first, last)}, or else {_spelt(last, first)}. "
            "Put commas between the rules."
        )
    if len(presets := list(dict.fromkeys(str(value) for name, value in first if name == "preset"))) > 1:
        raise InvalidRules(f"Choose one preset: {' or '.join(presets)}.")
    return dict(first)


def no_such_preset(name: object) -> str:
    return f"There is no preset {quoted(name)}. Choose {', '.join(preset.name for preset in PRESETS)}."


def no_such_option(name: str) -> str:
    return f"There is no option {quoted(name)}. There are {', '.join(option.name for option in OPTIONS)}."


def choices_of(option: Option) -> str:
    if option.name == "hands":
        return f"a number from 1 to {MOST_HANDS}, or null for no limit"
    return " or ".join(_written(choice.value) for choice in option.choices)


def _words(text: str) -> Words:
    found = (re.sub(r"^0+(?=\d)", "", word) for word in _WORD.findall(fold_text(text)))
    return tuple(_SAME_AS.get(word, word) for word in found)


def _phrases_at(words: Words, start: int) -> Iterator[tuple[int, Settings]]:
    for phrase, said in _phrases().get(words[start], {}).items():
        end = start + len(phrase)
        if words[start:end] == phrase and words[end : end + 1] != ("=",):
            yield end, said
    # In "misere no slam" the no may be the slam's, although misère alone is not a whole phrase.
    for option in filter(lambda option: option.choice("off"), OPTIONS):
        name = _words(option.name)
        if words[start : start + len(name) + 1] == (*name, "no"):
            yield start + len(name), ((option.name, "on"),)


@cache
def _phrases() -> dict[str, dict[Words, Settings]]:
    """What each phrase sets, by its first word."""
    listed: dict[str, Settings] = dict.fromkeys(_FILLERS, ())
    for preset in PRESETS:
        for lead in ("", "preset", "preset ="):
            listed[f"{lead} {preset.name}"] = (("preset", preset.name),)
    for option in OPTIONS:
        listed |= {text: ((option.name, value),) for text, value in _ways_to_set(option)}
    phrases: dict[str, dict[Words, Settings]] = {}
    for text, said in listed.items():
        words = _words(text)
        phrases.setdefault(words[0], {})[words] = said
    return phrases


def _ways_to_set(option: Option) -> Iterator[tuple[str, Value]]:
    counts = range(1, MOST_HANDS + 1) if option.name == "hands" else ()
    for choice in filter(None, (*option.choices, *map(option.choice, counts))):
        value = choice.value
        is_off = value is None or value is False or value == "off"
        yield choice.label, value
        for word in _NO if is_off else _YES if value is True else (value,):
            yield f"{option.name} = {word}", value
            yield f"{option.name} {word}", value
        if value is True:
            # "No trumps" alone could as well mean the opposite.
            yield from [] if option.name.startswith("no_") else [(option.name, value)]
        elif value is None:
            yield "no limit", value
        elif is_off:
            yield f"no {option.name}", value
            yield f"without {option.name}", value
        elif option.name == "hands":
            yield f"{value} {'hand' if value == 1 else 'hands'}", value


def _why_unreadable(rest: Words) -> str:
    """Name what is wrong with the first of these words, which begin no phrase."""
    words = tuple(takewhile(lambda word: word != ",", rest)) or rest[1:]
    negated = words[0] in ("no", "without") and len(words) > 1
    for option in OPTIONS:
        name = _words(option.name)
        if words[: len(name)] == name:
            return _why_not_a_value(option, tuple(word for word in words[len(name) :][:2] if word != "="))
        if negated and words[1 : 1 + len(name)] == name:
            if words[1 + len(name) :][:1] == ("=",):
                return f"Write either no {option.name} or {option.name}=VALUE, and not both at once."
            return f"{option.name} cannot be turned off. Choose {choices_of(option)}."
    if words[0] == "preset":
        return no_such_preset(" ".join(word for word in words[1:3] if word != "="))
    if words[0] == "=":
        return "An option's name must come before = or :, as in slam=no."
    typed = " ".join(takewhile(lambda word: word != "=", words[negated:]))
    if like := get_close_matches(typed[:40], [option.name for option in OPTIONS], 1, 0.7):
        return f"There is no option {quoted(typed)}. Did you mean {like[0]}?"
    if negated or "=" in words:
        return no_such_option(typed)
    if get_close_matches(words[0][:40], [preset.name for preset in PRESETS], 1, 0.7):
        return no_such_preset(words[0])
    return (
        f"There is no preset or option {quoted(typed)}. The presets are "
        f"{', '.join(preset.name for preset in PRESETS)}, and an option is written like slam=no."
    )


def _why_not_a_value(option: Option, value: Words) -> str:
    if option.choice(True):
        wrong = f"cannot be {quoted(value[0])}" if value else "needs a value"
        return f"{option.name} {wrong}. Choose yes or no."
    if not value or value[0] in _YES:
        return f"{option.name} can be played in more than one way. Choose {choices_of(option)}."
    shown = value[0] if re.fullmatch(r"-?[0-9]{1,9}", value[0]) else quoted(value[0])
    return f"{option.name} cannot be {shown}. Choose {choices_of(option)}."


def _spelt(reading: Settings, other: Settings) -> str:
    return " and ".join(f"{name}={_written(value)}" for name, value in reading if (name, value) not in other)


def _written(value: Value) -> str:
    return json.dumps(value).strip('"')
