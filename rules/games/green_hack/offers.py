"""What the moment calls for, so that nobody has to remember it."""

from rules.base.reports import Offer
from rules.engine.game import Play
from rules.games.green_hack.verbs import banish, undead_in_reach
from rules.mechanics.characters import casting
from rules.mechanics.creatures import conditions, recharges
from rules.model.entries import Feature
from rules.model.party import Character


def offers(play: Play, selected: str) -> list[Offer]:
    found = []
    if not play.fight:
        found += [
            Offer(f"roll Out of Action for {c.name}", "recover", {"who": c.name})
            for c in play.characters
            if c.status == "down"
        ]
    character = play.creatures.get(selected)
    if not isinstance(character, Character) or character.status != "up":
        return found
    if not play.profile(selected).helpless:
        found += _features(play, character)
    if play.fight and conditions.will_fight(play, selected):
        found += _in_a_fight(play, character)
    return found


def _in_a_fight(play: Play, character: Character) -> list[Offer]:
    name, found = character.name, []
    profile, who = play.profile(name), {"who": name}
    their_go = play.fight and play.fight.turn in (None, name) and not play.fight.swings
    if their_go and "banish" in profile.granted and undead_in_reach(play, name):
        found.append(Offer(play.odds_of(lambda trial: banish(trial, name)), "banish", who))
    if their_go and (play.standing(play.foe_names) or not play.foe_names):
        if any(feature.backstab for feature in profile.features):
            found.append(Offer(f"{name} backstabs", "attack", who | {"behind": True}))
        if feature := profile.granted.get("manoeuvre"):
            found.append(Offer(f"{name}'s {feature.name}", "manoeuvre", who))
    return found


def _features(play: Play, character: Character) -> list[Offer]:
    name = character.name

    def applies(feature: Feature) -> bool:
        if feature.grants == "acolyte":
            bound = character.master or any(play.character(n).master == name for n in play.roster)
            return character.level == feature.level and not (bound or play.fight)
        if any(step.slot for step in feature.does):
            return any(0 in row for row in casting.slots(play.game, character).values())
        heals = feature.in_fight and play.fight and any(step.heal for step in feature.does)
        return bool(heals) and character.hp < character.max_hp

    return [
        Offer(f"{name}'s {feature.name}", "feature", {"who": name, "name": feature.name})
        for feature in play.profile(name).features
        if applies(feature) and not recharges.waiting_for(character, feature.name)
    ]
