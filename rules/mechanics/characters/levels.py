"""Gaining and losing levels."""

from msgspec.structs import replace

from rules.base import limits
from rules.base.errors import Refused
from rules.base.reports import Option
from rules.base.text import listed
from rules.engine.game import Game, Play
from rules.mechanics.characters import casting
from rules.mechanics.creatures import harm
from rules.model.party import Character
from rules.model.profile import is_level_bonus


def require_room(play: Play, name: str) -> None:
    character = play.character(name)
    if character.level >= play.game.top_level:
        raise Refused(f"{name} is level {character.level}, which is the last.")
    if character.dead:
        play.warn(f"{name} is dead.")


def _summary(game: Game, character: Character) -> dict[str, str]:
    """The numbers that the character keeps: a spell that will wear off is no part of a level."""
    lasting = tuple(e for e in character.effects if e.seconds_left is None and not e.until)
    character = replace(character, effects=lasting)
    numbers = {number.name: number.shown for number in game.numbers_as_rolled(character)}
    slots = casting.summed(casting.max_slots(game, character))
    return numbers | {"spell slots": "/".join(map(str, slots))}


def next_features(game: Game, character: Character) -> str:
    coming = [f for c in game.profile(character).classes for f in c.features]
    level = min((f.level for f in coming if f.level > character.level), default=0)
    return f"level {level}: {listed(f.name for f in coming if f.level == level)}" if level else ""


def gain(play: Play, name: str, hp: int, rolled: str) -> None:
    """One level, with what it brought and what comes next."""
    old = play.character(name)
    before = _summary(play.game, old)
    play.change(
        name,
        level=old.level + 1,
        max_hp=min(old.max_hp + hp, limits.NUMBER),
        hp=old.hp if old.dead else min(old.hp + hp, limits.NUMBER),
        hp_rolls=(*old.hp_rolls, hp),
    )
    new = play.character(name)
    play.say(
        f"{name} reaches level {new.level}, +{hp} HP ({rolled}): {new.hp}/{new.max_hp}", "good"
    )
    if old.status != new.status:
        play.say(f"{name} is back up", "good")
    gains = [
        f.name
        for f in play.profile(name).features
        if f.level == new.level and not is_level_bonus(f)
    ]
    gains += [f"{k} {v}" for k, v in _summary(play.game, new).items() if v != before.get(k)]
    if gains:
        play.say(f"{name} now has {', '.join(gains)}", "note")
    if coming := next_features(play.game, new):
        play.say(f"Next for {name}, at {coming}", "note")


def drain(play: Play, name: str) -> None:
    character = play.character(name)
    if character.level == 1:
        fates = [Option("Stays at level 1", None), Option("Falls", harm.knock_out)]
        fate = play.choose(f"{name} has no level to lose", [*fates, Option("Dies", harm.kill)])
        play.say(f"{name} is drained, but has no level to lose", "warn")
        if fate:
            fate(play, name)
        return
    # Someone typed in has no rolls on record, and loses an even share.
    roll = character.hp_rolls[-1] if character.hp_rolls else character.max_hp // character.level
    roll = min(roll, character.max_hp - 1)
    max_hp = character.max_hp - roll
    play.change(
        name,
        level=character.level - 1,
        max_hp=max_hp,
        hp=min(character.hp, max_hp),
        hp_rolls=character.hp_rolls[:-1],
        drained=(*character.drained, roll),
    )
    play.say(f"{name} is drained to level {character.level - 1}, and loses {roll} max HP", "bad")
    casting.forget_excess(play, name)


def restore(play: Play, name: str) -> None:
    drained = play.character(name).drained
    if not drained:
        play.say(f"{name} has lost no levels")
    play.change(name, drained=())
    for roll in reversed(drained):
        if play.character(name).level < play.game.top_level:
            gain(play, name, roll, "restored")
