"""What a lone player of ACE does with one key, and what each roll needs."""

from rules.base.reports import Offer
from rules.engine.game import Play
from rules.games.ace import combat, numbers
from rules.views.lone_moves import Move, matchup_with


def _totals_needed(play: Play, name: str) -> str:
    """What an unlisted foe's roll and BAB must reach, and where a ward counts only against some."""
    character = play.character(name)
    wards = [m for _, m in play.profile(name).modifiers if {"AC", "defence"} & set(m.to)]
    needs = {
        tag: numbers.armour_class(play.game, character, (tag,)).value
        for ward in wards
        for tag in ward.when
    }
    usual = numbers.armour_class(play.game, character, ()).value
    return f"{usual}+" + "".join(f", or {total}+ if {tag}" for tag, total in needs.items())


def moves(play: Play, name: str, target: str) -> list[Move]:
    """The referee rolls for the foes, so to defend is only to take what they dealt."""
    blow, matchup = combat.swing(play, name, target), matchup_with(play, name, target)
    held, known = play.profile(name).weapon(), target or play.character(name).facing
    label, roll = held[0].name if held else "Unarmed", "" if known else f"d20{blow.bonus.shown}, "
    swings = f", {matchup.swings} a go" if matchup.swings > 1 else ""
    attack = Offer(label, "attack", {"who": name, "target": target or None})
    hurt = Offer("Take a hit", "damage", {"who": name})
    needs = matchup.defence.window if target else _totals_needed(play, name)
    return [
        Move(
            "attack", attack, matchup.hits if known else None, detail=f"{roll}{blow.dice}{swings}"
        ),
        Move("defend", hurt, detail=f"(foes need {needs})"),
    ]
