"""The state of a table, in sentences that read well aloud."""

from itertools import groupby

from fivehundred_client.protocol import HandScored, Legal, SeatCard, Update, View, You
from fivehundred_words import either

from ..updates import (
    TableState,
    contract_tricks,
    goes_alone,
    is_away,
    is_secret_partner,
    must_lose,
    partners_of,
)
from ..words.language import t
from ..words.table import (
    describe_rules,
    describe_score,
    describe_scores,
    describe_wins,
    passed_to,
    player_name,
    seat_name,
    side_name,
    time_left,
)
from ..words.text import JOKERS, bid_words, by_suit, card_words, commas, semicolons, spoken


def describe_settings(view: View) -> list[str | None]:
    settings, summary = view["settings"], view["settings"]["summary"]
    facts = t.plain.sentence(text=commas([*summary, t.lobby.set_deals()] if view["set"] else summary))
    return [
        facts,
        describe_rules(settings) if settings["house_rules"] or settings["changes"] else None,
        view.get("unrated"),
    ]


def describe_seat(view: View, seat: int, my_seat: int | None) -> str:
    if not (player := view["seats"][seat]):
        return t.plain.seat(seat=seat_name(view, seat))
    notes = {
        t.prompt.you(): seat == my_seat,
        t.plain.your_partner(): my_seat is not None and seat in partners_of(view, my_seat),
        t.table.bot(level=player.get("level")): player["bot"],
        t.waiting.host(): player["id"] == view["host"],
        t.waiting.ready() if player["ready"] else t.waiting.not_ready(): view["phase"] == "waiting",
        t.table.away(): is_away(view, player),
        t.table.standing_in(): player.get("stand_in"),
        t.table.open_seat(): player.get("open"),
        t.table.sitting_out(): seat in view["out"],
    }
    holder = commas([player["name"], *(note for note, applies in notes.items() if applies)])
    successor = player["successor"]["name"] if "successor" in player else None
    return t.plain.seat(seat=seat_name(view, seat), holder=holder, successor=successor)


def describe_cards(cards: list[str]) -> str:
    """`joker; jack of hearts; ace, king of spades`, in the order given."""
    runs = [
        t.plain.run(ranks=commas(t.form.rank(value=card[:-1]) for card in run), suit=suit)
        if suit
        else commas(map(card_words, run))
        for suit, run in groupby(cards, key=lambda card: None if card in JOKERS else card[-1])
    ]
    return semicolons(runs) or t.plain.no_cards()


def describe_my_hand(you: You) -> str:
    trumps = you.get("trumps", [])
    others = [card for card in you["hand"] if card not in trumps]
    if not trumps:
        return t.plain.hand(cards=describe_cards(others))
    return t.plain.trumps(trumps=describe_cards(trumps), others=describe_cards(others) if others else None)


def describe_trick(trick: list[SeatCard], view: View) -> str:
    told = []
    for play in trick:
        name, source = player_name(view, play["seat"]), play.get("source", "")
        told.append(t.plain.played(name=name, card=play["card"], source=source, suit=play.get("suit")))
    return semicolons(told)


def describe_last_trick(view: View) -> str:
    if (winner := view["last_winner"]) is None:
        return t.plain.no_trick()
    return t.plain.last_trick(plays=describe_trick(view["last_trick"], view), name=player_name(view, winner))


def describe_auction(view: View) -> str:
    calls = (commas([player_name(view, call["seat"]), bid_words(call["bid"])]) for call in view["bids"])
    return t.plain.auction(calls=semicolons(calls))


def describe_contract(view: View) -> str:
    if not (contract := view["contract"]):
        return t.plain.no_contract()
    return t.plain.contract(
        bid=contract["bid"],
        value=view["contract_value"] or 0,
        name=[player_name(view, seat) for seat in must_lose(view) or [contract["seat"]]],
        double=len(must_lose(view)) > 1,
        needed=view["needed"] or 0,
        joker_suit=view.get("joker_suit"),
        out=[player_name(view, seat) for seat in view["out"]],
        out_count=len(view["out"]),
        partner=None if view["partner"] is None else player_name(view, view["partner"]),
        called=view["called"],
        alone=goes_alone(view),
    )


def describe_tricks(view: View) -> str:
    contract, partner = view["contract"], view["partner"]
    pair = [contract["seat"], partner] if contract and partner is not None else []
    return t.plain.tricks(
        tricks=describe_scores(view, view["tricks"]),
        pair=[player_name(view, seat) for seat in pair],
        together=contract_tricks(view, pair[0]) if pair else 0,
    )


def describe_piles(view: View, my_seat: int | None) -> list[str]:
    """The cards that show on each player's piles, the listener's last."""
    return [
        t.plain.piles(
            name=None if seat == my_seat else player_name(view, seat),
            tops=describe_cards(by_suit([pile["card"] for pile in piles if pile["card"]])),
            covered=sum(pile["covered"] for pile in piles),
        )
        for seat, piles in sorted(enumerate(view.get("piles", ())), key=lambda each: each[0] == my_seat)
    ]


def describe_secret(view: View, you: You | None) -> str | None:
    return t.table.you_hold_the_call() if is_secret_partner(view, you) else None


def describe_shown(view: View, seat: int, cards: list[str]) -> str:
    return t.plain.shown(name=player_name(view, seat), cards=describe_cards(cards))


def describe_open_hand(view: View, my_seat: int | None) -> str | None:
    contract, cards = view["contract"], view["open_hand"]
    is_news = contract and contract["seat"] != my_seat
    return describe_shown(view, contract["seat"], cards) if contract and cards and is_news else None


def describe_play(view: View) -> list[str]:
    """Where the game stands, for someone who has just come or has lost track."""
    lines = [describe_score(view)]
    if view["phase"] == "auction" and view["dealer"] is not None:
        lines += [t.plain.dealer(name=player_name(view, view["dealer"])), describe_auction(view)]
    if view["phase"] in ("exchange", "play"):
        lines += [describe_contract(view), describe_tricks(view)]
    if view["phase"] == "scored" and (summary := view.get("summary")):
        lines.append(spoken(t.event.hand_scored(headline=summary["headline"])))
    return lines


def describe_seen(view: View, you: You | None) -> list[str]:
    """All the cards that the listener can see."""
    seat = you["seat"] if you else None
    lines = [describe_secret(view, you), *describe_piles(view, seat), describe_my_hand(you) if you else None]
    trick = t.plain.on_the_table(plays=describe_trick(view["trick"], view)) if view["trick"] else None
    return [line for line in (*lines, describe_open_hand(view, seat), trick) if line]


def describe_turn(update: Update, you: You, legal: Legal) -> list[str]:
    """What a player needs to make their move. In English the last line starts with `Your turn`."""
    view, lines = update["view"], describe_seen(update["view"], you)
    if deadline := view["deadline"]:
        lines.append(t.plain.time_left(left=time_left(TableState(update).seconds_until(deadline))))
    if bids := legal.get("bids"):
        of_tricks, last_raise = [bid for bid in bids if bid[0].isdigit()], legal.get("last_raise", False)
        offers = [_valued(bid, legal) for bid in of_tricks]
        # A raise that must keep its suit is not open to every higher bid.
        if not last_raise or len({bid[-1] for bid in of_tricks}) > 1:
            offers = [t.plain.or_higher(bid=lowest) for lowest in offers[:1]]
        offers += [_valued(bid, legal) for bid in bids if bid not in ("PASS", *of_tricks)]
        if last_raise and view["settings"]["rules"]["raise_to"] == "any":
            lines.append(t.plain.raise_reopens())
        return [
            *lines,
            t.plain.turn_to_bid(may_pass="PASS" in bids, last_raise=last_raise, bids=commas(offers)),
        ]
    if count := legal.get("discard"):
        kitty = t.plain.from_kitty(cards=you.get("kitty", []), passed=you["seat"] in must_lose(view)[1:])
        partner, must_go = passed_to(view, you["seat"]), legal.get("must_discard")
        turn = t.plain.turn_to_discard(
            count=count, calls="calls" in legal, passed_to=partner, must_go=must_go
        )
        return [kitty, *lines, turn]
    source = view.get("source", "")
    is_free = len(legal["cards"]) == len(you["hand"]) > 1 and source != "piles"
    cards = None if is_free else either(map(card_words, legal["cards"]))
    return [*lines, t.plain.turn_to_play(leads=not view["trick"], source=source, cards=cards)]


def describe_bids(legal: Legal) -> str:
    return t.plain.open_bids(bids=commas(_valued(bid, legal) for bid in legal["bids"]))


def _valued(bid: str, legal: Legal) -> str:
    return t.plain.valued(bid=bid, value=legal["bid_values"].get(bid))


def describe_points(scored: HandScored, view: View) -> list[str]:
    if shown := scored.get("shown"):
        return [describe_shown(view, shown["seat"], by_suit(shown["cards"]))]
    return [
        spoken(t.plain.points(side=side_name(view, side), points=points, reason=reason))
        for side, (points, reason) in enumerate(zip(scored["points"], scored["reasons"], strict=True))
        if points
    ]


def describe_sheet(sheet: list[HandScored], view: View) -> list[str | None]:
    lines = [
        t.plain.sheet_line(hand=n, headline=hand["headline"], points=hand["points"], scores=hand["scores"])
        for n, hand in enumerate(sheet, 1)
    ]
    return [*map(spoken, lines), describe_score(view), describe_wins(view)]
