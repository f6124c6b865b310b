"""The latest roll in a place of its own: the die, what it needed, and what came of it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.base.quantities import TURN
from rules.base.reports import Line as LogLine
from rules.base.reports import Roll
from screens.widgets.large_type import large
from screens.widgets.panels import set_titles
from screens.widgets.rows import Rows
from screens.widgets.spans import (
    Line,
    Span,
    at_most,
    cells,
    centred,
    clip,
    fit,
    flow,
    prose,
    width_of,
    wrap,
)

HEIGHT = 5  # with its border
_TITLE_MARGIN = 3  # by which a title on the border is narrower than a line inside it
_TRACK = 20  # cells, each a face of a d20
_LARGEST_FROM = 52  # the width at which the die may be twice the size


class Latest(NamedTuple):
    roll: Roll
    tone: str
    others: Sequence[LogLine]  # each roll of its action, if there were several
    sequel: Sequence[LogLine]  # what followed from it
    is_old: bool


def roll_tone(line: LogLine) -> str:
    """Good or bad for the party. A blow that does nothing is neither."""
    return line.tone or "note"


def _last_roll_in_force(log: Sequence[LogLine]) -> int | None:
    """Its place in the log, which keeps the actions that players have taken back."""
    takers: set[str] = set()
    found = None
    for at in range(len(log) - 1, -1, -1):
        line = log[at]
        if found is None and line.roll:
            found = at
        if line.follows:
            continue
        if line.takes_back:
            takers.add(line.by)
        elif line.by in takers:
            takers.remove(line.by)
            found = None
        elif found is not None:
            break
    return found


def latest_in(log: Sequence[LogLine], now: int = 0) -> Latest | None:
    """`now` is the clock, which a wait or a rest leaves well past its own line in the log."""
    at = _last_roll_in_force(log)
    if at is None:
        return None
    start = next((n for n in range(at, -1, -1) if not log[n].follows), 0)
    end = next((n for n in range(at + 1, len(log)) if not log[n].follows), len(log))
    rolled = [n for n in range(start, end) if log[n].roll]
    # A result from a table, such as Out of Action, matters more than the quivers that follow it.
    rolled = [n for n in rolled if (each := log[n].roll) and not each.need] or rolled
    line, at = log[rolled[-1]], rolled[-1]
    assert line.roll
    is_old = max(now, log[-1].clock) - line.clock >= TURN
    is_old |= any(each.tone == "arrival" for each in log[end:])  # it was about other foes
    first = at + bool(line.roll.outcome or line.roll.extent)  # an amount is told by its own line
    last = at + 1 if is_old else end  # "is Out of Action" may no longer be true of an old one
    sequel = [each for each in log[first:last] if each.tone != "handover"]
    others = [log[n] for n in rolled] if len(rolled) > 1 else ()
    return Latest(line.roll, "dim" if is_old else roll_tone(line), others, sequel, is_old)


def _verdict(latest: Latest) -> Span:
    outcome = latest.roll.outcome.upper().rstrip(".")
    return Span(outcome and f" {outcome} ", f"{latest.tone} bold reverse")


def _wrapped(words: Span, width: int) -> list[Line]:
    """A verdict stays one block, with its margins."""
    pad = " " * words.text.startswith(" ")
    texts = wrap(words.text.strip(), width - 2 * len(pad))
    longest = max(map(cells, texts)) if pad else 0
    return [[Span(f"{pad}{text:{longest}}{pad}", words.style)] for text in texts]


def _split_title(doing: str, width: int) -> tuple[str, str]:
    """What fits on the border, and the rest. A foe's number stays with its name."""
    if cells(doing) <= width:
        return doing, ""
    title, *others = wrap(doing, width - 1)
    rest = " ".join(others)
    if rest[:1].isdigit() and " " in title:
        title, name = title.rsplit(" ", 1)
        rest = f"{name} {rest}"
    return f"{title}…", rest


def _need(roll: Roll) -> str:
    words = {"": roll.extent, "always": "needs no roll", "never": "cannot succeed"}
    return roll.extent or words.get(roll.need, f"needs {roll.need}")


def summary_line(latest: Latest) -> Line:
    """For where there is only a border to write on."""
    die = Span(f"{latest.roll.kept} " * bool(latest.roll.dice), f"{latest.tone} bold")
    roll = latest.roll
    need = _need(roll) if roll.need or roll.extent else roll.doing
    about = f" {need}" if roll.outcome else roll.extent or roll.doing
    return [die, _verdict(latest), Span(about.rstrip(), "dim")]


def _track(latest: Latest) -> Line:
    """The die's faces from low to high: those that succeed, and those that it showed."""
    roll = latest.roll
    if not (roll.dice and roll.window):
        return []
    count = min(_TRACK, roll.sides)

    def place(face: int) -> int:
        return (face - 1) * count // roll.sides

    low, high = map(place, roll.window)
    track = [Span("━", "dim") if low <= at <= high else Span("·", "faint") for at in range(count)]
    for face in roll.dice:
        track[place(face)] = Span("○", "dim")
    track[place(roll.kept)] = Span("●", f"{latest.tone} bold")
    return track


def _tally(rolls: Sequence[LogLine], width: int) -> Line:
    """The last so many that fit."""
    line: Line = []
    for each in reversed(rolls):
        assert each.roll
        tick = ("✓" if each.roll.passed else "✗") * bool(each.roll.need or not each.roll.kept)
        mark = Span(f"{tick}{each.roll.kept or ''} ", roll_tone(each))
        if width_of([mark, *line]) > width - 2:
            return [Span("… ", "dim"), *line]
        line.insert(0, mark)
    return line


def _in_brief(line: LogLine) -> str:
    """The players' wording, which is shorter, unless it calls someone by another name."""
    names, known = (set(re.findall(r"\w+", text)) for text in (line.players or "", line.text))
    is_disguised = any(word.istitle() for word in names - known)
    return line.text if is_disguised else line.players or line.text


def _card_lines(latest: Latest, rest_of_title: str, width: int, height: int) -> list[Line]:
    roll = latest.roll
    is_largest = height >= 6 and width >= _LARGEST_FROM
    figure = str(roll.kept) if roll.dice else "-"
    die = large(figure, latest.tone, width - 14, 5 if is_largest else 3)
    die = die or [[Span(figure, f"{latest.tone} bold")]]
    margin = max(width_of(die[0]), 14 if is_largest else 7)
    room = max(4, width - margin - 2)
    verdict, need = _verdict(latest), _need(roll)
    if latest.sequel and cells(f"{verdict.text} {need}") > room:  # which would cost it a line
        need = need.removeprefix("needs ") if roll.need[:1].isdigit() else need
    words = [verdict, Span(need, "dim" if latest.is_old else "bold")]
    lines = [
        part
        for line in flow([span for span in words if span.text], room, " ")
        for part in ([line] if width_of(line) <= room else _wrapped(line[0], room))
    ]
    sequel = []
    for each in latest.sequel:
        text = each.text if len(each.text) <= room else _in_brief(each)
        sequel += prose(text, room, "dim" if latest.is_old else each.tone)
    kept_free = len(sequel) if len(lines) + len(sequel) <= height else 1 if latest.others else 2
    if rest_of_title and len(lines) + kept_free < height:
        style = "dim" if latest.is_old else "accent bold"
        lines.insert(0, [Span(clip(rest_of_title, room), style)])
    picture = _tally(latest.others, room) if latest.others else _track(latest)
    if picture and width_of(picture) <= room and len(lines) + kept_free < height:
        lines.append(picture)
    lines = at_most(lines + sequel, height)
    above = (height - len(die) + is_largest) // 2
    die = [*[[]] * above, *die, *[[]] * height]
    lines = [*[[]] * min(above + (len(lines) < 3), height - len(lines)), *lines, *[[]] * height]
    return [[*fit(centred(die[y], margin, -1), margin + 2), *lines[y]] for y in range(height)]


class RollCard(Rows):
    _shown: object = ()

    def update(self, latest: Latest | None, height: int = HEIGHT) -> None:
        if (latest, height) == self._shown:
            return
        self._shown, self.styles.height = (latest, height), height
        if latest is None:
            set_titles(self, "Latest roll")
            self.show(lambda width: [[], *prose("The next roll is shown here.", width, "dim")])
            return

        def draw(width: int) -> list[Line]:
            title, rest = _split_title(latest.roll.doing, width - _TITLE_MARGIN)
            set_titles(self, [Span(title, "dim" * latest.is_old)], latest.roll.note)
            return _card_lines(latest, rest, width, height - 2)

        self.show(draw)
