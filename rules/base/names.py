"""Finding what someone meant by a name: exact, then a unique prefix, then a unique part."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rules.base.errors import Ambiguous, Unknown
from rules.base.reports import Option
from rules.base.text import fold, listed, quoted, unaccented

# "5 goblins", "harpies", "dire wolves", "lizard men"
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))


def _holding(part: str, options: Sequence[Option]) -> list[Option]:
    """One quick pass, which spares the tiers most of a long list."""
    return [
        option
        for option in options
        if part in unaccented(option.label)
        or (option.aliases and any(part in unaccented(name) for name in option.aliases))
        or (option.full_names and any(part in unaccented(name) for name in option.full_names))
    ]


def _tiers(text: str, options: Sequence[Option], whole_words: bool) -> Iterator[list[Option]]:
    exact, loose = fold(text), unaccented(text)
    stems = [(loose.removesuffix(many), one) for many, one in _ENDINGS if loose.endswith(many)]
    singulars = tuple(f" {stem}{ending}" for stem, ending in stems)
    options = _holding(min((stem for stem, _ in stems), key=len, default=loose), options)
    yield [option for option in options if fold(option.label) == exact]
    if not loose:
        return
    spellings = [(o, unaccented(name)) for o in options for name in (o.label, *o.aliases)]
    yield _once_each(option for option, name in spellings if name == loose)
    yield [option for option in options if loose in map(unaccented, option.full_names)]
    spellings = [pair for pair in spellings if not pair[0].exact]
    yield _once_each(option for option, name in spellings if name.startswith(loose))
    part = f" {loose}" if whole_words else loose
    yield _once_each(option for option, name in spellings if part in name)
    if singulars:
        yield _once_each(option for option, name in spellings if f" {name}" in singulars)
        yield _once_each(option for option, name in spellings if name.endswith(singulars))


def _once_each(options: Iterable[Option]) -> list[Option]:
    return list({id(option): option for option in options}.values())


def matches(text: str, options: Sequence[Option], whole_words: bool = False) -> list[Option]:
    """The best tier of matches. With `whole_words`, "rat" is no part of "Wererat"."""
    return next(filter(None, _tiers(text, options, whole_words)), [])


def search(text: str, options: Sequence[Option]) -> list[Option]:
    """Every match, best first, for a list that narrows as someone types."""
    if not text.strip():
        return list(options)
    tiers = list(_tiers(text, options, whole_words=True))
    for word in unaccented(text).split():
        options = [option for option in options if word in unaccented(option.label)]
    return _once_each(option for tier in (*tiers, options) for option in tier)


def nearest(text: str, names: Iterable[str]) -> str | None:
    """The likely meaning of a typo."""
    from difflib import get_close_matches

    folded = {fold(name): name for name in names}
    close = get_close_matches(fold(text[:100]), folded, n=1)
    return folded[close[0]] if close else None


def could_be(text: str, found: Sequence[Option]) -> str:
    return f"{quoted(text)} could be {listed((o.label for o in found), 'or')}."


def find(text: str, options: Sequence[Option], what: str, whole_words: bool = False) -> Option:
    found = matches(text, options, whole_words)
    if len(found) == 1:
        return found[0]
    if found:
        raise Ambiguous(could_be(text, found))
    labels = [option.label for option in options]
    if guess := nearest(text, labels):
        hint = f"Did you mean {guess}?"
    else:
        hint = f"Try {listed(labels, 'or')}." if labels else "There is none."
    raise Unknown(f"No {what} matches {quoted(text)}. {hint}")


def singular(name: str) -> str:
    """Of a heading such as "Orcs" or "Lizard Men". A doubtful one stays as it is."""
    for ending, one in (
        ("([^s]{2})ies", r"\1y"),
        ("lves", "lf"),
        (r"\b([Mm])en", r"\1an"),
        ("([^sue])s", r"\1"),
    ):
        if re.search(f"{ending}$", name) and not name.lower().endswith("zombies"):
            return re.sub(f"{ending}$", one, name)
    return re.sub(r"(?<=[^shx]e)s$", "", name)
