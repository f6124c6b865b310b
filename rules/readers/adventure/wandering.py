"""Which heading holds a wandering table, and how often it is checked."""

import re

from rules.base.text import SMALL_NUMBERS, fold
from rules.readers.adventure.records import Heading, Wandering

_ROW = re.compile(r"(?m)^[>| \t*-]*+[0-9][-–—0-9 +*]{0,12}+(?:[.):|\t]|to |or |,)")
_ORDINALS = {"other": "2", "second": "2", "third": "3", "fourth": "4", "sixth": "6"}
_DIGITS = {word: str(number) for word, number in SMALL_NUMBERS.items()} | _ORDINALS
_ON = r"(?:1 ?(?:-|or|to) ?)?(?P<chance>[0-9]{1,3})"
_CHANCES = (
    r"\b(?P<chance>[0-9]{1,3})[- ]?(?:in|out of|/)[- ]?(?P<sides>[0-9]{1,3})\b",
    rf"\b{_ON} (?:on|in) (?:an? )?1?d(?P<sides>[0-9]{{1,3}})\b",
    r"\b(?P<chance>[0-9]{1,3}) ?(?:%|per ?cent)(?P<sides>)",
    rf"\b1?d(?P<sides>[0-9]{{1,3}})\b.{{0,100}}?\bon (?:an? )?"
    rf"(?:(?:roll|result) of )?{_ON}\b(?!\+| or [hm])",
)
_EVERY = (
    r"\b(?:every|each|per|once an?) (?:([0-9]{1,3})(?:nd|rd|th)? )?(?:\w+ )?"
    r"(turn|round|minute|hour|day)"
)
_SAFE = (
    r"(?im)(?:^|[.!;:,] )[-+*_ \t]*no (?:wandering(?: monsters?)?(?: checks?)?|random encounters)"
    r"(?: come)?(?: here| in here| in this room)?[*_ ]*(?:[.!;]|\r?$)"
)


def may_hold_table(heading: Heading) -> bool:
    """A quick look, which misses none."""
    return bool(_ROW.search(heading.markdown))


def is_wandering(heading: Heading) -> bool:
    return bool(re.search(r"wandering|random[\s-]+encounter", heading.title, re.IGNORECASE))


def is_safe(heading: Heading) -> bool:
    """Whether a place says, with no ifs, that nothing wanders into it."""
    return not is_wandering(heading) and bool(re.search(_SAFE, heading.markdown))


def read_wandering(heading: Heading) -> Wandering:
    """From the title and the words around the table, but not from its entries."""
    prose = (line for line in heading.markdown.split("\n") if not _ROW.match(line))
    text = fold(re.sub("[*_`]", "", " ".join((heading.title, *prose)))[:2000])
    text = re.sub("[a-z]+", lambda word: _DIGITS.get(word[0], word[0]), text)
    chance, sides, every, unit = 1, 6, 2, "turn"
    for pattern in _CHANCES:
        found = re.search(pattern, text)
        if found and int(found["chance"]) <= int(found["sides"] or 100) > 0:
            chance, sides = int(found["chance"]), int(found["sides"] or 100)
            break
    if found := re.search(_EVERY, text):
        every, unit = int(found[1] or 1) or 1, found[2]
    return Wandering(heading.key, chance, sides, every, unit)
