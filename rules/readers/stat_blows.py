"""A printed list of attacks or of damage, taken apart: `2 claws (1d3)`, `or`, `1d8 bite`."""

import re
from dataclasses import dataclass, field

from rules.base import limits
from rules.base.errors import Malformed
from rules.base.quantities import read_number
from rules.base.text import SMALL_NUMBERS, clean, plain
from rules.readers.stat_dice import NOT_DAMAGE, ROLL, read_roll
from rules.readers.stat_sections import masked

_HARM = r"(?:(?:hit )?points?|pts?|hp|dmg|damage)\b(?: of damage| damage)?"
_LONGEST_NAME = 5  # in words
_JOINT = re.compile(
    rf"{ROLL}|/ ?(?:round|rd|turn|day|level|hd)\b|\bw/|[0-9]-[^\W\d]"  # which join nothing
    r"|(?P<sign>[,;/&|])(?: ?(?P<then>or|and|plus)\b)?|\b(?P<word>or|and|plus)\b"
    r"|(?P<plus>\+(?![0-9])|(?<=\))(?: ?)\+(?=[0-9]+ (?!to |or )[^\W\d]{2}))",
    re.IGNORECASE,
)
_TOKEN = re.compile(
    r"(?P<aside>[(\[{]\0*[)\]}])"
    r"|x ?(?P<times>[0-9]++)(?![-d][0-9])"
    r"|(?P<bonus>[-+][0-9]++)(?![-d][0-9])(?: to hit\b)?"
    rf"|{ROLL}(?:(?P<unit>{NOT_DAMAGE})| ?(?P<harm>{_HARM}))?"
    rf"|(?P<number>[0-9]++)(?!-[^\W\d])(?:(?P<measure>{NOT_DAMAGE})| ?(?P<points>{_HARM})"
    r"|(?P<by> ?[x*](?![^\W\d])| ?x(?=d[0-9])))?"
    r"|(?P<word>(?:[0-9]-)?[^\W\d_](?:[^\W\d_]|['-](?=[^\W\d_]))*+)"
    r"|[^\s.:*]",
    re.IGNORECASE,
)
# The Black Hack's second edition: "Claws - STR (2 Close) 3 dmg".
_TESTED = re.compile(r"(?:STR|DEX|CON|INT|WIS|CHA) ?\((?P<count>[0-9]+) [\w -]{1,12}\)", re.I)
_TIMES = re.compile(r"x ?([0-9]+)|([0-9]+) ?x", re.IGNORECASE)


@dataclass(eq=False)
class Blow:
    """One item of a list. Which of its parts are there depends on the book."""

    text: str
    joint: str = ""  # to the item before: ",", "+" or "or"
    count: int | None = None
    name: str = ""
    dice: str = ""
    bonus: int | None = None
    inner: list["Blow"] = field(default_factory=list)  # a list in its brackets
    words: list[str] = field(default_factory=list)  # all but those in brackets, in lower case
    bracketed: bool = False  # its dice were
    whole: bool = True  # nothing was printed but the above
    remarks: list[str] = field(default_factory=list)


def attack_count(count: int) -> int:
    if not 1 <= count <= limits.LEVEL:
        raise Malformed(f"A creature makes from 1 to {limits.LEVEL} attacks, not {count:,}.")
    return count


def pieces(text: str) -> list[tuple[str, int, int]]:
    """Each item's joint to the one before, and where it starts and ends."""
    found, joint, start = [], "", 0
    opens_with_dice = False
    for mark in _JOINT.finditer(masked(text)):
        if sign := mark["then"] or mark["sign"] or mark["word"] or mark["plus"]:
            found.append((joint, start, mark.start()))
            joint = {"or": "or", "plus": "+", "+": "+"}.get(sign.strip().lower(), ",")
            start, opens_with_dice = mark.end(), False
        elif mark["roll"] and opens_with_dice:  # "1d6 claw 1d8 bite" lost its comma
            found.append((joint, start, mark.start()))
            joint, start = ",", mark.start()
        elif mark["roll"]:
            opens_with_dice = mark.start() - start < 2 and not mark["low"]
    found.append((joint, start, len(text)))
    return [(joint, start, end) for joint, start, end in found if text[start:end].strip()]


def _read_aside(blow: Blow, text: str, depth: int) -> None:
    """Brackets hold the damage, a repeat, a list of attacks, or a mere note such as a range."""
    if times := _TIMES.fullmatch(plain(text)):
        blow.count = attack_count(read_number(times[1] or times[2]))
        return
    inner = [] if blow.dice or blow.inner or depth > 1 else read_blows(text, True, depth + 1)
    if len(inner) > 1 and inner[0].bonus is not None and not inner[0].words and not inner[0].dice:
        blow.bonus = inner.pop(0).bonus
    listed = [item for item in inner if item.joint in ("", ",") and item.dice]
    if len(listed) > 1 or (inner and not blow.name and inner[0].name):
        blow.inner, blow.whole = inner, blow.whole and all(item.whole for item in inner)
    elif dealt := next((item for item in inner[:2] if item.dice and not item.name), None):
        blow.dice, blow.bracketed = dealt.dice, True
        blow.count = dealt.count or blow.count
        blow.remarks += dealt.remarks
        blow.whole &= len(inner) == 1 and dealt.whole
    else:
        blow.words += [word for item in inner[:1] for word in item.words if word == "weapon"]
        blow.whole = False


def _read_blow(text: str, joint: str, damage: bool, depth: int) -> Blow:
    """`damage` says that a number on its own is damage, and not a count of attacks."""
    blow = Blow(text, joint)
    if tested := _TESTED.search(text):
        blow.count, blow.whole = attack_count(read_number(tested["count"])), False
        text = text.replace(tested[0], ":")
    name: list[str] = []
    tokens = list(_TOKEN.finditer(masked(text)))
    for at, token in enumerate(tokens):
        printed, word = text[slice(*token.span())], (token["word"] or "").lower()
        last = at + 1 == len(tokens) or bool(tokens[at + 1]["aside"])
        number = token["number"] and not token["measure"]
        lone = last or (not depth and len(tokens) == 2 and not token["by"])  # "1 each", "1 bite"
        if token["aside"]:
            _read_aside(blow, printed[1:-1].strip(), depth)
        elif token["times"]:
            blow.count = attack_count(read_number(token["times"]))
        elif token["bonus"] and not blow.dice and (name or last):
            blow.bonus = read_number(token["bonus"])
        elif token["roll"] and not token["unit"] and not blow.dice:
            blow.dice = read_roll(token, blow.remarks)
        elif number and not blow.dice and (token["points"] or (damage and lone and not name)):
            blow.dice = str(read_number(token["number"]))
        elif number and not at:
            blow.count = read_number(token["number"])
        elif word in SMALL_NUMBERS and not at and not last:
            blow.count = SMALL_NUMBERS[word]
        elif word and not blow.dice and blow.bonus is None and len(name) < _LONGEST_NAME:
            name += [] if word in ("for", "at", "by", "doing") else [printed]
            blow.name = clean(" ".join(name))[: limits.NAME].rstrip()
        else:
            blow.whole = False
        blow.words += [word] if word else []
    return blow


def read_blows(text: str, damage: bool = False, depth: int = 0) -> list[Blow]:
    return [
        _read_blow(text[start:end].strip(), joint, damage, depth)
        for joint, start, end in pieces(text)
    ]
