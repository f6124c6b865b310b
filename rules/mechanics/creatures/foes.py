"""Bringing monsters to the table, and naming them."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.base import limits
from rules.base.dice import parse
from rules.base.errors import Refused
from rules.base.text import fold, listed
from rules.engine.game import Play
from rules.model.entries import Attack, Monster
from rules.model.party import Fight, Foe
from rules.model.vocabulary import Summon


def new_labels(play: Play, group: str, count: int) -> list[str]:
    """A label is never given twice in a fight, nor is a character's name."""
    taken = {fold(name) for name in play.creatures}
    given = play.fight.labels if play.fight else {}
    number = given.get(fold(group), 0)
    if count == 1 and not number and fold(group) not in taken:
        labels, number = [group], 1
    else:
        labels = []
        while len(labels) < count:
            number += 1
            if fold(f"{group} {number}") not in taken:
                labels.append(f"{group} {number}")
    if play.fight:
        play.change_fight(labels=given | {fold(group): number})
    return labels


def require_room(play: Play, count: int) -> None:
    if len(play.foe_names) + len(play.followers) + count > limits.FOES:
        raise Refused(f"A fight holds up to {limits.FOES:,} foes.")


def enter(play: Play, made: Sequence[Foe], hostile: bool = True) -> list[str]:
    """Label creatures of one group, and put them on the table."""
    require_room(play, len(made))
    if not made:
        return []
    if hostile and not play.fight:
        play.fight = Fight(began=play.clock)
    group = made[0].name
    labels = new_labels(play, group, len(made))
    made = [
        replace(foe, name=label, group="" if label == group else group)
        for foe, label in zip(made, labels, strict=True)
    ]
    party = play.party
    if hostile:
        assert party.fight
        play.change_party(fight=replace(party.fight, foes=(*party.foes, *made)))
    else:
        play.change_party(summoned=(*party.summoned, *made))
    hp = listed((str(foe.max_hp) for foe in made), most=10)
    who, verb = labels[0], "appears" if hostile else "joins the party"
    if len(made) > 1:
        who += f" {'and' if len(made) == 2 else 'to'} {labels[-1].rpartition(' ')[2]}"
        verb = "appear" if hostile else "join the party"
    numbers = numbers_text(play, made[0])
    play.say_of(labels[0], f"{who} {verb}: {numbers}, HP {hp}", "arrival" if hostile else "")
    play.arrivals += labels
    return labels


def rolled_hd(play: Play, monster: Monster) -> int | None:
    """A size for a monster that comes in several. Those who are met together share it."""
    if not (monster.hd and monster.hd_up_to):
        return None
    sizes = parse(f"d{monster.hd_up_to - monster.hd + 1}").plus(monster.hd - 1)
    return play.port.roll(sizes, f"{monster.name}'s HD", True)[0]


def add(
    play: Play,
    monster: Monster,
    count: int,
    hd: int | None = None,
    hp: Sequence[int | None] = (),
    hostile: bool = True,
) -> list[str]:
    require_room(play, count)
    hd = hd or rolled_hd(play, monster)
    with play.without_asking():  # nobody wants to type twenty goblins' HP
        sizes = (hp[n % len(hp)] if hp else None for n in range(count))
        made = [play.game.make_foe(play, monster, hd, size) for size in sizes]
    if not monster.id:
        made = [replace(foe, attacks=monster.attacks, tags=monster.tags) for foe in made]
    return enter(play, made, hostile)


def summoned_kind(play: Play, summon: Summon, spell: str) -> Monster:
    monster = play.book.monsters[summon.monster] if summon.monster else Monster("", spell)
    return replace(monster, name=summon.name or monster.name)


def transform(play: Play, name: str, monster: Monster) -> None:
    """Another creature's numbers under the same label, with the wounds already taken."""
    old, new = play.foe(name), play.game.make_foe(play, monster, rolled_hd(play, monster), None)
    if old.status == "up":
        hp = max(1, new.max_hp - (old.max_hp - old.hp))
        kept = ("name", "group", "range", "notes", "effects", "seen", "hidden", "alias", "met_with")
        play.creatures[name] = replace(new, hp=hp, **{key: getattr(old, key) for key in kept})
        becomes = f"{name} becomes {monster.name}"
        heard = f"{name} changes shape" if old.alias else becomes
        play.say_of(name, f"{becomes}: {hp}/{new.max_hp}", "warn", heard)


def dismiss_the_gone(play: Play) -> None:
    """Summoned creatures that fell or left stay listed only while a fight lasts."""
    if not play.fight and len(play.standing(play.summoned)) < len(play.summoned):
        play.change_party(summoned=tuple(s for s in play.party.summoned if s.status == "up"))


def numbers_text(play: Play, foe: Foe) -> str:
    """`HD 2`, or `AC 14 ML 6`."""
    return " ".join(f"{name} {n}" for name, n in play.game.main_numbers(play, foe).items())


def size_text(play: Play, monster: Monster) -> str:
    """`HP 2d4`, `HD 2+1` or `HD 9-11`."""
    if monster.hp and play.game.foe_size == "hp":
        return f"HP {monster.hp}"
    if not monster.hd:
        return f"{play.game.foe_size.upper()} ?"
    up_to = f"-{monster.hd_up_to}" if monster.hd_up_to else ""
    return f"HD {monster.hd}{up_to}{f'{monster.hd_bonus:+}' if monster.hd_bonus else ''}"


def attacks_text(attacks: Sequence[Attack], usual: str) -> str:
    """`2 claws d3, bite d4`."""

    def named(attack: Attack) -> str:
        if attack.count > 1 and attack.name == Attack().name:
            return f"{attack.count} x "
        if attack.count > 1:
            return f"{attack.count} {attack.name.removesuffix('s')}s "
        return "" if attack.name == Attack().name else f"{attack.name} "

    return ", ".join(named(attack) + (attack.damage or usual) for attack in attacks)
