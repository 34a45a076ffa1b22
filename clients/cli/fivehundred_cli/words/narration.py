"""Sentences for a table's events, offers, hints and results."""

from collections.abc import Callable, Sequence

from fivehundred_client.protocol import (
    Attempt,
    BidMade,
    CardPlayed,
    Discarded,
    Event,
    GameOver,
    HandScored,
    Hint,
    HintedMove,
    Leader,
    OfferView,
    Rating,
    View,
)

from ..updates import contract_tricks
from .seating import describe_sides, player_name, seat_name, side_name
from .text import bid_words, card_words, counted, harmless, listed, suit_name

_ABOUT_A_PERSON = {
    "seated": "{name} sits {seat}.",
    "left": "{name} leaves the table.",
    "ready": "{name} is ready.",
    "away": "{name} is away, and keeps the seat.",
    # Not "back": a latecomer who has just been given a seat arrives with this event too.
    "returned": "{name} is here.",
    "back": "{name} takes over from the stand-in.",
    "paused": "{name} pauses the game.",
    "resumed": "{name} resumes the game.",
    "went_on": "{name} is ready to go on.",
    "rematch": "{name} wants a rematch.",
    "seat_asked": "{name} asks for the {seat} seat.",
    "seat_given": "{name} is given the {seat} seat.",
    "seat_refused": "{name} is refused the {seat} seat.",
}
_OFFERS = {
    "claim": "claims the remaining tricks",
    "take_back": "asks to take back their last move",
    "concede": "proposes to concede the game",
}
_OFFER_NOUNS = {"claim": "claim", "take_back": "take-back", "concede": "concession"}
_CLOSINGS = {
    "accepted": "is accepted",
    "declined": "is declined",
    "lapsed": "lapses, as it was not answered in time",
    "overtaken": "is dropped, as the game has moved on",
}
_CALLING_SIDES = 5
_CUT_SHORT = {"concession": "conceded", "abandonment": "abandoned"}


def describe_scores(view: View, scores: list[int]) -> str:
    # The name of a side of three has a comma of its own.
    joiner = "; " if len(view["sides"][0]) > 2 else ", "
    return joiner.join(f"{side_name(view, side)} {score}" for side, score in enumerate(scores))


def worth_telling(events: Sequence[Event]) -> list[Event]:
    """Without the `seated` events that only repeat a swap or a draw."""
    reseated = any(event["type"] in ("swapped", "drawn") for event in events)
    return [event for event in events if not (reseated and event["type"] == "seated")]


def narrate(event: Event, view: View) -> str | None:
    """The event as plain text, or None for a type that this version does not know."""

    def mover(move: BidMade | Discarded | CardPlayed) -> str:
        name = player_name(view, move["seat"])
        if move.get("timeout"):
            return f"Time is up. A bot, for {name},"
        return f"A bot, for {name}," if move.get("by_bot") else name

    match event["type"]:
        case "dealt":
            return f"{player_name(view, event['dealer'])} deals."
        case "bid":
            call = "passes" if event["bid"] == "PASS" else f"bids {bid_words(event['bid'])}"
            unbid = " There is no contract, so the hand is played without trumps." * (view["phase"] == "play")
            return f"{mover(event)} {call}.{unbid}"
        case "auction_won":
            return f"{player_name(view, event['seat'])} wins the auction with {bid_words(event['bid'])}."
        case "discarded":
            joker = f", and puts the joker in {suit_name(suit)}" if (suit := event.get("joker_suit")) else ""
            call = f", and calls the {card_words(card)}" if (card := event.get("call")) else ""
            alone = ", and goes alone" * (not call and goes_alone(view))
            return f"{mover(event)} discards{joker}{call}{alone}."
        case "partner":
            contract = view.get("contract") or view.get("summary", {}).get("contract")
            whose = f"{player_name(view, contract['seat'])}'s" if contract else "the"
            return f"That is the called card: {player_name(view, event['seat'])} is {whose} partner!"
        case "turned":
            return f"{player_name(view, event['seat'])} turns up the {card_words(event['card'])}."
        case "knocked":
            return f"{harmless(event['name'])} asks for one more seat at the table."
        case "knock_refused":
            return f"The host keeps the table as it is, so {harmless(event['name'])} has no seat."
        case "card":
            naming = f", naming {suit_name(suit)}" if (suit := event.get("suit")) else ""
            source = " from a pile" * (event.get("source") == "piles")
            return f"{mover(event)} plays the {card_words(event['card'])}{source}{naming}."
        case "trick_won":
            return f"{player_name(view, event['seat'])} wins the trick."
        case "hand_scored":
            return f"{describe_hand(event, view)}. Score: {describe_scores(view, event['scores'])}."
        case "game_over":
            return describe_ending(event, view)
        case "settings":
            changes = "".join(f" {change.rstrip('.')}." for change in event["changes"])
            return harmless(f"{event['name']} changes the settings.{changes}")
        case "swapped":
            seats = listed([seat_name(view, seat) for seat in event["seats"]])
            return f"{harmless(event['by'])} swaps {seats}: {describe_sides(view)}."
        case "drawn":
            return f"{harmless(event['by'])} draws for partners: {describe_sides(view)}."
        case "stand_in" if "tournament" in view and "by" not in event:
            return f"A bot stands in for {harmless(event['name'])}."  # They may be late, or have withdrawn.
        case "stand_in":
            return _describe_stand_in(event["name"], event.get("by"))
        case "removed" | "spectator_removed":
            return _describe_removal(event["name"], event.get("by"), event.get("ban"))
        case "seat_promised":
            holder = player_name(view, event["seat"])
            return f"{harmless(event['name'])} will take {holder}'s seat from the next deal."
        case "rematch" if event.get("new_partners"):
            return f"{harmless(event['name'])} wants a rematch, with new partners."
        case "away" if (player := view["seats"][event["seat"]]) and player.get("unseat_at"):
            return f"{harmless(event['name'])} is away."
        case "readmitted":
            return harmless(f"{event['by']} lets {event['name']} come back.")
        case "host_paused":
            return f"{harmless(event['name'])} pauses the game."
        case "host_resumed":
            return f"{harmless(event['name'])} resumes the game."
        case "no_contract":
            return None
        case "closed":
            return "The server's operator closes the table."
        case "host":
            return f"{harmless(event['name'])} is now the host."
        case "offered":
            return f"{player_name(view, event['seat'])} {_offer_phrase(event['kind'], view)}."
        case "offer_closed":
            noun = _OFFER_NOUNS.get(event["kind"], "offer")
            return f"{player_name(view, event['seat'])}'s {noun} {_CLOSINGS.get(event['why'], 'is dropped')}."
        case "offer_answered":
            verb = "agrees to" if event["accept"] else "refuses"
            return f"{harmless(event['name'])} {verb} the {_OFFER_NOUNS.get(event['kind'], 'offer')}."
        case _:
            if sentence := _ABOUT_A_PERSON.get(event["type"]):
                return sentence.format(name=harmless(event["name"]), seat=seat_name(view, event["seat"]))
            return None


def goes_alone(view: View) -> bool:
    """Whether a contractor who could have called a partner is playing without one."""
    calling = len(view["sides"]) == _CALLING_SIDES
    return calling and view["phase"] == "play" and bool(view["needed"]) and not view["called"]


def _describe_stand_in(name: str, by: str | None) -> str:
    if by is None:
        return f"A bot stands in for {harmless(name)}, who ran out of time twice."
    return harmless(f"{name} lets a bot stand in." if by == name else f"{by} has a bot stand in for {name}.")


def _describe_removal(name: str, by: str | None, ban: bool | None) -> str:
    if by is None:
        return f"{harmless(name)} is removed, having kept the table waiting."
    return harmless(
        f"{by} removes {name}, who may not come back." if ban else f"{by} removes {name} for now."
    )


def bidder_name(scored: HandScored, view: View, seat: int) -> str:
    """Who made a hand's winning bid. If the seat is now someone else's, it is named too."""
    bidder = harmless(scored.get("bidder") or player_name(view, seat))
    return bidder if bidder == player_name(view, seat) else f"{bidder} ({seat_name(view, seat)})"


def cut_short(scored: HandScored) -> str | None:
    """`conceded` or `abandoned`, for a hand that the game ended in the middle of."""
    return _CUT_SHORT.get(scored.get("ended_by") or "")


def describe_hand(scored: HandScored, view: View) -> str:
    """How a hand went, from its `hand_scored` event, with no full stop."""
    contract, ended = scored["contract"], cut_short(scored)
    if ended and "tournament" in view:
        ended = "stopped"  # It has a result, which an abandoned game has not.
    if not contract:
        return f"The game was {ended} in this hand" if ended else "Nobody bid"
    who, bid = bidder_name(scored, view, contract["seat"]), bid_words(contract["bid"])
    if scored.get("made") is None:
        return f"{who} was playing {bid}" + (f" when the game was {ended}" if ended else "")
    partner = scored.get("partner")
    tricks = counted(contract_tricks(view, scored["tricks"], contract["seat"], partner), "trick")
    who += "" if partner is None else f", partnered by {player_name(view, partner)},"
    return f"{who} {'makes' if scored['made'] else 'fails at'} {bid} with {tricks}"


def describe_ending(ending: GameOver | View, view: View) -> str:
    """From a `game_over` event, or from the view of a game that is over."""
    if view.get("practice"):
        return "The practice is over."
    winners, scores, outcome = ending["winners"], ending["scores"], ending.get("outcome")
    if not winners:
        how = "is tied" if outcome == "tied" else "was abandoned"
        return f"Game over: it {how} at {' to '.join(map(str, scores))}."
    how = " by concession" if outcome == "conceded" else ""
    seats = [seat for side in winners for seat in view["sides"][side]]
    who = f"{listed([player_name(view, seat) for seat in seats])} win{'s' * (len(seats) == 1)}"
    theirs = listed([str(scores[side]) for side in winners])
    others = listed([str(score) for side, score in enumerate(scores) if side not in winners])
    return f"Game over: {who}{how}, {theirs}{f' to {others}' if others else ''}." + (
        f" {describe_concession(view, winners[0])}." if how else ""
    )


def describe_concession(view: View, winner: int) -> str:
    return (
        f"{listed([side_name(view, side) for side in range(len(view['sides'])) if side != winner])} conceded"
    )


def describe_hint(answer: Hint, bid: Callable[[str], str], card: Callable[[str], str]) -> str:
    """The acknowledgement of `hint`, with bids and cards written as the caller writes them."""
    return harmless(f"Hint: {describe_move(answer['hint'], bid, card)}. {answer['reason']}")


def describe_move(hint: Attempt | HintedMove, bid: Callable[[str], str], card: Callable[[str], str]) -> str:
    if hint["command"] == "bid":
        move = "pass" if hint["bid"] == "PASS" else f"bid {bid(hint['bid'])}"
    elif hint["command"] == "discard":
        move = f"discard {listed([card(each) for each in hint['cards']])}"
        move += f", and put the joker in {suit_name(hint['joker_suit'])}" if hint.get("joker_suit") else ""
        move += f", and call {card(hint['call'])}" if hint.get("call") else ""
    else:
        move = f"play {card(hint['card'])}" + (f" as {suit_name(hint['suit'])}" if hint.get("suit") else "")
    return move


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
