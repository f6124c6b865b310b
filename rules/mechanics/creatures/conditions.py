"""What a creature's effects keep it from doing, on either side of a fight."""

from collections.abc import Sequence

from rules.base.text import capitalised, fold
from rules.engine.game import Play
from rules.model.party import Creature
from rules.model.vocabulary import Effect, Power

PARALYSED = ("paralysed", "paralyzed", "paralysis")
_HELPLESS = Effect(helpless=True)
_PARALYSED = Effect(helpless=True, tags=("paralysis",))
_ASLEEP = Effect(helpless=True, tags=("sleep",))
_CHARMED = Effect(tags=("charm",))
_SILENCED = Effect(tags=("silence",))
_PETRIFIED = Effect(helpless=True, tags=("petrified",))
# Conditions that the books' spells also cause, so that the GM's word binds as a spell does.
BINDING = {
    **dict.fromkeys((*PARALYSED, "held"), _PARALYSED),
    **dict.fromkeys(("asleep", "sleeping", "sleep"), _ASLEEP),
    **dict.fromkeys(("unconscious", "stunned", "helpless"), _HELPLESS),
    **dict.fromkeys(("charmed", "charm", "commanded"), _CHARMED),
    **dict.fromkeys(("silenced", "silence"), _SILENCED),
    **dict.fromkeys(("petrified", "turned to stone"), _PETRIFIED),
}


def called(name: str, seconds: int | None) -> Effect:
    """A condition that the GM names."""
    like = BINDING.get(fold(name), Effect())
    return Effect(capitalised(name), tags=like.tags, helpless=like.helpless, seconds_left=seconds)


def effect_tagged(creature: Creature, tag: str) -> Effect | None:
    return next((effect for effect in creature.effects if tag in effect.tags), None)


def is_statue(play: Play, name: str) -> bool:
    return "petrified" in play.profile(name).effect_tags


def charm_on(play: Play, name: str) -> Effect | None:
    """What keeps them from attacking the other side. A song only lures, and does not."""
    for effect in play.creatures[name].effects:
        if "charm" in effect.tags and effect.until != "source-go":
            source = effect.source
            if source not in play.creatures or play.is_hostile(source) != play.is_hostile(name):
                return effect
    return None


def will_fight(play: Play, name: str) -> bool:
    """Whether they are up, free to act, and not charmed."""
    creature = play.creatures[name]
    return creature.status == "up" and not (
        creature.effects and (play.game.profile(creature).helpless or charm_on(play, name))
    )


def fighters(play: Play, names: Sequence[str]) -> list[str]:
    return [name for name in names if will_fight(play, name)]


def require_willing(play: Play, name: str, targets: Sequence[str]) -> None:
    charm = charm_on(play, name)
    if charm and any(play.is_hostile(target) != play.is_hostile(name) for target in targets):
        play.warn(f"{name} is under {charm.name}, and would not attack that side.")


def casting_fault(play: Play, name: str, power: Power, is_spell: bool) -> str:
    """Why they cannot use this: silence stops spells and songs, and a shell stops all magic."""
    voiced = is_spell or power.casts or "spell" in power.tags or "sound" in power.tags
    for effect in play[name].effects:
        shell = "magic" in power.tags and any("magic" in guard.against for guard in effect.guards)
        if "silence" in effect.tags and (voiced or shell):
            return f"{name} is under {effect.name}."
    return ""
