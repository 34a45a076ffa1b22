"""The rules in words: as one table plays them, and as they applied to one hand."""

from .game import ScoredHand
from .hand import Hand
from .moves import Contract
from .options import OPTIONS
from .rules import Rules
from .scoring import SLAM_POINTS, TRICK_POINTS, TRICK_POINTS_CAP, hand_points, is_made
from .seats import TEAMS, ByTeam, team_of

GLOSSARY = {
    "Bower": "With trumps, the jack of trumps (right bower) or the other jack of its colour (left bower).",
    "Claim": "Showing your cards and asking for the rest of the tricks without playing them.",
    "Contract": "The winning bid: the tricks that its team must take, and the trumps.",
    "Contractor": "The player who won the auction.",
    "Defenders": "The team that plays against the contract.",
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
}


def describe(rules: Rules) -> dict[str, str]:
    """The rule book for these rules: a paragraph under each heading."""
    chosen = {option.name: option.choice(getattr(rules, option.name)) for option in OPTIONS}

    def says(*names: str) -> str:
        return " ".join(choice.description for name in names if (choice := chosen[name]))

    def if_played(*names: str) -> str:
        return says(*(name for name in names if getattr(rules, name)))

    lowest, miseres = rules.ladder[0], [bid for bid in rules.ladder if bid.is_misere]
    sections = {
        "The aim": "Partners sit opposite. Bid for the tricks that your team will take, then take them.",
        "The deal": f"Each player is dealt ten cards. {says('kitty')} The deal moves clockwise.",
        "The auction": f"From the dealer's left, bid higher or pass. {says('minimum_bid')} "
        "More tricks always rank higher, and for the same number the order is ♠ ♣ ♦ ♥ NT. "
        f"{says('auction', 'misere', 'open_misere')} {if_played('inkles', 'last_raise')} {says('all_pass')}",
        "The exchange": f"The contractor takes the kitty, and discards any {rules.kitty} cards unseen. "
        f"{if_played('joker_nomination')}",
        "The play": "The contractor leads. Follow suit if you can; otherwise play any card. The highest "
        "trump wins, or else the highest card of the suit led, and the winner leads next.",
        "With trumps": "The joker is the top trump, then the jack of trumps (right bower), the other jack "
        "of that colour (left bower), and A K Q 10 down. The left bower is a trump in every way, and no "
        "longer belongs to the suit printed on it.",
        "Without trumps": "Every suit ranks from the ace down. The joker has no suit and wins its trick, "
        f"but may follow only when you have none of the suit led. {says('joker_lead')}",
        "Misère": "There are no trumps. The contractor must lose every trick, and their partner sits out. "
        f"The hand ends as soon as the contractor wins one. {says('joker_forced')} "
        + ("In open misère their cards are shown after the first trick." * (rules.open_misere != "off")),
        "The score": "A contract that is made gains its value, and one that fails loses it. "
        f"{lowest.label} is worth {lowest.points}; each suit up adds 20, and each trick 100. "
        + "".join(f"{bid.label.capitalize()} is worth {bid.points}. " for bid in miseres)
        + says("slam", "trick_points"),
        "The end": f"{says('win')} A team that falls to −500 loses. {if_played('hands')}",
    }
    if not miseres:
        del sections["Misère"]
    return {title: " ".join(text.split()) for title, text in sections.items()}


def explain(line: ScoredHand) -> tuple[str, str]:
    """Why each team scored what it did, by team."""
    hand, result = line
    if hand.ended_by not in ("play", "claim"):
        reason = "No contract: thrown in" if hand.ended_by == "passes" else "Not played out"
        return (reason, reason)
    due = hand_points(hand.rules, hand.contract, hand.tricks_won, result.before)
    # A stored result stands even if the scoring has since been corrected. Today's rules do not explain it.
    north_south, east_west = (
        _reason(hand, team, due[team]) if due[team] == result.points[team] else "As scored at the time"
        for team in TEAMS
    )
    return (north_south, east_west)


def _reason(hand: Hand, team: int, points: int) -> str:
    contract, tricks = hand.contract, hand.tricks_won
    if contract and team_of(contract.seat) == team:
        return _contract_reason(contract, tricks, points)
    if contract and contract.bid.is_misere:
        return "No trick points against a misère"
    if contract and not hand.rules.trick_points:
        return "No trick points at this table"
    earned = f"{_count(tricks[team])} at {TRICK_POINTS} each"
    return f"{earned}, stopping at {TRICK_POINTS_CAP}" if points < TRICK_POINTS * tricks[team] else earned


def _contract_reason(contract: Contract, tricks: ByTeam, points: int) -> str:
    bid, made = contract.bid, is_made(contract, tricks)
    if bid.is_misere:
        how = "made, with no trick taken" if made else f"lost on trick {sum(tricks)}"
        return f"{bid.label.capitalize()} {how}"
    reason = f"{bid.label} {'made' if made else 'lost'} with {_count(tricks[team_of(contract.seat)])}"
    return f"{reason}: a slam scores {SLAM_POINTS}" if points > bid.points else reason


def _count(tricks: int) -> str:
    return "1 trick" if tricks == 1 else f"{tricks} tricks"
