"""A new character's stages: the game's own, with the choice of game, party and gear round them."""

from rules.base.errors import Refused
from rules.base.games import GAMES
from rules.base.reports import Option
from rules.engine.registry import printed_book
from rules.mechanics.characters.drafts import Draft, Drafting, Stage
from rules.readers.typed import read_name
from saves.session import Session

_ENDINGS = (
    Option("Go shopping", "shop", "with full refunds, until you leave"),
    Option("Take the starter kit", "kit", "bought within purse and load"),
    Option("Finish", "bare", "with only what the book gives free"),
)


class Creation:
    """Each game has its own draft, so that going back to the first stage loses nothing."""

    def __init__(self, session: Session, game: str, seed: int) -> None:
        self.session, self.game, self.party_name = session, game, ""
        self.drafts = {each: Draft(seed, {}, {}) for each in GAMES}
        self._find_party()
        self._plan()

    def _find_party(self) -> None:
        self.save, self.party = self.session.party_of(self.game)

    def _game_stage(self) -> Stage:
        games = [Option(printed_book(game).about.title, game) for game in GAMES]
        prompt = "Which game? Each has parties of its own, and ^g comes back here from any stage."
        return Stage("game", "Game", prompt, self.game, games, str)

    def _party_stage(self) -> Stage:
        home = self.session.home
        name = self.party_name or home.unused_name(self.party.name)

        def read(text: str) -> str:
            home.require_unused(read_name(text))
            return read_name(text)

        prompt = "This starts a new party, even if it is a party of one. What is it called?"
        return Stage(
            "party", "Party", prompt, name, [Option(name, name)], read, "a name", required=True
        )

    def _plan(self) -> None:
        rules = self.session.play(self.party).game
        self.drafting = Drafting(rules, self.party, self.drafts[self.game])
        last = Stage("done", "Done", "All set. What about gear?", "shop", _ENDINGS, str)
        party = [] if self.save else [self._party_stage()]
        self.stages = [self._game_stage(), *self.drafting.stages, *party, last]
        self.made = self.drafting.made()

    def _is_chosen(self, stage: Stage) -> bool:
        return bool(self.party_name) if stage.id == "party" else self.drafting.is_chosen(stage.id)

    def furthest(self, wanted: int) -> int:
        """The `wanted` stage, or the first before it that must be chosen and has not been."""
        earlier = enumerate(self.stages[:wanted])
        return next((n for n, s in earlier if s.required and not self._is_chosen(s)), wanted)

    def answer(self, stage: Stage, answer: str) -> None:
        """One that is refused leaves everything as it was."""
        before = (self.game, self.drafts, self.save, self.party)
        try:
            if stage.id == "game":
                self.game = answer
                self._find_party()
            elif stage.id == "party":
                self.party_name = stage.read(answer)
            else:
                draft = self.drafts[self.game].answering(stage, answer)
                self.drafts = self.drafts | {self.game: draft}
            self._plan()
        except Refused:
            self.game, self.drafts, self.save, self.party = before
            raise
