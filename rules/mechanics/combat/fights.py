"""Rounds and goes, from initiative to the end of a fight."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from rules.base import limits
from rules.base.errors import Refused
from rules.base.text import listed
from rules.engine.game import Play
from rules.engine.players_names import labels_withheld
from rules.mechanics import clock
from rules.mechanics.adventure import places
from rules.mechanics.creatures import conditions, effects, foes, order, recharges, unlisted
from rules.mechanics.magic import consequences, steps
from rules.model.party import Fight, Foe


def open_fight(play: Play) -> Fight:
    if play.fight is None:
        raise Refused(
            "There is no fight. Add a foe with `foe`, or start one without any with `fight`.",
            plain="There is no fight.",
        )
    return play.fight


def _sort_bands(play: Play) -> None:
    first = play.game.initiative(play)
    for name in play.followers:  # each goes with whoever called or hired them
        caller = next((effect.source for effect in play[name].effects if effect.vanishes), "")
        caller = play.hireling(name).employer if name in play.hirelings else caller
        first += [name] if caller in first and name not in first else []
    side = [name for band in order.bands(play) for name in band]
    play.change_fight(before=tuple(first), after=tuple(n for n in side if n not in first))


def begin(play: Play) -> None:
    """Roll initiative. With no foes listed, the rounds still pass."""
    if not (play.fight or play.any_standing(play.active)):
        raise Refused("Nobody is standing, so there can be no fight.")
    fight = play.fight = play.fight or Fight(began=play.clock)
    if fight.round:
        play.warn("Initiative has been rolled for this fight.")
    play.mark_seen(play.foe_names)
    play.change_fight(before=(), after=(), acted_early=(), begun=())
    _sort_bands(play)
    play.change_fight(round=fight.round or 1, turn=None)
    before, after = (play.standing(band) for band in order.bands(play))
    sides = (listed(before), "the foes", listed(after))
    play.say(f"Round {fight.round or 1}: {', then '.join(filter(None, sides))}", "note")
    _hand_on(play, order.everyone(play))


def is_idle(play: Play, name: str) -> bool:
    """Whether they are a foe who cannot act, or has acted."""
    return play.is_hostile(name) and (not play.able([name]) or order.has_acted(play, name))


def _tell_of_held(play: Play, names: list[str]) -> None:
    """Say who cannot act, in one line for each cause, and empty the list."""
    groups: dict[tuple[str, bool], list[str]] = {}
    for name in names:
        if cause := play.profile(name).helpless:
            in_sight = not play.is_hostile(name) or play.foe(name).in_sight
            groups.setdefault((cause, in_sight), []).append(name)
    for (cause, _), group in groups.items():
        play.say(f"{listed(group, most=4)} cannot act: {cause}", "warn")
    names.clear()


def _hand_on(
    play: Play, waiting: Sequence[str], towards: str = "", skip: Collection[str] = ()
) -> bool:
    """Give the go to the first of these who is up, once what starts their go has happened."""
    skipped: list[str] = []
    bearers = None  # found only if a go is passed over, which spares most goes a search
    for name in waiting:
        creature = play.creatures.get(name)
        if creature is None:  # summoned, and gone as an earlier go ended
            continue
        if creature.status == "up":
            fight = open_fight(play)
            play.fight = replace(fight, turn=name, swings=fight.acted_early.count(name))
            if not (play.is_hostile(name) or name in fight.before or name in fight.after):
                order.place_latecomers(play)
            if isinstance(creature, Foe) and not creature.seen:
                play.mark_seen([name])  # a late arrival, who now joins in
            announced = not towards or name == towards
            started = (
                name in skip
                and name not in fight.begun
                and is_idle(play, name)
                and play.any_standing(play.opponents(name))
            )
            if started:
                _start_go(play, name)  # which may free them
                if is_idle(play, name):
                    skipped.append(name)
                    _end_go(play, name)
                    continue
            if skipped:
                _tell_of_held(play, skipped)
            if name in fight.begun:
                if announced:
                    play.say(f"{name}'s go, again", "handover")
                return True
            if announced:
                play.say(f"{name}'s go", "handover")
            if not started:
                _start_go(play, name)
            if creature.effects:
                _tell_of_hindrance(play, name)
            if play.creatures[name] is creature or play.creatures[name].status == "up":
                return True
        if bearers is None:
            bearers = clock.waiting_on_goes(play)
        if bearers:
            clock.end_go(play, bearers, name)
    _tell_of_held(play, skipped)
    return False


def follow_up(play: Play, source: str) -> None:
    """What a creature left to happen on its next go, such as a leech's drain."""
    for bearer, creature in list(play.creatures.items()):
        for effect in creature.effects:
            if effect.until == "source-go" and effect.source == source:
                clock.run_out(play, bearer, effect)


def _is_changing(foe: Foe) -> bool:
    """Into another creature, so that a reminder about its old shape comes too late."""
    return any(step.becomes for effect in foe.effects for step in effect.then)


def _start_go(play: Play, name: str) -> None:
    creature = play.creatures[name]
    if isinstance(creature, Foe):
        profile = play.game.profile(creature)
        if profile.monster.on_hit or profile.monster.powers:
            follow_up(play, name)
            consequences.settle(play)
        if profile.monster.reminder and not profile.helpless and not _is_changing(creature):
            play.tell_gm(profile.monster.reminder, "note")
    if creature.effects:
        clock.begin_go(play, name)
        consequences.settle(play)


def _tell_of_hindrance(play: Play, name: str) -> None:
    if play.profile(name).helpless:
        _tell_of_held(play, [name])
    elif charm := conditions.charm_on(play, name):
        play.say(f"{name} is under {charm.name}, and will not attack", "warn")


def _end_go(play: Play, name: str) -> None:
    if bearers := clock.waiting_on_goes(play):
        clock.end_go(play, bearers, name)
        consequences.settle(play)
    for effect in play.creatures[name].effects:
        if (
            effect.until == "go" and effect.late
        ):  # it came after they had acted, so it costs the next
            effects.swap(play, name, effect, replace(effect, late=False))
        elif effect.until == "go":
            effects.lift(play, name, effect.__eq__)


def next_go(play: Play, towards: str = "", skip: Collection[str] = ()) -> None:
    """On the way `towards` someone, the goes of others are not announced.

    Foes in `skip` who are idle have their goes unannounced, and are passed over.
    """
    fight = open_fight(play)
    if not fight.round:
        begin(play)
        return
    if fight.turn:
        _end_go(play, fight.turn)
        line = order.everyone(play)
        if _hand_on(play, line[line.index(fight.turn) + 1 :], towards, skip):
            return
    if not (play.any_standing(order.everyone(play)) or unlisted.may_fight_on(play)):
        raise Refused("Nobody is standing. End the fight with `end`.", plain="Nobody is standing.")
    play.change_fight(round=fight.round + 1, turn=None, swings=0, acted_early=(), begun=())
    clock.pass_round(play)
    play.say(f"Round {fight.round + 1}", "note")
    if play.game.initiative_each_round:
        _sort_bands(play)
    _hand_on(play, order.everyone(play), skip=skip)


def give_go(play: Play, name: str) -> None:
    """Move on through this round to their go, or back to it."""
    if play[name].status != "up":
        raise Refused(f"{name} is {play.game.fallen(play[name])}, and has no go.")
    if name not in order.everyone(play):
        raise Refused(f"{name} is sitting out, and has no go.")
    if not (play.fight and play.fight.round):
        begin(play)
    elif not play.fight.turn:
        next_go(play, name)
    elif play.fight.turn == name:
        play.say(f"It is {name}'s go already")
    fight = open_fight(play)
    if fight.turn != name and order.has_gone(play, name):
        _turn_back(play, name)
    while open_fight(play).round == fight.round and not order.has_gone(play, name):
        next_go(play, name)


def _turn_back(play: Play, name: str) -> None:
    fight, line = open_fight(play), order.everyone(play)
    assert fight.turn
    spent = [other for other in fight.acted_early if other not in (name, fight.turn)]
    spent += [fight.turn] * min(fight.swings, order.swings_in_go(play, fight.turn))
    begun = (*fight.begun, *line[: line.index(fight.turn) + 1])
    play.change_fight(
        begun=tuple(dict.fromkeys(begun)),
        acted_early=tuple(spent),
    )
    _hand_on(play, [name])


def step_out(play: Play, name: str) -> None:
    """Pass the go if it is theirs. They keep their place, so coming back gives no second go."""
    if not play.fight:
        return
    line = order.everyone(play)
    if play.fight.turn == name and play.any_standing([other for other in line if other != name]):
        effects.lift_until(play, name, "go")
        leaver = play[name]
        # So that a new round neither begins with them nor tells of their timers.
        play.change(name, hp=0, effects=(), recharging=())
        next_go(play)
        play.creatures[name] = leaver
    elif play.fight.turn == name:
        play.change_fight(turn=None)
    if name in line:
        effects.move_timing(play, name, line[line.index(name) - 1] if name != line[0] else "")


def leave(play: Play, name: str) -> None:
    """Take someone off the table. A beaten foe still counts, for morale and XP."""
    step_out(play, name)
    if play.fight and play.is_hostile(name) and play[name].status != "up":
        earned = play.fight.removed_xp + (play.foe(name).xp or 0)
        play.change_fight(removed=play.fight.removed + 1, removed_xp=min(earned, limits.NUMBER))
    _unlist(play, {name})


def _unlist(play: Play, names: Collection[str]) -> None:
    party = play.party
    characters = [c for c in party.characters if c.name not in names]
    covert = [foe for foe in party.foes if foe.name in names and (foe.hidden or foe.alias)]
    unknown = [label for foe in covert for label in labels_withheld(foe)]
    play.change_party(
        characters=tuple(replace(c, master="") if c.master in names else c for c in characters),
        hirelings=tuple(each for each in party.hirelings if each.name not in names),
        stores=tuple(store for store in party.stores if store.name not in names),
        summoned=tuple(ally for ally in party.summoned if ally.name not in names),
        fight=party.fight
        and replace(
            party.fight,
            foes=tuple(foe for foe in party.foes if foe.name not in names),
            left_unknown=(*party.fight.left_unknown, *unknown),
            before=tuple(other for other in party.fight.before if other not in names),
            after=tuple(other for other in party.fight.after if other not in names),
        ),
    )


def replace_foes(play: Play, leavers: Sequence[str], newcomers: Sequence[str]) -> None:
    """New foes take the place of old ones in the order, so that no go is skipped or doubled."""
    fight, gone, new = open_fight(play), set(leavers), set(newcomers)
    place = fight.turn if fight.turn in gone else leavers[0]
    acted = fight.swings if place == fight.turn else place in fight.acted_early
    others = [name for name in play.foe_names if name not in new]
    at = others.index(place)
    for name in newcomers:
        play.change(name, met_with=play.foe(leavers[0]).met_with)
    listed_foes = tuple(map(play.foe, (*others[:at], *newcomers, *others[at:])))
    turn = newcomers[0] if place == fight.turn else fight.turn
    early = (*fight.acted_early, *(newcomers if acted else ()))
    play.change_party(fight=replace(fight, foes=listed_foes, turn=turn, acted_early=early))
    for name in leavers:
        effects.move_timing(play, name, newcomers[-1])
    _unlist(play, gone)


def move_in_band(play: Play, name: str, by: int) -> None:
    """Swap with a neighbour. The go stays at its place, so nobody gets two or none."""
    fight = open_fight(play)
    band = next((band for band in order.bands(play) if name in band), None)
    if not fight.round:
        raise Refused("There is no order yet. Roll initiative first, with `fight`.")
    if band is None:
        raise Refused(f"{name} is not fighting on the party's side, whose order alone can change.")
    at = band.index(name)
    if not 0 <= at + by < len(band):
        raise Refused(f"{name} is already {'first' if by < 0 else 'last'} in that band.")
    first, second = band[min(at, at + by)], band[max(at, at + by)]
    begun = fight.swings or any(effect.every == "go" for effect in play[first].effects)
    if fight.turn == second or (fight.turn == first and begun):
        raise Refused(f"{first}'s go has begun. Change the order once {second} has gone too.")
    order.place_latecomers(play)
    fight, swapped = open_fight(play), {first: second, second: first}
    play.change_fight(
        before=tuple(swapped.get(other, other) for other in fight.before),
        after=tuple(swapped.get(other, other) for other in fight.after),
    )
    play.say(f"{second} now goes before {first}")
    if fight.turn == first:
        _hand_on(play, [second])


def _hand_spells_to_casters(play: Play) -> None:
    """Foes leave the list, so whoever must test to keep a spell on one now keeps its timer."""
    timers = {
        (effect.source, effect.name): replace(
            steps.timer_for(effect),
            name=effect.name,
            source=effect.source,
            seconds_left=effect.seconds_left,
            elapsed=effect.elapsed,
        )
        for foe in play.foes
        if foe.status == "up"
        for effect in foe.effects
        if effect.every not in ("", "go") and effect.source in play.roster
    }
    for (caster, spell), timer in timers.items():
        if timer.shake and not play[caster].dead:
            effects.lay(play, caster, timer)
            play.say(
                f"{caster}'s {spell} lasts until a {timer.shake} test to keep it fails", "note"
            )


def end(play: Play) -> None:
    fight = open_fight(play)
    play.change_fight(turn=None)
    clock.forget_goes(play)
    # Noted now, since the rest of the round may outlast the spell that won the fight.
    subdued = {name for name in play.foe_names if not conditions.will_fight(play, name)}
    if fight.round:
        clock.pass_round(play)
    noticed = fight.round or any(foe.in_sight for foe in play.foes)
    play.say("The fight ends", "note", None if noticed else "")
    play.game.after_fight(play, subdued)
    places.keep_survivors(play)
    _hand_spells_to_casters(play)
    steps.follow_deaths(play)
    for name in play.roster + play.followers:
        effects.lift(play, name, lambda effect: effect.until in ("fight", "go", "source-go"))
        recharges.recharge(play, name, "fight")
    unlisted.forget_calls(play)
    play.change_party(fight=None)
    foes.dismiss_the_gone(play)
