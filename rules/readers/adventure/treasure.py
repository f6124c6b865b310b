"""The treasure that is there to take in a place."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from rules.base import limits, names
from rules.base.text import quoted
from rules.readers.adventure.amounts import read_count
from rules.readers.adventure.coins import (
    are_coins,
    coins_for_all,
    find_coins,
    last_counted,
    plain_coins,
    whose_each,
)
from rules.readers.adventure.dealings import is_only_spoken_of
from rules.readers.adventure.goods import find_goods
from rules.readers.adventure.marking import ROLLED, Context, Findings, MarkedPassage
from rules.readers.adventure.markup import Span
from rules.readers.adventure.records import Foes, Treasure
from rules.readers.adventure.valuables import find_valuables, is_value_of, name_and_value
from rules.readers.loot import WhichGear, read_loot

_OF_HAVING = re.compile(
    r"each|has|have|carr\w+|wear\w*|holds?|holding|with|who|also|they|one|of|them", re.IGNORECASE
)


def _find_treasure(
    text: str, bold: list[Span], is_item: bool, gear: frozenset[str]
) -> Iterator[Span]:
    """Surest first. A later span may overlap an earlier one."""
    found = chain(
        find_valuables(text, bold, is_item), find_goods(text, bold, is_item, gear), find_coins(text)
    )
    return (span for span in found if not is_only_spoken_of(text, *span))


class TreasureMarker:
    def __init__(self, context: Context, findings: Findings) -> None:
        self.context, self.findings, self.treasures = context, findings, 0

    def _holders(self, lead: str, foes: Sequence[Foes], last: str) -> list[str]:
        """The counts of those whom `lead` means by "each". `last` is the latest count of all."""
        words = re.findall(r"[\w-]+", lead)[-8:]
        while words and _OF_HAVING.fullmatch(words[-1]):
            words.pop()
        kinds = (self.context.bestiary.named(" ".join(words[n:])) for n in range(len(words)))
        if kind := next(filter(None, kinds), None):
            return [m.count for m in foes if m.name in (kind.name, names.singular(kind.name))]
        if re.search(r"(?i)\b(?:carr|wear|they\b)", lead) or not last:
            is_plain = not words and len({mark.name for mark in foes}) == 1
            return [mark.count for mark in foes] * is_plain
        return [read_count(last)]

    def _for_each(self, phrase: str, holders: list[str], at: int) -> str:
        """What they all have together, or else the phrase just as it is."""
        if holders and all(count.isdigit() for count in holders):
            many = sum(map(int, holders))
            one = re.fullmatch(r"(?i)(?:an?|one) (.+?)(\)?)", phrase)
            if are_coins(phrase) and (total := coins_for_all(phrase, many)):
                return total
            if one:
                each = " each" * bool(re.search(r"[0-9] ?[gscep]p$", one[1]))
                return f"{many} × {one[1]}{each}{one[2]}"
        self.findings.add("each", at, f"{quoted(phrase)} each is taken only once. Write the total.")
        return phrase

    def mark(
        self, passage: MarkedPassage, row: Sequence[MarkedPassage], foes: Sequence[Foes]
    ) -> None:
        """`row` has the cells before this one, if it is in a table."""
        words, context = passage.words, self.context
        priced = [c.words for c in row if not c.marks and is_value_of(c.words.plain, words.plain)]
        for span in _find_treasure(words.plain, words.bold, passage.is_item, context.gear_names):
            if passage.is_free(*span):
                self.treasures += 1
                if self.treasures > limits.ITEMS:
                    self.findings.add(
                        "unread", 0, f"Treasure stops at {limits.ITEMS:,} in one place."
                    )
                    break
                with self.findings.noting(words.starts[span[0]]):
                    at = slice(*span)
                    phrase = plain_coins(name_and_value(words.text[at], words.plain[at]))
                    if priced:
                        span, phrase = (0, len(words.text)), f"{priced[0].text} ({words.text})"
                    elif (lead := whose_each(words.plain, *span)) is not None:
                        holders = self._holders(lead, foes, last_counted(words.plain, span[0]))
                        phrase = self._for_each(phrase, holders, words.starts[span[0]])
                    with suppress(WhichGear):  # which is asked when it is taken
                        read_loot(phrase, context.gear)
                    passage.mark(Treasure, *span, rf"{ROLLED}(?=[ a-z])", text=phrase)
