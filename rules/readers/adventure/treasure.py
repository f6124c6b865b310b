"""Where a sentence or a list's item speaks of coins, valuables and gear."""

import re
from collections.abc import Iterable, Iterator

from rules.base.text import fold
from rules.model.entries import Gear
from rules.readers.adventure.amounts import COUNT, DICE, NUMBER, RANGE, STARTS
from rules.readers.adventure.dealings import is_only_spoken_of
from rules.readers.adventure.markup import Span
from rules.readers.loot import METAL, NUMBER_IN_WORDS

_MOST_DICE = 100
_COIN = (
    rf"(?:[gscep]ps?\b|[gscep]\.p\.|{METAL} (?:coins?|pieces?)\b"
    rf"|{METAL}(?=[.;)]|$| in | and [0-9]))"
)
_MONEY = rf"{STARTS}(?:{DICE}|{RANGE}|{NUMBER}|{NUMBER_IN_WORDS}) ?{_COIN}"
_COINS = re.compile(_MONEY, re.IGNORECASE)
_SUM = rf"{_MONEY}(?:,? {_MONEY})?(?: (?:each|apiece|total|in all))?"
_ROUGHLY = r"(?:(?:about|around|roughly|perhaps|maybe|nearly|up to|at least) |~ ?)"
_TERMS = r",? (?:to|if|when|intact|unbroken)\b[^()\[\]0-9]{0,60}(?=[)\]])"
_WORTH = r"(?:each )?(?:worth|value:?|valued at) "
_REMARK = rf"(?:(?!{_MONEY})[^()\[\]]){{1,60}}"
# "(worth 400 gp, heavy)", "(very fragile; 80 gp)"
_AMONG_REMARKS = (
    rf"(?P<open>[(\[])(?:{_REMARK}[,;] )?(?P<worth>{_WORTH})?{_ROUGHLY}?(?P<value>{_SUM})"
    rf"(?:(?:[,;]| --?| but| though| and) (?!each|apiece){_REMARK})?(?P<close>[)\]])"
)
_REMARKS = re.compile(_AMONG_REMARKS, re.IGNORECASE)
_VALUE = re.compile(
    rf" ?[(\[](?:[a-z]+, |each )?(?:worth |value:? )?{_ROUGHLY}?{_SUM}(?:{_TERMS})?[)\]]"
    rf"|,? (?:each )?(?:worth|valued at) {_ROUGHLY}?{_SUM}| ?{_AMONG_REMARKS}",
    re.IGNORECASE,
)
# What `read_loot` has no use for: "garnet (gem, about 50 gp to a jeweller)".
_BESIDE_A_VALUE = re.compile(
    rf"(?<=\()[a-z]+, |(?<![a-z]){_ROUGHLY}(?=[0-9])|(?P<sum>{_SUM}){_TERMS}", re.IGNORECASE
)
_EACH_BEFORE = re.compile(
    r"\beach (?:[\w-]+ ){0,4}(?:has|have|carr\w+|holds?|holding|contains?|with) $", re.IGNORECASE
)
_EACH_AFTER = re.compile(r" (?:each|apiece)\b", re.IGNORECASE)
_MORE_COINS = re.compile(rf"(?:{_MONEY}(?:,|,? and) ){{1,4}}$", re.IGNORECASE)
_COINS_TO_COME = re.compile(rf"(?:(?:,|,? and) {_MONEY}){{0,4}}", re.IGNORECASE)
_PLAIN_AMOUNT = re.compile(r"(?:([0-9]{0,4})(d[0-9]+)|([0-9]{1,6}))(?= ?[a-z])", re.IGNORECASE)
# An "and" that brings in another thing, and not the rest of a name or of "two hundred and ten".
_AND_ANOTHER = rf"(?i:(?<!hundred )(?<!thousand )and(?= (?:{COUNT}|[0-9]\w*|some|several) ))"
_BEFORE_A_NAME = re.compile(
    r"[.,;:!?)] |\(| - |\b(?:is|are|lies?|holds?|holding|contains?|containing|wears?|wearing|has|"
    rf"have|carry|carries|carrying|hides?|finds?|keeps?|guards?|plus|{_AND_ANOTHER}) ",
    re.IGNORECASE,
)
_COUNT = re.compile(rf"{STARTS}{COUNT}(?: ?x)? ", re.IGNORECASE)
_PIECE = re.compile(rf"(?:(?!, |[.;:!?](?: |$)| - | {_AND_ANOTHER} )(?:\([^()]{{0,40}}\)|.))+")
_WHERE = re.compile(r" (?:in|inside|under|on|behind|beneath|among|hidden|wrapped|that|which) ")
_MAGIC = re.compile(
    r"(?:[\w+-]+ ){0,2}(?:(?:potion|scroll|elixir)s?(?: of .+| \(.+\))?|wands? of .+)", re.I
)
_TRIMMINGS = re.compile(
    r"(?: ?\(?[-+][0-9]\)?| \(?x ?[0-9]+\)?| \([^()]*\))+$|^(?:(?:[-+][0-9]|silver(?:ed)?|[0-9]+'"
    r"|(?:feet|ft\.?|(?:flask|vial|coil|suit|set|quiver|day)s?'?) of) )+"
)
_PRECIOUS = (
    "gold(?:en)?|gilded|gilt|silver|platinum|electrum|ivory|jade|amber|crystal|onyx|obsidian|coral"
    "|jewell?ed|silk(?:en)?|porcelain|marble"
)
_VALUABLES = (
    "gem|gemstone|jewel|jewell?e?ry|diamond|rub(?:y|ies)|emerald|sapphire|garnet|opal|pearl|topaz"
    "|amethyst|agate|jasper|quartz|turquoise|moonstone|bloodstone|ring|earring|necklace|bracelet"
    "|bangle|armband|torc|torque|brooch|pendant|amulet|locket|medallion|crown|circlet|tiara|diadem"
    "|sceptre|scepter|idol|statuette|figurine|chalice|goblet|candlestick|tapestr(?:y|ies)|painting"
    "|ingot|fur|pelt"
)
_VALUABLE = re.compile(
    rf"\b(?:{_VALUABLES})(?:e?s)?(?:$| (?:of|with|set) )|\b(?:{_PRECIOUS}) (?!pieces?|coins?)\w",
    re.IGNORECASE,
)
_HIDING_PLACE = re.compile(
    r"\b(?:in|inside|under|on|behind|beneath|among|and|chests?|coffers?|(?:strong)?box(?:es)?"
    r"|pouch(?:es)?|purses?|sacks?|bags?|doors?|rooms?|rewards?|dragons?)\b",
    re.IGNORECASE,
)
_BARE_SUM = re.compile(_SUM, re.IGNORECASE)
_NAME_THEN_SUM = re.compile(
    rf"(?:\[[ x]\] )?(?P<all>(?P<name>[^,:;.]{{1,80}}?)(?:[,:]| --?) (?P<sum>{_SUM}))"
    r"(?!,? (?:and )?(?:an?|[0-9]\w*) )",
    re.IGNORECASE,
)
_LABEL = re.compile(r"\b(?:treasure|loot|hoard)(?::|(?<=^treasure)\.) ", re.IGNORECASE)
_HOLDS = re.compile(
    r"\b(?:is|are|lies?|holds?|holding|contains?|containing|has|have|carry|carries|carrying"
    r"|wields?|wears?|hides?|finds?|keeps?|guards?) ",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"(?:(?![.!?](?: |$)).)+")
_CLAUSE = re.compile(r" (?:and|but|or|to|if|when|at|from|as|with|he|she|it|they)\b")
_PLAINLY_MAGIC = re.compile(r"\b(?:potion|scroll|elixir|wand)s? of |\+[0-9]", re.IGNORECASE)


def gear_names(gear: Iterable[Gear]) -> frozenset[str]:
    said = {fold(name) for one in gear for name in (one.name, *one.aliases)}
    return frozenset(form for name in said for form in (name, f"{name}s", name.removesuffix("s")))


def _valuables(text: str, bold: list[Span], is_item: bool) -> Iterator[Span]:
    bold_starts = {end: start for start, end in bold}
    at = 0
    for value in _VALUE.finditer(text):
        start = max(at, value.start() - 100)
        for found in _BEFORE_A_NAME.finditer(text, start, value.start()):
            start = found.end()
        emphasised = bold_starts.get(value.start(), bold_starts.get(value.end()))
        counts = list(_COUNT.finditer(text, start, value.start()))
        if emphasised is not None and emphasised < value.start():
            start = next((c.start() for c in counts if c.end() == emphasised), emphasised)
        elif counts and not (is_item and start == 0):
            start = counts[0].start()
        at, name = value.end(), text[start : value.start()]
        if value["value"] and not (value["worth"] or is_value_of(name, value["value"])):
            continue  # "Chest (500 gp, locked)"
        if re.search(r"[^\W\d]", name):
            yield start, at


def is_value_of(name: str, words: str) -> bool:
    """Whether a sum beside a name is what the thing is worth, and not coins that lie in it."""
    if not _BARE_SUM.fullmatch(words) or _HIDING_PLACE.search(name):
        return False
    return bool(_VALUABLE.search(name) or (_COUNT.match(name) and fold(words).endswith("each")))


def with_value_in_brackets(phrase: str, plain_phrase: str) -> str:
    """`Gold torc, 300 gp` would pass for two things in a list of treasure."""
    priced = _NAME_THEN_SUM.fullmatch(plain_phrase)
    if not priced:
        return phrase
    return f"{phrase[: priced.end('name')]} ({phrase[priced.start('sum') :]})"


def without_asides(phrase: str) -> str:
    phrase = _REMARKS.sub(r"\g<open>\g<worth>\g<value>\g<close>", phrase)
    return _BESIDE_A_VALUE.sub(lambda found: found["sum"] or "", phrase)


def whose_each(text: str, start: int, end: int) -> str | None:
    """If these are coins that each of several has, the words of the sentence that lead to them."""
    if not _COINS.fullmatch(text, start, end):
        return None
    before = _MORE_COINS.sub("", re.split("[.!?;:] ", text[max(start - 120, 0) : start])[-1])
    others = _COINS_TO_COME.match(text, end)
    is_each = _EACH_BEFORE.search(before) or _EACH_AFTER.match(
        text, others.end() if others else end
    )
    return before if is_each else None


def coins_for_all(coins: str, holders: int) -> str | None:
    """`10d6 sp` for ten who have `1d6 sp`, if it can be put so simply."""
    amount = _PLAIN_AMOUNT.match(coins)
    if not amount or (amount[2] and int(amount[1] or 1) * holders > _MOST_DICE):
        return None
    return f"{int(amount[1] or amount[3] or 1) * holders}{amount[2] or ''}{coins[amount.end() :]}"


def _named(text: str, start: int, end: int, gear: frozenset[str]) -> Iterator[Span]:
    """The gear, potions and scrolls in a list of things."""
    for piece in _PIECE.finditer(text, start, end):
        words = _WHERE.split(piece[0][:200])[0].rstrip()
        name = re.sub(r"^(?:and |\[[ x]\] )+", "", words.lstrip())
        count = _COUNT.match(name)
        thing = fold(name[count.end() :] if count else name)
        is_label = text[piece.end() : piece.end() + 1] == ":"
        known = not gear.isdisjoint((fold(name), thing, _TRIMMINGS.sub("", thing)))
        magic = _MAGIC.fullmatch(thing) and not re.match("(?:no|the|he|she|it|they) ", thing)
        if magic or (known and not is_label):
            yield piece.start() + len(words) - len(name), piece.start() + len(words)


def _in_prose(text: str, gear: frozenset[str]) -> Iterator[Span]:
    """Whatever follows `Treasure:`, and the magic that someone or something is said to hold."""
    for sentence in _SENTENCE.finditer(text):
        start, end = sentence.span()
        if label := _LABEL.search(text, max(start - 9, 0), end):
            yield from _named(text, label.end(), end, gear)
        if holds := _HOLDS.search(text, start, end):
            for piece in _PIECE.finditer(text, holds.end(), end):
                clause = _CLAUSE.search(text, piece.start() + 1, piece.end())
                for span in _named(
                    text, piece.start(), clause.start() if clause else piece.end(), gear
                ):
                    words = text[slice(*span)]
                    if (
                        _COUNT.match(words)
                        and _PLAINLY_MAGIC.search(words)
                        and " for " not in words
                    ):
                        yield span


def find_treasure(
    text: str, bold: list[Span], is_item: bool, gear: frozenset[str]
) -> Iterator[Span]:
    """Surest first. A later span may overlap an earlier one."""
    found = _candidates(text, bold, is_item, gear)
    return (span for span in found if not is_only_spoken_of(text, *span))


def _candidates(text: str, bold: list[Span], is_item: bool, gear: frozenset[str]) -> Iterator[Span]:
    yield from _valuables(text, bold, is_item)
    if is_item:
        if (priced := _NAME_THEN_SUM.match(text)) and is_value_of(priced["name"], priced["sum"]):
            yield priced.span("all")
        yield from _named(text, 0, len(text), gear)
    for start, end in bold:
        counts = _COUNT.finditer(text, max(start - 20, 0), start)
        yield from _named(
            text, next((c.start() for c in counts if c.end() == start), start), end, gear
        )
    yield from _in_prose(text, gear)
    seen = set()
    for coins in _COINS.finditer(text):
        before = text[max(coins.start() - 40, 0) : coins.start()]
        if not (coins[0] in seen and before.lower().endswith("the ")):
            seen.add(coins[0])
            yield coins.span()
