"""The rules reference: every page, class, race, item, spell and monster as an article."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from rules.base import names
from rules.base.quantities import gp
from rules.base.reports import Option, Row, Section
from rules.base.text import unaccented
from rules.engine.game import Game, Play
from rules.mechanics.creatures import foes
from rules.mechanics.gear import items, supplies
from rules.mechanics.magic import powers
from rules.model.entries import Class, Gear, Monster, Page, Race, Spell
from rules.model.party import Party
from rules.views.game_view import view_of

Topic = Literal["page", "class", "race", "spell", "monster", "gear", "switch"]


class Article(Struct, frozen=True):
    """An entry of the index. `article_sections` gives its text."""

    name: str
    kind: str  # as the index shows it
    topic: Topic
    id: str  # of its entry in the book; a page has none
    words: str  # what a search looks through
    is_ruling: bool = False


def _rows(*pairs: tuple[str, object]) -> tuple[Row, ...]:
    return tuple(Row((label, str(value))) for label, value in pairs if value not in ("", None))


def _page(page: Page) -> list[Section]:
    if page.reason:
        return [
            Section("Our ruling, not the book's", text=page.text),
            Section("Why", text=page.reason),
        ]
    return [Section("", text=page.text)]


def _class(c: Class) -> list[Section]:
    facts = _rows(("Prime stat", c.prime), ("Starting HP", c.start_hp), ("Each level", c.hit_die))
    features = tuple(Row((f"{f.level}", f"{f.name}. {f.text}")) for f in c.features)
    columns: dict[str, Sequence[object]] = {"XP": c.xp, "BAB": c.bab, "LUCK": c.luck}
    columns |= {skill.title(): table for skill, table in c.skills.items()}
    columns["Slots"] = ["/".join(map(str, row)) for row in c.slots]
    columns = {name: column for name, column in columns.items() if column}
    table = tuple(
        Row((str(at + 1), *(str(column[min(at, len(column) - 1)]) for column in columns.values())))
        for at in range(max(map(len, columns.values()), default=0))
    )
    return [
        Section("", facts, c.text),
        Section("Features, by level", features),
        Section("By level", table, header=("", *columns)),
    ]


def _race(race: Race) -> list[Section]:
    facts = _rows(
        ("Scores", ", ".join(f"{stat} {change:+}" for stat, change in race.adjust.items())),
        ("Professions", ", ".join(race.classes or ["any"])),
        ("Pairings", ", ".join("/".join(pair) for pair in race.pairings)),
        ("Detects", race.detects),
    )
    return [Section("", facts, race.text)]


def price_text(gear: Gear) -> str:
    if gear.price is None:
        return "not sold"
    pack = f" for {gear.pack}" if gear.pack > 1 else ""
    return f"{gp(items.price(gear))}{pack}{', not the book’s price' if gear.ruled_price else ''}"


def _gear(gear: Gear) -> list[Section]:
    facts = _rows(
        ("Price", price_text(gear)), ("Numbers", supplies.of_gear(gear)), ("Load", gear.load)
    )
    return [Section("", facts, gear.text)]


def spell_facts(game: Game, spell: Spell, level: int = 0) -> tuple[Row, ...]:
    """Worked out for a caster of this level; with none, in general."""
    general = spell.duration.replace("xL", " x L").replace("L", "level")
    return _rows(
        ("List", f"{spell.list.title()}, {game.spell_level_word} {spell.level}"),
        ("Range", spell.range),
        ("Lasts", powers.duration_text(spell, level, game.round_seconds) if level else general),
        *(("Damage", amount) for amount in powers.amounts(spell, "damage", level)),
        *(("Heals", amount) for amount in powers.amounts(spell, "heal", level)),
        ("Forms", ", ".join(form.name for form in spell.variations)),
    )


def _spell(game: Game, spell: Spell) -> list[Section]:
    return [Section("", spell_facts(game, spell), spell.text)]


def _monster(game: Game, monster: Monster) -> list[Section]:
    play = Play(game, Party("?", game.book.game))
    foe = game.make_foe(play, monster, None, 1 if game.foe_size == "hd" else None)
    facts = _rows(
        (
            "Numbers",
            foes.size_text(play, monster)
            + ("" if game.foe_size == "hd" else f", {foes.numbers_text(play, foe)}"),
        ),
        ("Attacks", view_of(game).routine(play, foe)),
        ("Appearing", monster.appearing),
        ("INI", f"{monster.initiative:+}" if monster.initiative else ""),
        ("Moves", monster.move and f"{monster.move}'"),
        ("XP", monster.xp),
        *((power.name, power.text) for power in monster.powers),
        ("For the GM", monster.reminder),
    )
    return [Section("", facts, monster.text)]


def _body(game: Game, article: Article) -> list[Section]:
    book, id = game.book, article.id
    match article.topic:
        case "page":
            wanted = (article.name, article.is_ruling)
            return _page(next(p for p in book.pages if (p.name, bool(p.reason)) == wanted))
        case "class":
            return _class(book.classes[id])
        case "race":
            return _race(book.races[id])
        case "spell":
            return _spell(game, book.spells[id])
        case "monster":
            return _monster(game, book.monsters[id])
        case "gear":
            return _gear(book.gear[id])
        case "switch":
            switch = next(each for each in book.about.switches if each.id == article.name)
            state = f"It is {'on' if switch.id in game.house else 'off'}; `house` changes that."
            return [Section("", text=f"{switch.text} {state}")]


def article_sections(game: Game, article: Article) -> list[Section]:
    """Its text, followed by the rulings that bear on it."""
    rulings = [
        Section(f"Our ruling: {page.name}", text=f"{page.text} Why: {page.reason}")
        for page in game.book.pages
        if page.reason and article.id in page.about
    ]
    return [section for section in _body(game, article) if section.rows or section.text] + rulings


def _articles(game: Game) -> Iterator[Article]:
    book = game.book

    def article(name: str, kind: str, topic: Topic, id: str, text: str) -> Article:
        return Article(name, kind, topic, id, f"{name} {kind} {text}".casefold(), kind == "ruling")

    for page in book.pages:
        if not page.reason:
            yield article(page.name, "rule", "page", "", page.text)
    for c in book.classes.values():
        text = " ".join(f"{f.name} {f.text}" for f in c.features)
        yield article(c.name, game.class_word, "class", c.id, f"{c.text} {text}")
    for race in book.races.values():
        yield article(race.name, "race", "race", race.id, race.text)
    for s in book.spells.values():
        yield article(s.name, f"{s.list} {s.level}", "spell", s.id, f"spell {s.text}")
    for m in book.monsters.values():
        yield article(m.name, "monster", "monster", m.id, m.text)
    for gear in book.gear.values():
        yield article(gear.name, "gear", "gear", gear.id, gear.text)
    for page in book.pages:
        if page.reason:
            yield article(page.name, "ruling", "page", "", page.text)
    for switch in book.about.switches:
        yield article(switch.id, "house rule", "switch", "", switch.text)


@lru_cache(maxsize=4)
def index(game: Game) -> list[Option]:
    return [Option(article.name, article, article.kind) for article in _articles(game)]


def search(game: Game, text: str) -> list[Article]:
    """Names first, then anything whose text has every word."""
    named: list[Article] = [option.value for option in names.search(text, index(game))]
    words, seen = unaccented(text).split(), set(map(id, named))
    others = (option.value for option in index(game) if id(option.value) not in seen)
    return named + [article for article in others if all(word in article.words for word in words)]


def search_for_players(play: Play, text: str) -> list[Article]:
    """Without the bestiary, the rulings on it, or treasure that they have yet to find."""
    book = play.book
    carried = {item.id for holder in play.party.holders for item in holder.items}
    on_monsters = {
        page.name for page in book.pages if not book.monsters.keys().isdisjoint(page.about)
    }

    def is_theirs(article: Article) -> bool:
        if article.topic == "gear":
            return book.gear[article.id].price is not None or article.id in carried
        return article.topic != "monster" and not (
            article.is_ruling and article.name in on_monsters
        )

    return list(filter(is_theirs, search(play.game, text)))
