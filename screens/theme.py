"""Our two themes, moss and parchment, and the words by which text asks a theme for a colour."""

from functools import cache

from textual.theme import BUILTIN_THEMES, Theme

DEFAULT = "dark"
NO_COLOUR = "ansi-dark"  # the terminal's own ink and paper
# Each word's variable.
_INKS = {
    "dim": "foreground-muted",
    "handover": "foreground",
    "arrival": "foreground",
    "faint": "foreground-disabled",
    "accent": "text-primary",
    "key": "text-accent",
    "good": "text-success",
    "bad": "text-error",
    "warn": "text-warning",
    "note": "text-secondary",
    "foe": "text-error",
}
_PAPERS = {
    "chosen": "block-cursor-blurred-background",
    "hover": "block-hover-background",
    "foes": "foes-background",
}
# For Textual's own themes, some or all of which lack these.
DEFAULTS = {
    "foreground-disabled": "ansi_default",
    "foes-background": "transparent",
}


def _theme(name: str, paper: str, ink: str, bar: str, **colours: str) -> Theme:
    variables = {(_INKS | _PAPERS)[word]: colour for word, colour in colours.items()}
    variables |= {"input-cursor-background": colours["key"], "input-cursor-foreground": paper}
    return Theme(
        name,
        dark=name == "dark",
        background=paper,
        foreground=ink,
        surface=paper,
        panel=bar,
        primary=colours["accent"],
        secondary=colours["note"],
        accent=colours["key"],
        success=colours["good"],
        warning=colours["warn"],
        error=colours["bad"],
        variables=variables,
    )


# Each colour keeps its contrast among 256.
# fmt: off
THEMES = (
    _theme(
        "dark", "#171a18", "#dedacb", "#242926", dim="#939a8f", faint="#566157",
        accent="#97cf8c", key="#e6c06a", good="#97cf8c", bad="#f58a7c", warn="#eeae5c",
        note="#86c1cf", chosen="#333a34", hover="#262c28", foes="#2b2221",
    ),
    _theme(
        "light", "#faf7ee", "#262a26", "#e9eae5", dim="#666b63", faint="#a3a89c",
        accent="#226b2c", key="#8a5200", good="#226b2c", bad="#b3261e", warn="#9a5300",
        note="#17627a", chosen="#dde0da", hover="#ecebe2", foes="#fbeae4",
    ),
)
# fmt: on
NAMES = (*(theme.name for theme in THEMES), *BUILTIN_THEMES)


@cache
def text_style(words: str) -> str:
    """Textual's style for words such as "good bold chosen". The last colour wins."""
    names = words.split()
    inks = [f"${_INKS[name]}" for name in names if name in _INKS]
    papers = [f"on ${_PAPERS[name]}" for name in names if name in _PAPERS]
    effects = [name for name in names if name not in _INKS and name not in _PAPERS]
    return " ".join((*effects, *inks[-1:], *papers[-1:]))
