"""When each of the reasons is true, and what it implies is too. Each takes a `Truth`, and the arguments."""

from fivehundred import Bid, Card, Phase, Ranking, Suit
from fivehundred.moves import Place
from fivehundred_words import m

ACE, JACK = Card.ACE_OF_SPADES.rank, Card.JACK_OF_SPADES.rank
# The chances that the test gives for a move, and for the one that it is compared with.
THEN, NOW = 62, 7


def _is_inkle(t, bid):
    return t.rules.inkles and bid.tricks == 6


def _aces(t, trumps=None):
    return sum(card.rank == ACE and card.suit is not trumps for card in t.held)


def _standing(t, seat, bid):
    return t.hand.auction.contract == (seat, bid)


def _threatens(t, seat, bid):
    return not t.is_ally(seat) and t.has_bid(seat, bid) and t.would_win(seat, bid)


def _is_cheapest(t, bid):
    return bid is next(
        b for b in t.game.legal_moves() if b.tricks and b.trumps is bid.trumps and not _is_inkle(t, b)
    )


def _is_about(t, trumps):
    """Whether a strain is the one bid, or for a pass the side's own or the hand's longest."""
    if t.move is not Bid.PASS:
        return t.move.tricks and t.move.trumps is trumps
    ours = [bid.trumps for seat, bid, _ in t.hand.auction.calls if bid.tricks and t.is_ally(seat)]
    return trumps in ours or (trumps and all(len(t.trumps_in(s)) <= len(t.trumps_in(trumps)) for s in Suit))


def _sure_tricks(t, count):
    """Lead from the top, trumps first, against one opponent who holds all the rest and keeps the best."""
    ranking, taken = Ranking.of(t.move.trumps), 0
    for suit in dict.fromkeys((t.move.trumps, *Suit)):
        cards = [card for card in ranking.sorted(t.rules.pack) if ranking.suit_of(card) is suit]
        mine, theirs = [c for c in cards if c in t.held], [c for c in cards if c not in t.held]
        while mine and not (theirs and ranking.height(theirs[0]) > ranking.height(mine[0])):
            taken, mine, theirs = taken + 1, mine[1:], theirs[:-1]
        if suit is t.move.trumps and (theirs if suit else not set(cards) <= set(t.held)):
            break
    return not t.piles and taken >= count == t.move.tricks


def _trump_hand(t, suit, trumps, honours, only, aces):
    named = [m.form.the(value=card) for card in (Card.JOKER, Card.LOW_JOKER) if card in t.held]
    right, left = f"J{suit}" in t.held, f"J{suit.same_colour}" in t.held
    is_all = len(named) + right + left == trumps
    named += [m.reason.bowers(which=["left", "right", "both"][2 * right + left - 1])] * (right or left)
    facts = (len(t.trumps_in(suit)), named, is_all, _aces(t, suit))
    return _is_about(t, suit) and (trumps, honours, only, aces) == facts


def _no_trump_hand(t, jokers, aces, stopped):
    guarded = (
        any(f"{rank}{suit}" in t.held and len(t.mine(suit)) > guards for guards, rank in enumerate("AKQ"))
        for suit in Suit
    )
    return _is_about(t, None) and (set(jokers), aces, stopped) == (set(t.mine(None)), _aces(t), sum(guarded))


def _misere_hand(t, low, all, high):
    held = [suit for suit in Suit if t.mine(suit)]
    lows = sum(t.mine(suit)[0] in t.of(suit, t.rules.pack)[:2] for suit in held)
    return t.move.is_misere and (low, all, high) == (
        lows,
        lows == len(held),
        sum(c.rank > JACK for c in t.held),
    )


def _passes(t):
    return t.move is Bid.PASS


def _only_more_tricks(t, bid):
    raises = t.game.legal_moves()[1:]
    return t.game.apply(t.move).phase is Phase.EXCHANGE and all(other.tricks > bid.tricks for other in raises)


def _leave_closed(t, bid):
    reopened = t.game.apply(t.game.legal_moves()[1]).to_act == t.rules.variant.left_of(t.seat)
    return reopened and t.game.apply(t.move).hand.contract == (t.seat, bid)


BIDS = {
    "must_bid": lambda t: Bid.PASS not in t.game.legal_moves() and t.seat == t.hand.deal.dealer,
    "sure_tricks": _sure_tricks,
    "trump_hand": _trump_hand,
    "no_trump_hand": _no_trump_hand,
    "misere_hand": _misere_hand,
    "bowers": lambda t, which: sum(c.rank == JACK for c in t.held) >= 1 + (which == "both"),
    "pile_trumps": lambda t, suit, count: count == len(t.trumps_in(suit, t.real(Place(t.seat, "piles")))) > 0,
    "partner_bid": lambda t, seat, bid: (
        t.is_partner(seat)
        and t.has_bid(seat, bid)
        and (bid == "MIS" if t.move == "DMIS" else bid.tricks and bid.trumps is t.move.trumps)
    ),
    "weak_hand": lambda t: (
        not any(card[0] in "AKQJ" for card in t.held)
        and (after := t.game.apply(t.move)).hand.ended_by == "passes"
        and after.scores == t.game.scores
    ),
    "no_kitty": lambda t: t.move.is_misere and not t.rules.misere_kitty,
    "leave_closed": _leave_closed,
    "inkle": lambda t: t.game.apply(t.move).hand.auction.contract is None and not _passes(t),
    "stop_game": lambda t, seat, bid: _threatens(t, seat, bid) and not _passes(t),
    "wins_game": lambda t, bid: bid is t.move and t.would_win(t.seat, bid),
    "partner_misere": lambda t, seat: (
        _passes(t) and t.is_partner(seat) and any(_standing(t, seat, b) for b in ("MIS", "OMIS"))
    ),
    "game_stopped": lambda t, bid, seat, theirs: (
        _passes(t)
        and _threatens(t, seat, theirs)
        and _standing(t, ours := t.hand.auction.contract.seat, bid)
        and t.is_partner(ours)
    ),
    "no_need_to_raise": lambda t, bid: (
        _passes(t)
        and _standing(t, ours := t.hand.auction.contract.seat, bid)
        and t.is_ally(ours)
        and t.would_win(ours, bid)
    ),
    "leave_own": lambda t, bid: _standing(t, t.seat, bid) and _only_more_tricks(t, bid),
    "leave_partner": lambda t, seat, bid: _passes(t) and t.is_partner(seat) and _standing(t, seat, bid),
    "pass_risks_game": lambda t, seat, bid: (
        _passes(t) and _standing(t, seat, bid) and _threatens(t, seat, bid)
    ),
    "no_long_suit": lambda t, trumps, aces: (
        _passes(t)
        and trumps == max(len(t.trumps_in(suit)) for suit in Suit) < 5
        and aces == _aces(t)
        and not any(t.is_partner(seat) and bid.tricks for seat, bid, _ in t.hand.auction.calls)
    ),
    "cheapest_raise": lambda t, seat, bid: (
        _passes(t)
        and t.is_partner(seat)
        and _is_cheapest(t, bid)
        and any(t.has_bid(seat, b) for b in Bid if b.tricks and b.trumps is bid.trumps)
    ),
    "cheapest_bid": lambda t, bid: _passes(t) and _is_about(t, bid.trumps) and _is_cheapest(t, bid),
}


def _emptied(t, suits):
    return suits and all(t.mine(suit) and not t.kept(suit) for suit in suits)


DISCARDS = {
    "empty_to_trump": lambda t, suits: _emptied(t, suits) and t.trumps and t.kept(t.trumps),
    "empty_to_throw": lambda t, suits: t.tricks.is_misere and _emptied(t, suits) and not t.kept(None),
    "pass_to_partner": lambda t, seat: (
        t.is_partner(seat) and set(t.move.cards) < set(t.game.apply(t.move).hand.held[seat])
    ),
    "put_away_tops": lambda t, suits: suits and all(t.mine(suit)[-1] in t.move.cards for suit in suits),
    "shorten": lambda t, suits: set(suits) == {t.ranking.suit_of(card) for card in t.move.cards},
    "keep_trumps": lambda t, trumps, tops: (
        t.trumps and (trumps, tops) == (len(t.kept(t.trumps)), t.tops_kept)
    ),
    "keep_long_suit": lambda t, suit, count, tops: count == len(t.kept(suit)) > 3 and tops == t.tops_kept,
    "keep_tops": lambda t, tops: tops == t.tops_kept,
    "joker_nominated": lambda t, suit: t.game.apply(t.move).hand.tricks.ranking.suit_of(Card.JOKER) is suit,
    "call_highest": lambda t, card, suit: card is t.move.call is t.of(suit, t.tricks.calls(t.held))[-1],
    "go_alone": lambda t: t.rules.variant.calls_partner and not t.tricks.is_misere and t.move.call is None,
}


def _leads(t, suit):
    return not t.tricks.current and t.suit is suit


def _leads_top_trump(t):
    return t.trumps and _leads(t, t.trumps) and t.is_safe(t.card) and t.could_play(t.suspects, t.trumps)


def _may_trump(t, place, suit):
    is_void = not t.could_play([place], suit)
    return _leads(t, suit) and is_void and t.trumps and t.could_play([place], t.trumps)


def _partner_may_follow(t, seat, suit):
    return _leads(t, suit) and t.is_partner(seat) and t.could_play([Place(seat)], suit)


def _can_trump_next(t, suit):
    """Whether this is the hand's last of a side suit, and it keeps a trump."""
    is_last = t.me.source == "hand" and t.mine(suit) == [t.card]
    return is_last and t.trumps not in (None, suit) and t.mine(t.trumps)


def _drive_out(t, higher, card):
    theirs = {*t.could_play(t.suspects, t.suit), *t.still_have(t.suit)}
    is_kept = card in t.mine(t.suit) and card is not t.card
    return _leads(t, t.suit) and is_kept and t.higher(t.card, theirs) == t.higher(card, theirs) == [higher]


def _force_to_trump(t, seat, suit):
    return not t.piles and Place(seat) in t.suspects and _may_trump(t, Place(seat), suit)


def _may_lose(t, lead):
    suit, strength = t.ranking.suit_of(lead), t.ranking.strength
    return any(strength(card, suit) > strength(lead, suit) for p in t.suspects for card in t.possible(p))


def _top_card(t, trumps):
    is_winning = not t.tricks.current or t.beats(t.card, t.best.card)
    by = {t.ranking.suit_of(card) for card in t.beaters(t.card, t.opponents)}
    return is_winning and t.is_at_risk(t.card) and trumps == bool(t.trumps) and by <= {t.trumps} - {t.led}


LEADS = {
    "joker_draws": lambda t, suit, count: (
        t.move.suit is suit and t.could_play(t.suspects, suit) and t.is_at_most(count, suit)
    ),
    "joker_unfollowed": lambda t, suit: t.move.suit is suit and not t.could_play(t.opponents, suit),
    "no_trumps_left": lambda t: t.trumps and _leads(t, t.trumps) and not t.still_have(t.trumps),
    "cash": lambda t: _leads(t, t.suit) and t.is_safe(t.card),
    "run": lambda t, suit: _leads(t, suit) and t.is_safe(t.card) and not t.could_play(t.opponents, suit),
    "force_to_trump": _force_to_trump,
    "top_card": _top_card,
    "draw_trumps": lambda t, count: _leads_top_trump(t) and t.is_at_most(count, t.trumps),
    "draw_last_trump": lambda t, seat: (
        _leads_top_trump(t)
        and Place(seat) in t.suspects
        and [p.seat for p in t.later for _ in t.of(t.trumps, t.real(p))] == [seat]
    ),
    "draw_unseen_trump": lambda t: _leads_top_trump(t) and t.is_at_most(1, t.trumps),
    "help_draw_trumps": lambda t, seat: (
        _leads(t, t.trumps)
        and t.is_partner(seat)
        and seat == t.contract.seat
        and t.could_play(t.suspects, t.trumps)
    ),
    "force_out_trump": lambda t, count: (
        t.trumps and _leads(t, t.trumps) and 0 < count == len(t.beaters(t.card, t.suspects))
    ),
    "lead_low_keep": lambda t, card: _leads(t, t.suit) and card in t.higher(t.card, t.mine(t.suit)),
    "own_trump": lambda t, source, suit: source != t.me.source and _may_trump(t, Place(t.seat, source), suit),
    "partner_may_trump": lambda t, seat, suit: t.is_partner(seat) and _may_trump(t, Place(seat), suit),
    "lead_bid_suit": lambda t, seat, suit: (
        _partner_may_follow(t, seat, suit) and any(t.has_bid(seat, b) for b in Bid if b.trumps is suit)
    ),
    "return_suit": lambda t, seat, suit: (
        _partner_may_follow(t, seat, suit)
        and any(p[0].seat == seat and t.ranking.suit_led(p) is suit for p, _ in t.tricks.completed)
    ),
    "drive_out": _drive_out,
    "lead_singleton": lambda t, suit: (
        _leads(t, suit) and _can_trump_next(t, suit) and t.could_play(t.suspects, suit)
    ),
    "lead_long_suit": lambda t, suit, count: (
        _leads(t, suit) and t.me.source == "hand" and count == len(t.mine(suit)) > 3
    ),
    "uncover": lambda t: any(t.card is top for _, top in t.hand.deal.piles[t.seat]),
    "no_winner": lambda t: _leads(t, t.suit) and all(_may_lose(t, card) for card in t.legal),
    "lead_loser": lambda t, suit: (
        _leads(t, suit)
        and t.is_at_risk(t.card)
        and any(not t.higher(c, t.could_play(t.opponents, t.ranking.suit_of(c))) for c in t.legal)
    ),
}


def _is_over(t, card):
    return card is t.best.card and t.beats(t.card, card)


def _is_under(t, card):
    return card is t.best.card and not t.beats(t.card, card)


def _takes(t):
    """Whether it wins so far, and takes the trick from its own side only for want of a lower card."""
    return t.beats(t.card, t.best.card) and (not _is_ours(t) or t.beats(t.legal[0], t.best.card))


def _is_ours(t):
    return t.best.seat == t.seat or t.is_partner(t.best.seat)


def _is_trumping(t):
    return t.card in t.ranking.trump_cards and not t.mine(t.led)


def _trumps(t, safe):
    return _is_trumping(t) and _takes(t) and (t.is_safe(t.card) if safe else t.is_at_risk(t.card))


def _shuts_some_out(t):
    return t.beaters(t.card, t.suspects) < t.beaters(t.best.card, t.suspects)


def _win_cheaply(t):
    cheaper = [card for card in t.legal if t.beats(card, t.best.card) and t.beats(t.card, card)]
    return t.is_safe(t.card) and all(map(t.is_at_risk, cheaper)) and t.beats(t.legal[-1], t.card)


def _unblock(t, card):
    """The partner may have a card that would win a later round, but for this one."""
    theirs = t.could_play([Place(t.best.seat, t.best.source)], t.led)
    return card is t.card and _is_ours(t) and t.lower(card, t.higher(t.mine(t.led)[0], theirs))


FOLLOWS = {
    "trick_is_safe": lambda t, card: _is_under(t, card) and _is_ours(t) and t.is_safe(card),
    "cannot_beat": lambda t, card: _is_under(t, card) and not t.beats(t.legal[-1], card),
    "let_stand": lambda t, card: (
        _is_under(t, card) and _is_ours(t) and t.is_at_risk(card) and t.beats(t.legal[-1], card)
    ),
    "let_go": lambda t: _is_under(t, t.best.card) and not _is_ours(t) and t.beats(t.legal[-1], t.best.card),
    "save_trumps": lambda t: (
        _is_under(t, t.best.card)
        and t.led is not t.trumps
        and set(t.mine(t.trumps)) - {t.card} & set(t.legal)
    ),
    "hold_back": lambda t, card: (
        _is_under(t, t.best.card) and card in t.legal and t.beats(card, t.best.card) and card.rank >= JACK
    ),
    "still_to_play": lambda t, seat: t.is_partner(seat) and t.beaters(t.best.card, [Place(seat)]),
    "nothing_under": lambda t, card: _is_over(t, card) and t.beats(t.legal[0], card),
    "protect": lambda t, card, trumping: (
        _is_over(t, card) and _is_ours(t) and _shuts_some_out(t) and trumping == _is_trumping(t)
    ),
    "overtake_for_lead": lambda t, card, trumping, safe: (
        _is_over(t, card) and _is_ours(t) and (t.is_safe(t.card) or not safe) and trumping == _is_trumping(t)
    ),
    "overtrump": lambda t, card, safe: (
        _trumps(t, safe) and _is_over(t, card) and card in t.ranking.trump_cards
    ),
    "trump": lambda t, suit, safe: _trumps(t, safe) and suit is t.led,
    "win": lambda t: _takes(t) and t.is_safe(t.card),
    "win_cheaply": lambda t: _takes(t) and _win_cheaply(t),
    "play_low_keep": lambda t, card: t.card is t.mine(t.led)[0] and card in t.legal and t.beats(card, t.card),
    "force_higher": lambda t, suit, trumps: (
        _takes(t)
        and _shuts_some_out(t)
        and t.card is not t.legal[0]
        and t.of(suit, t.beaters(t.card, t.suspects))
        and (suit, trumps) == (t.led, t.led is t.trumps)
    ),
    "beats": _is_over,
    "play_low": lambda t: t.card is t.mine(t.led)[0] and len(t.legal) > 1,
    "unblock": _unblock,
    "throw_singleton": lambda t, suit: suit is not t.led and _can_trump_next(t, suit),
    "throw_low": lambda t, suit: (
        suit not in (t.led, t.trumps) and t.card is t.mine(suit)[0] and t.card.rank < 10
    ),
}


def _contractor(t, seat, suit=None):
    """The possible cards in the suit led of one who plays a misère, when a defender names them."""
    assert t.must_lose(seat) and not t.must_lose(t.seat) and suit in (None, t.led)
    return t.could_play([Place(seat)], t.led)


def _is_to_play(t, seat):
    return Place(seat) in t.later


def _cannot_duck(t, seat, card):
    return (
        _leads(t, t.suit)
        and card is _contractor(t, seat)[0]
        and all(t.beats(answer, t.card) for answer in t.answers(Place(seat)))
    )


def _shed_joker(t, card):
    if t.game.phase is Phase.EXCHANGE:
        return t.tricks.is_misere and card.is_joker and card in t.move.cards
    return card is t.card and card.is_joker and not t.must_lose(t.seat) and len(t.real(t.me)) > 1


def _lead_odds(t, suit, higher, lower):
    theirs = t.could_play(t.opponents, suit)
    return _leads(t, suit) and (higher, lower) == (
        len(t.higher(t.card, theirs)),
        len(t.lower(t.card, theirs)),
    )


MISERE = {
    "lead_lowest": lambda t, suit: (
        _leads(t, suit) and (theirs := t.could_play(t.opponents, suit)) and not t.lower(t.card, theirs)
    ),
    "lead_odds": _lead_odds,
    "shed_joker": _shed_joker,
    "cannot_follow": lambda t, seat, suit: _is_to_play(t, seat) and not _contractor(t, seat, suit),
    "cannot_duck": _cannot_duck,
    "nothing_lower": lambda t, seat, suit: (
        _leads(t, suit) and not t.lower(t.card, _contractor(t, seat, suit))
    ),
    "little_room": lambda t, seat, suit, count: (
        _leads(t, suit)
        and 0 < count == len(t.lower(t.card, theirs := _contractor(t, seat, suit)))
        and count <= len(t.higher(t.card, theirs))
    ),
    "draw_low_card": lambda t, seat, suit: _leads(t, suit) and t.lower(t.card, _contractor(t, seat, suit)),
    "may_be_beaten": lambda t: _is_over(t, t.best.card) and t.is_at_risk(t.card),
    "stay_under": lambda t, card: _is_under(t, card) and t.suit is t.led,
    "cannot_win": lambda t: _is_under(t, t.best.card),
    "highest_under": lambda t, card: (
        _is_under(t, card) and t.card is [c for c in t.mine(t.led) if not t.beats(c, card)][-1]
    ),
    "leave_winning": lambda t, seat, card: _is_under(t, card) and t.best.seat == seat and t.must_lose(seat),
    "has_ducked": lambda t, seat: (
        t.must_lose(seat) and not t.must_lose(t.best.seat) and not _is_to_play(t, seat)
    ),
    "no_more_room": lambda t, seat, card: (
        _is_under(t, card)
        and t.suit is t.led
        and _is_to_play(t, seat)
        and any(t.beats(c, card) for c in _contractor(t, seat))
    ),
    "will_duck": lambda t, seat, suit, card: (
        card is (t.card if t.beats(t.card, t.best.card) else t.best.card)
        and _is_to_play(t, seat)
        and not any(t.beats(c, card) for c in _contractor(t, seat, suit))
    ),
    "least_room": lambda t, seat: (
        t.card is t.legal[0]
        and _is_to_play(t, seat)
        and any(t.beats(c, t.card) for c in _contractor(t, seat))
    ),
    "shed_highest": lambda t, suit: (
        t.card is t.mine(suit)[-1]
        and any(_contractor(t, seat, suit) for seat, _ in t.places if t.must_lose(seat))
    ),
    "throw_danger": lambda t, suit: (
        t.led is not suit is t.suit and t.lower(t.card, t.could_play(t.opponents, suit))
    ),
}

ANY = {
    "only_move": lambda t: t.game.legal_moves() == (t.move,),
    "last_card": lambda t: len(t.tricks.completed) == 9 and t.move.suit,
    "makes": lambda t, bid, percent: (bid, percent) == (t.contract.bid, THEN),
    "makes_instead": lambda t, bid, then, now: (bid, then, now) == (t.contract.bid, THEN, NOW),
    "would_make": lambda t, bid, percent: (
        bid is t.move and not _passes(t) and not _is_inkle(t, bid) and percent in (THEN, NOW)
    ),
    "left_in": lambda t, seat, bid, percent: (
        _passes(t) and _standing(t, seat, bid) and percent in (THEN, NOW)
    ),
}

CONDITIONS = {
    f"reason.{name}": holds for name, holds in (BIDS | DISCARDS | LEADS | FOLLOWS | MISERE | ANY).items()
}
