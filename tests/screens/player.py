"""Someone at the keyboard of the real app, which runs headless under Textual's Pilot."""

import asyncio
from contextlib import AsyncExitStack

from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key

from rules.verbs.call import read_line
from rules.views import summary
from saves.home import Home
from saves.session import Session
from tgh_tui.app import TghApp
from tgh_tui.cli.verbs import VERBS
from tgh_tui.launch import demo_session
from tgh_tui.watch_app import WatchApp

NAMED = {"enter", "escape", "tab", "space", "backspace", "up", "down", "left", "right"}
NAMED |= {"pageup", "pagedown", "home", "end"}
RUNNING = []  # closed after each test


def keys_in(script):
    """In "- 7 enter f 5_gob enter", a word that names no key is typed, with _ for a space."""
    named = ("ctrl+", "shift+")
    return [
        "space" if key == "_" else key
        for word in script.split()
        for key in ([word] if word in NAMED or word.startswith(named) else word)
    ]


def key_event(key):
    if len(key) > 1:
        return events.Key(key, " " if key == "space" else None)
    return events.Key(_character_to_key(key), key)


def open_session(folder, *lines):
    session = Session(Home(folder), VERBS)
    for seed, line in enumerate(lines):
        session.run(read_line(f"{line} --seed {seed}", VERBS))
    return session


async def send(pilot, *inputs):
    """All at once, as fast as a terminal could, and then wait for the screen to come to rest."""
    app = pilot.app
    for event in inputs:
        app.post_message(event)
    for _ in range(3):  # a layout can resize a widget, which then asks for another
        await app.settle()
        while app.is_running and (app.has_input or app._batch_count):
            await asyncio.sleep(0.001)
        if app._exit or app.crash:
            return
        await pilot.pause(0)


class Player:
    def __init__(self, folder, *lines, demo=None, size=(80, 24), watching=False):
        self.folder = folder
        session = demo_session(folder, demo) if demo else open_session(folder, *lines)
        self.app = WatchApp(session) if watching else TghApp(session, seed=1)
        self.state = getattr(self.app, "state", None)
        self._loop, self._exits = asyncio.Runner(), AsyncExitStack()
        self.pilot = self._loop.run(self._exits.enter_async_context(self.app.run_test(size=size)))
        RUNNING.append(self)
        self.send()

    def close(self):
        RUNNING.remove(self)
        try:
            self._loop.run(self._exits.aclose())
        finally:
            self._loop.close()

    def run(self, function):
        """Call it inside the app, and wait for it if need be."""

        async def call():
            with self.app._context():
                result = function()
                return await result if hasattr(result, "__await__") else result

        return self._loop.run(call())

    def send(self, *inputs):
        self.run(lambda: send(self.pilot, *inputs))
        if self.app.crash:
            raise self.app.crash
        return self

    def press(self, script):
        return self.send(*map(key_event, keys_in(script)))

    def paste(self, text):
        return self.send(events.Paste(text))

    def command(self, line):
        return self.send(key_event(":"), events.Paste(line), key_event("enter"))

    def find(self, text, nth=0):
        places = [
            (cell_len(line[: line.index(text)]), y)
            for y, line in enumerate(self.text.splitlines())
            if text in line
        ]
        assert places, f"nothing says {text!r}:\n{self.text}"
        return places[nth]

    def mouse(self, kind, x, y, button=1):
        return kind(None, x, y, 0, 0, button, False, False, False, screen_x=x, screen_y=y)

    def click_at(self, x, y, times=1):
        """More `times` make a double click. Otherwise it is a while since the last."""
        self.app._last_press, self.app._click_chain_last_time = (None, 0, None), None
        kinds = (events.MouseDown, events.MouseUp) * times
        return self.send(*(self.mouse(kind, x, y) for kind in kinds))

    def click(self, text, nth=0, times=1):
        return self.click_at(*self.find(text, nth), times)

    def hover(self, text):
        return self.send(self.mouse(events.MouseMove, *self.find(text), button=0))

    def drag(self, start, end):
        self.send(self.mouse(events.MouseDown, *start)).send(self.mouse(events.MouseMove, *end))
        return self.send(self.mouse(events.MouseUp, *end))

    def wheel(self, text, by):
        kind = events.MouseScrollDown if by > 0 else events.MouseScrollUp
        place = self.find(text)
        return self.send(*(self.mouse(kind, *place, button=0) for _ in range(abs(by))))

    def resize(self, width, height):
        self.run(lambda: self.pilot.resize_terminal(width, height))
        return self.wait(0.02)

    def wait(self, seconds):
        self.run(lambda: asyncio.sleep(seconds))
        return self.send()

    def finish_work(self):
        self.run(self.app.workers.wait_for_complete)
        return self.send()

    def poll(self):
        """As the app does several times a second."""
        self.run((self.state or self.app).take_outside_changes)
        return self.send()

    @property
    def strips(self):
        def render():
            screens = self.app._background_screens
            update = self.app.screen._compositor.render_update(full=True, screen_stack=screens)
            return [[segment for strip in line for segment in strip] for line in update.strips]

        return self.run(render)

    @property
    def text(self):
        return "\n".join("".join(s.text for s in line).rstrip() for line in self.strips)

    def row(self, word):
        return self.text.splitlines()[self.find(word)[1]]

    @property
    def asking(self):
        return self.app.screen.prompt.dialogue is not None

    @property
    def has_quit(self):
        return self.app._exit

    @property
    def saved(self):
        """The party as another process would read it."""
        return Session(Home(self.folder), VERBS).play()

    def __getitem__(self, name):
        play = self.saved
        return summary.of_creature(play, play[name])

    def assert_fits(self):
        width, height = self.app.size
        lines = ["".join(segment.text for segment in line) for line in self.strips]
        assert len(lines) == height
        for text in lines:
            assert cell_len(text) == width, f"{text!r} in\n{self.text}"
            assert not any(letter < " " or "\x7f" <= letter <= "\x9f" for letter in text)
