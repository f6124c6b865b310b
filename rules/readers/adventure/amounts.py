"""Counts and dice in running text."""

import re

from rules.base.dice import parse
from rules.readers.loot import NUMBER_IN_WORDS, read_amount

_DIE = r"[0-9]{0,4}d(?:[0-9]{1,4}(?:k[hl][0-9])?|%)"
_MORE = rf"(?:(?: ?\+ ?|-| - )(?:{_DIE}|[0-9]{{1,4}}(?![0-9]| ?[gscep]p\b))){{0,6}}"
NUMBER = r"[0-9]{1,9}(?:[,.][0-9]{1,3}){0,3}"
_TIMES = rf"(?: ?[x*] ?{NUMBER})?"
DICE = rf"(?:\({_DIE}{_MORE}\) ?[x*] ?{NUMBER}|{_DIE}{_MORE}{_TIMES})"
RANGE = rf"[0-9]{{1,5}}(?: ?--? ?| to )[0-9]{{1,5}}{_TIMES}"
STARTS = r"(?<![\w'/#+-])(?<![0-9][,.])"
COUNT = (
    rf"(?:{DICE}|{RANGE}|[0-9]{{1,4}}|(?:an? )?(?:pair|couple|trio) of|another|{NUMBER_IN_WORDS})"
)
LEADING_COUNT = re.compile(rf"{STARTS}{COUNT}(?: ?x)? ", re.IGNORECASE)
# An "and" that brings in another thing, and not the rest of a name or of "two hundred and ten".
AND_ANOTHER = rf"(?i:(?<!hundred )(?<!thousand )and(?= (?:{COUNT}|[0-9]\w*|some|several) ))"
_FEW = r"(?:[0-9]{1,2}|one|two|three|four|five|six|seven|eight|nine|ten)"
EITHER = rf"{_FEW} or {_FEW}"
_GROUPS = {
    "pair of": "2",
    "couple of": "2",
    "trio of": "3",
    "another": "1",
    "both": "2",
    "twin": "2",
}


def any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


def read_count(words: str) -> str:
    """A match of `COUNT` or `EITHER`, as a number or dice."""
    words = words.lower().replace("--", "-")
    if " or " in words:
        words = "-".join(sorted(map(read_count, words.split(" or ")), key=int))
    group = _GROUPS.get(re.sub("^an? ", "", words))
    return group or read_amount(words.replace(" to ", "-")).text


def split_at_dice(text: str, plain: str, pattern: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The dice that match the pattern, and the words around them."""
    dice, around, at = [], [], 0
    for found in re.finditer(STARTS + pattern, plain, re.IGNORECASE):
        dice.append(parse(found[0].replace("--", "-").replace(" to ", "-")).text)
        around.append(text[at : found.start()])
        at = found.end()
    return tuple(dice), (*around, text[at:])
