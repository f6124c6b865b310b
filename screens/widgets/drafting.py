"""The parts of guided creation: the stages, cards side by side, and the character so far."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Region

from rules.base.errors import Refused
from rules.base.quantities import gp
from rules.base.reports import Section
from rules.mechanics.characters import creation
from rules.mechanics.characters.drafts import Drafting, Stage, scores_text
from rules.model.party import Character
from rules.views.creatures import character_sheet
from screens.widgets.canvas import Canvas
from screens.widgets.panels import Page, TextPanel, set_titles
from screens.widgets.sheet_layout import character_picture
from screens.widgets.spans import Line, Span, clamp, fit, flow, prose, row, wrap

_CARD_WIDTH = 15  # the least
_UNNAMED = "No name yet"
_STAGE_ROWS, _SHEET_ROWS = 24, 12


def crumb_lines(stages: Sequence[Stage], current: int, width: int) -> list[Line]:
    """A stage that places one point is named only while it is open."""
    shown = {at: s.title for at, s in enumerate(stages) if s.title.isalpha() or at == current}
    spare = width - len(" ".join(shown.values()))
    pad = " " * (spare >= 2)
    crumbs = [
        Span(f"{pad}{title}{pad}", "accent bold reverse")
        if at == current
        else Span(title, "" if at < current else "dim", f"stage({at})")
        for at, title in shown.items()
    ]
    more = (spare - 2) // (len(crumbs) - 1)
    return flow(crumbs, width, " › " if more > 1 else " " * (1 + max(0, more)))


def explanation(face: Section, line: int, width: int) -> list[Line]:
    """Of one row of a card; with -1, of the whole."""
    name, text = face.rows[line].cells if line >= 0 else (face.title, face.text)
    first, *rest = wrap(f"{name}: {text}", width)
    lead = [Span(first[: len(name)], "bold"), Span(first[len(name) :])]
    return [lead, *([Span(more)] for more in rest)]


class Card(Page):
    def __init__(self) -> None:
        super().__init__()
        self.text = TextPanel()

    def compose(self) -> ComposeResult:
        yield self.text

    def show(self, face: Section, at: int, line: int | None, more: int) -> None:
        """`line` is the row being explained: -1 for the whole card, and None if it is another."""
        chosen = line is not None

        def draw(width: int) -> list[Line]:
            marks = {line: "▸"}
            return [
                row(
                    [Span(marks.get(n, "") + entry.cells[0], entry.tone)],
                    width,
                    n == line,
                    f"card({at}, {n})",
                )
                for n, entry in enumerate(face.rows)
            ]

        if line is not None:
            self.scroll_to_region(Region(0, max(0, line), 1, 1), animate=False, immediate=True)
        self.text.show(draw)
        self.set_class(chosen, "lit")
        set_titles(
            self, f"▶ {face.title}" if chosen else face.title, f"{more} more →" if more else ""
        )


class CardRow(Horizontal):
    """As many cards as fit, with the chosen one among them."""

    def __init__(self) -> None:
        super().__init__()
        self.cards: list[Card] = []

    def show(self, faces: Sequence[Section], chosen: int, line: int) -> None:
        across = min(len(faces), (self.screen.size.width - 4) // _CARD_WIDTH)
        while len(self.cards) < across:
            self.cards.append(Card())
            self.mount(self.cards[-1])
        start = clamp(chosen - across + 1, 0, len(faces) - across)
        for at, card in enumerate(self.cards, start):
            card.display = at < start + across
            if card.display:
                card.show(
                    faces[at],
                    at,
                    line if at == chosen else None,
                    (len(faces) - at - 1) * (at == start + across - 1),
                )


class SoFar(Vertical):
    """What has been chosen so far, in two lines; in a tall terminal, as a sheet."""

    def __init__(self) -> None:
        super().__init__()
        self.summary = TextPanel("summary")
        self.shown: object = None
        self.sheet: Canvas | None = None

    def compose(self) -> ComposeResult:
        yield self.summary

    def show(self, drafting: Drafting, made: Character, reached: Collection[str]) -> None:
        """`reached` holds the ids of the stages up to this one. Later ones are not given away."""
        play, rows = drafting.play(), self.screen.size.height - _STAGE_ROWS
        waiting = {stage.id for stage in drafting.stages if stage.id not in reached}
        waiting -= {*drafting.draft.answers}
        made = replace(
            made,
            name=made.name if drafting.is_chosen("name") else creation.unused_name(play, _UNNAMED),
            background="" if "background" in waiting else made.background,
            spells=() if "spells" in waiting else made.spells,
            items=() if "weapon" in waiting else made.items,
            copper=0 if "coins" in waiting else made.copper,
        )
        width = self.screen.size.width
        if (made, rows, width) == self.shown:
            return
        self.shown = (made, rows, width)
        with suppress(Refused):  # a full party says so at the end
            creation.enlist(play, made)
        has_room = rows >= _SHEET_ROWS and made.name in play.creatures
        sheet = character_sheet(play, made) if has_room else None
        tall = sheet is not None
        if tall and not self.sheet:
            self.sheet = Canvas()
            self.mount(self.sheet)
        self.summary.display, self.styles.height = not tall, rows if tall else 4
        if self.sheet:
            self.sheet.display = tall
        if tall and self.sheet and sheet:
            self.sheet.show(character_picture(sheet, width, rows))
        numbers = [
            f"HP {made.max_hp}",
            *(f"{n.name} {n.shown}" for n in play.game.numbers(made)[:3]),
        ]
        things = [item.name for item in made.items if item.equipped]
        things += [play.book.spells[id].name for id in made.spells]
        second = [
            Span("  ".join([*numbers, *[gp(made.copper)] * bool(made.copper)])),
            Span(f"  {', '.join(things)}", "dim"),
        ]
        scores = scores_text(list(made.stats.values()))
        self.summary.show(lambda width: [*prose(scores, width, "bold")[:1], fit(second, width)])
        title = [Span(made.name), Span(f" {creation.title(play, made, race=True)}", "dim")]
        set_titles(self.summary, title, "so far")
