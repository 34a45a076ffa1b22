"""What the player in an exercise can see, by the engine alone, for checking what is said to them."""

from fivehundred import Card, Play


class Seat:
    def __init__(self, game):
        self.game, self.hand, self.number = game, game.hand, game.to_act
        self.partner, self.opponents = (self.number + 2) % 4, {(self.number + 1) % 4, (self.number + 3) % 4}
        self.tricks, self.held = game.hand.tricks, game.hand.held[self.number]
        self.ranking, self.trick = self.tricks.ranking, self.tricks.current
        self.trumps, self.led = self.ranking.trumps, self.ranking.suit_led(self.trick)
        self.best = self.ranking.winning(self.trick) if self.trick else None
        known = game.knowledge(self.number)
        seen = {*self.held, *known.discards, *(known.open_hand or ()), *(p.card for p in self.tricks.plays)}
        self.unseen = [card for card in game.rules.pack if card not in seen]

    @property
    def waiting(self):
        """The seats that play to this trick after this one."""
        order = self.tricks.order(self.trick[0].seat if self.trick else self.number)
        return [place.seat for place in order[len(self.trick) + 1 :]]

    def suit_of(self, card):
        return self.ranking.suit_of(Card(card))

    def of_suit(self, suit, cards=None):
        """From the top. The default is this seat's own."""
        cards = self.ranking.sorted(self.held if cards is None else cards)
        return [card for card in cards if self.suit_of(card) == suit]

    def outranks(self, card, other):
        """Whether it is the higher of two cards of one suit."""
        height = self.ranking.height
        return self.suit_of(card) == self.suit_of(other) and height(Card(card)) > height(Card(other))

    def is_top(self, card):
        return not any(self.outranks(other, card) for other in self.unseen)

    def takes_the_lead(self, card):
        tricks = self.game.apply(Play(Card(card))).hand.tricks
        return self.ranking.winning(tricks.current or tricks.completed[-1].plays).seat == self.number
