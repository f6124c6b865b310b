"""A new character: the best six of nine rolls, a race, and one profession or two."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product

from rules.base import names, odds
from rules.base.dice import parse
from rules.base.errors import Malformed
from rules.base.quantities import read_numbers
from rules.base.reports import Option
from rules.engine.character_spec import CharacterSpec
from rules.engine.game import Play
from rules.games.ace import cards, numbers
from rules.mechanics.characters import creation, typed_dice
from rules.mechanics.characters.drafts import AGAIN, Board, Drafting, Tile, quality, spaced, swapped
from rules.mechanics.gear import items
from rules.model.entries import Class, Race, Spell
from rules.model.party import Character
from rules.model.vocabulary import STATS

_ROLL, _ROLLS, _LOWEST, _HIGHEST = "2d6 + 6", 9, 3, 18
_USEFUL = ("CON", "DEX", "STR", "WIS", "CHA", "INT")  # after the prime stats


def _roll_nine(play: Play, spec: CharacterSpec) -> list[int]:
    return [
        play.roll(parse(_ROLL), spec.their(f"score {n} of {_ROLLS} (2d6, then +6)"))
        for n in range(1, _ROLLS + 1)
    ]


def _best_six(rolls: Sequence[int]) -> list[int]:
    return sorted(rolls, reverse=True)[: len(STATS)]


def _priority(classes: Sequence[Class]) -> list[str]:
    return list(dict.fromkeys((*(class_.prime for class_ in classes), *_USEFUL)))


def _assigned(rolls: Sequence[int], classes: Sequence[Class]) -> tuple[int, ...]:
    placed = dict(zip(_priority(classes), _best_six(rolls), strict=True))
    return tuple(placed[stat] for stat in STATS)


def _adjusted(scores: Sequence[int], race: Race) -> tuple[dict[str, int], list[int]]:
    """With the race's changes, and the points, up or down, that the player has yet to place."""
    stats, loose = dict(zip(STATS, scores, strict=True)), [1] * race.free_points
    for stat, change in race.adjust.items():
        for point in [1 if change > 0 else -1] * abs(change):
            if _has_room(stats[stat], point):
                stats[stat] += point
            else:
                loose.append(point)
    return stats, loose


def _has_room(score: int, point: int) -> bool:
    return score < _HIGHEST if point > 0 else score > _LOWEST


def _homes(stats: dict[str, int], point: int, classes: Sequence[Class]) -> list[str]:
    """Where a loose point can go, best first."""
    order = _priority(classes)
    if point < 0:
        order.reverse()
    return [stat for stat in order if _has_room(stats[stat], point)]


def _objection(race: Race, classes: Sequence[Class]) -> str:
    ids = {class_.id for class_ in classes}
    title = "/".join(class_.name for class_ in classes)
    if len(ids) > 1:
        fits = any(ids == set(pair) for pair in race.pairings)
    else:
        fits = race.classes is None or ids <= set(race.classes)
    return "" if fits else f"By the book, no {race.name} is a {title}."


def _race(play: Play, spec: CharacterSpec) -> Race:
    races = list(play.book.races.values())
    if spec.race:
        options = [Option(race.name, race, aliases=(race.id,)) for race in races]
        found: Race = names.find(spec.race, options, "race").value
        return found
    choices = (
        [spec.classes]
        if spec.classes
        else [[c] for c in creation.possible_classes(play.book, spec)]
    )
    races = [r for r in races if not all(_objection(r, classes) for classes in choices)] or races
    return races[0 if spec.classes or spec.stats else play.port.pick_index(len(races))]


def _suited(play: Play, spec: CharacterSpec, race: Race) -> Class:
    possible = creation.possible_classes(play.book, spec)
    allowed = [c for c in possible if not _objection(race, [c])]
    fit = {
        c.id: float(spec.stats[STATS.index(c.prime)] if spec.stats else play.port.pick_index(6))
        for c in allowed or possible
    }
    return creation.best_class(play, spec, fit)


def _rolled_spells(play: Play, classes: Sequence[Class], level: int) -> list[Spell]:
    return [
        spell
        for class_ in classes
        if class_.slots and not class_.knows_all
        for rank, slots in enumerate(class_.slots[min(level, len(class_.slots)) - 1], 1)
        for spell in creation.draw(
            play, [s for s in creation.spells_of(play.book, [class_]) if s.level == rank], slots
        )
    ]


def create(play: Play, spec: CharacterSpec) -> Character:
    rolls = [] if spec.stats else _roll_nine(play, spec)
    race = _race(play, spec)
    classes = spec.classes or (_suited(play, spec, race),)
    if objection := _objection(race, classes):
        play.warn(objection)
    if spec.stats:
        stats = dict(zip(STATS, spec.stats, strict=True))
    else:
        stats, loose = _adjusted(_assigned(rolls, classes), race)
        for point in loose:
            for stat in _homes(stats, point, classes)[:1]:
                stats[stat] += point
    gains = [spec.hp] if spec.hp else []
    for level in () if spec.hp else range(1, spec.level + 1):
        dice = [(c.name, parse(c.hit_die if level > 1 else c.start_hp)) for c in classes]
        shown = [play.roll(die, spec.their(f"{name} HP for level {level}")) for name, die in dice]
        gains.append(numbers.hp_gain(classes, shown, stats["CON"]))
    copper = creation.starting_copper(play, spec)
    if spec.spells:
        spells = creation.chosen_spells(play, classes, spec.spells)
    else:
        spells = tuple(spell.id for spell in _rolled_spells(play, classes, spec.level))
    weapons = [Option(g.name, g) for g in play.book.gear.values() if g.kind == "weapon"]
    weapon = names.find(spec.weapon, weapons, "weapon").value if spec.weapon else None
    if weapon:
        play.warn(f"{play.book.about.title} gives no free weapon.")
    return Character(
        name=spec.name,
        classes=tuple(class_.id for class_ in classes),
        race=race.id,
        level=spec.level,
        xp=numbers.xp_for(classes, spec.level),
        hp=sum(gains),
        max_hp=sum(gains),
        hp_rolls=tuple(gains[1:]),
        copper=copper,
        background=spec.background or "",
        stats=stats,
        spells=spells,
        items=(items.in_hand(weapon),) if weapon else (),
    )


@cache
def _totals() -> dict[int, float]:
    faces = Counter(a + b + 6 for a, b in product(range(1, 7), repeat=2))
    return odds.best_of(_ROLLS, len(STATS), faces)


def _read_rolls(text: str) -> tuple[int, ...]:
    """Nine scores to choose from, or a finished character's six."""
    if (scores := typed_dice.finished(text)) is not None:
        return creation.read_scores(scores)
    dice = parse(_ROLL)
    shown = typed_dice.read_dice(text, dice.terms * _ROLLS, "15 9 12 7 11 13")
    return tuple(dice.total([number]) for number in shown)


def _score_tile(stat: str, score: int, change: int = 0) -> Tile:
    note = f"mod {numbers.modifier(score + change):+}"
    about = cards.ABOUT_STATS[stat]
    if change:
        return Tile(
            f"{stat} {change:+}",
            score + change,
            note,
            f"{about} Your race makes {score} into {score + change}.",
        )
    return Tile(stat, score, note, about)


def _rolls_board(drafting: Drafting, rolls: Sequence[int]) -> Board:
    finished, race = len(rolls) == len(STATS), next(iter(drafting.game.book.races))
    if finished:
        tiles = list(map(_score_tile, STATS, rolls))
    else:
        kept = sorted(range(_ROLLS), key=lambda at: -rolls[at])[: len(STATS)]
        about = "Below, each profession has the best in its prime ability. You place them later."
        tiles = [
            Tile("", roll, f"{roll - 6}+6" if at in kept else "drop", about, at not in kept)
            for at, roll in enumerate(rolls)
        ]
    figures = {
        c.name: cards.figures(drafting, [c], rolls if finished else _assigned(rolls, [c]), race)
        for c in drafting.game.book.classes.values()
    }
    return Board.of(tiles, "Profession", figures, cards.LEGEND)


def _ask_professions(drafting: Drafting, race: Race, rolls: tuple[int, ...]) -> tuple[Class, ...]:
    book, finished = drafting.game.book, len(rolls) == len(STATS)
    every = list(book.classes.values())

    def scores(class_: Class) -> tuple[int, ...]:
        return rolls if finished else tuple(_adjusted(_assigned(rolls, [class_]), race)[0].values())

    suited = _suited(drafting.play("class"), CharacterSpec(stats=rolls if finished else ()), race)
    first = book.classes[
        drafting.ask(
            "class",
            "Profession",
            "What these rolls would make, with the best in the prime ability.",
            [Option(c.name, c.id, c.text) for c in every],
            default=suited.id,
            cards=lambda: [
                cards.profession_card(drafting, c, race, scores(c), _objection(race, [c]))
                for c in every
            ],
            required=True,
        )
    ]
    pairs = [
        Option(
            f"{first.name}/{c.name}",
            c.id,
            f"{'ask the referee' if odd else 'by the book'}; "
            f"level 2 at {numbers.xp_for([first, c], 2):,} XP",
            dim=odd,
        )
        for c in every
        if c is not first
        for odd in [bool(_objection(race, [first, c]))]
    ]
    options = [Option(f"{first.name} alone", "none"), *sorted(pairs, key=lambda option: option.dim)]
    prompt = (
        "Two professions share one level. They need the XP of both, average their HP, "
        "and take the better BAB, LUCK and gear."
    )
    second = drafting.ask("second", "Pair", prompt, options)
    return (first,) if second == "none" else (first, book.classes[second])


def _ask_assignment(drafting: Drafting, rolls: Sequence[int], race: Race) -> tuple[int, ...]:
    classes = drafting.spec.classes

    def read(text: str) -> tuple[int, ...]:
        scores = read_numbers(text.lstrip("= "))
        if sorted(scores, reverse=True) != _best_six(rolls):
            raise Malformed(f"Type {spaced(_best_six(rolls))} in the order you want, STR to CHA.")
        return scores

    suggested = spaced(_assigned(rolls, classes))
    now = read(drafting.answer_to("assign", read, suggested))

    def board(text: str) -> Board:
        placed, others = read(text), drafting.game.book.classes.values()
        final = _adjusted(placed, race)[0]
        tiles = [_score_tile(s, n, final[s] - n) for s, n in zip(STATS, placed, strict=True)]
        figures = {
            "/".join(c.name for c in each): cards.figures(
                drafting, each, [*final.values()], race.id
            )
            for each in (classes, *([c] for c in others if c not in classes))
        }
        return Board.of(tiles, "Profession", figures, cards.LEGEND)

    scores = drafting.ask(
        "assign",
        "Scores",
        "The best six go anywhere. Pick two tiles to swap them, as often as you like.",
        [Option("Keep", spaced(now))],
        read,
        suggested,
        typing=f"{spaced(_best_six(rolls))} in your own order",
        board=board,
        swap=lambda a, b: spaced(swapped(now, a, b)),
    )
    stats, loose = _adjusted(scores, race)
    for number, point in enumerate(loose):
        homes = [
            Option(
                stat,
                stat,
                f"{stats[stat]} becomes {stats[stat] + point}, "
                f"modifier {numbers.modifier(stats[stat] + point):+}. {cards.ABOUT_STATS[stat]}",
            )
            for stat in _homes(stats, point, classes)
        ]
        if homes:
            free = number < race.free_points
            why = (
                "One point to place"
                if free
                else f"A score cannot pass {_HIGHEST if point > 0 else _LOWEST}"
            )
            prompt = f"{why}. Where does {point:+} go?"
            home = drafting.ask(f"point {number}", f"{point:+}", prompt, homes)
            stats[home] += point
    return tuple(stats.values())


def draft(drafting: Drafting) -> None:
    book, rolled = drafting.game.book, drafting.roll("stats", parse(_ROLL).terms * _ROLLS)

    def reading(text: str) -> Option:
        return Option(text, text, quality(sum(_best_six(_read_rolls(text))), _totals()))

    rolls = drafting.ask(
        "stats",
        "Rolls",
        f"Nine rolls of {_ROLL}. The best six become your ability scores.",
        [Option("Keep", spaced(rolled)), Option("Roll again", AGAIN)],
        _read_rolls,
        typing=typed_dice.TYPING.format("six finished scores"),
        board=lambda text: _rolls_board(drafting, _read_rolls(text)),
        reading=reading,
    )
    race = book.races[
        drafting.ask(
            "race",
            "Race",
            "Each race changes the scores a little, and has gifts of its own.",
            [Option(race.name, race.id, race.text) for race in book.races.values()],
            cards=lambda: [cards.race_card(book, race) for race in book.races.values()],
            required=True,
        )
    ]
    drafting.want(race=race.id)
    classes = _ask_professions(drafting, race, rolls)
    drafting.want(classes=classes)
    drafting.want(
        stats=rolls if len(rolls) == len(STATS) else _ask_assignment(drafting, rolls, race)
    )
    drafting.ask_level()
    pair = "The two are averaged. " * (len(classes) > 1)
    drafting.ask_hp(f"{pair}CON adds {numbers.modifier(drafting.spec.stats[2]):+} at each level.")
    drafting.ask_name()
    if spells := _rolled_spells(drafting.play("spells"), classes, drafting.spec.level):
        learners = [class_ for class_ in classes if not class_.knows_all]
        drafting.ask_spells(
            "They know as many spells of each rank as they have slots.", spells, learners
        )
    drafting.ask_coins()
