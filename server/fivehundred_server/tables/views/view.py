"""What each viewer may see. A view is built up from allowed fields, never copied and stripped."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from msgspec.structs import asdict, replace

from fivehundred import Card, Hand, Phase, Tricks
from fivehundred.game import ScoredHand
from fivehundred.moves import Played
from fivehundred.rulebook import explain
from fivehundred_words import Text, m

from ...protocol import summaries, updates
from ...protocol.users import Person, shown_name
from ..entries import Fixture, Settings
from ..model.deadlines import OFFER_BOTS_AFTER, offer_lapses_at, turn_deadline, unseat_at, yet_to_go_on
from ..model.offers import open_to
from ..model.table import Seat, Table
from . import results
from .results import NameOf

_JOKER_WARNING = m.prompt.joker_warning()


def view(table: Table, earlier: updates.View | None = None) -> updates.View:
    """`earlier` saves work. It must be of this table, at the same `setup_seq`."""
    game, hand = table.result, table.game.hand
    tricks = hand.tricks if hand else Tricks(game.rules)
    contract, last = tricks.contract, tricks.completed[-1] if tricks.completed else None
    terms = tricks.terms
    seats = earlier.seats if earlier else _seats(table)
    if hand:
        seats = [seat and replace(seat, cards=len(held)) for seat, held in zip(seats, hand.held, strict=True)]
    of_play: dict[str, Any] = {
        "phase": game.phase,
        "turn": table.turn,
        "to_act": game.to_act,
        "deadline": turn_deadline(table),
        "seats": seats,
        "dealer": hand.deal.dealer if hand else None,
        "bids": [updates.SeatBid(call.seat, call.bid) for call in hand.auction.calls] if hand else [],
        "contract": updates.SeatBid(*contract) if contract else None,
        "trumps": contract.bid.trumps if contract else None,
        "contract_value": terms.value if terms else None,
        "needed": terms.least if terms else None,
        "trick": cards_played(tricks.current),
        "last_trick": cards_played(last.plays) if last else [],
        "last_winner": last.winner if last else None,
        "tricks": hand.tricks_won if hand else tricks.won,
        "open_hand": hand.open_hand if hand else None,
        "scores": game.scores,
        "out": tricks.out,
        "called": tricks.called.card if tricks.called else None,
        "partner": tricks.partner,
        "piles": _piles(hand) if hand and hand.deal.piles else None,
        "source": tricks.source if hand and hand.deal.piles else None,
        "left_bower_suit": tricks.ranking.left_bower_suit,
        "joker_suit": tricks.joker_suit,
        "summary": hand_scored(game.sheet[-1], names_at(table)) if hand and hand.ended_by else None,
        "waiting_for": yet_to_go_on(table) or None,
    }
    if earlier:
        return replace(earlier, **of_play)
    wins, unrated = table.wins, results.why_unrated(table)
    return updates.View(
        **of_play,
        sides=game.rules.sides,
        winner=game.winner,
        winners=game.winners,
        outcome=game.outcome,
        knocking=_named(table.knocking) if table.knocking else None,
        host=table.host.id if table.host else None,
        settings=settings_of(table),
        set=bool(table.set_deals),
        commitment=table.commitment,
        offer=_offer(table, hand) if hand else None,
        paused=table.paused,
        paused_by=table.pauser if table.paused else None,
        wins=wins if any(wins) else None,
        removed=list(map(_named, table.banned)) or None,
        unrated=unrated,
        practice=table.practice is not None,
        restored=bool(table.earlier_secrets),
        result=results.result(table) if game.outcome else None,
        why_over=results.why_over(table) if game.outcome else None,
        tournament=_tournament(table, table.fixture) if table.fixture else None,
        daily=table.daily,
        offer_bots_at=table.created_at + OFFER_BOTS_AFTER if table.quick and not hand else None,
    )


def you(table: Table, number: int) -> updates.You:
    """Of the hidden cards, this reads only the seat's own, and those that it took up and put away."""
    call_link = table.settings.call_link or None
    if (hand := table.game.hand) is None:
        seat = table.at(number)
        return updates.You(
            number,
            (),
            None,
            entropy=seat.entropy if seat.ready else None,
            call_link=call_link,
            auto_play=seat.auto_play,
        )
    held, tricks = hand.held[number], hand.tricks
    ranking, is_to_act = tricks.ranking, hand.to_act == number
    exchanging = is_to_act and hand.phase is Phase.EXCHANGE
    may_keep = exchanging and tricks.is_misere and not tricks.must_go(held)
    joker = next((card for card in held if card.is_joker), None) if may_keep else None
    return updates.You(
        seat=number,
        hand=held,
        legal=legal(hand, number) if is_to_act and not table.paused else None,
        kitty=ranking.sorted(hand.taken_by(number)) if exchanging else None,
        discards=hand.put_away_by(number) or None,
        trumps=trumps_in(held, tricks),
        warning=updates.JokerWarning(joker, _JOKER_WARNING) if joker else None,
        offers=open_to(table, number) or None,
        partner=tricks.called is not None and tricks.called.card in held,
        auto_play=table.at(number).auto_play,
        call_link=call_link,
    )


def history(table: Table, chat: list[updates.ChatMessage], number: int | None = None) -> updates.History:
    tricks = table.game.hand.tricks if table.game.hand else Tricks(table.game.rules)
    return updates.History(
        sheet=[hand_scored(line, names_at(table)) for line in table.game.sheet],
        tricks=[updates.PastTrick(cards_played(trick.plays), trick.winner) for trick in tricks.completed],
        chat=chat,
        played_for_you=tuple(each.card for each in tricks.plays if (each.seat, each.by) == (number, "bot")),
    )


def names_at(table: Table) -> NameOf:
    def name_of(number: int, by: str | None) -> Text:
        return (table.name_of(by) or m.name.a_bot()) if by else shown_name(table.holders[number][1].name)

    return name_of


def hand_scored(line: ScoredHand, name_of: NameOf) -> updates.HandScored:
    hand, contract = line.hand, line.hand.contract
    return updates.HandScored(
        contract=updates.SeatBid(*contract) if contract else None,
        tricks=hand.tricks_won,
        points=line.result.points,
        scores=line.result.scores,
        made=results.was_made(hand),
        ended_by=hand.ended_by,
        reasons=explain(line),
        kitty=hand.deal.kitty,
        discards=hand.aside if hand.discards else (),  # Never those that were passed to a partner.
        shown=None if (seat := hand.auction.redealer) is None else updates.Shown(seat, hand.held[seat]),
        headline=results.headline(hand, name_of),
        bidder=results.bidder(hand, name_of),
        called=hand.tricks.called.card if hand.tricks.called else None,
        partner=hand.tricks.partner,
    )


def trumps_in(held: Iterable[Card], tricks: Tricks) -> list[Card] | None:
    ranking = tricks.ranking
    return list(filter(ranking.trump_cards.__contains__, held)) if ranking.trumps else None


def legal(hand: Hand, number: int) -> updates.Legal:
    held, tricks = hand.held[number], hand.tricks
    if hand.legal_cards:
        suits = None if tricks.current else tricks.joker_suits(number, hand.playable(number))
        return updates.Legal(cards=hand.legal_cards, suits=suits or None)
    if hand.phase is Phase.EXCHANGE:
        return updates.Legal(
            discard=hand.rules.kitty,
            suits=tricks.nominations(held, number) or None,
            calls=tricks.calls(held) or None,
            must_discard=tricks.must_go(held) or None,
        )
    bids, terms = hand.auction.legal_bids(hand.seen_by(number)), hand.rules.terms
    values = {bid: terms[bid].value for bid in bids if bid.is_contract}
    return updates.Legal(bids, values, last_raise=hand.auction.is_last_raise)


def _seats(table: Table) -> list[updates.SeatView | None]:
    unseated = unseat_at(table)
    return [_seat(seat, unseated.get(number)) if seat else None for number, seat in enumerate(table.seats)]


def _seat(seat: Seat, unseat_at: int | None) -> updates.SeatView:
    person = seat.person
    return updates.SeatView(
        id=person.id,
        name=shown_name(person.name),
        bot=person.bot,
        ready=seat.ready,
        present=seat.present,
        cards=0,
        username=person.username,
        level=seat.level,
        stand_in=seat.stand_in,
        open=seat.open,
        successor=_named(seat.successor) if seat.successor else None,
        asked_by=_named(seat.asked_by) if seat.asked_by else None,
        unseat_at=unseat_at,
    )


def _offer(table: Table, hand: Hand) -> updates.OfferView | None:
    if (offer := table.offer) is None:
        return None
    shown = hand.held[offer.seat] if offer.kind == "claim" else None
    return updates.OfferView(
        offer.id, offer.kind, offer.seat, offer.waiting_for, offer_lapses_at(table, offer), shown
    )


def settings_of(table: Table) -> updates.SettingsView:
    is_rated = table.settings.rated and not results.why_unrated(table)
    return settings_view(table.settings, table.name, table.hints, is_rated)


def _tournament(table: Table, fixture: Fixture) -> updates.TournamentTable:
    is_running = not (table.over or table.paused)
    return updates.TournamentTable(
        fixture.tournament,
        fixture.round,
        starts_by=fixture.starts_by if is_running and not table.started else None,
        ends_at=fixture.ends_at if is_running else None,
        sealed=fixture.sealed,
    )


@lru_cache(maxsize=8192)
def settings_view(settings: Settings, name: Text, hints: bool, rated: bool) -> updates.SettingsView:
    in_force = asdict(settings)
    del in_force["call_link"]  # It is for the players alone, and the view has no field for it.
    in_force.update(name=name, hints=hints, hints_auto=settings.hints is None, rated=rated)
    in_force.update(summary=summaries.of_settings(in_force), rules=settings.rules.to_dict())
    return updates.SettingsView(
        **in_force,
        seat_names=settings.rules.variant.seat_labels,
        house_rules=settings.rules.differences,
        changes=settings.rules.changes,
    )


def _piles(hand: Hand) -> list[list[updates.PileView]]:
    return [[updates.PileView(*pile) for pile in piles] for piles in hand.piles]


def _named(person: Person) -> updates.Named:
    return updates.Named(person.id, person.name)


def cards_played(plays: Iterable[Played]) -> list[updates.SeatCard]:
    return [updates.SeatCard(played.seat, played.card, played.suit, played.source) for played in plays]
