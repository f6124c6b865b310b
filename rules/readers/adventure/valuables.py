"""Things that an adventure gives a value."""

import re
from collections.abc import Iterator

from rules.base.text import fold
from rules.readers.adventure.amounts import AND_ANOTHER, COUNT, LEADING_COUNT, STARTS
from rules.readers.adventure.coins import MASK, masked, unmasked
from rules.readers.adventure.goods import PAST_A_NAME
from rules.readers.adventure.markup import Span

_A_UNIT = r"(?:a|per) (?:piece|jar|bottle|keg|cask|barrel|bolt|bale|bar|pelt|stone|vial|crate)\b"
_SUM = (
    rf"(?<!{MASK}){MASK}++(?:,? {MASK}++)?"
    rf"(?: (?:each|apiece|{_A_UNIT}|total|in all|(?:for )?the (?:pair|set|lot)))?"
)
_ROUGHLY = r"(?:(?:about|around|roughly|perhaps|maybe|nearly|up to|at least) |~ ?)"
_TERMS = rf",? (?:to|if|when|intact|unbroken)\b[^()\[\]0-9{MASK}]{{0,60}}(?=[)\]])"
_WORTH = r"(?:each )?(?:worth|value:?|valued at) "
_FETCHES = r"(?:which |that )?(?:(?:would|will|might|could) )?(?:fetch(?:es)?|sells? for) "
_REMARK = rf"[^()\[\]{MASK}]{{1,60}}"
# "(worth 400 gp, heavy)", "(very fragile; 80 gp)"
_AMONG_REMARKS = (
    rf"(?P<open>[(\[])(?:{_REMARK}[,;] )?(?P<worth>{_WORTH})?{_ROUGHLY}?(?P<value>{_SUM})"
    rf"(?:(?:[,;]| --?| but| though| and) (?!each|apiece){_REMARK})?(?P<close>[)\]])"
)
_REMARKS = re.compile(_AMONG_REMARKS, re.IGNORECASE)
_VALUE = re.compile(
    rf" ?[(\[](?:[a-z]+, |each )?(?:worth |value:? )?{_ROUGHLY}?{_SUM}(?:{_TERMS})?[)\]]"
    rf"|,? (?:each )?(?:worth|value|valued at) {_ROUGHLY}?{_SUM}| ?{_AMONG_REMARKS}"
    rf"|(?P<bare>,? {_FETCHES}{_ROUGHLY}?{_SUM}|(?:,| at| of) {_SUM}(?:(?<=each)|(?<=apiece)))",
    re.IGNORECASE,
)
# What `read_loot` has no use for: "garnet (gem, about 50 gp to a jeweller)".
_BESIDE_A_VALUE = re.compile(
    rf"(?<=\()[a-z]+, |(?<![a-z]){_ROUGHLY}(?={MASK})|(?P<sum>{_SUM}){_TERMS}", re.IGNORECASE
)
_BEFORE_A_NAME = re.compile(
    r"[.,;:!?)] |\(| - |\b(?:is|are|lies?|turns up|reveals|holds?|holding|contains?|containing|"
    rf"wears?|wearing|has|have|carry|carries|carrying|hides?|finds?|keeps?|guards?|"
    rf"plus|(?<={MASK} )(?:each )?and(?! [0-9{MASK}])|and(?= {MASK})|{AND_ANOTHER}) ",
    re.IGNORECASE,
)
_ARTICLE = re.compile(r"\b(?:an?|the|his|her|its|their) ")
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
_OF_COINS = re.compile(
    r"\b(?:(?:un)?locked|trapped|hidden|buried|loose|scattered|coins?|inside|under|beneath|in)\b",
    re.IGNORECASE,
)
_BARE_SUM = re.compile(_SUM, re.IGNORECASE)
_NAME_THEN_SUM = re.compile(
    rf"(?:\[[ x]\] )?(?P<all>(?P<name>[^,:;.]{{1,80}}?)(?:[,:]| --?) (?P<sum>{_SUM}))"
    rf"(?!,? (?:and )?(?:(?:an?|[0-9]\w*) |{MASK}))",
    re.IGNORECASE,
)
_SUM_THEN_NAME = (
    rf"{STARTS}{COUNT} [0-9][0-9,]* ?[gs]p(?: [a-z-]+){{0,2}}? "
    rf"(?:{_VALUABLES})(?:e?s)?\b"
)
_OPENS = r"(?:An?|The|His|Her|Its) (?!.*\b(?:an?|[0-9]+) \w+ (?:that|which)\b)"
_IS_OF_STUFF = rf"[\w' -]+ (?:is|are) (?:solid |pure |of )?(?:{_PRECIOUS})"
_IS_WORTH = (
    rf"(?:\b(?:is|are|be|and|but)|(?:is|are) [a-z ]*(?:{_PRECIOUS}),) (?:each )?(?:worth|valued)"
)


def find_valuables(words: str, bold: list[Span], is_item: bool) -> Iterator[Span]:
    text = masked(words)
    bold_starts = {end: start for start, end in bold}
    at = 0
    for value in _VALUE.finditer(text):
        start = max(at, value.start() - 100)
        for found in _BEFORE_A_NAME.finditer(text, start, value.start()):
            start = found.end()
        if (coins := text.rfind(MASK, start, value.start())) >= 0:  # "9 gp or the rug (5 gp)"
            articles = _ARTICLE.finditer(text, coins, value.start())
            start = max((article.start() for article in articles), default=start)
        if (subject := _described(text, at, value)) is not None:
            at = value.end()
            yield subject, at
            continue
        emphasised = bold_starts.get(value.start(), bold_starts.get(value.end()))
        counts = list(LEADING_COUNT.finditer(text, start, value.start()))
        several = [count for count in counts if fold(count[0]).strip() not in ("a", "an", "one")]
        if emphasised is not None and emphasised < value.start():
            start = next((c.start() for c in counts if c.end() == emphasised), emphasised)
        elif several and re.search("each|apiece", value[0]):  # "an idol with two opal eyes"
            start = several[0].start()
        elif counts and not (is_item and start == 0):
            start = counts[0].start()
        at, name = value.end(), text[start : value.start()]
        if value["value"] and not value["worth"] and _has_coins_in_it(name, value):
            continue
        if value["bare"] and not _is_for_selling(name, value["bare"], bool(several)):
            continue
        if re.search(r"[^\W\d]", name):
            yield start, at
            # For when the first count is a foe's: "a goblin in a tin crown (1 gp)".
            yield from ((count.start(), at) for count in counts[-1:] if count.start() > start)
    if is_item and (priced := _NAME_THEN_SUM.match(text)):
        yield from [priced.span("all")] * is_value_of(priced["name"], priced["sum"])
    if re.search(r"[0-9] ?[gs]p [a-z]", words):
        yield from (found.span() for found in re.finditer(_SUM_THEN_NAME, words, re.IGNORECASE))


def _described(text: str, since: int, value: re.Match[str]) -> int | None:
    """Where the sentence starts, if it is like "The comb is platinum, worth 450 gp"."""
    if "worth" not in value[0]:
        return None
    before = re.split("[.!?;:] ", text[max(since, value.start() - 120) : value.start()])[-1]
    is_of_its_subject = re.search(" (?:and|but)$", before) or re.fullmatch(_IS_OF_STUFF, before)
    return value.start() - len(before) if is_of_its_subject and re.match(_OPENS, before) else None


def _has_coins_in_it(name: str, value: re.Match[str]) -> bool:
    """As in "Chest (500 gp, locked)" or "Urn (30 gp, under ash)", and not "Bell (50 gp, heavy)"."""
    if is_value_of(name, value["value"]):
        return False
    return bool(_HIDING_PLACE.search(name) or _OF_COINS.search(value[0]))


def _is_for_selling(name: str, value: str, is_counted: bool) -> bool:
    """Not so in "the merchant sells for 5 gp", or "4 guards, 10 gp each"."""
    return bool(_VALUABLE.search(name) or ("fetch" in value and (is_counted or " " in name)))


def is_value_of(name: str, words: str) -> bool:
    """Whether a sum beside a name is what the thing is worth, and not coins that lie in it."""
    if not _BARE_SUM.fullmatch(masked(words)) or _HIDING_PLACE.search(name):
        return False
    return bool(
        _VALUABLE.search(name) or (LEADING_COUNT.match(name) and fold(words).endswith("each"))
    )


def name_and_value(words: str, plain_words: str) -> str:
    """As `read_loot` takes it: `cup (50 gp)` for `cup on the altar would fetch 50 gp`."""
    phrase, plain_phrase = masked(words, plain_words), masked(plain_words)
    if priced := _NAME_THEN_SUM.fullmatch(plain_phrase):  # which would pass for two things
        phrase = f"{phrase[: priced.end('name')]} ({phrase[priced.start('sum') :]})"
    elif value := _VALUE.search(plain_phrase):
        name, rest = phrase[: value.start()], phrase[value.start() :]
        if value["bare"]:
            rest = f" ({re.sub(rf'(?i)^,? (?:{_FETCHES}|at |of )?', '', rest)})"
        if is_sentence := re.search(_IS_WORTH, plain_phrase) or value["bare"]:
            name = re.sub(r"^(?:The|His|Her|Its|Their) ", "", name)
        ending = PAST_A_NAME if is_sentence else r" (?:covers|hangs|lies|sits|stands|rests) "
        phrase = re.split(ending, f"{name} ")[0].rstrip(", ") + rest
    phrase = re.sub(rf"(?<={MASK} ){_A_UNIT}", "each", phrase)
    phrase = _REMARKS.sub(r"\g<open>\g<worth>\g<value>\g<close>", phrase)
    phrase = _BESIDE_A_VALUE.sub(lambda found: found["sum"] or "", phrase)
    return unmasked(phrase, words, plain_words)
