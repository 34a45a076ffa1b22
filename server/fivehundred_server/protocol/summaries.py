"""A table's settings in a few words, so that every screen says the same."""

from collections.abc import Mapping, Sequence
from typing import Any

from fivehundred import Rules
from fivehundred_words import Message, Text, joined, m

from .catalogue import SETTINGS, choice_of, slow_clock


def of_row(preset: str, turn_seconds: float, pace: str, slow: bool = False) -> tuple[Message, ...]:
    if slow:
        clock = slow_clock(turn_seconds) if turn_seconds else m.setting.summary_clock(seconds=0)
        return m.setting.summary_preset(preset=preset), m.setting.summary_slow(), clock
    return (
        m.setting.summary_preset(preset=preset),
        m.setting.summary_clock(seconds=turn_seconds),
        m.setting.summary_pace(pace=pace),
    )


def of_settings(settings: Mapping[str, Any]) -> tuple[Message, ...]:
    """The settings as they are in force. What is off by default is named only when it is on."""
    optional = {
        m.lobby.rated(): settings["rated"],
        m.setting.summary_hints(): settings["hints"],
        m.setting.summary_take_backs(): settings["take_backs"],
        m.setting.summary_no_spectators(): not settings["spectators"],
    }
    return (
        m.setting.summary_access(private=settings["private"]),
        *of_row(settings["rules"].preset, settings["turn_seconds"], settings["pace"], settings["slow"]),
        *(phrase for phrase, applies in optional.items() if applies),
    )


def of_changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[Text]:
    changes: dict[Text, Text] = {}
    if after["name"] != before["name"]:
        changes[m.setting.name()] = after["name"]
    if after["rules"] != before["rules"]:
        changes[m.common.rules()] = _rules_in_words(after["rules"])
    if after["call_link"] != before["call_link"]:
        had, has = bool(before["call_link"]), bool(after["call_link"])
        changes[m.setting.call_link()] = m.setting.call_link_change(had=had, has=has)
    for setting in SETTINGS:
        if (value := after[setting["name"]]) != before[setting["name"]]:
            # Only hints can be unset.
            changes[setting["title"]] = choice_of(setting["name"], "auto" if value is None else value)[
                "label"
            ]
    return [m.list.labelled(first=title, last=now) for title, now in changes.items()]


def of_result(names: Sequence[Text], scores: Sequence[int]) -> Message:
    """A four-handed result, from the names by seat and the scores by side."""
    sides = (m.setting.summary_side(names=names[side::2], score=score) for side, score in enumerate(scores))
    return joined(sides, "list.comma")


def _rules_in_words(rules: Rules) -> Message:
    players = [m.option.players_label(value=str(rules.players))] if rules.players != Rules().players else []
    return joined([m.form.preset(value=rules.preset), *players, *rules.changes], "list.comma")
