"""What a fight shows to the whole table: whose go it is, who is next, and the latest roll."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal

from rules.base.reports import Line as LogLine
from screens.widgets.large_type import large
from screens.widgets.latest_roll import RollCard, latest_in
from screens.widgets.panels import set_titles
from screens.widgets.rows import Rows
from screens.widgets.spans import Line, Span, clip, fit, folded, width_of

_NEXT_WIDTH = 16  # the least, for those who come next
_MOST_NEXT = 40


class Go(NamedTuple):
    round: int  # 0 before initiative
    name: str
    coming: Sequence[str]
    foes: Collection[str]


def round_title(round_: int, name: str, is_foe: bool) -> Line:
    go = Span(f" {clip(name, 30)}'s go" * bool(name), "bad" if is_foe else "key")
    return [Span(f"Round {round_}" if round_ else "Encounter"), go]


def _name_lines(name: str, tone: str, width: int, height: int) -> list[Line]:
    """A name that is too long keeps its first word, and any number."""
    first, *rest = name.split()
    short = " ".join([first, *(word for word in rest[-1:] if word.isdigit())])
    chip = [[], [Span(f" {clip(name, width - 2)} ", f"{tone} bold reverse")]]
    return large(name, tone, width, height) or large(short, tone, width, height) or chip


def _banner_lines(go: Go, width: int, height: int) -> list[Line]:
    is_foe = go.name in go.foes
    tone = "bad" if is_foe else "key" if go.name else "faint"
    lines = _name_lines(go.name or "Ready", tone, width, height)
    lines = [[]] * ((height - len(lines) + 1) // 2) + lines + [[]] * height
    taken, after = max(map(width_of, lines)) + 4, list[Line]()
    if go.coming and width - taken >= _NEXT_WIDTH:
        taken = max(taken, width - 2 * _NEXT_WIDTH)
        names = [Span(f"┃{n}", "foe") if n in go.foes else Span(n) for n in go.coming[:_MOST_NEXT]]
        after = [[Span("Then", "dim")], *folded(names, width - taken - 2, height - 1)]
    after += [[]] * height
    return [[*fit(lines[y], min(taken, width)), *after[y]] for y in range(height)]


class Spotlight(Horizontal):
    def __init__(self) -> None:
        super().__init__()
        self.banner, self.card = Rows("go"), RollCard()

    def compose(self) -> ComposeResult:
        yield from (self.banner, self.card)

    def show(self, go: Go, log: Sequence[LogLine], height: int) -> None:
        self.styles.height = height
        is_foe = go.name in go.foes
        side = [Span(" FOE ", "bad bold reverse")] * is_foe
        set_titles(self.banner, round_title(go.round, go.name, is_foe), side)
        self.banner.show(lambda width: _banner_lines(go, width, height - 2))
        self.card.update(latest_in(log), height)
