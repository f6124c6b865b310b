"""Stopping a blow that has landed: by a sundered shield, or by a friend in its way."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.reports import GM_ONLY, Option
from rules.base.text import listed
from rules.engine.circumstances import How
from rules.engine.game import Play
from rules.engine.phase import Blow, BlowId, Phase
from rules.mechanics.creatures import conditions, effects, recharges
from rules.mechanics.gear import items
from rules.model.entries import Gear
from rules.model.party import Character, Item
from rules.model.vocabulary import Effect

INTERPOSED = Effect("Interposed", "Gave up their next go.", helpless=True, until="go")


class _Response(NamedTuple):
    guardian: str = ""
    sunder: bool = False
    stop_asking: bool = False


def guardians(play: Play, target: str) -> list[str]:
    return [
        name
        for name in play.standing(play.active)
        if name != target
        and (feature := play.profile(name).granted.get("interpose"))
        and conditions.will_fight(play, name)
        and not recharges.waiting_for(play[name], feature.name)
    ]


def shield_to_sunder(play: Play, name: str) -> tuple[Item, Gear] | None:
    profile = play.profile(name)
    able = (
        "sunder" in profile.granted
        and play[name].hp > 0
        and profile.helpless in ("", INTERPOSED.name)
    )
    return profile.equipped("shield") if able else None


def stoppers(play: Play, target: str) -> tuple[str, ...]:
    """Who could stop a blow at the target: they by sundering, and their friends by interposing."""
    return (*[target] * bool(shield_to_sunder(play, target)), *guardians(play, target))


def _cost(play: Play, name: str, hp_left: int, lost: str = "a go") -> str:
    """What interposing would do to them."""
    state = f"left on {hp_left}/{play[name].max_hp}" if hp_left > 0 else "goes down"
    return f"loses {lost}, {state}"


def who_takes_it(play: Play, target: str, amount: int, how: How) -> str:
    """Offer a sundered shield, or a friend in the way. Nobody takes a sundered blow."""
    victim = play.creatures[target]
    if not isinstance(victim, Character) or not (play.port.attended or how.sunder or how.interpose):
        return target
    shield, friends = shield_to_sunder(play, target), guardians(play, target)
    choice = _Response()
    if shield and how.sunder:
        choice = _Response(sunder=True)
    elif how.interpose not in ("", target) and not _has_interposed(play, how.interpose):
        choice = _Response(guardian=how.interpose)
    elif play.phase:  # they are asked once, about all of its blows
        blow = play.phase.blows[-1]
        blow.stoppers, stopper = stoppers(play, target), play.phase.stops.get(blow.id)
        if stopper in blow.stoppers:
            choice = _Response(sunder=True) if stopper == target else _Response(guardian=stopper)
    elif not (hushed := play.fight and play.fight.only_falls) or amount >= victim.hp:
        ways = {
            n: Option(f"{n} interposes", _Response(n), _cost(play, n, play[n].hp - amount))
            for n in friends
        }
        if shield:
            sunder = Option(f"Sunder the {shield[0].name}", _Response(sunder=True), "no damage")
            ways = {target: sunder} | ways
        choice = _response_to_blow(play, target, amount, ways, bool(play.fight and not hushed))
    if choice.stop_asking:
        play.change_fight(only_falls=True)
    if choice.sunder and shield:
        items.take(play, target, shield[0], 1)
        if spare := items.find_item(play, target, shield[0].name):
            items.put(play, target, spare, replace(spare, equipped=False))
        play.say(f"{target} sunders the {shield[0].name}, and ignores {amount}", "warn")
        return ""
    return interpose(play, choice.guardian, target) if choice.guardian else target


def _response_to_blow(
    play: Play, target: str, amount: int, ways: dict[str, Option], may_hush: bool
) -> _Response:
    """`ways` are by who could stop it. Each player who answers for themselves is asked apart."""
    port, text = play.port, f"{target} is hit for {amount}"
    take = Option(f"Take {amount}", _Response(), f"{max(0, play[target].hp - amount)} HP left")
    hush = Option(
        f"Take {amount}, and stop asking",
        _Response(stop_asking=True),
        "unless a blow would fell someone",
        players=GM_ONLY,
    )
    apart = [n for n in ways if port.as_before(n, n in port.asks_of or n == port.dice_of)]
    together = [name for name in ways if name not in apart]
    turns = [*([name] for name in apart), *[together] * bool(together)]
    for names in sorted(turns, key=lambda names: target not in names):
        who = names[0] if len(names) == 1 else ""
        first = take if who in ("", target) else take._replace(players=("Let it land", take.detail))
        options = [first, *(ways[name] for name in names), *[hush] * may_hush]
        response: _Response = play.choose(text, options, who, f"{text}: {who}")
        if any(response):
            return response
    return _Response()


def offer_stops(play: Play, phase: Phase, asked: set[str]) -> bool:
    """One question for each who could stop any of a phase's blows. True once one has chosen to."""
    hits = [blow for blow in phase.blows if blow.damage and blow.id not in phase.stops]
    hp_left = {blow.id.target: play[blow.id.target].hp for blow in hits}
    for blow in hits:
        hp_left[blow.id.target] -= blow.damage or 0
    for blow in phase.blows:  # what has been stopped already falls on whoever interposed
        if (guardian := phase.stops.get(blow.id)) in hp_left and guardian != blow.id.target:
            hp_left[guardian] -= blow.damage or 0
    hits.sort(key=lambda blow: (hp_left[blow.id.target] > 0, -(blow.damage or 0)))
    for name in play.active:
        hushed = bool(play.fight and play.fight.only_falls)
        theirs = [
            blow
            for blow in hits
            if name in blow.stoppers and not (hushed and hp_left[blow.id.target] > 0)
        ]
        for topic, blows in _questions_for(play, name, theirs).items() if theirs else ():
            if blows and topic not in asked:
                asked.add(topic)
                if stopped := _blows_stopped(play, name, topic, blows, hp_left):
                    phase.stops.update(dict.fromkeys(stopped, name))
                    return True
    return False


def _questions_for(play: Play, name: str, blows: list[Blow]) -> dict[str, list[Blow]]:
    """The GM has one. A player has two short ones, of each foe's worst blow at each target."""
    port = play.port
    if not port.as_before(name, name in port.asks_of or name == port.dice_of):
        return {f"Does {name} stop a blow?": blows}
    worst: dict[tuple[str, str], Blow] = {}
    for blow in blows:
        worst.setdefault((blow.id.target, play.kind_for_players(blow.id.attacker)), blow)
    own, others = (
        [b for b in worst.values() if (b.id.target == name) == is_own] for is_own in (True, False)
    )
    return {
        f"Does {name} sunder a shield, against one of the blows?": own,
        f"Does {name} interpose, and take one of the blows?": others,
    }


def _blows_stopped(
    play: Play, name: str, topic: str, blows: Sequence[Blow], hp_left: Mapping[str, int]
) -> Sequence[BlowId]:
    options = _ways_to_stop(play, name, blows, hp_left.get(name, play[name].hp))
    if not (play.fight and play.fight.only_falls):
        label = "Let them land, and stop asking"
        options.append(Option(label, None, "unless someone falls", players=GM_ONLY))
    outlook = (
        f"{who} {f'on {hp}/{play[who].max_hp}' if (hp := hp_left[who]) > 0 else 'down'}"
        for who in dict.fromkeys(blow.id.target for blow in blows)
    )
    question = f"{topic} They would leave {listed(outlook, most=6)}."
    chosen: Sequence[BlowId] | None = play.choose(question, options, name, topic)
    if chosen is None:
        play.change_fight(only_falls=True)
    return chosen or ()


def _ways_to_stop(play: Play, name: str, blows: Sequence[Blow], hp: int) -> list[Option]:
    """A value is the ids of the blows stopped. `blows` has the gravest first, and leave `hp`."""

    def words(blow: Blow, for_players: bool = False) -> str:
        attacker, target, _ = blow.id
        kind = play.foe(attacker).kind
        what = play.kind_for_players(attacker) if for_players else blow.with_attacker_as(kind)
        return f"{blow.damage}{f' to {target}' * (target != name)} from {what}"

    def way(start: str, cost: str, *stopped: Blow) -> Option:
        ids, last = tuple(blow.id for blow in stopped), stopped[-1]
        return Option(
            f"{start} {words(last)}", ids, cost, players=(f"{start} {words(last, True)}", cost)
        )

    unlike: dict[str, Blow] = {}
    for blow in blows:
        unlike.setdefault(words(blow), blow)
    own = [blow for blow in unlike.values() if blow.id.target == name]
    others = [blow for blow in unlike.values() if blow.id.target != name]
    sunders = [way("Sunder:", "loses the shield", blow) for blow in own]
    guards = [way("Interpose:", _cost(play, name, hp - (b.damage or 0)), b) for b in others]
    both = [
        way(
            f"Both: {worst.damage}, and",
            _cost(play, name, hp + (worst.damage or 0) - (blow.damage or 0), "both"),
            worst,
            blow,
        )
        for worst in own[:1]
        for blow in others
    ]
    return [Option("Let them land", ()), *sunders, *guards, *both]


def _has_interposed(play: Play, name: str) -> bool:
    return any(effect.name == INTERPOSED.name for effect in play[name].effects)


def interpose(play: Play, name: str, target: str) -> str:
    """Spend the feature and the go. Returns who now takes the blow."""
    if name in guardians(play, target):
        feature = play.profile(name).granted["interpose"]
        recharges.spend(play, name, feature.name, feature.per or "fight")
    has_acted = bool(play.fight and play.fight.turn == name and play.fight.swings)
    if play.fight:  # outside one, no go would come to end it
        effects.lay(play, name, replace(INTERPOSED, late=has_acted))
    play.say(f"{name} takes the blow for {target}, and gives up a go", "warn")
    return name
