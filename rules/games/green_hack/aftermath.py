"""After the danger: the Out of Action table, quivers, and the day's rest."""

from msgspec.structs import replace

from rules.base.dice import parse
from rules.base.reports import Option, Roll
from rules.engine.game import Play
from rules.mechanics.creatures import conditions, harm, recharges
from rules.mechanics.gear import items
from rules.mechanics.magic import powers

RESTED = "Hit Die"


def out_of_action(play: Play, name: str) -> None:
    table = play.book.about.out_of_action
    roll = play.roll(parse(f"d{len(table)}"), f"{name} is Out of Action", name)
    result = table[roll - 1]
    doing, lives = f"{name}, Out of Action", roll < len(table)
    record = Roll(doing, result.name, lives, (roll,), roll, len(table), "", doing)
    text = f"{doing} d6 [{roll}]: {result.name}. {result.text}"
    play.say_roll(record._replace(extent=result.text), text, "warn")
    powers.suffer(play, name, result)
    character = play.character(name)
    if not character.dead:
        # Coming round is not healing, so even a mummy's touch allows it.
        hp = min(character.max_hp, play.roll(parse("d4"), f"{name}'s HP on coming round", name))
        play.change(name, hp=hp)
        play.say(f"{name} comes round: {hp}/{character.max_hp}", "good")


def roll_quivers(play: Play, name: str) -> None:
    for quiver in play.character(name).items:
        if quiver.fired:
            rested = replace(quiver, fired=False)
            items.put(play, name, quiver, rested)
            items.use_up(play, name, rested)


def after_fight(play: Play) -> None:
    fallen = [character.name for character in play.characters if character.status == "down"]
    lost = fallen and not play.able(play.active) and conditions.fighters(play, play.foe_names)
    fates = [Option("They are recovered: roll Out of Action", False), Option("Lost for good", True)]
    if lost and play.choose("The party has fallen", fates):
        for name in fallen:
            harm.kill(play, name)
    else:
        for name in fallen:
            out_of_action(play, name)
    for name in play.living:
        roll_quivers(play, name)


def rest(play: Play) -> None:
    for character in play.characters:
        name = character.name
        if not play.game.heals_by_rest(character) or character.hp == character.max_hp:
            continue
        if recharges.waiting_for(character, RESTED):
            play.say(f"{name} has had today's Hit Die")
            continue
        if harm.barred_from_healing(play, name):
            continue
        recharges.spend(play, name, RESTED, "day")
        hit_die = parse(play.profile(name).classes[0].hit_die)
        harm.heal(play, name, *play.roll_shown(hit_die, f"{name}'s Hit Die", name))
