"""A character's attack on a foe who is not listed: against the AC called, or against none."""

from rules.base.dice import parse
from rules.base.reports import Roll
from rules.engine.circumstances import How
from rules.engine.game import Play
from rules.games.ace import checks, combat
from rules.mechanics.creatures import unlisted


def _roll_to_hit(play: Play, name: str, bonus: int, how: How) -> bool | None:
    ac = unlisted.called(play, name, how.ac)
    doing = f"{name} attacks {unlisted.foe_of(play, ac)}"
    if ac:
        check = checks.to_reach(ac, bonus)
        return checks.make(play, name, check, doing, ("misses", "hits"), ("", "good"), "", "need")
    roll = play.roll(parse("d20"), doing, name)
    play.data["up_to_ac"] = roll + bonus
    extent = f"anything up to AC {roll + bonus}"
    record = Roll(doing, "hits", True, (roll,), roll, heard=doing, extent=extent)
    play.say_roll(record, f"{doing}: [{roll}]{bonus:+}, hits {extent}", "good")
    return None


def attack(play: Play, name: str, how: How) -> bool | None:
    checks.require_own_rules(play, how)
    blow = combat.swing(play, name, "", how.off_hand)
    missile = combat.load_missile(play, name, blow)
    hit = _roll_to_hit(play, name, blow.bonus.value + how.bonus, how)
    if hit is not False:
        amount, shown = play.roll_shown(blow.dice, f"{name}'s damage", name)
        play.damage_dealt += max(1, amount)
        play.say(f"{name} deals {max(1, amount)} ({shown}){'' if hit else ', if it hits'}", "good")
    combat.spend_missile(play, name, missile)
    return hit
