"""Potions, scrolls and wands: items that cast a spell, with no slot."""

from msgspec.structs import replace

from rules.base.reports import Option
from rules.base.text import fold, plural
from rules.engine.game import Play
from rules.mechanics.creatures import conditions, order
from rules.mechanics.gear import items
from rules.mechanics.magic import consequences, powers
from rules.mechanics.magic.powers import Aim
from rules.model.book import Book, spell_in
from rules.model.entries import Spell
from rules.model.party import Item, hp_text
from rules.model.profile import gear_of


def held_spell(play: Play, name: str, item: Item) -> Spell | None:
    return spell_in(play.book, item, [class_.spell_list for class_ in play.profile(name).classes])


def lowest_caster(book: Book, spell: Spell) -> int:
    """The lowest level at which any class has a slot for it."""
    levels = (
        level
        for class_ in book.classes.values()
        if class_.spell_list == spell.list
        for level, row in enumerate(class_.slots, 1)
        if not spell.level or any(row[spell.level - 1 :])
    )
    return min(levels, default=1)


def _is_a(item: Item, *kinds: str) -> bool:
    return any(word.rstrip("s:") in kinds for word in fold(item.name).split())


def spend(play: Play, name: str, item: Item) -> None:
    """One charge, or one roll of its die, or the thing itself. A wand with neither lasts."""
    if item.charges is not None:
        if not item.charges:
            play.warn(f"{name}'s {item.name} has no charges left.")
        left = max(0, item.charges - 1)
        items.put(play, name, item, replace(item, charges=left))
        play.say(f"{name}'s {item.name} has {plural(left, 'charge')} left", "" if left else "warn")
    elif items.usage_die(item, gear_of(play.book, item)) or not _is_a(item, "wand", "staff", "rod"):
        items.use_up(play, name, item)


def _drinker(play: Play, name: str, item: Item, spell: Spell) -> str:
    """Its owner, unless it heals and a friend plainly needs it more. Then they are asked."""
    if not any(step.heal for step in spell.does):
        return name
    is_hale = play[name].hp >= play[name].max_hp
    friends = (play[friend] for friend in play.allies(name) if friend != name)
    needy = [f for f in friends if not f.dead and (f.hp <= 0 or (is_hale and f.hp < f.max_hp))]
    needy.sort(key=lambda friend: friend.hp / friend.max_hp)
    options = [Option(c.name, c.name, hp_text(c)) for c in (play[name], *needy)]
    drinker: str = play.choose(f"Who drinks the {item.name}?", options, name) if needy else name
    return drinker


def use(play: Play, name: str, item: Item, spell: Spell, aim: Aim) -> None:
    """A potion works on whoever drinks it, who may be a friend. The rest are aimed as spells."""
    aim, user = aim._replace(level=lowest_caster(play.book, spell)), name
    doing, cost = "", f"from {item.name}"
    if _is_a(item, "potion", "elixir"):
        if not aim.elsewhere:
            user = aim.on[0] if aim.on else _drinker(play, name, item, spell)
            aim = aim._replace(on=[user])
            whose = "their" if user == name else f"{name}'s"
            doing, cost = f"{user} drinks {whose} {item.name}", spell.name
    else:
        if fault := conditions.casting_fault(play, name, spell, is_spell=_is_a(item, "scroll")):
            play.warn(fault)
        consequences.break_concentration(play, name)
    order.use_go(play, name)
    powers.use(play, user, spell, aim, is_cast=True, cost=cost, doing=doing)
    if now := items.find_item(play, name, item.name):
        spend(play, name, now)
