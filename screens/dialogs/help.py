"""Help for whatever has the focus: what it is for, its commonest keys, and then every key."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from textual.app import ComposeResult
from textual.widgets import Static

from rules.base.text import capitalised
from screens.bases.dialog import ReadingDialog
from screens.keymap import key_text
from screens.keys import ACTIONS, CTRL_KEYS, GROUPS
from screens.state import AppState
from screens.widgets.bars import Hint, Key, hint_parts
from screens.widgets.panels import Page, TextPanel, set_titles
from screens.widgets.spans import Line, Span, left, prose, right

_COLUMN = 37  # the least


def _in_columns(title: str, keys: Sequence[tuple[str, str]], width: int) -> list[Line]:
    across = max(1, width // _COLUMN)
    lines: list[Line] = [[] for _ in range(ceil(len(keys) / across))]
    for at, (key, words) in enumerate(keys):
        words = left(f"  {words}", width // across - max(5, len(key)))
        lines[at % len(lines)] += [Span(right(key, 5), "key bold"), Span(words)]
    return [[Span(title, "accent bold")], *lines, []]


class HelpDialog(ReadingDialog):
    CSS_PATH = "help.tcss"

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.about, self.keys = Static(), TextPanel()
        self.page = Page(self.about, self.keys, id="page")

    def compose(self) -> ComposeResult:
        yield from (self.page, self.footer)

    def show(self, title: str, about: str, hints: Sequence[Hint]) -> None:
        set_titles(self.page, f"Help: {title}")
        self.keys.show(partial(self._key_lines, hints))
        self.page.scroll_y = 0
        self.about.update(about)
        self.open()

    def action_help(self) -> None:
        self.action_close()

    def _described(self, hint: Hint) -> tuple[str, str]:
        key, label, _ = hint_parts(hint, self.state.keymap)
        if isinstance(hint, Key):
            return key, capitalised(label)
        return key, ACTIONS[hint].help if isinstance(hint, str) else capitalised(label)

    def _key_lines(self, hints: Sequence[Hint], width: int) -> list[Line]:
        state = self.state
        lines = _in_columns("Here", [self._described(hint) for hint in hints], width)
        labels = dict(h for h in hints if not isinstance(h, str | Key))
        for group, actions in GROUPS.items():
            # A key that does something else on this screen is listed only as that.
            usual = [a for a in actions if labels.get(a.id, "").lower() in a.help.lower()]
            lines += _in_columns(group, [self._described(a.id) for a in usual], width)
        always = [(key_text(key), ACTIONS[id].help) for id, key in CTRL_KEYS.items()]
        always += [("^c", "Copy what is selected, or quit"), ("^q", "Quit")]
        lines += _in_columns("Where letters search, too", always, width)
        more = (
            "^ means Ctrl. Click once to pick, and again to use; drag to select text. "
            f"Keys can be moved in {state.session.home.settings_file.name}."
        )
        return lines + prose(f"{more}\n\n{state.play.book.about.notice}", width, "dim")
