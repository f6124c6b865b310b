"""The adventure and the solo tables that come with each game."""

import re
from functools import lru_cache
from pathlib import Path

from rules.base.games import GAMES
from rules.model.book import Book
from rules.readers.adventure.document import Adventure

_SOLO_TITLE = "Solo delve"
_GAMES = Path(__file__).parents[2] / "games"
_FOR_LEVELS = re.compile(r"(?m)^(## \w+) for levels ([0-9]+)(?:-([0-9]+)|\+)$")
_STAT_TEST = re.compile(r"\btest (?:STR|DEX|CON|INT|WIS|CHA)\b")


def example_path(game: str) -> Path:
    return _GAMES / GAMES[game] / "book" / "adventure.md"


def is_for_other_levels(adventure: Adventure, title: str) -> bool:
    """Whether it is one of the solo tables that do not suit the party."""
    return adventure.name == _SOLO_TITLE and bool(_FOR_LEVELS.fullmatch(f"## {title}"))


@lru_cache(maxsize=2)
def example(book: Book) -> Adventure:
    return Adventure(example_path(book.game).read_text(encoding="utf-8"), book, "The example")


@lru_cache(maxsize=4)
def solo_tables(book: Book, level: int, rooms: tuple[str, ...] = ()) -> Adventure:
    """The tables called "Encounters" and "Treasure" are those for a party of this level.
    Level 0 is for one or two beginners.

    The `rooms` of a delve go ahead of them, and so share their wandering table.
    """

    def fitted(heading: re.Match[str]) -> str:
        fits = int(heading[2]) <= level <= int(heading[3] or level)
        return heading[1] if fits else heading[0]

    paths = (_GAMES / "solo.md", _GAMES / GAMES[book.game] / "book" / "solo.md")
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    if book.about.only_save:
        text = _STAT_TEST.sub(f"test {book.about.only_save}", text)
    opening, first, tables = _FOR_LEVELS.sub(fitted, text).partition("\n## ")
    return Adventure("\n\n".join((opening, *rooms, first + tables)), book, _SOLO_TITLE)
