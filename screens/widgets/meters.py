"""How much is left of something: hit points, slots and other bars."""

from math import ceil

from rules.mechanics.characters.casting import pips
from screens.widgets.spans import Line, Span, clamp, right


def hp_tone(hp: int, most: int) -> str:
    return "bad" if hp * 4 <= most else "warn" if hp * 2 <= most else "good"


def hp_bar(hp: int, most: int, width: int, hostile: bool = False) -> Line:
    """Never empty while they stand, nor full while they are hurt. A foe's has its own shape."""
    filled = clamp(ceil(hp * width / most), 0, width - 1 if hp < most else width)
    if hostile:
        return [Span("▰" * filled, "bad"), Span("▱" * (width - filled), "faint")]
    return [Span("▆" * filled, hp_tone(hp, most)), Span("▁" * (width - filled), "faint")]


def hp_cells(hp: int, most: int, bar: int, digits: int, hostile: bool = False) -> Line:
    tone = "" if hp * 2 > most else hp_tone(hp, most)
    number = Span(right(f"{hp}/{most}", digits), f"{tone} bold")
    return [*hp_bar(hp, most, bar, hostile), Span(" "), number] if bar else [number]


def meter(share: float, width: int, tone: str) -> Line:
    filled = clamp(int(share * width), 0, width)
    return [Span("■" * filled, tone), Span("·" * (width - filled), "faint")]


def slot_pips(left: int, most: int) -> Line:
    text = pips(left, most)
    return [Span(text.rstrip("○"), "note"), Span("○" * text.count("○"), "dim")]
