"""A helpful spell whose caster is not listed, such as another player's Bless."""

import re

from msgspec.structs import replace

from rules.base.text import fold
from rules.engine.game import Play
from rules.mechanics.magic import consequences, magic_items, steps
from rules.model.entries import Spell
from rules.model.vocabulary import Step

_LINKS = {"from", "vs", "versus", "against", "of"}
_SHORTEST_STEM = 4


def _lasting_steps(spell: Spell) -> list[Step]:
    is_friendly = spell.targets in ("ally", "party")
    return [
        replace(step, on="targets")
        for step in spell.does
        if step.effect and (step.on == "allies" or (is_friendly and step.on == "targets"))
    ]


def named(play: Play, name: str) -> Spell | None:
    """The lowest spell of this name that leaves an effect on its caster's friends."""
    spells = play.book.spells.values()
    found = (spell for spell in spells if fold(spell.name) == fold(name) and _lasting_steps(spell))
    return min(found, key=lambda spell: spell.level, default=None)


def _stems(name: str) -> list[str]:
    words = re.findall(r"\w+", fold(name))
    return [word[:_SHORTEST_STEM] for word in words if word not in _LINKS]


def resembling(play: Play, name: str) -> list[str]:
    """The friends' spells that this may be meant for, as `blessed` or `prot vs evil` is."""
    stems = _stems(name)
    names = (spell.name for spell in play.book.spells.values() if _lasting_steps(spell))
    return [each for each in dict.fromkeys(names) if stems and _stems(each)[: len(stems)] == stems]


def receive(play: Play, who: str, spell: Spell, seconds: int | None) -> None:
    """As cast at the lowest level that could. `seconds` takes the place of its own duration."""
    level = magic_items.lowest_caster(play.book, spell)
    tags = (*spell.tags, "spell", "magic", spell.list)
    does = _lasting_steps(spell)
    if seconds:
        does = [replace(step, lasts=f"{seconds} seconds") for step in does]
    steps.run(play, steps.Cause(spell.name, "", level, tags, spell.duration), does, [who])
    consequences.settle(play)
