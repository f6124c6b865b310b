"""What the players call each foe: numbered as if those that they do not know of were not there."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from rules.base.text import fold
from rules.model.party import Foe, Party


def _split(label: str) -> tuple[str, int]:
    """`Ghoul 2` is the second Ghoul, and `Ghoul` the first."""
    stem, _, number = label.rpartition(" ")
    return (stem, int(number)) if stem and number.isdecimal() else (label, 1)


def labels_withheld(foe: Foe) -> Iterator[str]:
    """Those of its names that the players do not see."""
    if not foe.is_plain:
        yield foe.name
    if foe.alias and not foe.in_sight:
        yield foe.alias


def _by_stem(labels: Iterable[str]) -> Mapping[str, set[int]]:
    numbers = defaultdict(set)
    for stem, number in map(_split, labels):
        numbers[stem].add(number)
    return numbers


def players_names(party: Party) -> dict[str, str]:
    """By true name, of each foe in sight. A gap, or a lone number, would tell of another foe."""
    if not (fight := party.fight):
        return {}
    shown = {foe.name: foe.alias or foe.name for foe in fight.foes if foe.in_sight}
    secret = [label for foe in fight.foes for label in labels_withheld(foe)]
    if not (shown and (secret or fight.left_unknown)):
        return shown
    seen, withheld = _by_stem(shown.values()), _by_stem((*secret, *fight.left_unknown))
    for foe in fight.foes:
        if foe.group and not foe.is_plain and _split(foe.name)[0] != foe.group:
            # It was renamed, and so had one of the numbers that are missing.
            used = seen[foe.group] | withheld[foe.group]
            given = range(1, fight.labels.get(fold(foe.group), 0) + 1)
            withheld[foe.group].update(islice((n for n in given if n not in used), 1))
    gaps = {stem: sorted(withheld[stem] - numbers) for stem, numbers in seen.items()}
    on_their_side = {fold(each.name) for each in (*party.holders, *party.summoned)}
    highest = {stem: max(numbers | withheld[stem], default=0) for stem, numbers in seen.items()}

    def closed_up(label: str) -> str:
        stem, number = _split(label)
        if label == stem:
            return label
        number -= bisect_left(gaps[stem], number)
        ever = max(fight.labels.get(fold(stem), 0), highest[stem])
        is_only_one = ever - len(gaps[stem]) == 1
        theirs = stem if is_only_one else f"{stem} {number}"
        return label if fold(theirs) in on_their_side else theirs

    return {name: closed_up(label) for name, label in shown.items()}
