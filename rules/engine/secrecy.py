"""Keeping the names of unseen, hidden and disguised foes out of what the players read."""

import re
from collections.abc import Iterable, Mapping, Sequence

from rules.model.book import Book
from rules.model.party import Foe

AFFLICTION = "Affliction"
UNSEEN = "something unseen"


def known_as(foe: Foe) -> str:
    """What the players would call one of its kind."""
    is_renamed = not foe.name.startswith(foe.kind)
    return (foe.alias or (foe.name if is_renamed else foe.kind)) if foe.in_sight else UNSEEN


def stand_ins(book: Book, foes: Sequence[Foe]) -> dict[str, str]:
    """What to write in place of each name that players must not read. Empty: say nothing."""
    plain = {foe.kind for foe in foes if foe.in_sight and not foe.alias}
    found: dict[str, str] = {}
    for foe in foes:
        if foe.in_sight and not foe.alias:
            continue
        found[foe.name] = foe.alias if foe.in_sight else ""
        if foe.kind not in plain:
            found[foe.kind] = found.get(foe.kind) or found[foe.name]
            found |= dict.fromkeys(_telltale_effects(book, foe), AFFLICTION)
    return found


def aliases_in_sight(foes: Sequence[Foe]) -> list[str]:
    return [foe.alias for foe in foes if foe.alias and foe.in_sight]


def _telltale_effects(book: Book, foe: Foe) -> list[str]:
    """The effects that are named after it, as Mummy Rot is."""
    if not foe.id:
        return []
    monster = book.monsters[foe.id]
    names = [step.effect.name for step in monster.on_hit if step.effect]
    return [name for name in names if any(word in name for word in monster.name.split())]


class Censor:
    """Rewrites a line for the players. `spared` are the names that they may read."""

    def __init__(self, stand_ins: Mapping[str, str], spared: Iterable[str] = ()) -> None:
        self._stand_ins = {name: name for name in spared} | dict(stand_ins) if stand_ins else {}
        longest_first = sorted(self._stand_ins, key=len, reverse=True)
        # "Goblin" is no part of "Goblin 2".
        self._pattern = rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w| [0-9])"

    def __call__(self, text: str) -> str:
        if not self._stand_ins or not text:
            return text
        parts = re.split(self._pattern, text)
        parts[1::2] = names = [self._stand_ins[name] for name in parts[1::2]]
        return "".join(parts) if all(names) else ""
