"""Playing with no GM: the oracle, and a dungeon that is rolled a room at a time."""

import re

from msgspec.structs import replace

from rules.base import names
from rules.base.dice import parse
from rules.base.errors import Refused
from rules.base.quantities import TURN, read_number
from rules.base.reports import Option, Roll
from rules.base.text import clean, fold
from rules.engine.game import Play
from rules.engine.port import Question
from rules.mechanics import clock
from rules.mechanics.adventure import places, tables
from rules.model.progress import SOLO
from rules.verbs.call import blaming

MOST_ROOMS = 1_000
_ROOMS_REMEMBERED = 24  # whose chambers do not come again
_ODDS = (
    Option("Even", 50, "50%", full_names=("50/50", "50-50", "fifty-fifty", "evens", "maybe")),
    Option("Likely", 75, "75%", full_names=("probable",)),
    Option("Unlikely", 25, "25%", full_names=("improbable",)),
    Option("Very likely", 90, "90%", full_names=("certain", "almost certain", "sure")),
    Option("Very unlikely", 10, "10%", full_names=("impossible", "almost impossible")),
)


def _read_odds(text: str) -> int:
    if re.fullmatch("[0-9]+ ?%?", text):
        return read_number(text.rstrip("% "), 1, 99)
    words = text if text[0].isdigit() or "fifty" in text else re.sub("[-_]", " ", text)
    return int(names.find(words, _ODDS, "level of odds").value)


def _answer(roll: int, chance: int) -> str:
    """Of each answer's rolls, the outer fifth add "and", and the inner fifth "but"."""
    yes = roll <= chance
    width, inwards = (chance, roll) if yes else (100 - chance, 101 - roll)
    more = ", and more so" if inwards * 5 <= width else ", but…" if inwards * 5 > width * 4 else ""
    return ("Yes" if yes else "No") + more


def ask(play: Play, question: str = "", odds: str = "") -> None:
    with blaming("odds"):
        chance = _read_odds(fold(odds)) if odds else 50
    if not question:
        hint = "a yes-or-no question"
        question = play.port.ask(Question("type", "Ask the oracle", hint=hint, read=clean), "")
        if not odds:
            chance = play.choose("How likely is a yes?", _ODDS)
    roll, shown = play.roll_shown(parse("d100"), "The oracle")
    answer, twist = _answer(roll, chance), ""
    said = f"{clean(question)} {answer} ({shown}, yes up to {chance})".strip()
    doing = clean(question) or "The oracle"
    record = Roll.needing(doing, answer, roll, 100, 1, chance)
    play.say_roll(record, said, "good" if record.passed else "bad")
    if roll % 11 == 0 or roll == 100:
        solo = places.solo_tables(play)
        rolling = tables.Rolling(play, solo, solo.table("twists"))
        rolling.name, twist = "A twist", rolling.text
        rolling.log(is_sequel=True)
        rolling.offer()
    play.data |= {"answer": answer, "yes": roll <= chance, "twist": twist or None}


def _room_markdown(number: int, rolling: tables.Rolling) -> str:
    """Its first sentence is its name. Treasure is in bold, where the reader looks for gear."""
    text = "".join(f"**{words}**" if is_loot else words for words, is_loot in rolling.pieces)
    name, _, rest = text.partition(". ")
    return f"## {number}. {name}\n\n" + rest.replace(". ", ".\n\n")


def _chamber(room_markdown: str) -> str:
    return room_markdown.partition("\n")[0].partition(". ")[2]


def delve(play: Play) -> None:
    now = places.progress(play)
    if play.fight and play.any_standing(play.foe_names):
        play.warn("The party is still in a fight.")
    if play.roster and not play.any_standing(play.roster):
        play.warn("Nobody in the party is able to walk on.")
    if now.file != SOLO:
        if now.place:
            play.warn(f"The party is in {now.title}, which a solo delve would put aside.")
        places.switch(play, SOLO, places.solo_tables(play).title)
    if len(places.progress(play).rooms) >= MOST_ROOMS:
        raise Refused(f"A delve takes up to {MOST_ROOMS:,} rooms. Start another party for more.")
    play.change_party(adventure=places.without_rolls(places.progress(play)))
    try:
        clock.pass_time(play, TURN, wanderers=True)
    except clock.Interrupted:
        return
    adventure, now = places.opened(play)
    if now.rolled:  # wanderers, at the door
        return
    used = {_chamber(room) for room in now.rooms[-_ROOMS_REMEMBERED:]}
    rolling = tables.Rolling(play, adventure, adventure.table("rooms"), used)
    number = len(now.rooms) + 1
    now = replace(now, rooms=(*now.rooms, _room_markdown(number, rolling)))
    adventure = places.solo_tables(play, now.rooms)
    places.move(play, adventure, now, adventure.find_place(str(number)))
    rolling.name = f"Room {number}"
    rolling.log()
