"""What the moment calls for, so that nobody has to remember it."""

from rules import effects
from rules.green_hack.verbs import undead_groups
from rules.party import Character
from rules.play import Play
from rules.reports import Offer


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
    profile, who = play.profile(selected), {"who": selected}
    if "banish" in profile.granted and undead_groups(play, unbanished=True):
        found.append(Offer(f"{selected} banishes the undead", "banish", who))
    for feature in profile.features:
        heals = feature.in_fight and play.fight and any(step.heal for step in feature.does)
        if (
            heals
            and character.hp < character.max_hp
            and not effects.waiting_for(character, feature.name)
        ):
            found.append(
                Offer(f"{selected}'s {feature.name}", "feature", who | {"name": feature.name})
            )
    acolyte = profile.granted.get("acolyte")
    alone = not character.master and all(play.character(n).master != selected for n in play.roster)
    if acolyte and alone and character.level == acolyte.level and not play.fight:
        found.append(Offer(f"{selected} takes an acolyte", "feature", who | {"name": acolyte.name}))
    return found
