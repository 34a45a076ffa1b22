"""What is sent about a pad. Everyone who has its link sees the same."""

from collections.abc import Iterable
from math import inf
from typing import Any, Literal

from fivehundred import Bid, Rules
from fivehundred.rulebook import explain_tally
from fivehundred.scoring import Tally, contracting_sides, contracts, is_made, target_of, without_a_contract
from fivehundred_words import Message, Text, m

from ..protocol import pads as wire
from ..tables.views.results import by_the_score, played
from .entries import Match
from .model import Pad, Sheet

_NO_CONTRACT: dict[tuple[bool, bool], Literal["thrown_in", "played", "either"]] = {
    (True, False): "thrown_in",
    (False, True): "played",
    (True, True): "either",
}


def whole(pad: Pad, game: int = 0) -> wire.Pad:
    """With one game's sheet: by its number, or else the current one."""
    rules, sheet, game = pad.rules, pad.sheet(game), game or len(pad.games)

    def names(sides: Iterable[int]) -> list[Text]:
        return [pad.names[seat] for side in sides for seat in rules.sides[side]]

    winners = names(sheet.last.winners)
    result = m.result.won(names=winners, count=len(winners)) if winners else m.result.tied()
    why_over = by_the_score(rules, *sheet.hands[-1], sheet.played, names) if sheet.over else None
    if sheet.stopped:
        why_over = m.hall.pad_stopped(hands=sheet.played)
    return wire.Pad(
        id=pad.id,
        seq=pad.seq,
        names=pad.names,
        sides=rules.sides,
        rules=rules.to_dict(),
        changes=rules.changes,
        ladder=tuple(
            wire.PadRung(t.bid, t.value, t.is_misere, rules.variant.calls_partner and not t.is_misere)
            for t in contracts(rules)
        ),
        no_contract=_NO_CONTRACT.get(without_a_contract(rules)),
        game=game,
        sheet=tuple(
            wire.PadLine(
                **_hand(pad, tally),
                points=scored.points,
                scores=scored.scores,
                why=explain_tally(rules, tally, scored, trick_by_trick=False),
            )
            for tally, scored in sheet.hands
        ),
        uncounted=tuple(
            wire.PadHand(**_hand(pad, line.tally)) for line in pad.games[game - 1].lines[len(sheet.hands) :]
        ),
        scores=sheet.last.scores,
        needs=() if sheet.over else _needs(rules, sheet),
        dealer=sheet.dealer,
        over=sheet.over,
        winners=sheet.last.winners,
        result=result if sheet.over else None,
        why_over=why_over,
        wins=pad.wins,
        earlier=tuple(wire.PadGame(each.scores, each.winners) for each in pad.standings[:-1]),
        closed=pad.closed,
        names_fixed=pad.names_fixed or bool(pad.match),
        night=_night(pad.match, sheet) if pad.match else None,
    )


def _night(match: Match, sheet: Sheet) -> wire.PadNight:
    return wire.PadNight(
        tournament=match.tournament,
        heading=m.night.table_name(night=match.title or None, round=match.round, table=match.number),
        note=m.hall.pad_note(by=match.decided_by, over=sheet.over),
        ends_at=match.ends_at,
        stopped=sheet.stopped,
    )


def row(pad: Pad) -> wire.PadRow:
    sheet = pad.sheet()
    return wire.PadRow(
        id=pad.id,
        names=pad.names,
        sides=pad.rules.sides,
        scores=sheet.last.scores,
        wins=pad.wins,
        over=sheet.over or pad.closed,
        changed_at=pad.edited_at,
    )


def headline(pad: Pad, tally: Tally) -> Message:
    rules, (contract, tricks, partner) = pad.rules, tally
    if contract is None:
        return m.pad_result.no_contract()
    terms = rules.terms[contract.bid]
    is_double = terms.is_misere and terms.partner_plays
    helpers = rules.variant.partners_of(contract.seat) if is_double else () if partner is None else (partner,)
    taken = sum(tricks[side] for side in contracting_sides(rules, contract, partner))
    who: list[Text] = [pad.names[seat] for seat in (contract.seat, *helpers)]
    return played(who, contract.bid, is_made(rules, contract, tricks, partner), taken)


def _hand(pad: Pad, tally: Tally) -> dict[str, Any]:
    seat, bid = tally.contract or (None, Bid.PASS)
    told = {"tricks": tally.tricks, "partner": tally.partner, "headline": headline(pad, tally)}
    return {"seat": seat, "bid": bid, **told}


def _needs(rules: Rules, sheet: Sheet) -> tuple[Message, ...]:
    """What each side needs to go out, and the lowest bid of tricks, or else misère, that is worth it."""
    if (target := target_of(rules)) == inf:
        return ()
    ladder = sorted(contracts(rules), key=lambda terms: terms.is_misere)

    def needs(short: int) -> Message:
        if short <= 0:
            return m.pad_result.needs_a_contract()
        bid = next((terms.bid for terms in ladder if terms.value >= short), None)
        return m.pad_result.needs(points=short, bid=bid, alone=rules.variant.calls_partner)

    return tuple(needs(int(target) - score) for score in sheet.last.scores)
