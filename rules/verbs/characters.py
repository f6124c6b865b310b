"""Who is in the party."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.base.errors import Malformed, Refused
from rules.base.reports import Option
from rules.base.text import clean, fold
from rules.engine.character_spec import CharacterSpec
from rules.engine.game import Play
from rules.engine.players_names import players_names
from rules.engine.port import Question
from rules.mechanics.characters import creation, fields
from rules.mechanics.combat import fights
from rules.mechanics.creatures import foes
from rules.mechanics.gear import lights
from rules.model.entries import Class
from rules.model.party import Carrier
from rules.readers.typed import read_name


def _free_for_a_player(play: Play, text: str) -> None:
    """A foe gives up a name that the players do not know it by. A refusal would tell of it."""
    name, theirs = read_name(text[:1000]), players_names(play.party)
    if clash := next((n for n in theirs.values() if fold(n) == fold(name)), None):
        raise Malformed(f"The name {clash} is already in use. Choose another.")
    for foe in (foe for foe in play.foes if fold(foe.name) == fold(name)):
        stem = foe.kind if foe.name.startswith(foe.kind) else foe.name
        label = foes.new_labels(play, stem, 1)[0]
        play.change(foe.name, group=foe.kind)
        fields.rename(play, foe.name, label)
        play.tell_gm(f"{foe.name} is now {label}, since a player has taken that name", "note")


def new(
    play: Play,
    name: str = "",
    game: str = "",
    class_: tuple[Class, ...] = (),
    race: str = "",
    level: int | None = None,
    stats: tuple[int, ...] = (),
    hp: int | None = None,
    gold: int | None = None,
    spell: Sequence[str] = (),
    weapon: str = "",
    background: str | None = None,
    count: int = 1,
    bare: bool = False,
) -> None:
    creation.require_game(play, game)
    creation.require_room(play, count)
    if level is None:
        usual = creation.party_level(play)
        levels = [Option(f"Level {usual}", usual, "as the party is"), Option("Level 1", 1)]
        question = Question("choose", "The newcomer starts at", levels)
        level = int(play.port.ask(question, 1)) if usual > 1 else 1
    spec = CharacterSpec(
        name, class_, race, level, stats, hp, gold, spell, weapon, background, bare
    )
    if play.by and name:
        _free_for_a_player(play, name)
    play.unprompted = True  # real dice go in through --dice, or the guided screen
    for number in range(count):
        if name and number:
            spec = spec._replace(name=creation.unused_name(play, clean(name)))
        play.data["name"] = creation.join(play, spec)


def copy(play: Play, who: str, name: str = "") -> None:
    name = creation.new_name(play, name) if name else creation.unused_name(play, who)
    creation.enlist(play, replace(play.character(who), name=name))
    play.data["name"] = name
    play.say(f"{name} joins, as a copy of {who}")


def bench(play: Play, who: str) -> None:
    benched = not play.character(who).benched
    if benched:
        fights.step_out(play, who)
        lights.douse(play, who)
    play.change(who, benched=benched)
    play.party = play.party  # so that `active` is worked out again
    play.say(f"{who} {'sits out' if benched else 'is back in'}")
    if not benched:
        play.arrivals.append(who)


def remove(play: Play, who: str) -> None:
    if isinstance(carrier := play[who], Carrier) and (
        carrier.items or (who in play.stores and carrier.copper)
    ):
        play.warn(f"{who} still has things, which would go too. `give {who} WHO all` keeps them.")
    advice = "; `undo` or `back` brings them back" if who in play.roster else ""
    play.say(f"{who} is removed{advice}", "", f"{who} is gone")
    fights.leave(play, who)


def level(play: Play, who: Sequence[str]) -> None:
    ready = [n for n in who if len(who) == 1 or play.game.earned_level(play.character(n))]
    if not ready:
        raise Refused("Nobody has earned a level. Name one character to give it anyway.")
    for name in ready:
        play.game.level_up(play, name)
