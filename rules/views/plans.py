"""A build's prospects, level by level, worked out by the rules that play it at the table."""

import re
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.base import limits, names
from rules.base.errors import Refused
from rules.base.quantities import read_number
from rules.base.reports import Derived, Odds, Option
from rules.base.text import fold
from rules.engine.game import Game, Play
from rules.mechanics.characters import builds, casting, creation
from rules.mechanics.characters.builds import Build, HitPoints
from rules.mechanics.creatures import harm
from rules.model.entries import Monster
from rules.model.party import Fight

_LEAST_TOP, _FURTHER = 10, 5


class Opponent(NamedTuple):
    """With neither part, the typical foe of each level."""

    monster: Monster | None = None
    hd: int | None = None


class Gain(Struct, frozen=True):
    name: str
    text: str


class Prospect(Struct, frozen=True):
    """One level of a plan."""

    level: int
    hp: HitPoints
    numbers: tuple[Derived, ...]
    foe: dict[str, int]
    foe_hd: int
    hit: Odds
    defend: float  # the chance that one blow does not land
    attacks: float
    damage: float  # a round, on average
    slots: dict[str, tuple[int, ...]]
    xp: int | None
    gains: tuple[Gain, ...]


class Plan(Struct, frozen=True):
    name: str
    title: str
    is_real: bool
    gear: tuple[str, ...]  # what is worn and held
    against: str
    levels: tuple[Prospect, ...]


def read_opponent(play: Play, text: str) -> Opponent:
    if fold(text) in ("", "typical"):
        return Opponent()
    if dice := re.fullmatch(r"(?:hd ?)?([0-9]+)(?: ?hd)?", fold(text)):
        return Opponent(hd=read_number(dice[1], 1, limits.LEVEL))
    options = [Option(m.name, m, aliases=m.aliases) for m in play.book.monsters.values()]
    return Opponent(names.find(text, options, "creature").value)


def opponent_text(game: Game, opponent: Opponent) -> str:
    if opponent.monster:
        return opponent.monster.name
    return f"a foe of {opponent.hd} HD" if opponent.hd else str(game.part("planning").TYPICAL)


def _gains(game: Game, build: Build) -> tuple[Gain, ...]:
    character, level = build.character, build.character.level
    found = [Gain(f.name, f.text) for f in game.profile(character).features if f.level == level]
    word, earlier = game.spell_level_word, replace(character, level=level - 1)
    for class_ in game.profile(character).classes:
        before = game.slot_row(earlier, class_) if level > 1 else ()
        for rank, slots in enumerate(game.slot_row(character, class_), 1):
            if not slots or any(before[rank - 1 : rank]):
                continue
            spell_list = class_.spell_list
            spells = [s for s in game.book.spells.values() if s.list == spell_list]
            among = ", ".join(spell.name for spell in spells if spell.level == rank)
            found.append(Gain(f"{spell_list.title()} {word} {rank}", among))
    return tuple(found)


def prospect(game: Game, build: Build, opponent: Opponent) -> Prospect:
    character, planning = build.character, game.part("planning")
    play, name = builds.table_for(game, character), character.name
    hd = None if opponent.monster else opponent.hd or planning.typical_hd(character.level)
    foe = game.make_foe(play, opponent.monster or planning.plain_foe(), hd, None)
    foe = replace(foe, name=f"{name}'s foe")
    play.change_party(fight=Fight(foes=(foe,)))
    matchup = game.matchup(play, name, foe.name)
    hits = planning.round_of_hits(play, name, foe.name)
    return Prospect(
        level=character.level,
        hp=build.hp,
        numbers=tuple(game.numbers(character)),
        foe=planning.foe_numbers(play, foe.name),
        foe_hd=game.hd(foe),
        hit=matchup.hits,
        defend=1 - matchup.defence.chance if matchup.foe_rolls else matchup.defence.chance,
        attacks=planning.attacks_a_round(play, name),
        damage=sum(harm.past_immunity(matchup.immunity, amount) * often for amount, often in hits),
        slots=casting.max_slots(game, character),
        xp=planning.xp_needed(game, character),
        gains=_gains(game, build),
    )


def _top(game: Game, build: Build) -> int:
    """The last level that brings anything new; for someone past that, a few more."""
    classes, level = game.profile(build.character).classes, build.character.level
    featured = (feature.level for c in classes for feature in c.features)
    last = max(_LEAST_TOP, *featured, *(len(c.slots) for c in classes))
    return min(game.top_level, last if level < last else level + _FURTHER)


def plan(game: Game, build: Build, opponent: Opponent, to: int | None = None) -> Plan:
    character = build.character
    top = to or _top(game, build)
    if top > game.top_level:
        raise Refused(f"The last level is {game.top_level}.")
    if top < character.level:
        raise Refused(f"{character.name} is level {character.level} already. Plan to a later one.")
    levels = [prospect(game, build, opponent)]
    for level in range(character.level + 1, top + 1):
        build = builds.at_level(game, build, level)
        levels.append(prospect(game, build, opponent))
    return Plan(
        character.name,
        creation.title(builds.table_for(game, character), character, race=True),
        build.is_real,
        tuple(item.name for item in character.items if item.in_use),
        opponent_text(game, opponent),
        tuple(levels),
    )
