"""The rules in words: as one table plays them, and as they applied to one hand."""

from .cards import RANKS, Card
from .game import ScoredHand
from .hand import Hand
from .moves import Contract
from .options import OPTIONS
from .rules import Rules
from .scoring import SLAM_POINTS, TRICK_POINTS, contracting_sides, hand_points, is_made, trick_points_cap

GLOSSARY = {
    "Auction": "The bidding, which settles the contract.",
    "Bower": "With trumps, the jack of trumps (right bower) or the other jack of its colour (left bower).",
    "Claim": "Showing your cards and asking for the rest of the tricks without playing them.",
    "Contract": "The winning bid: the tricks that its team must take, and the trumps.",
    "Contractor": "The player who won the auction.",
    "Declaring": "Playing the cards for a contract.",
    "Defenders": "The team that plays against the contract.",
    "Draw trumps": "To lead trumps until the other team has none.",
    "Duck": "To play low and lose a trick on purpose.",
    "Follow suit": "To play a card of the suit that was led.",
    "Hand": "One deal, of up to ten tricks. Also the cards that you hold.",
    "Inkle": "A bid of six that only tells your partner of a suit, where the table plays them.",
    "Kitty": "The cards left face down after the deal, which the contractor takes.",
    "Lead": "The first card of a trick.",
    "Misère": "A contract to lose every trick, playing alone.",
    "No-trumps": "A contract with no trump suit and no bowers, written NT.",
    "Open misère": "A misère with the contractor's cards face up after the first trick.",
    "Slam": "All ten tricks.",
    "Stand-in": "A bot that plays for someone until they are back.",
    "Trick": "One card from each player.",
    "Trumps": "The suit that beats all the others in this hand.",
    "Unblock": "To give up a high card, so that it does not get in the way of your partner's long suit.",
}


_AIMS = {
    2: "You play against each other. Bid for the tricks that you will take, then take them.",
    3: "Each plays for themselves, and whoever wins the auction plays against the other two. "
    "Bid for the tricks that you will take, then take them.",
    4: "Partners sit opposite. Bid for the tricks that your team will take, then take them.",
    5: "Each keeps their own score, and whoever wins the auction may call a partner for the hand. "
    "Bid for the tricks that you two will take, then take them.",
    6: "Bid for the tricks that your team will take, then take them.",
}
_PILES = (
    "Each player also has five piles, of one card face down under one face up. A trick has four cards: each "
    "plays one from the hand and one from the tops of the piles, and follows suit within whichever they play "
    "from. The other player answers from the same place as the lead, and then both play from their other "
    "place. Who wins leads next from the place of the winning card. A covered card is turned up once its "
    "trick is complete."
)
_CALL = (
    "With the discard the contractor calls a card, or goes alone. It may be any card but the joker, a bower, "
    "or one of the thirteen that they saw. Its holder is their partner for this hand, and nobody else knows "
    "who that is until it is played. Their tricks count together, and each gains or loses half."
)


def describe(rules: Rules) -> dict[str, str]:
    """The rule book for these rules alone: a paragraph under each heading."""
    chosen = {option.name: option.choice(getattr(rules, option.name)) for option in OPTIONS}

    def says(*names: str) -> str:
        return " ".join(choice.description for name in names if (choice := chosen[name]))

    def if_played(*names: str) -> str:
        return says(*(name for name in names if getattr(rules, name)))

    variant, lowest, miseres = rules.variant, rules.ladder[0], [bid for bid in rules.ladder if bid.is_misere]
    two_jokers, has_open = Card.LOW_JOKER in variant.pack, rules.open_misere != "off"
    pack = says("kitty") if rules.players in (2, 4) else _pack(rules)
    strains = "♠ ♣ ♦ ♥" + " NT" * rules.no_trumps
    sections = {
        "The aim": f"{says('teams') * (rules.players == 6)} {_AIMS[rules.players]}",
        "The deal": f"Each player is dealt ten cards. {pack} The deal moves clockwise.",
        "The auction": f"From the dealer's left, bid higher or pass. {says('minimum_bid')} "
        f"More tricks always rank higher, and for the same number the order is {strains}. "
        f"{says('no_trumps') * (not rules.no_trumps)} {says('auction')} "
        f"{says('misere_rank') * (rules.misere != 'off')} {says('misere', 'open_misere')} "
        f"{says('open_misere_after') * (has_open and rules.open_misere_after != 'any')} "
        f"{if_played('inkles', 'last_raise')} {says('all_pass')}",
        "The exchange": f"The contractor takes the kitty, and discards any {rules.kitty} cards unseen. "
        f"{if_played('joker_nomination')}",
        "The partner": _CALL * variant.calls_partner,
        "The play": "The contractor leads. Follow suit if you can; otherwise play any card. The highest "
        "trump wins, or else the highest card of the suit led, and the winner leads next.",
        "The piles": _PILES * bool(variant.piles),
        "With trumps": f"The joker is the top trump, then {'the low joker, ' * two_jokers}the jack of trumps "
        "(right bower), the other jack of that colour (left bower), and A K Q down. The left bower is a "
        "trump in every way, and no longer belongs to the suit printed on it.",
        "Without trumps": (
            f"Every suit ranks from the ace down. The joker has no suit and wins its trick. "
            f"{says('joker_follow', 'joker_lead')} "
            f"{'The low joker is the same, and loses only to the other.' * two_jokers}"
        )
        * (rules.no_trumps or bool(miseres)),
        "Misère": (
            f"There are no trumps. The contractor must lose every trick{_alone(rules)}. "
            f"The hand ends as soon as the contractor wins one. {says('joker_forced')} "
            f"{says('open_hand') * has_open}"
        )
        * bool(miseres),
        "The score": f"{says('failed')} {lowest.label} is worth {lowest.points}; "
        "each suit up adds 20, and each trick 100. "
        + "".join(f"{bid.label.capitalize()} is worth {rules.value_of(bid)}. " for bid in miseres)
        + says("slam", "trick_points")
        + " Each side counts only the tricks that it took itself."
        * (len(variant.sides) > 2 and rules.trick_points),
        "The end": f"{_end(rules)} {if_played('hands')} {says('thrown_in') * bool(rules.hands)}",
    }
    return {title: " ".join(text.split()) for title, text in sections.items() if text}


def _pack(rules: Rules) -> str:
    lowest = min(card.rank for card in rules.pack)
    extras = "11s, 12s and red 13s between the ten and the jack, " * any(
        c.rank == RANKS["11"] for c in rules.pack
    )
    cards = f"ace down to {lowest} in each suit, {extras}and the joker"
    return f"The pack has {len(rules.pack)} cards: {cards}. The kitty has three."


def _alone(rules: Rules) -> str:
    if rules.variant.piles:
        return " from the hand, and their piles sit out"
    return (", alone", ", and their partner sits out", ", and their partners sit out")[
        len(rules.variant.partners_of(0))
    ]


def _end(rules: Rules) -> str:
    if (target := rules.target) == "none":
        return "There is no target score."
    side = "player" if len(rules.sides) == rules.players else "team"
    if rules.win == "any":
        winning = (
            f"A {side} wins on reaching {target}. If several do, the contractors win, or else the highest."
        )
    else:
        winning = f"A {side} wins only by making a contract that leaves them on {target} or more."
    if cap := trick_points_cap(rules):
        winning += f" Trick points stop at {cap}."
    if rules.failed == "to_defenders":
        return winning
    if len(rules.sides) == 2:
        return f"{winning} A {side} that falls to −{target} loses."
    return f"{winning} If anyone falls to −{target} the game ends, and the highest score wins."


def explain(line: ScoredHand) -> tuple[str, ...]:
    """Why each side scored what it did, by side."""
    hand, result = line
    if hand.ended_by not in ("play", "claim"):
        return ("No contract: thrown in" if hand.ended_by == "passes" else "Not played out",) * len(
            result.points
        )
    due = hand_points(hand.rules, hand.contract, hand.tricks_won, result.before, hand.tricks.partner)
    # A stored result stands even if the scoring has since been corrected. Today's rules do not explain it.
    return tuple(
        _reason(hand, side, points) if points == result.points[side] else "As scored at the time"
        for side, points in enumerate(due)
    )


def _reason(hand: Hand, side: int, points: int) -> str:
    rules, contract, tricks, partner = hand.rules, hand.contract, hand.tricks_won, hand.tricks.partner
    if contract and side in contracting_sides(rules, contract, partner):
        return _contract_reason(hand, contract, points)
    counts_tricks = contract is None or (rules.trick_points and not contract.bid.is_misere)
    earned = f"{_count(tricks[side])} at {TRICK_POINTS} each"
    if contract and rules.failed == "to_defenders" and not is_made(rules, contract, tricks, partner):
        return f"Defeated {contract.bid.label}" + f", and {earned}" * counts_tricks
    if contract and not counts_tricks:
        return (
            "No trick points against a misère" if contract.bid.is_misere else "No trick points at this table"
        )
    return (
        f"{earned}, stopping at {trick_points_cap(rules)}" if points < TRICK_POINTS * tricks[side] else earned
    )


def _contract_reason(hand: Hand, contract: Contract, points: int) -> str:
    bid, tricks, partner = contract.bid, hand.tricks_won, hand.tricks.partner
    made, ours = (
        is_made(hand.rules, contract, tricks, partner),
        contracting_sides(hand.rules, contract, partner),
    )
    if bid.is_misere:
        how = "made, with no trick taken" if made else f"lost on trick {sum(tricks)}"
        return f"{bid.label.capitalize()} {how}"
    reason = f"{bid.label} {'made' if made else 'lost'} with {_count(sum(tricks[side] for side in ours))}"
    if points * len(ours) > bid.points:
        reason += f": a slam scores {SLAM_POINTS}"
    return reason + ", half each" * (len(ours) > 1 and points != 0)


def _count(tricks: int) -> str:
    return "1 trick" if tricks == 1 else f"{tricks} tricks"
