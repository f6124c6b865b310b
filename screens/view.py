"""What screens and dialogs have in common."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from screens.widgets.lines import Line, Span, box, cells, clamp, padded, prose
from screens.widgets.picker import STEPS

if TYPE_CHECKING:
    from screens.desk import Desk

Hint = str | tuple[str, str]  # an action, with a label if not its own
# As actions. The End key is "bottom", since "end" ends a fight.
MOVES = {"bottom" if key == "end" else key: by for key, by in STEPS.items()}
TABS = {"tab": "following", "shift+tab": "previous"}


def stepped(names: Sequence[str], name: str, by: int) -> str:
    """The name so many places on, stopping at either end."""
    at = names.index(name) if name in names else 0
    return names[clamp(at + by, 0, len(names) - 1)]


def cycled(names: Sequence[str], name: str, by: int) -> str:
    """The name so many places on, going round."""
    return names[(names.index(name) + by) % len(names)]


def hinted(text: str) -> list[Hint]:
    """From "hurt, enter: buy", the most wanted first: the footer shows as many as fit."""
    parts = (part.partition(": ") for part in text.split(", "))
    return [(action, label) if label else action for action, _, label in parts]


class View:
    """One of the numbered screens."""

    help = ""
    enough = 0  # rows, if it has no use for more: a tall terminal shows the party under it

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def hints(self) -> Sequence[Hint]:
        return ()

    def opened(self, subject: str) -> None:
        """`subject` is the id of the entry that was selected on the screen just left."""

    def act(self, action: str, argument: Any = None) -> bool:
        """True if the action meant something here."""
        return False

    def typed(self, key: str) -> bool:
        """True if someone is typing here, so that the key must fire nothing."""
        return False

    def paste(self, text: str) -> bool:
        return False

    def context(self) -> dict[str, Any]:
        """What is selected, by the names of the verbs' arguments."""
        return {}

    def subject(self) -> str:
        character = self.desk.character
        return character.classes[0] if character else ""

    def empty(
        self, title: str, text: str, offers: Sequence[tuple[str, str]], width: int, height: int
    ) -> list[Line]:
        """An empty screen names the keys that fill it."""
        inner = min(width - 4, 56)
        lines = [*prose(text, inner), []]
        keys = [self.desk.keymap.key(action) for action, _ in offers]
        for key, (action, label) in zip(keys, offers, strict=True):
            gap = " " * (3 + max(map(cells, keys)) - cells(key))
            lines.append(
                [Span(key, "key bold", (action, None)), Span(gap + label, "", (action, None))]
            )
        margin = Span(" " * ((width - 4 - inner) // 2))
        above = padded([], (height - len(lines)) // 3)
        return box(title, above + [[margin, *line] for line in lines], width, height)

    def nobody(self, title: str, width: int, height: int) -> list[Line]:
        offers = (
            ("new", "Make a character, step by step"),
            ("random", "Make a random one, equipped and ready"),
            ("parties", "Open another party, or start one"),
            ("dice", "Roll your own dice, or let the app"),
            ("help", "See every key"),
        )
        text = "Nobody is here yet. Everything is saved as you go, and any change can be undone."
        return self.empty(title, text, offers, width, height)


class Dialog:
    """Drawn over the screen, at its foot unless it is `centred`."""

    centred = False
    work: Iterator[None] | None = None  # to be stepped through between keys

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def hints(self) -> Sequence[Hint]:
        return (("escape", "close"),)

    def key(self, key: str) -> None:
        raise NotImplementedError

    def click(self, action: str, argument: Any) -> None:
        self.key(self.desk.keymap.key(action))

    def paste(self, text: str) -> None:
        return

    def close(self) -> None:
        self.desk.dialogs.remove(self)
