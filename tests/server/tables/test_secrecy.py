"""What a viewer is sent must not change when the cards hidden from them are reshuffled."""

from dataclasses import replace
from random import Random

import msgspec
import pytest

from fivehundred import Bid, Card, Deal, Phase, Pile, Rules
from fivehundred_server.protocol import commands as c
from fivehundred_server.protocol.users import Person
from fivehundred_server.tables import entries as e
from fivehundred_server.tables.model import creation, offers
from fivehundred_server.tables.model.apply import apply
from fivehundred_server.tables.runtime.audience import Audience
from tests.engine.positions import random_move

PEOPLE = [Person(name, name) for name in ("north", "east", "south", "west", "fifth", "sixth", "watcher")]


class Recorder:
    def __init__(self, user, deltas=False, language="en"):
        self.language, self.prompts = language, True
        self.caller, self.tables, self.deltas, self.frames = user, set(), deltas, []

    def send(self, event, json):
        self.frames.append(json)


def after(table, change):
    return apply("table", table, "entry", change, 0)


def random_game(random, rules):
    """Each step of a few hands, as the table before it and the change."""
    table = after(None, creation.create(PEOPLE[0], c.Create(private=True), rules))
    for seat in range(rules.players):
        table = after(table, e.Seated(seat, PEOPLE[seat], ready=True))
    while not table.over:
        game = table.game
        if game.to_act is None:
            change = e.Dealt(Deal.shuffled(random, rules, game.next_dealer))
        elif table.offer:
            answer = c.Answer(table="table", offer=table.offer.id, accept=random.random() < 0.4)
            change = offers.answer(table, PEOPLE[table.offer.waiting_for[0]], answer)
        elif random.random() < 0.05 and (
            kinds := [k for k in offers.open_to(table, game.to_act) if k != "concede"]
        ):
            command = c.MakeOffer(table="table", turn=table.turn, kind=random.choice(kinds))
            change = offers.make(table, PEOPLE[game.to_act], command)
        elif rules.double_misere and not game.sheet and game.phase is Phase.AUCTION:
            legal = game.legal_moves()
            wanted = (bid for bid in (Bid.DOUBLE_MISERE, Bid.MISERE, legal[0]) if bid in legal)
            change = e.Moved.of(game.to_act, next(wanted))
        else:
            move = random_move(random, game)
            change = e.Moved.of(game.to_act, move)
        yield table, change
        table = after(table, change)


def reshuffled(table, viewer, random):
    hand = table.game.hand
    seen = {played.card for played in hand.tricks.plays} | set(hand.open_hand or ())
    if viewer < len(table.seats):
        seen |= set(hand.deal.hands[viewer])
    seen.update(pile.card for pile in sum(hand.piles, ()))
    seen.update(hand.taken_by(viewer))
    if table.offer and table.offer.kind == "claim":
        seen |= set(hand.held[table.offer.seat])
    hidden = [card for card in hand.rules.pack if card not in seen]
    swap = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    deal = Deal(
        hand.deal.dealer,
        tuple(map(swapped, hand.deal.hands)),
        swapped(hand.deal.kitty),
        tuple(tuple(Pile(*swapped(pile)) for pile in piles) for piles in hand.deal.piles),
    )
    put_away = {"discards": swapped(hand.discards), "partner_discards": swapped(hand.partner_discards)}
    other = replace(hand, deal=deal, held=tuple(map(swapped, hand.held)), **put_away)
    return msgspec.structs.replace(table, game=replace(table.game, hand=other)), hidden


def sent_to(viewer, before, change, table):
    whole, changes, audience = Recorder(PEOPLE[viewer]), Recorder(PEOPLE[viewer], True), Audience("table")
    for recorder, start in ((whole, table), (changes, before)):
        audience.start(recorder, start, 0)
    audience.update(before, change, table, 0)
    return [*whole.frames, changes.frames[1]]


CARDS = frozenset(Card)


def cards_in(value):
    if isinstance(value, dict):
        bids = ("bid", "contract", "sheet", "call")
        return cards_in([item for key, item in value.items() if not any(word in key for word in bids)])
    if isinstance(value, list):
        return set().union(*map(cards_in, value))
    return {value} & CARDS


GAMES = [
    *("classic", "australian", "american", "new_zealand", "quebec", "open_hand=before_lead"),
    *("players=2", "australian, players=2", "players=3", "players=5", "australian, players=5"),
    "players=6, teams=3", "double misere", "australian, misere=any, double misere", "misere_kitty=no",
]  # fmt: skip


@pytest.mark.parametrize("game", GAMES)
def test_nothing_sent_depends_on_a_hidden_card(game):
    random, rules = Random(game), Rules.parse(f"{game}, hands=2, target=none, all_pass=no_trumps")
    checked, exchanges = 0, set()
    for before, change in random_game(random, rules):
        table = after(before, change)
        if table.game.hand.ended_by:
            continue
        exchanges.add(len(table.game.hand.exchanged) - 1)
        everyone = range(rules.players + 1)
        for viewer in everyone if getattr(change, "discard", None) else random.sample(everyone, 3):
            other, hidden = reshuffled(table, viewer, random)
            frames = sent_to(viewer, before, change, table)
            assert frames == sent_to(viewer, before, change, other)
            assert not cards_in(msgspec.json.decode(frames[1])) & set(hidden)
            checked += 1
    assert checked > 50 and (exchanges == {0, 1, 2}) == rules.double_misere
