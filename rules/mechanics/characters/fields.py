"""Every stored number and text that can be changed by hand: how each is shown, read and set."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.base import limits, names
from rules.base.dice import parse
from rules.base.errors import Malformed
from rules.base.quantities import DAY, HOUR, MINUTE, day_and_time, gp, read_money, read_number
from rules.base.reports import GM_ONLY, Option
from rules.base.text import clean, fold, quoted
from rules.engine.game import Play
from rules.mechanics.characters import casting, creation
from rules.mechanics.creatures import harm, reach
from rules.model.entries import Attack
from rules.model.party import Carrier, Character, Foe, Hireling, Store
from rules.model.vocabulary import STATS
from rules.readers.typed import read_between, read_name, read_share, read_text


class Field(NamedTuple):
    name: str
    now: str
    read: Callable[[str], Any]
    apply: Callable[[Any], Any]
    aliases: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    long: bool = False  # several lines, and it may be empty
    is_secret: bool = False  # the GM's alone


def _read_called(text: str) -> int:
    return (
        0 if fold(text) in ("", "none") else read_number(re.sub(r"(?i)^(hd|ac)", "", text), 0, 999)
    )


def _one_of(*words: str) -> Callable[[str], str]:
    options = [Option(word, word) for word in words]
    return lambda text: str(names.find(text, options, "choice").value)


def rename(play: Play, old: str, text: str) -> None:
    new = creation.new_name(play, text, but=old)

    def swapped(name: Any) -> Any:
        return new if name == old else name

    def moved(creature: Any) -> Any:
        links = {"master": swapped(creature.master)} if isinstance(creature, Character) else {}
        if isinstance(creature, Hireling):
            links = {"employer": swapped(creature.employer)}
        lasting = tuple(
            replace(e, source=swapped(e.source), began_on=swapped(e.began_on))
            for e in creature.effects
        )
        changed = replace(creature, name=swapped(creature.name), effects=lasting, **links)
        return creature if changed == creature else changed

    play.data["name"] = new
    party, fight = play.party, play.party.fight
    play.change_party(
        characters=tuple(map(moved, party.characters)),
        summoned=tuple(map(moved, party.summoned)),
        hirelings=tuple(map(moved, party.hirelings)),
        stores=tuple(map(moved, party.stores)),
        fight=fight
        and replace(
            fight,
            foes=tuple(map(moved, fight.foes)),
            turn=swapped(fight.turn),
            acted_early=tuple(map(swapped, fight.acted_early)),
            begun=tuple(map(swapped, fight.begun)),
            before=tuple(map(swapped, fight.before)),
            after=tuple(map(swapped, fight.after)),
        ),
    )


def _stored(play: Play, who: str, key: str, read: Callable[[str], Any], **more: Any) -> Field:
    now = getattr(play[who], key)
    shown = "" if now is None else f"{round(now, 4):g}" if isinstance(now, float) else str(now)
    return Field(key, shown, read, lambda value: play.change(who, **{key: value}), **more)


def _set_status(play: Play, who: str, status: str) -> None:
    creature = play[who]
    if status == "dead":
        harm.kill(play, who)
        return
    harm.revive(play, who, max(1, creature.hp) if status == "up" else 0)
    if isinstance(creature, Foe):
        play.change(who, routed=False)


def _set_hp(play: Play, who: str, hp: int) -> None:
    if hp > play[who].max_hp:
        if who in play.roster:
            play.warn(f"{who}'s maximum is {play[who].max_hp} HP, and would rise to {hp}.")
        play.change(who, max_hp=hp)
    hp, dead = play.game.wounded_to(play[who], hp)
    if dead:
        play.change(who, hp=hp)
        harm.kill(play, who)
    else:
        harm.revive(play, who, hp)


def _of_anyone(play: Play, who: str) -> list[Field]:
    creature = play[who]

    def set_max(most: int) -> None:
        play.change(who, max_hp=most, hp=min(creature.hp, most))

    return [
        Field("name", who, read_name, lambda name: rename(play, who, name)),
        Field(
            "hp",
            str(creature.hp),
            read_between(play.game.lowest_hp),
            lambda hp: _set_hp(play, who, hp),
        ),
        Field(
            "max_hp", str(creature.max_hp), read_between(1), set_max, ("max hp", "max-hp", "maxhp")
        ),
        Field(
            "status",
            creature.status,
            _one_of("up", "down", "dead"),
            lambda s: _set_status(play, who, s),
        ),
    ]


def _of_character(play: Play, c: Character) -> list[Field]:
    game, who = play.game, c.name

    def stat(name: str) -> Field:
        return Field(
            name,
            str(c.stats[name]),
            read_between(1, 99),
            lambda n: play.change(who, stats=c.stats | {name: n}),
        )

    def fixed(name: str, start: int) -> Field:
        total = next(number.value for number in game.numbers(c) if number.name == name)

        def apply(value: int) -> None:
            play.change(who, starting=game.fixed_numbers(c) | {name: start + value - total})

        return Field(name, str(total), read_between(1, 99), apply)

    def set_level(level: int) -> None:
        kept = len(c.hp_rolls) - (c.level - level) if level <= c.level else 0
        play.change(who, level=level, hp_rolls=c.hp_rolls[: max(0, kept)])
        casting.forget_excess(play, who)

    def set_classes(text: str) -> None:
        classes = creation.read_classes(play, text)
        play.change(who, classes=tuple(class_.id for class_ in classes), slots_spent={})

    def set_copper(copper: int) -> None:
        play.change(who, copper=copper)

    found = [
        *map(stat, STATS),
        *(fixed(name, start) for name, start in game.fixed_numbers(c).items()),
        Field("level", str(c.level), read_between(1, game.top_level), set_level),
        Field(
            "class",
            "/".join(c.classes),
            clean,
            set_classes,
            (game.class_word,),
            tuple(k.name for k in play.book.classes.values()),
        ),
        Field("gold", gp(c.copper), read_money, set_copper, ("gp", "coins", "purse")),
        Field("copper", str(c.copper), read_between(0, limits.COPPER), set_copper),
        _stored(play, who, "facing", _read_called),
        _stored(play, who, "background", read_text, long=True),
        _stored(play, who, "notes", read_text, long=True),
        _stored(play, who, "secret", read_text, long=True, is_secret=True),
    ]
    if game.has_xp:
        found.append(_stored(play, who, "xp", read_between(0)))
    if races := [Option(race.name, race.id) for race in play.book.races.values()]:
        found.append(
            _stored(
                play,
                who,
                "race",
                lambda text: names.find(text, races, "race").value,
                choices=tuple(race.label for race in races),
            )
        )
    return found


def _read_attacks(text: str) -> tuple[Attack, ...]:
    from rules.readers.stat_line import read_attacks

    try:
        return (Attack(damage=parse(text).text),)
    except Malformed:
        attacks = read_attacks(text)
    if not any(attack.damage for attack in attacks):
        raise Malformed(f"{quoted(text)} names no damage. Try d8, or: 2 claws (d4), bite (d6)")
    return attacks


def _of_foe(play: Play, foe: Foe) -> list[Field]:
    who, ranges = foe.name, play.game.ranges
    found = [
        _stored(play, who, key, read_between(number.low, number.high), aliases=number.printed_as)
        for key, number in play.game.foe_fields.items()
    ]
    if play.game.foes_have_levels:
        level = _stored(play, who, "level", read_between(1, limits.LEVEL), aliases=("LVL",))
        found.append(level._replace(now=str(play.game.hd(foe))))

    def set_attacks(attacks: tuple[Attack, ...]) -> None:
        play.change(who, attacks=attacks)

    def read_range(text: str) -> str:
        said = _one_of(*ranges, "none")(text) if ranges else read_name(text)
        return "" if fold(said) == "none" else said

    def set_tags(text: str) -> None:
        play.change(who, tags=tuple(fold(text).replace(",", " ").split()))

    attacks = ", ".join(f"{a.count} {a.name} ({a.damage})" for a in foe.attacks if a.damage)
    found.append(Field("attacks", attacks, _read_attacks, set_attacks, ("damage",)))
    found.append(
        _stored(play, who, "notes", read_text, aliases=("secret",), long=True, is_secret=True)
    )
    found.append(Field("tags", " ".join(play.profile(who).monster.tags), read_name, set_tags))

    def set_range(band: str) -> None:
        was_far = reach.feet_away(play, who)
        play.change(who, range=band)
        if was_far:
            play.arrivals.append(who)

    choices = ranges and (*ranges, "none")
    return [*found, Field("range", foe.range, read_range, set_range, choices=choices)]


def _of_carrier(play: Play, carrier: Carrier) -> list[Field]:
    who = carrier.name

    def money(key: str, *aliases: str) -> Field:
        name, now = aliases[0] if aliases else key, gp(getattr(carrier, key))
        return Field(name, now, read_money, lambda copper: play.change(who, **{key: copper}))

    def read_load(text: str) -> int | None:
        return None if fold(text) in ("none", "any") else read_number(text, 0)

    found = [money("copper", "gold"), _stored(play, who, "carries", read_load)]
    if isinstance(carrier, Hireling):
        payers = _one_of(*play.roster, *play.stores)
        found += [money("wage"), money("owed"), _stored(play, who, "share", read_share)]
        found.append(_stored(play, who, "employer", payers, choices=(*play.roster, *play.stores)))
    return found


def _read_time(play: Play, text: str) -> int:
    when = re.fullmatch(r"(?:day ?([0-9]{1,9}),? ?)?(?:([0-9]{1,2})[:.]([0-5][0-9]))?", fold(text))
    if not when or not when[0] or int(when[2] or 0) > 23 or (when[1] and not int(when[1])):
        raise Malformed(f"{quoted(text)} is not a time. Try 14:20, or day 2 14:20.")
    day = int(when[1]) - 1 if when[1] else play.clock // DAY
    return day * DAY + (
        int(when[2]) * HOUR + int(when[3]) * MINUTE if when[2] else play.clock % DAY
    )


def _of_party(play: Play) -> list[Field]:
    party = play.party
    return [
        Field("name", party.name, read_name, lambda name: play.change_party(name=name)),
        Field(
            "notes",
            party.notes,
            read_text,
            lambda notes: play.change_party(notes=notes),
            ("secret",),
            long=True,
            is_secret=True,
        ),
        Field(
            "time",
            day_and_time(play.clock),
            lambda text: _read_time(play, text),
            lambda clock: play.change_party(clock=clock),
            ("clock",),
        ),
        Field(
            "place",
            party.place,
            lambda text: text.strip() and read_name(text),
            lambda place: play.change_party(place=place),
            is_secret=True,
        ),
    ]


def as_options(found: list[Field]) -> list[Option]:
    return [
        Option(
            f.name, f.name, clean(f.now[:80]), f.aliases, players=GM_ONLY if f.is_secret else None
        )
        for f in found
    ]


def of(play: Play, who: str) -> list[Field]:
    """With no `who`, the party's own."""
    if not who:
        return _of_party(play)
    creature, basics = play[who], _of_anyone(play, who)
    if isinstance(creature, Character):
        return basics + _of_character(play, creature)
    if isinstance(creature, Store):
        notes = _stored(play, who, "notes", read_text, long=True, is_secret=True)
        return [basics[0], *_of_carrier(play, creature), notes]
    own = _of_carrier(play, creature) if isinstance(creature, Carrier) else []
    return basics + own + _of_foe(play, creature)


def options(play: Play, who: str) -> list[Option]:
    return as_options(of(play, who))
