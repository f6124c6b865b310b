"""What is unusual about a creature just now, and which of its limited abilities are ready."""

from typing import Literal

from msgspec import Struct

from rules.base.reports import Tone
from rules.base.text import capitalised
from rules.engine.game import Play
from rules.mechanics.creatures import effects, recharges
from rules.mechanics.gear import items, supplies
from rules.model.party import Character, Creature, Holder, Item
from rules.views.game_view import view_of


class State(Struct, frozen=True):
    kind: Literal["benched", "fallen", "effect", "load", "light", "range"]
    text: str
    tone: Tone = ""


class Ability(Struct, frozen=True):
    name: str
    back: str  # when it returns; empty if it is ready


def time_left(play: Play, owner: Holder, item: Item) -> str:
    """How long a supply should last, in the few letters of a column: `~20m`, `~9 meals`."""
    return supplies.lasting(play.game, play.game.profile(owner), item, about="~")


def states(play: Play, creature: Creature) -> list[State]:
    """The worst first."""
    game, found = play.game, list[State]()
    if creature.status != "up":
        found.append(State("fallen", capitalised(game.fallen(creature)), "bad"))
    rounds = game.round_seconds if play.fight else 0
    for effect in sorted(creature.effects, key=lambda effect: not effect.helpless):
        tone: Tone = "warn" if effect.helpless else "note"
        found.append(State("effect", effects.describe(effect, rounds), tone))
    if isinstance(creature, Holder):
        profile = game.profile(creature)
        if excess := items.burden_of(play, creature.name).excess:
            found.append(State("load", f"Encumbered +{excess}", "warn"))
        for light in profile.lights:
            name = items.unit_name(light, play.book.gear[light.id]) if light.id else light.name
            left = time_left(play, creature, light)
            found.append(State("light", f"{name} {left}".strip(), "good"))
        if isinstance(creature, Character) and creature.benched:
            found.insert(0, State("benched", "Benched"))
    elif creature.range:
        found.append(State("range", creature.range))
    return found


def abilities(play: Play, creature: Creature) -> list[Ability]:
    profile = play.game.profile(creature)
    limited = [p.name for p in (*profile.features, *profile.monster.powers) if p.per]
    waits = {name: recharges.waiting_for(creature, name) for name in limited}
    if isinstance(creature, Character):
        waits |= view_of(play.game).abilities(creature)
    return [Ability(name, back) for name, back in waits.items()]
