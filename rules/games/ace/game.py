"""This game's answers to what the shared rules ask."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from rules.base import limits
from rules.base.dice import at_level, parse
from rules.base.reports import Derived, Odds, Option
from rules.engine.character_spec import CharacterSpec
from rules.engine.circumstances import How, Test
from rules.engine.game import Burden, FoeNumber, Game, Matchup, Play
from rules.games.ace import checks, combat, experience, numbers, unlisted
from rules.mechanics.creatures import harm, order, recharges
from rules.mechanics.gear import items
from rules.model.entries import Attack, Monster
from rules.model.party import Character, Creature, Foe

_USUAL_MORALE = 7
_HEALING, _RECOVERY = "healing sleep", "spell recovery"


def _first_today(play: Play, name: str, benefit: str) -> bool:
    if when := recharges.waiting_for(play[name], benefit):
        play.say(f"{name} has had today's {benefit}; it comes back {when}", "warn")
        return False
    recharges.spend(play, name, benefit, "day")
    return True


def _with_bonuses(step: int) -> dict[str, How]:
    hows = {f"At {n * step:+}": How(bonus=n * step) for n in (1, 2, 4, -1, -2, -4)}
    return {"As it stands": How()} | hows


class Ace(Game):
    round_seconds = 10
    lowest_hp = -limits.NUMBER
    top_level = 10
    most_classes = 2
    side_initiative = True
    class_word = "profession"
    spell_level_word = "rank"
    called_number = "AC"
    foe_size = "hp"
    has_xp = True
    daily_rests = (_HEALING, _RECOVERY)
    foe_fields: ClassVar = {
        "ac": FoeNumber(),
        "bab": FoeNumber(),
        "luck": FoeNumber(),
        "xp": FoeNumber(0, limits.NUMBER),
        "morale": FoeNumber(2, 12, ("ML",)),
        "initiative": FoeNumber(printed_as=("INI",)),
        "move": FoeNumber(0, limits.NUMBER, ("MV",)),
    }

    def create(self, play: Play, spec: CharacterSpec) -> Character:
        from rules.games.ace import creation

        return creation.create(play, spec)

    def armour_class(self, character: Character) -> Derived:
        return numbers.armour_class(self, character)

    def numbers(self, character: Character) -> list[Derived]:
        each = (
            numbers.bab,
            numbers.luck,
            numbers.armour_class,
            numbers.initiative,
            numbers.dies_at,
        )
        return [number(self, character) for number in each] + [
            *numbers.skills(self, character).values()
        ]

    def numbers_as_rolled(self, character: Character) -> list[Derived]:
        bab, *others = self.numbers(character)
        return [combat.swing_of(self, character).bonus._replace(name=bab.name), *others]

    def burden(self, character: Character) -> Burden:
        limit = self.profile(character).score("STR") if "item-slots" in self.house else None
        return Burden(items.load(self, character), None, limit)

    def level_up(self, play: Play, name: str) -> None:
        experience.level_up(play, name)

    def earned_level(self, character: Character) -> bool:
        return experience.can_level(self, character)

    def award_xp(self, play: Play, name: str, xp: int) -> None:
        experience.share(play, [name], xp)

    def treasure_found(self, play: Play, name: str, copper: int) -> None:
        if "xp-for-gold" in self.house:
            experience.share(play, [name], copper // 100)

    def rest(self, play: Play, slept: bool) -> None:
        for name in play.living if slept else ():
            character = play.character(name)
            wounded = character.hp < character.max_hp and not harm.barred_from_healing(play, name)
            if wounded and _first_today(play, name, _HEALING):
                harm.heal(play, name, *play.roll_shown(parse("d3"), f"{name}'s healing", name))

    def regains_slots(self, play: Play, name: str) -> bool:
        return _first_today(play, name, _RECOVERY)

    def tests(self, play: Play, name: str) -> list[Option]:
        return checks.options(play, name)

    def odds_of_test(self, play: Play, name: str, what: Test) -> Odds:
        return checks.check_for(play, name, what, How()).odds

    def test(self, play: Play, name: str, what: Test, how: How) -> bool:
        checks.require_own_rules(play, how)
        what = Test(what.name, how.against or what.against)
        return checks.announce(play, name, checks.check_for(play, name, what, how), what)

    def resists(
        self, play: Play, source: str, target: str, save: str, tags: Sequence[str], effect: str = ""
    ) -> bool:
        facing = play.profile(source).tags if source in play.creatures else ()
        return checks.announce(
            play, target, checks.luck(play, target, (*tags, *facing)), Test("LUCK")
        )

    def takes_hold_elsewhere(self, play: Play, caster: str, spell: str, save: str) -> bool:
        play.say(f"Each target makes a LUCK roll against {spell}", "note")
        return True

    def ways_to_test(self, play: Play, name: str, what: Test) -> list[Option]:
        hows = _with_bonuses(1 if what.name == "LUCK" else 5)
        return [
            Option(k, h, str(checks.check_for(play, name, what, h).odds)) for k, h in hows.items()
        ]

    def ways_to_attack(self, play: Play, name: str, target: str) -> list[Option]:
        hows = _with_bonuses(1)
        if held := play.profile(name).off_hand():
            hows[f"With the {held[0].name}"] = How(off_hand=True)
        if target and play.profile(target).guards:
            hows["Ignoring its immunity"] = How(overrule=True)
        if not (target or play.character(name).facing):  # with no AC, there are no odds
            bonus = {k: combat.swing(play, name, "", h.off_hand).bonus for k, h in hows.items()}
            return [Option(k, h, f"d20{bonus[k].value + h.bonus:+}") for k, h in hows.items()]
        return [
            Option(k, h, f"hits {combat.to_hit(play, name, target, h).odds}")
            for k, h in hows.items()
        ]

    def hd(self, creature: Creature) -> int:
        if isinstance(creature, Character):
            return creature.level
        return creature.level or numbers.hp_row(self.book.about.hp_table, creature.max_hp) + 1

    def wounded_to(self, creature: Creature, hp: int) -> tuple[int, bool]:
        return max(hp, self.lowest_hp), hp < 0 and hp <= numbers.dies_at(self, creature).value

    def make_foe(self, play: Play, monster: Monster, hd: int | None, hp: int | None) -> Foe:
        table = self.book.about.hp_table
        if not hp and monster.hp:
            size = (hd or monster.hd or 1) if monster.hd_up_to else 1
            hp = max(1, play.roll(at_level(monster.hp, size), f"{monster.name}'s HP"))
        usual_hp = table[min(hd or monster.hd or 1, len(table)) - 1].up_to
        hp = hp or max(1, usual_hp + monster.hd_bonus)
        row = table[numbers.hp_row(table, hp)]
        usual = {"ac": numbers.UNARMOURED, "bab": row.bab, "luck": row.luck, "xp": row.xp}
        usual |= {"morale": _USUAL_MORALE}
        given = {key: getattr(monster, key) for key in self.foe_fields}
        stats: dict[str, Any] = {k: usual.get(k) if v is None else v for k, v in given.items()}
        return Foe(name=monster.name, id=monster.id, hp=hp, max_hp=hp, **stats)

    def main_numbers(self, play: Play, foe: Foe) -> dict[str, int]:
        morale = combat.morale_of(play, foe)
        return {"AC": numbers.armour_class(self, foe).value} | ({"ML": morale} if morale else {})

    def blows(self, play: Play, foe: Foe) -> list[Attack]:
        usual = combat.USUAL_DAMAGE
        return [replace(a, damage=a.damage or usual) for a in combat.routine_of(play, foe)]

    def matchup(self, play: Play, name: str, foe: str) -> Matchup:
        return Matchup(
            combat.to_hit(play, name, foe).odds,
            combat.to_hit(play, foe, name).odds,
            foe_rolls=True,
            swings=order.swings_in_go(play, name),
            immunity=harm.immunity_to(play, foe, combat.swing(play, name, foe).tags),
        )

    def swings(self, play: Play, name: str) -> int:
        profile = play.profile(name)
        counts: tuple[int, int] | None = profile.memo.get("swings")
        if counts is None:
            pair = numbers.attacks_in_two_rounds(profile, play.character(name).level)
            haste = profile.times("attacks")
            counts = profile.memo["swings"] = (pair // 2 * haste, (pair + 1) // 2 * haste)
        in_even, in_odd = counts
        round_ = (play.fight and play.fight.round) or 1
        return in_odd if round_ % 2 else in_even

    def attack(self, play: Play, attacker: str, target: str, how: How) -> bool:
        if any(how):
            checks.require_own_rules(play, how)
        if isinstance(play.creatures[attacker], Character):
            return combat.character_attacks(play, attacker, target, how)
        return combat.foe_attacks(play, attacker, target, how)

    def morale(self, play: Play, foe: Foe) -> int | None:
        return combat.morale_of(play, foe)

    def attack_unlisted(self, play: Play, name: str, how: How) -> bool | None:
        return unlisted.attack(play, name, how)

    def unlisted_matchup(self, play: Play, name: str) -> Matchup:
        """With no numbers to go on, the foe is unarmoured and has no BAB."""
        theirs = checks.to_reach(self.armour_class(play.character(name)).value, 0)
        ours = combat.to_hit(play, name, "")
        return Matchup(ours.odds, theirs.odds, foe_rolls=True, swings=self.swings(play, name))

    def lands(self, play: Play, source: str, target: str, bab: int | None, why: str) -> bool:
        attacker = source if bab is None else why  # with a BAB of its own, the spell attacks
        if bab is None and source in play.creatures:
            bab = numbers.bab(self, play[source], play.profile(target).tags).value
        check = checks.to_reach(combat.armour_against(play, target, source), bab or 0)
        return combat.roll_to_hit(play, check, attacker, why, target)

    def initiative(self, play: Play) -> list[str]:
        return combat.initiative(play)

    @property
    def initiative_each_round(self) -> bool:
        return "initiative-each-round" in self.house

    def reaction(self, play: Play, speaker: str, whose: str = "") -> None:
        combat.reaction(play, speaker, whose)

    def after_fight(self, play: Play, subdued: Collection[str]) -> None:
        experience.award_for_foes(play, subdued)


RULES = Ace
