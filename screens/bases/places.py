"""An adventure on the screen: its places on one side, and the text of one on the other."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from rules.base.errors import Refused
from rules.base.reports import Option
from rules.base.text import listed, mid_sentence, percent
from rules.mechanics.adventure import places
from rules.model.party import hp_text
from rules.model.progress import Progress
from rules.readers.adventure.document import Adventure
from rules.verbs import danger
from rules.verbs.danger import Groups
from screens import adventure_menus
from screens.bases.main import MainScreen, cycled
from screens.dangers import Dangers
from screens.running import RESTS
from screens.state import AppState
from screens.widgets import place_rows
from screens.widgets.choices import ChoiceList
from screens.widgets.latest_roll import HEIGHT, RollCard, latest_in
from screens.widgets.panels import TextPanel, set_titles
from screens.widgets.place_strip import PlaceStrip
from screens.widgets.place_text import PlaceText, Shown
from screens.widgets.spans import Line, Span, at_most, fit, prose, spread

_FORECAST_UNASKED = 60  # places; with more, the rest wait for the view of every danger
_ROLLED_LINES = 5


class PlacesScreen(MainScreen):
    enough_rows = 26

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.strip, self.list, self.columns = (
            PlaceStrip(),
            ChoiceList(self._row),
            TextPanel("columns"),
        )
        self.text, self.deeds = PlaceText(), TextPanel("deeds")
        self.card = RollCard()
        self.index = Vertical(self.columns, self.list, id="places", classes="box")
        self.page = Vertical(self.text, self.deeds, id="place", classes="box")
        self.adventure: Adventure | None = None
        self.progress, self.problem = Progress(), ""
        self.dangers, self.shows_threats = Dangers(state.seed), False
        self.fights: dict[str, Groups] = {}  # for each place that has been read
        self._rooms: list[str] = []
        self._working_on: object = None
        self._chosen_taker = ("", "", "")  # who, their status then, and who was selected

    def compose_main(self) -> ComposeResult:
        yield from (self.strip, Horizontal(Vertical(self.index, self.card, id="side"), self.page))

    @property
    def key(self) -> str:
        """Of the place under the cursor."""
        return self.list.current.value if self.adventure and self.list.current else ""

    def _takers(self) -> list[str]:
        play = self.state.play
        return [n for n in (*play.active, *play.hirelings, *play.stores) if not play[n].dead]

    @property
    def who(self) -> str:
        """The selected character, or a hireling who was chosen here since."""
        play, character = self.state.play, self.state.selection.character
        name, _, selected = self._chosen_taker
        hired = name in play.hirelings and not play[name].dead
        return name if hired and selected == character else character

    @property
    def taker(self) -> str:
        """Whoever was chosen to take treasure. Unasked, someone who is up."""
        play, takers, (name, *then) = self.state.play, self._takers(), self._chosen_taker
        if name in takers and then == [play[name].status, self.state.selection.character]:
            return name
        likely = [each for each in (self.who, *play.active, *takers) if each in takers]
        return next(iter(play.standing(likely) or likely), self.who)

    def _step_character(self, by: int) -> None:
        play, takers = self.state.play, self._takers()
        if takers and self._waiting()[1]:
            self._choose(cycled(takers, self.taker, by))
        elif people := [name for name in takers if name not in play.stores]:
            self._choose(name := cycled(people, self.who, by))
            if self.own_rows == self.rows or name in play.hirelings:  # not shown below
                self.state.say(f"{name} is selected: {hp_text(play[name])} HP", "note")

    def _choose(self, name: str) -> None:
        play = self.state.play
        selected = name if name in play.roster else self.state.selection.character
        self._chosen_taker = (name, play[name].status, selected)
        self.state.select(selected)

    def draw(self) -> None:
        self.show_body()
        self.strip.update(self.state)
        before, was = self.adventure, self.progress
        try:
            (self.adventure, self.progress), self.problem = places.opened(self.state.play), ""
        except Refused as refusal:
            self.adventure, self.progress = None, places.progress(self.state.play)
            self.problem, self.shows_threats = str(refusal) if self.progress.file else "", False
        now, changed = self.progress, self.dangers.follow(self.state.play)
        if self.adventure is not before or now.places != was.places:
            self.fights, changed = {}, True
            self._rooms = place_rows.listed_keys(self.adventure) if self.adventure else []
        if changed or now.place != was.place or not self.adventure:
            self._working_on = None
            self._fill()
        rolled = now.rolled not in ("", was.rolled) and self.runner.last_result[0] not in RESTS
        if rolled and self.state.fresh_lines and self.is_active:
            self._say_only_news()
        if now.file != was.file:
            self.list.go_to(0)
        if now.place and (now.place, now.file) != (was.place, was.file):
            self._point_at(now.place)
        self._draw_place()
        self._draw_roll()

    def _draw_roll(self) -> None:
        """Under the places, while it is news and the party is not below with its own."""
        has_room = self.own_rows == self.rows >= 3 * HEIGHT and self.app.size.width >= 76
        latest = (
            latest_in(self.state.rolls, self.state.play.clock)
            if has_room and self.adventure
            else None
        )
        self.card.display = bool(latest and not latest.is_old)
        if self.card.display:
            self.card.update(latest)

    def _fill(self) -> None:
        self.set_class(self.shows_threats, "threats")
        if not self.adventure:
            self.list.fill(adventure_menus.ways_in(self.state, self.runner), keep_place=True)
            set_titles(self.index, "Adventure")
            return
        keys, known = self._rooms, self.dangers.known
        if self.shows_threats:
            keys = [key for key in keys if self.fights.get(key)]
            keys.sort(key=lambda key: danger.worst_first(known.get(self.fights[key])))
        at_top = self.shows_threats and not self.list.highlighted
        self.list.fill([Option(key, key) for key in keys], keep_place=not at_top)
        self.columns.show(lambda width: place_rows.threat_columns(width - 3))
        title = self.adventure.title
        set_titles(self.index, f"Danger in {title}" if self.shows_threats else title)

    def _row(self, option: Option, width: int) -> Line:
        if not self.adventure or option.value not in self.adventure.headings:
            return [Span(option.label)]
        groups = self.fights.get(option.value, ())
        shown, risk = (
            Shown(self.adventure, self.progress, option.value),
            self.dangers.known.get(groups),
        )
        if self.shows_threats:
            return place_rows.threat_row(shown, groups, risk, width)
        return place_rows.place_row(shown, risk, width)

    def _point_at(self, key: str) -> None:
        if self.adventure and key in self.adventure.headings:
            key = key if key in self._rooms else self.adventure.headings[key].parent or key
            self.list.find(lambda option: option.value == key)

    def _draw_place(self) -> None:
        if self.adventure and self.key:
            self.text.show(Shown(self.adventure, self.progress, self.key))
            here = [Span("the party is here", "good")] if self.key == self.progress.place else ""
            set_titles(self.page, self.adventure.headings[self.key].title, here)
        else:
            about = self.list.current.detail if self.list.current else ""
            self.text.show(self.problem or about)
            set_titles(self.page, [Span("Cannot be read", "warn")] if self.problem else "")
        self.deeds.show(self._deed_lines)
        self.draw_footer()
        self._forecast()

    def _waiting(self) -> tuple[Groups, list[str]]:
        """The foes that the fight's key would add, and the treasure on offer."""
        now, key = self.progress, self.key
        foes, treasure = (now.foes, [*now.treasure]) if self._acts_here() else ((), [])
        if self.adventure and key:
            try:
                left = places.left_in(self.adventure, now, key)
            except Refused:
                return foes, treasure
            foes = foes or tuple(group for _, group in left.groups)
            treasure += [mark.text for _, mark in left.treasure]
        return foes, treasure

    def _only_named(self) -> Groups:
        if self.adventure and self.key:
            with suppress(Refused):
                named = places.only_named(self.adventure, self.progress, self.key)
                return tuple(group for _, group in named)
        return ()

    def _guesses(self) -> Groups:
        """Those who are only mentioned, in a place that counts no foes at all."""
        named, adventure = self._only_named(), self.adventure
        counts_some = named and adventure and places.left_in(adventure, Progress(), self.key).foes
        return () if counts_some else named

    def _deed_lines(self, width: int) -> list[Line]:
        (foes, treasure), shown = self._waiting(), self.state.keymap.shown
        lines = at_most(prose(self.progress.rolled, width, "note"), _ROLLED_LINES)
        if foes:
            risk = self.dangers.known.get(foes)
            verdict = Span(" …" * (foes not in self.dangers.known), "dim")
            if risk:
                verdict = Span(f" {risk.grade}, {percent(risk.win)} to win", f"{risk.tone} bold")
            named = listed(mid_sentence(group.text) for group in foes)
            words = Span(f" fight {named}", "", "send('foe')")
            key = Span(shown("foe"), "key bold", words.click)
            lines.append(spread([key, words], [verdict._replace(click="forecast")], width))
        elif guesses := self._guesses():
            words = Span(f" fight {listed(each.text for each in guesses)}?", "dim", "send('foe')")
            lines.append(fit([Span(shown("foe"), "key bold", words.click), words], width))
        if treasure and self.taker:
            named = listed(map(mid_sentence, treasure))
            words = Span(f" {self.taker} takes {named}", "", "send('gain')")
            lines.append(fit([Span(shown("gain"), "key bold", words.click), words], width))
        return [[Span("─" * width, "faint")], *lines] if lines else []

    def _forecast(self) -> None:
        adventure, now, foes = self.adventure, self.progress, self._waiting()[0]
        everywhere = self.shows_threats or len(self._rooms) <= _FORECAST_UNASKED
        wanted = (foes, everywhere)
        if not self.is_active or wanted == self._working_on:
            return
        self._working_on = wanted
        if adventure and self.key:
            self.fights[self.key] = danger.foes_left(adventure, now, self.key)

        def fights() -> Iterator[Groups]:
            yield foes
            for key in self._rooms if everywhere else ():
                if adventure and key not in self.fights:
                    self.fights[key] = danger.foes_left(adventure, now, key)
                    yield ()
            yield from list(self.fights.values())

        work: Any = partial(self.dangers.work_out, self.state.play, fights(), self._show_dangers)
        self.run_worker(work, exclusive=True)

    def _show_dangers(self) -> None:
        if self.adventure:
            self._fill()
        self.deeds.show(self._deed_lines)

    def on_screen_suspend(self) -> None:
        self.workers.cancel_node(self)
        self._working_on = None

    def _acts_here(self) -> bool:
        """Whether the fight and the treasure are those of where the party stands."""
        key, now = self.key, self.progress
        if not (self.adventure and key) or key == now.place:
            return True
        try:
            return not any(places.left_in(self.adventure, now, key))
        except Refused:
            return True

    def _say_only_news(self) -> None:
        """Of the last action's lines, those that the page does not show."""
        state = self.state
        fresh = state.log[len(state.log) - state.fresh_lines :]
        news = [line for line in fresh if line.tone in ("warn", "bad", "good")]
        state.say(" · ".join(line.text for line in news), news[-1].tone if news else "")
