"""The programs that are timed, and the checks that they did what was asked."""

import shlex
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmark.terminal import ENTER, Terminal
from rules.model.party import Fight
from saves.home import Home

TGH = str(Path(sys.executable).with_name("tgh"))
D20 = (sys.executable, "-c", "import d20; print(d20.roll('3d6'))")
_BARE = (sys.executable, "-c", "from benchmark.bare import Bare; Bare().run()")
_MOST_QUESTIONS = 8


class Change(NamedTuple):
    command: str
    key: str  # the one that saves, and is timed
    lead: str = ""  # those before it


CHANGES = {
    "attack": Change('attack "{who}" "{foe}"', "a"),
    "hurt": Change('damage "{who}" 1', ENTER, "-1"),
    "wait": Change("wait", "w"),
    "undo": Change("undo", "z"),
    "next": Change("next", " "),
}
USUAL_KEYS = ("attack", "wait", "undo", "next")


def cold(command: Sequence[str], home: Path) -> float:
    with Terminal(command, home) as terminal:
        seconds = terminal.finished()
        terminal.require(terminal.text.strip(), "some output")
        return seconds


def unasked(words: Sequence[str], home: Path) -> float:
    """A cold verb that would ask something at a terminal, and so takes its defaults."""
    return cold(("sh", "-c", 'exec "$@" --yes </dev/null', "sh", TGH, *words), home)


class Bare(Terminal):
    def __init__(self, home: Path) -> None:
        super().__init__(_BARE, home)
        self.first_frame, self._count = self.painted("one more"), 0

    def key(self) -> float:
        self._count += 1
        return self.press(" ", f"Count {self._count}")


class Disk:
    """A home folder's party, as another process finds it."""

    def __init__(self, home: Path) -> None:
        save = Home(home).last()
        assert save
        self.home, self.save = home, save

    @property
    def fight(self) -> Fight:
        fight = self.save.load().fight
        assert fight
        return fight

    def command(self, change: Change) -> str:
        return change.command.format(who=self.fight.turn, foe=self.fight.foes[0].name)

    def checked(self, change: Change, make: Callable[[], tuple[float, Terminal]]) -> float:
        """The seconds that `make` reports, if its change is both saved and shown."""
        before = self.save.path.read_bytes(), self.save.log(20)
        seconds, terminal = make()
        log = self.save.log(20)
        terminal.require((self.save.path.read_bytes(), log) != before, f"{change.command} to save")
        roll = isinstance(terminal, App) and log[-1].roll  # which the app puts in columns
        said = roll.doing if roll else log[-1].text
        news = "Undid" if change.command == "undo" else said[:30]
        terminal.require(news in terminal.text, f"to see {news!r}")
        return seconds

    def by_shell(self, change: Change) -> float:
        words = shlex.split(self.command(change))

        def make() -> tuple[float, Terminal]:
            with Terminal((TGH, *words, "--yes"), self.home) as terminal:
                return terminal.finished(), terminal

        return self.checked(change, make)


class App(Terminal):
    def __init__(self, home: Path) -> None:
        super().__init__((TGH,), home)
        self.first_frame = self.painted("? help")
        self.disk = Disk(home)

    def by_keys(self, change: Change) -> float:
        return self._make(change, change.lead, change.key)

    def by_bar(self, change: Change) -> float:
        return self._make(change, f":{self.disk.command(change)}", ENTER)

    def type(self, keys: str) -> None:
        """Untimed, and over only when the app has caught up."""
        self.press(keys, keys[1:])

    def _make(self, change: Change, lead: str, key: str) -> float:
        def make() -> tuple[float, Terminal]:
            if lead:
                self.type(lead)
            seconds = self.press(key)
            # If the rules ask something, it is the last answer that saves.
            for _ in range(_MOST_QUESTIONS):
                if "esc cancel" in self.lines[-1]:
                    seconds = self.press(ENTER)
            return seconds, self

        return self.disk.checked(change, make)
