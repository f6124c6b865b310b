"""Figures and capitals that can be read from across a table, drawn with half blocks."""

import unicodedata
from functools import lru_cache

from screens.widgets.spans import Line, Span

# Each glyph is five dots high. A column of spaces parts it from the next.
_FONT = {
    "0123456789+-/#!' ": """
        ### .#. ### ### #.# ### ### ### ### ### ... ... ..# .#.#. # # .
        #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# .#. ... ..# ##### # # .
        #.# .#. ### .## ### ### ### ..# ### ### ### ### .#. .#.#. # . .
        #.# .#. #.. ..# ..# ..# #.# ..# #.# ..# .#. ... #.. ##### . . .
        ### ### ### ### ..# ### ### ..# ### ### ... ... #.. .#.#. # . .
    """,
    "ABCDEFGHIJKLM": """
        .#. ##. .## ##. ### ### .### #.# ### ..# #.# #.. #...#
        #.# #.# #.. #.# #.. #.. #... #.# .#. ..# #.# #.. ##.##
        ### ##. #.. #.# ##. ##. #.## ### .#. ..# ##. #.. #.#.#
        #.# #.# #.. #.# #.. #.. #..# #.# .#. #.# #.# #.. #...#
        #.# ##. .## ##. ### #.. .##. #.# ### .#. #.# ### #...#
    """,
    "NOPQRSTUVWXYZ": """
        #..# .##. ##. .##. ##. .## ### #.# #.# #...# #.# #.# ###
        ##.# #..# #.# #..# #.# #.. .#. #.# #.# #...# #.# #.# ..#
        #.## #..# ##. #..# ##. .#. .#. #.# #.# #.#.# .#. .#. .#.
        #..# #..# #.. #.#. #.# ..# .#. #.# #.# ##.## #.# .#. #..
        #..# .##. #.. .#.# #.# ##. .#. ### .#. #...# #.# .#. ###
    """,
}
_GLYPHS = {
    letter: dots.split()[at :: len(letters)]
    for letters, dots in _FONT.items()
    for at, letter in enumerate(letters)
}
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


@lru_cache(maxsize=128)
def _rows(text: str, double: bool) -> tuple[str, ...]:
    letters = [
        c for c in unicodedata.normalize("NFD", text.upper()) if not unicodedata.combining(c)
    ]
    if not all(letter in _GLYPHS for letter in letters):
        return ()
    dots = [".".join(_GLYPHS[letter][y] for letter in letters) for y in range(5)]
    if double:
        return tuple(row.replace("#", "██").replace(".", "  ") for row in dots)
    dots.insert(0, "." * len(dots[0]))
    pairs = zip(dots[::2], dots[1::2], strict=True)
    return tuple("".join(_HALVES[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs)


def large(text: str, style: str = "", width: int = 999, height: int = 3) -> list[Line]:
    """Five lines if there is room, or else three. None if it is too wide, or in another script."""
    for double in (True, False) if height >= 5 else (False,):
        rows = _rows(text, double)
        if rows and len(rows[0]) <= width and len(rows) <= height:
            return [[Span(row, style)] for row in rows]
    return []
