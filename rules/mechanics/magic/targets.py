"""Whom a spell or a special falls on, asking only where there is a choice."""

from collections.abc import Sequence

from rules.base.dice import at_level
from rules.base.reports import Option
from rules.base.text import listed, plural
from rules.engine.game import Play
from rules.engine.port import Question
from rules.mechanics.creatures import conditions, effects, reach
from rules.mechanics.magic import steps
from rules.model.entries import Spell
from rules.model.party import Character, hp_text
from rules.model.vocabulary import Power

NOT_LISTED = Option("Someone not listed", "", "or a place, or a thing")


def creature_option(play: Play, name: str) -> Option:
    creature = play[name]
    if name in play.stores:
        return Option(name, name, "store")
    states = [e.name + " (cast)" * ("elsewhere" in e.tags) for e in creature.effects]
    if creature.status != "up":
        states.insert(0, play.game.fallen(creature))
    return Option(name, name, "  ".join((hp_text(creature), *states)))


def _in_need(play: Play, power: Power, name: str) -> bool:
    creature = play[name]
    drained = isinstance(creature, Character) and creature.drained
    return any(
        (step.raises and creature.dead)
        or (step.restores and drained)
        or effects.curable(creature, step.cures)
        for step in power.does
    )


def _missiles(power: Power) -> str:
    return next((step.missiles for step in power.does if step.missiles), "")


class Aiming:
    """One use of a power, finding its targets."""

    def __init__(self, play: Play, user: str, power: Power, level: int) -> None:
        self.play, self.user, self.power, self.level = play, user, power, level

    def _options(self, among: Sequence[str]) -> list[Option]:
        """Each target, with the test that will decide their fate."""
        play, power = self.play, self.power
        step = next((step for step in power.does if step.save and step.on == "targets"), None)
        tags = (*power.tags, *(step.tags if step else ()))
        if isinstance(power, Spell):
            tags += ("magic",)

        def option(name: str) -> Option:
            plain = creature_option(play, name)
            if step is None or not play.port.attended:
                return plain
            test = play.first_test(lambda t: t.game.resists(t, self.user, name, step.save, tags))
            need = f"{test.purpose}: {test.hint}" if test else ""
            own = test.hint if test and test.who else ""  # a foe's need is the GM's to know
            seen = "" if play.is_hostile(name) else plain.detail
            return plain._replace(
                detail=f"{plain.detail}  {need}", players=(name, f"{seen}  {own}".strip())
            )

        return [option(name) if name else NOT_LISTED for name in among]

    def _can_affect(self, name: str) -> bool:
        does = self.power.does
        return not does or any(steps.qualifies(self.play, self.level, s, name) for s in does)

    def _bears_it(self, name: str) -> bool:
        return any(effect.name == self.power.name for effect in self.play[name].effects)

    def _reachable(self, among: Sequence[str]) -> list[str]:
        """A spell that gives no range picks from those Nearby, though anyone can be named."""
        has_range = not isinstance(self.power, Spell) or self.power.range
        feet = reach.of_power(self.power) if has_range else reach.NEARBY
        return reach.within(self.play, self.user, among, feet)

    def _living_allies(self) -> list[str]:
        return self._reachable([n for n in self.play.allies(self.user) if not self.play[n].dead])

    def _friends(self) -> list[str]:
        play, does = self.play, self.power.does
        if any(step.raises for step in does):
            return list(dict.fromkeys((self.user, *play.allies(self.user), *play.roster)))
        friends = sorted(self._living_allies(), key=lambda name: name != self.user)
        if any(step.heal for step in does):
            friends.sort(key=lambda name: play[name].hp / play[name].max_hp)
        return friends

    def _opponents(self) -> list[str]:
        """Those in reach, the likeliest first. A statue is worth aiming at only to free it."""
        play, power = self.play, self.power
        standing = play.standing(play.known_to_caller(play.opponents(self.user)))
        near = self._reachable(standing)
        if standing and not near and power.targets in ("foe", "foes"):
            reach.require(play, self.user, standing, reach.of_power(power))
            near = standing
        return sorted(
            (n for n in near if not conditions.is_statue(play, n) or _in_need(play, power, n)),
            key=lambda n: (
                not self._can_affect(n) or self._bears_it(n),
                bool(conditions.charm_on(play, n)),
            ),
        )

    def _candidates(self) -> list[str]:
        """Likeliest first. An empty name is someone, or something, that is not listed."""
        play, power, foes = self.play, self.power, self._opponents()
        if power.targets in ("foe", "foes"):
            return foes
        among = friends = self._friends()
        if power.targets == "area":
            return foes + friends
        if power.targets == "anyone":
            harmful = any(
                s.damage or s.fells or s.save or (s.effect and s.effect.helpless)
                for s in power.does
            )
            among = [*foes, "", *friends] if harmful else [*friends, *foes, ""]
        needy = [name for name in among if name and _in_need(play, power, name)]
        if needy and power.targets == "ally" and not any(s.heal or s.effect for s in power.does):
            return needy
        return list(dict.fromkeys(needy + among))

    def _check_named(self, named: Sequence[str]) -> None:
        play, power = self.play, self.power
        reach.require(play, self.user, named, reach.of_power(power))
        # A light can be put on anything that anyone carries.
        personal = power.does and all(
            s.on == "targets" and not s.summon and not (s.effect and "light" in s.effect.tags)
            for s in power.does
        )
        if len(named) > 1 and power.targets in ("self", "ally", "foe", "anyone"):
            play.warn(f"{power.name} takes one target, not {len(named)}.")
        elif power.targets == "self" and named != [self.user] and personal:
            play.warn(f"{power.name} is for {self.user} alone.")
        elif limit := power.count or _missiles(power):
            most = at_level(limit, self.level).on_highest
            if len(named) > most:
                play.warn(f"{power.name} takes up to {plural(most, 'target')}, not {len(named)}.")

    def _roll_count(self) -> int:
        name, dice = self.power.name, at_level(self.power.count, self.level)
        most, shown = self.play.roll_shown(dice, f"{name}'s targets", self.user)
        if dice.terms:
            self.play.say_of(self.user, f"{name} reaches {plural(most, 'target')} ({shown})")
        return most

    def _several(self, among: Sequence[str]) -> Sequence[str]:
        play, power = self.play, self.power
        most = self._roll_count() if power.count else len(among)
        foes = [name for name in among if play.is_hostile(name) != play.is_hostile(self.user)]
        volley = _missiles(power)
        if volley:  # a target past the last missile would get nothing
            most = min(most, at_level(volley, self.level).on_highest)
        likely = tuple(foes[: 1 if volley else max(0, most)])
        # A rolled number that covers every foe leaves nothing to choose.
        if len(likely) == len(foes) and (power.count or len(among) <= 1 or not foes):
            return likely
        question = f"{power.name}: on whom?"
        options = self._options(among)
        return self._ask(Question("several", question, options, most=most, chosen=likely))

    def _ask(self, question: Question) -> list[str]:
        theirs = question._replace(who=self.play.player_of(self.user))
        return list(self.play.port.ask(theirs, question.chosen))

    def _by_budget(self, among: Sequence[str]) -> list[str]:
        play = self.play
        fresh = [name for name in among if name and not self._bears_it(name)]
        # Among characters, or more than one kind of foe, the GM may want some left out.
        if len({name if name in play.roster else play.foe(name).kind for name in fresh}) < 2:
            return fresh
        text, every = f"{self.power.name}: who is in reach?", tuple(fresh)
        question = Question("several", text, self._options(fresh), most=len(fresh), chosen=every)
        return self._ask(question)

    def unlisted(self) -> None:
        """For a target who is not listed, only how many it reaches is left to roll."""
        if self.power.count:
            self.play.data["targets"] = self._roll_count()

    def choose(self, named: Sequence[str]) -> Sequence[str] | None:
        """Its targets, asking only where there is a choice. None is someone who is not listed."""
        play, power = self.play, self.power
        if named := list(dict.fromkeys(named)):
            self._check_named(named)
            return named
        if power.targets in ("self", "party"):
            return [self.user] if power.targets == "self" else self._living_allies()
        no_foes_listed = not play.known_to_caller(play.opponents(self.user))
        if no_foes_listed and power.targets in ("foe", "foes") and not power.sustained:
            self.unlisted()
            return None
        among = self._candidates()
        if power.hd_budget or power.hp_budget:
            return self._by_budget(among)
        if power.targets in ("foes", "area"):
            return self._several(among)
        # A lone character is at someone else's table, where most people are not listed.
        if "" not in among and (len(among) > 1 or (among and len(play.creatures) == 1)):
            among.append("")
        chosen = among and play.choose(f"{power.name}: on whom?", self._options(among), self.user)
        return [chosen] if chosen else None if among else []

    def within_budget(self, among: Sequence[str]) -> Sequence[str]:
        """For a power that takes only so many HD or HP, those that it has room for."""
        play, power = self.play, self.power
        if power.hd_budget:
            dice = at_level(power.hd_budget, self.level)
            unit = "HD" if play.game.foe_size == "hd" else "levels"
            budget, shown = play.roll_shown(dice, f"{power.name}, in {unit}", self.user)
            units = unit.removesuffix("s") if budget == 1 else unit
            play.say_of(self.user, f"{power.name} takes up to {budget} {units} ({shown})")
            play.data["hd_budget"] = budget
            cost = {name: play.game.hd(play[name]) for name in among}
        elif power.hp_budget:
            budget = power.hp_budget * play[self.user].max_hp
            play.say_of(self.user, f"{power.name} takes up to {budget} HP of creatures")
            cost = {name: max(1, play[name].hp) for name in among}
        else:
            return among
        taken = []
        for name in sorted(among, key=cost.__getitem__):  # the weakest first
            if cost[name] <= budget and self._can_affect(name):
                budget -= cost[name]
                taken.append(name)
        if immune := [name for name in among if not self._can_affect(name)]:
            why = ": too strong" * all(not (step.only or step.min_hd) for step in power.does)
            play.tell_gm(f"{power.name} cannot affect {listed(immune, most=6)}{why}", "note")
        return taken
