"""The Fight: who goes when, what each character needs against the chosen foe, and the log."""

from collections.abc import Sequence
from typing import Any

from textual import events
from textual.app import ComposeResult

from rules.mechanics.creatures import order
from rules.verbs.plurals import Group
from rules.views.fight import foe_groups
from screens.bases.main import MainScreen, cycled
from screens.navigation import screen_named
from screens.state import AppState
from screens.widgets.bars import Hint, Key
from screens.widgets.company import Company
from screens.widgets.fight_rows import LEAST_FOE_ROWS, FightOrder, Spot, foe_spots
from screens.widgets.latest_roll import HEIGHT
from screens.widgets.panels import set_titles
from screens.widgets.spans import Span, clamp, clip
from screens.widgets.spotlight import Go, Spotlight, round_title

_SPOTLIGHT_FROM = 31  # rows


class FightScreen(MainScreen):
    CSS_PATH = "fight.tcss"
    SHOWS_LOG = True
    HELP_TITLE = "the Fight"
    HELP = (
        "[b]Space[/] rolls initiative, then passes the go, and the cursor follows. A character "
        "attacks the foe marked ◆, which the left and right arrows change; a foe under the cursor "
        "makes its own attack. [b]Enter[/] edits a foe, and a pasted stat line adds one.\n\n"
        "Like foes share a row, which [b]Enter[/] opens or closes. With the cursor on it, a key "
        "acts on them all. [b]Tab[/] aims at the next kind.\n\n"
        "The players' window does not show a foe that is marked [i]unseen[/] or [i]hidden[/]."
    )

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.order, self.company = FightOrder(), Company()
        self.company.happenings.log_panel.stamped = False  # rounds tell the time
        self.spotlight: Spotlight | None = None
        self._opened: dict[str, bool] = {}  # by kind, where the GM has said
        self._on_heading: object = None  # the moment at which the cursor went to a group's own row
        self._laid_out: tuple[object, list[Spot]] = (None, [])

    def compose_main(self) -> ComposeResult:
        yield from (self.order, self.company)

    @property
    def _spotlight_rows(self) -> int:
        return HEIGHT if self.rows >= _SPOTLIGHT_FROM and self.app.size.width >= 80 else 0

    @property
    def _most_rows(self) -> int:
        """A large party takes rows from the log before any of it, or of the foes, is hidden."""
        play, rows = self.state.play, self.rows - self._spotlight_rows
        needed = min(rows - 4, len(play.active) + len(play.followers) + LEAST_FOE_ROWS + 2)
        return max(needed, rows - max(7, rows // 3))

    @property
    def _foe_spots(self) -> list[Spot]:
        play = self.state.play
        if not play.fight:
            self._opened.clear()
        room = self._most_rows - 2 - len(play.active) - len(play.followers)
        key = (play, room, dict(self._opened))
        if key != self._laid_out[0]:
            self._laid_out = key, foe_spots(play, room, self._opened)
        return self._laid_out[1]

    @property
    def _moment(self) -> object:
        fight = self.state.play.fight
        return fight and (self.state.selection.cursor, fight.round, fight.turn)

    @property
    def _cursor(self) -> Spot:
        name, on_heading = self.state.selection.cursor, self._on_heading == self._moment
        for spot in self._foe_spots:
            if spot.stands_for(name) or (on_heading and name in spot.members):
                return spot
        return Spot(name)

    @property
    def who(self) -> str:
        """On a group's row, the whole group."""
        spot = self._cursor
        return Group.of(self.state.play, spot.members) if spot.members else spot.name

    @property
    def against(self) -> str:
        """The foe for whom the party's numbers are shown."""
        play, who, target = self.state.play, self.who, self.state.selection.target
        if isinstance(who, Group):
            likely = (play.fight and play.fight.turn, target)
            who = next((name for name in likely if name in who.standing), None) or who.standing[0]
        return who if play.is_hostile(who) and play[who].status == "up" else target

    def _draw_titles(self) -> None:
        play = self.state.play
        assert play.fight
        turn = play.fight.turn or ""
        title = round_title(play.fight.round, turn, play.is_hostile(turn))
        foot = []
        if self.against:
            weapon = "the party"
            if self.who in play.roster:
                held = play.profile(self.who).weapon()
                weapon = clip(held[0].name, 18) if held else "unarmed"
            foot = [Span(f"{weapon}, against "), Span(clip(self.against, 24), "bad")]
        if len(play.foe_names) > 1:
            count = f"{len(play.standing(play.foe_names))} of {len(play.foe_names)} standing"
            foot.append(Span(f" · {count}" if foot else count))
        set_titles(self.order, "Order" if self._spotlight_rows else title, foot)

    def _draw_spotlight(self) -> None:
        play, rows = self.state.play, self._spotlight_rows
        assert play.fight
        if rows and not self.spotlight:
            self.spotlight = Spotlight()
            self.body.mount(self.spotlight, before=0)
        if self.spotlight:
            self.spotlight.display = bool(rows)
        if self.spotlight and rows:
            turn, everyone = play.fight.turn or "", order.everyone(play)
            at = everyone.index(turn) if turn in everyone else 0
            coming = play.standing(everyone[at + 1 :] + everyone[:at]) if turn else []
            coming = [n for n in coming if not (n in play.foe_names and play.profile(n).helpless)]
            go = Go(play.fight.round, turn, coming, play.foe_names)
            self.spotlight.show(go, self.state.rolls, rows)

    def draw(self) -> None:
        state, play, rows = self.state, self.state.play, self.rows - self._spotlight_rows
        if play.fight is None:
            offers = [
                ("foe", "Add foes: 5 goblin, or a name of your own"),
                ("reaction", "Roll a reaction"),
            ]
            text = "All is quiet. Add foes from the bestiary, or paste a stat line from a module."
            self.show_empty("Fight", text, offers)
            return
        self.show_body()
        target, against = state.selection.target, self.against
        spots, most = self._foe_spots, self._most_rows
        rest = rows - self.order.show(play, spots, self._cursor, target, against, most)
        self._draw_titles()
        self._draw_spotlight()
        who = state.selection.character if self.size.width >= 116 else ""
        # A glance's keys act on the cursor, so with that on a foe a click only picks.
        foe = against if who and rest >= 22 else ""
        self.company.show(state, rest, who, foe, self.who, with_roll=not self._spotlight_rows)

    def hints(self) -> Sequence[Hint]:
        play = self.state.play
        if play.fight is None:
            return ("foe", "reaction", "undo")
        secrets: list[Hint] = []
        if play.is_hostile(self.who):
            foe = play.foe(self.who)
            secrets = ["reveal" if foe.alias or not foe.in_sight else "hide", "disguise"]
        spot = self._cursor
        fold: list[Hint] = [Key("enter", "close" if spot.is_open else "open")] * bool(spot.members)
        if not play.fight.round:
            first = (("next", "initiative"), "foe", "forecast")
            return (*first, *fold, *secrets, "reaction", "attack", "hurt", "end", "undo", "menu")
        hurt = "hit" if self.state.real_dice else "hurt"
        aim = "onslaught" if play.is_hostile(play.fight.turn or "") else Key("left", "foe")
        own = fold or secrets[:1] or ["cast"]
        rest = ("foe", *secrets[not fold :], "attack-how", "feature", "condition", "forecast")
        return ("attack", "next", aim, hurt, *own, "end", "undo", "menu", *rest)

    def selected_arguments(self) -> dict[str, Any]:
        play, who = self.state.play, self.who
        if not play.is_hostile(who):
            return {"target": self.state.selection.target} if self.state.selection.target else {}
        kind = play.foe(who).kind
        stands = play.any_standing(foe_groups(play)[kind])
        return {"target": who} | ({"group": kind} if stands else {})

    def subject(self) -> str:
        return (self.against and self.state.play.foe(self.against).id) or super().subject()

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        self.runner.do("foe", {"block": event.text})

    def _go_to(self, spot: Spot) -> None:
        play, selection = self.state.play, self.state.selection
        name = Group.of(play, spot.members).standing[0] if spot.members else spot.name
        selection.pick(play, name)
        self._on_heading = self._moment if spot.members else None
        self.state.select(name)

    def action_move(self, by: int) -> None:
        if not self.state.play.fight:
            return
        before, after = order.bands(self.state.play)
        if spots := [*map(Spot, before), *self._foe_spots, *map(Spot, after)]:
            at = spots.index(self._cursor) if self._cursor in spots else 0
            self._go_to(spots[clamp(at + by, 0, len(spots) - 1)])

    def _aim_at(self, name: str) -> None:
        self.state.selection.target = name
        self.redraw()

    def action_sideways(self, by: int) -> None:
        play, target = self.state.play, self.state.selection.target
        if target:
            self._aim_at(cycled(play.standing(play.foe_names), target, by))

    def action_tab(self, by: int) -> None:
        """To the next kind of foe, or with only one kind, to the next foe."""
        play, target = self.state.play, self.state.selection.target
        kinds = {
            kind: up for kind, names in foe_groups(play).items() if (up := play.standing(names))
        }
        if len(kinds) > 1:
            self._aim_at(kinds[cycled(list(kinds), play.foe(target).kind, by)][0])
        else:
            self.action_sideways(by)

    def _group(self, kind: str) -> Spot | None:
        return next((p for p in self._foe_spots if p.members and p.name == kind), None)

    def action_open_or_close(self, kind: str) -> None:
        if group := self._group(kind):
            self._opened[kind] = not group.is_open
            self._go_to(group)

    def action_pick_group(self, kind: str) -> None:
        """As for one foe: a click aims at it, a second picks it, and a third opens or closes it."""
        if not (group := self._group(kind)):
            return
        standing = self.state.play.standing(group.members)
        if group == self._cursor:
            self.action_open_or_close(kind)
        elif standing and self.state.selection.target not in standing:
            self._aim_at(standing[0])
        else:
            self._go_to(group)

    def action_enter(self) -> None:
        if self.state.play.fight is None:
            self.send("foe")
        elif self._cursor.members:
            self.action_open_or_close(self._cursor.name)
        elif self.who and self.who not in self.state.play.roster:
            screen_named(self.app, self.state, "dialogs.foe").open()
        else:
            self.action_menu()

    def action_pick(self, name: str) -> None:
        """A click aims at a foe, a second puts the cursor on it, and a third opens it."""
        play = self.state.play
        if name == self.who and not self._cursor.members:
            self.action_enter()
        elif name in play.standing(play.foe_names) and name != self.state.selection.target:
            self._aim_at(name)
        else:
            self._go_to(Spot(name))
