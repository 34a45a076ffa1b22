"""Deals for tests: name the cards that matter, and the rest of the pack fills in."""

from itertools import islice

from fivehundred import Deal, Rules, cards


def deal(dealer=3, north="", east="", south="", west="", kitty="", rules=None):
    """With the default dealer North speaks first. The cards not named go out in the order of the pack."""
    rules = rules or Rules()
    named = [cards(text) for text in (north, east, south, west, kitty)]
    rest = (card for card in rules.pack if not any(card in pile for pile in named))
    sizes = (10, 10, 10, 10, rules.kitty)
    *hands, kitty = (
        (*pile, *islice(rest, size - len(pile))) for pile, size in zip(named, sizes, strict=True)
    )
    dealt = Deal(dealer, tuple(hands), kitty)
    dealt.check(rules)
    return dealt


def as_json(deal):
    """As `table.create` takes it in `deals`."""
    return {
        "dealer": deal.dealer,
        "hands": [[card.value for card in hand] for hand in deal.hands],
        "kitty": [card.value for card in deal.kitty],
    }
