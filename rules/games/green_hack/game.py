"""This game's answers to what the shared rules ask."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import ClassVar

from msgspec.structs import replace

from rules.base import limits
from rules.base.dice import at_level, parse
from rules.base.reports import Derived, Odds, Option, Roll
from rules.engine.character_spec import CharacterSpec
from rules.engine.circumstances import PLAINLY, How, Test
from rules.engine.game import Burden, FoeNumber, Game, Matchup, Play
from rules.engine.phase import Phase
from rules.games.green_hack import (
    aftermath,
    checks,
    combat,
    interception,
    numbers,
    stat_tests,
    unlisted,
)
from rules.mechanics.characters import levels
from rules.mechanics.creatures import harm, reactions
from rules.model.entries import Attack, Class, Feature, Gear, Monster, Spell
from rules.model.party import Character, Creature, Foe
from rules.model.vocabulary import grown

# The reaction table has no order, so this gives it one, from the worst roll to the best.
_BY_FRIENDLINESS = (8, 7, 6, 1, 2, 3, 5, 4)


class GreenHack(Game):
    round_seconds = 60
    lowest_hp = 0
    top_level = limits.LEVEL
    class_word = "class"
    spell_level_word = "level"
    called_number = "HD"
    test_to_end_paralysis = "CON"
    foe_size = "hd"
    foe_fields: ClassVar = {"hd": FoeNumber(1, limits.DICE)}
    fixed_number_names = ("MEL", "RAN")
    daily_rests = (aftermath.RESTED,)
    grants = ("sunder", "interpose", "cleave", "two-weapons", "banish", "acolyte", "manoeuvre")
    resists_every_spell = True
    ranges = ("Close", "Nearby", "Far-Away", "Distant")

    def create(self, play: Play, spec: CharacterSpec) -> Character:
        from rules.games.green_hack import creation

        return creation.create(play, spec)

    def armour_class(self, character: Character) -> Derived:
        return numbers.armour_class(self, character)

    def numbers(self, character: Character) -> list[Derived]:
        skills = [numbers.skill(self, character, which) for which in ("MEL", "RAN")]
        return [*skills, self.armour_class(character)]

    def numbers_as_rolled(self, character: Character) -> list[Derived]:
        memo = self.profile(character).memo
        known: list[Derived] | None = memo.get("as rolled")
        if known is None:
            skills = [numbers.skill_as_rolled(self, character, which) for which in ("MEL", "RAN")]
            known = memo["as rolled"] = [*skills, numbers.defence_as_rolled(self, character)]
        return known

    def added_to_tests(self, character: Character, stat: str) -> list[tuple[str, int]]:
        return numbers.added_to_tests(self.profile(character), stat, "save", "resist")

    def fixed_numbers(self, character: Character) -> dict[str, int]:
        return {which: numbers.start_of(character, which) for which in ("MEL", "RAN")}

    def burden(self, character: Character) -> Burden:
        memo = self.profile(character).memo
        known: Burden | None = memo.get("burden")
        if known is None:
            known = memo["burden"] = numbers.burden(self, character)
        return known

    def bundle(self, gear: Gear) -> int:
        return 1 if gear.light and "single-torches" in self.house else gear.bundle

    def level_up(self, play: Play, name: str) -> None:
        levels.require_room(play, name)
        hit_die = parse(play.profile(name).classes[0].hit_die)
        topic = f"Level {play.character(name).level + 1}"  # so that two calls make one level
        hp, shown = play.roll_shown(hit_die, f"{name}'s Hit Die", name, topic)
        levels.gain(play, name, max(0, hp), shown)
        if not play.character(name).master:
            for follower in play.party.characters:
                if follower.master == name and not follower.dead:
                    self.level_up(play, follower.name)

    def rest(self, play: Play, slept: bool) -> None:
        aftermath.rest(play)

    def heals_by_rest(self, creature: Creature) -> bool:
        return creature.status == "up"

    def use_feature(self, play: Play, name: str, feature: Feature) -> bool:
        from rules.games.green_hack import verbs

        return verbs.use_feature(play, name, feature.grants)

    def slot_row(self, character: Character, class_: Class) -> tuple[int, ...]:
        late = "cleric-casts-at-2" in self.house and class_.id == "cleric" and character.level == 1
        return () if late else super().slot_row(character, class_)

    def memory(self, character: Character) -> int:
        return character.level

    def casting_warning(self, character: Character, spell: Spell) -> str:
        if spell.id in character.memorised or self.profile(character).carried("spellbook"):
            return ""
        return f"{character.name} has no spellbook, and has not memorised {spell.name}."

    def tests(self, play: Play, name: str) -> list[Option]:
        return stat_tests.options(play, name)

    def odds_of_test(self, play: Play, name: str, what: Test) -> Odds:
        return stat_tests.check_for(play, name, what).odds

    def test(self, play: Play, name: str, what: Test, how: How) -> bool:
        return stat_tests.test(play, name, what, how)

    def resists(
        self, play: Play, source: str, target: str, save: str, tags: Sequence[str], effect: str = ""
    ) -> bool:
        return stat_tests.resists(play, source, target, save, tags, effect)

    def takes_hold_elsewhere(self, play: Play, caster: str, spell: str, save: str) -> bool:
        return unlisted.spell_takes_hold(play, caster, spell, save)

    def ways_to_test(self, play: Play, name: str, what: Test) -> list[Option]:
        return stat_tests.ways_to_test(play, name, what)

    def ways_to_attack(self, play: Play, name: str, target: str) -> list[Option]:
        return stat_tests.ways_to_attack(play, name, target)

    def hd(self, creature: Creature) -> int:
        return creature.level if isinstance(creature, Character) else creature.hd or 1

    def wounded_to(self, creature: Creature, hp: int) -> tuple[int, bool]:
        return max(0, hp), False

    def fallen(self, creature: Creature) -> str:
        down = isinstance(creature, Character) and not creature.dead
        return "Out of Action" if down else super().fallen(creature)

    def make_foe(self, play: Play, monster: Monster, hd: int | None, hp: int | None) -> Foe:
        usual = f"Ld8{monster.hd_bonus:+}" if monster.hd_bonus else "Ld8"
        dice = (monster.hp or usual) if monster.comes_in(hd) else "Ld8"
        hd = min(hd or monster.hd or 1, limits.DICE)
        hp = hp or max(1, play.roll(at_level(dice, hd), f"{monster.name}'s HP"))
        return Foe(name=monster.name, id=monster.id, hd=hd, hp=hp, max_hp=hp)

    def add_swarm(
        self, play: Play, monster: Monster, count: int, hd: int | None, hp: int | None
    ) -> str:
        from rules.games.green_hack import swarms

        return swarms.add_swarm(play, monster, count, hd, hp)

    def main_numbers(self, play: Play, foe: Foe) -> dict[str, int]:
        return {"HD": self.hd(foe)}

    def blows(self, play: Play, foe: Foe) -> list[Attack]:
        usual = combat.usual_damage(play, foe)
        return [replace(a, damage=a.damage or usual) for a in combat.routine_of(play, foe)]

    def matchup(self, play: Play, name: str, foe: str) -> Matchup:
        if isinstance(play[name], Foe):
            ours, theirs = (
                combat.monster_check(play, *pair) for pair in ((name, foe), (foe, name))
            )
            return Matchup(ours.odds, theirs.odds, foe_rolls=True)
        swing = combat.swing(play, name, foe, combat.with_next_hand(play, name))
        found = combat.matchup(play, name, swing, combat.guard(play, name, foe))
        return found._replace(immunity=harm.immunity_to(play, foe, swing.tags))

    def swings(self, play: Play, name: str) -> int:
        profile = play.profile(name)
        count: int | None = profile.memo.get("swings")
        if count is None:
            paired = (
                "two-weapons" in profile.granted
                and profile.equipped("weapon")
                and profile.off_hand()
            )
            level = self.hd(play[name])
            most = max(
                [
                    2 if paired else 1,
                    *(grown(feature.attacks, level) for feature in profile.features),
                ]
            )
            count = profile.memo["swings"] = most * profile.times("attacks")
        return count

    def attack(self, play: Play, attacker: str, target: str, how: How) -> bool:
        if isinstance(play.creatures[attacker], Character):
            return combat.character_attacks(play, attacker, target, how)
        return combat.foe_attacks(play, attacker, target, how)

    def can_stop_blows(self, play: Play) -> bool:
        return any(interception.stoppers(play, name) for name in play.active)

    def offer_stops(self, play: Play, phase: Phase, asked: set[str]) -> bool:
        return interception.offer_stops(play, phase, asked)

    def morale(self, play: Play, foe: Foe) -> int | None:
        """The book has none, so this is ours."""
        hd = foe.member_hd if foe.swarm else self.hd(foe)
        return 12 if "undead" in self.profile(foe).tags else min(11, 6 + (hd + 1) // 2)

    def attack_unlisted(self, play: Play, name: str, how: How) -> bool | None:
        return unlisted.attack(play, name, how)

    def unlisted_matchup(self, play: Play, name: str) -> Matchup:
        return unlisted.matchup(play, name)

    def lands(self, play: Play, source: str, target: str, bab: int | None, why: str) -> bool:
        attacker = source if source in play.creatures else target
        return combat.blow_lands(play, attacker, target, PLAINLY, why)[0]

    def initiative(self, play: Play) -> list[str]:
        return [
            name
            for name in play.able(play.active)
            if checks.announce(
                play, name, stat_tests.initiative(play, name), f"{name}'s initiative"
            ).passed
        ]

    def reaction(self, play: Play, speaker: str, whose: str = "") -> None:
        table, again = self.book.about.reactions, True
        sway, rank = reactions.sway_over(play, whose), _BY_FRIENDLINESS.index
        why = f"Reaction of {whose or 'the foes'}"
        sums = "".join(f" {source} {n:+}" for source, n in sway.bonuses)
        while again:
            kept, rolls = reactions.roll(play, parse(f"d{len(table)}"), why, sway, rank)
            place = rank(kept) + sum(n for _, n in sway.bonuses)
            roll = _BY_FRIENDLINESS[min(max(place, 0), len(table) - 1)]
            mood, note = table[roll - 1], sway.note + sums
            record = Roll("", mood, True, tuple(rolls), kept, len(table), note=note)
            reactions.tell(play, whose, record, f"d8 {rolls}{note}: {mood}")
            again = roll in (1, 6)

    def after_fight(self, play: Play, subdued: Collection[str]) -> None:
        aftermath.after_fight(play)


RULES = GreenHack
