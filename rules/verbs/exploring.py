"""Opening an adventure, moving through it, and using what is there."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from rules.base import limits
from rules.base.errors import Misused, Refused
from rules.base.reports import Option
from rules.base.text import listed, mid_sentence, plural
from rules.engine.game import Play
from rules.engine.port import Question
from rules.mechanics.adventure import places
from rules.mechanics.adventure.survivors import take_back_timers
from rules.mechanics.creatures import conditions
from rules.model.progress import FoeGroup, PlaceRecord, Progress
from rules.readers.adventure.document import Adventure
from rules.readers.adventure.records import Heading
from rules.readers.typed import read_paste, read_text
from rules.verbs import encounter, loot

_CHANGE = -1  # among the places of things in a list


def open_adventure(play: Play, file: str = "") -> None:
    """With no file, it closes the one that is open."""
    if not file:
        if not (now := places.progress(play)).file:
            raise Refused("No adventure is open.")
        places.switch(play, "", "")
        play.say(f"{now.title} is put aside. Opening it again finds it as it was left", "note")
        return
    adventure = places.read(play, file)
    if not adventure.headings:
        raise Refused(f"{adventure.name} is empty. Give each place a heading, as in: ## 1. Yard")
    places.switch(play, file, adventure.title)
    play.say(f"{adventure.title} is open: {plural(len(adventure.headings), 'heading')}", "note")


def _ask_where(play: Play, adventure: Adventure) -> Heading:
    options = [Option(h.title, h.key, aliases=(h.name,)) for h in adventure.headings.values()]
    key = play.port.ask(Question("choose", "Go where?", options), "") if options else ""
    if key not in adventure.headings:
        raise Misused("PLACE is missing. Give its number or part of its name, as in: go 2")
    return adventure.headings[key]


def go(play: Play, place: str = "") -> None:
    adventure, now = places.opened(play)
    if place.startswith("#") and place[1:] in adventure.headings:  # as a link has it
        heading = adventure.headings[place[1:]]
    else:
        heading = adventure.find_place(place) if place else _ask_where(play, adventure)
    places.move(play, adventure, places.without_rolls(now), heading)
    play.say(f"The party is at {heading.title}", "note")
    play.data["place"] = heading.title


def leave(play: Play) -> None:
    """It needs no file."""
    now = places.progress(play)
    if not now.place:
        raise Refused("The party is in no place, so has none to leave.")
    play.say(f"The party leaves {now.title}", "note")
    play.change_party(adventure=replace(places.without_rolls(now), place=""), place="")


def _agreed(
    play: Play, title: str, offered: Sequence[str], all_: bool, ticked: int = 0, doubtful: int = 0
) -> dict[int, str]:
    """Those that stay ticked, as the person words them. The first `ticked`, or all, start so.

    The last `doubtful` are guesses.
    """
    every = tuple(range(len(offered)))
    if all_:
        return dict(enumerate(offered))
    sure = len(offered) - doubtful
    options = [Option(text, at, "only mentioned" * (at >= sure)) for at, text in enumerate(offered)]
    options.append(Option("Change them first", _CHANGE, "retype each that is ticked"))
    question = Question(
        "several", title, options, most=len(options), chosen=every[: ticked or None]
    )
    picked = play.port.ask(question, every)
    agreed = {at: offered[at] for at in sorted(picked) if at != _CHANGE}
    if _CHANGE in picked:
        for at, text in (agreed or dict(enumerate(offered))).items():
            hint = "Leave it empty to do without it."
            question = Question("type", title, hint=hint, read=read_text, current=text)
            agreed[at] = play.port.ask(question, text)
    if not any(agreed.values()):
        raise Refused("Nothing was ticked, so nothing has changed.")
    return {at: text for at, text in agreed.items() if text}


def _add_as_worded(play: Play, group: FoeGroup, text: str) -> None:
    """A new count keeps the creature, which may be the adventure's own."""
    text = text.replace(" × ", " ", 1)
    count, _, name = text.partition(" ")
    same = name.lower().removesuffix("s") in ("", group.name.lower().removesuffix("s"))
    if same and re.match("d?[0-9]", count):
        encounter.add_group(play, replace(group, count=count))
    else:
        encounter.foe(play, text)


def meet(play: Play, all_: bool = False) -> None:
    now = places.progress(play)
    waiting, named, misses = [("", group) for group in now.foes], [], []
    if not waiting:
        adventure, now, heading = places.here(play)
        waiting = places.left_in(adventure, now, heading.key).groups
        named = places.only_named(adventure, now, heading.key) if play.port.attended else []
        kinds = ["unknown creature", *["uncounted"] * (not named)]
        misses = places.near_misses(adventure, heading.key, *kinds)
        if named and all_:
            others = listed((group.text for _, group in named), most=4)
            misses, named = [*misses, f"Also mentioned: {others}. `meet` can add them."], []
        if not (waiting or named):
            had = places.left_in(adventure, Progress(), heading.key).foes
            if misses and not had:
                raise Refused(f"{misses[0]} Or add them with `foe`.")
            why = "have been met already" if had else "are not written anywhere"
            raise Refused(f"Foes for {heading.title} {why}. Add some with `foe`.")
    counted, waiting = len(waiting), waiting + named
    offered = [f"{group.count} × {group.name}" for _, group in waiting]
    agreed = _agreed(play, "Meet", offered, all_, counted, len(named))
    for at, text in agreed.items():
        (key, group), before = waiting[at], set(play.foe_names)
        if text == offered[at]:
            encounter.add_group(play, group)
        else:
            _add_as_worded(play, group, text)
        if key:
            members = [name for name in play.foe_names if name not in before]
            now = places.note_met(play, now, key, group, members)
            take_back_timers(play, now, members)
    for miss in misses:
        play.tell_gm(miss, "warn")
    play.change_party(adventure=replace(now, foes=(), rolled="" if now.foes else now.rolled))


def _warn_of_foes(play: Play, unmet: Sequence[FoeGroup]) -> None:
    """Snatching treasure breaks no rule, so a script goes ahead. In a fight, a person is asked."""
    fighting = [play.foe(name).kind for name in conditions.fighters(play, play.foe_names)]
    kinds = [kind if n == 1 else f"{kind} ×{n}" for kind, n in Counter(fighting).items()]
    kinds += [mid_sentence(group.text) for group in unmet]
    if not kinds:
        return
    warning = f"Foes are still here: {listed(kinds, most=4)}."
    if fighting and play.port.attended:
        play.port.confirm(warning)
    play.tell_gm(warning, "warn")


def take(play: Play, who: str, all_: bool = False) -> None:
    now = places.progress(play)
    waiting, unmet = [("", text) for text in now.treasure], [*now.foes]
    try:
        adventure, now, heading = places.here(play)
        left = places.left_in(adventure, now, heading.key)
    except Refused:
        if not waiting:
            raise
    else:
        waiting += [(key, treasure.text) for key, treasure in left.treasure]
        unmet += [group for _, group in left.groups]
        for miss in places.near_misses(adventure, heading.key, "each") if left.treasure else ():
            play.tell_gm(miss, "warn")
        if not waiting:
            had = places.left_in(adventure, Progress(), heading.key).treasure
            why = "has been taken already" if had else "is not written anywhere"
            raise Refused(f"Treasure for {heading.title} {why}. Add some with `gain`.")
    if who not in play.stores:
        play.require_able(who)
    _warn_of_foes(play, unmet)
    agreed = _agreed(play, f"{who} takes", [text for _, text in waiting], all_, len(now.treasure))
    for at, text in agreed.items():
        loot.gain(play, who, loot.with_gear_named(play, text))
        key, written = waiting[at]
        if key:
            now = places.noted(now, key, taken=(*now.places.get(key, PlaceRecord()).taken, written))
    kept = tuple(text for at, text in enumerate(now.treasure) if at not in agreed)
    play.change_party(adventure=replace(now, treasure=kept))


def _as_list(text: str) -> str:
    """A pasted table, with any lines that it lost on the way put back. Empty for a name."""
    if "\n" in text:
        return text
    items = re.split(r"[,;]? (?=[0-9]{1,3}[.)] )", text[: limits.TEXT])
    return "\n".join(items) if len(items) > 1 and re.match("1[.)] ", text) else ""


def table(play: Play, name: str = "") -> None:
    from rules.mechanics.adventure import tables

    among, problems = tables.sources(play)
    for problem in problems:
        play.say(problem, "warn")
    if not name:
        options = tables.options(play, among)
        hint = "type to search, or paste a numbered list"
        numbered = [option._replace(value=at) for at, option in enumerate(options)]
        answer = play.port.ask(Question("choose", "Roll on", numbered, hint, read_paste), "")
        if answer == "":
            raise Misused(f"NAME is missing. Try {listed((o.label for o in options), 'or')}.")
        name = answer if isinstance(answer, str) else ""
    if not name:
        adventure, found = options[answer].value
    elif pasted := _as_list(name):
        adventure, found = among[0], among[0].pasted_table(pasted)
        places.change(play, pasted_table=pasted)
    elif name.startswith("#") and name[1:].partition("/")[0] in among[0].headings:
        adventure, found = among[0], among[0].table(name[1:])
    else:
        try:
            adventure, found = tables.find(play, among, name)
        except Refused as refusal:
            raise type(refusal)("\n".join((*problems, str(refusal)))) from None
    rolling = tables.Rolling(play, adventure, found)
    rolling.log()
    rolling.offer()
