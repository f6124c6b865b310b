"""Tests that someone calls for: of a stat, to avoid harm, or to make a spell take hold."""

from collections.abc import Sequence

from rules.base.reports import GM_ONLY, Option, Shown
from rules.engine.circumstances import PLAINLY, How, Test
from rules.engine.game import Play
from rules.games.green_hack import checks, combat, numbers
from rules.games.green_hack.checks import Check
from rules.mechanics.creatures import recharges
from rules.model.party import Character, Foe
from rules.model.profile import applying
from rules.model.vocabulary import STATS

BACKGROUND = "Background"
_EDGES = {
    "As it stands": PLAINLY,
    "With Advantage": How(adv=True),
    "With Disadvantage": How(dis=True),
}
_SAVES = {
    "STR": "harm that cannot be dodged",
    "DEX": "harm that can be dodged",
    "CON": "poison, disease, death",
    "INT": "spells and magic",
    "WIS": "deceit and illusion",
    "CHA": "charms",
}


def check_for(play: Play, name: str, test: Test, how: How = PLAINLY) -> Check:
    """A test of a stat, MEL, RAN or AC."""
    what, against = test.name, how.against or test.against
    tags = (against,)
    if what in STATS:
        return checks.stat_check(play, name, what, how, against, tags, also=("resist",))
    if what == "AC":
        hd = play.game.hd(play[against]) if against in play.creatures else 0
        return combat.defence(play, name, how, against, tags, hd)
    held = numbers.weapon_for(play.profile(name), what)
    return combat.attack_check(play, name, what, held, against, how)[0]


def options(play: Play, name: str) -> list[Option]:
    def option(what: Test, about: str = "") -> Option:
        check = check_for(play, name, what)
        return Option(
            str(what), what, f"{check.odds!s:<10} {check.note or about}", exact=bool(what.against)
        )

    found = [option(Test(stat), about) for stat, about in _SAVES.items()]
    special = [
        (stat, tag)
        for stat in STATS
        for _, modifier in play.profile(name).modifiers
        for tag in modifier.when
        if tag != "banish" and any(w in modifier.to for w in (stat, "test", "save", "resist"))
    ]
    special += [
        (stat, foe.name)
        for foe in {foe.id: foe for foe in play.foes if foe.status == "up"}.values()
        for stat in STATS
        if any(applying([("", m) for m in play.profile(foe.name).monster.imposes], (stat,)))
    ]
    found += [option(Test(stat, tag)) for stat, tag in dict.fromkeys(special)]
    return found + [option(Test(what)) for what in ("MEL", "RAN", "AC")]


def test(play: Play, name: str, what: Test, how: How) -> bool:
    if how.background:
        recharges.spend(play, name, BACKGROUND, "session")
    what = Test(what.name, how.against or what.against)
    doing, heard = f"{name} tests {what}", f"{name} tests {what.name}"
    if (
        what.name not in STATS
        and what.against in play.creatures
        and combat.is_sure(play, name, how.hd or play.game.hd(play[what.against]))
    ):
        checks.log_result(play, combat.NO_ROLL, doing, "passes", "good", heard)
        return True
    # With no foe's number in it, the need is only what is on their own sheet.
    shown: Shown = "dice" if what.against or how.hd or checks.auras(play) else "need"
    check = check_for(play, name, what, how)
    return checks.announce(play, name, check, doing, heard, shown).passed


def initiative(play: Play, name: str) -> Check:
    memo, key = play.profile(name).memo, ("initiative", *checks.auras(play))
    known: Check | None = memo.get(key)
    if known is None:
        known = memo[key] = checks.stat_check(play, name, "DEX", PLAINLY)
    return known


def resists(
    play: Play, source: str, target: str, save: str, tags: Sequence[str], effect: str
) -> bool:
    """A character tests to avoid it. A monster makes no tests, so whoever did it to them does."""
    doer, victim = play.creatures.get(source), play[target]
    # Keeping a spell up is the caster's own effort, which a later test calls for.
    spent = doer is None or not play.able([source])
    if isinstance(victim, Character) and "elsewhere" in tags:
        if spent:
            return True
        check = checks.stat_check(play, target, save, PLAINLY, also=("spell",))
        doing = f"{target} tests {save} to keep {effect or 'a spell'} up"
        return not checks.announce(play, target, check, doing).passed
    if isinstance(victim, Character):
        against_spells = "CHA" if "charm" in tags else "INT"
        stat = save if save in STATS else against_spells
        also = ("resist",)
        memo = play.profile(target).memo
        key = (
            "resist",
            stat,
            isinstance(doer, Foe) and (doer.id, doer.tags),
            *tags,
            *checks.auras(play),
        )
        if key not in memo:
            memo[key] = checks.stat_check(play, target, stat, PLAINLY, source, tags, also=also)
        danger = f" {tags[0]}" if tags else ""
        doing = f"{target} resists{danger} with {stat}"
        return checks.announce(play, target, memo[key], doing).passed
    if spent:
        return True
    if isinstance(doer, Character):
        stat = save if save in STATS else play.profile(source).classes[0].casts_with
        hd = play.game.hd(victim)
        check = checks.stat_check(play, source, stat, PLAINLY, target, (), hd, ("spell",))
        return not checks.announce(play, source, check, f"{source} tests {stat} on {target}").passed
    check = combat.monster_check(play, source, target)
    doing = f"{source} tests against {target}"
    result = checks.make(play, check, doing)
    checks.log_result(play, result, doing, "passes" if result.passed else "fails", "", "")
    return not result.passed


def ways_to_test(play: Play, name: str, what: Test) -> list[Option]:
    hows = dict(_EDGES)
    if not recharges.waiting_for(play[name], BACKGROUND):
        hows["Using the background"] = How(background=True)
    hows |= {f"Against HD {hd}": How(hd=hd) for hd in range(2, 13)}
    return [Option(k, how, str(check_for(play, name, what, how).odds)) for k, how in hows.items()]


def ways_to_attack(play: Play, name: str, target: str) -> list[Option]:
    hows, creature = dict(_EDGES), play[name]
    if isinstance(creature, Foe):
        if isinstance(play[target], Foe):
            return [Option("As it stands", PLAINLY)]
        hows = {
            "As it stands": PLAINLY,
            "Defend with Advantage": How(adv=True),
            "Defend with Disadvantage": How(dis=True),
        }
        guards = {k: (how, combat.guard(play, target, name, how)) for k, how in hows.items()}
        return [
            Option(k, how, f"defends {c.odds if c else 'always'}") for k, (how, c) in guards.items()
        ]
    profile = play.profile(name)
    if any(feature.backstab for feature in profile.features):
        hows = {"From behind": How(behind=True)} | hows
    if combat.swing(play, name, target).ranged:
        hows["Shooting at Close range"] = How(close=True)
    if held := profile.off_hand():
        hows[f"With the {held[0].name}"] = How(off_hand=True)
    if target and play.profile(target).guards:
        hows["Ignoring its immunity"] = How(overrule=True)
    hd = 0 if target else play.character(name).facing
    made = {k: combat.with_next_hand(play, name, how._replace(hd=hd)) for k, how in hows.items()}
    swings = {k: (how, combat.swing(play, name, target, made[k])) for k, how in hows.items()}
    return [
        Option(k, how, _prospects(s), players=GM_ONLY if how.overrule else None)
        for k, (how, s) in swings.items()
    ]


def _prospects(swing: combat.Swing) -> str:
    if swing.sure:
        return f"hits always, {swing.dice}"
    parts = (f"hits {swing.check.odds}", swing.dice.text, swing.check.wide_criticals)
    return ", ".join(filter(None, parts))
