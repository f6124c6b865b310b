"""A place's foes, each counted once however often it is mentioned."""

import re
from collections.abc import Sequence

from rules.base import limits, names
from rules.base.errors import Refused
from rules.base.text import quoted
from rules.readers.adventure.amounts import read_count
from rules.readers.adventure.bestiary import Bestiary, Kind, spelling
from rules.readers.adventure.foes import Mention, find_mentions, find_names
from rules.readers.adventure.marking import FIRST_ROLLED, Findings, MarkedPassage
from rules.readers.adventure.records import AnyMark, Creature, Foes
from rules.readers.adventure.stat_blocks import StatBlock

_LEADER = ("one leader", False)  # in place of a count, since the others may be still to come


class Headcount:
    def __init__(self, bestiary: Bestiary, stats: list[StatBlock], findings: Findings) -> None:
        self.bestiary, self.findings = bestiary, findings
        self.own = {spelling(b.name): Kind(b.name, "", b.text) for b in reversed(stats)}

    def mentions(self, passages: Sequence[MarkedPassage], has_stats: bool) -> list[list[Mention]]:
        """For each passage. "The ogre" is dropped if a count or a stat line may be of the same."""
        found = [list(find_mentions(p.words.plain, self.bestiary)) for p in passages]
        with_count = {m.kind for each in found for m in each if m.number and not m.is_implied}

        def is_fresh(mention: Mention, passage: MarkedPassage) -> bool:
            # The words of a link share its position.
            is_link = passage.words.starts[mention.start] == passage.words.starts[mention.end - 1]
            return not (
                has_stats or is_link or (mention.kind in with_count and not mention.is_leader)
            )

        return [
            [m for m in each if not m.is_implied or is_fresh(m, passage)]
            for passage, each in zip(passages, found, strict=True)
        ]

    def mark(
        self, passage: MarkedPassage, mentions: list[Mention], counted: dict[str, tuple[str, bool]]
    ) -> None:
        """`counted` has the count first given for each creature, and whether it was in a list."""
        words, last = passage.words, dict[str, int]()
        for mention in mentions:
            start, end = mention.start, mention.end
            if not passage.is_free(start, end):
                continue
            said, at = quoted(words.text[start:end]), words.starts[start]
            if not mention.kind:
                advice = f"Did you mean {mention.guess}?" if mention.guess else "Add a stat line."
                self.findings.add("unknown creature", at, f"{said} is no known creature. {advice}")
                continue
            if not mention.number:
                if spelling(mention.kind.name) not in counted:
                    self.findings.add(
                        "uncounted", at, f"{said} are left out. Say how many there are."
                    )
                continue
            with self.findings.noting(at):
                name, count = spelling(mention.kind.name), checked_count(mention.number)
                joined = name in last and not re.search("[.!?:]", words.text[last[name] : start])
                listed = passage.is_item and start == 0
                last[name] = end
                if name in counted and not _adds(mention, count, counted[name], joined, listed):
                    passage.claim(start, end)
                    if count not in ("1", counted[name][0]) and not mention.is_definite:
                        message = f'{said} is read as some of those above. If not, add "more".'
                        self.findings.add("repeat", at, message)
                    continue
                if counted.get(name, _LEADER) == _LEADER:
                    counted[name] = _LEADER if mention.is_leader else (count, listed)
                kind = self.own.get(name, mention.kind)
                if (
                    count != "1"
                    and spelling(words.text[start:end]).endswith(name)
                    and kind.stat_line
                ):
                    kind = kind._replace(name=names.singular(kind.name))  # from "Zombies: AC 8"
                passage.mark(Foes, start, end, FIRST_ROLLED, count, *kind)

    def only_named(self, passages: list[MarkedPassage], marks: list[AnyMark]) -> tuple[Foes, ...]:
        """Several with no count are a d6 of them."""
        counted = {names.singular(m.name) for m in marks if isinstance(m, Foes | Creature)}
        named: dict[str, Foes] = {}
        for passage in passages:
            for start, end, number, kind, *_ in find_names(passage.words.plain, self.bestiary):
                if (
                    kind
                    and names.singular(kind.name) not in counted
                    and passage.is_free(start, end)
                ):
                    text, span = (
                        passage.words.text[start:end],
                        passage.words.source_span(start, end),
                    )
                    named.setdefault(
                        kind.name, Foes(*span, text, (), (text,), number or "d6", *kind)
                    )
        return tuple(named.values())


def checked_count(words: str) -> str:
    count = read_count(words)
    if count.isdigit() and not 0 < int(count) <= limits.FOES:
        raise Refused(f"A fight takes from 1 to {limits.FOES:,} foes, not {count}.")
    return count


def _adds(
    mention: Mention, count: str, first: tuple[str, bool], joined: bool, listed: bool
) -> bool:
    """Whether a creature's second mention is of others, and not of the same ones again."""
    if (mention.is_leader and joined) or (first == _LEADER and count != "1"):
        return True
    if mention.is_definite or mention.is_implied:
        return False
    if mention.is_more or (listed and first[1]) or (joined and count != "1"):
        return True
    return count.isdigit() and first[0].isdigit() and int(count) > int(first[0])
