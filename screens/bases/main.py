"""One of the numbered screens: the tabs above it, and the keys that work on all of them."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from rules.base.errors import Refused
from rules.base.reports import Option
from rules.engine.port import Question
from rules.mechanics.gear import lights
from rules.mechanics.magic.targets import creature_option
from rules.verbs.plurals import Group
from rules.views.lone_moves import moves
from screens import keys, menus
from screens.bases.asking import AskingScreen
from screens.keys import ACTIONS
from screens.navigation import screen_named, show_screen
from screens.state import AppState
from screens.widgets.bars import Hint, TopBar
from screens.widgets.company import Company
from screens.widgets.empty import EmptyState
from screens.widgets.panels import Stack
from screens.widgets.spans import clamp

# Kinds of argument that need not be a character.
_ANYONE = ("caster", "creature", "subject", "listed")
_COMPANY_ROWS = 12


def stepped(names: Sequence[str], name: str, by: int) -> str:
    """The name so many places on, stopping at either end."""
    at = names.index(name) if name in names else 0
    return names[clamp(at + by, 0, len(names) - 1)]


def cycled(names: Sequence[str], name: str, by: int) -> str:
    """The name so many places on, going round."""
    return names[(names.index(name) + by) % len(names)]


_MOVE_PURPOSES = {
    "attack": "attacking",
    "defend": "defending",
    "special": "backstabbing or banishing undead",
    "sunder": "sundering a shield",
    "quick": "using Second Wind or a feature like it",
}


class MainScreen(AskingScreen):
    BLANK = True
    BINDINGS: ClassVar[list[BindingType]] = [
        *keys.bindings(keys.EVERYWHERE),
        *keys.MOVE_BINDINGS,
        Binding("left", "sideways(-1)"),
        Binding("right", "sideways(1)"),
        Binding("shift+tab", "tab(-1)"),
        Binding("tab", "tab(1)"),
        Binding("enter", "enter"),
    ]
    enough_rows = 0  # if it has no use for more, the party goes under it

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.top_bar, self.empty, self.body = TopBar(), EmptyState(), Stack(id="body")
        self.below: Company | None = None

    def compose_main(self) -> ComposeResult:
        yield from ()

    def compose_body(self) -> ComposeResult:
        yield from (self.top_bar, self.empty)
        with self.body:
            yield from self.compose_main()

    @property
    def rows(self) -> int:
        """Between the tabs and the status line."""
        return self.app.size.height - 3

    @property
    def own_rows(self) -> int:
        """Those of them that the party, below, leaves."""
        has_company = self.enough_rows and self.rows - self.enough_rows >= _COMPANY_ROWS
        return self.enough_rows if has_company and self.state.character else self.rows

    def show_empty(self, title: str, text: str, offers: Sequence[tuple[str, str]]) -> None:
        self.empty.show(self.state.keymap, title, text, offers)
        self.empty.display, self.body.display = True, False
        self.runner.shows_log = False

    def show_nobody(self, title: str) -> None:
        offers = (
            ("new", "Make a character, step by step"),
            ("random", "Make a random one, equipped and ready"),
            ("compare", "Compare the classes"),
            ("parties", "Open another party, or start one"),
            ("dice", "Roll your own dice, or let the app"),
            ("help", "See every key"),
        )
        text = (
            "Nobody is here yet. Everything is saved as you go, and any change can be undone.\n\n"
            "Playing at someone else's table? Make just your own character, and this screen "
            "becomes their sheet."
        )
        self.show_empty(title, text, offers)

    def redraw(self) -> None:
        self.top_bar.update(self.state, self.state.screen)
        super().redraw()
        spare = self.rows - self.own_rows
        roomy = bool(spare)
        if roomy and not self.below:
            self.below = Company()
            self.call_next(self._add_company, self.below)
        elif self.below and self.below.is_mounted:
            self.below.display = roomy
            if roomy:
                self.below.styles.height = spare
                self.below.show(self.state, spare, self.state.selection.character)

    async def _add_company(self, company: Company) -> None:
        await self.body.mount(company)
        self.redraw()

    async def build_ahead(self) -> None:
        await super().build_ahead()
        if self not in self.app.screen_stack:
            self.redraw()
            self._refresh_layout(self.app.size)

    def show_body(self) -> None:
        self.empty.display, self.body.display = False, True
        self.runner.shows_log = self.SHOWS_LOG

    def last_hints(self) -> Sequence[Hint]:
        return ("command", "help")

    def draw_status(self) -> None:
        self.status.update(self.state, self.state.keymap.shown("offer"), with_clock=True)

    def selected_arguments(self) -> dict[str, Any]:
        """What the cursor is on, by the names of the verbs' arguments."""
        return {}

    def require_someone(self) -> str:
        if not self.who:
            raise Refused(f"Nobody is here yet. {self.state.keymap.shown('new')} makes someone.")
        return self.who

    def send(self, verb: str, given: Mapping[str, Any] | None = None, ask: bool = False) -> None:
        """Run a verb on what the cursor is on. With `ask`, on that person alone."""
        play, filled = self.state.play, dict(given or {})
        selected = {} if ask else self.selected_arguments()
        for param in self.state.verbs[verb].params:
            if param.name in filled:
                continue
            if param.name == "who" and param.ask:
                who = filled["who"] = self.require_someone()
                friend = "a hireling" if who in play.hirelings else "an ally"
                side = "a foe" if play.is_hostile(who) else friend
                if param.kind == "foe" and not play.is_hostile(who):
                    raise Refused(f"{who} is no foe. On the Fight screen, put the cursor on one.")
                hired = param.kind in ("holder", "holders") and who in play.hirelings
                if param.kind not in (*_ANYONE, "foe") and not (hired or who in play.roster):
                    raise Refused(f"{who} is {side}, and `{verb}` is for characters.")
            elif param.name == "target" and verb == "attack":
                hostile = play.is_hostile(self.who)
                filled["target"] = None if hostile else self.state.selection.target or None
            elif param.name in selected:
                filled[param.name] = selected[param.name]
        self.runner.do(verb, filled)

    def on_paste(self, event: events.Paste) -> None:
        self.state.say("! Paste into a prompt, or paste a stat line into the Fight screen.", "bad")

    def action_send(self, id: str) -> None:
        if id == "random" and not self.state.session.save:
            self.runner.do("new", {}, self._offer_other_games)
        else:
            self.send(ACTIONS[id].verb, ACTIONS[id].given)

    def _offer_other_games(self) -> None:
        """The very first random character is made without asking for the game."""
        title, key = self.state.play.book.about.title, self.state.keymap.shown("new")
        self.state.say(f"This is {title}. For the other game: {key}, then ^g.", "note")

    def action_verb(self, verb: str) -> None:
        self.send(verb)

    def action_show(self, name: str) -> None:
        if name != self.state.screen:
            show_screen(self.app, self.state, name)

    def action_search(self) -> None:
        show_screen(self.app, self.state, "rules", search="")

    def action_move(self, by: int) -> None:
        """Up or down, in whatever the screen shows."""

    def action_up(self) -> None:
        self.action_move(-1)

    def action_down(self) -> None:
        self.action_move(1)

    def action_tab(self, by: int) -> None:
        self._step_character(by)

    def action_previous(self) -> None:
        self._step_character(-1)

    def action_following(self) -> None:
        self._step_character(1)

    def _step_character(self, by: int) -> None:
        if roster := self.state.play.roster:
            self.state.select(cycled(roster, self.state.selection.character, by))

    def action_pick(self, name: str) -> None:
        self.state.select(name)

    def action_menu(self) -> None:
        who = self.require_someone()
        options = menus.for_creature(self.state, who, self.send, self.runner.do)
        if self.state.play.is_hostile(who):
            key = self.state.keymap.shown("disguise")
            options.insert(
                -1, Option("Show under another name", self.action_disguise, key, ("disguise",))
            )
        self.runner.choose(who.label if isinstance(who, Group) else who, options)

    def action_item_menu(self, name: str) -> None:
        arguments = self.selected_arguments() | {"item": name, "gift": name}
        self.runner.choose(name, menus.for_item(self.state, arguments, self.send))

    def action_offer(self, at: int = 0) -> None:
        offers = self.state.offers()[at:]
        if not offers:
            raise Refused("Nothing is on offer just now.")
        self.runner.do(offers[0].verb, offers[0].args)

    def action_light(self) -> None:
        """The next torch for whoever is in the dark; else the selected one's, or else anyone's."""
        for offer in self.state.offers():
            if offer.verb == "light":
                self.runner.do(offer.verb, offer.args)
                return
        play, who = self.state.play, self.require_someone()
        side = play.able(play.active + play.hirelings)
        bearers = [name for name in side if lights.ready(play.game, play.profile(name))]
        is_dark = not any(play.profile(name).lights for name in play.active + play.hirelings)
        if is_dark and bearers and who not in bearers:
            self.runner.do("light", {"who": bearers[-1]})  # a hireling, if one has a light
            return
        burning = play.profile(who).lights
        self.send("douse" if burning else "light", ask=True)

    def action_hit(self) -> None:
        """For a blow rolled at the table. A foe's has no set victim, so that one asks."""
        play, who, hurt = self.state.play, self.who, partial(self.runner.do, "damage")
        if not play.is_hostile(who):
            hurt({"who": self.state.selection.target or None})
            return
        victims: list[Option] = [
            creature_option(play, name)._replace(value=partial(hurt, {"who": name}))
            for name in play.opponents(who)
        ]
        if not victims:
            raise Refused(f"{who} has nobody to hit.")
        self.runner.choose(f"{who} hits", victims)

    def _require_character(self) -> str:
        if (who := self.require_someone()) not in self.state.play.roster:
            raise Refused(f"That key is for a character, and the cursor is on {who}.")
        return who

    def action_call(self) -> None:
        who, word = self._require_character(), self.state.play.game.called_number
        hint = "as the GM calls it, or leave it empty to forget it"
        question = Question("type", f"The foe's {word}", hint=hint, read=str.strip)
        given = {"who": who, "field": "facing"}
        self.runner.ask(question, lambda n: self.runner.do("set", given | {"value": n or "none"}))

    def action_make_move(self, id: str) -> None:
        who = self._require_character()
        found = [m for m in moves(self.state.play, who, self.state.selection.target) if m.id == id]
        deeds = [
            Option(m.offer.label, partial(self.runner.do, m.offer.verb, m.offer.args))
            for m in found
        ]
        if len(found) > 1:
            self.runner.choose(who, deeds)
        elif found and found[0].hindrance:
            raise Refused(f"{found[0].offer.label}: {who} has {found[0].hindrance}.")
        elif found:
            deeds[0].value()
        elif id == "manoeuvre":  # anyone may try one, in place of the attack
            self.send(id)
        else:
            raise Refused(f"That key is for {_MOVE_PURPOSES[id]}, which {who} cannot do.")

    def action_disguise(self) -> None:
        who = self.require_someone()
        if not self.state.play.is_hostile(who):
            self.send("hide")  # which says why not
        whom = who.label if isinstance(who, Group) else who
        question = Question("type", f"The players see {whom} as", hint="a name", read=str.strip)
        self.runner.ask(question, lambda name: self.send("hide", {"who": who, "as": name or None}))

    def action_wait_for(self) -> None:
        question = Question(
            "type", "Wait how long?", hint="3 turns, 2 hours, 1 week", read=str.strip
        )
        self.runner.ask(question, lambda span: self.runner.do("wait", {"span": span or None}))

    def action_dice(self) -> None:
        state = self.state
        state.real_dice = not state.real_dice
        self.redraw_soon()
        real = "Real dice: each roll is a prompt, and Enter alone lets the app roll."
        state.say(real if state.real_dice else "App dice: the app rolls everything.", "note")
        state.session.home.change_settings(real_dice=state.real_dice)

    def action_command(self) -> None:
        from screens.command_bar import CommandDialogue

        self.prompt.open(CommandDialogue(self.runner))

    def action_new(self) -> None:
        screen_named(self.app, self.state, "new_character").begin()

    def action_forecast(self) -> None:
        self.runner.do("forecast", {})

    def action_log(self) -> None:
        self.runner.do("log", {})

    def action_theme(self) -> None:
        self.app.theme = "light" if self.app.current_theme.dark else "dark"

    def action_palette(self) -> None:
        self.app.action_command_palette()

    async def action_quit(self) -> None:
        await self.app.action_quit()


EMPTY_HINTS: Sequence[Hint] = ("new", "random", "parties", "quit")
