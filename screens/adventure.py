"""The Adventure's keys: going to places, and using what is in their text."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from textual import events

from rules.base.reports import Option
from rules.engine.port import Question
from rules.model.progress import SOLO
from rules.readers.adventure import records
from screens import adventure_menus
from screens.bases.places import PlacesScreen
from screens.widgets import place_rows
from screens.widgets.bars import Hint, Key
from screens.widgets.choices import ChoiceList
from screens.widgets.place_text import Usable

_PAGE = 10  # the move of Page Up and Page Down


class AdventureScreen(PlacesScreen):
    CSS_PATH = "adventure.tcss"
    HELP_TITLE = "the Adventure"
    HELP = (
        "Your own Markdown file. Up and down read a place, and [b]Enter[/] takes the party there, "
        "which shows the players its quoted text. [b]@[/] is where it is and [b]✓[/] where it has "
        "been; [b]![/] marks a hard fight and [b]!![/] a deadly one. Left and right pick a "
        "highlight for Enter, or click one: foes and treasure come as a list to untick or change. "
        "Page Up and Page Down scroll the text."
    )
    _clicked: object = None  # the row that the last click was on

    def hints(self) -> Sequence[Hint]:
        if self.shows_threats:
            return (Key("up", "choose"), Key("enter", "read it"), ("forecast", "back"))
        if not self.adventure:
            return (Key("up", "choose"), Key("enter", "open"), "roll-table", "ask")
        enter, pick = [Key("enter", "go here")], [Key("left", "pick")] * bool(self.text.usable)
        if self.text.cursor is not None:
            enter = [Key("enter", adventure_menus.deed_for(self.text.usable[self.text.cursor]))]
        elif self._own_table():
            enter = [Key("enter", "roll")]
        elif self.key == self.progress.place:
            enter = []
        if self.progress.file == SOLO:
            return (("feature", "next room"), *enter, "ask", "roll-table", "wait", "menu", *pick)
        rest = (("roll", "roll"), "wait", ("forecast", "danger"), "menu", ("search", "find"))
        return (*enter, *pick, ("feature", "exit"), *rest)

    def _own_table(self) -> records.RandomTable | None:
        """The table under the cursor, if that is no room."""
        if self.adventure and self.key and place_rows.is_table(self.adventure, self.key):
            return self.adventure.place(self.key).tables[0]
        return None

    def _do(
        self, verb: str, given: Mapping[str, Any], then: Callable[[], object] | None = None
    ) -> None:
        """For verbs whose result the page shows."""

        def done() -> None:
            self._say_only_news()
            if then:
                then()

        self.runner.do(verb, given, done)

    def _go(self, key: str, then: Callable[[], object] | None = None) -> None:
        self._point_at(key)
        self._do("go", {"place": f"#{key}"}, then)

    def _there(self, verb: str, given: Mapping[str, Any]) -> None:
        """Take the party to the place under the cursor first, if it is elsewhere."""
        deed = partial(self._do if verb == "meet" else self.runner.do, verb, given)
        if self._acts_here():
            deed()
        else:
            self._go(self.key, deed)

    def _use(self, thing: Usable) -> None:
        self.text.pick(None)
        if isinstance(thing, records.Exit):
            self._go(thing.place)
        elif isinstance(thing, records.Roll):
            self.runner.do("roll", {"notation": thing.dice[0]})
        elif isinstance(thing, records.Treasure):
            self._there("take", {"who": self.taker or self.require_someone()})
        elif isinstance(thing, records.Foes | records.Creature):
            self._there("meet", {})
        else:
            key = thing.table if isinstance(thing, records.TableLink) else thing.key
            self._do("table", {"name": f"#{key}"})

    def _use_one(self, title: str, kinds: tuple[type, ...], *more: Option) -> bool:
        """The only thing of these kinds in the text, or the one that is chosen."""
        things = [thing for thing in self.text.usable if isinstance(thing, kinds)]
        labelled = {adventure_menus.label_of(thing, self.adventure): thing for thing in things}
        options = [Option(label, partial(self._use, thing)) for label, thing in labelled.items()]
        if len(options) == 1:
            options[0].value()
        elif options:
            self.runner.choose(title, [*options, *more])
        return bool(options)

    def action_send(self, id: str) -> None:
        """A few keys act on the place, where it has something for them."""
        foes, treasure = self._waiting()
        if id == "foe" and foes:
            self._there("meet", {"all": True})
        elif id == "foe" and self._guesses():
            self._there("meet", {})
        elif id == "gain" and treasure:
            self._there("take", {"who": self.taker or self.require_someone()})
        elif id == "feature" and self.progress.file == SOLO:
            self._do("delve", {})
        elif id == "feature" and self.adventure:
            if not self._use_one("Go to", (records.Exit,)):
                self.runner.do("go", {})
        elif id == "roll":
            other = Option("Other dice", partial(self.send, "roll"))
            if not self._use_one(
                "Roll", (records.Roll, records.TableLink, records.RandomTable), other
            ):
                self.send("roll")
        elif id == "roll-table":
            self._do("table", {})
        else:
            super().action_send(id)

    def action_use(self, at: int) -> None:
        """For a click. One on an exit only reads on."""
        thing = self.text.usable[at]
        if isinstance(thing, records.Exit):
            self._point_at(thing.place)
            self._draw_place()
        else:
            self._use(thing)

    def action_enter(self) -> None:
        current = self.list.current
        if current is None:
            return
        if not self.adventure:
            current.value()
        elif self.shows_threats:
            self.action_forecast()
        elif self.text.cursor is not None:
            self._use(self.text.usable[self.text.cursor])
        elif table := self._own_table():
            self._use(table)
        elif self.key == self.progress.place:
            self.action_menu()
        else:
            self._go(self.key)

    def action_move(self, by: int) -> None:
        if abs(by) == _PAGE and self.text.max_scroll_y and not self.shows_threats:
            self.text.scroll_by(by // _PAGE * (self.text.size.height - 1))
        else:
            self.list.move(by)
            self._draw_place()

    def action_sideways(self, by: int) -> None:
        self.text.step(by)
        self.draw_footer()

    def action_tab(self, by: int) -> None:
        self.action_sideways(by)

    def action_forecast(self) -> None:
        if not self.adventure:
            super().action_forecast()
            return
        key, self.shows_threats = self.key, not self.shows_threats
        self._fill()
        if self.shows_threats:
            self.list.go_to(0)
        else:
            self._point_at(key)
        self._draw_place()

    def key_escape(self) -> None:
        if not self.prompt.dialogue:
            self.arrive("")

    def arrive(self, subject: str, search: str | None = None) -> None:
        """On the party's place. Any `search` asks for the view of every danger."""
        self.draw()
        if self.adventure and self.shows_threats != (search is not None):
            self.action_forecast()
        if not self.shows_threats:
            self._point_at(self.progress.place)
            self.text.pick(None)
            self._draw_place()

    def action_search(self) -> None:
        if not self.adventure:
            super().action_search()
            return
        headings = [self.adventure.headings[key] for key in self._rooms]
        options = [
            Option(heading.title, heading.key, aliases=(heading.name,)) for heading in headings
        ]

        def found(key: str) -> None:
            self.shows_threats = False
            self._fill()
            self._point_at(key)
            self._draw_place()

        self.runner.ask(Question("choose", "Read which place?", options), found)

    def action_menu(self) -> None:
        has_foes = self._waiting()[0] or self._only_named()
        meet = partial(self._there, "meet", {}) if has_foes else None
        self.runner.choose("The adventure", adventure_menus.more(self.state, self.runner, meet))

    def on_choice_list_clicked(self, event: ChoiceList.Clicked) -> None:
        """One click reads, and a second goes."""
        if self.prompt.dialogue or event.choices is not self.list:
            return
        again = event.index == self.list.highlighted == self._clicked
        self._clicked = event.index
        self.list.go_to(event.index)
        self._draw_place()
        if again:
            self.call_later(self.run_action, "enter")

    def on_paste(self, event: events.Paste) -> None:
        """A list is rolled, and a file that is dropped on the window is opened."""
        event.prevent_default()
        text = event.text.strip()
        if "\n" not in text and text.rstrip("'\"”’").lower().endswith((".md", ".markdown")):
            self.runner.do("adventure", {"file": text})
        else:
            self._do("table", {"name": text})
