"""The facts of a position, from the real cards and the engine's rules. It uses nothing from the bots."""

from functools import cached_property

from fivehundred import Bid, Contract, Ranking
from fivehundred.moves import Place, Played
from fivehundred.scoring import Tally, score
from fivehundred.tricks import fast_replace


def ruled_out(hand, move):
    """The cards that its player cannot hold, since with any of them this card would have been illegal."""
    tricks, ranking = hand.tricks, hand.tricks.ranking
    if tricks.source != "hand" or ranking.suit_led(tricks.current) in (None, ranking.suit_of(move.card)):
        return set()
    return {c for c in hand.rules.pack if move.card not in tricks.legal_cards(hand.to_act, (move.card, c))}


class Truth:
    """`barred` has, by seat, all that `ruled_out` has given in this hand. `move` is set for each in turn."""

    def __init__(self, game, barred):
        self.game, self.hand, self.rules, self.barred = game, game.hand, game.rules, barred
        self.tricks, self.contract, self.seat = game.hand.tricks, game.hand.contract, game.to_act
        self.ranking, self.trumps = self.tricks.ranking, self.tricks.ranking.trumps
        self.me, self.held = Place(self.seat, self.tricks.source), game.hand.held[self.seat]
        lead = self.tricks.current[0] if self.tricks.current else self.me
        self.places = self.tricks.order(lead.seat, lead.source)
        self.later = self.places[self.places.index(self.me) + 1 :]
        self.move = None

    # Who is with whom.

    def is_ally(self, seat):
        variant, called = self.rules.variant, self.tricks.called
        if self.contract is None:
            return variant.side_of[seat] == variant.side_of[self.seat]
        side = {self.contract.seat, *variant.partners_of(self.contract.seat)}
        if called:
            side |= {s for s in variant.seats if called.card in self.hand.deal.hands[s]}
        return (seat in side) == (self.seat in side)

    def is_partner(self, seat):
        """Another player, whom the mover can tell to be an ally."""
        return seat != self.seat and self.is_ally(seat) and not self.is_partner_hidden

    @cached_property
    def is_partner_hidden(self):
        called = self.tricks.called
        return called is not None and called.partner is None and called.card not in self.held

    def must_lose(self, seat):
        side = (self.contract.seat, *self.rules.variant.partners_of(self.contract.seat))
        return self.tricks.is_misere and seat in side and Place(seat) in self.places

    @cached_property
    def opponents(self):
        return [place for place in self.places if not self.is_ally(place.seat)]

    @cached_property
    def suspects(self):
        """Those who may be opponents, for all that the mover knows."""
        return [p for p in self.places if p.seat != self.seat and not self.is_partner(p.seat)]

    # Where the cards are.

    @cached_property
    def piles(self):
        return self.hand.piles

    def real(self, place):
        if place.source == "piles":
            return [pile.card for pile in self.piles[place.seat] if pile.card]
        return self.hand.held[place.seat]

    def is_shown(self, place):
        is_open = self.hand.open_hand is not None and place.seat == self.contract.seat
        return place.source == "piles" or place.seat == self.seat or is_open

    @cached_property
    def unseen(self):
        seen = {*self.held, *(self.hand.open_hand or ()), *(played.card for played in self.tricks.plays)}
        seen |= {pile.card for piles in self.piles for pile in piles}
        return set(self.rules.pack) - seen - set(self.hand.put_away_by(self.seat))

    def possible(self, place):
        cards = set(self.real(place)) if self.is_shown(place) else self.unseen - self.barred[place.seat]
        if self.seat in self.hand.exchangers[:-1] and place.seat == self.hand.exchangers[-1]:
            cards |= set(self.hand.discards) - {played.card for played in self.tricks.plays}
        assert cards >= set(self.real(place))
        return cards

    def of(self, suit, cards):
        """Those of a suit, from the bottom up."""
        return sorted((c for c in cards if self.ranking.suit_of(c) is suit), key=self.ranking.height)

    def could_play(self, places, suit):
        return self.of(suit, set().union(*map(self.possible, places)))

    def still_have(self, suit):
        """The opponents' real cards of a suit, with those that lie face down in their piles."""
        cards = {card for place in self.opponents for card in self.real(place)}
        if self.piles:
            cards |= {card for pile in self.hand.deal.piles[1 - self.seat] for card in pile}
        return self.of(suit, cards - {played.card for played in self.tricks.plays})

    def is_at_most(self, count, suit):
        """Whether it is a true bound on their cards of a suit, and as tight as the mover can make it."""
        visible = self.could_play(self.suspects, suit)
        face_down = self.of(suit, self.unseen) if self.piles else []
        return len(self.still_have(suit)) <= count and len(visible) <= count <= len({*visible, *face_down})

    def mine(self, suit):
        return self.of(suit, self.real(self.me))

    def higher(self, card, cards):
        return [other for other in cards if self.ranking.height(other) > self.ranking.height(card)]

    def lower(self, card, cards):
        return [other for other in cards if self.ranking.height(other) < self.ranking.height(card)]

    def is_top(self, card):
        suit = self.ranking.suit_of(card)
        return not self.higher(card, self.could_play(self.opponents, suit) + self.still_have(suit))

    # The trick.

    @property
    def card(self):
        return self.move.card

    @property
    def suit(self):
        return self.move.suit or self.ranking.suit_of(self.card)

    @property
    def led(self):
        return self.ranking.suit_led(self.tricks.current) or self.suit

    @property
    def best(self):
        return self.ranking.winning(self.tricks.current)

    @property
    def legal(self):
        return sorted(self.hand.legal_cards, key=lambda card: self.ranking.strength(card, self.led))

    def beats(self, card, other):
        return self.ranking.strength(card, self.led) > self.ranking.strength(other, self.led)

    def answers(self, place):
        """What a later place may play to this move."""
        if not self.is_shown(place):
            return self.possible(place)
        after = self.tricks.after(Played(self.seat, self.card, self.move.suit, None, self.me.source))
        return fast_replace(after, next_place=place).legal_cards(place.seat, tuple(self.real(place)))

    def beaters(self, card, places):
        found = {other for place in self.later if place in places for other in self.answers(place)}
        return {other for other in found if self.beats(other, card)}

    def is_safe(self, card):
        return not self.beaters(card, self.opponents)

    def is_at_risk(self, card):
        return bool(self.beaters(card, self.suspects))

    # The auction.

    def trumps_in(self, suit, cards=None):
        return [c for c in (self.held if cards is None else cards) if Ranking.of(suit).suit_of(c) is suit]

    def has_bid(self, seat, bid):
        return bid is not Bid.PASS and any(call[:2] == (seat, bid) for call in self.hand.auction.calls)

    def would_win(self, seat, bid):
        """Whether making a bid wins the game, with any overtricks and with any partner who is called."""
        variant, game = self.rules.variant, self.game
        side, sides = variant.side_of[seat], len(variant.sides)
        partners = [None, *set(variant.seats) - {seat}] if variant.calls_partner and bid.tricks else [None]
        for partner in partners:
            for rival in set(range(sides)) - {side, partner}:
                for taken in {bid.tricks, 10 if bid.tricks else 0}:
                    tricks = [0] * sides
                    tricks[side], tricks[rival] = taken, 10 - taken
                    tally = Tally(Contract(seat, bid), tuple(tricks), partner)
                    result = score(self.rules, tally, game.scores, game.hands_played)
                    if side not in result.winners:
                        return False
        return not (self.rules.inkles and bid.tricks == 6)

    # The discard.

    def kept(self, suit):
        ranking = Ranking.of(self.trumps, self.move.joker_suit)
        return [c for c in self.held if c not in self.move.cards and ranking.suit_of(c) is suit]

    @property
    def tops_kept(self):
        """Those outside trumps that no card of their suit can beat, of all that the others may have."""
        theirs = set().union(*map(self.possible, self.suspects))
        kept = (c for c in self.held if c not in self.move.cards and c not in self.ranking.trump_cards)
        return sum(not self.higher(c, self.of(self.ranking.suit_of(c), theirs)) for c in kept)
