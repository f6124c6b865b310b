"""Compare: two to four side by side, or one beside a changed copy."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Vertical

from rules.base.errors import Refused
from rules.engine.port import Question
from rules.mechanics.characters import builds
from rules.verbs.building import comparison_of
from rules.verbs.call import Call
from rules.views import building_report as words
from rules.views.comparisons import MOST, Measure
from screens.bases.what_if import WhatIfDialog
from screens.state import AppState
from screens.widgets.bars import Hint, Key
from screens.widgets.panels import set_titles
from screens.widgets.rows import Rows
from screens.widgets.spans import Line, Span, left, wrap

_LABELS, _WIDEST, _WIDEST_BOX = 15, 34, 130
_TONES = {"": "", "better": "good", "worse": "bad", "other": "note"}


class CompareDialog(WhatIfDialog):
    CSS_PATH = "compare.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "first(1)"),
        Binding("d", "only_differences"),
        *WhatIfDialog.BINDINGS,
    ]
    HELP_TITLE = "the comparison"
    HELP = (
        "Each column is marked against the first: ▲ is better, ▼ worse, and ≠ just different. "
        "[b]w[/] ticks up to four characters or classes, [b]c[/] sets the first beside a changed "
        "copy, and [b]Tab[/], or a click on a name, puts another first. It changes nothing."
    )

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.head, self.table = Rows("head"), Rows("measures")
        self.box = Vertical(self.head, self.table, id="what-if", classes="box lit")
        self.only_differences = False

    def _unasked(self) -> list[str]:
        """Whoever is selected, and then the party; with no party to speak of, classes."""
        play = self.state.play
        party = list(dict.fromkeys(filter(None, (self.who, *play.active))))
        return party if len(party) > 1 else [o.value for o in builds.options(play)]

    def show(self, call: Call) -> None:
        asked = self.arguments_of(call)
        who = builds.split_names(self.state.play, asked["who"])
        who = who or self._unasked()[: 1 if asked["change"] else MOST]
        self.try_out(**asked | {"who": who})
        self.table.jump_to(0)
        self.open()

    def work_out(self, who: Sequence[str] = (), game: str = "", **asked: Any) -> None:
        alone = len(who) == 1 and not asked["change"]  # so the copy is as yet unchanged
        self.comparison = comparison_of(self.state.play, [*who] * (2 if alone else 1), **asked)

    def usual_hd(self) -> int:
        return self.comparison.foe_hd

    def _column(self, width: int) -> int:
        return min(_WIDEST, (width - _LABELS) // len(self.comparison.names))

    def _head(self, width: int) -> list[Line]:
        basis = Span(words.comparison_basis(self.comparison), "", "foe")
        names = [
            Span(f"  {left(name, self._column(width) - 2)}", "accent bold", f"first({at})")
            for at, name in enumerate(self.comparison.names)
        ]
        return [
            [self.changes_span(), Span("Against ", "dim"), basis],
            [Span(" " * _LABELS), *names],
        ]

    def _measure_lines(self, measure: Measure, column: int) -> list[Line]:
        quiet = "" if any(measure.differences) else "dim"
        breakable = (
            re.sub("/(?=[A-Z])", "/ ", t) if len(t) > column - 3 else t for t in measure.shown
        )
        texts = (wrap(text or "-", max(8, column - 3)) for text in breakable)
        return [
            [
                Span(left("" if y else measure.name, _LABELS), quiet or "bold"),
                *(
                    Span(
                        left(f"{words.MARKS[kind] * (not y):1} {text}", column),
                        _TONES[kind] or quiet,
                    )
                    for text, kind in zip(pieces, measure.differences, strict=True)
                ),
            ]
            for y, pieces in enumerate(zip_longest(*texts, fillvalue=""))
        ]

    def _measures(self, width: int) -> list[Line]:
        shown = [
            m for m in self.comparison.measures if any(m.differences) or not self.only_differences
        ]
        lines = [line for m in shown for line in self._measure_lines(m, self._column(width))]
        return lines or [[Span("Nothing differs. c tries a change.", "dim", "change")]]

    def draw(self) -> None:
        set_titles(self.box, "Compare", words.LEGEND)
        # As high as all the rows need, so that it holds still when some are left out.
        column = self._column(min(self.app.size.width, _WIDEST_BOX) - 4)
        rows = sum(len(self._measure_lines(m, column)) for m in self.comparison.measures)
        self.box.styles.max_width, self.box.styles.max_height = _WIDEST_BOX, rows + 4
        self.head.show(self._head)
        self.table.show(self._measures)

    def hints(self) -> Sequence[Hint]:
        rows = Key("d", "all rows" if self.only_differences else "differences")
        own = (Key("w", "who"), *self.change_hints(), Key("f", "foe"), rows)
        return (*own, Key("tab", "first"), Key("up", "scroll"))

    def action_move(self, by: int) -> None:
        bottom = len(self.table.lines) - self.table.container_size.height
        self.table.jump_to(min(bottom, self.table.scroll_offset.y + by))

    def action_only_differences(self) -> None:
        self.only_differences = not self.only_differences
        self.table.jump_to(0)
        self.redraw()

    def action_first(self, at: int) -> None:
        who = self.asked["who"]
        self.try_out(who=[*who[at:], *who[:at]])

    def try_out(self, **changes: Any) -> None:
        if changes.get("change") and "who" not in changes:
            changes["who"] = self.asked["who"][:1]
        super().try_out(**changes)

    def action_who(self) -> None:
        def chosen(who: Sequence[str]) -> None:
            if not who:
                raise Refused("Tick from one to four, with Space.")
            self.try_out(who=list(who), change=[])

        options = [o._replace(exact=False) for o in builds.options(self.state.play)]
        ticked = tuple(
            o.value for name in self.comparison.names for o in options if o.label == name
        )
        question = Question(
            "several", "Compare whom?", options, most=MOST, chosen=tuple(dict.fromkeys(ticked))
        )
        self.runner.ask(question, chosen)
