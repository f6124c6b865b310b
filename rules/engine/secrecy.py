"""Keeping the names of unseen, hidden and disguised foes out of what the players read."""

import re
from collections.abc import Iterable, Mapping, Sequence

from rules.engine.players_names import players_names
from rules.model.book import Book
from rules.model.party import Foe, Party

AFFLICTION = "Affliction"
UNSEEN = "something unseen"


def stand_ins(book: Book, party: Party) -> dict[str, str]:
    """What to write in place of each name that players must not read. Empty: say nothing."""
    theirs = players_names(party)
    known = {foe.kind for foe in party.foes if foe.is_plain}
    known.update(character.name for character in party.characters)
    found: dict[str, str] = {}
    for foe in party.foes:
        if theirs.get(foe.name) != foe.name:
            found[foe.name] = theirs.get(foe.name, "")
        if foe.kind not in known:
            found[foe.kind] = found.get(foe.kind) or theirs.get(foe.name, "")
            found |= dict.fromkeys(_telltale_effects(book, foe), AFFLICTION)
    return found


def retractions(book: Book, before: Party, after: Party) -> dict[str, str]:
    """What to change in the lines that they have read, now that they see the foes otherwise."""
    was, now, hidden = players_names(before), players_names(after), stand_ins(book, after)
    plain = {foe.name: foe.kind for foe in after.foes if foe.is_plain}
    kinds, found = set(plain.values()), dict[str, str]()
    for old in before.foes:
        if not (old.in_sight and (old.name in hidden or old.name in now)):
            continue
        theirs, new = was[old.name], now.get(old.name, "")
        is_unmasked = old.alias and old.name in plain
        # "Ghoul" still holds of one who turns out to be Ghoul 2.
        if not (is_unmasked or new == theirs or new.removeprefix(f"{theirs} ").isdecimal()):
            found[theirs] = new
        if old.is_plain and old.kind not in kinds and old.kind in hidden:
            found.setdefault(old.kind, hidden[old.kind])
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
