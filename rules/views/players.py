"""The players' view: a list of what they may see, and their own log.

Whatever reaches a player is drawn from here. A field is safe because someone chose to copy it in,
so a new secret needs no change to this file.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.base.reports import Line, Roll, Tone
from rules.engine.game import Play
from rules.engine.players_names import players_names
from rules.engine.secrecy import Censor
from rules.mechanics.characters import casting, creation
from rules.mechanics.creatures import order
from rules.mechanics.gear import items, lights
from rules.model.party import Character, Creature, Foe, Hireling, Holder, Status
from rules.views.exploring import read_aloud
from rules.views.game_view import view_of
from rules.views.journal import SeenJournalLine, latest_for_players

LOG_LINES = 200
Health = Literal["unhurt", "hurt", "badly hurt", "down", "routed", "dead"]


class SeenEffect(Struct, frozen=True):
    name: str
    seconds_left: int | None  # none on a foe
    helpless: bool


class SeenItem(Struct, frozen=True):
    name: str
    count: int
    usage_die: int | None
    equipped: bool
    lit: bool
    seconds_of_light: int | None  # on average, where a die decides
    value: int | None
    notes: str


class SeenCharacter(Struct, frozen=True):
    name: str
    title: str
    level: int
    status: Status
    hp: int
    max_hp: int
    ac: int
    to_hit: dict[str, str]
    stats: dict[str, int]
    copper: int
    load: int
    encumbered: bool
    slots: list[int]
    max_slots: list[int]
    spells: list[str]
    items: list[SeenItem]
    effects: list[SeenEffect]
    background: str
    notes: str


class SeenAlly(Struct, frozen=True):
    name: str
    status: Status
    hp: int
    max_hp: int
    effects: list[SeenEffect]
    title: Literal["ally", "hireling"] = "ally"
    lights: list[SeenItem] = []


class SeenFoe(Struct, frozen=True):
    name: str
    health: Health
    effects: list[SeenEffect]


class SeenFight(Struct, frozen=True):
    round: int  # 0 before initiative
    turn: str | None  # none before initiative, or on a foe's go when they see none standing
    order: list[str]  # those who stand
    foes: list[SeenFoe]


class SeenRoll(Struct, frozen=True):
    doing: str
    outcome: str
    passed: bool
    dice: tuple[int, ...]  # none for a foe's roll, or if none was made
    kept: int
    sides: int
    need: str  # empty where it would give away a foe's numbers
    extent: str
    window: tuple[int, int] | None = None  # the faces that meet `need`


class SeenLine(Struct, frozen=True):
    clock: int
    text: str
    tone: Tone
    follows: bool = False  # they have read an earlier line of its action
    roll: SeenRoll | None = None
    by: str = ""  # the character whose player did it
    takes_back: bool = False  # it reverses that player's previous action


class PlayersView(Struct, frozen=True):
    party: str
    game: str
    clock: int
    characters: list[SeenCharacter]
    summoned: list[SeenAlly]
    fight: SeenFight | None
    log: list[SeenLine]
    journal: list[SeenJournalLine]
    read_aloud: list[str]  # of the place where the party is


def _effects(play: Play, creature: Creature) -> list[SeenEffect]:
    hostile = play.is_hostile(creature.name)
    return [
        SeenEffect(
            name + " (cast)" * ("elsewhere" in effect.tags),  # they only keep its time
            None if hostile else effect.seconds_left,
            effect.helpless,
        )
        for effect in creature.effects
        if (name := play.censor(effect.name))
    ]


def _items(play: Play, holder: Holder) -> list[SeenItem]:
    game, profile = play.game, play.game.profile(holder)
    found = []
    for item, gear in profile.gear:
        burner = lights.fuel(game, profile, item) if item.lit else None
        found.append(
            SeenItem(
                name=item.name,
                count=item.count,
                usage_die=items.usage_die(item, gear),
                equipped=item.in_use,
                lit=item.lit,
                seconds_of_light=lights.seconds_left(game, burner) if burner else None,
                value=item.value,
                notes=item.notes,
            )
        )
    return found


def _ally(play: Play, ally: Foe) -> SeenAlly:
    seen = SeenAlly(ally.name, ally.status, ally.hp, ally.max_hp, _effects(play, ally))
    if not isinstance(ally, Hireling):
        return seen
    return replace(seen, title="hireling", lights=[i for i in _items(play, ally) if i.lit])


def _character(play: Play, character: Character) -> SeenCharacter:
    game, burden = play.game, play.game.burden(character)
    return SeenCharacter(
        name=character.name,
        title=creation.title(play, character, race=True),
        level=character.level,
        status=character.status,
        hp=character.hp,
        max_hp=character.max_hp,
        ac=game.armour_class(character).value,
        to_hit=view_of(game).to_hit_by_name(play, character.name),
        stats={stat: score.value for stat, score in game.profile(character).stats.items()},
        copper=character.copper,
        load=burden.load,
        encumbered=bool(burden.excess),
        slots=casting.summed(casting.slots(game, character)),
        max_slots=casting.summed(casting.max_slots(game, character)),
        spells=[spell.name for spell in casting.known(game, character)],
        items=_items(play, character),
        effects=_effects(play, character),
        background=character.background,
        notes=character.notes,
    )


def health_of(foe: Foe) -> Health:
    if foe.status != "up":
        return "dead" if foe.dead else "routed" if foe.routed else "down"
    if foe.hp == foe.max_hp:
        return "unhurt"
    return "hurt" if foe.hp * 2 > foe.max_hp else "badly hurt"


def state_of(play: Play, foe: Foe) -> list[str]:
    """What a player who picks a target can see of it: its health, and then its effects."""
    return [health_of(foe), *(effect.name for effect in _effects(play, foe))]


def names_known(play: Play) -> dict[str, str]:
    """What the players call each creature in sight. Two under one alias are told apart."""
    seen = [foe for foe in play.foes if foe.in_sight]
    theirs, known = players_names(play.party), {n: n for n in (*play.active, *play.followers)}
    known |= {foe.name: theirs[foe.name] for foe in seen if not foe.alias}
    taken = set(known.values())
    for foe in (foe for foe in seen if foe.alias):
        name, number = theirs[foe.name], 1
        while name in taken:
            number += 1
            name = f"{theirs[foe.name]} {number}"
        known[foe.name] = name
        taken.add(name)
    return known


def _seeming_turn(play: Play, turn: str, known_as: dict[str, str]) -> str | None:
    """A hidden foe's go passes for that of one in sight, or the pause would give it away."""
    if turn in known_as or not play.is_hostile(turn):
        return known_as.get(turn)
    at = play.foe_names.index(turn)
    nearest_first = [*reversed(play.foe_names[:at]), *play.foe_names[at + 1 :]]
    in_sight = play.standing([name for name in nearest_first if name in known_as])
    return known_as[(play.able(in_sight) or in_sight)[0]] if in_sight else None


def _fight(play: Play) -> SeenFight | None:
    fight, seen = play.fight, [foe for foe in play.foes if foe.in_sight]
    if fight is None or not (fight.round or seen):
        return None
    known_as = names_known(play)
    standing = play.standing(order.everyone(play)) if fight.round else []
    return SeenFight(
        round=fight.round,
        turn=_seeming_turn(play, fight.turn or "", known_as),
        order=[known_as[name] for name in standing if name in known_as],
        foes=[SeenFoe(known_as[foe.name], health_of(foe), _effects(play, foe)) for foe in seen],
    )


def _seen_roll(roll: Roll, doing: str) -> SeenRoll:
    dice, kept = ((), 0) if roll.shown == "outcome" else (roll.dice, roll.kept)
    need, window = (roll.need, roll.window) if roll.shown == "need" else ("", None)
    return SeenRoll(
        doing, roll.outcome, roll.passed, dice, kept, roll.sides, need, roll.extent, window
    )


def players_log(lines: Sequence[Line], characters: Sequence[str] = ()) -> list[SeenLine]:
    """Their wording of these lines, less the names of foes that the GM has hidden since."""
    retractions: list[tuple[int, Censor]] = []
    found: list[SeenLine] = []
    for line in reversed(lines):
        text, doing = line.players, line.roll.heard if line.roll else ""
        for since, censor in reversed(retractions):
            if line.clock >= since:
                text, doing = censor(text), censor(doing)
        if text:
            roll = _seen_roll(line.roll, doing) if line.roll and doing else None
            found.append(
                SeenLine(line.clock, text, line.tone, line.follows, roll, line.by, line.takes_back)
            )
        elif not line.follows and found and found[-1].follows:
            # Or the gap would tell them that something was kept back.
            found[-1] = replace(found[-1], follows=False)
        if line.retraction:
            censor = Censor(dict(line.retraction.stand_ins), characters)
            retractions.append((line.retraction.since, censor))
    return found[::-1]


def players_view(play: Play, lines: Sequence[Line] = ()) -> PlayersView:
    """`lines` are the latest of the GM's log, without those of undone actions."""
    allies = map(play.foe, play.followers)
    return PlayersView(
        party=play.party.name,
        game=play.book.game,
        clock=play.clock,
        characters=[_character(play, character) for character in play.characters],
        summoned=[_ally(play, ally) for ally in allies],
        fight=_fight(play),
        log=players_log(lines, play.roster)[-LOG_LINES:],
        journal=latest_for_players(play.party.journal, LOG_LINES),
        read_aloud=read_aloud(play),
    )
