"""The value after each label of a stat line: `HD 3+1*`, `AC 7 [12]`, `MV 12"`."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from rules.base import limits
from rules.base.dice import parse
from rules.base.errors import Malformed
from rules.base.quantities import read_number
from rules.base.text import plain, quoted
from rules.readers.stat_attacks import attacks_start
from rules.readers.stat_dice import ROLL, read_roll
from rules.readers.stat_sections import Section, masked, trimmed

TWIN_AC_SUM = 19  # a descending AC and its ascending twin add up to this; so do THAC0 and bonus
_MOST_ARMOUR = 3  # in games where armour is taken off the damage


class Part(NamedTuple):
    """Some printed words, and the field that was read from them, if any."""

    text: str
    field: str = ""
    value: Any = None
    rest: str = ""  # what the value leaves unsaid
    remarks: tuple[str, ...] = ()
    firm: bool = True  # otherwise it gives way to a plainer statement of the same field
    follows_number: bool = False  # it is among the numbers, and is no description


class _Value(NamedTuple):
    value: Any
    read_as: str = ""  # given when the value is an interpretation, so that the words are kept too
    firm: bool = True
    field: str = ""  # if it is not the label's own
    hp_dice: str = ""  # what HD says of the hit points


def number_within(digits: str, what: str, low: int, high: int = limits.NUMBER) -> int:
    number = read_number(digits)
    if not low <= number <= high:
        raise Malformed(f"{what} cannot be {number:,}. Give a number from {low} to {high:,}.")
    return number


def _points(found: re.Match[str]) -> _Value:
    """Hit points where they may be dice: "140", "1d4" or "45-75"."""
    if found["roll"]:
        dice = read_roll(found, [])
        return _Value(dice, f"{dice} HP", field="hp_dice")
    hp = number_within(found["points"], "HP", 1)
    return _Value((hp,), f"{hp} HP", firm=False, field="hp")


def _hd(found: re.Match[str]) -> _Value:
    if found["roll"] or found["points"]:
        return _points(found)
    whole = number_within(found["whole"] or "1", "HD", 0, limits.DICE)
    hd, more = max(whole, 1), (found["extra"] or "").replace(" ", "").lower()
    if more[:1] == "-" and more[1:].isdigit() and read_number(more[1:]) > hd:
        more = ""  # a range of sizes, and not a penalty
    elif extra := re.fullmatch(rf"\+{ROLL}", more):
        more = f"+{read_roll(extra, [])}"
    dice = "1d4" if found["fraction"] or not whole else f"{hd}d{found['sides'] or 8}{more}"
    plainly = found[0].lower().removesuffix("hd").strip() == str(hd)
    return _Value(hd, "" if plainly else str(hd), hp_dice=parse(dice).text)


def _level(found: re.Match[str]) -> _Value:
    return _Value(number_within(found[0], "The level", 0, limits.DICE))


def _armour(found: re.Match[str]) -> _Value:
    armour = read_number(found["number"])
    if armour > _MOST_ARMOUR:
        return _Value(armour, firm=False)
    return _Value(10 + 2 * armour, f"AC {10 + 2 * armour}", firm=False)


def _hp(found: re.Match[str]) -> _Value:
    if found["roll"]:
        return _points(found)
    pair = re.fullmatch(r"([1-9][0-9]?),([0-9]{3})", found["list"])
    # Two of one kind have much the same HP, so "98,105" is a list and "1,250" is not.
    if pair and not 100 <= int(pair[2]) < 2 * int(pair[1]):
        return _Value((read_number(pair[0]),))
    hp: list[int] = []
    for points, times in re.findall(r"([0-9]+)(?:\s?\(?x\s?([0-9]+))?", found["list"].lower()):
        hp += [number_within(points, "HP", 1)] * number_within(
            times or "1", "A count", 1, limits.FOES
        )
        number_within(str(len(hp)), "The number of creatures", 1, limits.FOES)
    unsure = len(hp) > 1 and re.search("[/xX]", found["list"])
    return _Value(tuple(hp), f"the HP of {len(hp)} creatures" if unsure else "")


def _ac(found: re.Match[str]) -> _Value:
    ac = read_number(found["first"])
    if found["second"] and abs(ac + read_number(found["second"]) - TWIN_AC_SUM) <= 1:
        twin = read_number(found["second"])
        ac = twin if ac == 10 and "[" in found[0] else max(ac, twin)
        return _Value(ac, str(ac))
    return _Value(ac, str(ac) if found["second"] else "", firm=False)


def _thac0(found: re.Match[str]) -> _Value:
    thac0 = number_within(found["first"], "THAC0", -99, 99)
    bonus = read_number(found["second"]) if found["second"] else TWIN_AC_SUM - thac0
    return _Value(bonus, f"an attack bonus of {bonus:+}", firm=False)


def _xp(found: re.Match[str]) -> _Value:
    xp = number_within(found["xp"].replace(",", ""), "XP", 0)
    return _Value(xp, f"{xp} XP" if found["level"] or "," in found["xp"] else "")


def _move(found: re.Match[str]) -> _Value:
    move = number_within(found["number"], "Movement", 0, limits.NUMBER // 10)
    # The oldest books give inches on the table, each ten feet, and later ones drop the mark.
    if found["inches"] or (not found["feet"] and 0 < move <= 24):
        return _Value(move * 10, f"{move * 10}'")
    return _Value(move)


def _appearing(found: re.Match[str]) -> _Value:
    if not found["roll"]:
        return _Value(str(number_within(found[0], "The number appearing", 1)))
    dice = read_roll(found, [])
    return _Value(dice, dice if found["low"] else "")


def _signed(found: re.Match[str]) -> _Value:
    return _Value(read_number(found[0]))


_ALONE = r"(?![%\w]|[.-][0-9])"  # not the start of dice, a range, a decimal or a percentage
_SIGNED = rf"[-+]? ?[0-9]++{_ALONE}"
_PAIR = rf"[\[(]?(?P<first>{_SIGNED})(?: ?[\[(/] ?(?P<second>{_SIGNED})(?: ?[\])]|(?! ?\w))|[\])])?"
_POINTS = r"[0-9]++(?: ?\(x ?[0-9]+\)| ?x ?[0-9]+)?(?![-+d.] ?[0-9]|d%)"
_HP = r"(?:hps?|hit points?)\b"
_BOXES = "[☐□❑❏○◯]"
READERS: dict[str, tuple[str, str, Callable[[re.Match[str]], _Value]]] = {
    "hd": (
        "hd",
        rf"(?:(?=[0-9]*+(?: ?[-d] ?[0-9]++)?(?:(?<=[d-][0-9])\+[0-9])? ?{_HP})"
        rf"(?:{ROLL}|(?P<points>[0-9]++)) ?{_HP}"
        r"|(?P<fraction>[½¼⅛]|1/[2-8]\b|< ?1\b|0?\.5\b)"
        r"|(?P<whole>[0-9]++|(?=d[0-9]))(?:d(?P<sides>[0-9]++)|\.[0-9]+|½)?\**"
        r"(?:(?: to |/)[0-9]++\**)*+"
        r"(?P<extra> ?\+ ?[0-9]++[-d][0-9]++|[-+][0-9]++| ?[-+] ?[0-9]++(?!d| \w+ ?\())?"
        rf"(?(extra)(?: ?{_HP})?))"
        r"\**(?: ?hd\b)?",
        _hd,
    ),
    "hp": (
        "hp",
        rf"{ROLL}(?: ?{_HP})?|(?P<list>{_POINTS}(?:(?:{_BOXES}|[ ,/&]|and ){{1,200}}+{_POINTS}"
        rf"(?! ?(?!and |each|ea\b|hp\b)[^\W\d]))*+)(?: ?hp\b)?(?: each| ea\b)?(?: ?{_BOXES})*+",
        _hp,
    ),
    "ac": ("ac", _PAIR, _ac),
    "armour": ("ac", r"(?P<number>[0-9]++)(?: ?armou?r\b)?", _armour),
    "level": ("level", r"[0-9]++", _level),
    "aac": ("ac", _SIGNED, _signed),
    "bab": ("bab", _SIGNED, _signed),
    "thac0": ("bab", _PAIR, _thac0),
    "luck": ("luck", _SIGNED, _signed),
    "initiative": ("initiative", _SIGNED, _signed),
    "morale": ("morale", rf"[0-9]++{_ALONE}", _signed),
    "xp": (
        "xp",
        r"(?P<level>(?:[0-9]+|[a-z]{1,4}) ?/ ?)?(?P<xp>[0-9]++(?:,[0-9]{3}\b)*+)"
        rf"{_ALONE}(?: each| ea\b)?",
        _xp,
    ),
    "move": (
        "move",
        rf"(?P<number>[0-9]++)(?:(?P<inches>\"|'')|(?P<feet>'| ?f(?:ee)?t\b)|{_ALONE})",
        _move,
    ),
    "appearing": ("appearing", rf"{ROLL}|[1-9][0-9]*+{_ALONE}", _appearing),
}
# What books put in brackets after HD: the hit points, or the attack bonus.
_AFTER_HD = re.compile(
    rf" ?[(\[](?:(?P<hp>hp:? ?[0-9][0-9, /]*+(?:each)?|[0-9][0-9d, /]*+{_HP}(?: each)?)"
    r"|(?P<bab>(?:AB )?\+[0-9]+))[)\]]\**",
    re.IGNORECASE,
)


def read_value(section: Section, firm: bool = True) -> Iterator[Part]:
    """A field's value, and then whatever stands between it and the next label."""
    field, pattern, read = READERS[section.field]
    text = section.text.removesuffix(".")
    signs = plain(text).replace("\n", " ")
    found = re.compile(pattern, re.IGNORECASE).match(signs, section.value_at)
    if not found:
        remark = f"{quoted(text)} is not a plain number, so is kept in the notes"
        yield Part(text, field, None, text, (remark,))
        return
    value = read(found)
    printed, after = text[: found.end()], text[found.end() :]
    remarks = (f"{printed} read as {value.read_as}",) if value.read_as else ()
    bracketed = []
    while section.field == "hd" and (more := _AFTER_HD.match(after)):
        words, after = more["hp"] or more["bab"], after[more.end() :]
        if "/" in words:  # one for each size, of which the first is used
            bracketed.append(Part(words))
            words = words.partition("/")[0]
        label = len(words) - len(words.lstrip("hpHPAB: "))
        bracketed += read_value(Section("hp" if more["hp"] else "bab", words, label), False)
    # A qualifier such as "(9 with the chief)" means nothing without its number.
    cut = re.search(r"[,;|]| - |$", masked(after))
    assert cut
    aside = after[: cut.start()] if attacks_start(after.lstrip()) is None else ""
    whole = printed + aside
    rest = whole if aside or remarks else ""
    yield Part(whole, value.field or field, value.value, rest, remarks, firm and value.firm)
    yield from bracketed
    if value.hp_dice and not any(part.field == "hp_dice" for part in bracketed):
        yield Part("", "usual_hp", value.hp_dice)
    yield Part(trimmed(after[len(aside) :]), follows_number=True)
