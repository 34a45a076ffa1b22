"""Names for seats and sides, and sentences on who sits where."""

from collections.abc import Callable, Sequence

from fivehundred_client.protocol import ChatMessage, SettingsView, View
from fivehundred_words import joined, m, sentences
from fivehundred_words.typed import fold_text

from ..updates import has_teams, passes_to
from .language import t, text_of
from .text import commas, harmless, semicolons

_COMPASS = [m.form.compass(value=point) for point in ("N", "NE", "E", "SE", "S", "SW", "W", "NW")]


def seat_name(view: View, seat: int) -> str:
    return view["settings"]["seat_names"][seat]


def find_seat(typed: str, names: Sequence[str]) -> int | None:
    """The seat with this name or these initials, ours or English, or this number, counting from 1."""
    word = "".join(fold_text(typed).replace("-", " ").split())
    for seat, name in enumerate(names):
        forms = next(({text_of(p), str(p)} for p in _COMPASS if name in (text_of(p), str(p))), {name})
        for parts in (fold_text(form).split("-") for form in forms):
            if word in ("".join(parts), "".join(part[0] for part in parts), str(seat + 1)):
                return seat
    return None


def player_name(view: View, seat: int) -> str:
    player = view["seats"][seat]
    return harmless(player["name"]) if player else seat_name(view, seat)


def passed_to(view: View, seat: int | None) -> str | None:
    return None if (partner := passes_to(view, seat)) is None else player_name(view, partner)


def side_name(view: View, side: int) -> str:
    return text_of(joined(player_name(view, seat) for seat in view["sides"][side]))


def describe_speaker(chat: ChatMessage) -> str:
    return harmless(t.table.chat_watcher(name=chat["name"]) if chat["spectator"] else chat["name"])


def describe_partnering(view: View) -> str:
    if not has_teams(view):
        return t.waiting.own_scores()
    return t.waiting.partners_opposite() if len(view["sides"][0]) == 2 else t.waiting.teams_alternate()


def describe_sides(view: View) -> str:
    """`It is Ada and Cleo against Ben and an empty seat.`"""
    names = [player["name"] if player else t.name.empty_seat() for player in view["seats"]]
    sides = (joined(names[seat] for seat in seats) for seats in view["sides"])
    return t.plain.sides(sides=joined(sides, "list.against", "list.against"))


def describe_wins(view: View, shorten: Callable[[str], str] = str) -> str | None:
    """The games that each person has won over the rematches, or None before any has been."""
    wins = view.get("wins") or []
    if not any(wins) or "tournament" in view or "daily" in view or view.get("practice"):
        return None
    seated = [(player["name"], won) for player, won in zip(view["seats"], wins, strict=False) if player]
    return t.table.games_won(wins=commas(t.table.figure_of(name=shorten(n), figure=won) for n, won in seated))


def describe_house_rules(differences: list[str]) -> str:
    return t.table.house_rules(rules=differences and joined(differences, "list.semicolon", "list.semicolon"))


def describe_changes(changes: list[str]) -> str:
    """What the host changed from the preset."""
    return t.plain.sentence(text=t.lobby.changed_rules(changes=semicolons(changes)))


def describe_rules(settings: SettingsView) -> str:
    """What the host changed comes first, as it would be lost among a preset's own rules."""
    changes, differences = settings["changes"], settings["house_rules"]
    if not changes or changes == differences:
        return describe_house_rules(differences)
    rest = [each for each in differences if each not in changes]
    return text_of(sentences(describe_changes(changes), describe_house_rules(rest) if rest else None))
