"""What every phone shows alike: the party and the fight, the log, the journal and the rules."""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from rules.base.errors import Refused
from rules.base.quantities import day_and_time, gp, span, time_of_day
from rules.base.reports import Tone
from rules.base.text import capitalised
from rules.engine.game import Play
from rules.model.vocabulary import STATS
from rules.views import reference
from rules.views.players import PlayersView, SeenAlly, SeenCharacter, SeenEffect, SeenLine
from tgh_tui.phones.cards import Card, Group, filled

LOG_LINES = 60
_MOST_FOUND = 200
_HEALTH_TONES: dict[str, Tone] = {"hurt": "warn", "badly hurt": "bad"}


class TablePage(Struct, frozen=True):
    party: str
    game: str
    time: str
    turn: str | None
    groups: list[Group]
    read_aloud: list[str]


class ShownLine(Struct, frozen=True, omit_defaults=True):
    text: str
    time: str = ""
    tone: Tone = ""
    by: str = ""
    follows: bool = False


class ShownRoll(Struct, frozen=True):
    number: str
    verdict: str
    tone: Tone


class LogPage(Struct, frozen=True):
    lines: list[ShownLine]
    latest: int  # how many of the lines are the last action's
    roll: ShownRoll | None


class JournalPage(Struct, frozen=True):
    title: str
    lines: list[ShownLine]


class Choices(Struct, frozen=True):
    """For a phone that holds nobody yet."""

    characters: list[Card]
    class_word: str
    classes: list[str]
    races: list[str]
    stats: str


class RulePart(Struct, frozen=True):
    title: str
    text: str
    header: Sequence[str]
    rows: list[Sequence[str]]


def _effect_names(effects: Sequence[SeenEffect]) -> list[str]:
    return [f"{e.name} {span(e.seconds_left)}" if e.seconds_left else e.name for e in effects]


def _friend(friend: SeenCharacter | SeenAlly, turn: str | None) -> Card:
    notes = [capitalised(friend.status)] * (friend.status != "up") + _effect_names(friend.effects)
    if isinstance(friend, SeenCharacter):
        notes += [f"{item.name} lit" for item in friend.items if item.lit]
        notes += [f"{friend.title}, AC {friend.ac}"]
    is_now = friend.name == turn
    return Card(
        f"▶ {friend.name}" if is_now else friend.name,
        f"{friend.hp}/{friend.max_hp}",
        " · ".join(notes),
        look="now" * is_now,
        is_spent=friend.status != "up",
        hp=(friend.hp, friend.max_hp),
    )


def _groups(view: PlayersView) -> Iterator[Group]:
    fight, turn = view.fight, view.fight.turn if view.fight else None
    side: list[SeenCharacter | SeenAlly] = [*view.characters, *view.summoned]
    friends = {each.name: _friend(each, turn) for each in side}
    foes = {
        foe.name: Card(
            f"▶ {foe.name}" if foe.name == turn else foe.name,
            foe.health,
            " · ".join(("Foe", *_effect_names(foe.effects))),
            look="foe now" if foe.name == turn else "foe",
            is_spent=foe.health in ("down", "routed", "dead"),
        )
        for foe in (fight.foes if fight else ())
    }
    if fight and fight.round:
        everyone, standing = friends | foes, set(fight.order)
        yield Group(f"Round {fight.round}", [everyone[name] for name in fight.order])
        yield Group("Out of it", [card for name, card in everyone.items() if name not in standing])
    else:
        yield Group("The party", list(friends.values()))
        yield Group("Foes", list(foes.values()))


def table_page(view: PlayersView, handout: Play) -> TablePage:
    """`handout` is the party as players may have it."""
    stores = [
        Card(
            store.name,
            gp(store.copper),
            ", ".join(f"{i.name} x{i.count}" if i.count > 1 else i.name for i in store.items),
        )
        for store in handout.party.stores
    ]
    return TablePage(
        party=view.party,
        game=handout.book.about.title,
        time=day_and_time(view.clock),
        turn=view.fight.turn if view.fight else None,
        groups=filled(*_groups(view), Group("Stores", stores)),
        read_aloud=view.read_aloud,
    )


def log_page(lines: Sequence[SeenLine]) -> LogPage:
    lines = lines[-LOG_LINES:]
    first = next((at for at in range(len(lines) - 1, -1, -1) if not lines[at].follows), 0)
    shown = [ShownLine(x.text, time_of_day(x.clock), x.tone, x.by, x.follows) for x in lines]
    rolls = [line.roll for line in lines[first:] if line.roll]
    if len(rolls) != 1 or not rolls[0].dice:
        return LogPage(shown, len(lines) - first, None)
    roll = rolls[0]
    verdict = capitalised(roll.outcome) + (f" (needed {roll.need})" if roll.need else "")
    tone: Tone = "good" if roll.passed else "bad"
    return LogPage(shown, len(lines) - first, ShownRoll(str(roll.kept), verdict, tone))


def journal_pages(view: PlayersView) -> list[JournalPage]:
    return [
        JournalPage(f"Session {session}", [ShownLine(line.text, line.time) for line in lines])
        for session, lines in groupby(view.journal, key=lambda line: line.session)
    ]


def choices(view: PlayersView, handout: Play, held: Container[str]) -> Choices:
    book = handout.book

    def card(character: SeenCharacter) -> Card:
        is_held, status = character.name in held, character.status
        note = character.title + f", {status}" * (status != "up")
        return Card(character.name, "on another phone" * is_held, note, is_spent=is_held)

    return Choices(
        list(map(card, view.characters)),
        capitalised(handout.game.class_word),
        [class_.name for class_ in book.classes.values()],
        [race.name for race in book.races.values()],
        " ".join(STATS),
    )


def _rule_id(article: reference.Article) -> str:
    return f"{article.kind} {article.id or article.name}"


def found_rules(handout: Play, words: str) -> list[Card]:
    found = reference.search_for_players(handout, words)[:_MOST_FOUND]
    return [Card(article.name, article.kind, id=_rule_id(article)) for article in found]


def rule(handout: Play, id: str) -> list[RulePart]:
    for article in reference.search_for_players(handout, ""):
        if _rule_id(article) == id:
            return [
                RulePart(part.title, part.text, part.header, [row.cells for row in part.rows])
                for part in reference.article_sections(handout.game, article)
            ]
    raise Refused("There is no such page.")
