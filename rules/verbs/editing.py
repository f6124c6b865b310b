"""Changing things by hand."""

from collections.abc import Callable
from typing import Literal

from rules.base.errors import Misused
from rules.base.reports import Option, Report, Row, Section
from rules.base.text import clean, clean_lines
from rules.engine.game import Play
from rules.engine.port import Question
from rules.mechanics.characters import fields, item_fields
from rules.mechanics.characters.fields import Field
from rules.model.entries import Switch
from rules.model.party import Item


def _edit(
    play: Play, owner: str, current: Callable[[], list[Field]], name: str, text: str | None
) -> None:
    """`current` gives the owner's fields as they stand, or none once the owner is gone."""
    field = next(field for field in current() if field.name == name)

    def checked(typed: str) -> str:
        field.read(clean_lines(typed))
        return clean_lines(typed)

    title = f"{owner}: {name.replace('_', ' ').replace('hp', 'HP')}"
    if name == "facing":
        title = f"{owner}: the foe's {play.game.called_number}"
    readers = "only the GM sees this" if field.is_secret else "the players can see this"
    prompt = f"{title} ({readers})" if field.long else title
    if text is None:
        kind: Literal["write", "type"] = "write" if field.long else "type"
        options = [Option(choice, choice) for choice in field.choices]
        question = Question(kind, prompt, read=checked, current=field.now)
        if options:
            question = Question(
                "choose", title, options, f"it is now {field.now or 'not set'}", checked
            )
        text = play.port.ask(question._replace(who="" if field.is_secret else play.by), None)
    if text is None:
        raise Misused(f"VALUE is missing. It is now: {clean(field.now[:60]) or 'empty'}")
    field.apply(field.read(text))
    shown = next((new.now for new in current() if new.name == name), clean(text)) or "not set"
    change = "changed" if field.long else f"is now {shown} (was {field.now or 'not set'})"
    if name == "facing":  # where 0 stands for none
        change = f"is {called}" if (called := field.read(text)) else "is forgotten"
    play.say(f"{title} {change}", "", "" if field.is_secret else None)


def set_(play: Play, who: str, field: str, value: str | None = None) -> None:
    play.private = play.is_hostile(who)

    def current() -> list[Field]:
        is_gone = who and who not in play.creatures
        return [] if is_gone else fields.of(play, who)

    _edit(play, who or play.party.name, current, field, value)
    if field == "level":
        play.tell_gm("HP is unchanged. `level` gains a level and rolls for it.", "note")


def item(play: Play, who: str, item: Item, field: str, value: str | None = None) -> None:
    place = [each.name for each in play.holder(who).items].index(item.name)  # its name may change

    def current() -> list[Field]:
        return item_fields.of_item(play, play.holder(who).items[place], who)

    _edit(play, f"{who}'s {item.name}", current, field, value)


def rename(play: Play, who: str, name: str) -> None:
    play.private = play.is_hostile(who)
    fields.rename(play, who, name)
    play.say(f"{who} is now {clean(name)}")


def house(play: Play, switch: Switch | None = None, state: bool | None = None) -> Report | None:
    on, switches = play.party.house, play.book.about.switches
    if switch is None:
        options = [
            Option(f"{'on ' if s.id in on else 'off'} {s.id}", s, s.text, (s.id,)) for s in switches
        ]
        switch = play.port.ask(
            Question("choose", "House rules: turn which on or off?", options), None
        )
    if switch is None:
        rows = tuple(Row((s.id, "on" if s.id in on else "off", s.text)) for s in switches)
        return Report(
            (), {"house": {s.id: s.id in on for s in switches}}, (Section("House rules", rows),)
        )
    state = switch.id not in on if state is None else state
    play.change_party(house=tuple(s.id for s in switches if (state if s == switch else s.id in on)))
    play.say(f"House rule {switch.id} is {'on' if state else 'off'}", "note")
    return None
