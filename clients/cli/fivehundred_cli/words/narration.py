"""Sentences for a table's events, offers, hints and results."""

from collections.abc import Callable

from fivehundred_client.protocol import (
    BidMade,
    CardPlayed,
    Discarded,
    Event,
    GameOver,
    HandScored,
    Hint,
    Leader,
    OfferView,
    Rating,
    View,
)

from ..updates import side_of
from .text import SEAT_NAMES, bid_words, card_words, counted, harmless, listed, suit_name

_ABOUT_A_PERSON = {
    "seated": "{name} sits {seat}.",
    "left": "{name} leaves the table.",
    "removed": "{name} is removed from the table.",
    "ready": "{name} is ready.",
    "away": "{name} is away, and keeps the seat.",
    "returned": "{name} is back.",
    "stand_in": "A bot stands in for {name}.",
    "back": "{name} takes over from the stand-in.",
    "paused": "{name} pauses the game.",
    "resumed": "{name} resumes the game.",
    "went_on": "{name} is ready to go on.",
    "rematch": "{name} wants a rematch.",
    "seat_asked": "{name} asks for the {seat} seat.",
    "seat_given": "{name} is given the {seat} seat.",
    "seat_refused": "{name} is refused the {seat} seat.",
    "seat_promised": "{name} will take the {seat} seat from the next deal.",
}
_OFFERS = {
    "claim": "claims the remaining tricks",
    "take_back": "asks to take back their last move",
    "concede": "proposes to concede the game",
}
_OFFER_NOUNS = {"claim": "claim", "take_back": "take-back", "concede": "concession"}


def player_name(view: View, seat: int) -> str:
    player = view["seats"][seat]
    return harmless(player["name"]) if player else SEAT_NAMES[seat]


def side_name(view: View, side: int) -> str:
    return listed([player_name(view, seat) for seat in view["sides"][side]])


def describe_scores(view: View, scores: list[int]) -> str:
    return ", ".join(f"{side_name(view, side)} {score}" for side, score in enumerate(scores))


def narrate(event: Event, view: View) -> str | None:
    """The event as plain text, or None for a type that this version does not know."""

    def mover(move: BidMade | Discarded | CardPlayed) -> str:
        name = player_name(view, move["seat"])
        return f"A bot, for {name}," if move.get("by_bot") else name

    match event["type"]:
        case "dealt":
            return f"{player_name(view, event['dealer'])} deals."
        case "bid":
            call = "passes" if event["bid"] == "PASS" else f"bids {bid_words(event['bid'])}"
            return f"{mover(event)} {call}."
        case "auction_won":
            return f"{player_name(view, event['seat'])} wins the auction with {bid_words(event['bid'])}."
        case "discarded":
            joker = f", and puts the joker in {suit_name(suit)}" if (suit := event.get("joker_suit")) else ""
            return f"{mover(event)} discards{joker}."
        case "card":
            naming = f", naming {suit_name(suit)}" if (suit := event.get("suit")) else ""
            return f"{mover(event)} plays the {card_words(event['card'])}{naming}."
        case "trick_won":
            return f"{player_name(view, event['seat'])} wins the trick."
        case "hand_scored":
            return f"{describe_hand(event, view)}. Score: {describe_scores(view, event['scores'])}."
        case "game_over":
            return describe_ending(event, view)
        case "settings":
            return "The host changes the table's settings."
        case "host":
            return f"{harmless(event['name'])} is now the host."
        case "offered":
            return f"{player_name(view, event['seat'])} {_offer_phrase(event['kind'], view)}."
        case "offer_closed":
            noun = _OFFER_NOUNS.get(event["kind"], "offer")
            verdict = "accepted" if event["accepted"] else "declined"
            return f"{player_name(view, event['seat'])}'s {noun} is {verdict}."
        case _:
            if sentence := _ABOUT_A_PERSON.get(event["type"]):
                return sentence.format(name=harmless(event["name"]), seat=SEAT_NAMES[event["seat"]])
            return None


def describe_hand(scored: HandScored, view: View) -> str:
    """How a hand went, from its `hand_scored` event, with no full stop."""
    contract = scored["contract"]
    if not contract:
        return "Nobody bid"
    who, bid = player_name(view, contract["seat"]), bid_words(contract["bid"])
    if scored.get("made") is None:
        return f"{who} was playing {bid}"
    tricks = counted(scored["tricks"][side_of(view, contract["seat"])], "trick")
    return f"{who} {'makes' if scored['made'] else 'fails at'} {bid} with {tricks}"


def describe_ending(ending: GameOver | View, view: View) -> str:
    """From a `game_over` event, or from the view of a game that is over."""
    winner, scores, outcome = ending["winner"], ending["scores"], ending.get("outcome")
    if winner is None:
        how = "is tied" if outcome == "tied" else "was abandoned"
        return f"Game over: it {how} at {' to '.join(map(str, scores))}."
    how = " by concession" if outcome == "conceded" else ""
    others = listed([str(score) for side, score in enumerate(scores) if side != winner])
    return f"Game over: {side_name(view, winner)} win{how}, {scores[winner]} to {others}."


def describe_hint(answer: Hint, bid: Callable[[str], str], card: Callable[[str], str]) -> str:
    """The acknowledgement of `hint`, with bids and cards written as the caller writes them."""
    hint = answer["hint"]
    if hint["command"] == "bid":
        move = "pass" if hint["bid"] == "PASS" else f"bid {bid(hint['bid'])}"
    elif hint["command"] == "discard":
        move = f"discard {listed([card(each) for each in hint['cards']])}"
        move += f", and put the joker in {suit_name(hint['joker_suit'])}" if hint.get("joker_suit") else ""
    else:
        move = f"play {card(hint['card'])}" + (f" as {suit_name(hint['suit'])}" if hint.get("suit") else "")
    return harmless(f"Hint: {move}. {answer['reason']}")


def describe_offer(offer: OfferView, view: View, my_seat: int | None, *, with_cards: bool = True) -> str:
    """An offer, and who must answer it."""
    what = f"{player_name(view, offer['seat'])} {_offer_phrase(offer['kind'], view)}"
    if with_cards and offer.get("cards"):
        what += f", showing {listed([card_words(card) for card in offer['cards']])}"
    if my_seat in offer["waiting_for"]:
        return f"{what}. Do you agree?"
    return f"{what}. Waiting for {listed([player_name(view, seat) for seat in offer['waiting_for']])}."


def _offer_phrase(kind: str, view: View) -> str:
    contract, offer = view.get("contract"), view.get("offer")
    if kind == "claim" and contract and offer and contract["seat"] == offer["seat"] and view["needed"] == 0:
        return "claims to lose the remaining tricks"
    return _OFFERS.get(kind, "makes an offer")


def describe_rating(rating: Rating | Leader) -> str:
    return f"{rating['rating']} after {counted(rating['games'], 'game')}" + " (provisional)" * bool(
        rating["provisional"]
    )
