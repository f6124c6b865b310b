"""One creature at a glance: what a player reaches for most, and then the rest of the sheet."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult

from rules.base.quantities import gp
from rules.engine.game import Play
from rules.model.party import Character, Hireling
from rules.views import sheets
from rules.views.baggage import Pack, pack_of
from rules.views.creatures import CharacterSheet, FoeSheet, character_sheet, foe_sheet
from rules.views.game_view import view_of
from screens.widgets.panels import Page, TextPanel, set_titles
from screens.widgets.spans import (
    Line,
    Span,
    cells,
    flow,
    left,
    prose,
    right,
    spaced_out,
    styled,
    width_of,
)

_NOTES_SHOWN = 2000  # characters


def _figures(sheet: CharacterSheet, to_hit: dict[str, str], width: int) -> list[Line]:
    """The six stats in two rows, and the two most used numbers beside them or under them."""
    notes = max(len(score.modifier) for score in sheet.scores)
    rows: list[Line] = [[], []]
    for at, score in enumerate(sheet.scores):
        number = Span(right(str(score.value), 3), "note bold" if score.working else "bold")
        note = Span(left(score.modifier, notes + 2 - bool(notes)), "dim")
        rows[at // 3] += styled([Span(score.stat, "dim"), number, note], click="send('test')")
    shown = {number.name: number.shown for number in sheet.numbers[:2]} | to_hit
    names, digits = 1 + max(map(len, shown)), max(map(len, shown.values()))
    numbers = [
        [Span(left(n, names), "dim"), Span(right(v, digits), "bold")] for n, v in shown.items()
    ]
    if width_of(rows[0]) + names + digits > width:
        return [*rows, [*numbers[0], Span("  "), *numbers[1]]]
    return [[*row, *number] for row, number in zip(rows, numbers, strict=True)]


def _supplies(sheet: CharacterSheet, width: int) -> list[Line]:
    items = sorted((item for item in sheet.items if item.is_supply), key=lambda item: not item.lit)
    if not items:
        return []
    state = max(cells(sheets.item_state(item)) for item in items)
    lasts = max(cells(item.lasts) for item in items)
    name = max(6, min(max(cells(item.label) for item in items), width - state - lasts - 2))
    return [
        styled(
            [
                Span(left(item.label, name) + " ", "good" * item.lit),
                Span(
                    left(sheets.item_state(item), state + bool(state)), "good " * item.lit + "bold"
                ),
                Span(item.lasts, "dim"),
            ],
            click=f"item_menu({item.name!r})",
        )
        for item in items
    ]


def _blocks(sheet: CharacterSheet, to_hit: dict[str, str], width: int) -> Sequence[list[Line]]:
    abilities = [
        Span(f"{a.name} {a.back or 'ready'}", "dim" if a.back else "good", "send('feature')")
        for a in sheet.abilities
    ]
    spells = [Span(spell.name, "note", "send('cast')") for spell in sheet.spells]
    held = [Span(item.name) for item in sheet.items if item.place]
    stowed = [Span(i.name, "dim") for i in sheet.items if not (i.place or i.is_supply)]
    notes = sheet.notes[:_NOTES_SHOWN] + "…" * (len(sheet.notes) > _NOTES_SHOWN)
    blocks = (
        _figures(sheet, to_hit, width),
        flow(spells, width, " · "),
        _supplies(sheet, width),
        flow(abilities, width),
        flow(held + stowed, width, " · "),
        prose(sheet.background, width, "dim") + prose(notes, width, "note"),
    )
    return [block for block in blocks if block]


def _foe_lines(sheet: FoeSheet, width: int) -> list[Line]:
    numbers = [
        Span(f"{key.upper()} {n}", "bold") for key, n in sheet.numbers.items() if n is not None
    ]
    lines = flow(numbers, width) + prose(sheet.attacks, width)
    lines += flow([Span(effect.label, "note") for effect in sheet.effects], width)
    for special in sheet.specials:
        lines += prose(f"{special.name}: {special.text}", width, "warn")
    return (
        lines + prose(sheet.text, width, "dim") + prose(sheet.notes[:_NOTES_SHOWN], width, "note")
    )


def _hireling_lines(sheet: FoeSheet, pack: Pack, width: int) -> list[Line]:
    carried = [
        Span(" ".join(filter(None, (item.name, f"x{item.count}" * (item.count > 1), item.state))))
        for item in pack.items
    ]
    blocks = (
        _foe_lines(sheet, width),
        prose(f"Load {pack.burden}", width, "dim") + flow(carried, width, " · "),
        prose(pack.terms, width, "note"),
    )
    return spaced_out([block for block in blocks if block], True)


class Glance(Page):
    """Nothing is left out: what does not fit scrolls."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.text, self.whose = TextPanel(), ""

    def compose(self) -> ComposeResult:
        yield self.text

    def show(self, play: Play, name: str, height: int, selected: bool = True) -> None:
        """A click on the panel of someone who is not `selected` only picks them."""
        creature = play[name]
        if name != self.whose:
            self.whose, self.scroll_y = name, 0
        if isinstance(creature, Hireling):
            pack = pack_of(play, name)
            self.text.show(partial(_hireling_lines, foe_sheet(play, creature), pack))
            set_titles(self, [Span(name), Span(" hireling", "dim")], gp(pack.copper))
            return
        if not isinstance(creature, Character):
            self.text.show(partial(_foe_lines, foe_sheet(play, creature)))
            set_titles(self, name, f"{creature.hp}/{creature.max_hp}")
            return
        sheet = character_sheet(play, creature)
        to_hit = view_of(play.game).to_hit_by_name(play, name)

        def draw(width: int) -> list[Line]:
            blocks = _blocks(sheet, to_hit, width)
            # Blank lines, unless they would push any of the first four blocks out of sight.
            lines = spaced_out(blocks, sum(len(block) + 1 for block in blocks[:-2]) <= height - 1)
            if selected:
                return lines
            return [[span._replace(click=f"pick({name!r})") for span in line] for line in lines]

        self.text.show(draw)
        set_titles(self, [Span(name), Span(f" {sheet.title}", "dim")], gp(sheet.copper))
