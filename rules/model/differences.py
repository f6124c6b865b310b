"""Where two versions of a party differ, and taking such a difference back out of a later one."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from rules.model.party import Character, Fight, Foe, GameSession, Party

# As in ("characters", "Brann", "items", "Rope") or ("fight", "foes", "Goblin 2", "hp").
Path = tuple[str, ...]
CREATURE_LISTS = ("characters", "hirelings", "summoned", "stores", "foes")
_NAMED_LISTS = (*CREATURE_LISTS, "items")


def _has_parts(*versions: object) -> bool:
    first = versions[0]
    is_record = isinstance(first, Party | Fight | Character | Foe)
    return is_record and all(type(version) is type(first) for version in versions)


def _by_name(things: Sequence[Any]) -> dict[str, tuple[Any, ...]]:
    """Items may share a name."""
    found: dict[str, tuple[Any, ...]] = {}
    for thing in things:
        found[thing.name] = (*found.get(thing.name, ()), thing)
    return found


def changed_paths(before: Any, after: Any, path: Path = ()) -> Iterator[Path]:
    """The journal is left out: it tells of what happened, and nothing rests on it."""
    if before is after or before == after or path == ("journal",):
        return
    if _has_parts(before, after):
        for key in before.__struct_fields__:
            yield from changed_paths(getattr(before, key), getattr(after, key), (*path, key))
    elif path[-1] in _NAMED_LISTS and isinstance(before, tuple):
        old, new = _by_name(before), _by_name(after)
        for name in old | new:
            was, now = old.get(name, ()), new.get(name, ())
            if len(was) == len(now) == 1:
                yield from changed_paths(was[0], now[0], (*path, name))
            elif was != now:
                yield (*path, name)
    else:
        yield path


def overlap(one: Path, other: Path) -> bool:
    return one[: len(other)] == other[: len(one)]


def taken_back(now: Any, before: Any, after: Any, field: str = "") -> Any:
    """`now` without what changed from `before` to `after`, none of which has changed again."""
    if before is after or before == after:
        return now
    if now == after:
        return before
    if field == "journal":
        return _without_new_lines(now, before, after)
    if field in _NAMED_LISTS:
        return _list_taken_back(now, before, after)
    parts = {
        key: taken_back(getattr(now, key), getattr(before, key), getattr(after, key), key)
        for key in now.__struct_fields__
    }
    return replace(now, **parts)


def _list_taken_back(now: Sequence[Any], before: Sequence[Any], after: Sequence[Any]) -> Any:
    old, new, result = _by_name(before), _by_name(after), list(now)
    for name in old | new:
        was, became = old.get(name, ()), new.get(name, ())
        if was == became:
            continue
        places = [at for at, thing in enumerate(result) if thing.name == name]
        if len(was) == len(became) == 1:
            result[places[0]] = taken_back(result[places[0]], was[0], became[0])
        else:
            at = places[0] if places else before.index(was[0])
            result = [thing for thing in result if thing.name != name]
            result[at:at] = was
    return tuple(result)


def _without_new_lines(
    now: Sequence[GameSession], before: Sequence[GameSession], after: Sequence[GameSession]
) -> tuple[GameSession, ...]:
    latest = after[-1] if after else GameSession(0)
    earlier = next((page.text for page in before if page.session == latest.session), "")
    added = latest.text.removeprefix(earlier) if latest.text.startswith(earlier) else ""

    def without(page: GameSession) -> GameSession:
        head, _, tail = page.text.rpartition(added)
        return replace(page, text=(head + tail).strip("\n"))

    return tuple(without(p) if added and p.session == latest.session else p for p in now)
