"""Words, ids and keys as people type them, each put in its one spelling."""

from collections.abc import Iterable
from typing import Any

from rules.base.text import fold, listed, quoted
from rules.model.book import Book, loose
from saves.validation.problems import Place, suggestion

_NOUNS = {"gear": "gear", "spells": "spell", "monsters": "monster", "classes": "class"}


def word(text: str, choices: Iterable[str], what: str, place: Place) -> str:
    """The choice that was meant. If there is none, that is reported, and the text comes back."""
    known = tuple(choices)
    if text in known:
        return text
    if found := [choice for choice in known if loose(choice) == loose(text)]:
        return found[0]
    place.report(f"{quoted(text)} is not {what}. {suggestion(text, known)}")
    return text


def entry_id(text: str, section: str, place: Place, book: Book) -> str:
    found = book.called(section, text)
    if len(found) == 1:
        return str(found[0].id)
    if found:
        ids = listed((f'"{entry.id}"' for entry in found), "or")
        place.report(f"{quoted(text)} could be {ids}. Use one of those ids.")
    else:
        noun = _NOUNS.get(section, "race")
        place.report(
            f"no {noun} is called {quoted(text)}. {suggestion(text, getattr(book, section))}"
        )
    return text


def keyed(table: dict[str, Any], keys: Iterable[str], what: str, place: Place) -> dict[str, Any]:
    known = tuple(keys)
    respelt = {word(key, known, what, place): value for key, value in table.items()}
    if len(respelt) < len(table):
        place.report("one key is given twice, in different letters. Remove one.")
    return respelt


def tag(text: str) -> str:
    return fold(text).replace(" ", "-")
