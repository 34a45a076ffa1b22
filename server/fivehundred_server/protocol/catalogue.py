"""The house rules as they are published, so that no client keeps a list of its own."""

from typing import Any

from fivehundred import Rules
from fivehundred.options import OPTIONS, PRESETS
from fivehundred.rulebook import GLOSSARY, describe


def catalogue(default: Rules) -> dict[str, Any]:
    return {
        "default": default,
        "presets": [
            {"name": p.name, "description": p.description, "rules": Rules.of(p.name)} for p in PRESETS
        ],
        "options": [
            {"name": o.name, "title": o.title, "choices": [choice._asdict() for choice in o.choices]}
            for o in OPTIONS
        ],
    }


def description(rules: Rules) -> dict[str, Any]:
    return {
        "rules": rules,
        "house_rules": rules.differences,
        "bids": [{"bid": bid, "value": bid.points} for bid in rules.ladder],
        "sections": [{"title": title, "text": text} for title, text in describe(rules).items()],
        "glossary": [{"title": title, "text": text} for title, text in GLOSSARY.items()],
    }
