from dataclasses import replace
from random import Random

from fivehundred import Bid, Card, Discard, IllegalMove, Phase, Play, Suit, cards
from fivehundred.bots.protocol_adapter import KnowledgeTracker, command_for
from tests.engine.positions import NORTH, dealt, random_game, random_rules


def plays(trick):
    return [
        {"seat": p.seat, "card": p.card.value} | ({"suit": p.suit.value} if p.suit else {}) for p in trick
    ]


def update(game, seat, before=None):
    """The parts of the protocol's update that a follower reads. With no `before`, it is a fresh start."""
    hand, known, tricks = game.hand, game.knowledge(seat), game.hand.tricks
    view = {
        "phase": game.phase.value,
        "to_act": game.to_act,
        "dealer": hand.deal.dealer,
        "bids": [{"seat": call.seat, "bid": call.bid.value} for call in hand.auction.calls],
        "contract": hand.contract and {"seat": hand.contract.seat, "bid": hand.contract.bid.value},
        "trick": plays(tricks.current),
        "last_trick": plays(tricks.completed[-1].plays) if tricks.completed else [],
        "tricks": list(hand.tricks_won),
        "scores": list(game.scores),
        "open_hand": hand.open_hand and [card.value for card in hand.open_hand],
        "settings": {"rules": game.rules.to_dict()},
    } | ({"joker_suit": tricks.joker_suit.value} if tricks.joker_suit else {})
    you = {"seat": seat, "hand": [card.value for card in known.held]}
    if game.phase is Phase.EXCHANGE and known.kitty:
        you["kitty"] = [card.value for card in known.kitty]
    if put_away := hand.put_away_by(seat):
        you["discards"] = [card.value for card in put_away]
    sheet = [{"type": "hand_scored", "ended_by": line.hand.ended_by} for line in game.sheet]
    if before is None:
        completed = [{"plays": plays(trick.plays), "winner": trick.winner} for trick in tricks.completed]
        return {"events": [], "view": view, "you": you, "history": {"sheet": sheet, "tricks": completed}}
    events = [{"type": "dealt"}] if before.to_act is None else []
    if len(tricks.completed) > len(before.hand.tricks.completed):
        events.append({"type": "trick_won", "seat": tricks.completed[-1].winner})
    return {"events": events + sheet[len(before.sheet) :], "view": view, "you": you}


def with_take_backs(positions, random):
    """The positions, now and then going back and making the same moves again."""
    for game in positions:
        yield game
        if random.random() < 0.1:
            try:
                earlier = game.take_back(random.randrange(4))
            except IllegalMove:
                continue
            yield earlier
            for _, move, _ in game.hand.moves[len(earlier.hand.moves) :]:
                yield (earlier := earlier.apply(move))


def test_a_follower_knows_what_the_seat_knows_through_take_backs():
    for seed in range(24):
        random, follower, seat, before = Random(seed), KnowledgeTracker(), seed % 4, None
        for game in with_take_backs(random_game(random, random_rules(random, players=4)), random):
            follower.see(update(game, seat, before))
            assert follower.knowledge == game.knowledge(seat)
            before = game


def test_a_fresh_start_loses_only_which_cards_were_the_kitty():
    follower = KnowledgeTracker()
    for seed in range(8):
        for game in random_game(Random(seed), random_rules(Random(seed), players=4)):
            follower.see(update(game, NORTH))
            assert replace(follower.knowledge, kitty=()) == replace(game.knowledge(NORTH), kitty=())


def test_there_is_no_knowledge_before_an_update_or_without_a_seat():
    follower = KnowledgeTracker()
    assert follower.knowledge is None
    follower.see(update(dealt(), NORTH) | {"you": None})
    assert follower.knowledge is None


def test_each_move_has_its_command():
    assert command_for(Bid("7H")) == ("bid", {"bid": "7H"})
    assert command_for(Play(Card("AS"))) == ("play", {"card": "AS"})
    assert command_for(Play(Card.JOKER, Suit.CLUBS)) == ("play", {"card": "JK", "suit": "C"})
    assert command_for(Discard(cards("5S 6S 7S"))) == ("discard", {"cards": ["5S", "6S", "7S"]})
    assert command_for(Discard(cards("5S 6S 7S"), Suit.HEARTS))[1]["joker_suit"] == "H"
