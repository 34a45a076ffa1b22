"""Why a card would lose or win the trick on the table, worked out from the ranking so that it is true."""

from fivehundred import Card, Tricks


def why_it_loses(tricks: Tricks, card: Card) -> str | None:
    """None if it beats every card played so far."""
    ranking, best = tricks.ranking, tricks.ranking.winning(tricks.current).card
    led = ranking.suit_led(tricks.current)
    if _beats(tricks, card):
        return None
    if ranking.suit_of(card) is ranking.suit_of(best):
        return f"The {card.label} is lower than the {best.label}, so it would lose."
    if ranking.strength(card, led) or led is None:
        return f"The {best.label} is a trump, so the {card.label} would lose to it."
    trumps = f", and {ranking.trumps.label} are trumps" if ranking.trumps else ""
    return f"{led.label.capitalize()} were led{trumps}, so the {card.label} cannot win."


def why_it_wins(tricks: Tricks, card: Card) -> str | None:
    """None if a card that has been played beats it."""
    best = tricks.ranking.winning(tricks.current).card
    return f"The {card.label} beats the {best.label}, so it could win." if _beats(tricks, card) else None


def _beats(tricks: Tricks, card: Card) -> bool:
    ranking = tricks.ranking
    led = ranking.suit_led(tricks.current)
    return ranking.strength(card, led) > ranking.strength(ranking.winning(tricks.current).card, led)
