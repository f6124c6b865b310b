"""What a lone player of The Green Hack does with one key, and what each roll needs."""

from collections.abc import Iterator

from rules.base.reports import ALWAYS, Offer
from rules.engine.circumstances import How
from rules.engine.game import Play
from rules.games.green_hack import checks, combat, interception
from rules.views.lone_moves import Move, matchup_with


def _attacks(play: Play, name: str, target: str, how: How) -> Iterator[Move]:
    profile, args = play.profile(name), {"who": name, "target": target or None}
    how = combat.with_next_hand(play, name, how)
    held, swings = profile.weapon(how.off_hand), play.game.swings(play, name)
    ways = {held[0].name if held else "Unarmed": how}
    if any(feature.backstab for feature in profile.features):
        ways["Backstab"] = how._replace(behind=True)
    for label, way in ways.items():
        blow = combat.swing(play, name, target, way)
        damage = f"({blow.dice})x{blow.times}" if blow.times > 1 else blow.dice.text
        yield Move(
            "special" if way.behind else "attack",
            Offer(label, "attack", args | {"behind": True} if way.behind else args),
            ALWAYS if blow.sure else blow.check.odds,
            0 if blow.sure else blow.check.edge,
            f"{damage}, {swings} a go" if swings > 1 and not way.behind else damage,
        )


def _manoeuvre(play: Play, name: str, target: str) -> Iterator[Move]:
    """With the better of the stats that leave the attack free."""
    profile = play.profile(name)
    if not (feature := profile.granted.get("manoeuvre")) or not feature.tests:
        return
    held = profile.equipped("weapon")
    how = How(bonus=held[0].plus if held else 0)
    tests = {stat: checks.stat_check(play, name, stat, how, target) for stat in feature.tests}
    stat = max(tests, key=lambda stat: tests[stat].chance)
    args = {"who": name, "target": target or None, "stat": stat}
    offer = Offer("Manoeuvre", "manoeuvre", args)
    yield Move("manoeuvre", offer, tests[stat].odds, tests[stat].edge, stat)


def moves(play: Play, name: str, target: str) -> list[Move]:
    granted, who = play.profile(name).granted, {"who": name}
    how = How(hd=0 if target else play.character(name).facing)
    attack, *found = _attacks(play, name, target, how)
    matchup = matchup_with(play, name, target)
    against = who | {"hd": str(play.game.hd(play[target]))} if target else who
    guard = Move(
        "defend", Offer("Defend", "defend", against), matchup.defence, matchup.defence_edge
    )
    if "banish" in granted:
        hd = play.game.hd(play[target]) if target else 0
        check = checks.stat_check(play, name, "WIS", how, target, ("banish",), hd)
        found.append(Move("special", Offer("Banish", "banish", who), check.odds, check.edge))
    found += _manoeuvre(play, name, target)
    if "sunder" in granted:
        shield = interception.shield_to_sunder(play, name)
        offer = Offer("Sunder", "defend", against | {"sunder": True})
        lack = "no way to move" if play.profile(name).equipped("shield") else "no shield"
        found.append(Move("sunder", offer, hindrance="" if shield else lack))
    return [attack, guard, *found]
