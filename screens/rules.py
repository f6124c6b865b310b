"""The Rules: an instant search, which opens on whatever was selected."""

from collections.abc import Sequence
from typing import Any

from rules import reference
from rules.reports import Option
from screens.browser import TYPING_HINTS, Browser
from screens.desk import Desk
from screens.view import Hint
from screens.widgets.lines import Line, Span, beside, box, left, more, prose
from screens.widgets.picker import Picker
from screens.widgets.sections import document

_TEXT_WIDTH = 96


class Rules(Browser):
    help = (
        "Every rule, class, item, spell and monster. A ruling is ours and not the book's, and "
        "gives its reason. The left and right arrows scroll a long page."
    )

    def __init__(self, desk: Desk) -> None:
        self.index = Picker(search=self._found, id="index")
        super().__init__(desk, self.index)
        self.scroll, self._page = 0, 0
        self._open: object = None

    def _found(self, text: str, _: Sequence[Option]) -> list[Option]:
        articles = reference.search(self.desk.play.game, text)
        return [Option(f"{article.name}/{article.kind}", article) for article in articles]

    def restock(self) -> None:
        self.index.offer(())

    def opened(self, subject: str) -> None:
        super().opened(subject)
        self.stock()
        self.index.clear()
        self.index.go_to(lambda option: subject and option.value.id == subject)
        self.index.top = self.index.at - 5

    def subject(self) -> str:
        return ""

    def draw(self, width: int, height: int) -> list[Line]:
        self.stock()
        first = max(32, min(48, width // 3))

        def cells_of(option: Option, room: int) -> Line:
            kind = f" {option.value.kind}"
            return [
                Span(left(option.value.name, room - len(kind))),
                Span(kind, "warn" if kind == " ruling" else "dim"),
            ]

        rows = [
            self.search_line(first - 4, "search the rules"),
            *self.index.draw(first - 4, height - 3, True, cells_of),
        ]
        index = box("Rules", rows, first, height, foot=self.index.more, lit=True)
        if self.index.current is None:
            return beside(
                index,
                box(
                    "",
                    prose("Nothing matches. Try fewer letters.", width - first - 4, "dim"),
                    width - first,
                    height,
                ),
            )
        article, self._page = self.index.current.value, height - 3
        if article is not self._open:
            self._open, self.scroll = article, 0
        lines = document(article.body(), min(_TEXT_WIDTH, width - first - 4))
        self.scroll = max(0, min(self.scroll, len(lines) - height + 2))
        shown = range(self.scroll, self.scroll + height - 2)
        foot = (
            [Span(more(shown, len(lines)), "dim", ("right", None))]
            if len(lines) > len(shown)
            else []
        )
        return beside(
            index,
            box(article.name, lines[self.scroll :], width - first, height, article.kind, foot),
        )

    def hints(self) -> Sequence[Hint]:
        if self.typing:
            return (TYPING_HINTS[0], ("enter", "read"), TYPING_HINTS[2])
        return (
            "search",
            ("up", "choose"),
            ("left", "scroll the page"),
            ("table", "back to the table"),
        )

    def act(self, action: str, argument: Any = None) -> bool:
        if action in ("left", "right"):
            self.scroll += self._page if action == "right" else -self._page
            return True
        return super().act(action, argument)


SCREEN = Rules
