"""Who plays with whom in one hand, as far as a seat can tell."""

from ...knowledge import Knowledge


def allies(known: Knowledge) -> list[int]:
    """The other seats whose tricks this one is glad of. All who defend are allies, whatever their sides.

    Until a called card is played, only its holder knows the partner, and the rest take each for a defender.
    """
    variant, contract, seat = known.rules.variant, known.contract, known.seat
    if contract is None:
        return list(variant.partners_of(seat))
    partner = seat if known.is_called_partner else known.tricks.partner
    contractors = (contract.seat, *variant.partners_of(contract.seat), partner)
    ours = seat in contractors
    return [other for other in variant.seats if other != seat and (other in contractors) == ours]
