"""The party that is open, and the one road by which the shell and the app run a verb on it."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from rules.base.errors import Refused
from rules.base.games import DEFAULT_GAME
from rules.base.reports import Line, Report
from rules.engine.game import Play
from rules.engine.port import Asked, Port, Warned
from rules.engine.registry import game_for
from rules.mechanics.journal import events
from rules.model.party import Party
from rules.verbs import binding
from rules.verbs.call import Call
from rules.verbs.kinds import read_game
from rules.verbs.verb import Verb
from saves import pending
from saves.adventures import AdventuresOnDisk
from saves.home import FIRST_PARTY, Home
from saves.save import Changed, Save
from saves.validation.problems import Broken

if TYPE_CHECKING:
    from saves.own_actions import OwnActions

_LINES_FOR_PLAYERS = 1_000  # of the GM's, from which theirs are drawn


def today() -> str:
    return date.today().isoformat()


class Session:
    def __init__(self, home: Home, verbs: Sequence[Verb], party: str | None = None) -> None:
        self.home, self.verbs = home, verbs
        self.adventures = AdventuresOnDisk(home.homebrew_folder)
        self.pinned = party is not None
        self.save: Save | None = home.last() if party is None else home.find(party)
        self.kept_dice = pending.KeptDice()
        self._own_actions: OwnActions | None = None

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
        did, key = ("Undid", "undone") if verb == "undo" else ("Redid", "redone")
        return Report(tuple(Line(0, f"{did}: {text}", "note") for text in texts), {key: texts})

    def undo_own(self, by: str) -> Report:
        """Reverses this player's latest action, as a new step. Refuses if anything rests on it."""
        return Report(self._actions_in(self.saved()).take_back(by))

    def own_latest(self, by: str) -> str:
        """Returns the players' wording of what `undo_own` would reverse, or nothing."""
        return self._actions_in(self.save).wording(by) if self.save else ""

    def _actions_in(self, save: Save) -> OwnActions:
        from saves.own_actions import OwnActions

        if self._own_actions is None or self._own_actions.save is not save:
            self._own_actions = OwnActions(save)
        return self._own_actions

    def abandon(self, call: Call) -> None:
        """Gives up a call that has a question out. Its dice are kept for the next try at it."""
        if call.is_waiting:
            call.is_waiting = False
            self.kept_dice.keep(call)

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
        if any(listing.game == game for listing in self.home.glances()):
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
        if call.asked_of and party != call.asked_of:
            call.port.party_changed = True
        play = self.play(party, call.port)
        if self.save:
            play.read_log = partial(self.save.log, _LINES_FOR_PLAYERS)
        try:
            report = binding.perform(play, call)
        except Asked:
            call.asked_of, call.so_far = call.asked_of or party, play.lines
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
        path = save.path if save else None
        if call.asked_of is None:
            call.save_path = path
            self.kept_dice.lend(call)
        call.is_waiting = False
        try:
            if call.save_path not in (None, path):
                raise Changed("Another party is open.")
            report = self._save_step(call, save, party)
        except Asked:
            call.is_waiting = True
            if save and not call.asked_at:
                call.asked_at = sum(save.recall(lambda timeline: [timeline.now.time]))
            raise
        except Refused as refusal:
            is_overtaken = isinstance(refusal, Changed) or (
                call.port.party_changed and not isinstance(refusal, Warned | Broken)
            )
            if call.asked_of and (is_overtaken or call.by):
                self.kept_dice.keep(call)
            if is_overtaken and save and call.asked_of and call.save_path in (None, path):
                meanwhile = save.recall(lambda timeline: timeline.lines_since(call.asked_at))
                plays = [self.play(call.asked_of), self.play(party)]
                raise pending.changed(call, refusal, meanwhile, plays) from None
            raise
        if not call.dry_run:
            self.kept_dice.spend(call)
        return report

    def _save_step(self, call: Call, save: Save | None, party: Party) -> Report:
        reports: list[Report] = []

        def action(party: Party) -> tuple[Party, Sequence[Line]]:
            after, report = self._perform(call, party)
            if call.asked_of and call.port.party_changed:
                pending.require_same_go(call.asked_of, party, after)
            reports.append(report)
            return after, report.lines

        if call.dry_run or save is None:
            # A rehearsal, so that what is refused makes no party.
            action(party)
            if call.dry_run or not reports[-1].lines:
                return reports[-1]
            save = self.home.first(party.game)
            # Another command may have got there first, and the rehearsal's rolls would not fit.
            if call.asked_of is None:
                call.port.restart()
        save.change(action)
        self.open(save)
        return reports[-1]
