"""A character's rolls against foes who are not listed: from the HD called, or from none.

With no HD, a success is read the other way round: it beats any HD up to the roll.
"""

from typing import Unpack

from rules.base.dice import Dice, parse
from rules.base.errors import Refused
from rules.base.reports import ALWAYS, Option, Tone
from rules.engine.circumstances import PLAINLY, Called, How
from rules.engine.game import Matchup, Play
from rules.engine.port import Question
from rules.games.green_hack import checks, combat, interception
from rules.games.green_hack.checks import CRITICAL, FUMBLE, Check, Result
from rules.mechanics import clock
from rules.mechanics.creatures import harm, recharges, unlisted
from rules.model.vocabulary import STATS

_NO_DAMAGE = "No HD or damage was given, so take the damage yourself"


def with_called_hd(play: Play, name: str, how: How) -> How:
    if how.ac:
        raise Refused(f"Foes in {play.book.about.title} have no AC. Use --hd.")
    return how._replace(hd=unlisted.called(play, name, how.hd))


def _beats(play: Play, result: Result, how: How) -> str:
    """What a success was good against, when no HD was called."""
    if how.hd or not (result.passed and result.roll):
        return ""
    highest = result.roll + 1 - checks.floor_for(play, 1)
    play.data["up_to_hd"] = highest
    return f"anything up to HD {highest}"


def _log(
    play: Play,
    doing: str,
    result: Result,
    outcome: str,
    tone: Tone,
    beats: str = "",
    lead: str = "",
) -> None:
    """`lead` is how the log's sentence puts the outcome, if that differs."""
    if result.roll:
        play.data["roll"] = result.roll
    text = f"{doing}: {result.shown} {lead or outcome} {beats}".rstrip()
    play.say_roll(result.record(doing, outcome, doing, "need", beats), text, tone)


def attack(play: Play, name: str, how: How) -> bool:
    how = with_called_hd(play, name, how)
    blow = combat.begin_swing(play, name, "", how)
    doing = f"{name} {'backstabs' if how.behind else 'attacks'} {unlisted.foe_of(play, how.hd)}"
    doing += combat.off_hand_note(play, name, how)
    result = combat.NO_ROLL if blow.sure else checks.make(play, blow.check, doing, name)
    critical = play.data["critical"] = result.grade == CRITICAL
    if not result.passed:
        _log(play, doing, result, "misses", "")
        return False
    outcome, lead = ("critical!", "critical! It hits") if critical else ("hits", "")
    _log(play, doing, result, outcome, "good", _beats(play, result, how), lead)
    amount, shown = combat.roll_damage(play, name, blow, critical)
    kinds = [tag for tag in ("magic", "silver") if tag in blow.tags]
    working = ", ".join(filter(None, (shown, *kinds)))
    play.say(f"{name} deals {amount}{f' ({working})' if working else ''}", "good")
    play.damage_dealt += amount
    return True


def _defence(play: Play, name: str, how: How) -> Check | None:
    if combat.is_sure(play, name, how.hd):
        return None
    return combat.defence(play, name, how, "", (how.against,))


def _damage(play: Play, name: str, hd: int, may_double: bool = True) -> Dice | None:
    """The usual for the HD. With real dice the GM rolls it, and may call any number."""
    usual, port = parse(combat.damage_by_hd(play, hd)) if hd else None, play.port
    if usual and not (port.real_dice and port.attended and not port.script):
        return usual

    def read(text: str) -> Dice | None:
        said = text.strip().removeprefix("-")  # as hurting is typed everywhere else
        return None if usual and not said else parse(said)

    hint = "what the GM calls" + ", before any doubling" * may_double
    hint += f"; Enter rolls {usual}" if usual else ""
    dice: Dice | None = port.ask(Question("type", f"Damage to {name}", hint=hint, read=read), None)
    return dice or (usual and parse(str(port.roll(usual, "Damage", unprompted=True)[0])))


def _way_to_defend(play: Play, name: str) -> How:
    ways = {"As it stands": PLAINLY, "With Advantage": How(adv=True)}
    ways |= {"With Disadvantage": How(dis=True)}
    hd = play.character(name).facing
    guards = {label: _defence(play, name, way._replace(hd=hd)) for label, way in ways.items()}
    options = [Option(k, ways[k], f"defends {c.odds if c else ALWAYS}") for k, c in guards.items()]
    way: How = play.choose(f"{name} defends", options, play.by)
    return way


def _ask_kind_of_foe(play: Play, name: str, how: How) -> How:
    """What is attacking, if they have a ward that counts only against some."""
    modifiers = (m for _, m in play.profile(name).modifiers if {"AC", "defence"} & set(m.to))
    pools = harm.pools_by_kind(play, name)
    usual = _defence(play, name, how)
    options = [Option("Anything else", how, f"defends {usual.odds if usual else ALWAYS}")]
    for tag in dict.fromkeys([*(tag for m in modifiers for tag in m.when), *pools]):
        way = how._replace(against=tag)
        check = _defence(play, name, way)
        if check and (check != usual or tag in pools):
            detail = ", ".join(filter(None, (f"defends {check.odds}", pools.get(tag))))
            options.append(Option(tag.capitalize(), way, detail))
    return play.choose(f"What attacks {name}?", options, play.by) if options[1:] else how


def defend(
    play: Play, who: str, damage: Dice | None = None, how: bool = False, **called: Unpack[Called]
) -> None:
    clock.yield_to_unlisted_foes(play, foes_strike=True)
    way = _way_to_defend(play, who) if how else PLAINLY
    way = with_called_hd(play, who, way._replace(**called))
    _defend(play, who, damage, way if way.against else _ask_kind_of_foe(play, who, way))


def _defend(play: Play, who: str, damage: Dice | None, how: How) -> None:
    doing = f"{who} defends against {unlisted.foe_of(play, how.hd)}"
    check = _defence(play, who, how)
    result = checks.make(play, check, doing, who) if check else combat.NO_ROLL
    fumble = result.grade == FUMBLE
    play.data |= {"success": result.passed, "damage": 0, "fumble": fumble}
    if result.passed:
        beats = _beats(play, result, how)
        _log(play, doing, result, "holds", "good", beats, beats and "holds against")
        return
    outcome, lead = ("is hit hard", "a 20! Double damage") if fumble else ("is hit", "")
    _log(play, doing, result, outcome, "bad", lead=lead)
    dice = damage or _damage(play, who, how.hd)
    if dice is None:
        play.say(_NO_DAMAGE, "note")
        return
    if how.sunder and not interception.shield_to_sunder(play, who):
        play.say(f"{who} has no shield that they can sunder", "warn")
    amount, shown = combat.roll_foes_damage(play, dice, "The foe", result)
    if amount > 0 and (victim := interception.who_takes_it(play, who, amount, how)):
        tags = (how.against,) if how.against else ()
        play.data["damage"] = harm.hurt(play, victim, amount, tags, rolled=shown)
    elif amount > 0:
        play.data["sundered"] = True


def interpose(play: Play, who: str) -> None:
    """Take a blow in the place of a friend who is not listed: with no defence, and no sundering."""
    play.require_able(who)
    feature = play.profile(who).granted.get("interpose")
    if feature and (when := recharges.waiting_for(play[who], feature.name)):
        play.warn(f"{who} has used {feature.name}; it comes back {when}.")
    if not play.fight:
        play.warn(f"{feature.name if feature else 'Interpose'} is for use in a fight.")
    dice = _damage(play, who, play.character(who).facing, may_double=False)
    interception.interpose(play, who, "a friend")
    if dice is None:
        play.say(_NO_DAMAGE, "note")
        return
    amount, shown = combat.roll_foes_damage(play, dice, "The foe", combat.NO_ROLL)
    tags = harm.ask_kind(play, who) if amount > 0 else ()
    play.data["damage"] = harm.hurt(play, who, amount, tags, rolled=shown) if amount > 0 else 0


def test(play: Play, name: str, check: Check, doing: str, how: How, success: str) -> bool:
    """A test that must reach a foe's HD, such as to banish it."""
    result = checks.make(play, check, doing, name)
    beats = _beats(play, result, how)
    verdict = "fails" if not result.passed else success if beats else "passes"
    _log(play, doing, result, verdict, "good" if result.passed else "bad", beats)
    return result.passed


def spell_takes_hold(play: Play, caster: str, spell: str, save: str) -> bool:
    if caster not in play.roster:
        play.tell_gm(f"Each target may resist {spell}", "note")
        return True
    how = with_called_hd(play, caster, PLAINLY)
    stat = save if save in STATS else play.profile(caster).classes[0].casts_with
    check = checks.stat_check(play, caster, stat, how, also=("spell",))
    doing = f"{caster} tests {stat} for {spell} on {unlisted.foe_of(play, how.hd)}"
    return test(play, caster, check, doing, how, "takes hold on")


def matchup(play: Play, name: str) -> Matchup:
    how = How(hd=play.character(name).facing)
    swing = combat.swing(play, name, "", combat.with_next_hand(play, name, how))
    return combat.matchup(play, name, swing, _defence(play, name, how))
