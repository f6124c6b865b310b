"""Calls that wait for an answer while other people act on the same party."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rules.base.errors import Refused
from rules.base.reports import Line
from rules.engine.answers import Answer, Key, Outdated
from rules.engine.game import Play
from rules.model.party import Fight, Party
from rules.verbs.call import Call
from saves.save import Changed

GM_SECONDS = 300  # after which the GM's next try is a new action. A player's never is
_LINES_MEANWHILE = 3


class _Kept(NamedTuple):
    dice: dict[Key, Answer]
    since: float


class KeptDice:
    """What was rolled for calls that came to nothing, by party, person and verb."""

    def __init__(self) -> None:
        self._kept: dict[tuple[Path | None, str, str], _Kept] = {}

    def lend(self, call: Call) -> None:
        kept = self._kept.get((call.save_path, call.by, call.verb.name))
        if kept and (call.by or time.monotonic() - kept.since < GM_SECONDS):
            call.port.spare, call.port.spare_fits_any_target = dict(kept.dice), bool(call.by)

    def keep(self, call: Call) -> None:
        kept = _Kept(call.port.dice_so_far(), time.monotonic())
        self._kept[call.save_path, call.by, call.verb.name] = kept

    def spend(self, call: Call) -> None:
        """The call is done, and only what it did not use is kept."""
        whose = (call.save_path, call.by, call.verb.name)
        if kept := self._kept.pop(whose, None):
            left = {key: die for key, die in kept.dice.items() if key in call.port.spare}
            self._kept |= {whose: kept._replace(dice=left)} if left else {}


def require_same_go(begun: Party, now: Party, after: Party) -> None:
    """Refuses to pass or use up a go other than the one that the action was begun on."""
    if not (now.fight and after.fight):
        return
    was, fight, then = begun.fight or Fight(began=now.fight.began), now.fight, after.fight
    if was.began != fight.began and then != fight:
        raise Outdated("That fight is over.")
    passes = (then.round, then.turn) != (fight.round, fight.turn)
    uses = (then.swings, then.acted_early) != (fight.swings, fight.acted_early)
    if (passes and was.turn != fight.turn) or ((passes or uses) and was.round != fight.round):
        raise Outdated("The go has passed.")


def changed(call: Call, why: Refused, meanwhile: Sequence[Line], plays: Sequence[Play]) -> Changed:
    """The refusal for whoever made the call. `plays` are of the party then, and now."""
    from rules.engine.player_questions import tactful
    from rules.views.players import players_log

    def heard(text: str) -> str:
        """Reworded once only, since a foe's name for the players may be another's true one."""
        then, now = (tactful(play, text) for play in (plays[0], plays[-1]))
        return then if now == text else now

    def quoted(title: str, lines: Sequence[Line], most: int | None = None) -> list[str]:
        texts = [line.text for line in (players_log(lines) if call.by else lines)]
        return [title, *texts[-most if most else 0 :]] if texts else []

    # The rules' other refusals may list what the GM hides.
    reason = "" if isinstance(why, Changed) or call.by else str(why)
    if call.by and isinstance(why, Outdated):
        reason = heard(why.players)
    return Changed(
        *filter(None, [reason]),
        *quoted("Meanwhile:", meanwhile, _LINES_MEANWHILE),
        *quoted("So far:", call.so_far),
        *["The dice that were rolled are kept for it."] * bool(call.port.dice_so_far()),
    )
