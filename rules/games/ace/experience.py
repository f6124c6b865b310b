"""XP, and the levels that it earns."""

from collections import Counter
from collections.abc import Collection, Sequence

from rules.base import limits
from rules.base.dice import parse
from rules.base.reports import Option
from rules.base.text import listed
from rules.engine.game import Game, Play
from rules.games.ace import numbers
from rules.mechanics.characters import levels
from rules.mechanics.creatures import conditions
from rules.model.party import Character


def next_level_xp(game: Game, character: Character) -> int | None:
    if character.level >= game.top_level:
        return None
    return numbers.xp_for(game.profile(character).classes, character.level + 1)


def can_level(game: Game, character: Character) -> bool:
    needed = next_level_xp(game, character)
    return needed is not None and character.xp >= needed and not character.dead


def share(play: Play, names: Sequence[str], xp: int) -> None:
    if not names or not xp:
        return
    each = xp // len(names)
    for name in names:
        play.change(name, xp=min(limits.NUMBER, max(0, play.character(name).xp + each)))
    if len(names) == 1:
        play.say(f"{names[0]} earns {xp} XP: {play.character(names[0]).xp}", "good")
    else:
        play.say(f"{xp} XP, shared: {each} each for {listed(names, most=6)}", "good")
    if ready := [name for name in names if can_level(play.game, play.character(name))]:
        play.say(f"{listed(ready, most=6)} can level up", "note")


def award_for_foes(play: Play, subdued: Collection[str]) -> None:
    beaten = [foe for foe in play.foes if foe.status != "up"]
    held = [
        foe
        for foe in play.foes
        if foe.status == "up" and (foe.name in subdued or not conditions.will_fight(play, foe.name))
    ]
    if held and play.choose(
        f"{listed((foe.name for foe in held), most=4)} cannot fight. Count that as a defeat?",
        [Option("No", False), Option("Yes", True)],
    ):
        beaten += held
        for foe in held:  # so that they are not met, and paid for, again
            play.change(foe.name, met_with="")
    kinds = Counter((foe.kind, foe.xp) for foe in beaten if foe.xp)
    if kinds:
        worth = (
            f"{count} x {kind} at {xp}" if count > 1 else f"{kind} {xp}"
            for (kind, xp), count in kinds.items()
        )
        play.tell_gm(f"XP for {listed(worth)}")
    removed = play.fight.removed_xp if play.fight else 0
    share(play, play.living, removed + sum(foe.xp or 0 for foe in beaten))


def level_up(play: Play, name: str) -> None:
    levels.require_room(play, name)
    character, profile = play.character(name), play.profile(name)
    needed = next_level_xp(play.game, character) or 0
    if character.xp < needed:
        play.warn(f"{name} has {character.xp} XP, and level {character.level + 1} takes {needed}.")
    topic = f"Level {character.level + 1}"  # so that two calls make one level
    rolls = [
        play.roll_shown(parse(c.hit_die), f"{name}'s {c.name} HP", name, topic)
        for c in profile.classes
    ]
    constitution = character.stats["CON"]
    hp = numbers.hp_gain(profile.classes, [roll for roll, _ in rolls], constitution)
    bonus = numbers.modifier(constitution)
    working = [shown for _, shown in rolls]
    if bonus:
        working.append(f"CON {bonus:+}")
    levels.gain(play, name, hp, ", ".join(working))
