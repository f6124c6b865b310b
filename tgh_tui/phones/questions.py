"""A question, and what came of an action, as one player may read them."""

from msgspec import Struct, structs

from rules.base.errors import Malformed, Refused
from rules.base.reports import Option, Report
from rules.engine.game import Play
from rules.engine.player_questions import tactful
from rules.engine.port import Question, Warned
from rules.engine.replies import ShownQuestion, shown
from rules.engine.secrecy import UNSEEN
from rules.verbs.call import Call
from rules.views.players import players_log, state_of
from saves.phones.calls import OpenCall, Posed
from saves.save import Changed
from saves.validation.problems import Broken
from tgh_tui.phones.table_pages import ShownLine, ShownRoll, log_page

UNREADABLE = "The party cannot be read or saved just now. The GM's screen says why."
_LINES_SO_FAR = 4
_MAY_MEET_A_FOE = ("attack", "onslaught", "manoeuvre", "banish", "cast", "feature", "fight", "next")
_LISTS_ODDS = ("attack", "manoeuvre")


class PhoneQuestion(ShownQuestion, frozen=True):
    number: int
    is_passed: bool
    so_far: list[ShownLine]


class News(Struct, frozen=True):
    number: int
    lines: list[ShownLine]
    roll: ShownRoll | None = None
    by: str = ""  # the player who can undo it, if any


def _keeps_odds_back(play: Play, call: Call, posed: Posed, shows_odds: bool) -> bool:
    """Whether its odds may rest on a foe's numbers, which the players are not to have."""
    given = call.given
    if given.get("elsewhere") or not (
        call.verb.name in _MAY_MEET_A_FOE or given.keys() & {"hd", "ac", "against"}
    ):
        return False
    meets_unseen = UNSEEN in f"{posed.question.text} {posed.question.hint}".lower()
    return not shows_odds or meets_unseen or any(foe.alias and foe.in_sight for foe in play.foes)


def _without_odds(play: Play, question: Question, verb: str) -> Question:
    def plain(option: Option) -> Option:
        if isinstance(option.value, str) and play.is_hostile(option.value):
            return option._replace(detail=" · ".join(state_of(play, play.foe(option.value))))
        return option._replace(detail="") if verb in _LISTS_ODDS else option

    hint = question.own_need if question.kind == "roll" else question.hint
    return question._replace(hint=hint, options=list(map(plain, question.options)))


def phone_question(
    play: Play, open_call: OpenCall, posed: Posed, player: str, shows_odds: bool
) -> PhoneQuestion:
    call, question = open_call.call, posed.question
    if _keeps_odds_back(play, call, posed, shows_odds):
        question = _without_odds(play, question, call.verb.name)
    so_far = log_page(players_log(call.so_far)).lines[-_LINES_SO_FAR:]
    return PhoneQuestion(
        **structs.asdict(shown(question)),
        number=posed.number,
        is_passed=call.by != player,
        so_far=so_far,
    )


def own_roll_so_far(open_call: OpenCall, player: str) -> str:
    """How their latest roll came out, as a sentence to read while the action waits on others."""
    seen = players_log(open_call.call.so_far)
    own = [x.text for x in seen if x.roll and x.text.startswith((f"{player} ", f"{player}'s "))]
    return f"{own[-1]}. " if own else ""


def is_about_a_file(refusal: Refused) -> bool:
    """Such a refusal is the GM's business, and may quote their notes."""
    return isinstance(refusal, Broken) or isinstance(refusal.__cause__, OSError)


def refusal_text(refusal: Refused) -> str:
    return UNREADABLE if is_about_a_file(refusal) else refusal.plain


def _why_not(play: Play | None, open_call: OpenCall, refusal: Refused) -> str:
    call = open_call.call
    if not call.by:
        return "That roll no longer applies."
    if isinstance(refusal, Warned):
        plea = open_call.asked.for_players
        return f"{plea.text if plea else ''} Only the GM can overrule that.".strip()
    # Censoring what they typed themselves would tell them that they had guessed a foe's name.
    if isinstance(refusal, Malformed | Changed):  # which is in their words already
        return refusal.plain
    return tactful(play, refusal_text(refusal)) if play else UNREADABLE


def news_of(number: int, play: Play | None, open_call: OpenCall, end: Report | Refused) -> News:
    call = open_call.call
    if isinstance(end, Refused):
        return News(number, [ShownLine(_why_not(play, open_call, end), tone="bad")])
    if call.verb.reach == "alone":  # dice, which know nothing of the party
        return News(number, [ShownLine(line.text) for line in end.lines])
    page = log_page(players_log(end.lines))
    return News(number, page.lines or [ShownLine("Done.")], page.roll, call.by)
