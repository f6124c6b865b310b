"""The players' view as tables, for the shell and for handouts."""

from rules.base.quantities import day_and_time, gp
from rules.base.reports import Row, Section
from rules.views.players import PlayersView, SeenCharacter, SeenEffect, SeenFight

_LATEST_LINES = 12


def _states(effects: list[SeenEffect], *first: str) -> str:
    return ", ".join((*filter(None, first), *(effect.name for effect in effects)))


def _character_row(character: SeenCharacter) -> Row:
    fallen = "" if character.status == "up" else character.status
    cells = (
        character.name,
        character.title,
        f"{character.hp}/{character.max_hp}",
        str(character.ac),
        gp(character.copper),
        "/".join(map(str, character.slots)),
        _states(character.effects, fallen),
    )
    return Row(cells, tone="bad" if fallen else "")


def _fight_section(fight: SeenFight) -> Section:
    rows = tuple(Row((foe.name, _states(foe.effects, foe.health))) for foe in fight.foes)
    if not fight.round:
        return Section("Before initiative", rows)
    return Section(
        f"Round {fight.round}, {fight.turn or 'the GM'}'s go", rows, " > ".join(fight.order)
    )


def sections(view: PlayersView) -> list[Section]:
    header = ("Name", "Class", "HP", "AC", "Purse", "Slots", "State")
    rows = [_character_row(character) for character in view.characters]
    rows += [
        Row((ally.name, ally.title, f"{ally.hp}/{ally.max_hp}", "", "", "", _states(ally.effects)))
        for ally in view.summoned
    ]
    title = f"{view.party}, {day_and_time(view.clock)}"
    found = [Section(title, tuple(rows), "" if rows else "Nobody yet.", header if rows else ())]
    if view.read_aloud:
        found.append(Section("Here", text="\n\n".join(view.read_aloud)))
    if view.fight:
        found.append(_fight_section(view.fight))
    if written := view.journal[-_LATEST_LINES:]:
        found.append(Section("Journal", tuple(Row((line.time, line.text)) for line in written)))
    if view.log:
        latest = view.log[-_LATEST_LINES:]
        found.append(Section("Log", tuple(Row((line.text,), tone=line.tone) for line in latest)))
    return found
