"""The figures as one Markdown table, and the page that keeps them."""

import os
import platform
import re
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from benchmark.terminal import ROOT
from rules.engine.registry import printed_book

PAGE = ROOT / "docs" / "performance.md"
_MARK = "<!-- results -->"


class Figure(NamedTuple):
    measure: str
    game: str  # empty if it is the same for all
    goal: str
    text: str
    met: bool


def ratio(
    measure: str, game: str, goal: float, ours: float, peer: float, note: str = "", unit: str = "ms"
) -> Figure:
    """`ours` and `peer` are seconds, or bytes."""
    scale = {"ms": 1000, "KB": 1e-3, "MB": 1e-6}[unit]
    text = f"{ours / peer:.2f}x ({ours * scale:.1f} / {peer * scale:.1f} {unit}) {note}"
    return Figure(measure, game, f"{goal:g}x", text.strip(), ours / peer <= goal)


def table(figures: Iterable[Figure], games: list[str]) -> str:
    cells: dict[tuple[str, str], dict[str, str]] = {}
    for measure, game, goal, text, met in figures:
        cells.setdefault((measure, goal), {})[game] = text if met else f"**missed:** {text}"
    rows = [
        ["Measure", "Goal", *(printed_book(game).about.title for game in games)],
        ["---"] * (2 + len(games)),
    ]
    for head, row in cells.items():
        shared = [row[""], *["the same"] * (len(games) - 1)] if "" in row else []
        rows.append([*head, *(shared or [row.get(game, "") for game in games])])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    versions = ", ".join(f"{name} {version(name)}" for name in ("tgh", "textual", "d20"))
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GB, "
        f"{platform.system()}; Python {platform.python_version()}, {versions}."
    )


def write(results: str) -> None:
    before, _, after = PAGE.read_text(encoding="utf-8").split(_MARK)
    PAGE.write_text(f"{before}{_MARK}\n{results}\n{_MARK}{after}", encoding="utf-8")
