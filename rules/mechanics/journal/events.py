"""What mattered in an action, found by comparing the party before it with the party after."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from rules.base.errors import Refused
from rules.base.quantities import gp
from rules.base.text import listed, plural
from rules.engine.game import Play
from rules.engine.players_names import without_number
from rules.engine.secrecy import Censor, stand_ins
from rules.mechanics.journal import entries
from rules.mechanics.journal.entries import Entry
from rules.model.book import Book
from rules.model.party import Character, Fate, Fight, Foe, FoeMet, Holder, Item, Party

# What any other verb adds was bought, traded, handed over or corrected.
_FINDING_VERBS = ("earn", "gain", "invent", "take")
_Pairs = Sequence[tuple[Holder, Holder]]  # each character, hireling or store, before and after


def record(play: Play, before: Party, verb: str) -> None:
    """Writes into the journal what this verb has just done, and that the party was played today."""
    after = _remembering_departed(before, play.party)
    journal = after.journal
    if found := [entries.stamped(after, e) for e in _events(play.book, before, after, verb)]:
        try:
            journal = entries.with_entries(journal, found, play.today)
        except Refused as full:  # which must not stop the game
            play.tell_gm(str(full), "warn")
    if journal and play.lines and play.today != (journal[-1].last_played or journal[-1].date):
        journal = (*journal[:-1], replace(journal[-1], last_played=play.today))
    play.party = replace(after, journal=journal)


def _events(book: Book, before: Party, after: Party, verb: str) -> Iterator[Entry]:
    earlier = {holder.name: holder for holder in before.holders}
    pairs = [(was, now) for now in after.holders if (was := earlier.get(now.name, now)) is not now]
    if before.fight and not after.fight:
        yield from _fight(book, before.fight)
    if after.place != before.place:
        text = f"Came to {after.place}" if after.place else f"Left {before.place}"
        yield Entry(text, "place")
    yield from _deaths(pairs)
    if verb in _FINDING_VERBS:
        yield from _treasure(pairs)
    yield from _levels(pairs)


def _deaths(pairs: _Pairs) -> Iterator[Entry]:
    for dead, what in ((True, "died"), (False, "came back to life")):
        if names := [now.name for was, now in pairs if was.dead != now.dead == dead]:
            yield Entry(f"{_everyone(names)} {what}", "death", True)


def _levels(pairs: _Pairs) -> Iterator[Entry]:
    changes: defaultdict[str, list[str]] = defaultdict(list)
    for was, now in pairs:
        if isinstance(was, Character) and isinstance(now, Character) and now.level != was.level:
            way = "reached" if now.level > was.level else "fell to"
            changes[f"{way} level {now.level}"].append(now.name)
    for change, names in changes.items():
        yield Entry(f"{_everyone(names)} {change}", "level", True)


def _everyone(names: Sequence[str]) -> str:
    return listed(names, most=len(names))


def _is_treasure(item: Item) -> bool:
    """Anything but the shop's plain gear."""
    return bool(not item.id or item.value or item.plus or item.silver or item.spell or item.charges)


def _treasure(pairs: _Pairs) -> Iterator[Entry]:
    copper, things, finders = 0, [], []
    for was, now in pairs:
        had = {item.name: item.count for item in was.items}
        new = [
            _item_text(item, count)
            for item in filter(_is_treasure, now.items)
            if (count := item.count - had.get(item.name, 0)) > 0
        ]
        if new or now.copper > was.copper:
            copper += max(0, now.copper - was.copper)
            things += new
            finders.append(now.name)
    if finders:
        who = finders[0] if len(finders) == 1 else "The party"
        haul = [gp(copper), *things] if copper else things
        yield Entry(f"{who} gained {_everyone(haul)}", "treasure", True)


def _item_text(item: Item, count: int) -> str:
    worth = f" ({gp(item.value)}{' each' * (count > 1)})" if item.value else ""
    return _counted(item.name, count) + worth


def _counted(name: str, count: int) -> str:
    if count == 1:
        return name
    return f"{count} {name}" if name.endswith("s") else f"{name} ×{count}"


def _met(foe: Foe) -> FoeMet:
    kind = foe.kind if foe.name.startswith(foe.kind) else foe.name  # else renamed
    known_as = without_number(foe.alias) or kind
    fate: Fate = "" if foe.status == "up" else "fled" if foe.routed and not foe.dead else "fell"
    if not fate and any(effect.helpless for effect in foe.effects):
        fate = "could not fight"
    return FoeMet(kind, known_as if foe.in_sight else "", fate)


def _remembering_departed(before: Party, after: Party) -> Party:
    """A beaten foe who is tidied off the list still belongs in the fight's line."""
    if not (before.fight and after.fight and after.fight.removed > before.fight.removed):
        return after
    listed_still = {foe.name for foe in after.foes}
    gone = [f for f in before.foes if f.name not in listed_still and f.status != "up"]
    departed = (*after.fight.departed, *map(_met, gone))
    return replace(after, fight=replace(after.fight, departed=departed))


def _fight(book: Book, fight: Fight) -> Iterator[Entry]:
    """The fight as the players saw it, and then as it was, if the GM kept something back."""
    censor = Censor(stand_ins(book, Party("", "", fight=fight)))
    met = [replace(foe, known_as=censor(foe.known_as)) for foe in fight.departed]
    met += map(_met, fight.foes)
    # A place's foes bring their old wounds, which say nothing while they are yet to be seen.
    hurt = any(foe.hp < foe.max_hp and (foe.seen or not foe.met_with) for foe in fight.foes)
    fought = hurt or any(foe.fate for foe in met)
    seen = [(foe.known_as, foe.fate) for foe in met if foe.known_as]
    if not (fight.round or seen or fought):
        return  # it was only prepared
    told = _fight_text(seen, fight.round, fought) if seen or fight.round else ""
    truth = _fight_text([(foe.kind, foe.fate) for foe in met], fight.round, fought)
    if told:
        yield Entry(told, "fight", True)
    if truth != told:
        yield Entry(f"In truth: {truth}" if told else truth, "fight")


def _fight_text(foes: Sequence[tuple[str, str]], rounds: int, fought: bool) -> str:
    if not foes:
        return f"A fight of {plural(rounds, 'round')}"
    names = _everyone([_counted(*kind) for kind in Counter(name for name, _ in foes).items()])
    lasting = f" for {plural(rounds, 'round')}" if rounds else ""
    if not (rounds or fought):
        return f"Met {names}"
    outcome = _outcome((fate for _, fate in foes), len(foes))
    if standing := sum(not fate for _, fate in foes):
        whom = "it" if len(foes) == 1 else "them" if standing == len(foes) else standing
        outcome += f", leaving {whom} standing"
    return f"Fought {names}{lasting}{outcome}"


def _outcome(fates: Iterable[str], total: int) -> str:
    parts = [
        f"{'it' if total == 1 else 'all' if count == total else count} {fate}"
        for fate, count in Counter(filter(None, fates)).items()
    ]
    return f": {listed(parts)}" if parts else ""
