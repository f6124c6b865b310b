"""Keys and text from a file, made comparable and safe."""

from functools import lru_cache
from typing import Any

from rules.base import limits
from rules.base.text import clean, clean_keeping_layout, clean_lines

_PROSE = frozenset(
    ("background", "detects", "notes", "reason", "reminder", "say", "secret", "special", "text")
)
_LAID_OUT = frozenset(("file", "pasted_table", "rooms", "stat_line"))  # of an adventure
_short = lru_cache(maxsize=8192)(clean)


@lru_cache(maxsize=1024)
def key_of(text: str) -> str:
    """`Max HP` and `max-hp` are both `max_hp`."""
    return clean(text[:200]).lower().replace(" ", "_").replace("-", "_")


def cleaned(value: Any, key: str = "") -> Any:
    kind = type(value)
    if kind is str:
        if len(value) > limits.TEXT:
            return value  # refused as too long, and slow to clean
        if value.isascii() and value.isprintable() and "  " not in f" {value} ":
            return value  # as nearly all are
        if key in _LAID_OUT:
            return clean_keeping_layout(value)
        if key in _PROSE:
            return clean_lines(value)
        return _short(value) if len(value) < 200 else clean(value)
    if kind is dict:
        return {cleaned(k): cleaned(part, k) for k, part in value.items()}
    if kind is list or kind is tuple:
        return [cleaned(part, key if key in _LAID_OUT else "") for part in value]
    return value
