"""Guided creation. A draft is only the answers given so far, so any stage can be gone back to,
and every stage not yet answered has a sound default: the draft is always a whole character.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from rules.base import limits, names
from rules.base.dice import Term, parse
from rules.base.errors import Refused
from rules.base.quantities import gp, read_money, read_number
from rules.base.reports import Option, Row, Section
from rules.base.text import percent, plural
from rules.engine.character_spec import CharacterSpec
from rules.engine.game import Game, Play
from rules.engine.port import Port
from rules.mechanics.characters import creation, typed_dice
from rules.model.entries import Class, Spell
from rules.model.party import Character, Party
from rules.model.vocabulary import STATS

AGAIN = "\0again"
_COINS = ("gp", "sp", "cp", "gold")


class Tile(NamedTuple):
    label: str
    value: int
    note: str = ""  # a word or two under it
    about: str = ""
    dropped: bool = False


class Board(NamedTuple):
    """Scores as tiles, with what each class would make of them."""

    tiles: Sequence[Tile]
    classes: Section  # its text explains the columns

    @classmethod
    def of(
        cls, tiles: Sequence[Tile], word: str, figures: dict[str, dict[str, str]], legend: str
    ) -> "Board":
        rows = tuple(Row((name, *each.values())) for name, each in figures.items())
        return cls(tiles, Section("", rows, legend, (word, *next(iter(figures.values())))))


class Stage(NamedTuple):
    id: str
    title: str
    prompt: str
    answer: str  # as it stands; an option's value, or typed
    options: Sequence[Option]
    read: Callable[[str], Any]
    typing: str = ""  # what can be typed in place of an option
    # One an option, to be shown side by side. A row is a few words, and what they mean.
    cards: Callable[[], Sequence[Section]] | None = None
    board: Callable[[str], Board] | None = None  # for any answer, so that one can be previewed
    swap: Callable[[int, int], str] | None = None  # the answer with these two tiles swapped
    reading: Callable[[str], Option] | None = None  # what an answer comes to
    several: bool = False  # the answer is options' values, one a line
    is_settled: bool = False  # there is nothing to roll or choose, so Enter passes it by
    required: bool = False  # nobody is given its default without choosing it

    @property
    def can_reroll(self) -> bool:
        return any(option.value == AGAIN for option in self.options)


class Draft(NamedTuple):
    seed: int
    answers: dict[str, str]
    rerolls: dict[str, int]

    def answering(self, stage: Stage, answer: str) -> "Draft":
        if answer == AGAIN:
            rest = {key: text for key, text in self.answers.items() if key != stage.id}
            return Draft(
                self.seed, rest, self.rerolls | {stage.id: self.rerolls.get(stage.id, 0) + 1}
            )
        stage.read(answer)
        return self._replace(answers=self.answers | {stage.id: answer})


def scores_text(scores: Sequence[int]) -> str:
    return "  ".join(f"{stat} {score:>2}" for stat, score in zip(STATS, scores, strict=True))


def spaced(numbers: Sequence[int]) -> str:
    return " ".join(map(str, numbers))


def quality(total: int, totals: dict[int, float]) -> str:
    """How a set of rolls compares with all that could have been rolled."""
    beaten = sum(chance for other, chance in totals.items() if other < total)
    return f"total {total}, better than {percent(beaten)} of sets"


def swapped(scores: Sequence[int], a: int, b: int) -> tuple[int, ...]:
    return tuple(scores[{a: b, b: a}.get(at, at)] for at in range(len(scores)))


def _read_coins(text: str) -> int:
    if (sum_ := typed_dice.finished(text, *_COINS)) is not None:
        return read_money(sum_)
    dice = parse(creation.STARTING_GOLD)
    return 100 * int(dice.total(typed_dice.read_dice(text, dice.terms, "120")))


class Drafting:
    """One walk through the stages. A game calls `ask` for each, and gets the answer so far."""

    def __init__(self, game: Game, party: Party, draft: Draft) -> None:
        self.game, self.party, self.draft = game, party, draft
        self.stages: list[Stage] = []
        self.spec = CharacterSpec(bare=True)
        self.dice: list[int] = []  # the HP rolls, for `new` to record
        game.part("creation").draft(self)

    def play(self, stage: str = "", dice: Sequence[int] = ()) -> Play:
        """A scratch table, whose rolls hold still until that stage is rolled again."""
        salt = int.from_bytes(f"{stage} {self.draft.rerolls.get(stage, 0)}".encode(), "big")
        return Play(self.game, self.party, Port(dice, self.draft.seed ^ salt, yes=True))

    def roll(self, stage: str, terms: Sequence[Term]) -> list[int]:
        random = self.play(stage).port.random
        return [term.roll(random) for term in terms]

    def want(self, **changes: Any) -> None:
        self.spec = self.spec._replace(**changes)

    def made(self) -> Character:
        return creation.make_character(self.play("hp", self.dice), self.spec)

    def sample(self, classes: Sequence[Class], scores: Sequence[int], race: str = "") -> Character:
        """What a class would make of these scores, for comparing."""
        spec = CharacterSpec("?", tuple(classes), race, stats=tuple(scores), copper=0)
        return creation.make_character(self.play(), spec)

    def is_chosen(self, id: str) -> bool:
        """Whether the player gave the answer that stands."""
        return any(s.id == id and s.answer == self.draft.answers.get(id) for s in self.stages)

    def answer_to(self, id: str, read: Callable[[str], Any], default: str) -> str:
        # An earlier change can undo a later answer, as a new class does a weapon.
        with suppress(Refused):
            answer = self.draft.answers.get(id, default)
            read(answer)
            return answer
        return default

    def ask(
        self,
        id: str,
        title: str,
        prompt: str,
        options: Sequence[Option],
        read: Callable[[str], Any] | None = None,
        default: str | None = None,
        **more: Any,
    ) -> Any:
        def among_options(text: str) -> str:
            return str(names.find(text, [o._replace(label=o.value) for o in options], title).value)

        read = read or among_options
        answer = self.answer_to(id, read, options[0].value if default is None else default)
        if not more.get("several") and all(option.value != answer for option in options):
            reading = more.get("reading")
            options = [reading(answer) if reading else Option(answer, answer, "as typed"), *options]
        self.stages.append(Stage(id, title, prompt, answer, options, read, **more))
        return read(answer)

    def ask_level(self) -> None:
        top, usual = self.game.top_level, creation.party_level(self.play())
        features = [feature for class_ in self.spec.classes for feature in class_.features]

        def option(level: int) -> Option:
            brings = [f.name for f in features if f.level == level > 1]
            party = ["as the party is"] * (level == usual > 1)
            return Option(f"Level {level}", str(level), ", ".join(party + brings))

        options = [option(level) for level in range(1, max(usual, min(top, 20)) + 1)]
        prompt = "Most start at level 1. An existing character can come in at any level."
        if usual > 1:
            prompt = f"The party is level {usual}. A newcomer can match it, or start at any level."

        def read(text: str) -> int:
            return read_number(text.lstrip("= "), 1, top)

        self.want(
            level=self.ask("level", "Level", prompt, options, read, str(usual), typing="a level")
        )

    def ask_hp(self, note: str = "") -> None:
        spec = self.spec._replace(name="?", copper=0, background="")
        rolls = [c.start_hp for c in spec.classes] + [c.hit_die for c in spec.classes] * (
            spec.level - 1
        )
        terms = [term for dice in rolls for term in parse(dice).terms]

        def read(text: str) -> tuple[int, list[int]]:
            """The total, and the dice that made it, if any did."""
            if (total := typed_dice.finished(text, "hp")) is not None:
                return read_number(total.removesuffix("hp").strip(), 1, limits.NUMBER), []
            dice = typed_dice.read_dice(text, terms, "12") if text or terms else []
            return creation.make_character(self.play("hp", dice), spec).max_hp, dice

        def reading(text: str) -> Option:
            hp, dice = read(text)
            return Option(f"{hp} HP", text, f"the dice show {spaced(dice)}" if dice else "")

        rolled = spaced(self.roll("hp", terms))
        start, later = (
            "/".join(getattr(c, key) for c in spec.classes) for key in ("start_hp", "hit_die")
        )
        prompt = f"Hit points (HP) are the harm that you can take. They start at {start}"
        prompt += f", and each level after adds {later}" * (spec.level > 1)
        hp, self.dice = self.ask(
            "hp",
            "HP",
            f"{prompt}. {note}".strip(),
            [reading(rolled), *[Option("Roll again", AGAIN)] * bool(terms)],
            read,
            typing=typed_dice.TYPING.format("your total") if terms else "= and another total",
            reading=reading,
            is_settled=not terms,
        )
        if typed_dice.finished(self.stages[-1].answer, "hp") is not None:
            self.want(hp=hp)

    def ask_name(self) -> None:
        play = self.play("name")
        free = creation.free_names(play) or [creation.unused_name(play, "Stranger")]
        ideas = creation.draw(play, free, 6)
        options = [*(Option(idea, idea) for idea in ideas), Option("More ideas", AGAIN)]
        name = self.ask(
            "name",
            "Name",
            "What are they called?",
            options,
            lambda text: creation.new_name(play, text),
            typing="a name",
            required=True,
        )
        self.want(name=name)

    def ask_spells(self, prompt: str, rolled: Sequence[Spell], classes: Sequence[Class]) -> None:
        play = self.play()
        among = creation.spell_options(creation.spells_of(play.book, classes))
        word = self.game.spell_level_word
        options = [
            Option(o.label, o.value.id, f"{word} {o.value.level}  {o.value.text}") for o in among
        ]

        def read(text: str) -> tuple[str, ...]:
            ids = tuple(text.split("\n"))
            if not set(ids) <= {option.value for option in options}:
                raise Refused("Choose at least one spell.")
            return ids

        spec = self.spec._replace(spells=[s.id for s in rolled], hp=1, copper=0, background="")
        ids = creation.make_character(self.play("spells"), spec).spells  # with any of level 0
        default = "\n".join(ids)
        prompt = f"{prompt} The dice chose {plural(len(ids), 'spell')}; change any of them."
        self.want(spells=self.ask("spells", "Spells", prompt, options, read, default, several=True))

    def ask_coins(self) -> None:
        def reading(text: str) -> Option:
            by_dice = typed_dice.finished(text, *_COINS) is None
            return Option(gp(_read_coins(text)), text, f"the dice show {text}" * by_dice)

        rolled = spaced(self.roll("coins", parse(creation.STARTING_GOLD).terms))
        options = [reading(rolled), Option("Roll again", AGAIN)]
        prompt = f"Starting gold is {creation.STARTING_GOLD}, to spend in the Shop."
        typing = typed_dice.TYPING.format("your gold")
        self.want(
            copper=self.ask(
                "coins", "Coins", prompt, options, _read_coins, typing=typing, reading=reading
            )
        )

    @property
    def arguments(self) -> dict[str, Any]:
        """What `new` needs to make just this character."""
        spec = self.spec
        return {
            "name": spec.name,
            "game": self.party.game,
            "class": "/".join(class_.id for class_ in spec.classes),
            "race": spec.race or None,
            "level": str(spec.level),
            "stats": spaced(spec.stats),
            "hp": spec.hp and str(spec.hp),
            "gold": gp(spec.copper or 0),
            "spell": list(spec.spells),
            "weapon": spec.weapon or None,
            "background": spec.background,
        }
