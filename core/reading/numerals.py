"""Numbers as pages and chapters spell them."""

from itertools import pairwise

ROMAN = "C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,4})"
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}


def roman_value(numeral: str) -> int:
    values = [_ROMAN_DIGITS.get(digit, 1) for digit in numeral.upper()]
    return sum(-value if value < after else value for value, after in pairwise([*values, 0]))
