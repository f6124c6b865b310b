"""What the GM's app and the players' window share: themes, input in order, signals and crashes."""

import asyncio
import codecs
import gc
import os
import signal
import sys
from collections import deque
from pathlib import Path
from types import FrameType
from typing import ClassVar

import screens  # it sets Textual up, and so comes first

# isort: split
from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.command import CommandPalette
from textual.scrollbar import ScrollBar
from textual.walk import walk_depth_first
from textual.widgets import Input

from rules.base.text import clean_keeping_layout
from screens import theme
from screens.too_small import LEAST, TooSmallScreen
from screens.widgets.scrollbar import SlimScrollBar

POLL_SECONDS = 0.2
_IN_ORDER = (events.Key, events.Paste, events.MouseDown, events.MouseUp)
_DOUBLE_CLICK_SECONDS = 0.4
_IDLE_SECONDS = 2
_FULL_COLLECTION_DUE, _FULL_COLLECTION_OVERDUE = 10, 200  # in lesser collections


def _skip_bytes_that_are_not_text() -> None:
    """Textual's reader dies of one, as a terminal set to Latin-1 sends for an accent."""
    from textual.drivers import linux_driver

    lenient = codecs.getincrementaldecoder("utf-8")
    linux_driver.getincrementaldecoder = lambda _: lambda: lenient("ignore")  # type: ignore[attr-defined,assignment]


class Window(App[None], inherit_bindings=False):
    TITLE = "tgh"
    CSS_PATH = Path(screens.__file__).with_name("tgh.tcss")
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+q", "quit", priority=True),
        Binding("ctrl+c", "copy_or_quit", priority=True),
    ]

    def __init__(self, theme_name: str) -> None:
        super().__init__(ansi_color="NO_COLOR" in os.environ or None)
        self.crash: BaseException | None = None
        self._is_idle = False
        self.animation_level = "none"
        ScrollBar.renderer = SlimScrollBar
        self._inputs: deque[events.Event] = deque()
        self._releasing: asyncio.Task[None] | None = None
        self._last_press: tuple[object, float, object] = (None, 0, None)
        self._is_pressed = False  # whether the last press of a mouse button counted
        for each in theme.THEMES:
            self.register_theme(each)
        theme_name = theme_name if theme_name in theme.NAMES else theme.DEFAULT
        self.first_theme = theme.NO_COLOUR if self.no_color else theme_name
        # Without the watcher, which would parse and apply every stylesheet a second time.
        self.set_reactive(App.theme, self.first_theme)
        self.stylesheet.set_variables(self.get_css_variables())
        self._refresh_truecolor_filter(self.ansi_theme)
        self.set_classes(f"-{'dark' if self.current_theme.dark else 'light'}-mode")
        if sys.platform != "win32":
            _skip_bytes_that_are_not_text()

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return theme.DEFAULTS

    def on_mount(self) -> None:
        if not self.is_headless:
            self.set_interval(_IDLE_SECONDS, self._collect_garbage_if_idle)
        if sys.platform != "win32" and not self.is_headless:
            loop = asyncio.get_running_loop()
            for number in (signal.SIGTERM, signal.SIGHUP):
                loop.add_signal_handler(number, self.call_later, self.hang_up)
            # Textual's handler, but between callbacks: in the middle of a write it would deadlock.
            if callable(suspend := signal.getsignal(signal.SIGTSTP)):
                loop.add_signal_handler(signal.SIGTSTP, suspend, signal.SIGTSTP, None)
            self._resume_only_on_a_live_terminal()

    def _resume_only_on_a_live_terminal(self) -> None:
        """A closing terminal sends SIGCONT, on which Textual starts a reader that never ends."""
        if sys.platform != "win32" and callable(resume := signal.getsignal(signal.SIGCONT)):

            def resume_if_live(number: int, frame: FrameType | None) -> None:
                if not self._exit and os.isatty(0):
                    resume(number, frame)

            signal.signal(signal.SIGCONT, resume_if_live)

    def hang_up(self) -> None:
        self.exit()

    def collect_garbage_from_here(self, sweep: bool = False) -> None:
        """Spare the collector what has been made so far. With `sweep`, free its garbage first."""
        if not self.is_headless:
            if sweep:
                gc.unfreeze()
                gc.collect()
            gc.freeze()
            gc.set_threshold(*gc.get_threshold()[:2], _FULL_COLLECTION_OVERDUE)
            gc.enable()

    def _collect_garbage_if_idle(self) -> None:
        """A full collection takes as long as five keys, so it waits until nobody is typing."""
        was_idle, self._is_idle = self._is_idle, True
        if was_idle and gc.get_count()[2] >= _FULL_COLLECTION_DUE:
            gc.collect()

    # Input. Textual passes each key to whatever has the focus as it arrives, so the 7 of a quick
    # `-7` would get there before the prompt. Each waits here until the last has had its effect.

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, _IN_ORDER) and not event.is_forwarded:
            self._is_idle = False
            self._inputs.extend(self._as_typed(event))
            if not self.has_input:
                self._releasing = asyncio.create_task(self._release_inputs())
            return
        await super().on_event(event)
        if isinstance(event, events.Resize) and self.screen_stack:
            self.call_later(self.fit_to_size)

    def _as_typed(self, event: events.Event) -> list[events.Event]:
        """A key that comes hard on the heels of Escape reaches us as Alt and that key."""
        if not isinstance(event, events.Key) or not event.key.startswith("alt+"):
            return [event]
        wanted = event.key in self._keymap.values() or getattr(self.screen, "has_draft", False)
        if wanted or not (event.character or "").isalpha():
            return [event]
        return [events.Key("escape", None), events.Key(event.character or "", event.character)]

    @property
    def has_input(self) -> bool:
        return self._releasing is not None and not self._releasing.done()

    async def _release_inputs(self) -> None:
        try:
            while self._inputs:
                await self.settle()
                if isinstance(self.screen, CommandPalette):  # it searches in a worker
                    while any(w.node is self.screen and not w.is_finished for w in self.workers):
                        await asyncio.sleep(0.001)
                with self.batch_update():  # so that all that a key does is painted at once
                    await self._release(self._inputs.popleft())
                    await self.settle()
                self.screen.check_idle()
                if self._inputs:
                    painted = asyncio.Event()
                    self.call_after_refresh(painted.set)
                    await painted.wait()
        except Exception as error:
            if self.is_running and not self._exit:
                self._handle_exception(error)

    async def _release(self, event: events.Event) -> None:
        if isinstance(event, events.Paste):
            event.text = clean_keeping_layout(event.text)
        if isinstance(event, events.MouseDown):  # nothing may move until the button is let go
            self._is_pressed = not self._is_stray(event)
            if not self._is_pressed:
                return
        elif self._is_pressed or not isinstance(event, events.MouseUp):
            self.before_input()
        await super().on_event(event)

    def _is_stray(self, event: events.MouseDown) -> bool:
        """The second half of a double click must not land on whatever the first half opened."""
        place, when, widget = self._last_press
        under = next(iter(self.screen.get_widgets_at(*event.screen_offset)), (None,))[0]
        self._last_press = (event.screen_offset, event.time, under)
        soon = event.time - when < _DOUBLE_CLICK_SECONDS
        return soon and place == event.screen_offset and under is not widget

    def before_input(self) -> None:
        """Called ahead of each key, paste and click."""

    async def settle(self) -> None:
        """Wait until the app and its screen have dealt with all their messages."""
        while self.is_running and not (self._exit or self.crash):
            widgets = walk_depth_first(self.screen)
            if not self.message_queue_size and all(
                widget.is_mounted and not widget.message_queue_size  # type: ignore[attr-defined]
                for widget in widgets
            ):
                return
            await asyncio.sleep(0)

    def fit_to_size(self) -> None:
        """Cover a terminal that is too small. A resume sends a resize too, so this repaints."""
        small = self.size.width < LEAST[0] or self.size.height < LEAST[1]
        if small and not isinstance(self.screen, TooSmallScreen):
            self.push_screen(TooSmallScreen())
        elif not small and isinstance(self.screen, TooSmallScreen):
            self.pop_screen()
        self.screen.refresh()

    def action_press(self, key: str) -> None:
        """For a click on a key in the footer."""
        self.post_message(events.Key(key, " " if key == "space" else None))

    async def action_copy_or_quit(self) -> None:
        text = getattr(self.focused, "selected_text", "") or self.screen.get_selected_text()
        if not text:
            await self.action_quit()
            return
        self.copy_to_clipboard(text)
        self.clear_selection()
        if isinstance(self.focused, Input):
            self.focused.cursor_position = self.focused.selection.end
        self.copied()

    def copied(self) -> None:
        """Called once some text has gone to the clipboard."""

    # Crashes. In place of Textual's traceback, the caller writes a report.

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or getattr(error, "error", error)  # a worker's wraps the real one
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()

    def panic(self, *renderables: RenderableType) -> None:
        stacks = [
            s for each in renderables for s in getattr(getattr(each, "trace", None), "stacks", ())
        ]
        reasons = "; ".join(f"{stack.exc_type}: {stack.exc_value}" for stack in stacks)
        self.crash = self.crash or RuntimeError(reasons or "Textual could not go on")
        self._close_messages_no_wait()
