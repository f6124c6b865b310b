"""Loot as a GM says it: `3 garnets (50 gp each)`, `2d6 x 10 sp`, `10 silver arrows +1`."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from rules.base import limits, names
from rules.base.dice import Dice, parse
from rules.base.errors import Ambiguous, Malformed
from rules.base.quantities import read_money
from rules.base.reports import Option
from rules.base.text import NUMBER_WORDS, clean, fold, plain, quoted
from rules.model.entries import Gear

_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1_000}
_WORD = "|".join([*NUMBER_WORDS, *_MULTIPLES])
NUMBER_IN_WORDS = rf"(?:half[- ](?:a[- ])?dozen|(?:an?|{_WORD})(?:[- ](?:{_WORD})\b){{0,3}})\b"
_NUMBER = r"[0-9]++(?:[.,][0-9]++)*+"
_ROLLED = (
    rf"(?:\(?(?:[0-9]*d[0-9%]++|{_NUMBER}-{_NUMBER})(?: ?[-+] ?[0-9]++)?\)?(?: ?[x*] ?{_NUMBER})?)"
)
_AMOUNT = rf"(?:{_ROLLED}|{_NUMBER}|\.[0-9]+|{NUMBER_IN_WORDS})"
METAL = "(?:gold|silver|copper|electrum|platinum)"
_COIN = rf"(?:[gscep]\.?p\b\.?|[gscep]ps\b|(?<=[0-9])g\b|(?:{METAL} )?coins?\b|{METAL} pieces?\b)"
_ANY_COIN = rf"(?:{_COIN}|{METAL}\b)"
_MONEY = rf"{_AMOUNT} ?{_ANY_COIN}(?:(?:,| and| ?[&+])? ?{_AMOUNT} ?{_ANY_COIN})*+"
_PURSE = r"(?:an? )?(?:bag|pouch|purse|sack|chest|box|coffer|pile) (?:of|with|containing|holding) "
_EACH = r"each|ea\b\.?|apiece|a piece"
_IN_ALL = r"(?:in )?total|(?:in|for) all|all told|altogether|together|(?:for )?the (?:lot|set|pair)"
_WORTH = r"(?:worth|valued?|valued at|at|@|=):?"
_VALUE_AFTER = (
    rf"(?P<name>.+?)(?:[,:;]? (?:- )?[(\[]?|[(\[])(?:(?P<each>{_EACH}) |(?P<all>{_IN_ALL}):? )?"
    rf"(?:{_WORTH} ?(?P<gold>{_NUMBER})|(?:{_WORTH} ?)?(?P<money>{_MONEY}))(?: value)?[)\]]?"
    rf"(?:[,/]? ?\(?(?:(?P<each2>{_EACH})|(?P<all2>{_IN_ALL})))?[)\]]?\.?"
)
_VALUE_BEFORE = (
    rf"(?P<count>{_AMOUNT}(?: ?x)? )??(?P<money>{_AMOUNT}[- ]?{_COIN}(?: {_NUMBER} ?{_COIN})*)"
    r"(?P<lot>'?s? worth of| of| in)?(?P<name>[ ,].+)"
)
_UNIT = (
    r"""(?:['"]|[- ]?(?:foot|feet|ft|inch|inches|yards?|yds?|m|met(?:er|re)s?|cm|lbs?|pounds?|oz"""
    r"|ounces?|kg|grams?|tons?|carats?|ct|gallons?|lit(?:er|re)s?|quarts?|years?|pages?"
    r"|handed|headed|sided|league|man|person)\b\.?)"
)
_MEASURE = rf"(?P<size>{_NUMBER}|{NUMBER_IN_WORDS}){_UNIT}"
_HOLDERS = (
    r"(?:(?P<packs>quiver|bundle|pack|case|sheaf|sheave)|(?P<days>day|week)|(?P<pair>pair|brace)"
    r"|flask|vial|bottle|pint|coil|suit|set)(?:s'?|'s)?(?: worth)?(?: of)? (?P<name>.+)"
)
_GROUP_SIZES = {"pair": 2, "brace": 2, "couple": 2, "trio": 3}
# "a matched pair of candlesticks", "a string of 10 pearls"
_GROUP = (
    rf"(?:an? |the |one |1 )?(?:[a-z'-]+ ){{0,2}}?(?:(?P<group>{'|'.join(_GROUP_SIZES)}) of"
    rf"|[a-z]+ (?:of|with|containing|holding) (?!an? (?!dozen|hundred))(?P<count>{_AMOUNT}))"
    r" (?P<name>.+)"
)


class WhichGear(Ambiguous):
    """A name, such as `shield`, that fits several things in the book."""

    def __init__(self, said: str, options: Sequence[Option]) -> None:
        super().__init__(names.could_be(said, options))
        self.said, self.options = said, options


class Money(NamedTuple):
    """So many of one kind of coin."""

    amount: Dice
    copper: int  # in one of them


class Loot(NamedTuple):
    """Coins, if it has no name. Otherwise `money` is what it is worth."""

    name: str = ""
    gear: Gear | None = None
    number: Dice | None = None  # unless it was left out
    counts: Literal["units", "missiles", "meals"] = "units"  # a usage die stands for the last two
    money: tuple[Money, ...] = ()
    priced: Literal["", "each", "all"] = ""
    plus: int = 0
    silver: bool = False
    usage_die: Any = None


def _whole(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)


def read_amount(text: str) -> Dice:
    if not _whole(NUMBER_IN_WORDS, text):
        return parse(text)
    words, total, group = re.split("[- ]", fold(text)), 0, 0
    for word in words:
        group = (group or 1) * _MULTIPLES[word] if word in _MULTIPLES else group
        group += NUMBER_WORDS.get(word, 0)
        if word == "thousand":
            total, group = group, 0
    return parse(str(6 if words[0] == "half" else total + group or 1))


def _money(text: str) -> tuple[Money, ...]:
    parts = []
    for amount, coin in re.findall(rf"({_AMOUNT})[- ]?({_ANY_COIN})", fold(text)):
        coin = coin.replace(".", "").removesuffix("s")
        if _whole(r"[0-9.,]+", amount):
            parts.append(Money(parse("1"), read_money(f"{amount} {coin}")))
        else:
            parts.append(Money(read_amount(amount), read_money(f"1 {coin}")))
    return tuple(parts)


class Catalogue(list[Option]):
    """A book's gear. Whoever reads many phrases makes it once, and so indexes it once."""

    @cached_property
    def by_name(self) -> dict[str, Gear]:
        return {fold(name): o.value for o in reversed(self) for name in (o.label, *o.aliases)}


class _Phrase:
    """Takes what it understands off each end of the text, until only a name is left."""

    def __init__(self, text: str, options: Catalogue) -> None:
        self.text, self.options, self.loot = text, options, Loot()

    def take(self, pattern: str) -> re.Match[str] | None:
        """Nothing is taken from the name of something in the book, such as `10' Pole`."""
        found = None if self.named(self.text) else _whole(pattern, self.text)
        if found:
            self.text = found["name"].strip()
        return found

    def named(self, text: str) -> Gear | None:
        """The gear that is called just this, in the singular or the plural."""
        said = fold(text)
        forms = said, said.removesuffix("s"), said.removesuffix("es"), f"{said}s"
        return next(filter(None, map(self.options.by_name.get, forms)), None)

    def take_value(self) -> None:
        if found := self.take(_VALUE_AFTER):
            money = _money(found["money"] or f"{found['gold']} gp")
            self.loot = self.loot._replace(money=money)
            if found["each"] or found["each2"]:
                self.loot = self.loot._replace(priced="each")
                self.take_group()
            elif found["all"] or found["all2"]:
                self.loot = self.loot._replace(priced="all")
        elif found := self.take(_VALUE_BEFORE):
            self.loot = self.loot._replace(
                money=_money(found["money"]), priced="all" if found["lot"] else "each"
            )
            if found["count"]:
                self.loot = self.loot._replace(number=read_amount(found["count"].rstrip("xX ")))

    def take_group(self) -> None:
        """A pair or a set is one thing, unless the value is said to be of each that is in it."""
        found = _whole(_GROUP, self.text)
        if not found or self.loot.number or _whole(rf"(?!an? |one ){NUMBER_IN_WORDS}.*", self.text):
            return
        if self.take(_GROUP):
            count = found["count"] or str(_GROUP_SIZES[fold(found["group"])])
            self.loot = self.loot._replace(number=read_amount(count))

    def take_ending(self) -> bool:
        loot = self.loot
        if not loot.usage_die and (m := self.take(r"(?P<name>.+?),? \(?u?d(4|6|8|10|12|20)\)?")):
            self.loot = loot._replace(usage_die=int(m[2]))
        elif not loot.plus and (
            m := self.take(r"(?P<name>.+?)(?:,? \(?|(?<=[a-z])(?=\+))([-+][0-9]{1,2})\)?")
        ):
            self.loot = loot._replace(plus=int(m[2]))
        elif not loot.number and (
            m := self.take(rf"(?P<name>.+?) (?:\(?x ?({_NUMBER})\)?|\(({_ROLLED}|{_NUMBER})\))")
        ):
            self.loot = loot._replace(number=parse(m[2] or m[3]))
        else:
            return False
        return True

    def take_count(self) -> None:
        found = _whole(rf"({_AMOUNT})(?: ?x)? (?P<name>.+)", self.text)
        if not found or self.loot.number or _whole(rf"{_MEASURE}.*", self.text):
            return
        # "Nine Lives Stealer" and "A Book of Owls" are titles.
        titled = found[1].istitle() and found[1].isalpha() and found["name"][0].isupper()
        if (not titled or self.named(found["name"])) and self.take(found.re.pattern):
            self.loot = self.loot._replace(number=read_amount(found[1]))

    def take_holder(self) -> None:
        """`flasks of oil`, `days of rations`, `quiver of 20 arrows`: only of the book's gear."""
        found = _whole(_HOLDERS, self.text)
        if not found or self.named(self.text):
            return
        inner = _Phrase(found["name"], self.options).read(exact=not found["days"], eaten=True)
        gear, count = inner.gear, self.loot.number or parse("1")
        if not gear or (found["days"] and "food" not in gear.tags):
            return
        counts = inner.counts
        if found["days"]:
            each = 7 if fold(found["days"]) == "week" else 1
            counts = "meals" if gear.usage_die else "units"
        elif inner.number and not inner.number.terms:
            each = inner.number.total(())
        else:
            each, counts = gear.pack if found["packs"] else 2 if found["pair"] else 1, "units"
        self.text = inner.name
        self.loot = self.loot._replace(
            gear=gear,
            number=count.times(each),
            counts=counts,
            silver=inner.silver,
            plus=self.loot.plus or inner.plus,
        )

    def take_measure(self) -> bool:
        """A measured thing keeps its words for a name, unless it is the book's own size."""
        found = _whole(rf"{_MEASURE}(?: long| coil| length)?(?: of)? (?P<name>.+)", self.text)
        found = found or _whole(rf"(?P<name>.+?),? \(?{_MEASURE}\)?", self.text)
        if not found or self.named(self.text):
            return False
        if gear := self.named(found["name"]):
            sizes = re.findall("[0-9]+", " ".join((gear.name, gear.text, *gear.aliases)))
            size = found["size"] if found["size"][0].isdigit() else read_amount(found["size"]).text
            self.loot = self.loot._replace(gear=gear)
            self.text = gear.name if size in sizes else self.text
        return True

    def find_gear(self, exact: bool, eaten: bool) -> None:
        name = re.sub(r"(?i)^silver(?:ed|[- ]tipped)? |,? \(?silver(?:ed)?\)?$", "", self.text)
        silver = name != self.text and not self.named(self.text)
        name = re.sub(r"(?i)^crossbow (?=bolt|quarrel)", "", name if silver else self.text)
        gear = self.named(name) or (self.named("bolts") if _whole("quarrels?", name) else None)
        if not (gear or exact) and (found := names.matches(name, self.options, whole_words=True)):
            # Of two kinds of ration, "3 days of rations" are the first.
            if len(found) > 1 and not eaten:
                raise WhichGear(name, found)
            gear = found[0].value
        if gear is None:
            return
        is_shot = any(option.value.ammunition == gear.id for option in self.options)
        if silver and not (gear.kind == "weapon" or gear.damage or is_shot):
            return
        by_alias = fold(name)[:4] != fold(gear.name)[:4]
        if self.loot.money and by_alias and gear.pack > 1:  # "3 stones (10 gp each)" are gems
            return
        loot = self.loot._replace(gear=gear, silver=silver)
        if loot.number is None:  # "torches" is a pack, and "torch" is one
            one = fold(name) == fold(gear.unit) or gear.pack == 1
            loot = loot._replace(number=None if one else parse(str(gear.pack)))
        elif is_shot and gear.usage_die and by_alias:
            loot = loot._replace(counts="missiles")
        self.text, self.loot = gear.name, loot

    def read(self, exact: bool = False, eaten: bool = False) -> Loot:
        while self.take_ending():
            pass
        self.take_value()
        while self.take_ending():
            pass
        self.take_count()
        if not self.loot.plus and (
            found := _whole(r"(silver(?:ed)? )?([-+][0-9]{1,2}) (.+)", self.text)
        ):
            self.text = (found[1] or "") + found[3]
            self.loot = self.loot._replace(plus=int(found[2]))
        self.take_holder()
        if not (self.loot.gear or self.take_measure()):
            # A "25 gp chain" is not chain mail.
            self.find_gear(exact or bool(self.loot.money), eaten)
        return self.loot._replace(name=self.text)


def read_loot(text: str, gear: Sequence[Option]) -> Loot:
    """`gear` is what the book lists. Anything else is plain loot, under the name that was typed."""
    typed = clean(text[: limits.TEXT])
    if not 1 <= len(typed) <= 2 * limits.NAME:
        raise Malformed(f"A name takes from 1 to {limits.NAME} characters.")
    said = plain(typed)
    phrase = _Phrase(said, gear if isinstance(gear, Catalogue) else Catalogue(gear))
    coins = _whole(rf"(?:{_PURSE})?\+?(?:({_MONEY})|({_NUMBER}))\.?", said)
    if coins and not phrase.named(said):
        return Loot(money=_money(coins[1] or f"{coins[2]} gp"))
    loot = phrase.read()
    joined = loot.money and re.search(r"(?i)^(?:[,&+]|and\b)|(?:[&+]|\band|\bplus)$", loot.name)
    if not loot.gear and (joined or re.search(r"(?i)[0-9] ?[gscep]p\b", loot.name)):
        raise Ambiguous(
            f"Cannot tell whether the money in {quoted(typed)} is coins or a value. "
            "Gain one thing at a time, as in 50 gp, or ruby (50 gp)."
        )
    at = said.find(loot.name)  # its own quotes and dashes are kept
    name = typed[at : at + len(loot.name)] if at >= 0 and not loot.gear else loot.name
    if len(name) > limits.NAME:
        raise Malformed(f"A name takes from 1 to {limits.NAME} characters.")
    return loot._replace(name=name)
