"""The rules in words: as one table plays them, and as they applied to one hand."""

from fivehundred_words import Message, m

from .bids import Bid
from .cards import Card
from .contracts import TRICKS, Terms
from .game import ScoredHand
from .options import OPTIONS
from .rules import Rules
from .scoring import TRICK_POINTS, Result, Tally, contracting_sides, hand_points, trick_points_cap

_OPTIONS = {option.name: option for option in OPTIONS}

GLOSSARY = {
    m.glossary.auction(): m.glossary.auction_means(),
    m.glossary.bower(): m.glossary.bower_means(),
    m.glossary.claim(): m.glossary.claim_means(),
    m.glossary.contract(): m.glossary.contract_means(),
    m.glossary.contractor(): m.glossary.contractor_means(),
    m.glossary.declaring(): m.glossary.declaring_means(),
    m.glossary.defenders(): m.glossary.defenders_means(),
    m.option.double_misere(): m.glossary.double_misere_means(),
    m.glossary.draw_trumps(): m.glossary.draw_trumps_means(),
    m.glossary.duck(): m.glossary.duck_means(),
    m.glossary.follow(): m.glossary.follow_means(),
    m.glossary.hand(): m.glossary.hand_means(),
    m.glossary.inkle(): m.glossary.inkle_means(),
    m.glossary.kitty(): m.glossary.kitty_means(),
    m.glossary.lead(): m.glossary.lead_means(),
    m.option.misere(): m.glossary.misere_means(),
    m.option.no_trumps(): m.glossary.no_trumps_means(),
    m.option.open_misere(): m.glossary.open_misere_means(),
    m.option.slam(): m.glossary.slam_means(),
    m.glossary.stand_in(): m.glossary.stand_in_means(),
    m.glossary.trick(): m.glossary.trick_means(),
    m.glossary.trumps(): m.glossary.trumps_means(),
    m.glossary.unblock(): m.glossary.unblock_means(),
}


def describe(rules: Rules) -> dict[Message, list[Message]]:
    """The rule book for these rules alone: the sentences under each heading."""
    variant, miseres = rules.variant, [bid for bid in rules.ladder if bid.is_misere]
    has_open = Bid.OPEN_MISERE in miseres
    two_jokers, may_lack_trumps = Card.LOW_JOKER in variant.pack, rules.no_trumps or bool(miseres)
    # An inkle is never played, and so is worth nothing.
    lowest = Bid.SEVEN_SPADES if rules.inkles else next(bid for bid in rules.ladder if bid.tricks)

    def says(*names: str, when: object = True) -> list[Message]:
        chosen = (_OPTIONS[name].choice(getattr(rules, name)) for name in names)
        return [choice.description for choice in chosen if choice and when]

    def only(when: object, *said: Message) -> list[Message]:
        return list(said) if when else []

    sections = {
        m.rulebook.aim_title(): [
            *says("teams", when=rules.players == 6),
            m.rulebook.aim(players=rules.players),
        ],
        m.rulebook.deal_title(): [
            m.rulebook.deal(),
            *(says("kitty") if rules.players in (2, 4) else [_pack(rules)]),
        ],
        m.rulebook.auction_title(): [
            m.rulebook.auction(),
            *says("minimum_bid"),
            m.rulebook.order(no_trumps=rules.no_trumps),
            *says("no_trumps", when=not rules.no_trumps),
            *says("auction"),
            *(place_of(rules, bid) for bid in miseres if bid is not Bid.DOUBLE_MISERE),
            *says("misere"),
            *says("open_misere", when=not has_open),
            *says("open_misere_after", when=has_open and rules.open_misere_after != "any"),
            *says("inkles", when=rules.inkles),
            *says("double_misere", when=rules.double_misere),
            *says("raise_to", when=rules.last_raise),
            *says("all_pass"),
            *says("weak_hand", when=rules.weak_hand == "redeal"),
            *says("redealer", when=rules.redealer == "same"),
        ],
        m.rulebook.exchange_title(): [
            m.rulebook.exchange(kitty=rules.kitty),
            *says("joker_nomination", when=rules.joker_nomination and may_lack_trumps),
        ],
        m.rulebook.partner_title(): only(
            variant.calls_partner, m.rulebook.partner(can_lose=rules.failed == "subtract")
        ),
        m.rulebook.play_title(): [m.rulebook.play()],
        m.rulebook.piles_title(): only(variant.piles, m.rulebook.piles(has_misere=bool(miseres))),
        m.rulebook.trumps_title(): [m.rulebook.trumps(two_jokers=two_jokers)],
        m.rulebook.no_trumps_title(): only(
            may_lack_trumps,
            m.rulebook.no_trumps(nomination=rules.joker_nomination),
            *says("joker_follow", "joker_lead"),
            *only(two_jokers, m.rulebook.low_joker()),
        ),
        m.option.misere(): only(
            miseres,
            m.rulebook.misere(has_piles=bool(variant.piles), partners=len(variant.partners_of(0))),
            *only(rules.double_misere, m.rulebook.double_misere()),
            *says("misere_kitty", when=not rules.misere_kitty),
            *says("misere_joker", when=rules.misere_joker == "discarded"),
            *says("joker_forced", when=rules.misere_joker == "kept" or rules.joker_forced),
            *says("open_hand", when=has_open),
        ),
        m.rulebook.score_title(): [
            *says("failed"),
            m.rulebook.values(bid=lowest, points=rules.value_of(lowest)),
            *(m.rulebook.worth(bid=bid, points=rules.value_of(bid)) for bid in miseres),
            *says("slam_score" if rules.slam else "slam", "trick_points"),
            *only(len(variant.sides) > 2 and rules.trick_points, m.rulebook.own_tricks()),
        ],
        m.rulebook.end_title(): [
            *_end(rules),
            *says("hands", when=rules.hands),
            *says("thrown_in", when=rules.hands and "redeal" in (rules.all_pass, rules.weak_hand)),
        ],
    }
    return {title: said for title, said in sections.items() if said}


def place_of(rules: Rules, bid: Bid) -> Message:
    """Where a bid ranks, by its neighbours on the ladder."""
    ladder, rank = rules.ladder, rules.terms[bid].rank
    if rank in (0, len(ladder) - 1):
        return m.rulebook.ranks_at_end(bid=bid, highest=rank > 0)
    return m.rulebook.ranks_between(bid=bid, lower=ladder[rank - 1], higher=ladder[rank + 1])


def _pack(rules: Rules) -> Message:
    lowest = min(rules.pack, key=lambda card: card.rank)
    return m.rulebook.pack(
        cards=len(rules.pack), lowest=lowest[:-1], has_elevens=Card.ELEVEN_OF_SPADES in rules.pack
    )


def _end(rules: Rules) -> list[Message]:
    if (target := rules.target) == "none":
        return [m.rulebook.no_target()]
    teams = len(rules.sides) < rules.players
    said = [
        (m.rulebook.win_on_points if rules.win == "any" else m.rulebook.win_on_contract)(
            teams=teams, target=target
        )
    ]
    if cap := trick_points_cap(rules):
        said.append(m.rulebook.cap(cap=cap))
    if rules.failed == "subtract":
        said.append(m.rulebook.fall(teams=teams, floor=-target))
    return said


def explain(line: ScoredHand) -> tuple[Message, ...]:
    """Why each side scored what it did, by side."""
    hand, result = line
    if hand.ended_by not in ("play", "claim", "passes"):
        return (m.scoring.not_played_out(),) * len(result.points)
    return explain_tally(hand.rules, hand.tally, result)


def explain_tally(
    rules: Rules, tally: Tally, result: Result, *, trick_by_trick: bool = True
) -> tuple[Message, ...]:
    """Unless the tricks were counted `trick_by_trick`, nobody knows on which a misère was lost."""
    played = sum(tally.tricks) if trick_by_trick else None
    # A stored result stands even if the scoring has since been corrected. Today's rules do not explain it.
    return tuple(
        _reason(rules, tally, side, points, played)
        if points == result.points[side]
        else m.scoring.as_scored()
        for side, points in enumerate(hand_points(rules, tally, result.before))
    )


def _reason(rules: Rules, tally: Tally, side: int, points: int, played: int | None) -> Message:
    contract, tricks, partner = tally
    if contract is None:
        return m.scoring.thrown_in() if tally.is_thrown_in else _for_tricks(rules, tricks[side], points)
    terms, ours = rules.terms[contract.bid], contracting_sides(rules, contract, partner)
    taken = sum(tricks[each] for each in ours)
    if side in ours:
        return _contract_reason(terms, taken, played, shared=len(ours) > 1 and points != 0)
    counts_tricks = rules.trick_points and not terms.is_misere
    if rules.failed == "to_defenders" and not terms.is_made(taken):
        earned = _for_tricks(rules, tricks[side], points - terms.value)
        return m.scoring.defeated(bid=contract.bid, tricks=earned if counts_tricks else None)
    if counts_tricks:
        return _for_tricks(rules, tricks[side], points)
    return m.scoring.none_against_misere() if terms.is_misere else m.scoring.no_trick_points()


def _for_tricks(rules: Rules, tricks: int, points: int) -> Message:
    cap = trick_points_cap(rules) if points < TRICK_POINTS * tricks else None
    return m.scoring.tricks(tricks=tricks, each=TRICK_POINTS, cap=cap)


def _contract_reason(terms: Terms, taken: int, played: int | None, *, shared: bool) -> Message:
    bid, made = terms.bid, terms.is_made(taken)
    if terms.is_misere:
        return m.scoring.misere_made(bid=bid) if made else m.scoring.misere_lost(bid=bid, trick=played)
    slam = terms.slam_value if taken == TRICKS and terms.slam_value > terms.value else None
    return m.scoring.contract(bid=bid, made=made, tricks=taken, slam=slam, shared=shared)
