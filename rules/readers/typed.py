"""One value as someone types it: a name, some text, on or off, a usage die or a share."""

import re
from collections.abc import Callable
from typing import cast, get_args

from rules.base import limits
from rules.base.errors import Malformed
from rules.base.quantities import read_number
from rules.base.text import clean, clean_keeping_layout, clean_lines, fold, quoted
from rules.model.vocabulary import UsageDie


def read_flag(text: str) -> bool:
    if fold(text) in ("on", "yes", "y", "true", "1"):
        return True
    if fold(text) in ("off", "no", "n", "false", "0"):
        return False
    raise Malformed(f"{quoted(text)} is neither on nor off.")


def read_die(text: str) -> UsageDie | None:
    sides = re.sub(r"^(u|1)? ?d ?", "", fold(text))
    if sides in ("none", "no", "0"):
        return None
    if sides not in map(str, get_args(UsageDie)):
        raise Malformed(f"{quoted(text)} is no usage die. Try d4, d6, d8, d10, d12, d20 or none.")
    return cast(UsageDie, int(sides))


def read_name(text: str) -> str:
    if not 1 <= len(clean(text)) <= limits.NAME:
        raise Malformed(f"A name takes from 1 to {limits.NAME} characters.")
    return clean(text)


def read_text(text: str) -> str:
    return clean_lines(read_paste(text))


def read_paste(text: str) -> str:
    """Text whose tabs mean something, such as a row of a table."""
    if len(text) > limits.TEXT:
        raise Malformed(f"Text stops at {limits.TEXT:,} characters.")
    return clean_keeping_layout(text)


def read_between(low: int, high: int = limits.NUMBER) -> Callable[[str], int]:
    return lambda text: read_number(text, low, high)


def read_share(text: str) -> float:
    words = {"none": "0", "half": "0.5", "½": "0.5", "quarter": "0.25", "¼": "0.25", "full": "1"}
    said = fold(text).removeprefix("a ").removesuffix(" share")
    if parts := re.fullmatch(
        r"([0-9]{0,2}\.?[0-9]{1,4})(?:/([1-9][0-9]?))?", words.get(said, said)
    ):
        share = float(parts[1]) / int(parts[2] or 1)
        if share <= 100:
            return share
    raise Malformed(f"{quoted(text)} is no share. Try 0.5, 1/3, half or none.")
