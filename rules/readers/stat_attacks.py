"""A creature's routine, from its printed attacks and damage: `2 claws/1 bite`, `1-3/1-3/1-6`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from rules.base.errors import Malformed
from rules.base.quantities import read_number
from rules.base.text import clean, fold, listed, plain, quoted
from rules.model.entries import Attack
from rules.readers.stat_blows import Blow, attack_count, pieces, read_blows
from rules.readers.stat_dice import ANY_DICE, ROLL
from rules.readers.stat_sections import Section

_UNEVEN = re.compile(
    r"(?P<top>[0-9]+)/(?P<rounds>[1-9])(?![0-9]| ?[\w/])"
    r"|(?P<least>[0-9]+)(?: ?- ?| to | or |d)[0-9]++(?= ?$| ?[x(]| (?!dmg|damage)[^\W\d])",
    re.IGNORECASE,
)
_NONE = re.compile(r"(?:0|nil|none|no|n/a)\b|-?$", re.IGNORECASE)
_ENDS_IN_DICE = re.compile(rf"{ROLL}(?! ?[a-z]{{2}}|[0-9])", re.IGNORECASE)
_ADDED_DICE = re.compile(r"\+ ?(?=[0-9]*d[0-9])", re.IGNORECASE)
_LOST_COMMA = re.compile(  # "2 claws (1d3) bite (1d6)"
    r"(\([0-9]*d[0-9][^()]{0,40}\)) (?!or |and |plus )(?=(?:[\w×]+ ){1,3}\([0-9]*d[0-9])", re.I
)
_TWIN_DICE = re.compile(r"d([0-9]+)\+d\1")
_CALLED_DAMAGE = re.compile(r"\b(?:dmg|damage)\.?$", re.IGNORECASE)
_CONDITIONS = frozenset(("if", "when", "on", "per", "round", "save", "test", "unless"))
_MOST_ITEMS, _LONGEST_ITEM = 20, 200  # of what is searched for an attack with no label
_NO_BLOW = frozenset(("gaze", "spell", "spells", "breath"))
_SAVES = frozenset(("save", "test"))
_WEAPONS = frozenset(("weapon", "weapons"))


class Style(NamedTuple):
    """What the rest of the block shows about the book's habits."""

    prints_bonus: bool = False  # "1 spear +2 (1d6+2)" is +2 to hit, and no magic spear
    keeps_higher: bool = False  # "d6+d6" is the higher of two dice


class Routine(NamedTuple):
    attacks: tuple[Attack, ...]
    bonus: int | None  # to hit, if the first attack has one
    rest: str  # the printed words that the attacks do not cover
    remarks: tuple[str, ...]


def _choices(blows: list[Blow]) -> list[list[Blow]]:
    """The alternatives. In "claw, bite or breath, tail", the breath replaces only the bite."""
    choices: list[list[Blow]] = [[]]
    current = choices[0]
    for blow in blows:
        if blow.joint != "or":
            current.append(blow)
            continue
        choices.append([blow])
        if "breath" not in blow.words and (blow.count or blow.dice):
            current = choices[-1]
    return choices


def _stems(blow: Blow) -> set[str]:
    return {re.sub("ves$", "f", word)[:5].removesuffix("s") for word in blow.words} - {"by"}


def _deal(attack: Blow, damage: Blow) -> None:
    if attack.dice and damage.dice not in ("", attack.dice):
        raise Malformed(
            f"The damage for {quoted(attack.name or attack.text)} is given as both {attack.dice} "
            f"and {damage.dice}. Leave one out, as in Att 1 bite, Dmg 1d6."
        )
    attack.dice = attack.dice or damage.dice
    attack.name = attack.name or (damage.name if damage.bracketed else "")
    attack.remarks = attack.remarks + damage.remarks
    attack.words = attack.words + [word for word in damage.words if word in _WEAPONS]


def _deal_by_name(attacks: list[Blow], damages: list[Blow]) -> set[Blow]:
    """Gives "1d8 bite" to the bite. Returns the attacks and the damages that were so paired."""
    stems = {damage: _stems(damage) for damage in damages}
    paired: set[Blow] = set()
    for attack in attacks:
        own = _stems(attack)
        damage = max(
            (damage for damage in damages if own & stems[damage]),
            key=lambda d: (len(own & stems[d]), bool(d.dice), d.joint != "+", d not in paired),
            default=None,
        )
        # "1d8 or by weapon" is the weapon's damage, given in two ways.
        second_way = damage and (damage.joint == "or" or (attack is attacks[0] and damage.joint))
        if damage and (damage.dice or not second_way):
            _deal(attack, damage)
            paired |= {attack, damage}
    return paired


def _deal_in_order(
    attacks: list[Blow], damages: list[Blow], remarks: list[str]
) -> dict[Blow, list[Blow]]:
    """One damage for each kind of attack, for each blow, or for all. Gives each attack's blows."""
    each = any({"each", "ea", "all"} & set(damage.words) for damage in damages)
    attack_count(sum(damage.count or 1 for damage in damages))
    damages = [damage for damage in damages for _ in range(damage.count or 1)]
    if len(attacks) == 1 and not attacks[0].count and not attacks[0].name:
        attacks[0].count = len(damages)
    if len(damages) == 1 and each:
        damages *= len(attacks)
    blows = {attack: [attack] for attack in attacks}
    if len(damages) not in (1, len(attacks)):
        for attack in attacks:
            more = range(attack_count(attack.count or 1) - 1)
            attack.count = 1
            blows[attack] += [replace(attack, joint=",") for _ in more]
    in_order = [blow for alike in blows.values() for blow in alike]
    if len(damages) != len(in_order):
        remarks.append("The damage does not match the attacks, so is given out in order")
    for at, blow in enumerate(in_order):
        if at < len(damages) or blow.name == in_order[at - 1].name:
            _deal(blow, damages[min(at, len(damages) - 1)])
    return blows


def _is_rider(damage: Blow) -> bool:
    """Whether it only goes on about the blow before: "+ poison", "save or die", "1d6/round"."""
    return damage.joint == "+" or bool(damage.joint and _CONDITIONS & set(damage.words))


def _without_riders(damages: list[Blow]) -> list[Blow]:
    """With each rider that has no dice made part of its blow."""
    kept: list[Blow] = []
    for damage in damages:
        if kept and not damage.dice and _is_rider(damage):
            kept[-1].words += damage.words if damage.joint == "+" else []
            kept[-1].whole = False
        else:
            kept.append(damage)
    return kept


def _paired(attacks: list[Blow], damages: list[Blow], remarks: list[str]) -> list[Blow]:
    """The attacks, each with its dice from a separate list."""
    damages = _without_riders(damages)
    attack_count(len(damages))
    own = [attack for attack in attacks if attack.joint != "+" or attack.count]
    paired = _deal_by_name(own, damages)
    if any(attack.joint == "+" for attack in own):  # "2 claws + 1 bite" with "1d4 + 1d8"
        damages = [d for d in damages if not (d.joint and _CONDITIONS & set(d.words))]
    else:
        damages = [d for d in damages if not _is_rider(d)]
    spare = [[damage for damage in way if damage not in paired] for way in _choices(damages)]
    blows: dict[Blow, list[Blow]] = {}
    for choice in _choices(attacks):
        waiting = [a for a in choice if a in own and a not in paired]
        if waiting and spare and (offered := spare.pop(0)):
            blows |= _deal_in_order(waiting, offered, remarks)
    return [blow for attack in attacks for blow in blows.get(attack, [attack])]


def _flattened(blows: list[Blow], remarks: list[str]) -> list[Blow]:
    """With the lists in brackets opened, and stray dice given to the attack before them."""
    flat: list[Blow] = []
    for blow in blows:
        last = flat[-1] if flat else None
        if blow.inner and blow.inner[0].name:  # "3 (claw, claw, bite)"
            inner = _flattened(blow.inner, remarks)
            if len(inner) == 1:
                inner[0].count = inner[0].count or blow.count
            flat += [replace(inner[0], joint=blow.joint), *inner[1:]]
        elif blow.inner:  # "claw/claw/bite (1d3/1d3/1d6)"
            group = [blow]
            while flat and not flat[-1].dice and group[0].joint == ",":
                group.insert(0, flat.pop())
            flat += _paired(group, blow.inner, remarks)
        elif last and not last.dice and blow.dice and not blow.name and blow.joint == ",":
            _deal(last, blow)  # "1 attack, 1d6 damage"
        else:
            shares = blow.joint == "or" and not blow.count  # "1 × spur or peck (1d10)"
            if shares and last and not last.dice and _NO_BLOW.isdisjoint(last.words):
                _deal(last, blow)
            flat.append(blow)
        attack_count(len(flat))
    return flat


def _strikes(blow: Blow, first: Blow) -> bool:
    """Whether it is an attack that does damage, and not a gaze or what follows from a hit."""
    if blow.joint == "+" and not (blow.count or (blow.name and blow.bracketed)):
        return False
    # Among attacks with their damage in brackets, bare dice belong to a description.
    described = _CONDITIONS & set(blow.words) or (first.bracketed and len(blow.words) > 2)
    if blow.joint and described and not (blow.count or blow.bracketed):
        return False
    armed = _WEAPONS & set(blow.words) and (blow.count or len(blow.words) < 3)
    return bool(blow.dice or armed)


def _attacks_printed(section: Section, has_damage: bool, remarks: list[str]) -> list[Blow]:
    text = clean(section.value).removesuffix(".")
    if _NONE.match(plain(text)):
        remarks.append(f"{quoted(section.text)} gives no attack, so is kept in the notes")
        return []
    uneven = _UNEVEN.match(plain(text))
    if uneven and (has_damage or uneven["top"] or "(" in text):
        count = read_number(uneven["least"] or uneven["top"]) // int(uneven["rounds"] or 1) or 1
        remarks.append(f"{uneven[0]} attacks read as {count} a round")
        text = f"{count}{text[uneven.end() :]}"
    blows = read_blows(_LOST_COMMA.sub(r"\1, ", text))
    for blow in blows:
        # "or 1d8 spikes" and "1 (3)" are numbers of attacks.
        if has_damage and not blow.name and blow.dice and (blow.joint or blow.dice.isdigit()):
            blow.name, blow.dice, blow.whole = " ".join(blow.words)[:40], "", False
    for blow, after in zip(blows[-2:0:-1], blows[::-1], strict=False):
        if after.joint == "or" and blows[0].count and not (blow.count or blow.dice or after.count):
            blow.joint = "or" if blow.joint == "," else blow.joint  # "1 gore, charge, or weapon"
    if blows and uneven:
        blows[0].whole = False
    return blows


def _damage_printed(section: Section, attacks: list[Blow]) -> list[Blow]:
    text = clean(section.value).removesuffix(".")
    if any(attack.joint == "+" for attack in attacks):  # "1 bite + hug" with "1d6 + 2d8" is no sum
        text = _ADDED_DICE.sub(" plus ", text)
    return read_blows(text, damage=True)


def _as_attack(blow: Blow, style: Style, remarks: list[str]) -> tuple[Attack, int | None]:
    name, dice, bonus = blow.name or Attack().name, blow.dice, blow.bonus
    remarks += blow.remarks
    plus = f"{bonus or 0:+}"
    if not style.prints_bonus and dice.endswith(plus) and plus in blow.text.partition("(")[0]:
        name, bonus = f"{name[:60]} {plus}", None
    if style.keeps_higher and (twin := _TWIN_DICE.fullmatch(dice)):
        remarks.append(f"{dice} read as the higher of two dice")
        dice = f"2d{twin[1]}kh1"
    return Attack(name, attack_count(blow.count or 1), dice), bonus


def unused_dice(text: str, used: Sequence[str] = ()) -> tuple[str, ...]:
    """A remark on the dice in some text, other than those `used`, if there are any."""
    text = re.sub(r"\bD ?[0-9]{1,2},? W ?[0-9]", "", text)  # the saves against death and wands
    printed = dict.fromkeys(map(fold, ANY_DICE.findall(plain(text))))
    left = [dice for dice in printed if not any(dice in other for other in used)]
    return (f"Dice not used, and kept in the notes: {listed(left, most=8)}",) if left else ()


def _offers_choice(blows: list[Blow]) -> bool:
    """Whether an "or" parts two attacks, and not a save from its cost: "CON test or paralysed"."""
    return any(
        after.joint == "or" and (blow.dice or _SAVES.isdisjoint(blow.words))
        for blow, after in pairwise(blows)
    )


def _chosen(blows: list[Blow], remarks: list[str]) -> list[Blow]:
    """The first choice of attacks that does damage, without those in it that do none."""
    choices = _choices(blows)
    striking = ([blow for blow in choice if _strikes(blow, choice[0])] for choice in choices)
    chosen = next(filter(None, striking), blows[:1])
    if chosen and _offers_choice(blows):
        first = "first choice" if chosen[0] in choices[0] else "first choice that does damage"
        remarks.append(f"The {first} is used, and the others are kept in the notes")
    elif left := [blow.text for blow in blows if blow not in chosen and blow.joint != "+"]:
        remarks.append(
            f"Read as no blow, and kept in the notes: {listed(map(quoted, left), most=4)}"
        )
    return chosen


def read_routine(attack: Section | None, damage: Section | None, style: Style) -> Routine:
    remarks: list[str] = []
    printed = _attacks_printed(attack, bool(damage), remarks) if attack else []
    damages = _damage_printed(damage, printed) if damage else []
    blows = _flattened(printed, remarks)
    if any(blow.dice for blow in damages) and not attack:
        blows = [Blow("")]
    if blows and damages:
        blows = _paired(blows, damages, remarks)

    chosen = _chosen(blows, remarks)
    read = [_as_attack(blow, style, remarks) for blow in chosen]
    attack_count(sum(one.count for one, _ in read) or 1)
    if bare := dict.fromkeys(one.name for one, _ in read if not one.damage):
        remarks.append(f"No damage dice were found for {listed(map(quoted, bare), most=4)}")

    used = [blow.dice for blow in chosen]
    kept = []
    plain_blows = all(blow.whole and blow.bonus is None for blow in (*printed, *blows))
    if attack and not (blows and blows == chosen and plain_blows):
        kept.append(attack.text)
    if damage and not (damages and all(d.whole and d.dice and d.dice in used for d in damages)):
        kept.append(damage.text)
    remarks += unused_dice(", ".join(kept), used)
    merged = (
        Attack(name, sum(one.count for one, _ in alike), dice)
        for (name, dice), alike in groupby(read, lambda one: (one[0].name, one[0].damage))
    )
    return Routine(tuple(merged), read[0][1] if read else None, ", ".join(kept), tuple(remarks))


def _spells_out_damage(blow: Blow) -> bool:
    """Tells "bite (d6)", "1d4/1d6" and "3 dmg" from "Fighter 5" and "1d6 come at dusk"."""
    if blow.bracketed or any(item.dice for item in blow.inner):
        return len(blow.words) <= 5
    if _CALLED_DAMAGE.search(blow.text):
        return bool(blow.dice)
    return bool(blow.dice and _ENDS_IN_DICE.search(plain(blow.text))) and len(blow.words) <= 2


def attacks_start(text: str, anywhere: bool = False) -> int | None:
    """Where words with no label spell out an attack and its damage: at the start, or `anywhere`."""
    for joint, start, end in pieces(text)[: _MOST_ITEMS if anywhere else 1]:
        if joint in ("", ",") and text[start:end].strip()[:1].isalnum():
            try:
                first, *others = read_blows(text[start : start + _LONGEST_ITEM])
            except Malformed:
                continue  # as "8-2" is, which no label claims to be damage
            second = others[0] if others and len(first.words) < 3 and not first.dice else first
            # "bite or kick (d6)", "1 attack, 1d6 damage"
            shared = second.joint == "or" or (
                second.joint == "," and "attack" in first.name.lower()
            )
            if _spells_out_damage(second if shared else first):
                return start
    return None
