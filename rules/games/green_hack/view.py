"""What The Green Hack puts on sheets, menus and JSON."""

from collections.abc import Iterator
from typing import Any

from rules.base.reports import Offer, Row
from rules.engine.circumstances import Test
from rules.engine.game import Play
from rules.games.green_hack import combat, numbers, offers, stat_tests
from rules.mechanics.creatures import foes, recharges
from rules.model.entries import Gear
from rules.model.party import Character, Creature, Foe, Item
from rules.model.vocabulary import STATS
from rules.views.game_view import GameView, MenuEntry
from rules.views.traits import trait_rows

_ANY_WEAPON = (Item("weapon"), Gear("", "weapon", kind="weapon"))


class GreenHackView(GameView):
    attack_numbers = ("MEL", "RAN")

    def to_hit(self, play: Play, name: str) -> tuple[str, ...]:
        return tuple(
            str(stat_tests.check_for(play, name, Test(which)).target) for which in ("MEL", "RAN")
        )

    def facts(self, character: Character) -> list[Row]:
        profile, burden = self.game.profile(character), self.game.burden(character)
        class_, pack = profile.classes[0], (burden.easy or 0) - profile.score("STR")
        easy = f"STR {profile.score('STR')}" + (f" + pack {pack}" if pack else "")
        armed = numbers.damage_with(self.game, profile, profile.weapon() or _ANY_WEAPON)
        unarmed = numbers.damage_with(self.game, profile, None)
        added = {pair: None for stat in STATS for pair in self.game.added_to_tests(character, stat)}
        return [
            *(Row(("Tests", f"{bonus:+}", source)) for source, bonus in added),
            Row(("Damage", armed.text, f"{unarmed.text} unarmed")),
            Row(("Hit Die", class_.hit_die, "for levels and rest")),
            Row(
                ("Load", str(burden), f"{easy}; limit {burden.limit}"),
                tone="warn" if burden.excess else "",
                id="load",
            ),
            *trait_rows(profile),
        ]

    def abilities(self, character: Character) -> dict[str, str]:
        return {stat_tests.BACKGROUND: recharges.waiting_for(character, stat_tests.BACKGROUND)}

    def json_fields(self, play: Play, creature: Creature) -> dict[str, Any]:
        if isinstance(creature, Foe):
            return {"hd": self.game.hd(creature)}
        return {
            "mel": numbers.skill(self.game, creature, "MEL").value,
            "ran": numbers.skill(self.game, creature, "RAN").value,
            "encumbered": bool(self.game.burden(creature).excess),
        }

    def offers(self, play: Play, selected: str) -> list[Offer]:
        return offers.offers(play, selected)

    def routine(self, play: Play, foe: Foe) -> str:
        attacks = foes.attacks_text(combat.routine_of(play, foe), combat.usual_damage(play, foe))
        return f"{attacks} to all, {foe.swarm} strong" if foe.swarm else attacks

    def menu_entries(self, play: Play, creature: Creature) -> Iterator[MenuEntry]:
        up = creature.status == "up"
        if isinstance(creature, Foe):
            yield MenuEntry(creature.swarm, "Break up the swarm", "split", "rename")
            one_of_many = up and play.is_hostile(creature.name) and creature.group
            yield MenuEntry(one_of_many and not creature.swarm, "Form a swarm", "swarm", "rename")
            return
        granted = self.game.profile(creature).granted
        fighting = up and not creature.benched and play.any_standing(play.foe_names)
        yield MenuEntry(
            creature.status == "down" and not play.fight, "Come round", "recover", "heal"
        )
        yield MenuEntry(fighting and "banish" in granted, "Banish undead", "banish", "use")
        yield MenuEntry(
            fighting and "manoeuvre" in granted, "Trip, shove or disarm", "manoeuvre", "use"
        )
        yield MenuEntry(up and len(play.active) > 1, "Roll against a friend", "contest", "rename")


VIEW = GreenHackView
