"""The manual's screenshots and the README's recording: the real app, played by keys on one seed."""

import asyncio
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rich.segment import Segment
from rich.style import Style

from screens.theme import THEMES
from tgh_tui.app import TghApp
from tgh_tui.launch import demo_session
from tools.svg import Frame, svg

_THEME = THEMES[0]
_USUAL, _LARGE = (80, 24), (104, 36)
# Each picture's game and size, and the keys that lead to it from the demo.
_STILLS = {
    "table": ("green-hack", _USUAL, "1"),
    "fight": ("green-hack", _USUAL, "d a"),
    "shop": ("green-hack", _USUAL, "3 down space down down space down down down space"),
    "plan": ("green-hack", _USUAL, "1 down percent_sign down down"),
    "compare": ("ace", _USUAL, "1 ampersand"),
    "new-character": ("green-hack", _USUAL, "n space right"),
    "sheet": ("green-hack", (140, 45), "] 2"),
    "forecast": ("ace", _USUAL, "F"),
}
# The keys of each frame, what they do, and the seconds for which it shows.
_RECORDING = (
    ("", "A fight in the demo: each row has the odds against the chosen foe", 3),
    ("a", "Brann attacks", 2.2),
    ("space", "passes the go", 1.2),
    ("d a", "With real dice, it says what the roll needs", 2.4),
    ("9 space 1 4 enter 6 enter", "and you type what they show", 2.4),
    ("d space", "The foes' go", 1.4),
    ("O", "They all attack, with one question for the whole lot", 2.6),
    ("enter", "lets the blows land", 3),
    ("] 2", "Each character has a sheet", 3.2),
    ("7", "The adventure is your own Markdown", 3.2),
)


async def _screens(
    game: str, size: tuple[int, int], steps: Sequence[str], exploring: bool = False
) -> list[list[list[Segment]]]:
    """What is on the screen after each step's keys."""
    found = []
    with TemporaryDirectory() as folder:
        session = demo_session(Path(folder), game, exploring)
        app = TghApp(session, seed=1)
        async with app.run_test(size=size) as pilot:
            for keys in steps:
                await pilot.press(*keys.split())
                await pilot.pause(0.1)
                while any(not worker.is_finished for worker in app.workers):
                    await pilot.pause(0.05)
                await pilot.pause()
                with app._context():
                    behind = app._background_screens
                    update: Any = app.screen._compositor.render_update(True, behind)
                found.append([[part for strip in row for part in strip] for row in update.strips])
        session.close()
    return found


def _caption(keys: str, words: str, width: int) -> list[Segment]:
    plain = Style(color=_THEME.foreground, bgcolor=_THEME.background)
    cap = plain + Style(color=_THEME.accent, bold=True, reverse=True)
    line = [Segment(" ", plain)]
    for key in keys.split():
        line += [Segment(f" {key} ", cap), Segment(" ", plain)]
    return Segment.adjust_line_length([*line, Segment(words, plain)], width, plain)


def recording() -> str:
    steps = [keys for keys, _, _ in _RECORDING]
    screens = asyncio.run(_screens("green-hack", _LARGE, steps, exploring=True))
    frames = [
        Frame([*rows, [], _caption(keys, words, _LARGE[0])], seconds)
        for rows, (keys, words, seconds) in zip(screens, _RECORDING, strict=True)
    ]
    return svg(frames, str(_THEME.background), "A round of a fight in tgh")


def pictures() -> Iterator[tuple[str, str]]:
    """Each one's name, and its SVG."""
    yield "play", recording()
    for name, (game, size, keys) in _STILLS.items():
        (rows,) = asyncio.run(_screens(game, size, [keys]))
        yield name, svg([Frame(rows)], str(_THEME.background), f"tgh: {name}")
