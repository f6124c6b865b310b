"""A player's undo: of their own latest action, for as long as nothing rests on it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from rules.base.errors import Refused
from rules.base.reports import Line
from rules.engine.secrecy import Censor
from rules.model.differences import CREATURE_LISTS, Path, changed_paths, overlap, taken_back
from rules.model.party import Character, Creature, Party
from rules.views.players import players_log
from saves.history.entries import Entry
from saves.history.timeline import Timeline
from saves.save import Save

MOST_STEPS = 100  # how far back in the party's history it may be
_WRITING = frozenset(("notes", "background"))
_BELONGINGS = _WRITING | {"copper", "items"}
# A change to any other field of a creature, such as its level, bears on all that it does next.
_LOCAL = _BELONGINGS | {"hp", "effects", "facing", "recharging", "slots_spent", "seen"}
_GO: tuple[Path, ...] = (("fight", "turn"), ("fight", "round"))
_ORDER = ("fight", "turn", "before", "after", "begun")


class _Step(NamedTuple):
    lines: list[Line]
    paths: list[Path]  # what it changed


class _Action(NamedTuple):
    """A player's step, with what would rest on it."""

    before: Party
    after: Party
    lines: list[Line]
    bears_on: list[Path]  # a later change to any of these
    sways: list[str]  # a later roll by or against any of these
    came_or_went: set[str]  # any later mention of these
    passed_the_go: bool


def _creatures(party: Party) -> Iterator[tuple[Path, Creature]]:
    for key in CREATURE_LISTS:
        for creature in getattr(party, key):
            yield (*["fight"] * (key == "foes"), key, creature.name), creature


def _held(creature: Creature) -> set[tuple[str, bool, bool]]:
    items = getattr(creature, "items", ())
    return {(item.name, item.in_use, item.lit) for item in items if item.in_use or item.lit}


def _swayed_rolls(lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if line.roll and line.roll.outcome and line.roll.is_swayed]


def _weighed(by: str, before: Party, after: Party, lines: list[Line]) -> _Action:
    paths = list(changed_paths(before, after))
    bears_on, sways = list(paths), []
    rolled = is_timely = bool(_swayed_rolls(lines))
    for place, now in _creatures(after):
        was = before.named(now.name)
        fields = {p[len(place)] for p in paths if p[: len(place)] == place and p != place}
        is_whole = was is None or was.status != now.status or bool(fields - _LOCAL)
        # What came of a bare test is whatever the GM did to them next.
        if is_whole or (rolled and now.name == by and not paths):
            bears_on.append(place)
        if is_whole and place[0] == "fight":
            bears_on += [("fight", "morale_checks"), ("fight", "removed")]
        if "effects" in fields or (fields and not isinstance(now, Character)):
            bears_on.append((*place, "hp"))
        if rearmed := was is not None and _held(was) != _held(now):
            bears_on.append((*place, "items"))
        if is_whole or fields - _WRITING or (rolled and now.name == by):
            sways.append(now.name)
        is_timely |= is_whole or rearmed or bool(fields - _BELONGINGS)
    if is_timely:
        bears_on += [("clock",), *_GO]
    if any(path[0] == "fight" and path[-1] in _ORDER for path in paths):
        bears_on += [("fight",), *((key,) for key in CREATURE_LISTS)]  # whom the order may name
    came_or_went = {c.name for c in before.everyone} ^ {c.name for c in after.everyone}
    bears_on += [("fight",)] * bool(came_or_went)  # whose order lists them
    passed_the_go = any(path in _GO for path in paths)
    return _Action(before, after, lines, bears_on, sways, came_or_went, passed_the_go)


def _mentions(lines: Sequence[Line], names: Iterable[str], party: Party) -> bool:
    unless_named = Censor(dict.fromkeys(names, ""), (c.name for c in party.everyone))
    return not all(unless_named(line.text) for line in lines)


def _began_anothers_roll(action: _Action, by: str) -> bool:
    """Whether it passed the go, and another character rolled for what then fell due."""
    others = [character.name for character in action.after.characters if character.name != by]
    rolls = [line for line in action.lines if line.roll]
    return action.passed_the_go and _mentions(rolls, others, action.after)


def _objection(action: _Action, later: _Step) -> str:
    """Why the later step rests on the action, in the players' words; or nothing."""
    clashes = [path for path in later.paths if any(overlap(path, p) for p in action.bears_on)]
    if any(path in _GO for path in clashes):
        return "the go has passed"
    if ("fight",) in clashes:
        return "the fight is over" if action.after.fight else "a fight has begun"
    if ("clock",) in clashes:
        return "time has passed"
    is_swayed = _mentions(_swayed_rolls(later.lines), action.sways, action.after)
    if not (clashes or is_swayed or _mentions(later.lines, action.came_or_went, action.after)):
        return ""
    seen = players_log(later.lines)
    return f"something rests on it ({seen[0].text})" if seen else "something rests on it"


class OwnActions:
    """Reads each step of a save's history once, however many players ask."""

    def __init__(self, save: Save) -> None:
        self.save = save
        self._read_to = 0  # the time of the latest entry that has been read
        self._latest: dict[str, Entry] = {}  # by player, whether in force or not
        self._actions: dict[str, tuple[int, _Action]] = {}  # likewise, with its entry's time
        self._steps: dict[int, _Step] = {}  # by their entries' times

    def wording(self, by: str) -> str:
        """What `take_back` would undo, or nothing."""
        return "".join(self.save.recall(lambda timeline: [self._standing(timeline, by)[1]]))

    def take_back(self, by: str) -> tuple[Line, ...]:
        lines: list[Line] = []

        def reverse(party: Party) -> tuple[Party, Sequence[Line]]:
            action, seen = self._standing(self.save.timeline(), by)
            text, heard = (f"{by} takes back: {what}" for what in (action.lines[0].text, seen))
            lines[:] = [Line(party.clock, text, "warn", heard, by=by, takes_back=True)]
            return taken_back(party, action.before, action.after), lines

        self.save.change(reverse)
        return tuple(lines)

    def _catch_up(self, timeline: Timeline) -> None:
        if timeline.now.time == self._read_to:
            return
        entries = islice(timeline.file.newest_first(), MOST_STEPS)
        for entry in reversed(list(takewhile(lambda e: e.time > self._read_to, entries))):
            if entry.step and (lines := entry.step.lines) and lines[0].by:
                self._latest[lines[0].by] = entry
        self._read_to = timeline.now.time
        self._steps = dict(list(self._steps.items())[-2 * MOST_STEPS :])

    def _versions(self, timeline: Timeline, number: int) -> tuple[Party, Party]:
        before, after = (self.save.party_at(timeline, n) for n in (number - 1, number))
        if not (before and after):
            raise Refused("That cannot be taken back, since the history is damaged. Ask the GM.")
        return before, after

    def _step(self, timeline: Timeline, number: int) -> _Step:
        time = (timeline.entry_at(number) or Entry()).time
        if time not in self._steps:
            paths = changed_paths(*self._versions(timeline, number))
            self._steps[time] = _Step(timeline.lines_at(number), list(paths))
        return self._steps[time]

    def _standing(self, timeline: Timeline, by: str) -> tuple[_Action, str]:
        """Their action and its wording for them. Refuses if there is none to take back."""
        self._catch_up(timeline)
        entry = self._latest.get(by)
        in_reach = entry and 0 <= timeline.head - entry.head < MOST_STEPS
        in_force = entry and in_reach and timeline.entry_at(entry.head)
        if not (entry and in_force and in_force.time == entry.time):
            raise Refused(f"{by} has nothing to take back.")
        if self._actions.get(by, (0,))[0] != entry.time:
            before, after = self._versions(timeline, entry.head)
            self._actions[by] = (
                entry.time,
                _weighed(by, before, after, timeline.lines_at(entry.head)),
            )
        action = self._actions[by][1]
        if action.lines[0].takes_back:
            raise Refused("Only the latest action can be taken back, and it has been.")
        if _began_anothers_roll(action, by):
            raise Refused("That cannot be taken back now: someone else has rolled. Ask the GM.")
        lines = list(action.lines)
        for number in range(entry.head + 1, timeline.head + 1):
            later = self._step(timeline, number)
            if why := _objection(action, later):
                raise Refused(f"That cannot be taken back now: {why}. Ask the GM.")
            lines += [line._replace(players="") for line in later.lines if line.retraction]
        seen = players_log(lines, [character.name for character in action.after.characters])
        return action, seen[0].text if seen else "an action"
