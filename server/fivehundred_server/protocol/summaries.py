"""A table's settings in a few words, so that every screen says the same."""

from collections.abc import Mapping, Sequence
from typing import Any

from fivehundred import Rules
from fivehundred_words import Message, Text, m

from .catalogue import SETTINGS


def of_row(preset: object, turn_seconds: float, pace: str) -> tuple[str, ...]:
    clock = f"{turn_seconds:g} s a move" if turn_seconds else "no clock"
    return (str(preset), clock, f"{pace} pace")


def of_settings(settings: Mapping[str, Any]) -> tuple[str, ...]:
    """The settings as they are in force. What is off by default is named only when it is on."""
    optional = {
        "rated": settings["rated"],
        "hints": settings["hints"],
        "take-backs": settings["take_backs"],
        "no spectators": not settings["spectators"],
    }
    return (
        "private" if settings["private"] else "public",
        *of_row(settings["rules"].preset, settings["turn_seconds"], settings["pace"]),
        *(phrase for phrase, applies in optional.items() if applies),
    )


def of_changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    phrases = []
    if after["name"] != before["name"]:
        phrases.append(f"Name: {after['name']}")
    if after["rules"] != before["rules"]:
        phrases.append(f"Rules: {_rules_in_words(after['rules'])}")
    for setting in SETTINGS:
        if (value := after[setting["name"]]) != before[setting["name"]]:
            labels = {choice["value"]: choice["label"] for choice in setting["choices"]}
            # Only hints can be unset, and only the clock can have a value that is not listed.
            label = labels.get("auto" if value is None else value) or f"{value:g} seconds a move"
            phrases.append(f"{setting['title']}: {label}")
    return phrases


def of_result(names: Sequence[Text], scores: Sequence[int]) -> Message:
    """A four-handed result, from the names by seat and the scores by side."""
    return m.night.result(first=names[::2], first_score=scores[0], last=names[1::2], last_score=scores[1])


def _rules_in_words(rules: Rules) -> str:
    if rules == Rules.of(rules.preset):
        return rules.preset
    if rules == Rules.of(rules.preset, players=rules.players):
        return f"{rules.preset}, {rules.players} players"
    return ", ".join(rules.differences) or "classic"
