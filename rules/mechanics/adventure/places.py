"""The open adventure, the party's place in it, and what it has yet to meet and take."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from rules.base.errors import Refused
from rules.base.text import slug
from rules.engine.game import Play
from rules.mechanics.adventure import survivors
from rules.model.party import Foe
from rules.model.progress import EXAMPLE, SOLO, FoeGroup, MetGroup, PlaceRecord, Progress, Survivor

if TYPE_CHECKING:
    from rules.readers.adventure.document import Adventure
    from rules.readers.adventure.records import Foes, Heading, Treasure

_USUAL_PARTY = 4
_MOST_MISSES = 3


def progress(play: Play) -> Progress:
    return play.party.adventure or Progress()


def change(play: Play, **changes: Any) -> None:
    play.change_party(adventure=replace(progress(play), **changes))


def solo_tables(play: Play, rooms: tuple[str, ...] = ()) -> Adventure:
    """The encounters suit four, so a smaller party counts as one of a lower level."""
    from rules.readers.adventure import shipped

    levels = [character.level for character in play.characters if not character.dead]
    level = round(sum(levels) / max(_USUAL_PARTY, len(levels)))
    return shipped.solo_tables(play.book, level, rooms)


def read(play: Play, file: str, rooms: tuple[str, ...] = ()) -> Adventure:
    if file == SOLO:
        return solo_tables(play, rooms)
    if file == EXAMPLE:
        from rules.readers.adventure import shipped

        return shipped.example(play.book)
    return play.adventure_files.read(file, play.book)


def opened(play: Play) -> tuple[Adventure, Progress]:
    """The adventure as it is now, and the party's progress under today's headings."""
    now = progress(play)
    if not now.file:
        raise Refused(
            "No adventure is open. Try `adventure FILE`, `adventure example`, or `delve` to "
            "play with no GM."
        )
    adventure = read(play, now.file, now.rooms)
    moved = _renamed(adventure, now)
    if moved:
        records = {moved.get(key, key): record for key, record in now.places.items()}
        now = replace(now, place=moved.get(now.place, now.place), places=records)
    return adventure, survivors.without_lapsed(play, now)


def _renamed(adventure: Adventure, now: Progress) -> dict[str, str]:
    """New keys for headings that have changed their number or their name, but not both."""
    lost = [key for key in now.places if key not in adventure.headings]
    if not lost:
        return {}
    fresh = [heading for key, heading in adventure.headings.items() if key not in now.places]
    names = {slug(heading.name): heading.key for heading in fresh}
    counts = Counter(slug(heading.number) for heading in fresh)
    numbers = {n: h.key for h in fresh if (n := slug(h.number)) and counts[n] == 1}
    moved: dict[str, str] = {}
    for key in lost:
        parts = re.fullmatch(r"(?:(?:[a-z]+-)?([a-z]{0,2}[0-9]+[a-z]?)(?:-|$))?(.*)", key)
        new = parts and (names.get(parts[2]) or numbers.get(parts[1]))
        if new and new not in moved.values():
            moved[key] = new
    return moved


def here(play: Play) -> tuple[Adventure, Progress, Heading]:
    adventure, now = opened(play)
    if not now.place:
        raise Refused("The party is in no place. Take it to one with `go`.")
    if now.place not in adventure.headings:
        raise Refused(f"{adventure.title} no longer has {play.party.place}. `go` somewhere.")
    return adventure, now, adventure.headings[now.place]


def noted(now: Progress, key: str, **changes: Any) -> Progress:
    record = replace(now.places.get(key, PlaceRecord()), **changes)
    return replace(now, places=now.places | {key: record})


def without_rolls(now: Progress) -> Progress:
    """Whatever was rolled on a table and left stays behind when the party moves."""
    return replace(now, rolled="", foes=(), treasure=())


def move(play: Play, adventure: Adventure, now: Progress, heading: Heading) -> None:
    """The time to the next check runs on from place to place."""
    if not now.place:
        now = replace(now, entered=play.clock)
    if now.place not in adventure.headings or not adventure.wandering(now.place):
        now = replace(now, checked=play.clock)
    now = replace(noted(now, heading.key, visited=True), place=heading.key)
    play.change_party(adventure=now, place=heading.title)


def switch(play: Play, file: str, title: str) -> None:
    """Opens another adventure, or none. Progress in the last is kept for a return to it."""
    party = play.party
    known = [each for each in (party.adventure, *party.past_adventures) if each and each.file]
    old = next((each for each in known if each.file == file), None)
    old = old or next((e for e in known if e.title == title and _is_gone(play, e)), None)
    past = tuple(replace(each, place="") for each in known if each is not old)
    now = replace(old or Progress(), file=file, title=title) if file else None
    place = party.place if now and now.place else ""
    play.change_party(adventure=now, past_adventures=past, place=place)


def _is_gone(play: Play, old: Progress) -> bool:
    try:
        read(play, old.file)
    except Refused:
        return True
    return False


class Left(NamedTuple):
    """What has not been beaten or taken. Each comes with the key of its heading."""

    foes: list[tuple[str, Foes]]
    groups: list[tuple[str, FoeGroup]]  # the same foes, in their present numbers
    treasure: list[tuple[str, Treasure]]


def left_in(adventure: Adventure, now: Progress, key: str) -> Left:
    """In a place, and under those of its subheadings that are part of it."""
    left = Left([], [], [])
    for part in adventure.parts(key):
        place, record = adventure.place(part), now.places.get(part, PlaceRecord())
        met, taken = Counter(record.met), Counter(record.taken)
        unbeaten = [group for group in record.unbeaten if group.standing]
        for foes in (*place.foes, *(each for each in place.named if each.name in record.met)):
            met[foes.name] -= 1
            group = group_of(foes)
            if met[foes.name] >= 0:
                rest = next((each for each in unbeaten if each.name == foes.name), None)
                if not rest:
                    continue
                unbeaten.remove(rest)
                if (count := str(rest.standing)) != group.count:
                    text = f"{count} × {foes.name}"
                    group = replace(group, text=text, count=count)
                text = group.text + survivors.effects_note(rest)
                group = replace(group, text=text, met_before=True, survivors=rest.survivors)
            left.foes.append((part, foes))
            left.groups.append((part, group))
        for treasure in place.treasure:
            taken[treasure.text] -= 1
            if taken[treasure.text] < 0:
                left.treasure.append((part, treasure))
    return left


def only_named(adventure: Adventure, now: Progress, key: str) -> list[tuple[str, FoeGroup]]:
    """The creatures that a place names with no count, until they are met."""
    return [
        (part, group_of(foes))
        for part in adventure.parts(key)
        for foes in adventure.place(part).named
        if foes.name not in now.places.get(part, PlaceRecord()).met
    ]


def near_misses(adventure: Adventure, key: str, *kinds: str) -> list[str]:
    """What `check` would say of a place, for a GM who has not run it."""
    found = (each for part in adventure.parts(key) for each in adventure.place(part).findings)
    return list(dict.fromkeys(each.message for each in found if each.kind in kinds))[:_MOST_MISSES]


def note_met(
    play: Play, now: Progress, key: str, group: FoeGroup, members: Sequence[str]
) -> Progress:
    """Ties the foes that have just been added to their place, for `keep_survivors`."""
    record = now.places.get(key, PlaceRecord())
    met, unbeaten = record.met, [*record.unbeaten]
    if group.met_before:
        unbeaten.remove(MetGroup(group.name, standing=int(group.count), survivors=group.survivors))
    else:
        met += (group.name,)
    for name in members:
        play.change(name, met_with=members[0])
    unbeaten += [MetGroup(group.name, first, monster=play.foe(first).id) for first in members[:1]]
    return noted(now, key, met=met, unbeaten=tuple(unbeaten))


def keep_survivors(play: Play) -> None:
    """As a fight ends, foes who still stand go back to the place where they were met."""
    standing = defaultdict[str, list[Foe]](list)
    for foe in play.foes:
        if foe.status == "up":
            standing[foe.met_with].append(foe)

    def left_of(group: MetGroup) -> MetGroup:
        members = standing[group.met_with]
        left = tuple(survivors.as_left(play, foe, group) for foe in members if not foe.swarm)
        for swarm in (foe for foe in members if foe.swarm and (foe.hidden or foe.alias)):
            left += (Survivor(hidden=swarm.hidden, alias=swarm.alias),) * swarm.members_left
        count = sum(foe.members_left for foe in members)
        return MetGroup(group.name, standing=count, survivors=left)

    def settled(now: Progress) -> Progress:
        now = survivors.without_lapsed(play, now)  # or a new Charm's timer would revive the last
        for key, record in now.places.items():
            if any(group.met_with for group in record.unbeaten):
                groups = (left_of(each) if each.met_with else each for each in record.unbeaten)
                now = noted(now, key, unbeaten=tuple(each for each in groups if each.standing))
        return now

    now, past = play.party.adventure, play.party.past_adventures
    if now or past:
        play.change_party(adventure=now and settled(now), past_adventures=tuple(map(settled, past)))


def group_of(foes: Foes) -> FoeGroup:
    return FoeGroup(foes.text, foes.count, foes.name, foes.monster, foes.stat_line)
