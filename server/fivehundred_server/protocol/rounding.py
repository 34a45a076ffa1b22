"""Rounding as people do it. Python's `round` takes 62.5 down and 87.5 up."""

from fractions import Fraction
from math import floor


def rounded(number: Fraction) -> int:
    """To the nearest whole number, with a half going away from zero."""
    size = floor(abs(number) + Fraction(1, 2))
    return -size if number < 0 else size


def to_a_tenth(number: Fraction | int) -> int | float:
    return int(number) if number.denominator == 1 else rounded(Fraction(10 * number)) / 10
