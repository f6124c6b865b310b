"""Moss and parchment, in dark and light. Each colour keeps its contrast among 256."""

from functools import cache

from rich.style import Style

THEMES = {
    "dark": {
        "paper": "#171a18",
        "ink": "#dedacb",
        "dim": "#939a8f",
        "border": "#566157",
        "accent": "#97cf8c",
        "key": "#e6c06a",
        "good": "#97cf8c",
        "bad": "#f58a7c",
        "warn": "#eeae5c",
        "note": "#86c1cf",
        "chosen": "#333a34",
        "bar": "#242926",
    },
    "light": {
        "paper": "#faf7ee",
        "ink": "#262a26",
        "dim": "#666b63",
        "border": "#a3a89c",
        "accent": "#226b2c",
        "key": "#8a5200",
        "good": "#226b2c",
        "bad": "#b3261e",
        "warn": "#9a5300",
        "note": "#17627a",
        "chosen": "#dde0da",
        "bar": "#e9eae5",
    },
}
PLAIN = "plain"  # for NO_COLOR: the terminal's own ink and paper
_BACKGROUNDS = ("chosen", "bar")


def usable(theme: str) -> str:
    """The settings file is edited by hand, and may name any theme."""
    return theme if theme in THEMES else "dark"


@cache
def style(theme: str, words: str) -> Style:
    """From words such as "good bold chosen". The last colour wins."""
    names = words.split()
    if theme == PLAIN:
        bold = "bold" in names or "chosen" in names
        return Style(bold=bold, reverse="reverse" in names, dim="dim" in names and not bold)
    colours = THEMES[theme]
    inks = [name for name in names if name in colours and name not in _BACKGROUNDS]
    papers = [name for name in names if name in _BACKGROUNDS]
    return Style(
        color=colours[inks[-1] if inks else "ink"],
        bgcolor=colours[papers[-1] if papers else "paper"],
        bold="bold" in names,
        reverse="reverse" in names,
    )
