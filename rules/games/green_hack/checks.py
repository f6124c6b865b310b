"""The d20 test: at or under a stat, and at or over any HD. Odds and rolls share one `grade`."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.base.dice import Term
from rules.base.reports import Odds, Roll, Shown, Tone
from rules.engine.circumstances import How
from rules.engine.game import Play
from rules.mechanics.creatures import conditions
from rules.model.profile import Sourced, applying

_D20 = Term(1, 20, 1)
CRITICAL, FAILURE, FUMBLE = 21, 0, -1


class Check(NamedTuple):
    target: int
    floor: int = 1
    edge: int = 0  # 1 for Advantage, -1 for Disadvantage
    kind: str = ""  # an "attack" can be critical, and a "defence" fails on 20
    low_die: bool = False
    note: str = ""  # why it has an edge
    criticals: int = 1  # how many of the highest hits are critical
    to_hd: str = ""  # "at least" or "over", if a foe's HD sets the floor

    @property
    def top(self) -> int:
        return min(self.target, 19 if self.kind == "defence" else 20)

    @property
    def chance(self) -> float:
        return _chance(self)

    @property
    def odds(self) -> Odds:
        return Odds(self.floor, self.top, self.chance)

    @property
    def wide_criticals(self) -> str:
        """`critical on 12-13`, where more than the usual one number is."""
        low = max(self.floor, self.top - self.criticals + 1)
        return f"critical on {low}-{self.top}" if low < self.top else ""

    def grade(self, roll: int) -> int:
        """Higher is better: a critical, the higher success, a failure, then a 20."""
        if self.floor <= roll <= self.top:
            return CRITICAL if self.kind == "attack" and roll > self.top - self.criticals else roll
        return FUMBLE if roll == 20 else FAILURE

    def kept(self, rolls: Sequence[int]) -> int:
        if not self.edge:
            return rolls[0]
        if self.low_die:
            return min(rolls) if self.edge > 0 else max(rolls)
        # Of two failures the higher is the better, since an owlbear hugs on a low one.
        ranked = sorted(rolls, key=lambda roll: (self.grade(roll), roll))
        return ranked[-1] if self.edge > 0 else ranked[0]


@lru_cache(maxsize=1024)
def _chance(check: Check) -> float:
    faces = range(1, 21)
    throws = [(a, b) for a in faces for b in (faces if check.edge else (1,))]
    return sum(check.grade(check.kept(rolls)) > FAILURE for rolls in throws) / len(throws)


class Result(NamedTuple):
    grade: int
    roll: int  # 0 when the outcome was stated, or needed no roll
    dice: str = ""  # as the log writes them
    need: str = ""  # which gives away a foe's HD
    rolls: tuple[int, ...] = ()
    check: Check | None = None

    @property
    def shown(self) -> str:
        return f"{self.dice}{self.need}"

    @property
    def passed(self) -> bool:
        return self.grade > FAILURE

    def record(
        self, doing: str, outcome: str, heard: str, shown: Shown = "dice", extent: str = ""
    ) -> Roll:
        words = _wording(self.check) if self.check else _NO_ROLL
        need, note, faces = words.window, words.notes, words.faces
        passed, rolls = self.grade > FAILURE, self.rolls
        return Roll(
            doing, outcome, passed, rolls, self.roll, 20, need, heard, shown, extent, note, faces
        )


class _Wording(NamedTuple):
    """What a check needs, for each place that says so."""

    asked: str
    logged: str
    own: str  # without the foe's HD
    edge: str
    window: str
    notes: str
    faces: tuple[int, int] | None  # the lowest and highest that pass


_NO_ROLL = _Wording("", "", "", "", "always", "", None)


def _own_need(check: Check) -> str:
    best = check._replace(floor=1)
    if not best.chance:
        return "cannot succeed"
    if not check.to_hd:
        return f"needs {best.odds}"
    return f"needs {best.top} or under, and {check.to_hd} the foe's HD"


def _edge_text(check: Check) -> str:
    if not check.edge:
        return ""
    if check.edge > 0:
        return f"Advantage: the {'lower' if check.low_die else 'better'} die counts"
    return f"Disadvantage: the {'higher' if check.low_die else 'worse'} die counts"


@lru_cache(maxsize=1024)
def _wording(check: Check) -> _Wording:
    notes = "; ".join(filter(None, (check.note, check.wide_criticals)))
    note = f" ({notes})" if notes else ""
    own, edge = _own_need(check), _edge_text(check)
    if not check.chance:
        never = f"cannot succeed{note}"
        return _Wording(never, f"{never},", own, edge, "never", notes, None)
    window, faces = check.odds.window, (check.floor, check.top)
    asked, logged = f"needs {check.odds}{note}", f"needs {window}{note},"
    return _Wording(asked, logged, own, edge, window, notes, faces)


def make(play: Play, check: Check, why: str, who: str = "", heard: str = "") -> Result:
    """`who` is the character who rolls. Their player is asked in the words of `heard`, if any."""
    words = _wording(check)
    terms = (_D20, _D20) if check.edge else (_D20,)
    rolls = play.port.throw(
        terms, why, words.asked, play.unprompted, who, heard, "", words.own, words.edge
    )
    if isinstance(rolls, bool):
        return Result(int(rolls), 0, "[stated] ", words.logged, (), check)
    roll = check.kept(rolls)
    return Result(check.grade(roll), roll, f"{rolls} ", words.logged, tuple(rolls), check)


def floor_for(play: Play, hd: int) -> int:
    return max(1, hd + 1 if "beat-hd" in play.game.house else hd)


def auras(play: Play) -> list[Sourced]:
    """What the foes who can fight do to every test."""
    if not play.aura_foes:
        return []
    hostile = conditions.fighters(play, play.aura_foes)
    monsters = {play.foe(name).id: play.profile(name).monster for name in hostile}
    return [(monster.name, m) for monster in monsters.values() for m in monster.aura]


def build(
    play: Play,
    name: str,
    score: int,
    to: Collection[str],
    how: How,
    foe: str = "",
    tags: Collection[str] = (),
    hd: int = 0,
    kind: str = "",
    edges: Iterable[tuple[str, str]] = (),
) -> Check:
    """A character's test of `score`, with all that bears on the words in `to`."""
    profile = play.profile(name)
    modifiers = list(profile.modifiers)
    outside = auras(play)
    if foe in play.creatures:
        facing = play.profile(foe)
        tags = (*tags, *facing.tags)
        outside += [(facing.monster.name, modifier) for modifier in facing.monster.imposes]
    reasons: dict[str, list[str]] = {"advantage": [], "disadvantage": [], "": []}
    for source, modifier in applying(modifiers + outside, (*to, "test"), tags):
        reasons[modifier.edge].append(source)
        # What always adds to a stat or to AC is in `score` already.
        counted = not modifier.when and any(w in to and w.isupper() for w in modifier.to)
        if not counted or (source, modifier) in outside:
            score += modifier.bonus
    for edge, reason in edges:
        reasons[edge].append(reason)
    if how.adv:
        reasons["advantage"].append("called")
    if how.dis:
        reasons["disadvantage"].append("called")
    if how.background:
        reasons["advantage"].append("background")
    if play.game.burden(play.character(name)).excess:
        reasons["disadvantage"].append("encumbered")
    sign = bool(reasons["advantage"]) - bool(reasons["disadvantage"])
    word = "advantage" if sign > 0 else "disadvantage"
    why = ", ".join(dict.fromkeys(reason for reason in reasons[word] if reason != "called"))
    note = f"{word.title()}{f': {why}' if why else ''}" if sign else ""
    low_die = "low-die-advantage" in play.game.house
    wider = applying(modifiers + outside, ("critical",), tags) if kind == "attack" else ()
    criticals = 1 + sum(modifier.bonus for _, modifier in wider)
    floor = floor_for(play, how.hd or hd)
    to_hd = ("over" if "beat-hd" in play.game.house else "at least") * bool(how.hd or hd)
    return Check(score + how.bonus, floor, sign, kind, low_die, note, criticals, to_hd)


def stat_check(
    play: Play,
    name: str,
    stat: str,
    how: How,
    foe: str = "",
    tags: Collection[str] = (),
    hd: int = 0,
    also: Collection[str] = (),
) -> Check:
    score = play.profile(name).score(stat)
    return build(play, name, score, (stat, "save", *also), how, foe, tags, hd)


def log_result(
    play: Play,
    result: Result,
    doing: str,
    verdict: str,
    tone: Tone,
    heard: str,
    shown: Shown = "dice",
) -> None:
    """The players read `heard` in place of `doing`, or nothing if it is empty."""
    players = heard and f"{heard}: {'' if shown == 'outcome' else result.dice}{verdict}"
    roll = result.record(doing, verdict, heard, shown)
    play.say_roll(roll, f"{doing}: {result.shown} {verdict}", tone, players)


def announce(
    play: Play, name: str, check: Check, doing: str, heard: str = "", shown: Shown = "dice"
) -> Result:
    """Make a test and log it, as in `Pim tests DEX: [7] needs 1-16, passes`.

    The players read `heard`, if given, in place of `doing`.
    """
    result = make(play, check, doing, name, heard)
    verdict = "passes" if result.passed else "fails"
    tone: Tone = "good" if result.passed else "bad"
    log_result(play, result, doing, verdict, tone, heard or doing, shown)
    return result
