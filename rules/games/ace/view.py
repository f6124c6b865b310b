"""What ACE puts on sheets, menus and JSON."""

from collections.abc import Iterator
from typing import Any

from rules.base.reports import Offer, Row
from rules.engine.game import Play
from rules.games.ace import combat, experience, numbers
from rules.mechanics.combat import morale
from rules.mechanics.creatures import conditions, foes
from rules.model.party import Character, Creature, Foe
from rules.views.game_view import GameView, MenuEntry
from rules.views.traits import trait_rows

_MOVE = 120


class AceView(GameView):
    attack_numbers = ("BAB",)

    def to_hit(self, play: Play, name: str) -> tuple[str, ...]:
        return (combat.swing_of(self.game, play.character(name)).bonus.shown,)

    def facts(self, character: Character) -> list[Row]:
        profile, needed = (
            self.game.profile(character),
            experience.next_level_xp(self.game, character),
        )
        attacks = numbers.attacks_in_two_rounds(profile, character.level) * profile.times("attacks")
        goal, progress = "the last level", None
        if needed:
            start = numbers.xp_for(profile.classes, character.level)
            goal = f"of {needed}"
            progress = min(1, max(0, (character.xp - start) / max(1, needed - start)))
        edit = Offer("XP", "set", {"who": character.name, "field": "xp"})
        blow = combat.swing_of(self.game, character)
        rows = [
            Row(("DMG", blow.dice.text, blow.bonus.name)),
            Row(("ATK", f"{attacks}/2" if attacks % 2 else str(attacks // 2), "attacks a round")),
            Row(("MV", f"{_MOVE * profile.times('move')}'", "a round")),
            Row(("XP", str(character.xp), goal), edit, progress=progress, id="xp"),
            Row(("Load", str(self.game.burden(character)), ""), id="load"),
        ]
        for source, modifier in profile.lasting:
            is_counted = any(tag in blow.tags for tag in modifier.when)  # in BAB
            if modifier.when and "attack" in modifier.to and not is_counted:
                weapons = " or ".join(modifier.when).replace("-", " ")
                # The label names the weapon, since a small Sheet leaves out the note.
                kinds = dict.fromkeys(f"{tag.split('-')[-1]}s" for tag in modifier.when)
                label, note = "/".join(kinds).capitalize(), f"to hit: {source}, with {weapons}"
                rows.append(Row((label, f"{modifier.bonus:+}", note)))
        return rows + trait_rows(profile)

    def stat_note(self, score: int) -> str:
        return f"{numbers.modifier(score):+}" if numbers.modifier(score) else ""

    def json_fields(self, play: Play, creature: Creature) -> dict[str, Any]:
        shared = {
            "bab": numbers.bab(self.game, creature).value,
            "luck": numbers.luck(self.game, creature).value,
        }
        if isinstance(creature, Foe):
            ac = numbers.armour_class(self.game, creature).value
            score = combat.morale_of(play, creature)
            return shared | {"ac": ac, "xp": creature.xp or 0, "morale": score}
        return shared | {
            "xp": creature.xp,
            "next_level_xp": experience.next_level_xp(self.game, creature),
            "skills": {
                name: skill.value for name, skill in numbers.skills(self.game, creature).items()
            },
        }

    def offers(self, play: Play, selected: str) -> list[Offer]:
        found = []
        due = play.fight and morale.critical_moments(play) > play.fight.morale_checks
        if due and conditions.fighters(play, play.foe_names):
            found.append(Offer("check the foes' morale", "morale", {}))
        if play.fight and play.fight.reaction_rolls and not play.fight.round:
            found.append(Offer("roll their reaction again", "reaction", {}))
        return found + [
            Offer(f"{character.name} levels up", "level", {"who": character.name})
            for character in play.characters
            if not play.fight and self.game.earned_level(character)
        ]

    def routine(self, play: Play, foe: Foe) -> str:
        attacks = foes.attacks_text(combat.routine_of(play, foe), combat.USUAL_DAMAGE)
        bab, luck = numbers.bab(self.game, foe), numbers.luck(self.game, foe)
        gap = ", " if attacks.partition(" ")[0].isdigit() else " "  # or `+2 2 pincers`
        return f"{bab.shown}{gap}{attacks}, LUCK {luck.shown}"

    def menu_entries(self, play: Play, creature: Creature) -> Iterator[MenuEntry]:
        if isinstance(creature, Character):
            yield MenuEntry(not creature.dead, "Gain XP", "xp", "level")


VIEW = AceView
