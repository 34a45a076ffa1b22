"""What just happened at a table, in a sentence."""

from collections.abc import Callable

from fivehundred_client import Json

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
    "host": "{name} is now the host.",
}
_OFFERS = {
    "claim": "claims the remaining tricks",
    "take_back": "asks to take back their last move",
    "concede": "proposes to concede the game",
}
_OFFER_NOUNS = {"claim": "claim", "take_back": "take-back", "concede": "concession"}


def player_name(view: Json, seat: int) -> str:
    player = view["seats"][seat]
    return harmless(player["name"]) if player else SEAT_NAMES[seat]


def team_name(view: Json, team: int) -> str:
    return listed([player_name(view, seat) for seat in range(team, len(view["seats"]), 2)])


def describe_scores(view: Json, scores: list[int]) -> str:
    return ", ".join(f"{team_name(view, team)} {score}" for team, score in enumerate(scores))


def narrate(event: Json, update: Json) -> str | None:
    """The event as plain text, or None for a type that this version does not know."""
    view, kind, seat = update["view"], event["type"], event.get("seat")
    who = "" if seat is None else player_name(view, seat)
    if kind in _ABOUT_A_PERSON:
        place = "" if seat is None else SEAT_NAMES[seat]
        return _ABOUT_A_PERSON[kind].format(name=harmless(event.get("name") or who), seat=place)
    if event.get("by_bot"):
        who = f"A bot, for {who},"
    match kind:
        case "dealt":
            return f"{player_name(view, event['dealer'])} deals."
        case "bid":
            return f"{who} passes." if event["bid"] == "PASS" else f"{who} bids {bid_words(event['bid'])}."
        case "auction_won":
            return f"{who} wins the auction with {bid_words(event['bid'])}."
        case "discarded" if event.get("joker_suit"):
            return f"{who} discards, and puts the joker in {suit_name(event['joker_suit'])}."
        case "discarded":
            return f"{who} discards."
        case "card":
            naming = f", naming {suit_name(event['suit'])}" if event.get("suit") else ""
            return f"{who} plays the {card_words(event['card'])}{naming}."
        case "trick_won":
            return f"{who} wins the trick."
        case "hand_scored":
            return f"{describe_hand(event, view)}. Score: {describe_scores(view, event['scores'])}."
        case "game_over":
            return describe_ending(event, view)
        case "settings":
            return "The host changes the table's settings."
        case "offered":
            return f"{who} {_offer_phrase(event['kind'], view)}."
        case "offer_closed":
            verdict = "accepted" if event["accepted"] else "declined"
            return f"{who}'s {_OFFER_NOUNS.get(event['kind'], 'offer')} is {verdict}."
    return None


def describe_hand(scored: Json, view: Json) -> str:
    """How a hand went, from its `hand_scored` event, with no full stop."""
    contract = scored["contract"]
    if not contract:
        return "Nobody bid"
    who, bid = player_name(view, contract["seat"]), bid_words(contract["bid"])
    if scored.get("made") is None:
        return f"{who} was playing {bid}"
    tricks = counted(scored["tricks"][contract["seat"] % 2], "trick")
    return f"{who} {'makes' if scored['made'] else 'fails at'} {bid} with {tricks}"


def describe_ending(ending: Json, view: Json) -> str:
    """From a `game_over` event, or from the view of a game that is over."""
    winner, scores, outcome = ending["winner"], ending["scores"], ending.get("outcome")
    if winner is None:
        how = "is tied" if outcome == "tied" else "was abandoned"
        return f"Game over: it {how} at {scores[0]} to {scores[1]}."
    how = " by concession" if outcome == "conceded" else ""
    return f"Game over: {team_name(view, winner)} win{how}, {scores[winner]} to {scores[1 - winner]}."


def describe_hint(answer: Json, bid: Callable[[str], str], card: Callable[[str], str]) -> str:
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


def describe_offer(view: Json, my_seat: int | None) -> str | None:
    """The offer that stands and who must answer it, or None."""
    offer = view.get("offer")
    if not offer:
        return None
    what = f"{player_name(view, offer['seat'])} {_offer_phrase(offer['kind'], view)}"
    if offer.get("cards"):
        what += f", showing {listed([card_words(card) for card in offer['cards']])}"
    if my_seat in offer["waiting_for"]:
        return f"{what}. Do you agree?"
    return f"{what}. Waiting for {listed([player_name(view, seat) for seat in offer['waiting_for']])}."


def _offer_phrase(kind: str, view: Json) -> str:
    contract = view.get("contract") or {}
    claimer = (view.get("offer") or {}).get("seat")
    if kind == "claim" and view.get("needed") == 0 and contract.get("seat") == claimer:
        return "claims to lose the remaining tricks"
    return _OFFERS.get(kind, "makes an offer")


def describe_rating(rating: Json) -> str:
    return f"{rating['rating']} after {counted(rating['games'], 'game')}" + " (provisional)" * bool(
        rating["provisional"]
    )
