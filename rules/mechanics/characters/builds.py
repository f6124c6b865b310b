"""Characters as they could be: a class that nobody plays, a later level, or a changed copy."""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from rules.base import names
from rules.base.dice import parse
from rules.base.errors import Malformed, Refused
from rules.base.odds import mean
from rules.base.reports import Option
from rules.base.text import clean, fold, quoted
from rules.engine.character_spec import CharacterSpec
from rules.engine.game import Game, Play
from rules.engine.port import Port
from rules.mechanics.characters import creation, fields
from rules.mechanics.gear import items
from rules.model.entries import Class
from rules.model.party import Character, Party
from rules.model.vocabulary import STATS

_PLAIN_SCORES = (11,) * len(STATS)  # no modifier in either game
_MOST_WORDS = 60
_JOINING_WORDS = ("and", "vs", "vs.", "v", "versus", "with", "&")
_LEVEL = re.compile(r"(?i)(?:level|lvl) ?([0-9]+)")


class HitPoints(NamedTuple):
    likely: float
    least: int
    most: int

    def after(self, gains: dict[int, float]) -> "HitPoints":
        return HitPoints(self.likely + mean(gains), self.least + min(gains), self.most + max(gains))


class Build(NamedTuple):
    character: Character
    hp: HitPoints
    is_real: bool = True  # someone of the party, or a copy of them


def table_for(game: Game, character: Character) -> Play:
    """A scratch table with nobody else at it."""
    party = Party("", game.book.game, characters=(character,))
    return Play(game, party, Port(seed=0, yes=True))


def _hp_from_scratch(game: Game, character: Character) -> HitPoints:
    gains = game.part("planning").hp_gains
    hp = HitPoints(0, 0, 0).after(gains(game, character, first=True))
    later = gains(game, character, first=False)
    for _ in range(1, character.level):
        hp = hp.after(later)
    return hp


def of_character(character: Character) -> Build:
    """Rested, and with no spell or condition on them."""
    most = character.max_hp
    rested = replace(character, hp=most, dead=False, benched=False, effects=(), facing=0)
    return Build(rested, HitPoints(most, most, most))


def of_classes(game: Game, classes: Sequence[Class], race: str = "") -> Build:
    """With plain scores, and the starter kit that average gold buys."""
    copper = round(100 * parse(creation.STARTING_GOLD).average)
    name = "/".join(class_.name for class_ in classes)
    spec = CharacterSpec(name, tuple(classes), race, stats=_PLAIN_SCORES, hp=1, copper=copper)
    made = creation.make_character(
        Play(game, Party("", game.book.game), Port(seed=0, yes=True)), spec
    )
    if race:
        folk = game.book.races[made.race]
        stats = {stat: score + folk.adjust.get(stat, 0) for stat, score in made.stats.items()}
        made = replace(made, name=f"{folk.name} {name}", stats=stats)
    play = table_for(game, made)
    creation.buy_kit(play, made.name)
    return Build(play.character(made.name), _hp_from_scratch(game, made), is_real=False)


def at_level(game: Game, build: Build, level: int) -> Build:
    """Levels gained add their likely HP. Levels lost give back their rolls, if those are known."""
    character, hp = build.character, build.hp
    if not 1 <= level <= game.top_level:
        raise Refused(f"Levels run from 1 to {game.top_level}.")
    moved, lost = replace(character, level=level), character.level - level
    if lost <= 0:
        gains = game.part("planning").hp_gains(game, character, first=False)
        for _ in range(-lost):
            hp = hp.after(gains)
        moved = replace(moved, hp_rolls=()) if lost else moved
    elif lost <= len(character.hp_rolls):
        left = max(1, character.max_hp - sum(character.hp_rolls[-lost:]))
        moved = replace(moved, hp_rolls=character.hp_rolls[:-lost], hp=left, max_hp=left)
        hp = HitPoints(left, left, left)
    else:
        hp = _hp_from_scratch(game, moved)
    return build._replace(character=moved, hp=hp)


def options(play: Play) -> list[Option]:
    """The party, the classes, and any pairings. A value is text that `read` takes."""
    found = [Option(c.name, c.name, creation.title(play, c, True)) for c in play.party.characters]
    classes = list(play.book.classes.values())
    found += [Option(c.name, c.name, c.text) for c in classes if c.name not in play.roster]
    if play.game.most_classes > 1:
        pairs = (f"{a.name}/{b.name}" for a, b in combinations(classes, 2))
        found += [Option(pair, pair, exact=True) for pair in pairs]
    return found


def read(play: Play, text: str) -> Build:
    """A character, or else a class or pairing, which may follow a race: `elf warrior/mage`."""
    people = [Option(name, name) for name in play.roster]
    classes = creation.class_options(play.book)
    if fold(text) not in map(fold, play.roster):
        race, _, rest = clean(text).partition(" ")
        if rest and fold(race) in (fold(r.name) for r in play.book.races.values()):
            return of_classes(play.game, creation.read_classes(play, rest), race)
        whole = any(fold(text) in (fold(o.label), *o.aliases) for o in classes)
        if whole or not names.matches(text, people):
            if not re.search("[/+]", text):
                names.find(text, classes if whole else people + classes, "character or class")
            return of_classes(play.game, creation.read_classes(play, text))
    return of_character(play.character(names.find(text, people, "character").value))


def split_names(play: Play, text: str) -> list[str]:
    """Names have spaces and need no quotes, so the longest whole name is taken first."""
    words = re.sub(r" ?([/+]) ?", r"\1", clean(text)).split()
    if len(words) > _MOST_WORDS:
        raise Refused("That is too many to compare. Name up to four.")
    known = {fold(o.label).replace(" / ", "/"): o.label for o in options(play)}
    races = {fold(race.name) for race in play.book.races.values()}
    found = []
    while words:
        phrases = [" ".join(words[:n]) for n in range(len(words), 0, -1)]
        forms = (form for p in phrases for form in (p, p.rstrip(","), p.strip("\"'“”‘’,")))
        name = next((known[fold(form)] for form in forms if fold(form) in known), "")
        if not name:
            name = " ".join(words[: 2 if fold(words[0].strip("\"'“‘")) in races else 1])
        words = words[len(re.sub(r" ?([/+]) ?", r"\1", name).split()) :]
        if fold(name) in known:
            found.append(name)
            continue
        parts = (part.strip("\"'“”‘’") for part in name.split(","))
        found += [part for part in parts if part and fold(part) not in _JOINING_WORDS]
    return found


def _set_field(play: Play, who: str, text: str) -> bool:
    """True if the text began with a score, or another number or choice that is stored."""
    word, _, value = re.sub(r" ?[=:] ?", " ", text).partition(" ")
    word = "max_hp" if fold(word) == "hp" else word
    for field in fields.of(play, who):
        if value and fold(word) in map(fold, (field.name, *field.aliases)):
            field.apply(field.read(value))
            return True
    return False


def _change_gear(play: Play, who: str, text: str) -> None:
    carried = [Option(item.name, item) for item in play.character(who).items]
    if without := re.fullmatch(r"(?i)(?:no|without|drop) (.+)", text):
        items.put(play, who, names.find(without[1], carried, "item").value, None)
        return
    wanted = re.fullmatch(r"(?i)(off[- ]hand )?(.+?)(?: ?([-+][0-9]{1,2}))?", text)
    assert wanted
    item = next((o.value for o in carried if fold(o.label) == fold(text)), None)
    if item is None:
        wares = [Option(g.name, g, aliases=g.aliases) for g in play.book.gear.values()]
        gear = names.find(wanted[2], wares, "score, class or item").value
        new = replace(items.fresh(gear, gear.pack), plus=int(wanted[3] or 0))
        label = f"{new.name} {new.plus:+}" if new.plus else new.name
        item = items.add(play, who, replace(new, name=label))
    if item.id and play.book.gear[item.id].kind != "gear":
        items.equip(play, who, item, bool(wanted[1]))


def _with_change(game: Game, build: Build, text: str) -> Build:
    if level := _LEVEL.fullmatch(text):
        return at_level(game, build, int(level[1][:9]))
    old = build.character
    play, who = table_for(game, old), old.name
    words = re.split(r"[ /]+", text.upper().removeprefix("SWAP ").replace(" AND ", " "))
    if len(words) == 2 and set(words) <= set(STATS):
        a, b = words
        play.change(who, stats=old.stats | {a: old.stats[b], b: old.stats[a]}, starting={})
    elif fold(text) in (fold(race.name) for race in game.book.races.values()):
        _set_field(play, who, f"race {text}")
    elif not _set_field(play, who, text):
        classes = {fold(class_.name) for class_ in game.book.classes.values()}
        if all(fold(part) in classes for part in text.split("/")):
            return _with_change(game, build, f"class {text}")
        _change_gear(play, who, text)
    new = play.character(play.roster[0])
    if new.race != old.race:
        gone, come = (game.book.races[c.race].adjust for c in (old, new))
        stats = {s: max(1, n - gone.get(s, 0) + come.get(s, 0)) for s, n in new.stats.items()}
        new = replace(new, stats=stats)
    if not build.is_real and new.starting == old.starting:
        new = replace(new, starting={})  # it has yet to be made, so nothing is fixed
    hp = build.hp
    if new.max_hp != old.max_hp:
        hp = HitPoints(new.max_hp, new.max_hp, new.max_hp)
    elif new.classes != old.classes or (not build.is_real and new.stats != old.stats):
        new = replace(new, hp_rolls=())
        hp = _hp_from_scratch(game, new)
    return build._replace(character=new, hp=hp)


def split_changes(texts: Sequence[str]) -> list[str]:
    return [clean(part) for text in texts for part in text.split(",") if clean(part)]


def changed(game: Game, build: Build, changes: Sequence[str]) -> Build:
    """After changes such as `STR 16`, `level 5`, `swap STR DEX`, `chain mail` or `no shield`."""
    if len(changes) > _MOST_WORDS:
        raise Refused(f"Give up to {_MOST_WORDS} changes.")
    for text in changes:
        if len(text) > 200 or fold(text) in (*map(fold, STATS), "level", "hp"):
            raise Malformed(f"{quoted(text)} is no change. Try STR 16, level 5 or leather.")
        build = _with_change(game, build, text)
    return build
