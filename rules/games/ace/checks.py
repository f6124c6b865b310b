"""The two rolls: a d20 plus a bonus to reach a number, and d100 at or under a chance."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.base.dice import Term
from rules.base.errors import Refused
from rules.base.reports import Odds, Option, Roll, Shown, Tone
from rules.engine.circumstances import How, Test
from rules.engine.game import Play
from rules.games.ace import numbers

LUCK_TARGET = 20
_BOOK_NAMES = {"Stealth": ("hide",), "Climb": ("climb walls",), "Hear": ("hear noise",)}
_ELSEWHERE = {
    "adv": "Advantage",
    "dis": "Disadvantage",
    "hd": "HD floor",
    "background": "backgrounds",
    "behind": "backstab",
    "close": "penalty for shooting close",
    "sunder": "sundering",
    "interpose": "interposing",
}


class Check(NamedTuple):
    sides: int
    low: int
    high: int
    bonus: int = 0  # which is counted in `low`

    def passes(self, roll: int) -> bool:
        return self.low <= roll <= self.high

    @property
    def chance(self) -> float:
        return sum(map(self.passes, range(1, self.sides + 1))) / self.sides

    @property
    def window(self) -> str:
        return f"{max(1, self.low)}+" if self.sides == 20 else f"1-{self.high}"

    @property
    def odds(self) -> Odds:
        return Odds(max(1, self.low), None if self.sides == 20 else self.high, self.chance)


def to_reach(target: int, bonus: int) -> Check:
    return Check(20, target - bonus, 20, bonus)


@lru_cache(maxsize=256)
def _wording(check: Check) -> tuple[tuple[Term], str, str]:
    need = f"needs {check.odds}" if check.chance else "cannot succeed"
    return (Term(1, check.sides, 1),), need, check.window


def make(
    play: Play,
    who: str,
    check: Check,
    doing: str,
    verdicts: tuple[str, str],
    tones: tuple[Tone, Tone],
    heard: str,
    shown: Shown,
    meets_ac: bool = False,
) -> bool:
    """Roll it and log it. Each pair is for a failure, then a success.

    The players read `heard` in place of `doing`, or with none the whole line.
    """
    terms, need, window = _wording(check)
    roller = play.player_of(who)
    own_need = f"needs the foe's AC, once tgh has added your {check.bonus:+}" if meets_ac else need
    rolls = play.port.throw(terms, doing, need, play.unprompted, roller, heard, "", own_need)
    if isinstance(rolls, bool):
        passed, kept, die = rolls, 0, "[stated]"
    else:
        passed, kept, die = check.passes(rolls[0]), rolls[0], str(rolls)
    faces = (max(1, check.low), check.high) if check.low <= check.high else None
    verdict, dice = verdicts[passed], (kept,) if kept else ()
    roll = Roll(
        doing, verdict, passed, dice, kept, check.sides, window, heard or doing, shown, window=faces
    )
    players = f"{heard}: {'' if shown == 'outcome' else f'{die} '}{verdict}" if heard else None
    play.say_roll(roll, f"{doing}: {die} needs {window}, {verdict}", tones[passed], players)
    return passed


def announce(play: Play, name: str, check: Check, what: Test) -> bool:
    hostile = play.is_hostile(name)
    tones: tuple[Tone, Tone] = ("good", "bad") if hostile else ("bad", "good")
    shown: Shown = "outcome" if hostile else "dice" if what.against else "need"
    doing, heard = f"{name} tests {what}", f"{name} tests {what.name}"
    return make(play, name, check, doing, ("fails", "passes"), tones, heard, shown)


def require_own_rules(play: Play, how: How) -> None:
    for field, rule in _ELSEWHERE.items():
        if getattr(how, field):
            advice = ", or --ac N for an attack" if field == "hd" else ""
            raise Refused(
                f"{play.book.about.title} has no {rule}. Use --bonus N, as in --bonus -2{advice}."
            )


def luck(play: Play, name: str, tags: Sequence[str] = (), bonus: int = 0) -> Check:
    return to_reach(LUCK_TARGET, numbers.luck(play.game, play[name], tags).value + bonus)


def check_for(play: Play, name: str, test: Test, how: How) -> Check:
    what, against = test.name, how.against or test.against
    if what == "LUCK":
        facing = play.profile(against).tags if against in play.creatures else ()
        return luck(play, name, (against, *facing), how.bonus)
    chance = numbers.skills(play.game, play.character(name))[what.lower()].value + how.bonus
    return Check(100, 1, min(99, max(1, chance)))


def options(play: Play, name: str) -> list[Option]:
    modifiers = play.profile(name).modifiers
    tags = dict.fromkeys(tag for _, m in modifiers if "LUCK" in m.to for tag in m.when)
    tests = [Test("LUCK"), *(Test("LUCK", tag) for tag in tags)]
    if name in play.roster:
        tests += [
            Test(skill.name) for skill in numbers.skills(play.game, play.character(name)).values()
        ]
    return [
        Option(
            str(what),
            what,
            str(check_for(play, name, what, How()).odds),
            _BOOK_NAMES.get(what.name, ()),
            exact=bool(what.against),
        )
        for what in tests
    ]
