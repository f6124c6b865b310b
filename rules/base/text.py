"""Text as people type it: made safe to show, and comparable."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Controls, lone surrogates, the BOM, and the marks that reorder a line. Joiners stay, for emoji.
_UNSAFE = re.compile(
    "\x1b\\[[0-9;]{0,40}m|"  # a colour code goes whole
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]"
)
# Normalising a pile of accents takes quadratic time, and no script has a pile this high.
_PILE = re.compile("(?<=[\u0300-\u036f]{30})[\u0300-\u036f]+")
_PLAIN = str.maketrans("‘’′“”″‐‑‒–—−×", "'''\"\"\"------x")
_UP_TO_TWELVE = "one two three four five six seven eight nine ten eleven twelve"
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
SMALL_NUMBERS = {word: n for n, word in enumerate(f"{_UP_TO_TWELVE} {_TEENS}".split(), 1)}
NUMBER_WORDS = SMALL_NUMBERS | {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}


def clean_keeping_layout(text: str) -> str:
    """Drop what a terminal would obey, but not the new lines and tabs of a pasted table."""
    lines = _UNSAFE.sub("", "\n".join(text.splitlines()))
    return unicodedata.normalize("NFC", _PILE.sub("", lines)).strip(" \n")


def clean_lines(text: str) -> str:
    """Text that may run over several lines, with nothing that a terminal would obey."""
    return clean_keeping_layout(text).replace("\t", " ").strip()


def clean(text: str) -> str:
    """One safe line, with single spaces."""
    return " ".join(clean_lines(text).split())


def plain(text: str) -> str:
    """Typeset quotes, dashes and × as a keyboard has them, each in its place."""
    return text.translate(_PLAIN)


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    return plain(clean(text)).casefold()


@lru_cache(maxsize=8192)
def unaccented(text: str) -> str:
    """`fold`, and without accents, for those whose keyboard lacks them."""
    letters = unicodedata.normalize("NFKD", fold(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", unaccented(text).replace("'", "")).strip("-")


def quoted(text: str) -> str:
    """A person's words inside a message, cut short if they would drown it."""
    text = clean(text[:200])
    return f'"{text}"' if len(text) <= 60 else f'"{text[:59]}…"'


def listed(words: Iterable[str], last: str = "and", most: int = 12) -> str:
    names = list(words)
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def mid_sentence(phrase: str) -> str:
    """'A ghoul' as 'a ghoul', and 'Six rats' likewise. Any other capital may begin a name."""
    first, _, rest = phrase.partition(" ")
    is_plain = first.lower() in ("the", *NUMBER_WORDS) and rest[:1].islower()
    return f"{first.lower()} {rest}" if rest and (is_plain or first in ("A", "An")) else phrase


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def percent(chance: float) -> str:
    """Rounded, but never to a certainty that is not one."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"
