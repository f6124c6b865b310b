"""The party that is open, and the one road by which the shell and the app run a verb on it."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from msgspec.structs import replace

from rules.base.errors import Refused
from rules.base.games import DEFAULT_GAME
from rules.base.reports import Line, Report
from rules.engine.game import Play
from rules.engine.port import Asked, Port
from rules.engine.registry import game_for
from rules.mechanics.journal import events
from rules.model.party import Party
from rules.verbs import binding
from rules.verbs.call import Call
from rules.verbs.kinds import read_game
from rules.verbs.verb import Verb
from saves.adventures import AdventuresOnDisk
from saves.home import FIRST_PARTY, Home
from saves.save import Changed, Save, retold

_LINES_FOR_PLAYERS = 1_000  # of the GM's, from which theirs are drawn


def today() -> str:
    return date.today().isoformat()


class Session:
    def __init__(self, home: Home, verbs: Sequence[Verb], party: str | None = None) -> None:
        self.home, self.verbs = home, verbs
        self.adventures = AdventuresOnDisk(home.homebrew_folder)
        self.pinned = party is not None
        self.save: Save | None = home.last() if party is None else home.find(party)

    def load(self) -> Party:
        """Before anyone has made a party there is an empty one, which is saved on first use."""
        if self.save is None and (appeared := self.home.last()):
            self.save = appeared
        return self.save.load() if self.save else Party(FIRST_PARTY, DEFAULT_GAME)

    def open(self, save: Save | None) -> None:
        self.save = save
        if save:
            self.home.remember(save)

    def saved(self) -> Save:
        if self.save is None:
            raise Refused("There is no party yet. `new` makes a character, and a party for them.")
        return self.save

    def close(self) -> None:
        """Lets go of what has been read. Between actions no file is open, so none is left over."""
        self.home.history.close()

    def notices(self) -> list[str]:
        """Returns what the user must be told about their saves. Each is returned only once."""
        return self.home.notices(self.save)

    def travel(self, verb: str, dry_run: bool = False) -> Report:
        """Carries out `undo` or `redo`, of a step in the party or of one in the home folder."""
        from saves.home_steps import HomeSteps

        def travel() -> list[str]:
            if found := HomeSteps(self.home).travel(verb, self.save, dry_run):
                if found[1] is not self.save:
                    self.open(found[1])
                return [found[0]]
            return self.saved().travel(verb, dry_run)

        if not self.home.root.exists():
            self.saved()  # so that a refusal makes no folder
        texts = self.home.history.locked(travel)
        return Report(retold(verb, texts), {"undone" if verb == "undo" else "redone": texts})

    def play(self, party: Party | None = None, port: Port | None = None) -> Play:
        party = party or self.load()
        play = Play(game_for(party, self.home.book(party)), party, port)
        play.today, play.adventure_files = today(), self.adventures
        return play

    def party_of(self, game: str) -> tuple[Save | None, Party]:
        """Where a character of that game would go. With no save, the party has yet to be made."""
        party = self.load()
        if party.game == game:
            return self.save, party
        if any(listing.game == game for listing in self.home.parties()):
            save = self.home.first(game)
            return save, save.load()
        return None, Party(FIRST_PARTY, game)

    def run(self, call: Call) -> Report:
        """Raises `Asked` for a question: give the call's port the answer, and run it again."""
        call.port.rewind()
        verb = call.verb
        if verb.reach == "alone":
            report = call.run_alone()
        elif verb.reach == "files":
            report = verb.load()(self, call, *call.texts())
        elif verb.reach == "reads":
            report = self._perform(call, self._party_for(call)[1])[1]
            if verb.name == "show" and report.data and not call.given.get("players"):
                report.data["file"] = self.save and str(self.save.path)
        else:
            report = self._change(call)
        return report

    def _perform(self, call: Call, party: Party) -> tuple[Party, Report]:
        call.port.rewind()
        play = self.play(party, call.port)
        if self.save:
            play.read_log = partial(self.save.log, _LINES_FOR_PLAYERS)
        try:
            report = binding.perform(play, call)
        except Asked:
            call.asked_of, call.so_far = party, play.lines
            raise
        if call.verb.reach == "changes":
            events.record(play, party, call.verb.name)
        if not isinstance(report, Report):
            report = Report(tuple(play.lines), play.data)
        if call.by:
            report = report._replace(lines=tuple(x._replace(by=call.by) for x in report.lines))
        return play.party, report

    def _party_for(self, call: Call) -> tuple[Save | None, Party]:
        game = call.given.get("game")
        if game and not self.pinned:
            return self.party_of(read_game(game))
        party = self.load()
        return self.save, party

    def _change(self, call: Call) -> Report:
        save, party = self._party_for(call)
        reports: list[Report] = []

        def action(party: Party) -> tuple[Party, Sequence[Line]]:
            after, report = self._perform(call, party)
            reports.append(report)
            return after, report.lines

        if call.dry_run or save is None:
            # A rehearsal, so that what is refused makes no party.
            action(party)
            if call.dry_run or not reports[-1].lines:
                return reports[-1]
            save = self.home.first(party.game)
            # Another command may have got there first, and the rehearsal's rolls would not fit.
            if call.asked_of:
                call.asked_of = replace(call.asked_of, name=save.load().name)
            else:
                call.port.restart()
        try:
            save.change(action, call.asked_of)
        except Changed:
            rolled = [line.text for line in call.so_far]
            so_far = ["So far:", *rolled] if rolled else []
            raise Changed(*so_far) from None
        self.open(save)
        return reports[-1]
