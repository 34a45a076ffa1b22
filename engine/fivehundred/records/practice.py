"""One hand of a finished game, as the fields of `table.create` that play it again."""

from fivehundred_words import m

from .json_fields import Json
from .record import stored_hand
from .review import hands_before, move_made


def practice_of(record: Json, number: int) -> Json:
    """All but the `seat`, and the practice's `step`, which are the player's to choose."""
    (hand, result), dealt = stored_hand(record, number), record["hands"][number - 1]
    rules = hand.rules.to_dict()
    if hand.rules.hands:
        # The bots bid by how many hands are left.
        rules["hands"] = max(1, hand.rules.hands - hands_before(record, number))
    moves = [move_made(move) for _, move, _ in hand.moves]
    return {
        "name": m.replay.again_name(hand=number),
        "rules": rules,
        "deals": [{name: dealt[name] for name in ("dealer", "hands", "kitty", "piles") if name in dealt}],
        "practice": {
            "scores": list(result.before),
            "moves": [{name: part for name, part in move.items() if name != "label"} for move in moves],
            **({"levels": record["levels"]} if "levels" in record else {}),
        },
    }
