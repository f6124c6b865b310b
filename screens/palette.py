"""What Textual's command palette offers: every action, every verb, and the themes."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from rules.base import names
from rules.base.reports import Option
from rules.verbs.params import WHO_OR_ALL
from rules.verbs.verb import Verb
from screens.bases.backdrop import DimmingScreen
from screens.bases.main import MainScreen
from screens.keys import EVERYWHERE


def _sender(screen: MainScreen, verb: Verb) -> str | Callable[[], None]:
    """A verb that can be for the whole party asks who, and the rest act on whoever is selected."""
    living, runner = screen.state.play.living, screen.runner
    if WHO_OR_ALL not in verb.params or len(living) < 2:
        return f"verb({verb.name!r})"
    options = [
        Option(label, partial(runner.do, verb.name, {"who": who}))
        for label, who in (("The whole party", "party"), *zip(living, living, strict=True))
    ]
    return partial(runner.choose, WHO_OR_ALL.ask, options)


class Commands(Provider):
    @cached_property
    def options(self) -> list[Option]:
        screen = self.screen
        assert isinstance(screen, MainScreen)
        state = screen.state
        options = [
            Option(a.help, a.call, state.keymap.shown(a.id), (a.id, a.verb or a.id))
            for a in EVERYWHERE
            if a.id not in ("up", "down", "palette")
        ]
        keyed = {name for a in EVERYWHERE for name in (a.verb * ("who" not in a.given), a.id)}
        options += [
            Option(verb.help.rstrip("."), _sender(screen, verb), f":{name}", (name, *verb.aliases))
            for name, verb in state.verbs.items()
            if name not in keyed and verb.is_in(state.party.game)
        ]
        return [
            *options,
            Option("Choose a theme", "app.change_theme", "", ("themes",)),
            Option("Save a picture of the screen", "app.screenshot", "", ("screenshot",)),
            Option("Suspend to the shell", "app.suspend_process"),
        ]

    def _parts(self, option: Option) -> tuple[Content, Callable[[], Any]]:
        shown = Content.assemble((f"{option.detail:>10}  ", "$text-accent"), option.label)
        act = option.value
        return shown, act if callable(act) else partial(self.screen.run_action, act)

    async def discover(self) -> Hits:
        for option in self.options:
            yield DiscoveryHit(*self._parts(option), text=option.label)

    async def search(self, query: str) -> Hits:
        found = names.search(query.removeprefix(":"), self.options)
        for rank, option in enumerate(found):
            yield Hit(1 / (1 + rank), *self._parts(option), text=option.label)


class Palette(CommandPalette, DimmingScreen):
    def __init__(self) -> None:
        # Marked ready from the start, since becoming so would style and paint it all again.
        super().__init__([Commands], placeholder="Search every action and verb", classes="-ready")
