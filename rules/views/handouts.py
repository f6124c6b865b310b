"""The party as the players may have it, to be printed or exported: characters and baggage."""

from typing import Any

from msgspec.structs import replace

from rules.engine.game import Play
from rules.engine.secrecy import AFFLICTION
from rules.model.party import Character, Hireling, Holder, Item, Party, Store
from rules.model.vocabulary import Effect

# What a player may have. A field that is not listed is left at its default.
CHARACTER_FIELDS = (
    *("name", "classes", "race", "level", "xp", "hp", "max_hp", "copper", "background", "notes"),
    *("dead", "dead_for", "benched", "master", "in_the_dark", "hp_rolls", "drained", "spells"),
    *("memorised", "stats", "starting", "slots_spent", "recharging", "facing"),
)
STORE_FIELDS = ("name", "copper", "carries")
HIRELING_FIELDS = (
    *STORE_FIELDS,
    *("id", "hp", "max_hp", "hd", "ac", "bab", "luck", "morale", "attacks", "dead"),
    *("employer", "wage", "owed", "share"),
)
ITEM_FIELDS = (
    *("name", "id", "count", "equipped", "off_hand", "plus", "silver", "load", "usage_die"),
    *("worn_to", "lit", "burned", "fired", "value", "notes", "ac", "damage", "spell", "charges"),
)


def _effect(play: Play, effect: Effect) -> Effect:
    """Without the name of any foe that caused it, who may have been hidden or disguised."""
    name = play.censor(effect.name)
    source = effect.source if effect.source in (*play.roster, *play.followers) else ""
    text = effect.text if name == effect.name else ""
    return replace(
        effect, name=name or AFFLICTION, text=text, source=source, began_on="", late=False
    )


def _copied(play: Play, holder: Holder, fields: tuple[str, ...]) -> dict[str, Any]:
    items = (Item(**{key: getattr(item, key) for key in ITEM_FIELDS}) for item in holder.items)
    effects = (_effect(play, effect) for effect in holder.effects)
    listed = {key: getattr(holder, key) for key in fields}
    return listed | {"items": tuple(items), "effects": tuple(effects)}


def for_players(play: Play) -> Play:
    whole = play.party
    theirs = replace(
        Party(whole.name, whole.game, whole.clock, whole.house),
        characters=tuple(Character(**_copied(play, c, CHARACTER_FIELDS)) for c in whole.characters),
        hirelings=tuple(Hireling(**_copied(play, h, HIRELING_FIELDS)) for h in whole.hirelings),
        stores=tuple(Store(**_copied(play, store, STORE_FIELDS)) for store in whole.stores),
    )
    return Play(play.game, theirs)
