"""What can be done just now: for the table as a whole, and for one creature."""

from collections.abc import Iterator

from rules.base.reports import Offer
from rules.base.text import listed, mid_sentence
from rules.engine.game import Play
from rules.mechanics.characters import casting
from rules.mechanics.creatures import conditions, unlisted
from rules.mechanics.gear import items, lights, supplies
from rules.mechanics.magic import powers
from rules.model.party import Character, Foe
from rules.views.game_view import view_of

_Candidate = tuple[object, str, str]  # whether it applies, its words, and its verb


def offers(play: Play, selected: str) -> list[Offer]:
    """What is pressing, the most pressing first."""
    found = []
    for character in map(play.holder, play.active + play.hirelings):
        if character.in_the_dark and play.able([character.name]):
            for light in lights.ready(play.game, play.game.profile(character))[:1]:
                what = items.unit_name(light, play.book.gear[light.id])
                args = {"who": character.name, "item": light.name}
                found.append(Offer(f"light {character.name}'s next {what}", "light", args))
    beaten = (
        play.foe_names and not conditions.fighters(play, play.foe_names)
    ) or not play.standing(play.active)
    if play.fight and beaten and not unlisted.may_fight_on(play):
        found.append(Offer("end the fight", "end", {}))
    if rolled := play.party.adventure:
        if rolled.foes:
            foes = listed(mid_sentence(group.text) for group in rolled.foes)
            # What has just come is more pressing than a torch that went out on the way.
            at = len(found) if play.fight else 0
            found.insert(at, Offer(f"meet {foes}", "meet", {"all": True}))
        if rolled.treasure and selected in play.living and not play.fight:
            label = f"{selected} takes {listed(map(mid_sentence, rolled.treasure), most=3)}"
            found.append(Offer(label, "take", {"who": selected}))
    found += view_of(play.game).offers(play, selected)
    if selected in play.roster and not play.fight:
        found += [
            Offer(f"{selected} equips {item.name}", "equip", {"who": selected, "item": item.name})
            for item, gear in play.profile(selected).gear
            if not item.in_use and items.worth_readying(play, selected, gear, item.plus)
        ]
    return found


def _for_character(play: Play, c: Character) -> Iterator[_Candidate]:
    profile, up = play.game.profile(c), c.status == "up"
    fighting = up and not c.benched and play.any_standing(play.foe_names)
    others = len(play.active) > 1
    yield not up, "Heal", "heal"
    yield fighting, "Attack", "attack"
    yield not c.dead, "Take damage", "damage"
    yield up and c.hp < c.max_hp, "Heal", "heal"
    yield up and casting.known(play.game, c), "Cast a spell", "cast"
    yield up, "Make a test", "test"
    yield up and not c.benched and play.fight and play.fight.turn != c.name, "Take the go", "turn"
    yield up and powers.usable(play, c.name), "Use a feature", "feature"
    yield (
        up and any(supplies.is_spent_by_use(*pair) for pair in profile.gear),
        "Use a supply",
        "use",
    )
    yield profile.lights, "Put out the light", "douse"
    yield up and not profile.lights and lights.ready(play.game, profile), "Light a light", "light"
    yield c.effects, "End a spell or condition", "dismiss"
    yield not c.dead, "Add a condition", "condition"
    yield (
        any(g.kind != "gear" and not i.in_use for i, g in profile.gear),
        "Equip something",
        "equip",
    )
    yield any(item.in_use for item in c.items), "Stow something", "stow"
    yield not c.dead, "Pick up loot", "gain"
    yield others, "Give an item or gold", "give"
    yield c.items, "Drop something" if others else "Drop something, or give it away", "drop"
    yield not c.dead, "Gain gold", "earn"
    yield c.copper > 0, "Spend gold", "pay"
    yield not c.dead and c.level < play.game.top_level, "Gain a level", "level"
    yield True, "Rename", "rename"
    yield True, "Come off the bench" if c.benched else "Sit out on the bench", "bench"
    yield True, "Leave the party", "remove"


def _for_foe(play: Play, foe: Foe) -> Iterator[_Candidate]:
    up, hostile = foe.status == "up", play.is_hostile(foe.name)
    yield up and play.any_standing(play.opponents(foe.name)), "Attack", "attack"
    yield not foe.dead, "Take damage", "damage"
    yield up and powers.usable(play, foe.name), "Use a special", "feature"
    yield up and hostile, "All the foes attack", "onslaught"
    yield up, "Cast a spell", "cast"
    yield up and hostile, "Check morale", "morale"
    yield up and hostile, "Flee", "rout"
    yield up and play.fight and play.fight.turn != foe.name, "Take the go", "turn"
    yield foe.hp < foe.max_hp, "Heal", "heal"
    yield foe.effects, "End a spell or condition", "dismiss"
    yield up, "Add a condition", "condition"
    if foe.name in play.hirelings:
        profile = play.profile(foe.name)
        can_light = up and not profile.lights and lights.ready(play.game, profile)
        yield can_light, "Light a light", "light"
        yield profile.lights, "Put out the light", "douse"
        yield not foe.dead, "Pick up loot", "gain"
        yield True, "Give an item or gold", "give"
    yield hostile and (foe.alias or not foe.in_sight), "Reveal to the players", "reveal"
    yield hostile and not foe.hidden, "Hide from the players", "hide"
    yield True, "Change a number", "set"
    yield True, "Rename", "rename"
    yield not foe.id, "Keep in your homebrew", "keep"
    yield True, "Remove", "remove"


def actions_for(play: Play, name: str) -> list[Offer]:
    """The verbs that apply to one creature, in words, the likeliest first."""
    c = play[name]
    candidates = list(_for_character(play, c) if isinstance(c, Character) else _for_foe(play, c))
    for entry in view_of(play.game).menu_entries(play, c):
        at = [verb for _, _, verb in candidates].index(entry.before)
        candidates.insert(at, (entry.applies, entry.words, entry.verb))
    return [Offer(words, verb, {}) for applies, words, verb in candidates if applies]
