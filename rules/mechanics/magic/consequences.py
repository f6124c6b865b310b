"""What follows by itself once someone has died, arrived, or lost the power to act."""

from rules.base.text import listed
from rules.engine.game import Play
from rules.mechanics.creatures import conditions, effects, foes, reach
from rules.mechanics.magic import steps
from rules.model.vocabulary import Effect


def settle(play: Play) -> None:
    """Run after every verb, and after every blow and spell within one."""
    if play.deaths:
        steps.follow_deaths(play)
    if play.arrivals:
        _reach_arrivals(play)
    while _end_a_lapsed_effect(play):  # whoever that frees or sends away may bear on another
        foes.dismiss_the_gone(play)


def _end_a_lapsed_effect(play: Play) -> bool:
    for creature in play.creatures.values():
        for effect in creature.effects:
            if _takes_effort(effect) and not _is_kept_up(play, creature.name, effect):
                return bool(effects.lift(play, creature.name, effect.__eq__))
    return False


def _takes_effort(effect: Effect) -> bool:
    return effect.until == "source-go" or ("concentration" in effect.tags and bool(effect.source))


def _is_kept_up(play: Play, bearer: str, effect: Effect) -> bool:
    source = effect.source
    if source not in play.creatures or not conditions.will_fight(play, source):
        return False
    if source in play.roster and source not in play.active:
        return False
    if effect.until == "source-go" and reach.obstacle(play, source, bearer, reach.NEARBY):
        return False
    return not ("sound" in effect.tags and "silence" in play.profile(source).effect_tags)


def _reach_arrivals(play: Play) -> None:
    """A lasting spell on a whole side falls on those who join that side."""
    arrivals, play.arrivals = play.arrivals, []
    for name in play.active + play.followers + play.foe_names:
        for spell in play[name].effects:
            if spell.on_arrival and spell.source == name:
                level, feet = spell.source_level, reach.NEARBY
                cause = steps.Cause(spell.name, name, level, spell.tags, feet=feet, running=spell)
                steps.run(play, cause, spell.on_arrival, [n for n in arrivals if n != name])


def concentrating_on(play: Play, name: str) -> list[str]:
    """The spells that take all of their attention."""
    found = [
        effect.name
        for creature in play.creatures.values()
        for effect in creature.effects
        if effect.source == name and "concentration" in effect.tags
    ]
    return list(dict.fromkeys(found))


def break_concentration(play: Play, name: str) -> None:
    """They attack or cast. That breaks no rule, so a script goes ahead, but a person is asked."""
    if not (spells := concentrating_on(play, name)):
        return
    if play.port.attended:
        play.port.confirm(
            f"{name} is concentrating on {listed(spells)}, which would end.", play.player_of(name)
        )
    end_concentration(play, name)


def end_concentration(play: Play, name: str) -> None:
    for bearer in list(play.creatures):
        effects.lift(play, bearer, lambda e: e.source == name and "concentration" in e.tags)
    foes.dismiss_the_gone(play)
