"""Each kind of argument, and how it is read from text."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from rules.base import limits, names
from rules.base.dice import Dice, parse
from rules.base.errors import Ambiguous, Malformed
from rules.base.games import GAMES
from rules.base.quantities import read_money, read_number, read_payment, read_span
from rules.base.reports import Option
from rules.base.text import clean, fold, quoted
from rules.engine.circumstances import Test
from rules.engine.game import Play
from rules.mechanics.characters import creation, fields, item_fields
from rules.model.entries import Gear, Spell, Switch
from rules.model.party import Item
from rules.model.vocabulary import STATS, Power
from rules.readers.typed import read_die, read_flag, read_paste, read_share, read_text
from rules.verbs import choices, shopping_list
from rules.verbs.choices import Args
from rules.verbs.plurals import WholeParty, means_whole_party, one_or_group, party_members

T = TypeVar("T")
Lister = Callable[[Play, Args], Sequence[Option]]
Reader = Callable[[Play, Args, str], T]


def _nothing(play: Play, args: Args) -> list[Option]:
    return []


class Kind(NamedTuple, Generic[T]):
    """A kind of argument, whose value is a `T`."""

    what: str
    options: Lister = _nothing
    reader: Reader[T] | None = None  # for more than a name among the options
    menu: Lister | None = None  # the options worth showing, if not all
    open: bool = False  # typing something that is not on the menu is as good

    @property
    def free(self) -> bool:
        return self.open or self.options is _nothing

    def read(self, play: Play, args: Args, text: str) -> T:
        if self.reader:
            return self.reader(play, args, text)
        value: T = names.find(text, self.options(play, args), self.what).value
        return value

    def shown(self, play: Play, args: Args) -> Sequence[Option]:
        return (self.menu or self.options)(play, args)


def _plain(read: Callable[[str], T]) -> Reader[T]:
    return lambda play, args, text: read(text)


def _someone(what: str, options: Lister) -> Kind[str]:
    return Kind(what, options, lambda p, a, text: one_or_group(p, text, options(p, a), what))


def _caster(play: Play, args: Args, text: str) -> str:
    """A few letters that fit a character and a foe mean the character."""
    try:
        return one_or_group(play, text, choices.creatures(play, args), "character or foe")
    except Ambiguous:
        if len(found := names.matches(text, choices.characters(play, args))) == 1:
            return str(found[0].value)
        raise


def _target(play: Play, args: Args, text: str) -> str:
    if means_whole_party(play, text):
        return WholeParty.of(play, party_members(play))
    return Kinds.creature.read(play, args, text)


def _words(*words: str) -> Lister:
    return lambda play, args: [Option(word, word) for word in words]


def _gift(play: Play, args: Args, text: str) -> Any:
    if text[:1].isdigit() or text[:1] == ".":
        with suppress(Malformed):
            return read_money(text)
    return names.find(text, choices.gifts(play, args), "item").value


def _known_spell(play: Play, args: Args, text: str) -> Any:
    """One that they know, unless the text is just the name of one that they do not."""
    known, listed = choices.known_spells(play, args), choices.listed_spells(play, args)
    whole = any(fold(text) in (fold(o.label), *map(fold, o.full_names)) for o in listed)
    found = names.matches(text, known)
    exact = [o for o in found if fold(text) in (fold(o.label), *map(fold, o.full_names))]
    return names.find(text, known if exact or (found and not whole) else listed, "spell").value


def _power(play: Play, args: Args, text: str) -> Any:
    usable = choices.usable_powers(play, args)
    profile = play.profile(args["who"])
    others = [
        f for c in profile.classes for f in c.features if all(f is not o.value for o in usable)
    ]
    return names.find(text, usable + [Option(f.name, f) for f in others], "feature").value


def _against(play: Play, args: Args, text: str) -> str:
    found = names.matches(text, choices.named(play, play.foe_names), whole_words=True)
    return str(found[0].value) if found else fold(text)


def _amount(text: str) -> Dice:
    dice = parse(text)
    if not dice.terms and not 0 <= dice.total(()) <= limits.NUMBER:
        why = f"{quoted(text)} is out of range. Give an amount from 0 to {limits.NUMBER:,}"
        raise Malformed(f"{why}: `damage` takes it away, and `heal` adds it.", plain=f"{why}.")
    return dice


def _span(play: Play, args: Args, text: str) -> str:
    read_span(text, play.game.round_seconds)
    return clean(text)


def _builds(play: Play, args: Args) -> list[Option]:
    from rules.mechanics.characters import builds

    return builds.options(play)


def read_game(text: str) -> str:
    options = [Option(game, game, aliases=(game.replace("-", " "),)) for game in GAMES]
    return str(names.find(text, options, "game").value)


class Kinds:
    """Every kind, under the name by which a `Param` asks for it."""

    text = Kind("text", reader=_plain(read_text))
    number = Kind("number", reader=_plain(read_number))
    count = Kind("count", reader=_plain(lambda text: read_number(text, 1)))
    size = Kind("load", reader=_plain(lambda text: read_number(text, 0)))
    die = Kind("die", _words("d4", "d6", "d8", "d10", "d12", "d20"), _plain(read_die))
    amount = Kind("number or dice", reader=_plain(_amount))
    money = Kind("gold", reader=_plain(read_money))
    payment = Kind("gold", reader=_plain(read_payment))
    span = Kind("span", reader=_span)
    scores = Kind("scores", reader=_plain(creation.read_scores))
    state = Kind("on or off", _words("on", "off"), _plain(read_flag))
    stat = Kind[str]("stat", _words(*STATS))
    game = Kind("game", _words(*GAMES), _plain(read_game))
    class_ = Kind(
        "class",
        lambda p, a: creation.class_options(p.book),
        lambda p, a, text: creation.read_classes(p, text),
    )
    race = Kind("race", choices.races, _plain(clean))
    switch = Kind[Switch]("house rule", choices.house_rules)
    character = Kind[str]("character", choices.characters)
    characters = Kind[list[str]]("character", choices.characters_or_party)
    creature = _someone("character or foe", choices.creatures)
    target = Kind("character or foe", choices.creatures, _target)
    listed = _someone("character or foe", choices.anyone_or_store)
    holder = Kind[str]("character", choices.holders)
    other_holder = Kind[str]("character", choices.holders, menu=choices.other_holders)
    holders = Kind[list[str]]("character", choices.holders_or_party)
    share = Kind("share", reader=_plain(read_share))
    caster = Kind("character or foe", choices.creatures, _caster)
    foe = _someone("foe", choices.listed_foes)
    subject = _someone("character or foe", choices.creatures_or_party)
    group = Kind[list[str]]("standing foe", choices.groups_of_foes, menu=choices.whole_groups)
    against = Kind("danger", choices.listed_foes, _against)
    field = Kind[str]("field", lambda p, a: fields.options(p, a["who"]))
    item_field = Kind[str]("field", lambda p, a: item_fields.options(p, a["item"]))
    item = Kind[Item]("item", choices.carried_items)
    wearable = Kind[Item]("item", choices.carried_items, menu=choices.wearable_items)
    supply = Kind[Item]("item", choices.carried_items, menu=choices.usable_items)
    gift = Kind[Item | int | Literal["all"]]("item", choices.gifts, _gift, open=True)
    gear = Kind[Gear | shopping_list.Packs](
        "item in the shop", partial(choices.gear_options, for_sale=True), shopping_list.read_ware
    )
    wares = Kind("things to buy", reader=shopping_list.read)
    build = Kind("character or class", _builds, _plain(read_text), open=True)
    any_gear = Kind[Gear]("item", choices.gear_options)
    loot = Kind("item", choices.gear_options, _plain(read_text), _nothing, open=True)
    monster = Kind("creature", choices.monster_options, _plain(read_paste))
    paste = Kind("text", reader=_plain(read_paste))
    condition = Kind("condition", reader=_plain(read_text))
    effect = Kind[str]("effect", choices.running_effects)
    power = Kind[Power]("feature", choices.usable_powers, _power)
    test = Kind[Test]("test", choices.tests)
    known_spell = Kind[Spell]("spell", choices.known_spells, _known_spell)
    list_spell = Kind[Spell]("spell", choices.listed_spells)
    any_spell = Kind[Spell]("spell", choices.all_spells)
    spent = Kind[str]("spent ability", choices.limited_abilities, menu=choices.spent_abilities)
    invention = Kind[str]("kind of thing", choices.inventions)
    slot = Kind[tuple[str, int]]("slot", choices.slots)


KINDS: dict[str, Kind[Any]] = {
    name.strip("_").replace("_", "-"): kind
    for name, kind in vars(Kinds).items()
    if isinstance(kind, Kind)
}
