"""Sums of money in running text, and how many hold one each."""

import re
from collections.abc import Iterator

from rules.readers.adventure.amounts import COUNT, DICE, NUMBER, RANGE, STARTS, any_of
from rules.readers.adventure.markup import Span
from rules.readers.loot import METAL, NUMBER_IN_WORDS

MASK = "\x01"  # a control character, and so in nobody's text
_MOST_DICE = 100
_LOOK = any_of("loose old ancient tarnished antique dwarven elven foreign dirty shiny assorted")
_COIN = (
    rf"(?:[gscep]ps?\b|[gscep]\.p\.|(?:{_LOOK} )?{METAL} (?:coins?|pieces?)\b"
    rf"|{METAL}(?=[.;)]|$| in |(?: and|,) [0-9]))"
)
_MONEY = rf"{STARTS}(?:{DICE}|{RANGE}|{NUMBER}|{NUMBER_IN_WORDS}) ?{_COIN}"
_COINS = re.compile(_MONEY, re.IGNORECASE)
_EACH_BEFORE = (
    r"\beach (?:[\w-]+ ){0,4}(?:has|have|carr\w+|wear\w*|holds?|holding|contains?|with) $"
)
_MORE_COINS = rf"(?:{_MONEY}(?:,|,? and) ){{1,4}}$"
_EACH_AFTER = rf"(?:(?:,|,? and) {_MONEY}){{0,4}} (?:each|apiece)\b"
_PLAIN_AMOUNT = r"(?:([0-9]{0,4})(d[0-9]+)|([0-9]{1,6}))(?= ?[a-z])"
_SO_MANY = (
    rf"{STARTS}(?!(?:an?|one|another) )({COUNT}) (?:[a-z-]+ ){{0,2}}?"
    r"(?!(?:[gscep]ps|coins|pieces|yards|inches|rounds|turns|hours|days|years|times|is|has)\b)"
    r"[a-z]+s\b"
)


def find_coins(text: str) -> Iterator[Span]:
    """A sum that comes again after "the" is the same coins."""
    seen = set()
    for coins in _COINS.finditer(text):
        before = text[max(coins.start() - 4, 0) : coins.start()]
        if not (coins[0] in seen and before.lower() == "the "):
            seen.add(coins[0])
            yield coins.span()


def masked(text: str, plain_text: str = "") -> str:
    """With `MASK` for each letter of a sum. A pattern that spells out sums is slow to compile."""
    letters = list(text)
    for coins in _COINS.finditer(plain_text or text):
        letters[slice(*coins.span())] = MASK * len(coins[0])
    return "".join(letters)


def unmasked(text: str, original: str, plain_original: str) -> str:
    """With the original's sums put back, in their order."""
    sums = (original[slice(*coins.span())] for coins in _COINS.finditer(plain_original))
    return re.sub(f"{MASK}+", lambda _: next(sums), text)


def are_coins(phrase: str) -> bool:
    return bool(_COINS.fullmatch(phrase))


def plain_coins(phrase: str) -> str:
    """`75 gold pieces` for `75 loose gold pieces`."""
    return re.sub(rf"(?i) {_LOOK}\b", "", phrase) if are_coins(phrase) else phrase


def whose_each(text: str, start: int, end: int) -> str | None:
    """If each of several has this treasure, the words of the sentence that lead to it."""
    if not re.search("(?i)each|apiece", text[max(start - 120, 0) : end + 120]):
        return None
    sentence = re.split("[.!?;:] ", text[max(start - 120, 0) : start])[-1]
    before = re.sub(_MORE_COINS, "", sentence, flags=re.IGNORECASE)
    is_each = re.search(_EACH_BEFORE, before, re.IGNORECASE) or (
        are_coins(text[start:end]) and re.match(_EACH_AFTER, text[end : end + 120], re.IGNORECASE)
    )
    return before if is_each else None


def last_counted(text: str, at: int) -> str:
    """The count of whatever "each" would mean at this point: `3` after "3 chests"."""
    counts = re.findall(_SO_MANY, text[max(at - 240, 0) : at], re.IGNORECASE)
    return counts[-1] if counts else ""


def coins_for_all(coins: str, holders: int) -> str | None:
    """`10d6 sp` for ten who have `1d6 sp`, if it can be put so simply."""
    amount = re.match(_PLAIN_AMOUNT, coins, re.IGNORECASE)
    if not amount or (amount[2] and int(amount[1] or 1) * holders > _MOST_DICE):
        return None
    return f"{int(amount[1] or amount[3] or 1) * holders}{amount[2] or ''}{coins[amount.end() :]}"
