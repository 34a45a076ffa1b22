"""Why to put these cards away, and what to call."""

from ...cards import Suit
from ...moves import Discard
from ..heuristics.memory import Memory
from .wording import counted, listed, one_of, outside_trumps


def why_discard(memory: Memory, move: Discard) -> str:
    why = _why_these(memory, move)
    if move.joker_suit:
        why += f". The joker becomes your top {one_of(move.joker_suit)}"
    if move.call and (suit := memory.ranking.suit_of(move.call)):
        is_top = memory.is_master(move.call)
        what = f"the best {one_of(suit)} that you lack" if is_top else f"a {one_of(suit)} that you lack"
        why += f". Call the {move.call.label}, {what}"
    elif memory.known.legal_calls:
        why += ". Going alone keeps the whole score"
    return why


def _why_these(memory: Memory, move: Discard) -> str:
    kept = {suit: [card for card in cards if card not in move.cards] for suit, cards in memory.mine.items()}
    touched = [suit for suit in Suit if kept[suit] != memory.mine[suit]]
    emptied = listed([suit.label for suit in touched if not kept[suit]])
    if memory.known.tricks.is_misere:
        if any(card.is_joker for card in move.cards):
            return "put the joker away: in a misère it wins any trick that it is in"
        if emptied:
            return f"empty your {emptied}: when they are led, you can throw a high card"
        tops = [suit.label for suit in touched if memory.mine[suit][0] in move.cards]
        return (
            f"put away the top of your {listed(tops)}"
            if tops
            else "keep a low card to duck with in each suit"
        )
    if emptied and memory.trumps and kept[memory.trumps]:
        return f"empty your {emptied}, so that you can trump them"
    winners = sum(memory.is_master(card) for cards in kept.values() for card in cards)
    if memory.trumps:
        side = winners - sum(map(memory.is_master, kept[memory.trumps]))
        shortened, trumps = listed([suit.label for suit in touched]), len(kept[memory.trumps])
        left = listed([counted(trumps, "trump"), outside_trumps(side, "winner")])
        return f"shorten your {shortened}, and keep {left}"
    longest = max(Suit, key=lambda suit: len(kept[suit]))
    return f"keep {counted(winners, 'top card')}, and {counted(len(kept[longest]), one_of(longest))} to run"
