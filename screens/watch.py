"""The players' window. It is given only the players' view, so it has nothing to leak."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.screen import Screen

from rules.base.quantities import day_and_time, span
from rules.base.reports import Line as LogLine
from rules.base.reports import Roll
from rules.base.text import capitalised
from rules.engine.game import Burden
from rules.engine.players_names import without_number
from rules.views.creatures import SlotLevel
from rules.views.journal import SeenJournalLine
from rules.views.players import (
    PlayersView,
    SeenAlly,
    SeenCharacter,
    SeenFight,
    SeenFoe,
    SeenItem,
    SeenLine,
)
from rules.views.roster import RosterRow
from rules.views.states import State
from screens.widgets.bars import Bar
from screens.widgets.happenings import Happenings
from screens.widgets.latest_roll import HEIGHT
from screens.widgets.meters import hp_bar
from screens.widgets.panels import Page, TextPanel, set_titles
from screens.widgets.roster import Roster
from screens.widgets.spans import Line, Span, at_most, cells, clip, fit, prose, spread, wrap
from screens.widgets.spotlight import Go, Spotlight

_ROOM_FOR_BOTH = 36  # rows, for a fight and the text that was read aloud
_JOURNAL_LINES = 4
_HEALTH = {"unhurt": 3, "hurt": 2, "badly hurt": 1}  # of those who stand, in thirds


def _light(item: SeenItem) -> State:
    lasts = f" ~{span(item.seconds_of_light)}" if item.seconds_of_light else ""
    return State("light", item.name + lasts, "good")


def _roster_row(seen: SeenCharacter | SeenAlly) -> RosterRow:
    states = [State("fallen", capitalised(seen.status), "bad")] if seen.status != "up" else []
    for effect in sorted(seen.effects, key=lambda effect: not effect.helpless):  # lest it be cut
        lasts = f" {span(effect.seconds_left)}" if effect.seconds_left else ""
        states.append(State("effect", effect.name + lasts, "warn" if effect.helpless else "note"))
    if isinstance(seen, SeenAlly):
        states += map(_light, seen.lights)
        return RosterRow(seen.name, seen.title, seen.hp, seen.max_hp, seen.status == "dead", states)
    states += [State("load", "Encumbered", "warn")] * seen.encumbered
    states += (_light(item) for item in seen.items if item.lit)
    pairs = enumerate(zip(seen.slots, seen.max_slots, strict=True), 1)
    return RosterRow(
        seen.name,
        seen.title,
        seen.hp,
        seen.max_hp,
        seen.status == "dead",
        states,
        ac=seen.ac,
        to_hit=tuple(seen.to_hit.values()),
        burden=Burden(seen.load),
        slots=[SlotLevel("", level, *pair) for level, pair in pairs],
    )


def _log_line(line: SeenLine) -> LogLine:
    seen, roll = line.roll, None
    if seen:
        numbers = (seen.passed, seen.dice, seen.kept, seen.sides, seen.need)
        roll = Roll(seen.doing, seen.outcome, *numbers, extent=seen.extent, window=seen.window)
    return LogLine(
        line.clock,
        line.text,
        line.tone,
        follows=line.follows,
        roll=roll,
        by=line.by,
        takes_back=line.takes_back,
    )


def _is_held(foe: SeenFoe) -> bool:
    return any(effect.helpless for effect in foe.effects)


def _foe_lines(fight: SeenFight, width: int, height: int) -> list[Line]:
    """A line each. With too many, only names and bars, from whoever's go it is.

    One that is alone of its kind comes early.
    The helpless and then the fallen come last, so that they are the first to be cut off.
    """
    foes, is_crowded = fight.foes, len(fight.foes) > height

    def text(foe: SeenFoe) -> str:
        if is_crowded:
            return foe.name + "*" * bool(foe.effects)
        about = [foe.health, *(effect.name for effect in foe.effects)]
        if foe.health in _HEALTH and cells(f"{foe.name}: {', '.join(about)}") + 4 > width:
            del about[0]  # which the bar shows too
        return f"{foe.name}: {', '.join(about)}" if about else foe.name

    longest = max((cells(text(foe)) for foe in foes), default=0)
    is_roomy = 2 * len(foes) < height and longest + 18 <= width
    bar = 15 if is_roomy else 3
    each = min(width, longest + bar + 2)
    across = width // each if is_crowded else 1
    if len(foes) > across * height:
        at = next((at for at, foe in enumerate(foes) if foe.name == fight.turn), 0)
        kinds = Counter(without_number(foe.name) for foe in foes)

        def rank(foe: SeenFoe) -> tuple[bool, bool, bool]:
            stands_out = foe.name == fight.turn or kinds[without_number(foe.name)] == 1
            return foe.health not in _HEALTH, _is_held(foe), not stands_out

        foes = sorted(foes[at:] + foes[:at], key=rank)
    entries = []
    for foe in foes:
        tone = "foe bold" if foe.health in _HEALTH else "dim"
        words = Span(f" {text(foe)} ", "bad bold reverse" if foe.name == fight.turn else tone)
        entries.append(fit([*hp_bar(_HEALTH.get(foe.health, 0), 3, bar, True), words], each))
    if (more := len(entries) - across * height) > 0:
        entries[-more - 1 :] = [[Span(f"… {more + 1} more", "dim")]]
    if is_roomy:
        return [line for entry in entries for line in ([], entry)]
    starts = range(0, len(entries), across)
    return [[span for entry in entries[at : at + across] for span in entry] for at in starts]


def _journal_lines(latest: Sequence[SeenJournalLine], width: int, height: int) -> list[Line]:
    """The newest that fit."""
    lines: list[Line] = []
    for entry in reversed(latest):
        parts = enumerate(wrap(entry.text, width - 2))
        more = [[Span("  " if at else "· ", "dim"), Span(part)] for at, part in parts]
        if lines and len(lines) + len(more) > height:
            break
        lines[:0] = more
    return at_most(lines, height)


class WatchScreen(Screen[None], inherit_bindings=False):
    CSS_PATH = "watch.tcss"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,escape", "app.quit")]

    def __init__(self, view: PlayersView | None) -> None:
        super().__init__()
        self.view = view
        self.top_bar, self.bottom_bar = Bar("top"), Bar("bottom")
        self.spotlight, self.roster, self.happenings = Spotlight(), Roster(), Happenings()
        self.side, self.waiting = TextPanel("side"), TextPanel("waiting")
        self.aloud = TextPanel()
        self.scene = Page(self.aloud, id="scene", classes="box")

    def compose(self) -> ComposeResult:
        yield from (self.top_bar, self.waiting, self.spotlight, self.roster, self.scene)
        yield Horizontal(self.side, self.happenings, id="below")
        yield self.bottom_bar

    def on_resize(self) -> None:
        self.show(self.view)

    def on_mount(self) -> None:
        quit_ = [Span("q", "key bold", "app.quit"), Span(" quit ", "", "app.quit")]
        self.bottom_bar.show(
            lambda width: [spread([Span(" Player view, read-only", "dim")], quit_, width)]
        )
        self.waiting.show(lambda width: prose("Waiting for the party.", width, "dim"))
        self.show(self.view)

    def show(self, view: PlayersView | None) -> None:
        self.view, ready = view, bool(view and view.characters)
        self.set_class(not ready, "waiting")
        aloud = "\n\n".join(view.read_aloud) if view and ready else ""
        crowded = view and view.fight and self.size.height < _ROOM_FOR_BOTH
        self.scene.display = bool(aloud) and not crowded
        self.aloud.show(lambda width: prose(aloud, width, "italic"))
        if view is None or not ready:
            self.top_bar.show(lambda width: [])
            return
        fight, log = view.fight, [*map(_log_line, view.log)]
        foes = [foe.name for foe in fight.foes] if fight else []
        turn = (fight.turn or "The GM") if fight and fight.round else ""  # who may be unseen
        tone = "bad" if turn in foes else "key"
        start = [Span(f" {clip(turn, 30)}'s go ", f"{tone} bold reverse")] * bool(turn)
        order = fight.order if fight else []
        at = order.index(turn) if turn in order else None
        coming = order if at is None else order[at + 1 :] + order[:at]
        held = {f.name for f in fight.foes if _is_held(f)} if fight else ()
        coming = [name for name in coming if name not in held]  # the go passes over them
        start += [Span(f"{' ›' * (at is not None)} {' › '.join(coming)} ", "dim")] * bool(coming)
        clock = [Span(f" {day_and_time(view.clock)} ", "bold")]
        self.top_bar.show(lambda width: [spread(start, clock, width)])

        width, free = self.size.width, self.size.height - 2
        tall = 0 if not fight or free < 20 or width < 76 else HEIGHT + 3 * (free >= 36)
        self.spotlight.display = bool(tall)
        if fight and tall:
            self.spotlight.show(
                Go(fight.round, turn, () if at is None else coming, foes), log, tall
            )
        rows = [*map(_roster_row, view.characters), *map(_roster_row, view.summoned)]
        headings = ("Class", "AC", *view.characters[0].to_hit)
        free -= tall
        free -= self.roster.show(rows, headings, turn, max(4, free - (10 if fight else 7)))
        set_titles(self.roster, view.party)
        if self.scene.display:
            self.scene.styles.height = said = min(len(wrap(aloud, width - 5)) + 2, free // 2)
            free -= said

        self.side.display = bool(fight or view.journal)
        self.side.set_class(bool(fight), "foes")
        if fight:
            standing = sum(foe.health in _HEALTH for foe in fight.foes)
            title = [
                Span("Foes", "bad"),
                Span(f" Round {fight.round}" * bool(fight.round and not tall)),
            ]
            set_titles(self.side, title, f"{standing} standing")
            self.side.show(lambda width: _foe_lines(fight, width, max(1, free - 2)))
        elif latest := view.journal[-_JOURNAL_LINES:]:
            set_titles(self.side, "Journal")
            self.side.show(lambda width: _journal_lines(latest, width, free - 2))
        self.happenings.log_panel.know([row.name for row in rows], foes)
        self.happenings.log_panel.stamped = not fight
        self.happenings.log_panel.show(log)
        self.happenings.show_roll(
            () if tall else log, view.clock, width // (1 + self.side.display), free
        )
