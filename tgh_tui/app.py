"""The GM's app."""

import asyncio
import time
from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

from tgh_tui.window import POLL_SECONDS, Window

# isort: split
from rules.views.journal import is_recap_due
from saves.phones.resuming import was_serving_lately
from saves.session import Session
from screens.bases.asking import AskingScreen
from screens.bases.framed import FramedScreen
from screens.keys import SCREENS
from screens.navigation import SCREEN_CLASSES, home_screen, screen_named, show_screen
from screens.settings_check import ignored_settings
from screens.state import AppState

if TYPE_CHECKING:
    from tgh_tui.phones.in_app import AppPhones

_QUIET_SECONDS = 0.05  # after a key, before any building ahead
_QUICK_TO_BUILD = ("journal",)  # and so not worth 0.6 MB until it is wanted
_USED_SOON = (
    "screens.palette",
    "screens.command_bar",
    "rules.verbs.at_the_table",
    "rules.verbs.time",
)


class TghApp(Window):
    def __init__(
        self, session: Session, seed: int | None = None, serving: Mapping[str, Any] | None = None
    ) -> None:
        """`serving` has the options of `serve`, if the phones are to be on from the start."""
        home = session.home
        settings = home.settings()
        super().__init__(settings.theme)
        self.state = state = AppState(session, seed)
        ignored = ignored_settings(settings, home.settings_file.name)
        state.tell_notices(home.settings_problem, *ignored, *home.pack_problems()[:1])
        self._last_input = 0.0
        self._parties_opened: set[object] = set()
        self._serving = serving
        self._phones: AppPhones | None = None

    def on_mount(self) -> None:
        state = self.state
        self.set_keymap(state.keymap.moved)
        show_screen(self, state, home_screen(state))
        state.on_change, state.on_message = self._state_changed, self._message_changed
        self.set_interval(POLL_SECONDS, state.take_outside_changes)
        self.theme_changed_signal.subscribe(self, self._keep_theme)
        self.call_after_refresh(self._after_first_frame)
        self._recap_if_due()

    def _recap_if_due(self) -> None:
        """Once for each party, as it is opened."""
        state, save = self.state, self.state.session.save
        if save and not state.problem and save.path not in self._parties_opened:
            self._parties_opened.add(save.path)
            if is_recap_due(state.party.journal, state.play.today):
                self.call_later(screen_named(self, state, "dialogs.recap").show_recap)

    def _after_first_frame(self) -> None:
        self.collect_garbage_from_here()
        self._last_input = time.monotonic()
        with self.state.saying_refusals():
            if self._serving is not None:
                screen_named(self, self.state, "dialogs.phones").show(self._serving)
            elif was_serving_lately(self.state.session.home):
                self.phones.resume()
        if not self.is_headless:
            self.run_worker(self.build_ahead())

    @property
    def phones(self) -> "AppPhones":
        """Nothing of theirs is imported until they are wanted."""
        if self._phones is None:
            from tgh_tui.phones.in_app import AppPhones

            self._phones = AppPhones(self, self.state, self._state_changed)
        return self._phones

    async def on_unmount(self) -> None:
        if self._phones:
            await self._phones.close()

    async def build_ahead(self) -> None:
        """Build the other screens between keys, so that each opens at once."""
        await self._between_keys()
        self.collect_garbage_from_here(sweep=True)
        for name in (name for name in SCREENS if name not in _QUICK_TO_BUILD):
            await self._between_keys()
            await screen_named(self, self.state, name).build_ahead()
        for module in (*_USED_SOON, *(f"screens.{name}" for name in SCREEN_CLASSES)):
            await self._between_keys()
            import_module(module)
        import_module("rules.views.reference").search(self.state.play.game, "a")  # reads every book
        self.collect_garbage_from_here()

    async def _between_keys(self) -> None:
        await asyncio.sleep(0.001)
        while self.has_input or time.monotonic() < self._last_input + _QUIET_SECONDS:
            await asyncio.sleep(_QUIET_SECONDS)

    def _state_changed(self) -> None:
        state = self.state
        if bool(state.problem) != (state.screen == "broken") and len(self.screen_stack) == 2:
            show_screen(self, state, home_screen(state))
        for screen in self.screen_stack:
            if isinstance(screen, FramedScreen):
                screen.redraw_soon()
        if self._phones:
            self._phones.send_changes_soon()
        self._recap_if_due()

    def _message_changed(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, AskingScreen):
                screen.draw_status()

    def _keep_theme(self, _: object) -> None:
        self.screen.refresh()
        if self.theme != self.first_theme and not self.no_color:
            self.first_theme = self.theme
            with self.state.saying_refusals():
                self.state.session.home.change_settings(theme=self.theme)

    def before_input(self) -> None:
        self._last_input = time.monotonic()
        self.state.say("")

    def copied(self) -> None:
        self.state.say("Copied.", "note")

    async def run_action(
        self, action: Any, default_namespace: Any = None, namespaces: Any = None
    ) -> bool:
        """Whatever an action refuses becomes the message."""
        with self.state.saying_refusals():
            return await super().run_action(action, default_namespace, namespaces)
        return True

    def action_command_palette(self) -> None:
        from screens.palette import Palette

        self.push_screen(Palette())

    def _editor_with_draft(self) -> Any:
        return next((s for s in self.screen_stack if getattr(s, "has_draft", False)), None)

    async def action_quit(self) -> None:
        editor = self._editor_with_draft()
        if editor and editor.is_active:
            editor.ask_before(self.exit)
        elif not (self._phones and self._phones.warn_before_quitting()):
            self.hang_up()

    def hang_up(self) -> None:
        """With nobody there to ask, a draft is saved: undo can take it back."""
        if editor := self._editor_with_draft():
            editor.action_save()
        self.exit()
