"""Sleep, meals, and the nights of a long wait."""

from rules.base import limits
from rules.base.dice import parse
from rules.base.errors import Refused
from rules.base.quantities import DAY, HOUR
from rules.base.reports import Option
from rules.engine.game import Play
from rules.mechanics import clock
from rules.mechanics.creatures import conditions, effects, foes, harm
from rules.mechanics.gear import lights
from rules.mechanics.magic import consequences

NIGHT = 8 * HOUR
LONG_WAIT = 2 * DAY  # from this long, a wait includes each night's sleep
_WAKING = 6 * HOUR


def _has_food(play: Play) -> bool:
    return any(play.profile(name).carried("food") for name in play.living + play.hirelings)


def _asks_to_eat(play: Play, question: str, detail: str) -> bool:
    if not _has_food(play) or not play.able(play.active):
        return False
    return bool(play.choose(question, [Option("No", False), Option("Yes", True, detail)]))


def _feed(play: Play, name: str) -> None:
    """From their own pack if they can, and else from a friend's."""
    for owner in (name, *play.living, *play.hirelings):
        if food := play.profile(owner).carried("food"):
            if owner != name:
                play.say(f"{name} eats from {owner}'s pack")
            lights.use(play, owner, food)
            return
    play.say(f"{name} has nothing to eat", "warn")


def _feed_everyone(play: Play) -> None:
    had_food = _has_food(play)
    # Those with food eat first, so that nobody's last ration goes to a friend.
    for name in sorted(play.able(play.active), key=lambda n: not play.profile(n).carried("food")):
        _feed(play, name)
    if had_food and not _has_food(play):
        play.say("The party's food has run out", "bad")


def _in_camp(play: Play) -> list[str]:
    return play.active + play.hirelings + play.stores


def _bed_down(play: Play) -> None:
    for name in _in_camp(play):
        lights.douse(play, name)
        consequences.end_concentration(play, name)


def _has_slots_to_regain(play: Play, name: str) -> bool:
    character = play.character(name)
    return bool(character.slots_spent) and not (character.dead or conditions.is_statue(play, name))


def _wounded_hirelings(play: Play) -> list[str]:
    hired = map(play.hireling, play.hirelings)
    return [h.name for h in hired if h.hp < h.max_hp and not (h.dead or harm.healing_bar(h))]


def _wake(play: Play) -> None:
    for name in play.roster:
        effects.lift_until(play, name, "sleep")
        if _has_slots_to_regain(play, name) and play.game.regains_slots(play, name):
            play.change(name, slots_spent={})
            play.say(f"{name}'s slots are restored", "good")
    play.game.rest(play, slept=True)
    for name in _wounded_hirelings(play):
        harm.heal(play, name, *play.roll_shown(parse("d3"), f"{name}'s healing"))


def sleep(play: Play, eat: bool) -> None:
    _bed_down(play)
    clock.pass_time(play, NIGHT, wanderers=True)
    _wake(play)
    if eat or _asks_to_eat(play, "Does the party eat?", "a meal each"):
        _feed_everyone(play)


def _night_would_matter(play: Play, eat: bool) -> bool:
    wounded = (c.name for c in play.characters if c.hp < c.max_hp and not c.dead)
    return (
        (eat and _has_food(play) and bool(play.able(play.active)))
        or any(play.game.heals_by_rest(play[n]) and not harm.healing_bar(play[n]) for n in wounded)
        or bool(_wounded_hirelings(play))
        or any(_has_slots_to_regain(play, name) for name in play.roster)
        or any(play.profile(name).lights for name in _in_camp(play))
        or any(consequences.concentrating_on(play, name) for name in _in_camp(play))
        or any(effect.until == "sleep" for name in play.roster for effect in play[name].effects)
    )


def wait_for_days(play: Play, seconds: int, eat: bool) -> None:
    """Each night ends at 06:00. Those that could change nothing are jumped over."""
    clock.require_within_limit(seconds)
    eat = eat or _asks_to_eat(play, "Does the party eat from its packs?", "a meal each, every day")
    try:
        with play.without_asking():
            _pass_days(play, seconds, eat)
    finally:
        foes.dismiss_the_gone(play)


def _pass_days(play: Play, seconds: int, eat: bool) -> None:
    time, end, nights = clock.Clock(play), play.clock + seconds, 0
    time.watch_for_wanderers(seconds)
    while (morning := play.clock + 1 + (_WAKING - play.clock - 1) % DAY) <= end:
        if not _night_would_matter(play, eat):
            quiet = time.until_next_event(end - play.clock)
            time.run(max(quiet - 1, 1))
            continue
        if (nights := nights + 1) > limits.NIGHTS:
            raise Refused(
                f"One wait plays out up to {limits.NIGHTS:,} nights of healing or meals. "
                "Wait in parts."
            )
        time.run(max(0, morning - NIGHT - play.clock))
        _bed_down(play)
        time.run(morning - play.clock)
        _wake(play)
        if eat and _has_food(play):
            _feed_everyone(play)
    time.run(end - play.clock)
