"""What the page draws: groups of cards, each with the deeds that a tap on it offers."""

from collections.abc import Iterable, Sequence
from hashlib import blake2s

from msgspec import Struct

from rules.base.reports import Offer, Tone


class Deed(Struct, frozen=True, omit_defaults=True):
    id: str
    label: str
    detail: str = ""


class Card(Struct, frozen=True, omit_defaults=True):
    name: str
    value: str = ""
    note: str = ""
    id: str = ""
    about: str = ""
    tone: Tone = ""
    look: str = ""  # any of "heading", "foe" and "now"
    is_spent: bool = False
    hp: tuple[int, int] | None = None
    pips: tuple[int, int] | None = None
    chain: tuple[int, ...] = ()  # the sizes that the pips stand for, if it is a usage die
    deeds: tuple[Deed, ...] = ()


class Group(Struct, frozen=True, omit_defaults=True):
    title: str
    cards: Sequence[Card]
    is_tiles: bool = False


def filled(*groups: Group) -> list[Group]:
    return [group for group in groups if group.cards]


class DeedList:
    """The verbs behind a page's deeds. They stay here, so a phone can ask only for what it has."""

    def __init__(self) -> None:
        self.offers: dict[str, Offer] = {}

    def add(self, card: str, offer: Offer, label: str = "", detail: str = "") -> Deed:
        """Its id comes from what the player reads, and so tells them nothing more."""
        label = label or offer.label[:1].upper() + offer.label[1:]
        id = blake2s(f"{card}\n{label}".encode(), digest_size=6).hexdigest()
        self.offers.setdefault(id, offer)
        return Deed(id, label, detail)

    def add_all(self, card: str, offers: Iterable[Offer | None]) -> tuple[Deed, ...]:
        distinct = {offer.label: offer for offer in offers if offer}
        return tuple(self.add(card, offer) for offer in distinct.values())
