"""Adding foes: from the bestiary, from one number, or from a printed stat line."""

import re
from collections.abc import Callable, Sequence

from rules.base import limits, names
from rules.base.dice import parse
from rules.base.errors import Misused, Refused, Unknown
from rules.base.quantities import read_number
from rules.base.text import clean, fold, quoted
from rules.engine.game import Play
from rules.engine.port import Question
from rules.mechanics.adventure.survivors import (
    restore_edits,
    restore_effects,
    restore_name,
    restore_secrecy,
)
from rules.mechanics.creatures import foes
from rules.model.entries import Monster
from rules.model.party import hp_text
from rules.model.progress import SOLO, FoeGroup
from rules.readers.typed import read_name, read_paste
from rules.verbs.choices import monster_options
from rules.views.game_view import view_of

_ROLLED = r"[0-9]*d[0-9]+(?:[-+][0-9]+)?|[0-9]+[-–][0-9]+|some"
_COUNTED = re.compile(rf"(?:([0-9]+|{_ROLLED}) ?x? )?(.*)", re.IGNORECASE)
_ROLLED_FIRST = re.compile(rf"(?:{_ROLLED}) (?!h[dp]\b)", re.IGNORECASE)
_Adder = Callable[[Monster, int, int | None, Sequence[int]], list[str]]


def _ask_which(play: Play) -> str:
    size = play.game.foe_size.upper()
    options = [option._replace(value=option.label) for option in monster_options(play, {})]
    hint = f"5 goblin, some goblins, Troll {size} 6, or paste a stat line"
    question = Question("choose", "Add foes", options, hint, read=read_paste, counted=True)
    name: str | None = play.port.ask(question, None)
    if name is None:
        raise Misused("NAME is missing. Use: foe 3 goblin, or foe --block followed by a stat line.")
    return name


def _how_many(play: Play, said: str | None, monster: Monster) -> int:
    if said and said.lower() == "some":
        said = monster.appearing or "d6"
    dice = parse(said or "1")
    count, shown = play.roll_shown(dice, f"How many of {monster.name}")
    if dice.terms:
        play.say(f"Number appearing: {shown}")
    if count < 1:
        raise Refused("Add at least one.")
    if count > limits.NUMBER:
        raise Refused(f"Even a swarm stops at {limits.NUMBER:,}.")
    return count


def _made_up(
    play: Play, name: str, hd: int | None, hp: int | None, pasted: bool = False
) -> tuple[int | None, int | None]:
    """The one number that a new creature needs, asked for if it is missing."""
    size = play.game.foe_size
    sizes = {"hd": hd, "hp": hp}
    lack = (
        f"The stat line gives no {size.upper()}." if pasted else f"{name} is not in the bestiary."
    )
    if not sizes[size]:
        question = Question(
            "type",
            f"{lack} Its {size.upper()}",
            read=lambda text: read_number(text, 1, limits.DICE),
        )
        sizes[size] = play.port.ask(question, None)
    if not sizes[size] and pasted:
        raise Refused(f"{lack} Add --{size} with a number.")
    if not sizes[size]:
        guess = names.nearest(name, (monster.name for monster in play.book.monsters.values()))
        hint = f"Did you mean {guess}? Otherwise give" if guess else "To make one, give"
        raise Unknown(f"No creature matches {quoted(name)}. {hint} its --{size}.")
    return sizes["hd"], sizes["hp"]


def _is_block(text: str) -> bool:
    # Most are a count and a name, which need not wait for the reader's import.
    if not re.search(r"\s.*[0-9½¼]|h[dp]\b|(?:h[dp]|ac)\W?[0-9]", text[:2000], re.I | re.S):
        return False
    from rules.readers.stat_line import is_stat_line

    return is_stat_line(text)


def _from_block(
    play: Play,
    block: str,
    said: str | None,
    name: str,
    hd: int | None,
    hp: int | None,
    add: _Adder,
    review: bool = True,
) -> None:
    from rules.verbs import pasted_foe

    line = pasted_foe.read_pasted(block)
    line = line._replace(name=read_name(name or line.name or "Foe"))
    if not line.hd:  # which any size at all would have given
        hd, hp = _made_up(play, line.name, hd, hp, pasted=True)
    given = {"hd": hd, "hp": (hp,) if hp else None}
    if said:
        given["count"] = _how_many(play, said, pasted_foe.monster_of(play, line))
    line = pasted_foe.overruled(line, {key: value for key, value in given.items() if value})
    line = pasted_foe.reviewed(play, line) if review else line

    monster, used = pasted_foe.monster_of(play, line), pasted_foe.used_fields(play)
    added = add(monster, line.count or 1, monster.hd, line.hp)
    notes = line.notes(used if review else (*used, "appearing"))  # an adventure has counted them
    level = pasted_foe.level_in(notes) if play.game.foes_have_levels else None
    for made in map(play.foe, added):  # one who is met again has its own
        play.change(made.name, notes=made.notes or notes, level=made.level or level)
    if not review and play.party.adventure and play.party.adventure.file == SOLO:
        return  # nobody needs to check how our own stat lines were read
    play.say(f"Read as: {view_of(play.game).routine(play, play.foe(added[0]))}", "note")
    if not line.hp and line.hp_dice not in ("", f"{monster.hd}d8"):
        play.say(f"HP is rolled as {line.hp_dice}", "note")
    for remark in line.remarks_on(used):
        play.say(remark, "note")
    if notes:
        play.say(f"Kept as notes: {notes}", "note")
    if level:
        play.tell_gm(f"Counts as level {play.foe(added[0]).level}", "note")
    if "undead" in play.profile(added[0]).tags:
        play.tell_gm("Counts as undead", "note")


def add_group(play: Play, group: FoeGroup) -> None:
    """Foes from an adventure, whose dice may bring none."""
    survivors = group.survivors

    def add(monster: Monster, count: int, hd: int | None, hps: Sequence[int]) -> list[str]:
        hd = next((each.hd for each in survivors if each.hd), hd)
        usual = hps[0] if hps else None
        added = foes.add(play, monster, count, hd, [e.max_hp or usual for e in survivors] or hps)
        for at, each in enumerate(survivors[: len(added)]):
            name = added[at] = restore_name(play, added[at], each)
            if each.wounds and play.clock < each.heals_at:
                play.change(name, hp=max(1, play[name].max_hp - each.wounds))
                play.tell_gm(f"{name} is still wounded: {hp_text(play[name])}", "note")
            restore_edits(play, name, each)
            restore_secrecy(play, name, each)
            restore_effects(play, name, each)
        return added

    count, shown = play.roll_shown(parse(group.count), f"How many of {group.name}")
    if not group.count.isdigit():
        play.say(f"{group.name}, number appearing: {shown}")
    if count < 1:
        return
    if group.stat_line:
        name = group.name[: limits.NAME]
        _from_block(play, group.stat_line, str(count), name, None, None, add, review=False)
    elif group.monster in play.book.monsters:
        add(play.book.monsters[group.monster], count, None, ())
    else:
        foe(play, f"{count} {group.name}")


def foe(
    play: Play,
    name: str = "",
    hd: int | None = None,
    hp: int | None = None,
    block: str = "",
    swarm: bool = False,
    custom: bool = False,
    ally: bool = False,
) -> None:
    def add(monster: Monster, count: int, hd: int | None, hps: Sequence[int]) -> list[str]:
        if not swarm:
            return foes.add(play, monster, count, hd, hps, not ally)
        if ally:
            raise Refused("Only foes swarm. Leave out --ally or --swarm.")
        return [play.game.add_swarm(play, monster, count, hd, hp)]

    if hd and play.game.foes_have_levels:
        raise Refused(f"Creatures in {play.book.about.title} have no HD. Use --hp.")
    if hd and hd > limits.DICE:
        raise Refused(f"HD stops at {limits.DICE:,}.")
    name = name or ("" if block else _ask_which(play))
    if not block and _is_block(name):
        rolled = _ROLLED_FIRST.match(name)
        block, name = (name[rolled.end() :], rolled[0]) if rolled else (name, "")
    parts = _COUNTED.fullmatch(f"{clean(name)} ")
    assert parts
    said, name = parts[1], parts[2].strip()
    if block:
        _from_block(play, block, said, name, hd, hp, add)
        return
    options = monster_options(play, {})
    if said and name.lower().endswith(" swarm") and not names.matches(name, options):
        name, swarm = name[: -len(" swarm")], True
    sized = bool({"hd": hd, "hp": hp}[play.game.foe_size])
    earlier = [f for f in play.foes if not f.id and fold(f.kind) == fold(name)]
    if earlier and not sized:
        # More of a creature that was made up for this fight.
        like = earlier[-1]
        numbers = {key: getattr(like, key) for key in play.game.foe_fields}
        monster = Monster("", like.kind, attacks=like.attacks, tags=like.tags, **numbers)
        hp = hp or like.max_hp
    elif name and not custom and names.matches(name, options, whole_words=sized):
        monster = names.find(name, options, "creature", whole_words=sized).value
    else:
        name = read_name(name or "Foe")
        monster = Monster("", name.title() if name.islower() else name)
        hd, hp = _made_up(play, monster.name, hd, hp)
    add(monster, _how_many(play, said, monster), hd, [hp] if hp else [])
