"""The spellbook and the slots."""

from typing import Unpack

from rules.base.errors import Refused
from rules.engine.game import Play
from rules.mechanics.characters import casting
from rules.mechanics.magic import foe_spells, powers
from rules.mechanics.magic.powers import Aimed
from rules.model.entries import Spell
from rules.verbs.plurals import one_of


def cast(play: Play, who: str, spell: Spell, **aim: Unpack[Aimed]) -> None:
    caster = powers.cast if who in play.roster else foe_spells.cast
    caster(play, one_of(play, who), spell, powers.Aim(**aim))


def learn(play: Play, who: str, spell: Spell) -> None:
    character = play.character(who)
    whole_list = spell in casting.known(
        play.game, character
    ) and spell.id not in casting.free_spells(play.game, character)
    if spell.id in character.spells or whole_list:
        raise Refused(f"{who} already knows {spell.name}.")
    play.change(who, spells=(*character.spells, spell.id))
    play.say(f"{who} learns {spell.name}")


def forget(play: Play, who: str, spell: Spell) -> None:
    character = play.character(who)
    if spell.id not in character.spells:
        raise Refused(f"{spell.name} is not one that {who} has learnt.")
    play.change(
        who,
        spells=tuple(other for other in character.spells if other != spell.id),
        memorised=tuple(other for other in character.memorised if other != spell.id),
    )
    play.say(f"{who} forgets {spell.name}")


def slot(play: Play, who: str, level: tuple[str, int], spend: bool = False) -> None:
    spell_list, number = level
    character, what = play.character(who), f"{play.game.spell_level_word} {number} slot"
    left = casting.slots(play.game, character)[spell_list][number - 1]
    if spend and not left:
        raise Refused(f"{who} has no {what} left.")
    if not spend and left >= casting.max_slots(play.game, character)[spell_list][number - 1]:
        play.warn(f"{who} has every {what} already.")
    left = casting.change_slot(play, who, spell_list, number, -1 if spend else 1)
    play.say(f"{who} {'spends' if spend else 'regains'} a {what}: {left} left")
