"""Reading a creature from a printed stat block, in ACE's format or an old-school book's."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from rules.base import limits
from rules.base.dice import parse
from rules.base.errors import Malformed
from rules.base.text import SMALL_NUMBERS, clean, plain, quoted
from rules.model.entries import Attack
from rules.model.progress import BEFORE_DESCRIPTION
from rules.readers.hit_dice import hit_dice_for
from rules.readers.stat_attacks import Style, attacks_start, read_routine, unused_dice
from rules.readers.stat_dice import ROLL, read_roll
from rules.readers.stat_layout import plain_lines
from rules.readers.stat_sections import Section, counts_hits, is_label, masked, sections, trimmed
from rules.readers.stat_values import READERS, TWIN_AC_SUM, Part, number_within, read_value

LONGEST = 10_000
_EXAMPLE = "Ash Hound: AC 14, HD 2, HP 10, Att 1 bite (2d4)"
_OLD_SCHOOL_LABELS = ("hd", "thac0", "level", "other", "damage")  # with which a low AC descends
_COUNTS = [word for word, count in SMALL_NUMBERS.items() if count > 1]


class StatLine(NamedTuple):
    """What a block says. `hd` is there whenever it gives HD, a level or hit points."""

    name: str = ""
    count: int | None = None  # type: ignore[assignment]  # hides tuple.count
    appearing: str = ""
    hd: int | None = None
    hp: tuple[int, ...] = ()
    attacks: tuple[Attack, ...] = ()
    ac: int | None = None  # ascending
    bab: int | None = None
    luck: int | None = None
    xp: int | None = None
    morale: int | None = None
    initiative: int | None = None
    move: int | None = None  # in feet
    hp_dice: str = ""  # to roll, when `hp` is empty
    parts: tuple[Part, ...] = ()

    def notes(self, used: Collection[str]) -> str:
        """All that was printed and that the `used` fields do not hold, in the line's own words."""
        kept = filter(None, (p.rest if p.field in used else p.text for p in self.parts))
        notes = "".join(clean(words) + (" " if words[-1] in ".!?" else "; ") for words in kept)
        return notes.rstrip("; ")

    def with_notes(self, notes: str, used: Collection[str]) -> "StatLine":
        """With other words in place of all that the `used` fields do not hold."""
        held = (part._replace(rest="") for part in self.parts if part.field in used)
        return self._replace(parts=(*held, Part(notes)))

    def remarks_on(self, used: Collection[str]) -> tuple[str, ...]:
        """Each interpretation that bears on the `used` fields."""
        parts = (part for part in self.parts if not part.field or part.field in used)
        return tuple(dict.fromkeys(clean(remark) for part in parts for remark in part.remarks))

    @property
    def remarks(self) -> tuple[str, ...]:
        return self.remarks_on(self._fields)


_NUMBER_FIRST = re.compile(
    rf"(?:{ROLL}|(?P<count>[0-9]++)|(?P<word>(?a:{'|'.join(_COUNTS)}))(?= .*(?:s|men)$))"
    r"(?: ?x)? (?=[^\W\d])",
    re.IGNORECASE,
)
_NUMBER_LAST = re.compile(rf" ?(?:[(\[]x?| x ?)(?:{ROLL}|(?P<count>[0-9]++))[)\]]?$", re.IGNORECASE)

_CLASS_LEVEL = re.compile(
    r"\b(?:(?:[FCTP]|(?:level|lvl?|Ftr|Fighter|Clr|Cleric|M-?U|Magic-User|Mage|Thf|Thief|Pal|Rgr"
    r"|Drd|Asn|Mnk|Ill):? ?)([0-9]{1,2})|([0-9]{1,2})(?:st|nd|rd|th)?[- ]level)\b",
    re.IGNORECASE,
)
# A table's row that lost its columns on the way: "Ghoul 2 2 claws (1d3)".
_SPACED_ROW = re.compile(r"([^\W\d][^0-9\n]{0,79}) ([0-9]{1,2}) (?=\w)")
_RANGE_BANDS = re.compile(r"\bMV\W+(?:double )?(?:close|near|far)", re.IGNORECASE)
_WILLPOWER = re.compile(r"\bWIL\b", re.IGNORECASE)


def _heading(text: str) -> Iterator[Part]:
    """The name, with any number of creatures, room number and description around it."""
    text = text.strip("([{ \n-–—#_")
    if key := re.match(r"[0-9]+[a-z]?[.)] ", text):
        yield Part(key[0].strip())
        text = text[key.end() :]
    cut = re.search(r"[:;|•\n]| - |(?<=\w{4})\. |$", masked(text))
    assert cut
    name = clean(text[: cut.start()]).rstrip(".*†‡ ")
    if number := _NUMBER_FIRST.match(plain(name)) or _NUMBER_LAST.search(plain(name)):
        printed = name[slice(*number.span())].strip()
        name = trimmed(name[: number.start()] + name[number.end() :])
        if number["roll"]:
            remarks: list[str] = []
            yield Part(printed, "appearing", read_roll(number, remarks), "", (*remarks,), False)
        elif number["count"]:
            count = number_within(number["count"], "The number of creatures", 1, limits.FOES)
            yield Part(printed, "count", count)
        else:
            count = SMALL_NUMBERS[number["word"].lower()]
            yield Part(printed, "count", count, "", (f"{printed} read as {count} creatures",))
    if len(name) > limits.NAME and " " in name:
        yield Part(trimmed(text), remarks=("The opening words read as a description, not a name",))
        return
    if len(name) > limits.NAME:
        raise Malformed(
            f"{quoted(name)} is too long for a name, which takes {limits.NAME} characters. "
            f"Start with the name and a colon: {_EXAMPLE}"
        )
    yield Part(name, "name", name)
    yield Part(trimmed(text[cut.end() :]))


def _unlabelled_attacks(parts: list[Part]) -> tuple[int, int] | None:
    """Which part spells out the attacks, and where. One among the numbers comes before prose."""
    loose = [(at, part) for at, part in enumerate(parts) if not part.field]
    loose = [(at, part) for at, part in loose if not is_label(part.text.partition(":")[0])]
    for at, part in sorted(loose, key=lambda item: not item[1].follows_number):
        if (start := attacks_start(part.text, part.follows_number)) is not None:
            return at, start
    return None


def _with_attacks(parts: list[Part], found: list[Section], at: int, style: Style) -> list[Part]:
    """Adds the routine at this place, from its labels or else from words that spell one out."""
    attack = next((section for section in found if section.field == "attacks"), None)
    damage = next((section for section in found if section.field == "damage"), None)
    printed = [section for section in found if section.field in ("attacks", "damage")]
    for section in printed:
        first = attack if section.field == "attacks" else damage
        if first and section.value != first.value:
            raise _conflict(first.text, section.text)
    remarks: tuple[str, ...] = ()
    if not printed:
        if not (place := _unlabelled_attacks(parts)):
            return parts
        at, start = place
        text = parts[at].text
        attack = Section("attacks", trimmed(text[start:]))
        printed, remarks = [attack], (f"{quoted(attack.text)} read as its attacks",)
        parts, at = [*parts[:at], Part(trimmed(text[:start])), *parts[at + 1 :]], at + 1
    routine = read_routine(attack, damage, style)
    text = ", ".join(section.text.removesuffix(".") for section in printed)
    read = [Part(text, "attacks", routine.attacks, routine.rest, remarks + routine.remarks)]
    if routine.bonus is not None and not any(part.field == "bab" for part in parts):
        remark = f"The first attack's {routine.bonus:+} read as the attack bonus"
        read.append(Part("", "bab", routine.bonus, remarks=(remark,)))
    return [*parts[:at], *read, *parts[at:]]


def _conflict(one: str, other: str) -> Malformed:
    return Malformed(
        f"The line gives both {quoted(one)} and {quoted(other)}. "
        f"Paste one creature at a time, with each number once: {_EXAMPLE}"
    )


def _settled(parts: list[Part], old_school: bool) -> Iterator[Part]:
    """Leaves each field with one value, and an old descending AC turned the right way up."""
    best: dict[str, Part] = {}
    for part in sorted(parts, key=lambda part: not part.firm):
        if part.value is not None:
            first = best.setdefault(part.field, part)
            if first.firm == part.firm and first.value != part.value:
                raise _conflict(first.text, part.text)
    count, hp = best.get("count"), best.get("hp")
    if count and hp and len(hp.value) not in (1, count.value):
        raise Malformed(
            f"{quoted(hp.text)} is for {len(hp.value)} creatures, but the line has {count.value}. "
            "Give one number for all, or one each: 3 Goblins: HD 1, hp 4, 3, 5"
        )
    for part in parts:
        if part.value is not None and part.value != best[part.field].value:
            remark = f"{quoted(best[part.field].text)} is used, not {quoted(part.text)}"
            yield Part(part.text, part.field, None, part.text, (remark,))
        elif part.field == "ac" and not part.firm and "luck" not in best:
            yield _ascending(part, old_school)
        else:
            yield part


def _ascending(part: Part, old_school: bool) -> Part:
    if part.value is None or not -20 <= part.value < 10:
        return part
    if not old_school:
        return part._replace(remarks=(f"{part.text} read as ascending",))
    ac = TWIN_AC_SUM - part.value
    return Part(part.text, "ac", ac, part.text, (f"{part.text} read as descending, so {ac}",))


def _derived(parts: list[Part]) -> Iterator[Part]:
    """HD from a level or from hit points, and hit points from HD, where the block lacks one."""
    given = {part.field: part.value for part in parts if part.value is not None}
    words = " ".join(part.text for part in parts if part.field == "name" or part.follows_number)
    rank = _CLASS_LEVEL.search(words)
    level = given.get("level", int(rank[1] or rank[2]) if rank else None)
    rolled = given.get("usual_hp", "")
    if "hd" not in given and level is not None:
        rolled = f"{level}d8" if level else "1d4"
        yield Part("", "hd", level or 1, remarks=(f"Level {level} read as HD {level or 1}",))
    elif "hd" not in given and given.keys() & {"hp", "hp_dice"}:
        hp = max(given["hp"]) if "hp" in given else parse(given["hp_dice"]).average
        hd = hit_dice_for(hp)
        yield Part("", "hd", hd, remarks=(f"HD {hd} is worked out from the hit points",))
    if rolled and not given.keys() & {"hp", "hp_dice"}:
        yield Part("", "hp_dice", rolled)


def _sections(text: str) -> list[Section]:
    if len(text) > LONGEST:
        raise Malformed(f"A stat line takes up to {LONGEST:,} characters. Paste one creature.")
    text = plain_lines(text)
    found = sections(text)
    row = None if any(section.field in READERS for section in found) else _SPACED_ROW.match(text)
    if row and attacks_start(text[row.end() :]) is not None:
        return sections(f"{row[1]}\nHD {row[2]}\n{text[row.end() :]}")
    return found


def is_stat_line(text: str) -> bool:
    """Whether some text gives a creature's HD, HP or AC, and so is more than a name."""
    try:
        found = _sections(text)
    except Malformed:
        return True  # far too long for a name, or a table: reading it says what is wrong
    sized = (s for s in found if s.field in ("hd", "hp", "ac", "aac", "level"))
    return any(re.search("[0-9½¼⅛]", section.value) for section in sized)


def read_attacks(text: str) -> tuple[Attack, ...]:
    """The routine in words such as `2 claws (d4), bite (d6)`."""
    return read_stat_line(f"Foe: HD 1, Att {text}").attacks


def read_stat_line(text: str) -> StatLine:
    text, _, description = text.partition(BEFORE_DESCRIPTION)
    found = _sections(text)
    parts: list[Part] = []
    attacks_at = 0
    for section in found:
        if section.field == "name":
            parts += _heading(section.text)
        elif section.field in READERS:
            parts += read_value(section)
        elif section.field in ("attacks", "damage"):
            attacks_at = attacks_at or len(parts)
        else:
            more = ("A second HD or HP is kept in the notes",) if counts_hits(section.text) else ()
            parts.append(Part(section.text, remarks=more))
    labels = {section.field for section in found}
    by_level = (
        any(section.text.upper().startswith("LV") for section in found) and "hd" not in labels
    )
    style = Style(by_level or bool(_RANGE_BANDS.search(text)), bool(_WILLPOWER.search(text)))
    old_school = not (style.prints_bonus or labels.isdisjoint(_OLD_SCHOOL_LABELS))
    parts = list(_settled(_with_attacks(parts, found, attacks_at, style), old_school))
    unused = unused_dice(" ".join(part.text for part in parts if not part.field))
    parts += [*_derived(parts), Part(description, remarks=unused)]
    values = {
        part.field: part.value
        for part in parts
        if part.field in StatLine._fields and part.value not in (None, ())
    }
    if not values.keys() - {"name", "count", "appearing"}:
        raise Malformed(f"Found no numbers to use in {quoted(text)}. Try a line such as {_EXAMPLE}")
    return StatLine(**values, parts=tuple(parts))
