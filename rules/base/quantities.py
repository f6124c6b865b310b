"""Numbers, money and spans of time, read as people type them and written as they say them."""

import re
from typing import NamedTuple

from rules.base import limits
from rules.base.dice import Dice, at_level, without_thousands
from rules.base.errors import Malformed
from rules.base.text import clean, fold, plural, quoted

MINUTE, TURN, HOUR, DAY = 60, 600, 3600, 86400
COPPER_IN = {"": 100, "gp": 100, "g": 100, "gold": 100, "coins": 100, "coin": 100}
COPPER_IN |= {"sp": 10, "s": 10, "silver": 10, "cp": 1, "c": 1, "copper": 1}
# Neither book has these, so they are worth what the old adventures mean by them.
COPPER_IN |= {"ep": 50, "electrum": 50, "pp": 500, "platinum": 500}
_SECONDS_IN = {
    "turns": TURN,
    "minutes": MINUTE,
    "mins": MINUTE,
    "hours": HOUR,
    "hrs": HOUR,
    "days": DAY,
    "weeks": 7 * DAY,
    "wks": 7 * DAY,
    "months": 30 * DAY,
    "years": 365 * DAY,
    "yrs": 365 * DAY,
    "seconds": 1,
    "secs": 1,
    "segments": 6,
}
_SPAN = re.compile(r"(.*?)\s*([a-z]*)", re.IGNORECASE)
# A d with a digit after it is a die, and not a day.
_SPAN_PART = re.compile(r"([0-9]+(?:\.[0-9]+)?|\.[0-9]+) ?(?!d[0-9])([a-z]+),? ?(?:and )?")
_MONEY = re.compile(r"\s*([0-9]+|(?=\.[0-9]))(?:\.([0-9]+))?\s*([a-z]*)(?: (?:piece|coin)s?)?,?")


def _plain_digits(text: str) -> str:
    if len(text) > limits.DICE_TEXT:
        raise Malformed(f"{quoted(text)} is too long to be a number.")
    return without_thousands(fold(text))


def read_number(text: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> int:
    plain = _plain_digits(text)
    if not re.fullmatch(r"[-+]? ?[0-9]+", plain):
        example = min(max(low, 3), high)
        raise Malformed(f"{quoted(text)} is not a whole number. Try one such as {example}.")
    number = int(plain.replace(" ", ""))
    if not low <= number <= high:
        raise Malformed(f"{quoted(text)} is out of range. Give a number from {low} to {high:,}.")
    return number


def read_numbers(text: str) -> tuple[int, ...]:
    """A list such as `14,5` or `14 5`."""
    return tuple(read_number(word) for word in re.split(r"[\s,;]+", fold(text)) if word)


def read_money(text: str) -> int:
    """Copper, from `12.5`, `12.5gp` or `3 gp 5 sp`."""
    plain, at, copper = _plain_digits(text).removeprefix("+"), 0, 0
    while True:
        part = _MONEY.match(plain, at)
        if not part or part[3] not in COPPER_IN or (not part[3] and part[0] != plain):
            raise Malformed(f"{quoted(text)} is not money. Try 12, 12.5gp or 3gp 5sp.")
        decimals = part[2] or ""
        scale: int = 10 ** len(decimals)
        whole, left = divmod(int(part[1] + decimals) * COPPER_IN[part[3]], scale)
        if left:
            raise Malformed(f"{quoted(text)} splits a copper piece. The least is 0.01 gp.")
        copper, at = copper + whole, part.end()
        if copper > limits.COPPER:
            raise Malformed(f"Sums stop at {limits.NUMBER:,} gp.")
        if at == len(plain):
            return copper


class Payment(NamedTuple):
    copper: int
    reason: str = ""  # as typed, from "for" or "to" on


def read_payment(text: str) -> Payment:
    """From `10 gp`, or `10 gp for the inn`."""
    money, *reason = re.split(r"(?i) (?=(?:for|to|from|on|at|in) \S)", clean(text), maxsplit=1)
    if len("".join(reason)) > limits.NAME:
        raise Malformed(f"A reason takes up to {limits.NAME} characters.")
    return Payment(read_money(money), *reason)


def gp(copper: int) -> str:
    gold, rest = divmod(abs(copper), 100)
    return f"{'-' if copper < 0 else ''}{gold}{f'.{rest:02}'.rstrip('0') if rest else ''} gp"


def _seconds_in(unit: str, round_seconds: int) -> int | None:
    units = {"rounds": round_seconds, "rds": round_seconds} | _SECONDS_IN
    return next((size for name, size in units.items() if name.startswith(unit or "turn")), None)


def _exact_seconds(plain: str, round_seconds: int) -> int | None:
    """Of a span in several units or with decimals, as `6h 30m` or `1.5 hours`."""
    parts = _SPAN_PART.findall(plain)
    sizes = [_seconds_in(unit, round_seconds) or 0 for _, unit in parts]
    if not all(sizes) or _SPAN_PART.sub("", plain) or (len(parts) < 2 and "." not in plain):
        return None
    seconds = 0
    for (number, _), size in zip(parts, sizes, strict=True):
        whole, _, decimals = number.partition(".")
        seconds += int(whole + decimals) * size // 10 ** len(decimals)
    return seconds


def read_span(text: str, round_seconds: int, level: int = 1) -> tuple[Dice, int]:
    """`3 turns`, `1d4 rounds` or `L x 10 minutes`, as how many, and the seconds in one."""
    if seconds := _exact_seconds(_plain_digits(text), round_seconds):
        size = next(size for size in (DAY, HOUR, MINUTE, 1) if seconds % size == 0)
        return at_level(str(seconds // size), level), size
    parts = _SPAN.fullmatch(" ".join(text.split()))
    assert parts
    unit = _seconds_in(fold(parts[2]), round_seconds)
    if unit is None or not parts[0] or fold(text).startswith(("until", "till")):
        raise Malformed(
            f"{quoted(text)} is not a span of time. Try 2 rounds, 3 turns, 20 minutes or 1 day."
        )
    amount = "1" if fold(parts[1]) in ("", "a", "an", "one") else parts[1]
    return at_level(amount, level), unit


def span(seconds: int, round_seconds: int = 0) -> str:
    """Short and exact to two units: `40m`, `1d 2h`; in rounds, when given their length."""
    if round_seconds and seconds < TURN and seconds % round_seconds == 0:
        return plural(seconds // round_seconds, "round")
    parts = []
    for size, letter in ((365 * DAY, "y"), (DAY, "d"), (HOUR, "h"), (MINUTE, "m"), (1, "s")):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(f"{count}{letter}")
    return " ".join(parts[:2]) or "0m"


def time_of_day(clock: int) -> str:
    return f"{clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}"


def day_and_time(clock: int) -> str:
    return f"Day {clock // DAY + 1} {time_of_day(clock)}"
