"""What every screen shares: the open party, who is selected, and the message for the user."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rules.base.errors import Refused
from rules.base.games import DEFAULT_GAME
from rules.base.reports import Line, Offer, Tone
from rules.engine.game import Play
from rules.model.party import Character, Party
from rules.views.offers import offers
from saves.session import Session
from screens.keymap import Keymap
from screens.phones import Phones

RECENT_LINES = 120


class Selection:
    """Who the keys act on. It is the same on every screen."""

    def __init__(self) -> None:
        self.character = ""
        self.cursor = ""  # on the Table an ally too, and in a fight anyone
        self.target = ""  # the foe whom characters attack
        self.newcomer = ""  # just made, and still shopping at full refund
        self._go: object = None

    def pick(self, play: Play, name: str) -> None:
        self.cursor = name
        if name in play.roster:
            self.character = name

    def follow(self, play: Play) -> None:
        """Move to whoever's go it has become, and off anyone who has left."""
        if self.character not in play.roster:
            self.character = next(iter(play.active or play.roster), "")
        go = play.fight and (play.fight.round, play.fight.turn)
        if go != self._go and play.fight and play.fight.turn:
            self.pick(play, play.fight.turn)
        self._go = go
        if self.cursor not in play.creatures:
            self.cursor = self.character or next(iter(play.creatures), "")
        if not play.is_hostile(self.target) or play[self.target].status != "up":
            standing = play.standing(play.foe_names)
            self.target = next(iter(play.able(standing) or standing), "")


class AppState:
    def __init__(self, session: Session, seed: int | None = None) -> None:
        self.session, self.seed = session, seed
        self.verbs = {verb.name: verb for verb in session.verbs}
        settings = session.home.settings()
        self.real_dice, self.keymap = settings.real_dice, Keymap(settings.keys)
        self.screen, self.selection = "", Selection()
        self.party = Party("?", DEFAULT_GAME)
        self.play: Play = session.play(self.party)
        self.problem = ""  # why the save cannot be read
        self.log: list[Line] = []
        self.fresh_lines = 0  # how many of the log's lines are the last action's
        self._loose_roll: tuple[list[Line], Line] | None = None  # and the log as it then was
        self.message: tuple[str, Tone] = ("", "")
        self.unsaved_texts: dict[str, str] = {}  # by question: writing that a verb refused
        self.on_change: Callable[[], None] = lambda: None
        self.on_message: Callable[[], None] = lambda: None  # when only that has changed
        self.phones: Phones | None = None
        self.reload()

    @property
    def phones_here(self) -> Phones | None:
        """The phones, if they are on and share the party that is open."""
        phones, save = self.phones, self.session.save
        return phones if phones and save and phones.save.path == save.path else None

    @property
    def character(self) -> Character | None:
        name = self.selection.character
        return self.play.character(name) if name else None

    @property
    def rolls(self) -> list[Line]:
        """The log, and any roll of loose dice since: that is not saved, and so not logged."""
        log, line = self._loose_roll or (None, None)
        return [*self.log, line] if line and log == self.log else self.log

    def keep_loose_roll(self, line: Line) -> None:
        self._loose_roll = (self.log, line._replace(clock=self.play.clock))

    def offers(self) -> list[Offer]:
        return [] if self.problem else offers(self.play, self.selection.character)

    def select(self, name: str) -> None:
        self.selection.pick(self.play, name)
        self.on_change()

    def say(self, text: str, tone: Tone = "") -> None:
        if text or self.message[0]:
            self.message = (text, tone)
            self.on_message()

    @contextmanager
    def saying_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self.say(f"! {refusal}", "bad")

    def reload(self) -> None:
        """Read the party from its save. Only what has been saved is ever shown."""
        try:
            self.party = self.session.load()
            self.play, self.problem = self.session.play(self.party), ""
            self.log = self.session.save.log(RECENT_LINES) if self.session.save else []
        except Refused as refusal:
            self.problem = str(refusal)
        self.selection.follow(self.play)
        self.on_change()

    def take_outside_changes(self) -> None:
        save = self.session.save
        if save.changed() if save else self.session.home.last():
            self.fresh_lines = 0
            self.reload()
            self.tell_notices()
        elif self.session.adventures.changed():
            self.on_change()

    def tell_notices(self, *others: str) -> None:
        """Add whatever the user must know about their files to the message."""
        if notices := [text for text in (*self.session.notices(), *others) if text]:
            self.say("\n".join(filter(None, (self.message[0], *notices))), "warn")
