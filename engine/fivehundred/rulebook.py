"""The rules in words: as one table plays them, and as they applied to one hand."""

from fivehundred_words import Message, m

from .bids import Bid
from .cards import Card
from .game import ScoredHand
from .hand import Hand
from .moves import Contract
from .options import OPTIONS
from .rules import Rules
from .scoring import SLAM_POINTS, TRICK_POINTS, contracting_sides, hand_points, is_made, trick_points_cap

_g, _r = m.glossary, m.rulebook
_OPTIONS = {option.name: option for option in OPTIONS}

GLOSSARY = {
    _g.auction(): _g.auction_means(),
    _g.bower(): _g.bower_means(),
    _g.claim(): _g.claim_means(),
    _g.contract(): _g.contract_means(),
    _g.contractor(): _g.contractor_means(),
    _g.declaring(): _g.declaring_means(),
    _g.defenders(): _g.defenders_means(),
    _g.draw_trumps(): _g.draw_trumps_means(),
    _g.duck(): _g.duck_means(),
    _g.follow(): _g.follow_means(),
    _g.hand(): _g.hand_means(),
    _g.inkle(): _g.inkle_means(),
    _g.kitty(): _g.kitty_means(),
    _g.lead(): _g.lead_means(),
    m.option.misere(): _g.misere_means(),
    m.option.no_trumps(): _g.no_trumps_means(),
    m.option.open_misere(): _g.open_misere_means(),
    m.option.slam(): _g.slam_means(),
    _g.stand_in(): _g.stand_in_means(),
    _g.trick(): _g.trick_means(),
    _g.trumps(): _g.trumps_means(),
    _g.unblock(): _g.unblock_means(),
}


def describe(rules: Rules) -> dict[Message, list[Message]]:
    """The rule book for these rules alone: the sentences under each heading."""
    variant, miseres = rules.variant, [bid for bid in rules.ladder if bid.is_misere]
    has_misere, has_open = Bid.MISERE in miseres, Bid.OPEN_MISERE in miseres
    two_jokers, may_lack_trumps = Card.LOW_JOKER in variant.pack, rules.no_trumps or bool(miseres)
    # An inkle is never played, and so is worth nothing.
    lowest = Bid.SEVEN_SPADES if rules.inkles else rules.ladder[0]

    def says(*names: str, when: object = True) -> list[Message]:
        chosen = (_OPTIONS[name].choice(getattr(rules, name)) for name in names)
        return [choice.description for choice in chosen if choice and when]

    def only(when: object, *said: Message) -> list[Message]:
        return list(said) if when else []

    sections = {
        _r.aim_title(): [*says("teams", when=rules.players == 6), _r.aim(players=rules.players)],
        _r.deal_title(): [_r.deal(), *(says("kitty") if rules.players in (2, 4) else [_pack(rules)])],
        _r.auction_title(): [
            _r.auction(),
            *says("minimum_bid"),
            _r.order(no_trumps=rules.no_trumps),
            *says("no_trumps", when=not rules.no_trumps),
            *says("auction"),
            *says("misere_rank", when=has_misere),
            *says("misere", "open_misere"),
            *says("open_misere_after", when=has_open and rules.open_misere_after != "any"),
            *says("inkles", when=rules.inkles),
            *says("last_raise", when=rules.last_raise),
            *says("all_pass"),
        ],
        _r.exchange_title(): [
            _r.exchange(kitty=rules.kitty),
            *says("joker_nomination", when=rules.joker_nomination and may_lack_trumps),
        ],
        _r.partner_title(): only(variant.calls_partner, _r.partner(can_lose=rules.failed == "subtract")),
        _r.play_title(): [_r.play()],
        _r.piles_title(): only(variant.piles, _r.piles(has_misere=bool(miseres))),
        _r.trumps_title(): [_r.trumps(two_jokers=two_jokers)],
        _r.no_trumps_title(): only(
            may_lack_trumps,
            _r.no_trumps(nomination=rules.joker_nomination),
            *says("joker_follow", "joker_lead"),
            *only(two_jokers, _r.low_joker()),
        ),
        m.option.misere(): only(
            miseres,
            _r.misere(has_piles=bool(variant.piles), partners=len(variant.partners_of(0))),
            *says("joker_forced"),
            *says("open_hand", when=has_open),
        ),
        _r.score_title(): [
            *says("failed"),
            _r.values(bid=lowest, points=lowest.points),
            *(_r.worth(bid=bid, points=rules.value_of(bid)) for bid in miseres),
            *says("slam", "trick_points"),
            *only(len(variant.sides) > 2 and rules.trick_points, _r.own_tricks()),
        ],
        _r.end_title(): [
            *_end(rules),
            *says("hands", when=rules.hands),
            *says("thrown_in", when=rules.hands and rules.all_pass == "redeal"),
        ],
    }
    return {title: said for title, said in sections.items() if said}


def _pack(rules: Rules) -> Message:
    lowest = min(rules.pack, key=lambda card: card.rank)
    return _r.pack(cards=len(rules.pack), lowest=lowest[:-1], has_elevens=Card.ELEVEN_OF_SPADES in rules.pack)


def _end(rules: Rules) -> list[Message]:
    if (target := rules.target) == "none":
        return [_r.no_target()]
    teams = len(rules.sides) < rules.players
    said = [(_r.win_on_points if rules.win == "any" else _r.win_on_contract)(teams=teams, target=target)]
    if cap := trick_points_cap(rules):
        said.append(_r.cap(cap=cap))
    if rules.failed == "subtract":
        said.append(_r.fall(teams=teams, floor=-target))
    return said


def explain(line: ScoredHand) -> tuple[Message, ...]:
    """Why each side scored what it did, by side."""
    hand, result = line
    if hand.ended_by not in ("play", "claim"):
        why = m.scoring.thrown_in() if hand.ended_by == "passes" else m.scoring.not_played_out()
        return (why,) * len(result.points)
    due = hand_points(hand.rules, hand.contract, hand.tricks_won, result.before, hand.tricks.partner)
    # A stored result stands even if the scoring has since been corrected. Today's rules do not explain it.
    return tuple(
        _reason(hand, side, points) if points == result.points[side] else m.scoring.as_scored()
        for side, points in enumerate(due)
    )


def _reason(hand: Hand, side: int, points: int) -> Message:
    rules, contract, tricks, partner = hand.rules, hand.contract, hand.tricks_won, hand.tricks.partner
    if contract is None:
        return _for_tricks(rules, tricks[side], points)
    if side in contracting_sides(rules, contract, partner):
        return _contract_reason(hand, contract, points)
    counts_tricks = rules.trick_points and not contract.bid.is_misere
    if rules.failed == "to_defenders" and not is_made(rules, contract, tricks, partner):
        earned = _for_tricks(rules, tricks[side], points - rules.value_of(contract.bid))
        return m.scoring.defeated(bid=contract.bid, tricks=earned if counts_tricks else None)
    if counts_tricks:
        return _for_tricks(rules, tricks[side], points)
    return m.scoring.none_against_misere() if contract.bid.is_misere else m.scoring.no_trick_points()


def _for_tricks(rules: Rules, tricks: int, points: int) -> Message:
    cap = trick_points_cap(rules) if points < TRICK_POINTS * tricks else None
    return m.scoring.tricks(tricks=tricks, each=TRICK_POINTS, cap=cap)


def _contract_reason(hand: Hand, contract: Contract, points: int) -> Message:
    bid, tricks, partner = contract.bid, hand.tricks_won, hand.tricks.partner
    made = is_made(hand.rules, contract, tricks, partner)
    if bid.is_misere:
        return m.scoring.misere_made(bid=bid) if made else m.scoring.misere_lost(bid=bid, trick=sum(tricks))
    ours = contracting_sides(hand.rules, contract, partner)
    return m.scoring.contract(
        bid=bid,
        made=made,
        tricks=sum(tricks[side] for side in ours),
        slam=SLAM_POINTS if points * len(ours) > bid.points else None,
        shared=len(ours) > 1 and points != 0,
    )
