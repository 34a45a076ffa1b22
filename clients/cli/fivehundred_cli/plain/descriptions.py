"""The state of a table, in sentences that read well aloud."""

from itertools import groupby

from fivehundred_client.protocol import (
    HandScored,
    Legal,
    Row,
    SeatCard,
    Update,
    View,
    You,
)

from ..updates import contract_tricks, has_teams, partners_of
from ..words.narration import describe_hand, describe_scores, goes_alone
from ..words.seating import describe_wins, player_name, seat_name, side_name
from ..words.text import JOKERS, bid_words, by_suit, card_words, counted, listed, suit_name, upper_first


def describe_row(row: Row) -> str:
    players = listed([seat["name"] for seat in row["seats"] if seat]) or "nobody yet"
    status = "waiting" if row["status"] == "waiting" else f"playing, {' to '.join(map(str, row['scores']))}"
    free = counted(len(row["free_seats"]), "free seat") if row["free_seats"] else "full"
    kinds = "".join(f"{kind}, " for kind in ("private", "rated") if row.get(kind))
    about = f"{upper_first(', '.join(row['summary']))}."
    about += f" {describe_house_rules(row['house_rules'])}" if row["house_rules"] else ""
    return f"{row['table']}  {row['name']} ({kinds}{status}; {free}): {players}. {about}"


def describe_house_rules(differences: list[str]) -> str:
    if not differences:
        return "Classic rules."
    return f"House rules: {'; '.join(phrase.rstrip('.') for phrase in differences)}."


def describe_settings(view: View) -> list[str]:
    settings = view["settings"]
    notes = [*settings["summary"], *["the host chose some of the deals"] * view["set"]]
    lines = [f"{upper_first(', '.join(notes))}."]
    lines += [describe_house_rules(settings["house_rules"])] * bool(settings["house_rules"])
    return [*lines, view["unrated"]] if "unrated" in view else lines


def describe_seats(view: View, my_seat: int | None) -> list[str]:
    lines = []
    for seat, player in enumerate(view["seats"]):
        if not player:
            lines.append(f"{seat_name(view, seat)}: empty.")
            continue
        notes = {
            "you": seat == my_seat,
            "your partner": my_seat is not None and seat in partners_of(view, my_seat),
            f"a bot ({player['level']})" if player.get("level") else "a bot": player["bot"],
            "host": player["id"] == view["host"],
            "ready" if player["ready"] else "not ready": view["phase"] == "waiting",
            "away": not player["present"] and not player.get("level"),
            "a bot is standing in": player.get("stand_in"),
            "open to a newcomer": player.get("open"),
            "sitting out": seat in view["out"],
        }
        words = [player["name"], *(note for note, true in notes.items() if true)]
        if player.get("successor"):
            words.append(f"{player['successor']['name']} takes over at the next deal")
        lines.append(f"{seat_name(view, seat)}: {', '.join(words)}.")
    return lines


def describe_cards(cards: list[str]) -> str:
    """`joker; jack of hearts; ace, king of spades`, in the order given."""
    runs = []
    for suit, run in groupby(cards, key=lambda card: None if card in JOKERS else card[-1]):
        ranks = ", ".join(card_words(card).split(" of ")[0] for card in run)
        runs.append(f"{ranks} of {suit_name(suit)}" if suit else ranks)
    return "; ".join(runs) or "no cards"


def describe_my_hand(you: You) -> str:
    trumps = [card for card in you["hand"] if card in you.get("trumps", ())]
    others = [card for card in you["hand"] if card not in trumps]
    if trumps and others:
        return f"Your trumps: {describe_cards(trumps)}. Your other cards: {describe_cards(others)}."
    return f"Your {'trumps' if trumps else 'hand'}: {describe_cards(you['hand'])}."


def describe_trick(trick: list[SeatCard], view: View) -> str:
    return "; ".join(
        f"{player_name(view, play['seat'])}, {card_words(play['card'])}"
        + " from a pile" * (play.get("source") == "piles")
        + (f" as {suit_name(play['suit'])}" if play.get("suit") else "")
        for play in trick
    )


def describe_last_trick(view: View) -> str:
    if not view["last_trick"] or view["last_winner"] is None:
        return "No trick has been completed in this hand."
    winner = player_name(view, view["last_winner"])
    return f"Last trick: {describe_trick(view['last_trick'], view)}. {winner} won it."


def describe_auction(view: View) -> str:
    calls = [f"{player_name(view, call['seat'])}, {bid_words(call['bid'])}" for call in view["bids"]]
    return f"Auction: {'; '.join(calls) or 'no bids yet'}."


def describe_contract(view: View) -> str:
    contract = view["contract"]
    if not contract:
        return "There is no contract."
    aim = counted(view["needed"], "trick") if view["needed"] else "to lose every trick"
    text = (
        f"Contract: {bid_words(contract['bid'])}, worth {view['contract_value']}. "
        f"{player_name(view, contract['seat'])} needs {aim}."
    )
    if view.get("joker_suit"):
        text += f" The joker is in {suit_name(view['joker_suit'])}."
    if out := [player_name(view, seat) for seat in view["out"]]:
        text += f" {listed(out)} sit{'s' * (len(out) == 1)} out."
    if view["partner"] is not None:
        text += f" {player_name(view, view['partner'])} is the partner."
    elif view["called"]:
        text += f" Whoever holds the {card_words(view['called'])} is the partner."
    return text + " There is no partner." * goes_alone(view)


def describe_tricks(view: View) -> str:
    text, contract, partner = (
        f"Tricks: {describe_scores(view, view['tricks'])}.",
        view["contract"],
        view["partner"],
    )
    if not contract or partner is None:
        return text
    pair = listed([player_name(view, seat) for seat in (contract["seat"], partner)])
    return f"{text} {pair} have {contract_tricks(view, view['tricks'], contract['seat'], partner)} together."


def describe_secret(view: View, you: You | None) -> list[str]:
    """What only the holder of the called card knows."""
    contract, called = view["contract"], view["called"]
    if not (you and you.get("partner") and contract and called and view["partner"] is None):
        return []
    whose = player_name(view, contract["seat"])
    return [f"You hold the {card_words(called)}, so you are {whose}'s partner. Nobody else knows yet."]


def describe_piles(view: View, my_seat: int | None) -> list[str]:
    """The cards that show on each player's piles, the listener's last."""
    lines = []
    for seat, piles in sorted(enumerate(view.get("piles", ())), key=lambda each: each[0] == my_seat):
        whose = "Your" if seat == my_seat else f"{player_name(view, seat)}'s"
        tops = by_suit([pile["card"] for pile in piles if pile["card"]])
        covered = sum(pile["covered"] for pile in piles)
        lines.append(f"{whose} piles: {describe_cards(tops)}. {covered or 'None'} face down.")
    return lines


def describe_open_hand(view: View) -> str | None:
    contract, cards = view["contract"], view["open_hand"]
    if not (contract and cards):
        return None
    return f"{player_name(view, contract['seat'])}'s open hand: {describe_cards(cards)}."


def describe_play(view: View) -> list[str]:
    """Where the game stands, for someone who has just come or has lost track."""
    lines = [f"Score: {describe_scores(view, view['scores'])}."]
    if view["phase"] == "auction" and view["dealer"] is not None:
        lines += [f"{player_name(view, view['dealer'])} dealt.", describe_auction(view)]
    if view["phase"] in ("exchange", "play"):
        lines += [describe_contract(view), describe_tricks(view)]
    if view["phase"] == "scored" and view.get("summary"):
        lines.append(f"{describe_hand(view['summary'], view)}.")
    return lines


def describe_turn(update: Update, you: You, legal: Legal) -> list[str]:
    """What a player needs to make their move. The last line starts with `Your turn`."""
    view, lines = update["view"], [describe_my_hand(you)]
    lines = [*describe_secret(view, you), *describe_piles(view, you["seat"]), *lines]
    if view["deadline"]:
        lines.append(
            f"You have {counted(max(0, round((view['deadline'] - update['now']) / 1000)), 'second')}."
        )
    if "bids" in legal:
        lowest = [bid for bid in legal["bids"] if bid[0].isdigit()][:1]
        offers = [f"{_valued(bid, legal)} or higher" for bid in lowest]
        offers += [_valued(bid, legal) for bid in legal["bids"] if bid.endswith("MIS")]
        if "PASS" not in legal["bids"]:
            return [*lines, f"Your turn to bid, and as dealer you may not pass: {', '.join(offers)}."]
        return [*lines, f"Your turn to bid: {', '.join(['pass', *offers])}."]
    if "discard" in legal:
        kitty = [f"From the kitty: {listed([card_words(card) for card in you.get('kitty', [])])}."]
        then = ", and then to call a partner" * ("calls" in legal)
        return [*kitty, *lines, f"Your turn to discard {counted(legal['discard'], 'card')}{then}."]
    if view["contract"] and view["contract"]["seat"] != you["seat"] and (shown := describe_open_hand(view)):
        lines.append(shown)
    if view["trick"]:
        lines.append(f"On the table: {describe_trick(view['trick'], view)}.")
    anything = len(legal["cards"]) == len(you["hand"]) > 1 and view.get("source") != "piles"
    choice = "any card" if anything else listed([card_words(card) for card in legal["cards"]], "or")
    source = f" from your {view['source']}" if "source" in view else ""
    return [*lines, f"Your turn to {'play' if view['trick'] else 'lead'}{source}: {choice}."]


def describe_bids(legal: Legal) -> str:
    return f"You may bid: {', '.join(_valued(bid, legal) for bid in legal['bids'])}."


def _valued(bid: str, legal: Legal) -> str:
    value = legal.get("bid_values", {}).get(bid)
    return f"{bid_words(bid)} ({value})" if value else bid_words(bid)


def describe_points(scored: HandScored, view: View) -> list[str]:
    return [
        f"{side_name(view, side)} {'lose' if points < 0 else 'score'}{'s' * (not has_teams(view))} "
        f"{abs(points)}: {reason.rstrip('.')}."
        for side, (points, reason) in enumerate(zip(scored["points"], scored["reasons"], strict=True))
        if points
    ]


def describe_sheet(sheet: list[HandScored], view: View) -> list[str]:
    lines = []
    for number, scored in enumerate(sheet, 1):
        points = listed([f"{each:+}" for each in scored["points"]])
        scores = listed([str(each) for each in scored["scores"]])
        lines.append(f"Hand {number}: {describe_hand(scored, view)}. Points {points}, making {scores}.")
    lines.append(f"Score: {describe_scores(view, view['scores'])}.")
    if wins := describe_wins(view):
        lines.append(f"{wins}.")
    return lines
