"""A monster casts any spell that the GM gives it: with no slot, and its HD as the level."""

from typing import TypeVar

from msgspec.structs import replace

from rules.engine.game import Play
from rules.mechanics.creatures import conditions, order
from rules.mechanics.magic import consequences, powers
from rules.model.entries import Spell
from rules.model.vocabulary import Power, Step

P = TypeVar("P", bound=Power)


def _harms(step: Step) -> bool:
    effect = step.effect
    binds = effect and (effect.helpless or {"charm", "silence"}.intersection(effect.tags))
    return bool(step.damage or step.fells or step.reaction or binds)


def _resistible(power: P, for_own_side: bool) -> P:
    """With a test to escape it, for each on whom it would fall."""
    aimed = [step for step in power.does if step.on == "targets" and not step.summon]
    hostile = power.is_offensive or (not for_own_side and any(map(_harms, aimed)))
    does = (replace(s, save=s.save or "spell") if s.on == "foes" else s for s in power.does)
    return replace(
        power,
        does=tuple(does),
        disbelieve=power.disbelieve or hostile,
        variations=tuple(_resistible(form, for_own_side) for form in power.variations),
    )


def cast(play: Play, name: str, spell: Spell, aim: powers.Aim) -> None:
    play.require_able(name)
    if fault := conditions.casting_fault(play, name, spell, is_spell=True):
        play.warn(fault)
    if play.game.resists_every_spell and play.is_hostile(name):
        spell = _resistible(spell, for_own_side=spell.targets in ("self", "party"))
    consequences.break_concentration(play, name)
    order.use_go(play, name)
    powers.use(play, name, spell, aim, is_cast=True)
