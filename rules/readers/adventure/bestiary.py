"""The creatures that an adventure can name."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from rules.base.names import singular
from rules.base.text import unaccented
from rules.model.entries import Monster


class Kind(NamedTuple):
    name: str
    monster: str = ""
    stat_line: str = ""


def _plurals(name: str) -> Iterator[str]:
    yield from (f"{name}s", f"{name}es")
    for one, many in (("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"), ("us", "i")):
        if name.endswith(one):
            yield name.removesuffix(one) + many
    if name.endswith("ouse"):
        yield f"{name[:-4]}ice"
    if " of " in name:
        yield name.replace(" of ", "s of ", 1)


def spelling(name: str) -> str:
    return unaccented(name).replace("-", " ")


class Bestiary:
    """Creatures by any of their names. The adventure's own win over the book's."""

    def __init__(self, monsters: Iterable[Monster], own: Iterable[Kind]) -> None:
        named = [
            (spelling(name), Kind(monster.name, monster.id))
            for monster in monsters
            for name in (*monster.aliases, monster.name)
        ]
        named += [(spelling(kind.name), kind) for kind in reversed(list(own))]
        self.singular = dict(named)
        self.plural = {form: kind for name, kind in named for form in _plurals(name)}
        self.plural |= {spelling(singular(k.name)): k for _, k in named if k.stat_line}
        self.first_words = {name.partition(" ")[0] for name in (*self.singular, *self.plural)}
        self._guesses: dict[str, str] = {}

    def named(self, words: str) -> Kind | None:
        return self.singular.get(spelling(words)) or self.plural.get(spelling(words))

    def guess(self, word: str) -> str:
        """The creature that a word is a slip for."""
        if word not in self._guesses and len(word) > 4 and len(self._guesses) < 5_000:
            forms = (form for form in (*self.singular, *self.plural) if form[:2] == word[:2])
            close = get_close_matches(word, [form for form in forms if len(form) > 4][:50], 1, 0.85)
            self._guesses[word] = kind.name if close and (kind := self.named(close[0])) else ""
        return self._guesses.get(word, "")
