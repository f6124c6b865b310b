"""One party, as its phones share it: what each is shown, and what each may do."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from weakref import WeakKeyDictionary

from msgspec import Struct

from rules.base.errors import Refused
from rules.base.reports import Line, Offer, Report
from rules.base.text import listed
from rules.model.party import Party, renames
from rules.views.players import players_log
from saves.files import stamp
from saves.history.timeline import Timeline
from saves.home import Home
from saves.phones.calls import OpenCall, OpenCalls
from saves.phones.seats import Seat, Seating
from saves.save import Save
from saves.session import Session
from tgh_tui.cli.verbs import VERBS
from tgh_tui.phones import requests, table_pages
from tgh_tui.phones.own_pages import OwnPages
from tgh_tui.phones.questions import (
    UNREADABLE,
    News,
    PhoneQuestion,
    news_of,
    own_roll_so_far,
    phone_question,
    refusal_text,
)
from tgh_tui.phones.scene import NOTHING, Parts, Scene, encoded
from tgh_tui.phones.table_pages import ShownLine

MOST_MADE = 10  # characters, by one phone in one run
_LOG_LINES = 300  # of the GM's, from which theirs are drawn
_IDS_KEPT = 5_000
_NO_SHEET = dict.fromkeys(("sheet", "gear", "magic"), NOTHING)


class Me(Struct, frozen=True):
    """What is this phone's alone."""

    run: str
    done: str  # the id of its latest request
    character: str = ""
    is_watching: bool = False
    question: PhoneQuestion | None = None
    waiting: str = ""
    can_cancel: bool = False
    undo: str = ""
    news: News | None = None


class _TableSession(Session):
    def open(self, save: Save | None) -> None:
        """Which party tgh opens next is the GM's choice, whatever the phones do."""
        self.save = save


class SharedTable:
    """It stays on the party that it began with, whichever the GM opens."""

    def __init__(self, home: Home, save: Save, has_gm: bool) -> None:
        self.save, self.session = save, _TableSession(home, VERBS)
        self.session.save, self.session.pinned = save, True
        self.party: Party = save.load()
        self.log: list[Line] = []
        self.seating = Seating(home, save)
        self.calls = OpenCalls(self.session, self.seating, has_gm)
        self.calls.on_change, self.calls.on_end = self.tell_everyone, self._ended
        self.listeners: set[Callable[[], object]] = set()
        self.on_end: Callable[[OpenCall, Report | Refused], None] = lambda *_: None
        self._run, self._numbers = secrets.token_hex(8), count(1)
        self._news: dict[str, News] = {}
        self._head = 0  # the step that was in force, when the party was last read
        self._stamp, self._scene = stamp(save.path), self._read()
        self._undoable: dict[str, str] = {}
        self._outcomes = WeakKeyDictionary[Seat, dict[str, str]]()  # by request
        self._made = WeakKeyDictionary[Seat, int]()

    def _read(self) -> Scene | None:
        with suppress(Refused):
            party = self.session.load()
            self.seating.follow_renames(renames(self.party, party))
            self.party, self.log = party, self.save.log(_LOG_LINES)
            self._announce_undoing()
            return Scene(self.session.play(party), self.log, self.seating.kept.shows_odds)
        return None

    def _announce_undoing(self) -> None:
        """Tells each player of any action of theirs that the GM has just undone or redone."""

        def crossed(timeline: Timeline) -> list[tuple[str, list[Line]]]:
            was, now, self._head = self._head, timeline.head, timeline.head
            if timeline.now.step or not was:
                return []
            steps = range(was, now, -1) if now < was else range(was + 1, now + 1)
            return [("undid" if now < was else "redid", timeline.lines_at(n)) for n in steps]

        for did, lines in self.save.recall(crossed):
            if lines and (player := lines[0].by):
                seen = players_log(lines)
                text = f"The GM {did}: {seen[0].text if seen else 'your action'}"
                self._news[player] = News(next(self._numbers), [ShownLine(text, tone="warn")])

    def catch_up(self) -> bool:
        """Reads the party again if anything has changed, and says whether it had."""
        scene, now = self._scene, stamp(self.save.path)
        is_stale = now != self._stamp or self.session.adventures.changed()
        if is_stale or (scene and scene.shows_odds != self.seating.kept.shows_odds):
            self._stamp, self._scene, self._undoable = now, self._read(), {}
            return True
        return False

    def tell_everyone(self) -> None:
        self.catch_up()
        if self._scene and self.calls.open:
            self.calls.stop_waiting_for_all_but(set(map(self._player, self.seating.seats)))
            self.calls.follow_fight(self.party.fight is not None)
        for listener in list(self.listeners):
            listener()

    @property
    def scene(self) -> Scene:
        if self._scene is None:
            raise Refused(UNREADABLE)
        return self._scene

    def _held(self, seat: Seat) -> str:
        """Their character, while the party has one of that name."""
        return seat.character if seat.character in self.scene.play.roster else ""

    def _player(self, seat: Seat) -> str:
        """Who its actions are by. A character may be Phone 2, but no name ends in a space."""
        return self._held(seat) or seat.label + " " * (seat.label in self.scene.play.roster)

    def own_pages(self, seat: Seat) -> OwnPages:
        if not self._held(seat):
            raise Refused("Pick a character first.")
        return self.scene.own(seat.character)[0]

    def parts_for(self, seat: Seat) -> Parts:
        """Everything that the phone draws."""
        done = next(reversed(self._outcomes.get(seat, {})), "")
        if self._scene is None:
            return encoded(me=Me(self._run, done, waiting=UNREADABLE), table=None)
        scene, name = self._scene, self._held(seat)
        own = scene.own(name)[1] if name else _NO_SHEET
        choices = None
        if not (name or seat.is_watching):
            choices = table_pages.choices(scene.view, scene.handout, self.seating.taken())
        return scene.shared_parts | own | encoded(me=self._me(seat, name, done), choices=choices)

    def _me(self, seat: Seat, name: str, done: str) -> Me:
        player, scene = self._player(seat), self.scene
        asked, own = self.calls.question_for(player), self.calls.own_call(player)
        if name and name not in self._undoable:
            self._undoable[name] = self.session.own_latest(name)
        return Me(
            self._run,
            done,
            name,
            seat.is_watching,
            asked and phone_question(scene.play, *asked, player, scene.shows_odds),
            "" if asked else self._waiting(player),
            own is not None,
            self._undoable.get(name, ""),
            self._news.get(player),
        )

    def _waiting(self, player: str) -> str:
        for each in self.calls.open:
            if player in each.players and each.posed:
                return f"{own_roll_so_far(each, player)}Waiting for {listed(each.posed)}."
            if player in each.players:
                waiting = f"{own_roll_so_far(each, player)}Waiting for the GM."
                plea = each.asked.question.kind == "confirm" and each.asked.for_players
                return f"{plea.text} The GM is being asked." if plea else waiting
        return ""

    def _ended(self, open_call: OpenCall, end: Report | Refused) -> None:
        self.catch_up()
        play = self._scene.play if self._scene else None
        news = news_of(next(self._numbers), play, open_call, end)
        self._news |= dict.fromkeys(open_call.players | open_call.posed.keys(), news)
        self.on_end(open_call, end)

    def handle(self, seat: Seat, request: requests.AnyRequest) -> str:
        """Carries it out once, however often it comes. Returns why not, if it is refused."""
        outcomes = self._outcomes.setdefault(seat, {})
        if request.run != self._run:  # whose ids are forgotten
            return "tgh was restarted. See in the log whether that happened, before you try again."
        if request.id not in outcomes:
            if len(outcomes) >= _IDS_KEPT:
                del outcomes[next(iter(outcomes))]
            outcomes[request.id] = "That went wrong. See the log before you try again."
            self.catch_up()
            try:
                self._carry_out(seat, request)
                outcomes[request.id] = ""
            except Refused as refusal:
                outcomes[request.id] = refusal_text(refusal)
            self.tell_everyone()
        return outcomes[request.id]

    def _carry_out(self, seat: Seat, request: requests.AnyRequest) -> None:
        player = self._player(seat)
        match request:
            case requests.Pick():
                self._pick(seat, request)
            case requests.Make():
                self._make(seat, request)
            case requests.Deed():
                offer = self.own_pages(seat).offer(request.deed)
                self.calls.start(player, offer, request.own_dice)
            case requests.Answer():
                self.calls.reply(player, request.question, request.reply)
            case requests.Cancel():
                self.calls.decline(player, request.question)
            case requests.Undo():
                self._undo(self.own_pages(seat).name)

    def _pick(self, seat: Seat, request: requests.Pick) -> None:
        name = request.character
        if name and name not in self.scene.play.active:
            raise Refused("The party has no such character.")
        if name != seat.character and name in self.seating.taken():
            raise Refused(f"{name} is on another phone. The GM can move them to this one.")
        self.seating.assign(seat, name, request.is_watching)

    def _make(self, seat: Seat, request: requests.Make) -> None:
        if self._held(seat) or self._made.get(seat, 0) >= MOST_MADE:
            raise Refused("This phone cannot make another character. Ask the GM.")
        fields = (request.name, request.class_, request.race, request.scores)
        given = zip(("name", "class", "race", "stats"), map(str.strip, fields), strict=True)
        offer = Offer("Make a character", "new", {key: text for key, text in given if text})
        self.calls.start(self._player(seat), offer, then=partial(self._made_by, seat))

    def _made_by(self, seat: Seat, report: Report) -> None:
        self._made[seat] = self._made.get(seat, 0) + 1
        self.seating.assign(seat, (report.data or {})["name"])

    def _undo(self, name: str) -> None:
        text = self.session.own_latest(name)
        self.session.undo_own(name)
        self._news[name] = News(next(self._numbers), [ShownLine(f"Undone: {text}", tone="note")])
