"""The small phrases that reasons are made of."""

from collections.abc import Sequence

from ...cards import Suit

_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def counted(count: int, thing: str) -> str:
    return f"{number(count) if count else 'no'} {thing}{'' if count == 1 else 's'}"


def outside_trumps(count: int, thing: str) -> str:
    return f"{counted(count, thing)} in {'another suit' if count == 1 else 'other suits'}"


def one_of(suit: Suit) -> str:
    """`heart`, as in "the top heart"."""
    return suit.label.removesuffix("s")


def listed(things: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(things[:-1]), *things[-1:])))


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
