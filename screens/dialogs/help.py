"""What this screen is for, and every key."""

from math import ceil

from screens.dialogs.pager import Pager
from screens.keys import ACTIONS, GROUPS, Action
from screens.widgets.lines import Line, Span, beside, fit, prose, right


class Help(Pager):
    def _entry(self, action: Action) -> Line:
        key = self.desk.keymap.keys[action.id]
        return [Span(right(key, 5), "key bold"), Span(f"  {action.help}")]

    def page(self, width: int) -> tuple[str, list[Line]]:
        desk, across = self.desk, max(1, width // 38)
        lines = prose(desk.view.help, width)
        for group, actions in GROUPS.items():
            keys = [fit(self._entry(action), width // across) for action in actions]
            depth = ceil(len(keys) / across)
            lines += [[], [Span(group, "accent bold")]]
            lines += beside(*(keys[at : at + depth] for at in range(0, len(keys), depth)))
        more = (
            f"The command bar ({desk.keymap.key('command')}) takes every verb of the shell, "
            "with no quotes: damage goblin 2 5. Click once to pick, and again to use. "
            f"Keys can be moved in {desk.session.home.settings_file.name}."
        )
        lines += [[], *prose(f"{more}\n\n{desk.play.book.about.notice}", width, "dim")]
        return f"Help: {ACTIONS[desk.screen].label}", lines
