"""Foes whom tgh does not hold, at someone else's table: the number that their GM calls."""

from rules.engine.game import Play


def called(play: Play, name: str, number: int) -> int:
    """The HD or AC just called, which is remembered, or else the last. 0 if there is none."""
    if number:
        play.change(name, facing=number)
    return play.character(name).facing


def may_fight_on(play: Play) -> bool:
    """Whether this is a fight with no foe listed, which goes on while anyone here is alive.

    Those whom tgh does not hold may still be standing, and may yet heal the fallen.
    """
    if not play.fight or play.fight.foes or play.fight.removed:
        return False
    return any(not play[name].dead for name in play.active)


def forget_calls(play: Play) -> None:
    for character in play.characters:
        if character.facing:
            play.change(character.name, facing=0)


def foe_of(play: Play, number: int) -> str:
    return f"a foe of {play.game.called_number} {number}" if number else "a foe"
