"""Plan: a character, class or pairing, level by level, over a chart."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Vertical

from rules.base.text import percent
from rules.engine.port import Question
from rules.mechanics.characters import builds
from rules.verbs.building import plan_of
from rules.verbs.call import Call
from rules.views import building_report as words
from rules.views.comparisons import tenths
from rules.views.plans import Prospect
from screens.bases.what_if import WhatIfDialog
from screens.state import AppState
from screens.widgets.bars import Hint, Key
from screens.widgets.panels import set_titles
from screens.widgets.rows import Rows
from screens.widgets.spans import Line, Span, cells, clamp, fit, left, prose, right, row

# Each chart's values, and how one is written.
_CHARTS: dict[str, tuple[Callable[[Prospect], float], Callable[[float], str]]] = {
    "HP": (lambda at: at.hp.likely, tenths),
    "Hit": (lambda at: at.hit.chance, percent),
    "Defend": (lambda at: at.defend, percent),
    "Damage": (lambda at: at.damage, tenths),
}
_AXIS, _DETAILS_WIDTH = 5, 50
_LEAST_CHART, _TALLEST_CHART, _NARROWEST_CHART = 4, 12, 28
_OTHER_ROWS = 10  # of the screen, besides the levels and the chart's bars
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WORDS = ("Foe", "Slots", "Brings")  # the columns that are not aligned as numbers


class PlanDialog(WhatIfDialog):
    CSS_PATH = "plan.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "next_chart(1)"),
        Binding("shift+tab", "next_chart(-1)"),
        Binding("]", "next_build(1)", id="following"),
        Binding("[", "next_build(-1)", id="previous"),
        *WhatIfDialog.BINDINGS,
    ]
    HELP_TITLE = "the plan"
    HELP = (
        "Each level to come, with today's gear and average rolls. [b]Hit[/] is the chance that an "
        "attack lands, [b]Defend[/] the chance that a foe's does not, and [b]Dmg[/] a round's "
        "average damage, with misses and criticals counted. [b]w[/] plans anyone else, or a "
        "class. It changes nothing."
    )

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.head, self.table, self.foot = Rows("head"), Rows("levels"), Rows("foot")
        self.box = Vertical(self.head, self.table, self.foot, id="what-if", classes="box lit")
        self.at, self.chart = 0, "HP"

    def show(self, call: Call) -> None:
        asked, play = self.arguments_of(call), self.state.play
        asked["who"] = asked["who"] or self.who or builds.options(play)[0].value
        self.try_out(**asked)
        self.at = 0
        self.open()

    def work_out(self, game: str = "", **asked: Any) -> None:
        self.plan = plan_of(self.state.play, **asked)
        self.columns = words.plan_table(self.plan)
        self.widths = {name: max(map(cells, (name, *c))) for name, c in self.columns.items()}
        self.at = min(self.at, len(self.plan.levels) - 1)

    def usual_hd(self) -> int:
        return self.plan.levels[self.at].foe_hd

    def _cells(self, texts: Sequence[str]) -> Line:
        return [
            Span(
                f"{(left if name in _WORDS else right)(text, width)}  ",
                {"Brings": "note", "Lvl": "bold", "Foe": "dim"}.get(name, ""),
            )
            for text, (name, width) in zip(texts, self.widths.items(), strict=True)
        ]

    def _head(self, width: int) -> list[Line]:
        basis = [self.changes_span(), Span(f"{words.plan_basis(self.plan)}.", "dim")]
        against = [Span("Against ", "dim"), Span(self.plan.against, "", "foe")]
        header = [Span(f"  {''.join(span.text for span in self._cells([*self.columns]))}", "dim")]
        return [basis, against, header]

    def _levels(self, width: int) -> list[Line]:
        return [
            row(
                [Span("▶ " if at == self.at else "  ", "accent"), *self._cells(texts)],
                width,
                at == self.at,
                f"level({at})",
            )
            for at, texts in enumerate(zip(*self.columns.values(), strict=True))
        ]

    @property
    def _chart_rows(self) -> int:
        """The chart takes what the levels leave."""
        spare = self.app.size.height - _OTHER_ROWS - len(self.plan.levels)
        return clamp(spare, _LEAST_CHART, _TALLEST_CHART)

    def _chart(self, width: int) -> list[Line]:
        value_of, text_of = _CHARTS[self.chart]
        room, rows = width - _AXIS - 1, self._chart_rows
        start = clamp(self.at - room + 1, 0, len(self.plan.levels))
        levels = self.plan.levels[start : start + room]
        top = 1.0 if text_of is percent else max(map(value_of, self.plan.levels)) or 1.0
        thick = min(5, room // len(levels))
        gap = " " * (thick > 2)
        tabs = [
            Span(
                f" {name} ", "accent bold reverse" if name == self.chart else "", f"chart({name!r})"
            )
            for name in _CHARTS
        ]
        lines = [tabs]
        for y in reversed(range(rows)):
            label = {rows - 1: text_of(top), 0: "0"}.get(y, "")
            line = [Span(f"{right(label, _AXIS - 1)}│", "dim")]
            for at, level in enumerate(levels, start):
                eighths = clamp(round(value_of(level) / top * rows * 8) - 8 * y, 0, 8)
                tone = "key" if at == self.at else "accent"
                line.append(
                    Span(_EIGHTHS[eighths] * (thick - len(gap)) + gap, tone, f"level({at})")
                )
            lines.append(line)
        first, last = str(levels[0].level), str(levels[-1].level) * (len(levels) > 1)
        axis = f"{left('Lvl', _AXIS)}{first}{right(last, thick * len(levels) - len(first + gap))}"
        return [*lines, [Span(axis, "dim")]]

    def _details(self, width: int) -> list[Line]:
        at = self.plan.levels[self.at]
        spread = f"{at.hp.least} to {at.hp.most}" if at.hp.least < at.hp.most else str(at.hp.most)
        numbers = "  ".join(f"{n.name} {n.shown}" for n in at.numbers[:3])
        attacks = f"{tenths(at.attacks)} attack{'s' * (at.attacks != 1)}"
        lines = [
            [Span(f"Level {at.level}", "bold"), Span(f"  HP {spread}  {numbers}")],
            [Span(f"{attacks} a round, hits {at.hit}")],
        ]
        if len(at.gains) > 2:
            return lines + prose(", ".join(gain.name for gain in at.gains), width, "note")
        for gain in at.gains:
            lines += prose(f"{gain.name}: {gain.text}", width, "note")
        return lines

    def _foot(self, width: int) -> list[Line]:
        room = max(_NARROWEST_CHART, width - _DETAILS_WIDTH)
        chart, details = self._chart(room), self._details(width - room - 1)
        if len(details) > len(chart):
            details[len(chart) - 1] = [
                span for line in details[len(chart) - 1 :] for span in (*line, Span(" "))
            ]
        details += [[]] * len(chart)
        beside = ([*fit(a, room), Span(" "), *b] for a, b in zip(chart, details, strict=False))
        return [[Span("─" * width, "faint")], *beside]

    def draw(self) -> None:
        title = [Span("Plan "), Span(words.plan_title(self.plan), "", "who")]
        set_titles(self.box, title, "nothing is saved")
        self.foot.styles.height = self._chart_rows + 3
        self.box.styles.max_height = len(self.plan.levels) + self._chart_rows + _OTHER_ROWS - 2
        self.head.show(self._head)
        self.table.show(self._levels, self.at)
        self.foot.show(self._foot)

    def hints(self) -> Sequence[Hint]:
        own = (Key("w", "who"), Key("f", "foe"), Key("left", "HD"), *self.change_hints())
        return (Key("up", "level"), *own, Key("tab", "chart"))

    def action_move(self, by: int) -> None:
        self.action_level(self.at + by)

    def action_level(self, at: int) -> None:
        self.at = clamp(at, 0, len(self.plan.levels) - 1)
        self.draw()

    def action_chart(self, name: str) -> None:
        self.chart = name
        self.draw()

    def action_next_chart(self, by: int) -> None:
        names = list(_CHARTS)
        self.action_chart(names[(names.index(self.chart) + by) % len(names)])

    def _plan_for(self, who: str) -> None:
        self.try_out(who=who, change=[], to=None)

    def action_next_build(self, by: int) -> None:
        names = [option.value for option in builds.options(self.state.play)]
        at = names.index(self.plan.name) if self.plan.name in names else 0
        self._plan_for(names[(at + by) % len(names)])

    def action_who(self) -> None:
        options = [o._replace(exact=False) for o in builds.options(self.state.play)]
        self.ask(Question("choose", "Plan whom?", options), self._plan_for)
