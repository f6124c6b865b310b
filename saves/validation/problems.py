"""What is wrong with a file, and where, in words that the person who edited it can act on."""

from collections.abc import Iterable, Sequence

from rules.base.errors import Refused
from rules.base.names import nearest
from rules.base.text import clean, listed, quoted

MOST = 50
_ONE_OF = {
    "characters": "character",
    "classes": "class",
    "does": "step",
    "gear": "gear",
    "on_death": "on_death step",
    "on_hit": "on_hit step",
    "recharging": "recharging ability",
    "repeat": "repeat step",
    "hirelings": "hireling",
    "stores": "store",
    "summoned": "summoned creature",
    "then": "then step",
    "aura": "aura modifier",
    "imposes": "imposed modifier",
}


class Broken(Refused):
    """A file that cannot be used as it stands. The message gives its first few problems."""

    def __init__(self, problems: Sequence[str], *advice: str) -> None:
        self.problems = list(problems)
        more = ["tgh check lists the other problems."] if len(problems) > 3 else []
        super().__init__("\n".join([*problems[:3], *more, *advice]))


class Newer(Broken):
    """A file from a later tgh, which this one must not touch."""


def problems_in(refusal: Refused) -> list[str]:
    return refusal.problems if isinstance(refusal, Broken) else [str(refusal)]


class Place:
    """A spot in a file. Every place in one file reports to the same list."""

    __slots__ = ("key", "problems", "words")

    def __init__(self, words: str, problems: list[str] | None = None, key: str = "") -> None:
        self.words, self.key = words, key
        self.problems = [] if problems is None else problems

    def at(self, key: str) -> "Place":
        words = f"{self.words}, {self.key}" if self.key else self.words
        return Place(words, self.problems, key)

    def row(self, index: int, name: object = None) -> "Place":
        """One of the tables listed under this key: `character "Brann"`, or `step 2`."""
        noun = _ONE_OF.get(self.key, self.key.removesuffix("s"))
        label = quoted(name) if isinstance(name, str) and name else ""
        if not label or noun == "item":
            label = f"{index + 1} ({label})" if label else str(index + 1)
        return Place(f"{self.words}, {noun} {label}", self.problems)

    def report(self, problem: str) -> None:
        key = f", key `{self.key[:60]}`" if self.key else ""
        self.problems.append(clean(f"{self.words}{key}: {problem}"))
        if len(self.problems) >= MOST:
            self.settle()

    def settle(self) -> None:
        if self.problems:
            raise Broken(self.problems)

    def refusal(self, problem: str) -> Broken:
        """For a problem that leaves nothing more to check."""
        self.report(problem)
        return Broken(self.problems)


def suggestion(text: str, choices: Iterable[str]) -> str:
    known = [choice for choice in choices if choice]
    if guess := nearest(text, known):
        return f'Did you mean "{guess}"?'
    return f"Use {listed(known, 'or')}." if known else "Leave it out."
