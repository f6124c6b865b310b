"""What the players call each foe.

One that seems to be alone has no number, which would tell of its fellows. Otherwise the numbers are
the GM's, gaps and all: "Goblin 2", said across the table, must mean the same goblin to everyone.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from rules.base.text import fold
from rules.model.party import Foe, Party


def _split(label: str) -> tuple[str, int]:
    """`Ghoul 2` is the second Ghoul, and `Ghoul` the first."""
    stem, _, number = label.rpartition(" ")
    return (stem, int(number)) if stem and number.isdecimal() else (label, 1)


def without_number(label: str) -> str:
    return _split(label)[0]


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
    """By true name, of each foe in sight."""
    if not (fight := party.fight):
        return {}
    shown = {foe.name: foe.alias or foe.name for foe in fight.foes if foe.in_sight}
    secret = [label for foe in fight.foes for label in labels_withheld(foe)]
    if not (shown and (secret or fight.left_unknown)):
        return shown
    seen, withheld = _by_stem(shown.values()), _by_stem((*secret, *fight.left_unknown))
    for foe in fight.foes:
        if foe.group and not foe.is_plain and without_number(foe.name) != foe.group:
            # It was renamed, and so had one of the numbers that are missing.
            used = seen[foe.group] | withheld[foe.group]
            given = range(1, fight.labels.get(fold(foe.group), 0) + 1)
            withheld[foe.group].update(islice((n for n in given if n not in used), 1))
    on_their_side = {fold(each.name) for each in (*party.holders, *party.summoned)}

    def seems_alone(stem: str) -> bool:
        ever = max(fight.labels.get(fold(stem), 0), *seen[stem], *withheld[stem])
        return ever - len(withheld[stem] - seen[stem]) == 1 and fold(stem) not in on_their_side

    alone = set(filter(seems_alone, seen))
    stems = {name: without_number(label) for name, label in shown.items()}
    return {name: stem if stem in alone else shown[name] for name, stem in stems.items()}
