"""Gear, potions, scrolls and magic arms that an adventure names."""

import re
from collections.abc import Iterable, Iterator

from rules.base.text import fold
from rules.model.entries import Gear
from rules.readers.adventure.amounts import AND_ANOTHER, COUNT, LEADING_COUNT, STARTS, any_of
from rules.readers.adventure.markup import Span

_PIECE = re.compile(rf"(?:(?!, |[.;:!?](?: |$)| - | {AND_ANOTHER} )(?:\([^()]{{0,40}}\)|.))+")
_WHERE = re.compile(r" (?:in|inside|under|on|behind|beneath|among|hidden|wrapped|that|which) ")
_MAGIC = re.compile(
    r"(?:[\w+-]+ ){0,2}(?:(?:potion|scroll|elixir)s?(?: of .+| \(.+\))?|wands? of .+)", re.I
)
_TRIMMINGS = re.compile(
    r"(?: ?\(?[-+][0-9]\)?| \(?x ?[0-9]+\)?| \([^()]*\))+$|^(?:(?:[-+][0-9]|silver(?:ed)?|[0-9]+'"
    r"|(?:feet|ft\.?|(?:flask|vial|coil|suit|set|quiver|day|week)s?'?) of(?: [0-9]+)?|of) )+"
)
_LABEL = re.compile(r"\b(?:treasure|loot|hoard)(?::|(?<=^treasure)\.) ", re.IGNORECASE)
_SENTENCE = re.compile(r"(?:(?![.!?](?: |$)).)+")
_COME_IN_KINDS = ("shield", "rations")  # which is asked when they are taken
_LINKS = any_of(
    "and but or to if when at from as with he she it they in inside into under on behind beneath "
    "beside among around near by for that which is are was were has have can may will would "
    "still here there dry safe intact each too"
)
_VERBS = any_of(
    "lie sit stand rest hang lean float glow gleam glint roll wait stick poke cover remain"
)
# The first word that is no part of a thing's name.
PAST_A_NAME = (
    rf"(?<! of)(?: (?:{_LINKS}|{_VERBS}s?|hidden|lying|kept|stuck|tucked|wrapped|buried|sealed"
    r"|wedged|stashed|sewn|tied|labell?ed)\b)"
)
_ARMS = any_of(
    r"\w*sword dagger knife \w*axe spear mace club \w*staff sling \w*bow \w*hammer flail maul "
    r"polearm halberd lance javelin scimitar rapier blade whip morningstar trident arrow bolt "
    r"shield buckler \w*mail armou?r leather plate helm ring cloak amulet"
)
_LEAD = rf"(?:{STARTS}{COUNT} |(?<=his )|(?<=her )|(?<=its )|(?<='s ))"
_QUALITY = rf"(?:(?!(?:{_LINKS}|{COUNT}|the|of|no|his|her|\w+[^su]s) )[a-z-]+ )"
_FLASK_OR_SCROLL = rf"{_LEAD}{_QUALITY}{{0,2}}(?:potion|scroll|elixir|wand)s? of [\w' -]{{1,60}}"
_OF_A_POWER = (
    rf"{_LEAD}{_QUALITY}?(?:ring|staff|rod|helm|cloak|amulet|bag|girdle|rope) of (?:[a-z]+ )?"
    r"(?:healing|holding|striking|flying|walking|breathing|falling|protection|regeneration"
    r"|invisibility|resistance|telepathy|strength|speed|elvenkind|wishes|climbing)\b(?: \+[1-5]\b)?"
)
_WITH_A_PLUS = (
    rf"{_LEAD}{_QUALITY}?\+[1-5] {_QUALITY}?{_ARMS}s?\b"
    rf"|(?:{_LEAD}{_QUALITY}{{0,2}}|\b(?:chain |plate |leather |war |battle )?){_ARMS}s?"
    r"(?: of \w+)? \+[1-5]\b(?! (?:to|on|bonus|damage)\b| ?\(?[0-9]?d[0-9])"
)
_NOT_THERE = (
    r"\b(?:drunk|drank|used|read|spent|like|as|needs?|requires?|seeks?|without|only|not|lost"
    r"|stole|brew|brews|brewing|make|makes)(?: by| up| one| is)? $"
)
_CONTAINER = any_of(
    r"chest coffer \w*box trunk crate barrel cupboard cabinet locker desk drawer shel(?:f|ve) niche"
    r" rack sack \w*bag pouch pouche \w*pack satchel bundle cache stash corpse body bodie"
    " pannier supplie"
)
# What leads into a list of things that can be taken.
_CONTENTS = (
    rf"\b{_CONTAINER}s?\b[^:]{{0,50}}?(?: (?:holds?|holding|has|have)|:) "
    r"|^it holds |\b(?:contains?|containing|conceals?|turns up|yields|reveals|uncovers|finds?) "
    r"|^(?:in|inside|under|beneath|behind|among)\b[^:]{0,60}?(?: (?:is|are|lies?)|:) "
    r"|\bdead [\w -]{1,30} (?:has|carries|holds|clutches) "
)


def gear_names(gear: Iterable[Gear]) -> frozenset[str]:
    said = {fold(name) for one in gear for name in (one.name, *one.aliases)}
    said |= {last for name in said if (last := name.rpartition(" ")[2]) in _COME_IN_KINDS}
    return frozenset(form for name in said for form in (name, f"{name}s", name.removesuffix("s")))


def _named(text: str, start: int, end: int, gear: frozenset[str]) -> Iterator[Span]:
    """The gear, potions and scrolls in a list of things."""
    for piece in _PIECE.finditer(text, start, end):
        words = _WHERE.split(piece[0][:200])[0].rstrip()
        name = re.sub(r"^(?:and |\[[ x]\] )+", "", words.lstrip())
        count = LEADING_COUNT.match(name)
        thing = fold(name[count.end() :] if count else name)
        is_label = text[piece.end() : piece.end() + 1] == ":"
        known = not gear.isdisjoint((fold(name), thing, _TRIMMINGS.sub("", thing)))
        magic = _MAGIC.fullmatch(thing) and not re.match("(?:no|the|he|she|it|they) ", thing)
        if magic or (known and not is_label):
            yield piece.start() + len(words) - len(name), piece.start() + len(words)


def _magic(text: str) -> Iterator[Span]:
    """What is plainly magic is found wherever it is named."""
    # Each pattern is slow to compile, and most places need none.
    for pattern, sign in (
        (_FLASK_OR_SCROLL, "(?:potion|scroll|elixir|wand)s? of"),
        (_OF_A_POWER, r"\b(?:ring|staff|rod|helm|cloak|amulet|bag|girdle|rope) of"),
        (_WITH_A_PLUS, r"(?<![0-9])\+[1-5]"),
    ):
        if not re.search(sign, text, re.IGNORECASE):
            continue
        at = 0
        while found := re.compile(pattern, re.IGNORECASE).search(text, at):
            name = re.split(PAST_A_NAME, found[0])[0].rstrip(" -")
            start, at = found.start(), found.start() + len(name)
            is_gone = re.match(
                r" (?:(?:is|are) (?:gone|empty|missing)|for (?:sale|hire))", text[at : at + 20]
            )
            if not (
                is_gone
                or "empty" in name
                or re.search(_NOT_THERE, text[max(start - 20, 0) : start])
            ):
                yield start, at


def _in_prose(text: str, gear: frozenset[str]) -> Iterator[Span]:
    """Magic, whatever follows `Treasure:`, and the gear that something is said to hold."""
    for sentence in _SENTENCE.finditer(text):
        start, end = sentence.span()
        if label := _LABEL.search(text, max(start - 9, 0), end):
            yield from _named(text, label.end(), end, gear)
    yield from _magic(text)
    for sentence in _SENTENCE.finditer(text):
        start = sentence.end() - len(sentence[0].lstrip())
        if holds := re.search(_CONTENTS, sentence[0].lstrip(), re.IGNORECASE):
            named = _named(text, start + holds.end(), sentence.end(), gear)
            yield from (span for span in named if not _MAGIC.fullmatch(text[slice(*span)]))


def find_goods(text: str, bold: list[Span], is_item: bool, gear: frozenset[str]) -> Iterator[Span]:
    if is_item:
        yield from _named(text, 0, len(text), gear)
    for start, end in bold:
        counts = LEADING_COUNT.finditer(text, max(start - 20, 0), start)
        yield from _named(
            text, next((c.start() for c in counts if c.end() == start), start), end, gear
        )
    yield from _in_prose(text, gear)
