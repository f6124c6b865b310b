"""A new character: 3d6 in order, one swap, a class, a background and a free weapon."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product

from rules.base import names, odds
from rules.base.dice import parse
from rules.base.errors import Refused
from rules.base.quantities import read_number
from rules.base.reports import Option
from rules.base.text import clean, fold
from rules.engine.character_spec import CharacterSpec
from rules.engine.game import Play
from rules.games.green_hack import cards, numbers
from rules.mechanics.characters import creation, typed_dice
from rules.mechanics.characters.drafts import AGAIN, Drafting, quality, spaced, swapped
from rules.mechanics.gear import items
from rules.model.entries import Class, Gear, Spell
from rules.model.party import Character
from rules.model.profile import answers_to
from rules.model.vocabulary import STATS

_STAT = "3d6"


def _roll_scores(play: Play, spec: CharacterSpec) -> tuple[int, ...]:
    return tuple(play.roll(parse(_STAT), spec.their(stat)) for stat in STATS)


def _suited(play: Play, spec: CharacterSpec, scores: Sequence[int]) -> Class:
    fit = {c.id: float(scores[STATS.index(c.prime)]) for c in play.book.classes.values()}
    return creation.best_class(play, spec, fit)


def _free_weapons(play: Play, class_: Class) -> list[Gear]:
    return [
        gear
        for gear in play.book.gear.values()
        if gear.kind == "weapon"
        and gear.price is not None
        and "two-handed" not in gear.tags
        and (class_.weapons is None or answers_to(gear, class_.weapons))
    ]


def _weapon(play: Play, class_: Class, wanted: str) -> Gear | None:
    if not wanted:
        return play.book.gear.get(class_.weapon)
    weapons = [gear for gear in play.book.gear.values() if gear.kind == "weapon"]
    options = [Option(gear.name, gear, aliases=(gear.id,)) for gear in weapons]
    weapon: Gear = names.find(wanted, options, "weapon").value
    if weapon not in _free_weapons(play, class_):
        play.warn(f"The free weapon is a one-handed one that a {class_.name} may use.")
    return weapon


def _rolled_spells(play: Play, class_: Class, spec: CharacterSpec) -> list[Spell]:
    if not class_.starting_spells:
        return []
    count = play.roll(parse(class_.starting_spells), spec.their("starting spells"))
    among = [spell for spell in creation.spells_of(play.book, [class_]) if 1 <= spell.level <= 2]
    first = creation.draw(play, [spell for spell in among if spell.level == 1], 1)
    return first + creation.draw(play, [s for s in among if s not in first], count - len(first))


def create(play: Play, spec: CharacterSpec) -> Character:
    if spec.race:
        raise Refused(f"{play.book.about.title} has no races. Put it in the --background.")
    scores = spec.stats or _roll_scores(play, spec)
    class_ = spec.classes[0] if spec.classes else _suited(play, spec, scores)
    hp, rolls = spec.hp, []
    if hp is None:
        hp = max(
            1, play.roll(parse(class_.start_hp), spec.their(f"starting HP ({class_.start_hp})"))
        )
        for level in range(2, spec.level + 1):
            rolls.append(
                max(0, play.roll(parse(class_.hit_die), spec.their(f"HP for level {level}")))
            )
    copper = creation.starting_copper(play, spec)
    if spec.spells:
        spells = creation.chosen_spells(play, [class_], spec.spells)
    else:
        spells = tuple(spell.id for spell in _rolled_spells(play, class_, spec))
    carried = [items.fresh(play.book.gear["clothes"])]
    if weapon := _weapon(play, class_, spec.weapon):
        carried.insert(0, items.in_hand(weapon))
    if class_.spell_list:
        carried.append(items.fresh(play.book.gear["spellbook"]))
    background = spec.background
    stats = dict(zip(STATS, scores, strict=True))
    return Character(
        name=spec.name,
        classes=(class_.id,),
        level=spec.level,
        hp=hp + sum(rolls),
        max_hp=hp + sum(rolls),
        hp_rolls=tuple(rolls),
        copper=copper,
        background=play.pick(play.book.about.backgrounds) if background is None else background,
        stats=stats,
        starting=numbers.starting(stats["STR"], stats["DEX"]),
        spells=spells,
        items=tuple(carried),
    )


@cache
def _totals() -> dict[int, float]:
    return odds.best_of(6, 6, Counter(map(sum, product(range(1, 7), repeat=3))))


def _read_rolls(text: str) -> tuple[tuple[int, ...], list[int]]:
    """The scores as rolled, and the places of any two that were swapped, which follow a bar."""
    text, _, pair = text.partition("|")
    if (scores := typed_dice.finished(text)) is not None:
        rolled = creation.read_scores(scores)
    else:
        terms = parse(_STAT).terms * len(STATS)
        rolled = tuple(typed_dice.read_dice(text, terms, "15 9 12 7 11 13"))
    return rolled, [STATS.index(stat) for stat in pair.split() if stat in STATS]


def _read_scores(text: str) -> tuple[int, ...]:
    rolled, pair = _read_rolls(text)
    return swapped(rolled, *pair) if len(pair) == 2 else rolled


def _ask_scores(drafting: Drafting) -> tuple[int, ...]:
    rolled = spaced(_roll_scores(drafting.play("stats"), drafting.spec))
    now = drafting.answer_to("stats", _read_scores, rolled)

    def swap(a: int, b: int) -> str:
        """There is one swap: another takes its place, and the same again undoes it."""
        undone = {a, b} == set(_read_rolls(now)[1])
        return now.partition("|")[0] + ("" if undone else f"|{STATS[a]} {STATS[b]}")

    scores: tuple[int, ...] = drafting.ask(
        "stats",
        "Scores",
        "3d6 each, in order. You may swap one pair: pick two tiles.",
        [Option("Keep", now), Option("Roll again", AGAIN)],
        _read_scores,
        typing=typed_dice.TYPING.format("six finished scores"),
        board=lambda text: cards.board(drafting, _read_scores(text), _read_rolls(text)[0]),
        swap=swap,
        reading=lambda text: Option(text, text, quality(sum(_read_scores(text)), _totals())),
    )
    return scores


def draft(drafting: Drafting) -> None:
    play, ask = drafting.play(), drafting.ask
    drafting.want(stats=_ask_scores(drafting))

    classes = list(play.book.classes.values())
    suited = max(classes, key=lambda c: drafting.spec.stats[STATS.index(c.prime)])
    class_ = play.book.classes[
        ask(
            "class",
            "Class",
            f"What these scores would make. They suit a {suited.name}.",
            [Option(c.name, c.id, c.text) for c in classes],
            default=suited.id,
            cards=lambda: [cards.class_card(drafting, c) for c in classes],
            required=True,
        )
    ]
    drafting.want(classes=(class_,))
    drafting.ask_level()
    drafting.ask_hp()

    ideas = play.book.about.backgrounds

    def idea(text: str) -> str:
        if not fold(text).isdecimal():
            return clean(text)
        return ideas[parse(f"d{len(ideas)}").terms[0].checked(read_number(text)) - 1]

    background = ask(
        "background",
        "Past",
        "A background gives Advantage on one test a game session. Roll a d12, or write your own.",
        [
            Option(idea, idea, aliases=(str(n),), detail=f"{n:>2}")
            for n, idea in enumerate(ideas, 1)
        ],
        idea,
        drafting.play("background").pick(ideas),
        typing="what your d12 shows, or your own words",
        reading=lambda text: Option(idea(text), text),
    )
    drafting.want(background=background)
    drafting.ask_name()
    if weapons := _free_weapons(play, class_):
        options = [Option(gear.name, gear.id, gear.text) for gear in weapons]
        usual = class_.weapon if class_.weapon in (gear.id for gear in weapons) else None
        prompt = (
            f"One one-handed weapon is free. Any of these deals a {class_.name}'s {class_.damage}."
        )
        drafting.want(weapon=ask("weapon", "Weapon", prompt, options, default=usual))
    if spells := _rolled_spells(drafting.play("spells"), class_, drafting.spec):
        prompt = f"The book starts with {class_.starting_spells} spells of levels 1 and 2."
        drafting.ask_spells(prompt, spells, [class_])
    drafting.ask_coins()
